"""The sums, percentages, periods, counts and dates of a sentence, in one form."""

import datetime
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from stetline.contract.clauses.outline import CONTENTS, Outline
from stetline.contract.facts.amounts import AmountKind, Quantity, quantities_in
from stetline.contract.facts.dates import MONTHS, dates_in
from stetline.contract.facts.phrasing import wording_of
from stetline.contract.languages.number_words import NUMBER_WORDS, ORDINALS
from stetline.contract.terms.index import TermIndex, stem
from stetline.sentences.split_document import SplitDocument, TextRange

LONGEST_SENTENCE = 2000  # characters; a longer one is a page or a table that lost its layout
# The fewest and the most days in each unit of time.
DAYS = {"day": (1, 1), "week": (7, 7), "month": (28, 31), "year": (365, 366)}

MONEY_SIGNS = "$ £ € ¥ usd gbp eur chf dollar pound euro"

# A number with a little of what stands round it, since parsing all the words is slow.
_NUMBER = re.compile(rf"\d+|\b(?:half|{'|'.join(sorted(NUMBER_WORDS))})\b")
_MARGINS = 10, 36  # characters, for a currency before and a unit after
# What a unit must follow to measure anything. Most days in a contract are just “a Business Day”.
_COUNTS = re.compile(
    rf"(?:[\d½¼¾⅓⅔)]|(?:half|{'|'.join(sorted(NUMBER_WORDS))})\b)[\s\-‑]*"
    r"(?:(?:per|consecutive|full|clear|calendar|business|working|banking|trading)[\s-]+){0,3}$"
)
_CITATION = re.compile(r"(?:ection|lause|rticle|aragraph|chedule|xhibit)s? \d[\d.]*(?:\(\w+\))*")
_NOUN = re.compile(r"[\s-]+(?:(?:metric|additional|further|equal|full)\s+)?([A-Za-z]{2,})")
_NO_NOUNS = frozenset(
    """
    and or nor but of to in on at by for per the is are shall will may as if than with from
    above below hereof each
    """.split()  # noqa: SIM905
)
_IS_A_LABEL = re.compile(
    r"(?:section|clause|article|paragraph|schedule|exhibit|part|no\.|§)s?\s*$", re.I
)
_RATE = re.compile(
    rf"""\)? (?:\s+(?:plus|excluding|including)\s+VAT)?
        (?: (?:\s+(?:per|an?|each|for\s+each|every)\s+|\s?/\s?)
            (?:(?:calendar|metric|working|contract)\s+)?
            (?!(?:on|in|for|to|and|at|by|of|payable|due|{"|".join(MONTHS)})\b) (?P<noun>[a-z]+)\b
            (?!\s(?:later|after|before|from)\b)
          | \s+(?P<adverb>each|apiece|hourly|daily|weekly|monthly|quarterly|annually|yearly)\b
            (?!\s(?:{"|".join(MONTHS)})\b) )""",
    re.VERBOSE | re.I,
)
_RATE_BEFORE = re.compile(
    r"\b(hourly|daily|weekly|monthly|quarterly|annual)(?: \w+){1,2}(?<!ments) (?:of|is) $", re.I
)
_RATE_UNITS = {
    "annum": "year",
    "annual": "year",
    "annually": "year",
    "daily": "day",
    "apiece": "each",
}


class Value(NamedTuple):
    at: TextRange
    kind: AmountKind | Literal["date"]
    amount: Fraction  # of a date, its day's ordinal
    unit: str  # "£", "%", "month", or the stem of what is counted; may be empty
    per: str = ""  # "month" in “£5 a month”, or "each"

    @property
    def text(self) -> str:
        return wording_of(self.at)

    @property
    def date(self) -> datetime.date:
        return datetime.date.fromordinal(int(self.amount))

    def compared_with(self, other: "Value") -> int | None:
        """-1, 0 or 1 if it is less, the same or more; None if they are not of one measure."""
        if self.kind != other.kind or (self.per and other.per and self.per != other.per):
            return None
        if self.unit == other.unit:
            sizes = (1, 1), (1, 1)
        elif {self.unit, other.unit} == {"month", "year"}:
            sizes = ((1, 1), (12, 12)) if self.unit == "month" else ((12, 12), (1, 1))
        elif self.unit in DAYS and other.unit in DAYS:
            sizes = DAYS[self.unit], DAYS[other.unit]
        else:
            return None
        (least, most), (other_least, other_most) = sizes
        is_more = self.amount * least > other.amount * other_most
        return is_more - (self.amount * most < other.amount * other_least)


def of_kind(values: Iterable[Value], kind: str) -> list[Value]:
    return [each for each in values if each.kind == kind]


class ValueIndex:
    """Finds sentences by their words, and reads a sentence's values when first asked."""

    def __init__(self, split: SplitDocument, outline: Outline, words: TermIndex) -> None:
        self.split, self.outline, self._words = split, outline, words
        self._places: dict[str, list[TextRange]] = {}
        self._values: dict[TextRange, list[Value]] = {}

    def places_of(self, words: str) -> list[TextRange]:
        """Where any of these words or marks stands, in the singular or the plural."""
        if words not in self._places:
            keys = {(stem(word),) for word in words.split()}
            matches = sorted(match for key in keys for match in self._words.find(key))
            places = map(self._words.found, matches)
            self._places[words] = [p for p in places if self.outline[p[0]].clause != CONTENTS]
        return self._places[words]

    def sentences_with(self, words: str) -> list[TextRange]:
        """In reading order."""
        return self.sentences_at(self.places_of(words))

    @cached_property
    def measures(self) -> list[TextRange]:
        """Where a sign or a unit shows a sum, a percentage or a period."""
        units = self.places_of("percent cent day week month year")
        counted = (at for at in units if _COUNTS.search(_words_before(at)))
        return [*self.places_of(MONEY_SIGNS), *self.places_of("%"), *counted]

    def sentences_at(self, places: Iterable[TextRange]) -> list[TextRange]:
        sentences = dict.fromkeys(map(self.sentence, places))
        return [each for each in sentences if each.end - each.start <= LONGEST_SENTENCE]

    def sentence(self, at: TextRange) -> TextRange:
        return TextRange(at.paragraph, *self.split.sentences_around(*at))

    def within(self, at: TextRange) -> list[Value]:
        """In reading order. A date counts only if it has a year."""
        if at.end - at.start > LONGEST_SENTENCE:
            return []
        if at not in self._values:
            self._values[at] = sorted(_values(at), key=lambda each: each.at.start)
        return self._values[at]


def _words_before(at: TextRange) -> str:
    return at.paragraph.text[max(at.start - _MARGINS[1], 0) : at.start].lower()


def _values(at: TextRange) -> Iterator[Value]:
    paragraph, offset, end = at
    text = _CITATION.sub(lambda match: "|" * len(match[0]), paragraph.text[offset:end])
    for each in dates_in(text):
        text = text[: each.start] + "|" * (each.end - each.start) + text[each.end :]
        if each.year and each.date and not each.in_figures:
            place = TextRange(paragraph, offset + each.start, offset + each.end)
            yield Value(place, "date", Fraction(each.date.toordinal()), "")
    for start, stop in _stretches(text):
        for quantity in quantities_in(text[start:stop]):
            first, last = offset + start + quantity.start, offset + start + quantity.end
            if value := _value(quantity, TextRange(paragraph, first, last)):
                yield value


def _stretches(text: str) -> list[tuple[int, int]]:
    stretches: list[tuple[int, int]] = []
    for number in _NUMBER.finditer(text.replace("İ", "I").lower()):
        start = text.rfind(" ", 0, max(number.start() - _MARGINS[0], 0)) + 1
        if stretches and stretches[-1][1] >= start:
            start = stretches.pop()[0]
        end = text.find(" ", number.end() + _MARGINS[1])
        stretches.append((start, end if end > 0 else len(text)))
    return stretches


def _rate_before(at: TextRange) -> re.Match[str] | None:
    """In “the annual rent of £5 quarterly”, the last word only says when it is paid."""
    return _RATE_BEFORE.search(at.paragraph.text, max(at.start - 40, 0), at.start)


def _value(quantity: Quantity, at: TextRange) -> Value | None:
    text, unit, per = at.paragraph.text, quantity.unit, ""
    if quantity.kind == "number":
        is_marker = text[at.start - 1 : at.start] == "(" and text.startswith(")", at.end)
        is_ordinal = quantity.value > 0.5 and wording_of(at).lower() in ORDINALS
        if is_marker or is_ordinal or _IS_A_LABEL.search(text, max(at.start - 14, 0), at.start):
            return None
        noun = _NOUN.match(text, at.end)
        unit = stem(noun[1]) if noun and noun[1].lower() not in _NO_NOUNS else ""
    elif (rate := _RATE.match(text, at.end)) and not (rate["adverb"] and _rate_before(at)):
        word = (rate["noun"] or rate["adverb"]).lower()
        per = _RATE_UNITS.get(word) or stem(word.removesuffix("ly") if rate["adverb"] else word)
    elif rate := _rate_before(at):
        per = _RATE_UNITS.get(rate[1].lower()) or rate[1].lower().removesuffix("ly")
    return Value(at, quantity.kind, quantity.value, unit, per)

"""Finds the sums, times, duties, denials, parties and clauses that some text mentions."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.contract.facts.amounts import Quantity, quantities_in
from stetline.contract.facts.dates import dates_in
from stetline.contract.languages.dates import dates_of
from stetline.contract.languages.party_labels import labels_in
from stetline.contract.languages.quantities import quantities_of
from stetline.contract.references.cross_references import Reference
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.document.model import Paragraph
from stetline.numbering.grammar import typed_number
from stetline.numbering.languages import ENGLISH, UNKNOWN_LANGUAGE, Language, narrowed
from stetline.review.tag_words import CITATION, CLOCK, COMPANY_FORM, SEQUENCE, WORDINGS, phrases
from stetline.review.tags import Tag
from stetline.sentences.split_document import TextRange

REACH = 120  # characters round a change that are read with it: the longest sum in words fits

_KEYS = (*((tag, tag.value) for tag in (Tag.TIME, Tag.AMOUNT, Tag.NEGATION)), (Tag.TIME, "month"))
_NAMED_PARTY = re.compile(
    rf"{COMPANY_FORM}|\b(?:a|an) [\w ]{{0,30}}(?:corporation|company|partnership|individual)\b"
)
_PARTY_REACH = 160  # characters between a company's name and its short name: an address fits
_SCALED = re.compile(r"\s*(?:million|billion|thousand|per\s?cent)\b", re.IGNORECASE)
_COUNTRY = re.compile(r"[A-Z][A-Z.]{0,4}(?=\s?[$\d])")  # whose dollars they are: "C$", "AUD"
_MINUS = re.compile(r"(?<![^\s(])[-−]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_BRACKETED = re.compile(r"(.*?)\s*\(\s*(.*?)\s*\)(.*)", re.DOTALL)


class Mention(NamedTuple):
    tag: Tag | None  # None for a stock phrase or a serial number, which is kept from other kinds
    start: int
    end: int
    meaning: Hashable  # equal for two ways to write one thing
    plain: str  # as a summary gives it: "30 days" for "thirty (30) days"; empty if they disagree
    is_weak: bool = False  # a bare number, or "after": it counts only where another replaces it
    reference: Reference | None = None


class Mentions:
    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self._language = contract.outline.language
        self._read: dict[TextRange, list[Mention]] = {}

    def around(self, at: TextRange) -> list[Mention]:
        """Those in and near a stretch, in order. They do not overlap."""
        text = at.paragraph.text
        start, end = max(at.start - REACH, 0), min(at.end + REACH, len(text))
        if self._language.has_spaces:
            start = text.rfind(" ", 0, start) + 1
            end = space if (space := text.find(" ", end)) >= 0 else len(text)
        window = TextRange(at.paragraph, start, end)
        if window not in self._read:
            self._read[window] = _without_overlaps(self._candidates(*window))
        return self._read[window]

    def _candidates(self, paragraph: Paragraph, start: int, end: int) -> Iterator[Mention]:
        text = paragraph.text
        number, number_end = typed_number(text) if not start else ("", 0)
        if number and not _SCALED.match(text, number_end):
            yield Mention(Tag.RENUMBERING, number_end - len(number), number_end, number, number)
        for each in self.contract.references_in(paragraph):
            _, first, last = each.at
            if start <= first and last <= end:
                meaning = each.label, each.number
                yield Mention(Tag.REFERENCE, first, last, meaning, text[first:last], False, each)
        yield from _matches(Tag.REFERENCE, CITATION, text, start, end)
        window = text[start:end]
        if self._language not in (ENGLISH, UNKNOWN_LANGUAGE):
            yield from _in_language(self._language, window, start)
            return
        for date in dates_in(window):
            day, written = (date.year, date.month, date.day), window[date.start : date.end]
            yield Mention(Tag.TIME, start + date.start, start + date.end, day, written)
        yield from _matches(Tag.TIME, CLOCK, text, start, end)
        yield from _matches(None, WORDINGS[None], text, start, end)
        yield from (_measure(each, window, start) for each in quantities_in(window))
        for tag, pattern in WORDINGS.items():
            yield from _matches(tag, pattern, text, start, end) if tag else ()
        for mention in _matches(Tag.TIME, SEQUENCE, text, start, end):
            yield mention._replace(is_weak=True)
        if self._parties:
            yield from _matches(Tag.PARTY, self._parties, text, start, end)

    @cached_property
    def _parties(self) -> re.Pattern[str] | None:
        """The short names that follow a company's name: Acme, Inc. (“Acme”)."""
        names = [
            re.escape(term.name)
            for term in self.contract.terms
            if (own := term.definition).style
            in (DefinitionStyle.BRACKETS, DefinitionStyle.IN_PASSING)
            and _follows_a_company(own.at)
        ]
        return phrases(f"(?-i:{'|'.join(names)})") if names else None


def _in_language(language: Language, text: str, origin: int) -> Iterator[Mention]:
    """Of a language that has a file of words."""

    def mentions(tag: Tag, spans: Iterable[tuple[int, int]]) -> Iterator[Mention]:
        for start, end in spans:
            words = text[start:end]
            yield Mention(tag, origin + start, origin + end, narrowed(words).casefold(), words)

    yield from mentions(Tag.TIME, dates_of(text, language))
    yield from (_measure(each, text, origin) for each in quantities_of(text, language))
    for tag, key in _KEYS:
        yield from mentions(tag, (match.span() for match in language.find(key, text)))
    yield from mentions(Tag.PARTY, labels_in(text, language))


def _follows_a_company(name: TextRange) -> bool:
    before = name.paragraph.text[max(name.start - _PARTY_REACH, 0) : name.start - 1]
    return bool(_NAMED_PARTY.search(re.split('[”"]', before)[-1]))


def _matches(
    tag: Tag | None, pattern: re.Pattern[str], text: str, start: int, end: int
) -> Iterator[Mention]:
    for match in pattern.finditer(text, start, end):
        yield Mention(tag, *match.span(), " ".join(match[0].casefold().split()), match[0])


def _measure(quantity: Quantity, text: str, origin: int) -> Mention:
    is_negative = quantity.start > 0 and bool(_MINUS.match(text, quantity.start - 1))
    start = quantity.start - is_negative
    written = text[start : quantity.end]
    values = frozenset(each.value for each in (quantity.words, quantity.figures) if each)
    timed = quantity.kind == "period" or _YEAR.fullmatch(written)
    twice = quantity.words and quantity.figures
    is_share = quantity.value < 1 and text.startswith(" of ", quantity.end)
    return Mention(
        Tag.TIME if timed else Tag.AMOUNT,
        origin + start,
        origin + quantity.end,
        (values, quantity.unit, is_negative, *_COUNTRY.findall(written)),
        "" if len(values) > 1 else _in_figures(quantity, written) if twice else written,
        is_weak=quantity.kind == "number" and not (twice or is_share or is_negative),
    )


def _in_figures(quantity: Quantity, written: str) -> str:
    if halves := _BRACKETED.fullmatch(written):
        for half in (halves[2], halves[1]):
            for short in quantities_in(half + halves[3])[:1]:
                if short.figures and (short.value, short.unit) == (quantity.value, quantity.unit):
                    return half + halves[3]
    return written


def _without_overlaps(candidates: Iterator[Mention]) -> list[Mention]:
    taken: set[int] = set()
    kept = []
    for mention in candidates:
        letters = range(mention.start, mention.end)
        if taken.isdisjoint(letters):
            taken.update(letters)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)

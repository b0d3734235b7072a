"""Totals with the instalments that make them up, and percentages that share out a whole."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from stetline.contract.facts.cues import Cue, gap
from stetline.contract.facts.statements import MONEY_SIGNS
from stetline.contract.facts.values import Value, ValueIndex, of_kind
from stetline.sentences.split_document import TextRange

LONGEST_LIST = 40  # paragraphs
LONGEST_LINE = 200  # characters of an unnumbered entry in a list
# Parts that come to less or more than this share of a figure are not its parts.
PLAUSIBLE = Fraction(1, 2), Fraction(2)
PLAUSIBLE_SHARES = 70, 130  # per cent

_PAYMENTS = "instal?lments?|payments?|tranches?|stages|parts"
_DIVIDES = Cue(
    rf"as follows|following|{_PAYMENTS}|made up of|compris\w+|consist\w+ of|of which|divided"
    r"|split|allocated|apportioned|broken down|payable|paid|:"
)
_DIVIDES_SURELY = Cue(
    rf"(?:payable|paid|pay .*|allocated|divided|split|apportioned) (?:\w+ )*?"
    rf"(?:as follows|{_PAYMENTS})|made up of|compris\w+|consist\w+ of"
)
_REFERS_BACK = Cue(r"it|(?:this|that|such|the) (?:\w+ )?(?:sum|amount|fee|price|total)|payment")
_COUNTED = Cue(
    rf"(?:\w+,? ){{0,4}}(?:{_PAYMENTS})(?:,? each)?(?: of| in the amount of| equal to|,)?"
)
_RECURS = Cue(r"(?:month|quarter|week|annual)(?:ly)?|each|every|per")
_REST = Cue(r"balance|remainder|rest|remaining|residue")
_REST_STATED = Cue(
    r"(?:balance|remainder|rest|remaining|residue)(?: \w+){0,4}?(?: of|,| \(|, being)?"
)
_INEXACT = Cue(
    r"up to|(?:more|less|greater|lesser|higher|lower) (?:than|of)|exceed\w*|excess|at least"
    r"|minimum|maximum|approximately|example|interest|\[|_{3}|\*{2}"
)
_SHARES_OUT = Cue(
    r"shared?|split|divided|allocated|apportioned|borne|bear|owns?|owned|held|holds?|distributed"
    rf"|payable|paid|pay|invoiced?|due|vests?|contribute|{_PAYMENTS}|remaining|balance"
)
_NO_SHARES = Cue(
    r"if|unless|rates?|annum|royalt\w+|discount\w*|rebate|commission|(?:in|de)creas\w+|reduc\w+"
    r"|cancel\w*|bonus|credits?|vat|tax|plus|thereafter|or|times|multiplied"
)
_IS_THE_WHOLE = Cue(r"remaining|balance|remainder|shared|split|divided|apportioned")


class Reckoning(NamedTuple):
    """A figure that other figures should come to."""

    at: TextRange  # the figure, or the term that stands for it
    total: Value
    parts: tuple[Value, ...]
    results: tuple[Fraction, ...]  # for each way to read the parts, the likeliest first
    what: str  # "The parts", "20 days at $5"


def find_instalments(index: ValueIndex, named: Mapping[TextRange, Value]) -> Iterator[Reckoning]:
    """`named` holds each use of a term that stands for a sum."""
    uses = {index.sentence(at): (at, value) for at, value in named.items()}
    for sentence in index.sentences_with(f"{MONEY_SIGNS} :"):
        passage = passage_of(index, sentence)
        if not (len(passage) > 1 or index.within(sentence)) or not _DIVIDES.within(sentence):
            continue
        sums = [each for at in passage for each in of_kind(index.within(at), "money")]
        if not sums:
            continue
        first = sums[0].at
        lead = sentence._replace(end=first.start) if first.paragraph is sentence[0] else sentence
        if _DIVIDES_SURELY.within(lead):
            if sentence in uses and uses[sentence][1].amount > sums[0].amount:
                yield from _divided(index, passage, *uses[sentence], sums)
                continue
            if (total := _just_stated(index, sentence)) and total.amount > sums[0].amount:
                yield from _divided(index, passage, total.at, total, sums)
                continue
        if len(sums) > 1 and first.paragraph is sentence.paragraph:
            is_here = sums[1].at.paragraph is sentence.paragraph
            if _DIVIDES.within(gap(first, sums[1].at) if is_here else sentence):
                yield from _divided(index, passage, first, sums[0], sums[1:])


def passage_of(index: ValueIndex, sentence: TextRange) -> list[TextRange]:
    """The sentence, with the items or rows that it leads into."""
    paragraph, document = sentence.paragraph, index.split.document
    passage = [sentence]
    if paragraph.text[sentence.end - 1 : sentence.end + 9].strip() not in (":", "-", "—", ":-"):
        return passage
    place, start = index.outline[paragraph], document.positions[paragraph] + 1
    is_numbered = None
    for later in document.paragraphs[start : start + LONGEST_LIST]:
        if not later.text.strip():
            continue
        item = index.outline[later]
        at = TextRange(later, item.text_start, len(later.text))
        is_numbered = bool(item.number) if is_numbered is None else is_numbered
        if is_numbered:
            belongs = bool(item.number) and place in item.ancestors()
        else:
            is_line = not item.number and len(later.text) <= LONGEST_LINE
            belongs = is_line and bool(item.row_label or index.within(at))
        if not belongs:
            break
        passage.append(at)
    return passage


def _just_stated(index: ValueIndex, sentence: TextRange) -> Value | None:
    """The one sum of the sentence before, if this one refers to it."""
    if sentence.start < 3 or not _REFERS_BACK.opens(sentence):
        return None
    before = index.sentence(TextRange(sentence.paragraph, sentence.start - 3, sentence.start - 2))
    sums = of_kind(index.within(before), "money")
    return sums[0] if len(sums) == 1 else None


def _divided(
    index: ValueIndex, passage: list[TextRange], at: TextRange, total: Value, sums: list[Value]
) -> Iterator[Reckoning]:
    parts = [each for each in sums if each.amount != total.amount]
    if not parts or any(p.unit != total.unit or p.amount > total.amount for p in parts):
        return
    if _is_open(passage, parts):
        return
    values = [each for stretch in passage for each in index.within(stretch)]
    counts = {b: a.amount for a, b in pairwise(values) if _is_count(a, b)}
    plain_sum = sum((each.amount for each in parts), Fraction(0))
    counted = sum((each.amount * counts.get(each, 1) for each in parts), Fraction(0))
    if any((p.per or _is_recurring(p)) and p not in counts for p in parts):
        return
    if len(parts) == 1 and not counts:
        return
    is_listed = len(parts) in counts.values()  # “two instalments of £4 and £5”
    results = (plain_sum, counted) if is_listed else (counted, plain_sum)
    if PLAUSIBLE[0] <= results[0] / total.amount <= PLAUSIBLE[1]:
        yield Reckoning(at, total, tuple(parts), results, "The parts")


def _is_count(number: Value, part: Value) -> bool:
    return number.kind == "number" and bool(_COUNTED.between(number.at, part.at))


def _is_recurring(part: Value) -> bool:
    paragraph, start, end = part.at
    return bool(_RECURS.within(TextRange(paragraph, max(start - 30, 0), end + 20)))


def _is_open(passage: Sequence[TextRange], parts: Sequence[Value]) -> bool:
    """Whether a part is left without a figure, or the figures are only limits."""
    if any(map(_INEXACT.within, passage)):
        return True
    has_rest = any(map(_REST.within, passage))
    return has_rest and not any(_REST_STATED.before(each.at) for each in parts)


def find_shares(index: ValueIndex) -> Iterator[tuple[Value, ...]]:
    """Each run of percentages that shares out one whole."""
    with_shares = set(index.sentences_with("% percent cent"))
    paragraphs = {each.paragraph for each in with_shares}
    for sentence in index.sentences_with("% percent cent :"):
        passage = passage_of(index, sentence)
        if not any(at.paragraph in paragraphs for at in passage):
            continue
        shares = [each for at in passage for each in of_kind(index.within(at), "percentage")]
        shares = [each for each in shares if each.amount != 100]
        if len(shares) < 2 or not _SHARES_OUT.within(sentence) or _is_open(passage, shares):
            continue
        if any(map(_NO_SHARES.within, passage)) and not any(map(_IS_THE_WHOLE.within, passage)):
            continue
        if any(each.per for each in shares):
            continue
        if PLAUSIBLE_SHARES[0] <= sum(each.amount for each in shares) <= PLAUSIBLE_SHARES[1]:
            yield tuple(shares)

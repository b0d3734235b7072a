"""Totals with the instalments that make them up, and percentages that share out a whole."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from stetline.contract.facts.phrasing import Phrasing, gap
from stetline.contract.facts.values import MONEY_SIGNS, Value, ValueIndex, of_kind
from stetline.document.model import Paragraph
from stetline.sentences.split_document import TextRange

LONGEST_LIST = 40  # paragraphs
LIST_REACH = 10  # paragraphs from a lead-in to its first figure, past a table's headings
LONGEST_LINE = 200  # characters of an unnumbered entry in a list
NOTE_REACH = 80  # characters after the parts in which they may be said to include tax
# Parts that come to less or more than this share of a figure are not its parts.
PLAUSIBLE = Fraction(1, 2), Fraction(2)
PLAUSIBLE_SHARES = 70, 130  # per cent

_PAYMENTS = "instal?lments?|payments?|tranches?|stages|parts|halves"
_DIVIDES = Phrasing(
    rf"as follows|following|{_PAYMENTS}|made up of|compris\w+|consist\w+ of|of which|divided"
    r"|split|allocated|apportioned|broken down|payable|paid|by paying|as to|being|namely|:"
)
_DIVIDES_SURELY = Phrasing(
    rf"(?:payable|paid|pay|due|allocated|divided|split|apportioned) .{{0,120}}?"
    rf"(?:as follows|{_PAYMENTS})|made up of|compris\w+|consist\w+ of"
)
IS_A_TOTAL = Phrasing(
    r"(?:total|aggregate)(?: [\w-]+){0,4}? (?:of|is|be)|total(?::|s|l?ing)?|="
    r"|mak(?:es?|ing)(?: up)?(?: (?:an?|the)(?: \w+){1,3} of)?|(?:amount|com)(?:e?s?|ing) to"
)
IN_TOTAL = Phrasing(r"in (?:total|all|(?:the )?aggregate)|altogether|total")
_OF_IT = Phrasing(r"of (?:it|which|that sum)")
_FOR_WHAT = Phrasing(r"for|towards?|in respect of|as")
_IS_STATED = Phrasing(
    r"(?:price|fees?|premium|sum|consideration|loan|bonus|deposit) (?:is|shall be)"
)
_WHEN_DUE = Phrasing(
    r"(?:(?:is |shall be |will be )?(?:payable|paid|due) )?(?:on|upon|at|within|by|when|before)"
)
_POINTS_BELOW = Phrasing("following|as follows|below")
_PAYS = Phrasing("pay|paid|payable|due")
_REFERS_BACK = Phrasing(
    r"it|(?:this|that|such|the) (?:\w+ )?(?:sum|amount|fee|price|total)|payment"
)
_COUNTED = Phrasing(
    rf"(?:\w+,? ){{0,4}}(?:{_PAYMENTS})(?:,? each)?(?: of| in the amount of| equal to|,)?"
)
_RECURS = Phrasing(r"(?:month|quarter|week|annual)(?:ly)?|each|every|per")
_REST = Phrasing(r"balance|remainder|rest|remaining|residue")
_REST_STATED = Phrasing(
    r"(?:balance|remainder|rest|remaining|residue)(?: \w+){0,4}?(?: of|,| \(|, being)?"
)
_TAX = r"(?:(?:any|applicable|\d+ ?%) )?(?:vat|gst|hst|(?:sales |value[ -]added )?tax(?:es)?)"
_TAXED = Phrasing(
    rf",? ?\(?(?:(?:plus|\+|ex(?:cl?)?\.?|excluding|exclusive of|net of|before) ?{_TAX}"
    rf"|{_TAX}[ -](?:excluded|exclusive))"
)
_WITH_TAX = Phrasing(
    rf"(?:includ(?:es?|ing)|inclusive of|incl?\.?|with|after|once) {_TAX}"
    rf"|{_TAX}[ -](?:is )?(?:included|inclusive)|gross"
)
_ON_TOP = Phrasing(r"(?:plus|together with)(?: \w+){0,4}")
_FOR_A_TIME = Phrasing(r"(?:for|during) (?:the )?(?:\w+ ){1,2}(?:weeks|months|years)")
_INEXACT = Phrasing(
    r"up to|(?:more|less|greater|lesser|higher|lower) (?:than|of)|exceed\w*|excess|at least"
    r"|minimum|maximum|approximately|example|interest|\[|_{3}|\*{2}"
)
_VARIED_LATER = Phrasing(r",? ?(?:and |which is )?(?:increased|adjusted|reviewed|rising|indexed)")
_SHARES_OUT = Phrasing(
    r"shared?|split|divided|allocated|apportioned|borne|bear|owns?|owned|held|holds?|distributed"
    r"|payable|paid|pay|invoiced?|bill(?:ed)?|due|vests?|receives?|entitled|retains?|keeps?"
    r"|contributes?"
    r"|meets?|go(?:es)?|takes?|funds?|covers?|bears|pays|belongs?"
    rf"|{_PAYMENTS}|remaining|balance|proportions|weighted|funded|spends?|devotes?"
    r"|(?:these|following) shares|as to|drawn|advanced|released"
)
_NO_SHARES = Phrasing(
    r"if|unless|rates?|annum|royalt\w+|discount\w*|rebate|commission|(?:in|de)creas\w+|reduc\w+"
    r"|cancel\w*|bonus|credits?|vat|tax|plus|thereafter|times|multiplied|off|targets?"
)
_OR = Phrasing("or")
_IS_THE_WHOLE = Phrasing(r"remaining|balance|remainder|shared|split|divided|apportioned|weighted")
_OPENS_SHARE = Phrasing(r"(?:[:;,)]|and|pays?|paid|payable|bears?|as to|remaining|other)(?: an?)?")
_SHARE_GOES = Phrasing(
    r"(?:of (?:it|the (?:\w+ )?(?:price|fees?|costs?|sum)) )?(?:(?:is|shall be) )?"
    r"(?:(?:payable|paid|due) )?(?:on|upon|at|within|by|when|before|to|in advance)"
)
_RATIO = re.compile(r"(?<![\d:/.])[1-9]\d(?:[:/][1-9]\d){1,3}(?![\d:/]|\s?[ap]\.?m\b)")
_DIGITS = re.compile(r"\d+")
_OF_WHAT = Phrasing(
    r"of (?:the |such |that )?(?:total |eligible |net |gross )?(?P<whole>(?!it\b|them\b)\w+"
    r"(?: of(?: the)? \w+)?)"
)


class Reckoning(NamedTuple):
    """A figure that other figures should come to."""

    at: TextRange  # the figure, or the term that stands for it
    total: Value
    parts: tuple[Value, ...]
    results: tuple[Fraction, ...]  # for each way to read the parts, the likeliest first
    what: str  # "The parts come to", "20 days at $5 come to"


def find_instalments(index: ValueIndex, named: Mapping[TextRange, Value]) -> Iterator[Reckoning]:
    """`named` holds each use of a term that stands for a sum."""
    uses = {index.sentence(at): (at, value) for at, value in named.items()}
    paragraphs = {at.paragraph for at in index.places_of(MONEY_SIGNS)}
    with_sums = set(index.sentences_with(MONEY_SIGNS))
    for sentence in _with_lead_ins(index, with_sums, paragraphs):
        passage = _passage(index, sentence, paragraphs)
        if len(passage) == 1 and sentence not in with_sums:
            continue
        sums = [each for at in passage for each in of_kind(index.within(at), "money")]
        if sums and (total := _total_of(index, passage, sums, uses.get(sentence))):
            parts = [each for each in sums if each is not total[1]]
            yield from _divided(index, passage, *total, parts)


def _with_lead_ins(
    index: ValueIndex, sentences: set[TextRange], wanted: set[Paragraph]
) -> list[TextRange]:
    """In reading order, with each sentence that may lead into a list among those `wanted`."""
    document = index.split.document
    near = {document.positions[p] - back for p in wanted for back in range(1, LIST_REACH)}
    words = index.places_of(": following follows below")
    lead_ins = index.sentences_at(at for at in words if document.positions[at.paragraph] in near)
    return sorted({*sentences, *lead_ins}, key=lambda at: (document.positions[at[0]], at.start))


def _total_of(
    index: ValueIndex,
    passage: list[TextRange],
    sums: list[Value],
    term: tuple[TextRange, Value] | None,
) -> tuple[TextRange, Value] | None:
    """The whole that a passage divides, with the words that stand for it."""
    sentence, first = passage[0], sums[0]
    is_here = first.at.paragraph is sentence.paragraph
    is_sure = _DIVIDES_SURELY.within(sentence._replace(end=first.at.start) if is_here else sentence)
    if is_sure and term and term[1].amount > first.amount:
        return term
    before = _sole_sum(index, _sentence_before(index, sentence))
    if before and before.amount > max(each.amount for each in sums):
        is_announced = IS_A_TOTAL.before(before.at) and _PAYS.within(sentence)
        is_staged = len(sums) > 1 and all(_WHEN_DUE.after(each.at) for each in sums)
        is_staged = is_staged and not _FOR_WHAT.within(sentence)  # else it is for something else
        is_paid = is_staged and _IS_STATED.before(before.at) and _PAYS.within(sentence)
        if is_announced or is_paid or (is_sure and _REFERS_BACK.opens(sentence)):
            return before.at, before
    if len(passage) > 2:
        last = _sole_sum(index, _paragraph_after(index, passage[-1]))
        for closing in filter(None, (sums[-1], last)):
            if IS_A_TOTAL.before(closing.at) or IN_TOTAL.after(closing.at):
                return closing.at, closing
    if len(sums) < 2 or not is_here:
        return None
    is_run_in = sums[1].at.paragraph is sentence.paragraph
    is_divided = _DIVIDES.within(gap(first.at, sums[1].at) if is_run_in else sentence)
    return (first.at, first) if is_divided or _OF_IT.after(sums[1].at) or len(passage) > 2 else None


def _sole_sum(index: ValueIndex, at: TextRange | None) -> Value | None:
    sums = of_kind(index.within(at), "money") if at else []
    return sums[0] if len(sums) == 1 else None


def _sentence_before(index: ValueIndex, sentence: TextRange) -> TextRange | None:
    paragraph, start, _ = sentence
    return index.sentence(TextRange(paragraph, start - 3, start - 2)) if start > 3 else None


def _paragraph_after(index: ValueIndex, at: TextRange) -> TextRange | None:
    document = index.split.document
    position = document.positions[at.paragraph] + 1
    later = (p for p in document.paragraphs[position : position + 2] if p.text.strip())
    return next(
        (index.sentence(TextRange(p, 0, 1)) for p in later if not index.outline[p].number), None
    )


def _passage(index: ValueIndex, sentence: TextRange, wanted: set[Paragraph]) -> list[TextRange]:
    """The sentence, with the items or rows that it leads into if any of those is `wanted`."""
    paragraph, document = sentence.paragraph, index.split.document
    passage = [sentence]
    end = paragraph.text[sentence.end - 1 : sentence.end + 9].strip()
    if end not in (":", "-", "—", ":-") and not (end == "." and _POINTS_BELOW.within(sentence)):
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
            belongs = is_line and bool(item.row_label or later in wanted)
        if not belongs:
            break
        passage.append(at)
    return passage if any(at.paragraph in wanted for at in passage[1:]) else [sentence]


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
    results: tuple[Fraction, ...] = (plain_sum, counted) if is_listed else (counted, plain_sum)
    with_next = [*passage, passage[-1]._replace(end=passage[-1].end + NOTE_REACH)]
    if _TAXED.after(total.at) and any(map(_WITH_TAX.within, with_next)):
        return
    if len(parts) > 2 and _ON_TOP.before(parts[-1].at):  # “plus expenses of £5”
        results += (results[0] - parts[-1].amount,)
    if PLAUSIBLE[0] <= results[0] / total.amount <= PLAUSIBLE[1]:
        yield Reckoning(at, total, tuple(parts), results, "The parts come to")


def _is_count(number: Value, part: Value) -> bool:
    return number.kind == "number" and bool(_COUNTED.between(number.at, part.at))


def _is_recurring(part: Value) -> bool:
    paragraph, start, end = part.at
    return bool(_RECURS.within(TextRange(paragraph, max(start - 30, 0), end + 20)))


def _is_open(passage: Sequence[TextRange], parts: Sequence[Value]) -> bool:
    """Whether a part is left without a figure, or the figures are only limits."""
    if len(passage) == 1 and _VARIED_LATER.after(parts[-1].at):
        passage = [passage[0]._replace(end=parts[-1].at.end)]
    if any(map(_INEXACT.within, passage)):
        return True
    has_rest = any(map(_REST.within, passage))
    return has_rest and not any(_REST_STATED.before(each.at) for each in parts)


def find_shares(index: ValueIndex) -> Iterator[tuple[Value, ...]]:
    """Each run of percentages that shares out one whole."""
    with_shares = set(index.sentences_with("% percent cent"))
    paragraphs = {each.paragraph for each in with_shares}
    for sentence in _with_lead_ins(index, with_shares, paragraphs):
        passage = _passage(index, sentence, paragraphs)
        if len(passage) == 1 and sentence not in with_shares:
            continue
        shares = [each for at in passage for each in map(_as_share, index.within(at)) if each]
        if len(shares) < 2 or not _SHARES_OUT.within(sentence) or _is_open(passage, shares):
            continue
        among = passage if len(passage) > 1 else [gap(shares[0].at, shares[-1].at)]
        are_rates = any(map(_OR.within, among)) or any(
            way.within(at) for way in (_NO_SHARES, _FOR_A_TIME) for at in passage
        )
        if are_rates and not any(map(_IS_THE_WHOLE.within, passage)):
            continue
        if may_share_a_whole(shares):
            yield tuple(shares)
    yield from _unmarked_shares(index)


def _as_share(value: Value) -> Value | None:
    """A percentage, or a fraction that stands as one does: “half on signing”."""
    if value.kind == "percentage":
        return value if value.amount != 100 else None
    is_fraction = value.kind == "number" and 0 < value.amount < 1 and value.text[0].isalpha()
    if is_fraction and _OPENS_SHARE.before(value.at) and _SHARE_GOES.after(value.at):
        return value._replace(kind="percentage", amount=value.amount * 100, unit="%")
    return None


def _unmarked_shares(index: ValueIndex) -> Iterator[tuple[Value, ...]]:
    """Shares with no per cent sign: “split 70:30”, “one third and the remaining two thirds”."""
    for sentence in index.sentences_with("split share shared divided apportioned"):
        paragraph = sentence.paragraph
        for ratio in _RATIO.finditer(paragraph.text, sentence.start, sentence.end):
            shares = tuple(
                Value(TextRange(paragraph, *part.span()), "percentage", Fraction(part[0]), "%")
                for part in _DIGITS.finditer(paragraph.text, *ratio.span())
            )
            is_round = not any(each.amount % 5 for each in shares)
            if is_round and 80 <= sum(each.amount for each in shares) <= 120:
                yield shares
    for sentence in index.sentences_with("third quarter fifth half"):
        parts = [v for v in of_kind(index.within(sentence), "number") if 0 < v.amount < 1]
        is_whole = len(parts) > 1 and (
            _REST_STATED.before(parts[-1].at)
            or (_IS_THE_WHOLE.within(sentence) and not _is_open([sentence], parts))
        )
        shares = tuple(v._replace(kind="percentage", amount=v.amount * 100) for v in parts)
        if is_whole and may_share_a_whole(shares):
            yield shares


def may_share_a_whole(shares: Sequence[Value]) -> bool:
    whole = sum(each.amount for each in shares)
    is_near = PLAUSIBLE_SHARES[0] <= whole <= PLAUSIBLE_SHARES[1]
    wholes = {match["whole"] for each in shares if (match := _OF_WHAT.after(each.at))}
    recurs = any(each.per and each.amount <= 50 for each in shares)  # More cannot be due twice.
    return is_near and len(shares) > 1 and len(wholes) < 2 and not recurs

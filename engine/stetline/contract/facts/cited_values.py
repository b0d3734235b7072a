"""Values that a sentence takes from another clause: “the 30 days’ notice under clause 3”."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.facts.phrasing import Phrasing, wording_of
from stetline.contract.facts.statements import CONTENT_WORD
from stetline.contract.facts.values import LONGEST_SENTENCE, Value, ValueIndex, of_kind
from stetline.contract.references.cross_references import Reference
from stetline.contract.terms.index import root, stem
from stetline.sentences.split_document import TextRange

LONGEST_CITED = 12  # paragraphs of a clause whose values are read
MOST_PERIODS = 50  # of one matter, among which “the 30-day notice period” is looked for

_CITES = r"(?:sub-?)?(?:clause|section|paragraph|article|§)"
_SOURCE_AFTER = Phrasing(
    rf"'?s?(?: ?(?:of notice|in writing|{CONTENT_WORD})(?![a-z-])){{0,4}}? ?(?:(?:as|that is"
    r"|which is) )?"
    r"(?:(?P<verb>required|allowed|specified|stated|set (?:out|forth)|referred to|described"
    r"|provided(?: for)?|mentioned|permitted|fixed|prescribed|called for"
    r"|given|granted|stipulated|imposed|agreed|set) (?:by|in|under)"
    r"|(?P<relative>that|which)|in|under|pursuant to|in accordance with)"
    rf" {_CITES}"
)
_REQUIRES = r"(?:requires|allows|specifies|provides for|calls for|gives)"
_SOURCE_ACTS = Phrasing(rf"(?:\([\w ]+\) ?)?(?:above |below )?{_REQUIRES}")
_REQUIRES_IT = Phrasing(
    rf"(?:\([\w ]+\) ?)?(?:above|below)?,? ?(?:\(?which )?{_REQUIRES}(?: an?| at least)?"
)
_THE = Phrasing(rf"(?:the|such|that|said)(?: full|(?: {CONTENT_WORD}){{1,3}} of)?")
_NOTICE_UNDER = Phrasing(
    r"(?:notice|period)(?: given| required| of termination| referred to| specified)? "
    rf"(?:under|in|by) {_CITES}"
)
_MUST_BE = Phrasing(
    r"(?:\([\w ]+\) ?)?(?:above |below )?(?:is|\(|, being|(?:must|shall) be(?: given)?"
    r"|takes effect|expires)"
    r"(?: at least| not? less than| ?(?:that is|namely|i\.e\.),?)?"
)
_NOTICE = Phrasing(r"'?s? ?(?:of )?(?:prior |advance |written )*notice")
_SEE = Phrasing(rf"'?s? ?(?:\w+ )?notice(?: period)? ?\((?:see|under|per) {_CITES}")
_OPENS_UNDER = Phrasing(rf"(?:^|[.:] )(?:under|as (?:\w+ )+?in|in accordance with) {_CITES}")
_ITS_PERIOD = Phrasing(r"(?:\w+ )?period (?:of|\()")
_OF_THE = Phrasing(r"of (?:the|that|such) notice period")
_NAMED_PERIOD = Phrasing(
    r"'?s? ?(?P<matter>notice|cure) period(?! (?:for|of|in|under|appl\w+|shall)\b)"
)
_NOUNS = rf"(?P<name>{CONTENT_WORD}(?: {CONTENT_WORD}){{0,2}})"
_THING_BEFORE = Phrasing(
    rf"(?:the|that|such|said|its|\w+'s) {_NOUNS}(?: of| for| on| due on| due by)"
)
_THING_AFTER = Phrasing(rf"'?s? ?(?![a-z ]{{0,30}} (?:appl|for )|class|series){_NOUNS}")
_THAT = Phrasing("(?:the|that|such|said|those)(?: entire| full| whole| agreed)?")
_ONE_CASE = Phrasing(r"for|if|during|from|before|following|prior|period|of|to|and|or|in")
_FROM_THEN = Phrasing("from|thereafter|after that")
_SAYS_NOTHING = frozenset({"period", "date", "sum", "amount", "time", "agreed", "full", "said"})
_EVENT = re.compile(r"(?:ery|ment|[st]ion|ing|date|deadline|launch|review|start|expiry)$")
_WORD = re.compile(r"[a-z]{3,}")
_MATTERS = {"notice": "notice notify", "cure": "cure cured remedy remedied"}


class CitedValue(NamedTuple):
    """A value that is said to stand elsewhere, with those of its kind that do."""

    value: Value
    source: str  # "clause 3"; empty where none is named
    there: tuple[Value, ...]


def find_cited_values(
    index: ValueIndex,
    references: Iterable[Reference],
    clauses: ClauseIndex,
    dated: Iterable[TextRange],
) -> Iterator[CitedValue]:
    with_units = set(index.sentences_at(index.measures))
    paragraphs = {each.paragraph for each in with_units}
    for reference in (each for each in references if each.at.paragraph in paragraphs):
        target, sentence = reference.target, index.sentence(reference.at)
        if target is None or not reference.is_to_clause or sentence not in with_units:
            continue
        values = [each for each in index.within(sentence) if each.kind != "number"]
        for value in values:
            is_cited = _is_cited(value, reference.at)
            is_its_notice = len(values) == 1 and _is_of_that_clause(value, reference.at)
            if not (is_cited or is_its_notice or _is_notice_under(value, reference.at)):
                continue
            extent = clauses.extent(target)
            is_short = len(extent) <= LONGEST_CITED and all(
                len(p.paragraph.text) <= LONGEST_SENTENCE for p in extent
            )
            if is_short and not clauses.holds(target, sentence.paragraph):
                whole = (TextRange(p.paragraph, 0, len(p.paragraph.text)) for p in extent)
                there = of_kind((each for at in whole for each in index.within(at)), value.kind)
                # “Notice under clause 9” may cite the clause on how notices are sent.
                if is_cited or any(_NOTICE.after(each.at) for each in there):
                    yield CitedValue(value, f"{reference.label} {reference.number}", tuple(there))
    yield from _named_periods(index, with_units)
    yield from _taken_as_known(index, index.sentences_at([*with_units, *dated]))


def _is_cited(value: Value, reference: TextRange) -> bool:
    if value.at.start > reference.start:
        is_stated = _MUST_BE.between(reference, value.at) and _NOTICE_UNDER.before(reference)
        return value.kind == "period" and bool(
            is_stated
            or _REQUIRES_IT.between(reference, value.at)
            or _ITS_PERIOD.between(reference, value.at)
        )
    match = _SOURCE_AFTER.between(value.at, reference)
    if match and match["relative"]:
        return bool(_SOURCE_ACTS.after(reference))
    return bool(match and (match["verb"] or _THE.before(value.at)))


def _is_notice_under(value: Value, reference: TextRange) -> bool:
    is_before = value.at.start < reference.start
    return is_before and bool(
        _SOURCE_AFTER.between(value.at, reference) and _NOTICE.after(value.at)
    )


def _is_of_that_clause(value: Value, reference: TextRange) -> bool:
    """Notice that is spoken of together with a clause, as in “30 days’ notice (see clause 3)”."""
    if value.kind != "period":
        return False
    if reference.start > value.at.start:
        return bool(_SEE.between(value.at, reference))
    is_notice = _NOTICE.after(value.at) and _OPENS_UNDER.before(reference)
    return bool(is_notice or (_OF_THE.after(value.at) and _THE.before(value.at)))


def _named_periods(index: ValueIndex, with_units: set[TextRange]) -> Iterator[CitedValue]:
    """“The 30-day notice period” is one that some other sentence on notice gives."""
    for matter, words in _MATTERS.items():
        sentences = (each for each in index.sentences_with(words) if each in with_units)
        periods = of_kind((value for each in sentences for value in index.within(each)), "period")
        named = {
            each: None
            for each in periods
            if (match := _NAMED_PERIOD.after(each.at)) and match["matter"] == matter
            if _THE.before(each.at)
        }
        there = tuple(each for each in periods if each not in named)
        if len(there) <= MOST_PERIODS:
            yield from (CitedValue(each, "", there) for each in named)


def _taken_as_known(index: ValueIndex, sentences: Iterable[TextRange]) -> Iterator[CitedValue]:
    """“The £900 fine” is one that an earlier sentence on a fine gives, if no other has £900."""
    positions = index.split.document.positions
    ordered = sorted(sentences, key=lambda at: (positions[at.paragraph], at.start))
    stated = {at: [v for v in index.within(at) if v.kind != "number"] for at in ordered}
    counts = Counter((v.amount, v.unit) for values in stated.values() for v in values)
    sole = (v for values in stated.values() for v in values if counts[v.amount, v.unit] == 1)
    unchanged = (each for each in sole if not _FROM_THEN.opens(index.sentence(each.at)))
    things = {value.at: name for value in unchanged if (name := _thing(value))}
    wanted = {name[-1] for name in things.values()}
    earlier: dict[tuple[str, str], list[tuple[Value, frozenset[str]]]] = {}
    for sentence, values in stated.items() if things else ():
        for value in values:
            if thing := things.get(value.at):
                rivals = earlier.get((thing[-1], value.kind), ())
                if len(rivals) == 1 and rivals[0][1].issuperset(thing):
                    yield CitedValue(value, "", (rivals[0][0],))
        words = frozenset(_roots(wording_of(sentence).lower()) if values else ())
        for value in values:
            for word in words & wanted:
                earlier.setdefault((word, value.kind), []).append((value, words))


def _thing(value: Value) -> list[str]:
    """The words for what it is the value of, where the reader is supposed to know that."""
    if _THAT.before(value.at, 14):
        match = _THING_AFTER.after(value.at)
    else:
        match = None if _ONE_CASE.after(value.at) else _THING_BEFORE.before(value.at)
        if match and value.kind != "money" and match[0].endswith(" for"):
            return []  # “in the store for ten days”
        if match and value.kind == "date" and not _EVENT.search(match["name"]):
            return []  # “filed with the court on”
    return list(_roots(match["name"])) if match else []


def _roots(text: str) -> Iterator[str]:
    return (_root(each) for each in _WORD.findall(text) if each not in _SAYS_NOTHING)


@lru_cache(maxsize=1 << 13)
def _root(word: str) -> str:
    """The same for “deliver” and “delivery”."""
    return root((stem(word),))[0].removesuffix("y")

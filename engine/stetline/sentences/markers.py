"""Typed clause numbers and bullets, which lie outside any sentence."""

import re
from collections.abc import Iterator

import numpy as np

from stetline.numbering.grammar import BULLETS, IN_BRACKETS, LEVELS, LINE_BREAKS, SPACE, UNLABELLED
from stetline.sentences.conditions import (
    Condition,
    Evidence,
    after,
    at_tokens,
    before,
    one_of,
)
from stetline.sentences.features import (
    CAPITALISED,
    LABEL,
    LETTER,
    LOWER_CASE,
    NUMBER,
    PARAGRAPH_MARK,
    TOUCHES_NEXT,
    WORD,
    listed,
    no_longer_than,
)
from stetline.sentences.layout import (
    BLANK_LINE_FOLLOWS,
    ENDS_FULL_LINE,
    LINE_END,
    LINE_START,
    opens_line_ending_in,
)
from stetline.sentences.marks import STOP
from stetline.tokens.tokenizer import Integers

_NUMBER = rf"""(?:
    {UNLABELLED} (?<!\bv\.(?=[\r\n])) [^\S\u2029]++  # “v.” alone on a line parts a case’s names
  | [{BULLETS}] {SPACE}*+
)"""
_LINE_MARKER = re.compile(rf"{_NUMBER}{{1,3}} (?=[^\s*–—-])", re.VERBOSE)
_RUN_IN_MARKER = re.compile(
    rf"""
        (?: {IN_BRACKETS} [^\S\u2029]++ ){{1,3}} (?=[A-Z“"])
      | [{BULLETS}] (?={SPACE}*+\S)
      # Only after a whole word, or this would take the page of “at p. 5. The”.
      | (?: (?<=[a-z]{{4}}\.\s) | (?<=[a-z]{{4}}\.\s\s) )
        (?: {LEVELS}\.? | \d{{1,2}}\.\)? ) {SPACE}++ (?=[A-Z][a-z]|[“"])
    """,
    re.VERBOSE,
)
_FIRST_ITEM = re.compile(rf"([{BULLETS}]?{SPACE}?)(\d{{1,2}}|[a-y])(\.\)|[.)]){SPACE}")
_END_OF_ITEMS = re.compile(rf"[{LINE_BREAKS},;]|(?<=\w\w\w)[.?!]")

# “…under Section ⏎ 3.4. The” has a number at the start of a line, but no new clause.
_AWAITS_NUMBER = (ENDS_FULL_LINE & LOWER_CASE & ~one_of("and or und oder et ou")) | (
    LINE_END
    & ~BLANK_LINE_FOLLOWS
    & (LABEL | one_of("§") | listed("number-words") | (STOP & before(listed("before-numbers"))))
)
_MAY_OPEN_LINE = (
    LINE_START
    & ~before(_AWAITS_NUMBER)
    & ~PARAGRAPH_MARK
    & (~WORD | (no_longer_than(7) & (TOUCHES_NEXT | after(one_of("- –")))))
)
_AFTER_LABEL = before(LABEL & CAPITALISED)
_BULLET = one_of(list(BULLETS))
_WHOLE_WORD = WORD & ~no_longer_than(3) & ~listed("before-numbers")  # not “para. 4. The”
_NUMBERED = NUMBER & ~after(LOWER_CASE) & before(_WHOLE_WORD, 2)
_MAY_RUN_IN = (_NUMBERED | one_of("(") | _BULLET) & before(STOP & ~TOUCHES_NEXT) & ~LINE_START
_MAY_OPEN_LIST = (
    _MAY_OPEN_LINE & (NUMBER | LETTER | _BULLET) & opens_line_ending_in(WORD & ~ENDS_FULL_LINE)
)


def _matches(evidence: Evidence, pattern: re.Pattern[str], at: Condition) -> list[re.Match[str]]:
    starts = evidence.starts[at.places(evidence)].tolist()
    return [match for start in starts if (match := pattern.match(evidence.text, start))]


def _later_items(first: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The “2.” and “3.” of “1. Rent 2. Tax 3. Dues”, a line with no other punctuation."""
    (bullet, counter, closing), text, position = first.groups(), first.string, first.end()
    end = _END_OF_ITEMS.search(text, position)
    if end is None or not end[0].isspace():
        return
    while True:
        counter = str(int(counter) + 1) if counter.isdigit() else chr(ord(counter) + 1)
        marker = f" {bullet}{counter}{closing} "
        start = text.find(marker, position, end.start())
        position = start + len(marker)
        if start < 0 or not text[position].isupper():
            return
        yield start + 1, position


def _markers(evidence: Evidence) -> Integers:
    spans = [match.span() for match in _matches(evidence, _LINE_MARKER, _MAY_OPEN_LINE)]
    spans += [match.span() for match in _matches(evidence, _RUN_IN_MARKER, _MAY_RUN_IN)]
    labelled = _AFTER_LABEL(evidence)
    for first in _matches(evidence, _FIRST_ITEM, _MAY_OPEN_LIST):
        spans += (
            s for s in _later_items(first) if not labelled[evidence.starts.searchsorted(s[0])]
        )
    edges = evidence.starts.searchsorted(np.array(spans, np.int64)).tolist()
    return np.array([token for first, beyond in edges for token in range(first, beyond)], np.int64)


MARKER = at_tokens(_markers)  # any token of a clause number, or a bullet
OPENS_MARKER = MARKER & ~before(MARKER)

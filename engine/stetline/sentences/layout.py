"""Lines, and the clause numbers and bullets that open them."""

import re
from typing import NamedTuple

import numpy as np

from stetline.sentences.conditions import (
    Booleans,
    Condition,
    Evidence,
    after,
    before,
    feature,
    one_of,
)
from stetline.sentences.features import (
    CAPITALISED,
    CAPITALS,
    JOINING_WORD,
    LABEL,
    LOWER_CASE,
    NUMBER,
    PARAGRAPH_MARK,
    TOUCHES_NEXT,
    WORD,
    listed,
)
from stetline.sentences.marks import STOP
from stetline.tokens.tokenizer import Integers

# Text is wrapped at widths between these. Shorter lines are headings and addresses, and longer
# ones are whole paragraphs.
_NARROWEST_WRAP, _WIDEST_WRAP = 35, 135
# Proportional type makes the full lines of one page differ by about this much in characters.
_FULL_SHARE = 0.8
# From this width a full line is taken for wrapped even without lower-case words, as in a
# disclaimer. Lower would swallow long headings.
_WRAP_OF_CAPITALS = 60

_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029](?:(?<=\r)\n)?")
_SPACE = r"[^\S\n\r\v\f\x85\u2028\u2029]"
_COUNTER = r"(?:\d{1,3}[A-Za-z]?|[A-Za-z]|aa|bb|cc|dd|[ivxl]{2,6}|[IVX]{2,6})"
_LEVELS = r"(?:\d{1,3}|[A-Z])(?:\.\d{1,3}){1,6}"
_IN_BRACKETS = rf"(?:\({_COUNTER}\)){{1,4}}"
_BULLETS = "•◦▪▫■□●○‣⁃∙·➢►\uf0a7\uf0b7"
_NUMBER = rf"""(?:
    (?: (?:{_LEVELS})? {_IN_BRACKETS} | {_COUNTER}\.?\) | {_LEVELS}\. | \d{{1,3}}\.[º°-] | [-–—*]
      | \d{{1,3}}[A-Za-z]?\.
      | {_COUNTER}\. (?!{_SPACE}[A-Za-z]\.)  # not the first of two initials
      | {_LEVELS} (?=\t|\s+[A-ZÀ-Þ“"(\[])  # not “1.5 million”
      | \d{{1,3}} (?=\t\D)
    ) (?<!\bv\.(?=[\r\n])) [^\S\u2029]++  # “v.” alone on a line parts a case’s two names
  | [{_BULLETS}] {_SPACE}*+
)"""
_LINE_MARKER = re.compile(rf"{_NUMBER}{{1,3}} (?=[^\s*–—-])", re.VERBOSE)
_RUN_IN_MARKER = re.compile(
    rf"""
        (?: {_IN_BRACKETS} [^\S\u2029]++ ){{1,3}} (?=[A-Z“"])
      | [{_BULLETS}] (?={_SPACE}*+\S)
      # Only after a whole word, or this would take the page of “at p. 5. The”.
      | (?: (?<=[a-z]{{4}}\.\s) | (?<=[a-z]{{4}}\.\s\s) )
        (?: {_LEVELS}\.? | \d{{1,2}}\.\)? ) {_SPACE}++ (?=[A-Z][a-z]|[“"])
    """,
    re.VERBOSE,
)


class _Lines(NamedTuple):
    """The lines that hold a token."""

    firsts: Integers
    lasts: Integers
    breaks: Integers  # how many line breaks follow each
    widths: Integers


def _lines(evidence: Evidence) -> _Lines:
    offsets = np.array([match.end() for match in _BREAK.finditer(evidence.text)], np.int64)
    following, breaks = np.unique(evidence.starts.searchsorted(offsets), return_counts=True)
    if len(following) and following[0] == 0:
        following, breaks = following[1:], breaks[1:]
    firsts, lasts = np.append(0, following)[:-1], following - 1
    return _Lines(firsts, lasts, breaks, evidence.ends[lasts] - evidence.starts[firsts])


def _count(condition: Condition, evidence: Evidence) -> Integers:
    """How many tokens of each line meet the condition."""
    lines, places = evidence.once(_lines), np.flatnonzero(condition(evidence))
    return places.searchsorted(lines.lasts, "right") - places.searchsorted(lines.firsts)


def _blank_line_follows(evidence: Evidence) -> Booleans:
    lines = evidence.once(_lines)
    return evidence.flags(lines.lasts[lines.breaks > 1])


_SMALL_LETTERS = WORD & ~CAPITALS


def _ends_full_line(evidence: Evidence) -> Booleans:
    """The next word would hardly have fitted on a line as wide as its neighbours."""
    lines = evidence.once(_lines)
    next_word = np.roll(evidence.ends[lines.firsts] - evidence.starts[lines.firsts], -1)
    neighbours = np.maximum(np.append(0, lines.widths)[:-1], np.append(lines.widths, 0)[1:])
    prose = _count(LOWER_CASE, evidence) > _count(CAPITALISED, evidence)
    matched = (lines.widths >= _WRAP_OF_CAPITALS) & (
        (neighbours >= _FULL_SHARE * lines.widths) | (_count(_SMALL_LETTERS, evidence) == 0)
    )
    full = (
        (lines.widths >= _NARROWEST_WRAP)
        & (prose | matched)
        & (lines.widths <= _WIDEST_WRAP)
        & (lines.widths + next_word >= _FULL_SHARE * neighbours)
    )
    return evidence.flags(lines.lasts[full])


_PLAIN_WORD = LOWER_CASE & ~JOINING_WORD


def _ends_heading(evidence: Evidence) -> Booleans:
    lines = evidence.once(_lines)
    titled = (_count(_PLAIN_WORD, evidence) == 0) & (_count(CAPITALISED, evidence) > 0)
    return evidence.flags(lines.lasts[titled & (lines.widths < _WRAP_OF_CAPITALS)])


PARAGRAPH_END = after(PARAGRAPH_MARK) & ~PARAGRAPH_MARK
LINE_START = feature(lambda evidence: evidence.flags(evidence.once(_lines).firsts))
LINE_END = after(LINE_START) & ~after(PARAGRAPH_MARK) & ~PARAGRAPH_MARK
BLANK_LINE_FOLLOWS = LINE_END & feature(_blank_line_follows)
ENDS_FULL_LINE = LINE_END & ~BLANK_LINE_FOLLOWS & feature(_ends_full_line)
ENDS_HEADING = LINE_END & feature(_ends_heading)

# “…under Section ⏎ 3.4. The” has a number at the start of a line, but no new clause.
_AWAITS_NUMBER = (ENDS_FULL_LINE & LOWER_CASE & ~one_of("and or und oder et ou")) | (
    LINE_END
    & ~BLANK_LINE_FOLLOWS
    & (LABEL | one_of("§") | listed("number-words") | (STOP & before(listed("before-numbers"))))
)
_MAY_OPEN_LINE = LINE_START & ~before(_AWAITS_NUMBER) & ~PARAGRAPH_MARK
_MAY_RUN_IN = (NUMBER | one_of(["(", *_BULLETS])) & before(STOP & ~TOUCHES_NEXT) & ~LINE_START


def _markers(evidence: Evidence) -> Booleans:
    flags = np.zeros(len(evidence), np.bool_)
    for place, pattern in (_MAY_OPEN_LINE, _LINE_MARKER), (_MAY_RUN_IN, _RUN_IN_MARKER):
        tokens = np.flatnonzero(place(evidence))
        for token, start in zip(tokens.tolist(), evidence.starts[tokens].tolist(), strict=True):
            if match := pattern.match(evidence.text, start):
                flags[token : evidence.starts.searchsorted(match.end())] = True
    return flags


MARKER = feature(_markers)  # any token of a clause number, or a bullet

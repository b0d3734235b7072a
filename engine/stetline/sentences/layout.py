"""Lines: where they break, and whether they are full, headings or page numbers."""

from typing import NamedTuple

import numpy as np

from stetline.numbering.grammar import LINE_BREAKS, SPACE
from stetline.sentences.conditions import (
    Condition,
    Evidence,
    after,
    at_tokens,
    before,
    one_of,
    reading,
)
from stetline.sentences.features import (
    CAPITALISED,
    CAPITALS,
    GERMAN,
    JOINING_WORD,
    LOWER_CASE,
    NUMBER,
    PARAGRAPH_MARK,
    WORD,
)
from stetline.tokens.tokenizer import Integers

# Text is wrapped at widths between these. Shorter lines are headings and addresses, and longer
# ones are whole paragraphs.
_NARROWEST_WRAP, _WIDEST_WRAP = 35, 135
# Proportional type makes the full lines of one page differ by about this much in characters.
_FULL_SHARE = 0.8
# From this width a full line is taken for wrapped even without lower-case words, as in a
# disclaimer. Lower would swallow long headings.
_WRAP_OF_CAPITALS = 60


class _Lines(NamedTuple):
    """The lines that hold a token."""

    firsts: Integers
    lasts: Integers
    breaks: Integers  # how many line breaks follow each
    widths: Integers


def _lines(evidence: Evidence) -> _Lines:
    codes = evidence.codes
    # The characters from line feed to carriage return, next line, and the two separators.
    offsets = ((codes - 0x0A < 4) | (codes == 0x85) | (codes - 0x2028 < 2)).nonzero()[0]
    offsets = offsets[(codes[offsets] != ord("\n")) | (codes[offsets - 1] != ord("\r"))]
    breaks = np.bincount(evidence.starts.searchsorted(offsets, "right"))[1:]
    lasts = breaks.nonzero()[0]
    firsts = np.append(0, lasts + 1)[:-1]
    return _Lines(firsts, lasts, breaks[lasts], evidence.ends[lasts] - evidence.starts[firsts])


def _count(condition: Condition, evidence: Evidence) -> Integers:
    """How many tokens of each line meet the condition."""
    places, lines = condition.places(evidence), evidence.once(_lines)
    return places.searchsorted(lines.lasts, "right") - places.searchsorted(lines.firsts)


def _before_blank_lines(evidence: Evidence) -> Integers:
    lines = evidence.once(_lines)
    return lines.lasts[lines.breaks > 1]


_SMALL_LETTERS = WORD & ~CAPITALS
_TITLE_WORD = CAPITALISED & ~GERMAN  # German gives every noun a capital


def _full_lines(evidence: Evidence) -> Integers:
    """The next word would hardly have fitted on a line as wide as its neighbours."""
    lines = evidence.once(_lines)
    next_word = np.append(evidence.ends[lines.firsts] - evidence.starts[lines.firsts], 0)[1:]
    neighbours = np.maximum(np.append(0, lines.widths)[:-1], np.append(lines.widths, 0)[1:])
    prose = _count(LOWER_CASE, evidence) > _count(_TITLE_WORD, evidence)
    matched = (lines.widths >= _WRAP_OF_CAPITALS) & (
        (neighbours >= _FULL_SHARE * lines.widths) | (_count(_SMALL_LETTERS, evidence) == 0)
    )
    full = (
        (lines.widths >= _NARROWEST_WRAP)
        & (prose | matched)
        & (lines.widths <= _WIDEST_WRAP)
        & (lines.widths + next_word >= _FULL_SHARE * neighbours)
    )
    return lines.lasts.compress(full)


_PLAIN_WORD = LOWER_CASE & ~JOINING_WORD


def _headings(evidence: Evidence) -> Integers:
    lines = evidence.once(_lines)
    titled = (_count(_PLAIN_WORD, evidence) == 0) & (_count(CAPITALISED, evidence) > 0)
    return lines.lasts.compress(titled & (lines.widths < _WRAP_OF_CAPITALS))


def _short_lines(evidence: Evidence) -> Integers:
    """Those with a blank line above, or nothing."""
    lines = evidence.once(_lines)
    is_first = np.append(True, lines.breaks > 1)[:-1]
    return lines.lasts.compress(is_first & (lines.widths < _NARROWEST_WRAP))


def _long_lines(evidence: Evidence) -> Integers:
    lines = evidence.once(_lines)
    return lines.lasts[lines.widths > _WIDEST_WRAP]


def opens_line_ending_in(condition: Condition) -> Condition:
    """The token is the first of a line whose last token meets the condition."""

    # A paragraph's mark stands after the last token of its last line.
    ends = condition | (PARAGRAPH_MARK & before(condition))

    def find(evidence: Evidence) -> Integers:
        lines = evidence.once(_lines)
        return lines.firsts[ends(evidence)[lines.lasts]]

    return at_tokens(find)


PARAGRAPH_END = after(PARAGRAPH_MARK) & ~PARAGRAPH_MARK
LINE_START = at_tokens(lambda evidence: evidence.once(_lines).firsts)
LINE_END = after(LINE_START) & ~after(PARAGRAPH_MARK) & ~PARAGRAPH_MARK
BLANK_LINE_FOLLOWS = LINE_END & at_tokens(_before_blank_lines)
ENDS_FULL_LINE = LINE_END & ~BLANK_LINE_FOLLOWS & at_tokens(_full_lines)
ENDS_HEADING = LINE_END & at_tokens(_headings)
ENDS_SHORT_PARAGRAPH = BLANK_LINE_FOLLOWS & at_tokens(_short_lines)
ENDS_LONG_LINE = LINE_END & at_tokens(_long_lines)

_PAGE_WORD = one_of("Page page PAGE Seite Página Pagina")
_PAGE_NUMBER = rf"""
    (?: \w+ {SPACE}+ \d{{1,3}} (?: {SPACE}+ (?:of|von|de|di|sur) {SPACE}+ \d{{1,3}} )?
      | - {SPACE}* \d{{1,3}} {SPACE}* - | \d{{1,3}}
    ) (?= {SPACE}* [{LINE_BREAKS}] )"""
_MAY_OPEN_PAGE_NUMBER = LINE_START & (_PAGE_WORD | one_of("-") | (NUMBER & LINE_END))
ENDS_PAGE_NUMBER = LINE_END & reading(_PAGE_NUMBER, _MAY_OPEN_PAGE_NUMBER)
OPENS_PAGE_NUMBER = _MAY_OPEN_PAGE_NUMBER & opens_line_ending_in(ENDS_PAGE_NUMBER)

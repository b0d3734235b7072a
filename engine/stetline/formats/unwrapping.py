"""Finding the paragraphs of plain text, which may have one to a line or be hard-wrapped.

In hard-wrapped text a run of spaces becomes one, because wrapping loses them at the ends of lines
and justifying adds them.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from stetline.numbering.grammar import line_marker
from stetline.numbering.series import is_next_marker

NARROWEST = 30  # columns; shorter lines are a list or an address, whatever they end with
WIDEST = 260
OVERLONG_SHARE = 0.02  # of lines, such as table rows, that may pass the margin
# Text wrapped in a proportional font is ragged. Lower joins headings; higher splits paragraphs.
FULL = 0.8
# Of long lines, the share that must break in mid-sentence. Pasted paragraphs hardly ever do.
RUN_ON_SHARE = 0.25
LONGEST_BLOCK = 12  # mean lines between blank ones, where blank lines are what parts paragraphs

LINE_END = re.compile("\r*\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
SPACES = re.compile("[ \xa0]{2,}")
UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff01-\uff60"  # Chinese and Japanese: two columns each
WIDE = re.compile(f"[{UNSPACED}]")
FIRST_WORD = re.compile(f"[{UNSPACED}]|[^ ]*")
CLAUSE_END = re.compile(r"""(?:[.:;!?。：；！？]["'”’)\]」]*|;\s+(?:and|or|and/or))$""")
OPEN_END = re.compile(r"\b(?:the|of|to|a|an|in|by|for|with|any|such|THE|OF|TO|OR|AND|ANY|FOR)$")
# A rule, a row of a contents list, columns, or the tags of an SEC filing.
LAID_OUT = re.compile(r"^[-=_* ]+$|(?:\. ?){5}|[^\s.:;)] {4,}\S|[^\s.)]\t\S|^</?[A-Z]+>")
BROKEN_WORD = re.compile(r"\w-$|\w--$")
SUSPENDED = ("and", "or", "to")  # "pre- and post-closing"


class _Line(NamedTuple):
    text: str
    indent: int
    end: int  # the column

    def reach(self, following: "_Line") -> int:
        """Where the line would have ended, had it taken the next word."""
        word = FIRST_WORD.match(following.text)
        return self.end + 1 + (word.end() if word else 0)


class Unwrapped(NamedTuple):
    paragraphs: list[str]
    was_wrapped: bool


def unwrap(text: str) -> Unwrapped:
    lines = map(_measure, LINE_END.split(text))
    blocks = [list(block) for filled, block in groupby(lines, lambda x: bool(x.text)) if filled]
    width = _wrapping_width(blocks)
    if width is None:
        return Unwrapped([line.text for block in blocks for line in block], was_wrapped=False)
    spaced = 1 < len(blocks) >= sum(map(len, blocks)) / LONGEST_BLOCK
    texts = (_joined(lines) for block in blocks for lines in _divide(block, width, spaced))
    return Unwrapped([SPACES.sub(" ", words) for words in texts], was_wrapped=True)


def _measure(raw: str) -> _Line:
    text = raw.strip()
    shown = raw.rstrip().expandtabs()
    end = len(shown) + (0 if shown.isascii() else len(WIDE.findall(shown)))
    return _Line(text, len(shown) - len(shown.lstrip()), end)


def _wrapping_width(blocks: list[list[_Line]]) -> int | None:
    """The margin at which the text was wrapped, or None if it was not."""
    ends = sorted(line.end for block in blocks for line in block)
    width = ends[-1 - int(len(ends) * OVERLONG_SHARE)] if ends else 0
    if not NARROWEST <= width <= WIDEST:
        return None
    votes = [
        _runs_on(line, following)
        for block in blocks
        for line, following in pairwise(block)
        if line.reach(following) > FULL * width and not LAID_OUT.search(line.text)
    ]
    if not votes:
        return None
    # Where blank lines part the paragraphs, a block of lines that are all full is one of them.
    filled = len(blocks) > 1 and all(
        line.reach(following) > width and not line_marker(following.text)
        for block in blocks
        for line, following in pairwise(block)
    )
    return width if filled or sum(votes) >= RUN_ON_SHARE * len(votes) else None


def _runs_on(line: _Line, following: _Line) -> bool:
    """Whether the words show that the line ends in mid-sentence."""
    if CLAUSE_END.search(line.text[-12:]):
        return False
    if OPEN_END.search(line.text[-6:]):
        return True
    first = following.text[0]
    return first.isalpha() and not first.isupper() and not line_marker(following.text)


def _divide(block: list[_Line], width: int, spaced: bool) -> list[list[_Line]]:
    """A block's paragraphs. `spaced` says that the text parts most of them by blank lines."""
    # A quotation or a list may have a narrower margin than the text around it.
    margin = min(width, max(FULL * width, *(line.end for line in block)))
    tight_list = not spaced or any(
        line_marker(following.text) and line.reach(following) <= FULL * margin
        for line, following in pairwise(block)
    )
    paragraphs = [[block[0]]]
    for line, following in pairwise(block):
        full = line.reach(following) > FULL * margin
        finished = CLAUSE_END.search(line.text[-12:]) is not None
        if _runs_on(line, following):
            apart = line.reach(following) < min(NARROWEST, margin / 2)
        elif not full or LAID_OUT.search(line.text) or LAID_OUT.search(following.text):
            apart = True
        elif marker := line_marker(following.text):
            is_next = is_next_marker(line_marker(paragraphs[-1][0].text), marker)
            apart = finished and (tight_list or is_next)
        else:
            had_room = line.reach(following) <= margin
            set_off = following.indent > line.indent and len(paragraphs[-1]) > 1
            heading = following.text.isupper() and not line.text.isupper()
            apart = finished and not spaced and (had_room or set_off or heading)
        if apart:
            paragraphs.append([])
        paragraphs[-1].append(following)
    return paragraphs


def _joined(lines: list[_Line]) -> str:
    pieces = [lines[0].text]
    for line, following in pairwise(lines):
        broken = BROKEN_WORD.search(line.text[-3:]) and following.text.split()[0] not in SUSPENDED
        unspaced = WIDE.match(line.text[-1]) and WIDE.match(following.text)
        pieces.append(following.text if broken or unspaced else " " + following.text)
    return "".join(pieces)

"""The selected part of the page, and the text that copying it gives."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

import regex

from stetline.comparison.display.folds import ShownLine
from stetline.comparison.display.runs import Side, present, runs, segment_length
from stetline.comparison.result import Op
from stetline.document.model import OBJECT, PAGE_BREAK
from stetline.export.comparison_rich_text import marked
from stetline_app.window.document_view.rows import (
    NUMBER,
    TextPosition,
    ViewRows,
    line_length,
    placed_segments,
)

_WORD = regex.compile(r"\w+|\X")


class Selection(NamedTuple):
    anchor: TextPosition
    head: TextPosition
    side: Side | None  # None in the redline

    @property
    def start(self) -> TextPosition:
        return min(self.anchor, self.head)

    @property
    def end(self) -> TextPosition:
        return max(self.anchor, self.head)

    def within(self, line: int, line_end: int) -> tuple[int, int] | None:
        start, end = self.start, self.end
        if start == end or not start.line <= line <= end.line:
            return None
        first = start.offset if line == start.line else NUMBER
        return first, end.offset if line == end.line else line_end


class _Part(NamedTuple):
    text: str
    op: Op
    hidden: bool = False


def everything(rows: ViewRows, side: Side | None) -> Selection:
    last = len(rows.lines) - 1
    return Selection(
        TextPosition(0, NUMBER), TextPosition(last, line_length(rows.lines[last])), side
    )


def words(shown: ShownLine, side: Side | None) -> list[tuple[int, int]]:
    """The start and end of each word or mark. No word runs from deleted into inserted text."""
    found = []
    for offset, segment, _ in placed_segments(shown):
        text = "".join(
            OBJECT if run.inline else run.text for run in runs(shown.line, [segment], side)
        )
        found += [(offset + word.start(), offset + word.end()) for word in _WORD.finditer(text)]
    return found


def stepped(
    rows: ViewRows, place: TextPosition, step: int, side: Side | None, *, by_word: bool
) -> TextPosition:
    """The next edge of a word, or of a paragraph, in this direction."""
    for line in range(place.line, len(rows.lines) if step > 0 else -1, step):
        shown = rows.lines[line]
        edges = [line_length(shown) if step > 0 else NUMBER]
        if by_word:
            edges += [end if step > 0 else start for start, end in words(shown, side)]
        for edge in sorted(edges)[::step]:
            if line != place.line or (edge - place.offset) * step > 0:
                return TextPosition(line, edge)
    return place


def plain_text(rows: ViewRows, selection: Selection) -> str:
    """One version's words, since old and new run together would be words that nobody wrote.

    The redline gives the revised version, unless all that is selected was struck out.
    """

    def wording(side: Side) -> str:
        return "".join(part.text for part in _copied(rows, selection, side))

    if selection.side is not None:
        return wording(selection.side)
    revised = wording("new")
    return revised if revised.strip() else wording("old")


def marked_text(rows: ViewRows, selection: Selection) -> tuple[str, str]:
    """Both wordings with their changes marked, in either mode: as plain text, and as HTML."""
    plain, html = [], []
    for op, parts in groupby(_copied(rows, selection, None), key=lambda part: part.op):
        text = "".join(part.text for part in parts)
        safe = escape(text).replace("\n", "<br>")
        if op.in_old != op.in_new:
            plain.append(f"[-{text}-]" if op.in_old else f"{{+{text}+}}")
            html.append(marked(safe, op))
        else:
            plain.append(text)
            html.append(safe)
    return "".join(plain), f'<p style="white-space:pre-wrap">{"".join(html)}</p>'


def omits_hidden_text(rows: ViewRows, selection: Selection) -> bool:
    """Hidden words are copied only when nothing else is selected."""
    kinds = {
        part.hidden for part in _selected(rows, selection, selection.side) if part.text.strip()
    }
    return len(kinds) > 1


def _copied(rows: ViewRows, selection: Selection, side: Side | None) -> Iterator[_Part]:
    omits = omits_hidden_text(rows, selection)
    return (part for part in _selected(rows, selection, side) if not (omits and part.hidden))


def _selected(rows: ViewRows, selection: Selection, side: Side | None) -> Iterator[_Part]:
    """Folded text is included: without it, sentences far apart would read as neighbours."""
    for at in range(selection.start.line, selection.end.line + 1):
        shown = rows.lines[at]
        line = shown.line
        start, end = selection.within(at, line_length(shown)) or (0, 0)
        if start == NUMBER < end:
            yield from (_Part(f"{text}\t", op) for text, op in line.numbers() if present(op, side))
        for offset, segment, _ in placed_segments(shown):
            if offset >= end or offset + segment_length(segment) <= start:
                continue
            for run in runs(line, [segment], side):
                first, last = max(start - offset, 0), min(end - offset, run.end - run.start)
                if first < last:
                    text = run.text if run.inline else run.text[first:last]
                    yield _Part(text.replace(PAGE_BREAK, "\n"), run.op, run.format.hidden)
                offset += run.end - run.start
        if at < selection.end.line and present(line.mark, side):
            yield _Part("\n", line.mark)

"""Puts our answers among the pieces of one line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from stetline.comparison.display.runs import Side
from stetline.comparison.result import Op
from stetline.negotiation.answers import Decision
from stetline_app.window.document_view.answers.markup import OurWords
from stetline_app.window.document_view.rows import ViewRows
from stetline_app.window.document_view.styled_line import (
    QT_LINE_BREAK,
    THIN_SPACE,
    PieceRole,
    StyledPiece,
    padded_chip,
)

NOT_TRACKED = "not tracked"
_ENDING = re.compile(r"\S{1,8}(?!\S)")  # no longer, since Chinese has no spaces


def with_answers(
    rows: ViewRows, line: int, side: Side | None, pieces: list[StyledPiece]
) -> list[StyledPiece]:
    markup = rows.markup
    if markup.decisions:
        pieces = [
            piece._replace(decision=markup.decisions[piece.change])
            if piece.change in markup.decisions and piece.change is not None
            else piece
            for piece in pieces
        ]
    for words in markup.wording.get(line, ()) if side != "old" else ():
        pieces = _with_wording(pieces, words)
    return _with_untracked(rows, line, side, pieces) if markup.untracked else pieces


def _with_wording(pieces: list[StyledPiece], words: OurWords) -> list[StyledPiece]:
    start, end, text, change = words
    pieces = [
        part._replace(is_struck=True)
        if part.run and part.op.in_new and start <= part.start < part.end <= end
        else part
        for piece in pieces
        for part in _cut(piece, start, end)
    ]
    is_folded = any(p.role is PieceRole.CHIP and p.start < end < p.end for p in pieces)
    if not text or is_folded:
        return pieces
    at = next((n for n, p in enumerate(pieces) if p.start >= end and p.end > end), len(pieces))
    near = [p for p in (*pieces[at:][:1], *pieces[:at]) if p.role is PieceRole.TEXT]
    ours = StyledPiece(text.replace("\n", f"¶{QT_LINE_BREAK}"), PieceRole.OURS, end, end)
    ours = ours._replace(format=near[-1].format) if near else ours
    if change is not None:
        ours = ours._replace(change=change, decision=Decision.COUNTER)
    follows_struck = at > 0 and (pieces[at - 1].is_struck or not pieces[at - 1].op.in_new)
    gap = [StyledPiece(THIN_SPACE, PieceRole.GAP, end, end)] if follows_struck else []
    return [*pieces[:at], *gap, ours, *pieces[at:]]


def _cut(piece: StyledPiece, *offsets: int) -> Iterator[StyledPiece]:
    inside = sorted({offset for offset in offsets if piece.start < offset < piece.end})
    if not inside or piece.role is not PieceRole.TEXT or (run := piece.run) is None:
        yield piece
        return
    for start, end in pairwise([piece.start, *inside, piece.end]):
        a, b = start - piece.start, end - piece.start
        part = run._replace(text=run.text[a:b], start=run.start + a, end=run.start + b)
        yield piece._replace(text=piece.text[a:b], start=start, end=end, run=part)


def _with_untracked(
    rows: ViewRows, line: int, side: Side | None, pieces: list[StyledPiece]
) -> list[StyledPiece]:
    """A label after each such change, on its first line. Side by side, it has only one."""
    last = {
        piece.change: at
        for at, piece in enumerate(pieces)
        if piece.change is not None and piece.change in rows.markup.untracked
    }
    for change, at in sorted(last.items(), key=lambda each: -each[1]):
        place = rows.arrivals.get(change) or rows.departures.get(change)
        is_cut = rows.diff.changes[change].kind == "delete"
        if place is not None and place.line == line and (side != "old" or is_cut):
            before, after = _parted_after_word(pieces, at)
            end = before[-1].end
            chip = StyledPiece(NOT_TRACKED, PieceRole.CHIP, end, end, Op.EQUAL, change)
            added = padded_chip(chip._replace(is_warning=True), before)
            is_spaced = bool(after) and after[0].text[0].isspace()
            pieces = [*before, *(added[:-1] if is_spaced else added), *after]
    return pieces


def _parted_after_word(
    pieces: list[StyledPiece], at: int
) -> tuple[list[StyledPiece], list[StyledPiece]]:
    """After this piece, and after any unchanged ending or mark that clings to it."""
    before, after = pieces[: at + 1], pieces[at + 1 :]
    if before[-1].text[-1].isspace() or not after or after[0].role is not PieceRole.TEXT:
        return before, after
    if after[0].op is not Op.EQUAL or not (ending := _ENDING.match(after[0].text)):
        return before, after
    clinging, *rest = _cut(after[0], after[0].start + ending.end())
    return [*before, clinging], [*rest, *after[1:]]

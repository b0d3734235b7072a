"""A PDF's lines where they stand, as a typewriter would set them."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from stetline.formats.pdf.pages import PrintedLine, PrintedPage, rows_of
from stetline.formats.transcripts.condensed.halves import PlacedWord, gutters

LETTER_WIDTH = 0.6  # of the type size, as in a typewriter's font
WIDEST_PAGE = 400  # letters
WIDE_GAP = 1.5  # letters; a word that stands further from the last keeps its column


class _Piece(NamedTuple):
    text: str
    left: float
    right: float
    is_first: bool  # of its line, or after a tab


def typed_sheets(pages: Sequence[PrintedPage]) -> list[list[list[str]]]:
    """The lines of each sheet: in two halves if pages stand side by side on it, and else in one."""
    widths = [LETTER_WIDTH * median([x.size for x in page.lines] or [1]) or 1 for page in pages]
    placed = [
        [_placed(row, width) for row in rows_of(page.lines)]
        for page, width in zip(pages, widths, strict=True)
    ]
    sheets = []
    for page, width, gutter in zip(pages, widths, gutters(placed), strict=True):
        if gutter is None:
            sheets.append([list(_typed(page.lines, width))])
            continue
        cut = gutter * width
        lines = [line for line in page.lines if not line.is_turned]
        sheets.append([list(_typed(lines, width, end=cut)), list(_typed(lines, width, start=cut))])
    return sheets


def _pieces(line: PrintedLine) -> list[_Piece]:
    """Its words. A word may have been printed in several pieces, and a piece may hold several."""
    places = line.pieces or (0, line.left, line.right)
    starts = [*map(int, places[::3]), len(line.text)]
    pieces: list[_Piece] = []
    for start, end, left, right in zip(
        starts, starts[1:], places[1::3], places[2::3], strict=False
    ):
        text, before = line.text[start:end].strip(), line.text[start - 1 : start]
        if pieces and not before.isspace():
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + text, right=right)
        else:
            pieces.append(_Piece(text, left, right, not pieces or before == "\t"))
    return pieces


def _placed(row: list[PrintedLine], width: float) -> list[PlacedWord]:
    pieces = (piece for line in row for piece in _pieces(line))
    return [PlacedWord(each.text, each.left / width, each.right / width) for each in pieces]


def _typed(
    lines: list[PrintedLine], width: float, start: float = -1e9, end: float = 1e9
) -> Iterator[str]:
    """The two halves of a sheet need not share their baselines."""
    within = {
        line: pieces
        for line in lines
        if (pieces := [each for each in _pieces(line) if start <= each.left < end])
    }
    for row in rows_of(within):
        text, right = "", 0.0
        for piece in (piece for line in row for piece in within[line]):
            is_placed = not text or piece.is_first or piece.left - right > WIDE_GAP * width
            column = min(round((piece.left - max(start, 0)) / width), WIDEST_PAGE)
            gap = "  " if piece.left - right > WIDE_GAP * width else " "
            text = (text and text + gap).ljust(column * is_placed) + piece.text
            right = piece.right
        yield text

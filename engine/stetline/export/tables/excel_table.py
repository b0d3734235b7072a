"""Writes a titled table as an Excel workbook, in which every cell is text."""

import re
from io import BytesIO
from itertools import groupby, zip_longest
from typing import NamedTuple

from xlsxwriter import Workbook

from stetline.export.layout import LETTER, RULE
from stetline.export.tables.content import (
    BOLD,
    COLOURS,
    HEADING_FILL,
    UNDERLINED,
    CellLines,
    StyledLine,
    TextStyle,
    TitledTable,
    line_of,
    writable,
)

_WIDTH = 170  # of all the columns, in letters
_LINE_HEIGHT = 13.5  # points
# Excel shows 409 points of a row, and holds 32,767 letters in a cell. More goes in further rows.
_MOST_LINES = 26
_WORD_OR_LINE_END = r"\S{{1,{0}}} {{0,{0}}}|\s"
_FONT = {"font_name": "Arial", "font_size": 10}
_TITLE = _FONT | {"bold": True, "font_size": 16}
# With the prefix a cell stays text when it is edited, too.
_TEXT = {"text_wrap": True, "valign": "top", "quote_prefix": True}
_RULED = {"border": 1, "border_color": RULE}
_LETTER_PAPER, _A4_PAPER = 1, 9


class _CellPart(NamedTuple):
    runs: StyledLine
    lines: int  # that it takes when it is wrapped


def excel_table(table: TitledTable) -> bytes:
    saved = BytesIO()
    # Otherwise each part passes through a temporary file, in clear.
    with Workbook(saved, {"in_memory": True}) as book:
        _Worksheet(book, table).fill()
    return saved.getvalue()


class _Worksheet:
    def __init__(self, book: Workbook, table: TitledTable) -> None:
        self._book, self._table, self._page = book, table, book.add_worksheet(table.title)
        self._fonts = {style: book.add_format(_font(style)) for style in TextStyle}
        self._formats: dict[object, object] = {}
        whole = sum(column.width for column in table.columns)
        self._widths = [round(column.width / whole * _WIDTH) for column in table.columns]

    def fill(self) -> None:
        table, page, last = self._table, self._page, len(self._widths) - 1
        for column, width in enumerate(self._widths):
            page.set_column(column, column, width)
        page.write_string(0, 0, table.title, self._book.add_format(_TITLE))
        row = 1
        for part in (part for line in table.opening for part in _parts([line], _WIDTH)):
            page.merge_range(row, 0, row, last, "", self._fonts[TextStyle.PLAIN])
            self._write(row, 0, part.runs, {})
            page.set_row(row, _LINE_HEIGHT * part.lines)
            row += 1
        headings = row = row + 1
        for column, (heading, _) in enumerate(table.columns):
            shaded = _RULED | {"bg_color": HEADING_FILL}
            self._write(row, column, [(heading, TextStyle.STRONG)], shaded)
        for cells in table.rows:
            pieces = zip_longest(*map(_parts, cells, self._widths), fillvalue=_CellPart([], 1))
            for count, parts in enumerate(pieces):
                row += 1
                # Left to itself, LibreOffice gives each of these rows one line.
                page.set_row(row, _LINE_HEIGHT * (max(part.lines for part in parts) + 0.5))
                for column, (runs, _) in enumerate(parts):
                    if count and column < 2 and not runs:
                        runs = _continued(cells[column], is_first=column == 0)
                    self._write(row, column, runs, _RULED)
        page.autofilter(headings, 0, row, last)
        page.ignore_errors({"number_stored_as_text": "A1:Z1048576"})
        self._set_page(headings)

    def _set_page(self, headings: int) -> None:
        page = self._page
        if headings < 10:  # More would leave little of a small screen to scroll in.
            page.freeze_panes(headings + 1, 0)
        page.repeat_rows(headings)
        page.hide_gridlines(2)
        page.set_landscape()
        page.set_paper(_LETTER_PAPER if self._table.paper == LETTER else _A4_PAPER)
        page.set_margins(0.6, 0.6, 0.6, 0.7)
        page.fit_to_pages(1, 0)
        page.set_footer('&R&"Arial"&9Page &P of &N')

    def _write(self, row: int, column: int, runs: StyledLine, more: dict[str, object]) -> None:
        text, style = runs[0] if runs else ("", TextStyle.PLAIN)
        if len(runs) == 1 and text.startswith("<r>"):  # XlsxWriter would take it for its own XML.
            runs = [(text[0], style), (text[1:], style)]
        is_rich = len(runs) > 1
        style = TextStyle.PLAIN if is_rich else style
        if (key := (style, *more)) not in self._formats:
            self._formats[key] = self._book.add_format(_font(style) | _TEXT | more)
        if is_rich:
            pieces = (each for words, own in runs for each in (self._fonts[own], words))
            self._page.write_rich_string(row, column, *pieces, self._formats[key])
        elif text:
            self._page.write_string(row, column, text, self._formats[key])
        else:
            self._page.write_blank(row, column, None, self._formats[key])


def _font(style: TextStyle) -> dict[str, object]:
    return _FONT | {
        "font_color": COLOURS.get(style, "#000000"),
        "bold": style in BOLD,
        "underline": int(style in UNDERLINED),
        "font_strikeout": style is TextStyle.DELETED,
    }


def _continued(cell: CellLines, *, is_first: bool) -> StyledLine:
    """The first two columns name a row, so they say whose a further row is."""
    return cell[0] if is_first and cell else line_of("(continued)", TextStyle.REMARK)[0]


def _parts(cell: CellLines, width: int) -> list[_CellPart]:
    """Its text, cut between words into as much as one row can show."""
    parts, words = list[_CellPart](), StyledLine()
    lines, filled = 1, 0.0
    runs = [run for line in cell for run in (("\n", TextStyle.PLAIN), *line)][1:]
    for text, style in runs:
        for word in re.findall(_WORD_OR_LINE_END.format(width // 2), writable(text)):
            size = _width_of(word) * (1.1 if style in BOLD else 1)
            if word == "\n" or filled + size > width:
                lines, filled = lines + 1, 0
            if lines > _MOST_LINES:
                parts.append(_CellPart(_joined(words), _MOST_LINES))
                words, lines = [], 1 + (word == "\n")
            filled += size
            words.append((word, style))
    return [*parts, _CellPart(_joined(words), lines)]


def _width_of(word: str) -> float:
    """In the unit of a column's width, erring on the wide side."""
    return sum(2 if each > "\u2e7f" else 1.3 if each.isupper() else 0.85 for each in word)


def _joined(words: StyledLine) -> StyledLine:
    alike = groupby(words, key=lambda word: word[1])
    return [("".join(text for text, _ in own), style) for style, own in alike]

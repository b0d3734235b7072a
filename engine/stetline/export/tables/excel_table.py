"""Writes a titled table as an Excel workbook, in which every cell is text."""

import re
from io import BytesIO
from itertools import groupby, zip_longest

from xlsxwriter import Workbook

from stetline.export.layout import LETTER, RULE
from stetline.export.tables.content import (
    BOLD,
    COLOURS,
    HEADING_FILL,
    UNDERLINED,
    CellLines,
    CellStyle,
    StyledLine,
    TitledTable,
    line_of,
    writable,
)

_WIDTH = 190  # of all the columns, in letters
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


def excel_table(table: TitledTable) -> bytes:
    saved = BytesIO()
    # Otherwise each part passes through a temporary file, in clear.
    with Workbook(saved, {"in_memory": True}) as book:
        _Worksheet(book, table).fill()
    return saved.getvalue()


class _Worksheet:
    def __init__(self, book: Workbook, table: TitledTable) -> None:
        self._book, self._table, self._page = book, table, book.add_worksheet(table.title)
        self._fonts = {style: book.add_format(_font(style)) for style in CellStyle}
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
            page.merge_range(row, 0, row, last, "", self._fonts[CellStyle.PLAIN])
            self._write(row, 0, part, {})
            # Excel fits no merged cell to its text.
            page.set_row(row, _LINE_HEIGHT * (1 + sum(len(text) for text, _ in part) // _WIDTH))
            row += 1
        headings = row = row + 1
        for column, (heading, _) in enumerate(table.columns):
            shaded = _RULED | {"bg_color": HEADING_FILL}
            self._write(row, column, [(heading, CellStyle.STRONG)], shaded)
        for cells in table.rows:
            for count, parts in enumerate(zip_longest(*map(_parts, cells, self._widths))):
                row += 1
                for column, part in enumerate(parts):
                    if count and column < 2 and not part:
                        part = _continued(cells[column], is_first=column == 0)
                    self._write(row, column, part or [], _RULED)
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
        text, style = runs[0] if runs else ("", CellStyle.PLAIN)
        if len(runs) == 1 and text.startswith("<r>"):  # XlsxWriter would take it for its own XML.
            runs = [(text[0], style), (text[1:], style)]
        is_rich = len(runs) > 1
        style = CellStyle.PLAIN if is_rich else style
        if (key := (style, *more)) not in self._formats:
            self._formats[key] = self._book.add_format(_font(style) | _TEXT | more)
        if is_rich:
            pieces = (each for words, own in runs for each in (self._fonts[own], words))
            self._page.write_rich_string(row, column, *pieces, self._formats[key])
        elif text:
            self._page.write_string(row, column, text, self._formats[key])
        else:
            self._page.write_blank(row, column, None, self._formats[key])


def _font(style: CellStyle) -> dict[str, object]:
    return _FONT | {
        "font_color": COLOURS.get(style, "#000000"),
        "bold": style in BOLD,
        "underline": int(style in UNDERLINED),
        "font_strikeout": style is CellStyle.DELETED,
    }


def _continued(cell: CellLines, *, is_first: bool) -> StyledLine:
    """The first two columns name a row, so they say whose a further row is."""
    return cell[0] if is_first and cell else line_of("(continued)", CellStyle.REMARK)[0]


def _parts(cell: CellLines, width: int) -> list[StyledLine]:
    """Its text, cut between words into as much as one row can show."""
    parts: list[StyledLine] = [[]]
    lines = letters = 0
    runs = [run for line in cell for run in (("\n", CellStyle.PLAIN), *line)][1:]
    for text, style in runs:
        for word in re.findall(_WORD_OR_LINE_END.format(width), writable(text)):
            size = len(word) if word.isascii() else sum(1 + (each > "\u2e7f") for each in word)
            if word == "\n" or letters + size > width:
                lines, letters = lines + 1, 0
            if lines == _MOST_LINES:
                parts.append([])
                lines = 0
            letters += size
            parts[-1].append((word, style))
    return [
        [("".join(word for word, _ in same), style) for style, same in groupby(part, _style_of)]
        for part in parts
    ]


def _style_of(run: tuple[str, CellStyle]) -> CellStyle:
    return run[1]

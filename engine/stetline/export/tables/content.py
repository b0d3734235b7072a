"""What a table holds, whichever program it is written for."""

import re
from enum import StrEnum
from typing import NamedTuple

from stetline.export.layout import AMBER, BLUE, GREEN, GREY, RED

HEADING_FILL = "#e9ecf1"

_NOT_IN_XML = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # and the tab
_LINE_END = re.compile("\r\n?|[\u2028\u2029]")


class TextStyle(StrEnum):
    """The values name Word's character styles."""

    PLAIN = ""
    STRONG = "Strong"
    REMARK = "Remark"
    WARNING = "Warning"
    DELETED = "Deleted"
    INSERTED = "Inserted"
    MOVED = "Moved"
    OURS = "Ours"


COLOURS = {
    TextStyle.REMARK: GREY,
    TextStyle.WARNING: RED,
    TextStyle.DELETED: RED,
    TextStyle.INSERTED: BLUE,
    TextStyle.MOVED: GREEN,
    TextStyle.OURS: AMBER,
}
BOLD = TextStyle.STRONG, TextStyle.WARNING, TextStyle.OURS
UNDERLINED = TextStyle.INSERTED, TextStyle.OURS

StyledLine = list[tuple[str, TextStyle]]  # a paragraph's runs
CellLines = list[StyledLine]


class TableColumn(NamedTuple):
    heading: str
    width: float  # in proportion to the others


class TitledTable(NamedTuple):
    title: str
    opening: list[StyledLine]
    columns: tuple[TableColumn, ...]
    rows: list[list[CellLines]]
    paper: tuple[float, float]


def line_of(text: str, style: TextStyle = TextStyle.PLAIN) -> CellLines:
    """One paragraph, or none if there is no text."""
    return [[(text, style)]] if text else []


def writable(text: str) -> str:
    return _NOT_IN_XML.sub(" ", _LINE_END.sub("\n", text))

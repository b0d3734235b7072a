"""The colours and measures that the exports of a comparison share. Lengths are in points."""

from stetline.document.formatting import ParagraphFormat
from stetline.document.model import Document

RED, BLUE, GREEN, AMBER, GREY = "#b3261e", "#1252c4", "#176f3a", "#9a5b00", "#5d6570"
RULE = "#b8bec8"  # of a table
A4 = 595.3, 841.9
LETTER = 612.0, 792.0
_DEEPEST_INDENT = 144  # a deeper one, as of a signature block, would squeeze the text
_AMERICAN_WIDTH = "12240"  # of Letter and Legal paper, in twentieths of a point


def paper_of(document: Document) -> tuple[float, float]:
    """Letter for a contract that is set on American paper, and otherwise A4."""
    sections = (each.source for each in document.sections if each.source is not None)
    sizes = (size.values() for each in sections for size in each.iterchildren("{*}pgSz"))
    return LETTER if any(_AMERICAN_WIDTH in each for each in sizes) else A4


def indent_of(form: ParagraphFormat) -> float:
    return min(max(form.indent + min(form.first_line, 0), 0), _DEEPEST_INDENT)

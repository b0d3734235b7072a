"""Writes a titled table as a new Word file."""

from collections.abc import Iterable, Sequence
from html import escape

from docx.document import Document as WordDocument
from docx.enum.section import WD_ORIENTATION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_PARAGRAPH_ALIGNMENT
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import OxmlElement, parse_xml
from docx.shared import Pt, RGBColor, Twips
from lxml.etree import _Element as Element

from stetline.export.layout import GREY, RULE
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
from stetline.formats.docx.package.new_file import new_word_document, word_bytes

_MARGIN = 850  # twentieths of a point
_LONGEST_WHOLE_ROW = 900  # letters; a longer row may run over a page, or it leaves half one blank
_TEXT = '<w:t xml:space="preserve">'
_SHADING = f'<w:shd w:val="clear" w:color="auto" w:fill="{HEADING_FILL[1:]}"/>'
# Word needs a paragraph after a table. One of any height can fall on a blank page of its own.
_LAST_PARAGRAPH = (
    '<w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="1" w:lineRule="exact"/>'
    '<w:rPr><w:sz w:val="2"/></w:rPr></w:pPr></w:p>'
)


def word_table(table: TitledTable) -> bytes:
    document = new_word_document()
    _add_styles(document)
    width = _set_page(document, table.paper)
    document.add_paragraph(table.title, "Title")
    end = document.element.body.sectPr
    for line in table.opening + [[]] * bool(table.rows):
        end.addprevious(_parsed(_paragraph(line)))
    if table.rows:
        _add_table(end, table, width)
        end.addprevious(_parsed(_LAST_PARAGRAPH))
    return word_bytes(document)


def _add_table(before: Element, table: TitledTable, width: int) -> None:
    """Row by row: python-docx takes milliseconds to build one, and lxml is slow to move many."""
    whole = sum(column.width for column in table.columns)
    widths = [round(column.width / whole * width) for column in table.columns]
    grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
    element = _parsed(
        f'<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid></w:tbl>'
    )
    before.addprevious(element)
    headings = (line_of(column.heading, TextStyle.STRONG) for column in table.columns)
    element.append(_parsed(_row(headings, widths, "<w:cantSplit/><w:tblHeader/>", _SHADING)))
    for row in table.rows:
        letters = max(sum(len(text) for line in cell for text, _ in line) for cell in row)
        kept_whole = "<w:cantSplit/>" * (letters <= _LONGEST_WHOLE_ROW)
        element.append(_parsed(_row(row, widths, kept_whole)))


def _parsed(markup: str) -> Element:
    return parse_xml(markup.replace(">", f" {nsdecls('w')}>", 1))


def _row(cells: Iterable[CellLines], widths: Sequence[int], properties: str, fill: str = "") -> str:
    written = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{fill}</w:tcPr>'
        f"{''.join(map(_paragraph, lines or [[]]))}</w:tc>"
        for lines, width in zip(cells, widths, strict=True)
    )
    return f"<w:tr><w:trPr>{properties}</w:trPr>{written}</w:tr>"


def _paragraph(line: StyledLine) -> str:
    return f"<w:p>{''.join(_run(text, style) for text, style in line if text)}</w:p>"


def _run(text: str, style: TextStyle) -> str:
    properties = f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>' if style else ""
    letters = escape(writable(text), quote=False).replace("\n", f"</w:t><w:br/>{_TEXT}")
    return f"<w:r>{properties}{_TEXT}{letters}</w:t></w:r>"


def _add_styles(document: WordDocument) -> None:
    styles = document.styles
    normal, title, footer = styles["Normal"], styles["Title"], styles["Footer"]
    normal.font.name, normal.font.size = "Arial", Pt(9)
    spacing = normal.paragraph_format
    spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(2), Pt(2), 1
    for own in title.element.pPr, title.element.rPr, footer.element.pPr:
        own.clear()
    title.font.bold, title.font.size = True, Pt(16)
    title.paragraph_format.space_before, title.paragraph_format.space_after = Pt(0), Pt(6)
    footer.paragraph_format.alignment = WD_PARAGRAPH_ALIGNMENT.RIGHT
    footer.font.color.rgb = RGBColor.from_string(GREY[1:])
    for style, colour in COLOURS.items():
        font = styles.add_style(style.value, WD_STYLE_TYPE.CHARACTER).font
        font.color.rgb = RGBColor.from_string(colour[1:])
        font.bold, font.underline = style in BOLD or None, style in UNDERLINED or None
    styles[TextStyle.DELETED].font.strike = True
    for border in styles["Table Grid"].element.find(f".//{qn('w:tblBorders')}"):
        border.set(qn("w:color"), RULE[1:])
    for margin in styles["Table Grid"].element.find(f".//{qn('w:tblCellMar')}"):
        margin.set(qn("w:w"), "30" if margin.tag in (qn("w:top"), qn("w:bottom")) else "90")


def _set_page(document: WordDocument, paper: tuple[float, float]) -> int:
    """Landscape, with page numbers. Returns the width of the text, in twentieths of a point."""
    page = document.sections[0]
    page.orientation = WD_ORIENTATION.LANDSCAPE
    page.page_height, page.page_width = Pt(paper[0]), Pt(paper[1])
    page.top_margin = page.right_margin = page.bottom_margin = page.left_margin = Twips(_MARGIN)
    page.header_distance = page.footer_distance = Twips(_MARGIN // 2)
    footer = page.footer.paragraphs[0]
    for words, code in ("Page ", "PAGE"), (" of ", "NUMPAGES"):
        footer.add_run(words)
        field = OxmlElement("w:fldSimple", {qn("w:instr"): code})
        field.append(footer.add_run("1")._r)
        footer._p.append(field)
    return int(Pt(paper[1]).twips) - 2 * _MARGIN

"""The table of changes as a new Word file."""

import re
from collections.abc import Iterable, Mapping

from docx.document import Document as WordDocument
from docx.enum.section import WD_ORIENTATION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_PARAGRAPH_ALIGNMENT
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import OxmlElement, parse_xml
from docx.shared import Pt, RGBColor, Twips
from docx.table import Table
from docx.text.paragraph import Paragraph

from stetline.export.layout import BLUE, GREEN, GREY, RED, RULE, paper_of
from stetline.export.review_wording import untracked_line
from stetline.export.table_rows import HEADINGS, ChangeRow, Words, table_rows
from stetline.export.wording import tally
from stetline.formats.docx.package.new_file import new_word_document, word_bytes
from stetline.negotiation.answers import Answer
from stetline.review.result import Review

_Styled = list[tuple[str, str]]  # a paragraph's runs: the text, and a character style or ""

_SHARES = (0.04, 0.125, 0.265, 0.265, 0.105, 0.075, 0.125)  # of the width, for each heading
_MARGIN = 850  # twentieths of a point
_LONGEST_WHOLE_ROW = 900  # letters; a longer row may run over a page, or it leaves half one blank
_NOT_IN_XML = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # and the tab
_COLOURS = {"Remark": GREY, "Warning": RED, "Deleted": RED, "Inserted": BLUE, "Moved": GREEN}


def table_docx(review: Review, marks: Mapping[int, Answer]) -> bytes:
    diff, document = review.diff, new_word_document()
    _add_styles(document)
    width = _set_page(document, paper_of(diff.new.document))
    document.add_paragraph("Table of changes", "Title")
    untracked = untracked_line(review)
    warning = "Warning" if review.untracked or review.concealed else ""
    for opening in (
        [("Original: ", "Strong"), (diff.old.document.name, "")],
        [("Revised: ", "Strong"), (diff.new.document.name, "")],
        [(f"{tally(diff)}. ", ""), (untracked and f"{untracked}.", warning)],
        *([(notice, "Remark")] for notice in diff.notices),
        [],
    ):
        _write(document.add_paragraph(), opening)
    if rows := list(table_rows(review, marks)):
        table = _add_table(document, width)
        for row in rows:
            _add_change(table, row)
        document.add_paragraph()
    return word_bytes(document)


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
    for name, colour in _COLOURS.items():
        font = styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        font.color.rgb = RGBColor.from_string(colour[1:])
    styles["Warning"].font.bold = styles["Deleted"].font.strike = True
    styles["Inserted"].font.underline = True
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


def _add_table(document: WordDocument, width: int) -> Table:
    table: Table = document.add_table(0, len(HEADINGS), "Table Grid")
    table.autofit = False
    for column, share in zip(table.columns, _SHARES, strict=True):
        column.width = Twips(round(share * width))
    _add_row(table, ([[(each, "Strong")]] for each in HEADINGS), ["w:cantSplit", "w:tblHeader"])
    for cell in table.rows[0].cells:
        shading = f'<w:shd {nsdecls("w")} w:val="clear" w:color="auto" w:fill="E9ECF1"/>'
        cell._tc.get_or_add_tcPr().insert_element_before(parse_xml(shading))
    return table


def _add_change(table: Table, row: ChangeRow) -> None:
    kind = (row.kind, ""), (row.remark, "Remark"), ("Not tracked" * row.untracked, "Warning")
    cells = (
        [[(row.number, "")]],
        [[(row.clause, "Strong")]],
        [_styled(row.before, "Moved" if row.is_move else "Deleted")],
        [_styled(row.after, "Moved" if row.is_move else "Inserted")],
        [[run] for run in kind if run[0]],
        [[(row.mark.decision.label if row.mark.decision else "", "")]],
        [[(row.mark.note, "")]],
    )
    letters = max(sum(len(each.text) for each in side) for side in (row.before, row.after))
    is_short = max(letters, len(row.mark.note)) <= _LONGEST_WHOLE_ROW
    _add_row(table, cells, ["w:cantSplit"] if is_short else [])


def _add_row(table: Table, cells: Iterable[list[_Styled]], properties: list[str]) -> None:
    row = table.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().extend(map(OxmlElement, properties))
    for cell, paragraphs in zip(row.cells, cells, strict=True):
        for at, runs in enumerate(paragraphs):
            _write(cell.add_paragraph() if at else cell.paragraphs[0], runs)


def _styled(words: list[Words], style: str) -> _Styled:
    return [(text, style if changed else "") for text, changed in words]


def _write(paragraph: Paragraph, runs: _Styled) -> None:
    for text, style in runs:
        if text:
            run = paragraph.add_run(_NOT_IN_XML.sub(" ", text))
            if style:  # python-docx searches all the styles each time it is given a name
                run._r.style = style

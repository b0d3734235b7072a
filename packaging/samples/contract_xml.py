"""Turn a version's lines into the WordprocessingML parts that hold its text."""

import re
from collections.abc import Iterable
from itertools import groupby
from xml.sax.saxutils import escape

from contract_source import Line

_MARK = re.compile(r"(\*\*.*?\*\*|\^\[.*?\]|<tab>|<page>)")

# In twentieths of a point. With the table's indent they fill the text width.
_COLUMN_WIDTHS = (3240, 1800, 1800, 1800)
_FIRST_FIGURE_COLUMN = 2

_PAGE_FIELD = (
    '<w:r><w:fldChar w:fldCharType="begin"/></w:r>'
    '<w:r><w:instrText xml:space="preserve"> PAGE </w:instrText></w:r>'
    '<w:r><w:fldChar w:fldCharType="separate"/></w:r>'
    "<w:r><w:t>1</w:t></w:r>"
    '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
)
_NOTE_STYLE = '<w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>'
# settings.xml names these two by id, and Word reports damage if they are missing.
_NOTE_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
)
_SECTION = (
    '<w:sectPr><w:headerReference w:type="default" r:id="rId5"/>'
    '<w:footerReference w:type="default" r:id="rId6"/>'
    '<w:pgSz w:w="12240" w:h="15840"/>'
    '<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440"'
    ' w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>'
)


def text_parts(lines: Iterable[Line]) -> dict[str, str]:
    """Return each part's XML by its name in the package."""
    notes: list[str] = []
    body: list[str] = []
    margins: dict[str, str] = {}
    for style, group in groupby(lines, key=lambda line: line.style):
        texts = [line.text for line in group]
        if style == "Row":
            body.append(_table(texts, notes))
        elif style in ("Header", "Footer"):
            margins[style] = _paragraphs(style, texts, notes)
        else:
            body.append(_paragraphs(style, texts, notes))
    return {
        "word/document.xml": _part("document", f"<w:body>{''.join(body)}{_SECTION}</w:body>"),
        "word/footnotes.xml": _part("footnotes", _NOTE_SEPARATORS + "".join(notes)),
        "word/header1.xml": _part("hdr", margins["Header"]),
        "word/footer1.xml": _part("ftr", margins["Footer"]),
    }


def _part(root: str, content: str) -> str:
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f'<w:{root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
        ' xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">'
        f"{content}</w:{root}>"
    )


def _paragraphs(style: str, texts: list[str], notes: list[str]) -> str:
    # A lead-in stays on the same page as its list.
    return "".join(
        _paragraph(style, _runs(text, notes), keep_with_next=text.endswith(":")) for text in texts
    )


def _paragraph(style: str, runs: str, *, keep_with_next: bool = False) -> str:
    keep = "<w:keepNext/>" if keep_with_next else ""
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{keep}</w:pPr>{runs}</w:p>'


def _runs(text: str, notes: list[str]) -> str:
    """Return the text's runs, and append any footnote that it holds to `notes`."""
    return "".join(_run(piece, notes) for piece in _MARK.split(text) if piece)


def _run(piece: str, notes: list[str]) -> str:
    if piece == "<tab>":
        return "<w:r><w:tab/></w:r>"
    if piece == "<page>":
        return _PAGE_FIELD
    if piece.startswith("^["):
        number = len(notes) + 1
        runs = f"<w:r>{_NOTE_STYLE}<w:footnoteRef/></w:r>{_runs(' ' + piece[2:-1], notes)}"
        notes.append(f'<w:footnote w:id="{number}">{_paragraph("FootnoteText", runs)}</w:footnote>')
        return f'<w:r>{_NOTE_STYLE}<w:footnoteReference w:id="{number}"/></w:r>'
    bold = "<w:rPr><w:b/></w:rPr>" if piece.startswith("**") else ""
    return f'<w:r>{bold}<w:t xml:space="preserve">{escape(piece.strip("*"))}</w:t></w:r>'


def _table(rows: list[str], notes: list[str]) -> str:
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in _COLUMN_WIDTHS)
    content = "".join(_row(row, notes, heading=index == 0) for index, row in enumerate(rows))
    return (
        '<w:tbl><w:tblPr><w:tblStyle w:val="FeeTable"/>'
        f'<w:tblW w:w="{sum(_COLUMN_WIDTHS)}" w:type="dxa"/>'
        '<w:tblInd w:w="720" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{content}</w:tbl>"
    )


def _row(row: str, notes: list[str], *, heading: bool) -> str:
    repeat = "<w:tblHeader/>" if heading else ""
    shading = '<w:shd w:val="clear" w:color="auto" w:fill="E7E6E6"/>' if heading else ""
    cells = []
    for column, (text, width) in enumerate(zip(row.split(" | "), _COLUMN_WIDTHS, strict=True)):
        style = "TableFigure" if column >= _FIRST_FIGURE_COLUMN else "TableText"
        paragraph = _paragraph(style, _runs(f"**{text}**" if heading else text, notes))
        cells.append(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shading}</w:tcPr>{paragraph}</w:tc>'
        )
    return f"<w:tr><w:trPr><w:cantSplit/>{repeat}</w:trPr>{''.join(cells)}</w:tr>"

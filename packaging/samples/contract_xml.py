"""Turn a version's lines into the WordprocessingML parts that hold its text."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import count, groupby
from xml.sax.saxutils import escape

from contract_source import Line

_MARK = re.compile(
    r"(\*\*.*?\*\*|\^\[.*?\]|<tab>|<page>|<(?:from|to) \d+>|<(?:ins|del|bold)>.*?</\w+>)"
)
_EDIT = re.compile(r"<(ins|del|bold)>(.*)</\1>")

_FIRST_REVISION_ID = 100  # comments take the ids below it
_BETWEEN_PARAGRAPHS = timedelta(minutes=2)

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


def text_parts(lines: Iterable[Line], author: str, date: datetime) -> dict[str, str]:
    """Return each part's XML by its name in the package."""
    writer = _Writer(author, date)
    body: list[str] = []
    margins: dict[str, str] = {}
    for style, group in groupby(lines, key=lambda line: line.style):
        if style == "Row":
            body.append(writer.table(group))
        elif style in ("Header", "Footer"):
            margins[style] = "".join(map(writer.paragraph, group))
        else:
            body += map(writer.paragraph, group)
    return {
        "word/document.xml": _part("document", f"<w:body>{''.join(body)}{_SECTION}</w:body>"),
        "word/footnotes.xml": _part("footnotes", _NOTE_SEPARATORS + "".join(writer.notes)),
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


class _Writer:
    def __init__(self, author: str, date: datetime) -> None:
        self.notes: list[str] = []
        self._ids = count(_FIRST_REVISION_ID)
        self._author, self._clock = author, date

    def _signed(self, revision_id: int | None = None) -> str:
        """The attributes of a tracked change."""
        signature = f'w:author="{self._author}" w:date="{self._clock.isoformat()}Z"'
        return f'w:id="{revision_id or next(self._ids)}" {signature}'

    def _tracked(self, tag: str, content: str = "") -> str:
        return f"<w:{tag} {self._signed()}>{content}</w:{tag}>" if tag else content

    def paragraph(self, line: Line) -> str:
        self._clock += _BETWEEN_PARAGRAPHS
        # A lead-in stays on the same page as its list.
        properties = "<w:keepNext/>" if line.text.endswith(":") else ""
        runs = self._tracked(line.revision, self._runs(line.text))
        if line.revision:
            properties += f"<w:rPr>{self._tracked(line.revision)}</w:rPr>"
        opening = f'<w:p><w:pPr><w:pStyle w:val="{line.style}"/>{properties}</w:pPr>'
        if not line.revision.startswith("move"):
            return f"{opening}{runs}</w:p>"
        tag, range_id = f"w:{line.revision}Range", next(self._ids)
        start = f'<{tag}Start {self._signed(range_id)} w:name="move1"/>'
        return f'{opening}{start}{runs}</w:p><{tag}End w:id="{range_id}"/>'

    def _runs(self, text: str, properties: str = "") -> str:
        return "".join(self._run(piece, properties) for piece in _MARK.split(text) if piece)

    def _run(self, piece: str, properties: str) -> str:
        if piece.startswith("**"):
            return self._runs(piece.strip("*"), "<w:b/>")
        if piece.startswith("<from "):
            return f'<w:commentRangeStart w:id="{piece[6:-1]}"/>'
        if piece.startswith("<to "):
            number = f'w:id="{piece[4:-1]}"'
            return f"<w:commentRangeEnd {number}/><w:r><w:commentReference {number}/></w:r>"
        if piece == "<tab>":
            return "<w:r><w:tab/></w:r>"
        if piece == "<page>":
            return _PAGE_FIELD
        if piece.startswith("^["):
            return self._footnote(piece[2:-1])
        if not (edit := _EDIT.fullmatch(piece)):
            return _text_run(piece, properties)
        if edit[1] == "bold":
            return _text_run(edit[2], "<w:b/>" + self._tracked("rPrChange", "<w:rPr/>"))
        return self._tracked(edit[1], _text_run(edit[2], properties, deleted=edit[1] == "del"))

    def _footnote(self, text: str) -> str:
        number = len(self.notes) + 1
        self.notes.append(
            f'<w:footnote w:id="{number}"><w:p><w:pPr><w:pStyle w:val="FootnoteText"/></w:pPr>'
            f"<w:r>{_NOTE_STYLE}<w:footnoteRef/></w:r>{self._runs(' ' + text)}</w:p></w:footnote>"
        )
        return f'<w:r>{_NOTE_STYLE}<w:footnoteReference w:id="{number}"/></w:r>'

    def table(self, rows: Iterable[Line]) -> str:
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in _COLUMN_WIDTHS)
        content = "".join(self._row(row, heading=index == 0) for index, row in enumerate(rows))
        return (
            '<w:tbl><w:tblPr><w:tblStyle w:val="FeeTable"/>'
            f'<w:tblW w:w="{sum(_COLUMN_WIDTHS)}" w:type="dxa"/>'
            '<w:tblInd w:w="720" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>'
            f"<w:tblGrid>{grid}</w:tblGrid>{content}</w:tbl>"
        )

    def _row(self, row: Line, *, heading: bool) -> str:
        properties = ("<w:tblHeader/>" if heading else "") + self._tracked(row.revision)
        shading = '<w:shd w:val="clear" w:color="auto" w:fill="E7E6E6"/>' if heading else ""
        cells = []
        texts = row.text.split(" | ")
        for column, (text, width) in enumerate(zip(texts, _COLUMN_WIDTHS, strict=True)):
            style = "TableFigure" if column >= _FIRST_FIGURE_COLUMN else "TableText"
            line = Line(style, f"**{text}**" if heading else text, row.revision)
            cells.append(
                f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shading}</w:tcPr>'
                f"{self.paragraph(line)}</w:tc>"
            )
        return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def _text_run(text: str, properties: str = "", *, deleted: bool = False) -> str:
    tag = "w:delText" if deleted else "w:t"
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{properties}<{tag} xml:space="preserve">{escape(text)}</{tag}></w:r>'

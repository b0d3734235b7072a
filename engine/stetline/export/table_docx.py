"""The table of changes as a new Word file, which has no properties and names no author."""

import re
from collections.abc import Iterable, Mapping
from html import escape

from stetline.document.package import Link, Package, Part
from stetline.export.change_table import HEADINGS, ChangeRow, Words, table_rows
from stetline.export.layout import paper_of
from stetline.export.review_wording import untracked_line
from stetline.export.wording import tally
from stetline.formats.docx.markup import OOXML, TWIPS
from stetline.formats.docx.package.saving import zipped
from stetline.review.decisions import Answer
from stetline.review.result import Review
from stetline_resources import resource

_SHARES = (0.04, 0.125, 0.265, 0.265, 0.105, 0.075, 0.125)  # of the width, for each heading
_MARGIN = 850  # twentieths of a point
_LONGEST_WHOLE_ROW = 900  # letters; a longer row may run over a page, or it leaves half one blank

_LINKS = f"{OOXML}/officeDocument/2006/relationships"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_SHADED = '<w:shd w:val="clear" w:color="auto" w:fill="E9ECF1"/>'


def table_docx(review: Review, marks: Mapping[int, Answer]) -> bytes:
    diff = review.diff
    height, width = (round(side * TWIPS) for side in paper_of(diff.new.document))
    widths = [round(share * (width - 2 * _MARGIN)) for share in _SHARES]
    warning = "Warning" if review.untracked or review.concealed else ""
    opening = [
        _paragraph(_run("Table of changes"), "Title"),
        _paragraph(_run("Original: ", "Strong") + _run(diff.old.document.name)),
        _paragraph(_run("Revised: ", "Strong") + _run(diff.new.document.name)),
        _paragraph(_run(f"{tally(diff)}. ") + _run(_stopped(untracked_line(review)), warning)),
        *(_paragraph(_run(notice, "Remark")) for notice in diff.notices),
        _paragraph(""),
    ]
    headings = _row((_paragraph(_run(each, "Strong")) for each in HEADINGS), widths, heading=True)
    rows = "".join(_change(row, widths) for row in table_rows(review, marks))
    grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
    table = (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Changes"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{headings}{rows}'
        "</w:tbl><w:p/>"
    )
    margins = " ".join(f'w:{side}="{_MARGIN}"' for side in ("top", "right", "bottom", "left"))
    section = (
        '<w:sectPr><w:footerReference w:type="default" r:id="footer"/>'
        f'<w:pgSz w:w="{width}" w:h="{height}" w:orient="landscape"/>'
        f'<w:pgMar {margins} w:header="425" w:footer="425" w:gutter="0"/></w:sectPr>'
    )
    return _package(f"<w:body>{''.join(opening)}{table if rows else ''}{section}</w:body>")


def _stopped(sentence: str) -> str:
    return sentence and f"{sentence}."


def _change(row: ChangeRow, widths: list[int]) -> str:
    kind = [
        _run(row.kind),
        _run(row.remark, "Remark"),
        _run("Not tracked" * row.untracked, "Warning"),
    ]
    cells = (
        _paragraph(_run(row.number)),
        _paragraph(_run(row.clause, "Strong")),
        _paragraph(_words(row.before, "Moved" if row.is_move else "Deleted")),
        _paragraph(_words(row.after, "Moved" if row.is_move else "Inserted")),
        "".join(_paragraph(each) for each in kind if each),
        _paragraph(_run(row.mark.decision.label if row.mark.decision else "")),
        _paragraph(_run(row.mark.note)),
    )
    letters = max(sum(len(each.text) for each in side) for side in (row.before, row.after))
    return _row(cells, widths, whole=max(letters, len(row.mark.note)) <= _LONGEST_WHOLE_ROW)


def _row(cells: Iterable[str], widths: list[int], heading: bool = False, whole: bool = True) -> str:
    shading = _SHADED * heading
    content = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shading}</w:tcPr>{cell}</w:tc>'
        for cell, width in zip(cells, widths, strict=True)
    )
    properties = "<w:cantSplit/>" * whole + "<w:tblHeader/>" * heading
    return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"


def _words(words: list[Words], style: str) -> str:
    return "".join(_run(text, style if changed else "") for text, changed in words)


def _paragraph(runs: str, style: str = "") -> str:
    properties = style and f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
    return f"<w:p>{properties}{runs}</w:p>"


def _run(text: str, style: str = "") -> str:
    properties = style and f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>'
    lines = escape(_NOT_IN_XML.sub(" ", text.replace("\t", " "))).split("\n")
    content = "<w:br/>".join(f'<w:t xml:space="preserve">{line}</w:t>' for line in lines)
    return text and f"<w:r>{properties}{content}</w:r>"


def _package(body: str) -> bytes:
    page, pages = (
        f'<w:fldSimple w:instr="{code}">{_run("1")}</w:fldSimple>' for code in ("PAGE", "NUMPAGES")
    )
    # Without this setting, Word opens the file in compatibility mode.
    mode = 'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"'
    blobs = {
        "styles": resource("review", "table-styles.xml").read_bytes(),
        "footer": _xml("ftr", _paragraph(_run("Page ") + page + _run(" of ") + pages, "Footer")),
        "settings": _xml("settings", f"<w:compat><w:compatSetting {mode}/></w:compat>"),
    }
    parts = {kind: Part(f"/word/{kind}.xml", _type(kind), blob) for kind, blob in blobs.items()}
    links = {kind: Link(f"{_LINKS}/{kind}", part) for kind, part in parts.items()}
    main = Part("/word/document.xml", _type("document.main"), _xml("document", body), links)
    return zipped(
        Package([main, *parts.values()], {"main": Link(f"{_LINKS}/officeDocument", main)})
    )


def _type(kind: str) -> str:
    return f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"


def _xml(root: str, content: str) -> bytes:
    names = f'xmlns:w="{OOXML}/wordprocessingml/2006/main" xmlns:r="{_LINKS}"'
    declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
    return f"{declaration}\n<w:{root} {names}>{content}</w:{root}>".encode()

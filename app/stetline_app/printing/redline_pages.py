"""The static redline as one Qt document: a heading with the names and counts, then the text."""

from html import escape
from typing import NamedTuple

from PySide6.QtGui import QFont, QTextDocument

from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.walk import changed_stories
from stetline.comparison.result import Diff, Op
from stetline.export.comparison_comments import page_notices
from stetline.export.comparison_rich_text import RichText, label, marked
from stetline.export.layout import GREY
from stetline.export.wording import tally
from stetline_app.printing.reading_font import reading_font

BODY_PIXELS = 14  # 10.5 points
_KEY = {
    "Deleted": Op.DELETE,
    "Inserted": Op.INSERT,
    "Moved away": Op.MOVED_FROM,
    "Moved here": Op.MOVED_TO,
    "Reformatted": Op.FORMAT,
}
SANS = "font-family:Arial,Helvetica,sans-serif"


class PageContent(NamedTuple):
    """In the simple HTML that Qt draws."""

    heading: str
    body: str = ""  # Its changed lines get bars.
    is_landscape: bool = False
    page_name: str = "Page"


def redline_content(diff: Diff, changes_only: bool, context: int) -> PageContent:
    stories = changed_stories(lay_out(diff, changes_only=changes_only, context=context))
    return PageContent(heading(diff, extent(changes_only)), RichText(diff).blocks(stories))


def extent(changes_only: bool) -> str:
    return "Changed sentences only" if changes_only else "The whole text"


def qt_document(content: PageContent) -> tuple[QTextDocument, int]:
    """The document, and the position at which its heading ends."""
    font = reading_font()
    font.setPixelSize(BODY_PIXELS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Without ligatures, a search of the PDF finds "confidential".
    font.setFeature(QFont.Tag("liga"), 0)
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setUseDesignMetrics(True)
    document.setDefaultFont(font)
    document.setDocumentMargin(0)
    document.setHtml(content.heading)
    heading_end = document.characterCount()
    document.setHtml(content.heading + content.body)
    return document, heading_end


def heading(diff: Diff, shown: str, more_key: str = "") -> str:
    """`more_key` is markup that goes under the key."""
    facts = {
        "Original": escape(diff.old.document.name),
        "Revised": escape(diff.new.document.name),
        "Changes": tally(diff),
        "Shown": escape(shown),
        "Key": " &nbsp; ".join(marked(name, op) for name, op in _KEY.items()) + more_key,
    }
    rows = "".join(
        f'<tr><td width="70" style="color:{GREY}">{name}</td><td>{value}</td></tr>'
        for name, value in facts.items()
    )
    notices = "<br>".join(map(label, page_notices(diff)))
    return (
        f'<p style="{SANS};font-size:22px;margin:0 0 8px 0"><b>Redline</b></p>'
        f'<table cellspacing="0" cellpadding="2" style="{SANS};font-size:12px">{rows}</table>'
        f'<p style="margin:6px 0 4px 0">{notices}</p><hr>'
    )

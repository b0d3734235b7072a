"""What follows the document's own pages: the legend, the counts, and what those cannot show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.result import VISIBILITY, Change, Diff, Op
from stetline.document.readable import quoted
from stetline.export.comparison_rich_text import RichText, label, marked
from stetline.export.layout import GREY
from stetline.export.wording import place_name
from stetline_app.printing.redline_pages import SANS, PageContent, heading

if TYPE_CHECKING:
    from stetline.export.rendered.making import RenderedPages

_OPENING = 60  # letters that are quoted of reformatted words
_MORE_KEY = (
    f"<br>{marked('¶', Op.DELETE)} {marked('¶', Op.INSERT)} A paragraph break that went or came"
    f"<br>{marked('¶', Op.FORMAT)} A change to this paragraph that is listed below"
    "<br>A bar in the margin stands beside each changed line."
)


def closing_content(diff: Diff, pages: RenderedPages) -> PageContent:
    parts = [heading(diff, _extent(pages.kept, pages.total), _MORE_KEY)]
    if pages.unshown:
        rows = "".join(_row(diff.changes[index]) for index in pages.unshown)
        parts.append(_title("Changes that the pages do not show in full"))
        parts.append(
            f'<table width="100%" cellpadding="2" style="{SANS};font-size:12px">{rows}</table>'
        )
    if diff.threads:
        parts += _title("Comments"), *_comments(diff)
    return PageContent("".join(parts), page_name="Closing page")


def _title(text: str) -> str:
    return f'<p style="{SANS};font-size:14px;margin:12px 0 4px 0"><b>{text}</b></p>'


def _extent(kept: Sequence[int], total: int) -> str:
    if len(kept) == total:
        return "Every page"
    stretches = (
        [page for _, page in own] for _, own in groupby(enumerate(kept), lambda e: e[1] - e[0])
    )
    pages = ", ".join(f"{own[0]}–{own[-1]}" if own[1:] else str(own[0]) for own in stretches)
    return f"Changed pages only: {pages or 'none'} of {total}"


def _row(change: Change) -> str:
    words = escape(change.summary)
    if change.kind == "format" and (text := change.new or change.old).strip("¶ \n"):
        # Words that were hidden are on no page.
        words += f": {escape(quoted(text, len(text) if VISIBILITY in change.tags else _OPENING))}"
    elif change.kind not in ("format", "move") and RENUMBERING not in change.tags:
        sides = (change.old, Op.DELETE), (change.new, Op.INSERT)
        whole = " ".join(marked(escape(text), op) for text, op in sides if text.strip())
        # A summary cuts long wording short.
        is_told = all(text.strip() in change.summary for text, _ in sides)
        words += "" if is_told else "<br>" + whole.replace("\n", "<br>")
    place = f'<td width="26%" style="color:{GREY}">{escape(place_name(change))}</td>'
    return f"<tr>{place}<td>{words}</td></tr>"


def _comments(diff: Diff) -> Iterator[str]:
    writer = RichText(diff)
    for thread in diff.threads:
        side, at = thread.places[0]
        clause = (diff.old_outline if side == "old" else diff.new_outline)[at.paragraph].clause
        yield f'<p style="margin:4px 0 0 0">{label(clause or "Opening text")}</p>'
        yield writer.thread(thread)

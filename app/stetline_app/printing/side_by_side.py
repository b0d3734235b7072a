"""The original and the revised version in two columns, with each paragraph beside its own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape

from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.folds import Fold, Item, ShownRow, ShownTable
from stetline.comparison.display.walk import changed_stories
from stetline.comparison.result import Diff, Op, lines_in
from stetline.export.comparison_rich_text import RichText
from stetline.export.layout import RULE
from stetline_app.printing.redline_pages import SANS, PageContent, extent, heading


def side_by_side_content(diff: Diff, changes_only: bool, context: int) -> PageContent:
    old, new = RichText(diff, "old"), RichText(diff, "new")
    names = (
        f'<p style="{SANS};font-size:12px"><b>{version}:</b> {escape(each.document.name)}</p>'
        for version, each in (("Original", diff.old), ("Revised", diff.new))
    )
    rows = [f"<thead>{_pair(*names)}</thead>"]
    for story in changed_stories(lay_out(diff, changes_only=changes_only, context=context)):
        rows += [_across(new.title(story.pair.title))] * bool(story.pair.title)
        for item in _row_by_row(story.items):
            if isinstance(item, Fold):
                rows.append(_across(new.FOLD.format(label=item.label)))
                continue
            left, right = old.blocks([item]), new.blocks([item])
            rows += [_pair(left, right)] * bool(left or right)
    table = f'<table width="100%" cellspacing="0" cellpadding="3">{"".join(rows)}</table>'
    return PageContent(heading(diff, extent(changes_only)), table, is_landscape=True)


def _row_by_row(items: Iterable[Item]) -> Iterator[Item]:
    """A table is cut after each changed row, so that the two versions of the next start level."""
    for item in items:
        if not isinstance(item, ShownTable):
            yield item
            continue
        start = 0
        for end, row in enumerate(item.rows, 1):
            if end == len(item.rows) or (isinstance(row, ShownRow) and _is_changed(row)):
                yield replace(item, rows=item.rows[start:end])
                start = end


def _is_changed(row: ShownRow) -> bool:
    lines = lines_in(block for cell in row.pair.cells for block in cell.blocks)
    return any(each.op is not Op.EQUAL for line in lines for each in line.segments)


def _pair(left: str, right: str) -> str:
    return (
        f'<tr><td width="50%" style="padding-right:14px;border-right:1px solid {RULE}">{left}</td>'
        f'<td width="50%" style="padding-left:14px">{right}</td></tr>'
    )


def _across(markup: str) -> str:
    return f'<tr><td colspan="2">{markup}</td></tr>'

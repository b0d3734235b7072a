"""A comparison as one self-contained web page, with no script. Folded text is left out."""

from collections.abc import Iterable
from html import escape

from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.folds import Fold, Item, RowFold, ShownLine, ShownRow, ShownTable
from stetline.comparison.display.runs import Run, runs
from stetline.comparison.result import Diff, Line, Op, Segment
from stetline.document.model import NOTES, PAGE_BREAK
from stetline.document.readable import counted
from stetline.export.layout import cells_of, indent_of, row_width, skipped_columns
from stetline.export.wording import (
    NEVER_COMPARED,
    leaves_no_ink,
    made_visible,
    move_labels,
    needs_pilcrow,
    tally,
)
from stetline_resources import resource

_TAGS = {
    Op.DELETE: ("del", ""),
    Op.INSERT: ("ins", ""),
    Op.MOVED_FROM: ("del", "moved"),
    Op.MOVED_TO: ("ins", "moved"),
    Op.FORMAT: ("span", "format"),
}
_ALIGNMENTS = {"centre": "center", "right": "right"}


def html_page(diff: Diff, *, changes_only: bool = True, context: int = 0) -> str:
    writer = _Writer(diff)
    title = escape(f"{diff.old.document.name} → {diff.new.document.name}")
    notices = "".join(f"<li>{escape(each)}</li>" for each in (*diff.notices, NEVER_COMPARED))
    stories = "".join(
        f"<section>{f'<h2>{escape(story.pair.title)}</h2>' if story.pair.title else ''}"
        f"{writer.items(story.items)}</section>\n"
        for story in lay_out(diff, changes_only=changes_only, context=context)
    )
    style = resource("export", "comparison.css").read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
        "style-src 'unsafe-inline'\">\n"
        f"<title>{title}</title>\n<style>\n{style}</style></head>\n"
        f"<body><header><h1>{title}</h1><p>{tally(diff)}</p>\n"
        '<p><del>Deleted</del> <ins>Inserted</ins> <del class="moved">Moved away</del> '
        '<ins class="moved">Moved here</ins> <span class="format">Formatting</span></p>\n'
        f"<ul>{notices}</ul></header>\n<main>{stories}</main></body></html>\n"
    )


class _Writer:
    def __init__(self, diff: Diff) -> None:
        self.changes, self.moves = diff.changes, move_labels(diff)

    def items(self, items: Iterable[Item]) -> str:
        return "".join(map(self._item, items))

    def _item(self, item: Item) -> str:
        if isinstance(item, Fold):
            return f'<p class="fold">{item.label}</p>\n'
        return self._line(item) if isinstance(item, ShownLine) else self._table(item)

    def _table(self, table: ShownTable) -> str:
        width = max(map(row_width, table.pair.rows))
        parts = []
        for row in table.rows:
            if isinstance(row, RowFold):
                parts.append(f'<tr class="fold"><td colspan="{width}">{row.label}</td></tr>')
            else:
                parts.append(self._row(row))
        return f"<table>{''.join(parts)}</table>\n"

    def _row(self, row: ShownRow) -> str:
        skipped = skipped_columns(row.pair)
        cells = [f'<td colspan="{skipped}" class="skipped"></td>'] if skipped else []
        for cell, model in zip(row.cells, cells_of(row.pair), strict=True):
            state = "added" if cell.pair.old is None else "gone" if cell.pair.new is None else ""
            classes = f"{state} continued" if model.continues_above else state
            cells.append(
                f'<td colspan="{model.columns}" class="{classes}">{self.items(cell.items)}</td>'
            )
        return f"<tr>{''.join(cells)}</tr>"

    def _line(self, shown: ShownLine) -> str:
        line = shown.line
        paragraph = line.new or line.old
        assert paragraph is not None
        numbers = line.numbers(moved=line.mark in (Op.MOVED_FROM, Op.MOVED_TO))
        number = " ".join(self._marked(escape(n), op, line.number_change) for n, op in numbers)
        parts = [f'<span class="number">{number}</span> '] if number else []
        for passage in shown.passages:
            if count := passage.folded_sentences:
                title = counted(count, "unchanged sentence")
                parts.append(f'<span class="fold" title="{title}">⋯ {count} ⋯</span>')
            else:
                parts += (self._segment(line, each) for each in passage.segments)
        if needs_pilcrow(line):
            parts.append(self._marked("¶", line.mark, line.mark_change))
        for change in line.layout_changes:
            summary = escape(self.changes[change].summary)
            parts.append(f' <small class="format">[{summary}]</small>')
        form = paragraph.format
        indent = indent_of(form)
        style = f"margin-inline-start:{indent:.0f}pt;" if indent else ""
        if form.alignment in _ALIGNMENTS:
            style += f"text-align:{_ALIGNMENTS[form.alignment]}"
        heading = ' class="heading"' if form.heading_level is not None else ""
        return f'<p dir="auto"{heading} style="{style}">{"".join(parts)}</p>\n'

    def _segment(self, line: Line, segment: Segment) -> str:
        found, label = list(runs(line, [segment])), self.moves.get((line, segment))
        blank = all(leaves_no_ink(run.text) for run in found)
        opening = f'<small class="moved">[{escape(label)}]</small> ' if label else ""
        return opening + "".join(self._run(run, blank) for run in found)

    def _run(self, run: Run, blank: bool) -> str:
        text = run.text if run.op is Op.EQUAL else made_visible(run.text, blank)
        text, form = escape(text.replace(PAGE_BREAK, "\n")), run.format
        raised = form.position == "superscript" or (run.inline and run.inline.kind in NOTES)
        for tag, used in (
            ("b", form.bold),
            ("i", form.italic),
            ("u", form.underline),
            ("s", form.strike),
            ("sup", raised),
            ("sub", form.position == "subscript"),
        ):
            text = f"<{tag}>{text}</{tag}>" if used else text
        if form.caps:
            text = f'<span class="caps">{text}</span>'
        if form.hidden:
            text = f'<span class="hidden" title="Hidden text">{text}</span>'
        return self._marked(text, run.op, run.change)

    def _marked(self, markup: str, op: Op, change: int | None) -> str:
        if change is None:
            return markup
        tag, name = _TAGS[op]
        title = escape(self.changes[change].summary)
        return f'<{tag} class="{name}" title="{title}">{markup}</{tag}>'

"""A comparison in the simple HTML that Qt and mail programs draw. Folded text is left out."""

import re
from collections.abc import Iterable
from html import escape

from stetline.comparison.display.folds import Fold, Item, RowFold, ShownLine, ShownRow, ShownTable
from stetline.comparison.display.runs import Run, runs
from stetline.comparison.result import Diff, Line, Op, Segment, TablePair
from stetline.document.model import NOTES
from stetline.export.layout import cells_of, indent_of, row_width, skipped_columns
from stetline.export.wording import leaves_no_ink, made_visible, move_labels, needs_pilcrow

RED, BLUE, GREEN, AMBER, GREY = "#b3261e", "#1252c4", "#176f3a", "#9a5b00", "#5d6570"
INKS = (RED, BLUE, GREEN, AMBER)  # of changed text, and of nothing else
_STYLES = {
    Op.DELETE: f"color:{RED};text-decoration:line-through",
    Op.INSERT: f"color:{BLUE};text-decoration:underline",
    Op.MOVED_FROM: f"color:{GREEN};text-decoration:line-through",
    Op.MOVED_TO: f"color:{GREEN};text-decoration:underline",
    Op.FORMAT: f"color:{AMBER}",
}
_LABEL = "font-family:Arial,Helvetica,sans-serif;font-size:11px;font-weight:normal"
_ALIGNMENTS = {"centre": "center", "right": "right"}
_TINTS = {(False, True): "#eef3fc", (True, False): "#fcefee"}  # by which versions have the cell
_SPACES = re.compile(r"(?<= ) |\t")


def marked(markup: str, op: Op) -> str:
    return markup if op is Op.EQUAL else f'<span style="{_STYLES[op]}">{markup}</span>'


def label(text: str, colour: str = GREY) -> str:
    return f'<span style="{_LABEL};color:{colour}">{escape(text)}</span>'


class RichText:
    def __init__(self, diff: Diff) -> None:
        self._changes, self._moves = diff.changes, move_labels(diff)
        self._explained: set[int] = set()

    def items(self, items: Iterable[Item]) -> str:
        return "".join(map(self._item, items))

    def _item(self, item: Item) -> str:
        if isinstance(item, Fold):
            return _fold(item.label)
        return self.line(item) if isinstance(item, ShownLine) else self._table(item)

    def _table(self, table: ShownTable) -> str:
        width, shares = max(map(row_width, table.pair.rows)), _column_shares(table.pair)
        rows = "".join(
            f'<tr><td colspan="{width}">{_fold(row.label)}</td></tr>'
            if isinstance(row, RowFold)
            else self._row(row, shares)
            for row in table.rows
        )
        return (
            '<table width="100%" border="1" cellspacing="0" cellpadding="4" style="margin:6px 0;'
            f'border-collapse:collapse;border-style:solid;border-color:#b8bec8">{rows}</table>'
        )

    def _row(self, row: ShownRow, shares: list[float]) -> str:
        column = skipped = skipped_columns(row.pair)
        cells = [f'<td colspan="{skipped}"></td>'] if skipped else []
        for cell, model in zip(row.cells, cells_of(row.pair), strict=True):
            tint = _TINTS.get((bool(cell.pair.old), bool(cell.pair.new)))
            shading = f' bgcolor="{tint}"' if tint else ""
            # Qt would share a spanning cell's width equally among its columns.
            share = shares[column] if shares and model.columns == 1 else 0
            size = f'colspan="{model.columns}"' + (f' width="{share:.0%}"' if share else "")
            cells.append(f"<td {size}{shading}>{self.items(cell.items)}</td>")
            column += model.columns
        return f"<tr>{''.join(cells)}</tr>"

    def line(self, shown: ShownLine) -> str:
        line = shown.line
        numbers = line.numbers(moved=line.mark in (Op.MOVED_FROM, Op.MOVED_TO))
        parts = [marked(escape(number), op) + "&nbsp;" for number, op in numbers]
        parts += [" "] if parts else []
        for passage in shown.passages:
            if passage.folded_sentences:
                parts.append(f'<span style="color:{GREY}">[…]</span> ')
            else:
                for at, segment in enumerate(passage.segments):
                    if at and (passage.segments[at - 1].op, segment.op) == (Op.DELETE, Op.INSERT):
                        parts.append("&thinsp;")  # or a struck 8 and a new 9 would read as 89
                    parts.append(self._segment(line, segment))
        if needs_pilcrow(line):
            parts += marked("¶", line.mark), self._explanation(line.mark, line.mark_change)
        parts += (self._explanation(Op.FORMAT, each) for each in line.layout_changes)
        paragraph = line.new or line.old
        assert paragraph is not None
        form = paragraph.format
        above = 5 if form.heading_level is None else 12
        align = f' align="{_ALIGNMENTS[form.alignment]}"' if form.alignment in _ALIGNMENTS else ""
        style = f"margin:{above}px 0 5px {indent_of(form):.0f}px"
        return f'<p{align} style="{style}">{"".join(parts)}</p>' if parts else ""

    def _segment(self, line: Line, segment: Segment) -> str:
        found = list(runs(line, [segment]))
        blank = all(leaves_no_ink(run.text) for run in found)
        text = "".join(_run(run, blank) for run in found)
        if move := self._moves.get((line, segment)):
            text = f"{label(f'[{move}]', GREEN)} {text}"
        # An object that changed only in size or place is deleted and inserted.
        is_reshaped = segment.op is Op.INSERT and self._is_format(segment.change)
        return text + self._explanation(Op.FORMAT if is_reshaped else segment.op, segment.change)

    def _is_format(self, change: int | None) -> bool:
        return change is not None and self._changes[change].kind == "format"

    def _explanation(self, op: Op, change: int | None) -> str:
        """Paper has no tooltips, and a new look or address does not show what the old one was."""
        if op is not Op.FORMAT or change is None or change in self._explained:
            return ""
        self._explained.add(change)
        return " " + label(f"[{self._changes[change].summary}]", AMBER)


def _column_shares(table: TablePair) -> list[float]:
    """Of the width, as the file has them; empty where a column came or went."""
    widths = next(each.column_widths for each in (table.new, table.old) if each)
    fits = len(widths) == max(map(row_width, table.rows)) and sum(widths) > 0
    return [each / sum(widths) for each in widths] if fits else []


def _fold(text: str) -> str:
    return f'<p align="center" style="margin:5px 0">{label(f"· · ·  {text}  · · ·")}</p>'


def _run(run: Run, blank: bool) -> str:
    form = run.format
    text = run.text if run.op is Op.EQUAL else made_visible(run.text, blank)
    text = escape(text.upper() if form.caps else text)
    text = _SPACES.sub(lambda space: "&nbsp;" if space[0] == " " else " &nbsp; &nbsp; ", text)
    text = text.replace("\f", "\n").replace("\n", "<br>")
    # In changed text, a line is the change's alone.
    if run.op is Op.EQUAL and (form.underline or form.strike):
        line = "line-through" if form.strike else "underline"
        text = f'<span style="text-decoration:{line}">{text}</span>'
    raised = form.position == "superscript" or (run.inline and run.inline.kind in NOTES)
    tags = {"b": form.bold, "i": form.italic, "sup": raised, "sub": form.position == "subscript"}
    for tag in (tag for tag, used in tags.items() if used):
        text = f"<{tag}>{text}</{tag}>"
    text = marked(text, run.op)
    state = (
        "hidden" if form.hidden else "struck out" if form.strike and run.op is not Op.EQUAL else ""
    )
    return f"{label(f'[{state}:')} {text}{label(']')}" if state and run.text.strip() else text

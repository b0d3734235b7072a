"""A comparison as lines of text, with brackets round what changed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from stetline.comparison.display.folds import Fold, Item, RowFold, ShownLine, ShownStory
from stetline.comparison.display.runs import Run, runs
from stetline.comparison.result import Diff, Op
from stetline.export.wording import (
    is_unchanged,
    leaves_no_ink,
    made_visible,
    move_labels,
    needs_pilcrow,
)

# Makes text safe to show, and may colour it by its Op, which is None for a label of ours.
Painter = Callable[[str, Op | None], str]

_BRACKETS = {
    Op.DELETE: ("[-", "-]"),
    Op.INSERT: ("{+", "+}"),
    Op.MOVED_FROM: ("[<", "<]"),
    Op.MOVED_TO: ("{>", ">}"),
    Op.FORMAT: ("{~", "~}"),
}


class PlainText:
    def __init__(self, diff: Diff, paint: Painter = lambda text, _: text) -> None:
        self._changes, self._moves, self._paint = diff.changes, move_labels(diff), paint

    def stories(self, stories: Iterable[ShownStory]) -> Iterator[str]:
        for story in stories:
            if not story.pair.title or not is_unchanged(story):
                yield f"\n{self._paint(story.pair.title, Op.EQUAL)}:" if story.pair.title else ""
                yield from self._items(story.items)

    def _items(self, items: Iterable[Item]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Fold):
                yield self._paint(f"──── {item.label} ────", None)
            elif isinstance(item, ShownLine):
                if text := self.line(item):
                    yield text
            else:
                for row in item.rows:
                    if isinstance(row, RowFold):
                        yield self._paint(f"| ──── {row.label} ────", None)
                    else:
                        cells = (" / ".join(self._items(cell.items)) for cell in row.cells)
                        yield f"| {' | '.join(cells)} |"

    def line(self, shown: ShownLine) -> str:
        line = shown.line
        number = "".join(self._marked(text, op) for text, op in line.numbers())
        parts = [number, " "] if number else []
        for passage in shown.passages:
            if passage.folded_sentences:
                parts.append(self._paint(f" ⋯ {passage.folded_sentences} ⋯ ", None))
                continue
            for (op, change), group in groupby(passage.segments, lambda s: (s.op, s.change)):
                segments = list(group)
                if move := self._moves.get((line, segments[0])):
                    parts.append(self._paint(f"({move}) ", None))
                parts.append(self._marked("".join(map(_spelt, runs(line, segments))), op, change))
        if needs_pilcrow(line):
            parts.append(self._marked("¶", line.mark, line.mark_change))
        for change in line.layout_changes:
            parts.append(self._paint(f" {{~{self._changes[change].summary}~}}", Op.FORMAT))
        return "".join(parts)

    def _marked(self, text: str, op: Op, change: int | None = None) -> str:
        if op is Op.EQUAL or not text:
            return self._paint(text, Op.EQUAL)
        opening, closing = _BRACKETS[op]
        if change is not None and (op is Op.FORMAT or self._changes[change].kind == "format"):
            closing += f"({self._changes[change].summary})"
        return self._paint(opening + made_visible(text, leaves_no_ink(text)) + closing, op)


def _spelt(run: Run) -> str:
    """Text that is hidden or struck out must not read as if it stood."""
    text = f"~~{run.text}~~" if run.format.strike else run.text
    return f"⟦{text}⟧" if run.format.hidden else text

"""A comparison as lines of text, with brackets round what changed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from stetline.comparison.display.commented import CommentedText
from stetline.comparison.display.folds import RowFold, ShownLine, ShownStory
from stetline.comparison.display.marks import is_blank, made_visible
from stetline.comparison.display.runs import Run
from stetline.comparison.display.walk import (
    DrawnRow,
    DrawnTable,
    FoldWalk,
    MarkedText,
    Node,
    SentenceFold,
    StoryTitle,
    changed_stories,
)
from stetline.comparison.result import Diff, Line, Op, lines_in
from stetline.export.comparison_comments import signature, thread_heading

# Makes text safe to show, and may colour it by its Op, which is None for a label of ours.
Painter = Callable[[str, Op | None], str]

_BRACKETS = {
    Op.DELETE: ("[-", "-]"),
    Op.INSERT: ("{+", "+}"),
    Op.MOVED_FROM: ("[<", "<]"),
    Op.MOVED_TO: ("{>", ">}"),
    Op.FORMAT: ("{~", "~}"),
}
_NUMBER_OPS = {Op.MOVED_FROM: Op.DELETE, Op.MOVED_TO: Op.INSERT}  # only the words are called moved


class PlainText:
    def __init__(self, diff: Diff, paint: Painter = lambda text, _: text) -> None:
        self._changes, self._walk, self._paint = diff.changes, FoldWalk(diff), paint
        self._threads = CommentedText(diff).under

    def stories(self, stories: Iterable[ShownStory]) -> Iterator[str]:
        for story in changed_stories(stories):
            yield ""
            yield from self._blocks([story])

    def _blocks(self, nodes: Iterable[Node], *, in_cell: bool = False) -> Iterator[str]:
        """Comments follow their line, or the row that holds it."""
        for block in self._walk.blocks(nodes):
            if isinstance(block, StoryTitle):
                yield f"{self._paint(block.story.pair.title, Op.EQUAL)}:"
            elif isinstance(block, ShownLine):
                if text := self.line(block):
                    yield text
                yield from self._comments([] if in_cell else [block.line])
            elif isinstance(block, DrawnTable):
                for row in block.rows:
                    yield self._row(row)
                    if isinstance(row, DrawnRow) and not in_cell:
                        cells = row.shown.pair.cells
                        yield from self._comments(lines_in(b for c in cells for b in c.blocks))
            else:
                yield self._paint(f"──── {block.label} ────", None)

    def _comments(self, lines: Iterable[Line]) -> Iterator[str]:
        for thread in (each for line in lines for each in self._threads.get(line, ())):
            yield self._paint(f"    » {thread_heading(thread)}", None)
            for remark in thread.remarks:
                words = " ".join(remark.text.split())
                yield self._paint(f"    » {signature(remark)}: {words}", Op.EQUAL)

    def _row(self, row: DrawnRow | RowFold) -> str:
        if isinstance(row, RowFold):
            return self._paint(f"| ──── {row.label} ────", None)
        cells = (" / ".join(self._blocks(cell.items, in_cell=True)) for cell in row.shown.cells)
        return f"| {' | '.join(cells)} |"

    def line(self, shown: ShownLine) -> str:
        line, drawn = shown.line, self._walk.line(shown)
        number = "".join(self._marked(text, _NUMBER_OPS.get(op, op)) for text, op in drawn.numbers)
        parts = [number, " "] if number else []
        for _, group in groupby(drawn.parts, _brackets_of):
            first, *rest = group
            if isinstance(first, SentenceFold):
                parts.append(self._paint(f" ⋯ {first.sentences.folded_sentences} ⋯ ", None))
                continue
            parts += (self._paint(f"({x}) ", None) for x in (first.cite, first.move) if x)
            found = first.runs + [r for x in rest if isinstance(x, MarkedText) for r in x.runs]
            text = "".join(map(_spelt, found))
            parts.append(self._marked(text, first.segment.op, first.segment.change))
        if drawn.pilcrow:
            parts.append(self._marked("¶", line.mark, line.mark_change))
        parts += (self._paint(f" {{~{note}~}}", Op.FORMAT) for note in drawn.layout_notes.values())
        return "".join(parts)

    def _marked(self, text: str, op: Op, change: int | None = None) -> str:
        if op is Op.EQUAL or not text:
            return self._paint(text, Op.EQUAL)
        opening, closing = _BRACKETS[op]
        if change is not None and (op is Op.FORMAT or self._changes[change].kind == "format"):
            closing += f"({self._changes[change].summary})"
        return self._paint(opening + made_visible(text, is_blank(text)) + closing, op)


def _brackets_of(part: MarkedText | SentenceFold) -> object:
    """Neighbouring parts of one change share one pair of brackets."""
    return part if isinstance(part, SentenceFold) else (part.segment.op, part.segment.change)


def _spelt(run: Run) -> str:
    """Text that is hidden or struck out must not read as if it stood."""
    text = f"~~{run.text}~~" if run.format.strike else run.text
    return f"⟦{text}⟧" if run.format.hidden else text

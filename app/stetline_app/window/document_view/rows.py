"""A folded comparison as a list of rows, with the folds that the reader has opened."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.display.folds import (
    AnyFold,
    ShownLine,
    ShownSentences,
    ShownStory,
    StoryFold,
)
from stetline.comparison.display.runs import Side, segment_length
from stetline.comparison.display.walk import (
    DrawnRow,
    DrawnTable,
    FoldWalk,
    Node,
    StoryTitle,
    every_node,
)
from stetline.comparison.result import Diff, Line, Op, Segment, lines_in
from stetline.document.model import Paragraph, StoryKind
from stetline.sentences.split_document import SplitDocument
from stetline_app.window.document_view.answers.markup import PageMarkup
from stetline_app.window.document_view.moves import MoveLabels

NUMBER = -1  # the offset of a line's clause number, which stands before its text


class TextPosition(NamedTuple):
    """A point in the merged text. It means the same in both modes, whatever is folded."""

    line: int  # an index into `ViewRows.lines`
    offset: int  # code points, where a segment counts as long as its longer version


Foldable = AnyFold | ShownSentences
ViewRow = ShownLine | DrawnRow | StoryTitle | AnyFold


def placed_segments(shown: ShownLine) -> Iterator[tuple[int, Segment, ShownSentences]]:
    """Each segment after the offset at which it starts."""
    offset = 0
    for passage in shown.passages:
        for segment in passage.segments:
            yield offset, segment, passage
            offset += segment_length(segment)


def line_length(shown: ShownLine) -> int:
    return sum(
        segment_length(segment) for passage in shown.passages for segment in passage.segments
    )


class ViewRows:
    def __init__(self, diff: Diff, stories: tuple[ShownStory, ...]) -> None:
        self.diff = diff
        self.opened: set[Foldable] = set()
        self.markup = PageMarkup()
        self.walk = FoldWalk(diff, self.opened)
        self.lines: list[ShownLine] = []
        self.positions: dict[Line, int] = {}
        self.arrivals: dict[int, TextPosition] = {}  # of each change; for a move, its new place
        self.departures: dict[int, TextPosition] = {}  # the old place of a move, or an edit in one
        self.move_labels = MoveLabels(diff, self.walk.moves)
        self.touched: list[tuple[int, Op, int]] = []  # a line, what was done there, and the change
        # For each paragraph of either version, the lines that show some of it.
        self.drawing_on: dict[tuple[Side, Paragraph], list[int]] = defaultdict(list)
        self.body_size = _commonest_size(diff)
        self._around: list[tuple[AnyFold, ...]] = []
        self._placed: dict[int, list[tuple[int, Segment, ShownSentences]]] = {}
        self._first_lines: dict[object, int] = {}
        self._parts = _gathered(stories)
        self._index()
        self._locate_changes()
        self.shown: list[ViewRow] = []
        self._starts: list[int] = []
        self.refold()

    def version(self, side: Side) -> SplitDocument:
        return self.diff.old if side == "old" else self.diff.new

    def refold(self) -> None:
        """Bring `shown` into step with `opened`."""
        self.shown = list(self.unfolded(self._parts))
        self._starts = [self.first_line(row) for row in self.shown]

    def unfolded(self, nodes: Iterable[Node]) -> Iterator[ViewRow]:
        """A table comes row by row, so that only the rows in view are laid out."""
        for block in self.walk.blocks(nodes):
            yield from block.rows if isinstance(block, DrawnTable) else [block]

    def first_line(self, row: ViewRow) -> int:
        if isinstance(row, StoryTitle):
            return self._first_lines[row.story]
        return self._first_lines[row.shown if isinstance(row, DrawnRow) else row]

    def row_at(self, line: int) -> int:
        """The row that shows this line, or the bar that hides it."""
        return max(bisect_right(self._starts, line) - 1, 0)

    def depth_in_row(self, line: int) -> float:
        """Roughly how far down its row a line lies, from 0 to 1. A table's row holds many."""
        after = self.row_at(line) + 1
        first = self._starts[after - 1]
        end = self._starts[after] if after < len(self._starts) else len(self.lines)
        return (line - first + 0.5) / (end - first)

    def folds_over(self, start: TextPosition, end: int) -> set[Foldable]:
        """What must be open for this stretch of a line to show."""
        placed = self.placed(start.line)
        first = bisect_right(
            placed, start.offset, key=lambda each: each[0] + segment_length(each[1])
        )
        last = bisect_left(placed, end, key=lambda each: each[0])
        passages = {passage for _, _, passage in placed[first:last] if passage.folded_sentences}
        return passages | set(self._around[start.line])

    def placed(self, line: int) -> list[tuple[int, Segment, ShownSentences]]:
        """Cached, since a search may style into one long line thousands of times."""
        if line not in self._placed:
            self._placed[line] = list(placed_segments(self.lines[line]))
        return self._placed[line]

    def _index(self) -> None:
        for node, around in every_node(self._parts):
            at = self._first_lines[node] = len(self.lines)
            if isinstance(node, ShownLine):
                self.positions[node.line] = at
                if node.line.old is not None:
                    self.drawing_on["old", node.line.old].append(at)
                if node.line.new is not None:
                    self.drawing_on["new", node.line.new].append(at)
                self.lines.append(node)
                self._around.append(around)

    def _locate_changes(self) -> None:
        wordless: dict[int, TextPosition] = {}
        moved_marks: dict[int, TextPosition] = {}
        for at, shown in enumerate(self.lines):
            line = shown.line
            for offset, segment, _ in placed_segments(shown):
                if segment.change is not None:
                    leaves = self._is_departure(segment.change, segment.op)
                    ends = self.departures if leaves else self.arrivals
                    ends.setdefault(segment.change, TextPosition(at, offset))
            self.touched += [(at, op, change) for op, change in _marks(line)]
            if line.number_change is not None:
                wordless.setdefault(line.number_change, TextPosition(at, NUMBER))
            for change in line.layout_changes:
                wordless[change] = TextPosition(at, line_length(shown))
            if line.mark_change is not None:
                wordless.setdefault(line.mark_change, TextPosition(at, line_length(shown)))
                if line.mark is Op.MOVED_TO:  # all that a move has, if its words were reformatted
                    moved_marks.setdefault(line.mark_change, TextPosition(at, 0))
        self.arrivals = wordless | moved_marks | self.arrivals
        # A run of new numbers counts once, or it would style like the heaviest edit of all.
        self.touched = [
            (line, op, change)
            for line, op, change in self.touched
            if RENUMBERING not in self.diff.changes[change].tags
            or line == self.arrivals[change].line
        ]

    def _is_departure(self, change: int, op: Op) -> bool:
        """Words cut from a move show only at its old place, so that is where they are listed."""
        is_cut = self.diff.changes[change].kind == "delete"
        return change in self.diff.moves and not op.in_new and not is_cut


def _gathered(stories: tuple[ShownStory, ...]) -> list[ShownStory | StoryFold]:
    """The body, the other stories that changed, and then one fold for all the rest."""
    parts: list[ShownStory | StoryFold] = list(stories[:1])
    unchanged = []
    for story in stories[1:]:
        lines = list(lines_in(story.pair.blocks))
        changed = any(map(_marks, lines))
        if not changed and not any(line.segments for line in lines):
            continue
        if not changed and (fold := story.only_fold):
            unchanged.append(ShownStory(story.pair, fold.items))
        else:
            parts.append(story)
    if unchanged:
        parts.append(StoryFold(tuple(unchanged), _stories_label(unchanged)))
    return parts


def _marks(line: Line) -> list[tuple[Op, int]]:
    marks = [(segment.op, segment.change) for segment in line.segments]
    marks.append((line.mark, line.mark_change))
    marks += [(Op.FORMAT, change) for change in line.layout_changes]
    if line.number_change not in (change for _, change in marks):
        numbers = ((Op.DELETE, line.old_number), (Op.INSERT, line.new_number))
        marks += [(op, line.number_change) for op, number in numbers if number]
    return [(op, change) for op, change in dict.fromkeys(marks) if change is not None]


def _stories_label(stories: list[ShownStory]) -> str:
    kinds = Counter(s.kind for story in stories if (s := story.pair.new or story.pair.old))
    counts = [
        f"{count} {kind}" + ("" if count == 1 else "es" if kind is StoryKind.TEXT_BOX else "s")
        for kind, count in kinds.items()
    ]
    return f"Unchanged: {', '.join(counts)}"


def _commonest_size(diff: Diff) -> float:
    letters: Counter[float] = Counter()
    for paragraph in diff.new.document.paragraphs:
        for span in paragraph.spans:
            letters[span.format.size] += span.end - span.start
    return max(letters, key=letters.__getitem__, default=0.0)

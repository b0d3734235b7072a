"""The one walk over a folded comparison. Every view and export draws what it yields.

`FoldWalk.blocks` gives the titles, lines, folds and tables in order, and `FoldWalk.line` what one
line holds. A view decides only how each of these looks.
"""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from stetline.comparison.display.folds import (
    AnyFold,
    Fold,
    Item,
    RowFold,
    ShownLine,
    ShownRow,
    ShownSentences,
    ShownStory,
    ShownTable,
    StoryFold,
)
from stetline.comparison.display.marks import (
    cite_labels,
    doubt_labels,
    is_blank,
    made_visible,
    move_labels,
    needs_pilcrow,
)
from stetline.comparison.display.runs import Run, Side, present, runs, segment_length
from stetline.comparison.result import Diff, Op, Segment, TablePair
from stetline.document.formatting import ParagraphFormat


class StoryTitle(NamedTuple):
    story: ShownStory


class DrawnRow(NamedTuple):
    """Each cell's items are walked in their turn."""

    table: TablePair
    shown: ShownRow
    opens: bool  # no row stands directly above it
    closes: bool


class DrawnTable(NamedTuple):
    pair: TablePair
    rows: list[DrawnRow | RowFold]


class MarkedText(NamedTuple):
    """One segment: text that one change touches in one way, or that none does."""

    segment: Segment
    offset: int  # in the line, by `segment_length`
    runs: list[Run]
    move: str  # "moved to 7.2", before the first words at each end of a move
    is_blank: bool  # changed, and nothing but spaces and invisible letters
    cite: str = ""  # before a change's first words: "4:2 → 5:10" in transcripts, or "doubtful"

    def visible(self, text: str) -> str:
        """Some of its text, with signs for changed letters that could not be seen."""
        return text if self.segment.op is Op.EQUAL else made_visible(text, self.is_blank)


class SentenceFold(NamedTuple):
    """Unchanged sentences within a line. If it is open, their text follows."""

    sentences: ShownSentences
    start: int
    end: int  # the same as `start` if it is open
    is_open: bool


class DrawnLine(NamedTuple):
    format: ParagraphFormat
    numbers: list[tuple[str, Op]]
    parts: list[MarkedText | SentenceFold]
    pilcrow: bool  # the paragraph mark is a change that the words do not show
    layout_notes: dict[int, str]  # the summary of each change to the layout here


Node = ShownStory | StoryFold | Item
DrawnBlock = StoryTitle | ShownLine | DrawnTable | Fold | StoryFold


class FoldWalk:
    """`opened` holds the folds whose text is drawn too. An export opens none."""

    def __init__(self, diff: Diff, opened: Container[object] = ()) -> None:
        self.moves, self._cites = move_labels(diff), doubt_labels(diff) | cite_labels(diff)
        self._changes, self._opened = diff.changes, opened

    def blocks(self, nodes: Iterable[Node]) -> Iterator[DrawnBlock]:
        for node in nodes:
            if isinstance(node, ShownStory):
                if node.pair.title:
                    yield StoryTitle(node)
                yield from self.blocks(node.items)
            elif isinstance(node, ShownTable):
                yield self._table(node)
            else:
                yield node
                if not isinstance(node, ShownLine) and node in self._opened:
                    yield from self.blocks(node.items)

    def line(self, shown: ShownLine, side: Side | None = None) -> DrawnLine:
        """As one version has it, or as the redline of both."""
        line = shown.line
        paragraph = (line.old if side == "old" else line.new) or line.old or line.new
        assert paragraph is not None
        moved = line.number_change is not None and self._changes[line.number_change].kind == "move"
        layout_changes = line.layout_changes if side != "old" or line.new is None else ()
        return DrawnLine(
            paragraph.format,
            [(text, op) for text, op in line.numbers(moved=moved) if present(op, side)],
            list(self._parts(shown, side)),
            needs_pilcrow(line) and present(line.mark, side),
            {change: self._changes[change].summary for change in layout_changes},
        )

    def _parts(self, shown: ShownLine, side: Side | None) -> Iterator[MarkedText | SentenceFold]:
        """A cite whose words this side lacks waits for the next that it has."""
        line, offset, cite = shown.line, 0, ""
        for passage in shown.passages:
            if passage.folded_sentences:
                start, is_open = offset, passage in self._opened
                offset += 0 if is_open else sum(map(segment_length, passage.segments))
                yield SentenceFold(passage, start, offset, is_open)
                if not is_open:
                    continue
            for segment in passage.segments:
                cite = self._cites.get((line, segment), cite)
                if present(segment.op, side):
                    found = list(runs(line, [segment], side))
                    blank = segment.op is not Op.EQUAL and all(is_blank(r.text) for r in found)
                    move = self.moves.get((line, segment), "")
                    yield MarkedText(segment, offset, found, move, blank, cite)
                    cite = ""
                offset += segment_length(segment)

    def _table(self, table: ShownTable) -> DrawnTable:
        rows: list[ShownRow | RowFold] = []
        for row in table.rows:
            rows.append(row)
            if isinstance(row, RowFold) and row in self._opened:
                rows.extend(row.items)
        is_row = [False, *(isinstance(row, ShownRow) for row in rows), False]
        drawn = (
            DrawnRow(table.pair, row, not is_row[at], not is_row[at + 2])
            if isinstance(row, ShownRow)
            else row
            for at, row in enumerate(rows)
        )
        return DrawnTable(table.pair, list(drawn))


def every_node(
    nodes: Iterable[Node | ShownRow | RowFold], around: tuple[AnyFold, ...] = ()
) -> Iterator[tuple[Node | ShownRow | RowFold, tuple[AnyFold, ...]]]:
    """Folded or not, each before what it holds, and with the folds that hide it."""
    for node in nodes:
        yield node, around
        if isinstance(node, ShownRow):
            yield from every_node((item for cell in node.cells for item in cell.items), around)
        elif isinstance(node, ShownTable):
            yield from every_node(node.rows, around)
        elif not isinstance(node, ShownLine):
            yield from every_node(
                node.items, (*around, node) if isinstance(node, AnyFold) else around
            )


def changed_stories(stories: Iterable[ShownStory]) -> Iterator[ShownStory]:
    """The body, and each note, text box, header and footer that is not folded whole."""
    return (story for story in stories if not (story.pair.title and story.only_fold))

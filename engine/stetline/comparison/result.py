"""What a comparison yields: both versions merged into one, as tracked changes would show them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from stetline.comparison.changes.comments import CommentChange, CommentThread
from stetline.comparison.options import NOTHING, Ignoring
from stetline.contract.clauses.outline import Outline
from stetline.document.model import Cell, Paragraph, Row, Story, Table
from stetline.formats.transcripts.cited import CitedTranscript
from stetline.sentences.split_document import SplitDocument


class Op(Enum):
    EQUAL = auto()  # or different only in what was to be ignored
    FORMAT = auto()  # the same letters with another format, link address or Unicode composition
    DELETE = auto()
    INSERT = auto()
    MOVED_FROM = auto()
    MOVED_TO = auto()

    @property
    def in_old(self) -> bool:
        return self is not Op.INSERT and self is not Op.MOVED_TO

    @property
    def in_new(self) -> bool:
        return self is not Op.DELETE and self is not Op.MOVED_FROM


class Segment(NamedTuple):
    """A stretch of a line. Its range is empty in the version that lacks it."""

    op: Op
    old_start: int
    old_end: int
    new_start: int
    new_end: int
    change: int | None = None  # an index into `Diff.changes`; None only if EQUAL


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """The merged text up to a paragraph mark of either version.

    So a line draws on at most one paragraph of each. A paragraph that was split in two is two
    lines with the same `old`, the first ending in an inserted mark.
    """

    old: Paragraph | None
    new: Paragraph | None
    segments: tuple[Segment, ...]
    mark: Op = Op.EQUAL  # FORMAT where the paragraph's style, alignment or indent changed
    mark_change: int | None = None
    old_number: str = ""  # empty unless the paragraph starts on this line
    new_number: str = ""
    number_change: int | None = None  # set whenever the two numbers differ
    # Changes of layout that own no text, and are drawn after this line. See `Diff.places`.
    layout_changes: tuple[int, ...] = ()

    def numbers(self, *, moved: bool = False) -> list[tuple[str, Op]]:
        """The numbers to draw before the text: the shared one, or the old and then the new."""
        if self.old_number == self.new_number:
            numbers = [(self.new_number, Op.EQUAL)]
        elif moved:
            numbers = [(self.old_number, Op.MOVED_FROM), (self.new_number, Op.MOVED_TO)]
        else:
            numbers = [(self.old_number, Op.DELETE), (self.new_number, Op.INSERT)]
        return [(text, op) for text, op in numbers if text]


@dataclass(frozen=True, slots=True, eq=False)
class CellPair:
    """As in `RowPair`, `TablePair` and `StoryPair`, a version that lacks it has None."""

    old: Cell | None
    new: Cell | None
    blocks: tuple[BlockPair, ...]


@dataclass(frozen=True, slots=True, eq=False)
class RowPair:
    old: Row | None
    new: Row | None
    cells: tuple[CellPair, ...]


@dataclass(frozen=True, slots=True, eq=False)
class TablePair:
    old: Table | None
    new: Table | None
    rows: tuple[RowPair, ...]


BlockPair = Line | TablePair


@dataclass(frozen=True, slots=True, eq=False)
class StoryPair:
    old: Story | None
    new: Story | None
    title: str  # empty for the body
    blocks: tuple[BlockPair, ...]


ChangeKind = Literal["insert", "delete", "replace", "move", "format"]
VISIBILITY = "visibility"  # the tag of a change that can hide, reveal or re-read words
REFERENCE = "reference"  # the tag of a reference that leads elsewhere
DOUBTFUL = "doubtful"  # the tag of a difference that a scan does not show clearly
IN_DOUBT = "Doubtful: "  # how its summary starts


@dataclass(frozen=True, slots=True)
class ScanPlace:
    """Where a change lies on a scanned page or, if the scan lacks it, where it would lie."""

    version: Literal["old", "new"]
    page: int  # from 1
    # Left, top, right and bottom, in points from the top left of the page once it is straightened.
    box: tuple[float, float, float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """One difference, as a person would name it."""

    id: str = ""  # unique in its list, and the same whenever this pair is compared
    kind: ChangeKind
    old: str
    new: str
    sentence: str  # the new version's, or the old one's if the text was deleted
    clause: str  # "7.2(a)", "Footnote 1"; empty before the first clause
    caption: str = ""  # the clause's heading: "Payment"
    summary: str = ""  # a short line for a list: "thirty (30) → sixty (60)", "Moved from 14"
    tags: tuple[str, ...] = ()
    untracked: bool = False
    scan: tuple[ScanPlace, ...] = ()  # one for each scanned page that it is on
    old_cite: str = ""  # in a transcript, the page and line: "12:4–5"
    new_cite: str = ""

    @property
    def is_doubtful(self) -> bool:
        return DOUBTFUL in self.tags


@dataclass(frozen=True, eq=False)
class Diff:
    old: SplitDocument
    new: SplitDocument
    old_outline: Outline = field(repr=False)
    new_outline: Outline = field(repr=False)
    stories: tuple[StoryPair, ...] = field(repr=False)  # the body first
    changes: tuple[Change, ...]  # in reading order; a move stands where it arrives
    notices: tuple[str, ...]  # whole sentences, each naming its file
    ignoring: Ignoring = NOTHING
    # From the index of a move, or of an edit inside one, to that of the move.
    moves: Mapping[int, int] = field(default_factory=dict)
    comments: tuple[CommentChange, ...] = ()
    # For each change in some `Line.layout_changes`, every new paragraph that it concerns, in
    # reading order. It has none if it concerns the whole document.
    places: Mapping[int, tuple[Paragraph, ...]] = field(default_factory=dict)
    lumped: frozenset[str] = frozenset()  # the sorts of formatting, such as "font", among those
    # The revised version's, which every view shows. The original's may be for our side alone.
    threads: tuple[CommentThread, ...] = ()
    old_was_sent: bool = False  # known to be the version that the new one was made from

    @property
    def is_of_transcripts(self) -> bool:
        return all(isinstance(each.document, CitedTranscript) for each in (self.old, self.new))


def lines_in(blocks: Iterable[BlockPair]) -> Iterator[Line]:
    """Lines in reading order, those in tables too."""
    for block in blocks:
        if isinstance(block, Line):
            yield block
        else:
            for row in block.rows:
                for cell in row.cells:
                    yield from lines_in(cell.blocks)

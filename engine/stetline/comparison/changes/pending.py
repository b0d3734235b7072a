"""Changes while they are still being gathered, and the pieces of text that belong to them."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from stetline.comparison.formatting.format_changes import FormatChange
from stetline.comparison.formatting.layout import LayoutChange
from stetline.comparison.prepare.version import Extent
from stetline.comparison.result import Op
from stetline.document.model import Paragraph

NOWHERE = Extent(0, 0)


class PendingKind(Enum):
    EDIT = auto()
    MOVE = auto()
    FORMAT = auto()
    NUMBERS = auto()
    LAYOUT = auto()


@dataclass(eq=False, slots=True)
class PendingChange:
    kind: PendingKind
    old: Extent = NOWHERE  # text offsets
    new: Extent = NOWHERE
    whole: str = ""  # "row", "cell" or a story's kind, where one came or went as a whole
    restyling: FormatChange | None = None
    numbered: list[tuple[Paragraph, Paragraph]] = field(default_factory=list)
    within: list["PendingChange"] = field(default_factory=list)  # a move's edits
    remarks: list[str] = field(default_factory=list)  # how a move's text was restyled as it went
    tags: tuple[str, ...] = ()  # of those remarks
    layout: LayoutChange | None = None
    index: int | None = None  # its place in reading order, once that is known

    def cover(self, old: Extent, new: Extent) -> None:
        self.old, self.new = _union(self.old, old), _union(self.new, new)


def _union(a: Extent, b: Extent) -> Extent:
    if b.start == b.end:
        return a
    return b if a.start == a.end else Extent(min(a.start, b.start), max(a.end, b.end))


class MergedPiece(NamedTuple):
    """Like a Segment, but with offsets in the whole text, and free to run over marks."""

    op: Op
    old_start: int
    old_end: int
    new_start: int
    new_end: int
    pending: PendingChange | None

"""A comparison laid out for reading: what shows, and what is folded away.

Views read these records through `walk.py`. A fold carries what it hides, so it can be opened.
"""

from __future__ import annotations

from dataclasses import dataclass

from stetline.comparison.result import CellPair, Line, RowPair, Segment, StoryPair, TablePair


@dataclass(frozen=True, slots=True, eq=False)
class ShownSentences:
    """Whole sentences of one line."""

    segments: tuple[Segment, ...]
    folded_sentences: int = 0  # above 0 if the passage is folded


@dataclass(frozen=True, slots=True, eq=False)
class ShownLine:
    line: Line
    passages: tuple[ShownSentences, ...]


@dataclass(frozen=True, slots=True, eq=False)
class ShownCell:
    pair: CellPair
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True, eq=False)
class ShownRow:
    pair: RowPair
    cells: tuple[ShownCell, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Fold:
    """Unchanged paragraphs and tables. Nothing inside it is folded again."""

    items: tuple[ShownLine | ShownTable, ...]
    label: str  # "31 unchanged sentences", or "31 unchanged sentences, 9 clauses renumbered"


@dataclass(frozen=True, slots=True, eq=False)
class RowFold:
    items: tuple[ShownRow, ...]
    label: str  # "12 unchanged rows"


@dataclass(frozen=True, slots=True, eq=False)
class ShownTable:
    pair: TablePair
    rows: tuple[ShownRow | RowFold, ...]


Item = ShownLine | ShownTable | Fold


@dataclass(frozen=True, slots=True, eq=False)
class ShownStory:
    pair: StoryPair
    items: tuple[Item, ...]  # a single Fold if the story is unchanged

    @property
    def only_fold(self) -> Fold | None:
        first = self.items[0] if len(self.items) == 1 else None
        return first if isinstance(first, Fold) else None


@dataclass(frozen=True, slots=True, eq=False)
class StoryFold:
    """All the unchanged notes, text boxes, headers and footers."""

    items: tuple[ShownStory, ...]
    label: str


AnyFold = Fold | RowFold | StoryFold

"""A PDF as it is printed. Lengths are in points, from the top left of the page as it is read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from stetline.document.model import Document, Paragraph, Span, StoryKind

SAME_BASELINE = 0.3  # of the type size


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Role(Enum):
    BODY = auto()
    HEADER = auto()  # a watermark too
    FOOTER = auto()
    NOTE = auto()
    REPEAT = auto()  # a table's heading, printed again on a later page


MARGINS = {Role.HEADER: StoryKind.HEADER, Role.FOOTER: StoryKind.FOOTER}


@dataclass(slots=True, eq=False)
class Line:
    """Words on one baseline, as far as a wide gap. Each cell of a table has lines of its own."""

    text: str
    spans: tuple[Span, ...]
    page: int  # from 0
    left: float
    right: float
    baseline: float
    size: float
    first_word: float = 0.0  # its width
    text_left: float = 0.0  # past a clause number or bullet
    narrow: frozenset[int] = frozenset()  # offsets of spaces that may be only letter spacing
    is_turned: bool = False  # it runs another way than the page, and is placed as a point
    role: Role = Role.BODY
    page_numbers: tuple[tuple[int, int], ...] = ()  # offsets

    def is_beside(self, other: "Line") -> bool:
        tolerance = SAME_BASELINE * max(self.size, other.size)
        return self.page == other.page and abs(self.baseline - other.baseline) <= tolerance

    def shares_column(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


@dataclass(slots=True, eq=False)
class Page:
    lines: list[Line]  # in reading order
    height: float
    rules: list[Box] = field(default_factory=list)  # thin level lines
    pictured: float = 0.0  # the share that pictures cover
    is_outlined: bool = False  # it has no text, and shapes enough to be letters
    is_recognised: bool = False  # unseen text lies over a picture, as text recognition leaves it
    is_overdrawn: bool = False  # a picture or a shape lies over its words, or among them
    annotations: int = 0  # comments, stamps and other marks; not links or form fields

    def with_role(self, role: Role) -> list[Line]:
        return [line for line in self.lines if line.role is role]


@dataclass(frozen=True, eq=False)
class PrintedDocument(Document):
    """A PDF. Its paragraphs are inferred, so a comparison goes back to the pages.

    It has none once the comparison has set its words in the other version's paragraphs.
    """

    pages: tuple[Page, ...] = ()
    # Offsets at which the spacing, or a hyphen, may be the printer's and not the author's.
    doubts: Mapping[Paragraph, frozenset[int]] = field(default_factory=dict)


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that share a baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.is_beside(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]

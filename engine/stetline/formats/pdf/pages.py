"""A PDF as it is printed. Lengths are in points, from the top left of the page as it is read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from stetline.document.model import Document, Paragraph, Span, StoryKind
from stetline.formats.scans.sheets import ScanSheet

SAME_BASELINE = 0.3  # of the type size


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def encloses(self, other: "Box") -> bool:
        return self.holds(other.left, other.top) and self.holds(other.right, other.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def cut_to(self, other: "Box") -> "Box":
        """Its width or height is negative if the two do not meet."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


PICTURE, DRAWING, LINE, SOLID_BOX, WHITE_BOX = (
    "picture",
    "drawing",
    "line",
    "solid box",
    "white box",
)
EMPTY_BOX, TICKED_BOX, SCAN = "empty box", "ticked box", "scan"
COMMENT = "comment"  # in a printed balloon
UNREAD = "\ufffd"  # stands for what could not be read
BOXES = (EMPTY_BOX, TICKED_BOX)


class PageMark(NamedTuple):
    """Something on a page that is not a word."""

    name: str  # as a reader is told: "picture", "sticky note"
    box: Box
    words: str = ""  # what a note says
    digest: str = ""  # of a picture's or an attachment's data
    thumbnail: bytes = b""
    outline: bytes = b""  # the points of its paths as 32-bit floats, from its top left
    colours: frozenset[tuple[int, int, int]] = frozenset()
    is_behind: bool = False  # it is drawn before most of the page's words
    is_shading: bool = False  # it is one filled rectangle
    is_at_edge: bool = False  # of the paper, which may have cut it
    is_annotation: bool = False


class LineRole(Enum):
    BODY = auto()
    HEADER = auto()  # a watermark too
    FOOTER = auto()
    NOTE = auto()
    REPEAT = auto()  # a table's heading, printed again on a later page
    ENVELOPE_ID = auto()  # that a signing service printed


HEADER_ROLES = {LineRole.HEADER: StoryKind.HEADER, LineRole.FOOTER: StoryKind.FOOTER}


@dataclass(slots=True, eq=False)
class PrintedLine:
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
    role: LineRole = LineRole.BODY
    page_numbers: tuple[tuple[int, int], ...] = ()  # offsets
    # The offset, left edge and right edge of each piece that it was printed in, one after another.
    pieces: Sequence[float] = ()

    @property
    def is_scanned(self) -> bool:
        return self.spans[0].spot is not None

    def is_beside(self, other: "PrintedLine") -> bool:
        tolerance = SAME_BASELINE * max(self.size, other.size)
        return self.page == other.page and abs(self.baseline - other.baseline) <= tolerance

    def shares_column(self, other: "PrintedLine") -> bool:
        return self.left < other.right and other.left < self.right


@dataclass(slots=True, eq=False)
class PrintedPage:
    lines: list[PrintedLine]  # in reading order
    height: float
    rules: list[Box] = field(default_factory=list)  # thin level lines
    picture_share: float = 0.0  # the share that pictures cover
    picture_pixels: int = 0  # that they hold, if they cover enough of it to be a scan
    is_outlined: bool = False  # it has no text, and shapes enough to be letters
    is_recognised: bool = False  # a picture has unseen text, as text recognition leaves it
    marks: list[PageMark] = field(default_factory=list)
    miniature: bytes = b""  # a small JPEG of a scanned page, in which pictures are looked for
    sheet: ScanSheet | None = None  # of a page whose words were read from its picture

    def with_role(self, role: LineRole) -> list[PrintedLine]:
        return [line for line in self.lines if line.role is role]


@dataclass(frozen=True, eq=False)
class PrintedDocument(Document):
    """A PDF. Its paragraphs are inferred, so a comparison goes back to the pages.

    It has none once the comparison has put its words in the other version's paragraphs.
    """

    pages: tuple[PrintedPage, ...] = ()
    attachments: tuple[tuple[str, str], ...] = ()  # the name of each, and a digest
    # Offsets at which the spacing, or a hyphen, may be the printer's and not the author's.
    uncertain_gaps: Mapping[Paragraph, frozenset[int]] = field(default_factory=dict)
    sheets: Mapping[int, ScanSheet] = field(default_factory=dict)  # the scanned pages, from 0


def rows_of(lines: Iterable[PrintedLine]) -> list[list[PrintedLine]]:
    """Lines that share a baseline, from the top down and from left to right."""
    rows: list[list[PrintedLine]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.is_beside(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]

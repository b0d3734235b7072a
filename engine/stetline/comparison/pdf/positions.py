"""Where a mark stands among a PDF's words. Unlike its place on a page, that survives reflowing."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from stetline.comparison.align.matching import match_ids
from stetline.comparison.pdf.words import Printed, printed_words
from stetline.comparison.prepare.version import Extent
from stetline.document.model import ScanSpot
from stetline.formats.pdf.pages import Box, LineRole, PageMark, PrintedLine, PrintedPage

MARGIN_SHARE = 0.2  # of the page's height, in which a header or a footer lies


@dataclass(frozen=True, slots=True, eq=False)
class PlacedMark:
    mark: PageMark
    page: int  # from 0
    at: int  # how many of the body's words come before it
    is_beside_words: bool
    is_in_margin: bool
    is_scanned: bool

    @property
    def spot(self) -> ScanSpot | None:
        return ScanSpot(self.page, *self.mark.box) if self.is_scanned else None


class Unmatched(NamedTuple):
    """Something that one version has and the other does not account for."""

    name: str
    pages: tuple[int, ...]  # from 0
    at: int  # as in `PlacedMark`
    words: str = ""
    spot: ScanSpot | None = None


class BodyWords:
    """The words of a PDF in reading order, without its running heads and notes."""

    def __init__(self, pages: Sequence[PrintedPage]) -> None:
        self.pages = pages
        self.words: list[Printed] = []
        self.first_words: dict[PrintedLine, int] = {}
        self.page_starts = [0]
        for page in pages:
            for line in page.with_role(LineRole.BODY):
                self.first_words[line] = len(self.words)
                self.words += printed_words(line)
            self.page_starts.append(len(self.words))

    def marks(self) -> Iterator[PlacedMark]:
        for number, page in enumerate(self.pages):
            lines = [line for line in page.with_role(LineRole.BODY) if not line.is_turned]
            for mark in page.marks:
                yield self._placed(mark, number, lines)

    def _placed(self, mark: PageMark, number: int, lines: list[PrintedLine]) -> PlacedMark:
        box, height = mark.box, self.pages[number].height
        middle = (box.top + box.bottom) / 2
        beside = [x for x in lines if box.top - x.size / 3 < x.baseline < box.bottom + x.size / 2]
        if beside:
            line = min(beside, key=lambda x: _distance(x, box) + abs(x.baseline - middle))
            words = printed_words(line)
            at = self.first_words[line] + sum(edges_of(x)[1] <= box.left + 1.5 for x in words)
        elif above := [line for line in lines if line.baseline < box.top]:
            line = above[-1]
            at = self.first_words[line] + len(printed_words(line))
        else:
            at = self.page_starts[number]
        is_outer = min(middle, height - middle) < MARGIN_SHARE * height
        is_scanned = bool(self.pages[number].miniature)
        return PlacedMark(mark, number, at, bool(beside), is_outer, is_scanned)


def _distance(line: PrintedLine, box: Box) -> float:
    return max(0, line.left - box.right, box.left - line.right)


def edges_of(word: Printed) -> tuple[float, float]:
    """Its left and right. The letters of one printed piece are taken to be equally wide."""
    line = word.line
    starts, lefts, rights = (line.pieces[at::3] for at in range(3))

    def edge(letter: int, share: int) -> float:
        at = bisect_left(starts, letter + 1) - 1
        start, end = int(starts[at]), int(starts[at + 1]) if at + 1 < len(starts) else None
        length = len(line.text[start:end].rstrip())
        return lefts[at] + (rights[at] - lefts[at]) * (letter + share - start) / max(length, 1)

    return edge(word.start, 0), edge(word.end - 1, 1)


class Counterparts:
    """Which words of one PDF are which of another."""

    def __init__(self, old: BodyWords, new: BodyWords) -> None:
        self.old, self.new = old, new
        ids: defaultdict[str, int] = defaultdict(count(1).__next__)
        a, b = ([ids[word.key.text] for word in each.words] for each in (old, new))
        matches = match_ids(a, b, Extent(0, len(a)), Extent(0, len(b)))
        self.pairs = {m.old + at: m.new + at for m in matches for at in range(m.length)}
        self._kept = list(self.pairs)

    def around(self, at: int) -> tuple[int, int]:
        """The first and last place among the new words that a place among the old may be."""
        after = bisect_left(self._kept, at)
        first = self.pairs[self._kept[after - 1]] + 1 if after else 0
        last = self.pairs[self._kept[after]] if after < len(self._kept) else len(self.new.words)
        return first, last

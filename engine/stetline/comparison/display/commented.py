"""Which lines of a comparison its comments are about."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from stetline.comparison.changes.comments import CommentThread
from stetline.comparison.display.runs import Run, Side
from stetline.comparison.result import Diff, Line, Segment, lines_in
from stetline.document.model import Paragraph


class CommentedText:
    def __init__(self, diff: Diff) -> None:
        self._ranges: dict[tuple[Side, Paragraph | None], list[tuple[int, int]]] = defaultdict(list)
        starting: dict[tuple[Side, Paragraph | None], list[CommentThread]] = defaultdict(list)
        for thread in diff.threads:
            for side, at in thread.places:
                self._ranges[side, at.paragraph].append((at.start, at.end))
            side, at = thread.places[0]
            starting[side, at.paragraph].append(thread)
        self.under: dict[Line, list[CommentThread]] = {}  # the line in which each thread starts
        lines = lines_in(block for story in diff.stories for block in story.blocks)
        # Backwards, so that of the lines of one paragraph, the first takes what is left.
        for line in reversed(list(lines)) if starting else ():
            for side, paragraph in _sides(line):
                begins = min((_extent(s, side)[0] for s in line.segments), default=0)
                waiting = starting.get((side, paragraph), [])
                if here := [each for each in waiting if each.places[0][1].start >= begins]:
                    self.under.setdefault(line, []).extend(here)
                    waiting[:] = [each for each in waiting if each.places[0][1].start < begins]

    def may_touch(self, line: Line) -> bool:
        return bool(self._ranges) and any(each in self._ranges for each in _sides(line))

    def touches(self, line: Line, segment: Segment) -> bool:
        return any(
            start < _extent(segment, side)[1] and _extent(segment, side)[0] < end
            for side, paragraph in _sides(line)
            for start, end in self._ranges.get((side, paragraph), ())
        )

    def pieces(self, run: Run) -> Iterator[tuple[Run, bool]]:
        """The run, cut where a comment starts or ends, and whether one covers each piece."""
        ranges = self._ranges.get((run.side, run.paragraph), ())
        edges = sorted({edge for each in ranges for edge in each if run.start < edge < run.end})
        for a, b in pairwise([run.start, *edges, run.end]):
            piece = run._replace(text=run.paragraph.text[a:b], start=a, end=b) if edges else run
            yield piece, any(start <= a < end for start, end in ranges)


def _sides(line: Line) -> tuple[tuple[Side, Paragraph | None], ...]:
    return ("old", line.old), ("new", line.new)


def _extent(segment: Segment, side: Side) -> tuple[int, int]:
    if side == "old":
        return segment.old_start, segment.old_end
    return segment.new_start, segment.new_end

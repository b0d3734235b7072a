"""Finds where a phrase stands on the page, in either version or in both."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from stetline.comparison.display.runs import Side
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.rows import Foldable, TextPosition, ViewRows

SIDES: tuple[Side, Side] = ("old", "new")


class FindMatch(NamedTuple):
    """An occurrence in unchanged text is one match, though both versions count it."""

    start: TextPosition
    end: TextPosition
    sides: tuple[Side, ...]


@dataclass(frozen=True)
class Matches:
    in_order: tuple[FindMatch, ...] = ()
    in_old: int = 0
    in_new: int = 0
    by_line: dict[int, list[FindMatch]] = field(default_factory=dict)


def find(rows: ViewRows, phrase: str) -> Matches:
    if not phrase.strip():
        return Matches()
    sides: dict[tuple[TextPosition, TextPosition], list[Side]] = defaultdict(list)
    counts = []
    for side in SIDES:
        occurrences = rows.version(side).find(phrase)
        counts.append(len(occurrences))
        for found in occurrences:
            if place := located(rows, side, found):
                sides[place.start, place.end].append(side)
    matches = sorted(FindMatch(start, end, tuple(each)) for (start, end), each in sides.items())
    by_line = defaultdict(list)
    for match in matches:
        for line in range(match.start.line, match.end.line + 1):
            by_line[line].append(match)
    return Matches(tuple(matches), counts[0], counts[1], dict(by_line))


def located(rows: ViewRows, side: Side, found: TextRange) -> FindMatch | None:
    """Where one version's words stand on the page."""
    parts = list(parts_of(rows, side, found))
    return FindMatch(parts[0][0], parts[-1][1], (side,)) if parts else None


def folds_hiding(rows: ViewRows, match: FindMatch) -> set[Foldable]:
    if match.start.line == match.end.line:
        return rows.folds_over(match.start, match.end.offset)
    return rows.folds_over(match.start, match.start.offset + 1) | rows.folds_over(
        TextPosition(match.end.line, 0), match.end.offset
    )


def parts_of(
    rows: ViewRows, side: Side, found: TextRange
) -> Iterator[tuple[TextPosition, TextPosition]]:
    for line in rows.drawing_on.get((side, found.paragraph), ()):
        for offset, segment, _ in rows.placed(line):
            start, end = (
                (segment.old_start, segment.old_end)
                if side == "old"
                else (segment.new_start, segment.new_end)
            )
            if end > found.start and start < min(end, found.end):
                first, last = max(start, found.start), min(end, found.end)
                yield (
                    TextPosition(line, offset + first - start),
                    TextPosition(line, offset + last - start),
                )
                if last == found.end:
                    return

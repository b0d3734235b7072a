"""Keeping the reader's place when a comparison is made or folded again. Nothing here touches Qt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from stetline.comparison.display.runs import segment_length
from stetline.comparison.result import Change
from stetline_app.window.document_view.rows import Foldable, TextPosition, ViewRows


def last_reached(passed: Sequence[Change], changes: Sequence[Change]) -> int | None:
    """Where the latest of the changes that were passed stands now, of those that are left."""
    numbers: dict[Change, list[int]] = defaultdict(list)
    for number, change in enumerate(changes):
        numbers[change].append(number)
    last = next((change for change in reversed(passed) if change in numbers), None)
    # Of changes that read alike, the one with as many before it.
    return None if last is None else numbers[last][: passed.count(last)][-1]


def still_open(earlier: ViewRows, rows: ViewRows) -> Iterator[Foldable]:
    """The new folds that would hide what the reader had opened in the earlier one."""
    for at, shown in enumerate(earlier.lines if earlier.opened else ()):
        line = rows.positions[shown.line]
        bars = earlier.folds_over(TextPosition(at, 0), 0)
        if not bars <= earlier.opened:
            continue
        if bars:
            yield from rows.folds_over(TextPosition(line, 0), 0)
        for offset, segment, passage in earlier.placed(at):
            if passage in earlier.opened:
                yield from rows.folds_over(
                    TextPosition(line, offset), offset + segment_length(segment)
                )

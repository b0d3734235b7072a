"""The rows stacked from top to bottom. A row's height is a guess until it is first needed."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from stetline_app.window.document_view.row_builder import LaidOutRow, RowBuilder
from stetline_app.window.document_view.rows import Foldable, ViewRow

ROWS_KEPT = 400  # several screens' worth; glyphs cost far more memory than its text
END_MARGIN = 24


class RowLayout:
    def __init__(self, builder: RowBuilder) -> None:
        self.builder = builder
        self.rows = builder.rows
        self._laid_out: dict[ViewRow, LaidOutRow] = {}
        self._known: dict[ViewRow, float] = {}
        self._tops: NDArray[np.float64] | None = None
        self._stack()

    @property
    def tops(self) -> NDArray[np.float64]:
        """Each row's top, and then the last one's bottom."""
        if self._tops is None:
            self._tops = np.concatenate(([0.0], np.cumsum(self._heights))) + END_MARGIN
        return self._tops

    @property
    def height(self) -> int:
        return int(self.tops[-1]) + 2 * END_MARGIN

    def top(self, index: int) -> int:
        return int(self.tops[index])

    def index_at(self, y: float) -> int:
        index = int(np.searchsorted(self.tops, y, "right")) - 1
        return min(max(index, 0), len(self._heights) - 1)

    def laid_out(self, index: int) -> LaidOutRow:
        row = self.rows.shown[index]
        if row not in self._laid_out:
            if len(self._laid_out) >= ROWS_KEPT:
                del self._laid_out[next(iter(self._laid_out))]
            self._laid_out[row] = self.builder.build(row)
        laid_out = self._laid_out[row]
        if laid_out.height != self._heights[index]:
            self._heights[index] = self._known[row] = laid_out.height
            self._tops = None
        return laid_out

    def between(self, top: float, bottom: float) -> Iterator[tuple[int, LaidOutRow]]:
        """Each row that reaches into this range, after the position of its top."""
        if not self._heights.size:
            return
        index = self.index_at(top)
        y = self.top(index)
        while index < len(self._heights) and y < bottom:
            laid_out = self.laid_out(index)
            yield y, laid_out
            y += int(laid_out.height)
            index += 1

    def lay_out_around(self, index: int, above: float, below: float) -> None:
        """Make the heights exact for these distances from a row's top."""
        for indices, reach in (
            (range(index - 1, -1, -1), above),
            (range(index, len(self._heights)), below),
        ):
            for at in indices:
                reach -= self.laid_out(at).height
                if reach < 0:
                    break

    def toggle(self, folds: Iterable[Foldable]) -> None:
        self.rows.opened.symmetric_difference_update(folds)
        self.rows.refold()
        self._laid_out.clear()
        self._stack()

    def forget(self, lines: set[int], changes: set[int]) -> None:
        """Rows that show any of these are laid out again when they are next needed."""
        self._laid_out = {
            row: laid_out
            for row, laid_out in self._laid_out.items()
            if not any(
                box.line in lines or not changes.isdisjoint(piece.change for piece in box.pieces)
                for box in laid_out.boxes
            )
        }

    def _stack(self) -> None:
        known, estimate = self._known, self.builder.estimate
        for row in self.rows.shown:
            if row not in known:
                known[row] = estimate(row)
        self._heights = np.array([known[row] for row in self.rows.shown], np.float64)
        self._tops = None

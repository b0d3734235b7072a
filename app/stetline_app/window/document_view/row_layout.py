"""The bands stacked from top to bottom. A band's height is a guess until it is first needed."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from stetline_app.window.document_view.rows import Foldable, ViewRow
from stetline_app.window.document_view.typesetter import LaidOutRow, Typesetter

PLATES_KEPT = 400  # several screens' worth; a plate's glyphs cost far more memory than its text
END_MARGIN = 24


class RowLayout:
    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter = typesetter
        self.sheet = typesetter.sheet
        self._plates: dict[ViewRow, LaidOutRow] = {}
        self._known: dict[ViewRow, float] = {}
        self._tops: NDArray[np.float64] | None = None
        self._stack()

    @property
    def tops(self) -> NDArray[np.float64]:
        """Each band's top, and then the last one's bottom."""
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

    def plate(self, index: int) -> LaidOutRow:
        band = self.sheet.bands[index]
        if band not in self._plates:
            if len(self._plates) >= PLATES_KEPT:
                del self._plates[next(iter(self._plates))]
            self._plates[band] = self.typesetter.set(band)
        plate = self._plates[band]
        if plate.height != self._heights[index]:
            self._heights[index] = self._known[band] = plate.height
            self._tops = None
        return plate

    def between(self, top: float, bottom: float) -> Iterator[tuple[int, LaidOutRow]]:
        """Each plate that reaches into this range, after the position of its top."""
        if not self._heights.size:
            return
        index = self.index_at(top)
        y = self.top(index)
        while index < len(self._heights) and y < bottom:
            plate = self.plate(index)
            yield y, plate
            y += int(plate.height)
            index += 1

    def set_around(self, index: int, above: float, below: float) -> None:
        """Make the heights exact for these distances from a band's top."""
        for indices, reach in (
            (range(index - 1, -1, -1), above),
            (range(index, len(self._heights)), below),
        ):
            for at in indices:
                reach -= self.plate(at).height
                if reach < 0:
                    break

    def toggle(self, folds: Iterable[Foldable]) -> None:
        self.sheet.opened.symmetric_difference_update(folds)
        self.sheet.refold()
        self._plates.clear()
        self._stack()

    def _stack(self) -> None:
        known, estimate = self._known, self.typesetter.estimate
        for band in self.sheet.bands:
            if band not in known:
                known[band] = estimate(band)
        self._heights = np.array([known[band] for band in self.sheet.bands], np.float64)
        self._tops = None

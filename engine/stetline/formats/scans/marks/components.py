"""The connected pieces of a black-and-white picture, and how to grow and shrink them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stetline.formats.scans.blobs import InkMask, Pixels, blobs_in


class Components:
    """Blobs whose pixels can be listed one blob at a time."""

    def __init__(self, mask: InkMask) -> None:
        self.left, self.top, self.right, self.bottom, self.area, *_ = blobs = blobs_in(mask)
        self.width, self.height = self.right - self.left, self.bottom - self.top
        self.count = len(self.area)
        self._runs, self._owner = blobs.runs, blobs.owner
        self._order = np.argsort(blobs.owner, kind="stable")
        self._firsts = np.searchsorted(blobs.owner[self._order], np.arange(self.count + 1))

    def pixels(self, piece: int) -> tuple[Pixels, Pixels]:
        """Its rows and its columns."""
        return self._pixels(self._order[self._firsts[piece] : self._firsts[piece + 1]])

    def pixels_of(self, chosen: InkMask) -> tuple[Pixels, Pixels]:
        return self._pixels(np.flatnonzero(chosen[self._owner]))

    def _pixels(self, runs: Pixels) -> tuple[Pixels, Pixels]:
        rows, starts, ends = (each[runs] for each in self._runs)
        lengths = ends - starts
        columns = np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
        return np.repeat(rows, lengths), columns


def grown(values: NDArray[Any], down: int, across: int) -> NDArray[Any]:
    """The greatest value within that many pixels each way."""
    return _spread(np.maximum, values, down, across)


def shrunk(values: NDArray[Any], down: int, across: int) -> NDArray[Any]:
    """The least value within that many pixels each way."""
    return _spread(np.minimum, values, down, across)


def _spread(choose: np.ufunc, values: NDArray[Any], down: int, across: int) -> NDArray[Any]:
    result = np.pad(values, ((down, down), (across, across)), "edge")
    for axis, reach in enumerate((down, across)):
        covered = 1
        while step := min(covered, 2 * reach + 1 - covered):
            if axis:
                result = choose(result[:, step:], result[:, :-step])
            else:
                result = choose(result[step:], result[:-step])
            covered += step
    return result

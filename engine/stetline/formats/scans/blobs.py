"""The connected patches of ink in a black-and-white picture."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

InkMask = NDArray[np.bool_]
Pixels = NDArray[np.intp]


class InkRuns(NamedTuple):
    """Level stretches of ink, row by row. Each ends before its `end`."""

    row: Pixels
    start: Pixels
    end: Pixels

    def painted(self, chosen: InkMask, shape: tuple[int, ...]) -> InkMask:
        starts, lengths = self.start[chosen], (self.end - self.start)[chosen]
        firsts = self.row[chosen] * shape[1] + starts - (np.cumsum(lengths) - lengths)
        mask = np.zeros(shape, np.bool_)
        mask.ravel()[np.repeat(firsts, lengths) + np.arange(lengths.sum())] = True
        return mask


class Blobs(NamedTuple):
    """Each has an item in the first five arrays. `right` and `bottom` lie just outside it."""

    left: Pixels
    top: Pixels
    right: Pixels
    bottom: Pixels
    area: Pixels
    runs: InkRuns
    owner: Pixels  # the blob of each run
    shape: tuple[int, ...]

    def painted(self, chosen: InkMask) -> InkMask:
        """A picture of the blobs for which `chosen` is true."""
        return self.runs.painted(chosen[self.owner], self.shape)


def runs_in(ink: InkMask) -> InkRuns:
    padded = np.pad(ink, ((0, 0), (1, 1)))
    rows, edges = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), ink.shape[1] + 1)
    return InkRuns(rows[::2], edges[::2], edges[1::2])


def blobs_in(ink: InkMask) -> Blobs:
    """Pixels that touch at a corner are connected."""
    runs = row, start, end = runs_in(ink)
    stride = ink.shape[1] + 2
    first = np.searchsorted(row * stride + end, (row + 1) * stride + start)
    counts = np.searchsorted(row * stride + start, (row + 1) * stride + end, "right") - first
    upper = np.repeat(np.arange(len(row)), counts)
    lower = np.arange(len(upper)) + np.repeat(first - (np.cumsum(counts) - counts), counts)
    roots, owner = np.unique(_roots(len(row), upper, lower), return_inverse=True)
    left, right, bottom = start[roots], end[roots], row[roots]
    np.minimum.at(left, owner, start)
    np.maximum.at(right, owner, end)
    np.maximum.at(bottom, owner, row)
    area = np.bincount(owner, end - start, len(roots)).astype(np.intp)
    return Blobs(left, row[roots], right, bottom + 1, area, runs, owner, ink.shape)


def _roots(count: int, a: Pixels, b: Pixels) -> Pixels:
    """The lowest item that each is linked to, through the pairs in `a` and `b`."""
    root = np.arange(count)
    while len(a):
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(higher := root[root], root):
            root = higher
        apart = root[a] != root[b]
        a, b = root[a[apart]], root[b[apart]]
    return root

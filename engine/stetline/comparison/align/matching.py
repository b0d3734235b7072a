"""What two sequences of ids have in common, at a cost that is capped."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from rapidfuzz.distance import LCSseq

from stetline.comparison.align.anchors import Anchors, TokenMatch, chained
from stetline.comparison.prepare.version import Extent

# The longest common subsequence is exact up to this many ids a side, at a bit for each pair.
WINDOW = 8000
# Beyond this many pairs it scatters, so unique stretches are looked for first.
ANCHORED_ABOVE = 500 * 500
ANCHOR_ROUNDS = 3  # Each round may read everything again.


def common_prefix(old: Sequence[int], new: Sequence[int], a: Extent, b: Extent) -> int:
    limit, length = min(a.end - a.start, b.end - b.start), 0
    while length < limit and old[a.start + length] == new[b.start + length]:
        length += 1
    return length


def common_suffix(old: Sequence[int], new: Sequence[int], a: Extent, b: Extent) -> int:
    limit, length = min(a.end - a.start, b.end - b.start), 0
    while length < limit and old[a.end - length - 1] == new[b.end - length - 1]:
        length += 1
    return length


def gaps(matches: Iterable[TokenMatch], a: Extent, b: Extent) -> Iterator[tuple[Extent, Extent]]:
    """What lies before each match, and after the last."""
    old, new = a.start, b.start
    for match in matches:
        yield Extent(old, match.old), Extent(new, match.new)
        old, new = match.old + match.length, match.new + match.length
    yield Extent(old, a.end), Extent(new, b.end)


def joined(matches: Iterable[TokenMatch]) -> list[TokenMatch]:
    """The matches without empty ones, and with those that touch made one."""
    result: list[TokenMatch] = []
    for match in matches:
        if result and match.old - result[-1].old == match.new - result[-1].new == result[-1].length:
            result[-1] = result[-1]._replace(length=result[-1].length + match.length)
        elif match.length:
            result.append(match)
    return result


def match_ids(
    old: Sequence[int],
    new: Sequence[int],
    a: Extent,
    b: Extent,
    anchors: Sequence[TokenMatch] = (),
    rounds: int = ANCHOR_ROUNDS,
) -> list[TokenMatch]:
    """Ascending matches between old[a] and new[b], which include the `anchors`."""
    found = list(anchors)
    for x, y in gaps(anchors, a, b):
        head = common_prefix(old, new, x, y)
        found.append(TokenMatch(x.start, y.start, head))
        x, y = Extent(x.start + head, x.end), Extent(y.start + head, y.end)
        tail = common_suffix(old, new, x, y)
        x, y = Extent(x.start, x.end - tail), Extent(y.start, y.end - tail)
        found.append(TokenMatch(x.end, y.end, tail))
        pairs = (x.end - x.start) * (y.end - y.start)
        if rounds and pairs > ANCHORED_ABOVE and (local := _local_anchors(old, new, x, y)):
            found += match_ids(old, new, x, y, local, rounds - 1)
        elif pairs:
            found += _subsequence(old, new, x, y)
    return joined(sorted(found))


def _local_anchors(
    old: Sequence[int], new: Sequence[int], a: Extent, b: Extent
) -> list[TokenMatch]:
    anchors = Anchors(np.array(old[a.start : a.end]), np.array(new[b.start : b.end]))
    return [TokenMatch(a.start + x, b.start + y, n) for x, y, n in chained(anchors.matches)]


def _subsequence(
    old: Sequence[int], new: Sequence[int], a: Extent, b: Extent
) -> Iterator[TokenMatch]:
    """Window by window, trusting only the first half of each but the last."""
    x, y = a.start, b.start
    while x < a.end and y < b.end:
        left, right = old[x : min(x + WINDOW, a.end)], new[y : min(y + WINDOW, b.end)]
        trusted = WINDOW if max(a.end - x, b.end - y) <= WINDOW else WINDOW // 2
        step = (0, 0)
        for block in LCSseq.editops(left, right).as_matching_blocks():
            if block.size and min(block.a, block.b) < trusted:
                yield TokenMatch(x + block.a, y + block.b, block.size)
                step = (block.a + block.size, block.b + block.size)
        if trusted == WINDOW:
            return
        if max(step) < trusted:
            step = (trusted, trusted)
        x, y = x + step[0], y + step[1]

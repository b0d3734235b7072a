"""Joins, intersects and subtracts ranges of offsets in a paragraph."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

Ranges = list[tuple[int, int]]  # in order, and apart


def overlapping(ranges: Ranges, start: int, end: int) -> Ranges:
    first = bisect_right(ranges, start, key=lambda each: each[1])
    last = bisect_left(ranges, end, key=lambda each: each[0])
    return ranges[first:last] if start < end else []


def united(ranges: Iterable[tuple[int, int]]) -> Ranges:
    """In order, with those that touch or overlap joined."""
    joined: Ranges = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        elif start < end:
            joined.append((start, end))
    return joined


def less(ranges: Ranges, taken: Ranges) -> Ranges:
    left: Ranges = []
    for start, end in ranges:
        for first, last in overlapping(taken, start, end):
            left += [(start, first)] * (start < first)
            start = last
        left += [(start, end)] * (start < end)
    return left

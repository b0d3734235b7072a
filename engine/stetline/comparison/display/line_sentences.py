"""Cuts a line where both versions stand between sentences: the only places a fold may end."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from stetline.comparison.result import Diff, Line, Op, Segment

Sentences = list[tuple[int, int]]


class LineSentence(NamedTuple):
    """One sentence; or several, where the versions disagree on a boundary."""

    segments: tuple[Segment, ...]
    sentences: int
    changed: bool


def sentence_count(diff: Diff, line: Line) -> int:
    """Of an unchanged line."""
    if line.new is None or not line.segments:
        return 0
    return _starting(diff.new.sentences(line.new), line.segments)


def line_sentences(diff: Diff, line: Line) -> list[LineSentence]:
    """Never empty, and together the whole line."""
    if line.old is None or line.new is None:
        return [LineSentence(line.segments, 0, True)]
    old, new = diff.old.sentences(line.old), diff.new.sentences(line.new)
    groups: list[list[Segment]] = []
    waiting: list[Segment] = []  # white space and typed numbers, which go with what follows
    for group in _cut(line.segments, old, new):
        waiting += group
        if _starting(new, group) or _starting(old, group, in_old=True):
            groups.append(waiting)
            waiting = []
    if groups:
        groups[-1] += waiting
    return [
        LineSentence(tuple(group), _starting(new, group), any(s.op is not Op.EQUAL for s in group))
        for group in groups or [waiting]
    ]


def typed_number_apart(
    diff: Diff, line: Line, segments: tuple[Segment, ...]
) -> tuple[tuple[Segment, ...], tuple[Segment, ...]]:
    """What stands before the paragraph's first sentence, such as "(a) ", and the rest."""
    first = segments[0]
    if line.old and line.new and first.old_start == first.new_start == 0:
        old, new = diff.old.sentences(line.old), diff.new.sentences(line.new)
        cut = new[0][0]
        if old and old[0][0] == cut <= first.new_end and line.new.text[:cut].strip():
            rest = (first._replace(old_start=cut, new_start=cut),) if cut < first.new_end else ()
            return (first._replace(old_end=cut, new_end=cut),), rest + segments[1:]
    return (), segments


def _cut(segments: tuple[Segment, ...], old: Sentences, new: Sentences) -> Iterator[list[Segment]]:
    group: list[Segment] = []
    for segment in segments:
        op, a, a_end, b, b_end, _ = segment
        if op is not Op.EQUAL or a_end - a != b_end - b:
            group.append(segment)
            continue
        shift = a - b
        starts = [start for start, _ in new[bisect_left(new, (b,)) : bisect_left(new, (b_end,))]]
        for cut in dict.fromkeys([*([b] if group else []), *starts, b_end]):
            if _is_between(new, cut) and _is_between(old, cut + shift):
                if b < cut:
                    group.append(Segment(op, b + shift, cut + shift, b, cut))
                if group:
                    yield group
                group, b = [], cut
        if b < b_end:
            group.append(Segment(op, b + shift, a_end, b, b_end))
    if group:
        yield group


def _is_between(sentences: Sentences, offset: int) -> bool:
    at = bisect_right(sentences, offset, key=lambda sentence: sentence[1])
    return at == len(sentences) or offset <= sentences[at][0]


def _starting(
    sentences: Sentences, segments: tuple[Segment, ...] | list[Segment], in_old: bool = False
) -> int:
    """How many sentences start within the segments."""
    if not segments:
        return 0
    first, last = segments[0], segments[-1]
    start, end = (first.old_start, last.old_end) if in_old else (first.new_start, last.new_end)
    return bisect_left(sentences, (end,)) - bisect_left(sentences, (start,))

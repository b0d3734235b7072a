"""Finds deleted text that was inserted elsewhere, edited or not."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stetline.comparison.align.anchors import Anchors, TokenMatch, chained
from stetline.comparison.align.word_diff import Stretch, WordDiffer
from stetline.comparison.prepare.version import Extent, Version
from stetline.document.progress import Progress
from stetline.tokens.tokenizer import Integers

SHORTEST_MOVE = 8  # words, unless it is a whole paragraph
# A stock phrase can be this long, so a shorter move must be most of what was deleted or inserted.
LONGEST_STOCK_PHRASE = 20
LONGEST_EDIT = 12  # tokens changed in a row inside one move; more makes two moves
MOSTLY = 0.6  # the share of its words that an edited paragraph keeps and is still the same one


class Move(NamedTuple):
    old: Extent  # text offsets
    new: Extent
    stretches: list[Stretch]


class _Loose(NamedTuple):
    """The deleted or the inserted tokens of one paragraph that stand together, less its mark."""

    start: int
    end: int
    paragraph: int
    whole: bool
    with_mark: bool


class _Found(NamedTuple):
    source: _Loose
    target: _Loose
    old: Extent  # tokens
    new: Extent
    whole: bool


def find_moves(differ: WordDiffer, edits: list[Stretch], progress: Progress) -> list[Move]:
    left = sorted(_loose(differ.old, (Extent(e.old_start, e.old_end) for e in edits)))
    right = sorted(_loose(differ.new, (Extent(e.new_start, e.new_end) for e in edits)))
    if not left or not right:
        return []
    search = _Search(differ, left, right, progress)
    search.identical_paragraphs()
    search.alike_passages()
    search.short_neighbours()
    return list(search.moves())


def _loose(version: Version, ranges: Iterable[Extent]) -> Iterator[_Loose]:
    for start, end in ranges:
        if start == end:
            continue
        first, last = bisect_left(version.starts, start), bisect_left(version.starts, end)
        for at in range(version.paragraph_at(start), version.paragraph_at(end - 1) + 1):
            begins, mark = version.first_tokens[at], version.first_tokens[at + 1] - 1
            a, b = max(first, begins), min(last, mark)
            with_mark = start <= version.first_offsets[at] and last > mark
            if a < b or with_mark:
                yield _Loose(a, b, at, (a, b) == (begins, mark), with_mark)


class _Search:
    def __init__(
        self, differ: WordDiffer, left: list[_Loose], right: list[_Loose], progress: Progress
    ) -> None:
        self.differ, self.old, self.new = differ, differ.old, differ.new
        self.left, self.right, self.progress = left, right, progress
        self.found: list[_Found] = []
        # One byte for each token; a whole paragraph takes its mark too, so a blank one counts.
        self.old_taken, self.new_taken = bytearray(len(self.old.ids)), bytearray(len(self.new.ids))

    def _take(self, source: _Loose, target: _Loose, a: Extent, b: Extent, whole: bool) -> bool:
        x, y = slice(a.start, a.end + whole), slice(b.start, b.end + whole)
        if any(self.old_taken[x]) or any(self.new_taken[y]):
            return False
        self.old_taken[x] = b"\1" * (x.stop - x.start)
        self.new_taken[y] = b"\1" * (y.stop - y.start)
        self.found.append(_Found(source, target, a, b, whole))
        return True

    def _take_whole(self, source: _Loose, target: _Loose) -> bool:
        return self._take(source, target, Extent(*source[:2]), Extent(*target[:2]), whole=True)

    def identical_paragraphs(self) -> None:
        """A short one counts only if it occurs once: "Name:" or "10" recurs without moving."""
        targets: defaultdict[bytes, deque[_Loose]] = defaultdict(deque)
        for target in self.right:
            if target.whole:
                targets[self.new.key(target.start, target.end)].append(target)
        counts = Counter(
            version.key(start, end - 1)
            for version in (self.old, self.new)
            for start, end in pairwise(version.first_tokens)
        )
        for source in self.left:
            key = self.old.key(source.start, source.end)
            if source.whole and targets.get(key):
                text = self.old.paragraphs[source.paragraph].text
                # Without its mark it was overwritten, as a cell's value is, and did not move.
                left = source.with_mark and targets[key][0].with_mark
                distinct = left and counts[key] == 2 and any(map(str.isalpha, text))
                if distinct or len(self.old.words(source.start, source.end)) >= SHORTEST_MOVE:
                    self._take_whole(source, targets[key].popleft())

    def alike_passages(self) -> None:
        left = [each for each in self.left if not self.old_taken[each.start]]
        right = [each for each in self.right if not self.new_taken[each.start]]
        if not left or not right:
            return
        unused = int(max(self.old.array.max(), self.new.array.max())) + 1
        old_ids, old_origins = _strung_together(self.old, left, unused)
        new_ids, new_origins = _strung_together(self.new, right, unused + len(left))
        seeds: defaultdict[tuple[_Loose, _Loose], list[TokenMatch]] = defaultdict(list)
        for a, b, length in Anchors(old_ids, new_ids).matches:
            p, q = bisect_right(old_origins, a) - 1, bisect_right(new_origins, b) - 1
            a, b = a - old_origins[p] + left[p].start, b - new_origins[q] + right[q].start
            seeds[left[p], right[q]].append(TokenMatch(a, b, length))
        by_weight = sorted(seeds.items(), key=lambda item: -sum(m.length for m in item[1]))
        for (source, target), matches in by_weight:
            self.progress.check()
            if not self._is_edited_paragraph(source, target, matches) or not self._take_whole(
                source, target
            ):
                self._take_parts(source, target, matches)

    def _is_edited_paragraph(self, source: _Loose, target: _Loose, seeds: list[TokenMatch]) -> bool:
        longer = max(source.end - source.start, target.end - target.start)
        if not (source.whole and target.whole) or 4 * sum(m.length for m in seeds) < longer:
            return False
        a, b = Extent(*source[:2]), Extent(*target[:2])
        words = max(len(self.old.words(*a)), len(self.new.words(*b)))
        return self._words(self.differ.matches(a, b)) >= max(MOSTLY * words, SHORTEST_MOVE / 2)

    def _take_parts(self, source: _Loose, target: _Loose, seeds: list[TokenMatch]) -> None:
        shorter = min(source.end - source.start, target.end - target.start)
        while sum(seed.length for seed in seeds) >= SHORTEST_MOVE:
            chain = chained(seeds)
            taken = False
            for cluster in _clusters(chain):
                first, last = cluster[0], cluster[-1]
                a = Extent(first.old, last.old + last.length)
                b = Extent(first.new, last.new + last.length)
                words, tokens = self._words(cluster), sum(m.length for m in cluster)
                dense = 2 * tokens >= max(a.end - a.start, b.end - b.start)
                telling = words >= LONGEST_STOCK_PHRASE or 2 * tokens >= shorter
                if words >= SHORTEST_MOVE and dense and telling:
                    taken |= self._take(source, target, a, b, whole=False)
            if not taken:
                return
            seeds = [m for m in seeds if not self.old_taken[m.old] and not self.new_taken[m.new]]

    def _words(self, matches: Iterable[TokenMatch]) -> int:
        return sum(len(self.old.words(a, a + length)) for a, _, length in matches)

    def short_neighbours(self) -> None:
        """A heading, blank line or small cell moves with the paragraph beside it."""
        left = {each.paragraph: each for each in self.left if each.with_mark}
        right = {each.paragraph: each for each in self.right if each.with_mark}
        for found in self.found:  # grows as it is read
            for step in (-1, 1) if found.whole else ():
                source = left.get(found.source.paragraph + step)
                target = right.get(found.target.paragraph + step)
                if source and target and self.old.key(*source[:2]) == self.new.key(*target[:2]):
                    self._take_whole(source, target)

    def moves(self) -> Iterator[Move]:
        """Paragraphs that moved together are one move."""
        current: Move | None = None
        for found in sorted(self.found, key=lambda each: each.old):
            move = self._move(found)
            if current and (current.old.end, current.new.end) == (move.old.start, move.new.start):
                current.stretches.extend(move.stretches)
                old = Extent(current.old.start, move.old.end)
                current = Move(old, Extent(current.new.start, move.new.end), current.stretches)
                continue
            if current:
                yield current
            current = move
        if current:
            yield current

    def _move(self, found: _Found) -> Move:
        old, new, a, b = self.old, self.new, found.old, found.new
        p, q = found.source.paragraph, found.target.paragraph
        if found.whole and found.source.with_mark and found.target.with_mark:
            x, y = old.offsets(p), new.offsets(q)
            return Move(x, y, self.differ.paragraphs(range(p, p + 1), range(q, q + 1)))
        x = Extent(old.starts[a.start], old.ends[a.end - 1])
        y = Extent(new.starts[b.start], new.ends[b.end - 1])
        return Move(x, y, self.differ.stretches(self.differ.matches(a, b), x, y))


def _strung_together(
    version: Version, runs: list[_Loose], unused: int
) -> tuple[Integers, list[int]]:
    """The runs' ids, each followed by an id of its own, and where each run starts."""
    ids: list[int] = []
    origins = []
    for number, run in enumerate(runs):
        origins.append(len(ids))
        ids += version.ids[run.start : run.end]
        ids.append(unused + number)
    return np.array(ids), origins


def _clusters(chain: list[TokenMatch]) -> Iterator[list[TokenMatch]]:
    cluster = chain[:1]
    for before, match in pairwise(chain):
        if max(match.old - before.old, match.new - before.new) - before.length > LONGEST_EDIT:
            yield cluster
            cluster = []
        cluster.append(match)
    yield cluster

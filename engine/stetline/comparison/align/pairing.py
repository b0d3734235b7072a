"""Decides which paragraphs, tables, rows or cells of two lists correspond."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from stetline.comparison.align.anchors import (
    SHORTEST_ANCHOR,
    AnchorCandidate,
    Anchors,
    heaviest_chain,
)
from stetline.comparison.align.links import (
    MOST_TOKEN_PAIRS,
    Unit,
    UnitLink,
    UnitList,
    between,
    shared_words,
    single,
    size_of,
)
from stetline.comparison.align.matching import common_prefix, common_suffix, match_ids
from stetline.comparison.align.repeats import without_false_moves
from stetline.comparison.align.splits import Splits
from stetline.comparison.prepare.version import Extent, Version
from stetline.document.progress import Progress
from stetline.numbering.grammar import typed_number

# The share of their words that two units need in common. Unrelated legal prose shares a quarter.
ALIKE = 0.4
# Unique tokens in common that tie a short unit to a long one, and that tie any two units.
TYING_PART, TYING_ANY = 8, 25
MOST_UNIT_PAIRS = 250_000  # that one table of likenesses may cost
SHORT_ENTRY = 6  # words
MOSTLY_LEVEL = 0.9  # of units equal in place; any lower, and a shifted reading may be better
REWORDED_WORDS = 4  # the fewest that a reworded table or row keeps


def best_pairs(gains: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The ascending pairs of a row and a column whose gains add up to the most."""
    i, j = gains.shape
    best = np.zeros((i + 1, j + 1))
    for row, gain in enumerate(gains):
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], best[row, :-1] + gain))
    pairs = []
    while best[i, j]:
        if best[i, j] == best[i - 1, j]:
            i -= 1
        elif best[i, j] == best[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            pairs.append((i, j))
    return pairs[::-1]


class Pairing:
    """Equal ends first, then unique matches, then likeness in the gaps that those leave."""

    def __init__(
        self,
        old: Version,
        new: Version,
        anchors: Anchors,
        left: Sequence[Unit],
        right: Sequence[Unit],
        progress: Progress,
    ) -> None:
        self.old, self.new, self.anchors, self.progress = old, new, anchors, progress
        self.left, self.right = left, right
        keys: dict[Hashable, int] = {}
        self.left_keys, self.right_keys = (
            [
                keys.setdefault((u.is_paragraph, version.key(u.start, u.end)), len(keys))
                for u in units
            ]
            for version, units in ((old, left), (new, right))
        )
        self.left_moved: set[int] = set()
        self.right_moved: set[int] = set()
        self._sides = UnitList(old, left, self.left_moved), UnitList(new, right, self.right_moved)

    def links(self, fixed: Sequence[UnitLink] = ()) -> list[UnitLink]:
        splits = Splits(self._sides)
        links = self._filled(fixed, self._anchored, self._alike)
        keys = self.left_keys, self.right_keys
        links = without_false_moves(self._sides, keys, links, fixed, self._alike_between)
        return splits.widened(self._filled(links, splits.found, self._reworded, self._only_choice))

    def _filled(
        self, known: Sequence[UnitLink], *steps: Callable[[UnitLink], list[UnitLink]]
    ) -> list[UnitLink]:
        """With the links that each step in turn finds in the gaps."""
        links = list(known)
        for step in steps:
            for gap in between(links, range(len(self.left)), range(len(self.right))):
                if gap.old and gap.new:
                    ends, gap = self._equal_ends(gap)
                    links += ends + (step(gap) if gap.old and gap.new else [])
            links.sort(key=lambda link: link.old.start)
        return links

    def _alike_between(self, links: list[UnitLink]) -> list[UnitLink]:
        return self._filled(links, self._alike)

    def _equal_ends(self, gap: UnitLink) -> tuple[list[UnitLink], UnitLink]:
        head = common_prefix(self.left_keys, self.right_keys, *gap.extents())
        links = list(map(single, gap.old[:head], gap.new[:head]))
        gap = UnitLink(gap.old[head:], gap.new[head:])
        tail = common_suffix(self.left_keys, self.right_keys, *gap.extents())
        old_end, new_end = len(gap.old) - tail, len(gap.new) - tail
        links += map(single, gap.old[old_end:], gap.new[new_end:])
        return links, UnitLink(gap.old[:old_end], gap.new[:new_end])

    def _anchored(self, gap: UnitLink) -> list[UnitLink]:
        ties = {pair: tie for pair, tie in self._evidence(gap).items() if self._ties(pair, tie)}
        pairs, candidates = list(ties), list(ties.values())
        links: list[UnitLink] = []
        weight = 0
        for index in heaviest_chain(candidates):
            (p, q), last = pairs[index], links[-1] if links else None
            if last is None or (p >= last.old.stop and q >= last.new.stop):
                links.append(single(p, q))
            elif all(self.left[i].is_paragraph for i in range(last.old.stop - 1, p + 1)) and all(
                self.right[i].is_paragraph for i in range(last.new.stop - 1, q + 1)
            ):
                links[-1] = UnitLink(range(last.old.start, p + 1), range(last.new.start, q + 1))
            elif candidates[index].weight > weight and len(last.old) == len(last.new) == 1:
                links[-1] = single(p, q)
            else:
                continue
            weight = candidates[index].weight
        left_linked = {p for link in links for p in link.old}
        right_linked = {q for link in links for q in link.new}
        for (p, q), tie in ties.items():
            most = 2 * tie.weight >= max(size_of(self.left[p]), size_of(self.right[q]))
            if most and tie.weight >= TYING_PART and p not in left_linked and q not in right_linked:
                self.left_moved.add(p)
                self.right_moved.add(q)
        return links

    def _evidence(self, gap: UnitLink) -> dict[tuple[int, int], AnchorCandidate]:
        """For each pair of units, how many uniquely matched tokens they share, and where."""
        left, right = self.left, self.right
        found: dict[tuple[int, int], AnchorCandidate] = {}
        for a, b, length in self.anchors.within(
            self._sides[0].cover(gap.old), self._sides[1].cover(gap.new)
        ):
            p = bisect_right(left, a, key=lambda unit: unit.end)
            q = bisect_right(right, b, key=lambda unit: unit.end)
            while length:
                n = min(length, left[p].end - a, right[q].end - b)
                if n >= SHORTEST_ANCHOR or 1 < n == size_of(left[p]) == size_of(right[q]):
                    x, _, y, y_end, weight = found.get((p, q), (a, a, b, b, 0))
                    found[p, q] = AnchorCandidate(
                        x, a + n, min(y, b), max(y_end, b + n), weight + n
                    )
                a, b, length = a + n, b + n, length - n
                p, q = p + (a == left[p].end), q + (b == right[q].end)
        return found

    def _ties(self, pair: tuple[int, int], tie: AnchorCandidate) -> bool:
        left, right = self.left[pair[0]], self.right[pair[1]]
        shorter, longer = sorted((size_of(left), size_of(right)))
        if (tie.old_start, tie.new_start) == (left.start, right.start):
            spare = self._spare_tokens(left)
            tie, shorter, longer = (
                tie._replace(weight=tie.weight - spare),
                shorter - spare,
                longer - spare,
            )
        # One ends as the other starts, where a paragraph mark was moved.
        shifted = (tie.old_end, tie.new_start) == (left.end - 1, right.start) or (
            (tie.new_end, tie.old_start) == (right.end - 1, left.start)
        )
        free = pair[0] not in self.left_moved and pair[1] not in self.right_moved
        return (
            free
            and left.is_paragraph == right.is_paragraph
            and (
                tie.weight >= TYING_ANY
                or 2 * tie.weight >= longer
                or ((shifted or 2 * tie.weight >= shorter) and tie.weight >= TYING_PART)
            )
        )

    def _spare_tokens(self, unit: Unit) -> int:
        """Those of a number such as “第一条”, which may be half of a heading."""
        origin = self.old.starts[unit.start]
        if self.old.text[origin].isascii():
            return 0
        _, length = typed_number(self.old.text[origin : self.old.ends[unit.end - 1]])
        return bisect_left(self.old.starts, origin + length, unit.start, unit.end) - unit.start

    def _alike(self, gap: UnitLink, exact_first: bool = True) -> list[UnitLink]:
        self.progress.check()
        if not gap.old or not gap.new:
            return []
        tokens = size_of(self._sides[0].cover(gap.old)) * size_of(self._sides[1].cover(gap.new))
        if len(gap.old) * len(gap.new) <= MOST_UNIT_PAIRS and tokens <= MOST_TOKEN_PAIRS:
            return self._most_alike(gap)
        if exact_first:
            links = self._equal(gap)
            rest = between(links, *gap)
        elif len(gap.old) == len(gap.new) == 1:
            return []
        else:
            p, q = len(gap.old) // 2, len(gap.new) // 2
            links, rest = (
                [],
                [UnitLink(gap.old[:p], gap.new[:q]), UnitLink(gap.old[p:], gap.new[q:])],
            )
        return links + [link for each in rest for link in self._alike(each, exact_first=False)]

    def _equal(self, gap: UnitLink) -> list[UnitLink]:
        """Among units that repeat, those that stand level are preferred to any other reading."""
        left, right = self.left_keys, self.right_keys
        if len(gap.old) == len(gap.new):
            level = [single(p, q) for p, q in zip(*gap, strict=True) if left[p] == right[q]]
            if len(level) >= MOSTLY_LEVEL * len(gap.old):
                return level
        matches = match_ids(left, right, *gap.extents())
        return [single(a + n, b + n) for a, b, length in matches for n in range(length)]

    def _most_alike(self, gap: UnitLink) -> list[UnitLink]:
        rows = [p for p in gap.old if p not in self.left_moved]
        columns = [q for q in gap.new if q not in self.right_moved]
        if not rows or not columns:
            return []
        left = [_likeness_ids(self.old, self.left[p]) for p in rows]
        right = [_likeness_ids(self.new, self.right[q]) for q in columns]
        shared = cdist(left, right, scorer=LCSseq.similarity, dtype=np.int32)
        m, n = np.array([len(w) for w in left])[:, None], np.array([len(w) for w in right])
        likeness = 2 * shared / np.maximum(m + n, 1)
        contained = (shared >= 4) & (shared >= 0.8 * np.minimum(m, n)) & (likeness >= ALIKE / 2)
        same_kind = np.equal.outer(
            [self.left[p].is_paragraph for p in rows],
            [self.right[q].is_paragraph for q in columns],
        )
        # Short entries that open alike, as "Term: 2 years" and "Term: 6 months" do.
        labelled = (np.maximum(m, n) <= SHORT_ENTRY) & np.equal.outer(
            [_opening(self.old, self.left[p]) for p in rows],
            [_opening(self.new, self.right[q]) for q in columns],
        )
        gains = shared * likeness * (same_kind & (contained | labelled | (likeness >= ALIKE)))
        return [single(rows[i], columns[j]) for i, j in best_pairs(gains)]

    def _only_choice(self, gap: UnitLink) -> list[UnitLink]:
        """One unit in another's place was rewritten, however little they share."""
        p, q = gap.old.start, gap.new.start
        if len(gap.old) > 1 or len(gap.new) > 1 or p in self.left_moved or q in self.right_moved:
            return []
        return [gap] if self.left[p].is_paragraph == self.right[q].is_paragraph else []

    def _reworded(self, gap: UnitLink) -> list[UnitLink]:
        """Tables or rows with little left but their opening, or with no rival for the place."""
        before, after = (
            {
                at: _opening(side.version, side.units[at])
                for at in indices
                if not side.units[at].is_paragraph and at not in side.moved
            }
            for side, indices in zip(self._sides, gap, strict=True)
        )
        if len(before) == len(after) == 1:
            link = single(*before, *after)
            shorter = min(len(self._sides[0].words(link.old)), len(self._sides[1].words(link.new)))
            needed = max(REWORDED_WORDS, ALIKE / 2 * shorter)
            opens_alike = [*before.values()] == [*after.values()]
            return [link] if opens_alike or shared_words(self._sides, link) >= needed else []
        old, new = list(before), list(after)
        openings = list(before.values()), list(after.values())
        matches = match_ids(*openings, Extent(0, len(old)), Extent(0, len(new)))
        links = (single(old[a + n], new[b + n]) for a, b, length in matches for n in range(length))
        return [link for link in links if shared_words(self._sides, link) >= REWORDED_WORDS]


def _opening(version: Version, unit: Unit) -> int:
    return hash(tuple(version.ids[unit.start : min(unit.start + 2, unit.end)])) % 2**61


def _likeness_ids(version: Version, unit: Unit) -> list[int]:
    """Its words; or its marks, kept apart from any word's id, if it has none."""
    words = version.words(unit.start, unit.end)
    return words or [each + 2**31 for each in version.unmarked(unit.start, unit.end)]

"""Text that repeats may be tied to the wrong copy of itself, and would then seem to have moved."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from stetline.comparison.align.anchors import SHORTEST_ANCHOR, AnchorCandidate, heaviest_chain
from stetline.comparison.align.links import (
    UnitLink,
    UnitList,
    between,
    shared_words,
    single,
    size_of,
)
from stetline.comparison.align.matching import match_ids
from stetline.comparison.prepare.version import Extent

Sides = tuple[UnitList, UnitList]
UnitKeys = tuple[Sequence[int], Sequence[int]]  # equal for units with the same tokens


def without_false_moves(
    sides: Sides,
    keys: UnitKeys,
    links: list[UnitLink],
    fixed: Sequence[UnitLink],
    complete: Callable[[list[UnitLink]], list[UnitLink]],
) -> list[UnitLink]:
    """The links, changed wherever another choice of copies keeps more and gives up nothing.

    Those that are `fixed` stay. `complete` adds the links between units that are only alike.
    """
    if not _strands_a_copy(sides, keys, links):
        return links
    # Where both readings keep as many words, the first stands.
    weights = {link: len(links) * shared_words(sides, link) for link in _equal(sides, keys)}
    weights |= {link: len(links) * shared_words(sides, link) + 1 for link in links}
    weights |= dict.fromkeys(fixed, sum(weights.values()))
    choices = list(weights)
    candidates = [
        AnchorCandidate(a.start, a.stop, b.start, b.stop, weight)
        for (a, b), weight in weights.items()
    ]
    others = complete([choices[at] for at in heaviest_chain(candidates, overlapping=False)])

    def unchanged(reading: list[UnitLink]) -> Counter[int]:
        pairs = ((keys[0][old[0]], keys[1][new[0]], old[0]) for old, new in reading)
        return Counter(a for a, b, at in pairs if a == b and _is_telling(sides[0], at))

    common = set(links) & set(others)
    result = list(common)
    for first, second in zip(_apart(links, common), _apart(others, common), strict=True):
        result += second if unchanged(second) > unchanged(first) else first
    return sorted(result, key=lambda link: link.old.start)


def _strands_a_copy(sides: Sides, keys: UnitKeys, links: list[UnitLink]) -> bool:
    """Whether a unit that repeats is both deleted and inserted."""
    gaps = between(links, range(len(keys[0])), range(len(keys[1])))
    stranded = {keys[0][at] for gap in gaps for at in gap.old if _is_telling(sides[0], at)}
    stranded &= {keys[1][at] for gap in gaps for at in gap.new}
    return sum(key in stranded for side in keys for key in side) > 2 * len(stranded)


def _is_telling(side: UnitList, at: int) -> bool:
    return size_of(side.units[at]) > SHORTEST_ANCHOR


def _equal(sides: Sides, keys: UnitKeys) -> Iterator[UnitLink]:
    """The most units that follow each other unchanged, not counting the short ones."""
    old, new = ([at for at in range(len(side.units)) if _is_telling(side, at)] for side in sides)
    ids = [keys[0][at] for at in old], [keys[1][at] for at in new]
    for a, b, length in match_ids(*ids, Extent(0, len(old)), Extent(0, len(new))):
        yield from map(single, old[a : a + length], new[b : b + length])


def _apart(links: list[UnitLink], common: set[UnitLink]) -> list[list[UnitLink]]:
    """The other links before each common one, and after the last."""
    groups: list[list[UnitLink]] = [[]]
    for link in links:
        if link in common:
            groups.append([])
        else:
            groups[-1].append(link)
    return groups

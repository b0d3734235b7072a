"""Pairs a table's rows and columns, so that a cell is compared with the one in its place."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from stetline.comparison.align.links import Unit, UnitLink, between, single
from stetline.comparison.align.matching import match_ids
from stetline.comparison.align.pairing import Pairing, best_pairs
from stetline.comparison.align.word_diff import WordDiffer
from stetline.comparison.prepare.version import Extent, Version
from stetline.document.model import Row, paragraphs_in
from stetline.document.progress import Progress
from stetline.numbering.grammar import typed_number

LONGEST_LABEL = 100  # letters; a longer first cell is a clause, and pairs by its words
VOTING_ROWS = 50  # that decide which columns correspond; more only take time

TableShape = tuple[int, int]  # a row's number of cells in each version


def paired_rows(
    differ: WordDiffer, left: Sequence[Row], right: Sequence[Row], progress: Progress
) -> list[UnitLink]:
    """A row is known by its label first, for its figures may all change or go to another row."""
    old, new = differ.old, differ.new
    before, after = _labels(left), _labels(right)
    a = [p for label, p in before.items() if label in after]
    b = [q for label, q in after.items() if label in before]
    partners = [after[label] for label in before if label in after]
    matches = match_ids(partners, b, Extent(0, len(a)), Extent(0, len(b)))
    fixed = [single(a[x + n], b[y + n]) for x, y, length in matches for n in range(length)]
    old_units, new_units = (
        [Unit(*version.extent(row), False) for row in rows]
        for version, rows in ((old, left), (new, right))
    )
    pairing = Pairing(old, new, differ.anchors, old_units, new_units, progress)
    pairing.left_moved.update(a)
    pairing.right_moved.update(b)
    return pairing.links(fixed)


def _labels(rows: Sequence[Row]) -> dict[str, int]:
    """The rows that start with words of their own, and not with a serial number."""
    labels = []
    for row in rows:
        texts = (p.text.strip() for cell in row.cells[:2] for p in paragraphs_in(cell.blocks))
        worded = (t for t in texts if any(map(str.isalpha, t)) and typed_number(f"{t} A")[0] != t)
        label = next(worded, "")
        labels.append(label if len(row.cells) > 1 and len(label) <= LONGEST_LABEL else "")
    counts = Counter(labels)
    return {label: at for at, label in enumerate(labels) if label and counts[label] == 1}


def paired_columns(
    old: Version, new: Version, rows: Sequence[tuple[Row, Row]]
) -> dict[TableShape, list[UnitLink]]:
    """One pairing of cells for all rows of a shape, so that a column comes or goes as a whole."""
    by_shape: defaultdict[TableShape, list[tuple[Row, Row]]] = defaultdict(list)
    for left, right in rows:
        by_shape[len(left.cells), len(right.cells)].append((left, right))
    result = {}
    for (m, n), alike in by_shape.items():
        links = []
        if m != n:
            votes = [_likeness(old, new, *pair) for pair in alike[:VOTING_ROWS]]
            # The top row names the columns, and an equal name outvotes all the figures below it.
            gains = sum(votes, len(votes) * (votes[0] == 1))
            links = [single(*pair) for pair in best_pairs(gains)]
        links += [link for gap in between(links, range(m), range(n)) for link in map(single, *gap)]
        result[m, n] = sorted(links, key=lambda link: link.old.start)
    return result


def _likeness(old: Version, new: Version, left: Row, right: Row) -> NDArray[np.float64]:
    before, after = (
        [version.words(*version.extent(cell)) for cell in row.cells]
        for version, row in ((old, left), (new, right))
    )
    return np.array(
        [[Indel.normalized_similarity(a, b) if a else 0.0 for b in after] for a in before]
    )

"""Pairs the documents of two folders by their wording.

Contracts made from one form share nearly all their phrases. So a document's partner is looked for
by its rarest phrases, and a pair is sure only if no other document fits nearly as well.
"""

import re
import unicodedata
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.formats.unwrapping import UNSPACED

Phrases = NDArray[np.uint64]  # hashes, sorted and distinct

WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
PHRASE_WORDS = 3
MIXER = np.uint64(0x9E3779B97F4A7C15)
MOST_VOTES = 20_000  # for each document, so that the time grows only with their number
SHORTLIST = 5
# Shares of their phrases that two documents have in common.
UNRELATED, SURE = 0.15, 0.5
CLEAR_LEAD = 3  # times as many phrases must speak for a partner as for its rival


class DocumentPair(NamedTuple):
    old: int
    new: int
    is_sure: bool


def phrases_of(document: Document) -> Phrases:
    text = unicodedata.normalize("NFKC", " ".join(p.text for p in document.paragraphs)).casefold()
    words = np.array([zlib.crc32(word.encode()) for word in WORD.findall(text)], np.uint64)
    hashes = words
    for step in range(1, min(PHRASE_WORDS, len(words))):
        hashes = hashes[:-1] * MIXER + words[step:]
    return np.unique(hashes)


def paired(
    old: Sequence[Phrases], new: Sequence[Phrases], progress: Progress
) -> list[DocumentPair]:
    """Each document is in one pair at most. The likest are paired first."""
    partners = dict(_equal(old, new))
    equal, taken = set(partners), set(partners.values())
    rivals = _shortlists(old, new, progress), _shortlists(new, old, progress)
    while True:  # A document whose whole shortlist was taken looks again among the rest.
        left = [at for at in range(len(old)) if at not in partners]
        right = [at for at in range(len(new)) if at not in taken]
        lists = _shortlists([old[a] for a in left], [new[b] for b in right], progress)
        likeness: dict[tuple[int, int], float] = {}
        for a, listed in zip(left, lists, strict=True):
            progress.check()
            likeness |= {(a, right[at]): _likeness(old[a], new[right[at]]) for at in listed}
        before = len(partners)
        for a, b in sorted(likeness, key=lambda pair: -likeness[pair]):
            if likeness[a, b] >= UNRELATED and a not in partners and b not in taken:
                partners[a] = b
                taken.add(b)
        if len(partners) == before:
            break

    def is_sure(a: int, b: int) -> bool:
        progress.check()
        return a in equal or (
            _likeness(old[a], new[b]) >= SURE
            and all(_leads(old[a], new[b], new[at]) for at in rivals[0][a] if at != b)
            and all(_leads(new[b], old[a], old[at]) for at in rivals[1][b] if at != a)
        )

    return [DocumentPair(a, b, is_sure(a, b)) for a, b in sorted(partners.items())]


def _equal(old: Sequence[Phrases], new: Sequence[Phrases]) -> Iterator[tuple[int, int]]:
    waiting = defaultdict[bytes, deque[int]](deque)
    for b, phrases in enumerate(new):
        waiting[phrases.tobytes()].append(b)
    for a, phrases in enumerate(old):
        if len(phrases) and (alike := waiting.get(phrases.tobytes())):
            yield a, alike.popleft()


def _shortlists(
    seeking: Sequence[Phrases], among: Sequence[Phrases], progress: Progress
) -> list[list[int]]:
    """Each phrase votes for the documents that have it: the fewer they are, the more it counts."""
    if len(among) <= SHORTLIST:
        return [list(range(len(among)))] * len(seeking)
    index = np.concatenate(among)
    order = np.argsort(index, kind="stable")
    index, owners = index[order], np.repeat(np.arange(len(among)), list(map(len, among)))[order]
    lists = []
    for at, phrases in enumerate(seeking):
        progress.check()
        starts = np.searchsorted(index, phrases)
        counts = np.searchsorted(index, phrases, "right") - starts
        rarest = np.argsort(counts, kind="stable")
        rarest = rarest[np.cumsum(counts[rarest]) <= MOST_VOTES]
        starts, counts = starts[rarest], counts[rarest]
        places = np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        voted, which = np.unique(owners[places], return_inverse=True)
        votes = np.bincount(which, 1 / np.repeat(counts, counts))
        tie_break = (voted - at) % len(among)  # so that many copies do not all list the same few
        lists.append(voted[np.lexsort((tie_break, -votes))[:SHORTLIST]].tolist())
    return lists


def _held(phrases: Phrases, by: Phrases) -> NDArray[np.bool_]:
    return np.searchsorted(by, phrases, "right") > np.searchsorted(by, phrases)


def _likeness(one: Phrases, other: Phrases) -> float:
    shared = int(_held(one, other).sum())
    return shared / max(len(one) + len(other) - shared, 1)


def _leads(own: Phrases, partner: Phrases, rival: Phrases) -> bool:
    """Judged by the phrases that only one of the two has."""
    in_partner, in_rival = _held(own, partner), _held(own, rival)
    for_partner, for_rival = (in_partner & ~in_rival).sum(), (in_rival & ~in_partner).sum()
    return bool(for_partner > CLEAR_LEAD * for_rival)

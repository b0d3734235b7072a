"""Gives each change an id that is the same whenever its two files are compared."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b

from stetline.comparison.result import Change

_COUNT = re.compile(r", [\d,]+ \w+$")


def with_ids(changes: Iterable[Change]) -> Iterator[Change]:
    """Those that read alike are told apart by their order.

    Their count goes into the id too, so that none takes another's id where there is one more.
    """
    listed = [(change, wording(change)) for change in changes]
    alike, seen = Counter(words for _, words in listed), Counter[object]()
    for change, words in listed:
        seen[words] += 1
        name = ascii((words, seen[words], alike[words])).encode()
        yield replace(change, id=blake2b(name, digest_size=8).hexdigest())


def wording(change: Change) -> tuple[str, str, str]:
    """A change of layout has no words, and is known by its summary, less the count."""
    return change.kind, change.old or _COUNT.sub("", change.summary) * (not change.new), change.new


def same_changes(listed: Sequence[Change], again: Sequence[Change]) -> Iterator[tuple[str, str]]:
    """Pairs of ids, where the same texts were compared again in another form.

    A change that reads otherwise there is known by its place after one that both lists have.
    """
    shared = {each.id for each in listed} & {each.id for each in again}
    yield from ((each.id, each.id) for each in listed if each.id in shared)
    gaps: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, changes in enumerate((listed, again)):
        last = ""
        for change in changes:
            if change.id in shared:
                last = change.id
            else:
                gaps[last][side].append(change.id)
    for before, after in gaps.values():
        if len(before) == len(after):
            yield from zip(before, after, strict=True)
        else:
            yield from ((a, b) for a in before for b in after)

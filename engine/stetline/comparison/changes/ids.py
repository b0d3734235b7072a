"""Gives each change an id that is the same whenever its two files are compared."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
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


def same_changes(listed: Sequence[Change], again: Sequence[Change]) -> dict[str, list[str]]:
    """From ids to those that the changes have where the texts were compared in another form.

    They differ where text or a PDF was made into a Word file, or where hidden text was left out.
    """
    before, after = ([each.id for each in changes] for changes in (listed, again))
    if before == after:
        return {key: [key] for key in before}
    same: dict[str, list[str]] = {}
    matcher = SequenceMatcher(None, list(map(wording, listed)), list(map(wording, again)), False)
    for _, a, a_end, b, b_end in matcher.get_opcodes():
        if a_end - a == b_end - b:
            same |= {before[at]: [after[at - a + b]] for at in range(a, a_end)}
        else:
            same |= dict.fromkeys(before[a:a_end], after[b:b_end])
    return same

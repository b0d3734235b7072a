"""The word index that follows a reporter's last page. Nobody spoke it, so it is left out."""

import re
from collections.abc import Sequence
from itertools import pairwise

FEWEST_CITES = 10
WORDS_TO_A_CITE = 2  # at most; an index has under one, and testimony about times has many

_CITE = re.compile(r"(?<![\d:])[1-9]\d{0,3}:[1-9]\d?(?![\d:])")
_LINE_NUMBER = re.compile(r"\s{0,40}(?:[\d:]{5,8}(?: ?[AP]M)?\s{1,20})?(\d{1,2})(?:\s|$)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_HEAD = re.compile(r"|\D|page\s{0,9}1|.{0,80}(?:index|concordance).{0,80}", re.IGNORECASE)


def word_index_start(lines: Sequence[str]) -> int | None:
    """Its first line, if all that follows the numbered lines is words and their cites."""
    end = _end_of_numbered(lines)
    first = next((at for at in range(end, len(lines)) if _CITE.search(lines[at])), None)
    if not end or first is None:
        return None
    index = "\n".join(lines[first:])
    cites = len(_CITE.findall(index))
    if cites < FEWEST_CITES or len(_WORD.findall(index)) > WORDS_TO_A_CITE * cites:
        return None
    if feeds := [at for at in range(end, first) if lines[at] == "\f"]:
        return feeds[-1]
    while first > end and _HEAD.fullmatch(lines[first - 1].strip()):
        first -= 1
    return first


def _end_of_numbered(lines: Sequence[str]) -> int:
    """An index lists numbers too, but with nothing beside them but their cites."""
    numbered = [
        (at, int(found[1]))
        for at, line in enumerate(lines)
        if (found := _LINE_NUMBER.match(line))
        if _WORD.search(line) or not _CITE.search(line)
    ]
    steps = (at + 1 for (_, earlier), (at, number) in pairwise(numbered) if number == earlier + 1)
    return max(steps, default=0)

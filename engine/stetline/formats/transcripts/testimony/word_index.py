"""The word index that follows a reporter's last page. Nobody spoke it, so it is left out."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from stetline.formats.transcripts.speakers import is_question_or_answer
from stetline.formats.transcripts.speech import Cue, ends_sentence

FEWEST_CITES = 10
FEWEST_ENTRIES = 3  # of a short index with no title
WORDS_TO_A_CITE = 2  # at most; an index has under one, and testimony about times has many
IN_ORDER = 0.8  # the share of an index's words that must follow the alphabet

_CITE = re.compile(r"(?<![\d:/])[1-9]\d{0,3}[:/]\d\d?(?![\d:/])")
_LINE_NUMBER = re.compile(r"\s{0,40}(?:[\d:]{5,8}(?: ?[AP]M)?\s{1,20})?(\d{1,2})(?:\s|$)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_HEAD = re.compile(r"|\D|page\s{0,9}1|.{0,80}(?:index|concordance).{0,80}", re.IGNORECASE)
_TITLE = re.compile(
    r"\W*(?:(?:key|word|keyword|alphabetical|master|transcript) ?){0,2}(?:index|concordance|list)"
    r"(?: (?:of|to) (?:key ?)?words)?\W*",
    re.IGNORECASE,
)
_COUNT = re.compile(r"[(\[]\d{1,4}[)\]]")
_LONE_WORD = re.compile(r"[-<\[ ]*[\w'’$-]+[->\] ]*")


def word_index_start(lines: Sequence[str]) -> int | None:
    """Its first line, if all that follows the numbered lines is words and their cites."""
    end = _end_of_numbered(lines)
    first = next((at for at in range(end, len(lines)) if _CITE.search(lines[at])), None)
    if not end or first is None or not is_word_index(lines[first:]):
        return None
    if feeds := [at for at in range(end, first) if lines[at] == "\f"]:
        return feeds[-1]
    while first > end and (
        _HEAD.fullmatch(lines[first - 1].strip()) or _COUNT.search(lines[first - 1])
    ):
        first -= 1
    return first


def is_word_index(lines: Sequence[str]) -> bool:
    text = "\n".join(lines)
    cites = len(_CITE.findall(text))
    return cites >= FEWEST_CITES and len(_WORD.findall(text)) <= WORDS_TO_A_CITE * cites


def without_short_index(cues: list[Cue]) -> list[Cue]:
    """One that is set on numbered lines like the testimony, or is too short to tell by its bulk."""
    kept: list[Cue] = []
    for is_listed, group in groupby(cues, lambda cue: _may_be_listed(cue.text)):
        run = list(group)
        kept += _not_of_index(run, kept[-1].text) if is_listed and kept else run
    return kept


def _may_be_listed(text: str) -> bool:
    if len(text) > 200:
        return False
    if _LONE_WORD.fullmatch(text) or _TITLE.fullmatch(text):
        return True
    entries = max(len(_CITE.findall(text)), len(_COUNT.findall(text)))
    if not entries or text[-1] in ".?" or _has_label(text):
        return False
    return len(_WORD.findall(text)) <= entries + WORDS_TO_A_CITE


def _has_label(text: str) -> bool:
    return is_question_or_answer(text) and text[1] in ".:"


def _not_of_index(run: list[Cue], before: str) -> list[Cue]:
    title = next((at for at, cue in enumerate(run) if _TITLE.fullmatch(cue.text)), None)
    if title is not None and any(_CITE.search(cue.text) for cue in run[title:]):
        start = title
    else:
        words = [found[0].lower() for cue in run if (found := _WORD.match(cue.text))]
        in_order = sum(a < b for a, b in pairwise(words)) >= IN_ORDER * (len(words) - 1)
        entries = min(len(words), sum(_CITE.search(cue.text) is not None for cue in run))
        # After a colon or in mid-sentence, a speaker is listing times.
        is_free = ends_sentence(before) and before[-1] != ":"
        if entries < FEWEST_ENTRIES or not in_order or not is_free:
            return run
        start = 0
    end = max(at for at, cue in enumerate(run) if _CITE.search(cue.text))
    return run[:start] + run[end + 1 :]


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

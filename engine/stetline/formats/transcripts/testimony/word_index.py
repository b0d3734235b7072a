"""The word index that follows a reporter's last page. Nobody spoke it, so it is left out."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from stetline.formats.transcripts.speakers import is_question_or_answer, opens_turn
from stetline.formats.transcripts.speech import Cue, ends_sentence

FEWEST_CITES = 10
FEWEST_ENTRIES = 3  # of a short index with no title
WORDS_TO_A_CITE = 2  # at most; an index has under one, and testimony about times has many
LONGEST_FOOT = 2  # lines
CITE_FIRST = 0.8  # the share of rows that begin with a cite, past which they are errata or a log
IN_ORDER = 0.8  # the share of an index's words that must follow the alphabet

_CITE = re.compile(r"(?<![\d:/])[1-9]\d{0,3}[:/]\d\d?(?![\d:/])")
_LINE_NUMBER = re.compile(r"\s{0,40}(?:[\d:]{5,8}(?: ?[AP]M)?\s{1,20})?(\d{1,2})(?:\s|$)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_HEAD = re.compile(
    r"|\D(?:\s{1,80}\D){0,9}|page\s{0,9}1|.{0,80}(?:index|concordance).{0,80}", re.IGNORECASE
)
_ROW = re.compile(rf"\s*{_CITE.pattern}\W+[^\W\d]")
_TITLE = re.compile(
    r"\W*(?:(?:key|word|keyword|alphabetical|master|transcript) ?){0,2}(?:index|concordance|list)"
    r"(?: (?:of|to) (?:key ?)?words)?\W*",
    re.IGNORECASE,
)
_PROSE = re.compile(r"\b[a-z]+ [a-z]+ [a-z]+\b|^\s*(?:[A-Z]+ )?ERRATA(?: SHEET)?$")
_DIGITS = re.compile(r"\d+")
_COUNT = re.compile(r"[(\[]\d{1,4}[)\]]")
_LONE_WORD = re.compile(r"[-<\[ ]*[\w'’$-]+[->\] ]*")


def without_word_index(lines: Sequence[str]) -> list[str]:
    """One that follows the numbered lines. A certificate or errata before or after it stay."""
    top = _end_of_numbered(lines)
    cited = [at for at in range(top, len(lines)) if _CITE.search(lines[at])]
    if not top or not cited:
        return list(lines)
    middle, seen = cited[len(cited) // 2], Counter(_DIGITS.sub("", x).strip() for x in lines[top:])
    prose = [
        at
        for at in range(top, len(lines))
        if _PROSE.search(lines[at]) and seen[_DIGITS.sub("", lines[at]).strip()] == 1
    ]
    top = max((at + 1 for at in prose if at < middle), default=top)
    bottom = min((at for at in prose if at > middle), default=len(lines))
    if prose and prose[0] < middle:  # The rest of its page goes with it.
        top = next((at for at in range(top, middle) if lines[at] == "\f"), top)
    if bottom < len(lines):
        bottom = next((at for at in range(bottom, middle, -1) if lines[at] == "\f"), bottom)
    first, *_, last = [at for at in cited if top <= at < bottom] * 2
    if not is_word_index(lines[first : last + 1]):
        return list(lines)
    start = max((at for at in range(top, first) if lines[at] == "\f"), default=first)
    while start > top and lines[start] != "\f" and _is_head(lines[start - 1]):
        start -= 1
    end = next((at for at in range(last, bottom) if lines[at] == "\f"), last + 1)
    if sum(bool(line.strip()) for line in lines[end:]) <= LONGEST_FOOT and bottom == len(lines):
        end = len(lines) if "\f" not in lines[end:-2] else end
    return [*lines[:start], *lines[end:]]


def _is_head(line: str) -> bool:
    return bool(_HEAD.fullmatch(line.strip()) or _COUNT.search(line))


def is_word_index(lines: Sequence[str]) -> bool:
    text = "\n".join(lines)
    cites = len(_CITE.findall(text))
    words = _WORD.findall(text)
    is_brief = cites >= FEWEST_CITES and len(words) <= WORDS_TO_A_CITE * cites
    return is_brief and not _are_rows(lines)


def _are_rows(lines: Sequence[str]) -> bool:
    """An index puts each word before its cites. Errata and logs put the place or time first."""
    cited = [line for line in lines if _CITE.search(line) and _WORD.search(line)]
    return sum(_ROW.match(line) is not None for line in cited) > CITE_FIRST * len(cited)


def without_short_index(cues: list[Cue]) -> list[Cue]:
    """One that is set on numbered lines like the testimony, or is too short to tell by its bulk.

    It comes after the last speaker. Before that, words with times beside them are testimony.
    """
    turns = (
        at
        for at, cue in enumerate(cues)
        if cue.speaker or (opens_turn(cue.text) and not _may_be_listed(cue.text))
    )
    top = max(turns, default=0) + 1
    kept = cues[:top]
    for is_listed, group in groupby(cues[top:], lambda cue: _may_be_listed(cue.text)):
        run = list(group)
        kept += _not_of_index(run, kept[-1].text) if is_listed else run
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
    if _are_rows([cue.text for cue in run]):
        return run
    titles = (at for at, cue in enumerate(run) if _TITLE.fullmatch(cue.text))
    title = next((at for at in titles if not run[at].text.islower()), None)
    if title is not None and any(_CITE.search(cue.text) for cue in run[title:]):
        start = title
    else:
        words = [found[0].lower() for cue in run if (found := _WORD.match(cue.text))]
        in_order = sum(a < b for a, b in pairwise(words)) >= IN_ORDER * (len(words) - 1)
        entries = min(len(words), sum(_CITE.search(cue.text) is not None for cue in run))
        # After a colon or in mid-sentence, a speaker is listing times.
        is_free = ends_sentence(before) and before[-1] != ":"
        is_counted = sum(_COUNT.search(cue.text) is not None for cue in run) > 1
        if entries < FEWEST_ENTRIES - is_counted or not in_order or not is_free:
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

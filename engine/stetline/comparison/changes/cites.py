"""Cites each change between two transcripts by its page and line in both."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from stetline.comparison.result import Change, Line, StoryPair, lines_in
from stetline.document.model import Document
from stetline.formats.transcripts.cited import CitedTranscript
from stetline.formats.transcripts.speech import Cite, cite_between

_Place = tuple[Cite | None, str]  # and the speaker


def with_cites(
    changes: list[Change], stories: Sequence[StoryPair], old: Document, new: Document
) -> list[Change]:
    """The place of a change becomes its cite, “4:2 → 5:10” if it has two, and its speaker."""
    if not isinstance(old, CitedTranscript) or not isinstance(new, CitedTranscript):
        return changes
    lines = [line for story in stories for line in lines_in(story.blocks)]
    before, after = _places(lines, old, is_old=True), _places(lines, new, is_old=False)
    cited = []
    for index, change in enumerate(changes):
        was, now = before[index], after[index]
        old_cite, new_cite = _cite(was), _cite(now)
        spoke, speaks = _speaker(was), _speaker(now)
        if spoke != speaks and _is_within(change.old, spoke) and _is_within(change.new, speaks):
            change = replace(change, summary=f"Speaker changed: {spoke} → {speaks}")
        clause = " → ".join(dict.fromkeys(filter(None, (old_cite, new_cite))))
        change = replace(change, clause=clause, old_cite=old_cite, new_cite=new_cite)
        cited.append(replace(change, caption=spoke if change.kind == "delete" else speaks))
    return cited


def _is_within(words: str, speaker: str) -> bool:
    return bool(words) and words.rstrip(".:") in speaker


def _cite(places: list[_Place]) -> str:
    return (cite_between(places[0][0], places[-1][0]) or "") if places else ""


def _speaker(places: list[_Place]) -> str:
    return places[0][1] if places else ""


def _places(
    lines: Sequence[Line], document: CitedTranscript, is_old: bool
) -> defaultdict[int, list[_Place]]:
    """Where each change's words begin and end or, if this version lacks them, the word before."""
    own, beside = defaultdict[int, list[_Place]](list), dict[int, _Place]()
    first = next(iter(document.turns.values()))
    last: _Place = first.lines[0], first.speaker
    for line in lines:
        paragraph = line.old if is_old else line.new
        for each in line.segments:
            start, end = each[1:3] if is_old else each[3:5]
            words = paragraph.text[start:end] if paragraph else ""
            if paragraph and words.strip():
                turn = document.turns[paragraph]
                start += len(words) - len(words.lstrip())
                last = turn.line_at(start + len(words.strip()) - 1), turn.speaker
                if each.change is not None:
                    own[each.change] += (turn.line_at(start), turn.speaker), last
            elif each.change is not None:
                beside.setdefault(each.change, last)
        if line.mark_change is not None:
            beside.setdefault(line.mark_change, last)
    own.update({change: [place] for change, place in beside.items() if change not in own})
    return own

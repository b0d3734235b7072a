"""Finds who tracked each change of a revised file, from the marks that lie at it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from stetline.comparison.result import Diff, Op, StoryPair, lines_in
from stetline.document.model import HEADER_KINDS, RevisionStamp, Story, paragraphs_in
from stetline.formats.docx.edit.elements import roots_of
from stetline.formats.docx.edit.revision_marks import Attribution, marked_paragraph
from stetline.formats.docx.markup import PARAGRAPH, Element
from stetline.formats.docx.read.runs import TEXTS
from stetline.formats.docx.read.tracking import ADDITIONS, KINDS, REMOVALS, stamp_of

# Repeated words let the comparison put an edit a little way from where it was typed.
_FURTHEST = 400


class MarkInStory(NamedTuple):
    """Its offsets count through the whole story, as it reads when accepted."""

    start: int
    end: int
    stamp: RevisionStamp
    words: str
    adds: bool


def tracked_authors(diff: Diff) -> dict[str, Attribution]:
    """By the ids of changes, whoever made the most of each."""
    votes: defaultdict[str, Counter[RevisionStamp]] = defaultdict(Counter)
    for key, mark, weight in _weighed_marks(diff):
        votes[key][mark.stamp] += weight
    best = {key: each.most_common(1)[0][0] for key, each in votes.items()}
    return {key: Attribution(by.author, by.date) for key, by in best.items() if by.author}


def shared_changes(diff: Diff) -> dict[str, list[MarkInStory]]:
    """By id, the marks of each change to which several people brought words, or took them."""
    found: defaultdict[str, dict[MarkInStory, None]] = defaultdict(dict)
    for key, mark, _ in _weighed_marks(diff):
        if mark.words and mark.stamp.author and mark.stamp.kind not in ("format", "move"):
            found[key][mark] = None
    return {key: list(own) for key, own in found.items() if len({m.stamp.author for m in own}) > 1}


def _weighed_marks(diff: Diff) -> Iterator[tuple[str, MarkInStory, int]]:
    """Each after the id of a change that it accounts for. Those of the original are nobody's."""
    inherited = {stamp for stamp in diff.old.document.revisions if stamp.date}
    for pair in diff.stories if diff.new.document.revisions else ():
        own = (m for m in _marks(pair.new) if m.stamp not in inherited) if pair.new else ()
        marks = sorted(own, key=lambda mark: mark[:2])
        if pair.old and not pair.new and pair.old.kind in HEADER_KINDS:  # It was emptied.
            headers = (s for s in diff.new.document.stories if s.kind is pair.old.kind)
            emptied = (m for s in headers for m in _marks(s) if m.stamp not in inherited)
            marks = [mark._replace(start=0, end=0) for mark in emptied]
        starts = [mark.start for mark in marks]
        reached = list(accumulate((mark.end for mark in marks), max))
        for change, op, start, end, words in _stretches(pair) if marks else ():
            reach = min(len(words), _FURTHEST)
            near = marks[bisect_left(reached, start - reach) : bisect_right(starts, end + reach)]
            for mark in near:
                if weight := _weight(mark, op, start, end, words):
                    yield diff.changes[change].id, mark, weight


def mark_authors(diff: Diff) -> dict[tuple[int | None, object], Attribution]:
    """For marks that no change owns, such as those of spacing or of a table's borders.

    The key is the position of the old paragraph, or None for anywhere, and then the mark's tag.
    """
    inherited = {stamp for stamp in diff.old.document.revisions if stamp.date}
    positions = diff.old.document.positions
    holders: list[tuple[int | None, Element]] = [(None, e) for e in roots_of(diff.new.document)]
    for line in lines_in(block for pair in diff.stories for block in pair.blocks):
        if line.old and line.new:
            holders += [(positions[line.old], source) for source in line.new.sources]
    return {
        (at, mark.tag): Attribution(stamp.author, stamp.date)
        for at, holder in (holders if diff.new.document.revisions else ())
        for mark in holder.iter(*KINDS)
        if (stamp := stamp_of(mark)).author and stamp not in inherited
    }


def _weight(mark: MarkInStory, op: Op, start: int, end: int, words: str) -> int:
    """How many letters of a stretch the mark accounts for."""
    shared = min(end, mark.end) - max(start, mark.start)
    if op is Op.FORMAT:
        return max(shared, 0) * (mark.stamp.kind == "format")
    if mark.stamp.kind == "format":
        return 0
    if op.in_new:
        # A letter that is deleted inside a word makes the whole word new.
        return max(shared, 0) if mark.adds else int(start < mark.start < end)
    words = "".join(words.split())
    is_alike = mark.words in words or words in mark.words
    is_here = mark.start == start or bool(mark.words and words)
    return max(min(len(words), len(mark.words)), 1) * (is_alike and is_here and not mark.adds)


def _stretches(pair: StoryPair) -> Iterator[tuple[int, Op, int, int, str]]:
    """Each changed segment and paragraph mark, with its place in the new version."""
    at = 0
    for line in lines_in(pair.blocks):
        for op, a, a_end, b, b_end, change in line.segments:
            length = (b_end - b) * op.in_new
            if change is not None:
                words = line.old.text[a:a_end] if line.old and not op.in_new else ""
                yield change, op, at, at + length, words
            at += length
        for change in {line.mark_change, line.number_change}:
            if change is not None:
                op = Op.FORMAT if line.mark is Op.EQUAL else line.mark
                yield change, op, at, at + op.in_new, ""
        at += line.mark.in_new


def _marks(story: Story) -> Iterator[MarkInStory]:
    places: dict[Element, tuple[int, int]] = {}
    endings: dict[Element, int] = {}
    at = 0
    for paragraph in paragraphs_in(story.blocks):
        places |= dict.fromkeys(paragraph.sources[:1], (at, at))
        for span in paragraph.spans:
            if span.source is not None:
                places[span.source] = at + span.start, at + span.end
        at += len(paragraph.text) + 1
        endings |= dict.fromkeys(paragraph.sources[-1:], at)
    if story.source is None or next(story.source.iter(*KINDS), None) is None:
        return
    at = ending = 0
    for element in story.source.iter():
        if element.tag == PARAGRAPH:
            at, ending = max(at, ending), endings.get(element, 0)
        if element in places:
            at = places[element][1]
        elif element.tag in KINDS:
            holder = element if element.tag in ADDITIONS | REMOVALS else _formatted_by(element)
            inside = [places[each] for each in holder.iter() if each in places]
            start, end = (inside[0][0], inside[-1][1]) if inside else (at, at)
            if holder.tag == PARAGRAPH or (not len(holder) and ending):
                start, end = max(ending - 1, 0), ending
            elif (joined := marked_paragraph(element)) is not None:
                start = end = max(places.get(each, (0, at))[1] for each in joined.iter())
            words = "".join("".join(text.text or "" for text in element.iter(*TEXTS)).split())
            yield MarkInStory(start, end, stamp_of(element), words, element.tag in ADDITIONS)


def _formatted_by(change: Element) -> Element:
    return next(each for each in change.iterancestors() if not str(each.tag).endswith("Pr"))

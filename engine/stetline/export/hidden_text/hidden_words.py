"""Finds the hidden words of a comparison that a static export must not give away."""

import re
from collections import defaultdict
from typing import NamedTuple

from stetline.comparison.hidden import hidden_spans
from stetline.comparison.ranges import Ranges, less, overlapping, united
from stetline.comparison.result import Diff, Op, lines_in
from stetline.document.model import Document, Paragraph, Span, paragraphs_in

WORD = re.compile(r"\w+")

HiddenRanges = dict[Paragraph, Ranges]


class HiddenWords(NamedTuple):
    """Words that one version shows and the other hides are no secret, so they are in no list."""

    old: HiddenRanges  # deleted, or hidden in both versions
    new: HiddenRanges  # hidden in both versions
    added: HiddenRanges  # that only the revised version holds
    numbers: frozenset[Paragraph] = frozenset()  # of either version, whose list number is hidden

    @property
    def are_left_out(self) -> bool:
        return bool(self.old or self.new or self.numbers)


def hidden_in(document: Document) -> HiddenRanges:
    """With all of each header or footer that is switched off."""
    headers = [each for section in document.sections for each in section.headers]
    unseen = {each.story for each in headers} - {each.story for each in headers if each.shown}
    spans = hidden_spans(document)
    for paragraph in document.paragraphs:
        if paragraph.inlines and (equations := list(filter(_has_hidden_term, paragraph.spans))):
            spans[paragraph] = [*spans.get(paragraph, ()), *equations]
    for story in document.stories:  # Each comes after the one that anchors it.
        for paragraph in paragraphs_in(story.blocks) if story in unseen else ():
            spans[paragraph] = list(paragraph.spans)
            unseen.update(each for inline in paragraph.inlines for each in inline.stories)
    return _with_words({p: [(s.start, s.end) for s in own] for p, own in spans.items()})


def _has_hidden_term(span: Span) -> bool:
    """An equation is shown as one label, so it is left out whole."""
    traits = span.inline.traits if span.inline else ()
    return any(key.startswith("obj.equation") and "hidden=True" in own for key, own in traits)


def _hidden_numbers(diff: Diff, hidden: HiddenRanges) -> frozenset[Paragraph]:
    """A number is hidden by its own formatting, or with a row, note or header that is."""

    def is_hidden(paragraph: Paragraph) -> bool:
        # `mark` has the number's format. A style separator hides the mark, but not the number.
        mark = paragraph.mark
        if mark and mark.format.hidden and "r.specVanish" not in dict(mark.traits):
            return True
        # A paragraph whose words are all hidden one by one still shows its number.
        is_whole = hidden.get(paragraph) == [(0, len(paragraph.text))]
        return is_whole and not all(span.format.hidden for span in paragraph.spans)

    paragraphs = *diff.old.document.paragraphs, *diff.new.document.paragraphs
    found = {each for each in paragraphs if each.number and is_hidden(each)}
    for line in lines_in(block for story in diff.stories for block in story.blocks if found):
        old, new = line.old, line.new
        if old and new and old.number == new.number and not found.issuperset((old, new)):
            found -= {old, new}
    return frozenset(found)


def hidden_words(diff: Diff) -> HiddenWords:
    before, after = hidden_in(diff.old.document), hidden_in(diff.new.document)
    numbers = _hidden_numbers(diff, before | after)
    if not (before or after):
        return HiddenWords({}, {}, {}, numbers)
    # What is hidden is left out unless it is found to be a change of the other kinds.
    revealed: HiddenRanges = defaultdict(list)
    concealed: HiddenRanges = defaultdict(list)
    inserted: HiddenRanges = defaultdict(list)
    for line in lines_in(block for story in diff.stories for block in story.blocks):
        for segment in line.segments if line.old in before or line.new in after else ():
            old = _within(before, line.old, segment.old_start, segment.old_end)
            new = _within(after, line.new, segment.new_start, segment.new_end)
            if segment.op is Op.INSERT and line.new:
                inserted[line.new] += new
            elif segment.op.in_old and segment.op.in_new and line.old and line.new:
                shift = segment.new_start - segment.old_start
                if segment.new_end - segment.old_end == shift:
                    revealed[line.old] += less(old, [(a - shift, b - shift) for a, b in new])
                    concealed[line.new] += less(new, [(a + shift, b + shift) for a, b in old])
                elif not (old and new):
                    revealed[line.old] += old
                    concealed[line.new] += new
    old_words = _without(before, revealed)
    # Text that was deleted and put in again, as when moves are ignored, is not new.
    held = "".join(f" {_text(p, each)}" for p, own in old_words.items() for each in own) + " "
    added = {
        paragraph: fresh
        for paragraph, own in inserted.items()
        if (fresh := [each for each in own if f" {_text(paragraph, each)} " not in held])
    }
    return HiddenWords(old_words, _without(_without(after, concealed), added), added, numbers)


def _text(paragraph: Paragraph, stretch: tuple[int, int]) -> str:
    return " ".join(WORD.findall(paragraph.text, *stretch))


def _within(hidden: HiddenRanges, paragraph: Paragraph | None, start: int, end: int) -> Ranges:
    own = hidden.get(paragraph, []) if paragraph else []
    return [(max(a, start), min(b, end)) for a, b in overlapping(own, start, end)]


def _without(stretches: HiddenRanges, taken: HiddenRanges) -> HiddenRanges:
    left = {p: less(own, united(taken.get(p, []))) for p, own in stretches.items()}
    return _with_words(left)


def _with_words(ranges: HiddenRanges) -> HiddenRanges:
    found = {
        p: [(a, b) for a, b in united(own) if p.text[a:b].strip()] for p, own in ranges.items()
    }
    return {paragraph: own for paragraph, own in found.items() if own}

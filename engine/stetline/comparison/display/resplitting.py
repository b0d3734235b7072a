"""A comparison under other sentence rules. The changes never depend on sentences, so they stay."""

from collections.abc import Iterator
from dataclasses import replace

from stetline.comparison.result import Diff, Op, lines_in
from stetline.document.model import Paragraph
from stetline.sentences.rules import SentenceRule
from stetline.sentences.split_document import SplitDocument


def resplit(diff: Diff, rules: tuple[SentenceRule, ...]) -> Diff:
    """The lines are the same objects, so a view keeps its place by them."""
    if diff.new.rules == rules:
        return diff
    old, new = diff.old.under(rules), diff.new.under(rules)
    changes = list(diff.changes)
    for was, now in (diff.old, old), (diff.new, new):
        for (number, paragraph), (start, end) in _extents(diff, was, now).items():
            if changes[number].sentence == was.sentence_text(paragraph, start, end):
                sentence = now.sentence_text(paragraph, start, end)
                changes[number] = replace(changes[number], sentence=sentence)
    return replace(diff, old=old, new=new, changes=tuple(changes))


def _extents(
    diff: Diff, was: SplitDocument, now: SplitDocument
) -> dict[tuple[int, Paragraph], tuple[int, int]]:
    """Where each change lies in those paragraphs of one version whose sentences now differ."""
    extents: dict[tuple[int, Paragraph], tuple[int, int]] = {}
    for number, paragraph, start, end in _edits(diff, in_old=was is diff.old):
        if was.sentences(paragraph) != now.sentences(paragraph):
            extents[number, paragraph] = extents.get((number, paragraph), (start,))[0], end
    return extents


def _edits(diff: Diff, *, in_old: bool) -> Iterator[tuple[int, Paragraph, int, int]]:
    for line in lines_in(block for story in diff.stories for block in story.blocks):
        if (paragraph := line.old if in_old else line.new) is None:
            continue
        if line.number_change is not None:
            yield line.number_change, paragraph, 0, 0
        for each in line.segments:
            if each.change is None:
                continue
            if in_old and each.op is Op.DELETE:
                yield each.change, paragraph, each.old_start, each.old_end
            elif not in_old and each.op.in_new:
                yield each.change, paragraph, each.new_start, each.new_end

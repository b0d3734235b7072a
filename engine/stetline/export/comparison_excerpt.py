"""One change with its sentences, to paste into an email."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

from stetline.comparison.display.folds import ShownLine, ShownSentences
from stetline.comparison.display.line_sentences import line_sentences
from stetline.comparison.result import Diff, Line, lines_in
from stetline.export.comparison_comments import without_comments
from stetline.export.comparison_rich_text import RichText, label
from stetline.export.comparison_text import PlainText
from stetline.export.hidden_text.withholding import without_hidden_words
from stetline.export.wording import LEFT_OUT, place_name


class Excerpt(NamedTuple):
    html: str
    text: str  # with the terminal's brackets, for a program that takes no rich text


def change_excerpt(diff: Diff, index: int) -> Excerpt:
    """Without its hidden words, which it then says."""
    diff = without_comments(diff)
    shown = _excerpt(without_hidden_words(diff), index)
    if shown.text == _excerpt(diff, index).text:
        return shown
    return Excerpt(f"{shown.html}<p>{label(LEFT_OUT)}</p>", f"{shown.text}\n{LEFT_OUT}")


def _excerpt(diff: Diff, index: int) -> Excerpt:
    change = diff.changes[index]
    heading, rich, plain = place_name(change), RichText(diff), PlainText(diff)
    lines = list(_lines(diff, index))
    return Excerpt(
        f'<meta charset="utf-8"><p><b>{escape(heading)}</b></p>{"".join(map(rich.line, lines))}',
        "\n".join([heading, *map(plain.line, lines)]),
    )


def _lines(diff: Diff, index: int) -> Iterator[ShownLine]:
    """A move is quoted where it arrives, with the edits inside it; an edit there, at both ends."""
    moved = {change for change, move in diff.moves.items() if move == index}
    own = moved or {index}
    for line in lines_in(block for story in diff.stories for block in story.blocks):
        segments = (s for s in line.segments if s.op.in_new or not moved)
        marks = () if moved else (line.mark_change, line.number_change, *line.layout_changes)
        if index in marks or any(segment.change in own for segment in segments):
            yield ShownLine(line, tuple(_passages(diff, line, own)))


def _passages(diff: Diff, line: Line, own: set[int]) -> Iterator[ShownSentences]:
    sentences = line_sentences(diff, line)
    shown = {at for at, each in enumerate(sentences) if any(s.change in own for s in each.segments)}
    if not shown:
        shown = {len(sentences) - 1 if line.mark_change in own else 0}
    for visible, group in groupby(enumerate(sentences), lambda each: each[0] in shown):
        found = [sentence for _, sentence in group]
        segments = tuple(segment for each in found for segment in each.segments)
        yield ShownSentences(
            segments, 0 if visible else max(sum(each.sentences for each in found), 1)
        )

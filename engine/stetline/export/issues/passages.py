"""Quotes the sentences that a point touches, with its words marked or put as we would have them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from stetline.comparison.ranges import united
from stetline.document.model import Paragraph
from stetline.document.readable import readable
from stetline.export.tables.content import CellLines, StyledLine, TextStyle
from stetline.sentences.split_document import SplitDocument, TextRange


class QuotedWords(NamedTuple):
    """What stands for a stretch of a paragraph in a quotation."""

    at: TextRange
    text: str
    style: TextStyle = TextStyle.PLAIN


def by_paragraph(words: Iterable[QuotedWords]) -> dict[Paragraph, list[QuotedWords]]:
    found = defaultdict(list)
    for each in words:
        found[each.at.paragraph].append(each)
    return dict(found)


def sentences_around(version: SplitDocument, at: TextRange) -> tuple[int, int]:
    length = len(at.paragraph.text)
    return version.sentences_around(at.paragraph, min(at.start, length), min(at.end, length))


def quotation(
    version: SplitDocument,
    about: Iterable[TextRange],
    marked: Mapping[Paragraph, Sequence[QuotedWords]],
) -> CellLines:
    """A line for each run of sentences that these stretches touch. Nothing is cut short."""
    sentences = defaultdict(list)
    for at in about:
        sentences[at.paragraph].append(sentences_around(version, at))
    lines = (
        _line(TextRange(paragraph, *each), marked.get(paragraph, ()))
        for paragraph in sorted(sentences, key=version.document.positions.__getitem__)
        for each in united(sentences[paragraph]) or [(0, 0)]
    )
    return [line for line in lines if any(text.strip() for text, _ in line)]


def _line(whole: TextRange, marked: Sequence[QuotedWords]) -> StyledLine:
    paragraph, done, end = whole
    line: StyledLine = []
    for at, text, style in sorted(marked, key=lambda each: each.at[1:]):
        is_within = at.start < end and at.end > whole.start
        if is_within or whole.start <= at.start == min(at.end, len(paragraph.text)) <= end:
            line += (readable(paragraph, done, max(done, at.start)), TextStyle.PLAIN), (text, style)
            done = max(done, at.end)
    line.append((readable(paragraph, done, max(done, end)), TextStyle.PLAIN))
    return [run for run in line if run[0]]

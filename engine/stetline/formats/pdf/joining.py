"""A paragraph's lines as one text, with the words that they divided made whole."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from stetline.document.formatting import PLAIN_CHARACTERS
from stetline.document.model import OBJECT, Inline, Paragraph, Span
from stetline.formats.pdf.pages import PrintedLine
from stetline.formats.unwrapping import SUSPENDED, WIDE

TAB_GAP = 2.5  # type sizes; justifying seldom stretches a space so far
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
FIRST_HALF = re.compile(r"(?<![^\W\d_])[^\W\d_]+(?=-$)")
SECOND_HALF = re.compile(r"[^\W\d_]+")
CLOSE_END = re.compile(r"\S[-–—/]$")
LONGEST_WORD = 40


class ObjectRange(NamedTuple):
    """Characters of a line that stand for an object, or with None for nothing."""

    start: int
    end: int
    inline: Inline | None


class Spelling:
    """Tells a hyphen that divides a word from one that belongs to it, by the text's own usage."""

    def __init__(self, lines: Sequence[PrintedLine], paragraphs: Iterable[Paragraph] = ()) -> None:
        texts = [line.text for line in lines] + [paragraph.text for paragraph in paragraphs]
        self._words = set(WORD.findall("\n".join(texts).lower()))
        votes = Counter(self._usage(*pair) for pair in pairwise(line.text for line in lines))
        self._divides_words = votes[True] > votes[False]

    def joint(self, before: str, after: str) -> str | None:
        """What stands between two lines. None takes away the hyphen that ends the first."""
        if CLOSE_END.search(before[-2:]) and after.split()[0] not in SUSPENDED:
            divided = self._usage(before, after)
            if divided is None and before[-2].isalpha() and before[-1] == "-":
                divided = self._divides_words and after[0].islower()
            return None if divided else ""
        return "" if WIDE.match(before[-1]) and WIDE.match(after) else " "

    def _usage(self, before: str, after: str) -> bool | None:
        first = FIRST_HALF.search(before[-LONGEST_WORD:]) if before[-1] == "-" else None
        second = first and SECOND_HALF.match(after)
        if not first or not second:
            return None
        if f"{first[0]}-{second[0]}".lower() in self._words:
            return False
        return True if (first[0] + second[0]).lower() in self._words else None


def joined(
    lines: Sequence[PrintedLine], spelling: Spelling, marks: dict[PrintedLine, list[ObjectRange]]
) -> tuple[Paragraph, frozenset[int]]:
    """The paragraph, and the offsets at which its spacing is uncertain."""
    texts, spans, uncertain_gaps, length = list[str](), list[Span](), set[int](), 0

    def add(text: str, like: Span) -> None:
        nonlocal length
        start, length = length, length + len(text)
        if spans and not like.inline and spans[-1][2:] == like[2:]:
            start = spans.pop().start
        texts.append(text)
        spans.append(like._replace(start=start, end=length))

    for line, following in zip(lines, [*lines[1:], None], strict=True):
        joint = _joint(line, following, spelling) if following else ""
        hyphen = [ObjectRange(len(line.text) - 1, len(line.text), None)] if joint is None else []
        objects = sorted(marks.get(line, []), key=lambda mark: mark.start)
        for text, span in _stretches(line, objects + hyphen):
            uncertain_gaps.update(
                length + at - span.start for at in line.narrow if span.start <= at < span.end
            )
            if text := text if length else text.lstrip():
                add(text, span)
        uncertain_gaps.add(length)
        if joint and length:
            add(joint, Span(0, 0, spans[-1].format if not spans[-1].inline else PLAIN_CHARACTERS))
    return Paragraph("".join(texts), tuple(spans)), frozenset(uncertain_gaps)


def _joint(line: PrintedLine, following: PrintedLine, spelling: Spelling) -> str | None:
    if line.is_beside(following):
        return "\t" if following.left - line.right > TAB_GAP * line.size else " "
    return spelling.joint(line.text, following.text)


def _stretches(line: PrintedLine, marks: list[ObjectRange]) -> Iterator[tuple[str, Span]]:
    at = 0
    for start, end, inline in [*marks, ObjectRange(len(line.text), len(line.text), None)]:
        for span in line.spans:
            first, last = max(span.start, at), min(span.end, start)
            if first < last:
                yield line.text[first:last], span._replace(start=first, end=last)
        if inline is not None:
            yield OBJECT, Span(start, start, inline=inline)
        at = max(at, end)

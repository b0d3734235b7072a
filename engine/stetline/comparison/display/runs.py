"""Cuts a line's segments into runs of one format, ready to draw."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from stetline.comparison.result import Line, Op, Segment
from stetline.document.formatting import CharacterFormat
from stetline.document.model import Inline, Paragraph, Span
from stetline.document.readable import inline_label

Side = Literal["old", "new"]


class Run(NamedTuple):
    text: str  # an object's label if `inline` is set; otherwise paragraph.text[start:end]
    op: Op
    change: int | None
    format: CharacterFormat
    link: str
    inline: Inline | None
    side: Side
    paragraph: Paragraph
    start: int
    end: int


def segment_length(segment: Segment) -> int:
    """That of its longer version, so that an offset in a line means the same in both."""
    return max(segment.old_end - segment.old_start, segment.new_end - segment.new_start)


def present(op: Op, side: Side | None) -> bool:
    """Whether one version, or the redline of both, shows such text."""
    return side is None or (op.in_old if side == "old" else op.in_new)


def runs(line: Line, segments: Iterable[Segment], only: Side | None = None) -> Iterator[Run]:
    """One version's runs; or both merged, where the new version supplies the shared text."""
    for op, old_start, old_end, new_start, new_end, change in segments:
        side = only or ("new" if op.in_new else "old")
        paragraph, start, end = (
            (line.old, old_start, old_end) if side == "old" else (line.new, new_start, new_end)
        )
        if paragraph is None or start == end:
            continue
        for span, until in _joined(paragraph.spans_within(start, end)):
            a, b = max(span.start, start), min(until, end)
            text = paragraph.text[a:b] if span.inline is None else inline_label(span.inline)
            yield Run(text, op, change, span.format, span.link, span.inline, side, paragraph, a, b)


def _joined(spans: tuple[Span, ...]) -> Iterator[tuple[Span, int]]:
    """The first span of each stretch of one format, and where the stretch ends."""
    first = spans[0]
    for span in spans[1:]:
        if span.inline or first.inline or span.format != first.format or span.link != first.link:
            yield first, span.start
            first = span
    yield first, spans[-1].end

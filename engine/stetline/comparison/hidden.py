"""Finds the text that Word does not show, and the part of it that only one version holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from stetline.comparison.ranges import Ranges, less, united
from stetline.comparison.result import Diff, Op, Segment, lines_in
from stetline.document.model import Block, Document, Paragraph, Span, Table, paragraphs_in


def hidden_spans(document: Document) -> dict[Paragraph, list[Span]]:
    """All of a hidden row is hidden, and all of a note or text box whose anchor is."""
    found: dict[Paragraph, list[Span]] = {}
    wholly_hidden = {p for story in document.stories for p in _in_hidden_rows(story.blocks)}
    for paragraph in document.paragraphs:  # An anchor comes before its story.
        whole = paragraph in wholly_hidden
        if spans := [span for span in paragraph.spans if whole or _is_hidden(span)]:
            found[paragraph] = spans
            stories = (story for span in spans if span.inline for story in span.inline.stories)
            wholly_hidden.update(p for story in stories for p in paragraphs_in(story.blocks))
    return found


def has_hidden_text(document: Document) -> bool:
    return any(
        paragraph.text[span.start : span.end].strip()
        for paragraph, spans in hidden_spans(document).items()
        for span in spans
    )


def hidden_in_one(diff: Diff, *, original: bool = True) -> dict[Paragraph, list[Span]]:
    """The hidden spans of one version, less what the other also holds, hidden or shown."""
    hidden = hidden_spans((diff.old if original else diff.new).document)
    if not hidden:
        return {}
    shared: defaultdict[Paragraph, Ranges] = defaultdict(list)
    alone = Op.DELETE if original else Op.INSERT
    for line in (line for pair in diff.stories for line in lines_in(pair.blocks)):
        paragraph = line.old if original else line.new
        if paragraph is not None and paragraph in hidden:
            shared[paragraph] += (extent(s, original) for s in line.segments if s.op is not alone)
    # An ignored note or header is in no line.
    if unread := hidden.keys() - shared.keys():
        others = {p.text for p in (diff.new if original else diff.old).document.paragraphs}
        shared.update({p: [(0, len(p.text))] for p in unread if p.text in others})
    cut = {p: _outside(spans, united(shared[p])) for p, spans in hidden.items()}
    return {paragraph: spans for paragraph, spans in cut.items() if spans}


def extent(segment: Segment, in_old: bool) -> tuple[int, int]:
    return (segment.old_start, segment.old_end) if in_old else (segment.new_start, segment.new_end)


def _in_hidden_rows(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for row in (row for block in blocks if isinstance(block, Table) for row in block.rows):
        inner = (block for cell in row.cells for block in cell.blocks)
        yield from (paragraphs_in if ("tr.hidden", "1") in row.traits else _in_hidden_rows)(inner)


def _is_hidden(span: Span) -> bool:
    if span.format.hidden or span.inline is None or span.source is None:
        return span.format.hidden
    frame = next(span.source.iter("{*}docPr"), None)
    return frame is not None and frame.get("hidden") in ("1", "true")


def _outside(spans: list[Span], taken: Ranges) -> list[Span]:
    return [s._replace(start=a, end=b) for s in spans for a, b in less([(s.start, s.end)], taken)]

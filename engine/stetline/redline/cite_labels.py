"""Types each change's cite before it in both transcripts, so that a Word redline shows it."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from stetline.comparison.display.marks import cite_labels
from stetline.comparison.result import Diff
from stetline.document.model import Document, Paragraph, Span, paragraphs_in


def with_cites_typed(diff: Diff) -> tuple[Document, Document]:
    labels = defaultdict[Paragraph, list[tuple[int, str]]](list)
    for (line, segment), cite in cite_labels(diff).items():
        for paragraph, offset in ((line.old, segment.old_start), (line.new, segment.new_start)):
            if paragraph is not None:
                labels[paragraph].append((offset, cite))

    def typed(document: Document) -> Document:
        blocks = (_labelled(p, labels[p]) for p in paragraphs_in(document.body.blocks))
        return replace(document, body=replace(document.body, blocks=tuple(blocks)))

    versions = diff.old.document, diff.new.document
    return (typed(versions[0]), typed(versions[1])) if labels else versions


def _labelled(paragraph: Paragraph, labels: list[tuple[int, str]]) -> Paragraph:
    """It goes before a whole word. A transcript's paragraph has no formatting to keep."""
    text = paragraph.text
    places = [(text.rfind(" ", 0, offset) + 1, cite) for offset, cite in labels]
    pieces = (
        f"[{cite}] " * bool(cite) + text[start:end]
        for (start, cite), (end, _) in pairwise([(0, ""), *places, (len(text), "")])
    )
    text = "".join(pieces)
    return Paragraph(text, (Span(0, len(text)),))

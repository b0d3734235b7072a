"""Puts a Word file and a plain text on one footing, so that the formats' differences drop out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from stetline.contract.clause_numbers import is_bullet, typed_number
from stetline.document.model import Block, Document, Paragraph, Span, paragraphs_in

_OPENING = 24  # letters that tell a paragraph whose number is typed in the Word file too


def on_one_footing(old: Document, new: Document) -> tuple[Document, Document]:
    if old.is_plain_text == new.is_plain_text:
        return old, new
    if old.is_plain_text:
        return on_one_footing(new, old)[::-1]
    tabbed = any("\t" in p.text.partition("\t")[2] or _is_pair(p.text) for p in new.paragraphs)
    flat = _with_body(old, _flattened(old.body.blocks, tabbed))
    numbers = {p.number.strip() for p in flat.paragraphs if p.number}
    typed = {p.text.strip()[:_OPENING] for p in flat.paragraphs}
    lifted = (
        p if p.text.strip()[:_OPENING] in typed else _with_number_lifted(p, numbers)
        for p in paragraphs_in(new.body.blocks)
    )
    return flat, _with_body(new, lifted)


def _is_pair(text: str) -> bool:
    """Whether a line is two cells of a row, and not a number and its clause."""
    return "\t" in text and not typed_number(text)[0]


def _with_body(document: Document, blocks: Iterable[Block]) -> Document:
    return replace(document, body=replace(document.body, blocks=tuple(blocks)))


def _flattened(blocks: Iterable[Block], tabbed: bool) -> Iterator[Paragraph]:
    """Text has no blank paragraphs, and Word pastes a row as one line with tabs."""
    for block in blocks:
        if isinstance(block, Paragraph):
            if block.text.strip():
                yield block
            continue
        for row in block.rows:
            cells = [list(_flattened(cell.blocks, tabbed)) for cell in row.cells]
            paragraphs = [paragraph for cell in cells for paragraph in cell]
            simple = all(len(cell) <= 1 for cell in cells) and not any(p.number for p in paragraphs)
            yield from [_tabbed(paragraphs)] if tabbed and simple and paragraphs else paragraphs


def _tabbed(paragraphs: list[Paragraph]) -> Paragraph:
    text, spans = "", list[Span]()
    for paragraph in paragraphs:
        if text:
            spans.append(Span(len(text), len(text) + 1))
            text += "\t"
        spans += _shifted(paragraph.spans, len(text))
        text += paragraph.text
    return replace(paragraphs[0], text=text, spans=tuple(spans))


def _with_number_lifted(paragraph: Paragraph, numbers: set[str]) -> Paragraph:
    """Pasting types out Word's automatic numbers."""
    text = paragraph.text
    number, end = typed_number(text)
    if not number and (first := text.split(maxsplit=1)[:1]) and first[0] in numbers:
        number, end = first[0], text.index(first[0]) + len(first[0])
    rest = text[end:].lstrip()
    if not number or not rest or not any(is_bullet(n) == is_bullet(number) for n in numbers):
        return paragraph
    spans = tuple(_shifted(paragraph.spans, len(rest) - len(text)))
    return replace(paragraph, text=rest, spans=spans, number=number)


def _shifted(spans: Iterable[Span], by: int) -> Iterator[Span]:
    for span in spans:
        if span.end + by > 0:
            yield span._replace(start=max(span.start + by, 0), end=span.end + by)

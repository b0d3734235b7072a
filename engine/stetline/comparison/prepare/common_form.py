"""Gives Word, plain text and PDF one form, so that the formats' differences drop out."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from stetline.comparison.prepare.transcript_notices import transcript_notices
from stetline.document.model import Block, Document, Paragraph, Span, paragraphs_in
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.transcripts.cited import CitedTranscript
from stetline.numbering.grammar import is_bullet, typed_number

_SPARE = re.compile(r"^\s+|(?<=[ \xa0])[ \xa0]+|(?<!\s)\s+$")
_PRINTED_NUMBER = re.compile(r"\d{1,3}\.\d{1,2}\.?(?=\t)|\d{1,3}(\.\d{1,2}){2,8}\.?(?=\s)|●")
_OPENING = 24  # letters that tell a paragraph whose number is typed in the Word file too


def in_common_form(
    old: Document, new: Document, progress: Progress = UNWATCHED
) -> tuple[Document, Document]:
    if is_pdf(old) or is_pdf(new):
        return _with_pdf_set(old, new, progress)
    if old.is_plain_text and not new.is_plain_text:
        new, old = _word_and_text(new, old)
    elif new.is_plain_text and not old.is_plain_text:
        old, new = _word_and_text(old, new)
    elif not old.was_wrapped and not new.was_wrapped:
        return old, new
    return _evenly_spaced(old), _evenly_spaced(new)


def form_notices(old: Document, new: Document) -> list[str]:
    """What was left out to give the two one form."""
    if isinstance(old, CitedTranscript) and isinstance(new, CitedTranscript):
        return list(transcript_notices(old, new))
    if pdfs := [each for each in (old, new) if is_pdf(each)]:
        kinds = sorted({"scan" if getattr(each, "sheets", None) else "PDF" for each in pdfs})
        subject = f"{pdfs[0].name}: It is a {kinds[0]}"
        if len(pdfs) > 1:
            subject = f"Both versions are {'s or '.join(kinds)}s"
        return [
            f"{subject}, so only the printed words and the marks on the pages were compared: not"
            " fonts, borders, shading, indents, spacing, page numbers, hyphens at the ends of"
            " lines, link addresses or Word’s hidden text."
        ]
    if old.is_plain_text != new.is_plain_text:
        name = old.name if old.is_plain_text else new.name
        return [
            f"{name}: It is plain text, so formatting, link addresses, spacing and the layout"
            " of tables were not compared."
        ]
    if old.was_wrapped or new.was_wrapped:
        return ["Wrapped lines were rejoined into paragraphs, so spacing was not compared."]
    return []


def is_pdf(document: Document) -> bool:
    if not document.is_plain_text:
        return False
    from stetline.formats.pdf.pages import PrintedDocument

    return isinstance(document, PrintedDocument)


def _with_pdf_set(old: Document, new: Document, progress: Progress) -> tuple[Document, Document]:
    from stetline.comparison.pdf.alignment import aligned_with
    from stetline.formats.pdf.pages import PrintedDocument

    if any(isinstance(each, PrintedDocument) and not each.pages for each in (old, new)):
        return old, new  # they have been compared before
    if any(isinstance(each, PrintedDocument) and each.sheets for each in (old, new)):
        from stetline.comparison.scans.second_look import looked_at_again

        old, new = looked_at_again(old, new, progress)
    if isinstance(new, PrintedDocument):
        new, old = aligned_with(new, old, progress)
        if isinstance(old, PrintedDocument):
            old, new = _numbered(old, new)
        return old, new
    assert isinstance(old, PrintedDocument)
    return aligned_with(old, new, progress, is_original=True)


def _numbered(*pdfs: Document) -> Iterator[Document]:
    """With their clause numbers as automatic ones, so that renumbering is one change."""
    openings = (_PRINTED_NUMBER.match(p.text) for pdf in pdfs for p in pdf.paragraphs)
    numbers = {"1.", "•", *(found[0] for found in openings if found)}
    for pdf in pdfs:
        paragraphs = paragraphs_in(pdf.body.blocks)
        yield _with_body(pdf, (_with_number_lifted(p, numbers) for p in paragraphs))


def _word_and_text(word: Document, text: Document) -> tuple[Document, Document]:
    tabbed = any("\t" in p.text[typed_number(p.text)[1] :].strip() for p in text.paragraphs)
    flat = _with_body(word, _flattened(word.body.blocks, tabbed))
    numbers = {p.number.strip() for p in flat.paragraphs if p.number}
    typed = {p.text.strip()[:_OPENING] for p in flat.paragraphs}
    lifted = (
        p if p.text.strip()[:_OPENING] in typed else _with_number_lifted(p, numbers)
        for p in paragraphs_in(text.body.blocks)
    )
    return flat, _with_body(text, lifted)


def _evenly_spaced(document: Document) -> Document:
    return _with_body(document, map(_without_spare_space, paragraphs_in(document.body.blocks)))


def _without_spare_space(paragraph: Paragraph) -> Paragraph:
    spare = [at for found in _SPARE.finditer(paragraph.text) for at in range(*found.span())]
    if not spare:
        return paragraph
    spans = (
        s._replace(
            start=s.start - bisect_left(spare, s.start), end=s.end - bisect_left(spare, s.end)
        )
        for s in paragraph.spans
    )
    kept = tuple(span for span in spans if span.start < span.end)
    return replace(paragraph, text=_SPARE.sub("", paragraph.text), spans=kept)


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

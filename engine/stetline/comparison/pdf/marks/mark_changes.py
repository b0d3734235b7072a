"""Turns each mark that only one version has into a paragraph, so that it is listed as a change."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.concealed_words import revealed_words
from stetline.comparison.pdf.marks.docx_marks import Anchoring, WordMarks
from stetline.comparison.pdf.marks.pdf_marks import unmatched_marks
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.moved_cells import in_other_columns
from stetline.comparison.pdf.positions import BodyWords, Counterparts, PlacedMark, Unmatched
from stetline.comparison.pdf.words import Printed, holds
from stetline.document.model import (
    OBJECT,
    Block,
    Document,
    Inline,
    InlineKind,
    Paragraph,
    Span,
    Table,
)
from stetline.document.readable import quoted
from stetline.formats.pdf.annotations import FIELD, TYPED_NOTE
from stetline.formats.pdf.notices import pages_named
from stetline.formats.pdf.pages import SCAN, PrintedDocument
from stetline.formats.pdf.printers.envelope_ids import envelope_ids

LONGEST_NOTE = 1000  # letters

Additions = dict[Paragraph | None, list[Paragraph]]  # by what they follow; None is the start


class MarkChanges:
    def __init__(
        self,
        pdf: PrintedDocument,
        reference: Document,
        body: Flow,
        places: dict[Paragraph, CellPosition],
    ) -> None:
        self._text = BodyWords(pdf.pages)
        self._anchors = Anchoring(self._text, body)
        self.own: list[Unmatched] = []
        self._others: list[Unmatched] = []  # the reference's, placed among this PDF's words
        self.lost: dict[Inline, Inline] = {}  # a label for each picture that the PDF lacks
        if isinstance(reference, PrintedDocument):
            self._compare_with_pdf(reference)
        else:
            marks = WordMarks(reference, self._text, body, self._anchors)
            self.own += [*_grouped(marks.unmatched), *marks.lost_ticks()]
            for word in revealed_words(body, places, has_backgrounds=marks.has_backgrounds):
                self.add(f"hidden {quoted(word.line.text[word.start :], 20)} shown", word)
            for picture, page in marks.lost_pictures():
                self.lost[picture] = _inline(f"picture missing from page {page + 1}")
        self._compare_envelope_ids(pdf, reference)
        theirs = reference.attachments if isinstance(reference, PrintedDocument) else ()
        for found, files, others in (
            (self.own, pdf.attachments, theirs),
            (self._others, theirs, pdf.attachments),
        ):
            names = (name for name, digest in files if (name, digest) not in others)
            found += (Unmatched("attachment", (), len(self._text.words), name) for name in names)

    def _compare_with_pdf(self, reference: PrintedDocument) -> None:
        words = Counterparts(BodyWords(reference.pages), self._text)
        gone, come = unmatched_marks(words)
        others = list(_grouped(gone))
        self.own += _grouped(come)
        for was, now in in_other_columns(words):
            others.append(was._replace(at=was.at + 1))
            self.own.append(now._replace(at=now.at + 1))
        self._others = [each._replace(at=words.around(each.at)[0]) for each in others]

    def _compare_envelope_ids(self, pdf: PrintedDocument, reference: Document) -> None:
        """Each is listed once. A page without it may have been put in after signing."""
        pages = reference.pages if isinstance(reference, PrintedDocument) else ()
        own, theirs = envelope_ids(pdf.pages), envelope_ids(pages)
        own = {text: on for text, on in own.items() if text in theirs or not holds(reference, text)}
        for text, numbers in own.items():
            if text not in theirs:
                self.own.append(Unmatched(quoted(text, LONGEST_NOTE), tuple(numbers), 0))
        for text, numbers in theirs.items():
            if text not in own:
                self._others.append(Unmatched(quoted(text, LONGEST_NOTE), tuple(numbers), 0))
        lacking, lacked = _pages_without(own, len(pdf.pages)), _pages_without(theirs, len(pages))
        if len(pages) == len(pdf.pages):
            for text in (each for each in own if each in theirs):
                if strays := sorted(set(own[text]).difference(theirs[text], lacked)):
                    at = self._text.page_starts[strays[0]]
                    self.own.append(Unmatched(quoted(text, LONGEST_NOTE), tuple(strays), at))
            if len(lacking) == len(lacked):
                lacking, lacked = tuple(each for each in lacking if each not in lacked), ()
        if len(lacking) > len(lacked):
            at = self._text.page_starts[lacking[0]]
            self.own.append(Unmatched("no envelope id", lacking, at))
        elif len(lacked) > len(lacking) and own:
            self._others.append(Unmatched("no envelope id", lacked, 0))

    def add(self, name: str, word: Printed) -> None:
        page = word.line.page
        at = self._anchors.indices.get((word.line, word.start), self._text.page_starts[page] - 1)
        spots = (span.spot for span in word.line.spans if span.end > word.start)
        self.own.append(Unmatched(name, (page,), at + 1, spot=next(spots, None)))

    def add_page(self, name: str, page: int) -> None:
        self.own.append(Unmatched(name, (page,), self._text.page_starts[page]))

    def additions(self, is_original: bool) -> tuple[Additions, Additions]:
        """For the PDF and the reference. No label is in both, as a redline has only labels."""
        own, others = self.own, list(map(_unquoted, self._others))
        if is_original:
            own = list(map(_unquoted, own))
        taken = set(map(_label, others))
        result: list[Additions] = []
        for found in (own, others):
            result.append(defaultdict(list))
            for each in sorted(found, key=lambda each: (each.at, each.pages)):
                label = _label(each)
                if found is own and label in taken:
                    label = f"another {label}"
                paragraph = Paragraph(OBJECT, (Span(0, 1, inline=_inline(label), spot=each.spot),))
                result[-1][self._anchors.around(each.at)[0]].append(paragraph)
        return result[0], result[1]


def _pages_without(ids: dict[str, list[int]], count: int) -> tuple[int, ...]:
    marked = {page for pages in ids.values() for page in pages}
    return tuple(page for page in range(count) if marked and page not in marked)


def with_additions(document: Document, additions: Additions) -> Document:
    """The document is a PDF, and so has no tables."""
    blocks: list[Block] = [*additions.get(None, ())]
    for block in document.body.blocks:
        blocks += [block, *(() if isinstance(block, Table) else additions.get(block, ()))]
    return replace(document, body=replace(document.body, blocks=tuple(blocks)))


def _grouped(marks: Iterable[PlacedMark]) -> Iterator[Unmatched]:
    """What stands in one place on page after page is listed once."""
    alike: defaultdict[Hashable, list[PlacedMark]] = defaultdict(list)
    for each in marks:
        mark = each.mark
        appearance = mark.words, mark.digest, mark.thumbnail, *map(round, mark.box)
        page = each.page if each.is_scanned else None  # Each has a picture of its own to show.
        alike[mark.name, page, *(() if mark.name == SCAN else appearance)].append(each)
    for first, *rest in alike.values():
        pages = tuple(sorted({each.page for each in (first, *rest)}))
        at = first.at + first.is_beside_words
        yield Unmatched(first.mark.name, pages, at, first.mark.words, first.spot)


def _unquoted(each: Unmatched) -> Unmatched:
    """What a note of the original says is not on its page, and must not go out in a redline."""
    return each if each.name in (TYPED_NOTE, FIELD) or not each.pages else each._replace(words="")


def _label(each: Unmatched) -> str:
    where = f" on {pages_named([page + 1 for page in each.pages])}" if each.pages else ""
    return each.name + where + (each.words and f": {quoted(each.words, LONGEST_NOTE)}")


def _inline(label: str) -> Inline:
    return Inline(InlineKind.MARK, label, label)

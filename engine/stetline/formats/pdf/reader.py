"""A whole PDF: its body, its footnotes, and each distinct header and footer once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from stetline.document.errors import IsScan
from stetline.document.model import (
    HeaderFooter,
    Inline,
    InlineKind,
    Paragraph,
    Section,
    Story,
    StoryKind,
)
from stetline.document.progress import Progress
from stetline.formats import limits, refusals
from stetline.formats.pdf.blocks import paragraphs_of
from stetline.formats.pdf.contents import with_contents_marked
from stetline.formats.pdf.footnotes import find_footnotes
from stetline.formats.pdf.joining import ObjectRange, Spelling, joined
from stetline.formats.pdf.notices import is_scan, may_be_legible, notices_on, unknown_letters
from stetline.formats.pdf.opening import OpenedPdf, open_pages
from stetline.formats.pdf.pages import (
    HEADER_ROLES,
    UNREAD,
    LineRole,
    PrintedDocument,
    PrintedLine,
    PrintedPage,
    rows_of,
)
from stetline.formats.pdf.printers.envelope_ids import mark_envelope_ids
from stetline.formats.pdf.running_heads import is_page_number, mark_running_heads, masked
from stetline.formats.refusals import Refusal
from stetline.formats.signatures import PICTURES

EXTRACTED = 0.85  # the share of the work that taking the pages is
PAGE_NUMBER = Inline(InlineKind.PAGE_NUMBER, fingerprint="PAGE")
COLUMN_WIDTH = 0.6  # of the type size, as in a typewriter's font
WIDEST_PAGE = 400  # columns


def read_pdf(
    data: bytes, path: Path, passwords: Sequence[str], progress: Progress, scans: bool = True
) -> PrintedDocument:
    """Or a picture file, which is read as a PDF of scanned pages would be."""
    opened = _opened(data, passwords, progress.part(0, EXTRACTED), scans)
    return printed_document(opened, path.name, path, progress)


def printed_document(
    opened: OpenedPdf, name: str, path: Path | None, progress: Progress
) -> PrintedDocument:
    pages, password, attachments = opened
    mark_envelope_ids(pages)
    mark_running_heads(pages)
    progress.check()
    stories = _Stories(pages)
    body = stories.body()
    margins = tuple(HeaderFooter("default", True, story) for story in stories.margins())
    return PrintedDocument(
        name,
        body,
        (Section(None, margins),) if margins else (),
        path,
        notices=tuple(notices_on(pages, len(attachments))),
        password=password,
        was_wrapped=True,
        pages=tuple(pages),
        attachments=attachments,
        uncertain_gaps=stories.uncertain_gaps,
        sheets={number: page.sheet for number, page in enumerate(pages) if page.sheet},
    )


def printed_lines(data: bytes, passwords: Sequence[str], progress: Progress) -> tuple[str, str]:
    """Each line where it stands, as a typewriter would set it, with a form feed between pages.

    The password that opened the file comes with the text.
    """
    pages, password, _ = _opened(data, passwords, progress)
    return "\f".join("".join(f"{row}\n" for row in _typed_rows(page)) for page in pages), password


def _opened(
    data: bytes, passwords: Sequence[str], progress: Progress, scans: bool = True
) -> OpenedPdf:
    if data.startswith(PICTURES):
        if not scans:
            raise IsScan
        from stetline.formats.scans.reading import pages_of_picture

        opened = OpenedPdf(pages_of_picture(data, progress), "", ())
    else:
        opened = _with_scans_read(data, passwords, progress, scans)
    lines = [line for page in opened.pages for line in page.lines]
    if all(is_scan(page) or not page.lines for page in opened.pages):
        raise Refusal(refusals.NO_WORDS)
    if sum(line.is_scanned and line.text == UNREAD for line in lines) > len(lines) / 2:
        raise Refusal(refusals.OTHER_SCRIPT)
    if sum(map(unknown_letters, opened.pages)) > sum(len(line.text) for line in lines) / 2:
        raise Refusal(refusals.SCRAMBLED)
    return opened


def _with_scans_read(
    data: bytes, passwords: Sequence[str], progress: Progress, scans: bool
) -> OpenedPdf:
    opened, taken = open_pages(data, passwords, progress)
    if not (
        scanned := [number for number, page in enumerate(opened.pages) if may_be_legible(page)]
    ):
        return opened
    if not scans:
        raise IsScan
    from stetline.formats.scans.reading import with_scans_read
    from stetline.formats.scans.sources import PdfSheets

    limits.SCANNED_PAGES.check(len(scanned))
    source = PdfSheets(data, opened.password)
    pages = with_scans_read(opened.pages, scanned, source, progress.part(taken, 1))
    return opened._replace(pages=pages)


def _typed_rows(page: PrintedPage) -> Iterator[str]:
    for row in rows_of(page.lines):
        text = ""
        for line in row:
            for left, words in zip(
                (line.left, line.text_left), line.text.split("\t"), strict=False
            ):
                column = min(round(left / (COLUMN_WIDTH * line.size)), WIDEST_PAGE)
                text = (text and text + " ").ljust(column) + words
        yield text


class _Stories:
    def __init__(self, pages: list[PrintedPage]) -> None:
        self._pages = pages
        lines = [line for page in pages for line in page.lines]
        self._spelling = Spelling(lines)
        self._marks: defaultdict[PrintedLine, list[ObjectRange]] = defaultdict(list)
        self.uncertain_gaps: dict[Paragraph, frozenset[int]] = {}

    def body(self) -> Story:
        for note in find_footnotes(self._pages):
            label, first = note.label, note.lines[0]
            self._marks[first].append(
                ObjectRange(0, len(label) + first.text.startswith(f"{label}."), None)
            )
            story = self._story(StoryKind.FOOTNOTE, paragraphs_of(note.lines), f"Footnote {label}")
            inline = Inline(InlineKind.FOOTNOTE, label, stories=(story,))
            self._marks[note.caller].append(
                ObjectRange(note.offset, note.offset + len(label), inline)
            )
        lines = [line for page in self._pages for line in page.with_role(LineRole.BODY)]
        return self._story(StoryKind.BODY, paragraphs_of(lines), "")

    def margins(self) -> Iterator[Story]:
        for role, kind in HEADER_ROLES.items():
            distinct: dict[tuple[str, ...], list[PrintedLine]] = {}
            for page in self._pages:
                if not all(map(is_page_number, lines := page.with_role(role))):
                    distinct.setdefault(tuple(map(masked, lines)), lines)
            for lines in distinct.values():
                for line in lines:
                    self._marks[line] += (
                        ObjectRange(*place, PAGE_NUMBER) for place in line.page_numbers
                    )
                where = f", page {lines[0].page + 1}" if len(distinct) > 1 else ""
                yield self._story(kind, rows_of(lines), kind.capitalize() + where)

    def _story(self, kind: StoryKind, blocks: list[list[PrintedLine]], title: str) -> Story:
        written = [joined(lines, self._spelling, self._marks) for lines in blocks]
        paragraphs = tuple(with_contents_marked([each for each, _ in written], len(self._pages)))
        self.uncertain_gaps.update(
            zip(paragraphs, (uncertain_gaps for _, uncertain_gaps in written), strict=True)
        )
        return Story(kind, paragraphs, title)

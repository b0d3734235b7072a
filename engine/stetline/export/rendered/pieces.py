"""Reads a Word redline as accepted and as rejected, to learn what its pages are to show."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from stetline.comparison.ranges import overlapping
from stetline.comparison.result import Diff, Op, lines_in
from stetline.document.model import HEADER_KINDS, Document, Paragraph, Span, paragraphs_in
from stetline.document.progress import Progress
from stetline.export.hidden_text.hidden_words import hidden_in
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import RUN_PROPERTIES, Element, W, child
from stetline.formats.docx.package.opening import open_package
from stetline.formats.docx.read.reader import read_package
from stetline.formats.docx.styles.effective import styles_of

EDITS = {
    W + "del": Op.DELETE,
    W + "ins": Op.INSERT,
    W + "moveFrom": Op.MOVED_FROM,
    W + "moveTo": Op.MOVED_TO,
}


class RedlinePiece(NamedTuple):
    """What one element of the redline holds."""

    span: Span
    text: str
    op: Op
    change: int | None
    is_hidden: bool


class ReadParagraph(NamedTuple):
    """A paragraph of one version. Its elements are those of the copy."""

    paragraph: Paragraph
    first: Element  # in which its words start
    last: Element  # which has its mark
    is_hidden: bool  # all of it


def change_of(mark: Element | None) -> int | None:
    """The redline is signed with each change's index in place of an author."""
    author = "" if mark is None else mark.get(W + "author", "")
    return int(author) if author.isdecimal() else None


class ReadRedline:
    def __init__(self, data: bytes, progress: Progress) -> None:
        opened = open_package(data)
        new = read_package(opened, Path(), True, progress.part(0, 0.5))
        old = read_package(opened, Path(), False, progress.part(0.5, 1))
        self.styles = styles_of(opened, accept=True)
        self.output = EditedPackage(opened.package)
        self._copies = self.output.copied_by_part(old) | self.output.copied_by_part(new)
        (before, self.old), (after, self.new) = self._read(old), self._read(new)
        self.pieces = {
            element: [_compared(piece, element, op) for piece in own]
            for element, own, op in (
                *((e, own, Op.DELETE) for e, own in before.items() if e not in after),
                *((e, own, Op.EQUAL if e in before else Op.INSERT) for e, own in after.items()),
            )
        }
        # No page has a section's header if the section is short enough.
        self.headers = set(self._header_roots(old)) | set(self._header_roots(new))
        self.optional = self.headers - set(self._header_roots(new, on_first_page=True))

    def _read(
        self, document: Document
    ) -> tuple[dict[Element, list[RedlinePiece]], list[ReadParagraph]]:
        pieces, paragraphs = defaultdict[Element, list[RedlinePiece]](list), []
        hidden = hidden_in(document)
        for story in document.stories:
            copies = self._copies[story.part]
            for paragraph in paragraphs_in(story.blocks):
                unseen = hidden.get(paragraph, [])
                for span in paragraph.spans:
                    assert span.source is not None
                    text = paragraph.text[span.start : span.end]
                    is_hidden = span.format.hidden or overlapping(unseen, span.start, span.end)
                    piece = RedlinePiece(span, text, Op.EQUAL, None, bool(is_hidden))
                    pieces[copies[span.source]].append(piece)
                if sources := paragraph.sources:
                    opening = paragraph.spans[0].source if paragraph.spans else None
                    holders = () if opening is None else opening.iterancestors()
                    first = next((each for each in holders if each in sources), sources[-1])
                    is_whole = unseen == [(0, len(paragraph.text))]
                    paragraphs.append(
                        ReadParagraph(paragraph, copies[first], copies[sources[-1]], is_whole)
                    )
        return pieces, paragraphs

    def _header_roots(self, document: Document, on_first_page: bool = False) -> Iterator[Element]:
        if on_first_page:
            slots = document.sections[0].slots
            slot = "first" if "first" in slots else "" if "even" in slots else "default"
            stories = [each.story for each in document.sections[0].headers if each.slot == slot]
        else:
            stories = [story for story in document.stories if story.kind in HEADER_KINDS]
        for story in stories:
            assert story.source is not None
            yield self._copies[story.part][story.source]


def _compared(piece: RedlinePiece, element: Element, op: Op) -> RedlinePiece:
    """`op` says which of the two readings have it."""
    if op is Op.EQUAL:
        mark = child(child(element.getparent(), RUN_PROPERTIES), W + "rPrChange")
        if (change := change_of(mark)) is None:  # The two only store one look differently.
            return piece
        return piece._replace(op=Op.FORMAT, change=change)
    around = (e for e in element.iterancestors(*EDITS) if EDITS[str(e.tag)].in_old == op.in_old)
    mark = next(around, None)
    return piece._replace(op=op if mark is None else EDITS[str(mark.tag)], change=change_of(mark))


def reformatted(redline: ReadRedline, diff: Diff) -> Iterator[Element]:
    """Paragraphs whose look has changed. The redline has no mark for some, as for a new style."""
    changed = {paragraph for own in diff.places.values() for paragraph in own}
    gone: set[Paragraph] = set()
    for line in lines_in(block for story in diff.stories for block in story.blocks):
        ops = {line.mark, *(segment.op for segment in line.segments)}
        if line.layout_changes or Op.FORMAT in ops:
            (changed if line.new else gone).update(filter(None, [line.new or line.old]))
    for version, read, wanted in ((diff.new, redline.new, changed), (diff.old, redline.old, gone)):
        alike = defaultdict[str, list[Element]](list)
        for each in read:
            alike[each.paragraph.text].append(each.last)
        seen = Counter[str]()
        for paragraph in (each for each in version.document.paragraphs if each.sources):
            if paragraph in wanted:
                yield from alike[paragraph.text][seen[paragraph.text] :][:1]
            seen[paragraph.text] += 1

"""Adds comments and tracked replacements to a Word file, leaving its own changes as they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from stetline.comparison.result import Op
from stetline.document.model import Document, Paragraph, StoryKind, paragraphs_in
from stetline.formats.docx.edit import removing
from stetline.formats.docx.edit.elements import (
    ID,
    isolate,
    make,
    prepend,
    replace_by,
    run_like,
    spell_as_deleted,
    text_element,
)
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.settings import open_for_review
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    RUN,
    TEXT,
    Element,
    W,
    integer,
)
from stetline.formats.docx.read.tracking import ADDITIONS
from stetline.redline.write.notes_text_boxes import copy_to_fallbacks
from stetline.redline.write.revision_marks import RevisionMarks

# Word allows no comment in a header, footer or text box.
_TAKE_COMMENTS = (StoryKind.BODY, StoryKind.FOOTNOTE, StoryKind.ENDNOTE)
_REPLACEABLE = (TEXT, W + "tab", W + "noBreakHyphen", W + "softHyphen")


class Remark(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int
    text: str  # empty for a replacement alone
    # A start and an end in the paragraph, and what should stand there.
    replacement: tuple[int, int, str] | None = None


class _Piece(NamedTuple):
    start: int
    end: int
    run: Element


def with_remarks(
    document: Document, remarks: Sequence[Remark], author: str, remove_properties: bool = True
) -> bytes:
    assert document.package is not None
    writer = _RemarkWriter(document, EditedPackage(document.package), RevisionMarks(author, {}))
    by_paragraph: defaultdict[Paragraph, list[Remark]] = defaultdict(list)
    for remark in remarks:
        by_paragraph[remark.paragraph].append(remark)
    for story in document.stories:
        for paragraph in paragraphs_in(story.blocks):
            if paragraph in by_paragraph and story.part is not None:
                writer.open(story.source, writer.output.tree(writer.output.copies[story.part]))
                place = "" if story.kind in _TAKE_COMMENTS else document.titles[story]
                writer.write(paragraph, by_paragraph[paragraph], place)
    writer.update_fallbacks()
    writer.marks.number(writer.output.trees.values())
    open_for_review(writer.output)
    if remove_properties:
        removing.remove_properties(writer.output)
    return writer.output.data()


class _RemarkWriter:
    def __init__(self, document: Document, output: EditedPackage, marks: RevisionMarks) -> None:
        self.output, self.marks = output, marks
        self._twins: dict[Element, Element] = {}
        self.open(document.body.source, output.tree(output.main))
        self._first = next(output.tree(output.main).iter(W + "p"), None)
        self._ids: Iterator[int] | None = None
        self._with_fallbacks: list[Element] = []  # round each replacement, the innermost first

    def open(self, source: Element | None, tree: Element) -> None:
        if source is not None and self._twins.get(source.getroottree().getroot()) is not tree:
            self._twins.update(zip(source.getroottree().iter(), tree.iter(), strict=True))

    def write(self, paragraph: Paragraph, remarks: list[Remark], place: str) -> None:
        """`place` names a story that takes no comments, which then stand at the file's start."""
        fixes = sorted(remark.replacement for remark in remarks if remark.replacement)
        ranges = [fix[:2] for fix in fixes] + [(remark.start, remark.end) for remark in remarks]
        pieces = list(self._pieces(paragraph, sorted({edge for each in ranges for edge in each})))
        home = (
            self._twins[paragraph.sources[-1]] if paragraph.sources and not place else self._first
        )
        for remark in (remark for remark in remarks if remark.text):
            runs = [] if place else _runs(pieces, remark.start, remark.end)
            self._comment(f"{place}: {remark.text}" if place else remark.text, runs, home)
        reached = 0
        for start, end, text in fixes:
            if start >= reached:  # Of two that overlap, the first is made.
                self._replace(pieces, start, end, text)
                reached = end

    def update_fallbacks(self) -> None:
        for alternatives in self._with_fallbacks:
            copy_to_fallbacks(alternatives)

    def _pieces(self, paragraph: Paragraph, edges: list[int]) -> Iterator[_Piece]:
        """Its text, each piece in a run of its own and with no edge inside it."""
        for span in paragraph.spans:
            node = None if span.source is None else self._twins[span.source]
            if node is None or (run := node.getparent()) is None or run.tag != RUN:
                continue
            isolate(node, run)
            inside = [edge for edge in edges if span.start < edge < span.end and node.tag == TEXT]
            if not inside:
                yield _Piece(span.start, span.end, run)
                continue
            pieces = [
                _Piece(a, b, run_like(run, text_element(paragraph.text[a:b])))
                for a, b in pairwise([span.start, *inside, span.end])
            ]
            replace_by(run, (piece.run for piece in pieces))
            yield from pieces

    def _comment(self, text: str, runs: list[Element], home: Element | None) -> None:
        root = self.output.tree(self.output.single("comments"))
        if self._ids is None:
            self._ids = count(max((integer(each.get(ID), 0) for each in root), default=0) + 1)
        key = str(next(self._ids))
        lines = ("".join(filter(str.isprintable, line)) for line in text.splitlines())
        paragraphs = (make("p", make("r", text_element(line))) for line in lines)
        root.append(
            make("comment", *paragraphs, id=key, author=self.marks.author, date=self.marks.date)
        )
        start, end = make("commentRangeStart", id=key), make("commentRangeEnd", id=key)
        reference = make("r", make("commentReference", id=key))
        if runs:
            runs[0].addprevious(start)
            runs[-1].addnext(end)
            end.addnext(reference)
        elif home is not None:
            prepend(home, [start, end, reference])

    def _replace(self, pieces: list[_Piece], start: int, end: int, text: str) -> None:
        gone = [piece for piece in pieces if start <= piece.start and piece.end <= end]
        whole = sum(piece.end - piece.start for piece in gone) == end - start
        before = next((piece for piece in reversed(pieces) if piece.end <= end), None)
        if not whole or not pieces or any(piece.run[-1].tag not in _REPLACEABLE for piece in gone):
            return  # The comment still says what to do.
        added = run_like((gone[0] if gone else before or pieces[0]).run, text_element(text))
        self._with_fallbacks += pieces[0].run.iterancestors(ALTERNATE_CONTENT)
        for piece in gone:
            mark = self.marks.edit(Op.DELETE, None)
            piece.run.addprevious(mark)
            mark.append(piece.run)
            spell_as_deleted(mark)
        if text:
            mark = self.marks.edit(Op.INSERT, None)
            mark.append(added)
            _set_beside(mark, (before or pieces[0]).run, after=before is not None)


def _runs(pieces: list[_Piece], start: int, end: int) -> list[Element]:
    return [piece.run for piece in pieces if piece.start < end and start < piece.end]


def _set_beside(mark: Element, anchor: Element, *, after: bool) -> None:
    """Insertions do not nest, so someone else's is parted to make room."""
    while (parent := anchor.getparent()) is not None and parent.tag in (*ADDITIONS, W + "del"):
        if after and (later := list(anchor.itersiblings())):
            parent.addnext(parent.makeelement(parent.tag, parent.attrib))
            next(parent.itersiblings()).extend(later)
        anchor = parent
    if after:
        anchor.addnext(mark)
    else:
        anchor.addprevious(mark)

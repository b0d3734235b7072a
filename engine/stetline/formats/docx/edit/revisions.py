"""Writes revisions and comments into a Word file, on top of those that it already holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from stetline.document.model import (
    OBJECT,
    PARAGRAPH_MARK,
    Document,
    Paragraph,
    Story,
    StoryKind,
    paragraphs_in,
)
from stetline.formats.docx.edit.comments import CommentWriter, NewComment
from stetline.formats.docx.edit.elements import (
    copy_to_fallbacks,
    discard,
    isolate,
    make,
    replace_by,
    run_content,
    run_like,
    text_element,
)
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import Attribution, mark_properties, new_mark
from stetline.formats.docx.edit.stacking import (
    RUN_MARKS,
    delete_content,
    delete_owner,
    delete_runs,
    insert_beside,
    split_before,
    untracked_copy,
)
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    PARAGRAPH,
    RUN,
    RUN_PROPERTIES,
    TEXT,
    Element,
    W,
    child,
)

# Word allows no comment in a header, footer or text box.
_TAKE_COMMENTS = (StoryKind.BODY, StoryKind.FOOTNOTE, StoryKind.ENDNOTE)
_REPLACEABLE = (TEXT, W + "tab", W + "noBreakHyphen", W + "softHyphen", W + "br")
_NOTE_MARKS = (W + "footnoteReference", W + "endnoteReference")


class Revision(NamedTuple):
    """Somebody's edit, anchored in a document that was read with its tracked changes accepted.

    PARAGRAPH_MARK may end `old`, and may stand anywhere in `new`. An edit of several paragraphs
    is a revision for each, all with one id.
    """

    paragraph: Paragraph
    start: int
    old: str
    new: str
    by: Attribution
    id: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.old)


class _Piece(NamedTuple):
    start: int
    end: int
    run: Element


def write_revisions(
    output: EditedPackage,
    document: Document,
    revisions: Iterable[Revision],
    comments: Iterable[NewComment] = (),
    *,
    deletes_notes: bool = False,
) -> list[Revision]:
    """`output` is an unchanged copy of the document's package. Returns those that were not made.

    Those are the later of two that overlap, one whose `old` is not there, one that holds an object,
    one that deletes a mark with no paragraph after it, and one that splits a link or a control.
    With `deletes_notes`, `old` may hold a note's mark, and the note goes with it.
    """
    work: defaultdict[Paragraph, tuple[list[Revision], list[NewComment]]]
    work = defaultdict(lambda: ([], []))
    for revision in revisions:
        work[revision.paragraph][0].append(revision)
    for comment in comments:
        work[comment.paragraph][1].append(comment)
    writer, copies = _Writer(output, deletes_notes), output.copied_by_part(document)
    for story in document.stories:
        writer.copies = copies.get(story.part, {})
        title = "" if story.kind in _TAKE_COMMENTS else document.titles[story]
        for paragraph in paragraphs_in(story.blocks):
            if paragraph in work:
                writer.write(paragraph, *work.pop(paragraph), title)
    for note, revision in writer.deleted_notes:
        if note.source is not None:
            delete_content(copies[note.part][note.source], revision.by, revision.id)
    for alternatives in dict.fromkeys(reversed(writer.with_fallbacks)):
        copy_to_fallbacks(alternatives)
    return writer.not_made + [revision for elsewhere, _ in work.values() for revision in elsewhere]


class _Writer:
    def __init__(self, output: EditedPackage, deletes_notes: bool) -> None:
        self._comments = CommentWriter(output)
        self._deletable = _REPLACEABLE + _NOTE_MARKS * deletes_notes
        self.deleted_notes: list[tuple[Story, Revision]] = []
        self.copies: dict[Element, Element] = {}  # of the part that is being written
        self._first = next(output.tree(output.main).iter(PARAGRAPH), None)
        self.with_fallbacks: list[Element] = []  # round each revision, the outermost first
        self.not_made: list[Revision] = []

    def write(
        self,
        paragraph: Paragraph,
        revisions: list[Revision],
        comments: list[NewComment],
        title: str,
    ) -> None:
        """`title` names a story that takes no comments, which then stand at the file's start."""
        edges = {edge for e in revisions for edge in (e.start, e.end)}
        edges |= {edge for e in comments for edge in (e.start, e.end)}
        pieces = list(self._pieces(paragraph, sorted(edges)))
        home = self.copies[paragraph.sources[-1]] if paragraph.sources else None
        for comment in comments:
            runs = [p.run for p in pieces if p.start < comment.end and comment.start < p.end]
            if title:
                comment, runs = comment._replace(text=f"{title}: {comment.text}"), []
            place = self._first if title or home is None else home
            if place is not None:
                self._comments.add(comment.text, comment.by, runs or [place])
        reached, made = 0, []
        for revision in sorted(revisions, key=lambda each: (each.start, each.end)):
            fits = home is not None and _fits(revision, pieces, home, self._deletable)
            if revision.start >= reached and fits:
                made.append(revision)
                self.deleted_notes += ((note, revision) for note in _notes_in(revision))
                reached = revision.end
            else:
                self.not_made.append(revision)
        if made and home is not None:
            self.with_fallbacks += reversed(list(home.iterancestors(ALTERNATE_CONTENT)))
            # New wording goes straight after the text before it, or else straight before the first.
            opening = [each for each in made if each.end == 0]
            for revision in (*opening, *reversed(made[len(opening) :])):
                _replace(revision, pieces, home)

    def _pieces(self, paragraph: Paragraph, edges: list[int]) -> Iterator[_Piece]:
        """Its text, each piece in a run of its own and with no edge inside it."""
        for span in paragraph.spans:
            node = None if span.source is None else self.copies[span.source]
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


def _touched(revision: Revision, pieces: list[_Piece]) -> tuple[list[_Piece], _Piece | None]:
    """The pieces that it deletes, and the one that its new wording follows."""
    gone = [p for p in pieces if revision.start <= p.start and p.end <= revision.end]
    return gone, next((p for p in reversed(pieces) if p.end <= revision.end), None)


def _notes_in(revision: Revision) -> Iterator[Story]:
    if OBJECT in revision.old:
        for span in revision.paragraph.spans_within(revision.start, revision.end):
            yield from span.inline.stories if span.inline else ()


def _fits(
    revision: Revision, pieces: list[_Piece], home: Element, deletable: tuple[str, ...]
) -> bool:
    text, start, end = revision.paragraph.text, revision.start, revision.end
    gone, before = _touched(revision, pieces)
    if start > len(text) or (text + PARAGRAPH_MARK)[start:end] != revision.old:
        return False
    if OBJECT in revision.new:
        return False
    following = next(home.itersiblings(PARAGRAPH, W + "tbl"), None)
    if end > len(text) and (following is None or following.tag != PARAGRAPH):
        return False
    if PARAGRAPH_MARK in revision.new and pieces:
        holders = (before or pieces[0]).run.iterancestors()
        if next(each for each in holders if each.tag not in RUN_MARKS).tag != PARAGRAPH:
            return False
    is_whole = sum(p.end - p.start for p in gone) == min(end, len(text)) - start
    is_placed = before.end == min(end, len(text)) if before else end == 0 or not text
    return is_whole and is_placed and all(p.run[-1].tag in deletable for p in gone)


def _replace(revision: Revision, pieces: list[_Piece], home: Element) -> None:
    by, key = revision.by, revision.id
    gone, before = _touched(revision, pieces)
    # New wording takes the format of what it replaces, or else of the text beside it.
    like = next(filter(None, (*gone, before, *pieces)), None)
    properties = child(like.run, RUN_PROPERTIES) if like else mark_properties(home)
    delete_runs((piece.run for piece in gone), by, key)
    if revision.end > len(revision.paragraph.text):
        delete_owner(mark_properties(home), by, key)
    place = make("r")  # holds the place of the new wording
    if before:
        insert_beside(place, before.run)
    elif pieces:
        insert_beside(place, pieces[0].run, after=False)
    else:
        home.append(place)
    for at, line in enumerate(revision.new.split(PARAGRAPH_MARK)):
        if at:
            split_before(place, next(place.iterancestors(PARAGRAPH)), by, key)
        if line:
            mark = new_mark("ins", by, key)
            mark.append(make("r", *untracked_copy(properties), *run_content(line)))
            place.addprevious(mark)
    discard(place)

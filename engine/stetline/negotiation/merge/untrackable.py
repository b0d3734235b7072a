"""Finds what a copy changed that no mark can bring into the base, such as its default font."""

from collections.abc import Iterator
from pathlib import Path

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import VISIBILITY, lines_in
from stetline.document.model import Paragraph
from stetline.document.progress import Progress
from stetline.formats.docx.edit.elements import roots_of
from stetline.formats.docx.markup import W
from stetline.formats.docx.package.opening import WordPackage
from stetline.formats.docx.read.reader import read_package
from stetline.negotiation.merge.comments_bookmarks import CommentsAndBookmarks
from stetline.negotiation.merge.copies import TeamCopy, lines_by_change
from stetline.negotiation.merge.edits import CopyEdit
from stetline.negotiation.merge.writing import MergeWriter

_NOT_TRACKABLE = "It cannot be made as a tracked change to the base."
_CONTROL_MARKS = (W + "customXmlInsRangeStart", W + "customXmlDelRangeStart")


def untrackable_edits(copy: TeamCopy, progress: Progress) -> Iterator[CopyEdit]:
    """The copy is merged alone, and compared with the result, unless that is plainly needless."""
    if _is_plain(copy):
        return
    writer = MergeWriter(copy.base, {})
    writer.write([copy], set(copy.edits), None)
    CommentsAndBookmarks(copy.base, writer).carry_bookmarks([copy], copy.edits)
    opened = WordPackage(writer.output.finished(), writer.output.main)
    alone = read_package(opened, Path(), True, progress.part(0, 0.4))
    left = compare_documents(
        alone, copy.diff.new.document, progress=progress.part(0.4, 1), quoting=False
    )
    olds: dict[Paragraph | None, Paragraph | None] = {}
    near = None
    for line in lines_in(block for story in copy.diff.stories for block in story.blocks):
        olds[line.new] = near = copy.in_base(line.old) or near
    lines, renumbered = lines_by_change(left), False
    for at, change in enumerate(left.changes):
        if RENUMBERING in change.tags and renumbered:  # The later numbers follow from the first.
            continue
        # Programs rewrite a file's own settings as they save it, which is nobody's edit.
        if left.places.get(at) == () and VISIBILITY not in change.tags:
            copy.passed_over.append(change.summary.lower())
            continue
        renumbered |= RENUMBERING in change.tags
        places = (olds.get(line.new) for line in lines.get(at, ()) if line.new)
        paragraph = next(filter(None, places), copy.base.paragraphs[0])
        # No change of the copy's own comparison has such an index.
        yield CopyEdit(copy.index, copy.by, paragraph, {-1: change}, obstacle=_NOT_TRACKABLE)


def _is_plain(copy: TeamCopy) -> bool:
    """Whether each change has marks of its own, or is a number that follows from some that do."""
    steps = [step for edit in copy.edits for step in edit.steps]
    if any(step.element.find(".//{*}sectPr") is not None for step in steps):
        return False
    # A content control that came or went has no step.
    if any(next(root.iter(*_CONTROL_MARKS), None) is not None for root in roots_of(copy.redline)):
        return False
    renumbers = any(
        step.is_break
        or step.owner is not None
        or step.end == len(copy.anchored.base_text(step.paragraph).text)
        for step in steps
    )
    return all(renumbers and RENUMBERING in change.tags for change in copy.unmarked)

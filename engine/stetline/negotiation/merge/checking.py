"""The self-check of a merge: its bytes are read back, and held against the base and the copies."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from stetline.comparison.options import NOTHING
from stetline.comparison.result import Line, Op, lines_in
from stetline.document.model import PARAGRAPH_MARK, Document, Paragraph, paragraphs_in
from stetline.document.package import Package
from stetline.document.progress import Progress
from stetline.document.readable import quoted, readable
from stetline.formats.docx.edit.accept_reject import Decides, accept_or_reject
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.package.opening import WordPackage, open_package
from stetline.formats.docx.read.reader import read_package
from stetline.formats.refusals import Refusal
from stetline.negotiation.merge.copies import TeamCopy
from stetline.negotiation.merge.edits import CopyEdit
from stetline.redline.self_check import SelfCheck


def merge_faults(
    data: bytes,
    ids: Collection[str],
    copies: Sequence[TeamCopy],
    chosen: Collection[CopyEdit],
    comments: Sequence[tuple[str, str]],
    progress: Progress,
) -> Iterator[str]:
    """Whole sentences. `ids` are those of the merge's marks, and `comments` its own."""
    base = copies[0].base
    assert base.package is not None
    try:
        opened = open_package(data)
        opened.package.known |= base.package.known
        accepted = read_package(opened, Path(), True, progress.part(0, 0.4))
        yield from _rejecting(base, opened, ids, progress.part(0.4, 1))
    except Refusal as refusal:
        yield f"It could not be read back. {refusal}"
        return
    yield from _letters(base, accepted, copies, chosen)
    yield from _wordings(accepted, copies, chosen)
    found = Counter(_remark(each.author, each.text) for each in accepted.comments)
    for author, _ in Counter(_remark(*each) for each in comments) - found:
        yield f"A comment by {author} is missing."


def _remark(author: str, text: str) -> tuple[str, str]:
    return author, "".join(filter(str.isalnum, text))


def _rejecting(
    base: Document, opened: WordPackage, ids: Collection[str], progress: Progress
) -> Iterator[str]:
    if not base.revisions:
        yield from _differences(base, read_package(opened, Path(), False, progress), False)
        return
    # The base's own marks must be there still, and must still give what they gave.
    assert base.package is not None
    ours_rejected = _decided(opened.package, lambda mark: False if mark.id in ids else None)
    got = read_package(ours_rejected, Path(), True, progress.part(0, 0.4))
    yield from _differences(base, got, True)
    if not set(base.revisions) >= set(got.revisions):
        yield f"It has marks that are neither its own nor those of {base.name}."
    earlier = read_package(_decided(base.package, lambda _: False), Path(base.name), True, progress)
    yield from _differences(earlier, read_package(opened, Path(), False, progress), False)


def _decided(package: Package, decides: Decides) -> WordPackage:
    output = EditedPackage(package)
    accept_or_reject(output, decides)
    return WordPackage(output.finished(), output.main)


def _differences(base: Document, got: Document, accepted: bool) -> Iterator[str]:
    for paragraph, what in SelfCheck(base, got, accepted, NOTHING).faults[:1]:
        where = f" at {quoted(readable(paragraph))}" if paragraph else ""
        yield f"Rejecting its marks does not give {base.name}: see the {what}{where}."


def _letters(
    base: Document, accepted: Document, copies: Sequence[TeamCopy], chosen: Collection[CopyEdit]
) -> Iterator[str]:
    """The main text gains and loses just what the comparisons say that the edits bring and take."""
    wanted, got = (
        Counter("".join(paragraph.text for paragraph in paragraphs_in(each.body.blocks)))
        for each in (base, accepted)
    )
    for copy in copies:
        changes = _changes_in(copy, chosen)
        for line in lines_in(copy.diff.stories[0].blocks):
            for op, a, a_end, b, b_end, change in line.segments:
                if change in changes and line.old and op.in_old:
                    wanted.subtract(line.old.text[a:a_end])
                if change in changes and line.new and op.in_new:
                    wanted.update(line.new.text[b:b_end])
    wanted.subtract(got)
    if any(wanted.values()):
        yield "Accepting its marks does not give the base’s text with each edit made once."


def _wordings(
    accepted: Document, copies: Sequence[TeamCopy], chosen: Collection[CopyEdit]
) -> Iterator[str]:
    """A paragraph that one person edited reads as in their copy. Elsewhere, their words are in."""
    editors: defaultdict[Paragraph, set[int]] = defaultdict(set)
    for edit in chosen:
        for step in edit.steps:
            editors[step.paragraph].add(edit.copy)
    whole = {paragraph.text for paragraph in accepted.paragraphs}
    text = PARAGRAPH_MARK.join(whole)
    for copy in copies:
        changes = _changes_in(copy, chosen)
        edits = [edit for edit in copy.edits if edit in chosen]
        shared = {
            change
            for edit in edits
            if any(len(editors[step.paragraph]) > 1 for step in edit.steps)
            for change in edit.changes
        }
        for line in dict.fromkeys(line for at in changes for line in copy.lines.get(at, ())):
            for wording in _expected(line, changes, shared):
                if wording not in whole and wording not in text:
                    yield f"The edit {quoted(wording)} from {copy.document.name} is missing."
                    return


def _expected(line: Line, changes: set[int], shared: set[int]) -> Iterator[str]:
    if line.new is None:
        return
    own = [segment for segment in line.segments if segment.op.in_new]
    listed = {segment.change for segment in line.segments} - {None}
    if own and listed and listed <= changes and listed.isdisjoint(shared):
        yield line.new.text[own[0].new_start : own[-1].new_end]
        return
    for op, _, _, start, end, change in own:
        if op is Op.INSERT and change in changes:
            yield line.new.text[start:end]


def _changes_in(copy: TeamCopy, chosen: Collection[CopyEdit]) -> set[int]:
    return {change for edit in copy.edits if edit in chosen for change in edit.changes}

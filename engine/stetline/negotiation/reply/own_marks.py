"""Writes our wording and our comments into the reply, once their marks are decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stetline.document.model import PARAGRAPH_MARK
from stetline.document.readable import quoted, readable
from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.comments import CommentWriter, NewComment
from stetline.formats.docx.edit.elements import ID, discard
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import Attribution, tracked_roots
from stetline.formats.docx.edit.revisions import Revision, write_revisions
from stetline.formats.docx.edit.stacking import RUN_MARKS
from stetline.formats.docx.markup import RUN, RUN_PROPERTIES, TEXT_BOXES, Element, W, child
from stetline.negotiation.reply.expected import (
    ExpectedParagraph,
    ExpectedRange,
    ExpectedText,
    counterparts,
)
from stetline.negotiation.reply.wording import Rewording
from stetline.redline.preparing import reread
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange

_WITH_COMMENTS = (W + "document", W + "footnotes", W + "endnotes")


class UnwritableAnswer(Exception):
    """One that contradicts another, or that Word cannot track. The message is for the user."""


class PlannedComment(NamedTuple):
    """A comment to be written, on one of their changes or else on some of their text."""

    on: int | TextRange
    text: str
    by: Attribution


def placed_edits(
    expected: ExpectedText, rewordings: Iterable[Rewording]
) -> list[tuple[ExpectedRange, str]]:
    """Where each stands once the rejected changes are undone."""
    edits = []
    for at, new in rewordings:
        found = list(expected.ranges(at)) or expected.points(at.paragraph, at.start)
        copies, rest = divmod(sum(e.end - e.start for e in found), at.end - at.start or 1)
        if not found or rest or (at.start < at.end and not copies):
            raise UnwritableAnswer(f"The edit at {_near(at)} lies in wording that you reject.")
        # A header that is compared for several sections is found once for each.
        step = len(found) // copies if copies else 1
        edits += [(each, new * (index % step == 0)) for index, each in enumerate(found)]
    return _joined(edits)


def _joined(edits: list[tuple[ExpectedRange, str]]) -> list[tuple[ExpectedRange, str]]:
    by_paragraph = defaultdict[ExpectedParagraph, list[tuple[ExpectedRange, str]]](list)
    for at, new in sorted(dict.fromkeys(edits), key=lambda edit: edit[0][1:]):
        own = by_paragraph[at.paragraph]
        if own and at.start < own[-1][0].end:
            words = quoted(at.paragraph.text[at.start :])
            raise UnwritableAnswer(f"Two of your edits change the same words, at {words}.")
        if own and at.start == own[-1][0].end:
            earlier, before = own.pop()
            at, new = at._replace(start=earlier.start), before + new
        own.append((at, new))
    return [edit for own in by_paragraph.values() for edit in own]


def _near(at: TextRange) -> str:
    return quoted(readable(at.paragraph, at.start) or at.paragraph.text)


class OwnMarks:
    def __init__(self, output: EditedPackage, sites: Sites, expected: ExpectedText) -> None:
        self.output, self._sites, self._expected = output, sites, expected
        self._on_text: list[tuple[ExpectedRange | None, PlannedComment]] = []

    def add_remarks(self, remarks: list[PlannedComment]) -> None:
        """One on text that our position lacks goes on its marks. The rest wait for `write`."""
        writer, marks = CommentWriter(self.output), self._marks() if remarks else {}
        changes, sites = self._sites.diff.changes, self._sites
        for remark in remarks:
            on = remark.on
            own = [on] if isinstance(on, int) else sites.in_new.of(on)
            ranges = [*sites[on].new, *sites[on].old] if isinstance(on, int) else [on]
            found = [each for at in ranges for each in self._expected.ranges(at)]
            shown = [each for each in found if each.paragraph.text[each.start : each.end].strip()]
            struck = next((marks[changes[at].id] for at in own if changes[at].id in marks), None)
            if struck and not shown:
                writer.add(remark.text, remark.by, struck)
            else:
                self._on_text.append((_covering(shown) or self._nearest(on), remark))

    def _marks(self) -> dict[str, list[Element]]:
        """By change, those that can take a comment. Of a move, only the first end's."""
        found: defaultdict[str, list[Element]] = defaultdict(list)
        for root in (each for each in tracked_roots(self.output) if each.tag in _WITH_COMMENTS):
            for mark in root.iter(*RUN_MARKS):
                own = found.get(mark.get(ID, ""))
                if (
                    child(mark, RUN) is None
                    or next(mark.iterancestors(*TEXT_BOXES), None) is not None
                ):
                    continue
                if not own or own[0].getparent() is mark.getparent():
                    found[mark.get(ID, "")].append(mark)
        return dict(found)

    def _nearest(self, on: int | TextRange) -> ExpectedRange | None:
        for at in self._places(on):
            if found := self._expected.points(at.paragraph, at.start):
                return found[0]
        return None

    def _places(self, on: int | TextRange) -> Iterator[TextRange]:
        """Where it is, and then the start of each paragraph from there on."""
        sites = self._sites
        if isinstance(on, int):
            site = sites[on]
            whole = [*(new for _, new in site.numbered), *sites.diff.places.get(on, ())]
            points = [*(TextRange(p, 0, 0) for p in whole[:1]), site.new_point, site.old_point]
        else:
            points = [on]
        yield from filter(None, points)
        homes = {at.paragraph for at in points if at}
        index = next((n for n, e in enumerate(sites.lines) if homes & {e.old, e.new}), 0)
        for line in (*sites.lines[index:], *reversed(sites.lines[:index])):
            yield from [TextRange(line.new, 0, 0)] if line.new else ()

    def write(self, edits: list[tuple[ExpectedRange, str]], by: Attribution) -> None:
        if not edits and not self._on_text:
            return
        document = reread(self.output.finished(), self._sites.diff.new.document)
        assert document.package is not None
        self.output = EditedPackage(document.package)
        homes = counterparts(self._expected, document)
        revisions = [
            Revision(home, at.start, (home.text + PARAGRAPH_MARK)[at.start : at.end], new, by)
            for at, new in edits
            for home in dict.fromkeys(homes.get(at.paragraph, ()))
        ]
        comments = []
        for at, remark in self._on_text:
            home = homes.get(at.paragraph, [None])[0] if at else None
            start = TextRange(document.paragraphs[0], 0, 0)
            place = TextRange(home, at.start, at.end) if home and at else start
            comments.append(NewComment(*place, remark.text, remark.by))
        once = dict.fromkeys(revisions)
        for failed in write_revisions(self.output, document, once, comments, deletes_notes=True):
            raise UnwritableAnswer(
                f"The edit at {_near(TextRange(failed.paragraph, failed.start, failed.end))} cannot"
                " be tracked: it moves a note, takes out a picture or the last paragraph of a"
                " cell, or splits a link. Leave those as they are, and change them in Word."
            )
        if revisions:
            _drop_own_corrections(self.output, by.author)


def _covering(ranges: list[ExpectedRange]) -> ExpectedRange | None:
    """As far as they go in the first paragraph."""
    own = [each for each in ranges if each.paragraph is ranges[0].paragraph]
    if not own:
        return None
    return own[0]._replace(start=min(e.start for e in own), end=max(e.end for e in own))


def _drop_own_corrections(output: EditedPackage, author: str) -> None:
    """What we put back and then reworded leaves no trace, as in Word."""

    marks = (mark for root in output.trees.values() for mark in root.iter(W + "del"))
    corrections = {mark for mark in marks if _is_by(mark, author) and _undoes_own(mark, author)}
    if corrections:
        holders = {mark.getparent() for mark in corrections}
        accept_or_reject(output, lambda mark: mark.element in corrections or None)
        for holder in holders:
            if holder is not None and holder.tag == W + "ins" and not len(holder):
                discard(holder)


def _undoes_own(deletion: Element, author: str) -> bool:
    holder = deletion.getparent()
    is_of_a_mark = holder is not None and holder.tag == RUN_PROPERTIES
    return _is_by(child(holder, W + "ins") if is_of_a_mark else holder, author)


def _is_by(mark: Element | None, author: str) -> bool:
    return mark is not None and mark.get(W + "author") == author

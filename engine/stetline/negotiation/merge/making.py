"""Makes a merged file: works out the edits of each copy, writes the chosen ones, and checks it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stetline.comparison.hidden import has_hidden_text
from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import counted
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.edit.revision_marks import now_by, tracked_file
from stetline.formats.docx.edit.settings import taken_off
from stetline.negotiation.merge.checking import merge_faults
from stetline.negotiation.merge.comments_bookmarks import CommentsAndBookmarks
from stetline.negotiation.merge.conflicts import Choices, Disagreements
from stetline.negotiation.merge.copies import TeamCopy
from stetline.negotiation.merge.hidden_edits import without_hidden_edits
from stetline.negotiation.merge.untrackable import untrackable_edits
from stetline.negotiation.merge.writing import MergeWriter


class MergeOptions(NamedTuple):
    """The defaults make a file for our own side."""

    author: str | None = None  # of every edit, in place of the team's names
    comments: bool = True  # the team's. Those that the base had always stay.
    conflict_comments: bool = True  # with the wording of the edits that are left out
    remove_properties: bool = True
    hidden_edits: bool = True  # the hidden text that the team added or deleted


class MergedFile(NamedTuple):
    data: bytes  # It must not be saved if it has faults.
    faults: tuple[str, ...]
    notices: tuple[str, ...]


class MergePlan:
    """`authors` gives each copy the name for its untracked edits."""

    def __init__(
        self,
        base: Document,
        copies: Sequence[Document],
        authors: Sequence[str],
        progress: Progress = UNWATCHED,
    ) -> None:
        for document in (base, *copies):
            if document.is_plain_text:
                cause = "Only Word files can be merged, since the result is a tracked Word file."
                raise FileError(document.path or document.name, cause)
        self.base, share = base, 1 / len(copies)
        self.copies: list[TeamCopy] = []
        for at, (document, author) in enumerate(zip(copies, authors, strict=True)):
            own = progress.part(at * share, (at + 1) * share)
            self.copies.append(copy := TeamCopy(base, document, at, author, own.part(0, 0.7)))
            copy.edits += list(untrackable_edits(copy, own.part(0.7, 1)))
        self.disagreements = Disagreements(self.copies)

    def make(
        self, choices: Choices, options: MergeOptions, progress: Progress = UNWATCHED
    ) -> MergedFile:
        found = self.disagreements
        chosen = found.chosen(choices)
        writer = MergeWriter(self.base, {e: m for e, m in found.moves.items() if e in chosen})
        writer.write(self.copies, chosen, now_by(options.author) if options.author else None)
        progress.reach(0.3)
        carried = CommentsAndBookmarks(self.base, writer)
        carried.carry_bookmarks(self.copies, chosen)
        if options.comments:
            carried.carry_comments(self.copies)
        left_out = [edit for edit in found.edits if edit not in chosen]
        for edit in left_out if options.conflict_comments else ():
            carried.explain(edit, next((each.clause for each in edit.changes.values()), ""))
        marks = list(writer.marks())
        data = tracked_file(writer.output, remove_properties=options.remove_properties)
        ids = {mark.get(ID, "") for mark in marks}
        checking = progress.part(0.4, 1)
        faults = list(merge_faults(data, ids, self.copies, chosen, carried.added, checking))
        notices = list(self._notices(options, len(carried.added), len(left_out)))
        holds_hidden = any(map(has_hidden_text, (self.base, *(c.document for c in self.copies))))
        if holds_hidden and not options.hidden_edits and not faults:
            data, is_changed, is_sound, holds_hidden = without_hidden_edits(data, ids)
            faults += ["Leaving out hidden text would change what it shows."] * (not is_sound)
            notices += ["It leaves out hidden text that the team added or deleted."] * is_changed
        notices += ["It holds hidden text, which whoever gets it can read."] * holds_hidden
        return MergedFile(data, tuple(faults), tuple(notices))

    def _notices(self, options: MergeOptions, added: int, left_out: int) -> Iterator[str]:
        base = self.base
        assert base.package is not None
        yield from taken_off(base.package)
        if base.revisions:
            names = ", ".join(sorted({each.author for each in base.revisions if each.author}))
            whose = f", by {names}" * bool(names)
            yield f"It keeps the tracked changes that {base.name} had{whose}."
        for copy in (copy for copy in self.copies if copy.passed_over):
            differing = "; ".join(copy.passed_over)
            yield f"{copy.document.name} differs in {differing}. The base’s are kept."
        if base.comments:
            yield f"It keeps {counted(len(base.comments), 'comment')} that {base.name} had."
        if added:
            yield f"It holds {counted(added, 'comment')} by the team."
        if left_out and not options.conflict_comments:
            yield f"It leaves out {counted(left_out, 'edit')}, as the conflicts show."

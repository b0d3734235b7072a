"""The reply to a turn: the revised version, with the rejected changes undone as tracked changes."""

from collections import Counter
from collections.abc import Collection, Iterable

from stetline.comparison.changes.ids import same_changes, wording
from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import Diff
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import counted
from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.edit.revision_marks import now_by
from stetline.formats.docx.markup import Element, W
from stetline.redline.counter.moved_edits import follow
from stetline.redline.counter.unlisted_marks import unlisted_marks
from stetline.redline.hidden_text_removal import RemovedHiddenText, without_hidden
from stetline.redline.making import Redline, make_redline
from stetline.redline.options import RedlineOptions
from stetline.redline.preparing import prepared, reread
from stetline.redline.write.change_marks import ChangeMarks
from stetline.redline.write.document import written
from stetline.redline.write.moves import MoveMarks

_CONTAINER_MARKS = {W + "tr": f"{W}trPr/*[@{ID}]", W + "tc": f"{W}tcPr/*[@{ID}]"}


def counter_draft(
    diff: Diff, rejected: Collection[int], options: RedlineOptions, progress: Progress = UNWATCHED
) -> Redline:
    """`rejected` holds indices of the comparison's changes. All the others stand."""
    ready = prepared(diff, progress.part(0, 0.2))
    listed = {diff.changes[at].id for at in rejected}
    same = same_changes(diff.changes, ready.changes)
    undone = {again for key in listed for again in same[key]}
    chosen = {at for at, change in enumerate(ready.changes) if change.id in undone}
    marks = ChangeMarks(ready, now_by(options.author), {})
    context = written(ready, marks, progress, chosen)
    moves = {ready.changes[at].id: move for at, move in marks.moves.by_change.items()}
    for key, move in moves.items():
        undone |= _bound_to(move, key, undone)
    for key, move in moves.items():
        if key not in undone:
            follow(move, key, undone)
    unlisted = unlisted_marks(context, chosen, undone)
    # What no listed change accounts for, such as a style's definition, goes back only with all.
    everything = 0 < len(listed) == len(diff.changes)
    accept_or_reject(
        context.output, lambda m: not (everything or m.id in undone or m.element in unlisted)
    )
    theirs = ready.new.document
    ours = reread(context.output.finished(), theirs)
    reply = compare_documents(theirs, ours, progress=progress.part(0.3, 0.6), quoting=False)
    withheld = RemovedHiddenText()
    if not options.keep_hidden_text:
        reply, withheld = without_hidden(reply, original=False)
    # What only their version hides is theirs, and must come back if they reject our changes.
    made = make_redline(reply, options._replace(keep_hidden_text=True), progress.part(0.6, 0.85))
    left = compare_documents(
        ready.old.document,
        ours,
        progress=progress.part(0.85, 1),
        ignoring=diff.ignoring,
        quoting=False,
    )
    ignored = dict.fromkeys(diff.ignoring._replace(moves=False).names)
    return made._replace(
        allowed=ignored, withheld=withheld, standing=_still_standing(ready, chosen, left)
    )


def _still_standing(diff: Diff, rejected: set[int], left: Diff) -> str:
    """`left` holds what the counter-draft, once accepted, still changes in the original."""
    surplus = Counter(map(wording, left.changes))
    surplus.subtract(wording(each) for at, each in enumerate(diff.changes) if at not in rejected)
    standing = [
        change
        for change in (diff.changes[at] for at in sorted(rejected))
        # A clause's number follows from the clauses before it.
        if surplus[wording(change)] > 0 and RENUMBERING not in change.tags
    ]
    if not standing:
        return ""
    first = ": ".join(filter(None, (standing[0].clause, standing[0].summary)))
    return f"{counted(len(standing), 'rejected change')} that cannot be tracked (first: {first})"


def _bound_to(move: MoveMarks, key: str, undone: set[str]) -> set[str]:
    """Moved text must not be lost with a row: it goes back, with its edits, or its row stays."""
    if key not in undone and undone.isdisjoint(_containers(move.target)):
        return set()
    return {
        key,
        *(mark.get(ID, "") for mark in move.source + move.target),
        *_containers(move.source),
    }


def _containers(marks: Iterable[Element]) -> set[str]:
    """The changes that add or remove the rows and cells in which these lie."""
    return {
        own.get(ID, "")
        for mark in marks
        for holder in mark.iterancestors(*_CONTAINER_MARKS)
        for own in holder.iterfind(_CONTAINER_MARKS[str(holder.tag)])
        if not str(own.tag).endswith("Change")
    }

"""The reply to a turn: the revised version, with the rejected changes undone as tracked changes."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import Change, Diff
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import counted
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.markup import Element, W
from stetline.redline.accept_reject import accept_or_reject
from stetline.redline.counter.moved_edits import follow
from stetline.redline.counter.unlisted_marks import unlisted_marks
from stetline.redline.hidden_text_removal import RemovedHiddenText, without_hidden
from stetline.redline.making import Redline, make_redline
from stetline.redline.options import RedlineOptions
from stetline.redline.preparing import prepared, reread
from stetline.redline.write.document import written
from stetline.redline.write.revision_marks import MoveMarks

_COUNT = re.compile(r", [\d,]+ \w+$")
_CONTAINER_MARKS = {W + "tr": f"{W}trPr/*[@{ID}]", W + "tc": f"{W}tcPr/*[@{ID}]"}


def counter_draft(
    diff: Diff, rejected: Collection[int], options: RedlineOptions, progress: Progress = UNWATCHED
) -> Redline:
    """`rejected` holds indices of the comparison's changes. All the others stand."""
    ready = prepared(diff, progress.part(0, 0.2))
    chosen = set(_same_changes(diff, ready, set(rejected)))
    context = written(ready, options.author, progress, chosen)
    undone = set(map(str, chosen))
    for index, move in context.marks.moves.items():
        undone |= _bound_to(move, str(index), undone)
    for index, move in context.marks.moves.items():
        if str(index) not in undone:
            follow(move, str(index), undone)
    unlisted = unlisted_marks(context, chosen, undone)
    # What no listed change accounts for, such as a style's definition, goes back only with all.
    everything = bool(diff.changes) and set(rejected) >= set(range(len(diff.changes)))
    accept_or_reject(
        context.output, lambda m: not (everything or m.get(ID) in undone or m in unlisted)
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
    surplus = Counter(map(_wording, left.changes))
    surplus.subtract(_wording(each) for at, each in enumerate(diff.changes) if at not in rejected)
    standing = [
        change
        for change in (diff.changes[at] for at in sorted(rejected))
        # A clause's number follows from the clauses before it.
        if surplus[_wording(change)] > 0 and RENUMBERING not in change.tags
    ]
    if not standing:
        return ""
    first = ": ".join(filter(None, (standing[0].clause, standing[0].summary)))
    return f"{counted(len(standing), 'rejected change')} that cannot be tracked (first: {first})"


def _wording(change: Change) -> tuple[str, str, str]:
    """A change of layout has no words, and is known by its summary, less the count."""
    return change.kind, change.old or _COUNT.sub("", change.summary) * (not change.new), change.new


def _same_changes(diff: Diff, ready: Diff, indices: set[int]) -> Iterator[int]:
    """The changes as they are numbered once the files have been made ready and compared again."""
    before, after = (list(map(_wording, each.changes)) for each in (diff, ready))
    if before == after:
        yield from indices
        return
    for verb, a, a_end, b, b_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if a_end - a == b_end - b:
            yield from (at - a + b for at in range(a, a_end) if at in indices)
        elif verb == "replace" and not indices.isdisjoint(range(a, a_end)):
            yield from range(b, b_end)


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

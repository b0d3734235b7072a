"""The reply to a turn: the revised version, with the rejected changes undone as tracked changes."""

from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from stetline.compare.comparing import compare_documents
from stetline.compare.result import Diff
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.docx.markup import TEXT, Element, W
from stetline.redline.elements import ID
from stetline.redline.ink import Move, marked_paragraph
from stetline.redline.making import Redline, make_redline
from stetline.redline.options import RedlineOptions
from stetline.redline.preparing import prepared, reread
from stetline.redline.settling import settle
from stetline.redline.writing import written

_CONTAINER_MARKS = {W + "tr": f"{W}trPr/*[@{ID}]", W + "tc": f"{W}tcPr/*[@{ID}]"}


def counter_draft(
    diff: Diff, rejected: Collection[int], options: RedlineOptions, progress: Progress = UNWATCHED
) -> Redline:
    """`rejected` holds indices of the comparison's changes. All the others stand."""
    ready = prepared(diff, progress.part(0, 0.2))
    desk = written(ready, options.author, progress, for_word=False)
    undone = {str(index) for index in _same_changes(diff, ready, set(rejected))}
    for index, move in desk.ink.moves.items():
        undone |= _bound_to(move, str(index), undone)
    for index, move in desk.ink.moves.items():
        if str(index) not in undone:
            _follow(move, str(index), undone)
    # Differences that the list does not show, such as spacing, go back only if everything does.
    everything = bool(diff.changes) and set(rejected) >= set(range(len(diff.changes)))
    settle(desk.output, lambda mark: not everything and mark.get(ID) not in undone)
    theirs = ready.new.document
    ours = reread(desk.output.finished(), theirs)
    reply = compare_documents(theirs, ours, progress=progress.part(0.3, 0.6), quoting=False)
    return make_redline(reply, options, progress.part(0.6, 1))


def _same_changes(diff: Diff, ready: Diff, indices: set[int]) -> Iterator[int]:
    """The changes as they are numbered once the files have been made ready and compared again."""
    before, after = ([(c.kind, c.old, c.new) for c in each.changes] for each in (diff, ready))
    if before == after:
        yield from indices
        return
    for verb, a, a_end, b, b_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if a_end - a == b_end - b:
            yield from (at - a + b for at in range(a, a_end) if at in indices)
        elif verb == "replace" and not indices.isdisjoint(range(a, a_end)):
            yield from range(b, b_end)


def _bound_to(move: Move, key: str, undone: set[str]) -> set[str]:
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


def _follow(move: Move, key: str, undone: set[str]) -> None:
    """A move stands, so words that were cut from it come back where the text now is."""
    arrived = list(zip(_starts(move.target), move.target, strict=False))
    for start, mark in zip(_starts(move.source), move.source, strict=False):
        if mark.tag != W + "del" or marked_paragraph(mark) is not None:
            mark.set(ID, key)
        elif mark.get(ID) in undone:
            following = next((each for at, each in arrived if at >= start), None)
            if following is None:
                move.target[-1].addnext(mark)
            elif (paragraph := marked_paragraph(following)) is None:
                following.addprevious(mark)
            else:
                paragraph.append(mark)
    for mark in move.target:
        if mark.tag == W + "moveTo":
            mark.set(ID, key)


def _starts(marks: list[Element]) -> Iterator[int]:
    """How much text has moved before each mark."""

    def length(mark: Element) -> int:
        if mark.tag not in (W + "moveFrom", W + "moveTo"):
            return 0
        return sum(len(text.text or "") for text in mark.iter(TEXT)) or 1

    return accumulate(map(length, marks), initial=0)

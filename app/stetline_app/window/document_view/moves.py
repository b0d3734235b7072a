"""The labels at the two ends of a move, and of an edit that was made inside one."""

from textwrap import shorten

from stetline.comparison.result import Change, Diff, Line, Op, Segment
from stetline.document.readable import quoted

LONGEST_NOTE = 44  # letters; a label cannot wrap
LONGEST_QUOTE = 24


def note(change: Change) -> str:
    return shorten(change.summary, LONGEST_NOTE, placeholder="…")


class MoveLabels:
    """Each label is its words, and the kind of change whose colour it takes."""

    def __init__(self, diff: Diff, labels: dict[tuple[Line, Segment], str]) -> None:
        self._changes, self._moves = diff.changes, diff.moves
        self._ends = {
            (diff.moves[segment.change], segment.op.in_new): words[0].upper() + words[1:]
            for (_, segment), words in labels.items()
            if segment.change is not None
        }
        self._shortened = {
            move
            for edit, move in diff.moves.items()
            if diff.changes[edit].kind == "delete" and diff.changes[edit].old.strip()
        }

    def departure(self, index: int) -> tuple[str, Op]:
        if (change := self._changes[index]).kind == "replace":
            return f"now {quoted(change.new, LONGEST_QUOTE)}", Op.INSERT
        return self._ends[self._moves[index], False], Op.MOVED_FROM

    def arrival(self, index: int) -> tuple[str, Op]:
        """Struck words stay at the old place, so the new one must say that there are some."""
        if (change := self._changes[index]).kind == "replace":
            return f"was {quoted(change.old, LONGEST_QUOTE)}", Op.DELETE
        if change.kind == "format":
            return note(change), Op.FORMAT
        words = self._ends.get((self._moves[index], True), "Moved here")
        return f"{words}, with words deleted" if index in self._shortened else words, Op.MOVED_TO

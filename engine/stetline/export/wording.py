"""Sentences about a comparison that every view words alike."""

from collections import Counter

from stetline.compare.folds import Fold, ShownStory
from stetline.compare.result import Diff, Line, Op
from stetline.document.readable import counted

NEVER_COMPARED = "Page layout, spacing, borders and shading are not compared."

_NOUNS = {
    "insert": "insertion",
    "delete": "deletion",
    "replace": "replacement",
    "move": "move",
    "format": "formatting change",
}


def tally(diff: Diff) -> str:
    if not diff.changes:
        return "No differences"
    kinds = Counter[str](change.kind for change in diff.changes)
    parts = (counted(kinds[kind], noun) for kind, noun in _NOUNS.items() if kinds[kind])
    return f"{counted(len(diff.changes), 'change')}: {', '.join(parts)}"


def is_unchanged(story: ShownStory) -> bool:
    return len(story.items) == 1 and isinstance(story.items[0], Fold)


def needs_pilcrow(line: Line) -> bool:
    """Whether the line's mark is a change that its words do not already show."""
    if line.mark is Op.EQUAL or line.mark is Op.FORMAT:
        return False
    return not line.segments or (line.old is not None and line.new is not None)

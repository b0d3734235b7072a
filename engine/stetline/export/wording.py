"""The words that every view of a comparison shares: its tally, its places and its notices."""

from collections import Counter

from stetline.comparison.result import Change, Diff
from stetline.document.readable import counted

NEVER_COMPARED = "Document properties, and data that changes nothing on the page, are not compared."
LEFT_OUT = "Hidden text was left out."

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
    kinds = Counter[str](change.kind for change in diff.changes if not change.is_doubtful)
    parts = [counted(kinds[kind], noun) for kind, noun in _NOUNS.items() if kinds[kind]]
    if doubts := len(diff.changes) - kinds.total():
        parts.append(f"{doubts:,} doubtful")
    return f"{counted(len(diff.changes), 'change')}: {', '.join(parts)}"


def place_name(change: Change) -> str:
    return " ".join(f"{change.clause} {change.caption}".split()) or "Opening text"

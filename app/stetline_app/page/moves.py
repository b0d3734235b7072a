"""The labels at the two ends of a move, and of an edit that was made inside one."""

from textwrap import shorten

from stetline.compare.result import Change, Op

LONGEST_NOTE = 44  # letters; a label cannot wrap
LONGEST_QUOTE = 24


def note(change: Change) -> str:
    return shorten(change.summary, LONGEST_NOTE, placeholder="…")


def departure_label(change: Change) -> tuple[str, Op]:
    """Its words, and the kind of change whose colour it takes."""
    if change.kind == "replace":
        return f"now {_quoted(change.new)}", Op.INSERT
    return f"Moved to {change.clause}" if change.clause else "Moved", Op.MOVED_FROM


def arrival_label(change: Change, *, shortened: bool) -> tuple[str, Op]:
    """Struck words stay at the old place, so the new one must say that there are some."""
    if change.kind == "replace":
        return f"was {_quoted(change.old)}", Op.DELETE
    if change.kind == "format":
        return note(change), Op.FORMAT
    words = change.summary.partition(":")[0] or "Moved here"
    return f"{words}, with words deleted" if shortened else words, Op.MOVED_TO


def _quoted(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words[:LONGEST_QUOTE]}{'…' * (len(words) > LONGEST_QUOTE)}”"

"""The words that every view of a review shares."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from stetline.comparison.result import Change
from stetline.contract.facts.dates import MONTHS
from stetline.document.model import RevisionStamp
from stetline.document.readable import counted
from stetline.review.result import Review
from stetline.review.tags import Tag

LEFT_OPEN = "Left open in an earlier round"
NO_LONGER_TRACKED = "No longer tracked"
CONCEALED = "A tracked change hides this edit. Rejecting it in Word brings the edit into force."
_MANY = 8  # untracked changes, which may be those of the rounds in between


def untracked_line(review: Review) -> str:
    """Empty if the revised file has no tracked changes."""
    if not review.is_tracked:
        return ""
    if review.unmarked:
        return from_later_version(len(review.unmarked))
    count = len(review.untracked) + len(review.concealed)
    if not count:
        return "Every change was tracked" if review.diff.changes else ""
    is_most = count >= _MANY and len(review.untracked) > len(review.diff.changes) * 2 / 3
    doubt = ", if this original is what you sent" * (is_most and not review.diff.old_was_sent)
    return not_tracked(count) + doubt


def from_later_version(unmarked: int) -> str:
    return (
        "Marked up from a later version than this original. "
        f"Check its {unmarked:,} unmarked changes against what you sent."
    )


def not_tracked(count: int) -> str:
    return f"{counted(count, 'change')} {'was' if count == 1 else 'were'} not tracked"


def tracked_by(revisions: Iterable[RevisionStamp]) -> str:
    """Each author and day once: "Ann, 5 Jan 2026; Bo"."""
    signed = ((each.author or "Unknown author", _day(each.date)) for each in revisions)
    return "; ".join(", ".join(filter(None, each)) for each in dict.fromkeys(signed))


def tag_tally(changes: Sequence[Change]) -> str:
    counts = Counter(tag for change in changes for tag in change.tags)
    return ", ".join(f"{tag} {counts[tag]:,}" for tag in Tag if counts[tag])


def _day(stamp: str) -> str:
    try:
        day = date.fromisoformat(stamp[:10])
    except ValueError:
        return ""
    return f"{day.day} {MONTHS[day.month - 1][:3]} {day.year}"

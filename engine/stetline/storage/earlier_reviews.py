"""Finding the review of an earlier save of two files, and saying what was carried over from it."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from stetline.document.model import Document
from stetline.document.readable import counted
from stetline.storage.document_fingerprints import (
    digest_of,
    likeness,
    stored_fingerprint,
    wording_digest,
)
from stetline.storage.records import Record

OTHER_DEAL = (
    "Not carried over: {} on a similar pair of files. "
    "A name differs, or several dates and sums do, so this may be another deal."
)


class ReviewEntries(NamedTuple):
    answers: list[Record]
    own: list[Record]  # our edits, comments and answers in threads
    report: str = ""  # whole sentences on what was carried; empty if there is nothing to say


def earlier_review(
    records: Iterable[Record],
    documents: tuple[Document, Document],
    has_place: Callable[[Record], bool],
    is_round: bool,
) -> ReviewEntries:
    """`records` has the latest first. With `is_round`, the two files are a round of a deal."""
    wordings = list(map(wording_digest, documents))
    other_changes = other_deal = None
    for record in records:
        answers, own = record.get("answers", []), record.get("own", [])
        if not ((entries := answers + own) and "documents" in record):
            continue
        # The same change often recurs in the next round, where these answers do not belong.
        has_other_original = is_round and wordings[0] != record["wordings"][0]
        if has_other_original or _has_been_answered(record, documents[0]):
            continue
        has_file = any(map(str.__eq__, wordings, record["wordings"]))
        # Our own edits lie on text that the next round may well have too, so they prove less.
        has_changes = any(map(has_place, entries if has_file else answers))
        if not (has_changes or has_file):
            continue
        if all(map(likeness, map(stored_fingerprint, record["documents"]), documents)):
            unplaced = [entry | {"covers": {}} for entry in answers]
            found = ReviewEntries(unplaced, own, carried_report(entries, has_place))
            if has_changes:
                return found
            other_changes = other_changes or found
        elif has_changes and has_file:
            other_deal = other_deal or ReviewEntries([], [], OTHER_DEAL.format(_counts(entries)))
    return other_changes or other_deal or ReviewEntries([], [])


def pending_marks(original: Document) -> list[str]:
    """A hash for each author and time among its tracked changes."""
    return sorted({digest_of(each.author, each.date) for each in original.revisions})


def _has_been_answered(record: Record, original: Document) -> bool:
    """Whether the original has gained marks, and has several people's, as a reply does."""
    has_new_marks = "pending" in record and set(pending_marks(original)) - set(record["pending"])
    return bool(has_new_marks) and len({each.author for each in original.revisions}) > 1


def carried_report(entries: list[Record], has_place: Callable[[Record], bool]) -> str:
    carried = list(filter(has_place, entries))
    left = [entry for entry in entries if not (has_place(entry) or _was_reported(entry))]
    if not (carried or left):
        return ""
    whose = "changes are gone or read" if left[1:] else "change is gone or reads"
    if any("kind" in entry for entry in left):
        whose = "text is gone or reads"
    lost = f"{_counts(left)}, whose {whose} differently" if left else "none"
    return f"Carried over from an earlier save: {_counts(carried)}. Not carried: {lost}."


def _was_reported(entry: Record) -> bool:
    """Whether an earlier save left it behind already."""
    return not entry["covers"] if "covers" in entry else bool(entry.get("waiting"))


def _counts(entries: list[Record]) -> str:
    nouns = "decision", "note", "edit", "comment"
    counts = Counter[str]()
    for entry in entries:
        if "kind" in entry:
            counts["edit" if entry["kind"] == "edit" else "comment"] += 1
        else:
            counts.update(noun for noun in nouns if entry.get(noun))
    *others, last = [counted(counts[noun], noun) for noun in nouns if counts[noun]] or ["none"]
    return f"{', '.join(others)} and {last}" if others else last

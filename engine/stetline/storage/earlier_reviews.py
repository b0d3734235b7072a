"""Finding the review of an earlier save of two files, and saying what was carried over from it."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from stetline.document.model import Document
from stetline.document.readable import counted
from stetline.storage.document_fingerprints import likeness, stored_fingerprint, wording_digest
from stetline.storage.records import Record

OTHER_DEAL = (
    "Not carried over: {} on a similar pair of files. "
    "A name differs, or several dates and sums do, so this may be another deal."
)


class EarlierReview(NamedTuple):
    entries: list[Record]
    report: str  # whole sentences; empty if there is nothing to say


def earlier_review(
    records: Iterable[Record], documents: tuple[Document, Document], changes: Set[str]
) -> EarlierReview:
    """`records` has the latest first, and `changes` the fingerprints of the present changes."""
    wordings = list(map(wording_digest, documents))
    other_changes = other_deal = None
    for record in records:
        entries = record.get("marks", [])
        if not (entries and "sketches" in record):
            continue
        has_changes = any(entry.get("change") in changes for entry in entries)
        has_file = any(map(str.__eq__, wordings, record["wordings"]))
        if not (has_changes or has_file):
            continue
        if all(map(likeness, map(stored_fingerprint, record["sketches"]), documents)):
            unplaced = [entry | {"covers": {}} for entry in entries]
            found = EarlierReview(unplaced, carried_report(entries, changes))
            if has_changes:
                return found
            other_changes = other_changes or found
        elif has_changes and has_file:
            other_deal = other_deal or EarlierReview([], OTHER_DEAL.format(_counts(entries)))
    return other_changes or other_deal or EarlierReview([], "")


def carried_report(entries: list[Record], changes: Set[str]) -> str:
    carried = [entry for entry in entries if entry.get("change") in changes]
    # One that covers nothing was left behind by an earlier save, and was reported then.
    left = [entry for entry in entries if entry["covers"] and entry.get("change") not in changes]
    if not (carried or left):
        return ""
    whose = "changes are gone or read" if left[1:] else "change is gone or reads"
    lost = f"{_counts(left)}, whose {whose} differently" if left else "none"
    return f"Carried over from an earlier save: {_counts(carried)}. Not carried: {lost}."


def _counts(entries: list[Record]) -> str:
    counts = ((sum(bool(entry[name]) for entry in entries), name) for name in ("decision", "note"))
    return " and ".join(counted(count, name) for count, name in counts if count) or "none"

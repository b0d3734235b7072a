"""Work on one document that is not yet exported: chosen fixes, and a transcript's breaks.

Neither holds any of the document's text.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.formats.transcripts.speech import Speech
from stetline.proofreading.finding import LocatedFinding
from stetline.storage.change_fingerprints import numbered
from stetline.storage.document_fingerprints import (
    digest_of,
    fingerprint_of,
    is_fingerprint,
    likeness,
    stored_fingerprint,
    wording_digest,
)
from stetline.storage.records import BREAKS, FIXES, Record, RecordFile, records_in

FORMAT_VERSION = 1

T = TypeVar("T")


class FixesFile:
    """The fixes chosen in a contract or, if none ever were, in its latest earlier version."""

    def __init__(self, folder: Path, document: Document) -> None:
        path = folder / FIXES / f"{wording_digest(document)}.json"
        self.records = RecordFile(path, FORMAT_VERSION, _are_fixes)
        self._document = document

    def load(self) -> frozenset[str]:
        """By the names that `fix_names` gives."""
        return self._chosen(self.records.load())

    def set(self, names: Iterable[str], *, chosen: bool) -> None:
        def changed(record: Record) -> Record:
            before = self._chosen(record)
            after = before.union(names) if chosen else before.difference(names)
            return record | {
                "sketch": fingerprint_of(self._document).record(),
                "fixes": sorted(after),
            }

        self.records.update(changed)

    def _chosen(self, record: Record) -> frozenset[str]:
        if not record:
            stored = records_in(self.records.path.parent, FORMAT_VERSION, _are_fixes)
            own = (r for r in stored if likeness(stored_fingerprint(r["sketch"]), self._document))
            record = next(own, {})
        return frozenset(record.get("fixes", ()))


def fix_names(findings: Sequence[LocatedFinding]) -> dict[LocatedFinding, str]:
    """A hash for each finding that has a fix, which tells it from the same slip elsewhere."""
    fixes = {each: f"{each.key} {each.fix.replacement}" for each in findings if each.fix}
    return dict(zip(fixes, map(digest_of, numbered(list(fixes.values()))), strict=True))


class StoredBreaks(NamedTuple):
    # Whether the reader wants a break, by how many characters other than spaces precede it.
    choices: dict[int, bool]
    threshold: float | None


class BreaksFile:
    """A transcript is known by its words, whatever its file's name or layout."""

    def __init__(self, folder: Path, speech: Speech) -> None:
        name = digest_of(*(passage.text for passage in speech.passages))
        self.records = RecordFile(folder / BREAKS / f"{name}.json", FORMAT_VERSION, _are_breaks)

    def load(self) -> StoredBreaks:
        record = self.records.load()
        return StoredBreaks(dict(record.get("breaks", ())), record.get("threshold"))

    def set(self, choices: Mapping[int, bool | None]) -> None:
        """None leaves that place to the model again."""

        def changed(record: Record) -> Record:
            merged = {**dict(record.get("breaks", ())), **choices}
            return record | {"breaks": [each for each in merged.items() if each[1] is not None]}

        self.records.update(changed)

    def set_threshold(self, threshold: float) -> None:
        self.records.update(lambda record: record | {"threshold": threshold})


def restored(work: str, records: RecordFile, load: Callable[[], T], nothing: T) -> tuple[T, str]:
    """What was stored, or else nothing and a sentence on why. The document opens either way."""
    try:
        stored = load()
    except FileError as refusal:
        return nothing, f"Your earlier {work} could not be read. {refusal}"
    aside = records.set_aside
    trouble = f"Your earlier {work} could not be read, and are now in {aside}." if aside else ""
    return stored, trouble


def _are_fixes(stored: Record) -> bool:
    fixes = stored.get("fixes")
    are_names = isinstance(fixes, list) and all(isinstance(each, str) for each in fixes)
    return is_fingerprint(stored.get("sketch")) and are_names


def _are_breaks(stored: Record) -> bool:
    breaks, threshold = stored.get("breaks", []), stored.get("threshold", 0.5)
    return (
        isinstance(breaks, list)
        and all(isinstance(each, list) and list(map(type, each)) == [int, bool] for each in breaks)
        and isinstance(threshold, float)
        and 0 < threshold < 1
    )

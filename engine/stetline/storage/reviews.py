"""The reader's decisions and notes on a pair of files. None of the documents' text is stored.

A mark is kept by the letters that its change covers, not by the change's number or wording. So it
finds its change again under other options, or when a later release cuts the changes differently.
In another save of either file the letters lie elsewhere, and it goes by its change's fingerprint.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.model import Document, Paragraph, paragraphs_in
from stetline.negotiation.answers import UNMARKED, Answer, Decision
from stetline.review.sites import Site, Sites
from stetline.sentences.split_document import TextRange
from stetline.storage.change_fingerprints import appearance_of, change_fingerprints
from stetline.storage.document_fingerprints import fingerprint_of, is_fingerprint, wording_digest
from stetline.storage.earlier_reviews import carried_report, earlier_review
from stetline.storage.records import REVIEWS, Record, RecordFile, records_in

FORMAT_VERSION = 1
_DIGEST_LETTERS = 32

# For each place, as `_Places` names it, the starts and ends of the letters covered there.
Cover = dict[str, list[list[int]]]


class Marks(NamedTuple):
    by_change: dict[int, Answer]
    unmatched: tuple[Answer, ...]  # kept, though they decide no change that is listed now
    carried: str = ""  # whole sentences on what came from an earlier save, and what did not


class ReviewFile:
    def __init__(self, folder: Path, diff: Diff) -> None:
        self._documents = documents = diff.old.document, diff.new.document
        self.records = RecordFile(_path(folder / REVIEWS, documents), FORMAT_VERSION, _is_sound)
        places, sites = _Places(diff), Sites(diff)
        self._fingerprints = change_fingerprints(sites)
        self._change_of = {name: change for change, name in enumerate(self._fingerprints)}
        self._covers = [
            # A change of layout covers no letters.
            places.cover(site, looks=change.kind == "format") or {name: [[0, 1]]}
            for change, site, name in zip(diff.changes, sites.all, self._fingerprints, strict=True)
        ]
        self._changes_at: dict[str, list[int]] = defaultdict(list)
        for change, cover in enumerate(self._covers):
            for place in cover:
                self._changes_at[place].append(change)
        self._about = {
            "save": _digest(piece for each in documents for piece in _saved(each)),
            "wordings": list(map(wording_digest, documents)),
            "sketches": [fingerprint_of(each).record() for each in documents],
        }

    def load(self) -> Marks:
        record = self.records.load()
        if record.get("marks") and "sketches" not in record:
            # A later save can find it only by these. It still opens if the disk refuses them.
            with suppress(FileError):
                return self.set({})
        entries, carried = self._entries(record)
        return self._matched(entries)._replace(carried=carried)

    def set(self, marks: Mapping[int, Answer]) -> Marks:
        """Mark these changes, and keep all else that is stored, from another window too."""

        def changed(record: Record) -> Record:
            entries = []
            for entry in self._entries(record)[0]:
                cover = entry["covers"]
                for change in self._touched(cover) & marks.keys():
                    cover = _without(cover, self._covers[change])
                if cover == entry["covers"] and entry.get("change"):
                    entries.append(entry)
                elif cover:
                    entries.append(entry | {"covers": cover, "change": self._name_of(cover)})
            entries += (
                {
                    "decision": mark.decision,
                    "note": mark.note,
                    "covers": self._covers[change],
                    "change": self._fingerprints[change],
                }
                for change, mark in marks.items()
                if mark != UNMARKED
            )
            return record | self._about | {"marks": entries}

        return self._matched(self.records.update(changed)["marks"])

    def _entries(self, record: Record) -> tuple[list[Record], str]:
        """The marks that belong to these files, and what to say of any that were carried."""
        entries, carried, changes = record.get("marks"), "", self._change_of.keys()
        if entries is None:
            stored = records_in(self.records.path.parent, FORMAT_VERSION, _is_sound)
            entries, carried = earlier_review(stored, self._documents, changes)
        elif record.get("save") not in (None, self._about["save"]):
            # The words are the same, but a picture or the formatting may not be.
            carried = carried_report([each for each in entries if each.get("change")], changes)
            entries = [each | {"covers": {}} if each.get("change") else each for each in entries]
        return list(map(self._placed, entries)), carried

    def _placed(self, entry: Record) -> Record:
        """One that covers nothing waits for a change with its fingerprint."""
        if entry["covers"] or (change := self._change_of.get(entry.get("change", ""))) is None:
            return entry
        return entry | {"covers": self._covers[change]}

    def _name_of(self, cover: Cover) -> str:
        """The fingerprint of the change that covers just this, if one does."""
        whole = (change for change in self._touched(cover) if self._covers[change] == cover)
        return next((self._fingerprints[change] for change in whole), "")

    def _touched(self, cover: Cover) -> frozenset[int]:
        near = {change for place in cover for change in self._changes_at.get(place, ())}
        return frozenset(c for c in near if _without(self._covers[c], cover) != self._covers[c])

    def _matched(self, stored: list[Record]) -> Marks:
        """A note follows any of its letters. A decision holds only for a change it saw whole."""
        entries = [(_mark(entry), entry["covers"]) for entry in stored]
        on: dict[int, list[int]] = defaultdict(list)
        for number, (_, cover) in enumerate(entries):
            for change in self._touched(cover):
                on[change].append(number)
        by_change, applied = {}, set[int]()
        for change, numbers in sorted(on.items()):
            marks, unseen = [entries[number][0] for number in numbers], self._covers[change]
            for number in numbers:
                unseen = _without(unseen, entries[number][1])
            agreed = not unseen and len({mark.decision for mark in marks}) == 1
            decision = marks[0].decision if agreed else None
            note = "\n".join(dict.fromkeys(mark.note for mark in marks if mark.note))
            applied.update(n for n in numbers if entries[n][0].decision == decision)
            if decision or note:
                by_change[change] = Answer(decision, note)
        return Marks(by_change, tuple(m for n, (m, _) in enumerate(entries) if n not in applied))


class _Places:
    """Names a paragraph by its story, its position and its length: "new body 0 17 212"."""

    def __init__(self, diff: Diff) -> None:
        self._names = dict(_named("old", diff.old.document)), dict(_named("new", diff.new.document))

    def cover(self, site: Site, *, looks: bool) -> Cover:
        cover: Cover = {}
        for names, found in zip(self._names, (site.old, site.new), strict=True):
            for paragraph, start, end in found:
                cover.setdefault(names[paragraph] + " looks" * looks, []).append([start, end])
        for old, new in site.numbered:
            cover[f"{self._names[0][old]} {self._names[1][new]} number"] = [[0, 1]]
        return cover


def _named(version: str, document: Document) -> Iterator[tuple[Paragraph, str]]:
    seen = Counter[str]()
    for story in document.stories:
        for number, paragraph in enumerate(paragraphs_in(story.blocks)):
            place = f"{version} {story.kind} {seen[story.kind]} {number}"
            yield paragraph, f"{place} {len(paragraph.text)}"
        seen[story.kind] += 1


def _without(cover: Cover, taken: Cover) -> Cover:
    left: Cover = {}
    for place, ranges in cover.items():
        for first, last in taken.get(place, ()):
            halves = (([a, min(b, first)], [max(a, last), b]) for a, b in ranges)
            ranges = [half for pair in halves for half in pair if half[0] < half[1]]
        if ranges:
            left[place] = ranges
    return left


def _path(folder: Path, documents: tuple[Document, Document]) -> Path:
    """Named for the files' bytes, which no release reads otherwise, and for their wording, which
    outlasts saving them again. Either finds it."""
    stored, worded = (
        _digest(_digest(content(each)).encode() for each in documents)
        for content in (_stored, _wording)
    )
    for pattern in (f"{stored}-{'?' * len(worded)}.json", f"*-{worded}.json"):
        if found := sorted(folder.glob(pattern)):
            return found[0]
    return folder / f"{stored}-{worded}.json"


def _stored(document: Document) -> Iterable[bytes]:
    if document.package is None:
        return _wording(document)
    return (part.blob for part in sorted(document.package.parts, key=lambda part: part.name))


def _saved(document: Document) -> Iterable[bytes]:
    """All that a save can alter. A PDF has no package, and more than its wording."""
    if document.package is not None:
        return _stored(document)
    whole = (TextRange(each, 0, len(each.text) + 1) for each in document.paragraphs)
    return (ascii((at.paragraph.text, appearance_of(at, formats=True))).encode() for at in whole)


def _wording(document: Document) -> Iterable[bytes]:
    return (f"{p.text}\n".encode(errors="replace") for p in document.paragraphs)


def _digest(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()[:_DIGEST_LETTERS]


def _mark(entry: Record) -> Answer:
    return Answer(entry["decision"] and Decision(entry["decision"]), entry["note"])


def _is_sound(stored: Record) -> bool:
    def is_range(value: Any) -> bool:
        return isinstance(value, list) and [type(edge) for edge in value] == [int, int]

    def is_entry(entry: Any) -> bool:
        return (
            isinstance(entry, dict)
            and entry.get("decision", "") in (None, *Decision)
            and isinstance(entry.get("note"), str)
            and isinstance(entry.get("change", ""), str)
            and isinstance(covers := entry.get("covers"), dict)
            and all(isinstance(each, list) and all(map(is_range, each)) for each in covers.values())
        )

    def is_pair(name: str, is_one: Callable[[Any], bool]) -> bool:
        return isinstance(pair := stored.get(name), list) and list(map(is_one, pair)) == [True] * 2

    entries = stored.get("marks", [])
    is_known = is_pair("sketches", is_fingerprint) and is_pair(
        "wordings", lambda e: isinstance(e, str)
    )
    are_entries = isinstance(entries, list) and all(map(is_entry, entries))
    return are_entries and (is_known or "sketches" not in stored)

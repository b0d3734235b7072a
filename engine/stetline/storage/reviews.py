"""Our position on a pair of files. It holds the words that we wrote, and none of the documents'."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.negotiation.answers import (
    UNMARKED,
    Answer,
    OwnComment,
    OwnEdit,
    Position,
    ThreadAnswer,
)
from stetline.sentences.split_document import TextRange
from stetline.storage.answer_entries import AnswerEntries
from stetline.storage.change_fingerprints import appearance_of
from stetline.storage.document_fingerprints import fingerprint_of, wording_digest
from stetline.storage.earlier_reviews import (
    ReviewEntries,
    carried_report,
    earlier_review,
    pending_marks,
)
from stetline.storage.own_entries import OwnEntries
from stetline.storage.records import REVIEWS, Record, RecordFile, records_in
from stetline.storage.review_format import FORMAT_VERSION, is_sound, upgraded

_DIGEST_LETTERS = 32


class Marks(NamedTuple):
    """A stored position, with what is kept of it but has no place in this comparison."""

    by_change: dict[int, Answer]
    unmatched: tuple[Answer, ...]  # kept, though they decide no change that is listed now
    carried: str = ""  # whole sentences on what came from an earlier save, and what did not
    edits: tuple[OwnEdit, ...] = ()
    comments: tuple[OwnComment, ...] = ()
    threads: tuple[ThreadAnswer, ...] = ()
    unplaced: tuple[str, ...] = ()  # our words in each edit, comment or thread that has no place

    @property
    def position(self) -> Position:
        return Position(self.by_change, self.edits, self.comments, self.threads)


class ReviewFile:
    """Every write keeps all else that is stored, from another window too."""

    def __init__(self, folder: Path, diff: Diff) -> None:
        self._documents = documents = diff.old.document, diff.new.document
        self._is_round = diff.old_was_sent
        path = _path(folder / REVIEWS, documents)
        self.records = RecordFile(path, FORMAT_VERSION, is_sound, upgraded)
        self._answers, self._own = AnswerEntries(diff), OwnEntries(diff.new.document)
        self._about = {
            "save": _digest(piece for each in documents for piece in _saved(each)),
            "wordings": list(map(wording_digest, documents)),
            "documents": [fingerprint_of(each).record() for each in documents],
            "pending": pending_marks(documents[0]),
        }

    def load(self) -> Marks:
        record = self.records.load()
        if record.get("answers") and "documents" not in record:
            # A later save can find it only by these. It still opens if the disk refuses them.
            with suppress(FileError):
                return self.set({})
        return self._matched(self._entries(record))

    def set(self, answers: Mapping[int, Answer]) -> Marks:
        """Give these changes these answers."""
        return self._write(lambda old: (self._answers.with_answers(old.answers, answers), old.own))

    def update(self, before: Position, after: Position) -> Marks:
        """Store what differs between the two: the fields of answers, and our own items."""
        edited = {
            change: (was, now)
            for change in sorted({*before.answers, *after.answers})
            if (was := before.answers.get(change, UNMARKED))
            != (now := after.answers.get(change, UNMARKED))
        }

        def changed(old: ReviewEntries) -> tuple[list[Record], list[Record]]:
            stored = self._answers.matched(old.answers)[0]
            answers = {at: _merged(stored.get(at, UNMARKED), *each) for at, each in edited.items()}
            own = self._own.updated(old.own, before, after)
            return self._answers.with_answers(old.answers, answers), own

        return self._write(changed)

    def _write(self, change: Callable[[ReviewEntries], tuple[list[Record], list[Record]]]) -> Marks:
        def changed(record: Record) -> Record:
            answers, own = change(self._entries(record))
            own = [entry | {"waiting": not self._has_place(entry)} for entry in own]
            return record | self._about | {"answers": answers, "own": own}

        record = self.records.update(changed)
        return self._matched(ReviewEntries(record["answers"], record["own"]))

    def _entries(self, record: Record) -> ReviewEntries:
        """Those that belong to these files, and what to say of any that were carried."""
        answers, own, report = record.get("answers", []), record.get("own", []), ""
        if "answers" not in record:
            stored = records_in(self.records.path.parent, FORMAT_VERSION, is_sound, upgraded)
            unsent = (each | {"own": self._own.unsent(each.get("own", []))} for each in stored)
            answers, own, report = earlier_review(
                unsent, self._documents, self._has_place, self._is_round
            )
        elif record.get("save") not in (None, self._about["save"]):
            # The words are the same, but a picture, a comment or the formatting may not be.
            named, own = [each for each in answers if each.get("change")], self._own.unsent(own)
            report = carried_report(named + own, self._has_place)
            answers = [each | {"covers": {}} if each.get("change") else each for each in answers]
        return ReviewEntries(list(map(self._answers.placed, answers)), own, report)

    def _has_place(self, entry: Record) -> bool:
        if "covers" in entry:
            return self._answers.has_change(entry)
        return self._own.item(entry) is not None

    def _matched(self, entries: ReviewEntries) -> Marks:
        items = self._own.items(entries.own)
        return Marks(
            *self._answers.matched(entries.answers),
            entries.report,
            tuple(each for each in items if isinstance(each, OwnEdit)),
            tuple(each for each in items if isinstance(each, OwnComment)),
            tuple(each for each in items if isinstance(each, ThreadAnswer)),
            tuple(e["text"] for e, item in zip(entries.own, items, strict=True) if item is None),
        )


def _merged(stored: Answer, was: Answer, now: Answer) -> Answer:
    """A new decision or wording takes the other with it, so that no counter is half of each."""
    if (was.decision, was.wording, was.by_point) != (now.decision, now.wording, now.by_point):
        stored = stored._replace(decision=now.decision, wording=now.wording, by_point=now.by_point)
    return stored._replace(
        note=stored.note if was.note == now.note else now.note,
        comment=stored.comment if was.comment == now.comment else now.comment,
    )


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

"""Two folders, paired by content and compared, for a closing report."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Literal, TypeVar

from stetline.api.reading import Password, StrPath
from stetline.api.workers import each_result
from stetline.comparison.comparing import compare_documents
from stetline.comparison.options import NOTHING, Ignoring
from stetline.comparison.pairing import Phrases, paired, phrases_of
from stetline.comparison.result import Change
from stetline.document.errors import Cancelled, FileError, IsScan, PasswordError
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.export.wording import tally
from stetline.formats.pdf.notices import pages_named
from stetline.formats.pdf.pages import PrintedDocument
from stetline.formats.reading import OpenedEmails, documents_in, read_document
from stetline.formats.scans.marks.names import WRITING
from stetline.formats.transcripts.detection import as_transcripts
from stetline.review.reviewing import Reviewer
from stetline.sentences.rules import SentenceRule
from stetline.system.cores import core_count
from stetline.system.folder_listing import files_within

Result = TypeVar("Result")
FolderVerdict = Literal["different", "doubtful", "unmatched", "same"]

VERDICTS: dict[FolderVerdict, str] = {  # in the report's order
    "different": "different",
    "doubtful": "doubtful",
    "unmatched": "unmatched",
    "same": "the same",
}
MOST_FILES = 5_000  # in each folder
MOST_KEPT_PAGES = 150  # of scans, between pairing and comparing; any more are read again
READ, PAIRED = 0.35, 0.4  # shares of the whole
UNSURE = "They may not be versions of one document."
UNMATCHED = "Nothing that was read in the other folder pairs with it."
STOPPED = "The work stopped, perhaps for want of memory. Compare this file on its own."
# The notices that leave nothing uncompared. Any other, and so any new one, makes a doubt.
HARMLESS = re.compile(
    r"It is read as it would stand|It holds hidden text|It was read as|It is an attachment"
    r"|.* which LibreOffice converted|.* embedded files?, which|A table.s heading that it repeats"
    r"|A hyphen at the end of a line|It has comments, stamps or other marks"
    r"|Its words on .* were read from a scan"
)
WRITTEN = re.compile(rf"(\[{WRITING} on page \d+\]\s*)+")


@dataclass(frozen=True, slots=True)
class FolderRow:
    """Two files that were paired, or one alone."""

    verdict: FolderVerdict
    old: Path | None
    new: Path | None
    summary: str
    doubts: tuple[str, ...] = ()
    changes: tuple[Change, ...] | None = None  # None if nothing was compared
    notices: tuple[str, ...] = ()
    error: FileError | None = None


@dataclass(frozen=True, slots=True)
class FolderReport:
    old: Path
    new: Path
    rows: tuple[FolderRow, ...]

    @property
    def summary(self) -> str:
        counts = Counter(row.verdict for row in self.rows)
        return ", ".join(f"{counts[each]:,} {words}" for each, words in VERDICTS.items())


def compare_folders(
    old_folder: StrPath,
    new_folder: StrPath,
    *,
    password: Password = (),
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
    processes: int = 1,
) -> FolderReport:
    """Pair the files of two folders by content, and compare each pair.

    Only a bad folder raises `FileError`. More than one of `processes` needs the script's work to
    stand under `if __name__ == "__main__"`. The other arguments are as for `compare`.
    """
    folders, watched = (Path(old_folder), Path(new_folder)), Progress(progress, cancel)
    return folder_report(*folders, password=password, progress=watched, processes=processes)


def folder_report(
    old: Path,
    new: Path,
    *,
    ignoring: Ignoring = NOTHING,
    rules: tuple[SentenceRule, ...] = (),
    password: Password = (),
    progress: Progress = UNWATCHED,
    processes: int | None = None,
) -> FolderReport:
    progress.reach(0)
    files = _files(old, new), _files(new, old)
    if old.samefile(new):
        raise FileError(new, "This is the same folder twice. Choose two folders.")
    cores = processes or core_count()
    job = _FolderJob(ignoring, rules, password)
    here = replace(job, progress=replace(progress, report=None), emails={}, scans={})

    every = [*files[0], *files[1]]
    read = dict(each_result(job.read, here.read, every, cores, progress.part(0, READ)))
    rows: list[FolderRow] = []
    sides: tuple[dict[Path, Phrases], dict[Path, Phrases]] = {}, {}
    for side, paths in zip(sides, files, strict=True):
        for file in paths:
            for path, found in read[file] or [(file, FileError(file, STOPPED))]:
                if isinstance(found, FileError):
                    is_old = side is sides[0]
                    rows.append(_failed(path if is_old else None, None if is_old else path, found))
                else:
                    side[path] = found

    olds, news = map(list, sides)
    found_pairs = paired(list(sides[0].values()), list(sides[1].values()), progress)
    pairs = [(olds[a], news[b], is_sure) for a, b, is_sure in found_pairs]
    pairs.sort(key=lambda pair: pair[1])  # so that an email's attachments are read together
    for pair, row in each_result(job.compare, here.compare, pairs, cores, progress.part(PAIRED, 1)):
        rows.append(row or _failed(pair[0], pair[1], FileError(pair[1], STOPPED)))
    used = {path for pair in pairs for path in pair[:2]}
    rows += (FolderRow("unmatched", path, None, UNMATCHED) for path in olds if path not in used)
    rows += (FolderRow("unmatched", None, path, UNMATCHED) for path in news if path not in used)
    order = list(VERDICTS)
    rows.sort(key=lambda row: (order.index(row.verdict), not row.old, str(row.old or row.new)))
    progress.reach(1)
    return FolderReport(old, new, tuple(rows))


def _files(folder: Path, other: Path) -> list[Path]:
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises for some names)
        cause = "This is not a folder" if os.path.lexists(folder) else "It could not be found"
        raise FileError(folder, f"{cause}. Choose two folders, or two files.")
    files = list(islice(files_within(folder, other), MOST_FILES + 1))
    if files in ([], [folder]):
        raise FileError(folder, "The folder is empty, or cannot be opened. Choose another.")
    if len(files) > MOST_FILES:
        raise FileError(folder, f"It holds over {MOST_FILES:,} files. Choose a folder within it.")
    return files


@dataclass(frozen=True)
class _FolderJob:
    ignoring: Ignoring
    rules: tuple[SentenceRule, ...]
    password: Password = field(repr=False)
    progress: Progress = UNWATCHED
    emails: OpenedEmails = field(default_factory=dict, repr=False)
    # Those that were read for pairing, which is slow. None where scans are not to be read at all.
    scans: dict[Path, PrintedDocument] | None = field(default=None, repr=False)

    def read(self, file: Path) -> list[tuple[Path, Phrases | FileError]]:
        """Of most, only the phrases are kept, so that memory never holds a folder's documents."""
        paths = _or_error(file, lambda _: documents_in(file, self.emails))
        if isinstance(paths, FileError):
            return [(file, paths)]
        return [(path, _or_error(path, self._phrases)) for path in paths]

    def compare(self, pair: tuple[Path, Path, bool]) -> FolderRow:
        row = _or_error(pair[1], lambda _: self._row(*pair))
        return _failed(pair[0], pair[1], row) if isinstance(row, FileError) else row

    def _document(self, path: Path) -> Document:
        if self.scans and path in self.scans:
            return self.scans.pop(path)
        named, scans = self._naming(path), self.scans is not None
        return read_document(
            path, password=self.password, progress=named, emails=self.emails, scans=scans
        )

    def _naming(self, path: Path) -> Progress:
        tell = self.progress.tell
        return replace(self.progress, say=lambda words: tell(words and f"{path.name}: {words}"))

    def _phrases(self, path: Path) -> Phrases:
        document = self._document(path)
        if self.scans is not None and isinstance(document, PrintedDocument) and document.sheets:
            kept = (*self.scans.values(), document)
            if sum(len(each.pages) for each in kept) <= MOST_KEPT_PAGES:
                self.scans[path] = document
        return phrases_of(document)

    def _row(self, old: Path, new: Path, is_sure: bool) -> FolderRow:
        was, now = as_transcripts(self._document(old), self._document(new))
        diff = compare_documents(
            was, now, ignoring=self.ignoring, rules=self.rules, progress=self._naming(new)
        )
        doubts = tuple(
            f"{document.name}: {notice}"
            for document in (diff.old.document, diff.new.document)
            for notice in document.notices
            if not HARMLESS.match(notice)
        )
        if diff.changes and not is_sure:
            doubts = (UNSURE, *doubts)
        summary = tally(diff) + " in what was compared" * bool(doubts and not diff.changes)
        verdict: FolderVerdict = "different" if diff.changes else "same"
        if doubts or (diff.changes and all(change.is_doubtful for change in diff.changes)):
            verdict = "doubtful"
        elif pages := _pages_only_written_on(diff.changes):
            summary = f"The printed words are the same. Look at the {WRITING} on {pages}."
        changes = Reviewer(diff, self.progress).changes if diff.changes else ()
        return FolderRow(verdict, old, new, summary, doubts, changes, diff.notices)


def _pages_only_written_on(changes: Sequence[Change]) -> str:
    """Empty unless every change is handwriting or a stamp, as on a copy that was merely signed."""
    if not changes or not all(x.scan and not x.old and WRITTEN.fullmatch(x.new) for x in changes):
        return ""
    return pages_named(sorted({place.page for change in changes for place in change.scan}))


def _or_error(path: Path, work: Callable[[Path], Result]) -> Result | FileError:
    try:
        return work(path)
    except FileError as refusal:  # Afresh, as its traceback holds the file's content.
        kind = PasswordError if isinstance(refusal, PasswordError) else FileError
        return kind(refusal.path, refusal.cause)
    except (Cancelled, IsScan):
        raise
    except Exception as fault:  # Its message might quote the document.
        return FileError(path, f"It could not be compared ({type(fault).__name__}).")


def _failed(old: Path | None, new: Path | None, error: FileError) -> FolderRow:
    return FolderRow("doubtful", old, new, f"Not compared. {error.cause}", error=error)

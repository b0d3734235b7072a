"""One base against several versions, on all cores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from stetline.api.workers import each_result
from stetline.comparison.comparing import compare_documents
from stetline.comparison.options import NOTHING, Ignoring
from stetline.comparison.result import Change
from stetline.document.errors import AttachmentError, Cancelled, FileError, IsScan
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.export.review_wording import from_later_version, not_tracked
from stetline.export.wording import tally
from stetline.formats.reading import Password, read_document
from stetline.formats.transcripts.detection import as_transcripts
from stetline.review.reviewing import Reviewer
from stetline.sentences.rules import SentenceRule
from stetline.system.cores import core_count

_STOPPED = "The comparison stopped, perhaps for want of memory. Compare this file on its own."


@dataclass(frozen=True, slots=True)
class VersionSummary:
    path: Path
    error: str = ""  # why it was not compared, without the file's name
    changes: tuple[Change, ...] = ()  # with their tags
    notices: tuple[str, ...] = ()
    untracked: int = 0  # how many, with those that a tracked change conceals
    line: str = ""  # "22 changes: 3 insertions, …; 3 changes were not tracked", or the error
    choices: tuple[Path, ...] = ()  # if it is an email with several documents


def compare_versions(
    base: Path,
    versions: Sequence[Path],
    *,
    ignoring: Ignoring = NOTHING,
    rules: tuple[SentenceRule, ...] = (),
    password: Password = (),
    progress: Progress = UNWATCHED,
    processes: int | None = None,
) -> Iterator[VersionSummary]:
    """Each version's summary as it is finished. Only a bad base raises `FileError`.

    A frozen program must have called `multiprocessing.freeze_support()`.
    """
    progress.reach(0)
    unwatched = replace(progress, report=None)
    original = read_document(base, password=password, progress=unwatched)
    job = _Job(base, ignoring, rules, password)
    here = replace(job, original=original, progress=unwatched, scans=True)
    for path, summary in each_result(job, here, versions, processes or core_count(), progress):
        yield summary or _failed(path, _STOPPED)


@dataclass
class _Job:
    """It is sent to each process before it has read anything."""

    base: Path
    ignoring: Ignoring
    rules: tuple[SentenceRule, ...]
    password: Password = field(repr=False)
    original: Document | None = None
    progress: Progress = UNWATCHED
    scans: bool = False

    def __call__(self, path: Path) -> VersionSummary:
        try:
            return self._summary(path)
        except AttachmentError as several:
            return replace(_failed(path, several.cause), choices=several.choices)
        except FileError as refusal:
            return _failed(path, refusal.cause)
        except (Cancelled, IsScan):
            raise
        except Exception as fault:  # Its message might quote the document.
            return _failed(path, f"It could not be compared ({type(fault).__name__}).")

    def _summary(self, path: Path) -> VersionSummary:
        read = partial(read_document, password=self.password, scans=self.scans)
        self.original = self.original or read(self.base)
        revised = read(path, progress=self.progress)
        old, new = as_transcripts(self.original, revised)
        diff = compare_documents(
            old, new, ignoring=self.ignoring, rules=self.rules, progress=self.progress
        )
        reviewer = Reviewer(diff, self.progress)
        tracking = reviewer.tracking
        untracked = len(tracking.untracked) + sum(each.untracked for each in tracking.concealed)
        line = f"{tally(diff)}; {not_tracked(untracked)}" if untracked else tally(diff)
        if tracking.unmarked:
            line += f". {from_later_version(len(tracking.unmarked))}"
        return VersionSummary(path, "", reviewer.changes, diff.notices, untracked, line)


def _failed(path: Path, cause: str) -> VersionSummary:
    return VersionSummary(path, error=cause, line=cause)

"""What the review does off the UI thread. Nothing here touches Qt."""

from pathlib import Path
from typing import NamedTuple

from stetline.api.reviewing import review_as_chosen
from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.progress import Progress
from stetline.review.result import Review
from stetline.storage.proofreading import ProofreadingChoices, ProofreadingFile
from stetline.storage.reviews import Marks, ReviewFile
from stetline_app.window.jobs.compare.review.pointers import PointerSection, effects, findings


class Stored(NamedTuple):
    file: ReviewFile
    marks: Marks
    refusal: FileError | None = None


class Reviewed(NamedTuple):
    review: Review
    effects: list[PointerSection]
    findings: list[PointerSection]


def stored(diff: Diff, folder: Path, _: Progress) -> Stored:
    file = ReviewFile(folder, diff)
    try:
        return Stored(file, file.load())
    except FileError as refusal:
        return Stored(file, Marks({}, ()), refusal)


def reviewed(diff: Diff, folder: Path, progress: Progress) -> Reviewed:
    try:
        choices = ProofreadingFile(folder).load()
    except FileError:
        choices = ProofreadingChoices()  # Every check then runs, so nothing is missed.
    review = review_as_chosen(diff, choices, progress)
    return Reviewed(review, effects(review), findings(review))

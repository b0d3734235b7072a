"""What the review does off the UI thread. Nothing here touches Qt."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from stetline.api.reviewing import review_as_chosen
from stetline.api.stored import stored_choices
from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.progress import Progress
from stetline.negotiation.points import Point, points_of
from stetline.review.result import Review
from stetline.storage.reviews import Marks, ReviewFile
from stetline_app.window.jobs.compare.review.pointers import PointerSection, effects, findings


class Stored(NamedTuple):
    file: ReviewFile
    marks: Marks
    refusal: FileError | None = None


class Reviewed(NamedTuple):
    review: Review
    points: Sequence[Point]
    effects: list[PointerSection]
    findings: list[PointerSection]


def stored(diff: Diff, folder: Path, _: Progress) -> Stored:
    file = ReviewFile(folder, diff)
    try:
        return Stored(file, file.load())
    except FileError as refusal:
        return Stored(file, Marks({}, ()), refusal)


def reviewed(diff: Diff, progress: Progress) -> Reviewed:
    # If the choices cannot be read, every check runs, so nothing is missed.
    review = review_as_chosen(diff, stored_choices(warn=lambda _: None), progress)
    return Reviewed(review, points_of(review), effects(review), findings(review))

"""Reviewing a comparison: what matters, what was not tracked, and what it broke."""

from stetline.compare.result import Diff
from stetline.document.progress import UNWATCHED, Progress
from stetline.proofread.options import DEFAULTS, Options
from stetline.review.result import Review
from stetline.review.reviewing import Reviewer


def review_diff(
    diff: Diff, *, proofreading: Options | None = DEFAULTS, progress: Progress = UNWATCHED
) -> Review:
    """With `proofreading` None, neither version is proofread."""
    return Reviewer(diff, progress).review(proofreading)

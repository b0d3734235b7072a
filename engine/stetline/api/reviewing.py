"""Reviewing a comparison: what matters, what was not tracked, and what it broke."""

from dataclasses import replace

from stetline.comparison.result import Diff
from stetline.document.progress import UNWATCHED, Progress
from stetline.proofreading.options import DEFAULTS, Options
from stetline.review.result import Review
from stetline.review.reviewing import Reviewer
from stetline.storage.proofreading import ProofreadingChoices


def review_diff(
    diff: Diff, *, proofreading: Options | None = DEFAULTS, progress: Progress = UNWATCHED
) -> Review:
    """With `proofreading` None, neither version is proofread."""
    return Reviewer(diff, progress).review(proofreading)


def review_as_chosen(
    diff: Diff, choices: ProofreadingChoices, progress: Progress = UNWATCHED
) -> Review:
    """Under a user's proofreading choices, and without the findings that they dismissed."""
    options = Options(choices.rules_off, choices.personal_words) if diff.changes else None
    review = review_diff(diff, proofreading=options, progress=progress)
    if not (review.new_findings or review.earlier_findings):
        return review
    dismissed = choices.dismissed_in(review.contract)
    return replace(
        review,
        new_findings=tuple(f for f in review.new_findings if f.key not in dismissed),
        earlier_findings=tuple(f for f in review.earlier_findings if f.key not in dismissed),
    )

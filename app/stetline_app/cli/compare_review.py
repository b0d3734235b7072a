"""A review under the user's own proofreading choices."""

from stetline.api.reviewing import review_diff
from stetline.compare.result import Diff
from stetline.proofread.options import DEFAULTS
from stetline.review.result import Review


def users_review(diff: Diff, *, proofread: bool) -> Review:
    return review_diff(diff, proofreading=DEFAULTS if proofread and diff.changes else None)

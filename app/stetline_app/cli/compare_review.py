"""A review under the user's own proofreading choices."""

from stetline.api.reviewing import review_as_chosen, review_diff
from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.review.result import Review
from stetline.storage.proofreading import ProofreadingChoices, ProofreadingFile
from stetline.storage.records import settings_folder
from stetline_app.cli.terminal import warn


def users_review(diff: Diff, *, proofread: bool) -> Review:
    if not (proofread and diff.changes):
        return review_diff(diff, proofreading=None)
    return review_as_chosen(diff, _choices())


def _choices() -> ProofreadingChoices:
    try:
        return ProofreadingFile(settings_folder()).load()
    except FileError as refusal:
        warn(f"your proofreading choices were not applied. {refusal}")
        return ProofreadingChoices()

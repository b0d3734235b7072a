"""A review under the user's own proofreading choices."""

import sys
from dataclasses import replace

from stetline.api.reviewing import review_diff
from stetline.compare.result import Diff
from stetline.document.errors import FileError
from stetline.proofread.options import Options
from stetline.review.result import Review
from stetline.storage.proofreading import Choices, ProofreadingFile
from stetline.storage.records import settings_folder
from stetline_app.cli.terminal import printable


def users_review(diff: Diff, *, proofread: bool) -> Review:
    if not (proofread and diff.changes):
        return review_diff(diff, proofreading=None)
    choices = _choices()
    review = review_diff(diff, proofreading=Options(choices.rules_off, choices.personal_words))
    dismissed = choices.dismissed_in(review.contract)
    return replace(
        review,
        new_findings=tuple(f for f in review.new_findings if f.key not in dismissed),
        earlier_findings=tuple(f for f in review.earlier_findings if f.key not in dismissed),
    )


def _choices() -> Choices:
    try:
        return ProofreadingFile(settings_folder()).load()
    except FileError as refusal:
        warning = f"stetline: your proofreading choices were not applied. {refusal}"
        print(printable(warning), file=sys.stderr)
        return Choices()

"""Answering a turn: reading our position, and saving the reply."""

from collections.abc import Mapping

from stetline.api.exporting import save_checked
from stetline.api.reading import StrPath
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.reading import read_bytes
from stetline.negotiation.answers import Position
from stetline.negotiation.consequences import what_breaks, with_fixes
from stetline.negotiation.decisions_file import BadDecisions, given_position, parsed_decisions
from stetline.negotiation.points import points_of, with_followers
from stetline.negotiation.reply.making import make_reply
from stetline.negotiation.reply.own_marks import UnwritableAnswer
from stetline.redline.making import Redline
from stetline.redline.options import RedlineOptions
from stetline.review.result import Review

Decisions = StrPath | Mapping[str, object]  # a decisions file, or what it would hold


def followed(review: Review, position: Position) -> Position:
    """With the renumbering and the references that follow from our decisions decided too."""
    return position._replace(answers=with_followers(points_of(review), position.answers))


def read_decisions(review: Review, decisions: Decisions) -> tuple[Position, list[str]]:
    """With a sentence on each fix that they ask for. Bad ones raise `FileError` or `ValueError`."""
    points = points_of(review)
    if isinstance(decisions, Mapping):
        position, apply_fixes = given_position(decisions, review, points)
    else:
        try:
            record = parsed_decisions(read_bytes(decisions))
            position, apply_fixes = given_position(record, review, points)
        except BadDecisions as fault:
            raise FileError(decisions, str(fault)) from None
    position = followed(review, position)
    fixes = (
        [each for each in what_breaks(review, position) if each.is_fixable] if apply_fixes else []
    )
    fixed = [_sentence("Fixed", each.clause, each.message) for each in fixes]
    return with_fixes(review, position, fixes), fixed


def breakage_sentences(review: Review, position: Position) -> list[str]:
    return [
        _sentence("Broken by your answers", each.clause, each.message)
        + " “apply_fixes” would mend it." * each.is_fixable
        for each in what_breaks(review, followed(review, position))
    ]


def _sentence(heading: str, clause: str, message: str) -> str:
    return f"{heading}{clause and f', at {clause}'}: {message}"


def save_reply(
    review: Review,
    position: Position,
    path: StrPath,
    options: RedlineOptions,
    progress: Progress = UNWATCHED,
    *,
    unprotected: bool = False,
) -> Redline:
    """Nothing is saved unless it is sound. Answers that cannot be written raise `FileError`."""

    def make() -> Redline:
        try:
            return make_reply(review, followed(review, position), options, progress)
        except UnwritableAnswer as refusal:
            raise FileError(path, f"{refusal} Nothing was saved.") from None

    return save_checked(review.diff, path, make, unprotected=unprotected)

"""What a deal's page does off the UI thread. Nothing here touches Qt."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from stetline.api.history import follow_versions
from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.progress import Progress
from stetline.negotiation.answers import Answer
from stetline.negotiation.history.following import id_in_history
from stetline.negotiation.history.result import History, HistoryChange
from stetline.storage.deals import DealVersion, Whereabouts, locate
from stetline.storage.reviews import ReviewFile
from stetline_app.window.jobs.compare.work import CompareChoices


class FollowedDeal(NamedTuple):
    versions: tuple[DealVersion, ...]  # where they are now
    whereabouts: tuple[Whereabouts, ...]
    history: History | None = None  # None while a version is lost, or there is only one
    reviews: Sequence[tuple[ReviewFile, list[str]]] = ()  # each round's, with its changes' ids
    answers: dict[str, Answer] | None = None  # by a change's id

    @property
    def came_back(self) -> tuple[HistoryChange, ...]:
        """Without what our own replies put back, as every rejected deletion does."""
        found = self.history.came_back if self.history else ()
        return tuple(each for each in found if not self.versions[each.round].is_reply)


def follow(
    versions: Sequence[DealVersion],
    earlier: FollowedDeal | None,
    choices: CompareChoices,
    folder: Path,
    progress: Progress,
) -> FollowedDeal:
    """If the files are as they were `earlier`, only the decisions are read again."""
    folders = [version.path.parent for version in versions]
    located = [locate(version, folders) for version in versions]
    now = FollowedDeal(tuple(each for _, each in located), tuple(where for where, _ in located))
    # Without one version, the next would be held against a text that it was not made from.
    if len(versions) < 2 or {Whereabouts.CHANGED, Whereabouts.MISSING} & set(now.whereabouts):
        return now
    reviews = []

    def keep_review(number: int, diff: Diff) -> None:
        ids = [id_in_history(number, change) for change in diff.changes]
        reviews.append((ReviewFile(folder, diff), ids))

    if earlier and earlier.history and earlier.versions == now.versions:
        history, reviews = earlier.history, list(earlier.reviews)
    else:
        history = follow_versions(
            [version.path for version in now.versions],
            rules=choices.rules,
            password=choices.password,
            progress=progress,
            on_round=keep_review,
        )
    answers: dict[str, Answer] = {}
    for file, ids in reviews:
        with suppress(FileError):  # The round's own page says why they cannot be read.
            answers |= {ids[index]: answer for index, answer in file.load().by_change.items()}
    return now._replace(history=history, reviews=reviews, answers=answers)

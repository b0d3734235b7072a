"""Following a deal through its versions."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from stetline.api.reading import Password, StrPath, read_source
from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import Diff
from stetline.document.progress import UNWATCHED, Progress
from stetline.export.wording import tally
from stetline.formats.transcripts.detection import as_transcripts
from stetline.negotiation.history.following import DealFollower
from stetline.negotiation.history.result import History, Round
from stetline.review.reviewing import Reviewer
from stetline.sentences.rules import SentenceRule


def history(
    paths: Iterable[StrPath],
    *,
    password: Password = (),
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> History:
    """Follow two or more versions, given in order, raising `FileError` if one cannot be read.

    `password`, `progress` and `cancel` are as in `compare`.
    """
    versions = [] if isinstance(paths, str | os.PathLike) else list(paths)
    if len(versions) < 2:
        raise ValueError("Give a list of two or more versions, the earliest first.")
    return follow_versions(versions, password=password, progress=Progress(progress, cancel))


def follow_versions(
    paths: Sequence[StrPath],
    *,
    rules: tuple[SentenceRule, ...] = (),
    password: Password = (),
    progress: Progress = UNWATCHED,
    on_round: Callable[[int, Diff], object] = lambda number, diff: None,
) -> History:
    """Each file is read once. `on_round` is shown each comparison before it is let go."""
    progress.reach(0)
    follower, rounds = DealFollower(), list[Round]()
    old = read_source(paths[0], password, progress.part(0, 0))
    names = [old.name]
    for number, path in enumerate(paths[1:], 1):
        share = progress.part((number - 1) / (len(paths) - 1), number / (len(paths) - 1))
        new = read_source(path, password, share.part(0, 0.2))
        old, new = as_transcripts(old, new)
        diff = compare_documents(old, new, rules=rules, progress=share.part(0.2, 0.5))
        diff = replace(diff, old_was_sent=True)
        reviewer = Reviewer(diff, share.part(0.5, 1))
        tracking = reviewer.tracking
        changes = follower.add_round(diff, reviewer.changes, tracking.revisions, share)
        on_round(number, diff)
        authors = (stamp.author for stamps in tracking.revisions for stamp in stamps)
        rounds.append(
            Round(
                round=number,
                old=old.name,
                new=new.name,
                summary=tally(diff),
                by=tuple(dict.fromkeys(filter(None, authors))),
                untracked=sum(each.untracked for each in changes) + len(tracking.concealed),
                concealed=tuple(tracking.concealed),
                notices=diff.notices,
            )
        )
        names.append(new.name)
        old = new
    progress.reach(1)
    return History(
        versions=tuple(names),
        rounds=tuple(rounds),
        changes=tuple(follower.changes),
        clauses=follower.clauses(),
    )

"""Under whose name each of their changes stays tracked."""

from collections.abc import Sequence

from stetline.comparison.result import Diff
from stetline.document.model import RevisionStamp
from stetline.document.progress import Progress
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.redline.making import Redline, make_redline
from stetline.redline.options import RedlineOptions
from stetline.review.sites import Sites
from stetline.review.untracked import trace

UNTRACKED = "Untracked change"


def nobody(our_name: str) -> Attribution:
    """For what they did not track, and so did not date."""
    return Attribution(UNTRACKED + " of theirs" * (our_name.casefold() == UNTRACKED.casefold()), "")


def their_authors(
    diff: Diff, revisions: Sequence[Sequence[RevisionStamp]], untracked: set[int]
) -> dict[str, Attribution]:
    """By the ids of the changes that were wholly tracked. Of several authors, the latest."""
    authors = {}
    for at, (change, stamps) in enumerate(zip(diff.changes, revisions, strict=True)):
        # An edit inside moved text lies within the move's marks too.
        own = [each for each in stamps if (each.kind == "move") == (change.kind == "move")]
        if stamps and at not in untracked:
            _, author, date = max(own or stamps, key=lambda each: each.date)
            authors[change.id] = Attribution(author, date)
    return authors


def redline_by_their_authors(diff: Diff, options: RedlineOptions, progress: Progress) -> Redline:
    """A file that tracks nothing has no authors to keep."""
    if not diff.new.document.revisions:
        made = make_redline(diff, options, progress)
        notice = f"{diff.new.document.name} tracks no changes, so all are by {options.author}."
        return made._replace(notices=(*made.notices, notice))
    report = trace(Sites(diff), progress.part(0, 0.3))
    authors = their_authors(diff, report.revisions, report.untracked)
    return make_redline(diff, options, progress.part(0.3, 1), authors, nobody(options.author))

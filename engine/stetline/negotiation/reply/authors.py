"""Under whose name each change stays tracked, and which marks are of earlier rounds."""

from collections.abc import Sequence

from stetline.comparison.result import Diff
from stetline.document.model import RevisionStamp
from stetline.document.progress import Progress
from stetline.formats.docx.edit.elements import roots_of
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.formats.docx.markup import Element
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS, stamp_of
from stetline.redline.making import Redline, make_redline
from stetline.redline.options import RedlineOptions
from stetline.review.result import UNTRACKED_AUTHOR, Review
from stetline.review.sites import Sites
from stetline.review.unrevised import earlier_marks
from stetline.review.untracked import trace


def nobody(our_name: str) -> Attribution:
    """For what they did not track, and so did not date."""
    is_taken = our_name.casefold() == UNTRACKED_AUTHOR.casefold()
    return Attribution(UNTRACKED_AUTHOR + " of theirs" * is_taken, "")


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


def pending_marks(review: Review, our_name: str) -> tuple[set[Element], int]:
    """The marks of earlier rounds, and how many others account for no change.

    Against a clean copy, a pending deletion leaves no trace. It is told from one that hides an
    untracked edit by its name, or by being no later than a mark that is known to be earlier.
    """
    document, earlier = review.diff.new.document, earlier_marks(review.sites)
    listed = {stamp[1:] for stamps in review.revisions for stamp in stamps}
    marks = (mark for root in roots_of(document) for mark in root.iter(*ADDITIONS, *REMOVALS))
    idle = {m: stamp_of(m) for m in marks if m not in earlier and stamp_of(m)[1:] not in listed}
    names = (our_name, nobody(our_name).author)
    earlier |= {mark for mark, stamp in idle.items() if stamp.author in names}
    latest = max((stamp_of(mark).date for mark in earlier), default="")
    earlier |= {mark for mark, stamp in idle.items() if "" < stamp.date <= latest}
    return earlier, len(idle.keys() - earlier)


def redline_by_their_authors(diff: Diff, options: RedlineOptions, progress: Progress) -> Redline:
    """A file that tracks nothing has no authors to keep."""
    if not diff.new.document.revisions:
        made = make_redline(diff, options, progress)
        notice = f"{diff.new.document.name} tracks no changes, so all are by {options.author}."
        return made._replace(notices=(*made.notices, notice))
    report = trace(Sites(diff), progress.part(0, 0.3))
    authors = their_authors(diff, report.revisions, {*report.untracked, *report.unmarked})
    return make_redline(diff, options, progress.part(0.3, 1), authors, nobody(options.author))

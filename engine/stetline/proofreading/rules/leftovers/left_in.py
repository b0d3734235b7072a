"""Comments and tracked changes that the other side would see."""

from collections.abc import Iterator
from textwrap import shorten

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph
from stetline.document.readable import counted
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

LONGEST_QUOTE = 160  # letters of a comment


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    if contract.document.paragraphs:
        yield from _comments(contract)
        yield from _tracked_changes(contract)


def _comments(contract: Contract) -> Iterator[LocatedFinding]:
    for comment in contract.document.comments:
        at = _opening(contract, comment.paragraph)
        by = f" by {comment.author}" if comment.author else ""
        words = shorten(comment.text, LONGEST_QUOTE, placeholder="…")
        message = f"A comment{by} has been left in: “{words}”"
        yield finding_at(contract, at, "left-in", Severity.WARNING, message, subject=message)


def _tracked_changes(contract: Contract) -> Iterator[LocatedFinding]:
    revisions = contract.document.revisions
    if not revisions:
        return
    # One for each paragraph. Deleted text was dropped in reading, so it has no place.
    places = {
        paragraph: TextRange(paragraph, span.start, span.end)
        for paragraph in contract.document.paragraphs
        for span in reversed(paragraph.spans)
        if span.revision is not None
    }
    first, *others = places.values() or [_opening(contract, None)]
    authors = ", ".join(sorted({revision.author for revision in revisions} - {""}))
    message = (
        f"The file holds {counted(len(revisions), 'tracked change')}{' by ' * bool(authors)}"
        f"{authors}. It was checked as it would read with every change accepted."
    )
    # Dismissing these must not hide the changes that a later draft brings.
    subject = repr(sorted(revisions))
    yield finding_at(
        contract, first, "left-in", Severity.WARNING, message, subject=subject, others=others
    )


def _opening(contract: Contract, paragraph: Paragraph | None) -> TextRange:
    """Its first sentence, or that of the document."""
    paragraphs = contract.document.paragraphs
    paragraph = paragraph or next((p for p in paragraphs if p.text.strip()), paragraphs[0])
    return TextRange(paragraph, *contract.split.sentences_around(paragraph, 0, 0))

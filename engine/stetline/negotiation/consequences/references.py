"""References that our answers make lead to another clause, or to none."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.cross_references import Reference
from stetline.document.model import Paragraph
from stetline.negotiation.consequences.fixes import Break
from stetline.negotiation.consequences.resulting_text import ResultingText
from stetline.review.result import Review
from stetline.review.sites import text_of
from stetline.review.stale_references import misleading, renumbered
from stetline.sentences.split_document import TextRange


def broken_references(review: Review, result: ResultingText, text: Contract) -> Iterator[Break]:
    stale = {each.at[:2] for each in review.references}
    for now in text.references:
        source = result.source_of(now.at)
        was = source and _reference_at(review, source)
        if was is None or (was.label, was.number) != (now.label, now.number):
            if now.target is None and not now.is_external and now.at.paragraph in result.touched:
                yield Break(now.at, f"There is no {now.label.capitalize()} {now.number}.")
        elif was.target is not None and was.at[:2] not in stale and not _was_broken(review, was):
            yield from _misled(was, now, _heir(review, result, was.target.paragraph), text)


def _reference_at(review: Review, at: TextRange) -> Reference | None:
    is_theirs = at.paragraph in review.contract.document.positions
    found = (review.contract if is_theirs else review.original).references_in(at.paragraph)
    return next((each for each in found if each.at.start == at.start), None)


def _was_broken(review: Review, theirs: Reference) -> bool:
    """Whether the original has the same reference, and there it leads nowhere."""
    return any(
        (each.label, each.number, each.target) == (theirs.label, theirs.number, None)
        for paragraph in review.sites.origins.get(theirs.at.paragraph, ())
        for each in review.original.references_in(paragraph)
    )


def _heir(review: Review, result: ResultingText, meant: Paragraph) -> Paragraph | None:
    """What becomes of a paragraph of either version."""
    sites = review.sites
    twins = (meant, sites.successors.get(meant), *sites.origins.get(meant, ()))
    return next((result.heirs[each] for each in twins if each in result.heirs), None)


def _misled(
    was: Reference, now: Reference, heir: Paragraph | None, text: Contract
) -> Iterator[Break]:
    assert was.target is not None
    if now.target is not None and now.target.paragraph is heir:
        return
    if heir is None or heir not in text.document.positions:
        if not _is_counterpart(was.target, now.target):
            yield Break(now.at, misleading(now, was.target, "is taken out"))
        return
    number = renumbered(was, text.outline[heir])
    if number and number != now.number:
        # The “(c)” of “3.2(b) or (c)” is written without the rest of its number.
        unwritten = now.number.removesuffix(text_of(now.at))
        should_be = number.removeprefix(unwritten) if number.startswith(unwritten) else number
        is_sure = now.number.endswith(text_of(now.at))
        yield Break(
            now.at, misleading(now, was.target, f"becomes {number}"), should_be if is_sure else None
        )


def _is_counterpart(was: OutlinePlace, now: OutlinePlace | None) -> bool:
    """Whether the other version's wording, under the same heading, has taken the clause's place."""
    return (
        now is not None and bool(was.heading) and was.heading.casefold() == now.heading.casefold()
    )

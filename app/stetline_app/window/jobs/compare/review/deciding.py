"""What a decision on a point or on one of its changes does to our position. Nothing touches Qt."""

from collections.abc import Collection, Iterable, Mapping

from stetline.negotiation.answers import UNMARKED, Answer, Decision, Position
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange
from stetline_app.window.jobs.compare.review.listing import ListEntry


def reached(entries: Iterable[ListEntry], answers: Mapping[int, Answer]) -> dict[int, bool]:
    """The changes that a decision on these lines is for, and whether it comes by their point.

    A change that was decided by itself keeps that decision, whenever its point is decided.
    """
    changes: dict[int, bool] = {}
    for entry in entries:
        held = {at: answers.get(at, UNMARKED) for at in entry.changes}
        free = [at for at, answer in held.items() if answer.by_point or not answer.decision]
        # Numbers that are decided with their point follow its clause, and this line may lack that.
        following = {each.change for each in entry.point.followers} if entry.point else set()
        by_point = entry.is_group and not following.issuperset(entry.changes)
        if entry.is_group and free:
            changes = dict.fromkeys(free, by_point) | changes
        else:
            changes |= dict.fromkeys(entry.changes, by_point)
    return changes


def decided(
    position: Position, changes: Mapping[int, bool], decision: Decision | None, sites: Sites
) -> Position:
    """Our edits inside the words that we now reject go with those words."""
    answers = dict(position.answers)
    for at, by_point in changes.items():
        answers[at] = answers.get(at, UNMARKED)._replace(
            decision=decision, wording="", by_point=by_point and decision is not None
        )
    gone = changes.keys() if decision is Decision.REJECT else set()
    edits = tuple(edit for edit in position.edits if not gone & set(edited(sites, edit.at)))
    return position._replace(answers=answers, edits=edits)


def edited(sites: Sites, at: TextRange) -> list[int]:
    """The changes whose new words an edit there alters."""
    return [each for each in sites.in_new.of(at) if sites.diff.changes[each].kind != "format"]


def changes_at(sites: Sites, at: TextRange) -> tuple[int, ...]:
    """Those whose new words lie in this stretch, and those that deleted words from it."""
    points = ((each, site.new_point) for each, site in enumerate(sites.all) if not site.new)
    deletions = (
        each
        for each, point in points
        if point and point.paragraph is at.paragraph and at.start <= point.start <= at.end
    )
    return tuple(sorted({*sites.in_new.of(at), *deletions}))


def countered_alike(position: Position, changes: Collection[int], sites: Sites) -> Position:
    """The answer to the first of a replacement that is made throughout goes to the others."""
    first, *others = changes
    described, answers = sites.diff.changes, dict(position.answers)
    given, words = answers.get(first, UNMARKED), (described[first].old, described[first].new)
    for at in others if given.decision in (Decision.COUNTER, Decision.REJECT) else ():
        if (described[at].old, described[at].new) == words:
            answers[at] = answers.get(at, UNMARKED)._replace(
                decision=given.decision, wording=given.wording, by_point=given.by_point
            )
    return position._replace(answers=answers)

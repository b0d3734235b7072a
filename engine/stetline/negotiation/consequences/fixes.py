"""A breakage, and its fix as one more of our answers."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from stetline.document.model import OBJECT
from stetline.negotiation.answers import Answer, Decision, OwnEdit, Position
from stetline.negotiation.consequences.resulting_text import ResultingText
from stetline.proofreading.finding import Fix
from stetline.review.result import Review
from stetline.review.sites import text_of
from stetline.sentences.split_document import TextRange


class Amendment(NamedTuple):
    """A fix inside wording that one of our answers puts in."""

    holder: int | OwnEdit  # a rejected or countered change, or an edit of ours
    fix: Fix  # within the change's `old`, our counter-wording, or the edit's wording


class Breakage(NamedTuple):
    clause: str  # as it will be numbered
    message: str
    fix: OwnEdit | None = None  # where the fix is sure, and lies in their text
    amendment: Amendment | None = None  # where it is sure, and lies in what we put in
    at: TextRange | None = None  # in the revised version
    change: int | None = None  # the change whose answer put the words in
    should_be: str = ""  # the words that the fix puts in

    @property
    def is_fixable(self) -> bool:
        return self.fix is not None or self.amendment is not None


class Break(NamedTuple):
    """A breakage, as it is found in the resulting text."""

    at: TextRange
    message: str
    should_be: str | None = None


def anchored(found: Break, clause: str, result: ResultingText) -> Breakage:
    at, should_be = _narrowed(found)
    start, piece = result.piece_at(at.paragraph, at.start)
    holder, offset = piece.holder, at.start - start
    pieces = [result.piece_at(at.paragraph, each)[1] for each in range(at.start, at.end)]
    if any(each.holder != holder for each in pieces):
        should_be = None
    breakage = Breakage(clause, found.message, should_be=found.should_be or "")
    if holder is None:
        source = result.source_of(at)
        if source and should_be is not None and _is_editable(source, at, result):
            return breakage._replace(fix=OwnEdit(source, should_be), at=source)
        return breakage._replace(at=source, should_be="")
    offset += piece.offset
    if isinstance(holder, OwnEdit):
        breakage = breakage._replace(at=holder.at)
    else:
        site = result.sites[holder]
        breakage = breakage._replace(at=next(iter(site.new), site.new_point), change=holder)
        if result.sites.diff.moves.get(holder) in result.undone:
            return breakage._replace(should_be="")
        if holder not in result.wordings:
            # Counter-wording is plain text, so it would lose a passage's paragraphs or objects.
            was = text_of(site.old[0])
            if len(site.old) > 1 or OBJECT in was or not piece.source:
                return breakage._replace(should_be="")
            offset += piece.source.start - site.old[0].start - (len(was) - len(was.lstrip()))
    if should_be is None:
        return breakage._replace(should_be="")
    fix = Fix(offset, offset + at.end - at.start, should_be)
    return breakage._replace(amendment=Amendment(holder, fix))


def _narrowed(found: Break) -> tuple[TextRange, str | None]:
    """Without the words at either end that the fix leaves alone, as long as one word is left."""
    paragraph, start, end = found.at
    if found.should_be is None:
        return found.at, None
    was, now = text_of(found.at).split(" "), found.should_be.split(" ")
    while min(len(was), len(now)) > 1 and was[0] == now[0]:
        start, was, now = start + len(was[0]) + 1, was[1:], now[1:]
    while min(len(was), len(now)) > 1 and was[-1] == now[-1]:
        end, was, now = end - len(was[-1]) - 1, was[:-1], now[:-1]
    return TextRange(paragraph, start, end), " ".join(now)


def _is_editable(source: TextRange, at: TextRange, result: ResultingText) -> bool:
    """Whether the words stand together in their version, outside any move that we reject."""
    moves = map(result.sites.diff.moves.get, result.sites.in_new.of(source))
    return text_of(source) == text_of(at) and result.undone.isdisjoint(moves)


def with_fixes(review: Review, position: Position, breakages: Iterable[Breakage]) -> Position:
    """The position with the sure fixes made. The breakages must have been found in it."""
    added, amended = list[OwnEdit](), defaultdict[int | OwnEdit, set[Fix]](set)
    for breakage in breakages:
        if breakage.fix:
            added.append(breakage.fix)
        elif breakage.amendment:
            amended[breakage.amendment.holder].add(breakage.amendment.fix)
    answers: dict[int, Answer] = dict(position.answers)
    for change, fixes in amended.items():
        if isinstance(change, int):
            answer, theirs = answers[change], review.diff.changes[change]
            is_countered = answer.decision is Decision.COUNTER and answer.wording.strip()
            wording = _fixed(answer.wording if is_countered else theirs.old, fixes)
            decided = {theirs.new: Decision.ACCEPTED, theirs.old: Decision.REJECT}.get(wording)
            answers[change] = answer._replace(
                decision=decided or Decision.COUNTER,
                wording="" if decided else wording,
                by_point=False,
            )
    edits = [OwnEdit(own.at, _fixed(own.wording, amended.get(own, ()))) for own in position.edits]
    return position._replace(answers=answers, edits=tuple(dict.fromkeys(edits + added)))


def _fixed(wording: str, fixes: Iterable[Fix]) -> str:
    for start, end, replacement in sorted(fixes, reverse=True):
        wording = wording[:start] + replacement + wording[end:]
    return wording

"""Knock-on effects and findings, worded for a list. Nothing here touches Qt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from stetline.comparison.display.runs import Side
from stetline.document.readable import counted, readable
from stetline.export.review_wording import CONCEALED, LEFT_OPEN, NO_LONGER_TRACKED
from stetline.export.wording import place_name
from stetline.proofreading.finding import LocatedFinding, Severity
from stetline.review.result import (
    AffectedClause,
    ChangedDefinition,
    OpenChange,
    Review,
    StaleReference,
)
from stetline.sentences.split_document import TextRange

LETTERS_AROUND = 32  # of a term, so that its use takes two lines or so
MOST_CLAUSES = 12  # named in a row that opens to them all


class Pointer(NamedTuple):
    """A row that leads to a place on the page, or to a change."""

    title: str
    text: str
    leads_to: tuple[Side, TextRange] | int | None
    aside: str = ""
    is_grave: bool = False
    within: tuple[Pointer, ...] = ()  # the rows that it opens to


class PointerSection(NamedTuple):
    title: str
    pointers: list[Pointer]
    total: int  # shown beside the title
    is_open: bool = True


def effects(review: Review) -> list[PointerSection]:
    concealed = [
        Pointer(place_name(change), f"{change.summary}\n{CONCEALED}", None, "Not tracked", True)
        for change in review.concealed
    ]
    stale = list(map(_stale, review.references))
    still = sorted(review.left_open, key=lambda each: each.is_tracked)
    return [
        *_section("Edits hidden under tracked changes", concealed),
        *_section(LEFT_OPEN, list(map(_left_open, still))),
        *_section("References that now mislead", stale),
        *(_definition(review, each) for each in review.definitions if each.uses),
    ]


def findings(review: Review) -> list[PointerSection]:
    new, earlier = _worst_first(review.new_findings), _worst_first(review.earlier_findings)
    if not (new or earlier):
        return []
    return [
        PointerSection(
            "New in this turn", new or [Pointer("", "Nothing new was found.", None)], len(new)
        ),
        *_section("There before this turn", earlier, is_open=False),
    ]


def _section(
    title: str, pointers: list[Pointer], *, is_open: bool = True
) -> Iterator[PointerSection]:
    if pointers:
        yield PointerSection(title, pointers, len(pointers), is_open)


def _clause(clause: str, caption: str = "") -> str:
    return f"{clause} {caption}".strip() or "Opening text"


def _left_open(change: OpenChange) -> Pointer:
    old, new = (shorten(x, 3 * LETTERS_AROUND, placeholder="…") for x in (change.old, change.new))
    verb = "Moved here" if change.is_move else "Added" if new else "Deleted"
    text = f"{old} → {new}" if old and new and not change.is_move else f"{verb}: {new or old}"
    title, is_grave = _clause(change.clause, change.caption), not change.is_tracked
    return Pointer(title, text, ("new", change.at), NO_LONGER_TRACKED * is_grave, is_grave)


def _stale(reference: StaleReference) -> Pointer:
    verdict = f"Should be {reference.suggestion}" if reference.suggestion else "Its clause is gone"
    return Pointer(
        _clause(reference.clause), reference.message, ("new", reference.at), verdict, True
    )


def _definition(review: Review, definition: ChangedDefinition) -> PointerSection:
    verb = "is no longer defined" if definition.is_deleted else "changed"
    causes = [
        Pointer("The change", change.summary, index, change.clause)
        for index in definition.changes
        for change in [review.diff.changes[index]]
    ]
    if len(causes) > 1:
        summaries = shorten(
            "; ".join(each.text for each in causes), 4 * LETTERS_AROUND, placeholder="…"
        )
        causes = [_opening_to(causes, "The changes", summaries, counted(len(causes), "change"))]
    direct: dict[tuple[str, str], list[AffectedClause]] = defaultdict(list)
    indirect: list[AffectedClause] = []
    for use in definition.uses:
        place = review.contract.outline[use.at.paragraph]
        top = [place, *(each for each in place.ancestors() if each.number)][-1]
        (indirect if use.through else direct[top.clause, top.caption]).append(use)
    rows = [_uses(_clause(*top), uses) for top, uses in direct.items()]
    rows += [_uses("Through other definitions", indirect)] if indirect else []
    return PointerSection(f"“{definition.term}” {verb}", causes + rows, len(definition.uses))


def _uses(title: str, uses: list[AffectedClause]) -> Pointer:
    if len(uses) == 1:
        return _use(uses[0])
    clauses = list(dict.fromkeys(use.clause or "Opening text" for use in uses))
    more = len(clauses) - MOST_CLAUSES
    text = "; ".join(clauses[:MOST_CLAUSES]) + (f" and {more:,} more" if more > 0 else "")
    return _opening_to(list(map(_use, uses)), title, text, counted(len(uses), "passage"))


def _opening_to(rows: list[Pointer], title: str, text: str, count: str) -> Pointer:
    return Pointer(title, text, rows[0].leads_to, count, within=tuple(rows))


def _use(use: AffectedClause) -> Pointer:
    paragraph, start, end = use.at
    first, last = max(start - LETTERS_AROUND, 0), end + LETTERS_AROUND
    before, after = readable(paragraph, first, start), readable(paragraph, end, last)
    if first:
        before = "…" + before.partition(" ")[2]
    if last < len(paragraph.text):
        after = after.rpartition(" ")[0] + "…"
    words = " ".join(f"{before}{readable(*use.at)}{after}".split())
    through = ", then ".join(f"“{term}”" for term in use.through)
    text = f"Through {through}\n{words}" if through else words
    return Pointer(_clause(use.clause, use.caption), text, ("new", use.at))


def _reason(finding: LocatedFinding) -> str:
    """With the words in question, unless the message quotes them."""
    words = shorten(finding.text, 2 * LETTERS_AROUND, placeholder="…")
    is_named = words in finding.message or not any(map(str.isalnum, words))
    return finding.message if is_named else f"“{words}”\n{finding.message}"


def _worst_first(found: Sequence[LocatedFinding]) -> list[Pointer]:
    return [
        Pointer(
            _clause(each.clause),
            _reason(each),
            ("new", each.at),
            each.severity.capitalize(),
            each.severity is Severity.ERROR,
        )
        for each in sorted(found, key=lambda each: list(Severity).index(each.severity))
    ]

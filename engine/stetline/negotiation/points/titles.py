"""Names a point in a few words."""

from collections import Counter
from dataclasses import dataclass, field
from textwrap import shorten

from stetline.comparison.result import Change
from stetline.contract.clauses.outline import CONTENTS, OutlinePlace
from stetline.document.readable import counted
from stetline.negotiation.points.point import PointKind
from stetline.negotiation.points.replacements import BRACKETS, Replacement
from stetline.review.result import Review
from stetline.review.tags import Tag, rank

LONGEST_TITLE = 90  # letters: two lines of the list


@dataclass(eq=False)
class Group:
    """A point while its changes are gathered."""

    kind: PointKind
    changes: list[int] = field(default_factory=list)  # the one that leads comes first
    place: OutlinePlace | None = None  # of a clause that came or went
    story: str = ""  # the title of a note that came or went
    replacements: list[Replacement] = field(default_factory=list)


def title_of(group: Group, review: Review) -> str:
    changes = [review.diff.changes[index] for index in group.changes]
    lead, places = changes[0], counted(len(changes), "place")
    match group.kind:
        case PointKind.COSMETIC:
            return counted(len(changes), "cosmetic change")
        case PointKind.THROUGHOUT:
            return f"{_replacement(group.replacements)}, {places}"
        case PointKind.NUMBERING if lead.clause == CONTENTS:
            return "Table of contents updated"
        case PointKind.NUMBERING if len(changes) > 1:
            return f"Clause numbers and references updated, {places}"
        case PointKind.FORMAT if len(changes) > 1:
            return f"{_short(lead.summary)}, {places}"
        case PointKind.NOTE:
            return _short(f"{group.story} {_fate(lead)}: {changes[-1].old or changes[-1].new}")
    own = [change for change in changes if change.tags != (Tag.RENUMBERING,)] or changes
    followers = ", with renumbering" * (len(own) < len(changes))
    if group.kind is PointKind.CLAUSE and group.place:
        return _clause(group.place, lead) + followers
    return (
        _rewording(own) if group.kind is PointKind.WORDING else _short(lead.summary)
    ) + followers


def _replacement(found: list[Replacement]) -> str:
    if found[0].is_of_brackets:
        return f"Square brackets {'taken out' if found[0].key[0] == BRACKETS else 'added'}"
    (old, new), _ = Counter((each.old, each.new) for each in found).most_common(1)[0]
    if old and new:
        return f"{_short(old, LONGEST_TITLE // 2)} → {_short(new, LONGEST_TITLE // 2)}"
    return f"“{_short(old + new)}” {'added' if new else 'deleted'}"


def _clause(place: OutlinePlace, change: Change) -> str:
    if change.kind == "replace":
        return _short(f"Rewritten: {change.new}")
    if not change.summary.startswith(("Added:", "Deleted:")):  # A row, a table or a header.
        return _short(change.summary)
    words = change.old + change.new
    if not place.number and place.heading and words[0] in '“"‘':
        return f"Definition of “{place.heading}” {_fate(change)}"
    what = "Clause" if place.number else "Paragraph"
    return _short(f"{what} {_fate(change)}: {place.heading or words.removeprefix(place.number)}")


def _rewording(changes: list[Change]) -> str:
    """The weightiest edits, as many as fit. Each sum, time and denial is named before any other."""
    first, *rest = sorted(changes, key=lambda c: (rank(c), -len(c.old + c.new)))
    title, unnamed = _short(first.summary), len(rest)
    for change in rest:
        if len(title) + len(change.summary) > LONGEST_TITLE or unnamed < len(rest) - 1:
            break
        title, unnamed = f"{title}; {change.summary}", unnamed - 1
    return f"{title}, and {counted(unnamed, 'more edit')}" if unnamed else title


def _fate(change: Change) -> str:
    return "deleted" if change.kind == "delete" else "added"


def _short(text: str, letters: int = LONGEST_TITLE) -> str:
    words = " ".join(text[: 4 * letters].split())
    cut = shorten(words, letters, placeholder="…")
    return cut if cut != "…" else words[: letters - 1] + "…"

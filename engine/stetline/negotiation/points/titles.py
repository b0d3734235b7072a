"""Names a point in a few words."""

from collections import Counter
from dataclasses import dataclass, field
from textwrap import shorten

from stetline.comparison.result import Change
from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import CONTENTS, OutlinePlace
from stetline.document.readable import counted
from stetline.negotiation.points.point import PointKind
from stetline.negotiation.points.replacements import BRACKETS, ITEM_MARKERS, Replacement
from stetline.negotiation.points.sentences import is_whole_sentence
from stetline.numbering.grammar import is_bullet
from stetline.numbering.series import Rank
from stetline.review.result import Review
from stetline.review.sites import trimmed
from stetline.review.tags import Tag, rank
from stetline.sentences.split_document import TextRange

LONGEST_TITLE = 90  # letters: two lines of the list
MOST_EDITS = 3  # that a title names


@dataclass(eq=False)
class Group:
    """A point while its changes are gathered."""

    kind: PointKind
    changes: list[int] = field(default_factory=list)  # the one that leads comes first
    paragraphs: list[OutlinePlace] = field(default_factory=list)  # that came or went whole
    note: tuple[str, int] = ("", 0)  # the title of one that came or went, and its text's change
    replacements: list[Replacement] = field(default_factory=list)


def title_of(group: Group, review: Review) -> str:
    changes = [review.diff.changes[index] for index in group.changes]
    lead, places = changes[0], counted(len(changes), "place")
    match group.kind:
        case PointKind.COSMETIC:
            return f"Cosmetic, {places}" if len(changes) > 1 else _short(f"Cosmetic: {_edit(lead)}")
        case PointKind.THROUGHOUT:
            return f"{_renamed_term(group, review) or _replacement(group.replacements)}, {places}"
        case PointKind.NUMBERING if lead.clause == CONTENTS:
            return "Table of contents updated"
        case PointKind.NUMBERING if len(changes) > 1:
            return f"Clause numbers and references updated, {places}"
        case PointKind.FORMAT if len(changes) > 1:
            return f"{_short(lead.summary)}, {places}"
        case PointKind.NOTE:
            name, text = group.note[0], review.diff.changes[group.note[1]]
            return _short(f"{name} {_fate(text)}: {text.old or text.new}")
    own = [at for at in group.changes if review.diff.changes[at].tags != (Tag.RENUMBERING,)]
    followers = ", with renumbering" * (0 < len(own) < len(changes))
    if group.kind is PointKind.CLAUSE:
        return _passage(group.paragraphs, changes) + followers
    if group.kind is not PointKind.WORDING:
        return _short(lead.summary) + followers
    if is_whole_sentence(review.sites, own[0]) and _is_plain(lead):
        return _short(f"Sentence {_fate(lead)}: {lead.old or lead.new}") + followers
    return _rewording([review.diff.changes[at] for at in own]) + followers


def _renamed_term(group: Group, review: Review) -> str:
    """Both names in full, if most of the places are uses of one term that became another."""
    if not group.replacements[0].is_name:
        return ""
    sites = (review.sites[index] for index in group.changes)
    pairs = ((_term_at(review.original, s.old), _term_at(review.contract, s.new)) for s in sites)
    (old, new), count = Counter(pairs).most_common(1)[0]
    is_usual = 2 * count >= len(group.changes)
    return f"{old} → {new}" if old and new and old != new and is_usual else ""


def _term_at(contract: Contract, found: list[TextRange]) -> str:
    uses = ((at, use) for at in map(trimmed, found) for use in contract.uses_in(at.paragraph))
    return next(
        (u.term.name for at, u in uses if u.at.start <= at.start and at.end <= u.at.end), ""
    )


def _replacement(found: list[Replacement]) -> str:
    if found[0].is_of_brackets:
        return f"Square brackets {'taken out' if found[0].key[0] == BRACKETS else 'added'}"
    if found[0].key == ITEM_MARKERS:
        return "Items lettered or numbered differently"
    (old, new), _ = Counter((each.old, each.new) for each in found).most_common(1)[0]
    if old and new:
        return f"{_short(old, LONGEST_TITLE // 2)} → {_short(new, LONGEST_TITLE // 2)}"
    return f"“{_short(old + new)}” {'added' if new else 'deleted'}"


def _passage(paragraphs: list[OutlinePlace], changes: list[Change]) -> str:
    lead, first = changes[0], paragraphs[0]
    words, fate = lead.old + lead.new, _fate(lead)
    if lead.kind == "replace":
        return _short(f"Rewritten: {lead.new}")
    rows = sum(change.summary.startswith(("Added row", "Deleted row")) for change in changes)
    if not _is_plain(lead):  # A row, a cell or a header.
        return _short(f"Table {fate}, {rows} rows: {words}" if rows > 1 else lead.summary)
    if first.heading and words[0] in '“"‘':
        return f"Definition of “{first.heading}” {fate}"
    what = "Passage" if len(paragraphs) > 1 else "Paragraph"
    if first.number and not is_bullet(first.number):
        what = first.number if first.series.rank is Rank.ATTACHMENT else "Clause"
    return _short(f"{what} {fate}: {first.heading or words.removeprefix(first.number)}")


def _rewording(changes: list[Change]) -> str:
    """The weightiest edits, as many as fit."""
    first, *rest = sorted(changes, key=lambda each: (rank(each), -len(each.old + each.new)))
    named = [_edit(first)]
    for change in rest[: MOST_EDITS - 1]:
        is_mark = not any(map(str.isalnum, change.old + change.new))
        if is_mark or len("; ".join([*named, _edit(change)])) > LONGEST_TITLE:
            break
        named.append(_edit(change))
    unnamed = len(changes) - len(named)
    return "; ".join(named) + (f", and {counted(unnamed, 'more edit')}" if unnamed else "")


def _edit(change: Change) -> str:
    if _is_plain(change) and (words := (change.old + change.new).strip()):
        return f"“{_short(words, LONGEST_TITLE // 3 * 2)}” {_fate(change)}"
    was, arrow, now = change.summary.partition(" → ")
    if len(change.summary) > LONGEST_TITLE and arrow:
        return arrow.join(_short(side, LONGEST_TITLE // 2) for side in (was, now))
    return change.summary


def _is_plain(change: Change) -> bool:
    """Whether words came or went, and its summary says no more than that."""
    return change.summary.startswith(("Added: ", "Deleted: "))


def _fate(change: Change) -> str:
    return "deleted" if change.kind == "delete" else "added"


def _short(text: str, letters: int = LONGEST_TITLE) -> str:
    words = " ".join(text[: 4 * letters].split())
    cut = shorten(words, letters, placeholder="…")
    return cut if cut != "…" else words[: letters - 1] + "…"

"""The lines of the change list: their words, filters and order. Nothing here touches Qt."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from stetline.comparison.result import IN_DOUBT, Change, ChangeKind, Diff
from stetline.export.wording import place_name
from stetline.negotiation.answers import UNMARKED, Answer, Decision
from stetline.negotiation.points import Point
from stetline.review.tags import Tag, rank

VERBS: dict[ChangeKind, str] = {
    "insert": "Added",
    "delete": "Deleted",
    "replace": "Replaced",
    "move": "Moved",
    "format": "Formatting",
}


class ListEntry(NamedTuple):
    """A line of the list: a point with those of its changes that are listed, or one change."""

    changes: tuple[int, ...]
    point: Point | None = None
    is_part: bool = False  # of the open point above it

    @property
    def lead(self) -> int:
        return self.changes[0]

    @property
    def is_group(self) -> bool:
        return len(self.changes) > 1


class Filter(NamedTuple):
    name: str
    passes: Callable[[Change, Answer], bool]

    def count_in(self, changes: Sequence[Change], marks: Mapping[int, Answer]) -> int:
        return sum(self.passes(each, marks.get(at, UNMARKED)) for at, each in enumerate(changes))


def _tagged(tag: Tag) -> Filter:
    return Filter(tag.label, lambda change, _: tag in change.tags)


def _decided(decision: Decision) -> Filter:
    return Filter(decision.label, lambda _, mark: mark.decision is decision)


EVERYTHING = Filter("All changes", lambda _change, _mark: True)
UNTRACKED = Filter("Not tracked", lambda change, _: change.untracked)
FILTERS = (
    (EVERYTHING, UNTRACKED),
    (*map(_tagged, Tag), Filter("Other wording", lambda change, _: not change.tags)),
    (
        Filter("Undecided", lambda _, mark: mark.decision is None),
        *map(_decided, Decision),
        Filter("With words to them", lambda _, mark: bool(mark.comment)),
        Filter("With a private note", lambda _, mark: bool(mark.note)),
    ),
)


def chosen(
    entries: Sequence[ListEntry],
    changes: Sequence[Change],
    marks: Mapping[int, Answer],
    wanted: Filter,
    *,
    weightiest_first: bool,
) -> list[ListEntry]:
    """Each point with just its changes that pass, so that none is decided unlisted."""

    def passes(at: int) -> bool:
        return wanted.passes(changes[at], marks.get(at, UNMARKED))

    listed = []
    for entry in entries:
        if passing := tuple(filter(passes, entry.changes)):
            listed.append(ListEntry(passing, entry.point if passing[1:] else None))
    if weightiest_first:
        listed.sort(key=lambda entry: min(rank(changes[at]) for at in entry.changes))
    return listed


def changes_in(entries: Iterable[ListEntry]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(change for entry in entries for change in entry.changes))


def summary(change: Change) -> str:
    """Without the verb that the row's sign already gives, or the doubt that its label does."""
    words = change.summary.removeprefix(IN_DOUBT) or change.new or change.old
    if change.kind in ("insert", "delete") and (change.old + change.new).strip():
        words = words.removeprefix(f"{VERBS[change.kind]}: ")
    return " ".join(words.split()) or "Spacing"


def entry_summary(changes: Sequence[Change], entry: ListEntry) -> str:
    return entry.point.title.removeprefix(IN_DOUBT) if entry.point else summary(changes[entry.lead])


def entry_place(diff: Diff, entry: ListEntry) -> str:
    """Words cut from a move stand under its heading, with its other edits."""
    if entry.point:
        return entry.point.place
    return place_name(diff.changes[diff.moves.get(entry.lead, entry.lead)])


def spoken(changes: Sequence[Change], indices: Sequence[int]) -> str:
    """The first of these changes in a sentence, for the status line and for a screen reader."""
    change = changes[indices[0]]
    words, verb = summary(change), VERBS[change.kind]
    words = words if words.startswith(verb) else f"{verb}: {words}"
    return f"{place_name(change)}. {words}" + " (doubtful)" * change.is_doubtful


def spoken_entry(changes: Sequence[Change], entry: ListEntry) -> str:
    if entry.point is None:
        return spoken(changes, entry.changes)
    return f"{entry.point.place}. {entry.point.title}"


def tag_names(changes: Sequence[Change], indices: Iterable[int]) -> list[str]:
    """The weightiest first."""
    tags = {tag for at in indices for tag in changes[at].tags}
    return [tag.label for tag in Tag if tag in tags]

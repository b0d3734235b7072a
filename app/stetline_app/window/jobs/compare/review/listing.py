"""The lines of the change list: their words, filters and order. Nothing here touches Qt."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from stetline.comparison.result import Change, ChangeKind
from stetline.export.wording import place_name
from stetline.negotiation.answers import UNMARKED, Answer, Decision
from stetline.review.tags import Tag, rank

VERBS: dict[ChangeKind, str] = {
    "insert": "Added",
    "delete": "Deleted",
    "replace": "Replaced",
    "move": "Moved",
    "format": "Formatting",
}

# One line of the list: the index of a change, or those of a run of new numbers.
Entry = tuple[int, ...]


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
        Filter("With a note", lambda _, mark: bool(mark.note)),
    ),
)


def chosen(
    entries: Sequence[Entry],
    changes: Sequence[Change],
    marks: Mapping[int, Answer],
    wanted: Filter,
    *,
    weightiest_first: bool,
) -> list[Entry]:
    listed = [
        entry
        for entry in entries
        if any(wanted.passes(changes[index], marks.get(index, UNMARKED)) for index in entry)
    ]
    return sorted(listed, key=lambda entry: rank(changes[entry[0]])) if weightiest_first else listed


def summary(change: Change) -> str:
    """Without the verb that the row's sign already gives."""
    words = change.summary or change.new or change.old
    if change.kind in ("insert", "delete") and (change.old + change.new).strip():
        words = words.removeprefix(f"{VERBS[change.kind]}: ")
    return " ".join(words.split()) or "Spacing"


def entry_summary(changes: Sequence[Change], entry: Entry) -> str:
    first, last = changes[entry[0]], changes[entry[-1]]
    if len(entry) == 1:
        return summary(first)
    reach = f", as far as {last.clause}" if last.clause not in ("", first.clause) else ""
    return f"{len(entry):,} changes of numbering{reach}"


def spoken(changes: Sequence[Change], entry: Entry) -> str:
    """The entry in a sentence, for the status line and for a screen reader."""
    change, words = changes[entry[0]], entry_summary(changes, entry)
    verb = VERBS[change.kind]
    is_whole = len(entry) > 1 or words.startswith(verb)
    return f"{place_name(change)}. " + (words if is_whole else f"{verb}: {words}")


def tag_names(change: Change) -> list[str]:
    return [Tag(tag).label for tag in change.tags]

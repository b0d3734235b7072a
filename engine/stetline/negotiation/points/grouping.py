"""Puts every change into exactly one point."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import cached_property
from hashlib import blake2b

from stetline.comparison.result import Change, lines_in
from stetline.contract.clauses.outline import CONTENTS, OutlinePlace
from stetline.contract.terms.index import key_of
from stetline.document.model import HEADER_KINDS, OBJECT
from stetline.negotiation.points.following import FollowerFinder
from stetline.negotiation.points.passages import Passages, changes_in
from stetline.negotiation.points.point import Follower, Point, PointKind
from stetline.negotiation.points.replacements import ITEM_MARKERS, Replacement, replacement_at
from stetline.negotiation.points.sentences import by_sentence
from stetline.negotiation.points.titles import Group, title_of
from stetline.review.result import Review
from stetline.review.sites import text_of
from stetline.review.tags import MINOR, Tag, rank

# The places from which a replacement is one point. A sum, a time, a duty or one party for another
# is a matter of its own in each clause, until there are so many that it must be a general change.
FEWEST_NAMES, FEWEST_WORDS, FEWEST_WEIGHTY = 2, 3, 5

_WEIGHTY = frozenset(Tag) - MINOR - {Tag.DEFINITION}


def points_of(review: Review) -> tuple[Point, ...]:
    """In reading order, with the cosmetic changes last."""
    return _Grouping(review).points()


class _Grouping:
    """Each step takes its changes from those that the steps before it left."""

    def __init__(self, review: Review) -> None:
        self.review, self.sites, self.changes = review, review.sites, review.diff.changes
        self.groups: dict[int, Group] = {}  # by change
        self._named: dict[Hashable, Group] = {}
        self._set_aside: dict[int, int] = {}  # from a change in a note to that of its mark
        self.followers: dict[int, Follower] = {}
        self.passages = Passages(self.sites)

    def points(self) -> tuple[Point, ...]:
        self._formatting()
        self._notes()
        self._headers()
        self._whole_clauses()
        self._list_endings()
        self._wording()
        self._numbering()
        for index, _ in self._left():
            self._join(index, PointKind.COSMETIC, None)
        for index, mark in self._set_aside.items():
            self._add(index, self.groups[mark])
        groups = dict.fromkeys(self.groups.values())
        ordered = sorted(groups, key=lambda g: (g.kind is PointKind.COSMETIC, g.changes[0]))
        return tuple(map(self._point, ordered))

    def _left(self) -> list[tuple[int, Change]]:
        taken = self.groups.keys() | self._set_aside
        return [(at, change) for at, change in enumerate(self.changes) if at not in taken]

    def _join(self, index: int, kind: PointKind, name: Hashable) -> Group:
        """To the point of that name. Untracked changes have one of their own."""
        key = kind, name, self.changes[index].untracked
        group = self._named.setdefault(key, Group(kind))
        self._add(index, group)
        return group

    def _add(self, index: int, group: Group) -> None:
        group.changes.append(index)
        self.groups[index] = group

    def _attach(self, index: int, cause: int) -> bool:
        """To the point of its cause, unless that would hide that it was not tracked."""
        group = self.groups.get(cause)
        if group is None or self.changes[index].untracked > self.changes[cause].untracked:
            return False
        self._add(index, group)
        return True

    def _formatting(self) -> None:
        for index, change in self._left():
            if Tag.VISIBILITY in change.tags:
                kind = PointKind.FORMAT if change.kind == "format" else PointKind.WORDING
                self._join(index, kind, index)
            elif change.clause == CONTENTS and change.tags in ((), (Tag.RENUMBERING,)):
                if not self._is_of_a_name(index):
                    self._join(index, PointKind.NUMBERING, CONTENTS)
            elif change.kind == "format" and change.tags != (Tag.COSMETIC,):
                self._join(index, PointKind.FORMAT, change.summary)
            elif change.kind == "move":
                self._join(index, PointKind.MOVE, index)

    def _headers(self) -> None:
        """The same edit in the headers or footers of several sections."""
        stories = [(pair, pair.new or pair.old) for pair in self.review.diff.stories]
        blocks = (b for pair, s in stories if s and s.kind in HEADER_KINDS for b in pair.blocks)
        found = {}
        for index in {change for line in lines_in(blocks) for change in changes_in(line)}:
            change = self.changes[index]
            if index not in self.groups and not _is_minor(change) and not self._is_of_a_name(index):
                key = (change.old,), (change.new,)
                found[index] = Replacement(key, change.old, change.new, is_name=False)
        self._throughout(found, FEWEST_NAMES)

    def _is_of_a_name(self, index: int) -> bool:
        """A name that is replaced is one point wherever it stands, in a header or the contents."""
        replacement = replacement_at(self.sites[index])
        return replacement is not None and replacement.is_name

    def _notes(self) -> None:
        """A note that came or went is set aside, for the point that will hold its mark."""
        for mark, story, own in self.passages.notes():
            is_untracked = self.changes[mark].untracked
            free = [at for at in own if self.changes[at].untracked <= is_untracked]
            free = [at for at in free if at not in self.groups and at not in self._set_aside]
            self._set_aside |= dict.fromkeys(free, mark)
            is_left = mark not in self.groups and mark not in self._set_aside
            if free and is_left and self._is_only_marks(mark):
                self._join(mark, PointKind.NOTE, mark).note = story.title, free[0]

    def _whole_clauses(self) -> None:
        for index, change in self._left():
            if _is_minor(change) or not (places := self.passages.paragraphs_of(index)):
                continue
            leader = self.passages.leader_of(index, places)
            if leader is None or not self._attach(index, leader):
                self._join(index, PointKind.CLAUSE, index)
            self.groups[index].paragraphs += places

    def _is_only_marks(self, index: int) -> bool:
        site = self.sites[index]
        return not any(text_of(at).strip(f"{OBJECT}[] \xa0") for at in site.old + site.new)

    def _list_endings(self) -> None:
        """The “; and” that moves along when an item is added to a list or taken from it."""
        items: dict[OutlinePlace, int] = {}
        for index, group in self.groups.items():
            for place in group.paragraphs[:1]:
                if place.is_item and place.parent and index == group.changes[0]:
                    items[place.parent] = index
        left = (index for index, change in self._left() if not _is_minor(change))
        for above, endings in self.passages.list_endings(left).items():
            for index in endings if above in items else ():
                self._attach(index, items[above])

    def _wording(self) -> None:
        worded = [index for index, change in self._left() if not _is_minor(change)]
        found = {at: each for at in worded if (each := replacement_at(self.sites[at]))}
        cited = (at for at in worded if Tag.REFERENCE in self.changes[at].tags)
        for index in [at for at in cited if at in found and found[at].key == ITEM_MARKERS]:
            del found[index]
        self._throughout(
            {at: each for at, each in found.items() if each.is_name or each.is_of_brackets}
        )
        sentences = by_sentence(self.sites, (index for index in worded if index not in self.groups))
        # A common word is part of its sentence's rewording, if there is one.
        counts = Counter(found[index].key for index in found if index not in self.groups)
        common = {at for at, each in found.items() if counts[each.key] >= FEWEST_WORDS}
        self._throughout({at: found[at] for s in sentences if common.issuperset(s) for at in s})
        recased = [at for at, change in self._left() if self._opens_sentence(at, change)]
        for sentence in by_sentence(
            self.sites, (at for at in worded + recased if at not in self.groups)
        ):
            lead = min(sentence, key=lambda at: _is_minor(self.changes[at]))
            if not _is_minor(self.changes[lead]):
                for index in sorted(sentence, key=lambda at: at != lead):
                    self._join(index, PointKind.WORDING, lead)

    def _opens_sentence(self, index: int, change: Change) -> bool:
        """Whether it is “The” for “the”, which words put before it would account for."""
        is_cosmetic = change.tags == (Tag.COSMETIC,) and change.kind == "replace"
        return is_cosmetic and change.old != change.new == change.old[0].swapcase() + change.old[1:]

    def _throughout(self, found: dict[int, Replacement], fewest: int = 0) -> None:
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for index in sorted(found):
            alike[found[index].key].append(index)
        for key, places in alike.items():
            if len(places) >= (fewest or self._fewest(found[places[0]], places)):
                for index in places:
                    self._join(index, PointKind.THROUGHOUT, key).replacements.append(found[index])

    def _fewest(self, replacement: Replacement, places: list[int]) -> int:
        if replacement.is_of_brackets or replacement.key == ITEM_MARKERS:
            return FEWEST_NAMES
        if replacement.is_name and key_of(replacement.new) not in self._former_terms:
            return FEWEST_NAMES
        is_weighty = any(_WEIGHTY.intersection(self.changes[index].tags) for index in places)
        is_plain = replacement.old and replacement.new and not replacement.is_name
        return FEWEST_WORDS if is_plain and not is_weighty else FEWEST_WEIGHTY

    @cached_property
    def _former_terms(self) -> set[tuple[str, ...]]:
        return {key_of(term.name) for term in self.review.original.terms}

    def _numbering(self) -> None:
        numbers = [index for index, change in self._left() if change.tags == (Tag.RENUMBERING,)]
        if any(change.tags == (Tag.RENUMBERING,) for change in self.changes):
            self.followers = {each.change: each for each in FollowerFinder(self.review).followers()}
        for index in numbers:
            follower = self.followers.get(index)
            cause = self.groups.get(follower.cause) if follower else None
            is_led = follower and cause and not cause.kind.is_spread
            if not (follower and is_led and self._attach(index, follower.cause)):
                self._join(index, PointKind.NUMBERING, None)

    def _point(self, group: Group) -> Point:
        first, *rest = group.changes
        own = [self.changes[index] for index in group.changes]
        lead = own[0]
        is_spread = group.kind.is_spread and any(each.clause != lead.clause for each in own)
        weightiest = min(own, key=lambda change: rank(change, by_tracking=False))
        names = " ".join(sorted(change.id for change in own))
        return Point(
            id=blake2b(names.encode(), digest_size=8, person=b"point").hexdigest(),
            title=title_of(group, self.review),
            changes=(first, *sorted(rest)),
            kind=group.kind,
            clause="" if is_spread else lead.clause,
            caption="" if is_spread else lead.caption,
            tag=next(iter(weightiest.tags), ""),
            untracked=any(change.untracked for change in own),
            followers=tuple(self.followers[at] for at in group.changes if at in self.followers),
            deletions=tuple(at for at in group.changes if self.changes[at].kind == "delete"),
        )


def _is_minor(change: Change) -> bool:
    return change.tags in ((Tag.COSMETIC,), (Tag.RENUMBERING,))

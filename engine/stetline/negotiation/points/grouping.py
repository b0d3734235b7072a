"""Puts every change into exactly one point."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from hashlib import blake2b

from stetline.comparison.result import Change, Line, lines_in
from stetline.contract.clauses.outline import CONTENTS, OutlinePlace
from stetline.contract.terms.index import key_of
from stetline.document.model import OBJECT, Story
from stetline.negotiation.points.following import FollowerFinder
from stetline.negotiation.points.point import Follower, Point, PointKind
from stetline.negotiation.points.replacements import Replacement, replacement_at
from stetline.negotiation.points.titles import Group, title_of
from stetline.review.result import Review
from stetline.review.sites import text_of
from stetline.review.tags import Tag, rank
from stetline.sentences.split_document import TextRange

# The places from which a replacement is one point. A sum, a time, a duty or one party for another
# is a matter of its own in each clause, until there are so many that it must be a general change.
FEWEST_NAMES, FEWEST_WORDS, FEWEST_WEIGHTY = 2, 3, 5

_WEIGHTY = frozenset({Tag.NEGATION, Tag.AMOUNT, Tag.TIME, Tag.OBLIGATION, Tag.PARTY, Tag.REFERENCE})
_LIST_ENDING = re.compile(r"[\s.,;]*(and|or)?\s*")


def points_of(review: Review) -> tuple[Point, ...]:
    """In reading order, with the cosmetic changes last."""
    return _Grouping(review).points()


class _Grouping:
    """Each step takes its changes from those that the steps before it left."""

    def __init__(self, review: Review) -> None:
        self.review, self.sites, self.changes = review, review.sites, review.diff.changes
        self.groups: dict[int, Group] = {}  # by change
        self._named: dict[Hashable, Group] = {}
        self.followers: dict[int, Follower] = {}

    def points(self) -> tuple[Point, ...]:
        self._formatting()
        self._whole_clauses()
        self._notes()
        self._list_endings()
        self._wording()
        self._numbering()
        for index, _ in self._left():
            self._join(index, PointKind.COSMETIC, None)
        groups = dict.fromkeys(self.groups.values())
        ordered = sorted(groups, key=lambda g: (g.kind is PointKind.COSMETIC, g.changes[0]))
        return tuple(map(self._point, ordered))

    def _left(self) -> list[tuple[int, Change]]:
        return [(at, change) for at, change in enumerate(self.changes) if at not in self.groups]

    def _join(self, index: int, kind: PointKind, name: Hashable) -> Group:
        """What was tracked never shares such a point with what was not."""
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
                self._join(index, PointKind.FORMAT, index)
            elif change.clause == CONTENTS and change.tags in ((), (Tag.RENUMBERING,)):
                self._join(index, PointKind.NUMBERING, CONTENTS)
            elif change.kind == "format" and change.tags != (Tag.COSMETIC,):
                self._join(index, PointKind.FORMAT, (change.summary, change.tags))
            elif change.kind == "move":
                self._join(index, PointKind.MOVE, index)

    def _whole_clauses(self) -> None:
        """What stands under a heading that came or went goes with it: a schedule's tables, say."""
        owners: dict[OutlinePlace, int] = {}
        for index, change in self._left():
            if _is_minor(change) or not (places := self._whole_paragraphs(index)):
                continue
            above = places[0].parent if change.kind != "replace" else None
            cause = owners.get(above) if above else None
            if cause is None or not self._attach(index, cause):
                self._join(index, PointKind.CLAUSE, index).place = places[0]
            owners |= dict.fromkeys(places * (change.kind != "replace"), index)

    def _whole_paragraphs(self, index: int) -> list[OutlinePlace]:
        site, diff = self.sites[index], self.review.diff
        return [
            outline[at.paragraph]
            for side, outline in ((site.new, diff.new_outline), (site.old, diff.old_outline))
            for at in side
            if not at.start and at.end >= len(at.paragraph.text) and at.paragraph.text.strip()
            if at.end > len(at.paragraph.text) or self.changes[index].kind != "replace"
        ]

    def _notes(self) -> None:
        """A note that came or went is in the point of the change that holds its mark."""
        self._marks: dict[int, list[int]] = defaultdict(list)
        holders = dict(self._mark_holders())
        for pair in self.review.diff.stories:
            story = None if pair.old and pair.new else pair.old or pair.new
            if story and (mark := holders.get(story)) is not None:
                own = {c for line in lines_in(pair.blocks) for c in _changes_in(line)}
                for index in sorted(own):
                    if self._is_free(index, mark):
                        self._marks[mark].append(index)
                        self.groups[index] = Group(PointKind.NOTE)
                if self._marks[mark] and mark not in self.groups and self._is_only_marks(mark):
                    self._join(mark, PointKind.NOTE, mark).story = story.title

    def _is_free(self, index: int, mark: int) -> bool:
        group, change = self.groups.get(index), self.changes[index]
        is_alone = group is None or (group.kind is PointKind.CLAUSE and len(group.changes) == 1)
        return is_alone and index > mark and change.untracked <= self.changes[mark].untracked

    def _mark_holders(self) -> Iterator[tuple[Story, int]]:
        for index, site in enumerate(self.sites.all):
            for paragraph, start, end in site.old + site.new:
                if OBJECT in paragraph.text and self.changes[index].kind != "format":
                    for span in paragraph.spans_within(start, end):
                        yield from ((s, index) for s in span.inline.stories) if span.inline else ()

    def _is_only_marks(self, index: int) -> bool:
        site = self.sites[index]
        return not any(text_of(at).strip(f"{OBJECT}[] \xa0") for at in site.old + site.new)

    def _list_endings(self) -> None:
        """The “; and” that moves along when an item is added to a list or taken from it."""
        items: dict[OutlinePlace, int] = {}
        for index, group in self.groups.items():
            if group.place and group.place.is_item and group.place.parent:
                items[group.place.parent] = index
        for index, change in self._left():
            endings = [_LIST_ENDING.fullmatch(text) for text in (change.old, change.new)]
            if _is_minor(change) or not all(endings) or all(each and each[1] for each in endings):
                continue
            site, diff = self.sites[index], self.review.diff
            points = (site.new_point, diff.new_outline), (site.old_point, diff.old_outline)
            for at, outline in points:
                if at and _LIST_ENDING.fullmatch(at.paragraph.text, at.start):
                    above = outline[at.paragraph].parent
                    if above in items and self._attach(index, items[above]):
                        break

    def _wording(self) -> None:
        worded = [index for index, change in self._left() if not _is_minor(change)]
        found = {at: each for at in worded if (each := replacement_at(self.sites[at]))}
        self._throughout({at: each for at, each in found.items() if self._stands_out(each)})
        sentences = self._sentences(index for index in worded if index not in self.groups)
        # A common word is part of its sentence's rewording, if there is one.
        counts = Counter(found[index].key for index in found if index not in self.groups)
        common = {at for at, each in found.items() if counts[each.key] >= FEWEST_WORDS}
        self._throughout({at: found[at] for s in sentences if common.issuperset(s) for at in s})
        recased = [at for at, change in self._left() if self._opens_sentence(at, change)]
        for sentence in self._sentences(at for at in worded + recased if at not in self.groups):
            lead = min(sentence, key=lambda at: _is_minor(self.changes[at]))
            if not _is_minor(self.changes[lead]):
                for index in sorted(sentence, key=lambda at: at != lead):
                    self._join(index, PointKind.WORDING, lead)

    def _opens_sentence(self, index: int, change: Change) -> bool:
        """Whether it is “The” for “the”, which words put before it would account for."""
        is_cosmetic = change.tags == (Tag.COSMETIC,) and change.kind == "replace"
        return is_cosmetic and change.old != change.new == change.old[0].swapcase() + change.old[1:]

    def _stands_out(self, replacement: Replacement) -> bool:
        return replacement.is_name or replacement.is_of_brackets

    def _throughout(self, found: dict[int, Replacement]) -> None:
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for index in sorted(found):
            alike[found[index].key].append(index)
        for key, places in alike.items():
            if len(places) >= self._fewest(found[places[0]], places):
                for index in places:
                    self._join(index, PointKind.THROUGHOUT, key).replacements.append(found[index])

    def _fewest(self, replacement: Replacement, places: list[int]) -> int:
        if replacement.is_of_brackets:
            return FEWEST_NAMES
        if replacement.is_name and key_of(replacement.new) not in self._former_terms:
            return FEWEST_NAMES
        is_weighty = any(_WEIGHTY.intersection(self.changes[index].tags) for index in places)
        is_plain = replacement.old and replacement.new and not replacement.is_name
        return FEWEST_WORDS if is_plain and not is_weighty else FEWEST_WEIGHTY

    @cached_property
    def _former_terms(self) -> set[tuple[str, ...]]:
        return {key_of(term.name) for term in self.review.original.terms}

    def _sentences(self, indices: Iterable[int]) -> list[list[int]]:
        """The changes that share a sentence, in either version."""
        sentences: list[list[int]] = []
        numbers: dict[tuple[object, int], int] = {}
        for index in sorted(indices):
            own = list(self._sentences_of(index))
            number = next((numbers[each] for each in own if each in numbers), len(sentences))
            if number == len(sentences):
                sentences.append([])
            sentences[number].append(index)
            numbers |= dict.fromkeys(own, number)
        return sentences

    def _sentences_of(self, index: int) -> Iterator[tuple[object, int]]:
        """Where it starts and ends. A sentence that came or went whole shares none."""
        site, diff = self.sites[index], self.review.diff
        sides = (site.new, site.new_point, diff.new), (site.old, site.old_point, diff.old)
        for found, _, version in sides:
            if len(found) == 1 and not (site.old and site.new):
                at = _without_spaces(found[0])
                if at.start < at.end and version.sentences_around(*at) == at[1:]:
                    return
        for found, point, version in sides:
            for at in map(_without_spaces, found[:1] + found[-1:] or [point] if point else found):
                for start in (at.start, max(at.start, at.end - 1)):
                    last = min(start, len(at.paragraph.text) - 1)
                    yield at.paragraph, version.sentences_around(at.paragraph, last, last + 1)[0]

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
        for mark, notes in self._marks.items():
            if mark not in self.groups:
                self._join(mark, PointKind.WORDING, mark)
            for index in notes:
                self._add(index, self.groups[mark])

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
        )


def _is_minor(change: Change) -> bool:
    return change.tags in ((Tag.COSMETIC,), (Tag.RENUMBERING,))


def _changes_in(line: Line) -> Iterator[int]:
    found = (line.mark_change, line.number_change, *(each.change for each in line.segments))
    return (change for change in found if change is not None)


def _without_spaces(at: TextRange) -> TextRange:
    text = text_of(at)
    start = at.start + (len(text) - len(text.lstrip()) if text.strip() else 0)
    return TextRange(at.paragraph, start, start + len(text.strip()))

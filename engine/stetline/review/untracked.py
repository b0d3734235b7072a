"""Which changes were tracked, and by whom; and which were made with tracking off.

Rejecting the revised file's tracked changes should give back the original. Whatever still
differs was not tracked, and is mapped onto the listed changes by the letters that they share.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from stetline.comparison.changes.builder import REPAGINATED
from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import Change
from stetline.document.model import Paragraph, RevisionStamp, Span
from stetline.document.progress import Progress
from stetline.formats.docx.markup import PARAGRAPH, PARAGRAPH_PROPERTIES, Element, W, child
from stetline.formats.docx.read.runs import TEXTS
from stetline.formats.docx.read.tracking import KINDS, stamp_of
from stetline.review.cosmetic import is_cosmetic_format
from stetline.review.later_version import is_from_later_version
from stetline.review.sites import Site, Sites, mark_of
from stetline.review.tags import Tag
from stetline.review.unrevised import Unrevised
from stetline.sentences.split_document import TextRange

_PROPERTIES = {W + name: W + name + "Pr" for name in ("r", "tr", "tc")}


class TrackingReport(NamedTuple):
    untracked: set[int]
    revisions: list[tuple[RevisionStamp, ...]]  # for each change
    concealed: list[Change]
    # In place of `untracked`, if the file was marked up from a later version than the original.
    unmarked: frozenset[int] = frozenset()


def trace(sites: Sites, progress: Progress) -> TrackingReport:
    diff = sites.diff
    if not diff.new.document.revisions or diff.new.document.package is None:
        return TrackingReport(set(), [()] * len(diff.changes), [])
    unrevised = Unrevised(sites, progress.part(0, 0.4))
    remaining = compare_documents(
        diff.old.document,
        unrevised.document,
        progress=progress.part(0.4, 1),
        ignoring=diff.ignoring,
        lumped=diff.lumped,
    )
    unexplained = Sites(remaining)
    report = _Tracer(sites, unexplained, unrevised).result()
    if not is_from_later_version(diff, report.untracked, unexplained, unrevised):
        return report
    concealed = [replace(change, untracked=False) for change in report.concealed]
    return TrackingReport(set(), report.revisions, concealed, frozenset(report.untracked))


class _Tracer:
    def __init__(self, listed: Sites, remaining: Sites, unrevised: Unrevised) -> None:
        self.listed, self.remaining, self.unrevised = listed, remaining, unrevised
        self.changes = listed.diff.changes
        # Each comparison with plain text makes its own copies of the paragraphs.
        olds = (each.diff.old.document.paragraphs for each in (remaining, listed))
        self._originals = dict(zip(*olds, strict=False))
        self._copies = {original: copy for copy, original in self._originals.items()}
        self.revisions = [
            self._revisions(change, listed[index])
            if index not in listed.diff.places
            else self._of_layout(listed.diff.places[index])
            for index, change in enumerate(self.changes)
        ]

    def result(self) -> TrackingReport:
        untracked, concealed = set(self._edited_in_tracked_moves()), []
        # Numbers that only follow an untracked clause are not one more thing that was slipped in.
        follow = any(
            at.paragraph.number and at.end > len(at.paragraph.text)
            for edit, site in zip(self.remaining.diff.changes, self.remaining.all, strict=True)
            if edit.kind != "format"
            for at in site.old + site.new
        )
        layout = {_layout_kind(self.changes[change]): change for change in self.listed.diff.places}
        for index, edit in enumerate(self.remaining.diff.changes):
            site = self.remaining[index]
            if (follow and RENUMBERING in edit.tags) or edit.summary == REPAGINATED.description:
                continue
            if index in self.remaining.diff.places:
                found = {layout[_layout_kind(edit)]} if _layout_kind(edit) in layout else set()
            else:
                found = self._sharing_letters(edit, site) or self._marked_otherwise(edit, site)
            untracked |= found
            is_cosmetic = edit.kind == "format" and is_cosmetic_format(edit)
            if not (found or is_cosmetic or RENUMBERING in edit.tags):
                concealed.append(replace(edit, untracked=True))
        return TrackingReport(untracked, self.revisions, concealed)

    # From the remaining differences to the listed changes

    def _sharing_letters(self, edit: Change, site: Site) -> set[int]:
        found = {c for at in self._in_original(site.old) for c in self.listed.in_old.of(at)}
        found |= {c for at in self._in_revised(site.new) for c in self.listed.in_new.of(at)}
        if edit.kind == "format":  # Restyled text that was then deleted or moved is no secret.
            found = {change for change in found if self.changes[change].kind == "format"} or found
        elif edit.kind != "move":  # An edit made before a tracked move leaves the move tracked.
            found = {c for c in found if self.changes[c].kind != "move"} or found
        renumbered = (self._originals.get(old) for old, _ in site.numbered)
        return found | {self._numbering[old] for old in renumbered if old in self._numbering}

    def _marked_otherwise(self, edit: Change, site: Site) -> set[int]:
        """Repeated words, or two clauses that changed places, can be marked in two ways."""
        if alike := self._by_wording.get((edit.old, edit.new, edit.sentence)):
            return alike
        point = site.old_point or site.new_point
        if point is None:
            return set()
        positions = self.remaining.diff.old.document.positions
        positions = positions if site.old_point else self.remaining.diff.new.document.positions
        here = positions[point.paragraph]
        candidates = [
            (abs(place - here), change)
            for change, place in self._unaccounted.items()
            if self.changes[change].kind == edit.kind == "move"
            or (abs(place - here) <= 1 and not self._is_undone(site))
        ]
        return {min(candidates)[1]} if candidates else set()

    def _is_undone(self, site: Site) -> bool:
        """Whether tracked changes take out what came, and put back what went."""
        restored = (
            kept for at in self._in_original(site.old) for kept in self.listed.carried_over(at)
        )
        return not any(self._in_revised(site.new)) and all(
            span.revision
            for paragraph, *edges in restored
            for span in paragraph.spans_within(*edges)
        )

    @cached_property
    def _by_wording(self) -> dict[tuple[str, str, str], set[int]]:
        found = defaultdict(set)
        for index, change in enumerate(self.changes):
            found[change.old, change.new, change.sentence].add(index)
        return dict(found)

    @cached_property
    def _unaccounted(self) -> dict[int, int]:
        """The changes that no revision tracks, each with its paragraph's position."""
        diff = self.listed.diff
        positions = diff.old.document.positions | diff.new.document.positions
        return {
            change: positions[point.paragraph]
            for change, site in enumerate(self.listed.all)
            if not self.revisions[change]
            and change not in diff.places
            and (point := site.old_point or site.new_point)
        }

    @cached_property
    def _numbering(self) -> dict[Paragraph | None, int]:
        return {old: c for c, site in enumerate(self.listed.all) for old, _ in site.numbered}

    def _in_original(self, found: Iterable[TextRange]) -> Iterator[TextRange]:
        for at in found:
            if paragraph := self._originals.get(at.paragraph):
                yield at._replace(paragraph=paragraph)

    def _in_revised(self, found: Iterable[TextRange]) -> Iterator[TextRange]:
        """What is left of some of the unrevised text once the tracked changes are accepted."""
        for paragraph, start, end in found:
            for span in paragraph.spans_within(start, end):
                if span.source is None:
                    continue
                source = self.unrevised.in_revised(span.source)
                for kept, same in self._revised_spans.get(source, ()):
                    shift = same.start - span.start
                    yield TextRange(
                        kept, max(start, span.start) + shift, min(end, span.end) + shift
                    )
            if end > len(paragraph.text) and paragraph.sources:
                ending = self._revised_marks.get(self.unrevised.in_revised(paragraph.sources[-1]))
                yield from [mark_of(ending)] if ending else []

    @cached_property
    def _revised_spans(self) -> dict[Element, list[tuple[Paragraph, Span]]]:
        spans = defaultdict(list)
        for paragraph in self.listed.diff.new.document.paragraphs:
            for span in paragraph.spans:
                if span.source is not None:
                    spans[span.source].append((paragraph, span))
        return dict(spans)

    @cached_property
    def _revised_marks(self) -> dict[Element, Paragraph]:
        return {p.sources[-1]: p for p in self.listed.diff.new.document.paragraphs if p.sources}

    # Authors and dates

    def _revisions(self, change: Change, site: Site) -> tuple[RevisionStamp, ...]:
        gone = map(self.unrevised.in_revised, _sources(self._in_unrevised(site.old)))
        elements = [*_sources(site.new), *gone]
        found = (
            stamp_of(each)
            for element in elements
            for each in _tracking(element)
            if self.unrevised.is_of_this_round(each)
        )
        return tuple(
            revision
            for revision in dict.fromkeys(found)
            if revision.kind != "format" or change.kind == "format"
        )

    def _of_layout(self, places: Iterable[Paragraph]) -> tuple[RevisionStamp, ...]:
        """Any formatting that is tracked at the places of a change of layout."""
        sources = _sources(TextRange(each, 0, len(each.text) + 1) for each in places)
        marks = (mark for source in sources for mark in _tracking(source))
        found = dict.fromkeys(map(stamp_of, filter(self.unrevised.is_of_this_round, marks)))
        return tuple(revision for revision in found if revision.kind == "format")

    def _in_unrevised(self, found: Iterable[TextRange]) -> Iterator[TextRange]:
        for at in found:
            if paragraph := self._copies.get(at.paragraph):
                yield from self.remaining.carried_over(at._replace(paragraph=paragraph))

    # Moves

    def _edited_in_tracked_moves(self) -> Iterator[int]:
        """The changes made within a tracked move, which Word shows as a plain move."""
        moved = [c for c, own in enumerate(self.revisions) if {r.kind for r in own} == {"move"}]
        restyled = (change for change in moved if self.changes[change].kind == "format")
        yield from (change for change in restyled if Tag.VISIBILITY in self.changes[change].tags)
        suspects = [c for c in moved if self.changes[c].kind not in ("move", "format")]
        if not suspects:
            return
        roots = {s.source for s in self.listed.diff.new.document.stories if s.source is not None}
        left, arrived = (
            "".join(_moved_text(root, W + tag) for root in roots) for tag in ("moveFrom", "moveTo")
        )
        for change in suspects:
            site = self.listed[change]
            sources = (s for at in self._in_unrevised(site.old) for s in at.paragraph.sources)
            departures = map(self.unrevised.in_revised, sources)
            arrivals = (source for at in site.new for source in at.paragraph.sources)
            if any(_moved_text(e, W + "moveFrom") not in arrived for e in departures) or any(
                _moved_text(e, W + "moveTo") not in left for e in arrivals
            ):
                yield change


def _layout_kind(change: Change) -> str:
    """A change of layout, whatever its count of places."""
    return re.sub(r", [\d,]+ (\w+?)s?\b.*", r" \1", change.summary)


def _sources(found: Iterable[TextRange]) -> Iterator[Element]:
    for paragraph, start, end in found:
        yield from (s.source for s in paragraph.spans_within(start, end) if s.source is not None)
        if end > len(paragraph.text):
            yield from paragraph.sources[-1:]


def _tracking(element: Element) -> Iterator[Element]:
    """The revisions on a run's child or a paragraph's mark, and on whatever holds it."""
    if element.tag == PARAGRAPH and (own := child(element, PARAGRAPH_PROPERTIES)) is not None:
        yield from own.iter(*KINDS)
    for holder in element.iterancestors(*KINDS, *_PROPERTIES):
        if holder.tag in KINDS:
            yield holder
        elif (properties := child(holder, _PROPERTIES[str(holder.tag)])) is not None:
            yield from properties.iterchildren(*KINDS)


def _moved_text(root: Element, tag: str) -> str:
    """The moved text without spaces, which Word adds and drops round what is pasted."""
    texts = (text for moved in root.iter(tag) for text in moved.iter(*TEXTS))
    own = (text.text or "" for text in texts if not [*text.iterancestors(W + "ins")])
    return "".join("".join(own).split())

"""Rejects the latest round of tracked changes, which should give the original."""

from collections import Counter
from collections.abc import Hashable, Iterator
from copy import deepcopy
from pathlib import Path

from lxml import etree

from stetline.comparison.result import Op
from stetline.document.model import Document, RevisionStamp
from stetline.document.progress import Progress
from stetline.formats.docx.markup import PARAGRAPH, Element, W, tag_of
from stetline.formats.docx.package.opening import WordPackage
from stetline.formats.docx.read.reader import read_package
from stetline.formats.docx.read.runs import TEXTS
from stetline.formats.docx.read.tracking import ACCEPTED_FORMAT, ADDITIONS, KINDS, stamp_of
from stetline.review.sites import Sites

# A day's insertions are an earlier round's if this share of them is in the original already.
# It is below 1 since the comparison sweeps a few unchanged words into the edits beside them.
ALREADY_THERE = 0.8
_OPENING = 40  # letters that tell which paragraph an undated revision is in

_ADDED_AND_REMOVED = {"ins": "del", "moveTo": "moveFrom", "cellIns": "cellDel"}
_OPPOSITES = {W + a: W + b for pair in _ADDED_AND_REMOVED.items() for a, b in (pair, pair[::-1])}


class Unrevised:
    """Tracked changes of earlier rounds, still pending in the file, are accepted, not rejected."""

    def __init__(self, sites: Sites, progress: Progress) -> None:
        old, self._new = sites.diff.old.document, sites.diff.new.document
        self._roots = _roots(self._new)
        self._inherited = self._earlier(old, _accepted_days(sites))
        self.document = read_package(self._package(), Path(self._new.name), False, progress)
        self._revised_elements: dict[Element, Element] = {}
        for name, root in _roots(self.document).items():
            if name in self._roots:
                self._revised_elements |= zip(root.iter(), self._roots[name].iter(), strict=True)

    def in_revised(self, element: Element) -> Element:
        """The revised document's element for one of this document's, if it still has that part."""
        return self._revised_elements.get(element, element)

    def is_of_this_round(self, revision: Element) -> bool:
        return revision not in self._inherited

    def _earlier(self, old: Document, accepted: set[tuple[str, str]]) -> set[Element]:
        if not old.revisions and not accepted:
            return set()
        sent = {_signature(each) for each in _revisions(_roots(old))}
        return {
            each
            for each in _revisions(self._roots)
            if _day(stamp_of(each)) in accepted or _signature(each) in sent
        }

    def _package(self) -> WordPackage:
        assert self._new.package is not None
        assert self._new.body.part is not None
        package = self._new.package.copy()
        parts = {part.name: part for part in package.parts}
        for name, root in self._roots.items() if self._inherited else ():
            parts[name].blob = self._with_earlier_inverted(root)
        return WordPackage(package, parts[self._new.body.part.name])

    def _with_earlier_inverted(self, root: Element) -> bytes:
        """To reject a change's opposite is to accept it. Every element keeps its place."""
        copy = deepcopy(root)
        for own, copied in list(zip(root.iter(*KINDS), copy.iter(*KINDS), strict=True)):
            if own in self._inherited:
                copied.tag = _OPPOSITES.get(tag_of(own), ACCEPTED_FORMAT)
        return etree.tostring(copy)


def _roots(document: Document) -> dict[str, Element]:
    return {
        story.part.name: story.source.getroottree().getroot()
        for story in document.stories
        if story.part is not None and story.source is not None
    }


def _revisions(roots: dict[str, Element]) -> Iterator[Element]:
    for root in roots.values():
        yield from root.iter(*KINDS)


def _signature(element: Element) -> Hashable:
    """Identifies a revision across files: by its words, where authors and dates were removed."""
    revision = stamp_of(element)
    if revision.date:
        return revision
    paragraph = next(element.iterancestors(PARAGRAPH), element)
    unchanged = (t for t in paragraph.iter(*TEXTS) if not [*t.iterancestors(*ADDITIONS)])
    opening = "".join(text.text or "" for text in unchanged)[:_OPENING]
    return tag_of(element), "".join(text.text or "" for text in element.iter(*TEXTS)), opening


def _day(revision: RevisionStamp) -> tuple[str, str]:
    return revision.date[:10], revision.author


def _accepted_days(sites: Sites) -> set[tuple[str, str]]:
    """The days and authors of tracked changes that the original, a clean copy, already includes."""
    days = {_day(revision) for revision in sites.diff.new.document.revisions}
    if len(days) < 2:
        return set()
    unchanged, inserted = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for line in sites.lines:
        for op, _, _, start, end, _ in line.segments if line.new else ():
            assert line.new is not None
            for span in line.new.spans_within(start, end):
                if span.revision is not None:
                    letters = min(span.end, end) - max(span.start, start)
                    inserted[_day(span.revision)] += letters
                    unchanged[_day(span.revision)] += letters * (op in (Op.EQUAL, Op.FORMAT))
    accepted = {day for day in inserted if unchanged[day] >= ALREADY_THERE * inserted[day]}
    # The latest round is the one under review, whatever it holds.
    latest = max((day for day, _ in days - accepted), default="")
    return {day for day in accepted if day[0] <= latest}

"""Rejects the latest round of tracked changes, which should give the original."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from copy import deepcopy
from pathlib import Path

from lxml import etree

from stetline.comparison.result import Op
from stetline.document.model import OBJECT, Document, RevisionStamp
from stetline.document.progress import Progress
from stetline.formats.docx.markup import PARAGRAPH, Element, W, tag_of
from stetline.formats.docx.package.opening import WordPackage
from stetline.formats.docx.read.reader import read_package
from stetline.formats.docx.read.runs import TEXTS
from stetline.formats.docx.read.tracking import (
    ACCEPTED_FORMAT,
    ADDITIONS,
    KINDS,
    OPPOSITES,
    stamp_of,
)
from stetline.review.sites import Sites

# A day's insertions are an earlier round's if this share of them is in the original already.
# It is below 1 since the comparison sweeps a few unchanged words into the edits beside them.
ALREADY_THERE = 0.8
_OPENING = 40  # letters that tell which paragraph a revision is in

_Day = tuple[str, str]  # and the author


class Unrevised:
    """Tracked changes of earlier rounds, still pending in the file, are accepted, not rejected."""

    def __init__(self, sites: Sites, progress: Progress) -> None:
        self._new = sites.diff.new.document
        self._roots = _roots(self._new)
        self._inherited = earlier_marks(sites)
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
                copied.tag = OPPOSITES.get(tag_of(own), ACCEPTED_FORMAT)
        return etree.tostring(copy)


def earlier_marks(sites: Sites) -> set[Element]:
    """The revised file's marks that the original already holds, pending or accepted."""
    old, new = sites.diff.old.document, sites.diff.new.document
    if not new.revisions:
        return set()
    marks = list(_revisions(_roots(new)))
    pending = _still_pending(list(_revisions(_roots(old))), marks) if old.revisions else set()
    accepted = _accepted_days(sites, [mark for mark in marks if mark not in pending], pending)
    return pending | {mark for mark in marks if _day(stamp_of(mark)) in accepted}


def _roots(document: Document) -> dict[str, Element]:
    return {
        story.part.name: story.source.getroottree().getroot()
        for story in document.stories
        if story.part is not None and story.source is not None
    }


def _revisions(roots: dict[str, Element]) -> Iterator[Element]:
    for root in roots.values():
        yield from root.iter(*KINDS)


def _still_pending(sent: list[Element], returned: list[Element]) -> set[Element]:
    """A mark is known by its author and time, and by its words where two rounds share those."""
    growth = Counter[RevisionStamp]()
    for marks, sign in ((sent, -1), (returned, 1)):
        for mark in marks:
            growth[stamp_of(mark)] += sign * len(_text(mark))
    stamps = set(map(stamp_of, sent))
    doubtful = {stamp for stamp in stamps if not stamp.date or growth[stamp] > 0}
    signatures, words, beside = set(), set(), defaultdict[Hashable, str](str)
    for mark in sent if doubtful or not all(stamp.date for stamp in growth) else ():
        day, text, opening = _day(stamp_of(mark)), _text(mark), _opening(mark)
        signatures.add((mark.tag, text, opening))
        words.add((day, text))
        beside[day, opening] += text

    def was_sent(mark: Element) -> bool:
        stamp = stamp_of(mark)
        if not stamp.date:  # Authors and dates were removed, perhaps after it was sent.
            return (mark.tag, _text(mark), _opening(mark)) in signatures
        if stamp not in doubtful:
            return stamp in stamps
        # A reply gives all the marks of one change one time, so only the day is asked for.
        text, day = _text(mark), _day(stamp)
        place = day, _opening(mark)
        return (place in beside and text in beside[place]) or bool(text and (day, text) in words)

    return set(filter(was_sent, returned))


def _text(mark: Element) -> str:
    return "".join(text.text or "" for text in mark.iter(*TEXTS))


def _opening(mark: Element) -> str:
    paragraph = next(mark.iterancestors(PARAGRAPH), mark)
    unchanged = (t for t in paragraph.iter(*TEXTS) if not [*t.iterancestors(*ADDITIONS)])
    return "".join(text.text or "" for text in unchanged)[:_OPENING]


def _day(revision: RevisionStamp) -> _Day:
    return revision.date[:10], revision.author


def _accepted_days(sites: Sites, marks: list[Element], pending: set[Element]) -> set[_Day]:
    """The days and authors of tracked changes that the original includes as clean text."""
    days = {_day(revision) for revision in sites.diff.new.document.revisions}
    if len(days) < 2 and not sites.diff.changes:
        return set()  # Nothing tells our own marks from marks that conceal an edit.
    accepted = _days_that_give_the_original(sites, marks, pending)
    if len(days) < 2:
        return accepted
    accepted |= _days_already_inserted(sites, pending)
    # The latest round is the one under review, whatever it holds.
    latest = max((day for day, _ in days - accepted), default="9")
    return {day for day in accepted if day[0] <= latest}


def _days_already_inserted(sites: Sites, pending: set[Element]) -> set[_Day]:
    unchanged, inserted = Counter[_Day](), Counter[_Day]()
    for line in sites.lines:
        for op, _, _, start, end, _ in line.segments if line.new else ():
            assert line.new is not None
            for span in line.new.spans_within(start, end):
                if span.revision is None or span.source is None:
                    continue
                if pending.isdisjoint(span.source.iterancestors(*ADDITIONS)):
                    letters = min(span.end, end) - max(span.start, start)
                    inserted[_day(span.revision)] += letters
                    unchanged[_day(span.revision)] += letters * (op in (Op.EQUAL, Op.FORMAT))
    return {day for day in inserted if unchanged[day] >= ALREADY_THERE * inserted[day]}


def _days_that_give_the_original(
    sites: Sites, marks: list[Element], pending: set[Element]
) -> set[_Day]:
    """Those whose paragraphs read as the original's with their marks accepted, never without."""
    originals = {_letters(paragraph.text) for paragraph in sites.diff.old.document.paragraphs}
    changed = {source for site in sites.all for at in site.new for source in at.paragraph.sources}
    marked = defaultdict[tuple[_Day, Element], set[Element]](set)
    for mark in marks:
        paragraph = next(mark.iterancestors(PARAGRAPH), None)
        if paragraph is not None and _text(mark):
            marked[_day(stamp_of(mark)), paragraph].add(mark)
    earlier, later = set(), set()
    for (day, paragraph), own in marked.items():
        without, with_them = _reading(paragraph, pending), _reading(paragraph, own, pending)
        if without == with_them:
            continue
        if without in originals if without else with_them not in originals:
            later.add(day)
        elif not without and paragraph in changed:  # It may be a copy of another, or a move.
            continue
        elif with_them in originals or (not with_them and W + "del" in {m.tag for m in own}):
            earlier.add(day)
    return earlier - later


def _reading(paragraph: Element, *accepted: set[Element]) -> str:
    """Its letters with these marks accepted, and all others rejected."""

    def keeps(mark: Element) -> bool:
        return (mark.tag in ADDITIONS) == any(mark in each for each in accepted)

    kept = (t for t in paragraph.iter(*TEXTS) if all(map(keeps, t.iterancestors(*OPPOSITES))))
    return _letters("".join(text.text or "" for text in kept))


def _letters(text: str) -> str:
    return "".join(text.replace(OBJECT, "").split())

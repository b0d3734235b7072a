"""Their changes that the original still tracks, with no answer of ours beside them.

Both files are compared with their tracked changes accepted, so these differ in neither, and would
look agreed. They are found in the original's marks. Changes of formatting are not looked for.
"""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field

from stetline.comparison.result import Diff
from stetline.document.model import Document, Paragraph
from stetline.formats.docx.markup import FALLBACK, PARAGRAPH, Element, W
from stetline.formats.docx.read.runs import TEXTS
from stetline.review.result import UNTRACKED_AUTHOR, OpenChange
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange

_ADDING, _REMOVING = (W + "ins", W + "moveTo"), (W + "del", W + "moveFrom")
_FEWEST_LETTERS = 20  # from which the same words elsewhere are no coincidence


@dataclass(slots=True)
class _MarkedStretch:
    """Tracked text in one paragraph, with no clean text within it."""

    paragraph: Element | None
    follows_marks: bool  # no clean text lies between it and the stretch before
    beside: Element | None  # clean text next to it
    old: str = ""
    new: str = ""
    added: list[Element] = field(default_factory=list)
    authors: set[str] = field(default_factory=set)
    tags: set[object] = field(default_factory=set)


def left_open(sites: Sites, authors: Set[str]) -> Iterator[OpenChange]:
    """`authors` are those who tracked this turn's changes."""
    old, new = sites.diff.old.document, sites.diff.new.document
    theirs = _other_side(sites.diff, authors)
    if not any(each.author in theirs for each in old.revisions):
        return
    stretches, later = list(_stretches(old)), list(_stretches(new))
    ours = [each for each in stretches if not theirs.issuperset(each.authors)]
    put_back = "".join(_letters(each.new) for each in ours)
    struck = "".join(_letters(each.old) for each in later)
    struck_in = {(each.paragraph, _letters(each.old)) for each in later}
    spans = {
        span.source: TextRange(paragraph, span.start, span.end)
        for paragraph in old.paragraphs
        for span in paragraph.spans
    }

    def is_open(stretch: _MarkedStretch) -> bool:
        gone = _letters(stretch.old)
        is_put_back = not stretch.new and len(gone) >= _FEWEST_LETTERS and gone in put_back
        has_moved = W + "moveFrom" in stretch.tags  # It is listed where it arrives.
        return theirs.issuperset(stretch.authors) and not (is_put_back or has_moved)

    def is_still_tracked(group: list[_MarkedStretch], places: list[TextRange]) -> bool:
        if group[0].added:
            return any(s.revision for p, *edges in places for s in p.spans_within(*edges))
        gone = _letters(group[0].old)
        is_here = any((source, gone) in struck_in for source in places[0].paragraph.sources)
        return is_here or (len(gone) >= _FEWEST_LETTERS and gone in struck)

    for group in _joined(stretch if is_open(stretch) else None for stretch in stretches):
        before = " ".join(word for each in group for word in each.old.split())
        after = " ".join(word for each in group for word in each.new.split())
        own = [spans[text] for each in group for text in each.added if text in spans]
        near = [spans[each.beside] for each in group[:1] if each.beside in spans]
        places = [kept for at in own or near for kept in sites.carried_over(at)]
        # What they have changed again is one of this turn's changes.
        if not (places and (before or after)):
            continue
        at = _within(places[0].paragraph, places)
        where = sites.diff.new_outline[at.paragraph]
        is_move = any(W + "moveTo" in each.tags for each in group)
        tracked = is_still_tracked(group, places)
        sentence = sites.diff.new.sentence_text(*at) if own else ""
        yield OpenChange(where.clause, where.caption, before, after, sentence, is_move, tracked, at)


def _other_side(diff: Diff, authors: Set[str]) -> set[str]:
    """If this turn names none of them, all but the last to mark the version that we sent."""
    marks = [each for each in diff.old.document.revisions if each.author != UNTRACKED_AUTHOR]
    earlier = {each.author for each in marks}
    if diff.old_was_sent and marks and earlier.isdisjoint(authors):
        authors = earlier - {max(marks, key=lambda each: each.date).author}
    return {*authors, UNTRACKED_AUTHOR}


def _letters(text: str) -> str:
    return "".join(text.split())


def _within(paragraph: Paragraph, places: list[TextRange]) -> TextRange:
    own = [at for at in places if at.paragraph is paragraph]
    return TextRange(paragraph, own[0].start, own[-1].end)


def _joined(stretches: Iterable[_MarkedStretch | None]) -> list[list[_MarkedStretch]]:
    """A new clause or row is one change, however many paragraphs it has. None breaks a run."""
    groups: list[list[_MarkedStretch]] = [[]]
    for stretch in stretches:
        if stretch is None or not stretch.follows_marks:
            groups.append([])
        if stretch is not None:
            groups[-1].append(stretch)
    return list(filter(None, groups))


def _stretches(document: Document) -> Iterator[_MarkedStretch]:
    for story in document.stories if document.revisions else ():
        if story.source is not None:
            yield from _stretches_in(story.source)


def _stretches_in(root: Element) -> list[_MarkedStretch]:
    found: list[_MarkedStretch] = []
    clean, clean_in, is_marked = None, None, False
    for text in root.iter(*TEXTS):
        if next(text.iterancestors(FALLBACK), None) is not None:
            continue
        paragraph = next(text.iterancestors(PARAGRAPH), None)
        if not (marks := list(text.iterancestors(*_ADDING, *_REMOVING))):
            # The words after it show the place better, unless those before share its paragraph.
            if is_marked and (found[-1].beside is None or clean_in is not found[-1].paragraph):
                found[-1].beside = text
            clean, clean_in, is_marked = text, paragraph, False
            continue
        if not (is_marked and found[-1].paragraph is paragraph):
            found.append(_MarkedStretch(paragraph, is_marked, clean))
        stretch, is_marked = found[-1], True
        stretch.authors.update(mark.get(W + "author", "") for mark in marks)
        stretch.tags.update(mark.tag for mark in marks)
        if all(mark.tag in _REMOVING for mark in marks):
            stretch.old += text.text or ""
        elif all(mark.tag in _ADDING for mark in marks):
            stretch.new += text.text or ""
            stretch.added.append(text)
    return found

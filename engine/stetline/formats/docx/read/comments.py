"""The comments in a file's margin: their words, their threads, and the text that they cover."""

from collections.abc import Iterator
from typing import NamedTuple

from stetline.document.model import Comment, Document, Paragraph
from stetline.formats.docx.markup import OFF, PARAGRAPH, TEXT, W14, W15, Element, W, local_name
from stetline.formats.docx.package.opening import parsed, related
from stetline.formats.docx.read.context import Context
from stetline.formats.docx.read.runs import CHARACTERS, TEXTS

START, END, REFERENCE = (f"{W}comment{name}" for name in ("RangeStart", "RangeEnd", "Reference"))
LONGEST = 200  # runs of deleted text that are kept with a comment
_ID = W + "id"
_NOTES = (W + "footnote", W + "endnote")
_NOTE_REFERENCES = tuple(tag + "Reference" for tag in _NOTES)
_SPELT = CHARACTERS | {W + "br": "\n"}

_Place = tuple[Paragraph, int]


class StoredComment(NamedTuple):
    """What the file says of a comment, apart from its place. The fields are as in `Comment`."""

    id: str
    author: str
    date: str
    text: str
    parent: str
    is_resolved: bool


def stored_comments(comments: Element, extended: Element | None) -> dict[str, StoredComment]:
    """By id, from the roots of the two parts. The second names a comment by a paragraph's id."""
    listed = {each.get(_ID, ""): each for each in comments.iterchildren(W + "comment")}
    owners = {name: key for key, each in listed.items() for name in paragraph_ids(each)}
    parents, resolved = {}, set()
    for entry in () if extended is None else extended:
        if (key := owners.get(entry.get(W15 + "paraId", "").upper())) is not None:
            parents[key] = owners.get(entry.get(W15 + "paraIdParent", "").upper(), key)
            if entry.get(W15 + "done", "0") not in OFF:
                resolved.add(key)
    firsts: dict[str, str] = {}
    for key in listed:
        passed = set()  # An answer may name another answer, and a damaged file may go in a circle.
        while key not in firsts and key not in passed:
            passed.add(key)
            key = parents.get(key, key)
        firsts |= dict.fromkeys(passed, firsts.get(key, key))
    return {
        key: StoredComment(
            key,
            each.get(W + "author", ""),
            each.get(W + "date", ""),
            "\n".join(map(_words, each.iter(PARAGRAPH))).strip(),
            "" if firsts[key] == key else firsts[key],
            firsts[key] in resolved,
        )
        for key, each in listed.items()
    }


def paragraph_ids(comment: Element) -> list[str]:
    return [name.upper() for p in comment.iter(PARAGRAPH) if (name := p.get(W14 + "paraId"))]


def _words(paragraph: Element) -> str:
    pieces = (each for run in paragraph.iter(W + "r") for each in run.iterchildren(TEXT, *_SPELT))
    return "".join(_SPELT.get(str(each.tag)) or each.text or "" for each in pieces)


def read_comments(document: Document, context: Context) -> Iterator[Comment]:
    """Story by story, each followed by its answers. Word shows none that the text does not name."""
    assert document.package is not None
    root = parsed(document.package, related(context.main, "comments"), "comments")
    if root is None or not len(root):
        return
    extended = parsed(document.package, related(context.main, "commentsExtended"), "comments")
    threads: dict[str, list[StoredComment]] = {}
    for each in sorted(stored_comments(root, extended).values(), key=lambda c: bool(c.parent)):
        threads.setdefault(each.parent or each.id, []).append(each)
    anchors = _Anchors(document, context)
    found = []
    for thread in threads.values():
        if place := next(filter(None, (anchors.covered(each.id) for each in thread)), None):
            found.append((place, thread))
    found.sort(key=lambda each: (document.positions[each[0].paragraph], each[0].start))
    for place, thread in found:
        yield from (place._replace(**each._asdict()) for each in thread)


class _Anchors:
    """Finds where the comments' marks stand in the text that was read."""

    def __init__(self, document: Document, context: Context) -> None:
        self._document = document
        self._paragraphs = {source: p for p in document.paragraphs for source in p.sources}
        self._spans = {s.source: (p, s.end) for p in document.paragraphs for s in p.spans}
        self._places: dict[tuple[object, str], _Place] = {}  # by a mark's tag and id
        self._dropped: list[str] = []
        self._dropped_before: dict[tuple[object, str], int] = {}
        sources = [story.source for story in document.stories]
        sources += [notes.root for notes in context.notes.values()]
        for root in dict.fromkeys(s.getroottree().getroot() for s in sources if s is not None):
            if next(root.iter(REFERENCE), None) is not None or root is context.body.getparent():
                self._walk(root)

    def _walk(self, root: Element) -> None:
        reached: dict[Paragraph, int] = {}
        last: _Place | None = None
        for element in root.iter():
            tag = element.tag
            if tag == PARAGRAPH:
                self._dropped.append("\n")
            if element in self._spans:
                last = self._spans[element]
                reached[last[0]] = last[1]
            elif tag in TEXTS:
                self._dropped.append(element.text or "")
            elif element in self._paragraphs:
                last = self._paragraphs[element], reached.get(self._paragraphs[element], 0)
            elif tag in _NOTES:  # One that was deleted stands where its number stood.
                last = self._places.get((f"{tag}Reference", element.get(_ID, "")))
            if tag in (START, END, REFERENCE, *_NOTE_REFERENCES):
                holder = self._paragraphs.get(next(element.iterancestors(PARAGRAPH), root))
                place = (holder, reached.get(holder, 0)) if holder else last
                if place is None and local_name(root) == "document" and self._document.paragraphs:
                    place = self._document.paragraphs[0], 0
                if place:
                    key = tag, element.get(_ID, "")
                    self._places.setdefault(key, place)
                    self._dropped_before.setdefault(key, len(self._dropped))

    def covered(self, key: str) -> Comment | None:
        """A comment with nothing but its place."""
        if (REFERENCE, key) not in self._places:
            return None
        ending = (END if (END, key) in self._places else REFERENCE), key
        opening = (START, key) if (START, key) in self._places else ending
        (first, start), (last, end) = self._places[opening], self._places[ending]
        since, to = self._dropped_before[opening], self._dropped_before[ending]
        dropped = "".join(self._dropped[since : min(to, since + LONGEST)]).strip("\n")
        positions, paragraphs = self._document.positions, self._document.paragraphs
        if (positions[first], start) > (positions[last], end):
            first, start = last, end
        # A range that opens or closes at a paragraph's edge covers nothing of that paragraph.
        if first is not last and start == len(first.text):
            first, start = paragraphs[positions[first] + 1], 0
        if first is not last and end == 0:
            last = paragraphs[positions[last] - 1]
            end = len(last.text)
        if first is last:
            return Comment("", "", "", first, start, end, dropped=dropped)
        return Comment(
            "", "", "", first, start, len(first.text), until=(last, end), dropped=dropped
        )

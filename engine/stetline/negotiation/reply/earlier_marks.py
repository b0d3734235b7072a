"""Keeps pending the marks that the version which we sent already held, whosever they are.

The redline's writer takes files with no marks. So these are set aside, each leaving a sign that
the writer carries along, and are put back once the reply is written.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from copy import deepcopy

from stetline.document.model import Document
from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.elements import (
    ID,
    content_of,
    discard,
    insert_before,
    make,
    prepend,
    properties_of,
    replace_by,
    spell_as_deleted,
)
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import RANGE_EDGES, REVISIONS, marked_paragraph
from stetline.formats.docx.edit.stacking import RUN_MARKS, insert_beside
from stetline.formats.docx.markup import (
    PARAGRAPH,
    RUN,
    SECTION,
    TEXT_BOXES,
    Element,
    W,
    child,
    tag_of,
)
from stetline.formats.docx.package.opening import related
from stetline.formats.docx.read.runs import TEXTS
from stetline.formats.docx.read.tables import ROW, TABLE
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS, stamp_of
from stetline.redline.preparing import reread

_SIGN = "earlier"  # an attribute, which lists what was set aside from its element
_HAS_SIGN = re.compile(f' {_SIGN}="'.encode())
_PLACE = W + "permStart"  # may stand anywhere, and outlives the text round it
_INS, _DEL = W + "ins", W + "del"
_MARK_ORDER = (_INS, _DEL, W + "moveFrom", W + "moveTo")  # on a paragraph's mark
_MOVE_EDGES = tuple(
    f"{W}move{end}Range{edge}" for end in ("From", "To") for edge in ("Start", "End")
)


class EarlierMarks:
    def __init__(self, document: Document, marks: Collection[Element]) -> None:
        """`accepted` is the document with every mark accepted, and with the signs."""
        assert document.package is not None
        self._output = EditedPackage(document.package)
        copies = self._output.copied_by_part(document).values()
        self._marks = {each[mark] for each in copies for mark in marks if mark in each}
        self._kept: list[Element] = []
        self.lost = 0  # marks that cannot be put back, and are accepted
        for root in list(self._output.trees.values()):
            self._set_aside(root)
            self._set_ranges_aside(root, {stamp_of(mark)[1:] for mark in marks})
        accept_or_reject(self._output)
        self.accepted = reread(self._output.finished(), document)

    def _set_aside(self, root: Element) -> None:
        for mark in list(root.iter(*REMOVALS)):
            if mark in self._marks and root in mark.iterancestors():
                self._take_out(mark)
        for mark in list(root.iter(*REVISIONS)):
            parent = mark.getparent()
            if mark not in self._marks or mark.tag in REMOVALS or parent is None:
                continue
            if tag_of(parent).endswith(("Pr", "PrEx", "Grid")):
                self._sign(parent, deepcopy(mark))
                continue
            for run in _runs_in(mark):
                self._sign(properties_of(run), _emptied(mark))
            if any(run.getparent() is not mark for run in _runs_in(mark)):
                # They deleted some of it, and the writer takes that from the original.
                mark.addprevious(self._place(make("comment", deepcopy(mark))))

    def _set_ranges_aside(self, root: Element, stamps: set[tuple[str, str]]) -> None:
        """Each edge takes its move's name as its id, changed so that no new move has it."""
        names: dict[str | None, str] = {}
        authors = {author for author, _ in stamps}
        for edge in list(root.iter(*_MOVE_EDGES)):
            author, date = edge.get(W + "author", ""), edge.get(W + "date", "")
            if (author, date) in stamps or (author in authors and (author, "") in stamps):
                names[edge.get(ID)] = name = edge.get(W + "name", "") + "e"
                edge.set(W + "name", name)
            if edge.get(ID) in names:
                kept = _emptied(edge)
                kept.set(ID, _SIGN + names[edge.get(ID)])
                replace_by(edge, [place := self._place(kept)])
                # Between paragraphs, it would come before the one that is joined to the next.
                if (following := next(place.itersiblings(PARAGRAPH, TABLE), None)) is not None:
                    prepend(next(following.iter(PARAGRAPH)), [place])

    def _take_out(self, mark: Element) -> None:
        parent, paragraph = mark.getparent(), marked_paragraph(mark)
        assert parent is not None
        if paragraph is not None and next(paragraph.iter(SECTION), None) is None:
            paragraph.append(self._place(make("p", deepcopy(paragraph[0]))))
        elif parent.tag == W + "trPr" and (row := parent.getparent()) is not None:
            table = next(row.iterancestors(TABLE))
            is_last = all(self._is_deleted(each) for each in table.iterchildren(ROW))
            self._replace(table if is_last else row)
        elif tag_of(parent).endswith("Pr"):
            self.lost += 1
        else:
            self._replace(mark)

    def _is_deleted(self, row: Element) -> bool:
        return child(child(row, W + "trPr"), _DEL) in self._marks

    def _replace(self, deleted: Element) -> None:
        self._take_notes(deleted)
        holder = deleted.getparent()
        place = make("permStart")
        insert_beside(place, deleted)
        discard(deleted)
        if holder is not None and holder.tag in ADDITIONS:
            deleted, inner = _emptied(holder), deleted
            deleted.append(inner)
            if len(holder) == 0:
                discard(holder)
            if (rest := place.getnext()) is not None and rest.attrib == holder.attrib:
                self._marks.add(rest)
        self._sign(place, deleted)

    def _take_notes(self, deleted: Element) -> None:
        """An empty note keeps the id, which the writer would otherwise give to another."""
        for kind in ("footnote", "endnote"):
            keys = {each.get(ID) for each in deleted.iter(f"{W}{kind}Reference")}
            part = related(self._output.main, kind + "s") if keys else None
            for note in self._output.tree(part) if part else ():
                if note.get(ID) in keys:
                    self._sign(note, deepcopy(note))
                    note[:] = [make("p")]

    def _place(self, element: Element) -> Element:
        place = make("permStart")
        self._sign(place, element)
        return place

    def _sign(self, owner: Element, kept: Element) -> None:
        owner.set(_SIGN, f"{owner.get(_SIGN, '')} {len(self._kept)}".strip())
        self._kept.append(kept)

    def put_back(self, output: EditedPackage) -> list[Element]:
        """Returns the marks that are back."""
        roots = output.trees_with(_HAS_SIGN)
        for root in roots:
            for owner in root.findall(f".//*[@{_SIGN}]"):
                for key in str(owner.attrib.pop(_SIGN)).split():
                    _put_back(owner, _labelled(self._kept[int(key)]))
                if owner.tag == _PLACE:
                    discard(owner)
        _drop_broken_ranges(roots)
        found = [e for root in roots for e in root.iter(*REVISIONS) if e.get(ID) == _SIGN]
        for mark in found:
            if mark.tag == _DEL:
                spell_as_deleted(mark)
        return found


def _drop_broken_ranges(roots: list[Element]) -> None:
    """Word pairs the four edges of a move, and one may have gone with a row."""
    moves = defaultdict(list)
    for edge in (each for root in roots for each in root.iter(*_MOVE_EDGES)):
        if edge.get(ID, "").startswith(_SIGN):
            moves[edge.get(ID)].append(edge)
    for edges in moves.values():
        if sorted(map(tag_of, edges), key=lambda tag: "moveTo" in tag) != list(_MOVE_EDGES):
            for edge in edges:
                discard(edge)


def _emptied(mark: Element) -> Element:
    return mark.makeelement(mark.tag, mark.attrib)


def _runs_in(element: Element) -> Iterator[Element]:
    for inner in element:
        if inner.tag == RUN:
            yield inner
        elif inner.tag not in TEXT_BOXES:
            yield from _runs_in(inner)


def _labelled(kept: Element) -> Element:
    copy = deepcopy(kept)
    for edge in list(copy.iterdescendants(*RANGE_EDGES)):
        discard(edge)
    for mark in copy.iter(*REVISIONS):
        mark.set(ID, _SIGN)
    return copy


def _put_back(owner: Element, kept: Element) -> None:
    holder = owner.getparent()
    if holder is None:
        return
    if kept.tag == W + "comment":
        _round_deletions(holder, kept[0])
    elif kept.tag == PARAGRAPH:
        _end_paragraph(owner, kept)
    elif owner.tag == _PLACE:
        paragraph = _paragraph_round(owner) if kept.tag == TABLE else None
        (owner if paragraph is None else paragraph).addprevious(kept)
    elif kept.tag == owner.tag:
        owner[:] = list(kept)
    elif holder.tag == RUN and kept.tag in ADDITIONS:
        _round(holder, kept)
    elif kept.tag in ADDITIONS and owner.tag == W + "rPr":
        if child(owner, tag_of(kept)) is None:
            earlier = _MARK_ORDER[: _MARK_ORDER.index(tag_of(kept))]
            owner.insert(sum(each.tag in earlier for each in owner), kept)
    elif not _is_inserted(owner) and child(owner, tag_of(kept)) is None:
        later = [tag_of(owner) + "Change", *[_DEL] * (kept.tag in ADDITIONS)]
        insert_before(owner, kept, later)


def _is_inserted(element: Element) -> bool:
    """Whether it lies in a run that this round or the reply inserts."""
    for holder in element.iterancestors(*ADDITIONS, PARAGRAPH):
        return holder.tag != PARAGRAPH and holder.get(ID) != _SIGN
    return False


def _round(inner: Element, insertion: Element) -> None:
    """Put a run, with any deletion of it, inside an insertion."""
    if _is_inserted(inner):
        return
    holder = inner.getparent()
    insert_beside(insertion, inner)
    if holder is not None and holder.tag in RUN_MARKS:
        inner, run = _emptied(holder), inner
        inner.append(run)
        if len(holder) == 0:
            discard(holder)
    insertion.append(inner)
    previous = insertion.getprevious()
    if previous is not None and (previous.tag, previous.attrib) == (
        insertion.tag,
        insertion.attrib,
    ):
        previous.append(inner)
        discard(insertion)


def _round_deletions(paragraph: Element, insertion: Element) -> None:
    """Words that they deleted from a pending insertion lie inside it again."""
    struck = "".join(t.text or "" for own in insertion.iter(*REMOVALS) for t in own.iter(*TEXTS))
    for deletion in list(paragraph.iterchildren(_DEL)):
        words = "".join(text.text or "" for text in deletion.iter(*TEXTS)).strip()
        if words and words in struck and deletion.get(ID) != _SIGN:
            struck = struck.replace(words, "", 1)
            deletion.addprevious(again := _emptied(insertion))
            again.append(deletion)


def _paragraph_round(place: Element) -> Element | None:
    holder = next(place.iterancestors(PARAGRAPH, *TEXT_BOXES), None)
    return holder if holder is not None and holder.tag == PARAGRAPH else None


def _end_paragraph(place: Element, kept: Element) -> None:
    """`kept` is an empty paragraph with a deleted mark, which takes what comes before the place."""
    paragraph = _paragraph_round(place)
    if paragraph is None:
        while (earlier := place.getprevious()) is not None and earlier.tag in RUN_MARKS:
            prepend(kept, [earlier])
        place.addprevious(kept)
        return
    content = content_of(paragraph)
    own = next(each for each in (place, *place.iterancestors()) if each in content)
    kept.extend(content[: content.index(own)])
    paragraph.addprevious(kept)

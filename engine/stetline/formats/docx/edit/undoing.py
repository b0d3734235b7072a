"""Undoes tracked changes by marks on top, so that both they and their undoing can be seen."""

from collections.abc import Callable
from copy import deepcopy
from itertools import count, takewhile

from lxml import etree

from stetline.formats.docx.edit.elements import (
    DRAWING_ID,
    ID,
    RANGE_ANCHORS,
    content_of,
    copy_to_fallbacks,
    discard,
    forget_identity,
    spell_as_kept,
)
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import (
    RANGE_EDGES,
    REVISIONS,
    Attribution,
    TrackedMark,
    marked_paragraph,
    new_mark,
    tracked_mark,
    tracked_roots,
)
from stetline.formats.docx.edit.stacking import (
    RUN_MARKS,
    delete_owner,
    delete_runs,
    insert_beside,
    inserted_paragraph,
)
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    FALLBACK,
    RUN,
    Element,
    W,
    child,
    integer,
    local_name,
    tag_of,
)
from stetline.formats.docx.package.opening import related
from stetline.formats.docx.read.fields import FIELD_MARK, MARK_TYPE
from stetline.formats.docx.read.runs import EQUATIONS

_INSERTIONS, _DELETIONS = (W + "ins", W + "moveTo"), (W + "del", W + "moveFrom")
_NOTES = (W + "footnote", W + "endnote")
_COMMENT_ANCHORS = tuple(f"{W}comment{name}" for name in ("RangeStart", "RangeEnd", "Reference"))
_PASSED_OVER = (*RANGE_EDGES, W + "proofErr")


def undo_on_top(
    output: EditedPackage, chooses: Callable[[TrackedMark], bool], by: Attribution
) -> list[Element]:
    """Delete what the chosen marks insert, and insert again what they delete.

    Each new mark has the id of the one that it undoes. Returns those on which Word allows no
    second mark: of formatting, of single cells and of the parts of an equation.
    """
    # A deleted note is copied with its reference, so the notes themselves come last.
    roots = sorted(tracked_roots(output), key=lambda root: len(root) and root[0].tag in _NOTES)
    marks = [
        mark
        for root in roots
        for mark in root.iter(*REVISIONS)
        if next(mark.iterancestors(FALLBACK), None) is None and chooses(tracked_mark(mark))
    ]
    undoer = _Undoer(output, set(marks), by)
    left = [mark for mark in marks if not undoer.undo(mark)]
    around = (each for mark in reversed(marks) for each in mark.iterancestors(ALTERNATE_CONTENT))
    for alternatives in dict.fromkeys(around):
        copy_to_fallbacks(alternatives)
    return left


class _Undoer:
    def __init__(self, output: EditedPackage, chosen: set[Element], by: Attribution) -> None:
        self._chosen, self._by = chosen, by
        self._places: dict[Element, Element] = {}  # for a deletion, what its copy is to follow
        self._last_copies: dict[Element, Element] = {}
        self._copied: set[Element] = set()  # The marks inside these are undone in their copies.
        notes = (related(output.main, kind) for kind in ("footnotes", "endnotes"))
        roots = {*output.trees.values(), *(output.tree(part) for part in notes if part)}
        self._notes = {(e.tag, e.get(ID)): e for root in roots for e in root.iterchildren(*_NOTES)}
        taken = [integer(e.get("id"), 0) for root in roots for e in root.iter(DRAWING_ID)]
        taken += (integer(key, 0) for _, key in self._notes)
        self._ids = count(max((each for each in taken if each < 2**30), default=0) + 1)

    def undo(self, mark: Element) -> bool:
        parent, key = mark.getparent(), mark.get(ID, "")
        if parent is None or not self._copied.isdisjoint(mark.iterancestors()):
            return True
        paragraph = marked_paragraph(mark)
        row = parent.getparent() if parent.tag == W + "trPr" else None
        has_owner = paragraph is not None or row is not None
        if mark.tag not in _INSERTIONS + _DELETIONS:
            return False
        if tag_of(parent).endswith("Pr") and not has_owner:
            return False
        if mark.tag in _INSERTIONS and has_owner:
            delete_owner(parent, self._by, key)
        elif mark.tag in _INSERTIONS:
            delete_runs(_standing(mark), self._by, key)
        elif paragraph is not None:
            self._add_paragraph(paragraph, key)
        elif row is not None:
            row.addnext(self._inserted_copy(row, mark))
        else:
            self._add_runs(mark)
        return True

    def _add_paragraph(self, deleted: Element, key: str) -> None:
        """Whole paragraphs come back below all of theirs, unless a bookmark must cover both."""
        again = inserted_paragraph(deleted, self._by, key)
        if not self._is_wholly_deleted(deleted):
            deleted.addnext(again)
            return
        if deleted not in self._places:
            stretch = [deleted, *takewhile(self._continues_deletion, deleted.itersiblings())]
            self._places |= dict.fromkeys(stretch, stretch[-1])
        self._add_after(self._places[deleted], again)
        self._places |= dict.fromkeys(content_of(deleted), again[0])

    def _continues_deletion(self, block: Element) -> bool:
        return block.tag in RANGE_EDGES or self._is_wholly_deleted(block)

    def _is_wholly_deleted(self, block: Element) -> bool:
        marks = block.iterfind(f"{W}pPr/{W}rPr/*")
        return any(map(self._is_chosen_deletion, marks)) and all(
            self._is_chosen_deletion(each) or each.tag in _PASSED_OVER for each in content_of(block)
        )

    def _add_runs(self, deleted: Element) -> None:
        """Deletions in a row come back in a row, so that no field's parts are mixed with theirs."""
        if deleted not in self._places:
            stretch, depth = [deleted], _fields_opened(deleted)
            for each in deleted.itersiblings():
                is_inside = depth > 0 and each.tag in RANGE_ANCHORS
                if not (self._is_chosen_deletion(each) or each.tag in _PASSED_OVER or is_inside):
                    break
                stretch.append(each)
                depth += _fields_opened(each)
            self._places |= dict.fromkeys(stretch, stretch[-1])
        self._add_after(self._places[deleted], self._inserted_copy(deleted, deleted))

    def _add_after(self, place: Element, copy: Element) -> None:
        insert_beside(copy, self._last_copies.get(place, place))
        self._last_copies[place] = copy

    def _is_chosen_deletion(self, element: Element) -> bool:
        return element.tag in _DELETIONS and element in self._chosen

    def _inserted_copy(self, deleted: Element, mark: Element) -> Element:
        """Of runs, a row or a note, as it reads once the chosen marks in it are undone."""
        self._copied.add(deleted)
        copy = deepcopy(deleted)
        marks = zip(deleted.iter(*RUN_MARKS), copy.iter(*RUN_MARKS), strict=True)
        keys = {own.get(ID) for own in deleted.iter(*RUN_MARKS) if own in self._chosen}
        for own, each in list(marks):  # Those of a fallback are not chosen, and go by their ids.
            if (own.get(ID) in keys) == (own.tag in _INSERTIONS):
                discard(each)
        etree.strip_tags(copy, *_INSERTIONS)
        etree.strip_elements(copy, *RANGE_EDGES, *_COMMENT_ANCHORS)
        forget_identity(copy)
        ours = new_mark("ins", self._by, mark.get(ID, ""))
        for each in list(copy.iter(*_DELETIONS)):
            each.tag = ours.tag
            each.attrib.clear()
            each.attrib.update(ours.items())
            spell_as_kept(each)
        for drawing in copy.iter(DRAWING_ID):
            drawing.set("id", str(next(self._ids)))
        for reference in copy.iter(*(tag + "Reference" for tag in _NOTES)):
            key = W + local_name(reference).removesuffix("Reference"), reference.get(ID)
            if (note := self._notes.pop(key, None)) is not None:
                note.addnext(again := self._inserted_copy(note, mark))
                again.set(ID, str(next(self._ids)))
                reference.set(ID, again.get(ID, ""))
        return copy


def _fields_opened(element: Element) -> int:
    kinds = [mark.get(MARK_TYPE) for mark in element.iter(FIELD_MARK)]
    return kinds.count("begin") - kinds.count("end")


def _standing(holder: Element) -> list[Element]:
    """Its runs and equations that nobody has deleted, less those that anchor a comment."""
    found = []
    for element in holder:
        if element.tag == RUN or element.tag in EQUATIONS:
            found += [element] * (child(element, W + "commentReference") is None)
        elif element.tag not in _DELETIONS:
            found += _standing(element)
    return found

"""Puts a new mark on top of the tracked changes that a place already has, as Word does."""

from collections.abc import Iterable
from copy import deepcopy

from stetline.formats.docx.edit.elements import discard, make, properties_of, spell_as_deleted
from stetline.formats.docx.edit.revision_marks import (
    REVISIONS,
    Attribution,
    mark_properties,
    new_mark,
)
from stetline.formats.docx.markup import (
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN,
    SECTION,
    Element,
    W,
    child,
)
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS

RUN_MARKS = ADDITIONS | REMOVALS


def delete_runs(runs: Iterable[Element], by: Attribution, key: str) -> None:
    """Inside somebody's insertion or move, the deletion nests in their mark."""
    for run in runs:
        mark = new_mark("del", by, key)
        run.addprevious(mark)
        mark.append(run)
        spell_as_deleted(mark)


def delete_owner(properties: Element, by: Attribution, key: str) -> None:
    """Delete the paragraph mark or the row that has these properties."""
    if child(properties, W + "del") is None:
        inserted = child(properties, W + "ins")  # The schema puts it first.
        at = 0 if inserted is None else properties.index(inserted) + 1
        properties.insert(at, new_mark("del", by, key))


def delete_content(holder: Element, by: Attribution, key: str) -> None:
    """Delete the runs, paragraph marks and rows of a note, less those that are deleted already."""
    standing = (r for r in holder.iter(RUN) if next(r.iterancestors(*REMOVALS), None) is None)
    delete_runs(list(standing), by, key)
    for owner in list(holder.iter(PARAGRAPH, W + "tr")):
        own = mark_properties(owner) if owner.tag == PARAGRAPH else properties_of(owner)
        delete_owner(own, by, key)


def insert_beside(mark: Element, anchor: Element, *, after: bool = True) -> None:
    """Insertions do not nest, so a mark that `anchor` lies in is parted to make room."""
    while (parent := anchor.getparent()) is not None and parent.tag in RUN_MARKS:
        if after and (later := list(anchor.itersiblings())):
            rest = parent.makeelement(parent.tag, parent.attrib)
            parent.addnext(rest)
            rest.extend(later)
        anchor = parent
    if after:
        anchor.addnext(mark)
    else:
        anchor.addprevious(mark)


def insert_before_run(mark: Element, anchor: Element) -> None:
    """Straight before it, even where it is not the first in somebody's mark."""
    while (holder := anchor.getparent()) is not None and holder.tag in RUN_MARKS:
        if (previous := anchor.getprevious()) is not None:
            insert_beside(mark, previous)
            return
        anchor = holder
    anchor.addprevious(mark)


def split_before(place: Element, like: Element, by: Attribution, key: str) -> Element:
    """Returns the first half, a paragraph like another. The second keeps any section break."""
    paragraph = next(place.iterancestors(PARAGRAPH))
    first = inserted_paragraph(like, by, key)
    for section in list(first.iter(SECTION)):
        discard(section)
    own = next(each for each in (place, *place.iterancestors()) if each.getparent() is paragraph)
    earlier = reversed(list(own.itersiblings(preceding=True)))
    first.extend(each for each in earlier if each.tag != PARAGRAPH_PROPERTIES)
    paragraph.addprevious(first)
    return first


def inserted_paragraph(like: Element, by: Attribution, key: str) -> Element:
    """An empty one with the properties of another, whose mark is inserted."""
    paragraph = make("p", *untracked_copy(child(like, PARAGRAPH_PROPERTIES)))
    mark_properties(paragraph).insert(0, new_mark("ins", by, key))
    return paragraph


def untracked_copy(properties: Element | None) -> list[Element]:
    """Empty if there are none. Nobody changed the format of what is only now being inserted."""
    if properties is None:
        return []
    copy = deepcopy(properties)
    for mark in list(copy.iter(*REVISIONS)):
        discard(mark)
    return [copy]

"""Puts marks, content and properties in their places in the merged file's XML."""

from collections.abc import Container
from copy import deepcopy

from stetline.formats.docx.edit.elements import (
    forget_identity,
    insert_before,
    make,
    prepend,
    properties_of,
    replace_by,
    run_like,
    spell_as_deleted,
    text_element,
)
from stetline.formats.docx.edit.revision_marks import mark_properties
from stetline.formats.docx.edit.stacking import RUN_MARKS, insert_beside
from stetline.formats.docx.markup import (
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    SECTION,
    Element,
    W,
    child,
    local_name,
    tag_of,
)
from stetline.formats.docx.read.tables import TABLE
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS
from stetline.formats.docx.styles.properties import HEADER_REFERENCES, TRACKED_APART

_FIELD_MARKS = ("begin", "separate", "end")
_STYLE_ENDING = tuple(W + name for name in ("rPr", "tblPr", "trPr", "tcPr", "tblStylePr"))


def strike(run: Element, mark: Element) -> None:
    """Delete a run, or the mark of a paragraph, by a mark like this one."""
    if run.tag == PARAGRAPH:
        properties = mark_properties(run)
        properties.insert(sum(each.tag == W + "ins" for each in properties), deepcopy(mark))
        return
    own = run.getprevious()
    if own is None or own.tag != mark.tag or own.items() != mark.items():
        run.addprevious(own := deepcopy(mark))
    if mark.tag == W + "del":
        holder = make("del")
        holder.append(run)
        spell_as_deleted(holder)
    own.append(run)


def strike_emptied_field(field: Element, ours: Container[Element]) -> None:
    """A w:fldSimple has no runs of its own to delete, and Word would fill it again."""
    runs = list(field.iter(RUN))
    marks = [run.getparent() for run in runs]
    if runs and all(mark is not None and mark in ours and mark.tag in REMOVALS for mark in marks):
        begin, separate, end = (make("fldChar", fldCharType=each) for each in _FIELD_MARKS)
        code = text_element(field.get(W + "instr", ""), "instrText")
        if marks[0] is not None and marks[0].tag == W + "del":
            code.tag = W + "delInstrText"
        for part in (begin, code, separate):
            runs[0].addprevious(run_like(runs[0], part))
        runs[-1].addnext(run_like(runs[-1], end))
        replace_by(field, field)


def strike_owner(owner: Element, mark: Element) -> None:
    """Delete a row or a cell."""
    properties = properties_of(owner)
    insert_before(properties, mark, (tag_of(properties) + "Change",))


def reformat(owner: Element, new: Element) -> None:
    """Give the owner the settings of `new`, whose tracked change records those that it had."""
    own, change = _properties(owner, tag_of(new)), child(new, tag_of(new) + "Change")
    assert change is not None
    former = make(local_name(own), *(each for each in own if each.tag not in TRACKED_APART))
    first = [each for each in own if each.tag in HEADER_REFERENCES or own.tag == RUN_PROPERTIES]
    settings = [deepcopy(each) for each in new if each.tag not in TRACKED_APART]
    own[:] = [*first, *settings, *(each for each in own if each not in first)]
    own.append(own.makeelement(change.tag, change.attrib))
    own[-1].append(former)


def _properties(owner: Element, tag: str) -> Element:
    if owner.tag == tag:
        return owner
    if owner.tag == PARAGRAPH and tag == RUN_PROPERTIES:
        return mark_properties(owner)
    if tag == tag_of(owner) + "Pr":
        return properties_of(owner)
    if (own := child(owner, tag)) is None:
        own = owner.makeelement(tag)
        if owner.tag == W + "style":
            insert_before(owner, own, _STYLE_ENDING)
        else:
            owner.insert(int(owner.tag == TABLE and owner[0].tag == W + "tblPr"), own)
    return own


def depth_of(element: Element) -> int:
    """How many links, controls and the like are round it in its paragraph."""
    depth = 0
    for holder in () if element.tag in (PARAGRAPH, TABLE) else element.iterancestors():
        if holder.tag == PARAGRAPH:
            break
        depth += holder.tag not in RUN_MARKS
    return depth


def held_place(before: Element | None, after: Element | None, home: Element, depth: int) -> Element:
    """An empty run between these two runs or paragraph marks, at about this depth.

    `home` is the paragraph that it starts, if there is nothing before it.
    """
    place = make("r")
    if before is not None and before.tag != PARAGRAPH:
        insert_beside(place, before)
    elif before is None and not depth:
        prepend(home, [place])
    elif after is None:
        prepend(next(home.itersiblings(PARAGRAPH), home) if before is home else home, [place])
    elif after.tag == PARAGRAPH:
        after.append(place)
    else:
        insert_beside(place, after, after=False)
    if after is not None and depth_of(place) < depth <= depth_of(after):
        insert_beside(place, after, after=False)
    while depth_of(place) > depth and _leave(place, parting=False):
        pass
    return place


def _leave(place: Element, *, parting: bool) -> bool:
    """Move out of the element round it. Only with `parting` is that cut in two if need be."""
    holder = place.getparent()
    assert holder is not None
    later = list(place.itersiblings())
    if not any(next(each.iter(RUN), None) is not None for each in later):
        holder.addnext(place)
    elif all(tag_of(each).endswith("Pr") for each in place.itersiblings(preceding=True)):
        holder.addprevious(place)
    elif parting:
        rest = holder.makeelement(holder.tag, holder.attrib)
        rest.extend(deepcopy(each) for each in holder if tag_of(each).endswith("Pr"))
        forget_identity(rest)
        rest.extend(later)
        holder.addnext(rest)
        holder.addnext(place)
    else:
        return False
    return True


def put(element: Element, place: Element) -> None:
    """Before the place: inserted runs, a table, or a w:p that takes in the text so far."""
    if element.tag in ADDITIONS:
        place.addprevious(element)
        return
    while (paragraph := place.getparent()) is not None and paragraph.tag != PARAGRAPH:
        _leave(place, parting=True)
    assert paragraph is not None
    paragraph.addprevious(element)
    if element.tag == PARAGRAPH:
        earlier = reversed(list(place.itersiblings(preceding=True)))
        element.extend(each for each in earlier if each.tag != PARAGRAPH_PROPERTIES)
        if (section := child(child(element, PARAGRAPH_PROPERTIES), SECTION)) is not None:
            _keep_headers_after(section)


def _keep_headers_after(section: Element) -> None:
    """The next section must not inherit a new one's headers in place of those that it had."""
    sections = [each for each in section.getroottree().iter(SECTION) if _is_in_force(each)]
    at = sections.index(section)
    for following in sections[at + 1 : at + 2]:
        for earlier in reversed(sections[:at]):
            own = {(each.tag, each.get(W + "type")) for each in following}
            for reference in earlier.iterchildren(*HEADER_REFERENCES):
                if (reference.tag, reference.get(W + "type")) not in own:
                    following.insert(0, deepcopy(reference))


def _is_in_force(section: Element) -> bool:
    return next(section.iterancestors(SECTION), None) is None

"""Puts deleted paragraphs, tables, rows and cells among the rest, in their content controls."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from stetline.formats.docx.edit.elements import make
from stetline.formats.docx.markup import SECTION, Element, W, child, tag_of, value
from stetline.redline.write.content_controls import CONTENT, CONTROL, is_incidental, track_control
from stetline.redline.write.context import StoryTarget, WriteContext

_WRAPPERS = frozenset({CONTROL, CONTENT, W + "customXml"})
_MEMBERS = (W + "p", W + "tbl", W + "tr", W + "tc", *_WRAPPERS)


class ArrangedBlock(NamedTuple):
    element: Element  # in the redline; it has no parent if it is yet to be placed
    old: Element | None  # what it was in the old version
    is_in_new: bool
    change: int | None


def arrange(
    context: WriteContext, place: StoryTarget, members: Sequence[ArrangedBlock], container: Element
) -> None:
    before = _contents(members, [member.old for member in members])
    after = _contents(members, [member.element for member in members])
    partners = _partners(members, before, after) if before and after else {}
    _place(members, container, partners)
    taken = set(partners.values())
    for control, held in after.items():
        if control not in taken and _is_tracked(control, held):
            change = None if any(map(_is_kept, held)) else held[0].change
            track_control(control, context.marks, "customXmlIns", change)
    for control, held in before.items():
        if control not in partners and _is_tracked(control, held):
            _bring_back(context, place, control, held)


def _controls_round(element: Element | None) -> list[Element]:
    """Within its cell, row or story, the outermost first."""
    ancestors = () if element is None else element.iterancestors()
    wrappers = takewhile(lambda each: each.tag in _WRAPPERS, ancestors)
    return [each for each in wrappers if each.tag == CONTROL][::-1]


def _contents(
    members: Sequence[ArrangedBlock], elements: list[Element | None]
) -> dict[Element, list[ArrangedBlock]]:
    found: dict[Element, list[ArrangedBlock]] = {}
    for member, element in zip(members, elements, strict=True):
        for control in _controls_round(element):
            found.setdefault(control, []).append(member)
    return found


def _is_kept(member: ArrangedBlock) -> bool:
    return member.is_in_new and member.old is not None


def _is_tracked(control: Element, held: list[ArrangedBlock]) -> bool:
    return not (is_incidental(control) and any(map(_is_kept, held)))


def _identity(control: Element) -> Hashable:
    properties = child(control, W + "sdtPr")
    return value(properties, "tag"), value(properties, "alias")


def _partners(
    members: Sequence[ArrangedBlock],
    before: dict[Element, list[ArrangedBlock]],
    after: dict[Element, list[ArrangedBlock]],
) -> dict[Element, Element]:
    """From old controls to the new ones that hold the same text, or stand in the same place."""
    partners: dict[Element, Element] = {}
    taken: set[Element] = set()
    for old, new in _candidates(members, before, after):
        if old not in partners and new not in taken:
            partners[old] = new
            taken.add(new)
    return partners


def _candidates(
    members: Sequence[ArrangedBlock],
    before: dict[Element, list[ArrangedBlock]],
    after: dict[Element, list[ArrangedBlock]],
) -> Iterator[tuple[Element, Element]]:
    """The likeliest first."""
    sharing = [
        (old, new)
        for member in members
        for old in _controls_round(member.old)
        for new in _controls_round(member.element)
    ]
    yield from sorted(sharing, key=lambda pair: _identity(pair[0]) != _identity(pair[1]))
    kept_before, count = {}, 0
    for member in members:
        kept_before[member.element] = count
        count += _is_kept(member)
    places = {(kept_before[held[0].element], _identity(new)): new for new, held in after.items()}
    for old, held in before.items():
        if (new := places.get((kept_before[held[0].element], _identity(old)))) is not None:
            yield old, new


def _place(
    members: Sequence[ArrangedBlock], container: Element, partners: dict[Element, Element]
) -> None:
    waiting: list[
        tuple[ArrangedBlock, Element | None]
    ] = []  # each with the control that it belongs in
    previous: Element | None = None
    for member in members:
        if member.element.getparent() is not None:
            _set_before(member.element, waiting)
            previous, waiting = member.element, []
            continue
        own = (partners[each] for each in _controls_round(member.old)[::-1] if each in partners)
        home = None if member.is_in_new else next(own, None)
        if previous is not None and not waiting and home in _controls_round(previous):
            _outermost(previous, home, opening=False).addnext(member.element)
            previous = member.element
        else:
            waiting.append((member, home))
    _set_last(container, previous, [member for member, _ in waiting])


def _set_last(container: Element, previous: Element | None, waiting: list[ArrangedBlock]) -> None:
    elements = [member.element for member in waiting]
    if previous is not None and waiting and waiting[-1].is_in_new:
        # It has taken over the last mark of the new version, which may lie in a control.
        for element in reversed(elements):
            previous.addnext(element)
    elif waiting and (section := child(container, SECTION)) is not None:
        for element in elements:
            section.addprevious(element)
    else:
        container.extend(elements)


def _set_before(anchor: Element, waiting: list[tuple[ArrangedBlock, Element | None]]) -> None:
    """Ahead of any control that `anchor` opens too, unless they belong in it."""
    follower = anchor
    for member, home in reversed(waiting):
        # What the new version has too is the start of the paragraph that follows.
        if not member.is_in_new:
            follower = _outermost(follower, home, opening=True)
        follower.addprevious(member.element)
        follower = member.element


def _outermost(element: Element, within: Element | None, *, opening: bool) -> Element:
    """The element, or the outermost wrapper inside the control `within` that it opens or closes."""
    while (parent := element.getparent()) is not None and parent.tag in _WRAPPERS:
        beyond = next(element.itersiblings(*_MEMBERS, preceding=opening), None)
        if beyond is not None or (within is not None and parent.getparent() is within):
            break
        element = parent
    return element


def _bring_back(
    context: WriteContext, place: StoryTarget, old: Element, held: list[ArrangedBlock]
) -> None:
    first, last = held[0].element, held[-1].element
    if first.getparent() is not last.getparent():
        return
    content = make("sdtContent")
    control = make("sdt", *(place.copy_old(e) for e in old if tag_of(e).endswith("Pr")), content)
    first.addprevious(control)
    content.extend([*takewhile(lambda each: each is not last, control.itersiblings()), last])
    change = None if any(map(_is_kept, held)) else held[0].change
    track_control(control, context.marks, "customXmlDel", change)

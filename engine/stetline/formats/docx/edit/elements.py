"""Making and moving WordprocessingML elements, in the order that the schema asks for."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy

from lxml import etree

from stetline.document.model import LINE_BREAK, PAGE_BREAK, Document
from stetline.formats.docx.markup import (
    OOXML,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    SPACE,
    TEXT,
    TEXT_BOXES,
    Element,
    W,
    child,
    chosen,
    tag_of,
)

ID = W + "id"
DELETED_NAMES = {TEXT: W + "delText", W + "instrText": W + "delInstrText"}
RANGE_ANCHORS = tuple(
    W + name + edge for name in ("bookmark", "commentRange", "perm") for edge in ("Start", "End")
)
DRAWING_ID = f"{{{OOXML}/drawingml/2006/wordprocessingDrawing}}docPr"
_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_PARAGRAPH_IDS = (_W14 + "paraId", _W14 + "textId")
_PREFIX = {"w": W[1:-1]}
# The children that must stand before an element's own properties.
_BEFORE_PROPERTIES = frozenset({W + "tblPrEx"})
_BREAKS = re.compile(f"([\t{LINE_BREAK}{PAGE_BREAK}])")
# XML cannot hold control characters, so each is shown by its symbol.
_SYMBOLS = {code: 0x2400 + code for code in range(32)} | dict.fromkeys(
    (*range(0xD800, 0xE000), 0xFFFE, 0xFFFF), 0xFFFD
)


def make(name: str, /, *children: Element, **attributes: str) -> Element:
    element = etree.Element(
        W + name, {W + key: value for key, value in attributes.items()}, nsmap=_PREFIX
    )
    element.extend(children)
    return element


def text_element(text: str, name: str = "t") -> Element:
    element = make(name)
    element.text = text
    element.set(SPACE, "preserve")
    return element


def run_content(text: str) -> Iterator[Element]:
    """Text as a run holds it, with its tabs and breaks."""
    for piece in filter(None, _BREAKS.split(text)):
        if piece == "\t":
            yield make("tab")
        elif piece in (LINE_BREAK, PAGE_BREAK):
            yield make("br") if piece == LINE_BREAK else make("br", type="page")
        else:
            yield text_element(piece.translate(_SYMBOLS))


def run_like(run: Element, *content: Element) -> Element:
    properties = child(run, RUN_PROPERTIES)
    return make("r", *(() if properties is None else [deepcopy(properties)]), *content)


def isolate(node: Element, run: Element) -> None:
    """Move the rest of its run into runs of the same format before and after."""
    earlier = [each for each in node.itersiblings(preceding=True) if each.tag != RUN_PROPERTIES]
    if earlier:
        run.addprevious(run_like(run, *reversed(earlier)))
    if later := list(node.itersiblings()):
        run.addnext(run_like(run, *later))


def properties_of(owner: Element) -> Element:
    """The w:pPr of a w:p, the w:trPr of a w:tr and so on, made if it has none."""
    properties = child(owner, tag_of(owner) + "Pr")
    if properties is None:
        properties = owner.makeelement(tag_of(owner) + "Pr")
        owner.insert(sum(e.tag in _BEFORE_PROPERTIES for e in owner[:1]), properties)
    return properties


def roots_of(document: Document) -> set[Element]:
    """Of the parts that hold its text."""
    return {s.source.getroottree().getroot() for s in document.stories if s.source is not None}


def content_of(paragraph: Element) -> list[Element]:
    return [element for element in paragraph if element.tag != PARAGRAPH_PROPERTIES]


def prepend(paragraph: Element, content: Iterable[Element]) -> None:
    at = sum(element.tag == PARAGRAPH_PROPERTIES for element in paragraph[:1])
    paragraph[at:at] = list(content)


def insert_before(parent: Element, element: Element, followers: Iterable[str]) -> None:
    """Put `element` last in `parent`, but ahead of any child with one of these tags."""
    follower = next(parent.iterchildren(*followers), None)
    if follower is None:
        parent.append(element)
    else:
        follower.addprevious(element)


def discard(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def replace_by(element: Element, others: Iterable[Element]) -> None:
    for other in list(others):
        element.addprevious(other)
    discard(element)


def remove_keeping_ranges(element: Element) -> None:
    """One end of a bookmark, or of another range, stays in its place if the other lies outside."""
    anchors = list(element.iter(*RANGE_ANCHORS))
    keys = [(tag_of(e).removesuffix("Start").removesuffix("End"), e.get(ID)) for e in anchors]
    counts = Counter(keys)
    replace_by(element, (e for e, key in zip(anchors, keys, strict=True) if counts[key] == 1))


def spell_as_deleted(wrapper: Element) -> None:
    """Deleted text has names of its own. A text box's content is marked apart, and keeps its."""
    for element in wrapper:
        if element.tag in DELETED_NAMES:
            element.tag = DELETED_NAMES[tag_of(element)]
        elif len(element) and (element.tag == RUN or child(element, W + "p") is None):
            spell_as_deleted(element)


def spell_as_kept(wrapper: Element) -> None:
    """The reverse, but for the text of deletions inside it."""
    nested = {e for inner in wrapper.iterdescendants(W + "del") for e in inner.iter()}
    for plain, deleted in DELETED_NAMES.items():
        for element in wrapper.iter(deleted):
            if element not in nested:
                element.tag = plain


def forget_identity(copy: Element) -> None:
    """Take from a copy the ids and bookmarks that may occur only once in a file."""
    etree.strip_attributes(copy, *_PARAGRAPH_IDS)
    for element in list(copy.iter(W + "bookmarkStart", W + "bookmarkEnd", ID)):
        discard(element)


def outermost(element: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    for inner in element:
        if inner.tag in tags:
            yield inner
        else:
            yield from outermost(inner, tags)


def copy_to_fallbacks(alternatives: Element) -> None:
    """An older program reads the fallback, which must show the same changes or be gone."""
    shown = chosen(alternatives)
    boxes = list(outermost(shown, TEXT_BOXES))
    for branch in list(alternatives):
        copies = list(outermost(branch, TEXT_BOXES))
        if branch is shown or not copies:
            continue
        if len(copies) != len(boxes):
            discard(branch)
            continue
        for box, copy in zip(boxes, copies, strict=True):
            copy[:] = map(deepcopy, box)
            forget_identity(copy)

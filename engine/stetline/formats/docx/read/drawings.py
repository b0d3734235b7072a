"""Pictures, shapes, charts and embedded files, known by content and not by id or file name."""

import hashlib
from typing import NamedTuple

from stetline.document.model import InlineKind
from stetline.document.package import Part
from stetline.formats.docx.markup import (
    OFFICE,
    PARAGRAPH,
    TEXT_BOXES,
    A,
    Element,
    R,
    V,
    W,
    child,
    children_shown,
    integer,
    local_name,
    tag_of,
)
from stetline.formats.docx.package.opening import linked_address, linked_part, parse, related

# Templates, and second renderings of a picture that come and go as a file is resaved.
IGNORED = frozenset({V + "shapetype", A + "extLst"})
DIAGRAM_DESIGN = frozenset({R + "lo", R + "qs", R + "cs"})
PICTURES = (A + "blip", V + "imagedata")
# Older shapes by the names that newer ones have. A rectangle is every picture's and box's frame.
LEGACY_SHAPES = {V + "oval": "ellipse", V + "roundrect": "roundRect", V + "line": "line"}
CROP_UNITS = 1000  # to the per cent, which is as fine as a crop survives resaving


class Drawing(NamedTuple):
    kind: InlineKind
    label: str
    fingerprint: str
    text_boxes: list[Element]
    embeds_file: bool


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class Drawings:
    def __init__(self) -> None:
        self._contents: dict[Part, tuple[str, list[str]]] = {}

    def describe(self, element: Element, part: Part) -> Drawing:
        facts: list[str] = []
        words: list[str] = []
        boxes: list[Element] = []
        tags: set[str] = set()
        waiting = [element]
        while waiting:
            node = waiting.pop()
            tag = tag_of(node)
            if tag in TEXT_BOXES or child(node, PARAGRAPH) is not None:
                boxes.append(node)
            elif tag not in IGNORED:
                tags.add(tag)
                facts += _own_facts(node, tag)
                words += _own_words(node, tag)
                for name, link_id in node.items():
                    if name == OFFICE + "relid" or (
                        name.startswith(R) and name not in DIAGRAM_DESIGN
                    ):
                        fact, text = self._linked(part, link_id)
                        facts.append(fact)
                        words += text
                waiting += reversed(list(children_shown(node)))
        embeds = not tags.isdisjoint((OFFICE + "OLEObject", W + "objectEmbed", W + "control"))
        if boxes:
            kind = InlineKind.TEXT_BOX
        elif not embeds and not words and not tags.isdisjoint(PICTURES):
            kind = InlineKind.PICTURE
        else:
            kind = InlineKind.OTHER
        fingerprint = digest("\0".join(filter(None, facts + words)).encode())
        return Drawing(kind, " ".join(" ".join(words).split()), fingerprint, boxes, embeds)

    def _linked(self, source: Part, link_id: str) -> tuple[str, list[str]]:
        """A digest of what a link leads to, and the words that it shows."""
        target = linked_part(source, link_id)
        if target is None:
            return linked_address(source, link_id), []
        if target not in self._contents:
            kind = source.links[link_id].kind
            if kind in ("chart", "chartEx", "diagramData"):
                self._contents[target] = _graphic(target)
            else:
                self._contents[target] = digest(target.blob), []
        return self._contents[target]


def _own_facts(node: Element, tag: str) -> list[str]:
    if tag == A + "prstGeom" and node.get("prst") != "rect":
        return [node.get("prst", "")]
    if tag.endswith("}docPr") and node.get("hidden") in ("1", "true"):
        return ["hidden"]
    if tag == A + "pt":  # a point of a freehand shape, such as a drawn signature
        return [f"{node.get('x')},{node.get('y')}"]
    if tag == A + "srcRect":
        crop = [round(integer(node.get(side), 0) / CROP_UNITS) for side in "ltrb"]
        return [f"crop {crop}"] if any(crop) else []
    return [LEGACY_SHAPES[tag]] if tag in LEGACY_SHAPES else []


def _own_words(node: Element, tag: str) -> list[str]:
    if tag == V + "textpath":
        return node.get("string", "").split()
    return _line(node) if tag == A + "p" else []


def _line(paragraph: Element) -> list[str]:
    pieces = (e.text or "" if e.tag == A + "t" else " " for e in paragraph.iter(A + "t", A + "br"))
    return "".join(pieces).split()


def _graphic(part: Part) -> tuple[str, list[str]]:
    """A chart's or SmartArt diagram's words, values, kind of plot and pictures."""
    facts: list[str] = []
    words: list[str] = []
    for owner in filter(None, [part, related(part, "chartUserShapes")]):
        for node in parse(owner.blob, "charts or diagrams").iter():
            name = local_name(node)
            if node.tag == A + "p":
                words += _line(node)
            elif name in ("v", "pt") and node.text and node.text.strip():
                facts.append(_value(node.text))
            elif name.endswith("Chart"):
                facts.append(name)
            elif node.tag == A + "blip" and (picture := linked_part(owner, node.get(R + "embed"))):
                facts.append(digest(picture.blob))
    return digest("\0".join(facts).encode()), words


def _value(text: str) -> str:
    """Excel writes 4.4 as 4.4000000000000004, and other programs do not."""
    try:
        return repr(float(text))
    except ValueError:
        return text

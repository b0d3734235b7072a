"""How a drawing is sized, placed and painted: all of its markup that is not its content."""

import re
from collections import Counter

from stetline.document.formatting import Traits
from stetline.document.package import Part
from stetline.document.trait_defaults import DEPTH
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    OFFICE,
    TEXT_BOXES,
    A,
    Element,
    R,
    V,
    chosen,
    local_name,
    points,
)
from stetline.formats.docx.package.opening import linked_part, parse
from stetline.formats.docx.read.drawings import digest
from stetline.formats.docx.styles.colours import Palette
from stetline.formats.docx.traits.any_properties import foreign_name
from stetline.formats.docx.traits.harmless import HARMLESS_NAMES, is_harmless_attribute

EMUS = 12700  # to the point
# They only hold other elements, so that one that is empty is as good as none.
HOLDERS = frozenset(
    """graphic graphicData extLst avLst effectLst fillRect srcRect stretch spPr nvPicPr cNvPr
    docPr bodyPr xfrm off simplePos noAutofit ln lstStyle nvPr prstGeom prstTxWarp imagedata
    wrapPolygon style path stroke fill""".split()  # noqa: SIM905
)
DEFAULTS = {
    "lIns": "91440", "rIns": "91440", "tIns": "45720", "bIns": "45720", "vert": "horz",
    "vertOverflow": "overflow", "horzOverflow": "overflow", "anchor": "t", "numCol": "1",
    "wrap": "square", "layoutInCell": "1", "allowOverlap": "1", "rotWithShape": "1",
    "compatLnSpc": "1", "wrapText": "bothSides", "filled": "1", "stroked": "1",
    "visibility": "visible", "prst": "rect", "opacity": "1",
}  # fmt: skip
SPELLINGS = {"true": "1", "t": "1", "false": "0", "f": "0"}
# The order of objects is compared as an order, since programs number it as they please.
DEPTHS = ("relativeHeight", "z-index")
THEMED = frozenset(A + name for name in ("lnRef", "fillRef", "effectRef"))
LONGEST_KEY = 400  # bounds the cost of deep nesting


def drawing_traits(drawing: Element, part: Part, palette: Palette) -> Traits:
    flattener = _Flattener(palette)
    flattener.add(drawing, "obj", part)
    found = flattener.found
    if any(key.endswith(".spAutoFit") for key in found):  # Its height follows its text.
        found = {key: stated for key, stated in found.items() if not key.endswith(".cy")}
    return frozenset(found.items())


class _Flattener:
    def __init__(self, palette: Palette) -> None:
        self.found: dict[str, str] = {}
        self._palette = palette

    def add(self, parent: Element, path: str, part: Part) -> None:
        seen = Counter[str]()
        path = path if len(path) < LONGEST_KEY else f"obj.{digest(path.encode())}"
        for element in chosen(parent) if parent.tag == ALTERNATE_CONTENT else parent:
            name = local_name(element)
            if element.tag == ALTERNATE_CONTENT or (name == "ext" and element.get("uri")):
                self.add(element, path, part)
            elif not (name in HARMLESS_NAMES or element.tag in TEXT_BOXES or _is_idle(element)):
                seen[name] += 1
                self._add_element(element, f"{path}.{name}{seen[name] - 1 or ''}", part)

    def _add_element(self, element: Element, key: str, part: Part) -> None:
        name = local_name(element)
        text = (element.text or "").strip()
        if name not in HOLDERS:
            self.found[key] = _share(text) or "1"
        for attribute, stated in element.items():
            own = attribute.rpartition("}")[2]
            if attribute.startswith(R) or attribute == OFFICE + "relid":
                self._add_linked(name, key, linked_part(part, stated))
            elif own == "style":
                for setting in stated.split(";"):
                    label, _, value = (each.strip() for each in setting.partition(":"))
                    length = points(value, 1) if re.search("[a-z]$", value) else None
                    self._put(key, label, value if length is None else str(round(length * EMUS)))
            elif name == "schemeClr" and own == "val":
                self._put(key, own, self._palette.named(stated) or stated)
            elif own == "type" and stated.startswith("#"):
                self._add_template(element, stated[1:], key)
            elif not is_harmless_attribute(name, own) and name != "graphicData":
                self._put(key, foreign_name(attribute) or own, stated)
        self.add(element, key, part)

    def _put(self, key: str, name: str, stated: str) -> None:
        stated = stated if name == "anchor" else SPELLINGS.get(stated) or _share(stated)
        if name in DEPTHS:
            self.found.setdefault(DEPTH, stated)
            name, stated = "behindDoc", str(int(stated.startswith("-")))
        if name and stated not in ("", DEFAULTS.get(name, "0")):
            self.found[f"{key}.{name}"] = stated

    def _add_template(self, shape: Element, name: str, key: str) -> None:
        """One of Word's own is known by its number, and is written out only on its first use."""
        own = (e for e in shape.itersiblings(V + "shapetype", preceding=True))
        template = next((e for e in own if e.get("id") == name), None)
        number = re.search(r"_t(\d+)$", name)
        if number or template is None:
            self._put(key, "type", number[1] if number else name)
        else:
            self._put(key, "type", template.get(OFFICE + "spt") or template.get("path", ""))

    def _add_linked(self, owner: str, key: str, target: Part | None) -> None:
        if target is None:
            return
        if owner == "svgBlip":
            self.found[key] = digest(target.blob)
        elif owner == "chart" and key.count(".chart") == 1:
            self.add(parse(target.blob, "charts or diagrams"), key, target)
        elif "diagramData" in target.content_type:
            self.found[key + ".diagram"] = _plan(parse(target.blob, "charts or diagrams"))


def _share(stated: str) -> str:
    """Strict files write "45.5%" for 45500."""
    share = re.fullmatch(r"(-?\d{1,6}(?:\.\d+)?)%", stated)
    return str(round(float(share[1]) * 1000)) if share else stated


def _is_idle(element: Element) -> bool:
    """Whether it only says what holds anyway, such as that a picture has no outline."""
    if local_name(element) in ("sizeRelH", "sizeRelV"):
        return all(_share((each.text or "").strip()) == "0" for each in element)
    if element.tag in THEMED:
        return element.get("idx") == "0"
    if element.tag == A + "ln":
        is_off = element.find(A + "noFill") is not None
    else:
        is_off = element.tag == A + "noFill"
    return is_off and next(element.iterancestors("{*}pic"), None) is not None


def _plan(diagram: Element) -> str:
    """A SmartArt diagram's layout, and which of its boxes hangs from which."""
    boxes = (e for e in diagram.iter("{*}pt") if e.get("type", "node") in ("node", "doc", "asst"))
    places = {box.get("modelId"): place for place, box in enumerate(boxes)}
    links = sorted(
        (places.get(e.get("srcId"), -1), places.get(e.get("destId"), -1), e.get("srcOrd", ""))
        for e in diagram.iter("{*}cxn")
        if e.get("type", "parOf") == "parOf"
    )
    layouts = [e.get("loTypeId") for e in diagram.iter("{*}prSet") if e.get("loTypeId")]
    return digest(repr((layouts, links)).encode())

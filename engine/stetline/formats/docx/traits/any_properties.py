"""Any properties as traits: whatever they hold is carried, whether or not we know its meaning."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from stetline.document.formatting import Traits
from stetline.document.trait_defaults import DEFAULTS
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    MEASURE,
    OFFICE_MARKUP,
    TWIPS,
    VAL,
    Element,
    R,
    W,
    chosen,
    local_name,
    points,
    tag_of,
)
from stetline.formats.docx.read.tracking import ACCEPTED_FORMAT, KINDS
from stetline.formats.docx.styles.colours import Palette
from stetline.formats.docx.traits.harmless import HARMLESS_NAMES, is_harmless_attribute

# Traits, grouped by what a later style replaces as a whole. Layers merge as dictionaries.
Layer = dict[str, dict[str, str]]

INHERITED_BY_ATTRIBUTE = frozenset({"p.spacing", "p.ind", "p.framePr", "r.rFonts"})
INHERITED_BY_CHILD = frozenset(
    {"pBdr", "tabs", "numPr", "tblBorders", "tcBorders", "tblCellMar", "tcMar", "pgBorders"}
)
# The model holds these under names of its own, or as they take effect.
_MODELLED = {
    "r": """rStyle b i strike caps smallCaps vanish sz vertAlign highlight shd rFonts.ascii
        rFonts.asciiTheme rFonts.hAnsi rFonts.hAnsiTheme rFonts.eastAsia rFonts.eastAsiaTheme
        rFonts.cs rFonts.cstheme szCs bCs iCs""",
    "p": """pStyle jc ind.left ind.firstLine ind.hanging numPr numPr.numId numPr.ilvl outlineLvl
        rPr sectPr""",
    "lvl": "start numFmt numFmt.format lvlText lvlRestart isLgl pStyle pPr rPr",
    "tbl": "tblStyle tblLook tblStyleRowBandSize tblStyleColBandSize",
    "tr": "gridBefore",
    "tc": "gridSpan vMerge",
    "sect": "headerReference footerReference titlePg",
    "sdt": "rPr",
    "set": "clrSchemeMapping evenAndOddHeaders displayBackgroundShape footnotePr endnotePr",
}
MODELLED = frozenset(f"{scope}.{n}" for scope, names in _MODELLED.items() for n in names.split())
WHOLLY_MODELLED = ("tblLook", "headerReference", "footerReference", "clrSchemeMapping")
NOTHING = frozenset({"0", "none", "nil", "auto", "dxa", ""})
SPELLINGS = {
    "true": "1", "on": "1", "continue": "1", "false": "0", "off": "0", "start": "left",
    "end": "right",
}  # fmt: skip
SIDES = {"start": "left", "end": "right"}
# Their mere presence says nothing.
EMPTY = frozenset(
    {"cols", "docGrid", "pgNumType", "footnotePr", "endnotePr", "compat", "tblLayout", "kern", "u"}
)
COLOURS = frozenset(
    {"color", "fill", "themeColor", "themeTint", "themeShade", "themeFill", "themeFillTint"}
    | {"themeFillShade"}
)


def raw_key(properties: Element | None) -> Hashable:
    """Equal for properties that are spelled alike, so that each spelling is worked out once."""
    return (
        None if properties is None else tuple([(str(e.tag), *e.items()) for e in properties.iter()])
    )


def name_of(tag: str) -> str:
    """A name from another vocabulary than Word's own is told apart by a plus sign."""
    return tag[len(W) :] if tag.startswith(W) else "+" + tag.rpartition("}")[2]


def foreign_name(attribute: str) -> str:
    """A name, after a tilde, for another program's attribute, which Word passes over."""
    is_foreign = attribute[0] == "{" and not attribute[1:].startswith(OFFICE_MARKUP)
    return "~" + attribute.rpartition("}")[2] if is_foreign else ""


def layer_of(properties: Iterable[Element] | None, scope: str, palette: Palette) -> Layer:
    layer: Layer = {}
    for element in () if properties is None else properties:
        name = name_of(tag_of(element))
        key = f"{scope}.{name}"
        if element.tag == ALTERNATE_CONTENT:
            layer |= layer_of(chosen(element), scope, palette)
        elif _is_passed_over(element) or (
            key in MODELLED and (len(element) or name in WHOLLY_MODELLED)
        ):
            if name == "numPr":
                layer |= layer_of(element, key, palette)
        elif name in INHERITED_BY_CHILD:
            layer |= layer_of(element, key, palette) | {key: _attributes(element, key, palette)}
        elif key in INHERITED_BY_ATTRIBUTE:
            layer |= {k: {k: v} for k, v in _attributes(element, key, palette).items()}
        else:
            key = f"{scope}.{_label(element, name, scope)}"
            layer[key] = _flattened(element, key, palette)
    return layer


def traits_of(layer: Layer) -> Traits:
    stated = (item for group in layer.values() for item in group.items())
    return frozenset(each for each in stated if each[0] not in MODELLED and not _is_default(*each))


def gathered(found: list[tuple[str, str]]) -> Traits:
    """One trait for each key."""
    values = defaultdict(list)
    for key, stated in found:
        values[key].append(stated)
    return frozenset((key, " ".join(each)) for key, each in values.items())


def _is_default(key: str, stated: str) -> bool:
    if key in DEFAULTS:
        return stated == DEFAULTS[key] or stated == "none"
    return stated in NOTHING


def _is_passed_over(element: Element) -> bool:
    return (
        element.tag in KINDS
        or element.tag == ACCEPTED_FORMAT
        or local_name(element) in HARMLESS_NAMES
    )


def _label(element: Element, name: str, scope: str) -> str:
    if scope == "p.tabs":
        return f"{name}{round((points(element.get(W + 'pos')) or 0) / 2) * 2}"
    return SIDES.get(name, name) if scope != "lvl" else name


def _flattened(element: Element, key: str, palette: Palette) -> dict[str, str]:
    name, stated = name_of(tag_of(element)), element.get(VAL)
    if name == "shd":
        shade = palette.shade(element)
        pattern = "" if stated in ("clear", "nil", "solid", None) else stated or ""
        white = shade == "FFFFFF" and key in ("tc.shd", "tbl.shd")
        return _attributes(element, key, palette) | {
            key: "" if white else shade, f"{key}.color": "", f"{key}.pattern": pattern
        }  # fmt: skip
    if key == "r.color":  # The model cannot tell black from automatic, which is white on black.
        black = "black" if palette.colour(element) == "000000" else ""
        return _attributes(element, key, palette) | {key: black, f"{key}.color": ""}
    if stated in ("nil", "none", "clear"):  # no border, underline or tab stop, whatever its width
        return {}
    found = _attributes(element, key, palette)
    if not (found or len(element) or name in EMPTY):
        found[key] = "1"
    if name in ("tblW", "tcW", "tblInd", "wBefore", "wAfter") and found.get(key + ".w") == "0":
        return {}
    seen = Counter[str]()
    for inner in element:
        if not _is_passed_over(inner):
            label = name_of(tag_of(inner)) + inner.get(W + "name", "").replace(".", " ")
            seen[label] += 1
            found |= _flattened(inner, f"{key}.{label}{seen[label] - 1 or ''}", palette)
    return found


def _attributes(element: Element, key: str, palette: Palette) -> dict[str, str]:
    found, owner = {}, local_name(element)
    for attribute, stated in element.items():
        name = attribute.rpartition("}")[2]
        if is_harmless_attribute(owner, name) or attribute.startswith(R):
            continue
        if foreign := foreign_name(attribute):
            found[f"{key}.{foreign}"] = stated
        elif name in COLOURS and attribute.startswith(W):
            found[f"{key}.color"] = palette.colour(element, W + "color").replace("000000", "")
        elif name == "val":
            is_theme = owner == "schemeClr"
            found[key] = (is_theme and palette.named(stated)) or _spelled(stated, owner)
        else:
            name = SIDES.get(name, name) if owner == "ind" else name_of(attribute)
            found[f"{key}.{name}"] = _spelled(stated, owner)
    return found


def _spelled(stated: str, owner: str) -> str:
    """One spelling for each value. Strict files write lengths and shares with their units."""
    if stated.endswith("%") and MEASURE.fullmatch(stated[:-1]) and stated[-2].isdecimal():
        return str(round(float(stated[:-1]) * (1 if owner == "w" else 50)))
    per_point = 2 if owner in ("position", "kern") else TWIPS
    if (length := points(stated, per_point)) is not None:
        return str(round(length * per_point))
    return SPELLINGS.get(stated, stated)

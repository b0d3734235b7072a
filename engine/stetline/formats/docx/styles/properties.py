"""What one w:rPr or w:pPr says, spelled so that equal formats are equal values."""

from typing import Any

from stetline.document.model import Stated
from stetline.formats.docx.markup import VAL, A, Element, W, integer, is_on, points, tag_of, value
from stetline.formats.docx.read.tracking import KINDS
from stetline.formats.docx.styles.colours import Palette

# A setting that is absent is inherited, so these are merged as dictionaries.
PropertyValues = dict[str, Any]

SWITCHES = {
    W + name: name
    for name in ("b", "bCs", "i", "iCs", "strike", "dstrike", "caps", "smallCaps", "vanish")
} | {W + "rtl": "rtl", W + "cs": "cs"}
HIGHLIGHTS = {
    "black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00",
    "magenta": "FF00FF", "red": "FF0000", "yellow": "FFFF00", "white": "FFFFFF",
    "darkBlue": "000080", "darkCyan": "008080", "darkGreen": "008000", "darkMagenta": "800080",
    "darkRed": "800000", "darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0",
}  # fmt: skip
ALIGNMENTS = {"left": "left", "start": "left", "center": "centre", "right": "right", "end": "right"}
FONT_SLOTS = {
    "font": ("asciiTheme", "ascii"),
    "fontCs": ("cstheme", "cs"),
    "fontAccented": ("hAnsiTheme", "hAnsi"),
    "fontAsian": ("eastAsiaTheme", "eastAsia"),
}
HEADER_REFERENCES = (W + "headerReference", W + "footerReference")
# Tracked by marks of their own, or not at all.
TRACKED_APART = frozenset(
    {*KINDS, *HEADER_REFERENCES, W + "tblGridChange", W + "rPr", W + "sectPr"}
)


def stated_by(properties: Element | None) -> Stated:
    """Nested settings, such as a paragraph's tabs, are listed after their parent's name."""
    found: list[tuple[object, ...]] = []
    for element in () if properties is None else properties:
        if (tag := element.tag) == W + "numPr":
            found += stated_by(element)
        elif tag not in TRACKED_APART:
            found.append((tag, *element.items()))
            if len(element):
                found += [(f"{tag!s}/{each[0]}", *each[1:]) for each in stated_by(element)]
    return tuple(found)


def theme_fonts(theme: Element | None) -> dict[str, str]:
    """Typefaces by the names that w:rFonts uses for them, such as "minorHAnsi"."""
    scripts = {"Ascii": "latin", "HAnsi": "latin", "EastAsia": "ea", "Bidi": "cs"}
    fonts: dict[str, str] = {}
    if theme is None:
        return fonts
    for rank in ("major", "minor"):
        for name, script in scripts.items():
            font = theme.find(f"{A}themeElements/{A}fontScheme/{A}{rank}Font/{A}{script}")
            if font is not None:
                fonts[rank + name] = font.get("typeface", "")
    return fonts


def character_settings(
    properties: Element | None, fonts: dict[str, str], palette: Palette
) -> PropertyValues:
    settings: PropertyValues = {}
    for element in () if properties is None else properties:
        tag, stated = tag_of(element), element.get(VAL)
        name = tag.removeprefix(W)
        if tag in SWITCHES:
            settings[name] = is_on(element)
        elif name in ("sz", "szCs"):
            if size := points(stated, per_point=2):
                settings[name] = round(size, 1)
        elif name == "rFonts":
            for slot, (themed, named) in FONT_SLOTS.items():
                if font := fonts.get(element.get(W + themed, "")) or element.get(W + named):
                    settings[slot] = font.partition(";")[0]  # LibreOffice appends substitutes
        elif name == "u" and stated is not None:
            settings[name] = stated != "none"
        elif name == "color":
            settings[name] = palette.colour(element).replace("000000", "")
        elif name == "shd":
            settings[name] = _highlight(palette.shade(element))
        elif name == "highlight":
            settings[name] = _highlight(HIGHLIGHTS.get(stated or "", ""))
        elif name == "vertAlign":
            settings[name] = stated if stated in ("superscript", "subscript") else "baseline"
    return settings


def _highlight(stated: str) -> str:
    """Some programs save a highlight as shading, so both go by the highlight's name."""
    colour = stated.replace("FFFFFF", "")
    return next((name for name, code in HIGHLIGHTS.items() if code == colour), colour)


def paragraph_settings(properties: Element | None) -> PropertyValues:
    settings: PropertyValues = {}
    for element in () if properties is None else properties:
        name = tag_of(element).removeprefix(W)
        if name == "jc":
            settings[name] = ALIGNMENTS.get(element.get(VAL, "left"), "justified")
            settings["spread"] = element.get(VAL, "").replace("both", "")
        elif name == "outlineLvl":
            settings[name] = integer(element.get(VAL), 9)
        elif name == "ind":
            settings |= _indents(element)
        elif name == "numPr":
            for key in ("numId", "ilvl"):
                if (stated := value(element, key)) is not None:
                    settings[key] = integer(stated, 0)
    return settings


def _indents(element: Element) -> PropertyValues:
    settings: PropertyValues = {}
    # Later entries win: a hanging indent overrules a first-line one.
    for attribute, key, sign in (
        ("left", "indent", 1),
        ("start", "indent", 1),
        ("firstLine", "first_line", 1),
        ("hanging", "first_line", -1),
    ):
        if (length := points(element.get(W + attribute))) is not None:
            settings[key] = round(sign * length, 2) + 0.0  # adding zero turns -0.0 into 0.0
    return settings

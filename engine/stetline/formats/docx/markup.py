"""WordprocessingML's names, and the ways in which it spells values."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

OOXML = "http://schemas.openxmlformats.org"
W = f"{{{OOXML}/wordprocessingml/2006/main}}"
R = f"{{{OOXML}/officeDocument/2006/relationships}}"
M = f"{{{OOXML}/officeDocument/2006/math}}"
A = f"{{{OOXML}/drawingml/2006/main}}"
MC = f"{{{OOXML}/markup-compatibility/2006}}"
W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
W15 = "{http://schemas.microsoft.com/office/word/2012/wordml}"
V = "{urn:schemas-microsoft-com:vml}"
OFFICE = "{urn:schemas-microsoft-com:office:office}"
OFFICE_MARKUP = (OOXML, "http://schemas.microsoft.com/", "urn:schemas-microsoft-com:")

VAL = W + "val"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"
PARAGRAPH = W + "p"
RUN = W + "r"
TEXT = W + "t"
PARAGRAPH_PROPERTIES = W + "pPr"
RUN_PROPERTIES = W + "rPr"
SECTION = W + "sectPr"
# Strict files keep a text box's content in an extension namespace.
TEXT_BOXES = (
    W + "txbxContent",
    "{http://schemas.microsoft.com/office/word/2006/wordml}txbxContent",
)
ALTERNATE_CONTENT = MC + "AlternateContent"
FALLBACK = MC + "Fallback"

OFF = frozenset({"0", "false", "off"})
TWIPS = 20  # to the point
POINTS_IN = {"pt": 1.0, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12.0, "pi": 12.0}
MEASURE = re.compile(r"\s*(-?\d{1,9}(?:\.\d+)?)(pt|in|cm|mm|pc|pi)?\s*")
INTEGER = re.compile(r"\s*[-+]?\d{1,10}\s*")


def tag_of(element: Element) -> str:
    return str(element.tag)


def local_name(element: Element) -> str:
    return tag_of(element).rpartition("}")[2]


def child(parent: Element | None, tag: str) -> Element | None:
    """The first child with this tag. It is several times quicker than `find`."""
    if parent is not None:
        for element in parent:
            if element.tag == tag:
                return element
    return None


def value(parent: Element | None, name: str) -> str | None:
    """The w:val of the child w:`name`."""
    element = child(parent, W + name)
    return None if element is None else element.get(VAL)


def is_on(switch: Element | None) -> bool:
    """A switch with no value is on."""
    return switch is not None and switch.get(VAL) not in OFF


def integer(text: str | None, default: int) -> int:
    return int(text) if text and INTEGER.fullmatch(text) else default


def points(text: str | None, per_point: int = TWIPS) -> float | None:
    """A length, which Strict files may write with a unit ("36pt")."""
    match = MEASURE.fullmatch(text or "")
    if match is None:
        return None
    return float(match[1]) * POINTS_IN[match[2]] if match[2] else float(match[1]) / per_point


def chosen(alternatives: Element) -> Element:
    """The one branch of mc:AlternateContent that is read.

    Of those that Word understands, it is the first that holds WordprocessingML. Word writes an
    emoji, for one, as an extension element with the plain character in the fallback.
    """
    branches = [branch for branch in alternatives if _is_understood(branch)] or list(alternatives)
    for branch in branches:
        if any(tag_of(element).startswith((W, M)) for element in branch.iter()):
            return branch
    return branches[0] if branches else alternatives


def _is_understood(branch: Element) -> bool:
    needed = branch.get("Requires", "").split()
    return all(branch.nsmap.get(prefix, OOXML).startswith(OFFICE_MARKUP) for prefix in needed)


def children_shown(parent: Element) -> Iterator[Element]:
    if parent.tag == ALTERNATE_CONTENT:
        return iter(chosen(parent))
    return iter(parent)


def drops_spaces(text: Element) -> bool:
    """Word drops the spaces at the ends of a text, unless it is told to keep them."""
    if text.get(SPACE) == "preserve":
        return False
    return all(each.get(SPACE) != "preserve" for each in text.iterancestors())

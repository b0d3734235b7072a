"""What Word has no mark for, read so that the self-check can name a difference in it."""

from collections.abc import Hashable
from math import isclose

from stetline.document.model import Document
from stetline.formats.docx.markup import OFF, OOXML, Element, W, child, integer, value
from stetline.redline.direct_format import DirectFormat, stated_by

_EXTENT = f"{{{OOXML}/drawingml/2006/wordprocessingDrawing}}extent"
SAME_SIZE = 0.03  # Another program rounds a picture's size as it saves, by less than this.
_TABLE_LOOKS = tuple(W + name for name in ("tblPr", "trPr", "tcPr", "tblStylePr"))


def is_resized(old: Element | None, new: Element | None) -> bool:
    a, b = (None if each is None else next(each.iter(_EXTENT), None) for each in (old, new))
    if a is None or b is None:
        return False
    sides = ((integer(a.get(side), 0), integer(b.get(side), 0)) for side in ("cx", "cy"))
    return not all(isclose(*each, rel_tol=SAME_SIZE) for each in sides)


def has_custom_mark(reference: Element | None) -> bool:
    """Such a note's mark is ordinary text, and is tracked."""
    return reference is not None and reference.get(W + "customMarkFollows", "0") not in OFF


def page_colour(document: Document) -> str:
    root = None if document.body.source is None else document.body.source.getparent()
    background = child(root, W + "background")
    colour = "auto" if background is None else background.get(W + "color", "auto").lower()
    return "auto" if colour == "ffffff" else colour


def table_style(properties: Element | None, direct: DirectFormat) -> set[Hashable]:
    """The borders, shading and margins that a table's own style states."""
    style = direct.styles.get(value(properties, "tblStyle") or "")
    if style is None or style.get(W + "default", "0") not in OFF:
        return set()
    return {
        (each.tag, each.get(W + "type"), setting)
        for each in style.iterchildren(*_TABLE_LOOKS)
        for setting in direct.look(stated_by(each))
    }

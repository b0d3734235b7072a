"""What a page draws besides text: rules, which may strike it out, shading and pictures."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from stetline.formats.pdf.glyphs import PALEST_INK, turned_box
from stetline.formats.pdf.pages import Box

THICKEST_RULE = 3.0  # points
DEEPEST_FORM = 8


class Artwork(NamedTuple):
    rules: list[Box]
    shading: list[Box]
    pictures: list[Box]


def artwork_of(page: Any, angle: int) -> Artwork:
    """The boxes are turned by the angle of the page's text."""
    found = Artwork([], [], [])
    objects = (
        raw.FPDFPage_GetObject(page.raw, at) for at in range(raw.FPDFPage_CountObjects(page.raw))
    )
    edges = [ctypes.c_float() for _ in range(4)]
    for each, kind, matrix in _drawn(objects, PdfMatrix(), DEEPEST_FORM):
        if not raw.FPDFPageObj_GetBounds(each, *edges):
            continue
        left, bottom, right, top = matrix.on_rect(*(edge.value for edge in edges))
        box = turned_box(left, bottom, right, top, angle)
        height = box.bottom - box.top
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append(box)
        elif height <= THICKEST_RULE and box.right - box.left > height:
            found.rules.append(box)
        elif kind == raw.FPDF_PAGEOBJ_SHADING or _is_coloured(each):
            found.shading.append(box)
    return found


def _drawn(objects: Iterator[Any], matrix: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
    for each in objects:
        kind = raw.FPDFPageObj_GetType(each)
        if kind == raw.FPDF_PAGEOBJ_FORM and depth:
            own = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(each, own)
            count = raw.FPDFFormObj_CountObjects(each)
            inner = (raw.FPDFFormObj_GetObject(each, at) for at in range(count))
            yield from _drawn(inner, PdfMatrix.from_raw(own).multiply(matrix), depth - 1)
        elif kind not in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM):
            yield each, kind, matrix


def _is_coloured(path: Any) -> bool:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(path, *channels)
    return bool(filled.value) and min(each.value for each in channels[:3]) <= PALEST_INK

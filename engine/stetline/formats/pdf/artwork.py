"""What a page draws besides text: rules, shading, pictures, and what may lie over words."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from stetline.formats.pdf.glyphs import PALEST_INK, turned_box
from stetline.formats.pdf.pages import Box

THICKEST_RULE = 3.0  # points
DEEPEST_FORM = 8
RECTANGLE = 5  # segments
MOST_SEGMENTS = 200  # of one stroke that are followed


class Overlay(NamedTuple):
    """A filled shape, a picture, or a stretch of a slanting or curved stroke."""

    box: Box
    order: int
    is_opaque: bool  # a plain rectangle, which hides what was drawn before it


class Artwork(NamedTuple):
    rules: list[Box]
    shading: list[Box]
    pictures: list[Box]
    overlays: list[Overlay]
    order: dict[bytes, int]  # in which each text object is drawn


def artwork_of(page: Any, angle: int) -> Artwork:
    """The boxes are turned by the angle of the page's text."""
    found = Artwork([], [], [], [], {})
    objects = (
        raw.FPDFPage_GetObject(page.raw, at) for at in range(raw.FPDFPage_CountObjects(page.raw))
    )
    edges = [ctypes.c_float() for _ in range(4)]
    for order, (each, kind, matrix) in enumerate(_drawn(objects, PdfMatrix(), DEEPEST_FORM)):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            found.order[bytes(each)] = order
            continue
        if not raw.FPDFPageObj_GetBounds(each, *edges):
            continue
        left, bottom, right, top = matrix.on_rect(*(edge.value for edge in edges))
        box = turned_box(left, bottom, right, top, angle)
        height = box.bottom - box.top
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append(box)
            found.overlays.append(Overlay(box, order, False))
        elif height <= THICKEST_RULE and box.right - box.left > height:
            found.rules.append(box)
        elif kind == raw.FPDF_PAGEOBJ_SHADING:
            found.shading.append(box)
        elif _is_filled(each):
            if _is_coloured(each):
                found.shading.append(box)
            if box.right - box.left > THICKEST_RULE:
                found.overlays.append(Overlay(box, order, _is_patch(each, matrix)))
        else:
            slants = (turned_box(*slant, angle) for slant in _slants(each, matrix))
            found.overlays.extend(Overlay(slant, order, False) for slant in slants)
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
        elif kind != raw.FPDF_PAGEOBJ_FORM:
            yield each, kind, matrix


def _is_filled(path: Any) -> bool:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    return bool(filled.value)


def _is_patch(path: Any, matrix: Any) -> bool:
    if raw.FPDFPath_CountSegments(path) > RECTANGLE or raw.FPDFPageObj_HasTransparency(path):
        return False
    is_clipped = raw.FPDFClipPath_CountPaths(raw.FPDFPageObj_GetClipPath(path)) > 0
    return not is_clipped and not any(_slants(path, matrix))


def _slants(path: Any, matrix: Any) -> Iterator[tuple[float, float, float, float]]:
    """The edges of each segment that is neither level nor upright, as those of a border are."""
    own, x, y = raw.FS_MATRIX(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPageObj_GetMatrix(path, own)
    placing, last = PdfMatrix.from_raw(own).multiply(matrix), None
    for at in range(min(raw.FPDFPath_CountSegments(path), MOST_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = placing.on_point(x.value, y.value)
        if last and raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_MOVETO:
            (left, right), (bottom, top) = map(sorted, zip(last, point, strict=True))
            if min(right - left, top - bottom) > 1:
                yield left, bottom, right, top
        last = point


def _is_coloured(path: Any) -> bool:
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(path, *channels)
    return min(each.value for each in channels[:3]) <= PALEST_INK

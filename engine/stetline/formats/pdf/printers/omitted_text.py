"""Puts back the letters and spaces that a page draws and PDFium leaves out.

PDFium takes a text object that overlaps its twin for imitation bold. Google Docs draws each letter
apart, so the second of an italic "ff" is lost. So is a space that is drawn alone.
"""

import ctypes
import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pypdfium2 import raw

from stetline.formats.pdf.glyphs import GlyphRun

# Lengths as shares of the type size.
NARROWEST_LETTER = 0.15  # imitation bold and shadows are set off by less
NARROWEST_SPACE = 0.1  # that a reader sees
SAME = 0.01


class _Drawn(NamedTuple):
    """A text object, measured in its own type size."""

    x: float
    y: float
    width: float
    height: float


def with_omitted_text(pieces: list[GlyphRun], order: Mapping[bytes, int]) -> Iterator[GlyphRun]:
    """`order` has each text object of the page, which must still be open."""
    read = {piece.style.drawing for piece in pieces}
    omitted = {at: drawing for drawing, at in order.items() if drawing not in read}
    last = None
    for piece in pieces:
        at = order.get(piece.style.drawing)
        if at is None or piece.style.angle:
            yield (last := piece)
            continue
        if last and last.style.drawing not in read:
            piece = piece._replace(is_apart=piece.is_spaced)  # PDFium saw the twin's place as a gap
        is_first = last is not None and last.style.drawing != piece.style.drawing
        if is_first and not piece.is_apart and at - 1 in omitted:
            piece = piece._replace(is_apart=_is_space_before(omitted[at - 1], piece))
        yield (last := piece)
        while len(last.text) == 1 and (at := at + 1) in omitted:
            if (twin := _twin(last, omitted[at])) is None:
                break
            yield (last := twin)


def _is_space_before(drawing: bytes, piece: GlyphRun) -> bool:
    space, word = _measured(drawing), _measured(piece.style.drawing)
    is_blank = space.width < SAME and abs(space.y - word.y) < SAME
    return is_blank and NARROWEST_SPACE < word.x - space.x < 1


def _twin(piece: GlyphRun, drawing: bytes) -> GlyphRun | None:
    first, second = _measured(piece.style.drawing), _measured(drawing)
    is_alike = all(abs(a - b) < SAME for a, b in zip(first[1:], second[1:], strict=True))
    if not (is_alike and NARROWEST_LETTER < second.x - first.x < 1):
        return None
    if _paint(piece.style.drawing) != _paint(drawing):
        return None
    step, box = (second.x - first.x) * piece.style.size, piece.box
    return GlyphRun(
        piece.text,
        piece.style._replace(drawing=drawing),
        box._replace(left=box.left + step, right=box.right + step),
        (piece.origin[0] + step, piece.origin[1]),
        is_spaced=False,
        is_apart=False,
    )


def _paint(drawing: bytes) -> list[int]:
    text: Any = raw.FPDF_PAGEOBJECT.from_buffer_copy(drawing)
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(text, *channels)
    return [raw.FPDFTextObj_GetTextRenderMode(text), *(each.value for each in channels)]


def _measured(drawing: bytes) -> _Drawn:
    text: Any = raw.FPDF_PAGEOBJECT.from_buffer_copy(drawing)
    matrix = raw.FS_MATRIX()
    size, left, bottom, right, top = (ctypes.c_float() for _ in range(5))
    raw.FPDFPageObj_GetMatrix(text, matrix)
    raw.FPDFTextObj_GetFontSize(text, size)
    raw.FPDFPageObj_GetBounds(text, left, bottom, right, top)
    unit = abs(size.value) * math.hypot(matrix.c, matrix.d) or math.nan
    lengths = matrix.e, matrix.f, right.value - left.value, top.value - bottom.value
    return _Drawn(*(length / unit for length in lengths))

"""Puts back the letters and spaces that a page draws and PDFium leaves out.

PDFium takes a text object that overlaps its twin for imitation bold. Google Docs draws each letter
apart, so the second of an italic "ff" is lost. So is a space that is drawn alone.
"""

import ctypes
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pypdfium2 import raw

from stetline.formats.pdf.glyphs import GlyphRun

# Lengths as shares of the type size.
NARROWEST_LETTER = 0.15  # imitation bold and shadows are set off by less
NARROWEST_SPACE = 0.1  # that a reader sees
NARROWEST_GAP = 0.03  # between the letters on either side of it
OVERHANG = 0.1
SAME = 0.01
LOOKED_BACK = 5  # text objects, among which PDFium seeks a twin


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
    repeats = _repeats(omitted, order)
    endings = {piece.style.drawing: index for index, piece in enumerate(pieces)}
    last = None
    for index, piece in enumerate(pieces):
        at = order.get(piece.style.drawing)
        if at is None or piece.style.angle:
            yield (last := piece)
            continue
        if last and last.style.drawing not in read:
            piece = piece._replace(is_apart=piece.is_spaced)  # PDFium saw the twin's place as a gap
        is_first = last is not None and last.style.drawing != piece.style.drawing
        if last and is_first and not piece.is_apart and at - 1 in omitted:
            is_apart = _has_gap(last, piece) and _is_space_before(omitted[at - 1], piece)
            piece = piece._replace(is_apart=is_apart)
        yield (last := piece)
        while len(last.text) == 1 and (at := at + 1) in omitted:
            if (twin := _twin(last, omitted[at])) is None:
                break
            repeats[piece.style.drawing].discard(omitted[at])
            yield (last := twin)
        if index == endings[piece.style.drawing] and repeats[piece.style.drawing]:
            yield last._replace(text="\ufffd", is_spaced=False, is_apart=False)


def _repeats(omitted: Mapping[int, bytes], order: Mapping[bytes, int]) -> dict[bytes, set[bytes]]:
    """For each object, the omitted ones that repeat it further along, as "00" can show "000"."""
    read = {at: drawing for drawing, at in order.items() if at not in omitted}
    places, found = sorted(read), defaultdict[bytes, set[bytes]](set)
    for at, drawing in omitted.items():
        second = _measured(drawing)
        if not second.width > SAME or _paint(drawing)[0] == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            continue
        end = bisect_left(places, at)
        for earlier in (read[each] for each in places[max(end - LOOKED_BACK, 0) : end]):
            first = _measured(earlier)
            is_level = abs(first.y - second.y) < NARROWEST_LETTER
            is_alike = abs(first.width - second.width) + abs(first.height - second.height) < SAME
            if is_level and is_alike and NARROWEST_LETTER < abs(second.x - first.x) < 1:
                found[earlier].add(drawing)
    return found


def _has_gap(last: GlyphRun, piece: GlyphRun) -> bool:
    """A space that is drawn over a word parts nothing. Some letters lean past their own place."""
    overhang = OVERHANG * (last.text.endswith("f") or last.style.format.italic)
    return (piece.box.left - last.box.right) / piece.style.size + overhang > NARROWEST_GAP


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

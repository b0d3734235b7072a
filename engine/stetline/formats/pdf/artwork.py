"""What a page draws besides text: rules, shading, pictures and strokes."""

import ctypes
import hashlib
import math
from collections.abc import Iterator, Set
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from stetline.formats.pdf.glyphs import PALEST_GREY, turned, turned_box
from stetline.formats.pdf.pages import Box
from stetline.formats.pdf.thumbnails import thumbnail

THICKEST_RULE = 3.0  # points
DEEPEST_FORM = 16
RECTANGLE = 5  # segments
MOST_SEGMENTS = 500  # of one path that are followed
SMALL_PICTURE = 72.0  # points
DRAWN_SIDES = 128, 512  # pixels, of a small picture and of any other, drawn for its thumbnail
MOST_DECODED = 20_000_000  # pixels; a larger picture is known by its compressed data
MOST_THUMBNAILS = 200  # on a page
SOLID = 0.95  # of a picture's pixels; those at its edges are drawn partly clear
PIXEL_FORMATS = {
    raw.FPDFBitmap_Gray: ("L", "L"),
    raw.FPDFBitmap_BGR: ("RGB", "BGR"),
    raw.FPDFBitmap_BGRx: ("RGB", "BGRX"),
    raw.FPDFBitmap_BGRA: ("RGBA", "BGRA"),
}

Colour = tuple[int, int, int]
PagePoint = tuple[float, float]


class Shape(NamedTuple):
    """A path, a gradient or a picture."""

    box: Box  # as much as its clipping leaves
    order: int  # in which it is drawn
    fill: Colour | None = None
    stroke: Colour | None = None
    points: tuple[PagePoint, ...] = ()
    is_square: bool = False  # it has only level and upright sides
    is_opaque: bool = False  # a plain rectangle, which hides what was drawn before it
    digest: str = ""  # of a picture's data; empty for any other shape
    thumbnail: bytes = b""
    is_solid_picture: bool = False  # nothing shows through it

    @property
    def is_thin(self) -> bool:
        return not self.digest and min(self.box.width, self.box.height) <= THICKEST_RULE

    @property
    def is_white(self) -> bool:
        colours = [colour for colour in (self.fill, self.stroke) if colour]
        return bool(colours) and min(map(min, colours)) > PALEST_GREY


class Artwork(NamedTuple):
    shapes: list[Shape]
    order: dict[bytes, int]  # in which each text object is drawn

    @property
    def rules(self) -> list[Box]:
        thin = (shape.box for shape in self.shapes if shape.is_thin)
        return [box for box in thin if box.width > box.height]

    @property
    def shading(self) -> list[Box]:
        return [x.box for x in self.shapes if x.fill and not (x.is_white or x.is_thin)]

    @property
    def pictures(self) -> list[Box]:
        return [shape.box for shape in self.shapes if shape.digest]


def artwork_of(page: Any, angle: int, unshown: Set[bytes] = frozenset(), first: int = 0) -> Artwork:
    """The boxes are turned by the angle of the page's text. Orders count from `first`."""
    found, pictures = Artwork([], {}), 0
    for order, (each, matrix, clip) in enumerate(drawn_on(page, angle), first):
        kind = raw.FPDFPageObj_GetType(each)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            found.order[bytes(each)] = order
        if kind in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM) or bytes(each) in unshown:
            continue
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(each, *edges)
        left, bottom, right, top = matrix.on_rect(*(edge.value for edge in edges))
        whole = turned_box(left, bottom, right, top, angle)
        box = whole.cut_to(_clipped(each, matrix, clip, angle))
        if not all(map(math.isfinite, whole)) or min(box.width, box.height) < 0:
            continue
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            pictures += 1
            side = DRAWN_SIDES[max(box.width, box.height) > SMALL_PICTURE]
            image = _drawn(page, each, matrix, side) if pictures <= MOST_THUMBNAILS else None
            pixels = (
                _thumbnail_within(image.rotate(-angle, expand=True), whole, box) if image else b""
            )
            shape = Shape(box, order, digest=_digest(each), thumbnail=pixels)
            found.shapes.append(shape._replace(is_solid_picture=bool(image) and _is_solid(image)))
        elif kind == raw.FPDF_PAGEOBJ_SHADING:
            found.shapes.append(Shape(box, order, fill=(128, 128, 128), is_square=True))
        elif (path := _path(each, Shape(box, order), matrix, angle)).fill or path.stroke:
            found.shapes.append(path)
    return found


def drawn_on(page: Any, angle: int) -> Iterator[tuple[Any, Any, Box]]:
    """Each object, those inside forms too, with the matrix and the clipping of what holds it."""

    def within(objects: Iterator[Any], matrix: Any, clip: Box, depth: int) -> Iterator[Any]:
        for each in objects:
            yield each, matrix, clip
            if depth and raw.FPDFPageObj_GetType(each) == raw.FPDF_PAGEOBJ_FORM:
                count = raw.FPDFFormObj_CountObjects(each)
                inner = (raw.FPDFFormObj_GetObject(each, at) for at in range(count))
                own = _clipped(each, matrix, clip, angle)
                yield from within(inner, _matrix(each).multiply(matrix), own, depth - 1)

    count = raw.FPDFPage_CountObjects(page.raw)
    objects = (raw.FPDFPage_GetObject(page.raw, at) for at in range(count))
    left, bottom, right, top = page.get_bbox()
    paper = turned_box(left, bottom, right, top, angle)
    return within(objects, PdfMatrix(), paper, DEEPEST_FORM)


def _matrix(each: Any) -> Any:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(each, own)
    return PdfMatrix.from_raw(own)


def _point(segment: Any, matrix: Any, angle: int) -> PagePoint:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    across, up = matrix.on_point(x.value, y.value)
    return turned(across, up, angle)


def _clipped(each: Any, matrix: Any, box: Box, angle: int) -> Box:
    clip = raw.FPDFPageObj_GetClipPath(each)
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        if 0 < count <= MOST_SEGMENTS:
            segments = (raw.FPDFClipPath_GetPathSegment(clip, path, at) for at in range(count))
            xs, ys = zip(*(_point(segment, matrix, angle) for segment in segments), strict=True)
            box = box.cut_to(Box(min(xs), min(ys), max(xs), max(ys)))
    return box


def _path(path: Any, shape: Shape, matrix: Any, angle: int) -> Shape:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    count, placing = raw.FPDFPath_CountSegments(path), _matrix(path).multiply(matrix)
    segments = [raw.FPDFPath_GetPathSegment(path, at) for at in range(min(count, MOST_SEGMENTS))]
    points = tuple(_point(segment, placing, angle) for segment in segments)
    is_square = all(
        min(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1
        or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO
        for (a, b), segment in zip(pairwise(points), segments[1:], strict=True)
    ) and not any(raw.FPDFPathSegment_GetType(x) == raw.FPDF_SEGMENT_BEZIERTO for x in segments)
    fill = _colour(path, raw.FPDFPageObj_GetFillColor) if filled.value else None
    is_plain = count <= RECTANGLE and not raw.FPDFPageObj_HasTransparency(path)
    is_clipped = raw.FPDFClipPath_CountPaths(raw.FPDFPageObj_GetClipPath(path)) > 0
    return shape._replace(
        fill=fill,
        stroke=_colour(path, raw.FPDFPageObj_GetStrokeColor) if stroked.value else None,
        points=points,
        is_square=is_square,
        is_opaque=bool(fill) and is_square and is_plain and not (is_clipped or shape.is_thin),
    )


def _colour(path: Any, getter: Any) -> Colour | None:
    """None where it is wholly transparent."""
    red, green, blue, opacity = (ctypes.c_uint(255 * (channel == 3)) for channel in range(4))
    getter(path, red, green, blue, opacity)
    return (red.value, green.value, blue.value) if opacity.value else None


def _digest(picture: Any) -> str:
    """Of its pixels, which stay the same when it is compressed again without loss."""
    width, height = ctypes.c_uint(), ctypes.c_uint()
    raw.FPDFImageObj_GetImagePixelSize(picture, width, height)
    bitmap = width.value * height.value <= MOST_DECODED and raw.FPDFImageObj_GetBitmap(picture)
    if bitmap and raw.FPDFBitmap_GetFormat(bitmap) in PIXEL_FORMATS:
        return f"{width.value} {hashlib.sha256(_image_of(bitmap).tobytes()).hexdigest()}"
    data = ctypes.create_string_buffer(raw.FPDFImageObj_GetImageDataRaw(picture, None, 0))
    raw.FPDFImageObj_GetImageDataRaw(picture, data, len(data))
    return hashlib.sha256(data).hexdigest()


def _is_solid(image: Any) -> bool:
    if image.mode != "RGBA":
        return True
    return bool(image.getchannel("A").histogram()[-1] > SOLID * image.width * image.height)


def _thumbnail_within(image: Any, whole: Box, shown: Box) -> bytes:
    x, y = image.width / max(whole.width, 0.01), image.height / max(whole.height, 0.01)
    left, right = ((edge - whole.left) * x for edge in (shown.left, shown.right))
    top, bottom = ((edge - whole.top) * y for edge in (shown.top, shown.bottom))
    return thumbnail(image.crop((left, top, max(right, left + 2), max(bottom, top + 2))))


def _drawn(page: Any, picture: Any, matrix: Any, side: int) -> Any:
    """PDFium draws a picture at a pixel to each unit of its matrix, so it is given another."""
    own = _matrix(picture)
    a, b, c, d, _, _ = own.multiply(matrix).get()
    across, up = abs(a) + abs(c), abs(b) + abs(d)
    if not (across > 0 and up > 0 and math.isfinite(across + up)):
        return None
    x, y = side / across, side / up
    raw.FPDFPageObj_SetMatrix(picture, PdfMatrix(a * x, b * y, c * x, d * y).to_raw())
    drawn = raw.FPDFImageObj_GetRenderedBitmap(page.pdf.raw, page.raw, picture)
    raw.FPDFPageObj_SetMatrix(picture, own.to_raw())
    return _image_of(drawn) if drawn else None


def _image_of(bitmap: Any) -> Any:
    """A Pillow copy of it. The bitmap is freed."""
    from PIL import Image

    size = raw.FPDFBitmap_GetWidth(bitmap), raw.FPDFBitmap_GetHeight(bitmap)
    mode, order = PIXEL_FORMATS[raw.FPDFBitmap_GetFormat(bitmap)]
    stride = raw.FPDFBitmap_GetStride(bitmap)
    pixels = ctypes.string_at(raw.FPDFBitmap_GetBuffer(bitmap), stride * size[1])
    raw.FPDFBitmap_Destroy(bitmap)
    return Image.frombytes(mode, size, pixels, "raw", order, stride)

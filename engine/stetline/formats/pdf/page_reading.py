"""One page of a PDF, as its lines and its marks."""

import math
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_float, c_uint
from itertools import islice
from typing import Any, NamedTuple

from pypdfium2 import raw

from stetline.formats import limits, refusals
from stetline.formats.pdf.annotations import (
    FIELD,
    TYPED_NOTE,
    Annotation,
    annotations_alone,
    annotations_of,
)
from stetline.formats.pdf.artwork import Artwork, Shape, artwork_of, drawn_on
from stetline.formats.pdf.glyphs import GlyphRun, main_angle, pieces_of, turned, turned_box
from stetline.formats.pdf.layers import unshown_objects
from stetline.formats.pdf.lines import PageBackground, lines_of
from stetline.formats.pdf.marks import BACKGROUND, marks_of
from stetline.formats.pdf.notices import FEWEST_PIXELS, SMALLEST_SCAN
from stetline.formats.pdf.pages import BOXES, PICTURE, SCAN, Box, PageMark, PrintedPage
from stetline.formats.pdf.printers.balloons import without_balloons
from stetline.formats.pdf.printers.omitted_text import with_omitted_text
from stetline.formats.pdf.visibility import PageImage, count_buried, with_concealment

OUTLINED_SHAPES = 20  # on a page with no text; a blank page with a border has fewer
STAMP_TEXTS = 5  # text objects that a signing service or a fax machine prints on a scan
ON_TOP = 2**32  # the order of drawing from which the annotations count


class _Added(NamedTuple):
    """What the annotations put on a page."""

    pieces: list[GlyphRun]
    shapes: list[Shape]  # those of fields
    rules: list[Box]
    marks: list[PageMark]


def read_page(file: Any, number: int, has_layered_forms: bool) -> PrintedPage:
    with closing(file[number]) as page:
        if not math.isfinite(sum(page.get_bbox())):
            raise refusals.Refusal(refusals.DAMAGED_PDF)
        pieces, annotations = _pieces(page), list(annotations_of(page))
        angle = main_angle(pieces)
        left, bottom, right, top = page.get_bbox()
        paper = turned_box(left, bottom, right, top, angle)
        added = _added(file, number, annotations, angle) if annotations else _Added([], [], [], [])
        unshown = unshown_objects(page, has_layered_forms)
        artwork = artwork_of(page, angle, unshown)
        pieces = list(with_omitted_text(pieces, artwork.order))
        unseen = sum(piece.style.is_unseen for piece in pieces)
        pictured = sum(picture.area for picture in artwork.pictures) / max(paper.area, 1)
        pixels = sum(count for count, _ in _pictures(page)) if pictured > SMALLEST_SCAN else 0
        is_buried = pixels >= FEWEST_PIXELS and count_buried(pieces, artwork) > len(pieces) / 2
        is_recognised = is_buried or (pictured > SMALLEST_SCAN and unseen > len(pieces) / 2)
        artwork.shapes.extend(added.shapes)
        if not is_recognised:
            pieces = with_concealment(page, pieces, artwork, angle, unshown)
    pieces, shapes, balloons = without_balloons(pieces, artwork.shapes, paper)
    artwork = artwork._replace(shapes=shapes)
    upright = [piece for piece in pieces if piece.style.angle == angle]
    # A field's border and background make no mark beside its value.
    typed = [piece for piece in added.pieces if piece.style.angle == angle]
    order = artwork.order | {piece.style.drawing: 2 * ON_TOP for piece in typed}
    marks = [*marks_of(Artwork(shapes, order), upright + typed, paper), *balloons, *added.marks]
    rules, shading, pictures = artwork.rules + added.rules, artwork.shading, artwork.pictures
    fields = [each.box(angle) for each in annotations if each.name in (FIELD, TYPED_NOTE)]
    background = PageBackground(paper, angle, rules, shading, pictures, fields)
    return PrintedPage(
        lines_of(pieces + added.pieces, background, number),
        paper.height,
        [_on_paper(rule, paper) for rule in rules],
        picture_share=pictured,
        picture_pixels=pixels,
        is_outlined=not pieces and len(shading) >= OUTLINED_SHAPES,
        is_recognised=is_recognised,
        marks=[
            mark._replace(
                box=_on_paper(mark.box, paper),
                name=SCAN if is_recognised and _fills(mark, paper) else mark.name,
            )
            for mark in marks
        ],
    )


def scanned_pixels(page: Any) -> int:
    """Those of its largest picture, if that covers much of it and it shows next to no text."""
    texts = (
        each
        for each, _, _ in drawn_on(page, 0)
        if raw.FPDFPageObj_GetType(each) == raw.FPDF_PAGEOBJ_TEXT
        and raw.FPDFTextObj_GetTextRenderMode(each) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    )
    if next(islice(texts, STAMP_TEXTS, None), None):
        return 0
    least = SMALLEST_SCAN * Box(*page.get_bbox()).area
    return max((count for count, area in _pictures(page) if area > least), default=0)


def _pictures(page: Any) -> Iterator[tuple[int, float]]:
    """The pixels that each holds, and the area that it is drawn on."""
    for each, matrix, _ in drawn_on(page, 0):
        if raw.FPDFPageObj_GetType(each) == raw.FPDF_PAGEOBJ_IMAGE:
            width, height, edges = c_uint(), c_uint(), [c_float() for _ in range(4)]
            raw.FPDFImageObj_GetImagePixelSize(each, width, height)
            raw.FPDFPageObj_GetBounds(each, *edges)
            shown = Box(*matrix.on_rect(*(edge.value for edge in edges)))
            yield width.value * height.value, shown.area


def _fills(mark: PageMark, paper: Box) -> bool:
    return mark.name == PICTURE and mark.box.area > BACKGROUND * paper.area


def _pieces(page: Any) -> list[GlyphRun]:
    """PDFium orders the words as the page is shown, so it is first turned the right way up."""
    page.set_rotation(0)
    pieces = _pieces_as_shown(page)
    if angle := main_angle(pieces):
        page.set_rotation(angle)
        pieces = _pieces_as_shown(page)
    return pieces


def _pieces_as_shown(page: Any) -> list[GlyphRun]:
    with closing(page.get_textpage()) as text_page:
        limits.PAGE_LETTERS.check(text_page.count_chars())
        return list(pieces_of(text_page))


def _added(file: Any, number: int, annotations: list[Annotation], angle: int) -> _Added:
    with annotations_alone(file, number) as page:
        artwork = artwork_of(page, angle, first=ON_TOP)
        pieces = with_concealment(page, _pieces(page), artwork, angle)
        marks = list(_annotation_marks(annotations, pieces, PageImage(page), angle))
    # Another page's text objects may have stood at the same addresses.
    pieces = [x._replace(style=x.style._replace(drawing=b"+" + x.style.drawing)) for x in pieces]
    fields = [each.box(angle).grown(2) for each in annotations if each.name == FIELD]
    shapes = [
        shape
        for shape in artwork.shapes
        if any(box.encloses(shape.box) for box in fields) and not _is_border(shape, fields)
    ]
    return _Added(pieces, shapes, artwork.rules, marks)


def _is_border(shape: Shape, fields: list[Box]) -> bool:
    spans_field = any(shape.box.grown(5).encloses(box) for box in fields)
    return spans_field and not shape.digest and shape.is_square and not shape.is_opaque


def _annotation_marks(
    annotations: list[Annotation], pieces: list[GlyphRun], image: PageImage, angle: int
) -> Iterator[PageMark]:
    """A field whose value is drawn has been read as words."""
    origins = [turned(*piece.origin, angle) for piece in pieces]
    for each in annotations:
        box = each.box(angle)
        if each.name == FIELD and (not each.words or any(box.grown(2).holds(*x) for x in origins)):
            continue
        pixels = b"" if each.name in BOXES else image.thumbnail_of(box, angle)
        yield PageMark(each.name, box, each.words, each.digest, pixels, is_annotation=True)


def _on_paper(box: Box, paper: Box) -> Box:
    x, y = paper.left, paper.top
    return Box(box.left - x, box.top - y, box.right - x, box.bottom - y)

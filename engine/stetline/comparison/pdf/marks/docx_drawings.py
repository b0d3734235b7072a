"""The pictures, shapes and shading that a Word file would print."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from stetline.document.model import (
    HEADER_KINDS,
    Document,
    Inline,
    InlineKind,
    Paragraph,
    Story,
    paragraphs_in,
)
from stetline.document.package import Part
from stetline.formats.docx.markup import A, Element, R, integer, local_name, points
from stetline.formats.docx.package.opening import linked_part
from stetline.formats.docx.read.drawings import PICTURES
from stetline.formats.docx.read.objects import DRAWINGS
from stetline.formats.pdf.thumbnails import thumbnail

RASTERS = ("PNG", "JPEG", "GIF", "BMP", "TIFF")
EMUS = 12_700  # to the point
WHOLE = 100_000  # of a crop
MOST_PIXELS = 50_000_000
# Elements and attributes that make a picture print otherwise than its file shows it.
EFFECTS = frozenset(
    {"lum", "duotone", "biLevel", "alphaModFix", "clrChange", "svgBlip", "imgProps"}
)
COMPOSITE = frozenset({"wgp", "wpc", "group", "chart", "relIds", "blip", "imagedata", "textpath"})
LEGACY_EFFECTS = re.compile("gain|blacklevel|chromakey|crop")
TURNS = ("rot", "flipH", "flipV")
SIDE = re.compile(r"(?:^|;)\s*(width|height):([^;]+)")
FILL = re.compile(rb'\b(?:fill|w:background [^>]*?color)="([0-9A-Fa-f]{6})"')
STYLE = re.compile(rb'<(\w+:style) [^>]*?:styleId="([^"]*)"[^>]*(?<!/)>.*?</\1>', re.DOTALL)
STYLE_USE = re.compile(rb':(?:[pr]Style|tblStyle|basedOn) \w+:val="([^"]*)"')
RULING = re.compile(rb"<\w+:(?:tbl|pBdr|pgBorders|u|footnoteReference|pict|drawing)[ />]|:leader=")


@dataclass(eq=False)
class WordDrawing:
    inline: Inline
    paragraph: Paragraph
    story: Story
    element: Element
    is_in_margin: bool

    @cached_property
    def _elements(self) -> dict[str, Element]:
        """The first of each name."""
        return {local_name(each): each for each in reversed(list(self.element.iter("*")))}

    @property
    def floats(self) -> bool:
        styles = (each.get("style", "") for each in self.element.iter("*"))
        return "anchor" in self._elements or any("absolute" in style for style in styles)

    @property
    def is_one_shape(self) -> bool:
        """Anything else may print as many marks."""
        return self.inline.kind is not InlineKind.EQUATION and COMPOSITE.isdisjoint(self._elements)

    @cached_property
    def size(self) -> tuple[float, float] | None:
        """In points. None where the file does not say, or the drawing is turned."""
        if any(each.get("rot", "0") != "0" for each in self.element.iter(A + "xfrm")):
            return None
        if (extent := self._elements.get("extent")) is not None:
            return integer(extent.get("cx"), 0) / EMUS, integer(extent.get("cy"), 0) / EMUS
        style = next((x.get("style", "") for x in self.element.iter("*") if x.get("style")), "")
        sides = {name: points(length, 1) for name, length in SIDE.findall(style)}
        width, height = sides.get("width"), sides.get("height")
        return (width, height) if width and height and "rotation" not in style else None

    @cached_property
    def thumbnail(self) -> bytes:
        """As it is cropped. Empty unless it is one plain picture, which can be decoded."""
        return self.likeness if self._is_plain(list(self.element.iter(*PICTURES))) else b""

    @cached_property
    def likeness(self) -> bytes:
        """A thumbnail that leaves out any effects."""
        source = next(self.element.iter(*PICTURES), None)
        if self.inline.kind is not InlineKind.PICTURE or source is None:
            return b""
        link = source.get(R + "embed") or source.get(R + "id")
        file = self.story.part and linked_part(self.story.part, link)
        return _thumbnail(file, self._elements.get("srcRect")) if file else b""

    def _is_plain(self, sources: list[Element]) -> bool:
        if len(sources) != 1 or not EFFECTS.isdisjoint(self._elements):
            return False
        shape, effects = self._elements.get("prstGeom"), self._elements.get("effectLst")
        turns = (x.get(name, "0") for x in self.element.iter(A + "xfrm") for name in TURNS)
        return not (
            (shape is not None and shape.get("prst") != "rect")
            or (effects is not None and len(effects))
            or any(turn not in ("0", "false") for turn in turns)
            or any(LEGACY_EFFECTS.match(str(name)) for name in sources[0].attrib)
        )


def _thumbnail(file: Part, crop: Element | None) -> bytes:
    from PIL import Image

    cuts = [integer(None if crop is None else crop.get(side), 0) / WHOLE for side in "ltrb"]
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(file.blob), formats=RASTERS)
            width, height = image.size
            if width * height > MOST_PIXELS or min(cuts) < -1:
                return b""
            edges = cuts[0] * width, cuts[1] * height, (1 - cuts[2]) * width, (1 - cuts[3]) * height
            return thumbnail(image.convert("RGBA").crop(edges))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return b""


def _is_drawn(inline: Inline, source: Element) -> bool:
    return inline.kind is InlineKind.EQUATION or next(source.iter(*DRAWINGS), None) is not None


def drawings_in(document: Document) -> Iterator[WordDrawing]:
    shown = {m.story for section in document.sections for m in section.headers if m.shown}
    is_in_margin, is_shown = False, True
    for story in document.stories:  # a header is followed by its text boxes
        if story.kind in HEADER_KINDS:
            is_in_margin, is_shown = True, story in shown
        for paragraph in paragraphs_in(story.blocks) if is_shown else ():
            for span in paragraph.spans if paragraph.inlines else ():
                inline, source = span.inline, span.source
                is_visible = not span.format.hidden
                if inline and source is not None and is_visible and _is_drawn(inline, source):
                    yield WordDrawing(inline, paragraph, story, source, is_in_margin)


def _styles_in_use(parts: list[Part], markup: list[bytes]) -> list[bytes]:
    """A template defines many styles that nothing is set in, with fills of every colour."""
    styles = {found[2]: found[0] for part in parts for found in STYLE.finditer(part.blob)}
    used = [name for name, style in styles.items() if b':default="1"' in style]
    used += {name for blob in markup for name in STYLE_USE.findall(blob)}
    for name in used:
        used += (base for base in STYLE_USE.findall(styles.get(name, b"")) if base not in used)
    return [styles[name] for name in used if name in styles]


class WordDecoration:
    """The colours that it shades with, and whether it rules any line."""

    def __init__(self, document: Document) -> None:
        parts = document.package.parts if document.package else []
        styles = [part for part in parts if "styles" in part.content_type.lower()]
        self._markup = [part.blob for part in parts if part.is_word_markup and part not in styles]
        if styles:
            self._markup += _styles_in_use(styles, self._markup)

    @cached_property
    def fills(self) -> set[tuple[int, ...]]:
        names = {name for blob in self._markup for name in FILL.findall(blob)}
        return {tuple(bytes.fromhex(name.decode())) for name in names}

    @cached_property
    def has_rules(self) -> bool:
        return any(map(RULING.search, self._markup))

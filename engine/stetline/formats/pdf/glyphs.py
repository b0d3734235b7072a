"""A page's characters, gathered into pieces that have one format and no space."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import raw

from stetline.document.formatting import CharacterFormat
from stetline.document.model import ScanSpot
from stetline.formats.docx.styles.symbols import FONT_AREA, symbol
from stetline.formats.pdf.pages import Box

LINE_END_HYPHEN = 2  # what PDFium makes of a hyphen that it thinks divides a word
ITALIC_FLAG = 0x40
PALEST_GREY = 248  # of 255; anything paler is white
NEARLY_WHITE, WHITE = 0xF0, "FFFFFF"
# Ligatures, and the joined forms of Arabic letters.
SHAPED = (*range(0xFB00, 0xFB07), *range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD))
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in SHAPED}
UNSEEN = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
UNKNOWN = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xFFFC, 0xFFFE, 0xFFFF], "\ufffd")
RESPELT = str.maketrans({**LIGATURES, **UNSEEN, **UNKNOWN, LINE_END_HYPHEN: "-", 0xAD: "-"})
SPACES = frozenset([9, 10, 13, *(code for code in range(0x20, 0x3001) if chr(code).isspace())])
SYMBOL_CODE = re.compile(f"[{chr(FONT_AREA)}-{chr(FONT_AREA + 0xFF)}]")
# These fonts have no letters, so a letter is a place in the font too, as Word for Mac writes it.
DINGBAT_CODE = re.compile(f"{SYMBOL_CODE.pattern}|[!-\xff]")
SYMBOL_FONT = re.compile(r"(wingdings)[ -]?([23])?|webdings|(?<!open)symbol", re.IGNORECASE)
BOLD_FONT = re.compile("bold|black|heavy|cmbx", re.IGNORECASE)


class GlyphStyle(NamedTuple):
    """What holds for the whole of a text object."""

    format: CharacterFormat
    font: str
    size: float
    angle: int  # degrees
    is_white: bool
    is_unseen: bool  # it is invisible or wholly transparent
    drawing: bytes  # tells the text object from the page's others


class GlyphRun(NamedTuple):
    text: str
    style: GlyphStyle
    box: Box  # as `turned` by its own angle
    origin: tuple[float, float]  # in the file's own coordinates
    is_spaced: bool  # the file has a space before it
    is_apart: bool  # PDFium sees a gap before it
    is_concealed: bool = False  # it is drawn, but the page does not show it
    spot: ScanSpot | None = None


def turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point of the file, along and then down from text that runs at this angle."""
    if not angle:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def baseline_of(piece: GlyphRun) -> float:
    return turned(*piece.origin, piece.style.angle)[1]


def turned_box(left: float, bottom: float, right: float, top: float, angle: int) -> Box:
    if not angle:
        return Box(left, -top, right, -bottom)
    xs, ys = zip(*(turned(x, y, angle) for x in (left, right) for y in (bottom, top)), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def main_angle(pieces: list[GlyphRun]) -> int:
    letters = Counter[int]()
    for piece in pieces:
        if piece.style.angle % 90 == 0:
            letters[piece.style.angle] += len(piece.text)
    return max(letters, key=letters.__getitem__, default=0)


def pieces_of(text_page: Any) -> Iterator[GlyphRun]:
    codes = [raw.FPDFText_GetUnicode(text_page, at) for at in range(text_page.count_chars())]
    text_page = text_page.raw
    styles: dict[bytes, GlyphStyle] = {}
    start, owner, is_spaced, is_apart = 0, b"", False, False
    for at, code in enumerate([*codes, 0x20]):
        now = b"" if code in SPACES else bytes(raw.FPDFText_GetTextObject(text_page, at))
        if now != owner:
            if owner:
                if owner not in styles:
                    styles[owner] = _style(text_page, start, owner)
                style = styles[owner]
                if text := _text(codes[start:at], style.font):
                    box, origin = _place(text_page, start, at - 1, style.angle)
                    if all(map(math.isfinite, (*box, *origin, style.size))):
                        yield GlyphRun(text, style, box, origin, is_spaced, is_apart)
                    is_spaced = is_apart = False
            start, owner = at, now
        if not now and at < len(codes):
            is_apart = True
            is_spaced = is_spaced or raw.FPDFText_IsGenerated(text_page, at) == 0


def _text(codes: list[int], font: str) -> str:
    text = "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes])
    if not text.isascii():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if named := SYMBOL_FONT.search(font):
        name = " ".join(filter(None, named.groups())) or named[0]
        codes_of_font = SYMBOL_CODE if name.lower() == "symbol" else DINGBAT_CODE
        text = codes_of_font.sub(lambda code: symbol(name, ord(code[0])), text)
    return text.translate(RESPELT).strip()


def _place(text_page: Any, first: int, last: int, angle: int) -> tuple[Box, tuple[float, float]]:
    a, b, x, y = raw.FS_RECTF(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetLooseCharBox(text_page, first, a)
    raw.FPDFText_GetLooseCharBox(text_page, last, b)
    raw.FPDFText_GetCharOrigin(text_page, first, x, y)
    edges = min(a.left, b.left), min(a.bottom, b.bottom), max(a.right, b.right), max(a.top, b.top)
    return turned_box(*edges, angle), (x.value, y.value)


def _style(text_page: Any, at: int, drawing: bytes) -> GlyphStyle:
    matrix, name, flags = raw.FS_MATRIX(), ctypes.create_string_buffer(128), ctypes.c_int()
    raw.FPDFText_GetMatrix(text_page, at, matrix)
    raw.FPDFText_GetFontInfo(text_page, at, name, len(name), flags)
    red, green, blue, opacity = (ctypes.c_uint(255 * (channel == 3)) for channel in range(4))
    raw.FPDFText_GetFillColor(text_page, at, red, green, blue, opacity)
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text_page, at))
    font = name.value.decode("latin-1")
    size = abs(raw.FPDFText_GetFontSize(text_page, at)) * math.hypot(matrix.c, matrix.d)
    angle = (
        math.degrees(math.atan2(matrix.b, matrix.a)) if math.isfinite(matrix.a + matrix.b) else 0
    )
    # A recognised scan is always a little askew.
    square = round(angle / 90) * 90
    return GlyphStyle(
        CharacterFormat(
            bold=BOLD_FONT.search(font) is not None,
            italic=bool(flags.value & ITALIC_FLAG) or "italic" in font.lower(),
            colour=WHITE if min(red.value, green.value, blue.value) >= NEARLY_WHITE else "",
        ),
        font,
        max(size, 1.0),
        (square if abs(angle - square) < 5 else round(angle)) % 360,
        min(red.value, green.value, blue.value) > PALEST_GREY
        and mode == raw.FPDF_TEXTRENDERMODE_FILL,
        mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or not opacity.value,
        drawing,
    )

"""Plain text as a document."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from stetline.document.model import OBJECT, Document, Paragraph, Span, Story, StoryKind
from stetline.formats import limits
from stetline.formats.unwrapping import unwrap

# The UTF-32 mark begins with the UTF-16 one, so it is tried first.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
WINDOWS_PAGES = [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 950)] + ["gbk"]
# Detectors mistake a few accents and pound signs for other alphabets, so text with less than
# this share of bytes outside ASCII is taken as Western.
WESTERN_SHARE = 0.3
# Of the letters outside ASCII, the share that may be stray bytes in UTF-8. Text of a two-byte
# code page spells some UTF-8 by chance, so the share is well under half.
MIXED_SHARE = 0.35
STRAY_BYTE = re.compile("[\udc80-\udcff]")
CONTROL_RANGES = "\x00-\x08\x0e-\x1b"
CONTROLS = re.compile(f"[{CONTROL_RANGES}]")
STRAY_SHARE = 0.02  # of characters that may be controls in text; in random bytes it is 0.09
UNUSABLE = re.compile(f"[{CONTROL_RANGES}\ud800-\udfff{OBJECT}\ufffe\uffff]")
PADDING = "\x1a\0"  # DOS programs end a file with one, and some exports fill it out with the other
STRAY_MARK = re.compile("^\ufeff", re.MULTILINE)  # files that were joined keep one each


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # the encoding, where the bytes left it open


def decode(data: bytes) -> Decoded | None:
    """The text that the bytes spell, or None if they are not text."""
    marked = next((name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark)), "")
    decoded = _as(data, marked or _unmarked_utf_16(data) or "utf-8")
    if decoded is None and not marked:
        decoded = _in_mostly_utf_8(data) or _in_code_page(data)
    if decoded is None:
        return None
    text = decoded.text.rstrip(PADDING)
    is_only_padding = bool(decoded.text) and not text
    is_binary = CONTROLS.subn("", text)[1] > STRAY_SHARE * len(text)
    return None if is_only_padding or is_binary else decoded


def _as(data: bytes, encoding: str, guess: str = "") -> Decoded | None:
    try:
        return Decoded(data.decode(encoding), guess)
    except UnicodeDecodeError:
        return None


def _unmarked_utf_16(data: bytes) -> str:
    """In UTF-16, every other byte of mostly Latin text is zero."""
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return ""


def _in_mostly_utf_8(data: bytes) -> Decoded | None:
    """As a file is after an old editor has added a pound sign to it."""
    text = data.decode(errors="surrogateescape")
    strays = STRAY_BYTE.subn("", text)[1]
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if strays > MIXED_SHARE * beyond_ascii:
        return None
    mended = STRAY_BYTE.sub(
        lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252", "replace"), text
    )
    return Decoded(mended, "UTF-8 and Windows-1252")


def _in_code_page(data: bytes) -> Decoded | None:
    beyond_ascii = len(data.translate(None, bytes(range(128))))
    western = _as(data, "cp1252", "Windows-1252")
    if western is not None and beyond_ascii < WESTERN_SHARE * len(data):
        return western
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=WINDOWS_PAGES).best()
    if best is None:
        return western
    return Decoded(str(best), best.encoding.replace("cp", "Windows-"))


def text_document(text: str, name: str, path: Path | None, guess: str = "") -> Document:
    limits.WORDS.check(len(text.split(maxsplit=limits.WORDS.most)))
    text = UNUSABLE.sub("\ufffd", STRAY_MARK.sub("", text).rstrip(PADDING))
    paragraphs, was_wrapped = unwrap(text)
    limits.PARAGRAPHS.check(len(paragraphs))
    body = Story(StoryKind.BODY, tuple(Paragraph(p, (Span(0, len(p)),)) for p in paragraphs))
    notice = f"It was read as {guess} text. If any letters look wrong, save it as UTF-8."
    notices = (notice,) if guess else ()
    return Document(name, body, path=path, notices=notices, was_wrapped=was_wrapped)

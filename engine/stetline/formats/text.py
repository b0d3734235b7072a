"""Plain text as a document."""

import codecs
import re
from pathlib import Path

from stetline.document.model import OBJECT, Document, Paragraph, Span, Story, StoryKind
from stetline.formats.unwrapping import paragraph_texts

# The UTF-32 mark begins with the UTF-16 one, so it is tried first.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
CONTROLS = re.compile("[\x00-\x06\x0e-\x19\x1b-\x1d]")
SURROGATES = re.compile("[\ud800-\udfff]")


def decode(data: bytes) -> str | None:
    """The text that the bytes spell, or None if they are not text."""
    marked = [name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return None if CONTROLS.search(text) else text
    return None


def text_document(text: str, name: str, path: Path | None) -> Document:
    text = SURROGATES.sub("\ufffd", text.removeprefix("\ufeff")).replace(OBJECT, "\ufffd")
    blocks = tuple(Paragraph(words, (Span(0, len(words)),)) for words in paragraph_texts(text))
    return Document(name, Story(StoryKind.BODY, blocks), path=path)

"""Plain text as a document."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from stetline.document.model import OBJECT, Document, Paragraph, Span, Story, StoryKind
from stetline.formats import limits
from stetline.formats.unwrapping import unwrap

# Those that documents are saved in. Given the DOS, Mac and mainframe ones too, the library takes
# one short Western paragraph in fifteen for them.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("iso8859-2", "iso8859-13", "koi8-r", "euc-jp", "iso2022_jp_2", "gb18030", "big5"),
)
NAMES = {"euc_jis_2004": "EUC-JP", "big5hkscs": "Big5", "iso2022_jp_2": "ISO-2022-JP"}
UNUSABLE = re.compile(f"[\x00-\x08\x0e-\x1b\ud800-\udfff{OBJECT}\ufffe\uffff]")
PADDING = "\x1a\0"  # DOS programs end a file with one, and some exports fill it out with the other
STRAY_MARK = re.compile("^\ufeff", re.MULTILINE)  # files that were joined keep one each


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...] = ()  # they name the encoding, unless it is Unicode


@dataclass(frozen=True, eq=False)
class TextDocument(Document):
    source: str = field(default="", repr=False)  # as it is laid out, which a transcript needs


def decode(data: bytes) -> Decoded | None:
    """The text that the bytes spell, or None if they are not text."""
    import chardet

    encoding = chardet.detect(
        data.rstrip(PADDING.encode()),
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=ENCODINGS,
        no_match_encoding=None,
        empty_input_encoding=None if data else "utf-8",
    )["encoding"]
    if encoding is None:
        return None
    text = data.decode(encoding, "replace")
    if encoding.startswith("utf") or text.isascii():
        return Decoded(text)
    name = NAMES.get(encoding) or encoding.upper().replace("CP", "Windows-").replace("ISO", "ISO-")
    notice = f"It was read as {name} text. If any letters look wrong, save it as UTF-8."
    return Decoded(text, (notice,))


def text_document(
    text: str, name: str, path: Path | None, notices: tuple[str, ...] = ()
) -> Document:
    limits.WORDS.check(len(text.split(maxsplit=limits.WORDS.most)))
    text = UNUSABLE.sub("\ufffd", STRAY_MARK.sub("", text).rstrip(PADDING))
    paragraphs, was_wrapped = unwrap(text)
    limits.PARAGRAPHS.check(len(paragraphs))
    body = Story(StoryKind.BODY, tuple(Paragraph(p, (Span(0, len(p)),)) for p in paragraphs))
    return TextDocument(
        name, body, path=path, notices=notices, was_wrapped=was_wrapped, source=text
    )

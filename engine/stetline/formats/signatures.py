"""Knowing by their content the formats that are not read."""

import re

from stetline.formats import refusals
from stetline.formats.refusals import Refusal

ZIP = b"PK\x03\x04"
EMPTY_ZIP = b"PK\x05\x06"
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
OWNER_FILE_BYTES = 512  # Word's are 162 bytes; a longer "~$" file is judged by its content
MARKUP_HEAD = 4096  # characters in which a root element is looked for

# A compound file names its streams in UTF-16. An encrypted DOCX is a compound file too.
STREAMS = {
    "EncryptedPackage": refusals.PASSWORD,
    "__substg1.0_": "This is an Outlook message. Save its attachment and choose that.",
    "WordDocument": refusals.other_format("a Word 97–2003 document (.doc)"),
    "Workbook": refusals.EXCEL,
    "PowerPoint Document": refusals.POWERPOINT,
}
BINARY = {
    b"%PDF-": refusals.other_format("a PDF"),
    b"{\\rtf": refusals.other_format("a Rich Text (RTF) file"),
    b"\xffWPC": refusals.other_format("a WordPerfect document"),
}
MARKUP = {
    r"<\?xml.*(<\?mso-application|<pkg:package|<w:wordDocument)": "a Word XML (Flat XML) file",
    r"<\?xml.*<office:document": "an OpenDocument (ODT) file",
    r"(<[?!][^>]*>\s*)*<(!doctype html|html|head|body)\b": "a web page (HTML)",
    r"MIME-Version:.*multipart/related": "a single-file web page (MHTML)",
}


def refuse_other_binary(name: str, data: bytes) -> None:
    if name.startswith("~$") and len(data) <= OWNER_FILE_BYTES:
        raise Refusal(refusals.OWNER_FILE)
    if data.startswith(COMPOUND_FILE):
        causes = (cause for stream, cause in STREAMS.items() if stream.encode("utf-16-le") in data)
        raise Refusal(next(causes, refusals.DAMAGED))
    for signature, cause in BINARY.items():
        if data[:MARKUP_HEAD].lstrip().startswith(signature):
            raise Refusal(cause)


def refuse_markup(text: str) -> None:
    head = text[:MARKUP_HEAD].lstrip()
    for pattern, name in MARKUP.items():
        if re.match(pattern, head, re.DOTALL | re.IGNORECASE):
            raise Refusal(refusals.other_format(name))

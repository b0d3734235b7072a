"""Knowing a file's format by its content, and refusing those that are not read."""

import io
import re
import zipfile
import zlib
from enum import Enum

from stetline.formats import limits, refusals
from stetline.formats.refusals import Refusal

WORD_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
DOCUMENT_SUFFIXES = (*WORD_SUFFIXES, ".pdf", ".doc", ".rtf", ".odt", ".txt")
SCAN_SUFFIXES = (".tif", ".tiff", ".jpg", ".jpeg", ".png")
ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
OWNER_FILE_BYTES = 512  # Word's are 162 bytes; a longer "~$" file is judged by its content
HEAD = 4096  # bytes or characters in which a signature is looked for
# Mail and web servers leave bytes before the header, which PDF readers skip.
PDF_HEADER = re.compile(rb"\s*%PDF-|.{0,1024}%PDF-\d\.\d\s*(%|\d+ \d+ obj)", re.DOTALL)
DOC_FLAGS, DOC_ENCRYPTED = 11, 0x01  # a byte of the WordDocument stream, and its fEncrypted bit
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
MAIL_HEAD = 2**18  # servers add tens of kilobytes of headers
MAIL_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
ADDRESSED = re.compile(rb"^(From|To|Subject|Received):", re.IGNORECASE | re.MULTILINE)
# A letter or a notice may open with “From:” and “To:”, but nobody types these.
BY_MAIL_PROGRAM = re.compile(
    rb"^(MIME-Version:\s*1|(Message-ID|Return-Path):\s*<|Content-Type:\s*(text|multipart)/)",
    re.IGNORECASE | re.MULTILINE,
)

OTHER_STREAMS = {
    "Workbook": refusals.EXCEL,
    "PowerPoint Document": refusals.POWERPOINT,
}
OTHER_BINARIES = {
    (b"\xffWPC",): refusals.other_format("a WordPerfect document"),
    (b"GIF87a", b"GIF89a"): refusals.PICTURE,
}
MARKUP = {
    r"<\?xml.*(<\?mso-application|<pkg:package|<w:wordDocument)": "a Word XML (Flat XML) file",
    r"<\?xml.*<office:document": "a flat OpenDocument (FODT) file",
    r"(<[?!][^>]*>\s*)*<(!doctype html|html|head|body)\b": "a web page (HTML)",
    r"MIME-Version:.*multipart/related": "a single-file web page (MHTML)",
}


class Format(Enum):
    DOCX = "a Word document"
    PROTECTED_DOCX = "a password-protected Word document"
    PDF = "a PDF"
    IMAGE = "a picture"
    DOC = "a Word 97–2003 document (.doc)"
    RTF = "a Rich Text (RTF) file"
    ODT = "an OpenDocument (ODT) file"
    EML = "an email"
    MSG = "an Outlook message"


MAIL = (Format.EML, Format.MSG)
PRINTED = (Format.PDF, Format.IMAGE)


def format_of(name: str, data: bytes) -> Format | None:
    """None for a file with no signature, which may be plain text."""
    if data.startswith(ZIP):
        return _in_archive(data)
    if name.startswith("~$") and len(data) <= OWNER_FILE_BYTES:
        raise Refusal(refusals.OWNER_FILE)
    if data.startswith(COMPOUND_FILE):
        return _in_compound_file(name, data)
    if data.startswith(PICTURES):
        return Format.IMAGE
    if _is_mime(name, data):
        return Format.EML
    if PDF_HEADER.match(data[:HEAD]):
        return Format.PDF
    if data[:HEAD].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return Format.RTF
    for signatures, cause in OTHER_BINARIES.items():
        if data.startswith(signatures):
            raise Refusal(cause)
    return None


def refuse_markup(text: str) -> None:
    head = text[:HEAD].lstrip()
    for pattern, name in MARKUP.items():
        if re.match(pattern, head, re.DOTALL | re.IGNORECASE):
            raise Refusal(refusals.other_format(name))


def _is_mime(name: str, data: bytes) -> bool:
    headers = MAIL_HEADERS.match(data[:MAIL_HEAD].removeprefix(b"\xef\xbb\xbf").lstrip())
    if not (headers and ADDRESSED.search(headers[0])):
        return False
    return bool(BY_MAIL_PROGRAM.search(headers[0])) or name.lower().endswith(".eml")


def _in_archive(data: bytes) -> Format:
    """Any archive but an ODT goes to the Word reader, which says what else it is."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "mimetype" not in archive.namelist():
                return Format.DOCX
            limits.check_archive(archive.infolist())
            with archive.open("mimetype") as kind:
                if b"opendocument.text" not in kind.read(HEAD):
                    return Format.DOCX
            with archive.open("content.xml") as content:
                head = content.read(HEAD).replace(b"\0", b"")
    except (*ZIP_ERRORS, KeyError):
        raise Refusal(refusals.DAMAGED) from None
    if b"<!DOCTYPE" in head:
        raise Refusal(refusals.DOCTYPE)
    if b"<office:document-content" not in head:  # a password encrypts each part on its own
        raise Refusal(refusals.ENCRYPTED)
    return Format.ODT


def _in_compound_file(name: str, data: bytes) -> Format:
    from olefile import OleFileIO

    damaged = refusals.DAMAGED_MAIL if name.lower().endswith(".msg") else refusals.DAMAGED
    try:
        with OleFileIO(io.BytesIO(data)) as file:
            streams = {path[0] for path in file.listdir()}
            header = (
                file.openstream("WordDocument").read(HEAD) if "WordDocument" in streams else b""
            )
    except Exception:  # the library raises many kinds on a damaged file
        raise Refusal(damaged) from None
    if "__properties_version1.0" in streams:
        return Format.MSG
    if "EncryptedPackage" in streams:
        return Format.PROTECTED_DOCX
    if len(header) <= DOC_FLAGS:
        causes = (cause for stream, cause in OTHER_STREAMS.items() if stream in streams)
        raise Refusal(next(causes, damaged))
    # Converting it would put its decrypted text on the disk.
    if header[DOC_FLAGS] & DOC_ENCRYPTED:
        raise Refusal(refusals.not_converted(Format.DOC.value, "and is password-protected"))
    if streams.isdisjoint(("0Table", "1Table")):
        raise Refusal(refusals.not_converted(Format.DOC.value, "but is damaged or older still"))
    return Format.DOC

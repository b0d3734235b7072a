"""Lists what is in an email, and chooses the document to read."""

import io
import mimetypes
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import PurePath
from typing import NamedTuple

from stetline.document.readable import counted
from stetline.formats import limits, refusals
from stetline.formats.mail.message import Attachment, Message
from stetline.formats.mail.mime import read_mime
from stetline.formats.refusals import Refusal, SeveralAttached
from stetline.formats.signatures import DOCUMENT_SUFFIXES, MAIL, PICTURES, Format, format_of

BODY, FORWARDED_BODY = "body", "forwarded body"
DEEPEST = 20  # messages, one inside another
NARROWEST_PAGE = 750  # pixels
PAGE_SHAPES = 1.2, 1.7  # length to width: from Letter paper to Legal
LOGO_BYTES = 150_000  # a photograph of part of a page is larger
SMALL_PICTURE_BYTES = 15_000
TRANSCRIPT_SUFFIXES = (".vtt", ".srt", ".sbv")
# Cards, invitations, digital signatures, and what mail programs attach of their own accord.
INCIDENTAL = re.compile(r".*\.(vcf|ics|p7s|asc|sig|emz|wmz|mso|thmx)|ATT\d+\.(txt|html?)", re.I)
PASTED_PICTURE = re.compile(r"(image\d*|.*logo.*|outlook-.*)\.\w+", re.I)
SEALED = re.compile(r"smime\.p7m|.*\.rpmsg", re.I)
UNFIT_FOR_A_PATH = re.compile(r'[\\/:*?"<>|]')


class MailRole(Enum):
    DOCUMENT = auto()
    UNREADABLE = auto()  # it may well be the document: a parcel that is not opened
    PICTURE = auto()  # in the text, and large: a banner, or perhaps a photograph of a page
    OTHER = auto()
    TEXT = auto()  # of a message itself


class MailItem(NamedTuple):
    name: str  # no other in the email has it
    data: bytes
    role: MailRole


def items_in(data: bytes, kind: Format) -> list[MailItem]:
    """Those of forwarded messages too. A file that is attached twice is listed once."""
    try:
        found = list(_items(_message(data, kind), 0))
    except Refusal:
        raise
    except Exception:  # both libraries raise many kinds on a damaged message
        raise Refusal(refusals.DAMAGED_MAIL) from None
    limits.PARTS.check(len(found))
    items, counts = dict[str, MailItem](), dict[str, int]()
    for item in dict.fromkeys(found):
        name, own = item.name, PurePath(item.name)
        while name in items:
            counts[item.name] = counts.get(item.name, 1) + 1
            name = f"{own.stem} ({counts[item.name]}){own.suffix}"
        items[name] = item._replace(name=name)
    return list(items.values())


def candidates(items: Sequence[MailItem]) -> list[MailItem]:
    """Neither a draft nor a covering note is read unasked in place of a scan."""
    ranks = ((MailRole.DOCUMENT, MailRole.UNREADABLE), (MailRole.PICTURE,), (MailRole.TEXT,))
    return next(filter(None, ([each for each in items if each.role in rank] for rank in ranks)), [])


def chosen(items: Sequence[MailItem], name: str) -> MailItem:
    """The one with this name or, given none, the only one that could be meant."""
    if name:
        found = [each for each in items if each.name == unicodedata.normalize("NFC", name)]
        if not found:
            raise Refusal(refusals.not_attached(name, [each.name for each in items]))
    elif not (found := candidates(items)):
        raise Refusal(refusals.EMPTY_MAIL)
    if len(found) > 1:
        raise SeveralAttached([each.name for each in found])
    return found[0]


def notices_on(used: MailItem, items: Sequence[MailItem]) -> tuple[str, ...]:
    """They name neither the email nor its other attachments, since they go out with exports."""
    if used.role is MailRole.TEXT:
        whose = "the email" if used.name == BODY else "a message forwarded in the email"
        source = f"It is the text of {whose}, without any formatting such as strike-through."
    else:
        source = "It is an attachment of an email."
    if others := sum(each is not used and each.role is not MailRole.TEXT for each in items):
        noun = "attachment" if used.role is MailRole.TEXT else "other attachment"
        source += (
            f" The email’s {counted(others, noun)} {'were' if others > 1 else 'was'} not read."
        )
    return (source,)


def _message(data: bytes, kind: Format) -> Message:
    limits.MAIL.check(len(data))
    if kind is Format.EML:
        return read_mime(data)
    from stetline.formats.mail.outlook import read_outlook

    return read_outlook(data)


def _items(message: Message, depth: int) -> Iterator[MailItem]:
    if depth > DEEPEST:
        raise Refusal(refusals.too_large(f"{DEEPEST} messages, one inside another"))
    if message.text.strip():
        text = message.text.encode("utf-8", "replace")
        yield MailItem(FORWARDED_BODY if depth else BODY, text, MailRole.TEXT)
    for attachment in message.attachments:
        name = _name(attachment)
        try:
            kind = format_of(name, attachment.data)
        except Refusal:  # It is said again if this one is chosen.
            kind = None
        if attachment.media_type == "multipart/signed":  # how Outlook keeps a signed message
            yield from _items(read_mime(attachment.data), depth + 1)
        elif kind is not None and kind in MAIL:
            yield from _items(_message(attachment.data, kind), depth + 1)
        elif SEALED.fullmatch(name) or attachment.media_type.endswith("pkcs7-mime"):
            raise Refusal(refusals.ENCRYPTED_MAIL)
        elif role := _role(name, attachment, kind):
            yield MailItem(name, attachment.data, role)
    for forwarded in message.forwarded:
        yield from _items(forwarded, depth + 1)


def _name(attachment: Attachment) -> str:
    """The sender chose it, so it is made safe to show, and to suggest as a file's name."""
    name = unicodedata.normalize("NFC", " ".join(attachment.name.split()))
    name = UNFIT_FOR_A_PATH.sub("_", "".join(filter(str.isprintable, name)))[-200:].strip(". ")
    return name or f"attachment{mimetypes.guess_extension(attachment.media_type) or ''}"


def _role(name: str, attachment: Attachment, kind: Format | None) -> MailRole | None:
    """None for a logo and the like."""
    data, suffix = attachment.data, PurePath(name).suffix.lower()
    if INCIDENTAL.fullmatch(name) or attachment.media_type.endswith("-signature"):
        return None
    if suffix in (*DOCUMENT_SUFFIXES, *TRANSCRIPT_SUFFIXES) or _is_document(data, kind, suffix):
        return MailRole.DOCUMENT
    if data.startswith(PICTURES) or attachment.media_type.startswith("image/"):
        if suffix in (".tif", ".tiff") or _is_like_a_page(data):
            return MailRole.DOCUMENT
        if attachment.is_inline or PASTED_PICTURE.fullmatch(name):
            return MailRole.PICTURE if len(data) >= LOGO_BYTES else None
        return MailRole.DOCUMENT if len(data) >= SMALL_PICTURE_BYTES else None
    is_parcel = suffix in (".zip", ".eml", ".msg") or name.lower() == "winmail.dat"
    return MailRole.UNREADABLE if is_parcel else MailRole.OTHER


def _is_like_a_page(data: bytes) -> bool:
    """In black and white, a page takes no more bytes than a logo. Only the header is read."""
    from stetline.formats.scans.sources import KINDS

    try:
        with KINDS[data[:2]](io.BytesIO(data)) as picture:
            shorter, longer = sorted(picture.size)
    except Exception:  # It is of another kind, or damaged, for which Pillow raises many kinds.
        return False
    return shorter >= NARROWEST_PAGE and PAGE_SHAPES[0] < longer / shorter < PAGE_SHAPES[1]


def _is_document(data: bytes, kind: Format | None, suffix: str) -> bool:
    """By its content. Workbooks and slides are packed and protected just as Word files are."""
    if kind is Format.PROTECTED_DOCX:
        return not suffix.startswith((".xl", ".pp"))
    if kind is Format.DOCX:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return any(name.startswith("word/") for name in archive.namelist())
    return kind is not None and not data.startswith(PICTURES)

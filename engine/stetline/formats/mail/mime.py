"""Reads an .eml file."""

import re
from base64 import b64decode
from email import errors, message_from_bytes, policy
from email.message import Message as MimePart

from stetline.formats import limits, refusals
from stetline.formats.mail.html_text import html_text
from stetline.formats.mail.message import Attachment, Message
from stetline.formats.refusals import Refusal
from stetline.formats.text import decode

# The parser notes these and carries on, though some of the message is lost.
LOSSES = (
    errors.NoBoundaryInMultipartDefect,
    errors.StartBoundaryNotFoundDefect,
    errors.CloseBoundaryNotFoundDefect,
    errors.MissingHeaderBodySeparatorDefect,
    errors.InvalidBase64LengthDefect,
)
TEXT_TYPES = ("text/plain", "text/html")
# Mail programs write Windows' quotation marks and dashes under these labels.
WINDOWS_WESTERN = ("iso-8859-1", "latin1")
SOFT_BREAK = re.compile(r"(?<!^--) \r?\n(?=[^\r\n])", re.MULTILINE)  # of format=flowed


def read_mime(data: bytes) -> Message:
    limits.PARTS.check(data.count(b"\n--"))
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    return _message(message_from_bytes(data, policy=policy.default))


def _message(root: MimePart) -> Message:
    message = Message()
    message.text = _gather(root, message)
    return message


def _gather(part: MimePart, message: Message) -> str:
    """Returns the part's share of the text, and adds all else that it holds to the message."""
    kind, data = part.get_content_type(), part.get_payload(decode=True)
    has_stray_part = "Content-Type:" in f"{part.preamble}{part.epilogue}"
    if has_stray_part or any(isinstance(defect, LOSSES) for defect in part.defects):
        raise Refusal(refusals.DAMAGED_MAIL)
    if kind == "multipart/encrypted":
        raise Refusal(refusals.ENCRYPTED_MAIL)
    if not isinstance(data, bytes):
        inner = [each for each in part.get_payload() if isinstance(each, MimePart)]
        if kind in ("message/rfc822", "message/global"):
            message.forwarded += (_forwarded(part, each) for each in inner)
            return ""
        texts = [text for each in inner if (text := _gather(each, message)).strip()]
        # Of alternatives, the last is the one that a mail program shows.
        return "\n\n".join(texts[-1:] if kind == "multipart/alternative" else texts)
    name, disposition = part.get_filename(""), part.get_content_disposition()
    if kind in TEXT_TYPES and not name and disposition != "attachment":
        return _text(part, data)
    is_inline = disposition != "attachment" or "Content-ID" in part
    message.attachments.append(Attachment(name, data, kind, is_inline))
    return ""


def _forwarded(wrapper: MimePart, inner: MimePart) -> Message:
    """The standard forbids base64 here, so the parser does not undo it, but some senders use it."""
    if str(wrapper.get("Content-Transfer-Encoding", "")).strip().lower() == "base64":
        return read_mime(b64decode(str(inner.get_payload())))
    return _message(inner)


def _text(part: MimePart, data: bytes) -> str:
    limits.TEXT.check(len(data))
    charset = part.get_content_charset("utf-8")
    try:
        text = data.decode("cp1252" if charset in WINDOWS_WESTERN else charset)
    except (LookupError, UnicodeError):
        if (decoded := decode(data)) is None:
            raise Refusal(refusals.DAMAGED_MAIL) from None
        text = decoded.text
    if part.get_content_subtype() == "html":
        return html_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        return SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
    return text

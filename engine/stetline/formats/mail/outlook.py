"""Reads an Outlook .msg file."""

import io

from olefile import OleFileIO
from oxmsg.domain import constants as ids
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from stetline.formats import limits, refusals
from stetline.formats.mail.html_text import html_text
from stetline.formats.mail.message import Attachment, Message
from stetline.formats.refusals import Refusal

# Bytes before the first property. The library's own Message does not open an attached message.
TOP_HEADER, FORWARDED_HEADER, ATTACHMENT_HEADER = 32, 24, 8
FORWARDED = "__substg1.0_3701000D"
ATTACHMENT_COUNT = slice(20, 24)  # of the header
SHORT_NAME, CONTENT_ID = 0x3704, 0x3712
ATTACH_METHOD_MESSAGE = 5


def read_outlook(data: bytes) -> Message:
    with OleFileIO(io.BytesIO(data)) as file:
        entries = [each for each in file.direntries if each and each is not file.root]
        limits.UNPACKED.check(sum(each.size for each in entries))
        harmless = len(file.parsing_issues)
        root = Storage.from_ole(file)
        if len(file.parsing_issues) > harmless:  # a stream was cut short
            raise Refusal(refusals.DAMAGED_MAIL)
    return _message(root, TOP_HEADER)


def _message(storage: Storage, header: int) -> Message:
    message = Message(_text(Properties(storage, header)))
    attached = list(storage.iter_attachment_storages())
    limits.PARTS.check(len(attached))
    if len(attached) < int.from_bytes(storage.properties_stream_bytes[ATTACHMENT_COUNT], "little"):
        raise Refusal(refusals.DAMAGED_MAIL)
    for each in attached:
        properties = Properties(each, ATTACHMENT_HEADER)
        if properties.int_prop_value(ids.PID_ATTACH_METHOD) == ATTACH_METHOD_MESSAGE:
            inner = {inner.name: inner for inner in each.storages}[FORWARDED]
            message.forwarded.append(_message(inner, FORWARDED_HEADER))
            continue
        name = _string(properties, ids.PID_ATTACH_LONG_FILENAME) or _string(properties, SHORT_NAME)
        data = properties.binary_prop_value(ids.PID_ATTACH_DATA_BINARY) or b""
        kind = _string(properties, ids.PID_ATTACH_MIME_TAG).lower()
        is_inline = bool(_string(properties, CONTENT_ID))
        message.attachments.append(Attachment(name, data, kind, is_inline))
    return message


def _text(properties: Properties) -> str:
    if html := properties.binary_prop_value(ids.PID_HTML):
        limits.TEXT.check(len(html))
        return html_text(html.decode(properties.body_encoding, "replace"))
    return _string(properties, ids.PID_BODY) or html_text(_string(properties, ids.PID_BODY_HTML))


def _string(properties: Properties, key: int) -> str:
    return (properties.str_prop_value(key) or "").rstrip("\0")

"""What an email holds, whichever format it was saved in."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Attachment(NamedTuple):
    name: str
    data: bytes
    media_type: str = ""
    is_inline: bool = False  # shown within the message's text


@dataclass
class Message:
    text: str = ""
    attachments: list[Attachment] = field(default_factory=list)
    forwarded: list["Message"] = field(default_factory=list)

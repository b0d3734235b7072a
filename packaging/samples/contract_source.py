"""Read one version out of the text that holds both. The text's head explains its marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_OLD_WORDS = re.compile(r"\[-(.*?)-\]")
_NEW_WORDS = re.compile(r"\{\+(.*?)\+\}")


@dataclass(frozen=True)
class Line:
    style: str
    text: str


def read_version(source: str, version: int) -> Iterator[Line]:
    kept, dropped = (_OLD_WORDS, _NEW_WORDS) if version == 1 else (_NEW_WORDS, _OLD_WORDS)
    own_prefix, other_prefix = ("- ", "+ ") if version == 1 else ("+ ", "- ")
    for line in source.splitlines():
        if line and not line.startswith(("#", other_prefix)):
            style, text = line.removeprefix(own_prefix).split(": ", 1)
            yield Line(style, kept.sub(r"\1", dropped.sub("", text)))

"""Read one version out of the text that holds them all. The text's head explains its marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

VERSIONS = (1, 2, 3)
TRACKED_VERSION = 2

_UNTRACKED = re.compile(r"\{(\d) (.*?) => (.*?)\}")
# Each mark, what it leaves in the tracked version, and what in the others.
_TRACKED = (
    (re.compile(r"\[-(.*?)-\]"), r"<del>\1</del>", r"\1"),
    (re.compile(r"\{\+(.*?)\+\}"), r"<ins>\1</ins>", ""),
    (re.compile(r"\{\*(.*?)\*\}"), r"<bold>\1</bold>", r"\1"),
)
_REVISIONS = {"+ ": "ins", "< ": "moveFrom", "> ": "moveTo"}


@dataclass(frozen=True)
class Line:
    style: str
    text: str
    revision: str = ""  # the element that tracks the whole paragraph or row


def read_version(source: str, version: int) -> Iterator[Line]:
    tracking = version == TRACKED_VERSION
    for line in source.splitlines():
        if not line or line.startswith("#"):
            continue
        revision = _REVISIONS.get(line[:2], "")
        if revision in ("ins", "moveTo") and not tracking:
            continue
        style, text = line[2 if revision else 0 :].split(": ", 1)
        text = _UNTRACKED.sub(lambda edit: edit[3 if int(edit[1]) == version else 2], text)
        yield Line(style, _marked(text, tracking=tracking), revision if tracking else "")


def accepted(lines: list[Line]) -> list[Line]:
    return [Line(x.style, _accepted(x.text)) for x in lines if x.revision != "moveFrom"]


def edited(lines: list[Line], edit: str, *, tracking: bool) -> list[Line]:
    new = _marked(edit, tracking=True)
    return _replaced(lines, _marked(edit, tracking=False), new if tracking else _accepted(new))


def commented(lines: list[Line], words: str, number: int) -> list[Line]:
    words = _marked(words, tracking=True)
    return _replaced(lines, words, f"<from {number}>{words}<to {number}>")


def _marked(text: str, *, tracking: bool) -> str:
    for mark, tracked, plain in _TRACKED:
        text = mark.sub(tracked if tracking else plain, text)
    return text


def _accepted(text: str) -> str:
    return re.sub(r"<del>.*?</del>|</?ins>", "", re.sub(r"</?bold>", "**", text))


def _replaced(lines: list[Line], old: str, new: str) -> list[Line]:
    if (count := sum(line.text.count(old) for line in lines)) != 1:
        raise ValueError(f"“{old}” stands {count} times, and must stand once.")
    return [replace(line, text=line.text.replace(old, new)) for line in lines]

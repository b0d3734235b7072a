"""Read one version out of the text that holds them all. The text's head explains its marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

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
        for mark, tracked, plain in _TRACKED:
            text = mark.sub(tracked if tracking else plain, text)
        yield Line(style, text, revision if tracking else "")

"""What the page shows on top of the comparison. Lines and offsets are as in `TextPosition`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from stetline.negotiation.answers import Decision


class OurWords(NamedTuple):
    """We strike the revised version's text from `start` to `end`, and put `text` after it."""

    start: int
    end: int
    text: str
    change: int | None  # the one that this counters


@dataclass(frozen=True)
class PageMarkup:
    decisions: Mapping[int, Decision] = field(default_factory=dict)  # by change
    untracked: frozenset[int] = frozenset()
    wording: Mapping[int, list[OurWords]] = field(default_factory=dict)  # by line

    def changes_unlike(self, other: "PageMarkup") -> set[int]:
        decided = {change for change, _ in self.decisions.items() ^ other.decisions.items()}
        return decided | (self.untracked ^ other.untracked)

    def lines_unlike(self, other: "PageMarkup") -> set[int]:
        lines = {*self.wording, *other.wording}
        return {line for line in lines if self.wording.get(line) != other.wording.get(line)}

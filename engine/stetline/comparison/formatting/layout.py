"""Gathers the differences that own no text, so that all of one kind are one change."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from stetline.comparison.formatting.differences import Difference
from stetline.document.model import Paragraph
from stetline.document.readable import counted


@dataclass(eq=False, slots=True)
class LayoutChange:
    name: str
    unit: str  # "paragraph", "cell"; empty for the whole document
    weighty: bool
    places: dict[Paragraph, None] = field(default_factory=dict)  # where each unit starts
    wordings: set[str] = field(default_factory=set)

    @property
    def summary(self) -> str:
        name = self.name[:1].upper() + self.name[1:]
        if not self.unit:
            return name
        first, *others = self.wordings
        is_plain = not (self.weighty or others) and "→" in first
        detail = f" ({first.removeprefix(self.name).strip()})" if is_plain else ""
        return f"{name}, {counted(len(self.places), self.unit)}{detail}"


class Layout:
    def __init__(self, light: bool) -> None:
        """Without `light`, only what has weight is kept."""
        self._light = light
        self._changes: dict[tuple[str, str, bool], LayoutChange] = {}
        self._at: defaultdict[Paragraph | None, list[LayoutChange]] = defaultdict(list)

    def note(self, found: Iterable[Difference], place: Paragraph | None, unit: str) -> None:
        for each in found:
            if each.weighty or self._light:
                key = each.wording if each.weighty else each.kind, unit, each.weighty
                change = self._changes.setdefault(key, LayoutChange(*key))
                change.wordings.add(each.wording)
                self._at[place].append(change)
                if place is not None:
                    change.places[place] = None

    def take(self, place: Paragraph | None) -> list[LayoutChange]:
        """What was noted at a paragraph, or for the whole document, since it was last asked."""
        return self._at.pop(place, [])

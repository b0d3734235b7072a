"""The paragraphs and items of one clause, as a citation such as “第2条第1項第3号” counts them."""

import re
from collections.abc import Sequence
from functools import cached_property

from stetline.contract.clauses.outline import OutlinePlace
from stetline.numbering.labels import LabelledNumber, labelled
from stetline.numbering.languages import narrowed
from stetline.numbering.series import counts_of, item_marker

# The first that a clause has numbers its paragraphs. Japanese has “1” for one, and “(1)” within it.
_PARAGRAPH_SHAPES = ("§", "1.", "①", "1")
_RUN_IN = re.compile(
    r"""(?:^|[。;:])\s{0,9}(\d\d?|[a-z])[.、\s] | (?<![\d§])(?<!\d\s)\((\w{1,3})\) | ([①-⑳])
      | (?:^|[,;:]\s)(\w{1,3})\)""",
    re.VERBOSE,
)
_LINE_LABEL = re.compile(r"\s*(§ ?\w+|\w+ \w+)")


def name_within(number: str) -> str:
    """The last part of a number, as a citation names it: "2" for “(二)”, “II.” and “4.2”."""
    core = narrowed(number).strip("().、 ").rpartition(".")[2]
    if (marker := item_marker(number)) and marker.value:
        return str(marker.value)
    counts = counts_of(core) if core.isupper() else ()
    return str(counts[0]) if counts else core.upper()


class ClauseParts:
    def __init__(self, extent: Sequence[OutlinePlace]) -> None:
        self.extent, self.holder = extent, extent[0]

    @cached_property
    def numbered(self) -> dict[str, OutlinePlace]:
        """At any depth. Where several have one name, the first."""
        return {name_within(each.number): each for each in self.extent[:0:-1] if each.number}

    @cached_property
    def paragraphs(self) -> dict[str, OutlinePlace]:
        """Those with a number of their own, such as “(2)” or “4.2”."""
        outer = [each for each in self.extent[:0:-1] if each.number and self._is_outer(each)]
        shapes = {each.series.shape for each in outer}
        shape = next((each for each in _PARAGRAPH_SHAPES if each in shapes), None)
        chosen = (each for each in outer if shape in (each.series.shape, None) or not each.is_item)
        return {name_within(each.number): each for each in chosen}

    def may_hold(self, part: LabelledNumber) -> bool:
        """Whether the part may be there without a number of its own, or run in."""
        if part.name in self._run_in:
            return True
        if part.key == "item":
            return not self.numbered
        return part.value is None or part.value <= max(self._unnumbered, 1)

    def _is_outer(self, place: OutlinePlace) -> bool:
        above = (each for each in place.ancestors() if each.number)
        return next(above, None) is self.holder

    @cached_property
    def _unnumbered(self) -> int:
        """How many paragraphs a reader counts, where they have no numbers."""
        if any(each.series.shape in ("§", "1.") for each in self.paragraphs.values()):
            return 0
        texts = (e.paragraph.text for e in self.extent if e is self.holder or not e.number)
        lines = (line.rstrip() for text in texts for line in narrowed(text).splitlines())
        return sum(line.endswith((".", "。", ":")) for line in lines)

    @cached_property
    def _run_in(self) -> set[str]:
        names = set()
        for place in self.extent:
            for line in narrowed(place.paragraph.text[place.text_start :]).splitlines():
                names |= {name_within("".join(found)) for found in _RUN_IN.findall(line)}
                if (opening := _LINE_LABEL.match(line)) and (label := labelled(opening[1])):
                    names.add(label.name)
        return names

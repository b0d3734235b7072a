"""Automatic clause numbers, which Word computes and does not store."""

import re
from dataclasses import dataclass, replace

from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    PARAGRAPH_PROPERTIES,
    RUN_PROPERTIES,
    VAL,
    Element,
    W,
    child,
    integer,
    is_on,
    value,
)
from stetline.formats.docx.styles.symbols import bullet
from stetline.numbering.numerals import spell

LEVELS = 9
PLACEHOLDER = re.compile(r"%([1-9])")


@dataclass(frozen=True, slots=True)
class Level:
    start: int
    format: str
    pattern: str  # "%1.%2", where %1 is the top level's count
    restarts_after: int  # a paragraph at any of this many top levels restarts this one
    legal: bool  # every count in the pattern is in figures
    caps: bool | None  # None where the paragraph mark decides
    style: str
    properties: Element | None
    source: Element


@dataclass(frozen=True, slots=True, eq=False)
class ListDefinition:
    """A w:num. Those that share an abstract definition count together."""

    list_id: int
    counter: int
    levels: dict[int, Level]
    overridden: frozenset[int]  # levels that start afresh when this list first uses them


class Numbering:
    def __init__(self, root: Element | None, style_lists: dict[str, int]) -> None:
        """`style_lists` gives the list that each numbering style names."""
        elements = [] if root is None else list(root)
        self.abstracts = {
            integer(e.get(W + "abstractNumId"), -1): e
            for e in elements
            if e.tag == W + "abstractNum"
        }
        self.lists = {integer(e.get(W + "numId"), 0): e for e in elements if e.tag == W + "num"}
        self._style_lists = style_lists
        self._definitions: dict[int, ListDefinition | None] = {0: None}

    def definition(self, num_id: int) -> ListDefinition | None:
        if num_id not in self._definitions:
            self._definitions[num_id] = self._define(num_id)
        return self._definitions[num_id]

    def _abstract_id(self, num_id: int) -> int:
        return integer(value(self.lists.get(num_id), "abstractNumId"), -2)

    def _follow_style_link(self, abstract_id: int) -> int:
        style = value(self.abstracts.get(abstract_id), "numStyleLink")
        if style is None:
            return abstract_id
        owners = (key for key, e in self.abstracts.items() if value(e, "styleLink") == style)
        named = self._abstract_id(self._style_lists.get(style, 0))
        if named in self.abstracts and value(self.abstracts[named], "numStyleLink") is None:
            return named
        return next(owners, abstract_id)

    def _define(self, num_id: int) -> ListDefinition | None:
        abstract_id = self._follow_style_link(self._abstract_id(num_id))
        if abstract_id not in self.abstracts:
            return None
        levels = {
            _depth(element): _level(element, _depth(element))
            for element in self.abstracts[abstract_id].iterchildren(W + "lvl")
        }
        overridden = set()
        for override in self.lists[num_id].iterchildren(W + "lvlOverride"):
            depth = _depth(override)
            element = child(override, W + "lvl")
            if element is not None and len(element):
                levels[depth] = _level(element, depth, levels.get(depth))
            start = value(override, "startOverride")
            if start is not None and depth in levels:
                levels[depth] = replace(levels[depth], start=integer(start, 0))
                overridden.add(depth)
        levels = {depth: level for depth, level in levels.items() if 0 <= depth < LEVELS}
        return ListDefinition(num_id, abstract_id, levels, frozenset(overridden))


def _depth(element: Element) -> int:
    return integer(element.get(W + "ilvl"), 0)


def _level(element: Element, depth: int, replaced: Level | None = None) -> Level:
    number_format = _number_format(element)
    pattern = value(element, "lvlText") or ""
    characters = child(element, RUN_PROPERTIES)
    if number_format == "bullet":
        fonts = child(characters, W + "rFonts")
        font = "" if fonts is None else fonts.get(W + "ascii") or fonts.get(W + "hAnsi", "")
        pattern = bullet(font, pattern)
    caps = child(characters, W + "caps")
    return Level(
        start=integer(value(element, "start"), replaced.start if replaced else 0),
        format=number_format,
        pattern=pattern,
        restarts_after=min(depth, integer(value(element, "lvlRestart"), depth)),
        legal=is_on(child(element, W + "isLgl")),
        caps=None if caps is None else is_on(caps),
        style=value(element, "pStyle") or "",
        properties=child(element, PARAGRAPH_PROPERTIES),
        source=element,
    )


def _number_format(level: Element) -> str:
    """Custom formats come in an mc:Choice, with plain figures as their fallback."""
    alternatives = child(level, ALTERNATE_CONTENT)
    for element in (level if alternatives is None else alternatives).iter(W + "numFmt"):
        return element.get(W + "format") or element.get(VAL, "decimal")
    return "decimal"


class Counters:
    """Where each list has got to in one flow of text."""

    def __init__(self) -> None:
        self._counts: dict[int, dict[int, int]] = {}
        self._started: set[tuple[ListDefinition, int]] = set()

    def advance(self, definition: ListDefinition, depth: int) -> str:
        """Count one more paragraph, and give its number."""
        levels = definition.levels
        counts = self._counts.setdefault(definition.counter, {})
        if depth in definition.overridden and (definition, depth) not in self._started:
            self._started.add((definition, depth))
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else levels[depth].start
        for other, level in levels.items():
            # A skipped level is used up: after an opening 1.1, the next top clause is 2.
            if other < depth:
                counts.setdefault(other, level.start)
            elif depth < level.restarts_after:
                counts.pop(other, None)
        own = levels[depth]

        def count_at(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            if index > depth or index not in levels:
                return ""
            number_format = levels[index].format
            if own.legal and number_format not in ("decimalZero", "none"):
                number_format = "decimal"
            return spell(counts[index], number_format)

        return PLACEHOLDER.sub(count_at, own.pattern).strip()

"""The formats in effect, once defaults, styles and direct formatting are laid over each other."""

from collections.abc import Container, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from stetline.document.formatting import NO_TRAITS, CharacterFormat, ParagraphFormat, Traits
from stetline.document.model import Stated
from stetline.formats.docx.markup import (
    RUN_PROPERTIES,
    Element,
    W,
    child,
    value,
)
from stetline.formats.docx.package.opening import WordPackage, parsed, related
from stetline.formats.docx.read.tracking import KINDS
from stetline.formats.docx.styles.definitions import APART, CellStyle, StyleDefinitions
from stetline.formats.docx.styles.lists import LEVELS, ListDefinition, Numbering
from stetline.formats.docx.styles.names import (
    HEADING,
    heading_level,
    style_lists,
    style_name,
)
from stetline.formats.docx.styles.properties import (
    PropertyValues,
    character_settings,
    paragraph_settings,
    stated_by,
)
from stetline.formats.docx.traits.any_properties import Layer, raw_key, traits_of

# Set in both a paragraph's style and a character style, these cancel out.
TOGGLES = ("b", "bCs", "i", "iCs", "strike", "caps", "smallCaps", "vanish")
UNSTATED = {"sz": 10.0, "font": "Times New Roman"}  # what Word uses where the defaults are silent
DEFINING_PARTS = {"styles": "styles", "numbering": "clause numbering", "theme": "theme"}
FONTS = {"fontAccented": "r.accented.font", "fontAsian": "r.asian.font", "fontCs": "r.complex.font"}


class RunStyle(NamedTuple):
    format: CharacterFormat
    stated: Stated = ()
    traits: Traits = NO_TRAITS
    stated_in_full: Stated = ()  # with what its properties hold in turn


@dataclass(frozen=True, slots=True, eq=False)
class InheritedStyle:
    """What the runs of a paragraph inherit, and the formats already worked out from that."""

    settings: PropertyValues
    layer: Layer = field(default_factory=dict)
    known: dict[object, RunStyle] = field(default_factory=dict)


class ParagraphStyle(NamedTuple):
    format: ParagraphFormat
    numbering: ListDefinition | None
    text: InheritedStyle
    traits: Traits
    stated: Stated


class Styles(StyleDefinitions):
    def __init__(
        self,
        root: Element | None,
        numbering: Element | None,
        theme: Element | None,
        accept: bool,
        mapping: Element | None = None,
    ) -> None:
        super().__init__(root, theme, accept, mapping)
        self._default_style = self._usual.get("paragraph", "")
        self._numbers: dict[object, RunStyle] = {}
        defaults = child(root, W + "docDefaults")
        self._character_defaults = ({} if defaults is None else UNSTATED) | self._characters_of(
            child(defaults, W + "rPrDefault")
        )
        self._paragraph_defaults = self._paragraphs_of(child(defaults, W + "pPrDefault"))
        self._defaults = child(defaults, W + "pPrDefault"), child(defaults, W + "rPrDefault")
        self.numbering = Numbering(numbering, style_lists(self.definitions))
        self._paragraphs: dict[object, ParagraphStyle] = {}
        self._text_styles: dict[object, InheritedStyle] = {}

    def paragraph(self, properties: Element | None, table: CellStyle) -> ParagraphStyle:
        key = table, _spelling(properties, APART)
        if (known := self._paragraphs.get(key)) is None:
            known = self._paragraphs[key] = self._resolve_paragraph(properties, table)
        return known

    def characters(self, properties: Element | None, inherited: InheritedStyle) -> RunStyle:
        key = _spelling(properties, KINDS)
        if (known := inherited.known.get(key)) is None:
            elements = () if properties is None else properties
            known = inherited.known[key] = self._resolve_characters(inherited, properties)._replace(
                stated=tuple((e.tag, *e.items()) for e in elements if e.tag not in KINDS),
                stated_in_full=stated_by(properties),
            )
        return known

    def number(
        self, mark: Element | None, resolved: RunStyle, level: Element, inherited: InheritedStyle
    ) -> RunStyle:
        """A number looks as its paragraph's mark does, but for what its level says."""
        key = resolved, level, inherited
        if key not in self._numbers:
            if (characters := child(level, RUN_PROPERTIES)) is not None:
                resolved = self._resolve_characters(inherited, mark, characters)
            own = traits_of(self.own_layer(level, "lvl"))
            self._numbers[key] = resolved._replace(traits=resolved.traits | own)
        return self._numbers[key]

    def _resolve_paragraph(self, properties: Element | None, table: CellStyle) -> ParagraphStyle:
        style = value(properties, "pStyle") or ""
        if not self._is_style(style, "paragraph"):
            style = self._default_style
        chain = self._chain(style)
        owners = self._table_chain(table) + chain
        layers = [self._paragraph_defaults, *map(self._paragraphs_of, owners)]
        layers.append(paragraph_settings(properties))
        rest = [self._layer("p", owner) for owner in (self._defaults[0], *owners)]
        rest.append(self.own_layer(properties, "p"))
        definition, depth = self._list_level(layers, chain)
        if definition is not None:
            # A level's indents overrule what lies below the layer that brings the numbering in.
            position = max(i for i, layer in enumerate(layers) if layer.keys() & {"numId", "ilvl"})
            layers.insert(position, paragraph_settings(definition.levels[depth].properties))
            rest.insert(position, self._layer("p", definition.levels[depth].source))
        settings = _merged(layers)
        name = "" if style == self._default_style else style_name(self.definitions[style])
        if (style, table) not in self._text_styles:
            inherited = self._character_defaults | self._characters_of(*owners)
            self._text_styles[style, table] = InheritedStyle(
                inherited, self._layer("r", self._defaults[1], *owners)
            )
        paragraph_format = ParagraphFormat(
            style=name,
            heading_level=heading_level(name, settings.get("outlineLvl", LEVELS)),
            list_level=None if definition is None else depth,
            alignment=settings.get("jc", "left"),
            indent=settings.get("indent", 0.0),
            first_line=settings.get("first_line", 0.0),
        )
        traits = traits_of(_merged(rest))
        if (outline := settings.get("outlineLvl", LEVELS)) < LEVELS and not HEADING.fullmatch(name):
            traits |= {("p.outline", str(outline + 1))}
        if settings.get("jc") == "justified" and settings["spread"]:
            traits |= {("p.spread", settings["spread"])}
        text = self._text_styles[style, table]
        return ParagraphStyle(paragraph_format, definition, text, traits, stated_by(properties))

    def _list_level(
        self, layers: list[PropertyValues], chain: list[Element]
    ) -> tuple[ListDefinition | None, int]:
        settings = _merged(layers)
        definition = self.numbering.definition(settings.get("numId", 0))
        if definition is None:
            return None, 0
        depth = settings.get("ilvl", 0)
        if "ilvl" not in layers[-1]:
            linked = {level.style: index for index, level in definition.levels.items()}
            for style in chain:
                depth = self._paragraphs_of(style).get("ilvl", depth)
                depth = linked.get(style.get(W + "styleId", "?"), depth)
        return (definition, depth) if depth in definition.levels else (None, 0)

    def _resolve_characters(self, inherited: InheritedStyle, *direct: Element | None) -> RunStyle:
        named = (value(properties, "rStyle") for properties in reversed(direct))
        chain = self._chain(next(filter(None, named), None))
        styled = self._characters_of(*chain)
        for toggle in TOGGLES:
            if toggle in styled:
                styled[toggle] ^= inherited.settings.get(toggle, False)
        settings, layer = inherited.settings | styled, inherited.layer | self._layer("r", *chain)
        for properties in direct:
            settings |= character_settings(properties, self._fonts, self.palette)
            layer |= self.own_layer(properties, "r")
        get = settings.get
        script = "Cs" if get("rtl") or get("cs") else ""  # Arabic and Hebrew have their own
        form = CharacterFormat(
            bold=get("b" + script, False),
            italic=get("i" + script, False),
            underline=get("u", False),
            strike=get("strike", False) or get("dstrike", False),
            caps=get("caps", False),
            small_caps=get("smallCaps", False),
            hidden=get("vanish", False),
            position=get("vertAlign", "baseline"),
            size=get("sz" + script) or get("sz", 0.0),
            font=get("font" + script) or get("font", ""),
            colour=get("color", ""),
            highlight=get("highlight") or get("shd", ""),
        )
        # Letters outside ASCII have fonts of their own, and some scripts a size and weight too.
        others = {
            key: font for slot, key in FONTS.items() if (font := get(slot, form.font)) != form.font
        }
        for name in ("sz", "b", "i"):
            if not script and get(name + "Cs", False) != get(name, False):
                others[f"r.complex.{name}"] = str(get(name + "Cs", False))
        return RunStyle(form, (), traits_of(layer) | frozenset(others.items()))


# Two versions often have the same styles. An entry lasts only as long as a file that has it.
_IN_USE: WeakValueDictionary[object, Styles] = WeakValueDictionary()


def styles_of(opened: WordPackage, accept: bool) -> Styles:
    """Worked out once for all the files that share these parts."""
    package, main = opened
    parts = {name: related(main, kind) for kind, name in DEFINING_PARTS.items()}
    blobs = [part.blob if part else b"" for part in parts.values()]
    settings = parsed(package, related(main, "settings"), "settings")
    mapping = child(settings, W + "clrSchemeMapping")
    key = *blobs, raw_key(mapping), accept or b"PrChange" not in blobs[0]
    known = _IN_USE.get(key)
    if known is None:
        styles, lists, theme = (parsed(package, part, name) for name, part in parts.items())
        known = _IN_USE[key] = Styles(styles, lists, theme, accept, mapping)
    package.known[key] = known
    return known


def _spelling(properties: Element | None, left_out: Container[object]) -> Hashable:
    """Equal for properties that are spelled alike, so that each spelling is worked out once."""
    key: list[object] = []
    for element in () if properties is None else properties:
        if (tag := element.tag) not in left_out:
            key.append(tag)
            key += element.items()
            if len(element):
                key.append(_spelling(element, ()))
    return tuple(key)


def _merged(layers: list[PropertyValues]) -> PropertyValues:
    return {key: setting for layer in layers for key, setting in layer.items()}

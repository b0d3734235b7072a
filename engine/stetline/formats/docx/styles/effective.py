"""The formats in effect, once defaults, styles and direct formatting are laid over each other."""

from dataclasses import dataclass, field
from typing import NamedTuple

from stetline.document.formatting import NO_TRAITS, CharacterFormat, ParagraphFormat, Traits
from stetline.document.model import Stated
from stetline.formats.docx.markup import (
    OFF,
    PARAGRAPH_PROPERTIES,
    RUN_PROPERTIES,
    SECTION,
    Element,
    W,
    child,
    value,
)
from stetline.formats.docx.package.opening import WordPackage, parsed, related
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.colours import Palette
from stetline.formats.docx.styles.lists import LEVELS, ListDefinition, Numbering
from stetline.formats.docx.styles.names import (
    HEADING,
    heading_level,
    style_kind,
    style_lists,
    style_name,
)
from stetline.formats.docx.styles.properties import (
    PropertyValues,
    character_settings,
    paragraph_settings,
    theme_fonts,
)
from stetline.formats.docx.traits.any_properties import Layer, layer_of, raw_key, traits_of

# Set in both a paragraph's style and a character style, these cancel out.
TOGGLES = ("b", "bCs", "i", "iCs", "strike", "caps", "smallCaps", "vanish")
UNSTATED = {"sz": 10.0, "font": "Times New Roman"}  # what Word uses where the defaults are silent
APART = frozenset(
    {RUN_PROPERTIES, SECTION, W + "pPrChange"}
)  # in a w:pPr, but no part of its format
DEFINING_PARTS = {"styles": "styles", "numbering": "clause numbering", "theme": "theme"}
RESTYLED = W + "rPrChange"
FONTS = {"fontAccented": "r.accented.font", "fontAsian": "r.asian.font", "fontCs": "r.complex.font"}


class CellStyle(NamedTuple):
    """A cell's table style, and the special regions ("firstRow") that the cell lies in."""

    style: str = ""
    regions: tuple[str, ...] = ()
    is_cell: bool = False


NO_TABLE = CellStyle()


class RunStyle(NamedTuple):
    format: CharacterFormat
    stated: Stated = ()
    traits: Traits = NO_TRAITS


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


class Styles:
    def __init__(
        self,
        root: Element | None,
        numbering: Element | None,
        theme: Element | None,
        accept: bool,
        mapping: Element | None = None,
    ) -> None:
        self.palette = Palette(theme, mapping)
        self._in_force = TrackedView(accept).in_force  # A style's definition can be tracked too.
        styles = [] if root is None else root.findall(W + "style")
        self.definitions = {style.get(W + "styleId", ""): style for style in styles}
        self._usual = {
            style_kind(style): name
            for name, style in self.definitions.items()
            if style.get(W + "default", "0") not in OFF
        }
        self._default_style = self._usual.get("paragraph", "")
        self._layers: dict[tuple[Element | None, str], Layer] = {}
        self._settings: dict[tuple[Element | None, str], PropertyValues] = {}
        self._direct: dict[object, Layer] = {}
        self._numbers: dict[object, RunStyle] = {}
        self._fonts = theme_fonts(theme)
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
        key: list[object] = [table]
        for element in () if properties is None else properties:
            if (tag := element.tag) not in APART:
                key.append(raw_key(element) if len(element) else (tag, *element.items()))
        resolved = self._paragraphs.get(tuple(key))
        if resolved is None:
            resolved = self._paragraphs[tuple(key)] = self._resolve_paragraph(properties, table)
        return resolved

    def characters(self, properties: Element | None, inherited: InheritedStyle) -> RunStyle:
        elements = () if properties is None else properties
        key = tuple(
            [
                raw_key(e) if len(e) else (tag, *e.items())
                for e in elements
                if (tag := e.tag) != RESTYLED
            ]
        )
        known = inherited.known.get(key)
        if known is None:
            stated = tuple((e.tag, *e.items()) for e in elements if e.tag != RESTYLED)
            known = self._resolve_characters(inherited, properties)._replace(stated=stated)
            inherited.known[key] = known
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

    def table_layer(self, table: CellStyle, scope: str) -> Layer:
        """What a table's style says of the table ("tbl"), a row ("tr") or a cell ("tc")."""
        return self._layer(scope, *self._table_chain(table))

    def own_layer(self, properties: Element | None, scope: str) -> Layer:
        """Each property is worked out once, whatever others it stands with."""
        merged: Layer = {}
        for element in () if properties is None else properties:
            if element.tag not in APART:
                key = scope, raw_key(element) if len(element) else (element.tag, *element.items())
                if (layer := self._direct.get(key)) is None:
                    layer = self._direct[key] = layer_of([element], scope, self.palette)
                merged |= layer
        return merged

    def _layer(self, scope: str, *owners: Element | None) -> Layer:
        merged: Layer = {}
        for owner in owners:
            if (owner, scope) not in self._layers:
                properties = self._in_force(child(owner, f"{W}{scope}Pr"))
                self._layers[owner, scope] = self.own_layer(properties, scope)
            merged |= self._layers[owner, scope]
        return merged

    def _is_style(self, name: str, kind: str) -> bool:
        return name in self.definitions and style_kind(self.definitions[name]) == kind

    def _chain(self, name: str | None) -> list[Element]:
        """A style and those it is based on, the most basic first."""
        chain: dict[str, Element] = {}
        while name and name in self.definitions and name not in chain:
            chain[name] = self.definitions[name]
            name = value(chain[name], "basedOn")
        return list(reversed(chain.values()))

    def _characters_of(self, *owners: Element | None) -> PropertyValues:
        settings: PropertyValues = {}
        for owner in owners:
            if (owner, "r") not in self._settings:
                properties = self._in_force(child(owner, RUN_PROPERTIES))
                self._settings[owner, "r"] = character_settings(
                    properties, self._fonts, self.palette
                )
            settings |= self._settings[owner, "r"]
        return settings

    def _paragraphs_of(self, owner: Element | None) -> PropertyValues:
        if (owner, "p") not in self._settings:
            properties = self._in_force(child(owner, PARAGRAPH_PROPERTIES))
            self._settings[owner, "p"] = paragraph_settings(properties)
        return self._settings[owner, "p"]

    def _table_chain(self, table: CellStyle) -> list[Element]:
        usual = self._usual.get("table") if table.is_cell else None
        chain = self._chain(table.style if self._is_style(table.style, "table") else usual)
        return chain + [
            special
            for region in table.regions
            for style in chain
            for special in style.iterchildren(W + "tblStylePr")
            if special.get(W + "type") == region
        ]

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
        return ParagraphStyle(paragraph_format, definition, self._text_styles[style, table], traits)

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


def styles_of(opened: WordPackage, accept: bool) -> Styles:
    """Worked out once for all the files that share these parts."""
    package, main = opened
    parts = {name: related(main, kind) for kind, name in DEFINING_PARTS.items()}
    blobs = [part.blob if part else b"" for part in parts.values()]
    settings = parsed(package, related(main, "settings"), "settings")
    mapping = child(settings, W + "clrSchemeMapping")
    key = *blobs, raw_key(mapping), accept or b"PrChange" not in blobs[0]
    if key not in package.known:
        styles, lists, theme = (parsed(package, part, name) for name, part in parts.items())
        package.known[key] = Styles(styles, lists, theme, accept, mapping)
    known: Styles = package.known[key]
    return known


def _merged(layers: list[PropertyValues]) -> PropertyValues:
    return {key: setting for layer in layers for key, setting in layer.items()}

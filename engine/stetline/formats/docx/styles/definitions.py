"""What each of a file's styles says, and which styles it is based on."""

from typing import NamedTuple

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
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.colours import Palette
from stetline.formats.docx.styles.names import (
    style_kind,
)
from stetline.formats.docx.styles.properties import (
    PropertyValues,
    character_settings,
    paragraph_settings,
    theme_fonts,
)
from stetline.formats.docx.traits.any_properties import Layer, layer_of, raw_key

# In a w:pPr, but no part of its format.
APART = frozenset({RUN_PROPERTIES, SECTION, W + "pPrChange"})


class CellStyle(NamedTuple):
    """A cell's table style, and the special regions ("firstRow") that the cell lies in."""

    style: str = ""
    regions: tuple[str, ...] = ()
    is_cell: bool = False


NO_TABLE = CellStyle()


class StyleDefinitions:
    def __init__(
        self, root: Element | None, theme: Element | None, accept: bool, mapping: Element | None
    ) -> None:
        self.palette = Palette(theme, mapping)
        self._fonts = theme_fonts(theme)
        self._in_force = TrackedView(accept).in_force  # A style's definition can be tracked too.
        styles = [] if root is None else root.findall(W + "style")
        self.definitions = {style.get(W + "styleId", ""): style for style in styles}
        self._usual = {
            style_kind(style): name
            for name, style in self.definitions.items()
            if style.get(W + "default", "0") not in OFF
        }
        self._layers: dict[tuple[Element | None, str], Layer] = {}
        self._settings: dict[tuple[Element | None, str], PropertyValues] = {}
        self._direct: dict[object, Layer] = {}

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

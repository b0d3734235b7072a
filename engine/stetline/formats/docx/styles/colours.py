"""Colours as they show, once the theme and a pattern of shading are applied."""

import colorsys
import re

from stetline.formats.docx.markup import VAL, A, Element, W, local_name

COLOUR = re.compile(r"[0-9A-Fa-f]{6}")
USUAL_MAPPING = {"t1": "dark1", "t2": "dark2", "bg1": "light1", "bg2": "light2"}
ALIASES = {
    "text1": "t1", "text2": "t2", "background1": "bg1", "background2": "bg2", "tx1": "t1",
    "tx2": "t2", "dk1": "dark1", "dk2": "dark2", "lt1": "light1", "lt2": "light2",
    "hlink": "hyperlink", "folHlink": "followedHyperlink",
}  # fmt: skip
NEAR = 24  # of 255: programs work out a theme's tints differently, by less than this


class Palette:
    def __init__(self, theme: Element | None, mapping: Element | None) -> None:
        """`mapping` is the w:clrSchemeMapping of the settings."""
        scheme = None if theme is None else theme.find(f"{A}themeElements/{A}clrScheme")
        self._colours = {
            ALIASES.get(local_name(slot), local_name(slot)): _plain(
                slot[0].get("lastClr") or slot[0].get("val")
            )
            for slot in (() if scheme is None else scheme)
            if len(slot)
        }
        stated = () if mapping is None else mapping.items()
        self._mapping = USUAL_MAPPING | {name.removeprefix(W): slot for name, slot in stated}

    def named(self, name: str) -> str:
        name = ALIASES.get(name, name)
        return self._colours.get(self._mapping.get(name, name), "")

    def colour(self, element: Element, attribute: str = VAL) -> str:
        """RRGGBB, or empty for automatic. A theme's colour overrules the one that is stated."""
        return self._shown(element, attribute, "themeColor", "theme")

    def shade(self, shading: Element) -> str:
        """The colour that a w:shd paints, with its pattern mixed in. Empty if it paints none."""
        pattern = shading.get(VAL, "clear")
        fill = self._shown(shading, W + "fill", "themeFill", "themeFill")
        if pattern in ("clear", "nil"):
            return fill
        percent = re.fullmatch(r"pct(\d\d?)", pattern)
        share = 1.0 if pattern == "solid" else int(percent[1]) / 100 if percent else 0.5
        over, under = self.colour(shading, W + "color") or "000000", fill or "FFFFFF"
        pairs = zip(_channels(over), _channels(under), strict=True)
        return "".join(f"{round(a * share + b * (1 - share)):02X}" for a, b in pairs)

    def _shown(self, element: Element, attribute: str, slot: str, prefix: str) -> str:
        stated = _plain(element.get(attribute))
        if not (themed := self.named(element.get(W + slot, ""))):
            return stated
        hue, light, saturation = colorsys.rgb_to_hls(*(c / 255 for c in _channels(themed)))
        tint, shade = (_share(element.get(W + prefix + name)) for name in ("Tint", "Shade"))
        light = light * tint + 1 - tint if tint < 1 else light * shade
        shown = [round(c * 255) for c in colorsys.hls_to_rgb(hue, light, saturation)]
        if stated and all(abs(a - b) < NEAR for a, b in zip(_channels(stated), shown, strict=True)):
            return stated
        return "".join(f"{channel:02X}" for channel in shown)


def _plain(stated: str | None) -> str:
    return stated.upper() if stated and COLOUR.fullmatch(stated) else ""


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour)


def _share(stated: str | None) -> float:
    return int(stated, 16) / 255 if stated and re.fullmatch("[0-9A-Fa-f]{2}", stated) else 1.0

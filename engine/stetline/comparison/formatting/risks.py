"""When traits are such that a difference in them can hide, reveal or re-read words.

Lengths in traits are twentieths of a point.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from stetline.comparison.formatting.legibility import brightness, is_faint, is_picture_font
from stetline.document.formatting import BLANK_PAGE, Backdrop, CharacterFormat

TEXT_WIDTH = 450.0  # points, on a usual page
NARROWEST = 24.0  # points; in less, words are cut off or set letter by letter
PAGE_MARGIN = 60.0  # points


class AffectedText(NamedTuple):
    """What the traits act on."""

    formats: frozenset[CharacterFormat] = frozenset()
    backdrop: Backdrop = BLANK_PAGE
    indent: float = 0.0
    has_picture: bool = False

    @property
    def size(self) -> float:
        return max((form.size for form in self.formats), default=0) or 10.0


TraitValues = Mapping[str, str]
Risk = Callable[[TraitValues, AffectedText], bool]


def number(traits: TraitValues, key: str, unstated: float = 0.0) -> float:
    try:
        return float(traits[key])
    except (KeyError, ValueError):
        return unstated


def always(_traits: TraitValues, _text: AffectedText) -> bool:
    return True


def never(_traits: TraitValues, _text: AffectedText) -> bool:
    return False


def outside(low: float, high: float, *keys: str) -> Risk:
    return lambda traits, _: any(not low <= number(traits, key, low) <= high for key in keys)


def shading(key: str) -> Risk:
    def hides(traits: TraitValues, text: AffectedText) -> bool:
        background = traits.get(key) or text.backdrop.colour
        is_hatched = not traits.get(f"{key}.pattern", "pct").startswith("pct")
        return is_hatched or any(is_faint(form, background) for form in text.formats)

    return hides


def tight_lines(traits: TraitValues, text: AffectedText) -> bool:
    line, rule = number(traits, "p.spacing.line", 240), traits.get("p.spacing.lineRule")
    if line > (480 if text.backdrop.clips else 4000):
        return True
    if rule == "exact" or line < 0:
        return text.has_picture or abs(line) / 20 < 0.75 * text.size
    return rule is None and line < 150


def pushed_down(traits: TraitValues, text: AffectedText) -> bool:
    most = 480 if text.backdrop.clips else 8000
    return any(number(traits, f"p.spacing.{side}") > most for side in ("before", "after"))


def is_out_of_bounds(traits: TraitValues, text: AffectedText) -> bool:
    """Whether a paragraph's indents leave it no room, or set it outside its page or cell."""
    chars = {
        side: number(traits, f"p.ind.{side}Chars") / 10
        for side in ("left", "right", "firstLine", "hanging")
    }
    left = text.indent + chars["left"] + chars["firstLine"] - chars["hanging"]
    right = number(traits, "p.ind.right") / 20 + chars["right"]
    width = text.backdrop.width
    if min(left, right) < (-12 if width else -PAGE_MARGIN):
        return True
    return left + right > 0 and (width or TEXT_WIDTH) - left - right < NARROWEST


def far_tabs(traits: TraitValues, text: AffectedText) -> bool:
    """A right tab may stand at the margin of a page that is turned on its side."""
    edge = (text.backdrop.width or TEXT_WIDTH) + 1.5 * PAGE_MARGIN
    return any(
        not -PAGE_MARGIN < number(traits, f"{key}.pos") / 20 < (740 if kind == "right" else edge)
        for key, kind in traits.items()
        if key.startswith("p.tabs") and f"{key}.pos" in traits
    )


def outside_contents(traits: TraitValues, _text: AffectedText) -> bool:
    """Word itself hides the page numbers of a table of contents in web view."""
    return "r.webHidden" in traits and "r.contents" not in traits


def thick_borders(traits: TraitValues, _text: AffectedText) -> bool:
    """A border's width is in eighths of a point."""
    widths = (key for key in traits if key.startswith(("r.bdr", "p.pBdr")) and key.endswith(".sz"))
    return any(number(traits, key) > 48 for key in widths)


def narrow_cell(_traits: TraitValues, text: AffectedText) -> bool:
    return bool(text.formats) and 0 < text.backdrop.width < 0.9 * text.size


def wide_margins(traits: TraitValues, text: AffectedText) -> bool:
    margins = (number(traits, key) for key in traits if "Mar." in key or "CellSpacing" in key)
    return narrow_cell(traits, text) or max(margins, default=0) > (
        240 if text.backdrop.clips else 1440
    )


def odd_widths(traits: TraitValues, text: AffectedText) -> bool:
    return narrow_cell(traits, text) or number(traits, "tc.width") > 16000


def odd_table(traits: TraitValues, _text: AffectedText) -> bool:
    low, high = (250, 6000) if traits.get("tbl.tblW.type") == "pct" else (480, 16000)
    return not low <= number(traits, "tbl.tblW.w", low) <= high


def odd_page(traits: TraitValues, _text: AffectedText) -> bool:
    sides = [number(traits, f"sect.pgMar.{side}") for side in ("left", "right", "top", "bottom")]
    across = number(traits, "sect.pgSz.w", 12240) - sides[0] - sides[1]
    across -= number(traits, "sect.pgMar.gutter")
    down = number(traits, "sect.pgSz.h", 15840) - sides[2] - sides[3]
    columns = max(number(traits, "sect.cols.num", 1), 1)
    across = (across - (columns - 1) * number(traits, "sect.cols.space", 720)) / columns
    own = [number(traits, key) for key in traits if re.fullmatch(r"sect\.cols\.col\d*\.w", key)]
    far = max(number(traits, f"sect.pgMar.{side}") for side in ("header", "footer")) > 5000
    return far or min(sides) < 0 or min(across, down, *own) < 1000


_HARMLESS_FIELD = re.compile(r"(?:(?:PAGE|NOTE)?REF|SEQ|FORM\w+|TOC|XE|TC|TA|PAGE|NUMPAGES)\b")


def computed(traits: TraitValues, _text: AffectedText) -> bool:
    """Whether Word will put other words in a field's place, as it does for DATE."""
    codes = (traits[key] for key in ("r.field", "p.field") if key in traits)
    return any(not _HARMLESS_FIELD.match(code) or "{" in code for code in codes)


def odd_script(traits: TraitValues, _text: AffectedText) -> bool:
    fonts = (font for key, font in traits.items() if key.endswith(".font"))
    return any(map(is_picture_font, fonts)) or 0 < number(traits, "r.complex.sz") < 6


def dark_background(_traits: TraitValues, text: AffectedText) -> bool:
    return any(is_faint(form, text.backdrop.colour) for form in text.formats)


def fixed_height(traits: TraitValues, _text: AffectedText) -> bool:
    return traits.get("tr.trHeight.hRule") == "exact" or number(traits, "tr.trHeight") > 14000


def crossed_out(traits: TraitValues, _text: AffectedText) -> bool:
    return "tc.tcBorders.tl2br" in traits or "tc.tcBorders.tr2bl" in traits


def dark_page(traits: TraitValues, _text: AffectedText) -> bool:
    return brightness(traits.get("doc.background", "")) < 0.6 or "doc.background.picture" in traits

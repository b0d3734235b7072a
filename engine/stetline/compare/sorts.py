"""What to call each trait, and when a difference in it can hide, reveal or re-read words.

A trait that is not named here is still compared. Since nothing is known of it, it has weight.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from stetline.compare.legibility import brightness, is_faint, is_picture_font
from stetline.document.formatting import BLANK_PAGE, Backdrop, CharacterFormat

TEXT_WIDTH = 450.0  # points, on a usual page
NARROWEST = 24.0  # points; in less, words are cut off or set letter by letter
PAGE_MARGIN = 60.0  # points


class Scene(NamedTuple):
    """What the traits act on."""

    formats: frozenset[CharacterFormat] = frozenset()
    backdrop: Backdrop = BLANK_PAGE
    indent: float = 0.0
    has_picture: bool = False

    @property
    def size(self) -> float:
        return max((form.size for form in self.formats), default=0) or 10.0


Stated = Mapping[str, str]
Risk = Callable[[Stated, Scene], bool]


class Sort(NamedTuple):
    name: str
    risk: Risk  # whether one version's traits are such that a difference in them has weight
    shown: str = ""  # the trait whose two values are worth stating
    unit: tuple[float, str] | None = None  # what to divide it by, and what then follows it
    is_unseen: bool = False  # its value is words that the page does not show


def number(traits: Stated, key: str, unstated: float = 0.0) -> float:
    try:
        return float(traits[key])
    except (KeyError, ValueError):
        return unstated


def _always(_traits: Stated, _scene: Scene) -> bool:
    return True


def _never(_traits: Stated, _scene: Scene) -> bool:
    return False


def _outside(low: float, high: float, *keys: str) -> Risk:
    return lambda traits, _: any(not low <= number(traits, key, low) <= high for key in keys)


def _shading(key: str) -> Risk:
    def hides(traits: Stated, scene: Scene) -> bool:
        ground = traits.get(key) or scene.backdrop.colour
        is_hatched = not traits.get(f"{key}.pattern", "pct").startswith("pct")
        return is_hatched or any(is_faint(form, ground) for form in scene.formats)

    return hides


def _tight_lines(traits: Stated, scene: Scene) -> bool:
    line, rule = number(traits, "p.spacing.line", 240), traits.get("p.spacing.lineRule")
    if line > (480 if scene.backdrop.clips else 4000):
        return True
    if rule == "exact" or line < 0:
        return scene.has_picture or abs(line) / 20 < 0.75 * scene.size
    return rule is None and line < 150


def _pushed_down(traits: Stated, scene: Scene) -> bool:
    most = 480 if scene.backdrop.clips else 8000
    return any(number(traits, f"p.spacing.{side}") > most for side in ("before", "after"))


def is_out_of_bounds(traits: Stated, scene: Scene) -> bool:
    """Whether a paragraph's indents leave it no room, or set it outside its page or cell."""
    chars = {
        side: number(traits, f"p.ind.{side}Chars") / 10
        for side in ("left", "right", "firstLine", "hanging")
    }
    left = scene.indent + chars["left"] + chars["firstLine"] - chars["hanging"]
    right = number(traits, "p.ind.right") / 20 + chars["right"]
    width = scene.backdrop.width
    if min(left, right) < (-12 if width else -PAGE_MARGIN):
        return True
    return left + right > 0 and (width or TEXT_WIDTH + PAGE_MARGIN) - left - right < NARROWEST


def _far_tabs(traits: Stated, scene: Scene) -> bool:
    stops = (
        number(traits, key) / 20
        for key in traits
        if key.startswith("p.tabs") and key.endswith(".pos")
    )
    return any(not -PAGE_MARGIN < stop < 740 for stop in stops)


def _narrow_cell(_traits: Stated, scene: Scene) -> bool:
    return bool(scene.formats) and 0 < scene.backdrop.width < 0.9 * scene.size


def _wide_margins(traits: Stated, scene: Scene) -> bool:
    margins = (number(traits, key) for key in traits if "Mar." in key or "CellSpacing" in key)
    return _narrow_cell(traits, scene) or max(margins, default=0) > (
        240 if scene.backdrop.clips else 1440
    )


def _odd_widths(traits: Stated, scene: Scene) -> bool:
    return _narrow_cell(traits, scene) or number(traits, "tc.width") > 16000


def _odd_table(traits: Stated, _scene: Scene) -> bool:
    low, high = (250, 6000) if traits.get("tbl.tblW.type") == "pct" else (480, 16000)
    return not low <= number(traits, "tbl.tblW.w", low) <= high


def _odd_page(traits: Stated, _scene: Scene) -> bool:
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


def _computed(traits: Stated, _scene: Scene) -> bool:
    """Whether Word will put other words in a field's place, as it does for DATE."""
    codes = (traits[key] for key in ("r.field", "p.field") if key in traits)
    return any(not _HARMLESS_FIELD.match(code) or "{" in code for code in codes)


def _odd_script(traits: Stated, _scene: Scene) -> bool:
    fonts = (font for key, font in traits.items() if key.endswith(".font"))
    return any(map(is_picture_font, fonts)) or 0 < number(traits, "r.complex.sz") < 6


def _dark_ground(_traits: Stated, scene: Scene) -> bool:
    return any(is_faint(form, scene.backdrop.colour) for form in scene.formats)


_POINTS = (20, " pt")
_NAMED = {
    "r.w": Sort("character width", _outside(70, 200, "r.w"), "r.w", (1, "%")),
    "r.spacing": Sort("character spacing", _outside(-25, 100, "r.spacing"), "r.spacing", _POINTS),
    "r.position": Sort(
        "height above the line", _outside(-2, 2, "r.position"), "r.position", (2, " pt")
    ),
    "r.fitText tc.tcFitText": Sort("fitting of text to a width", _always),
    "r.shd": Sort("shading of text", _shading("r.shd")),
    "r.color": Sort("black ink on a dark ground", _dark_ground),
    "r.u": Sort("kind of underline", _never),
    "r.dstrike": Sort("double strike", _never),
    "r.specVanish": Sort("style separator", _always),
    "r.webHidden": Sort("hiding in web view", _never),
    "r.rtl r.cs r.+bdo r.bdo r.dir p.bidi tbl.bidiVisual sect.bidi": Sort(
        "writing direction", _always
    ),
    "p.textDirection tc.textDirection sect.textDirection r.eastAsianLayout": Sort(
        "turning of text", _always
    ),
    "r.+textFill r.+textOutline r.+glow r.+props3d r.+scene3d r.emboss r.imprint": Sort(
        "text effect", _always
    ),
    "r.bdr p.pBdr": Sort("borders of text", _never),
    """r.kern r.em r.effect r.outline r.shadow r.snapToGrid r.oMath r.+shadow r.+reflection
    r.+ligatures r.+numForm r.+numSpacing r.+stylisticSets r.+cntxtAlts p.ruby""": Sort(
        "typography", _never
    ),
    "r.accented r.asian r.complex": Sort("font of other alphabets", _odd_script),
    "r.field": Sort("field", _computed, "r.field", is_unseen=True),
    "p.field": Sort("unseen field", _computed, "p.field", is_unseen=True),
    "r.contents": Sort("table of contents", _never),
    "r.fldChar p.fldChar r.fldSimple p.form": Sort("settings of fields", _never),
    "r.hyperlink": Sort("tip or window of a link", _never),
    "sdt": Sort("content control", _never),
    "sdt.value": Sort("value that Word will put here", _always, "sdt.value", is_unseen=True),
    "p.alternative": Sort("words for other programs", _always, "p.alternative", is_unseen=True),
    "p.spaces": Sort("dropping of spaces by Word", _always),
    "p.spacing.line p.spacing.lineRule": Sort("line spacing", _tight_lines),
    "p.spacing p.contextualSpacing": Sort("space between paragraphs", _pushed_down),
    "p.ind p.mirrorIndents": Sort("indents", is_out_of_bounds),
    "p.tabs p.ptab": Sort("tab stops", _far_tabs),
    "p.shd": Sort("paragraph shading", _shading("p.shd"), "p.shd"),
    "p.framePr": Sort("frame", _always),
    "p.+collapsed": Sort("collapsing of the text below", _always),
    "p.keepNext p.keepLines p.widowControl p.pageBreakBefore p.br": Sort("page breaking", _never),
    "p.outline": Sort("outline level", _never),
    "p.section": Sort("section break", _never),
    """p.kinsoku p.wordWrap p.overflowPunct p.topLinePunct p.autoSpaceDE p.autoSpaceDN p.spread
    p.adjustRightInd p.snapToGrid p.suppressAutoHyphens p.textAlignment p.suppressOverlap
    p.suppressLineNumbers p.textboxTightWrap""": Sort("line breaking", _never),
    "lvl.suff lvl.lvlJc lvl.legacy lvl.lvlPicBulletId doc.bullets": Sort(
        "setting of numbers and bullets", _never
    ),
    "tr.hidden": Sort("hiding of the row", _always),
    "tr.trHeight": Sort(
        "row height",
        lambda traits, _: (
            traits.get("tr.trHeight.hRule") == "exact" or number(traits, "tr.trHeight") > 14000
        ),
    ),
    "tc.hMerge": Sort("merging with the cell beside it", _always),
    "tc.shd": Sort("cell shading", _shading("tc.shd"), "tc.shd"),
    "tbl.shd": Sort("table shading", _shading("tbl.shd"), "tbl.shd"),
    "tc.width tc.tcW": Sort("column width", _odd_widths),
    "tbl.tblW": Sort("table width", _odd_table),
    "tc.tcMar tbl.tblCellMar tbl.tblCellSpacing tr.tblCellSpacing": Sort(
        "cell margins", _wide_margins
    ),
    "tc.tcBorders": Sort(
        "cell borders",
        lambda traits, _: "tc.tcBorders.tl2br" in traits or "tc.tcBorders.tr2bl" in traits,
    ),
    "tbl.tblBorders": Sort("table borders", _never),
    "tbl.tblInd tr.wBefore": Sort(
        "table indent", _outside(-1440, 8000, "tbl.tblInd.w", "tr.wBefore.w")
    ),
    "tbl.tblpPr": Sort("floating place of the table", _always),
    "tbl.jc tbl.tblLayout tbl.tblOverlap tbl.tblCaption tbl.tblDescription": Sort(
        "table layout", _never
    ),
    "tr.jc tr.cantSplit tr.tblHeader tr.gridAfter tr.wAfter": Sort("row layout", _never),
    "tc.vAlign tc.noWrap tc.hideMark tc.headers": Sort("cell layout", _never),
    "sect.pgSz sect.pgMar sect.cols": Sort("page size, margins or columns", _odd_page),
    "sect.pgNumType sect.lnNumType": Sort("numbering of pages or lines", _never),
    "sect.footnotePr sect.endnotePr": Sort("numbering or place of notes", _always),
    "sect.noEndnote": Sort("suppression of endnotes", _always),
    """sect.type sect.titlePg sect.vAlign sect.docGrid sect.pgBorders sect.paperSrc sect.formProt
    sect.rtlGutter sect.+footnoteColumns""": Sort("page layout", _never),
    "doc.background": Sort(
        "page colour",
        lambda traits, _: (
            brightness(traits.get("doc.background", "")) < 0.6 or "doc.background.picture" in traits
        ),
        "doc.background",
    ),
    "doc.separator": Sort("text above the notes", _always),
    "doc.rule": Sort("rule above the notes", _never),
    "doc.font": Sort("embedded fonts", _always),
    "doc.part": Sort("attached part, such as a macro", _always),
    "set": Sort("document settings", _never),
    "set.defaultTabStop": Sort("document settings", _outside(0, 4000, "set.defaultTabStop")),
    "set.documentProtection set.writeProtection": Sort("editing restrictions", _never),
    "set.updateFields set.linkStyles set.mailMerge": Sort("updating as the file opens", _always),
    "set.printFormsData set.revisionView set.doNotDisplayPageBoundaries": Sort(
        "choice of what shows or prints", _always
    ),
    "set.docVars": Sort("stored variables", _never),
    "set.variables": Sort("stored values that fields show", _always),
}
SORTS = {key: sort for keys, sort in _NAMED.items() for key in keys.split()}
# The first that fits a trait of an object holds.
_OF_OBJECTS = {
    r"obj\.equation": Sort("formatting", _always),
    r"\.(chart|diagram)\b": Sort("design", _always),
    r"\.(descr|title|alt|decorative)\b": Sort("alternative text", _never),
    r"\.(dist[TBLR]|mso-wrap-\w+|wrapPolygon|wrapcoords)\b": Sort("wrapping", _never),
    r"\.(layoutInCell|allowOverlap|allowincell|wrapText)$": Sort("wrapping", _never),
    r"\.(extent|ext|chExt|width|height|sizeRel[HV]|coordsize)\b": Sort("size", _always),
    r"\.(position[HV]|off|chOff|simplePos|margin-\w+|left|top|mso-position[\w-]*|from|to)\b": Sort(
        "place", _always
    ),
    r"\.(srcRect|crop\w+)\b": Sort("cropping", _always),
    r"\.(wrap[A-Z]\w*|behindDoc)\b": Sort("wrapping", _always),
    r"\.(ln|stroke\w*|path|points|custGeom|prstGeom)\b": Sort("outline", _always),
    r"(Fill|\.fill\w*)\b": Sort("fill", _always),
    "": Sort("look", _always),
}


@cache
def sort_of(key: str) -> Sort:
    if key.startswith("obj."):
        return next(sort for pattern, sort in _OF_OBJECTS.items() if re.search(pattern, key))
    start = key
    while start and start not in SORTS:
        start = start.rpartition(".")[0]
    return SORTS.get(start) or Sort(f"unknown markup ({key.split('.')[1].lstrip('+')})", _always)

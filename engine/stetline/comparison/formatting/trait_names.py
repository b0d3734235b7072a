"""What to call each trait, and when a difference in it can hide, reveal or re-read words.

A trait that is not named here is still compared. Since nothing is known of it, it has weight.
"""

import re
from functools import cache
from typing import NamedTuple

from stetline.comparison.formatting import risks
from stetline.comparison.formatting.risks import Risk, always, never


class TraitKind(NamedTuple):
    name: str
    risk: Risk  # whether one version's traits are such that a difference in them has weight
    shown: str = ""  # the trait whose two values are worth stating
    unit: tuple[float, str] | None = None  # what to divide it by, and what then follows it
    is_unseen: bool = False  # its value is words that the page does not show
    states: tuple[str, str] | None = None  # what to say when it came, and when it went


_POINTS = (20, " pt")
_NAMED = {
    "r.w": TraitKind("character width", risks.outside(70, 200, "r.w"), "r.w", (1, "%")),
    "r.spacing": TraitKind(
        "character spacing", risks.outside(-25, 100, "r.spacing"), "r.spacing", _POINTS
    ),
    "r.position": TraitKind(
        "height above the line", risks.outside(-2, 2, "r.position"), "r.position", (2, " pt")
    ),
    "r.fitText tc.tcFitText": TraitKind("fitting of text to a width", always),
    "r.shd": TraitKind("shading of text", risks.shading("r.shd")),
    "r.color": TraitKind("black ink on a dark ground", risks.dark_background),
    "r.u": TraitKind("kind of underline", never),
    "r.dstrike": TraitKind("double strike", never),
    "r.specVanish": TraitKind("style separator", always),
    "r.webHidden": TraitKind("hiding in web view", risks.outside_contents),
    "r.rtl r.cs r.bdo r.dir p.bidi tbl.bidiVisual sect.bidi": TraitKind(
        "writing direction", always
    ),
    "p.textDirection tc.textDirection sect.textDirection r.eastAsianLayout": TraitKind(
        "turning of text", always
    ),
    "r.+textFill r.+textOutline r.+glow r.+props3d r.+scene3d r.emboss r.imprint": TraitKind(
        "text effect", always
    ),
    "r.bdr p.pBdr": TraitKind("borders of text", risks.thick_borders),
    """r.kern r.em r.effect r.outline r.shadow r.snapToGrid r.oMath r.+shadow r.+reflection
    r.+ligatures r.+numForm r.+numSpacing r.+stylisticSets r.+cntxtAlts p.ruby""": TraitKind(
        "typography", never
    ),
    "r.accented r.asian r.complex": TraitKind("font of other alphabets", risks.odd_script),
    "r.field": TraitKind("field", risks.computed, "r.field", is_unseen=True),
    "p.field": TraitKind("unseen field", risks.computed, "p.field", is_unseen=True),
    "r.contents": TraitKind("table of contents", never),
    "r.fldChar p.fldChar r.fldSimple p.form": TraitKind("settings of fields", never),
    "r.hyperlink": TraitKind("tip or window of a link", never),
    "sdt": TraitKind("content control", never),
    "sdt.value": TraitKind("value that Word will put here", always, "sdt.value", is_unseen=True),
    "p.alternative": TraitKind("words for other programs", always, "p.alternative", is_unseen=True),
    "p.spaces": TraitKind(
        "spaces", always, states=("Word will drop a space", "Word no longer drops a space")
    ),
    "p.spacing.line p.spacing.lineRule": TraitKind("line spacing", risks.tight_lines),
    "p.spacing p.contextualSpacing": TraitKind("space between paragraphs", risks.pushed_down),
    "p.ind p.mirrorIndents": TraitKind("indents", risks.is_out_of_bounds),
    "p.tabs p.ptab": TraitKind("tab stops", risks.far_tabs),
    "p.shd": TraitKind("paragraph shading", risks.shading("p.shd"), "p.shd"),
    "p.framePr": TraitKind("frame", always, states=("set in a frame", "taken out of its frame")),
    "p.+collapsed": TraitKind("collapsing of the text below", always),
    "p.keepNext p.keepLines p.widowControl p.pageBreakBefore p.br": TraitKind(
        "page breaking", never
    ),
    "p.noteNumber": TraitKind("number at the head of a note", never),
    "p.outline": TraitKind("outline level", never),
    "p.section": TraitKind("section break", never),
    """p.kinsoku p.wordWrap p.overflowPunct p.topLinePunct p.autoSpaceDE p.autoSpaceDN p.spread
    p.adjustRightInd p.snapToGrid p.suppressAutoHyphens p.textAlignment p.suppressOverlap
    p.suppressLineNumbers p.textboxTightWrap""": TraitKind("line breaking", never),
    "lvl.suff lvl.lvlJc lvl.legacy lvl.lvlPicBulletId doc.bullets": TraitKind(
        "setting of numbers and bullets", never
    ),
    "tr.hidden": TraitKind("hidden row", always, states=("row hidden", "row no longer hidden")),
    "tr.trHeight": TraitKind("row height", risks.fixed_height),
    "tc.hMerge": TraitKind(
        "merged cells", always, states=("cell merged across", "cell no longer merged across")
    ),
    "tc.shd": TraitKind("cell shading", risks.shading("tc.shd"), "tc.shd"),
    "tbl.shd": TraitKind("table shading", risks.shading("tbl.shd"), "tbl.shd"),
    "tc.width tc.tcW": TraitKind("column width", risks.odd_widths),
    "tbl.tblW": TraitKind("table width", risks.odd_table),
    "tbl.overhang": TraitKind("reach of a table past the page’s edge", always),
    "tc.tcMar tbl.tblCellMar tbl.tblCellSpacing tr.tblCellSpacing": TraitKind(
        "cell margins", risks.wide_margins
    ),
    "tc.tcBorders": TraitKind("cell borders", risks.crossed_out),
    "tbl.tblBorders": TraitKind("table borders", never),
    "tbl.tblInd tr.wBefore": TraitKind(
        "table indent", risks.outside(-1440, 8000, "tbl.tblInd.w", "tr.wBefore.w")
    ),
    "tbl.tblpPr": TraitKind("floating place of the table", always),
    "tbl.jc tbl.tblLayout tbl.tblOverlap tbl.tblCaption tbl.tblDescription": TraitKind(
        "table layout", never
    ),
    "tr.jc tr.cantSplit tr.tblHeader tr.gridAfter tr.wAfter": TraitKind("row layout", never),
    "tc.vAlign tc.noWrap tc.hideMark tc.headers": TraitKind("cell layout", never),
    "sect.pgSz sect.pgMar sect.cols": TraitKind("page size, margins or columns", risks.odd_page),
    "sect.pgNumType sect.lnNumType": TraitKind("numbering of pages or lines", never),
    "sect.footnotePr sect.endnotePr": TraitKind("numbering or place of notes", always),
    "sect.noEndnote": TraitKind("suppression of endnotes", always),
    """sect.type sect.titlePg sect.vAlign sect.docGrid sect.pgBorders sect.paperSrc sect.formProt
    sect.rtlGutter sect.+footnoteColumns""": TraitKind("page layout", never),
    "doc.background": TraitKind("page colour", risks.dark_page, "doc.background"),
    "doc.separator": TraitKind("text above the notes", always),
    "doc.rule": TraitKind("rule above the notes", never),
    "doc.font": TraitKind("embedded fonts", always),
    "doc.part": TraitKind("attached part, such as a macro", always),
    "set": TraitKind("document settings", never),
    "set.defaultTabStop": TraitKind(
        "document settings", risks.outside(0, 4000, "set.defaultTabStop")
    ),
    "set.documentProtection set.writeProtection": TraitKind("editing restrictions", never),
    "set.updateFields set.linkStyles set.mailMerge": TraitKind(
        "updating as the file opens",
        always,
        states=("set to update as it opens", "no longer updates as it opens"),
    ),
    "set.printFormsData set.revisionView": TraitKind("choice of what shows or prints", always),
    "set.docVars": TraitKind("stored variables", never),
    "p.value": TraitKind("value that Word will put here", always, "p.value", is_unseen=True),
}
_KINDS = {key: kind for keys, kind in _NAMED.items() for key in keys.split()}
# The first that fits a trait of an object holds.
_OF_OBJECTS = {
    r"obj\.equation": TraitKind("formatting", always),
    r"\.(chart|diagram)\b": TraitKind("design", always),
    r"\.(descr|title|alt|decorative)\b": TraitKind("alternative text", never),
    r"\.(dist[TBLR]|mso-wrap-\w+|wrapPolygon|wrapcoords)\b": TraitKind("wrapping", never),
    r"\.(layoutInCell|allowOverlap|allowincell|wrapText)$": TraitKind("wrapping", never),
    r"\.(extent|ext|chExt|width|height|sizeRel[HV]|coordsize)\b": TraitKind("size", always),
    r"\.(position[HV]|off|chOff|simplePos|margin-\w+|left|top|mso-position[\w-]*|from|to)\b": (
        TraitKind("place", always)
    ),
    r"\.(srcRect|crop\w+)\b": TraitKind("cropping", always),
    r"\.(wrap[A-Z]\w*|behindDoc)\b": TraitKind("wrapping", always),
    r"\.(ln|stroke\w*|path|points|custGeom|prstGeom)\b": TraitKind("outline", always),
    r"(Fill|\.fill\w*)\b": TraitKind("fill", always),
    "": TraitKind("look", always),
}


@cache
def kind_of(key: str) -> TraitKind:
    if ".~" in key:
        return TraitKind("markup of other programs", never)
    if key.startswith("obj."):
        return next(kind for pattern, kind in _OF_OBJECTS.items() if re.search(pattern, key))
    start = key
    while start and start not in _KINDS:
        start = start.rpartition(".")[0]
    return _KINDS.get(start) or TraitKind(
        f"unknown markup ({key.split('.')[1].lstrip('+')})", always
    )

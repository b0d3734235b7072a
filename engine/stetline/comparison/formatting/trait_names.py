"""What to call each trait, and when a difference in it can hide, reveal or re-read words.

A trait that is not named here is still compared. Since nothing is known of it, it has weight.
"""

import re
from functools import cache
from typing import NamedTuple

from stetline.comparison.formatting import risks
from stetline.comparison.formatting.risks import Risk, always, never


class Sort(NamedTuple):
    name: str
    risk: Risk  # whether one version's traits are such that a difference in them has weight
    shown: str = ""  # the trait whose two values are worth stating
    unit: tuple[float, str] | None = None  # what to divide it by, and what then follows it
    is_unseen: bool = False  # its value is words that the page does not show
    states: tuple[str, str] | None = None  # what to say when it came, and when it went


_POINTS = (20, " pt")
_NAMED = {
    "r.w": Sort("character width", risks.outside(70, 200, "r.w"), "r.w", (1, "%")),
    "r.spacing": Sort(
        "character spacing", risks.outside(-25, 100, "r.spacing"), "r.spacing", _POINTS
    ),
    "r.position": Sort(
        "height above the line", risks.outside(-2, 2, "r.position"), "r.position", (2, " pt")
    ),
    "r.fitText tc.tcFitText": Sort("fitting of text to a width", always),
    "r.shd": Sort("shading of text", risks.shading("r.shd")),
    "r.color": Sort("black ink on a dark ground", risks.dark_ground),
    "r.u": Sort("kind of underline", never),
    "r.dstrike": Sort("double strike", never),
    "r.specVanish": Sort("style separator", always),
    "r.webHidden": Sort("hiding in web view", risks.outside_contents),
    "r.rtl r.cs r.bdo r.dir p.bidi tbl.bidiVisual sect.bidi": Sort("writing direction", always),
    "p.textDirection tc.textDirection sect.textDirection r.eastAsianLayout": Sort(
        "turning of text", always
    ),
    "r.+textFill r.+textOutline r.+glow r.+props3d r.+scene3d r.emboss r.imprint": Sort(
        "text effect", always
    ),
    "r.bdr p.pBdr": Sort("borders of text", risks.thick_borders),
    """r.kern r.em r.effect r.outline r.shadow r.snapToGrid r.oMath r.+shadow r.+reflection
    r.+ligatures r.+numForm r.+numSpacing r.+stylisticSets r.+cntxtAlts p.ruby""": Sort(
        "typography", never
    ),
    "r.accented r.asian r.complex": Sort("font of other alphabets", risks.odd_script),
    "r.field": Sort("field", risks.computed, "r.field", is_unseen=True),
    "p.field": Sort("unseen field", risks.computed, "p.field", is_unseen=True),
    "r.contents": Sort("table of contents", never),
    "r.fldChar p.fldChar r.fldSimple p.form": Sort("settings of fields", never),
    "r.hyperlink": Sort("tip or window of a link", never),
    "sdt": Sort("content control", never),
    "sdt.value": Sort("value that Word will put here", always, "sdt.value", is_unseen=True),
    "p.alternative": Sort("words for other programs", always, "p.alternative", is_unseen=True),
    "p.spaces": Sort(
        "spaces", always, states=("Word will drop a space", "Word no longer drops a space")
    ),
    "p.spacing.line p.spacing.lineRule": Sort("line spacing", risks.tight_lines),
    "p.spacing p.contextualSpacing": Sort("space between paragraphs", risks.pushed_down),
    "p.ind p.mirrorIndents": Sort("indents", risks.is_out_of_bounds),
    "p.tabs p.ptab": Sort("tab stops", risks.far_tabs),
    "p.shd": Sort("paragraph shading", risks.shading("p.shd"), "p.shd"),
    "p.framePr": Sort("frame", always, states=("set in a frame", "taken out of its frame")),
    "p.+collapsed": Sort("collapsing of the text below", always),
    "p.keepNext p.keepLines p.widowControl p.pageBreakBefore p.br": Sort("page breaking", never),
    "p.noteNumber": Sort("number at the head of a note", never),
    "p.outline": Sort("outline level", never),
    "p.section": Sort("section break", never),
    """p.kinsoku p.wordWrap p.overflowPunct p.topLinePunct p.autoSpaceDE p.autoSpaceDN p.spread
    p.adjustRightInd p.snapToGrid p.suppressAutoHyphens p.textAlignment p.suppressOverlap
    p.suppressLineNumbers p.textboxTightWrap""": Sort("line breaking", never),
    "lvl.suff lvl.lvlJc lvl.legacy lvl.lvlPicBulletId doc.bullets": Sort(
        "setting of numbers and bullets", never
    ),
    "tr.hidden": Sort("hidden row", always, states=("row hidden", "row no longer hidden")),
    "tr.trHeight": Sort("row height", risks.fixed_height),
    "tc.hMerge": Sort(
        "merged cells", always, states=("cell merged across", "cell no longer merged across")
    ),
    "tc.shd": Sort("cell shading", risks.shading("tc.shd"), "tc.shd"),
    "tbl.shd": Sort("table shading", risks.shading("tbl.shd"), "tbl.shd"),
    "tc.width tc.tcW": Sort("column width", risks.odd_widths),
    "tbl.tblW": Sort("table width", risks.odd_table),
    "tc.tcMar tbl.tblCellMar tbl.tblCellSpacing tr.tblCellSpacing": Sort(
        "cell margins", risks.wide_margins
    ),
    "tc.tcBorders": Sort("cell borders", risks.crossed_out),
    "tbl.tblBorders": Sort("table borders", never),
    "tbl.tblInd tr.wBefore": Sort(
        "table indent", risks.outside(-1440, 8000, "tbl.tblInd.w", "tr.wBefore.w")
    ),
    "tbl.tblpPr": Sort("floating place of the table", always),
    "tbl.jc tbl.tblLayout tbl.tblOverlap tbl.tblCaption tbl.tblDescription": Sort(
        "table layout", never
    ),
    "tr.jc tr.cantSplit tr.tblHeader tr.gridAfter tr.wAfter": Sort("row layout", never),
    "tc.vAlign tc.noWrap tc.hideMark tc.headers": Sort("cell layout", never),
    "sect.pgSz sect.pgMar sect.cols": Sort("page size, margins or columns", risks.odd_page),
    "sect.pgNumType sect.lnNumType": Sort("numbering of pages or lines", never),
    "sect.footnotePr sect.endnotePr": Sort("numbering or place of notes", always),
    "sect.noEndnote": Sort("suppression of endnotes", always),
    """sect.type sect.titlePg sect.vAlign sect.docGrid sect.pgBorders sect.paperSrc sect.formProt
    sect.rtlGutter sect.+footnoteColumns""": Sort("page layout", never),
    "doc.background": Sort("page colour", risks.dark_page, "doc.background"),
    "doc.separator": Sort("text above the notes", always),
    "doc.rule": Sort("rule above the notes", never),
    "doc.font": Sort("embedded fonts", always),
    "doc.part": Sort("attached part, such as a macro", always),
    "set": Sort("document settings", never),
    "set.defaultTabStop": Sort("document settings", risks.outside(0, 4000, "set.defaultTabStop")),
    "set.documentProtection set.writeProtection": Sort("editing restrictions", never),
    "set.updateFields set.linkStyles set.mailMerge": Sort(
        "updating as the file opens",
        always,
        states=("set to update as it opens", "no longer updates as it opens"),
    ),
    "set.printFormsData set.revisionView": Sort("choice of what shows or prints", always),
    "set.docVars": Sort("stored variables", never),
    "p.value": Sort("value that Word will put here", always, "p.value", is_unseen=True),
}
SORTS = {key: sort for keys, sort in _NAMED.items() for key in keys.split()}
# The first that fits a trait of an object holds.
_OF_OBJECTS = {
    r"obj\.equation": Sort("formatting", always),
    r"\.(chart|diagram)\b": Sort("design", always),
    r"\.(descr|title|alt|decorative)\b": Sort("alternative text", never),
    r"\.(dist[TBLR]|mso-wrap-\w+|wrapPolygon|wrapcoords)\b": Sort("wrapping", never),
    r"\.(layoutInCell|allowOverlap|allowincell|wrapText)$": Sort("wrapping", never),
    r"\.(extent|ext|chExt|width|height|sizeRel[HV]|coordsize)\b": Sort("size", always),
    r"\.(position[HV]|off|chOff|simplePos|margin-\w+|left|top|mso-position[\w-]*|from|to)\b": Sort(
        "place", always
    ),
    r"\.(srcRect|crop\w+)\b": Sort("cropping", always),
    r"\.(wrap[A-Z]\w*|behindDoc)\b": Sort("wrapping", always),
    r"\.(ln|stroke\w*|path|points|custGeom|prstGeom)\b": Sort("outline", always),
    r"(Fill|\.fill\w*)\b": Sort("fill", always),
    "": Sort("look", always),
}


@cache
def sort_of(key: str) -> Sort:
    if ".~" in key:
        return Sort("markup of other programs", never)
    if key.startswith("obj."):
        return next(sort for pattern, sort in _OF_OBJECTS.items() if re.search(pattern, key))
    start = key
    while start and start not in SORTS:
        start = start.rpartition(".")[0]
    return SORTS.get(start) or Sort(f"unknown markup ({key.split('.')[1].lstrip('+')})", always)

"""What Word takes where a file says nothing. Any other trait is then zero, or off."""

DEPTH = "obj.depth"  # counts only against that of other objects
DEFAULTS = {
    "r.w": "100", "r.u": "single", "r.color": "", "p.spacing.line": "240", "p.widowControl": "1",
    "p.kinsoku": "1", "p.wordWrap": "1", "p.overflowPunct": "1", "p.autoSpaceDE": "1",
    "p.autoSpaceDN": "1", "p.adjustRightInd": "1", "p.snapToGrid": "1", "r.snapToGrid": "1",
    "p.textDirection": "lrTb", "lvl.suff": "tab", "lvl.lvlJc": "left", "tbl.jc": "left",
    "tbl.tblLayout.type": "autofit", "tbl.tblOverlap": "overlap", "tr.jc": "left",
    "tr.trHeight.hRule": "atLeast", "tc.vAlign": "top", "tc.textDirection": "lrTb",
    "sect.type": "nextPage", "sect.cols.num": "1", "sect.cols.equalWidth": "1",
    "sect.cols.space": "720", "sect.vAlign": "top", "sect.textDirection": "lrTb",
    "sect.pgNumType.fmt": "decimal", "sect.pgNumType.start": "", "sect.docGrid.type": "default",
    "sect.footnotePr.numFmt": "decimal", "sect.endnotePr.numFmt": "lowerRoman",
    "sect.footnotePr.numStart": "1", "sect.endnotePr.numStart": "1",
    "sect.footnotePr.numRestart": "continuous", "sect.endnotePr.numRestart": "continuous",
    "sect.footnotePr.pos": "pageBottom", "sect.endnotePr.pos": "docEnd",
    "sect.pgSz.w": "12240", "sect.pgSz.h": "15840", "set.defaultTabStop": "720",
    "set.characterSpacingControl": "doNotCompress", "tbl.tblCellMar.left.w": "108",
    "tbl.tblCellMar.right.w": "108",
}  # fmt: skip

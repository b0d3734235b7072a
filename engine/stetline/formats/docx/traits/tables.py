"""The traits of tables, rows and cells, with their table's style beneath their own."""

from collections.abc import Hashable

from stetline.document.formatting import Backdrop, Traits
from stetline.formats.docx.markup import Element, W, child, points
from stetline.formats.docx.read.tables import CellPlan
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.definitions import CellStyle
from stetline.formats.docx.styles.effective import Styles
from stetline.formats.docx.traits.any_properties import raw_key, traits_of

SIDES = ("left", "right")
USUAL_MARGIN = "108"
PAGE_EDGES = (560, 770)  # points from the left margin, on an upright page and on a turned one


class TableTraits:
    def __init__(self, styles: Styles, tracking: TrackedView) -> None:
        self._styles, self._tracking = styles, tracking
        self._known: dict[Hashable, Traits] = {}
        self._cells: dict[Hashable, tuple[Traits, Backdrop]] = {}

    def of_table(self, table: Element, style: CellStyle) -> Traits:
        return self._of(table, "tbl", style._replace(regions=("wholeTable",)))

    def of_row(self, row: Element, style: CellStyle) -> Traits:
        """A row may overrule some of its table's properties."""
        own = self._of(row, "tr", style)
        exceptions = self._tracking.in_force(child(row, W + "tblPrEx"))
        if exceptions is None:
            return own
        return own | traits_of(self._styles.own_layer(exceptions, "tbl"))

    def of_cell(
        self, plan: CellPlan, width: float, table: Traits, row: Traits, outer: Backdrop
    ) -> tuple[Traits, Backdrop]:
        """`width` is that of its columns in the table's grid."""
        key = self._of(plan.source, "tc", plan.style), width, table, row, outer
        if key not in self._cells:
            self._cells[key] = _in_effect(*key)
        return self._cells[key]

    def _of(self, owner: Element, scope: str, style: CellStyle) -> Traits:
        properties = self._tracking.in_force(child(owner, f"{W}{scope}Pr"))
        key = scope, style, raw_key(properties)
        if key not in self._known:
            own = self._styles.own_layer(properties, scope)
            self._known[key] = traits_of(self._styles.table_layer(style, scope) | own)
        return self._known[key]


def with_overhang(table: Traits, width: float) -> Traits:
    """Columns of fixed widths, each unremarkable, can together push words off the page."""
    passed = sum(width > edge for edge in PAGE_EDGES)
    is_fixed = ("tbl.tblLayout.type", "fixed") in table
    return table | {("tbl.overhang", str(passed))} if passed and is_fixed else table


def _in_effect(
    cell: Traits, width: float, table: Traits, row: Traits, outer: Backdrop
) -> tuple[Traits, Backdrop]:
    own, around = dict(cell), dict(table) | dict(row)
    if "tc.tcW.type" not in own and (asked := points(own.get("tc.tcW.w"))):
        width, cell = asked, cell - {("tc.tcW.w", own["tc.tcW.w"])}
    elif own.get("tc.tcW.type") == "pct" and (share := points(own.get("tc.tcW.w"), 5000)):
        width = min(width, share * 1000) or share * 450  # of the widest page, and of a usual one
    margins = (
        own.get(f"tc.tcMar.{side}.w") or around.get(f"tbl.tblCellMar.{side}.w", USUAL_MARGIN)
        for side in SIDES
    )
    room = max(width - sum(points(margin) or 0 for margin in margins), 0.1) if width else 0.0
    colour = own.get("tc.shd") or around.get("tbl.shd") or outer.colour
    clips = outer.clips or around.get("tr.trHeight.hRule") == "exact"
    return cell | {("tc.width", str(round(width * 20)))}, Backdrop(colour, room, clips)

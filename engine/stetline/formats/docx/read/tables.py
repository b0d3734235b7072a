"""A table's rows and cells, through whatever wraps them and without those tracked as gone."""

from collections.abc import Iterator
from typing import NamedTuple

from stetline.formats.docx.markup import (
    OFF,
    PARAGRAPH,
    VAL,
    Element,
    W,
    child,
    children_shown,
    integer,
    points,
    value,
)
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.definitions import CellStyle

TABLE = W + "tbl"
ROW = W + "tr"
CELL = W + "tc"
WIDEST_SPAN = 64  # Word allows 63 columns
# A table style's regions, weakest first, and their bits in w:tblLook.
REGIONS = {
    "noVBand": 0x400, "noHBand": 0x200, "firstCol": 0x80, "lastCol": 0x100, "firstRow": 0x20,
    "lastRow": 0x40,
}  # fmt: skip
CORNERS = {
    "nwCell": {"firstRow", "firstCol"}, "neCell": {"firstRow", "lastCol"},
    "swCell": {"lastRow", "firstCol"}, "seCell": {"lastRow", "lastCol"},
}  # fmt: skip
USUAL_LOOK = 0x4A0


class CellPlan(NamedTuple):
    source: Element
    content: list[Element]
    columns: int
    continues_above: bool
    style: CellStyle


def plan_rows(table: Element, tracking: TrackedView) -> list[tuple[Element, list[CellPlan]]]:
    rows = []
    for row in _members(table, ROW, tracking):
        cells = list(_members(row, CELL, tracking)) if row.tag == ROW else [row]
        if cells:
            rows.append((row, cells))
    properties = tracking.in_force(child(table, W + "tblPr"))
    style = value(properties, "tblStyle") or ""
    switched_on = _regions(child(properties, W + "tblLook")) if style else []
    band_sizes = [
        max(integer(value(properties, f"tblStyle{way}BandSize"), 1), 1) for way in ("Col", "Row")
    ]

    def style_at(row: int, column: int) -> CellStyle:
        inside = {
            "firstCol": column == 0,
            "lastCol": column == len(rows[row][1]) - 1,
            "firstRow": row == 0,
            "lastRow": row == len(rows) - 1,
        }
        if not style:
            return CellStyle(is_cell=True)
        edges = [region for region in switched_on if inside.get(region)]
        bands = [
            f"band{(place - (first in switched_on)) // size % 2 + 1}{direction}"
            for off, direction, place, size, first, last in (
                ("noVBand", "Vert", column, band_sizes[0], "firstCol", "lastCol"),
                ("noHBand", "Horz", row, band_sizes[1], "firstRow", "lastRow"),
            )
            if off not in switched_on and first not in edges and last not in edges
        ]
        corners = [corner for corner, sides in CORNERS.items() if sides.issubset(edges)]
        return CellStyle(style, ("wholeTable", *bands, *edges, *corners), is_cell=True)

    return [
        (row, [_plan(cell, style_at(y, x), tracking) for x, cell in enumerate(cells)])
        for y, (row, cells) in enumerate(rows)
    ]


def column_widths(table: Element, tracking: TrackedView) -> tuple[float, ...]:
    grid = tracking.in_force(child(table, W + "tblGrid"))
    columns = () if grid is None else grid.iterchildren(W + "gridCol")
    return tuple(points(column.get(W + "w")) or 0.0 for column in columns)


def skipped_columns(row: Element, tracking: TrackedView) -> int:
    properties = tracking.in_force(child(row, W + "trPr"))
    return min(max(integer(value(properties, "gridBefore"), 0), 0), WIDEST_SPAN)


def _members(parent: Element, wanted: str, tracking: TrackedView) -> Iterator[Element]:
    """Rows or cells. Content that strays outside one stands for one, so that it is read."""
    for element in children_shown(parent):
        tag = element.tag
        if tag == wanted:
            if not tracking.drops(child(element, wanted + "Pr")):
                yield element
        elif tag in (PARAGRAPH, TABLE, CELL):
            yield element
        elif tag not in tracking.dropped and len(element):
            yield from _members(element, wanted, tracking)


def _plan(cell: Element, style: CellStyle, tracking: TrackedView) -> CellPlan:
    if cell.tag != CELL:
        return CellPlan(cell, [cell], 1, False, style)
    stated = child(cell, W + "tcPr")
    properties = tracking.in_force(stated)
    merge = child(properties, W + "vMerge")
    continues = merge is not None and merge.get(VAL) != "restart"
    if (change := child(stated, W + "cellMerge")) is not None:
        continues = change.get(W + ("vMerge" if tracking.accept else "vMergeOrig")) == "cont"
    columns = min(max(integer(value(properties, "gridSpan"), 1), 1), WIDEST_SPAN)
    return CellPlan(cell, [e for e in cell if e is not stated], columns, continues, style)


def _regions(look: Element | None) -> list[str]:
    """Newer files spell each switch out; older ones have only the bits."""
    stated = {} if look is None else dict(look.items())
    try:
        bits = int(stated.get(VAL, ""), 16)
    except ValueError:
        bits = USUAL_LOOK
    return [
        region
        for region, bit in REGIONS.items()
        if stated.get(W + region.replace("Col", "Column"), "1" if bits & bit else "0") not in OFF
    ]

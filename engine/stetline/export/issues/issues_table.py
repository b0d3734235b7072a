"""The issues list as a table: its opening lines, its columns and a row for each open issue."""

from stetline.comparison.result import Diff
from stetline.document.readable import counted
from stetline.export.hidden_text.own_words import ShownPosition
from stetline.export.hidden_text.withholding import left_open_showing, review_showing
from stetline.export.issues.cells import IssueWording, concealed_cells, left_open_cells
from stetline.export.issues.gathering import IssueGatherer
from stetline.export.layout import paper_of
from stetline.export.tables.content import (
    TableColumn,
    TextStyle,
    TitledTable,
    line_of,
)
from stetline.export.tables.opening import opening_lines
from stetline.negotiation.answers import Position
from stetline.negotiation.points import points_of, with_followers
from stetline.review.result import Review

COLUMNS = (
    TableColumn("No.", 3.5),
    TableColumn("Clause", 14),
    TableColumn("Our last position", 21),
    TableColumn("Their position", 21),
    TableColumn("Our answer", 21),
    TableColumn("Comments", 19),
)
PRIVATE_COLUMN = TableColumn("Private notes", 15)
PRIVATE = "This list holds private notes. It is not for the other side."
_KEY = [
    ("Words that they took out", TextStyle.DELETED),
    ("  ·  ", TextStyle.REMARK),
    ("Words that they put in", TextStyle.INSERTED),
    ("  ·  ", TextStyle.REMARK),
    ("Our wording", TextStyle.OURS),
]


def issues_table(
    review: Review, position: Position, shown: Diff, *, private_notes: bool
) -> TitledTable:
    """`shown` is as much of the review's comparison as may go out."""
    points, ours = points_of(review), ShownPosition(review.diff, shown)
    answers = ours.answers(with_followers(points, position.answers))
    public = review_showing(review, shown)
    gatherer = IssueGatherer(public, points, answers)
    issues = gatherer.issues(position, ours)
    wording = IssueWording(review, public, answers, [e for each in issues for e in each.edits])
    found = [*map(concealed_cells, public.concealed), *map(wording.cells, issues)]
    found += map(left_open_cells, left_open_showing(review, shown))
    columns = (*COLUMNS, PRIVATE_COLUMN) if private_notes else COLUMNS
    rows = [[line_of(str(n)), *cells][: len(columns)] for n, cells in enumerate(found, 1)]
    accepted = len(points) - sum(each.point is not None for each in issues)
    count = counted(len(rows), "open point") if rows else "No open points"
    if accepted:
        count += f". Not listed: {counted(accepted, 'point')} that we accept"
    opening = opening_lines(public, ("Our last draft", "Their draft"), count)
    opening += [_KEY] * bool(rows) + line_of(PRIVATE * private_notes, TextStyle.WARNING)
    return TitledTable("Issues list", opening, columns, rows, paper_of(shown.new.document))

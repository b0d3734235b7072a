"""The table of changes as a new Word file."""

from collections.abc import Mapping

from stetline.export.layout import paper_of
from stetline.export.table_rows import HEADINGS, ChangeRow, Words, table_rows
from stetline.export.tables.content import (
    CellLines,
    TableColumn,
    TextStyle,
    TitledTable,
    line_of,
)
from stetline.export.tables.opening import opening_lines
from stetline.export.tables.word_table import word_table
from stetline.export.wording import tally
from stetline.negotiation.answers import Answer
from stetline.review.result import Review

_COLUMNS = tuple(map(TableColumn, HEADINGS, (4, 12, 25, 25, 10, 12, 12)))


def table_docx(review: Review, marks: Mapping[int, Answer]) -> bytes:
    opening = opening_lines(review, ("Original", "Revised"), tally(review.diff))
    rows = list(map(_cells, table_rows(review, marks)))
    paper = paper_of(review.diff.new.document)
    return word_table(TitledTable("Table of changes", opening, _COLUMNS, rows, paper))


def _cells(row: ChangeRow) -> list[CellLines]:
    decision, wording = row.decision
    return [
        line_of(row.number),
        line_of(row.clause, TextStyle.STRONG),
        _styled(row.before, TextStyle.MOVED if row.is_move else TextStyle.DELETED),
        _styled(row.after, TextStyle.MOVED if row.is_move else TextStyle.INSERTED),
        line_of(row.kind)
        + line_of(row.remark, TextStyle.REMARK)
        + line_of("Not tracked" * row.untracked, TextStyle.WARNING),
        [[(decision, TextStyle.PLAIN), (wording, TextStyle.OURS)]],
        line_of(row.mark.note),
    ]


def _styled(words: list[Words], style: TextStyle) -> CellLines:
    return [[(text, style if changed else TextStyle.PLAIN) for text, changed in words]]

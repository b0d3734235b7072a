"""The table of changes as CSV, in which no cell can be taken for a formula."""

import csv
import io
import re
from collections.abc import Mapping

from stetline.export.table_rows import HEADINGS, Words, table_rows
from stetline.export.wording import LEFT_OUT
from stetline.negotiation.answers import Answer
from stetline.review.result import Review

NOTICE = "Notice"  # the kind of a row, after the changes, that says what was ignored or left out
_LONGEST_CELL = 32_000  # Excel holds 32,767 characters, and spills the rest into new rows
# What a spreadsheet takes for the start of a formula, in its full-width forms too.
_FORMULA = re.compile(r"[\s\u200b\ufeff]*[=+\-@＝＋－＠]|[\t\r]")
# What it would turn into another number, or a date: "1.10", "007", "(1)", "3/4", "2E5".
_MISREAD = re.compile(r"\s*(?:\d+(?:\.\d+)+|0\d+|\d{12,}|\(\d+\)|\d+(?:[-/:eE]\d+)+)\s*")


def table_csv(review: Review, marks: Mapping[int, Answer]) -> bytes:
    """With a byte-order mark, by which Excel knows UTF-8. Changed words stand in ⟦brackets⟧."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(HEADINGS)
    for row in table_rows(review, marks):
        kind = "; ".join(filter(None, ("Not tracked" * row.untracked, row.kind, row.remark)))
        decision = "".join(row.decision)
        cells = (row.clause, _plain(row.before), _plain(row.after), kind, decision, row.mark.note)
        writer.writerow([row.number, *map(_inert, cells)])
    ignored = [f"Ignored: {', '.join(names)}."] if (names := review.diff.ignoring.names) else []
    for notice in ignored + [LEFT_OUT] * (LEFT_OUT in review.diff.notices):
        writer.writerow(["", "", "", "", NOTICE, "", notice])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _plain(words: list[Words]) -> str:
    partly = len(words) > 1
    return "".join(f"⟦{text}⟧" if changed and partly else text for text, changed in words)


def _inert(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet take the rest as text."""
    cell = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", cell)
    if len(cell) > _LONGEST_CELL:
        cell = cell[:_LONGEST_CELL] + " … [cut short]"
    return f"'{cell}" if _FORMULA.match(cell) or _MISREAD.fullmatch(cell) else cell

"""The lines above a table: the two files, the count, and what was ignored or left out."""

from stetline.export.review_wording import untracked_line
from stetline.export.tables.content import CellStyle, StyledLine
from stetline.review.result import Review


def opening_lines(review: Review, versions: tuple[str, str], count: str) -> list[StyledLine]:
    diff, untracked = review.diff, untracked_line(review)
    warning = CellStyle.WARNING if review.untracked or review.concealed else CellStyle.PLAIN
    return [
        [(f"{versions[0]}: ", CellStyle.STRONG), (diff.old.document.name, CellStyle.PLAIN)],
        [(f"{versions[1]}: ", CellStyle.STRONG), (diff.new.document.name, CellStyle.PLAIN)],
        [(f"{count}. ", CellStyle.PLAIN), (untracked and f"{untracked}.", warning)],
        *([(notice, CellStyle.REMARK)] for notice in diff.notices),
    ]

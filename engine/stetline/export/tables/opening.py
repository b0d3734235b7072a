"""The lines above a table: the two files, the count, and what was ignored or left out."""

from stetline.export.review_wording import untracked_line
from stetline.export.tables.content import StyledLine, TextStyle
from stetline.review.result import Review


def opening_lines(review: Review, versions: tuple[str, str], count: str) -> list[StyledLine]:
    diff, untracked = review.diff, untracked_line(review)
    warning = TextStyle.WARNING if review.untracked or review.concealed else TextStyle.PLAIN
    return [
        [(f"{versions[0]}: ", TextStyle.STRONG), (diff.old.document.name, TextStyle.PLAIN)],
        [(f"{versions[1]}: ", TextStyle.STRONG), (diff.new.document.name, TextStyle.PLAIN)],
        [(f"{count}. ", TextStyle.PLAIN), (untracked and f"{untracked}.", warning)],
        *([(notice, TextStyle.REMARK)] for notice in diff.notices),
    ]

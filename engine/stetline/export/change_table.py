"""The table of changes for a client: its rows, and the rows as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from stetline.comparison.display.marks import is_blank, made_visible
from stetline.comparison.result import Change
from stetline.document.readable import readable
from stetline.export.review_wording import CONCEALED
from stetline.export.wording import LEFT_OUT, place_name
from stetline.review.decisions import UNMARKED, Answer
from stetline.review.result import Review
from stetline.review.sites import Site, Sites
from stetline.review.tags import Tag
from stetline.sentences.split_document import SplitDocument, TextRange

HEADINGS = ("No.", "Clause", "Before", "After", "Kind", "Decision", "Note")
NOTICE = "Notice"  # the kind of a row, after the changes, that says what was ignored or left out
CONTEXT_LETTERS = 110  # of the sentence on each side of a change: enough to read it by
_LONGEST_CELL = 32_000  # Excel holds 32,767 characters, and spills the rest into new rows

_KINDS = {"insert": "Added", "delete": "Deleted", "replace": "Wording", "move": "Moved"}
# What a spreadsheet takes for the start of a formula, in its full-width forms too.
_FORMULA = re.compile(r"[\s\u200b\ufeff]*[=+\-@＝＋－＠]|[\t\r]")
# What it would turn into another number, or a date: "1.10", "007", "(1)", "3/4", "2E5".
_MISREAD = re.compile(r"\s*(?:\d+(?:\.\d+)+|0\d+|\d{12,}|\(\d+\)|\d+(?:[-/:eE]\d+)+)\s*")


class Words(NamedTuple):
    text: str
    is_changed: bool = False


class ChangeRow(NamedTuple):
    number: str  # as in the list of changes; a range for a run of renumbered clauses
    clause: str
    before: list[Words]
    after: list[Words]
    kind: str
    remark: str  # what the two wordings do not show: "Moved from 7.4", "Bold"
    is_move: bool
    untracked: bool
    mark: Answer


def table_rows(review: Review, marks: Mapping[int, Answer]) -> Iterator[ChangeRow]:
    diff, sites = review.diff, Sites(review.diff)

    def run_of(index: int) -> object:
        """Typed numbers are a change each, but one row will do for a run that is marked alike."""
        change, point = diff.changes[index], sites[index].new_point
        typed = point and point.start < diff.new_outline[point.paragraph].text_start
        is_run = typed and change.tags == (Tag.RENUMBERING,)
        return (marks.get(index), change.untracked) if is_run else index

    for _, group in groupby(range(len(diff.changes)), run_of):
        first, *more = group
        change = diff.changes[first]
        before, after = _wordings(review, change, sites[first])
        if more:
            last = diff.changes[more[-1]]
            before, after = _numbers([change.old, last.old]), _numbers([change.new, last.new])
        number = f"{first + 1}–{more[-1] + 1}" if more else str(first + 1)
        remark = "" if _speaks_for_itself(change, sites[first]) else change.summary
        yield _row(number, change, before, after, remark, marks.get(first, UNMARKED))
    for change in review.concealed:
        wordings = [Words(change.old, True)], [Words(change.new, True)]
        yield _row("", change, *wordings, CONCEALED, UNMARKED)


def table_csv(review: Review, marks: Mapping[int, Answer]) -> bytes:
    """With a byte-order mark, by which Excel knows UTF-8. Changed words stand in ⟦brackets⟧."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(HEADINGS)
    for row in table_rows(review, marks):
        kind = "; ".join(filter(None, ("Not tracked" * row.untracked, row.kind, row.remark)))
        decision = row.mark.decision.label if row.mark.decision else ""
        cells = (row.clause, _plain(row.before), _plain(row.after), kind, decision, row.mark.note)
        writer.writerow([row.number, *map(_inert, cells)])
    ignored = [f"Ignored: {', '.join(names)}."] if (names := review.diff.ignoring.names) else []
    for notice in ignored + [LEFT_OUT] * (LEFT_OUT in review.diff.notices):
        writer.writerow(["", "", "", "", NOTICE, "", notice])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _row(
    number: str, change: Change, before: list[Words], after: list[Words], remark: str, mark: Answer
) -> ChangeRow:
    kind = ", ".join(change.tags).capitalize() or _KINDS.get(change.kind, "Formatting")
    is_move = change.kind == "move"
    if is_move:
        kind, remark = change.summary.partition(":")[0], ""
    clause = place_name(change)
    return ChangeRow(number, clause, before, after, kind, remark, is_move, change.untracked, mark)


def _speaks_for_itself(change: Change, site: Site) -> bool:
    alike = site.old and [readable(*at) for at in site.old] == [readable(*at) for at in site.new]
    return not (change.kind == "format" or alike or is_blank(change.old + change.new))


def _wordings(review: Review, change: Change, site: Site) -> tuple[list[Words], list[Words]]:
    if not (site.old or site.new):
        return _numbers(change.old.split(", ")), _numbers(change.new.split(", "))
    old, new = review.diff.old, review.diff.new
    is_row = " | " in change.sentence and change.sentence in (change.old, change.new)
    if is_row or change.kind == "move":
        return [Words(change.old, True)], [Words(change.new, True)]
    marked = change.kind != "format"
    before, after = _in_sentence(old, site.old, marked), _in_sentence(new, site.new, marked)
    # Words that were put into a sentence, or taken out of one, are read with it on both sides.
    if not before and site.old_point and len(after) > 1:
        before = _in_sentence(old, [site.old_point], marked)
    if not after and site.new_point and len(before) > 1:
        after = _in_sentence(new, [site.new_point], marked)
    return before, after


def _numbers(run: list[str]) -> list[Words]:
    return [Words(f"{run[0]} to {run[-1]}" if run[1:] else run[0], True)]


def _in_sentence(split: SplitDocument, found: list[TextRange], marked: bool) -> list[Words]:
    if not found:
        return []
    first, last = found[0], found[-1]
    pieces, previous = [], first
    for at in found:
        if at.paragraph is not previous.paragraph:
            pieces.append("\n")
        elif previous.end < at.start:
            pieces.append(readable(at.paragraph, previous.end, at.start))
        is_whole = at.start == 0 and at.end > len(at.paragraph.text)
        pieces += [at.paragraph.number + " "] if is_whole and at.paragraph.number else []
        pieces.append(readable(*at))
        previous = at
    text = "".join(pieces)
    if not is_blank(text):
        text = made_visible(text.strip("\n"), blank=False)
    elif marked and first.end > first.start:
        text = made_visible(text, blank=True) or "¶"
    start = _sentence(split, first)[0]
    lead = readable(first.paragraph, start, first.start)
    tail = readable(last.paragraph, last.end, _sentence(split, last)[1])
    if len(lead) > CONTEXT_LETTERS:
        lead = "… " + lead[-CONTEXT_LETTERS:].partition(" ")[2]
    if len(tail) > CONTEXT_LETTERS:
        tail = tail[:CONTEXT_LETTERS].rpartition(" ")[0] + " …"
    return [each for each in (Words(lead), Words(text, marked), Words(tail)) if each.text]


def _sentence(split: SplitDocument, at: TextRange) -> tuple[int, int]:
    length = len(at.paragraph.text)
    return split.sentences_around(at.paragraph, min(at.start, length), min(at.end, length))


def _plain(words: list[Words]) -> str:
    partly = len(words) > 1
    return "".join(f"⟦{text}⟧" if changed and partly else text for text, changed in words)


def _inert(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet take the rest as text."""
    cell = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", cell)
    if len(cell) > _LONGEST_CELL:
        cell = cell[:_LONGEST_CELL] + " … [cut short]"
    return f"'{cell}" if _FORMULA.match(cell) or _MISREAD.fullmatch(cell) else cell

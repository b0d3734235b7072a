"""The table of changes for a client: the rows that its Word file and its CSV both hold."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from stetline.comparison.display.marks import is_blank, made_visible
from stetline.comparison.result import Change
from stetline.document.readable import readable
from stetline.export.review_wording import CONCEALED
from stetline.export.wording import place_name
from stetline.negotiation.answers import UNMARKED, Answer, Decision
from stetline.review.result import Review
from stetline.review.sites import Site, Sites
from stetline.review.tags import Tag
from stetline.sentences.split_document import SplitDocument, TextRange

HEADINGS = ("No.", "Clause", "Before", "After", "Kind", "Decision", "Note")
NO_WORDING = "[no words]"
CONTEXT_LETTERS = 110  # of the sentence on each side of a change: enough to read it by

_KINDS = {"insert": "Added", "delete": "Deleted", "replace": "Wording", "move": "Moved"}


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

    @property
    def decision(self) -> tuple[str, str]:
        """Its name, and our wording if it is countered."""
        if self.mark.decision is Decision.COUNTER:
            return f"{self.mark.decision.label}: ", self.mark.wording or NO_WORDING
        return self.mark.decision.label if self.mark.decision else "", ""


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
        remark = "" if _wordings_show_it(change, sites[first]) else change.summary
        yield _row(number, change, before, after, remark, marks.get(first, UNMARKED))
    for change in review.concealed:
        wordings = [Words(change.old, True)], [Words(change.new, True)]
        yield _row("", change, *wordings, CONCEALED, UNMARKED)


def _row(
    number: str, change: Change, before: list[Words], after: list[Words], remark: str, mark: Answer
) -> ChangeRow:
    kind = ", ".join(change.tags).capitalize() or _KINDS.get(change.kind, "Formatting")
    is_move = change.kind == "move"
    if is_move:
        kind, remark = change.summary.partition(":")[0], ""
    clause = place_name(change)
    return ChangeRow(number, clause, before, after, kind, remark, is_move, change.untracked, mark)


def _wordings_show_it(change: Change, site: Site) -> bool:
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

"""Finding the notes at the foot of each page, by the raised marks that call them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stetline.formats.pdf.pages import LineRole, PrintedLine, PrintedPage
from stetline.formats.unwrapping import CLAUSE_END

MARK = re.compile(r"\d{1,3}|[*†‡§¶]{1,3}|[ivxl]{1,6}|[a-z]")
SAME_SIZE = 0.6  # points
FOOT_SHARE = 0.75  # of the page's height
RULE_REACH = 2.5  # type sizes from the separator down to the first baseline below it


@dataclass(slots=True, eq=False)
class Footnote:
    label: str
    caller: PrintedLine
    offset: int  # of the mark, in the caller's text
    lines: list[PrintedLine]  # the first begins with the label


def find_footnotes(pages: Sequence[PrintedPage]) -> list[Footnote]:
    notes: list[Footnote] = []
    for number, page in enumerate(pages):
        body = [line for line in page.with_role(LineRole.BODY) if not line.is_turned]
        waiting = {label: (line, at) for line in reversed(body) for label, at in _marks(line)}
        top = min(_note_tops(page, body, waiting), default=page.height)
        if notes and notes[-1].lines[-1].page == number - 1:
            top = _continuation_top(page, body, top, notes[-1].lines[-1])
        for line in body:
            if line.baseline < top:
                continue
            label = _opening_mark(line)
            if label in waiting and waiting[label][0].baseline < top:
                notes.append(Footnote(label, *waiting.pop(label), []))
            if notes and (not notes[-1].lines or notes[-1].lines[-1].page >= number - 1):
                notes[-1].lines.append(line)
                line.role = LineRole.NOTE
    return notes


def _marks(line: PrintedLine) -> Iterator[tuple[str, int]]:
    for span in line.spans[1:]:
        if span.format.position == "superscript":
            for mark in re.finditer(r"\w+|[*†‡§¶]+", line.text[span.start : span.end]):
                if MARK.fullmatch(mark[0]):
                    yield mark[0], span.start + mark.start()


def _opening_mark(line: PrintedLine) -> str:
    first = line.spans[0]
    if first.format.position == "superscript":
        return line.text[: first.end].strip()
    return line.text.split()[0].removesuffix(".")


def _note_tops(
    page: PrintedPage, body: list[PrintedLine], waiting: dict[str, tuple[PrintedLine, int]]
) -> Iterator[float]:
    for line in body if waiting else ():
        caller, _ = waiting.get(_opening_mark(line), (line, 0))
        is_raised = line.spans[0].format.position == "superscript"
        is_small = line.size < caller.size - SAME_SIZE and _has_separator(page, line)
        if caller.baseline < line.baseline and (is_raised or is_small):
            top = line.baseline - line.size / 2
            largest = max(line.size, caller.size - 2 * SAME_SIZE) + SAME_SIZE
            if all(each.size <= largest for each in body if each.baseline >= top):
                yield top


def _has_separator(page: PrintedPage, line: PrintedLine) -> bool:
    """A short rule lies above the first note. A table's rules have others below them."""
    lowest = max(page.rules, key=lambda rule: rule.top, default=None)
    near = [rule for rule in page.rules if 0 < line.baseline - rule.top < RULE_REACH * line.size]
    return bool(near) and (lowest in near or line.baseline > FOOT_SHARE * page.height)


def _continuation_top(
    page: PrintedPage, body: list[PrintedLine], top: float, last: PrintedLine
) -> float:
    """A note that ran out of room goes on below the next page's separator."""
    for rule in sorted(page.rules, key=lambda rule: -rule.top):
        rest = [line for line in body if rule.top < line.baseline < top]
        above = [line for line in body if line.baseline <= rule.top]
        if any(abs(line.size - last.size) > SAME_SIZE for line in rest):
            break
        if rest and above and rule.left <= rest[0].left + 1:
            near = 0.6 < (rest[0].baseline - rule.top) / last.size < RULE_REACH
            smaller = above[-1].size > last.size + SAME_SIZE
            if near and (smaller or not CLAUSE_END.search(last.text[-12:])):
                return rule.top
    return top

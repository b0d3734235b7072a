"""Finds the pages in each half of a sheet, and puts them in the order of their numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, product, zip_longest
from typing import NamedTuple

from stetline.formats.refusals import Refusal
from stetline.formats.transcripts.speakers import is_labelled
from stetline.formats.transcripts.testimony.word_index import is_word_index

LONGEST_HEAD = 6  # lines, of a sheet's head and foot together

NO_ORDER = (
    "This is a condensed transcript whose pages have no numbers that show their order, which may "
    "be down the sheet or across it. Use the full-size transcript."
)

_NUMBERED = re.compile(r"\s*(?:\d\d:\d\d(?::\d\d)?(?: ?[AP]M)?\s+)?(\d{1,2})(?=\s|$)")
# The ways in which a page is numbered, the surest first.
_LABELS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:^|\s\s)\s?page:?\s+(\d{1,5})(?: of \d+)?(?:$|\s\s)",
        r"^[-\[( ]*(\d{1,5})[-\]) ]*$",
        r"\s\s(\d{1,5})$",
    )
]
_GOES_ON = re.compile(r"[a-z]+[ ,.?](?![\w.]*\.(?:com|co|org|net))")


class Untangled(NamedTuple):
    lines: list[str]  # as those of a full-size transcript
    heads: list[str]  # of the sheets, which are left out
    had_index: bool


class _Row(NamedTuple):
    text: str
    number: int | None  # of the line


@dataclass(slots=True)
class _Page:
    number: int | None = None
    rows: list[_Row] = field(default_factory=list)
    last: int | None = None  # the latest line number to be added


class _Order(NamedTuple):
    proofs: int  # pages whose number follows another's
    pages: list[tuple[int | None, list[str]]]
    heads: list[str]
    had_index: bool


def untangled(sheets: Sequence[Sequence[Sequence[str]]]) -> Untangled:
    """Each way of numbering and of reading a sheet is tried. The numbers must single one out."""
    rows = [[list(_rows(half)) for half in sheet] for sheet in sheets]
    ways = product(_LABELS, (False, True), (False, True))
    orders = [order for way in ways if (order := _ordered(rows, *way))]
    best = max(orders, key=lambda order: order.proofs, default=None)
    if best is None or any(o.proofs == best.proofs and _texts(o) != _texts(best) for o in orders):
        raise Refusal(NO_ORDER)
    lines = (
        ["\f", *[f"Page {number}"] * (number is not None), *page] for number, page in best.pages
    )
    return Untangled(list(chain.from_iterable(lines))[1:], best.heads, best.had_index)


def _texts(order: _Order) -> list[list[str]]:
    return [[line for line in page if _NUMBERED.match(line)] for _, page in order.pages]


def _rows(half: Sequence[str]) -> Iterator[_Row]:
    """A line's number counts on from the last or up to the next, and stands in the margin."""
    lines = [line for line in half if line.strip()]
    found = {at: match for at, line in enumerate(lines) if (match := _NUMBERED.match(line))}
    ends = sorted(match.end() for match in found.values())
    found = {at: m for at, m in found.items() if abs(m.end() - ends[len(ends) // 2]) <= 3}
    counts = [-1, *(int(match[1]) for match in found.values()), -1]
    numbers = {
        at: number
        for at, before, number, after in zip(found, counts, counts[1:], counts[2:], strict=False)
        if number - 1 == before or number + 1 == after
    }
    return (_Row(line, numbers.get(at)) for at, line in enumerate(lines))


def _pages(rows: list[_Row], label: re.Pattern[str], at_foot: bool) -> list[_Page]:
    """Where the numbers are at the foot, the half is read upwards, so that each opens its page."""
    pages = [_Page()]
    for row in reversed(rows) if at_foot else rows:
        if row.number is None and (found := label.search(row.text)):
            pages.append(_Page(int(found[1])))
            continue
        if row.number is not None:
            last = pages[-1].last
            if last is not None and (row.number >= last if at_foot else row.number <= last):
                pages.append(_Page())
            pages[-1].last = row.number
        pages[-1].rows.append(row)
    if at_foot:
        pages = [_Page(page.number, page.rows[::-1], page.last) for page in reversed(pages)]
    return pages


def _ordered(
    sheets: list[list[list[_Row]]], label: re.Pattern[str], at_foot: bool, across: bool
) -> _Order | None:
    ordered, heads, printed, had_index = [], list[str](), set[int](), False
    for sheet in sheets:
        halves = []
        is_plain = not any(row.number for half in sheet for row in half)
        for half in sheet:
            kept = []
            for page in _pages(half, label, at_foot):
                body, outside = _body(page, is_plain)
                is_index = page.last is None and is_word_index(body)
                had_index |= is_index or is_word_index(outside)
                heads += [] if is_word_index(outside) else outside
                kept += [(page.number, body)] if body and not is_index else []
            halves.append(kept)
        pages = [p for p in chain(*(zip_longest(*halves) if across else halves)) if p]
        printed |= {number for number, _ in pages if number is not None}
        if (numbered := _in_order(pages)) is None:
            return None
        ordered += numbered
    return _Order(sum(number - 1 in printed for number in printed), ordered, heads, had_index)


def _in_order(
    pages: list[tuple[int | None, list[str]]],
) -> list[tuple[int | None, list[str]]] | None:
    numbers = [number for number, _ in pages if number is not None]
    firsts = {number - at for at, (number, _) in enumerate(pages) if number is not None}
    if len(firsts) == 1 and (first := min(firsts)) >= 0:
        return [(first + at, lines) for at, (_, lines) in enumerate(pages)]
    if not numbers:
        return pages
    # An excerpt skips pages, and text with no form feeds is like one long sheet.
    cover = pages[:1] if pages[0][0] is None else []
    if len(set(numbers)) == len(pages) - len(cover):
        return cover + sorted(pages[len(cover) :], key=lambda page: page[0] or 0)
    return None


def _body(page: _Page, is_plain: bool) -> tuple[list[str], list[str]]:
    """A page's own lines, and those of the sheet's head or foot that fell to it.

    A sheet that `is_plain`, such as a cover or errata, has no pages on it, and is all its own.
    """
    lines = [row.text for row in page.rows]
    numbered = [at for at, row in enumerate(page.rows) if row.number is not None]
    if not numbered:
        is_page = len(lines) > LONGEST_HEAD or any(is_labelled(x.strip()) for x in lines[1:])
        return (lines, []) if is_page or is_plain else ([], lines)
    start, end = numbered[0], numbered[-1] + 1
    if is_word_index(lines[end:]):
        return lines[start:end], lines[end:]
    start = 0 if start > LONGEST_HEAD else start
    end = len(lines) if len(lines) - end > LONGEST_HEAD else end
    while end < len(lines) and _GOES_ON.match(lines[end].strip()):
        end += 1
    return lines[start:end], lines[:start] + lines[end:]

"""Finding what belongs to the page and not to the text: running heads, page numbers, watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from stetline.formats.pdf.pages import LineRole, PrintedLine, PrintedPage, rows_of
from stetline.numbering.numerals import roman_value

MARGIN_SHARE = 0.2  # of the page's height, in which a header or a footer lies
MOST_ROWS = 10
SAME_PLACE = 3.0  # points
# Of the rows at one height, the share that must repeat. In the text's own first line, few do.
RUNNING_SHARE = 0.6
REPEATED_SHARE = 0.7  # of a row's letters
SET_APART = 1.8  # type sizes from the text, for a header that only one page has
EDGE_SHARE = 0.08  # of the page's height; text seldom begins so near the edge
HEADING_LINES = 60  # in all the cells of a table's heading
HEADING_HEIGHT = 8.0  # type sizes; what repeats for longer is a form, and is read each time

COUNT = re.compile(r"(?<![\d.,])\d{1,4}(?![.,]?\d)|\b(?:[ivx]{1,7}|[IVX]{1,7})\b")
TOTAL = re.compile(r"\s*(?:of|/|sur|von|de|di|van)\s*(\d{1,4})\b")
# A figure here counts something else, even if it does go up by one from page to page.
OTHER_COUNT = re.compile(
    r"(?i:schedule|exhibit|annex|appendix|attachment|article|section|clause|part|phase|stage|lot"
    r"|year|month|tranche|draft|version|[$£€])\s?$"
)
BARE_NUMBER = re.compile(r"(?i:page)?[\s–—|\[-]*#[\s–—|\]-]*(?:\S{1,3}\s*#)?")

MarginRow = list[PrintedLine]


def mark_running_heads(pages: Sequence[PrintedPage]) -> None:
    """Set the role of each header, footer, watermark and repeated table heading."""
    rows = [rows_of(x for x in page.with_role(LineRole.BODY) if not x.is_turned) for page in pages]
    for role in (LineRole.HEADER, LineRole.FOOTER):
        _Edge(pages, rows, role).mark()
    _mark_watermarks(pages)
    _mark_repeated_headings(pages)


def masked(line: PrintedLine, mask: str = "#") -> str:
    """Its text, with the mask for each page number."""
    text = line.text
    for start, end in reversed(line.page_numbers):
        text = text[:start] + mask + text[end:]
    return text


def is_page_number(line: PrintedLine) -> bool:
    return bool(line.page_numbers) and BARE_NUMBER.fullmatch(masked(line)) is not None


class _Edge:
    """The tops of all the pages, or their bottoms."""

    def __init__(
        self, pages: Sequence[PrintedPage], rows: list[list[MarginRow]], role: LineRole
    ) -> None:
        self._pages, self._role = pages, role
        self._rows = [each if role is LineRole.HEADER else each[::-1] for each in rows]
        self._outer = [
            [row for row in each[:MOST_ROWS] if self._depth(row[0]) < MARGIN_SHARE * page.height]
            for page, each in zip(pages, self._rows, strict=True)
        ]

    def mark(self) -> None:
        lines = [line for rows in self._outer for row in rows for line in row]
        self._find_page_numbers(lines)
        running = self._running(lines)
        margin = self._margin_levels(running)
        for outer, rows in zip(self._outer, self._rows, strict=True):
            taken = list(
                takewhile(
                    lambda row: self._level(row[0]) in margin or all(map(is_page_number, row)),
                    outer,
                )
            )
            while taken and running.isdisjoint(taken[-1]) and not _is_apart(rows, len(taken)):
                taken.pop()
            for line in (line for row in taken for line in row):
                line.role = self._role
        for line in lines:
            if line.role is LineRole.BODY:
                line.page_numbers = ()

    def _margin_levels(self, running: set[PrintedLine]) -> set[int]:
        heights: defaultdict[int, list[bool]] = defaultdict(list)
        for row in (row for rows in self._outer for row in rows):
            heights[self._level(row[0])].append(_repeats(row, running))
        levels = set()
        for level in heights:
            near = [each for step in (-1, 0, 1) for each in heights.get(level + step, ())]
            if sum(near) >= RUNNING_SHARE * len(near):
                levels.add(level)
        # A short document may have another header on each page.
        firsts = [rows[0][0] for rows in self._rows if rows and _is_apart(rows, 1)]
        firsts = [line for line in firsts if _has_words([line])]
        edge_levels = {self._level(line) for line in firsts}
        on_every_page = 1 < len(firsts) == len(self._pages) and len(edge_levels) == 1
        if on_every_page and self._depth(firsts[0]) < EDGE_SHARE * self._pages[0].height:
            levels |= edge_levels
        return levels

    def _depth(self, line: PrintedLine) -> float:
        is_top = self._role is LineRole.HEADER
        return line.baseline if is_top else self._pages[line.page].height - line.baseline

    def _level(self, line: PrintedLine) -> int:
        return round(self._depth(line) / SAME_PLACE)

    def _find_page_numbers(self, lines: list[PrintedLine]) -> None:
        """One counts up with the pages, so no other figure can pass for it."""
        found = [(line, *count) for line in lines for count in _counts(line, len(self._pages))]
        series = Counter(
            (line.text[: places[0][0]], value - line.page) for line, value, places in found
        )
        for line, value, places in found:
            if line.page_numbers:
                continue
            line.page_numbers = places
            if series[line.text[: places[0][0]], value - line.page] > 1:
                continue
            rows = self._rows[line.page]
            alone = line in rows[0] and _is_apart(rows, 1) and is_page_number(line)
            if not alone or value not in (1, line.page + 1):
                line.page_numbers = ()

    def _running(self, lines: list[PrintedLine]) -> set[PrintedLine]:
        places: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
        for line in lines:
            for step in (-1, 0, 1):
                places[masked(line), self._level(line) + step].add(line.page)
        return {
            line
            for line in lines
            if len(places[masked(line), self._level(line)]) > 1 or is_page_number(line)
        }


def _counts(line: PrintedLine, pages: int) -> Iterator[tuple[int, tuple[tuple[int, int], ...]]]:
    """Each number that may be the page's, and where it stands, with the "of 12" after it."""
    for count in COUNT.finditer(line.text):
        value = int(count[0]) if count[0].isdecimal() else roman_value(count[0])
        total = TOTAL.match(line.text, count.end())
        if total and int(total[1]) > pages:
            total = None
        if value is not None and not OTHER_COUNT.search(line.text[: count.start()][-12:]):
            yield value, (count.span(), total.span(1)) if total else (count.span(),)


def _repeats(row: MarginRow, running: set[PrintedLine]) -> bool:
    """Most of it must: in a long table, some cell has the same word at one height on many pages."""
    repeated = sum(len(line.text) for line in row if line in running)
    return repeated > REPEATED_SHARE * sum(len(line.text) for line in row)


def _is_apart(rows: list[MarginRow], count: int) -> bool:
    """Whether a gap follows the first rows."""
    if count == len(rows):
        return True
    last, following = rows[count - 1][0], rows[count][0]
    return abs(following.baseline - last.baseline) > SET_APART * last.size


def _mark_watermarks(pages: Sequence[PrintedPage]) -> None:
    turned = [line for page in pages for line in page.with_role(LineRole.BODY) if line.is_turned]
    seen = Counter((line.text, round(line.left), round(line.baseline)) for line in turned)
    for line in turned:
        if seen[line.text, round(line.left), round(line.baseline)] > max(1, len(pages) / 2):
            line.role = LineRole.HEADER


def _mark_repeated_headings(pages: Sequence[PrintedPage]) -> None:
    """Rows of several cells that open a page, and that the page before has in the same columns."""
    bodies = [[line for line in page.lines if line.role is LineRole.BODY] for page in pages]
    for earlier, lines in pairwise(bodies):
        cells = [(line.text, round(line.left)) for line in earlier]
        opening = [(line.text, round(line.left)) for line in lines[:HEADING_LINES]]
        starts = [at for at, cell in enumerate(cells) if [cell] == opening[:1]]
        if not starts:
            continue
        pairs = zip(cells[starts[0] :], opening, strict=False)
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        # The heading ends where all that follows lies below it.
        while same and any(
            line.baseline <= max(each.baseline for each in lines[:same]) for line in lines[same:]
        ):
            same -= 1
        heading = lines[:same]
        if _is_heading(heading):
            for line in heading:
                line.role = LineRole.REPEAT


def _is_heading(lines: list[PrintedLine]) -> bool:
    if not any(b.left > a.right for a, b in pairwise(lines)):
        return False
    height = max(line.baseline for line in lines) - min(line.baseline for line in lines)
    return height < HEADING_HEIGHT * lines[0].size and _has_words(lines)


def _has_words(lines: list[PrintedLine]) -> bool:
    return sum(any(map(str.isalpha, line.text)) for line in lines) > len(lines) / 2

"""Which printed lines make a paragraph, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from stetline.formats.pdf.pages import PrintedLine
from stetline.formats.unwrapping import CLAUSE_END, OPEN_END, WIDE
from stetline.numbering.grammar import line_marker

# Lengths as shares of the type size.
USUAL_LEADING = 1.2
WIDEST_LEADING = 2.6  # double spacing, in a tall font
LEADING_SLACK = 0.2  # above the document's own leading, a gap parts paragraphs
WORD_SPACE = 0.45  # a little wide, so that a line is taken as full when in doubt
QUOTATION_INDENT = 6.0
SAME_MARGIN = 0.5
SIZE_STEP = 0.15
CUT_REACH = 3.0  # above a page's last line, within which another cell may have been cut too
MOST_CELLS = 60
FULL_LINES = 0.8  # lines that reach further than this share of them show where the margin is
LEADER = re.compile(r"(?:[._·] ?){5}")


@dataclass(slots=True, eq=False)
class BaselineRow:
    """Lines that follow each other along one baseline."""

    lines: list[PrintedLine]
    margin: float = 0.0  # how far right its column reaches

    @property
    def first(self) -> PrintedLine:
        return self.lines[0]

    @property
    def last(self) -> PrintedLine:
        return self.lines[-1]

    def overlaps(self, other: "BaselineRow") -> bool:
        return self.first.left < other.last.right and other.first.left < self.last.right

    def step_to(self, below: "BaselineRow") -> float:
        return (below.first.baseline - self.last.baseline) / max(self.last.size, below.first.size)

    def has_room_for(self, following: "BaselineRow") -> bool:
        word = following.first
        width = word.size if WIDE.match(word.text) else word.first_word
        return self.last.right + width + WORD_SPACE * word.size < self.margin

    @property
    def is_finished(self) -> bool:
        last = self.last
        raised = last.spans[-1].format.position == "superscript"
        text = last.text[: last.spans[-1].start] if raised else last.text
        return CLAUSE_END.search(text[-12:]) is not None


def paragraphs_of(lines: Sequence[PrintedLine]) -> list[list[PrintedLine]]:
    rows = _rows(lines)
    leading = _leading(rows)
    blocks: list[list[BaselineRow]] = []
    rights = sorted(row.last.right for row in rows)
    widest = rights[int(FULL_LINES * len(rights))] if rows else 0.0
    for number, on_page in groupby(rows, lambda row: row.first.page):
        page = list(on_page)
        _find_margins(page, leading, widest)
        ends, current = _at_the_foot(blocks, number - 1), list[BaselineRow]()
        for row in page:
            if current and _goes_on(current, row, leading):
                current.append(row)
            elif cut := row.first.is_beside(page[0].first) and _cut_by_the_page(ends, row):
                ends.remove(cut)
                current = cut
                current.append(row)
            else:
                ends, current = [], [row]
                blocks.append(current)
    return [[line for row in block for line in row.lines] for block in blocks]


def _rows(lines: Sequence[PrintedLine]) -> list[BaselineRow]:
    rows: list[BaselineRow] = []
    for line in lines:
        last = rows[-1].last if rows else None
        if last and line.is_beside(last) and line.left > last.left and not line.is_turned:
            rows[-1].lines.append(line)
        else:
            rows.append(BaselineRow([line]))
    return rows


def _leading(rows: list[BaselineRow]) -> float:
    """The usual step between lines that break in mid-sentence."""
    steps = Counter(
        round(step, 1)
        for row, below in pairwise(rows)
        if below.first.text[0].islower()
        and not row.is_finished
        and 0.8 < (step := row.step_to(below)) < WIDEST_LEADING
    )
    return max(USUAL_LEADING, max(steps, key=steps.__getitem__, default=0))


def _stacks(rows: list[BaselineRow], leading: float) -> Iterator[list[BaselineRow]]:
    stack = rows[:1]
    for row, below in pairwise(rows):
        if not (row.overlaps(below) and 0 < row.step_to(below) <= leading + LEADING_SLACK):
            yield stack
            stack = []
        stack.append(below)
    yield stack


def _find_margins(rows: list[BaselineRow], leading: float, usual: float) -> None:
    """A block with nothing beside it may run to the page's margin, and any other to its own."""
    widest = max(usual, *(row.last.right for row in rows))
    leftmost = min(row.first.left for row in rows)
    for stack in _stacks(rows, leading):
        reach = max(row.last.right for row in stack)
        top, bottom = stack[0].first.baseline, stack[-1].first.baseline
        size = stack[0].first.size
        has_neighbour = any(
            row.first.left > reach and top - size < row.first.baseline < bottom + size
            for row in rows
        )
        # A quotation is set in as far on the right as on the left.
        indent = min(min(row.first.left for row in stack) - leftmost, QUOTATION_INDENT * size)
        for row in stack:
            row.margin = reach if has_neighbour else max(reach, widest - indent)


def _runs_on(row: BaselineRow, following: BaselineRow) -> bool:
    """Whether the words show that the row ends in mid-sentence."""
    if row.is_finished:
        return False
    text = following.first.text
    lower = text[0].islower() and not line_marker(text)
    return lower or OPEN_END.search(row.last.text[-6:]) is not None


def _goes_on(block: list[BaselineRow], row: BaselineRow, leading: float) -> bool:
    last = block[-1]
    if row.first.is_turned or last.last.is_turned or row.first.text_left > row.first.left:
        return False
    step, size = last.step_to(row), row.first.size
    if step < 0:  # the next column, or the next cell
        return step < -WIDEST_LEADING and not last.has_room_for(row) and _runs_on(last, row)
    # A row's next cell may begin on the first cell's last line.
    if not last.overlaps(row) or row.first.left > last.last.right:
        return False
    if _runs_on(last, row) and not last.has_room_for(row):
        return step < WIDEST_LEADING
    if step > leading + LEADING_SLACK or abs(size - last.last.size) > SIZE_STEP * size:
        return False
    if len(last.lines) > 1 and len(row.lines) > 1 and last.has_room_for(row):
        return False
    return _runs_on(last, row) or _fills_on(block, row)


def _fills_on(block: list[BaselineRow], row: BaselineRow) -> bool:
    """Whether the layout says that the row carries on the block."""
    last = block[-1]
    if last.has_room_for(row) or LEADER.search(last.last.text):
        return False
    if not last.is_finished:
        return len(last.lines) == 1 or len(row.lines) == 1
    is_set_in = abs(row.first.left - last.first.left) > SAME_MARGIN * row.first.size
    return not line_marker(row.first.text) and not (is_set_in and len(block) > 1)


def _at_the_foot(blocks: list[list[BaselineRow]], page: int) -> list[list[BaselineRow]]:
    """The paragraphs that a page ends with: one, or one in each cell or column."""
    own = [block for block in blocks[-MOST_CELLS:] if block[-1].first.page == page]
    foot = max((block[-1].first.baseline for block in own), default=0)
    return [
        block
        for block in own
        if block is own[-1] or foot - block[-1].first.baseline < CUT_REACH * block[-1].first.size
    ]


def _cut_by_the_page(ends: list[list[BaselineRow]], row: BaselineRow) -> list[BaselineRow] | None:
    """The paragraph that a row at the top of the next page carries on."""
    if not ends or row.first.text_left > row.first.left:
        return None
    block = next((each for each in reversed(ends) if each[-1].overlaps(row)), ends[-1])
    last = block[-1]
    if _runs_on(last, row):
        return block
    same_size = abs(row.first.size - last.last.size) <= SIZE_STEP * row.first.size
    if not (block is ends[-1] and last.overlaps(row) and same_size):
        return None
    return block if (len(block) > 1 and _fills_on(block, row)) or _is_cut_short(last, row) else None


def _is_cut_short(last: BaselineRow, row: BaselineRow) -> bool:
    alone = len(last.lines) == len(row.lines) == 1
    in_line = abs(last.first.left - row.first.left) < QUOTATION_INDENT * row.first.size
    return alone and in_line and not last.is_finished and not last.has_room_for(row)

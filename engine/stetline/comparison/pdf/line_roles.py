"""Assigns a PDF's lines to body, notes, text boxes and headers, by the reference's words.

A line that matches nothing keeps the role that it was given when the PDF was read.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from statistics import mode

from stetline.comparison.pdf.cell_order import by_columns
from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.matching import Flow, matched
from stetline.comparison.pdf.words import (
    Expected,
    Printed,
    ReferenceDocument,
    holds,
    printed_words,
    with_anchored,
)
from stetline.document.model import Paragraph, Story, StoryKind, paragraphs_in
from stetline.document.progress import Progress
from stetline.formats.pdf.blocks import paragraphs_of
from stetline.formats.pdf.pages import HEADER_ROLES, LineRole, PrintedLine, PrintedPage
from stetline.formats.pdf.running_heads import COUNT, is_page_number
from stetline.formats.pdf.visibility import SMALLEST_TYPE

MARGIN_SHARE = 0.3  # of a page's height, in which a line may be a header that only one page has
ALIKE = 0.6  # of a line's words that a header must hold for the line to be that header, edited
HEADING_ROWS = 4  # the most that a table repeats


class LineAssigner:
    def __init__(
        self,
        reference: ReferenceDocument,
        pages: Sequence[PrintedPage],
        places: dict[Paragraph, CellPosition],
    ) -> None:
        self._reference, self._pages, self._places = reference, pages, places
        self._words = cache(printed_words)
        self._has_id = cache(partial(holds, reference.document))
        self.headers: defaultdict[tuple[int, LineRole], list[PrintedLine]] = defaultdict(list)
        self.repeats: set[PrintedLine] = set()  # a table's heading, on its later pages
        self._watermarks = {
            inline.label
            for story in reference.document.stories
            if story.kind in HEADER_ROLES.values()
            for paragraph in paragraphs_in(story.blocks)
            for inline in paragraph.inlines
        }
        self._header_words = {
            role: [
                {word.masked for word in reference.words(with_anchored(story))}
                for story in reference.document.stories
                if story.kind is kind
            ]
            for role, kind in HEADER_ROLES.items()
        }

    def flow(self, stories: Sequence[Story], lines: list[PrintedLine]) -> Flow:
        return self._rematched(Flow(stories, self._reference.words(stories), [], []), lines)

    def flows(self, progress: Progress) -> Iterator[Flow]:
        """The body last. The lines of the headers and footers are left in `headers`."""
        story, *inner = with_anchored(self._reference.document.body)
        every = [x for page in self._pages for x in page.lines if not self._is_watermark(x)]
        every = [x for x in every if x.role is not LineRole.ENVELOPE_ID or self._has_id(x.text)]
        body = self.flow([story], [x for x in every if not self._is_running(x)])
        progress.check()
        placed = self._placed(body)
        self.repeats = self._repeats(body, placed)
        gone = set(self.repeats)
        self._assign_headers([x for x in every if x not in placed and x not in gone], placed)
        gone.update(line for lines in self.headers.values() for line in lines)
        loose = [x for x in every if x not in placed and x not in gone]
        for flow in self._inner_flows(inner, loose):
            progress.check()
            gone.update(flow.lines)
            yield flow
        # Notes that the reference lacks would otherwise land in the middle of a sentence.
        lines = sorted(
            (line for line in every if line not in gone),
            key=lambda line: line.role is LineRole.NOTE and line not in placed,
        )
        if self._reference.is_printed:  # its cells were rejoined in this order
            lines = [line for paragraph in paragraphs_of(lines) for line in paragraph]
        body = self._rematched(body, lines)
        progress.check()
        yield self._rematched(body, by_columns(body, self._places, self._faults))

    def _inner_flows(self, stories: list[Story], loose: list[PrintedLine]) -> Iterator[Flow]:
        """The footnotes, the endnotes and each text box, from the lines that the body left."""
        kinds = (StoryKind.FOOTNOTE, StoryKind.ENDNOTE)
        notes = ([story for story in stories if story.kind is kind] for kind in kinds)
        boxes = ([story] for story in stories if story.kind is StoryKind.TEXT_BOX)
        for group in filter(None, (*notes, *boxes)):
            flow = self.flow(group, loose)
            own = self._placed(flow)
            if group[0].kind is StoryKind.FOOTNOTE:
                own.update(line for line in loose if line.role is LineRole.NOTE)
            elif group[0].kind is StoryKind.TEXT_BOX and own:
                own = _in_one_piece([line for line in loose if line in own], loose)
            yield self._rematched(flow, [line for line in loose if line in own])
            loose = [line for line in loose if line not in own]

    def _is_watermark(self, line: PrintedLine) -> bool:
        """One that the reference has as a shape. Word stores it in one-point type, stretched."""
        is_shape = line.is_turned or line.size < SMALLEST_TYPE or line.role in HEADER_ROLES
        return is_shape and line.text in self._watermarks

    def _printed(self, lines: Iterable[PrintedLine]) -> list[Printed]:
        return [word for line in lines for word in self._words(line)]

    def _faults(self, expected: Sequence[Expected], lines: Sequence[PrintedLine]) -> int:
        return self._rematched(Flow([], list(expected), [], []), list(lines)).faults

    def _rematched(self, flow: Flow, lines: list[PrintedLine]) -> Flow:
        if lines == flow.lines and flow.pairs:
            return flow
        pairs = matched(self._reference, flow.expected, self._printed(lines))
        return flow._replace(lines=lines, pairs=pairs)

    def _placed(self, flow: Flow) -> set[PrintedLine]:
        """The lines of which the flow has most of the words."""
        extra = Counter(word.line for at, word in flow.pairs if word and at is None)
        return {line for line in flow.lines if 2 * extra[line] < len(self._words(line))}

    def _is_running(self, line: PrintedLine) -> bool:
        if line.role in HEADER_ROLES:
            return is_page_number(line) or self._likeness(line, line.role) == 1
        return line.role is LineRole.REPEAT and self._reference.is_printed

    def _likeness(self, line: PrintedLine, role: LineRole) -> float:
        words = [word.key.text for word in self._words(line) if not word.key.is_leader]
        held = (
            sum(word in own or ("#" in own and bool(COUNT.fullmatch(word))) for word in words)
            for own in self._header_words[role]
        )
        return max(held, default=0) / max(len(words), 1)

    def _assign_headers(self, loose: list[PrintedLine], placed: set[PrintedLine]) -> None:
        for number, lines in groupby(loose, lambda line: line.page):
            page = self._pages[number]
            text = [line.baseline for line in page.lines if line in placed and not line.is_turned]
            top = min([MARGIN_SHARE * page.height, *text])
            bottom = max([(1 - MARGIN_SHARE) * page.height, *text])
            for line in lines:
                role = LineRole.HEADER if line.baseline < page.height / 2 else LineRole.FOOTER
                is_outside = line.role is not LineRole.NOTE and not top <= line.baseline <= bottom
                if line.role in HEADER_ROLES:
                    self.headers[number, line.role].append(line)
                elif is_outside and self._likeness(line, role) >= ALIKE:
                    self.headers[number, role].append(line)

    def _repeats(self, body: Flow, placed: set[PrintedLine]) -> set[PrintedLine]:
        """Lines that open a page with the heading of the table that goes on below them."""
        first: dict[int, tuple[PrintedLine, Paragraph]] = {}
        for at, word in body.pairs:
            if word and at is not None and word.line in placed:
                first.setdefault(word.line.page, (word.line, body.expected[at].paragraph))
        repeats: set[PrintedLine] = set()
        for number, (line, paragraph) in first.items():
            lines = self._pages[number].lines
            above = [each for each in lines[: lines.index(line)] if each not in placed]
            if self._reference.document.is_plain_text:
                repeats.update(each for each in above if each.role is LineRole.REPEAT)
            elif above and (place := self._places.get(paragraph)):
                repeats.update(self._heading_among(above, place.outermost))
        return repeats

    def _heading_among(self, lines: list[PrintedLine], place: CellPosition) -> list[PrintedLine]:
        rows = place.table.rows[: min(HEADING_ROWS, place.row)]
        for count in range(len(rows), 0, -1):
            cells = (paragraphs_in(cell.blocks) for row in rows[:count] for cell in row.cells)
            heading = Story(StoryKind.BODY, tuple(p for cell in cells for p in cell))
            expected = self._reference.words([heading])
            letters = sum(len(word.key.text) for word in expected)
            for start, first in enumerate(lines):
                if expected and expected[0].key.text.startswith(first.text[0]):
                    found = self._as_long_as(letters, lines[start:])
                    if not self._faults(expected, found):
                        return found
        return []

    def _as_long_as(self, letters: int, lines: list[PrintedLine]) -> list[PrintedLine]:
        totals = accumulate(sum(len(word.key.text) for word in self._words(x)) for x in lines)
        return lines[: bisect_left(list(totals), letters) + 1]


def _in_one_piece(own: list[PrintedLine], loose: list[PrintedLine]) -> set[PrintedLine]:
    """A box's lines with those among them, so that it cannot take a line from another box."""
    page = mode(line.page for line in own)
    own = [line for line in own if line.page == page]
    stretch = loose[loose.index(own[0]) : loose.index(own[-1]) + 1]
    return {line for line in stretch if line in own or line.shares_column(own[0])}

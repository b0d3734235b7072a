"""Which of a PDF's lines are body, notes, text boxes and margins, going by the guide's words.

The reader's own guess stands wherever the guide has nothing to say.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from stetline.compare.printed.columns import by_columns
from stetline.compare.printed.matching import Flow, matched
from stetline.compare.printed.places import Place
from stetline.compare.printed.words import (
    Expected,
    Guide,
    Kind,
    Printed,
    printed_words,
    with_anchored,
)
from stetline.document.model import Paragraph, Story, StoryKind, paragraphs_in
from stetline.document.progress import Progress
from stetline.formats.pdf.furniture import COUNT, is_page_number
from stetline.formats.pdf.pages import Line, Page, Role

MARGINS = {Role.HEADER: StoryKind.HEADER, Role.FOOTER: StoryKind.FOOTER}
MARGIN_SHARE = 0.3  # of a page's height, in which a line may be a header that only one page has
ALIKE = 0.6  # of a line's words that a header must hold for the line to be that header, edited
HEADING_ROWS = 4  # the most that a table repeats


class Sorter:
    def __init__(self, guide: Guide, pages: Sequence[Page], places: dict[Paragraph, Place]) -> None:
        self._guide, self._pages, self._places = guide, pages, places
        self._words = cache(printed_words)
        self.margins: defaultdict[tuple[int, Role], list[Line]] = defaultdict(list)
        self._margin_words = {
            role: [
                {"#" if word.kind is Kind.PAGE else word.key.text for word in guide.words(stories)}
                for story in guide.document.stories
                if story.kind is kind and (stories := with_anchored(story))
            ]
            for role, kind in MARGINS.items()
        }

    def flow(self, stories: Sequence[Story], lines: list[Line]) -> Flow:
        return self._rematched(Flow(stories, self._guide.words(stories), [], []), lines)

    def flows(self, progress: Progress) -> Iterator[Flow]:
        """The body last. The lines of the headers and footers are left in `margins`."""
        document = self._guide.document
        inner = with_anchored(document.body)[1:]
        footnotes = [story for story in inner if story.kind is StoryKind.FOOTNOTE]
        every = [line for page in self._pages for line in page.lines]
        unclaimed = [line for line in every if not self._is_claimed(line, bool(footnotes))]
        body = self.flow([document.body], unclaimed)
        progress.check()
        placed = self._placed(body)
        self._take_margins(placed)
        gone = {line for lines in self.margins.values() for line in lines} | self._repeats(
            body, placed
        )
        loose = [line for line in every if line not in placed and line not in gone]
        endnotes = [story for story in inner if story.kind is StoryKind.ENDNOTE]
        boxes = [[story] for story in inner if story.kind is StoryKind.TEXT_BOX]
        for stories in filter(None, (footnotes, endnotes, *boxes)):
            progress.check()
            flow = self.flow(stories, loose)
            own = self._placed(flow) | {
                x for x in loose if x.role is Role.NOTE and stories is footnotes
            }
            yield self._rematched(flow, [line for line in loose if line in own])
            gone |= own
            loose = [line for line in loose if line not in own]
        # Notes that the guide lacks would otherwise land in the middle of a sentence.
        notes = [line for line in loose if line.role is Role.NOTE]
        gone.update(notes)
        body = self._rematched(body, [line for line in every if line not in gone] + notes)
        progress.check()
        yield self._rematched(body, by_columns(body, self._places, self._faults))

    def _printed(self, lines: Iterable[Line]) -> list[Printed]:
        return [word for line in lines for word in self._words(line)]

    def _faults(self, expected: Sequence[Expected], lines: Sequence[Line]) -> int:
        return self._rematched(Flow([], list(expected), [], []), list(lines)).faults

    def _rematched(self, flow: Flow, lines: list[Line]) -> Flow:
        if lines == flow.lines and flow.pairs:
            return flow
        pairs = matched(self._guide, flow.expected, self._printed(lines))
        return flow._replace(lines=lines, pairs=pairs)

    def _placed(self, flow: Flow) -> set[Line]:
        """The lines of which the flow has most of the words."""
        extra = Counter(word.line for at, word in flow.pairs if word and at is None)
        return {line for line in flow.lines if 2 * extra[line] < len(self._words(line))}

    def _is_claimed(self, line: Line, has_footnotes: bool) -> bool:
        if line.role in MARGINS:
            return is_page_number(line) or self._likeness(line, line.role) == 1
        return has_footnotes if line.role is Role.NOTE else False

    def _likeness(self, line: Line, role: Role) -> float:
        words = [word.key.text for word in self._words(line) if not word.key.is_leader]
        held = (
            sum(word in own or ("#" in own and bool(COUNT.fullmatch(word))) for word in words)
            for own in self._margin_words[role]
        )
        return max(held, default=0) / max(len(words), 1)

    def _take_margins(self, placed: set[Line]) -> None:
        for number, page in enumerate(self._pages):
            text = [line.baseline for line in page.lines if line in placed and not line.is_turned]
            top = min([MARGIN_SHARE * page.height, *text])
            bottom = max([(1 - MARGIN_SHARE) * page.height, *text])
            for line in page.lines:
                role = Role.HEADER if line.baseline < page.height / 2 else Role.FOOTER
                if line in placed or line.role is Role.NOTE:
                    continue
                if line.role in MARGINS:
                    self.margins[number, line.role].append(line)
                elif not top <= line.baseline <= bottom and self._likeness(line, role) >= ALIKE:
                    self.margins[number, role].append(line)

    def _repeats(self, body: Flow, placed: set[Line]) -> set[Line]:
        """Lines that open a page with the heading of the table that goes on below them."""
        first: dict[int, tuple[Line, Paragraph]] = {}
        for at, word in body.pairs:
            if word and at is not None and word.line in placed:
                first.setdefault(word.line.page, (word.line, body.expected[at].paragraph))
        repeats = set()
        for number, (line, paragraph) in first.items():
            page = self._pages[number]
            furniture = {each for role in MARGINS for each in self.margins.get((number, role), ())}
            above = page.lines[: page.lines.index(line)]
            above = [each for each in above if each not in furniture and each not in placed]
            if self._guide.is_printed or self._guide.document.is_plain_text:
                repeats.update(each for each in above if each.role is Role.REPEAT)
            elif above and (place := self._places.get(paragraph)):
                repeats.update(self._heading_among(above, place.outermost))
        return repeats

    def _heading_among(self, lines: list[Line], place: Place) -> list[Line]:
        rows = place.table.rows[: min(HEADING_ROWS, place.row)]
        for count in range(len(rows), 0, -1):
            cells = (paragraphs_in(cell.blocks) for row in rows[:count] for cell in row.cells)
            heading = Story(StoryKind.BODY, tuple(p for cell in cells for p in cell))
            expected = self._guide.words([heading])
            for end in range(1, min(len(lines), 2 * len(expected)) + 1):
                if not self._faults(expected, lines[:end]):
                    return lines[:end]
        return []

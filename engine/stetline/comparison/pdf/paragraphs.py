"""Cuts a PDF's words into paragraphs: as the reference does, and in new text by the layout."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.matching import Flow, WordPair
from stetline.comparison.pdf.words import Printed, ReferenceDocument, WordGap
from stetline.document.model import Paragraph
from stetline.formats.pdf.blocks import paragraphs_of
from stetline.formats.pdf.pages import PrintedLine
from stetline.formats.unwrapping import CLAUSE_END

SPARE_ROOM = 2.0  # type sizes left on a line, beyond the next word, that show it was ended there


@dataclass(slots=True, eq=False)
class PrintedParagraph:
    """The words of one paragraph."""

    pairs: list[WordPair]
    counterpart: Paragraph | None = None  # the reference's paragraph that it is a version of

    @property
    def lines(self) -> list[PrintedLine]:
        return list(dict.fromkeys(word.line for _, word in self.pairs if word))


def printed_paragraphs(
    flow: Flow, reference: ReferenceDocument, places: dict[Paragraph, CellPosition]
) -> list[PrintedParagraph]:
    starts = sorted({0, *_Breaks(flow, reference, places).find(), len(flow.pairs)})
    paragraphs = [PrintedParagraph(flow.pairs[start:end]) for start, end in pairwise(starts)]
    shared = Counter(
        (printed, flow.expected[at].paragraph)
        for printed in paragraphs
        for at, _ in printed.pairs
        if at is not None
    )
    taken = set()
    for (printed, paragraph), _ in shared.most_common():
        if printed.counterpart is None and paragraph not in taken:
            printed.counterpart = paragraph
            taken.add(paragraph)
    return paragraphs


class _Breaks:
    def __init__(
        self, flow: Flow, reference: ReferenceDocument, places: dict[Paragraph, CellPosition]
    ) -> None:
        self._flow, self._reference, self._places = flow, reference, places
        self._openers = {lines[0] for lines in paragraphs_of(flow.lines)}
        self._above = {line: above for above, line in pairwise(flow.lines)}

    def find(self) -> Iterator[int]:
        """Indices of the pairs that begin a paragraph."""
        expected, pairs = self._flow.expected, self._flow.pairs
        kept = [(index, at) for index, (at, _) in enumerate(pairs) if at is not None]
        for (a, i), (b, j) in pairwise([(-1, -1), *kept, (len(pairs), len(expected))]):
            if b > a + 1 or j > i + 1:
                yield from self._round_an_edit(range(a + 1, min(b + 1, len(pairs))), i, j)
            elif a >= 0 and b < len(pairs):
                before, after, word = expected[i].paragraph, expected[j].paragraph, pairs[b].printed
                if before is not after:
                    if not (word and self._were_joined(before, after, word)):
                        yield b
                elif word and not word.start and self._was_split(j, word.line):
                    yield b

    def _round_an_edit(self, indices: range, i: int, j: int) -> Iterator[int]:
        """`i` and `j` are the expected words that stand before and after the edit."""
        expected = self._flow.expected
        lines = {
            index: word.line
            for index in indices
            if (word := self._flow.pairs[index].printed) and not word.start
        }
        paragraphs = [word.paragraph for word in expected[max(i, 0) : j + 1]]
        is_inside = i >= 0 and j < len(expected) and paragraphs[0] is paragraphs[-1]
        in_table = not self._places.keys().isdisjoint(paragraphs)
        breaks = [
            index
            for index, line in lines.items()
            if (line in self._openers and (not is_inside or self._follows_a_stop(line)))
            or (in_table and not is_inside and self._is_next_cell(line))
        ]
        yield from breaks
        if is_inside or not indices:
            return
        ended = len(paragraphs) > 1 and i >= 0 and paragraphs[0] is not paragraphs[1]
        begins = len(paragraphs) > 1 and j < len(expected) and paragraphs[-1] is not paragraphs[-2]
        if begins and (indices[-1] in lines or self._flow.pairs[indices[-1]].printed is None):
            if not breaks or ended or in_table:
                yield indices[-1]
        elif not breaks and (in_table or (ended and indices[0] in lines)):
            yield indices[-1] if begins else indices[0] if ended else next(iter(lines), indices[0])

    def _follows_a_stop(self, line: PrintedLine) -> bool:
        above = self._above.get(line)
        return above is None or CLAUSE_END.search(above.text[-12:]) is not None

    def _is_next_cell(self, line: PrintedLine) -> bool:
        above = self._above.get(line)
        return above is not None and line.left > above.right

    def _were_joined(self, before: Paragraph, after: Paragraph, word: Printed) -> bool:
        """Word itself runs a heading into the next paragraph, with a style separator."""
        if after in self._reference.run_on:
            return False
        is_text = before not in self._places and after not in self._places
        is_sure = is_text and not self._reference.document.is_plain_text
        return is_sure and word.gap is WordGap.SPACE and before.format.heading_level is None

    def _was_split(self, at: int, line: PrintedLine) -> bool:
        word, above = self._flow.expected[at], self._above.get(line)
        may_open = word.gap is WordGap.SPACE and line in self._openers
        if not may_open or word.paragraph in self._places:
            return False
        if above is None or above.page != line.page or not self._follows_a_stop(line):
            return False
        first = word.paragraph.text[word.start :].partition(" ")[0]
        if "\xa0" in first or not any(map(str.isalnum, first)):
            return False  # several words had to go down together
        margin = max(line.right, self._above.get(above, above).right)
        had_room = above.right + line.first_word + SPARE_ROOM * line.size < margin
        return had_room and above.baseline < line.baseline and above.shares_column(line)

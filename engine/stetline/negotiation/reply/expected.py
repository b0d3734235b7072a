"""The text that a set of outcomes should give, worked out from the comparison alone.

It reads none of the reply's XML, so the self-check can hold the saved file against it.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from stetline.comparison.display.whole_story import uniform
from stetline.comparison.result import (
    BlockPair,
    CellPair,
    Diff,
    Line,
    Op,
    StoryPair,
    TablePair,
    lines_in,
)
from stetline.document.model import (
    HEADER_KINDS,
    OBJECT,
    Document,
    Paragraph,
    Story,
    StoryKind,
    paragraphs_in,
)
from stetline.sentences.split_document import TextRange

_KEPT = (Op.EQUAL, Op.FORMAT)
_MOVED = (Op.MOVED_FROM, Op.MOVED_TO)


class TakenText(NamedTuple):
    """A stretch of either version. A paragraph's mark counts as one more letter after its last."""

    paragraph: Paragraph
    start: int
    end: int
    op: Op
    change: int | None

    @property
    def is_mark(self) -> bool:
        return self.end > len(self.paragraph.text)


@dataclass(slots=True, eq=False)
class ExpectedParagraph:
    pieces: list[TakenText]
    text: str


class ExpectedRange(NamedTuple):
    paragraph: ExpectedParagraph
    start: int
    end: int


class ExpectedText:
    """`flows` holds the body and then each header or footer, with their notes and text boxes."""

    def __init__(self, diff: Diff, reverted: Collection[int], rejected: Collection[int]) -> None:
        """The `reverted` changes read as in the original. The `rejected` are those that we undo."""
        self._diff, self._reverted, self._rejected = diff, reverted, rejected
        self._pairs = {story: pair for pair in diff.stories for story in (pair.old, pair.new)}
        self._carried = self._carried_edits()
        self._reached = dict.fromkeys(self._carried, 0)
        self._inner: defaultdict[TextRange, list[ExpectedParagraph]] = defaultdict(list)
        headers = [p for p in diff.stories if _kind(p) in HEADER_KINDS]
        headers += (
            uniform(story, Op.EQUAL)
            for story in diff.new.document.stories
            if story.kind in HEADER_KINDS and story not in self._pairs
        )
        self.flows = [list(self._story(pair)) for pair in (diff.stories[0], *headers)]

    def ranges(self, at: TextRange) -> Iterator[ExpectedRange]:
        """Where the parts of some text of either version now stand."""
        for paragraph, offset, piece in self._places.get(at.paragraph, ()):
            start, end = max(at.start, piece.start), min(at.end, piece.end)
            if start < end:
                shift = offset - piece.start
                yield ExpectedRange(paragraph, start + shift, end + shift)

    def points(self, paragraph: Paragraph, offset: int) -> list[ExpectedRange]:
        """Straight after the letter before it, or else straight before the next."""
        before = self.ranges(TextRange(paragraph, offset - 1, offset))
        after = self.ranges(TextRange(paragraph, offset, offset + 1))
        found = [at._replace(start=at.end) for at in before]
        return found or [at._replace(end=at.start) for at in after]

    def anchored_in(self, stretches: Iterable[ExpectedRange]) -> set[ExpectedParagraph]:
        """The paragraphs of the notes whose marks lie in these."""
        letters = {(p, at) for p, start, end in stretches for at in range(start, end)}
        return {
            paragraph
            for anchor, inner in self._inner.items()
            if any(at[:2] in letters for at in self.ranges(anchor))
            for paragraph in inner
        }

    @cached_property
    def _places(self) -> dict[Paragraph, list[tuple[ExpectedParagraph, int, TakenText]]]:
        places = defaultdict(list)
        for paragraph in (each for flow in self.flows for each in flow):
            offset = 0
            for piece in paragraph.pieces:
                places[piece.paragraph].append((paragraph, offset, piece))
                offset += piece.end - piece.start
        return dict(places)

    def _story(self, pair: StoryPair) -> Iterator[ExpectedParagraph]:
        paragraphs = list(self._blocks(pair.blocks))
        yield from paragraphs
        for piece in (p for each in paragraphs if OBJECT in each.text for p in each.pieces):
            for anchor, story in _stories_in(piece):
                own = self._pairs.get(story)
                # A note that came, went or moved is written whole, with its anchor.
                is_compared = piece.op in _KEPT or story.kind is StoryKind.TEXT_BOX
                if not (own and own.old and own.new and is_compared and piece.op not in _MOVED):
                    own = uniform(story, Op.EQUAL)
                self._inner[anchor] += (inner := list(self._story(own)))
                yield from inner

    def _blocks(self, blocks: Iterable[BlockPair]) -> Iterator[ExpectedParagraph]:
        waiting: list[TakenText] = []
        for block in (*blocks, None):
            if isinstance(block, Line):
                for piece in self._line(block):
                    waiting.append(piece)
                    if piece.is_mark:
                        yield _paragraph(waiting)
                        waiting = []
                continue
            rows = self._table(block) if block else []
            if waiting and (rows or block is None):
                yield _paragraph(waiting)
                waiting = []
            yield from rows

    def _table(self, table: TablePair) -> list[ExpectedParagraph]:
        found = []
        for row in table.rows:
            cells = [(cell, list(self._blocks(cell.blocks))) for cell in row.cells]
            if (row.old and row.new) or any(paragraphs for _, paragraphs in cells):
                for cell, paragraphs in cells:
                    stays = _is_in_both(cell) or not (row.old and row.new)
                    found += paragraphs or [_paragraph([])] * stays
        return found

    def _line(self, line: Line) -> Iterator[TakenText]:
        for piece in _pieces(line, self._reverted):
            for each in self._with_anchors_apart(piece) if self._rejected else (piece,):
                move = self._diff.moves.get(each.change) if each.change is not None else None
                if move is None or each.op in _KEPT:
                    yield from [each] * self._stands(each)
                elif each.op.in_old != (move in self._reverted):
                    continue
                elif each.op in _MOVED:
                    yield from self._with_carried(each, move)
                elif self._stands(each):
                    yield each

    def _stands(self, piece: TakenText) -> bool:
        return piece.op.in_old if piece.change in self._reverted else piece.op.in_new

    def _with_anchors_apart(self, piece: TakenText) -> Iterator[TakenText]:
        """A note or text box that came or went is undone with its anchor, if its text is."""
        if piece.op in (Op.DELETE, Op.INSERT) and OBJECT in piece.paragraph.text:
            for span in piece.paragraph.spans_within(piece.start, piece.end):
                pairs = map(self._pairs.get, span.inline.stories if span.inline else ())
                own = (p for p in pairs if p and not (p.old and p.new))
                changes = (line.mark_change for pair in own for line in lines_in(pair.blocks))
                if (change := next((c for c in changes if c in self._rejected), None)) is not None:
                    yield piece._replace(end=span.start)
                    yield piece._replace(start=span.start, end=span.end, change=change)
                    piece = piece._replace(start=span.end)
        yield piece

    def _carried_edits(self) -> dict[int, deque[tuple[int, TakenText]]]:
        """For each move, what stands of the edits at the end that goes, by the letters before."""
        moves = self._diff.moves
        carried = {move: deque[tuple[int, TakenText]]() for move in moves.values()}
        letters = dict.fromkeys(carried, 0)
        blocks = (block for story in self._diff.stories for block in story.blocks)
        for piece in (p for line in lines_in(blocks if moves else ()) for p in _pieces(line, ())):
            move = moves.get(piece.change) if piece.change is not None else None
            if move is None or piece.op in _KEPT or piece.op.in_old == (move in self._reverted):
                continue
            if piece.op in _MOVED:
                letters[move] += piece.end - piece.start
            elif self._stands(piece):
                carried[move].append((letters[move], piece))
        return carried

    def _with_carried(self, piece: TakenText, move: int) -> Iterator[TakenText]:
        carried, origin = self._carried[move], piece.start - self._reached[move]
        self._reached[move] += piece.end - piece.start
        while carried and carried[0][0] <= self._reached[move]:
            offset, edit = carried.popleft()
            if origin + offset > piece.start:
                yield piece._replace(end=origin + offset)
                piece = piece._replace(start=origin + offset)
            yield edit
        if piece.start < piece.end:
            yield piece


def _pieces(line: Line, reverted: Collection[int]) -> Iterator[TakenText]:
    """Text that both versions have is the original's only where its change is reverted."""
    old, new = (len(each.text) if each else 0 for each in (line.old, line.new))
    mark = line.mark, old, old + 1, new, new + 1, line.mark_change
    for op, old_start, old_end, new_start, new_end, change in (*line.segments, mark):
        if line.old and (not op.in_new or (op is Op.FORMAT and change in reverted)):
            yield TakenText(line.old, old_start, old_end, op, change)
        elif line.new:
            yield TakenText(line.new, new_start, new_end, op, change)


def _paragraph(pieces: list[TakenText]) -> ExpectedParagraph:
    return ExpectedParagraph(pieces, "".join(p.paragraph.text[p.start : p.end] for p in pieces))


def _kind(pair: StoryPair) -> StoryKind:
    return next(story.kind for story in (pair.new, pair.old) if story)


def _is_in_both(cell: CellPair) -> bool:
    return bool(cell.old and cell.new)


def _stories_in(piece: TakenText) -> Iterator[tuple[TextRange, Story]]:
    for span in piece.paragraph.spans_within(piece.start, piece.end):
        for story in span.inline.stories if span.inline else ():
            yield TextRange(piece.paragraph, span.start, span.end), story


def flows_of(document: Document) -> list[list[Paragraph]]:
    """Its paragraphs, in the order of `ExpectedText.flows`."""
    flows: list[list[Paragraph]] = []
    for story in document.stories:
        if story is document.body or story.kind in HEADER_KINDS:
            flows.append([])
        flows[-1] += paragraphs_in(story.blocks)
    return flows


def counterparts(expected: ExpectedText, got: Document) -> dict[ExpectedParagraph, list[Paragraph]]:
    """The paragraphs that read as expected. Several sections may each have a copy of a header."""
    found = defaultdict(list)
    (body, *headers), (wanted_body, *wanted) = flows_of(got), expected.flows
    alike = [
        (flow, header)
        for header in headers
        for flow in wanted
        if [p.text for p in flow if p.text] == [p.text for p in header if p.text]
    ]
    for flow, paragraphs in ((wanted_body, body), *alike):
        for a, b in same_texts([p.text for p in flow], [p.text for p in paragraphs]):
            found[flow[a]].append(paragraphs[b])
    return dict(found)


def same_texts(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The indices at which two lists, which differ little, hold the same text."""
    if first == second:
        yield from enumerate(range(len(first)))
        return
    for block in LCSseq.opcodes(first, second):
        if block.tag == "equal":
            yield from enumerate(range(block.dest_start, block.dest_end), block.src_start)

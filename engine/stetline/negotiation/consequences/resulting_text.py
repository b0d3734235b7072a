"""The text that our answers lead to, made in memory, with where each of its words came from."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Indel

from stetline.comparison.result import BlockPair, Line, Op, Segment, TablePair
from stetline.document.model import (
    HEADER_KINDS,
    OBJECT,
    Block,
    Cell,
    Document,
    HeaderFooter,
    Paragraph,
    Row,
    Section,
    Span,
    Story,
    Table,
)
from stetline.negotiation.answers import Decision, OwnEdit, Position
from stetline.negotiation.points.following import undone_by
from stetline.negotiation.points.numbers import ClauseCounts, Recount
from stetline.review.sites import Sites, text_of
from stetline.review.tags import Tag
from stetline.sentences.split_document import TextRange

_WORD = re.compile(r"\w+(?:\.\w+)*(?:\(\w+\))*|.", re.DOTALL)


class TextPiece(NamedTuple):
    text: str
    source: TextRange | None  # in either version; None for words of ours
    holder: int | OwnEdit | None = None  # the rejected or countered change, or the edit, behind it
    offset: int = 0  # within the holder's wording


class ResultingText:
    """Open changes count as accepted, as they are in our position."""

    def __init__(self, sites: Sites, position: Position) -> None:
        self.sites, diff = sites, sites.diff
        self.undone = undone_by(position.answers)
        self.wordings = {
            change: answer.wording
            for change, answer in position.answers.items()
            if answer.decision is Decision.COUNTER and change not in self.undone
        }
        self.pieces: dict[Paragraph, list[tuple[int, TextPiece]]] = {}  # each with its start
        self.heirs: dict[Paragraph, Paragraph] = {}  # from a paragraph of either version
        self.touched: set[Paragraph] = set()
        self.stranded: list[TextRange] = []  # words that stay, of a paragraph that goes
        self._edits: dict[Paragraph, list[OwnEdit]] = defaultdict(list)
        for edit in sorted(position.edits, key=lambda edit: edit.at[1:]):
            self._edits[edit.at.paragraph].append(edit)
        deletions = {at for at in position.answers if diff.changes[at].kind == "delete"}
        self._counts = ClauseCounts(sites)
        self._recount = Recount(undone_by(position.answers, deletions))
        self._written: set[int | OwnEdit] = set()
        self._stories: dict[Story | None, Story] = {}
        for pair in reversed(diff.stories):  # A note is made before the text that cites it.
            story = pair.new or pair.old
            assert story is not None
            made = Story(story.kind, tuple(self._blocks(pair.blocks)), story.title)
            self._stories |= dict.fromkeys((pair.old, pair.new), made)
        stories = dict.fromkeys(self._stories.values())
        headers = (HeaderFooter("default", True, s) for s in stories if s.kind in HEADER_KINDS)
        revised = diff.new.document
        sections = (Section(None, tuple(headers)),)
        self.document = Document(revised.name, self._stories[revised.body], sections)

    def piece_at(self, paragraph: Paragraph, offset: int) -> tuple[int, TextPiece]:
        pieces = self.pieces[paragraph]
        return pieces[max(bisect_right(pieces, offset, key=lambda each: each[0]) - 1, 0)]

    def sources_of(self, at: TextRange) -> list[TextRange | None]:
        """Where each letter came from. None for one of ours."""
        sources: list[TextRange | None] = []
        for offset in range(at.start, at.end):
            start, (_, source, _, _) = self.piece_at(at.paragraph, offset)
            letter = source.start + offset - start if source else 0
            sources.append(source and TextRange(source.paragraph, letter, letter + 1))
        return sources

    def source_of(self, at: TextRange) -> TextRange | None:
        """As long a stretch from where the first letter came, unless any letter is ours."""
        sources = self.sources_of(at)
        first = sources[0] if sources and all(sources) else None
        return first and first._replace(end=first.start + len(sources))

    def is_theirs(self, source: TextRange | None) -> bool:
        return source is not None and source.paragraph in self.sites.diff.new.document.positions

    def _blocks(self, blocks: Iterable[BlockPair]) -> Iterator[Block]:
        pieces, first, is_touched, stranded = list[TextPiece](), None, False, 0
        for block in blocks:
            if isinstance(block, TablePair):
                yield from self._table(block)
                continue
            more = list(self._line(block))
            first = first or (block if more else None)
            pieces += more
            changes = (block.mark_change, *(segment.change for segment in block.segments))
            is_touched = is_touched or not self.undone.isdisjoint(changes)
            if self._shows(block.mark, block.mark_change):
                made = self._paragraph(pieces, first or block, is_touched)
                if stranded and made.text[stranded:].strip():
                    self.stranded.append(TextRange(made, 0, stranded))
                yield made
                pieces, first, is_touched, stranded = [], None, False, 0
            elif self._is_stranded(block, more):
                stranded = sum(len(piece.text) for piece in pieces)
        if first:
            yield self._paragraph(pieces, first, is_touched)

    def _is_stranded(self, line: Line, pieces: list[TextPiece]) -> bool:
        """For a line whose mark goes: whether our answers keep some of its words all the same."""
        if line.old and line.new:
            return False
        is_ours = line.mark_change in self.undone or any(p.holder is not None for p in pieces)
        return is_ours and any(piece.text.strip() for piece in pieces)

    def _table(self, table: TablePair) -> Iterator[Table]:
        rows = []
        for row in table.rows:
            contents = (tuple(self._blocks(cell.blocks)) for cell in row.cells)
            if cells := tuple(Cell(blocks) for blocks in contents if blocks):
                rows.append(Row(cells))
        if rows:
            yield Table(tuple(rows))

    def _shows(self, op: Op, change: int | None) -> bool:
        if change is None or (op.in_old and op.in_new):
            return True
        if change in self.wordings and not self.sites[change].new:
            return True  # Our wording takes the place of what they deleted.
        return op.in_old if self.sites.diff.moves.get(change, change) in self.undone else op.in_new

    def _line(self, line: Line) -> Iterator[TextPiece]:
        for segment in line.segments:
            for piece in self._segment(line, segment):
                if piece.source and piece.holder is None and piece.source.paragraph in self._edits:
                    yield from self._edited(piece.source)
                elif piece.text:
                    yield piece

    def _segment(self, line: Line, segment: Segment) -> Iterator[TextPiece]:
        op, old_start, old_end, new_start, new_end, change = segment
        is_kept = op.in_old and op.in_new
        if not self._shows(op, change):
            return
        if (
            change is not None
            and not is_kept
            and (pieces := self._reworded(change, op)) is not None
        ):
            yield from pieces if change not in self._written else ()
            self._written.add(change)
        elif line.new and op.in_new:
            yield _piece(TextRange(line.new, new_start, new_end))
        elif line.old:
            yield _piece(TextRange(line.old, old_start, old_end), change)

    def _reworded(self, change: int, op: Op) -> list[TextPiece] | None:
        """What stands for the whole change: our wording, or an edit that goes with its move."""
        site = self.sites[change]
        if change in self.wordings:
            theirs = (site.new or site.old)[0]
            text = text_of(theirs)
            before, after = (" " * edge.isspace() for edge in (text[:1], text[-1:]))
            wording = _against(self.wordings[change], theirs, change)
            return [TextPiece(before, None), *wording, TextPiece(after, None)]
        is_restored = change in self.undone
        if self.sites.diff.moves.get(change, change) != change and is_restored != op.in_old:
            found = site.old if is_restored else site.new
            return [_piece(at, change if is_restored else None) for at in found]
        return None

    def _edited(self, at: TextRange) -> Iterator[TextPiece]:
        paragraph, start, end = at
        for edit in self._edits[paragraph]:
            if edit.at.start > end or edit.at.end < start:
                continue
            if start < edit.at.start:
                yield _piece(TextRange(paragraph, start, edit.at.start))
            if edit not in self._written:
                self._written.add(edit)
                yield from _against(edit.wording, edit.at, edit) or [TextPiece("", None, edit)]
            start = max(start, edit.at.end)
        if start < end:
            yield _piece(TextRange(paragraph, start, end))

    def _paragraph(self, pieces: list[TextPiece], line: Line, is_touched: bool) -> Paragraph:
        base, number = self._numbered(line)
        text = "".join(piece.text for piece in pieces)
        placed, start = [], 0
        for piece in pieces:
            placed.append((start, piece))
            start += len(piece.text)
        made = base
        if text != base.text or OBJECT in text or base in self.pieces:
            spans = tuple(span for each in placed for span in self._spans(*each))
            made = replace(base, text=text, spans=spans, number=number)
        elif number != base.number:
            made = replace(base, number=number)
        self.pieces[made] = placed or [(0, TextPiece("", None))]
        sources = (
            piece.source.paragraph for piece in pieces if piece.source and piece.text.strip()
        )
        for source in (base, *sources):
            self.heirs.setdefault(source, made)
        if is_touched or any(piece.holder is not None for piece in pieces):
            self.touched.add(made)
        return made

    def _numbered(self, line: Line) -> tuple[Paragraph, str]:
        """The paragraph whose format the result takes, and the automatic number that it shows."""
        old, new, change = line.old, line.new, line.number_change
        is_same = old is not None and self._counts.twins.get(old) is new
        counted = self._counts.of(old if is_same or not new else None, new)
        is_back = self._recount.is_back(counted)
        if change is not None and change in self.undone:
            is_back = is_back or Tag.RENUMBERING not in self.sites.diff.changes[change].tags
        base, counts = (old, counted.old) if is_back and old else (new, counted.new)
        assert base is not None
        return base, self._recount.shifted(base.number, counts or (), is_old=base is old)

    def _spans(self, start: int, piece: TextPiece) -> Iterator[Span]:
        if piece.source is None:
            yield from [Span(start, start + len(piece.text))] * bool(piece.text)
            return
        paragraph, first, last = piece.source
        for span in paragraph.spans_within(first, last):
            inline, shift = span.inline, start - first
            if inline and inline.stories:
                stories = tuple(self._stories[s] for s in inline.stories if s in self._stories)
                inline = replace(inline, stories=stories)
            ends = max(span.start, first) + shift, min(span.end, last) + shift
            yield span._replace(start=ends[0], end=ends[1], inline=inline)


def _piece(at: TextRange, holder: int | None = None) -> TextPiece:
    return TextPiece(text_of(at), at, holder)


def _against(wording: str, theirs: TextRange, holder: int | OwnEdit) -> list[TextPiece]:
    """Our wording, in which the words that it keeps of theirs are still known as theirs."""
    before = list(_WORD.finditer(theirs.paragraph.text, theirs.start, theirs.end))
    after = list(_WORD.finditer(wording))
    pieces = []
    for step in Indel.opcodes([m[0] for m in before], [m[0] for m in after]):
        a, a_end, b, b_end = step.src_start, step.src_end, step.dest_start, step.dest_end
        if b < b_end:
            start, end = after[b].start(), after[b_end - 1].end()
            source = None
            if step.tag == "equal":
                source = TextRange(theirs.paragraph, before[a].start(), before[a_end - 1].end())
            pieces.append(TextPiece(wording[start:end], source, holder, start))
    return pieces

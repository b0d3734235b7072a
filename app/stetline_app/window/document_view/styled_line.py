"""Turns one line into the pieces of text on screen: its number, its runs, and our labels."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from stetline.comparison.display.folds import ShownLine, ShownSentences
from stetline.comparison.display.runs import Run, Side
from stetline.comparison.display.walk import MarkedText, SentenceFold
from stetline.comparison.result import Line, Op, Segment
from stetline.document.formatting import PLAIN_CHARACTERS, CharacterFormat
from stetline.document.model import LINE_BREAK, NOTES, PAGE_BREAK, Paragraph
from stetline.negotiation.answers import Decision
from stetline_app.window.document_view import moves
from stetline_app.window.document_view.rows import NUMBER, TextPosition, ViewRows, line_length

_BREAKS = re.compile(f"([{LINE_BREAK}{PAGE_BREAK}\t])")
QT_LINE_BREAK = "\u2028"
THIN_SPACE = "\u2009"  # keeps old and new wording from reading as one word
_EN_SPACE = "\u2002"  # before a tab, whose next stop may be no distance away


class PieceRole(Enum):
    TEXT = auto()  # one letter on screen for each in the document
    NUMBER = auto()
    LABEL = auto()  # stands for an object
    MARK = auto()  # a changed paragraph mark or break
    GAP = auto()
    CHIP = auto()  # a label: a fold, a move's link, a cite, "hidden"
    OURS = auto()  # our side's wording, which neither version has


class MoveLink(NamedTuple):
    change: int
    leads_to: TextPosition


class Boundary(NamedTuple):
    side: Side
    paragraph: Paragraph
    end: int
    ends_sentence: bool

    @property
    def is_plain(self) -> bool:
        """The end of a heading or cell with no stop. A mark after its figure would read as a 1."""
        text = self.paragraph.text
        return text[self.end - 1].isalnum() and not text[self.end :].strip()


class StyledPiece(NamedTuple):
    text: str
    role: PieceRole
    start: int  # offsets as in `TextPosition`
    end: int
    op: Op = Op.EQUAL
    change: int | None = None
    format: CharacterFormat = PLAIN_CHARACTERS
    run: Run | None = None
    action: ShownSentences | MoveLink | None = None
    decision: Decision | None = None  # on its change
    is_struck: bool = False  # by our wording
    is_warning: bool = False  # of a chip

    @property
    def is_decided(self) -> bool:
        return self.decision in (Decision.ACCEPTED, Decision.REJECT)


def compose(rows: ViewRows, shown: ShownLine, side: Side | None) -> list[StyledPiece]:
    """The line as one version has it, or as the redline of both."""
    line, drawn = shown.line, rows.walk.line(shown, side)
    pieces = list(_number(line, drawn.numbers))
    in_hidden = False
    for part in drawn.parts:
        if isinstance(part, SentenceFold):
            fold, start, end, is_open = part
            # As short as a word, since it may stand for no more than a caption.
            label = "− hide" if is_open else f"… {fold.folded_sentences:,} …"
            pieces += padded_chip(
                StyledPiece(label, PieceRole.CHIP, start, end, action=fold), pieces
            )
            in_hidden = in_hidden and is_open
            continue
        segment, offset = part.segment, part.offset
        if part.cite:
            pieces += padded_chip(StyledPiece(part.cite, PieceRole.CHIP, offset, offset), pieces)
        in_move = bool(pieces) and pieces[-1].op is segment.op
        if link := _move_link(rows, segment, TextPosition(rows.positions[line], offset), in_move):
            pieces += padded_chip(link, pieces)
        if pieces and not pieces[-1].op.in_new and not segment.op.in_old:
            pieces.append(StyledPiece(THIN_SPACE, PieceRole.GAP, offset, offset))
        for piece in _text_pieces(part):
            if piece.format.hidden and not in_hidden:
                chip = StyledPiece("hidden", PieceRole.CHIP, piece.start, piece.start)
                pieces += padded_chip(chip, pieces)
            in_hidden = piece.format.hidden
            pieces.append(piece)
    if drawn.pilcrow:
        end = line_length(shown)
        pieces.append(StyledPiece("¶", PieceRole.MARK, end, end + 1, line.mark, line.mark_change))
        if line.mark is Op.FORMAT and line.mark_change is not None and side != "old":
            # Unlike bold or italics, this is not to be seen in the words themselves.
            words = moves.note(rows.diff.changes[line.mark_change])
            pieces += padded_chip(
                StyledPiece(words, PieceRole.CHIP, end + 1, end + 1, Op.FORMAT), pieces
            )
    for change, words in drawn.layout_notes.items():
        end = max(line_length(shown), pieces[-1].end if pieces else 0)
        pieces += padded_chip(
            StyledPiece(words, PieceRole.CHIP, end, end, Op.FORMAT, change), pieces
        )
    return pieces


def boundaries(rows: ViewRows, piece: StyledPiece) -> Iterator[tuple[int, Boundary]]:
    """The sentence ends and other stops in a piece, each after the count of letters up to it."""
    if (run := piece.run) is None:
        return
    version = rows.version(run.side)
    ends = dict.fromkeys((end for _, end in version.stops(run.paragraph)), False)
    ends |= dict.fromkeys((end for _, end in version.sentences(run.paragraph)), True)
    for end in sorted(end for end in ends if run.start < end <= run.end):
        letters = end - run.start if piece.role is PieceRole.TEXT else len(piece.text)
        yield letters, Boundary(run.side, run.paragraph, end, ends[end])


def _number(line: Line, numbers: list[tuple[str, Op]]) -> Iterator[StyledPiece]:
    paragraph = line.new or line.old
    style = PLAIN_CHARACTERS
    if paragraph is not None and paragraph.spans:
        # A number is as bold as a heading, but not as a caption that runs into its clause.
        bold = paragraph.spans[0].format.bold and paragraph.spans[-1].format.bold
        style = CharacterFormat(bold=bold, size=paragraph.spans[0].format.size)
    for at, (text, op) in enumerate(numbers, 1):
        yield StyledPiece(text, PieceRole.NUMBER, NUMBER, 0, op, line.number_change, style)
        yield StyledPiece("\t" if at == len(numbers) else "\xa0", PieceRole.GAP, NUMBER, 0)


def padded_chip(chip: StyledPiece, before: list[StyledPiece]) -> list[StyledPiece]:
    """Unbreakable, padded, and isolated so that it reads the same among right-to-left text."""
    words = f"  {chip.text}  ".replace(" ", "\xa0")
    gap = StyledPiece(" ", PieceRole.GAP, chip.start, chip.start)
    lead = [gap] if before and not before[-1].text[-1].isspace() else []
    return [*lead, chip._replace(text=f"\u2066{words}\u2069"), gap]


def _move_link(
    rows: ViewRows, segment: Segment, place: TextPosition, in_move: bool
) -> StyledPiece | None:
    change = segment.change
    if change is None or change not in rows.departures or change not in rows.arrivals:
        return None
    departure, arrival = rows.departures[change], rows.arrivals[change]
    record = rows.diff.changes[change]
    if place == arrival:
        label, op = rows.move_labels.arrival(change)
    elif place == departure and not (record.kind == "format" and in_move):
        label, op = rows.move_labels.departure(change)
    else:
        return None
    other = departure if place == arrival else arrival
    label += " ↓" if other > place else " ↑"
    return StyledPiece(
        label, PieceRole.CHIP, place.offset, place.offset, op, action=MoveLink(change, other)
    )


def _text_pieces(text: MarkedText) -> Iterator[StyledPiece]:
    changed = text.segment.op is not Op.EQUAL
    for run in text.runs:
        for part in _cut_at_breaks(run):
            start = text.offset + part.start - text.runs[0].start
            end = start + part.end - part.start
            piece = StyledPiece(
                part.text, PieceRole.TEXT, start, end, run.op, run.change, run.format, part
            )
            if run.inline is not None and run.inline.kind in NOTES and run.inline.label:
                raised = run.format._replace(position="superscript")
                yield piece._replace(text=run.inline.label, role=PieceRole.LABEL, format=raised)
            elif run.inline is not None:
                yield piece._replace(role=PieceRole.LABEL)
            elif part.text == LINE_BREAK:
                if changed:
                    yield piece._replace(text="↵", role=PieceRole.MARK, run=None)
                yield piece._replace(text=QT_LINE_BREAK)
            elif part.text == PAGE_BREAK:
                label = piece._replace(text="[page break]", role=PieceRole.MARK)
                yield label if changed else piece._replace(text=" ")
            elif part.text == "\t" and not text.is_blank:
                yield StyledPiece(_EN_SPACE, PieceRole.GAP, start, start)
                yield piece
            else:
                yield piece._replace(text=text.visible(part.text)) if changed else piece


def _cut_at_breaks(run: Run) -> Iterator[Run]:
    if run.inline is not None:
        yield run
        return
    start = run.start
    for text in filter(None, _BREAKS.split(run.text)):
        yield run._replace(text=text, start=start, end=start + len(text))
        start += len(text)

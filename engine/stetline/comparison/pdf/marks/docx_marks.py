"""Matches the marks of a PDF with what a Word file or a text would print."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from stetline.comparison.pdf.marks.docx_drawings import WordDecoration, WordDrawing, drawings_in
from stetline.comparison.pdf.marks.scan_marks import has_tone_of, is_deep, is_shaded, is_struck
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.positions import BodyWords, PlacedMark, Unmatched
from stetline.comparison.pdf.words import Expected, WordKind
from stetline.document.model import Document, Inline, InlineKind, Paragraph
from stetline.formats.pdf.marks import TICK
from stetline.formats.pdf.pages import (
    BOXES,
    COMMENT,
    DRAWING,
    EMPTY_BOX,
    LINE,
    PICTURE,
    SCAN,
    SOLID_BOX,
    TICKED_BOX,
    WHITE_BOX,
    Box,
)
from stetline.formats.pdf.thumbnails import look_alike
from stetline.formats.scans.marks.names import HIGHLIGHTING, STROKE, WRITING

PRINTED_SIDE = 16  # pixels at which a picture survives being resampled and compressed for printing
SAME_FILL = 8
SIZE_SLACK = 0.25  # of a drawing's side
TALLEST_LOGO = 100.0  # points
LARGEST_BULLET = 10.0  # points
OUTLINE = 8.0  # points that a border, an arrowhead or a shadow adds to it


class Anchoring:
    """Which of the reference's paragraphs a place among the PDF's words lies between."""

    def __init__(self, text: BodyWords, body: Flow) -> None:
        indices = {(word.line, word.start): at for at, word in enumerate(text.words)}
        found = sorted(
            (indices[word.line, word.start], at)
            for at, word in body.pairs
            if word and at is not None and (word.line, word.start) in indices
        )
        self._places = [place for place, _ in found]
        self._paragraphs = [body.expected[at].paragraph for _, at in found]
        self.indices = indices

    def around(self, at: int) -> tuple[Paragraph | None, Paragraph | None]:
        after = bisect_left(self._places, at)
        before = self._paragraphs[after - 1] if after else None
        return before, self._paragraphs[after] if after < len(self._places) else None


class WordMarks:
    def __init__(self, document: Document, text: BodyWords, body: Flow, anchors: Anchoring) -> None:
        self._document, self._text, self._anchors = document, text, anchors
        self._drawings = list(drawings_in(document))
        self._decoration = WordDecoration(document)
        self._comments = {"".join(comment.text.split()) for comment in document.comments}
        self._loose = set(document.body.blocks)
        self._printed: dict[WordDrawing, int] = {}  # the page of each that was found
        self._reached = 0  # the position of the last picture found in the run of the text
        self._shaped: dict[int, list[Expected]] = {}  # bullets and boxes that print no letter
        for at, word in self._letterless(body):
            self._shaped.setdefault(at, []).append(word)
        self.unmatched = [each for each in text.marks() if not self._is_accounted_for(each)]

    def lost_ticks(self) -> Iterator[Unmatched]:
        """Ticked boxes of the Word file, where the PDF draws no box at all."""
        drawn = {each.at for each in self.unmatched if each.mark.name in BOXES}
        for at, words in self._shaped.items():
            if at not in drawn and any(word.key.text == "☒" for word in words):
                yield Unmatched("no ticked box", (self._page_at(at),), at)

    @property
    def has_backgrounds(self) -> bool:
        """Whether any drawing is large enough to lie behind words."""
        return any(map(_may_be_background, self._drawings))

    def lost_pictures(self) -> Iterator[tuple[Inline, int]]:
        """Each picture that is on no page, with the page that it should be on."""
        section = next(iter(self._document.sections), None)
        slot = "first" if section and "first" in section.slots else "default"
        opening = {m.story for m in (section.headers if section else ()) if m.slot == slot}
        seen = {each.inline.fingerprint for each in self._printed if each.is_in_margin}
        places = range(len(self._text.words))
        for each in self._drawings:
            if each.inline.kind is not InlineKind.PICTURE or each in self._printed:
                continue
            if each.story is self._document.body:
                position = self._document.positions[each.paragraph]
                at = bisect_left(places, position, key=lambda at: self._range(at, at)[1])
                yield each.inline, self._page_at(at - 1)
            elif each.story in opening and each.inline.fingerprint not in seen:
                yield each.inline, 0

    def _page_at(self, at: int) -> int:
        words = self._text.words
        return words[min(max(at, 0), len(words) - 1)].line.page if words else 0

    def _letterless(self, body: Flow) -> Iterator[tuple[int, Expected]]:
        following = len(self._text.words)
        for at, word in reversed(body.pairs):
            if word:
                following = self._anchors.indices.get((word.line, word.start), following)
            elif at is not None and body.expected[at].kind in (WordKind.BOX, WordKind.NUMBER):
                yield following, body.expected[at]

    def _is_accounted_for(self, placed: PlacedMark) -> bool:
        mark = placed.mark
        if self._is_box_or_bullet(placed):
            return True
        if placed.is_scanned and mark.name != PICTURE and not mark.is_annotation:
            return self._is_printed(placed)
        if mark.name == COMMENT:
            return "".join(mark.words.split()) in self._comments
        if mark.is_annotation or mark.name == SCAN:
            return False
        if mark.name == LINE and (self._decoration.has_rules or self._document.is_plain_text):
            return True
        if mark.name in (SOLID_BOX, WHITE_BOX, EMPTY_BOX, DRAWING) and self._is_shading(placed):
            return True
        near = [each for each in self._drawings if self._is_near(placed, each)]
        # A picture that can be told by its thumbnail is tried first, then any not yet found.
        near.sort(key=lambda each: (not each.thumbnail, each in self._printed))
        for each in near:
            if self._is_free(each, placed) and _may_print(each, placed):
                self._printed[each] = placed.page
                if self._is_in_line(each) and mark.name == PICTURE:
                    self._reached = self._document.positions[each.paragraph]
                return True
        return False

    def _is_printed(self, placed: PlacedMark) -> bool:
        """Ink on a scan may be anybody's, so being near a drawing is not enough."""
        mark = placed.mark
        around = list(filter(None, self._anchors.around(placed.at + placed.is_beside_words)))
        if mark.name == STROKE:
            return is_struck(mark.words, around)
        if mark.name in (HIGHLIGHTING, SOLID_BOX):
            if is_shaded(around) or (mark.name == HIGHLIGHTING and self._has_watermark):
                return True
            is_bare = mark.name == SOLID_BOX or is_deep(mark) or not placed.is_beside_words
            if mark.is_shading and is_bare and has_tone_of(mark, self._decoration.fills):
                return True
        for each in self._drawings:
            is_unused = self._printed.get(each) != placed.page and self._is_free(each, placed)
            is_as_large = each.size is not None and _is_whole(mark.box, each.size)
            if is_as_large and is_unused and not each.likeness and self._is_near(placed, each):
                self._printed[each] = placed.page
                return True
        return False

    @cached_property
    def _has_watermark(self) -> bool:
        return any(each.is_in_margin and _may_be_background(each) for each in self._drawings)

    def _is_in_line(self, drawing: WordDrawing) -> bool:
        return not drawing.floats and drawing.paragraph in self._loose

    def _is_free(self, drawing: WordDrawing, placed: PlacedMark) -> bool:
        """A drawing of the body prints on one page, and a plain picture once and in order."""
        if drawing.is_in_margin or drawing.paragraph not in self._loose:  # a heading row repeats
            is_first_here = self._printed.get(drawing) != placed.page
            return drawing.is_in_margin or is_first_here or not drawing.thumbnail
        if drawing in self._printed:
            return not drawing.thumbnail and self._printed[drawing] == placed.page
        position = self._document.positions[drawing.paragraph]
        return not (drawing.thumbnail and self._is_in_line(drawing) and position < self._reached)

    def _is_box_or_bullet(self, placed: PlacedMark) -> bool:
        mark, words = placed.mark, self._shaped.get(placed.at, [])
        for word in words if max(mark.box.width, mark.box.height) <= TICK else ():
            if word.kind is WordKind.BOX:
                is_same = mark.name == (TICKED_BOX if word.key.text == "☒" else EMPTY_BOX)
            elif placed.is_scanned:
                is_small = max(mark.box.width, mark.box.height) <= LARGEST_BULLET
                is_same = mark.name == EMPTY_BOX or (is_small and mark.name == WRITING)
            else:
                is_same = not mark.is_annotation
            if is_same:
                words.remove(word)
                return True
        return False

    def _is_shading(self, placed: PlacedMark) -> bool:
        """Whether it is the shading of a cell or a paragraph that has no words."""
        mark = placed.mark
        return mark.is_shading and any(
            max(abs(a - b) for a, b in zip(colour, fill, strict=True)) <= SAME_FILL
            for colour in mark.colours
            for fill in self._decoration.fills
        )

    def _range(self, first: int, last: int) -> tuple[int, int]:
        """The positions of the paragraphs before one place and after another."""
        before, after = self._anchors.around(first)[0], self._anchors.around(last)[1]
        positions = self._document.positions
        return positions[before] if before else 0, positions[after] if after else len(positions)

    def _is_near(self, placed: PlacedMark, drawing: WordDrawing) -> bool:
        if drawing.is_in_margin:
            if placed.is_scanned and placed.mark.thumbnail == drawing.likeness:
                return True
            is_outside = placed.is_in_margin and not placed.is_beside_words
            is_known = drawing.size is not None or drawing.is_one_shape
            return (is_outside and is_known) or placed.mark.is_behind or bool(drawing.thumbnail)
        if drawing.story is not self._document.body:
            return True
        first = last = placed.at
        if not self._is_in_line(drawing):
            first, last = self._text.page_starts[placed.page : placed.page + 2]
        start, end = self._range(first, last)
        return start <= self._document.positions[drawing.paragraph] <= end


def _may_be_background(drawing: WordDrawing) -> bool:
    least = TALLEST_LOGO if drawing.is_in_margin else TICK / 2
    return drawing.floats and (drawing.size is None or drawing.size[1] > least)


def _is_whole(box: Box, size: tuple[float, float]) -> bool:
    sides = zip((box.width, box.height), size, strict=True)
    return all(abs(own - side) <= SIZE_SLACK * side + OUTLINE for own, side in sides)


def _may_print(drawing: WordDrawing, placed: PlacedMark) -> bool:
    mark, size = placed.mark, drawing.size
    sides = list(zip((mark.box.width, mark.box.height), size or (), strict=False))
    if any(own > (1 + SIZE_SLACK) * side + OUTLINE for own, side in sides):
        return False
    is_whole = all(own >= (1 - SIZE_SLACK) * side - OUTLINE for own, side in sides)
    if drawing.thumbnail:
        if mark.name != PICTURE:
            return False
        if mark.is_at_edge and drawing.floats and any(own < 0.95 * side for own, side in sides):
            return True  # only a part of it is on the paper
        is_alike = not mark.thumbnail or look_alike(mark.thumbnail, drawing.thumbnail, PRINTED_SIDE)
        return is_alike and is_whole
    if drawing.is_one_shape:
        is_faint = mark.is_behind or drawing.inline.kind is InlineKind.TEXT_BOX
        return is_whole and (size is not None or is_faint or placed.is_in_margin)
    return True

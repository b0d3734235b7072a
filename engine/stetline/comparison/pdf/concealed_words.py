"""Finds words that the Word file holds but does not show, and that the PDF prints."""

from collections.abc import Iterator
from itertools import groupby

from stetline.comparison.formatting.legibility import brightness
from stetline.comparison.formatting.risks import number
from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.matching import Flow, WordPair
from stetline.comparison.pdf.words import Expected, Printed
from stetline.document.legibility import is_white
from stetline.document.model import Paragraph

LEAST_CONTRAST = 0.06  # in brightness, from 0 to 1
LEAST_WIDTH = 10  # per cent of a letter's own
# In twentieths of a point.
LEAST_HEIGHT = 40  # of a row
FARTHEST_FRAME = 17_000  # the long side of a page


def revealed_words(
    flow: Flow, places: dict[Paragraph, CellPosition], *, has_backgrounds: bool
) -> Iterator[Printed]:
    """The first of each stretch. With `has_backgrounds`, a drawing may lie behind any word."""

    def is_revealed(pair: WordPair) -> bool:
        if pair.expected is None or pair.printed is None or pair.printed.format.hidden:
            return False
        word = flow.expected[pair.expected]
        if _is_out_of_view(word.paragraph, places.get(word.paragraph)):
            return True
        return _is_illegible(word, pair.printed, has_backgrounds)

    for revealed, pairs in groupby(flow.pairs, is_revealed):
        if revealed and (first := next(pairs).printed):
            yield first


def _is_illegible(word: Expected, printed: Printed, has_backgrounds: bool) -> bool:
    if not word.is_placed:
        return False
    traits = dict(next(iter(word.paragraph.spans_within(word.start, word.end))).traits)
    if number(traits, "r.w", 100) < LEAST_WIDTH:
        return True
    own, paragraph = word.format, word.paragraph
    background = own.highlight or dict(paragraph.traits).get("p.shd") or paragraph.backdrop.colour
    # Automatic text turns white on dark shading, but not on a highlight, which is stored alike.
    may_turn_white = not own.highlight or is_white(printed.format.colour)
    is_automatic = may_turn_white and not (own.colour or "r.color" in traits)
    if is_automatic or (has_backgrounds and not own.highlight):
        return False
    return abs(brightness(own.colour, 0.0) - brightness(background)) < LEAST_CONTRAST


def _is_out_of_view(paragraph: Paragraph, place: CellPosition | None) -> bool:
    traits = dict(paragraph.traits)
    if any(abs(number(traits, f"p.framePr.{axis}")) > FARTHEST_FRAME for axis in "xy"):
        return True
    row = dict(place.table.rows[place.row].traits) if place else {}
    is_fixed = row.get("tr.trHeight.hRule") == "exact"
    return is_fixed and 0 < number(row, "tr.trHeight") < LEAST_HEIGHT

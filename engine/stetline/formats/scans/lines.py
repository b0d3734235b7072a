"""Turns a scan's words into the lines of a PDF, and a line back into its words."""

from collections import Counter
from collections.abc import Sequence

from stetline.document.formatting import PLAIN_CHARACTERS
from stetline.document.model import ScanSpot
from stetline.formats.pdf.glyphs import GlyphRun, GlyphStyle
from stetline.formats.pdf.lines import lines_as_ordered
from stetline.formats.pdf.pages import Box, PrintedLine
from stetline.formats.scans.shapes import ScannedWord

# Shares of the type size.
DESCENT = 0.22
BEARING = 0.05  # between a letter's ink and its edge
RISE, RAISED_SIZE = 0.35, 0.65
SAME_SIZE = 0.08


def even_sizes(words: Sequence[ScannedWord]) -> dict[float, float]:
    """A size is measured to a pixel, so each gives way to a commoner one that is near it."""
    counts, sizes = Counter(word.size for word in words), dict[float, float]()
    while counts:
        near = {a: [b for b in counts if abs(a - b) <= SAME_SIZE * a] for a in counts}
        group = max(near.values(), key=lambda group: sum(counts[size] for size in group))
        mean = sum(size * counts[size] for size in group) / sum(counts[size] for size in group)
        for size in group:
            sizes[size] = round(mean * 4) / 4
            del counts[size]
    return sizes


def scanned_lines(
    words: Sequence[ScannedWord], sizes: dict[float, float], page: int
) -> list[PrintedLine]:
    styles = {
        size: GlyphStyle(PLAIN_CHARACTERS, "", size, 0, False, False, b"")
        for size in {share * size for size in sizes.values() for share in (1, RAISED_SIZE)}
    }
    pieces = []
    for word in words:
        size, top, bottom = sizes[word.size], *_type_edges(word)
        pieces.append(
            GlyphRun(
                word.text,
                styles[RAISED_SIZE * size if word.is_raised else size],
                Box(word.left - BEARING * size, top, word.right + BEARING * size, bottom),
                (word.left, RISE * size * word.is_raised - word.baseline),
                word.is_spaced,
                word.is_spaced,
                spot=ScanSpot(page, word.left, top, word.right, bottom, word.is_doubtful),
            )
        )
    return lines_as_ordered(pieces, page)


def _type_edges(word: ScannedWord) -> tuple[float, float]:
    return word.baseline - (1 - DESCENT) * word.size, word.baseline + DESCENT * word.size


def words_of_line(line: PrintedLine) -> list[ScannedWord]:
    """One for each of its spans."""
    words = []
    for span in line.spans:
        assert span.spot is not None
        _, left, top, right, bottom, is_doubtful = span.spot
        words.append(
            ScannedWord(
                line.text[span.start : span.end].strip(),
                left,
                right,
                bottom - DESCENT * (bottom - top),
                bottom - top,
                is_spaced=not span.start or line.text[span.start - 1].isspace(),
                is_raised=span.format.position == "superscript",
                is_doubtful=is_doubtful,
            )
        )
    return words

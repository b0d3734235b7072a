"""Looks again at the words of a scan that differ from what it should say.

Each look is a fresh reading of the words, by one of two networks at one of several sizes.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, takewhile
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from stetline.formats.pdf.pages import UNREAD, PrintedLine
from stetline.formats.scans.cutting import InkStretch, cut_out
from stetline.formats.scans.layout.cleaning import GreyPixels
from stetline.formats.scans.lines import scanned_lines, words_of_line
from stetline.formats.scans.numerals import strokes_in, strokes_seen
from stetline.formats.scans.recogniser import ENGLISH, IMPOSSIBLE, LATIN, Leeway, folded, recogniser
from stetline.formats.scans.shapes import ScannedWord
from stetline.formats.scans.sheets import ScanSheet
from stetline.formats.scans.upright import CleanPage, cleaned
from stetline.formats.scans.verdicts import READS_SO, ScanVerdict, changes_a_figure, verdict_of

# Lengths as shares of the type size.
BEYOND = 0.45  # a line's ends, where a sign may have been overlooked
SPACE = 0.16  # between two letters' ink
ENOUGH = 3  # looks that all read the expected words


class ScanLook(NamedTuple):
    model: str
    reach: tuple[float, float]  # above and below the baseline
    stretch: float = 1.0
    sharpening: int = 0  # per cent
    context: int = 1  # words on each side
    is_ruled: bool = False  # an underline is left in, with the tails that it crosses


LOOKS = (
    ScanLook(LATIN, (0.95, 0.4)),
    ScanLook(LATIN, (1.05, 0.35), 1.15, 150, 0),
    ScanLook(ENGLISH, (1.1, 0.45), 1.0, 60, 0),
    ScanLook(ENGLISH, (0.95, 0.38), 1.1, 120, is_ruled=True),
    ScanLook(LATIN, (0.88, 0.3), 0.9, 80, 2, is_ruled=True),
    ScanLook(ENGLISH, (0.9, 0.32), 0.92, 0, 2),
    ScanLook(LATIN, (1.15, 0.5), 1.3, 100, 0, is_ruled=True),
    ScanLook(ENGLISH, (1.05, 0.4), 1.3, 200, is_ruled=True),
)


class Dispute(NamedTuple):
    """Some words of a line, by their indices."""

    first: int
    last: int  # just past them
    expected: str
    unsure: str  # the words as read, with a sign for anything that may be missing
    any_case: bool = False  # they are in small capitals
    makes_sense: bool = False  # they were read as real words, which somebody may have written


class SheetWeigher:
    def __init__(self, sheet: ScanSheet) -> None:
        self._sheet = sheet

    @cached_property
    def _page(self) -> CleanPage:
        return cleaned(self._sheet.picture(), self._sheet.scale)

    def settled(self, line: PrintedLine, disputes: Sequence[Dispute]) -> list[PrintedLine]:
        if not disputes or line.text == UNREAD:
            return [line]
        words = words_of_line(line)
        result = list(words)
        for dispute in reversed(disputes):
            own, verdict = words[dispute.first : dispute.last], self._verdict(words, dispute)
            if verdict is not ScanVerdict.AS_READ:
                own = _respelt(
                    own, dispute.unsure if verdict is ScanVerdict.DOUBTFUL else dispute.expected
                )
            if not own and dispute.first and not words[dispute.first].is_spaced:
                # The gap that it leaves must not become a space.
                widened = words[dispute.first - 1]._replace(right=words[dispute.last - 1].right)
                result[dispute.first - 1] = words[dispute.first - 1] = widened
            is_doubtful = verdict is ScanVerdict.DOUBTFUL
            result[dispute.first : dispute.last] = (
                x._replace(is_doubtful=is_doubtful) for x in own
            )
        return scanned_lines(result, {word.size: line.size for word in result}, line.page)

    def _verdict(self, words: list[ScannedWord], dispute: Dispute) -> ScanVerdict:
        own, expected = words[dispute.first : dispute.last], dispute.expected.replace("…", "...")
        read = _text(own)
        if dispute.expected != read and self._looks_the_same(own, expected, dispute.any_case):
            return ScanVerdict.AS_EXPECTED
        verdict = self._by_looks(words, dispute, expected, read)
        if verdict is ScanVerdict.AS_EXPECTED and any(
            map(self._miscounts, _respelt(own, expected))
        ):
            is_counted = any(strokes_in(x.text) for x in own) and not any(map(self._miscounts, own))
            return ScanVerdict.AS_READ if is_counted else ScanVerdict.DOUBTFUL
        return verdict

    def _miscounts(self, word: ScannedWord) -> bool:
        """Whether it is a numeral with other strokes than the page, whatever the looks read."""
        if not (wanted := strokes_in(word.text)):
            return False
        left, right, baseline, size = (self._sheet.scale * length for length in word[1:5])
        in_pixels = ScannedWord(word.text, left, right, baseline, size)
        return strokes_seen(self._page.grey, in_pixels) not in (0, wanted)

    def _by_looks(
        self, words: list[ScannedWord], dispute: Dispute, expected: str, read: str
    ) -> ScanVerdict:
        looks: list[tuple[float, ...]] = []
        for objections in self._objections(words, dispute, (expected, read)):
            looks.append(objections)
            if len(looks) == ENOUGH and max(look[0] for look in looks) <= READS_SO:
                break
        if not looks:  # no network has its letters
            return ScanVerdict.DOUBTFUL
        to_expected, to_read = zip(*looks, strict=True)
        return verdict_of(expected, read, to_expected, to_read, dispute.makes_sense)

    def _looks_the_same(self, words: list[ScannedWord], expected: str, any_case: bool) -> bool:
        """The networks overlook spaces, so the gaps in the ink are counted."""
        a, b = (folded(text.upper() if any_case else text) for text in (expected, _text(words)))
        if a.replace(" ", "") != b.replace(" ", "") or changes_a_figure(expected, _text(words)):
            return False
        return a == b or b.count(" ") < a.count(" ") <= self._gaps(words)

    def _gaps(self, words: list[ScannedWord]) -> int:
        size, ink = words[0].size * self._sheet.scale, self._inked(words, 0, 0)
        return sum(b[0] - a[1] >= SPACE * size for a, b in pairwise(ink))

    def _objections(
        self, words: list[ScannedWord], dispute: Dispute, texts: Sequence[str]
    ) -> Iterator[tuple[float, ...]]:
        disputed, spaces = words[dispute.first : dispute.last], texts[0].count(" ")
        leeway = Leeway(dispute.any_case, lost_spaces=0 < spaces <= self._gaps(disputed))
        for look in LOOKS:
            reader = recogniser(look.model)
            if not reader.knows(texts[0]):
                continue
            before = _context(words[: dispute.first][::-1], look.context, reader.knows)[::-1]
            after = _context(words[dispute.last :], look.context, reader.knows)
            start, end = dispute.first - len(before), dispute.last + len(after)
            ink = self._inked(words[start:end], BEYOND * (not start), BEYOND * (end == len(words)))
            logs = reader.logs(self._cut_out(words[start:end], ink, look), look.stretch)
            opening, closing, found = _text(before), _text(after), []
            for text in texts:
                lead = opening + " " * bool(opening and disputed[0].is_spaced and text)
                is_spaced = closing and (after[0].is_spaced or (disputed[0].is_spaced and not text))
                whole = (lead + text + " " * bool(is_spaced) + closing).lstrip()
                if reader.knows(whole):
                    costs = reader.objections(logs, whole, leeway)
                    own = costs[2 * len(opening) : len(costs) - 2 * len(closing)]
                    if texts[0] == texts[1]:  # only its digits are in question
                        own = costs[1::2][len(lead) :][: len(text)][[*map(str.isdecimal, text)]]
                    found.append(own.sum())
                else:
                    found.append(IMPOSSIBLE)
            yield tuple(found)

    def _inked(self, words: list[ScannedWord], before: float, after: float) -> list[InkStretch]:
        scale = self._sheet.scale
        size, baseline = words[0].size * scale, median(word.baseline for word in words) * scale
        left = max(0, round(words[0].left * scale - before * size))
        right = round(words[-1].right * scale + after * size)
        rows = slice(max(0, round(baseline - 0.75 * size)), round(baseline + 0.08 * size))
        inked = self._page.ink[rows, left:right].any(0)
        edges = (np.flatnonzero(np.diff(inked, prepend=False, append=False)) + left).tolist()
        return list(zip(edges[::2], edges[1::2], strict=True))

    def _cut_out(
        self, words: list[ScannedWord], ink: list[InkStretch], look: ScanLook
    ) -> GreyPixels:
        scale = self._sheet.scale
        size, baseline = words[0].size * scale, median(word.baseline for word in words) * scale
        shown = sorted([*ink, *((word.left * scale, word.right * scale) for word in words)])
        grey = self._page.ruled if look.is_ruled else self._page.grey
        line, _ = cut_out(grey, shown, (baseline, baseline), size, look.reach)
        if not look.sharpening:
            return line
        sharper = ImageFilter.UnsharpMask(1.5, look.sharpening, 0)
        return np.asarray(Image.fromarray(line).filter(sharper))


def _text(words: Sequence[ScannedWord]) -> str:
    return "".join(" " * (at > 0 and word.is_spaced) + word.text for at, word in enumerate(words))


def _context(
    words: list[ScannedWord], count: int, knows: Callable[[str], bool]
) -> list[ScannedWord]:
    return list(takewhile(lambda word: knows(word.text) and not word.is_shape, words[:count]))


def _respelt(words: list[ScannedWord], text: str) -> list[ScannedWord]:
    """Each new word has its share of the place of the old ones."""
    if text == _text(words):
        return words
    if len(texts := text.split()) == len(words) and all(word.is_spaced for word in words[1:]):
        return [word._replace(text=own) for word, own in zip(words, texts, strict=True)]
    left, step = words[0].left, (words[-1].right - words[0].left) / max(len(text), 1)
    return [
        words[0]._replace(
            text=found[0],
            left=left + step * found.start(),
            right=left + step * found.end(),
            is_spaced=words[0].is_spaced or found.start() > 0,
        )
        for found in re.finditer(r"\S+", text)
    ]

"""Where the words that were read lie, and which pieces of ink they account for."""

from collections.abc import Sequence

import numpy as np

from stetline.formats.scans.blobs import InkMask, Pixels
from stetline.formats.scans.marks.components import Components
from stetline.formats.scans.marks.ink import PageInk
from stetline.formats.scans.seen import SeenWord
from stetline.formats.scans.shapes import LEADER

ASCENT, DESCENT = 0.8, 0.25  # of the type size: a word's box is as high as any letter might be
# In heights of the word's box.
SIDE_SLACK = 0.35
HEIGHT_SLACK = 0.14
USUAL_HEIGHT = 12.0  # points
SURE, UNSURE = 0.9, 0.7
FEW_WORDS = 30  # that do not show where the margins are
HANGING = 45.0  # points by which a clause number may stand out
TALLEST = 1.4  # of the usual type size


def sorted_words(words: Sequence[SeenWord]) -> tuple[list[SeenWord], frozenset[int]]:
    """Those that are print, and the indices of what was read out of a signature or a stamp.

    Writing that touches a word makes it seem large, so an unsure word is held to the usual size.
    """
    sure = [word for word in words if word.confidence >= SURE and len(word.text) > 2]
    usual = float(np.median([word.size for word in sure])) if sure else USUAL_HEIGHT
    left = min((word.box.left for word in sure), default=0) - HANGING
    right = max((word.box.right for word in sure), default=0) + usual

    def is_junk(word: SeenWord) -> bool:
        is_outside = len(sure) > FEW_WORDS and not left < word.box.left < right
        return word.confidence < UNSURE and (is_outside or word.box.height > TALLEST * usual)

    def held(word: SeenWord) -> SeenWord:
        is_swollen = word.confidence < UNSURE and word.size > TALLEST * usual
        return word._replace(size=1.2 * usual) if is_swollen else word

    junk = frozenset(at for at, word in enumerate(words) if is_junk(word))
    printed = (word for at, word in enumerate(words) if at not in junk)
    # A dotted line is there to be written on, so it accounts for no ink above its dots.
    return [held(word) for word in printed if word.text != LEADER], junk


def _edges(word: SeenWord) -> tuple[float, float, float, float]:
    top, bottom = word.baseline - ASCENT * word.size, word.baseline + DESCENT * word.size
    return word.box.left, top, word.box.right, bottom


class WordMap:
    def __init__(self, ink: PageInk, words: Sequence[SeenWord]) -> None:
        self.texts = [word.text for word in words]
        edges = np.array(list(map(_edges, words)), float).reshape(-1, 4) * ink.scale
        heights = edges[:, 3] - edges[:, 1]
        self.usual_height = float(np.median(heights)) if words else USUAL_HEIGHT * ink.scale
        # The last row stands for no word, so that -1 finds it.
        self.edges = np.vstack([edges, np.zeros(4)])
        self.heights = np.append(heights, self.usual_height)
        self.baselines = np.array([*(word.baseline for word in words), 0]) * ink.scale
        self._map = np.full(ink.faint.shape, -1, np.int32)
        for slack in (1, 0):
            room = np.outer(heights, [-SIDE_SLACK, -HEIGHT_SLACK, SIDE_SLACK, HEIGHT_SLACK])
            boxes = np.rint(edges + slack * room).clip(0).astype(int).tolist()
            for at, (left, top, right, bottom) in enumerate(boxes):
                self._map[top:bottom, left:right] = at

    @property
    def wordless(self) -> InkMask:
        return self._map < 0

    def at(self, rows: Pixels, columns: Pixels) -> Pixels:
        """The word at each pixel, or -1."""
        return self._map[rows, columns].astype(np.intp)

    def printed(self, pieces: Components) -> InkMask:
        """A letter lies within one line. Writing between two lines reaches into both."""
        middle = (pieces.top + pieces.bottom) // 2
        word = self.at(middle, (pieces.left + pieces.right) // 2)
        slack = HEIGHT_SLACK * self.heights[word] + 1
        found: InkMask = (
            (word >= 0)
            & (self.at(middle, pieces.left) >= 0)
            & (self.at(middle, pieces.right - 1) >= 0)
            & (pieces.top >= self.edges[word, 1] - slack)
            & (pieces.bottom <= self.edges[word, 3] + slack)
        )
        return found

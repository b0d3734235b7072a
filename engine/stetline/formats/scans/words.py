"""Reads the words of one strip, and finds where each lies."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.cutting import InkStretch, cut_out
from stetline.formats.scans.layout.cleaning import GreyPixels
from stetline.formats.scans.layout.strips import InkStrip
from stetline.formats.scans.numerals import strokes_in, strokes_seen, with_strokes
from stetline.formats.scans.recogniser import ENGLISH, ReadLetter, recogniser
from stetline.formats.scans.shapes import (
    BULLET,
    ELLIPSIS,
    ScannedWord,
    ellipses_in,
    shapes_in,
    word_at,
)

# Lengths as shares of the type size.
NARROWEST_SPACE = 0.2
SURE_SPACE = 0.5
SLACK = 0.12  # in where a network places a letter
WIDEST_LETTER = 0.6
TAB = 0.7
SURE_LETTER = 0.6  # a chance
SIGN = re.compile(r"[\d$£€¥§¶#%&*+–—-]|\w[.)]")  # which may open a line in its own right
CAPITAL = re.compile(r"\||I!|[VX]i?I")  # beside which an "l" or an "i" is a misread "I"
BLANK = re.compile(r"(?<![^\W_])_+|_+(?![^\W_])|__+")  # a scan cannot tell one from a rule
ONES = re.compile(r"[–—-][1I|]*l[1lI|]*[–—-]")  # a page number, with ones misread


def words_in(grey: GreyPixels, strip: InkStrip, model: str = ENGLISH) -> list[ScannedWord]:
    words = _with_shapes(grey, strip, shapes := shapes_in(grey, strip), model)
    # What seems raised within a word is the top of a letter whose thin stroke has broken.
    broken = [
        word.left
        for before, word, after in zip(words, words[1:], [*words[2:], None], strict=False)
        if word.is_raised and _is_within_a_word(before, word, after)
    ]
    # The networks often lose a dot of three, or make a letter of them.
    lost = [
        dots
        for dots in ellipses_in(strip)
        if not any(ELLIPSIS in x.text and x.left <= dots.left < x.right for x in words)
    ]
    if not broken and not lost:
        return words
    return _with_shapes(grey, strip, [x for x in shapes if x.left not in broken] + lost, model)


def _is_within_a_word(before: ScannedWord, word: ScannedWord, after: ScannedWord | None) -> bool:
    if before.right > word.right + word.size / 2:
        return True
    if after is None or word.is_spaced or after.is_spaced:
        return False
    return (before.text[-1] + after.text[0]).isalpha()


def _counted(grey: GreyPixels, word: ScannedWord) -> ScannedWord:
    if not (read := strokes_in(word.text)) or not (seen := strokes_seen(grey, word)):
        return word
    if seen != read:
        return word._replace(text=with_strokes(word.text, seen), chance=min(word.chance, 0.5))
    return word._replace(text=with_strokes(word.text, seen)) if CAPITAL.search(word.text) else word


def _with_shapes(
    grey: GreyPixels, strip: InkStrip, shapes: list[ScannedWord], model: str
) -> list[ScannedWord]:
    blobs = [
        blob
        for blob in strip.blobs
        if not any(x.left <= (blob.left + blob.right) / 2 <= x.right for x in shapes)
    ]
    read = _read(grey, strip, blobs, shapes, model) if blobs else ()
    words = sorted([*shapes, *(_counted(grey, word) for word in read)], key=lambda word: word.left)
    for at, (before, word) in enumerate(pairwise(words), 1):
        if before.is_shape or word.is_shape:
            is_spaced = word.left - before.right > NARROWEST_SPACE * strip.size
            words[at] = word._replace(is_spaced=is_spaced)
    if ONES.fullmatch("".join(word.text for word in words)):
        return [_as_ones(word, strip) for word in words]
    if len(words) > 1 and _is_odd_bullet(words[0], words[1], strip):
        words[0] = word_at(BULLET, strip, words[0].left, words[0].right)
    return words


def _as_ones(word: ScannedWord, strip: InkStrip) -> ScannedWord:
    """With no letter or other digit to go by, the networks read "11" as "ll" or "1l1"."""
    own = [x for x in strip.blobs if word.left <= x.left < word.right and x.height > strip.size / 2]
    return word._replace(text=re.sub(r"[1lI|]+", "1" * len(own), word.text)) if own else word


def _is_odd_bullet(word: ScannedWord, after: ScannedWord, strip: InkStrip) -> bool:
    """The networks know no rings, arrows or diamonds, and make stray signs of them."""
    if word.is_shape or after.left - word.right < TAB * strip.size or SIGN.search(word.text):
        return False
    is_one_piece = len(_stretches([x for x in strip.blobs if x.left <= word.right], 0)) == 1
    is_wide = 0.35 * strip.size < word.right - word.left < 1.1 * strip.size
    is_letter = word.text.isalpha() and word.text not in "Oo" and word.chance >= SURE_LETTER
    return is_one_piece and is_wide and not is_letter


def _stretches(blobs: Sequence[Box], gap: float) -> list[InkStretch]:
    found = [(blobs[0].left, blobs[0].right)]
    for blob in blobs[1:]:
        start, end = found[-1]
        if blob.left - end > gap:
            found.append((blob.left, blob.right))
        else:
            found[-1] = start, max(end, blob.right)
    return found


def _read(
    grey: GreyPixels, strip: InkStrip, blobs: list[Box], shapes: list[ScannedWord], model: str
) -> Iterator[ScannedWord]:
    inked, shown = _stretches(blobs, 0), _stretches(blobs, NARROWEST_SPACE * strip.size)
    ends = strip.baseline_at(shown[0][0]), strip.baseline_at(shown[-1][1])
    line, columns = cut_out(grey, shown, ends, strip.size)
    reader = recogniser(model)
    letters = [
        letter._replace(place=float(columns[int(letter.place * len(columns))]))
        for letter in reader.letters(reader.logs(line))
    ]
    gaps = [(a[1], b[0]) for a, b in pairwise(inked)]
    printed = [letter for letter in letters if letter.text != " "]
    breaks = _spaces_read(letters, gaps, strip.size)
    for gap in _spaces_overlooked(gaps, list(breaks), shapes, strip.size):
        breaks[gap] = sum(letter.place < sum(gap) / 2 for letter in printed)
    edges = [(0.0, inked[0][0]), *sorted(breaks), (inked[-1][1], 0.0)]
    places = [(before[1], after[0]) for before, after in pairwise(edges)]
    counts = [0, *(breaks[gap] for gap in edges[1:-1]), len(printed)]
    counts = list(accumulate(counts, max))
    for at, (left, right) in enumerate(places):
        # A network may give a word of one letter too early, with the word before it.
        is_bare = at > 0 and counts[at - 1] + 1 < counts[at] == counts[at + 1]
        if is_bare and any(left <= x.left < right and x.height > strip.size / 3 for x in blobs):
            counts[at] -= 1
    for (left, right), (start, end) in zip(places, pairwise(counts), strict=True):
        own = printed[start:end]
        if text := BLANK.sub("", "".join(letter.text for letter in own)):
            word = word_at(text, strip, left, max(right, left + 1))
            chances = [letter.chance for letter in own]
            yield word._replace(chance=min(chances), clarity=fmean(chances))


def _spaces_read(
    letters: list[ReadLetter], gaps: list[InkStretch], size: float
) -> dict[InkStretch, int]:
    """The gap in the ink for each, with the number of letters before it."""
    breaks, count, reached = {}, 0, 0.0
    for before, letter, after in zip([None, *letters], letters, [*letters[1:], None], strict=False):
        if letter.text != " ":
            count += 1
        elif before and after:
            start, end = max(before.place - SLACK * size, reached), after.place + SLACK * size
            middle = max((before.place + after.place) / 2, reached + 1)
            fits = [
                (min(b - a, NARROWEST_SPACE * size) - SLACK * max(a - middle, middle - b), (a, b))
                for a, b in gaps
                if b > start and a < end
            ]
            gap = max(fits)[1] if fits else (middle, middle)
            breaks[gap], reached = count, gap[1]
    return breaks


def _spaces_overlooked(
    gaps: list[InkStretch], read: list[InkStretch], shapes: list[ScannedWord], size: float
) -> Iterator[InkStretch]:
    """Wide gaps, those with a shape in them, and those beside a word of one letter."""
    usual = median(end - start for start, end in read) if len(read) > 2 else size
    for at, (start, end) in enumerate(gaps):
        if (start, end) in read:
            continue
        beside = [x for x in gaps[max(at - 1, 0) : at + 2] if x in read]
        is_short = any(
            0.25 * size < max(x[0] - end, start - x[1]) < WIDEST_LETTER * size for x in beside
        )
        is_space = is_short and end - start > max(0.8 * usual, NARROWEST_SPACE * size)
        if (
            is_space
            or end - start > SURE_SPACE * size
            or any(start <= x.left < end for x in shapes)
        ):
            yield start, end

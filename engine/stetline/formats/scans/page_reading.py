"""One scanned page, as its lines and its marks."""

import re
from collections.abc import Iterator
from functools import partial

from stetline.document.progress import Progress
from stetline.formats.pdf.pages import UNREAD, Box, PrintedPage
from stetline.formats.scans.layout.strips import InkStrip, measured_by_bracket
from stetline.formats.scans.lines import even_sizes, scanned_lines
from stetline.formats.scans.marks.beside_writing import without_writing
from stetline.formats.scans.marks.finding import findings_in
from stetline.formats.scans.recogniser import ENGLISH, LATIN
from stetline.formats.scans.seen import SeenWord
from stetline.formats.scans.shapes import ScannedWord
from stetline.formats.scans.sheets import ScanSheet
from stetline.formats.scans.upright import UprightPage, set_upright
from stetline.formats.scans.words import words_in

# The chance of a word's least certain letter.
SURE_WORD, SURE_FIGURE = 0.6, 0.9
# The mean chance of a line's letters. Another script gives 0.55 to 0.88.
ILLEGIBLE, LEGIBLE, CLEAR = 0.9, 0.92, 0.97
LONG_LINE = 8.0  # type sizes
FEWEST_ILLEGIBLE = 3  # long lines, that show another script and not a signature
MOST_STRIPS = 1500  # on a page; more are the grain of a photograph
BRACKET = re.compile(r"[][(){}]")


def read_sheet(sheet: ScanSheet, progress: Progress) -> PrintedPage:
    page = set_upright(sheet)
    rows = []
    for strip in page.strips if len(page.strips) <= MOST_STRIPS else ():
        progress.check()
        rows.append((strip, _best_reading(page, strip)))
    rows = without_writing(rows, page.clean.ink, partial(_best_reading, page))
    illegible = [strip for strip, row in rows if _clarity(row) < ILLEGIBLE and _is_long(strip)]
    is_foreign = len(illegible) >= min(FEWEST_ILLEGIBLE, max(len(rows), 2))
    is_all_foreign = is_foreign and 2 * len(illegible) > sum(_is_long(strip) for strip, _ in rows)
    words, seen = list[ScannedWord](), list[SeenWord]()
    for strip, row in rows:
        if row and is_foreign and _clarity(row) < (CLEAR if is_all_foreign else ILLEGIBLE):
            row = [
                row[0]._replace(text=UNREAD, left=strip.box.left, right=strip.box.right, chance=0)
            ]
        words += (_in_points(word, sheet.scale) for word in row)
        seen += _seen(row, strip, sheet.scale)
    findings = findings_in(page.picture, sheet.scale, seen)
    words = [word for at, word in enumerate(words) if at not in findings.not_words]
    return PrintedPage(
        scanned_lines(words, even_sizes(words), sheet.number),
        page.picture.height / sheet.scale,
        [Box(*(edge / sheet.scale for edge in rule)) for rule in page.clean.ruling.level],
        marks=list(findings.marks),
        miniature=findings.miniature,
        sheet=page.sheet,
    )


def _best_reading(page: UprightPage, strip: InkStrip) -> list[ScannedWord]:
    words = _by_either_network(page, strip)
    if _clarity(words) < CLEAR and (lower := measured_by_bracket(strip)):
        other = _by_either_network(page, lower)
        if any(BRACKET.search(word.text) for word in other):
            return max(words, other, key=_clarity)
    return words


def _by_either_network(page: UprightPage, strip: InkStrip) -> list[ScannedWord]:
    words = words_in(page.clean.grey, strip, page.model)
    if _clarity(words) >= LEGIBLE:
        return words
    other = words_in(page.clean.grey, strip, ENGLISH if page.model == LATIN else LATIN)
    return max(words, other, key=_clarity)


def _clarity(words: list[ScannedWord]) -> float:
    return sum(x.clarity * len(x.text) for x in words) / max(1, sum(len(x.text) for x in words))


def _is_long(strip: InkStrip) -> bool:
    return sum(blob.width for blob in strip.blobs) > LONG_LINE * strip.size


def _in_points(word: ScannedWord, scale: float) -> ScannedWord:
    left, right, baseline, size = (float(length) / scale for length in word[1:5])
    least = SURE_FIGURE if any(map(str.isdecimal, word.text)) else SURE_WORD
    return word._replace(
        left=left, right=right, baseline=baseline, size=size, is_doubtful=word.chance < least
    )


def _seen(words: list[ScannedWord], strip: InkStrip, scale: float) -> Iterator[SeenWord]:
    for word in words:
        own = [x for x in strip.blobs if x.left < word.right and word.left < x.right] or [strip.box]
        edges = word.left, min(x.top for x in own), word.right, max(x.bottom for x in own)
        box = Box(*(edge / scale for edge in edges))
        chance = 1.0 if word.text == UNREAD else word.chance  # it is print, and no handwriting
        yield SeenWord(word.text, box, word.baseline / scale, word.size / scale, chance)

"""Tells which of a scan's marks the other version accounts for: its logos, shading and so on.

A scan has only ink, so a picture is looked for by its likeness, and then stands as a PDF's would.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from stetline.comparison.pdf.marks.docx_drawings import drawings_in
from stetline.document.model import Document, Paragraph
from stetline.document.progress import Progress
from stetline.formats.pdf.pages import (
    PICTURE,
    SOLID_BOX,
    Box,
    PageMark,
    PrintedDocument,
    PrintedLine,
    PrintedPage,
)

MOST_PICTURES = 24  # that are looked for on one page
SAME_TONE = 40  # of 255
TURNS_BLACK = 170  # shading darker than this may, in black and white
DEEPEST_HIGHLIGHT = 145
SHIFT = 18.0  # points by which a feeder may move a page
SAME_SIZE = 0.08
SAME_LOOK = 0.9  # the correlation of two scans of one mark


def with_pictures_found(
    scan: PrintedDocument, other: Document, progress: Progress
) -> PrintedDocument:
    """Each of the other's pictures takes the place of the words and marks that were made of it."""
    if not any(page.miniature for page in scan.pages):
        return scan
    pictures = list({_look(each[0]): each for each in _pictures_of(other)}.values())
    pages = []
    for number, page in enumerate(scan.pages):
        progress.check()
        is_likely = bool(page.marks) or not number
        wanted = [picture for picture, repeats in pictures if repeats or is_likely]
        pages.append(_with_pictures(page, wanted) if page.miniature and wanted else page)
    return replace(scan, pages=tuple(pages))


def _look(picture: PageMark) -> tuple[bytes, int, int]:
    return picture.thumbnail, round(picture.box.width), round(picture.box.height)


def _pictures_of(document: Document) -> Iterator[tuple[PageMark, bool]]:
    """Each with whether it may be on every page."""
    if isinstance(document, PrintedDocument):
        marks = (mark for page in document.pages for mark in page.marks)
        yield from ((mark, True) for mark in marks if mark.name == PICTURE and mark.thumbnail)
        return
    for each in drawings_in(document):
        if each.size and (likeness := each.likeness):
            yield PageMark(PICTURE, Box(0, 0, *each.size), thumbnail=likeness), each.is_in_margin


def _with_pictures(page: PrintedPage, pictures: Sequence[PageMark]) -> PrintedPage:
    from stetline.formats.scans.marks.pictures import PictureSearch

    search, lines, marks = PictureSearch(page.miniature), page.lines, page.marks
    found: list[PageMark] = []
    for picture in pictures[:MOST_PICTURES]:
        if not (seen := search.find(picture.thumbnail, picture.box.width, picture.box.height)):
            continue
        room = seen.box.grown(4)
        lines = [x for x in lines if not (room.encloses(_core(x)) and seen.accounts_for(_core(x)))]
        marks = [x for x in marks if not (room.encloses(x.box) and seen.accounts_for(x.box))]
        if not any(room.encloses(each.box) and each.box.area > room.area / 2 for each in found):
            found.append(picture._replace(box=seen.box))
    return replace(page, lines=lines, marks=[*found, *marks]) if found else page


def _core(line: PrintedLine) -> Box:
    return Box(line.left, line.baseline - line.size / 2, line.right, line.baseline)


def is_shaded(paragraphs: Iterable[Paragraph]) -> bool:
    return any(
        each.backdrop.colour
        or "p.shd" in dict(each.traits)
        or any(span.format.highlight for span in each.spans)
        for each in paragraphs
    )


def has_tone_of(mark: PageMark, fills: Iterable[tuple[int, ...]]) -> bool:
    """The scan may be grey, or black and white."""
    own = [_tone(colour) for colour in mark.colours]
    tones = [tone for tone in map(_tone, fills) if tone < 250]
    is_black = mark.name == SOLID_BOX and any(tone < TURNS_BLACK for tone in tones)
    return is_black or any(abs(a - b) <= SAME_TONE for a in own for b in tones)


def is_deep(mark: PageMark) -> bool:
    """Darker than a highlighter leaves the paper."""
    return all(_tone(colour) < DEEPEST_HIGHLIGHT for colour in mark.colours)


def _tone(colour: tuple[int, ...]) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def is_struck(words: str, paragraphs: Iterable[Paragraph]) -> bool:
    struck = " ".join(
        "".join(each.text[span.start : span.end] for span in each.spans if span.format.strike)
        for each in paragraphs
    )
    crossed = [bare for word in words.split() if (bare := word.strip("….,;:"))]
    return bool(crossed) and all(word in struck for word in crossed)


def is_scan_of(a: PageMark, b: PageMark, *, are_both_scans: bool) -> bool:
    """Whether two marks of corresponding pages are one, where at least one page is a scan."""
    sides = (a.box.width, b.box.width), (a.box.height, b.box.height)
    if any(abs(x - y) > max(3, SAME_SIZE * x) for x, y in sides):
        return False
    if max(abs(a.box.left - b.box.left), abs(a.box.top - b.box.top)) > SHIFT:
        return False
    if not are_both_scans or a.thumbnail == b.thumbnail:
        return True
    if a.name != b.name or len(a.thumbnail) != len(b.thumbnail):
        return False
    x, y = (np.frombuffer(each.thumbnail, np.uint8).astype(float) for each in (a, b))
    x, y = x - x.mean(), y - y.mean()
    return bool(x @ y >= SAME_LOOK * np.linalg.norm(x) * np.linalg.norm(y))

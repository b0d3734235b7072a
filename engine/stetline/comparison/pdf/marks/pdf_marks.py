"""Matches the marks of one PDF with those of another."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise

import numpy as np

from stetline.comparison.pdf.marks.scan_marks import is_scan_of
from stetline.comparison.pdf.positions import BodyWords, Counterparts, PlacedMark, edges_of
from stetline.formats.pdf.marks import TICK
from stetline.formats.pdf.pages import BOXES, LINE, PICTURE, SCAN, WHITE_BOX, Box, PageMark
from stetline.formats.pdf.thumbnails import look_alike

# Lengths in points.
SAME_PLACE = 3.0
SAME_COLUMN = 8.0
SAME_POINT = 1.5
LOGO_AREA = 20_000  # a larger picture may hold a figure that its thumbnail does not show
MOST_TRIED = 500  # of the other's marks, on each side of a place
FLOATING_REACH = 60  # words that may flow past a picture


def unmatched_marks(words: Counterparts) -> tuple[list[PlacedMark], list[PlacedMark]]:
    """Those of the old PDF and those of the new."""
    old, new = _without_scanned_pairs(words)
    by_kind: defaultdict[Hashable, list[PlacedMark]] = defaultdict(list)
    for each in sorted(new, key=lambda each: each.at):
        by_kind[_kind(each.mark)].append(each)
    unmoved = {(each.page, _rounded(each.mark)): each for each in new}
    matches: dict[PlacedMark, PlacedMark] = {}
    taken = set[PlacedMark]()
    for is_at in (_is_unmoved, _has_reflowed):
        for each in (each for each in old if each not in matches):
            others = by_kind[_kind(each.mark)]
            middle = bisect_left(others, words.around(each.at)[0], key=lambda other: other.at)
            near = others[max(middle - MOST_TRIED, 0) : middle + MOST_TRIED]
            for other in filter(None, (unmoved.get((each.page, _rounded(each.mark))), *near)):
                is_free = other not in taken and other.mark.words == each.mark.words
                if is_free and is_at(each, other, words) and _is_alike(each.mark, other.mark):
                    matches[each] = other
                    taken.add(other)
                    break
    for each in list(_reordered(matches)):
        taken.remove(matches.pop(each))
    gone, come = [x for x in old if x not in matches], [x for x in new if x not in taken]
    return _without_layout(gone, words.old, words.new), _without_layout(come, words.new, words.old)


def _without_scanned_pairs(words: Counterparts) -> tuple[list[PlacedMark], list[PlacedMark]]:
    """Leaves out what a scan shows where the other has it, and the rules that no scan lists."""
    old, new = list(words.old.marks()), list(words.new.marks())
    if not any(page.miniature for side in (words.old, words.new) for page in side.pages):
        return old, new
    on_page: defaultdict[int, list[PlacedMark]] = defaultdict(list)
    for each in new:
        on_page[each.page].append(each)
    paired = set[PlacedMark]()
    for each in old:
        pages = {bisect_right(words.new.page_starts, at) - 1 for at in words.around(each.at)}
        for other in (x for page in sorted({each.page, *pages}) for x in on_page[page]):
            scans = each.is_scanned + other.is_scanned
            if (
                scans
                and other not in paired
                and is_scan_of(each.mark, other.mark, are_both_scans=scans == 2)
            ):
                paired |= {each, other}
                break

    def is_left(each: PlacedMark) -> bool:
        return each not in paired and each.mark.name not in (LINE, WHITE_BOX)

    return list(filter(is_left, old)), list(filter(is_left, new))


def _reordered(matches: dict[PlacedMark, PlacedMark]) -> Iterator[PlacedMark]:
    """Pictures that changed places with no word between them, as scanned pages may."""
    pictures = [x for x in matches if x.mark.name == PICTURE and not _may_be_on_every_page(x)]
    pictures.sort(key=lambda each: (each.page, each.mark.box.top))
    for a, b in pairwise(pictures):
        is_swapped = a.at == b.at and _precedes(a, b) and _precedes(matches[b], matches[a])
        if is_swapped and not _is_alike(a.mark, b.mark):
            yield b


def _precedes(a: PlacedMark, b: PlacedMark) -> bool:
    return (a.page, a.mark.box.bottom) <= (b.page, b.mark.box.top)


def _kind(mark: PageMark) -> Hashable:
    return PICTURE if mark.name == SCAN else mark.name, mark.words


def _is_alike(a: PageMark, b: PageMark) -> bool:
    if a.name in BOXES:
        return True
    sides = (a.box.width, b.box.width), (a.box.height, b.box.height)
    if any(abs(x - y) > max(SAME_PLACE, x / 20) for x, y in sides) or a.colours != b.colours:
        return False
    has_thumbnails = bool(a.thumbnail and b.thumbnail)
    if has_thumbnails and not look_alike(a.thumbnail, b.thumbnail):
        return False
    is_logo = a.name == PICTURE and has_thumbnails and a.box.area < LOGO_AREA
    if a.digest != b.digest and not is_logo:
        return False
    points = [np.frombuffer(mark.outline, np.float32) for mark in (a, b)]
    return len(a.outline) == len(b.outline) and np.allclose(points[0], points[1], 0, SAME_POINT)


def _is_same_box(a: Box, b: Box) -> bool:
    return all(abs(x - y) <= SAME_PLACE for x, y in zip(a, b, strict=True))


def _is_unmoved(old: PlacedMark, new: PlacedMark, words: Counterparts) -> bool:
    if not _is_same_box(old.mark.box, new.mark.box):
        return False
    first, last = words.around(old.at)
    return first <= new.at <= last or (_may_be_on_every_page(old) and old.page == new.page)


def _may_be_on_every_page(placed: PlacedMark) -> bool:
    """Whether it may belong to the page, as a logo or a watermark does, and not to the text."""
    mark = placed.mark
    if placed.is_beside_words:
        return mark.is_behind and mark.box.height > 2 * TICK
    return placed.is_in_margin and mark.box.area < 5 * LOGO_AREA


def _has_reflowed(old: PlacedMark, new: PlacedMark, words: Counterparts) -> bool:
    a, b = old.mark.box, new.mark.box
    first, last = words.around(old.at)
    floats = (old.is_beside_words or new.is_beside_words) and a.height > 2 * TICK
    reach = FLOATING_REACH * (floats and old.mark.name == PICTURE)
    if not first - reach <= new.at <= last + reach:
        return _may_be_on_every_page(old) and _is_same_box(a, b)
    if abs(a.left - b.left) <= max(SAME_COLUMN, a.width / 2 * (old.mark.name == PICTURE)):
        return True
    return any(
        x is not None and y is not None and abs(x - y) <= SAME_COLUMN
        for x, y in zip(_offsets(old, words.old), _offsets(new, words.new), strict=True)
    )


def _offsets(placed: PlacedMark, text: BodyWords) -> list[float | None]:
    """From the word before it and from the word after it, where they are on its page."""
    words = (
        text.words[at] if 0 <= at < len(text.words) else None for at in (placed.at - 1, placed.at)
    )
    return [
        placed.mark.box.left - edges_of(word)[0] if word and word.line.page == placed.page else None
        for word in words
    ]


def _without_layout(marks: list[PlacedMark], own: BodyWords, other: BodyWords) -> list[PlacedMark]:
    """Leaves out the logos on its extra pages, and rules that may be a table's."""
    spare = len(own.pages) - len(other.pages)
    has_rules = any(page.rules for page in other.pages)
    others = {_rounded(mark): mark for page in other.pages for mark in page.marks}
    allowed, left = Counter[Hashable](), []
    for each in marks:
        key = _rounded(each.mark)
        is_running = _may_be_on_every_page(each) and key in others and own.pages[each.page].lines
        if is_running and allowed[key] < spare and _is_alike(each.mark, others[key]):
            allowed[key] += 1
        elif not (each.mark.name == LINE and has_rules):
            left.append(each)
    return left


def _rounded(mark: PageMark) -> Hashable:
    return mark.name, *map(round, mark.box)

"""Finds where each change lies on a scan's pages, and whether the scan was clear there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from stetline.comparison.result import DOUBTFUL, IN_DOUBT, Change, ScanPlace, StoryPair, lines_in
from stetline.document.model import Document, Paragraph, ScanSpot
from stetline.document.spots import spots_in

NUMBER_WIDTH = 60.0  # points before a paragraph's first word, in which its number is printed
MOST_PAGES = 50  # for one change

_Version = Literal["old", "new"]
_Spots = defaultdict[int, list[ScanSpot]]  # by change


def with_scan_places(
    changes: list[Change], stories: Sequence[StoryPair], old: Document, new: Document
) -> list[Change]:
    versions: tuple[tuple[_Version, Document], ...] = (("new", new), ("old", old))
    for side, document in versions:
        if not getattr(document, "sheets", None):
            continue
        own, beside = _spots_by_change(stories, side)
        for index in own.keys() | beside.keys():
            change, spots = changes[index], own[index]
            places = (*change.scan, *_places(spots or beside[index], side))
            changes[index] = change = replace(change, scan=places)
            if spots and all(spot.is_doubtful for spot in spots) and not change.is_doubtful:
                summary = IN_DOUBT + change.summary
                changes[index] = replace(change, tags=(DOUBTFUL,), summary=summary)
    return changes


def _spots_by_change(stories: Sequence[StoryPair], side: _Version) -> tuple[_Spots, _Spots]:
    """Those of a change's own words, and those of the words between which something is lacking."""
    own, beside = _Spots(list), _Spots(list)
    for story in stories:
        before: list[ScanSpot] = []
        waiting: list[int] = []
        for change, paragraph, start, end in _stretches(story, side):
            if paragraph is None or not paragraph.text[start:end].strip():
                if change is not None:
                    beside[change] += before
                    waiting.append(change)
                continue
            spots = spots_in(paragraph, start, end)
            for each in waiting:
                beside[each] += (
                    spot._replace(left=max(spot.left - NUMBER_WIDTH, 0)) if start == 0 else spot
                    for spot in spots[:1]
                )
            before, waiting = spots[-1:], []
            if change is not None:
                own[change] += spots
    return own, beside


def _stretches(
    story: StoryPair, side: _Version
) -> Iterator[tuple[int | None, Paragraph | None, int, int]]:
    for line in lines_in(story.blocks):
        yield line.number_change, None, 0, 0
        for each in line.segments:
            if side == "new":
                yield each.change, line.new, each.new_start, each.new_end
            else:
                yield each.change, line.old, each.old_start, each.old_end
        yield line.mark_change, None, 0, 0


def _places(spots: Iterable[ScanSpot], side: _Version) -> list[ScanPlace]:
    places = []
    for page, on_page in groupby(sorted(spots), lambda spot: spot.page):
        lefts, tops, rights, bottoms = zip(*(spot[1:5] for spot in on_page), strict=True)
        edges = min(lefts), min(tops), max(rights), max(bottoms)
        left, top, right, bottom = (round(float(edge), 1) for edge in edges)
        places.append(ScanPlace(side, page + 1, (left, top, right, bottom)))
    return places[:MOST_PAGES]

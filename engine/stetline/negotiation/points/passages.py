"""Finds the paragraphs, rows and notes that came or went whole, and which belong together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from stetline.comparison.result import BlockPair, Line, TablePair, lines_in
from stetline.contract.clauses.outline import OutlinePlace
from stetline.document.model import OBJECT, Paragraph, Story
from stetline.review.sites import Sites

_LIST_ENDING = re.compile(r"[\s.,;]*(?:and|or)?\s*")


class Passages:
    def __init__(self, sites: Sites) -> None:
        self.sites, self.diff = sites, sites.diff
        self._owners: dict[Paragraph, int] = {}
        blocks = (block for story in self.diff.stories for block in story.blocks)
        self._in_lone_rows = set(_in_lone_rows(blocks))

    def paragraphs_of(self, index: int) -> list[OutlinePlace]:
        """Those that the change holds whole, the new version's first."""
        site, diff = self.sites[index], self.diff
        is_replaced = diff.changes[index].kind == "replace"
        found = [
            outline[at.paragraph]
            for side, outline in ((site.new, diff.new_outline), (site.old, diff.old_outline))
            for at in side
            if not at.start and at.end >= len(at.paragraph.text) + is_replaced
        ]
        worded = [place for place in found if place.paragraph.text.strip()]
        return worded if worded or is_replaced else found

    def leader_of(self, index: int, places: list[OutlinePlace]) -> int | None:
        """The earlier change whose heading this stands under, or whose text it goes on with.

        Each numbered clause, definition, and row of a table that stays is a matter of its own.
        """
        kind, first = self.diff.changes[index].kind, places[0]
        if kind == "replace":
            return None
        is_lone_row = first.paragraph in self._in_lone_rows
        leader = self._owners.get(first.parent.paragraph) if first.parent else None
        if leader is None and not (first.number or first.heading or is_lone_row):
            leader = self._just_before(first.paragraph, index)
        self._owners |= {place.paragraph: index for place in places}
        return leader

    def _just_before(self, paragraph: Paragraph, index: int) -> int | None:
        """The change that holds the text before, in the same story, whatever blank lines follow."""
        change = self.diff.changes[index]
        document = (self.diff.new if change.kind == "insert" else self.diff.old).document
        for at in reversed(range(document.positions[paragraph])):
            before = document.paragraphs[at]
            if (leader := self._owners.get(before)) is not None:
                is_beside = self.diff.changes[leader].clause == change.clause
                return leader if is_beside and before not in self._in_lone_rows else None
            if before.text.strip():
                break
        return None

    def list_endings(self, indices: Iterable[int]) -> dict[OutlinePlace, list[int]]:
        """The changes to the ends of items, by what leads in to their list, in either version.

        A list whose "and" became "or" means something else and is left out.
        """
        lists: dict[OutlinePlace, list[int]] = defaultdict(list)
        for index in indices:
            site, change = self.sites[index], self.diff.changes[index]
            if _LIST_ENDING.fullmatch(change.old) and _LIST_ENDING.fullmatch(change.new):
                ends = (
                    (site.new_point, self.diff.new_outline),
                    (site.old_point, self.diff.old_outline),
                )
                for at, outline in ends:
                    is_at_end = at and _LIST_ENDING.fullmatch(at.paragraph.text, at.start)
                    if at and is_at_end and (above := outline[at.paragraph].parent):
                        lists[above].append(index)
        return {above: own for above, own in lists.items() if self._keeps_its_word(own)}

    def _keeps_its_word(self, endings: list[int]) -> bool:
        changes = [self.diff.changes[index] for index in endings]
        words = {text.strip(" .,;") for change in changes for text in (change.old, change.new)}
        return not words >= {"and", "or"}

    def notes(self) -> Iterator[tuple[int, Story, list[int]]]:
        """For each note or text box that came or went: its mark's change, and its own."""
        holders = dict(self._mark_holders())
        for pair in self.diff.stories:
            story = None if pair.old and pair.new else pair.old or pair.new
            if story in holders and story:
                own = {change for line in lines_in(pair.blocks) for change in changes_in(line)}
                yield holders[story], story, sorted(own - {holders[story]})

    def _mark_holders(self) -> Iterator[tuple[Story, int]]:
        for index, site in enumerate(self.sites.all):
            for paragraph, start, end in site.old + site.new:
                if OBJECT in paragraph.text and self.diff.changes[index].kind != "format":
                    for span in paragraph.spans_within(start, end):
                        yield from ((s, index) for s in span.inline.stories) if span.inline else ()


def _in_lone_rows(blocks: Iterable[BlockPair]) -> Iterator[Paragraph]:
    """The paragraphs of each row that came or went in a table that both versions have."""
    for block in blocks:
        if isinstance(block, TablePair) and block.old and block.new:
            for row in block.rows:
                inner = [each for cell in row.cells for each in cell.blocks]
                if row.old and row.new:
                    yield from _in_lone_rows(inner)
                else:
                    yield from (p for line in lines_in(inner) for p in (line.old, line.new) if p)


def changes_in(line: Line) -> Iterator[int]:
    found = (line.mark_change, line.number_change, *(each.change for each in line.segments))
    return (change for change in found if change is not None)

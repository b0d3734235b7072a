"""Names deleted words by the number that their clause has now, as its other edits are named."""

from collections.abc import Sequence
from functools import cached_property

from stetline.comparison.result import Op, StoryPair, lines_in
from stetline.contract.clauses.outline import Outline, OutlinePlace
from stetline.document.model import Paragraph


class ClauseLabels:
    def __init__(self, stories: Sequence[StoryPair], outlines: tuple[Outline, Outline]) -> None:
        self._stories, (self._old, self._new) = stories, outlines

    def clause_now(self, place: OutlinePlace) -> str:
        """A clause that is gone keeps its old number."""
        opener = self._openers.get(place.clause, place.paragraph)
        heir = self._heirs.get(place.paragraph) or self._heirs.get(opener)
        return self._new[heir].clause if heir and place.clause else place.clause

    @cached_property
    def _heirs(self) -> dict[Paragraph, Paragraph]:
        heirs: dict[Paragraph, Paragraph] = {}
        for line in lines_in(block for story in self._stories[:1] for block in story.blocks):
            is_kept = any(segment.op in (Op.EQUAL, Op.FORMAT) for segment in line.segments)
            if is_kept and line.old is not None and line.new is not None:
                heirs.setdefault(line.old, line.new)
        return heirs

    @cached_property
    def _openers(self) -> dict[str, Paragraph]:
        openers: dict[str, Paragraph] = {}
        for line in lines_in(block for story in self._stories for block in story.blocks):
            if line.old is not None:
                openers.setdefault(self._old[line.old].clause, line.old)
        return openers

"""Our position, as it may go out beside a comparison whose hidden words are withheld.

The window shows hidden text, so wording that was typed over it may repeat it.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from stetline.comparison.ranges import less, overlapping
from stetline.comparison.result import Diff
from stetline.document.readable import readable
from stetline.export.hidden_text.abridging import Abridged
from stetline.export.hidden_text.hidden_words import WORD, HiddenRanges, hidden_words
from stetline.export.hidden_text.withholding import LABEL, cuts_of
from stetline.negotiation.answers import Answer, OwnEdit
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange


class ShownPosition:
    """`shown` is `diff` itself, or `diff` without its hidden words."""

    def __init__(self, diff: Diff, shown: Diff) -> None:
        self._diff, self._shown = diff, shown
        self._old: HiddenRanges = {}
        self._new: HiddenRanges = {}
        if shown is not diff:
            hidden = hidden_words(diff)
            self._old, self._new = hidden.old, hidden.new

    def answers(self, answers: Mapping[int, Answer]) -> Mapping[int, Answer]:
        if self._shown is self._diff:
            return answers
        sites = self._sites
        return {
            at: each._replace(wording=self._without(each.wording, sites[at].old + sites[at].new))
            for at, each in answers.items()
        }

    def edit(self, edit: OwnEdit) -> OwnEdit:
        return OwnEdit(self.range(edit.at), self._without(edit.wording, [edit.at]))

    def range(self, at: TextRange) -> TextRange:
        """Where a stretch of the revised version lies in the one that is shown."""
        if self._shown is self._diff:
            return at
        number = self._diff.new.document.positions[at.paragraph]
        start, end = (self._abridged.offset(at.paragraph, edge) for edge in at[1:])
        return TextRange(self._shown.new.document.paragraphs[number], start, end)

    def _without(self, wording: str, replaced: Iterable[TextRange]) -> str:
        for paragraph, start, end in replaced if wording else ():
            hidden = self._old.get(paragraph) or self._new.get(paragraph, [])
            if not (covered := overlapping(hidden, start, end)):
                continue
            seen = (paragraph.text[a:b] for a, b in less([(0, len(paragraph.text))], hidden))
            texts = [readable(paragraph, *each).strip() for each in covered]
            secrets = set(WORD.findall(" ".join(texts))) - set(WORD.findall(" ".join(seen)))
            for text in (each for each in texts if " " in each):
                wording = wording.replace(text, "\0")
            for word in secrets.intersection(WORD.findall(wording)):
                wording = re.sub(rf"\b{word}\b", "\0", wording)
        return re.sub(r"\0(?:\W*\0)*", LABEL, wording)

    @cached_property
    def _sites(self) -> Sites:
        return Sites(self._diff)

    @cached_property
    def _abridged(self) -> Abridged:
        cuts = cuts_of(self._new, self._sites.lines, in_old=False)
        return Abridged(self._diff.new.document, cuts)

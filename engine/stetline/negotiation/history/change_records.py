"""What is recorded of a change, so that a later round can be held against it."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from stetline.comparison.result import Change
from stetline.document.model import PARAGRAPH_MARK
from stetline.negotiation.history.numbered_text import NumberedText, TextStretch
from stetline.review.sites import Site
from stetline.sentences.split_document import TextRange

FoldedWords = tuple[str, ...]

NEAR = 16  # letters on each side of a change that count as its place
# A figure is one word, and so is each letter of a script that is written without spaces.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"(?V1)\d+(?:[.,]\d+)*|{_UNSPACED}|[[\w]--{_UNSPACED}]+|[\p{{Sc}}%\ufffc]")
_MARK = re.compile(PARAGRAPH_MARK)


def words_of(text: str) -> FoldedWords:
    """Without case or punctuation, which wording that comes back need not keep."""
    return tuple(_WORD.findall(text.casefold()))


def as_written(words: FoldedWords, text: str) -> str:
    """These words with the capitals and punctuation that they have in this text."""
    found = list(_WORD.finditer(text))
    folded = tuple(each[0].casefold() for each in found)
    for at, word in enumerate(folded):
        if word == words[0] and folded[at : at + len(words)] == words:
            return text[found[at].start() : found[at + len(words) - 1].end()]
    return " ".join(words)


@dataclass(eq=False)
class ChangeSide:
    """One version's share of a change."""

    text: str
    letters: frozenset[int]
    beside: tuple[frozenset[int], frozenset[int]]  # the letters just before it, and just after
    formats: tuple[Hashable, ...]  # only of a change of formatting

    @cached_property
    def words(self) -> FoldedWords:
        return words_of(self.text)


@dataclass(eq=False)
class ChangeRecord:
    id: str
    round: int
    change: Change
    old: ChangeSide
    new: ChangeSide

    @property
    def is_edit(self) -> bool:
        return self.change.kind not in ("move", "format")

    @cached_property
    def place(self) -> frozenset[int]:
        return self.old.letters.union(self.new.letters, *self.old.beside, *self.new.beside)

    @cached_property
    def core(self) -> tuple[FoldedWords, FoldedWords]:
        """The words that went and came, less those that were swept in at either end."""
        old, new = self.old.words, self.new.words
        start = _common_start(old, new)
        end = _common_start(old[start:][::-1], new[start:][::-1])
        return old[start : len(old) - end], new[start : len(new) - end]


def sides_of(
    change: Change, site: Site, old: NumberedText, new: NumberedText
) -> Iterator[ChangeSide]:
    for version, found, point in ((old, site.old, site.old_point), (new, site.new, site.new_point)):
        stretches = list(map(version.stretch, found))
        edges = stretches or ([version.stretch(point)] if point else [])
        yield ChangeSide(
            " ".join(version.text[start:end] for start, end in stretches),
            version.numbers_in(stretches),
            _beside(version, edges),
            _formats(found) if change.kind == "format" else (),
        )


def words_round(version: NumberedText, found: Sequence[TextRange], reach: int) -> FoldedWords:
    """The words of some text, with up to `reach` more on each side from its own paragraphs."""
    first, last = found[0], found[-1]
    before = words_of(first.paragraph.text[max(first.start - 30 * reach, 0) : first.start])
    after = words_of(last.paragraph.text[last.end : last.end + 30 * reach])
    own = words_of(version.text[version.stretch(first)[0] : version.stretch(last)[1]])
    return (*before[max(len(before) - reach, 0) :], *own, *after[:reach])


def _beside(
    version: NumberedText, edges: list[TextStretch]
) -> tuple[frozenset[int], frozenset[int]]:
    """An edit within a paragraph has its place in it, so that no other cell's is taken for it."""
    if not edges:
        return frozenset(), frozenset()
    start, end = edges[0][0], edges[-1][1]
    first, last = max(start - NEAR, 0), end + NEAR
    if not _MARK.search(version.text, start, end):
        first = max(first, version.text.rfind(PARAGRAPH_MARK, first, start) + 1)
        if mark := _MARK.search(version.text, end, last):
            last = mark.end()
    return frozenset(version.numbers[first:start]), frozenset(version.numbers[end:last])


def _formats(found: Sequence[TextRange]) -> tuple[Hashable, ...]:
    formats: list[Hashable] = []
    for paragraph, start, end in found:
        formats += (span.format for span in paragraph.spans_within(start, end))
        formats += [paragraph.format] * (end > len(paragraph.text))
    return tuple(dict.fromkeys(formats))


def _common_start(a: FoldedWords, b: FoldedWords) -> int:
    differing = (at for at, pair in enumerate(zip(a, b, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(a), len(b)))

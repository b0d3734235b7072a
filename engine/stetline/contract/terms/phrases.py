"""Runs of capitalised words that are not wholly made of defined terms."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import regex

from stetline.contract.facts.dates import MONTHS, WEEKDAYS
from stetline.contract.references.citations import CLAUSE_LABELS
from stetline.contract.terms.index import TermIndex, TermKey, TermMatch, stem
from stetline.contract.terms.word_lists import stems_in
from stetline.numbering.labels import ATTACHMENTS
from stetline.sentences.split_document import SplitDocument, TextRange

CONTEXT = 60  # characters kept on each side of a phrase

_LABELS = f"{CLAUSE_LABELS}|{ATTACHMENTS}|part|subsection|subclause|subparagraph".split("|")
_INDENT = re.compile("   +")
# After these a capital may only be the start of a heading, an item or a quotation.
_OPENING = regex.compile(
    r"""(?:^|[.:;•▪–—\t\n{}\[\]]|\s-|--|(?:^|\s)\(?(?:[a-zA-Z]{1,2}|[ivx]+)\)|(?<![a-z]\s)\(\d+\))
        [\s(“"‘]*$""",
    regex.VERBOSE | regex.REVERSE,
)


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    match: TermMatch
    at: TextRange
    key: TermKey
    words: tuple[str, ...]
    undefined: tuple[str, ...]  # those of its words that are in no defined term
    before: str
    after: str
    opens_sentence: bool

    @property
    def text(self) -> str:
        return " ".join(self.at.paragraph.text[self.at.start : self.at.end].split())


def find_phrases(
    split: SplitDocument, index: TermIndex, defined: Iterable[TermMatch]
) -> list[Phrase]:
    covered = bytearray(len(index.words))
    for first, end in defined:
        covered[first:end] = b"\1" * (end - first)
    phrases, openings = [], cache(lambda paragraph: {at for at, _ in split.sentences(paragraph)})
    for match in _runs(index, covered):
        if 0 not in covered[match.first : match.end]:
            continue
        words = tuple(index.words[match.first : match.end])
        undefined = [word for at, word in enumerate(words, match.first) if not covered[at]]
        if undefined := [word for word in undefined if word[0].isupper()]:
            paragraph, start, end = at = index.found(match)
            before = _closed_up(paragraph.text[max(start - 2 * CONTEXT, 0) : start])[-CONTEXT:]
            after = _closed_up(paragraph.text[end : end + 2 * CONTEXT])[:CONTEXT]
            opens = bool(_OPENING.search(before)) or start in openings(paragraph)
            key = tuple(map(stem, words))
            phrases.append(Phrase(match, at, key, words, tuple(undefined), before, after, opens))
    return phrases


def _closed_up(text: str) -> str:
    """Text converted from print keeps each line's indent in mid-sentence."""
    return _INDENT.sub("  ", text) if "   " in text else text


def _runs(index: TermIndex, covered: bytearray) -> Iterator[TermMatch]:
    """Neighbouring capitals, and those that “of” joins, as in “Statement of Work”."""
    words, latest = index.words, None
    for run in _neighbours(index, covered):
        if (
            latest
            and run.first == latest.end + 1
            and _joins(words[latest.end], latest, run, covered)
        ):
            latest = TermMatch(latest.first, run.end)
            continue
        if latest:
            yield latest
        latest = run
    if latest:
        yield latest


def _joins(joint: str, left: TermMatch, right: TermMatch, covered: bytearray) -> bool:
    if joint != "of":
        return joint == "&"
    # “an Affiliate of Acme” and “the Closing Date of Buyer” are two phrases each.
    is_whole = left.end - left.first > 1 and all(covered[right.first : right.end])
    return not is_whole and not all(covered[left.first : left.end])


def _neighbours(index: TermIndex, covered: bytearray) -> Iterator[TermMatch]:
    never = stems_in("little-words").union(map(stem, [*_LABELS, *MONTHS, *WEEKDAYS]))
    capitals = {w for w in set(index.words) if w[0].isupper() and stem(w) not in never}
    first = None
    for at, word in enumerate(index.words):
        if covered[at] or word in capitals:
            first = at if first is None else first
        elif first is not None and not _is_inner(index, at, capitals):
            yield TermMatch(first, at)
            first = None


def _is_inner(index: TermIndex, at: int, capitals: set[str]) -> bool:
    """The “defaulting” of “Non-defaulting Party”, or the “Per” of “Price Per Share”."""
    word = index.words[at]
    if word.istitle() and stem(word) in stems_in("little-words"):
        return index.words[at + 1] in capitals
    return word.isalpha() and index.is_hyphenated(at)

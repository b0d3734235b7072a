"""Which earlier change a change reverses, and whose deleted wording it brings back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from stetline.negotiation.history.change_records import (
    ChangeRecord,
    FoldedWords,
    as_written,
    words_of,
    words_round,
)
from stetline.negotiation.history.numbered_text import NumberedText
from stetline.review.sites import Site

MOST = 0.8  # of a change's letters stand for all, since two comparisons may cut it differently
PHRASE = 4  # words in a row by which wording is known in another place
NEARLY_WHOLE = 0.5  # of its phrases: one word altered in a sentence spoils four of them
LONG_PASSAGE = 8  # words of a deletion that are flagged though the rest stays out
_SLIGHT = frozenset(
    words_of("a an the of to in on at by for from with as is are be it its that this such and or s")
)


class Reversal(NamedTuple):
    earlier: ChangeRecord
    undoes: bool
    restored: str  # the wording that is back; empty if none is
    closeness: int  # which of several in one round is meant


class EarlierChanges:
    """The changes of the rounds so far, by their places and by the wording that they took out."""

    def __init__(self) -> None:
        self.at_letter = defaultdict[int, list[ChangeRecord]](list)
        self.by_phrase = defaultdict[FoldedWords, list[ChangeRecord]](list)

    def add(self, records: Iterable[ChangeRecord]) -> None:
        for record in records:
            for letter in record.place:
                self.at_letter[letter].append(record)
            gone = record.core[0]
            if record.is_edit and sum(w.isalpha() and w not in _SLIGHT for w in gone) > 1:
                for phrase in set(_phrases(gone, min(len(gone), PHRASE))):
                    self.by_phrase[phrase].append(record)


class ReversalFinder:
    """Holds one round's changes against the earlier ones."""

    def __init__(self, earlier: EarlierChanges, old: NumberedText, new: NumberedText) -> None:
        self._earlier, self._old, self._new = earlier, old, new
        self._old_phrases: dict[int, set[FoldedWords]] = {}

    def reversals(self, later: ChangeRecord, site: Site) -> list[Reversal]:
        """The latest first."""
        at_letter = self._earlier.at_letter
        near = dict.fromkeys(t for letter in sorted(later.place) for t in at_letter.get(letter, ()))
        found = [each for earlier in near if (each := self._in_place(earlier, later, site))]
        if later.is_edit and self._earlier.by_phrase:
            found += self._anywhere(later, site)
        return sorted(found, key=lambda each: (-each.earlier.round, -each.closeness))

    @cached_property
    def _present(self) -> frozenset[int]:
        return frozenset(self._new.numbers)

    @cached_property
    def _old_words(self) -> FoldedWords:
        return words_of(self._old.text)

    def _in_place(self, earlier: ChangeRecord, later: ChangeRecord, site: Site) -> Reversal | None:
        closeness = len(earlier.place & later.place)
        if not (earlier.is_edit and later.is_edit):
            return Reversal(earlier, True, "", closeness) if _is_put_back(earlier, later) else None
        went, came = earlier.core
        added = earlier.new.letters
        is_taken_out = len(added & self._present) <= (1 - MOST) * len(added)
        if _is_opposite(earlier, later):
            # Beside words like its own, an insertion can be marked in two ways.
            if not (is_taken_out or not went or added & later.old.letters):
                return None
            is_wording = bool(went)
            return Reversal(earlier, True, earlier.change.old * is_wording, 2 * closeness)
        if went and is_taken_out and self._brings_back(went, later, site):
            return Reversal(earlier, True, earlier.change.old, closeness)
        if not (came and is_taken_out and added & later.old.letters):
            return None
        # Other words in the place of just those are a counter, and no reversal.
        is_struck = not later.core[1] or len(later.core[0]) > 2 * len(came)
        return Reversal(earlier, True, "", closeness) if is_struck else None

    def _brings_back(self, went: FoldedWords, later: ChangeRecord, site: Site) -> bool:
        if went == later.core[1]:
            return True
        if _SLIGHT.issuperset(went) or not site.new or set(went).isdisjoint(later.core[1]):
            return False
        reach = len(went) - 1
        before = site.old or ([site.old_point] if site.old_point else [])
        was = _count(went, words_round(self._old, before, reach)) if before else 0
        return _count(went, words_round(self._new, site.new, reach)) > was

    def _anywhere(self, later: ChangeRecord, site: Site) -> Iterator[Reversal]:
        """Only phrases that the version before has nowhere count, so stock phrases do not."""
        if not later.core[1]:
            return
        hits = defaultdict[ChangeRecord, set[FoldedWords]](set)
        for size in range(2, PHRASE + 1):
            for phrase in _phrases(words_round(self._new, site.new, size - 1), size):
                if (records := self._earlier.by_phrase.get(phrase)) and self._is_absent(phrase):
                    for record in records:
                        hits[record].add(phrase)
        for earlier, back in hits.items():
            went = earlier.core[0]
            phrases = list(_phrases(went, min(len(went), PHRASE)))
            is_whole = len(back) >= NEARLY_WHOLE * len(set(filter(self._is_absent, phrases)))
            passage = _longest_passage(went, [phrase in back for phrase in phrases])
            covered = {at + k for at, p in enumerate(phrases) if p in back for k in range(len(p))}
            if is_whole and len(covered) >= NEARLY_WHOLE * len(went):
                yield Reversal(earlier, len(went) >= PHRASE, earlier.change.old, 0)
            elif len(passage) >= LONG_PASSAGE:
                yield Reversal(earlier, False, as_written(passage, later.new.text), 0)

    def _is_absent(self, phrase: FoldedWords) -> bool:
        if len(phrase) not in self._old_phrases:
            self._old_phrases[len(phrase)] = set(_phrases(self._old_words, len(phrase)))
        return phrase not in self._old_phrases[len(phrase)]


def _is_opposite(earlier: ChangeRecord, later: ChangeRecord) -> bool:
    was, now = earlier.change, later.change
    if (was.old.strip(), was.new.strip()) == (now.new.strip(), now.old.strip()):
        return True
    return any(earlier.core) and earlier.core == later.core[::-1]


def _is_put_back(earlier: ChangeRecord, later: ChangeRecord) -> bool:
    """Whether moved or reformatted text is where, or as, it was."""
    if earlier.change.kind != later.change.kind:
        return False
    if len(earlier.new.letters & later.old.letters) < MOST * len(earlier.new.letters):
        return False
    if later.change.kind == "move":
        return any(a & b for a, b in zip(earlier.old.beside, later.new.beside, strict=True))
    formats = earlier.old.formats
    return formats == later.new.formats != later.old.formats and formats != earlier.new.formats


def _phrases(words: FoldedWords, size: int) -> Iterator[FoldedWords]:
    return (words[at : at + size] for at in range(len(words) - size + 1))


def _count(phrase: FoldedWords, words: FoldedWords) -> int:
    return f"|{'||'.join(words)}|".count(f"|{'||'.join(phrase)}|")


def _longest_passage(words: FoldedWords, is_back: list[bool]) -> FoldedWords:
    """`is_back` tells of the phrase that starts at each word."""
    best, run = (0, 0), 0
    for at, back in enumerate(is_back):
        run = run + 1 if back else 0
        best = max(best, (run, at + 1 - run))
    length, start = best
    return words[start : start + length + PHRASE - 1] if length else ()

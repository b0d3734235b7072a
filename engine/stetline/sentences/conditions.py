"""The language that voters are written in: yes-or-no facts about every token at once."""

import re
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stetline.sentences.word_sets import memberships, number_of
from stetline.tokens.tokenizer import Integers, Tokens

Booleans = NDArray[np.bool_]
Fact = TypeVar("Fact")

_REMEMBERED = 4096  # conditions, so that one written in several voters is still worked out once


class Evidence:
    """The tokens that are voted on, and whatever has been worked out about them so far.

    A token that is `joined` counts as part of the one before it, which lends the id.
    `companions` are other texts to learn from, such as the other version of a contract.
    """

    def __init__(
        self, tokens: Tokens, joined: Booleans | None = None, companions: Iterable[Tokens] = ()
    ) -> None:
        self.tokens = tokens
        self.text, self.codes = tokens.text, tokens.codes
        self.companions = tuple(companions)
        self.heads: Integers = (
            np.arange(len(tokens.ids)) if joined is None else (~joined).nonzero()[0]
        )
        self.ids: Integers = tokens.ids[self.heads]
        self.starts: Integers = tokens.starts[self.heads]
        self.ends: Integers = np.concatenate((tokens.ends[self.heads[1:] - 1], tokens.ends[-1:]))
        self.every_bit = (1 << len(self.ids)) - 1
        self.facts: dict[object, Any] = {}

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def words(self) -> list[str]:
        return self.tokens.vocabulary.words()

    def once(self, work_out: Callable[["Evidence"], Fact]) -> Fact:
        """`work_out(self)`, computed on the first call only."""
        if work_out not in self.facts:
            self.facts[work_out] = work_out(self)
        fact: Fact = self.facts[work_out]
        return fact

    def packed(self, bits: int) -> bytes:
        return bits.to_bytes(len(self.ids) // 8 + 1, "little")

    def flags(self, positions: Iterable[int] | Integers) -> Booleans:
        """True at the positions, and nowhere else."""
        flags = np.zeros(len(self), np.bool_)
        flags[positions if isinstance(positions, np.ndarray) else list(positions)] = True
        return flags


class Condition:
    """Combine with `&`, `|` and `~`. However many voters share one, it is computed once.

    The answers are kept as the bits of one integer, since the voters build hundreds of conditions.
    """

    def __init__(self, bits: Callable[[Evidence], int]) -> None:
        self._bits = bits

    def bits(self, evidence: Evidence) -> int:
        bits: int | None = evidence.facts.get(self)
        if bits is None:
            bits = evidence.facts[self] = self._bits(evidence)
        return bits

    def __call__(self, evidence: Evidence) -> Booleans:
        packed = np.frombuffer(evidence.packed(self.bits(evidence)), np.uint8)
        return np.unpackbits(packed, count=len(evidence), bitorder="little").view(np.bool_)

    def places(self, evidence: Evidence) -> Integers:
        """The tokens at which it holds."""
        return self(evidence).nonzero()[0] if self.bits(evidence) else evidence.heads[:0]

    def __and__(self, other: "Condition") -> "Condition":
        """The right side is not worked out where the left holds for no token at all."""
        return _both(self, other)

    def __or__(self, other: "Condition") -> "Condition":
        return _either(self, other)

    def __invert__(self) -> "Condition":
        return _opposite(self)


class _Pair(Condition):
    """A thousand of these are worked out for each text, so each is spared a second call."""

    def __init__(self, left: Condition, right: Condition) -> None:
        self._left, self._right = left, right


class _Both(_Pair):
    def bits(self, evidence: Evidence) -> int:
        bits: int | None = evidence.facts.get(self)
        if bits is None:
            bits = self._left.bits(evidence)
            bits = evidence.facts[self] = bits and bits & self._right.bits(evidence)
        return bits


class _Either(_Pair):
    def bits(self, evidence: Evidence) -> int:
        bits: int | None = evidence.facts.get(self)
        if bits is None:
            bits = evidence.facts[self] = self._left.bits(evidence) | self._right.bits(evidence)
        return bits


_both = lru_cache(_REMEMBERED)(_Both)
_either = lru_cache(_REMEMBERED)(_Either)


@lru_cache(_REMEMBERED)
def _opposite(condition: Condition) -> Condition:
    return Condition(lambda evidence: condition.bits(evidence) ^ evidence.every_bit)


ALWAYS: Condition = Condition(lambda evidence: evidence.every_bit)


def _packed(flags: Booleans) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def feature(find: Callable[[Evidence], Booleans]) -> Condition:
    """A condition from a function that answers for every token."""
    return Condition(lambda evidence: _packed(find(evidence)))


def at_tokens(find: Callable[[Evidence], Sequence[int] | Integers]) -> Condition:
    """A condition from a function that lists the tokens at which it holds."""
    return Condition(
        lambda evidence: _packed(evidence.flags(found)) if len(found := find(evidence)) else 0
    )


@lru_cache(_REMEMBERED)
def before(condition: Condition, distance: int = 1) -> Condition:
    """The condition holds for the token that far back."""
    return Condition(lambda evidence: condition.bits(evidence) << distance & evidence.every_bit)


@lru_cache(_REMEMBERED)
def after(condition: Condition, distance: int = 1) -> Condition:
    """The condition holds for the token that far on."""
    return Condition(lambda evidence: condition.bits(evidence) >> distance)


def near(condition: Condition, reach: int) -> Condition:
    """The condition holds for this token, or for one within `reach` on either side."""

    def bits(evidence: Evidence) -> int:
        found, covered = condition.bits(evidence), 0
        while covered < reach:
            step = min(covered + 1, reach - covered)
            found |= found << step | found >> step
            covered += step
        return found & evidence.every_bit

    return Condition(bits)


def word(test: Callable[[str], object]) -> Condition:
    """The token passes the test, which runs once for each vocabulary entry."""

    def find(evidence: Evidence) -> Booleans:
        words = evidence.words
        return np.fromiter(map(test, words), np.bool_, len(words)).take(evidence.ids)

    return feature(find)


def among(words: Callable[[Evidence], Set[str]]) -> Condition:
    """The token is one of some words that are known only when the text is."""

    def bits(evidence: Evidence) -> int:
        vocabulary = evidence.tokens.vocabulary
        if not (ids := vocabulary.among(words(evidence))):
            return 0
        wanted = np.zeros(len(vocabulary), np.bool_)
        wanted[ids] = True
        return _packed(wanted.take(evidence.ids))

    return Condition(bits)


def one_of(words: str | Iterable[str]) -> Condition:
    """The token is one of the words, which a single string gives with spaces between.

    The words are kept for good. For those of one text, use `among`.
    """
    return _one_of(frozenset(words.split() if isinstance(words, str) else words))


@lru_cache(_REMEMBERED)
def _one_of(words: frozenset[str]) -> Condition:
    number = number_of(words)

    def bits(evidence: Evidence) -> int:
        if number >= len(evidence.once(_memberships)):  # It was written after the text was read.
            del evidence.facts[_memberships]
        return evidence.once(_memberships)[number]

    return Condition(bits)


def _memberships(evidence: Evidence) -> list[int]:
    return memberships(evidence.words, evidence.ids)


def matching(pattern: str, place: Condition) -> Condition:
    """The whole token matches, and stands at that place."""
    test = re.compile(pattern).fullmatch

    def words(evidence: Evidence) -> set[str]:
        found = map(evidence.words.__getitem__, set(evidence.ids[place(evidence)].tolist()))
        return set(filter(test, found))

    return place & among(words)


def reading(pattern: str, place: Condition) -> Condition:
    """The last token of what the verbose pattern matches, starting from a token at that place."""
    match_at = re.compile(pattern, re.VERBOSE).match

    def find(evidence: Evidence) -> Integers:
        if not (starts := evidence.starts[place.places(evidence)].tolist()):
            return evidence.heads[:0]
        matches = map(partial(match_at, evidence.text), starts)
        return evidence.starts.searchsorted([match.end() for match in matches if match]) - 1

    return at_tokens(find)

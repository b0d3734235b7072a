"""The language that voters are written in: yes-or-no facts about every token at once."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stetline.tokens.tokenizer import Integers, Tokens

Booleans = NDArray[np.bool_]
Fact = TypeVar("Fact")


class Evidence:
    """The tokens that are voted on, and whatever has been worked out about them so far.

    A token that is `joined` counts as part of the one before it, which lends the id.
    """

    def __init__(self, tokens: Tokens, joined: Booleans | None = None) -> None:
        self.tokens = tokens
        self.text = tokens.text
        own = np.ones(len(tokens.ids), np.bool_) if joined is None else ~joined
        self.heads: Integers = np.flatnonzero(own)
        self.ids: Integers = tokens.ids[self.heads]
        self.starts: Integers = tokens.starts[self.heads]
        self.ends: Integers = tokens.ends[np.roll(own, -1)]
        self._facts: dict[object, Any] = {}

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def words(self) -> list[str]:
        return self.tokens.vocabulary.words()

    def once(self, work_out: Callable[["Evidence"], Fact]) -> Fact:
        """`work_out(self)`, computed on the first call only."""
        if work_out not in self._facts:
            self._facts[work_out] = work_out(self)
        fact: Fact = self._facts[work_out]
        return fact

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
        return evidence.once(self._bits)

    def __call__(self, evidence: Evidence) -> Booleans:
        packed = self.bits(evidence).to_bytes(len(evidence) // 8 + 1, "little")
        flags = np.unpackbits(
            np.frombuffer(packed, np.uint8), count=len(evidence), bitorder="little"
        )
        return flags.view(np.bool_)

    def __and__(self, other: "Condition") -> "Condition":
        return Condition(
            lambda evidence: (own := self.bits(evidence)) and own & other.bits(evidence)
        )

    def __or__(self, other: "Condition") -> "Condition":
        return Condition(lambda evidence: self.bits(evidence) | other.bits(evidence))

    def __invert__(self) -> "Condition":
        return Condition(lambda evidence: self.bits(evidence) ^ ALWAYS.bits(evidence))


ALWAYS: Condition = Condition(lambda evidence: (1 << len(evidence)) - 1)


def feature(find: Callable[[Evidence], Booleans]) -> Condition:
    """A condition from a function that answers for every token."""
    return Condition(
        lambda evidence: int.from_bytes(
            np.packbits(find(evidence), bitorder="little").data, "little"
        )
    )


def before(condition: Condition, distance: int = 1) -> Condition:
    """The condition holds for the token that far back."""
    return Condition(lambda evidence: condition.bits(evidence) << distance & ALWAYS.bits(evidence))


def after(condition: Condition, distance: int = 1) -> Condition:
    """The condition holds for the token that far on."""
    return Condition(lambda evidence: condition.bits(evidence) >> distance)


def word(test: Callable[[str], object]) -> Condition:
    """The token passes the test, which runs once for each vocabulary entry."""

    def find(evidence: Evidence) -> Booleans:
        words = evidence.words
        return np.fromiter(map(test, words), np.bool_, len(words)).take(evidence.ids)

    return feature(find)


def one_of(words: str | Iterable[str]) -> Condition:
    """The token is one of the words, which a single string gives with spaces between."""
    return word(frozenset(words.split() if isinstance(words, str) else words).__contains__)


def matching(pattern: str) -> Condition:
    return word(re.compile(pattern).fullmatch)

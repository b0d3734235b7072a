"""What a word looks like, and which word lists hold it."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from stetline.sentences.conditions import (
    Booleans,
    Condition,
    Evidence,
    after,
    at_tokens,
    before,
    feature,
    near,
    one_of,
    word,
)
from stetline.sentences.marks import DOT
from stetline.tokens.tokenizer import MARK_ID, Integers
from stetline_resources import resource

# Characters in the longest listed abbreviation with dots inside, with room to spare.
_LONGEST_DOTTED = 12
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_WIDE_GAP = 3  # spaces; typists leave two after a full stop
_LANGUAGE_REACH = 15  # tokens: about a line, so that a bilingual contract gets both readings


def _lengths(evidence: Evidence) -> Integers:
    return evidence.ends - evidence.starts


def _initials(evidence: Evidence) -> NDArray[np.str_]:
    """The first character of each vocabulary entry that the text holds."""
    codes = np.zeros(len(evidence.tokens.vocabulary), np.uint32)
    codes[evidence.ids] = evidence.codes.take(evidence.starts)
    return codes.view("U1")


def _opening_with(test: Callable[[NDArray[np.str_]], Booleans]) -> Condition:
    return feature(lambda evidence: test(evidence.once(_initials)).take(evidence.ids))


def _gaps(evidence: Evidence) -> Integers:
    """The characters of white space after each token."""
    following: Integers = np.append(evidence.starts, len(evidence.text))[1:]
    return following - evidence.ends


@cache
def no_longer_than(characters: int) -> Condition:
    return feature(lambda evidence: evidence.once(_lengths) <= characters)


PARAGRAPH_MARK = feature(lambda evidence: evidence.ids == MARK_ID)
WORD = _opening_with(np.strings.isalpha)
CAPITALISED = WORD & _opening_with(np.strings.isupper)
LOWER_CASE = WORD & _opening_with(np.strings.islower)
NUMBER = _opening_with(np.strings.isdigit)
CAPITALS = word(str.isupper)
LETTER = (CAPITALISED | LOWER_CASE) & no_longer_than(1)
_ROMAN = [tens + units for tens in ("", "X", "XX", "XXX") for units in _ROMAN_UNITS][1:]
ROMAN = one_of(_ROMAN)
SMALL_ROMAN = one_of(map(str.lower, _ROMAN))
OPENING_QUOTE = one_of("“ ‘ \" ' „ « ¿ ¡")
OPENING_BRACKET = one_of("( [")

# No space parts the token from the next.
TOUCHES_NEXT = feature(lambda evidence: evidence.once(_gaps) == 0) & ~after(PARAGRAPH_MARK)
TOUCHES_PREVIOUS = before(TOUCHES_NEXT & ~PARAGRAPH_MARK)
# The last part of “U.S.C”, “Ph.D” or “example.com”.
AFTER_INNER_DOT = WORD & before(DOT & TOUCHES_NEXT & TOUCHES_PREVIOUS & before(WORD))


def _wide_gap_follows(evidence: Evidence) -> Booleans:
    wide = evidence.once(_gaps) >= _WIDE_GAP
    if "\t" in evidence.text:
        tabs = (evidence.codes == ord("\t")).nonzero()[0]
        wide[evidence.starts.searchsorted(tabs) - 1] = True
    return wide


WIDE_GAP_FOLLOWS = feature(_wide_gap_follows) & ~PARAGRAPH_MARK  # a tab, or a run of spaces


def _word_list(name: str) -> frozenset[str]:
    """An entry in lower case also stands for its capitalised forms, unless it is one letter."""
    lines = resource("sentences", "words", f"{name}.txt").read_text(encoding="utf-8").splitlines()
    entries = [entry for line in lines for entry in line.partition("#")[0].split()]
    open_case = [entry for entry in entries if entry.islower() and len(entry) > 1]
    return frozenset([*entries, *map(str.capitalize, open_case), *map(str.upper, open_case)])


_ENDS_DOTTED = AFTER_INNER_DOT & after(DOT & ~(TOUCHES_NEXT & after(WORD)))


def _dotted_words(evidence: Evidence) -> dict[str, list[int]]:
    """Where the “g” of each “e.g” stands, and the like."""
    lasts = firsts = _ENDS_DOTTED.places(evidence)
    inner = AFTER_INNER_DOT(evidence)
    for _ in range(_LONGEST_DOTTED // 2):
        firsts = firsts - 2 * inner[firsts]
    starts, ends = evidence.starts[firsts].tolist(), evidence.ends[lasts].tolist()
    dotted: dict[str, list[int]] = {}
    for last, start, end in zip(lasts.tolist(), starts, ends, strict=True):
        dotted.setdefault(evidence.text[start:end], []).append(last)
    return dotted


@cache
def listed(name: str) -> Condition:
    """The token is in that word list, or ends an entry with dots inside, such as “e.g”."""
    entries = _word_list(name)

    def dotted(evidence: Evidence) -> list[int]:
        words = evidence.once(_dotted_words)
        return [at for entry in entries.intersection(words) for at in words[entry]]

    plain = one_of(entries) & ~_ENDS_DOTTED
    return plain | at_tokens(dotted) if any("." in entry for entry in entries) else plain


LABEL = listed("labels")
JOINING_WORD = listed("joining-words")
# “A” and “No” open sentences, but “A.” is an initial, “No.” a number and “Los Angeles” a place.
OPENER = (
    listed("openers")
    & CAPITALISED
    & ~(no_longer_than(2) & TOUCHES_NEXT & after(DOT))
    & ~(one_of("La Le El Los Las One") & after(CAPITALISED))
)
GERMAN = near(listed("german"), _LANGUAGE_REACH)

"""What a word looks like, and which word lists hold it."""

from functools import cache

import numpy as np

from stetline.sentences.conditions import (
    Booleans,
    Condition,
    Evidence,
    after,
    before,
    feature,
    matching,
    one_of,
    word,
)
from stetline.sentences.marks import DOT
from stetline.tokens.tokenizer import MARK_ID, Integers
from stetline_resources import resource

# Characters in the longest listed abbreviation with dots inside, with room to spare.
_LONGEST_DOTTED = 12


def _lengths(evidence: Evidence) -> Integers:
    return evidence.ends - evidence.starts


def _initials(evidence: Evidence) -> list[str]:
    return [entry[0] for entry in evidence.words]


def _first_letter(method: str) -> Condition:
    test = getattr(str, method)

    def find(evidence: Evidence) -> Booleans:
        initials = evidence.once(_initials)
        return np.fromiter(map(test, initials), np.bool_, len(initials)).take(evidence.ids)

    return feature(find)


def no_longer_than(characters: int) -> Condition:
    return feature(lambda evidence: evidence.once(_lengths) <= characters)


PARAGRAPH_MARK = feature(lambda evidence: evidence.ids == MARK_ID)
CAPITALISED = _first_letter("isupper")
LOWER_CASE = _first_letter("islower")
NUMBER = _first_letter("isdigit")
WORD = _first_letter("isalpha")
CAPITALS = word(str.isupper)
LETTER = (CAPITALISED | LOWER_CASE) & no_longer_than(1)
ROMAN = matching("[IVX]{1,6}")
NO_VOWEL = matching("[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]{1,4}")
OPENING_QUOTE = one_of("“ ‘ \" ' „ « ¿ ¡")
OPENING_BRACKET = one_of("( [")

# No space parts the token from the next.
TOUCHES_NEXT = feature(lambda evidence: evidence.ends == np.roll(evidence.starts, -1)) & ~after(
    PARAGRAPH_MARK
)
TOUCHES_PREVIOUS = before(TOUCHES_NEXT & ~PARAGRAPH_MARK)
# The last part of “U.S.C”, “Ph.D” or “example.com”.
AFTER_INNER_DOT = WORD & before(DOT & TOUCHES_NEXT & TOUCHES_PREVIOUS & before(WORD))


@cache
def _word_list(name: str) -> frozenset[str]:
    """An entry in lower case also stands for its capitalised forms, unless it is one letter."""
    lines = resource("sentences", f"{name}.txt").read_text(encoding="utf-8").splitlines()
    entries = [entry for line in lines for entry in line.partition("#")[0].split()]
    open_case = [entry for entry in entries if entry.islower() and len(entry) > 1]
    return frozenset([*entries, *map(str.capitalize, open_case), *map(str.upper, open_case)])


_ENDS_DOTTED = AFTER_INNER_DOT & after(DOT & ~(TOUCHES_NEXT & after(WORD)))


def _dotted_words(evidence: Evidence) -> dict[int, str]:
    """“e.g” for the token “g”."""
    lasts = np.flatnonzero(_ENDS_DOTTED(evidence))
    inner = AFTER_INNER_DOT(evidence)
    dotted = {}
    for last in lasts.tolist():
        first = last
        while inner[first] and last - first < _LONGEST_DOTTED:
            first -= 2
        dotted[last] = evidence.text[evidence.starts[first] : evidence.ends[last]]
    return dotted


def listed(name: str) -> Condition:
    """The token is in that word list, or ends an entry with dots inside, such as “e.g”."""

    def find(evidence: Evidence) -> Booleans:
        entries = _word_list(name)
        found = word(entries.__contains__)(evidence) & ~_ENDS_DOTTED(evidence)
        found[[at for at, entry in evidence.once(_dotted_words).items() if entry in entries]] = True
        return found

    return feature(find)


LABEL = listed("labels")
JOINING_WORD = listed("joining-words")
# “A” and “No” open sentences, but “A.” is an initial and “No.” a number.
OPENER = listed("openers") & CAPITALISED & ~(no_longer_than(2) & TOUCHES_NEXT & after(DOT))

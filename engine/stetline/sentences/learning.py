"""Learns a document's own abbreviations from how it uses them."""

from collections import Counter

import numpy as np

from stetline.sentences.conditions import Evidence, among
from stetline.tokens.tokenizer import Tokens

_LONGEST = 7  # letters; a longer word is seldom a shortened one
# One sentence that goes on after the dot may be a slip, which the proofreader must still find.
_FEWEST_SIGNS = 2
# The share of its uses that must show a sign. Lower takes in words that merely end sentences.
_SHARE_WITH_SIGNS = 0.5
_SAMPLE = 50  # dots that are enough to tell whether the writer starts sentences with capitals


def learn_abbreviations(tokens: Tokens) -> set[str]:
    """Short words that never lack their dot, after which the sentence is often seen to go on."""
    vocabulary, ids = tokens.vocabulary, tokens.ids
    if (dot_id := vocabulary.get(".")) is None:
        return set()
    dots = (ids[1:] == dot_id).nonzero()[0] + 1
    dots = dots[tokens.starts[dots] == tokens.ends[dots - 1]]
    words, dotted = vocabulary.words(), ids[dots - 1]
    uses = np.bincount(ids, minlength=len(words))
    bare = uses - np.bincount(dotted, minlength=len(words))

    def could_be_short(word: str) -> bool:
        other = vocabulary.get(word.lower() if word[0].isupper() else word.capitalize())
        return 1 < len(word) <= _LONGEST and word.isalpha() and (other is None or not bare[other])

    possible = (bare == 0) & (uses >= _FEWEST_SIGNS)
    possible[possible] = [could_be_short(words[each]) for each in possible.nonzero()[0].tolist()]
    case_tells = any(words[each].istitle() for each in ids[dots[:_SAMPLE] + 1].tolist())
    dots = dots[possible[dotted]]
    windows = ids.take(dots[:, None] + [-1, 1, 2, 3], mode="clip").tolist()
    gaps = map(slice, tokens.ends[dots].tolist(), tokens.starts[dots + 1].tolist())
    signs = Counter(
        short
        for (short, first, second, third), gap in zip(windows, gaps, strict=True)
        if _goes_on(tokens.text[gap], words[first], words[second], words[third], case_tells)
    )
    return {
        words[each]
        for each, count in signs.items()
        if count >= max(_FEWEST_SIGNS, _SHARE_WITH_SIGNS * uses[each])
    }


def _goes_on(gap: str, first: str, second: str, third: str, case_tells: bool) -> bool:
    if first in (",", ";"):
        return True
    if gap not in (" ", "\xa0"):
        return False
    if first[0].isdigit():  # unless it numbers the next clause
        return not (third if second == "." else second)[:1].isupper()
    return first == "§" or (case_tells and first.islower() and second not in (".", ")"))


def _learned(evidence: Evidence) -> set[str]:
    return set().union(*map(learn_abbreviations, (evidence.tokens, *evidence.companions)))


LEARNED = among(_learned)

"""The language of a text, judged by the little words that no sentence can do without."""

import re
from collections import Counter

import numpy as np

from stetline.numbering.languages import ENGLISH, LANGUAGES, UNKNOWN_LANGUAGE, Language
from stetline.sentences.split_document import SplitDocument

# English contracts have over 0.3 of these words, and a form or a price list about 0.1.
ENGLISH_SHARE = 0.06
# A heading or a few cells can lack little words in any language.
ENOUGH_WORDS = 60
# Of a text's words, those that another language lists as common, from which it is that language.
OWN_SHARE = 0.05
SCRIPT_WEIGHT = 0.07  # of a letter, so that a script decides only where no little words do

_ENGLISH, _FOREIGN = ENGLISH.words("common"), ENGLISH.words("foreign")
_WORD = re.compile(r"[^\W\d_]+")


def language_of(split: SplitDocument) -> Language:
    """English also for a document in two languages side by side, if one of them is English."""
    words = _counted(split)
    seems_english = _is_english(words)
    if seems_english and _little_words(words)[0]:
        return ENGLISH
    scores = {each: _score(each, words) for each in LANGUAGES.values() if each is not ENGLISH}
    best = max(scores, key=scores.__getitem__)
    if scores[best] > OWN_SHARE * words.total():
        return best
    return ENGLISH if seems_english else UNKNOWN_LANGUAGE


def is_english(split: SplitDocument) -> bool:
    return language_of(split) is ENGLISH


def _counted(split: SplitDocument) -> Counter[str]:
    tokens = split.tokens
    words, counts = Counter[str](), np.bincount(tokens.ids).tolist()
    for word, count in zip(tokens.vocabulary.words(), counts, strict=False):
        if word.isalpha():
            words[word.lower()] += count
    return words


def _score(language: Language, words: Counter[str]) -> float:
    ranges = language.words("script")
    letters = sum(n for word, n in words.items() for r in ranges if r[0] <= word[0] <= r[-1])
    return sum(words[word] for word in language.words("common")) + SCRIPT_WEIGHT * letters


def _is_english(words: Counter[str]) -> bool:
    english, foreign = _little_words(words)
    if words.total() >= ENOUGH_WORDS:
        return english >= ENGLISH_SHARE * words.total() and 3 * english >= foreign
    return _seems_english(words)


def reads_as_english(text: str) -> bool:
    """For a sentence or a paragraph, which has the benefit of the doubt."""
    return _seems_english(Counter(_WORD.findall(text.lower())))


def _seems_english(words: Counter[str]) -> bool:
    english, foreign = _little_words(words)
    accented = sum(count for word, count in words.items() if not word.isascii())
    return foreign <= max(english, 1) and (english > 0 or 4 * accented <= words.total())


def _little_words(words: Counter[str]) -> tuple[int, int]:
    return sum(words[word] for word in _ENGLISH), sum(words[word] for word in _FOREIGN)

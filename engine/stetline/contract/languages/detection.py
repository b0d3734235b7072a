"""Whether text is in English, judged by the little words that no sentence can do without."""

import re
from collections import Counter

import numpy as np

from stetline.sentences.split_document import SplitDocument

# English contracts have over 0.3 of these words, and a form or a price list about 0.1.
ENGLISH_SHARE = 0.06
# A heading or a few cells can lack little words in any language.
ENOUGH_WORDS = 60

_ENGLISH = frozenset(
    """
    the of and to or any shall be by with that for this which such not are its from under is
    will must may has have each all if it as at you your we our
    """.split()  # noqa: SIM905
)
# French, Spanish, Italian, Portuguese, German, Dutch, Nordic and Polish words that English lacks.
_FOREIGN = frozenset(
    """
    le la les des du de et est une un que qui dans pour sur au aux ce cette sont être ou ses
    el los las del por con una y en se su sus al il di che della delle dei e da em não os uma
    der das und ist von zu mit für den dem nicht ein eine wird oder im auf
    het een van zijn voor niet och att og til av är er się nie oraz w z
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+")


def is_english(split: SplitDocument) -> bool:
    """True also for a document in two languages side by side, if one of them is English."""
    tokens = split.tokens
    words, counts = Counter[str](), np.bincount(tokens.ids).tolist()
    for word, count in zip(tokens.vocabulary.words(), counts, strict=False):
        if word.isalpha():
            words[word.lower()] += count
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

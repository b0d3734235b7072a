"""Where words end in Chinese and Japanese, whose tokens are single characters.

A run of letters is cut into the words of least total cost. A listed word is cheap, and an unlisted
one is most likely two Han characters.
"""

import gzip
import math
from collections.abc import Iterator
from functools import cache, lru_cache

import regex

from stetline.numbering.languages import LANGUAGES, Language, any_of, narrowed
from stetline_resources import resource

REACH = 32  # characters on each side that are read; a longer run is cut there
LONGEST_WORD = 12  # characters, of a listed one
# Costs are on the scale of the logarithm of a word's rank, which is at most 10 in a dictionary.
NUMBER, LISTED, KANA, PAIR, SINGLE, LONGER, TRIPLE = 5, 7, 11, 16, 17, 18, 26

_RUN = regex.compile(r"(?:[\w%¥$]|(?<=\d)[.,](?=\d))+")
_VOCABULARY = "word", "party", "role", "and", "own", "time", "amount", "not negation", "stock"


def is_within_word(text: str, at: int) -> bool:
    """Whether the characters on both sides of the offset belong to one word."""
    first = max(at - REACH, 0)
    window = narrowed(text[first : at + REACH])
    for run in _RUN.finditer(window):
        if run.start() < at - first < run.end():
            return at - first - run.start() not in _breaks(run[0], _language_of(window))
    return False


def _language_of(text: str) -> Language:
    """The one whose little words occur, or else the one that claims the script."""
    unspaced = (each for each in LANGUAGES.values() if not each.has_spaces)
    return max(
        unspaced,
        key=lambda each: (sum(map(text.count, each.words("common"))), each.words("script")),
    )


@lru_cache(maxsize=256)
def _breaks(run: str, language: Language) -> frozenset[int]:
    best = [(0.0, 0), *[(math.inf, 0)] * len(run)]  # the cost so far, and the last word's start
    for start in range(len(run)):
        for end, cost in _words_at(run, start, language):
            if best[start][0] + cost < best[end][0]:
                best[end] = best[start][0] + cost, start
    breaks = [len(run)]
    while breaks[-1]:
        breaks.append(best[breaks[-1]][1])
    return frozenset(breaks)


def _words_at(run: str, start: int, language: Language) -> Iterator[tuple[int, float]]:
    """The end and the cost of each word that may start there."""
    costs = _costs(language)
    yield start + 1, SINGLE
    for end in range(start + 1, min(start + LONGEST_WORD, len(run)) + 1):
        if cost := costs.get(run[start:end]):
            yield end, cost
    for pattern, cost in _shapes(language):
        if match := pattern.match(run, start):
            yield match.end(), cost


@cache
def _costs(language: Language) -> dict[str, float]:
    costs: dict[str, float] = {}
    for name in language.words("dictionary"):
        lines = (
            gzip.decompress(resource("languages", "words", name).read_bytes()).decode().splitlines()
        )
        for rank, line in enumerate(lines, 50):
            costs |= dict.fromkeys(line.split(), math.log(rank))
    return costs | dict.fromkeys(language.words(*_VOCABULARY, "particle"), LISTED)


@cache
def _shapes(language: Language) -> list[tuple[regex.Pattern[str], int]]:
    numeral = any_of(language.words("number", "times"))
    count = rf"(?:\d[\d.,]*+|{numeral})++"
    unit = rf"(?:%|{any_of(language.words('period', 'money', 'any money', 'percent'))})"
    forms = language.words("attachment", "division", "clause", "paragraph", "item")
    ending = rf"(?:(?!{language.pattern('particle')})\p{{Hiragana}})+"
    shapes = {
        any_of(forms).replace("N", count): NUMBER,
        rf"{count}{unit}|(?:[¥$]|{language.pattern('percent before')}){count}": NUMBER,
        rf"\d[\d.,]*+(?:{count})?|{numeral}{count}|[A-Za-z]+|[\p{{Katakana}}ー]+": LISTED,
        ending: KANA,
        rf"\p{{Han}}{ending}": SINGLE,
        r"\p{Han}{2}": PAIR,
        r"\p{Han}{3}": TRIPLE,
        rf"\p{{Han}}{{2}}(?:{ending}|{language.pattern('suffix')})": LONGER,
        rf"{language.pattern('prefix')}\p{{Han}}{{2}}{language.pattern('suffix')}?": LONGER,
    }
    return [(regex.compile(pattern), cost) for pattern, cost in shapes.items()]

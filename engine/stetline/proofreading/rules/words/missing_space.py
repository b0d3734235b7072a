"""A space that has dropped out: “inaccordance”, “theBuyer”, “on delivery.Title passes”."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from stetline.contract.analysis import Contract
from stetline.contract.languages.detection import reads_as_english
from stetline.contract.languages.dictionary import (
    is_common,
    is_name,
    is_obscure,
    is_word,
    one_edit_from,
)
from stetline.contract.languages.number_words import NUMBER_WORDS
from stetline.contract.terms.index import key_of
from stetline.contract.terms.word_lists import keys_in, words_listed_in
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.token_places import among, place_of
from stetline.sentences.split_document import TextRange

RULE = "missing-space"
HABIT = 3  # uses after which a joined spelling is taken to be meant
SHORTEST, LONGEST = 4, 30
SHORTEST_HALF = 4  # letters of a word that is not one of the grammar words
LONG_HALF = 6  # letters, from which a word is seldom half of a compound
PROSE_WORDS = 3  # in lower case, round the slip
_REACH = 60
_CAUSE = "A space is missing in {count} places, as often happens when a file is converted"

_AFTER_MARK = re.compile(
    r"""[.,;:] (?=[A-Za-z]) (?: (?<=[^\W\d_]{2}\.) [A-Z][a-z]* | (?<=[)”\d]\.) [A-Z][a-z]+
                 | (?<=[\w)”][,;]) [A-Za-z][a-z]* | (?<=[a-z]{2}:) [a-z]{2,} ) (?=[ ,’'])""",
    re.VERBOSE,
)
_BY_NUMBER = re.compile(
    r"""\d{1,3}(?=(?:day|week|month|year|hour)s$)
      | (?:[Cc]lause|[Ss]ection|Schedule|Article|paragraph|within)(?=\d{1,3}$)""",
    re.VERBOSE,
)
_OPENS_NAME = re.compile(r"[A-Z][a-z]+ [A-Z]")  # “Norwell Analytics”
_LAST_WORD = re.compile(r"(?:[^\W\d_]+|\d+)[)”]?$")
_ADDRESS = re.compile(r"[@_\\{}<>=/&]|www\.|\.(?i:com|org|net|gov|co)\b|\.\w+\.\w")
# These also begin and end compounds: “onboard”, “undersupply”, “addon”, “byproduct”.
_PREFIXES = ("in", "on", "under", "by", "for", "after", "be", "no", "all", "as", "at", "or", "is")
_SUFFIXES = ("in", "on", "or", "as", "is", "at", "all", "be", "no", "its", "are", "under", "by")
# No compound begins with an inflected word: “writtennotice”, “reasonablecare”.
_INFLECTED = re.compile(r"\w{3}(?:ed|ly|ing|tten|able|ial|ive|ous|ent|tion)$")
_STOCK_PAIRS = {("third", "party"), ("good", "faith"), ("calendar", "day"), ("best", "effort")}
_THINGS = ("fees", "costs", "rights", "property", "information", "breach", "terms", "rent")
_ENDINGS = ("able", "ability", "less", "ness", "ship", "wise", "wide", "like", "ally", "ware")


class _Gap(NamedTuple):
    at: TextRange
    cut: int  # where the space belongs, in the paragraph


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    gaps = (*_joined_words(contract, options), *_after_marks(contract), *_by_numbers(contract))
    for at, cut in gaps:
        meant = f"{at.paragraph.text[at.start : cut]} {at.paragraph.text[cut : at.end]}"
        message, fix = f"A space is missing: “{meant}”.", Fix(at.start, at.end, meant)
        yield finding_at(contract, at, RULE, Severity.WARNING, message, fix=fix, cause=_CAUSE)


def _joined_words(contract: Contract, options: Options) -> Iterator[_Gap]:
    tokens = contract.split.tokens
    words = tokens.vocabulary.words()
    counts = np.bincount(tokens.ids, minlength=len(words)).tolist()
    uses = Counter[str]()
    for word, count in zip(words, counts, strict=True):
        uses[word.lower()] += count
    uses.update({word.lower(): HABIT for word in options.personal_words})
    cuts = {
        number: cut
        for number, word in enumerate(words)
        if counts[number] and uses[word.lower()] < HABIT and (cut := _cut(contract, word, uses))
    }
    for token in np.flatnonzero(np.isin(tokens.ids, list(cuts))).tolist():
        at = place_of(contract.split, token, token)
        if _is_in_prose(at) and not _OPENS_NAME.match(at.paragraph.text, at.start):
            yield _Gap(at, at.start + cuts[int(tokens.ids[token])])


def _cut(contract: Contract, word: str, uses: Counter[str]) -> int:
    """Where the word falls into two, or 0."""
    lower = word.lower()
    if not SHORTEST <= len(word) <= LONGEST or is_word(lower) or is_name(lower):
        return 0
    if not word.isalpha() or not word.isascii() or word.isupper():
        return 0
    cuts = (at for at in range(2, len(word) - 1) if _are_two(contract, word[:at], word[at:], uses))
    cut = next(cuts, 0)
    if not cut or is_obscure(lower):
        return 0
    # “tothe” is two words, but “withinn” is one, misspelt.
    is_plain = {lower[:cut], lower[cut:]} <= words_listed_in("grammar-words")
    is_misspelt = any(uses[each] and is_word(each) for each in one_edit_from(lower))
    return cut if is_plain or not is_misspelt else 0


def _are_two(contract: Contract, left: str, right: str, uses: Counter[str]) -> bool:
    first, second, grammar = left.lower(), right.lower(), words_listed_in("grammar-words")
    if not all(
        each in grammar or (len(each) >= SHORTEST_HALF - 1 and is_common(each))
        for each in (first, second)
    ):
        return False
    if not left[1:].islower() or not right[1:].islower():
        return False
    if right[0].isupper():  # “theBuyer”, but not the brands “PayPoint” and “inTouch”
        is_little = first in grammar and first not in _PREFIXES
        return (left.islower() or first in ("the", "this")) and (is_little or uses[second] > 0)
    if first in grammar and second in grammar:
        return True
    is_spaced_elsewhere = uses[first] and uses[second] and contract.split.find(f"{first} {second}")
    if second == "or":  # but “payor” and “settlor” are people
        return len(first) >= SHORTEST_HALF and left.islower() and first.endswith(("s", "ty"))
    if second in _SUFFIXES:
        return (
            len(first) >= LONG_HALF
            and left.islower()
            and (second in ("in", "on", "by", "under") or bool(is_spaced_elsewhere))
        )
    if is_spaced_elsewhere and not grammar.isdisjoint((first, second)):
        return True
    if left[0].isupper() and (first in _PREFIXES or not (first in grammar or uses[first])):
        return False  # a name
    if first in ("as", "at", "or", "is"):
        return len(second) >= SHORTEST_HALF
    if first in grammar:
        return _takes_no_prefix(first, second) if first in _PREFIXES else len(second) > 2
    if second in grammar:
        return len(first) >= SHORTEST_HALF
    if first in words_listed_in("verbs") and len(second) > LONG_HALF and left.islower():
        return True
    if key_of(f"{first} {second}") in _STOCK_PAIRS | keys_in("stock-terms"):
        return True
    if first.endswith("al") and len(first) > SHORTEST_HALF and second in _THINGS:
        return left.islower()
    if min(len(first), len(second)) < SHORTEST_HALF or second in _ENDINGS or left[0].isupper():
        return False
    return first in NUMBER_WORDS or bool(_INFLECTED.search(first))


def _takes_no_prefix(first: str, second: str) -> bool:
    """“inaccordance” and “onbehalf” are slips, whereas “inexecutable” and “onsell” are coined."""
    if first == "under" or second.endswith(("ble", "bly", "ility", "ate", "ive")):
        return False
    return len(second) >= LONG_HALF and not (first == "on" and second.endswith(("ing", "ed")))


def _by_numbers(contract: Contract) -> Iterator[_Gap]:
    """“30days”, “clause2”"""
    split = contract.split
    words = split.tokens.vocabulary.words()
    mixed = filterfalse(str.isalpha, words)
    cuts = {word: match.end() for word in mixed if (match := _BY_NUMBER.match(word))}
    for token in np.flatnonzero(among(split, cuts)).tolist() if cuts else ():
        if _is_in_prose(at := place_of(split, token, token)):
            yield _Gap(at, at.start + cuts[words[split.tokens.ids[token]]])


def _after_marks(contract: Contract) -> Iterator[_Gap]:
    roles = words_listed_in("roles")
    for paragraph in contract.document.paragraphs:
        text = paragraph.text
        for match in _AFTER_MARK.finditer(text):
            mark, following = match.start(), match[0][1:]
            last = _LAST_WORD.search(text, max(mark - LONGEST, 0), mark)
            if not last or not (is_common(following.lower()) or following.lower() in roles):
                continue
            previous = last[0].rstrip(")”").lower()
            is_abbreviated = (
                text[mark] == "."
                and last[0].isalpha()
                and (
                    not is_common(previous) or (len(previous) < SHORTEST_HALF and last[0].istitle())
                )
            )
            is_letter = len(following) == 1 and (following.lower() != "a" or len(previous) == 1)
            at = TextRange(paragraph, last.start(), match.end())
            if not is_abbreviated and not is_letter and _is_in_prose(at):
                yield _Gap(at, mark + 1)


def _is_in_prose(at: TextRange) -> bool:
    text = at.paragraph.text
    before, after = text[max(at.start - _REACH, 0) : at.start], text[at.end : at.end + _REACH]
    words = text[at.start : at.end]
    whole = re.split(r"\s", before)[-1] + words + re.split(r"\s", after)[0]
    if _ADDRESS.search(whole) or before.rstrip().endswith("-") or after.startswith("-"):
        return False
    is_prose = sum(map(str.islower, f"{before} {after}".split())) >= PROSE_WORDS
    return is_prose and reads_as_english(before + words + after)

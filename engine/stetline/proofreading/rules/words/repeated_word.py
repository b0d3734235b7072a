"""A word typed twice, as in “the the”, or a pair of little words, as in “of the of the”."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from stetline.contract.analysis import Contract
from stetline.contract.languages.detection import reads_as_english
from stetline.contract.languages.dictionary import is_word
from stetline.contract.languages.number_words import NUMBER_WORDS
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.token_places import place_of
from stetline.sentences.split_document import TextRange
from stetline.tokens.tokenizer import Vocabulary

IN_COLUMNS = 3  # A word with a capital that is doubled so often comes from a table.

_ARTICLES = ("the", "a", "an", "any", "such", "this", "its", "all", "each")
# Twice in a row, these are a slip whatever their capitals.
_LITTLE = frozenset([*_ARTICLES, "of", "and", "or", "to", "in", "if", "by", "with", "shall", "be"])
# The first belongs to the verb before it, and the second begins a phrase.
_SOUND = re.compile(
    rf"""\b(?: had\shad | that\sthat(?!\s+(?:{"|".join(_ARTICLES)}|it|no|if|in|there|they)\b)
      | it\sis\sis | (?:referred|agreed|consented)\sto\sto\sthe\sextent
      | (?:log|sign|opt|check|plug|phas|paid|brought|participat)\w{{0,4}}\sin\sin\s(?!the\b)
      | (?:provided|accounted|paid|called)\sfor\sfor\s(?:the\s)?purpose
      | so\son\son | (?:carried|relied|passed)\son\son\sbehalf )""",
    re.VERBOSE | re.IGNORECASE,
)
_GOES_ON = re.compile(r"[.,;:)’'”\"]| {1,2}\S")
# “Indemnity by Client Client shall”, where a heading was run into its text.
_HEADING_BEFORE = re.compile(r"(?:^|[.\d] +|  )[A-Z][a-z]{5,} (?:[A-Z]\w+ )?(?:by|of|to|for) $")
_LOWER_CASE_NEAR = re.compile(r"\b[a-z]{2}")
_REACH = 30  # characters each side in which those phrases lie
_JOINS = tuple("-‐‑/@_&")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    tokens = contract.split.tokens
    words = [word.lower() for word in tokens.vocabulary.words()]
    ids = Vocabulary().ids(words)[tokens.ids]
    has_letters = np.array([word.isalpha() for word in words])[tokens.ids]
    is_little = np.array([word in _LITTLE for word in words])[tokens.ids]
    same = (ids[:-1] == ids[1:]) & has_letters[1:]
    singles = same & ~np.append(False, same[:-1])  # "the the the" is one slip
    recurs = (ids[:-2] == ids[2:]) & is_little[2:] & ~same[1:]
    slips: list[tuple[TextRange, TextRange]] = []
    for length, firsts in ((1, singles), (2, recurs[:-1] & recurs[1:])):
        for token in np.flatnonzero(firsts).tolist():
            first = place_of(contract.split, token, token + length - 1)
            second = place_of(contract.split, token + length, token + 2 * length - 1)
            if _is_slip(contract, first, second):
                slips.append((first, second))
    doubled = Counter(_text(second) for _, second in slips)
    for first, second in slips:
        if _text(second).islower() or doubled[_text(second)] < IN_COLUMNS:
            yield _finding(contract, first, second)


def _text(at: TextRange) -> str:
    return at.paragraph.text[at.start : at.end]


def _is_slip(contract: Contract, first: TextRange, second: TextRange) -> bool:
    text = first.paragraph.text
    one, two = text[first.start : first.end], text[second.start : second.end]
    before = text[max(first.start - _REACH, 0) : first.start]
    after = text[second.end : second.end + _REACH]
    gap = text[first.end : second.start]
    if gap.strip(" \xa0") or len(gap) > 3 or before.endswith((*_JOINS, ".", "’", "'")):
        return False
    if after.startswith(_JOINS) or one.lower() in NUMBER_WORDS or (len(one) == 1 and two != "a"):
        return False
    around = f"{before}{one} {two}{after}"
    sound = (m for m in _SOUND.finditer(around) if m.start() <= len(before) < m.end())
    if any(sound) or not reads_as_english(around):
        return False
    if one == two and one.islower():  # Two cells of a table that became text have no stop after.
        return one.split()[0] in _LITTLE or bool(_GOES_ON.match(after))
    if two.islower():  # "The the", but not "the Support support desk"
        return not before.rstrip()[-1:].isalnum() and not _is_heading(first)
    if one.lower() in _LITTLE:
        return one == two and bool(_LOWER_CASE_NEAR.search(around) or around.isupper())
    # Capitals repeat in names, in columns, under a heading, and where two terms meet.
    previous, following = before.split()[-1:], after.removeprefix("’s").split()[:1]
    if one.isupper():
        is_prose = around.isupper() and not _LITTLE.isdisjoint(around.lower().split())
        return one == two and bool(previous and following) and is_prose
    in_sentence = bool(previous) and (previous[0].islower() or previous[0].lower() in _LITTLE)
    in_name = not is_word(one.lower()) or bool(following and following[0][0].isupper())
    return one == two and in_sentence and not in_name and not _HEADING_BEFORE.search(before)


def _is_heading(word: TextRange) -> bool:
    spans = word.paragraph.spans_within(word.start, word.end + 2)
    return spans[0].format.bold and not spans[-1].format.bold


def _finding(contract: Contract, first: TextRange, second: TextRange) -> LocatedFinding:
    words = _text(second)
    return finding_at(
        contract,
        first._replace(end=second.end),
        "repeated-word",
        Severity.ERROR if words.islower() else Severity.WARNING,
        f"“{words}” is written twice.",
        fix=Fix(first.end, second.end, ""),
    )

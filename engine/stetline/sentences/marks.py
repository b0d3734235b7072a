"""Joins each stop with the quotation marks, brackets and note marks that follow it.

A sentence cannot end between a stop and its closing quotation mark, bracket or footnote mark. They
are voted on as one token, so the votes on “Inc.)” see the same neighbours as those on “Inc.”.
"""

import re
from collections.abc import Iterable

import numpy as np

from stetline.document.model import OBJECT
from stetline.sentences.conditions import Booleans, Condition, Evidence, at_tokens, one_of
from stetline.tokens.characters import DIGIT, IN_WORD, kinds_of
from stetline.tokens.tokenizer import Tokens

_QUESTIONS = "?!‽؟"
_EASTERN_STOPS = "。！？．｡।॥۔"
_STOPS = f".…{_QUESTIONS}{_EASTERN_STOPS}"
_QUOTES = "\"'”’»›」』｣"
_BRACKETS = r")\]}）】》〉〕"
_SUPERSCRIPTS = "⁰¹²³⁴-⁹"
# No group here is possessive: before Python 3.11.5, `re` can match one for ever.
# Of four dots the first is a full stop, and the other three are an ellipsis.
_FIRST_OF_FOUR = r"\.(?=(?:[\x20\xa0]?\.){3}(?![\x20\xa0]?\.))"
_RUN = rf"[{_STOPS}](?:[{_STOPS}]|(?<=\.)[\x20\xa0]\.(?!\w))*"  # “?!”, “. . .”
STOP_RUN = re.compile(f"(?:{_FIRST_OF_FOUR}|{_RUN})")
_STOP_WITH_MARKS = re.compile(
    rf"""{STOP_RUN.pattern} (?:
        [{_QUOTES}{_BRACKETS}{OBJECT}\u200b\u200e\u200f\u2060]
      | [“‘«] (?=[\s)])  # German closes with these
      | [\x20\xa0\u202f] [»”{OBJECT}] (?=\s)  # French sets a space before its closing mark
      | \x20 ["\]}}] (?=\s)  # a mark with a space on both sides opens nothing
      | (?: \[\d{{1,3}}\] | [{_SUPERSCRIPTS}]{{1,3}} | [*†‡]{{1,3}} ) (?=\s|\*\d)
      # In plain text a footnote's number has lost its superscript.
      | (?: (?<=[a-z]{{5}}\.) | (?<=[)”"]\.) | (?<=\.[”"]) ) \d{{1,3}} (?=\s+[A-Z“"]|\u2029)
    )*""",
    re.VERBOSE,
)


def _trailing_marks(tokens: Tokens) -> Booleans:
    """Which tokens belong to the stop before them."""
    is_stop = np.zeros(len(tokens.vocabulary), np.bool_)
    is_stop[tokens.vocabulary.among(frozenset(_STOPS))] = True
    stops = is_stop.take(tokens.ids).nonzero()[0]
    # Nearly every stop is followed by a word, a number or a comma, and so has no marks.
    following = tokens.starts[stops + 1]
    codes = tokens.codes[following]
    kinds = kinds_of(codes)
    is_word = (codes < 0x80) & (kinds == IN_WORD)
    is_number = (kinds == DIGIT) & (following > tokens.ends[stops])
    stops = stops[~(is_word | is_number | (codes == ord(",")))]
    firsts, ends = [], [0]
    for stop, start in zip(stops.tolist(), tokens.starts[stops].tolist(), strict=True):
        if start >= ends[-1] and (match := _STOP_WITH_MARKS.match(tokens.text, start)):
            firsts.append(stop + 1)
            ends.append(match.end())
    steps = np.zeros(len(tokens.ids) + 1, np.int8)
    steps[firsts] += 1
    steps[tokens.starts.searchsorted(ends[1:])] -= 1
    return steps.cumsum(dtype=np.int8)[:-1] > 0


def marked_evidence(tokens: Tokens, companions: Iterable[Tokens] = ()) -> Evidence:
    """The tokens, with each stop and its trailing marks as one."""
    return Evidence(tokens, _trailing_marks(tokens), companions)


def _joined_marks(evidence: Evidence) -> dict[str, list[int]]:
    """The tokens at which each mark of several parts stands."""
    joined = (evidence.heads[1:] - evidence.heads[:-1] > 1).nonzero()[0]
    starts, ends = evidence.starts[joined].tolist(), evidence.ends[joined].tolist()
    marks: dict[str, list[int]] = {}
    for token, start, end in zip(joined.tolist(), starts, ends, strict=True):
        marks.setdefault(evidence.text[start:end], []).append(token)
    return marks


def _containing(pattern: str) -> Condition:
    search = re.compile(pattern).search

    def find(evidence: Evidence) -> list[int]:
        marks = evidence.once(_joined_marks)
        return [token for mark in marks if search(mark) for token in marks[mark]]

    return at_tokens(find)


STOP = one_of(list(_STOPS))
QUESTION = one_of(list(_QUESTIONS)) | _containing(f"[{_QUESTIONS}]")
EASTERN_STOP = one_of(list(_EASTERN_STOPS))
ELLIPSIS = (one_of("…") | _containing(r"(?:\.\s?){3}")) & ~QUESTION
DOT = one_of(".") & ~ELLIPSIS & ~QUESTION
DOUBLE_DOT = DOT & _containing(r"\.\s?\.")
LEADER = _containing(r"(?:\.\s?){5}|…{3}")
ELLIPSIS_WITH_STOP = _containing(r"…\.|\.…") & ~LEADER
QUOTED = _containing(f"[{_QUOTES}“‘«]")
BRACKETED = _containing(rf"(?<!\d)[{_BRACKETS}]")
FOOTNOTED = _containing(rf"[{OBJECT}\d{_SUPERSCRIPTS}*†‡]")

"""Stops, and what clings to them.

A sentence cannot end between a stop and its closing quotation mark, bracket or footnote mark. They
are voted on as one token, so the votes on “Inc.)” see the same neighbours as those on “Inc.”.
"""

import re

import numpy as np

from stetline.document.model import OBJECT
from stetline.sentences.conditions import Booleans, Condition, Evidence, feature, one_of
from stetline.tokens.tokenizer import Tokens

_QUESTIONS = "?!‽؟"
_EASTERN_STOPS = "。！？．｡।॥۔"
_STOPS = f".…{_QUESTIONS}{_EASTERN_STOPS}"
_QUOTES = "\"'”’»›」』"
_BRACKETS = r")\]}）】》〉〕"
_SUPERSCRIPTS = "⁰¹²³⁴-⁹"
# No group here is possessive: before Python 3.11.5, `re` can match one for ever.
STOP_RUN = re.compile(rf"[{_STOPS}](?:[{_STOPS}]|(?<=\.)[\x20\xa0]\.(?!\w))*")  # “?!”, “. . .”
_CLINGING = re.compile(
    rf"""{STOP_RUN.pattern} (?:
        [{_QUOTES}{_BRACKETS}{OBJECT}\u200b\u200e\u200f\u2060]
      | [“‘«] (?=[\s)])  # German closes with these
      | [\x20\xa0\u202f] [»”{OBJECT}] (?=\s)  # French sets a space before its closing mark
      | \x20" (?=\s)  # a mark with a space on both sides opens nothing
      | (?: \[\d{{1,3}}\] | [{_SUPERSCRIPTS}]{{1,3}} | [*†‡]{{1,3}} ) (?=\s)
      # In plain text a footnote's number has lost its superscript.
      | (?: (?<=[a-z]{{5}}\.) | (?<=[)”"]\.) | (?<=\.[”"]) ) \d{{1,3}} (?=\s+[A-Z“"]|\u2029)
    )*""",
    re.VERBOSE,
)


def _clinging(tokens: Tokens) -> Booleans:
    """Which tokens belong to the stop before them."""
    spans = np.array([match.span() for match in _CLINGING.finditer(tokens.text)], np.int64)
    starts, ends = spans.reshape(-1, 2).T
    firsts, beyond = tokens.starts.searchsorted(starts), tokens.starts.searchsorted(ends)
    real = tokens.starts[firsts] == starts  # the dot in “1.5” is no token
    steps = np.zeros(len(tokens.ids) + 1, np.int8)
    steps[firsts[real] + 1] += 1
    steps[beyond[real]] -= 1
    return steps.cumsum()[:-1] > 0


def marked_evidence(tokens: Tokens) -> Evidence:
    """The tokens, with each stop and what clings to it as one."""
    return Evidence(tokens, _clinging(tokens))


def _joined_marks(evidence: Evidence) -> dict[int, str]:
    joined = np.flatnonzero(np.diff(evidence.heads) > 1)
    spans = zip(evidence.starts[joined].tolist(), evidence.ends[joined].tolist(), strict=True)
    return dict(zip(joined.tolist(), (evidence.text[a:b] for a, b in spans), strict=True))


def _containing(pattern: str) -> Condition:
    search = re.compile(pattern).search

    def find(evidence: Evidence) -> Booleans:
        marks = evidence.once(_joined_marks)
        return evidence.flags(token for token, mark in marks.items() if search(mark))

    return feature(find)


STOP = one_of(list(_STOPS))
QUESTION = one_of(list(_QUESTIONS)) | _containing(f"[{_QUESTIONS}]")
EASTERN_STOP = one_of(list(_EASTERN_STOPS))
ELLIPSIS = (one_of("…") | _containing(r"(?:\.\s?){3}")) & ~QUESTION
DOT = one_of(".") & ~ELLIPSIS & ~QUESTION
DOUBLE_DOT = DOT & _containing(r"\.\s?\.")
LEADER = _containing(r"(?:\.\s?){5}|…{3}")
FOUR_DOTS = _containing(r"(?:\.\s?){4}|…\.|\.…") & ~LEADER
QUOTED = _containing(f"[{_QUOTES}“‘«]")
BRACKETED = _containing(rf"(?<!\d)[{_BRACKETS}]")
FOOTNOTED = _containing(rf"[{OBJECT}\d{_SUPERSCRIPTS}*†‡]")

"""The model as one more voter on sentence ends. It votes only where punctuation is missing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import regex

from stetline.paragraphs.languages import word_count
from stetline.sentences.conditions import Evidence
from stetline.sentences.decoder import LabelScores
from stetline.sentences.voting import Voter
from stetline.sentences.weights import project, shipped_weights

NAME = "learned-sentence-end"
# In punctuated speech about one sentence in forty is longer than this, and it has commas.
LONG_RUN = 60  # words
WORDS_TO_A_COMMA = 25
ENDLESS_RUN = 150  # words, after which commas no longer show that anyone was punctuating
# Where a whole transcript has under one stop in this many words, short runs lack theirs too.
SPARSE = 45
SHORT_RUN = 8  # words
# The model is seldom sure. At one half it would leave a quarter of the sentences run together.
ENDS_ABOVE = 0.35
SUREST = 0.999  # so that one vote cannot dwarf the inspector's other bars

# Chinese does not show where its words end, so each character is heard, with any marks after it.
_WORD = regex.compile(r"\p{Han}[^\s\w\p{Ps}\p{Pi}]*|[^\s\p{Han}]+")
_COMMAS = (",", ";", "，", "；", "、")
_STOPPED = re.compile(r"""[.?!…]["'”’)\]]{0,3}(?!\S)|[。？！]""")
# Recognisers write these even when they write no punctuation.
_TITLES = frozenset({"mr.", "mrs.", "ms.", "dr.", "st.", "a.m.", "p.m.", "u.s."})


class Word(NamedTuple):
    text: str
    end: int


def shortest_run(texts: Sequence[str]) -> int:
    """How many words in a row must lack a stop, in this transcript, for the model to vote."""
    words = sum(map(word_count, texts))
    # Chinese often has a comma where English would stop.
    stops = sum(_STOPPED.subn("", text)[1] + text.count("，") for text in texts)
    return SHORT_RUN if SPARSE * stops < words else LONG_RUN


def unpunctuated_runs(text: str, shortest: int) -> Iterator[list[Word]]:
    """Each ends with the word that has a stop at last, or with the text."""
    if word_count(text) < shortest:
        return
    run: list[Word] = []
    for found in _WORD.finditer(text):
        run.append(Word(found[0], found.end()))
        is_stopped = _STOPPED.search(found[0]) and found[0].lower() not in _TITLES
        if is_stopped or found.end() == len(text):
            commas = sum(word.text.endswith(_COMMAS) for word in run)
            length = word_count(text[run[0].end - len(run[0].text) : found.end()])
            is_bare = shortest == SHORT_RUN or WORDS_TO_A_COMMA * commas < length
            if length >= (shortest if is_bare else ENDLESS_RUN):
                yield run
            run = []


def learned_voter(probabilities: Mapping[int, float]) -> Voter:
    """`probabilities` are by the offset, in the tokens' text, at which a word ends.

    The vote is the model's log-odds. They hold its own prior, so it also undoes the decoder's,
    and with no other vote a sentence ends above ENDS_ABOVE.
    """
    prior = project(shipped_weights()["default"])
    against = 2 * prior.inside - prior.last - prior.begins

    def strengths(evidence: Evidence) -> LabelScores:
        votes = np.zeros(len(evidence))
        sure = np.clip(np.array(list(probabilities.values())), 1 - SUREST, SUREST)
        # Unsure which of two words is the last, the model gives both a share. The likelier has it.
        rivals = np.maximum(np.append(0, sure[:-1]), np.append(sure[1:], 0))
        sure = np.where((sure < rivals) & (rivals > ENDS_ABOVE), sure * ENDS_ABOVE, sure)
        tokens = evidence.ends.searchsorted(np.array(list(probabilities), np.int64))
        votes[tokens] = np.log(sure / (1 - sure) * (1 - ENDS_ABOVE) / ENDS_ABOVE) + against
        return votes

    return Voter(
        NAME,
        "Learned from speech",
        "This stretch has no punctuation, so a model judges from the words alone whether a "
        "sentence ends here.",
        strengths,
        weight={"L": 1.0},
    )

"""Adds a capital and a stop to each sentence that lacks them. No word changes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stetline.formats.transcripts.speech import Opening, Speech
from stetline.formats.unwrapping import WIDE
from stetline.paragraphs.languages import SpokenLanguage, language_runs
from stetline.paragraphs.transcript.gaps import Gap, languages_in
from stetline.paragraphs.transcript.learned_voter import SHORT_RUN, shortest_run
from stetline.paragraphs.transcript.spoken_sentences import SpokenSentence

ADDED = "Stetline added stops and capitals, which are its guesses. No word was changed."

_FIRST_WORD = re.compile(r"""["'“‘(]*([^\W\d_]\S*)""")
# Not the “i” of “i.e.” or “(i)”. Other languages have a word “i”, so the sentence must be English.
_I = re.compile(r"(?<!\S)i(?=['’](?:m|d|ll|ve)\b|\s|[,?!]|$)")
_ENGLISH = re.compile(
    r"\b(?:the|and|you|that|it|is|was|not|think|don|did|have|know|we|of|am|will|can)\b"
)
_HELPER = r"(?:do|does|did|is|are|was|were|can|could|will|would|should|shall|has|have)(?:n['’]t)?"
_SUBJECT = r"(?:i|you|he|she|it|we|they|that|this|there|anyone|anybody)"
# A question mark changes what was said, so only the plainest word order earns one.
_QUESTION = re.compile(
    rf"""(?:(?:so|and|but|okay|well|now)\s)?
      (?: (?:what|where|when|why|who|how(?:\s(?:many|much|long|often))?)\s{_HELPER}\s{_SUBJECT}
        | (?!(?:do|don['’]t|have)\s(?:it|that|this)\b) {_HELPER}\s{_SUBJECT} )\b""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, eq=False)
class StoppedSentence(SpokenSentence):
    written: str

    @property
    def text(self) -> str:
        return self.written


def lacks_stops(speech: Speech) -> bool:
    is_bare = shortest_run([passage.text for passage in speech.passages]) == SHORT_RUN
    return is_bare and languages_in(speech) != {SpokenLanguage.OTHER}


def with_stops(gaps: Sequence[Gap]) -> list[Gap]:
    """A heading or a reporter's note stays as it is, and so does a language with no model."""
    return [
        gap
        if (own := gap.sentence).passage.opening is Opening.ASIDE
        or language is SpokenLanguage.OTHER
        else gap._replace(
            sentence=StoppedSentence(
                own.passage, own.start, own.end, own.decision, _written(own.text)
            )
        )
        for language, run in language_runs([gap.sentence.text for gap in gaps])
        for gap in gaps[run]
    ]


def _written(text: str) -> str:
    """Every letter keeps its place, so that a selection keeps its time and cite."""
    text = _I.sub("I", text) if _ENGLISH.search(text) else text
    first = _FIRST_WORD.match(text)
    # “iPhone” and “ann@example.com” are spelt so.
    if first and first[1].islower() and not re.search(r"[@/]|\.\w", first[1]):
        at, capital = first.start(1), first[1][0].upper()
        text = text[:at] + capital + text[at + 1 :] if len(capital) == 1 else text
    if not (text[-1].isalnum() or text[-1] == "%"):
        return text
    if WIDE.search(text[-12:]):
        return text + ("？" if text[-1] in "吗嗎" else "。")
    return text + ("?" if _QUESTION.match(text) else ".")

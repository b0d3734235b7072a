"""The gap after each sentence, with the model's probability that a paragraph ends there."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from stetline.document.progress import Progress
from stetline.formats.transcripts.speech import Speech
from stetline.paragraphs.languages import SpokenLanguage, language_runs
from stetline.paragraphs.transcript.spoken_sentences import (
    SentenceModel,
    SpokenSentence,
    sentences_by_piece,
)
from stetline.paragraphs.windows import adaptive
from stetline.sentences.rules import SentenceRule

# At the end of a piece the model has not seen what follows, so these are read again.
MAY_CHANGE = 3  # sentences
# Near enough to a sentence for telling its language.
_SENTENCE = re.compile(r"[^.?!。？！]{1,400}")
NO_MODEL = (
    "Some of this does not look like English or Mandarin. Stetline has no model for other "
    "languages, so check its paragraph breaks."
)


class ParagraphModel(SentenceModel, Protocol):
    def stream_breaks(
        self, sentences: Sequence[str], progress: Progress = ...
    ) -> Iterator[list[float]]: ...


class Gap(NamedTuple):
    sentence: SpokenSentence  # the one before it
    probability: float


def languages_in(speech: Speech) -> set[SpokenLanguage]:
    parts = [part for passage in speech.passages for part in _SENTENCE.findall(passage.text)]
    return {language for language, _ in language_runs(parts)}


def notices_on(speech: Speech) -> tuple[str, ...]:
    return speech.notices + (NO_MODEL,) * (SpokenLanguage.OTHER in languages_in(speech))


def stream_gaps(
    speech: Speech, model: ParagraphModel, progress: Progress, rules: Sequence[SentenceRule] = ()
) -> Iterator[list[Gap]]:
    """In order, each batch as soon as it is final."""
    total, done = sum(len(passage.text) for passage in speech.passages), 0
    watch = Progress(cancel=progress.cancel)
    waiting: list[SpokenSentence] = []
    for piece in sentences_by_piece(speech.passages, model, progress, rules):
        sentences, odds, given = waiting + piece, [], 0
        is_last = piece[-1].ends_passage and piece[-1].passage is speech.passages[-1]
        final = len(sentences) - (0 if is_last else MAY_CHANGE)
        for batch in model.stream_breaks([sentence.text for sentence in sentences], watch):
            odds += batch
            ready = len(odds)
            if ready > final:
                # As the model's own window does, the next piece starts where a paragraph does.
                ready = adaptive()(odds[: max(final + 1, 0)])
            if ready > given:
                gaps = list(map(Gap, sentences[given:ready], odds[given:ready]))
                given, done = ready, done + sum(len(gap.sentence.text) for gap in gaps)
                progress.reach(done / total)
                yield gaps
        waiting = sentences[given:]
    progress.reach(1.0)

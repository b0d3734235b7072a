"""Where paragraphs and sentences end, by the model of whichever language is being spoken."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from stetline.document.progress import UNWATCHED, Progress
from stetline.paragraphs.even_breaks import even_breaks
from stetline.paragraphs.languages import SpokenLanguage, language_runs, script_runs
from stetline.paragraphs.seq_model import SeqModel
from stetline_resources import resource

# Fewer words than this in another script are a name or a term.
_SHORTEST_RUN = 12


class SpeechModels:
    """The shipped models, or one that the user chose, which then reads every language."""

    def __init__(self, chosen: SeqModel | None = None) -> None:
        self._chosen = chosen

    def breaks(self, sentences: Sequence[str], progress: Progress = UNWATCHED) -> list[float]:
        """For each sentence, the probability that a paragraph ends after it.

        It is 1 for the last, and where the language changes.
        """
        return [each for batch in self.stream_breaks(sentences, progress) for each in batch]

    def stream_breaks(
        self, sentences: Sequence[str], progress: Progress = UNWATCHED
    ) -> Iterator[list[float]]:
        """The same numbers in order, each batch as soon as it is final."""
        done = 0
        for batch in self._batches(sentences):
            progress.reach(done / len(sentences))
            done += len(batch)
            yield batch
        progress.reach(1.0)

    def sentence_ends(self, words: Sequence[str], progress: Progress = UNWATCHED) -> list[float]:
        """For each word, the probability that a sentence ends after it, by the words alone.

        Give Chinese a character at a time, or in any larger parts.
        """
        probabilities: list[float] = []
        for is_chinese, run in script_runs(words, _SHORTEST_RUN):
            progress.reach(run.start / len(words))
            language = SpokenLanguage.MANDARIN if is_chinese else SpokenLanguage.ENGLISH
            model = self._chosen or shipped_model(language)
            probabilities += model.sentence_ends(words[run], progress)
        progress.reach(1.0)
        return probabilities

    def _batches(self, sentences: Sequence[str]) -> Iterator[list[float]]:
        if self._chosen:
            yield from self._chosen.stream_breaks(sentences)
            return
        for language, run in language_runs(sentences):
            if language is SpokenLanguage.OTHER:
                yield even_breaks(sentences[run])
            else:
                yield from shipped_model(language).stream_breaks(sentences[run])


def load_model(folder: Path | None = None) -> SpeechModels:
    """The model in `folder`, or the shipped ones. Raises FileError if it cannot be used."""
    if folder is not None:
        return SpeechModels(_load(folder.absolute()))
    shipped_model(SpokenLanguage.ENGLISH)  # so that a caller can have the usual one ready
    return SpeechModels()


def shipped_model(language: SpokenLanguage) -> SeqModel:
    return _load(resource("paragraphs", language.value))


@lru_cache(maxsize=4)
def _load(folder: Path) -> SeqModel:
    return SeqModel(folder)

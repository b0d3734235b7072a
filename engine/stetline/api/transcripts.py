"""Setting a transcript in paragraphs, and saving them. The model is loaded at the first call."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, BinaryIO

from stetline.api.reading import Password, Pasted, Source, StrPath
from stetline.api.saving import protection_by, save_export
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats import limits
from stetline.formats.transcripts.reading import SUFFIXES as SUFFIXES
from stetline.formats.transcripts.reading import (
    read_piped,
    read_speech,
    read_transcript,
    with_words,
)
from stetline.formats.transcripts.speech import Speech
from stetline.paragraphs.transcript.paragraph import TranscriptParagraph
from stetline.sentences.rules import SentenceRule
from stetline.storage.atomic import check_destination

if TYPE_CHECKING:
    from stetline.paragraphs.model import SpeechModels
    from stetline.paragraphs.transcript.gaps import ParagraphModel

SAVED_AS = (".docx", ".md", ".txt", ".json")
_LOADING = Lock()


@dataclass(frozen=True, slots=True)
class Transcript:
    """The paragraphs of a transcript. `segment_transcript` makes one."""

    paragraphs: tuple[TranscriptParagraph, ...]
    notices: tuple[str, ...] = ()  # skipped cues, or a language that the model does not know
    _source: Path | None = field(default=None, repr=False, compare=False)
    _password: str = field(default="", repr=False, compare=False)

    def save(self, path: StrPath, *, unprotected: bool = False) -> list[str]:
        """Write it in the format that the name ends in: .docx, .md, .txt or .json.

        A protected input gives its password to a Word file, and the others need `unprotected`.
        Returns what to know before the file is sent.
        """
        from stetline.export.transcript_text import markdown, plain_text, transcript_record

        file = Path(path)
        check_saving(file, self._source)
        source = self._source.name if self._source else ""
        protection = protection_by(source, self._password, unprotected=unprotected)
        suffix = file.suffix.lower()
        if suffix == ".docx":
            from stetline.export.transcript_docx import transcript_docx

            data = transcript_docx(self.paragraphs)
        elif suffix == ".json":
            record = transcript_record(self.paragraphs, self.notices)
            data = f"{json.dumps(record, indent=1, ensure_ascii=False)}\n".encode()
        else:
            data = (markdown if suffix == ".md" else plain_text)(self.paragraphs).encode()
        save_export(file, data, protection)
        return list(protection.notices)


def paragraph_breaks(sentences: Sequence[str], *, model: StrPath | None = None) -> list[float]:
    """For each sentence, the probability that a paragraph ends after it. Above 0.5 is a break.

    `model` is the folder of another model than the one that ships.
    """
    if isinstance(sentences, str):
        raise TypeError("Give a list of sentences. For running text, use segment_transcript.")
    return paragraph_model(model).breaks(list(sentences))


def segment_transcript(
    text: StrPath,
    *,
    model: StrPath | None = None,
    password: Password = (),
    keep_hidden_text: bool = False,
    add_stops: bool = False,
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Transcript:
    """Set a transcript in paragraphs. A string is its text, in any layout; a `Path` is its file.

    `model` is as for `paragraph_breaks`, and `password`, `progress` and `cancel` as for `compare`.
    A Word file's hidden text is left out unless it is to be kept. `add_stops` gives each sentence
    a capital and a stop, if it lacks them.
    """
    if isinstance(text, str):
        speech = read_speech(text)
    else:
        speech = read_transcript(text, password=password, keep_hidden_text=keep_hidden_text)
    watched = Progress(progress, cancel)
    return segment_speech(speech, paragraph_model(model), watched, add_stops=add_stops)


def paragraph_model(folder: StrPath | None = None) -> "SpeechModels":
    """A call made while another thread is loading the model waits for it, and loads no second."""
    from stetline.paragraphs.model import load_model

    with _LOADING:
        return load_model(None if folder is None else Path(folder))


def read_speech_from(
    source: Source | BinaryIO,
    *,
    password: Password = (),
    keep_hidden_text: bool = False,
    progress: Progress = UNWATCHED,
) -> Speech:
    """From a file, pasted text or standard input. A source without words is refused."""
    if isinstance(source, Path):
        return read_transcript(
            source, password=password, keep_hidden_text=keep_hidden_text, progress=progress
        )
    if isinstance(source, Pasted):
        return with_words(read_speech(source.text))
    return read_piped(source.read(limits.TEXT.most * limits.TEXT.unit_size + 1), "Standard input")


def segment_speech(
    speech: Speech,
    model: "ParagraphModel",
    progress: Progress = UNWATCHED,
    *,
    rules: Sequence[SentenceRule] = (),
    add_stops: bool = False,
) -> Transcript:
    from stetline.paragraphs.transcript.breaks import breaks_in, paragraphs_of
    from stetline.paragraphs.transcript.gaps import stream_gaps
    from stetline.paragraphs.transcript.stops import with_stops

    gaps = [gap for batch in stream_gaps(speech, model, progress, rules) for gap in batch]
    paragraphs = paragraphs_of(with_stops(gaps) if add_stops else gaps, breaks_in(gaps))
    return transcript_of(speech, paragraphs, added_stops=add_stops)


def transcript_of(
    speech: Speech, paragraphs: Iterable[TranscriptParagraph], *, added_stops: bool
) -> Transcript:
    from stetline.paragraphs.transcript.gaps import notices_on
    from stetline.paragraphs.transcript.stops import ADDED

    notices = notices_on(speech) + (ADDED,) * added_stops
    return Transcript(tuple(paragraphs), notices, speech.path, speech.password)


def check_saving(path: Path, source: Path | None) -> None:
    check_destination(path, [source])
    if path.suffix.lower() not in SAVED_AS:
        raise FileError(path, "Give a name that ends in .docx, .md, .txt or .json.")

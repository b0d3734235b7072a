"""What the Transcript job does off the UI thread. Nothing here touches Qt."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from stetline.document.progress import Progress
from stetline.formats.reading import Password
from stetline.formats.transcripts.reading import read_speech, read_transcript, with_words
from stetline.formats.transcripts.speech import Speech
from stetline.paragraphs.model import SeqModel, load_model
from stetline.paragraphs.transcript.gaps import Gap, notices_on, stream_gaps
from stetline.storage.sentence_rules import Rules
from stetline.storage.unexported import BreaksFile, StoredBreaks, restored
from stetline_app.window.start.source import Source


class OpenedTranscript(NamedTuple):
    speech: Speech
    notices: tuple[str, ...]
    file: BreaksFile
    stored: StoredBreaks
    trouble: str  # with reading them


Arrival = OpenedTranscript | list[Gap]


_LOADING = Lock()


def loaded_model() -> SeqModel:
    """A file chosen while the model is still loading waits for it, and does not load another."""
    with _LOADING:
        return load_model()


def set_paragraphs(
    source: Source,
    password: Password,
    rules: Rules,
    folder: Path,
    deliver: Callable[[Arrival], object],
    progress: Progress,
) -> None:
    if isinstance(source, Path):
        speech = read_transcript(source, password=password, progress=progress.part(0, 0))
    else:
        speech = with_words(read_speech(source.text))
    file = BreaksFile(folder, speech)
    stored = restored("breaks", file.records, file.load, StoredBreaks({}, None))
    deliver(OpenedTranscript(speech, notices_on(speech), file, *stored))
    for gaps in stream_gaps(speech, loaded_model(), progress, rules):
        deliver(gaps)

"""Opens a transcript with the user's stored breaks, and delivers its gaps as they are scored."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from stetline.api.reading import Password, Source
from stetline.api.transcripts import paragraph_model, read_speech_from
from stetline.document.progress import Progress
from stetline.formats.transcripts.speech import Speech
from stetline.paragraphs.transcript.gaps import Gap, notices_on, stream_gaps
from stetline.storage.sentence_rules import Rules
from stetline.storage.unexported import BreaksFile, StoredBreaks, restored


class OpenedTranscript(NamedTuple):
    speech: Speech
    notices: tuple[str, ...]
    file: BreaksFile
    stored: StoredBreaks
    trouble: str  # with reading them


Arrival = OpenedTranscript | list[Gap]


def stream_transcript(
    source: Source,
    password: Password,
    rules: Rules,
    folder: Path,
    deliver: Callable[[Arrival], object],
    progress: Progress,
) -> None:
    speech = read_speech_from(source, password=password, progress=progress.part(0, 0))
    file = BreaksFile(folder, speech)
    stored = restored("breaks", file.records, file.load, StoredBreaks({}, None))
    deliver(OpenedTranscript(speech, notices_on(speech), file, *stored))
    for gaps in stream_gaps(speech, paragraph_model(), progress, rules):
        deliver(gaps)

"""A paragraph of a transcript, as the public interface gives it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TranscriptParagraph:
    text: str
    speaker: str | None = None
    new_speaker: bool = False  # true also where the captions mark a change but give no name
    start: float | None = None  # seconds
    end: float | None = None
    cite: str | None = None  # pages and lines, as “12:4–13:2”

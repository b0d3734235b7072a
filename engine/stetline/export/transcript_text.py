"""A transcript's paragraphs as plain text, Markdown and JSON, and the labels that all share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from stetline.formats.transcripts.clock import clock
from stetline.paragraphs.transcript.paragraph import TranscriptParagraph

UNNAMED = "New speaker"

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~$]")
_MARKDOWN_START = re.compile(r"^(?:\d{1,9}(?=[.)])|(?=[-+#=]))")
_ADDRESS = re.compile(r"(?<=[a-z]):(?=//)|(?<=www)\.", re.IGNORECASE)


def speaker_label(paragraph: TranscriptParagraph) -> str:
    """Only where the speaker changes."""
    return (paragraph.speaker or UNNAMED) if paragraph.new_speaker else ""


def place_label(paragraph: TranscriptParagraph) -> str:
    return paragraph.cite or ("" if paragraph.start is None else clock(paragraph.start))


def lead_in(paragraph: TranscriptParagraph) -> str:
    """The speaker as it is written before their words: “Q.” or “THE COURT:”."""
    speaker = speaker_label(paragraph)
    return speaker and f"{speaker}{'.' if speaker in ('Q', 'A') else ':'}"


def plain_text(paragraphs: Iterable[TranscriptParagraph]) -> str:
    def line(paragraph: TranscriptParagraph) -> str:
        place = place_label(paragraph)
        return " ".join(filter(None, (place and f"[{place}]", lead_in(paragraph), paragraph.text)))

    return "\n".join(f"{line(paragraph)}\n" for paragraph in paragraphs)


def markdown(paragraphs: Iterable[TranscriptParagraph]) -> str:
    def line(paragraph: TranscriptParagraph) -> str:
        place, speaker = place_label(paragraph), _literal(lead_in(paragraph))
        parts = (place and f"*{place}*", speaker and f"**{speaker}**", _literal(paragraph.text))
        return " ".join(filter(None, parts))

    return "\n".join(f"{line(paragraph)}\n" for paragraph in paragraphs)


def _literal(text: str) -> str:
    """What was said must not turn into a link, a picture, a list or HTML."""
    text = _ADDRESS.sub(r"\\\g<0>", _MARKDOWN.sub(r"\\\g<0>", text))
    return _MARKDOWN_START.sub(r"\g<0>\\", text)


def transcript_record(
    paragraphs: Iterable[TranscriptParagraph], notices: Sequence[str]
) -> dict[str, object]:
    return {"paragraphs": list(map(asdict, paragraphs)), "notices": list(notices)}

"""Reading the training files: one excerpt of a transcript to a line, with its breaks."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from stetline.document.errors import FileError


@dataclass(frozen=True, slots=True)
class TrainingExcerpt:
    sentences: list[str]
    ends: list[int]  # the sentences that end a paragraph
    turn_ends: list[int]  # those of them after which the speaker changes


def read_excerpts(path: Path) -> list[TrainingExcerpt]:
    """The excerpts of a JSON Lines file, which may be gzipped."""
    try:
        data = path.read_bytes()
        lines = (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, f"It could not be read ({error}). Check the file.") from error
    excerpts = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                excerpts.append(_excerpt(line))
        except (ValueError, KeyError, TypeError) as error:
            raise FileError(
                path,
                f"Line {number} is not an excerpt. Give each line “sentences”, a list of "
                "strings, and “ends”, the indices of those that end a paragraph.",
            ) from error
    if not excerpts:
        raise FileError(path, "It holds no excerpts. Leave it out.")
    return excerpts


def _excerpt(line: bytes) -> TrainingExcerpt:
    record = json.loads(line)
    sentences, ends, turn_ends = record["sentences"], record["ends"], record.get("turn_ends", [])
    if not (
        isinstance(sentences, list)
        and sentences
        and all(isinstance(sentence, str) for sentence in sentences)
        and all(isinstance(at, int) and 0 <= at < len(sentences) for at in ends + turn_ends)
    ):
        raise ValueError(line)
    return TrainingExcerpt(sentences, ends, turn_ends)

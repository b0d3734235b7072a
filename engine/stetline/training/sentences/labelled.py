"""Text with known sentence ends: JSON Lines, or written cases with “¦” at each end."""

import gzip
import json
import zlib
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from stetline.document.errors import FileError

END = "¦"
_ESCAPES = {r"\n": "\n", r"\r": "\r", r"\t": "\t"}


class Labelled(NamedTuple):
    text: str
    ends: frozenset[int]


def read_labelled(path: Path) -> list[Labelled]:
    """Each line is {"text": ..., "sentences": [[start, end], ...]}, in code points."""
    documents = []
    for number, line in enumerate(_lines(path), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            text, ends = record["text"], frozenset(end for _, end in record["sentences"])
            if not isinstance(text, str) or not all(0 < end <= len(text) for end in ends):
                raise ValueError
        except (ValueError, KeyError, TypeError, RecursionError):
            raise FileError(
                path, f"Line {number} needs a “text”, and “sentences” that lie within it."
            ) from None
        documents.append(Labelled(text, ends))
    if not any(document.ends for document in documents):
        raise FileError(path, "It holds no labelled sentence. Give a JSON Lines file.")
    return documents


def read_cases(path: Path) -> list[str]:
    """One case to a line, with its line breaks and tabs escaped. “#” opens a comment line."""
    cases = [line for line in _lines(path) if line.strip() and not line.startswith("#")]
    for escape, character in _ESCAPES.items():
        cases = [case.replace(escape, character) for case in cases]
    return cases


def from_case(case: str) -> Labelled:
    *sentences, _ = pieces = case.split(END)
    return Labelled("".join(pieces), frozenset(accumulate(map(len, sentences))))


def _lines(path: Path) -> list[str]:
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    except (OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
        cause = getattr(error, "strerror", None) or "it is not UTF-8 text, plain or gzipped"
        raise FileError(path, f"It could not be read ({cause}). Check the file.") from error
    return text.replace("\r\n", "\n").split("\n")

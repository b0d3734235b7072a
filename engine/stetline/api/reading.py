"""Reads a document from a file or from pasted text."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.reading import SUFFIXES as SUFFIXES
from stetline.formats.reading import Password as Password
from stetline.formats.reading import read_document, read_pasted

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Pasted:
    text: str = field(repr=False)


Source = Path | Pasted


def read_source(
    source: StrPath | Pasted | Document,
    password: Password = (),
    progress: Progress = UNWATCHED,
    name: str = "Pasted text",
) -> Document:
    """Pasted text is given the `name`. A document that has been read is returned as it is."""
    if isinstance(source, Pasted):
        return read_pasted(source.text, name)
    if isinstance(source, Document):
        return source
    return read_document(source, password=password, progress=progress)


def load_word_reader() -> None:
    """Ahead of need, so that the first Word file opens sooner."""
    import stetline.formats.docx.read.reader  # noqa: F401

"""Reads a document from a file or from pasted text."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.reading import SUFFIXES, Password, read_document, read_pasted

__all__ = ["SUFFIXES", "Password", "Pasted", "Source", "StrPath", "read_source"]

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

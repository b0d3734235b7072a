"""Opening a file as a document. The format is chosen by content, and nothing is written."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats import refusals, signatures
from stetline.formats.refusals import Refusal
from stetline.formats.text import Decoded, decode, text_document

LARGEST_FILE = 512 * 2**20  # Word's own limit
LARGEST_TEXT = 64 * 2**20  # ten million words, past which comparing would exhaust memory
WORD_SUFFIXES = {".docx", ".docm", ".dotx", ".dotm"}


def read_document(
    path: str | os.PathLike[str],
    *,
    tracked: Literal["accept", "reject"] = "accept",
    progress: Progress = UNWATCHED,
) -> Document:
    """Read a Word or plain-text file, with its tracked changes accepted or rejected."""
    file = Path(path)
    progress.reach(0.0)
    with _blaming(file):
        content = _content(file)
        if isinstance(content, Decoded):
            document = text_document(content.text, file.name, file, content.guess)
        else:
            from stetline.formats.docx.reader import read_docx

            document = read_docx(content, file, tracked == "accept", progress)
    progress.reach(1.0)
    return document


def read_pasted(text: str, name: str = "Pasted text") -> Document:
    return text_document(text, name, None)


def read_plain_text(path: str | os.PathLike[str]) -> str | None:
    """The text of a plain-text file exactly as it stands, or None for a Word file."""
    file = Path(path)
    with _blaming(file):
        content = _content(file)
        if isinstance(content, Decoded):
            return content.text
        from stetline.formats.docx.package import open_package

        open_package(content)
        return None


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise FileError(file, str(refusal)) from None
    except RecursionError:
        raise FileError(file, refusals.TOO_DEEP) from None


def _content(file: Path) -> bytes | Decoded:
    """The bytes of a zip archive, or the text of a text file."""
    data = _load(file)
    if data.startswith((signatures.ZIP, signatures.EMPTY_ZIP)):
        return data
    signatures.refuse_other_binary(file.name, data)
    if len(data) > LARGEST_TEXT:
        raise Refusal(refusals.TOO_LARGE)
    decoded = decode(data)
    if decoded is not None:
        signatures.refuse_markup(decoded.text)
    if file.suffix.lower() in WORD_SUFFIXES:
        raise Refusal(refusals.DAMAGED)
    if decoded is None:
        raise Refusal(refusals.UNKNOWN)
    return decoded


def _load(file: Path) -> bytes:
    try:
        status = file.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Refusal(refusals.FOLDER)
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(refusals.NOT_A_FILE)
        if status.st_size > LARGEST_FILE:
            raise Refusal(refusals.TOO_LARGE)
        data = file.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Refusal(refusals.MISSING) from None
    except PermissionError:
        raise Refusal(refusals.NO_PERMISSION) from None
    except OSError as error:
        raise Refusal(
            f"The file could not be read ({error.strerror}). Copy it to this computer and retry."
        ) from None
    if not data:
        raise Refusal(refusals.EMPTY)
    return data

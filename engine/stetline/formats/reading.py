"""Opening a file as a document. The format is chosen by content, and the file is never written."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from stetline.document.errors import FileError, PasswordError
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats import limits, refusals
from stetline.formats.decryption import decrypted
from stetline.formats.refusals import Locked, Refusal
from stetline.formats.signatures import Format, format_of, refuse_markup
from stetline.system.file_sharing import read_shared

if TYPE_CHECKING:
    from stetline.formats.text import Decoded

WORD_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
SUFFIXES = (*WORD_SUFFIXES, ".pdf", ".doc", ".rtf", ".odt", ".txt")  # for choosing files

Password = str | Sequence[str]  # one, or several to try in turn


def read_document(
    path: str | os.PathLike[str],
    *,
    tracked: Literal["accept", "reject"] = "accept",
    password: Password = (),
    progress: Progress = UNWATCHED,
) -> Document:
    """Read a file of any format that we know, with its tracked changes accepted or rejected."""
    file = Path(path)
    passwords = _each(password)
    progress.reach(0.0)
    with _blaming(file):
        data = _load(file)
        kind = format_of(file.name, data)
        if kind is None:
            from stetline.formats.text import text_document

            decoded = _decoded(file, data)
            document = text_document(decoded.text, file.name, file, decoded.notices)
        elif kind is Format.PDF:
            from stetline.formats.pdf.reader import read_pdf

            document = read_pdf(data, file, passwords, progress)
        else:
            from stetline.formats.docx.read.reader import read_docx

            archive, opened_by, notices = _as_docx(data, kind, passwords, progress)
            document = read_docx(archive, file, tracked == "accept", progress)
            document = replace(document, notices=(*notices, *document.notices), password=opened_by)
            limits.WORDS.check(sum(p.text.count(" ") + 1 for p in document.paragraphs))
    progress.reach(1.0)
    return document


def read_pasted(text: str, name: str = "Pasted text") -> Document:
    from stetline.formats.text import text_document

    with _blaming(Path(name)):
        return text_document(text, name, None)


def read_plain_text(path: str | os.PathLike[str]) -> "Decoded | None":
    """The text of a plain-text file exactly as it stands, or None for `read_document`'s others."""
    file = Path(path)
    with _blaming(file):
        data = _load(file)
        return None if format_of(file.name, data) else _decoded(file, data)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Of a file that is no document, and no larger than a text file may be."""
    with _blaming(file := Path(path)):
        data = _load(file)
        limits.TEXT.check(len(data))
        return data


def read_printed_lines(
    path: str | os.PathLike[str], *, password: Password = (), progress: Progress = UNWATCHED
) -> tuple[str, str] | None:
    """A PDF's lines, and the password that opened it. None if it is no PDF.

    Nothing is dropped or rejoined, and "\\f" stands between pages.
    """
    file = Path(path)
    with _blaming(file):
        data = _load(file)
        if format_of(file.name, data) is not Format.PDF:
            return None
        from stetline.formats.pdf.reader import printed_lines

        return printed_lines(data, _each(password), progress)


def _each(password: Password) -> list[str]:
    return [each for each in ([password] if isinstance(password, str) else password) if each]


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except Locked as refusal:
        raise PasswordError(file, str(refusal)) from None
    except Refusal as refusal:
        raise FileError(file, str(refusal)) from None
    except RecursionError:
        raise FileError(file, refusals.TOO_DEEP) from None


def _as_docx(
    data: bytes, kind: Format, passwords: Sequence[str], progress: Progress
) -> tuple[bytes, str, list[str]]:
    """The archive to read, the password that opened it, and notices on how it was got."""
    if kind is Format.DOCX:
        return data, "", []
    if kind is Format.PROTECTED_DOCX:
        return *decrypted(data, passwords, progress), []
    from stetline.formats.libreoffice import CONVERTED, converted

    return converted(data, kind, progress), "", [CONVERTED.format(kind.value)]


def _decoded(file: Path, data: bytes) -> "Decoded":
    from stetline.formats.text import decode

    limits.TEXT.check(len(data))
    decoded = decode(data)
    if decoded is not None:
        refuse_markup(decoded.text)
    if file.suffix.lower() in WORD_SUFFIXES:
        raise Refusal(refusals.DAMAGED)
    if file.suffix.lower() == ".pdf":
        raise Refusal(refusals.DAMAGED_PDF)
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
        limits.FILE.check(status.st_size)
        data = read_shared(file)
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

"""Opening a file as a document. The format is chosen by content, and the file is never written."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from stetline.document.errors import AttachmentError, FileError, PasswordError
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats import limits, refusals
from stetline.formats.decryption import decrypted
from stetline.formats.refusals import Locked, Refusal, SeveralAttached
from stetline.formats.signatures import (
    DOCUMENT_SUFFIXES,
    MAIL,
    PRINTED,
    SCAN_SUFFIXES,
    Format,
    format_of,
    refuse_markup,
)
from stetline.formats.signatures import WORD_SUFFIXES as WORD_SUFFIXES
from stetline.system.attachment_paths import attachment_path, file_and_attachment
from stetline.system.file_sharing import read_shared

if TYPE_CHECKING:
    from stetline.formats.mail.contents import MailItem
    from stetline.formats.text import Decoded

SUFFIXES = (*DOCUMENT_SUFFIXES, *SCAN_SUFFIXES, ".eml", ".msg")  # for choosing files

Password = str | Sequence[str]  # one, or several to try in turn
# The latest to be read, kept by a caller that reads many attachments of each.
OpenedEmails = dict[Path, list["MailItem"]]
EMAILS_KEPT = 2  # one for each version


class _Content(NamedTuple):
    """A file, or the document that was chosen from an email."""

    file: Path  # on the disk
    name: str
    data: bytes
    kind: Format | None
    notices: tuple[str, ...] = ()  # on what was taken from the email
    text: str | None = None  # of the email itself


def read_document(
    path: str | os.PathLike[str],
    *,
    tracked: Literal["accept", "reject"] = "accept",
    password: Password = (),
    progress: Progress = UNWATCHED,
    emails: OpenedEmails | None = None,
    scans: bool = True,
) -> Document:
    """Read a file of any format that we know, with its tracked changes accepted or rejected.

    Without `scans`, a file with scanned pages raises IsScan before any of them is read.
    """
    passwords = _each(password)
    progress.reach(0.0)
    with _opening(Path(path), emails) as content:
        file, data, kind = content.file, content.data, content.kind
        if kind is None:
            from stetline.formats.text import text_document

            decoded = _decoded(content)
            document = text_document(decoded.text, file.name, file, decoded.notices)
        elif kind in PRINTED:
            from stetline.formats.pdf.reader import read_pdf

            document = read_pdf(data, file, passwords, progress, scans)
        else:
            from stetline.formats.docx.read.reader import read_docx

            archive, opened_by, notices = _as_docx(data, kind, passwords, progress)
            document = read_docx(archive, file, tracked == "accept", progress)
            document = replace(document, notices=(*notices, *document.notices), password=opened_by)
            limits.WORDS.check(sum(p.text.count(" ") + 1 for p in document.paragraphs))
    if content.notices:
        told = (*content.notices, *document.notices)
        document = replace(document, name=content.name, notices=told)
    progress.reach(1.0)
    return document


def read_pasted(text: str, name: str = "Pasted text") -> Document:
    from stetline.formats.text import text_document

    with _blaming(Path(name)):
        return text_document(text, name, None)


def read_plain_text(path: str | os.PathLike[str]) -> "Decoded | None":
    """The text of a plain-text file exactly as it stands, or None for `read_document`'s others."""
    with _opening(Path(path)) as content:
        if content.kind:
            return None
        decoded = _decoded(content)
        return decoded._replace(notices=(*content.notices, *decoded.notices))


def documents_in(path: Path, emails: OpenedEmails) -> list[Path]:
    """The file itself or, for an email, all that is attached and any text that would be read."""
    with _blaming(path):
        if isinstance(items := _file_or_items(path, emails), _Content):
            return [path]
        from stetline.formats.mail.contents import MailRole, candidates

        attached = [each for each in items if each.role is not MailRole.TEXT]
        names = dict.fromkeys(each.name for each in (*candidates(items), *attached))
        return [attachment_path(path, name) for name in names] or [path]


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Of a file that is no document, and no larger than a text file may be."""
    with _blaming(file := Path(path)):
        data = _load(file)
        limits.TEXT.check(len(data))
        return data


def read_printed_lines(
    path: str | os.PathLike[str], *, password: Password = (), progress: Progress = UNWATCHED
) -> tuple[str, str] | None:
    """The lines of a PDF or a scan, and the password that opened it. None for any other file.

    Nothing is dropped or rejoined, and "\\f" stands between pages.
    """
    with _opening(Path(path)) as content:
        if content.kind not in PRINTED:
            return None
        from stetline.formats.pdf.reader import printed_lines

        return printed_lines(content.data, _each(password), progress)


def _each(password: Password) -> list[str]:
    return [each for each in ([password] if isinstance(password, str) else password) if each]


def _file_or_items(file: Path, emails: OpenedEmails) -> "_Content | list[MailItem]":
    if (items := emails.pop(file, None)) is None:
        data = _load(file)
        kind = format_of(file.name, data)
        if kind is None or kind not in MAIL:
            return _Content(file, file.name, data, kind)
        from stetline.formats.mail.contents import items_in

        items = items_in(data, kind)
    emails[file] = items
    if len(emails) > EMAILS_KEPT:
        del emails[next(iter(emails))]
    return items


@contextmanager
def _opening(path: Path, emails: OpenedEmails | None = None) -> Iterator[_Content]:
    """A refusal from within names the file, and the attachment if there is one."""
    file, wanted = file_and_attachment(path)
    with _blaming(file):
        if isinstance(items := _file_or_items(file, {} if emails is None else emails), _Content):
            if wanted:
                raise Refusal(refusals.NOT_MAIL)
            yield items
            return
        from stetline.formats.mail.contents import MailRole, chosen, notices_on

        item = chosen(items, wanted)
    notices = notices_on(item, items)
    with _blaming(attachment_path(file, item.name)):
        if item.role is MailRole.TEXT:
            yield _Content(file, file.name, item.data, None, notices, item.data.decode())
            return
        if not item.data:
            raise Refusal(refusals.EMPTY)
        kind = format_of(item.name, item.data)
        if kind in (Format.DOC, Format.RTF, Format.ODT):
            raise Refusal(refusals.attached_unconverted(kind.value))
        yield _Content(file, item.name, item.data, kind, notices)


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except Locked as refusal:
        raise PasswordError(file, str(refusal)) from None
    except SeveralAttached as several:
        choices = tuple(attachment_path(file, name) for name in several.names)
        cause = f"{several} Name one, as in “{choices[0].name}”."
        raise AttachmentError(file, cause, choices) from None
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


def _decoded(content: _Content) -> "Decoded":
    from stetline.formats.text import Decoded, decode

    limits.TEXT.check(len(content.data))
    if content.text is not None:
        return Decoded(content.text)
    decoded, suffix = decode(content.data), Path(content.name).suffix.lower()
    if decoded is not None:
        refuse_markup(decoded.text)
    if suffix in WORD_SUFFIXES:
        raise Refusal(refusals.DAMAGED)
    if suffix == ".pdf":
        raise Refusal(refusals.DAMAGED_PDF)
    if suffix in SCAN_SUFFIXES:
        raise Refusal(refusals.DAMAGED_PICTURE)
    if suffix in (".eml", ".msg") and (decoded is None or "Content-Type:" in decoded.text):
        raise Refusal(refusals.DAMAGED_MAIL)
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

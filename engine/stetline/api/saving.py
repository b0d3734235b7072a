"""The one way by which an export reaches the disk, with the password that its input had."""

from pathlib import Path
from typing import NamedTuple

from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.storage.atomic import write_atomically

WEB_SUFFIXES = (".html", ".htm")
PROTECTABLE = (".docx", ".xlsx", ".pdf")
CANNOT_BE_PROTECTED = (
    "It comes from a password-protected file, and this format cannot have a password. Save it as"
    " .docx, or allow it with --unprotected (in Python, unprotected=True)."
)


class Release(NamedTuple):
    """What the user has let go out that by default does not. It holds for one export."""

    keep_hidden_text: bool = False
    unprotected: bool = False


GUARDED = Release()


class Protection(NamedTuple):
    password: str = ""  # empty for an export that is to have none
    notices: tuple[str, ...] = ()  # for whoever saves it

    def __repr__(self) -> str:
        return f"Protection({'…' * bool(self.password)})"

    def check(self, path: Path) -> None:
        """Refuse a format that would give away what the password protects."""
        if self.password and path.suffix.lower() not in PROTECTABLE:
            raise FileError(path, CANNOT_BE_PROTECTED)


def protection_by(name: str, password: str, *, unprotected: bool = False) -> Protection:
    """That of an export of the file with this name, which this password opened."""
    if not password:
        return Protection()
    if unprotected:
        return Protection("", (f"It has no password, though {name} has one.",))
    return Protection(password, (f"It opens with the password of {name}.",))


def protection_of(*inputs: Document | None, unprotected: bool = False) -> Protection:
    """Of several passwords, the last input's is used."""
    locked = [each for each in inputs if each and each.password]
    if not locked:
        return Protection()
    *others, last = locked
    if not unprotected and any(each.password != last.password for each in others):
        whose = "the revised file" if others[0].name == last.name else last.name
        notice = f"The two files have different passwords. It opens with that of {whose}."
        return Protection(last.password, (notice,))
    return protection_by(last.name, last.password, unprotected=unprotected)


def save_export(path: Path, data: bytes, protection: Protection) -> None:
    """It is encrypted in memory, so that its clear text is never on the disk."""
    protection.check(path)
    if protection.password:
        from stetline.formats.encryption import encrypted_docx, encrypted_pdf

        encrypted = encrypted_pdf if path.suffix.lower() == ".pdf" else encrypted_docx
        data = encrypted(data, protection.password)
    write_atomically(path, data)

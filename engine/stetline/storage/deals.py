"""Deals: a name, and its versions in order. None of the documents' text is stored."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from stetline.document.errors import FileError
from stetline.storage.records import DEALS, Record, RecordFile, records_in
from stetline.system.attachment_paths import file_and_attachment

FORMAT_VERSION = 1


class Whereabouts(Enum):
    IN_PLACE = "in place"
    MOVED = "moved"  # found with the same bytes under another name, or in another folder
    CHANGED = "changed"
    MISSING = "missing"


class DealVersion(NamedTuple):
    path: Path
    size: int
    digest: str  # SHA-256 of its bytes
    is_reply: bool = False  # saved by us in answer to the version before it


class Deal(NamedTuple):
    key: str  # names its file
    name: str
    versions: tuple[DealVersion, ...] = ()

    @property
    def paths(self) -> list[Path]:
        return [version.path for version in self.versions]


def new_deal(name: str) -> Deal:
    return Deal(uuid4().hex, name)


def version_of(path: Path, *, is_reply: bool = False) -> DealVersion:
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "This is not a file. Choose a document.")
        with file_and_attachment(path)[0].open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
            return DealVersion(path.absolute(), file.tell(), digest, is_reply)
    except OSError as error:
        raise FileError(path, f"It could not be read ({error.strerror}).") from error


def locate(version: DealVersion, folders: Iterable[Path]) -> tuple[Whereabouts, DealVersion]:
    """If its path no longer holds it, its own folder and these are searched for its bytes."""
    if _holds(version.path, version):
        return Whereabouts.IN_PLACE, version
    for folder in dict.fromkeys([version.path.parent, *folders]):
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if _holds(path, version):
                    return Whereabouts.MOVED, version._replace(path=path)
    with suppress(OSError):
        if file_and_attachment(version.path)[0].is_file():
            return Whereabouts.CHANGED, version
    return Whereabouts.MISSING, version


def with_reply(deal: Deal, answered: Path, reply: DealVersion) -> Deal:
    """It follows the latest turn, in place of an earlier reply. An older round is left as it is."""
    versions = deal.versions
    if deal.paths[-1:] == [answered]:
        return deal._replace(versions=(*versions, reply))
    if deal.paths[-2:-1] == [answered] and versions[-1].is_reply:
        return deal._replace(versions=(*versions[:-1], reply))
    return deal


class DealFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / DEALS

    def all(self) -> Iterator[Deal]:
        """The latest to have changed first."""
        return map(_deal, records_in(self._folder, FORMAT_VERSION, _is_sound))

    def update(self, deal: Deal, change: Callable[[Deal], Deal]) -> Deal:
        """Change it as the disk has it now, so that what another window added is kept."""

        def changed(stored: Record) -> Record:
            key, name, versions = change(_deal(stored) if stored else deal)
            listed = [each._asdict() | {"path": str(each.path)} for each in versions]
            return stored | {"key": key, "name": name, "versions": listed}

        return _deal(RecordFile(self._path(deal), FORMAT_VERSION, _is_sound).update(changed))

    def forget(self, deal: Deal) -> None:
        try:
            self._path(deal).unlink(missing_ok=True)
        except OSError as error:
            cause = f"It could not be deleted ({error.strerror}). Check its folder."
            raise FileError(self._path(deal), cause) from error

    def _path(self, deal: Deal) -> Path:
        return self._folder / f"{deal.key}.json"


def _holds(path: Path, version: DealVersion) -> bool:
    with suppress(OSError, FileError):
        size = file_and_attachment(path)[0].stat().st_size
        return size == version.size and version_of(path).digest == version.digest
    return False


def _deal(stored: Record) -> Deal:
    versions = (
        DealVersion(Path(each["path"]), each["size"], each["digest"], each["is_reply"])
        for each in stored["versions"]
    )
    return Deal(stored["key"], stored["name"], tuple(versions))


def _is_sound(stored: Record) -> bool:
    def is_version(each: Any) -> bool:
        types = [type(each.get(n)) for n in DealVersion._fields] if isinstance(each, dict) else []
        return types == [str, int, str, bool] and "\0" not in each["path"]

    key, versions = stored.get("key"), stored.get("versions")
    return (
        isinstance(key, str)
        and key.isalnum()
        and isinstance(stored.get("name"), str)
        and isinstance(versions, list)
        and all(map(is_version, versions))
    )

"""The user's settings: one JSON file that carries its format's version."""

from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from stetline.storage.records import Record, RecordFile

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Settings:
    recent_files: tuple[str, ...] = ()  # the latest first
    window_geometry: str = ""  # Qt's own record, in Base64
    panel_layout: str = ""  # likewise
    proofread_layout: str = ""  # likewise
    side_by_side: bool = False
    changes_only: bool = True
    context_sentences: int = 0
    show_boundaries: bool = True
    show_change_list: bool = True
    zoom_percent: int = 100
    appearance: str = "system"  # or "light" or "dark"
    weightiest_first: bool = False
    author: str = ""  # whom Word names on tracked changes and comments; asked for when first needed
    remove_comments: bool = False


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self.records = RecordFile(folder / "settings.json", FORMAT_VERSION, _is_sound)

    def load(self) -> Settings:
        return _settings(self.records.load())

    def update(self, **values: Any) -> Settings:
        """Change these settings alone."""
        return _settings(
            self.records.update(lambda old: old | asdict(replace(_settings(old), **values)))
        )


def _is_sound(stored: Record) -> bool:
    def fits(value: object, default: object) -> bool:
        if isinstance(default, tuple):
            return isinstance(value, list) and all(isinstance(item, str) for item in value)
        return type(value) is type(default)

    return all(fits(stored[f.name], f.default) for f in fields(Settings) if f.name in stored)


def _settings(stored: Record) -> Settings:
    values = {f.name: stored[f.name] for f in fields(Settings) if f.name in stored}
    lists: Record = {name: tuple(each) for name, each in values.items() if isinstance(each, list)}
    return Settings(**values | lists)

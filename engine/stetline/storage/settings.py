"""The user's settings: one JSON file that carries its format's version."""

import json
import os
from dataclasses import asdict, dataclass, fields, replace
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from stetline.storage.atomic import write_atomically

FORMAT_VERSION = 1
FOLDER_VARIABLE = "STETLINE_CONFIG_DIR"


@dataclass(frozen=True, slots=True)
class Settings:
    recent_files: tuple[str, ...] = ()  # the latest first
    window_geometry: str = ""  # Qt's own record, in Base64
    panel_layout: str = ""  # likewise
    side_by_side: bool = False
    changes_only: bool = True
    context_sentences: int = 0
    show_boundaries: bool = True
    show_formatting: bool = True
    show_change_list: bool = True
    zoom_percent: int = 100


def settings_folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen) if chosen else user_config_path("Stetline", appauthor=False)


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.json"
        self.set_aside: Path | None = None  # where a damaged or newer file was put, if one was

    def load(self) -> Settings:
        return _settings(self._stored())

    def update(self, **values: Any) -> Settings:
        """Change these settings alone, so that another window's changes are kept."""
        stored = self._stored()
        settings = replace(_settings(stored), **values)
        record = stored | asdict(settings) | {"format": FORMAT_VERSION}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, json.dumps(record, indent=1).encode(), private=True)
        return settings

    def _stored(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {}
        except (ValueError, RecursionError):
            stored = None
        if isinstance(stored, dict) and _is_sound(stored):
            return stored
        names = (self.path.with_name(f"settings.set-aside-{n}.json") for n in count(1))
        self.set_aside = self.path.rename(next(name for name in names if not name.exists()))
        return {}


def _is_sound(stored: dict[str, Any]) -> bool:
    def fits(value: object, default: object) -> bool:
        if isinstance(default, tuple):
            return isinstance(value, list) and all(isinstance(item, str) for item in value)
        return type(value) is type(default)

    return stored.get("format") == FORMAT_VERSION and all(
        fits(stored[f.name], f.default) for f in fields(Settings) if f.name in stored
    )


def _settings(stored: dict[str, Any]) -> Settings:
    values = {f.name: stored[f.name] for f in fields(Settings) if f.name in stored}
    values["recent_files"] = tuple(values.get("recent_files", ()))
    return Settings(**values)

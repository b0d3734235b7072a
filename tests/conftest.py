import os
import tempfile

import pytest
from hypothesis import settings

from stetline.formats import libreoffice

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Qt's file dialog remembers its folders here, and Qt reads the variable only once.
QT_SETTINGS = tempfile.TemporaryDirectory()
os.environ["XDG_CONFIG_HOME"] = QT_SETTINGS.name

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def settings_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings of whoever runs it."""
    folder = tmp_path_factory.mktemp("settings")
    monkeypatch.setenv("STETLINE_CONFIG_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True)
def installed_libreoffice(monkeypatch):
    """What finds it. A test runs it only if it asks to, since it takes seconds to start."""
    find = libreoffice.find_program
    monkeypatch.setattr(libreoffice, "find_program", lambda: None)
    return find

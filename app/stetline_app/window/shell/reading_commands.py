"""The commands that every job has, so that their words and keys are the same in each."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from stetline_app.window.shell.job import Keys, make_action
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.recent_menu import RecentMenu

CONFIRMING = ("Ctrl+Return", "Ctrl+Enter")  # The second is the number pad's.
EXPORTING = ("Ctrl+E", "Ctrl+S")  # A Word user's hand goes to the second.


class ReadingCommands:
    def __init__(self, owner: QWidget, preferences: Preferences) -> None:
        action = partial(make_action, owner)
        self.recent = RecentMenu(owner, preferences)
        self.paste = action("&Paste", Keys.Paste)
        self.copy = action("&Copy", Keys.Copy)
        self.select_all = action("Select &All", Keys.SelectAll)
        self.find = action("&Find…", Keys.Find)
        self.find_next = action("Find &Next", Keys.FindNext)
        self.find_previous = action("Find Pre&vious", Keys.FindPrevious)
        self.zoom_in = action("Zoom &In", Keys.ZoomIn, "Ctrl+=")
        self.zoom_out = action("Zoom O&ut", Keys.ZoomOut)
        self.actual_size = action("&Actual Size", "Ctrl+0")

    @property
    def finding(self) -> list[QAction]:
        return [self.find, self.find_next, self.find_previous]

    @property
    def zooming(self) -> list[QAction]:
        return [self.zoom_in, self.zoom_out, self.actual_size]

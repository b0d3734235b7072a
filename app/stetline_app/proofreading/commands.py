"""The Proofread job's commands, with their words, their keys and their places in the menus."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from stetline_app.shell.job import Keys, MenuEntry, grouped, make_action


class Commands:
    def __init__(self, owner: QWidget) -> None:
        action = partial(make_action, owner)
        self.new = action("Choose &Document", Keys.New, "Ctrl+D")
        self.open = action("&Open Contract…", Keys.Open)
        self.sample = action("&Try the Sample")
        self.paste = action("&Paste", Keys.Paste)
        self.choices = action("C&hecks and Dictionary…")

        self.again = action("Check &Again", "F5")
        self.master = action("Check Against a &Master Document…", "Ctrl+Shift+O")
        self.no_master = action("Check &Without the Master")
        self.export = action("&Export Annotated Copy…", "Ctrl+E")
        self.undo = action("&Undo", Keys.Undo)
        self.redo = action("&Redo", Keys.Redo)
        self.copy = action("&Copy", Keys.Copy)
        self.select_all = action("Select &All", Keys.SelectAll)
        self.find = action("&Find…", Keys.Find)
        self.find_next = action("Find &Next", Keys.FindNext)
        self.find_previous = action("Find Pre&vious", Keys.FindPrevious)
        self.fix = action("Choose or Drop the &Fix", "Ctrl+Return")
        self.dismiss = action("&Dismiss or Restore", "Del")
        self.dismiss_kind = action("Dismiss or Restore &All of This Kind")
        self.add_word = action("Add to Dictionar&y")
        self.switch_off = action("&Switch Off This Check")
        self.tabs = [
            action(words, f"Ctrl+{number}")
            for number, words in enumerate(("&Findings", "&Outline", "Defined &Terms"), 1)
        ]
        self.zoom_in = action("Zoom &In", Keys.ZoomIn, "Ctrl+=")
        self.zoom_out = action("Zoom O&ut", Keys.ZoomOut)
        self.actual_size = action("&Actual Size", "Ctrl+0")
        self.next_finding = action("&Next Finding", "F8", "Alt+Down")
        self.previous_finding = action("&Previous Finding", "Shift+F8", "Alt+Up")
        self.back = action("&Back", Keys.Back)

    def on_finding(self) -> list[QAction]:
        return [self.fix, self.dismiss, self.dismiss_kind, self.add_word, self.switch_off]

    def menus(self) -> dict[str, list[MenuEntry]]:
        return {
            "&File": grouped(
                [self.new, self.open, self.sample],
                [self.again, self.master, self.no_master],
                [self.export],
            ),
            "&Edit": grouped(
                [self.undo, self.redo],
                [self.copy, self.paste, self.select_all],
                [self.find, self.find_next, self.find_previous],
                [self.choices],
            ),
            "F&inding": [*self.on_finding()],
            "&View": [*self.tabs, None, self.zoom_in, self.zoom_out, self.actual_size],
            "&Go": [self.next_finding, self.previous_finding, None, self.back],
        }

"""The Transcript job's commands, with their words, their keys and their places in the menus."""

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from stetline_app.shell.job import MenuEntry

Keys = QKeySequence.StandardKey


class Commands:
    def __init__(self, owner: QWidget) -> None:
        def action(words: str, *keys: Keys | str) -> QAction:
            made = QAction(words, owner)
            bound = (
                [QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k)
                for k in keys
            )
            made.setShortcuts(list(dict.fromkeys(each for found in bound for each in found)))
            return made

        self.new = action("&New Transcript", Keys.New)
        self.open = action("&Open Transcript…", Keys.Open)
        self.sample = action("&Try the Sample")
        self.paste = action("&Paste", Keys.Paste)
        self.undo = action("&Undo", Keys.Undo)
        self.redo = action("&Redo", Keys.Redo)
        self.export = action("&Export…", "Ctrl+E")
        self.copy_all = action("Copy &Whole Transcript")

        self.copy = action("&Copy", Keys.Copy)
        self.copy_cited = action("Copy with C&ite", "Ctrl+Shift+C")
        self.select_all = action("Select &All", Keys.SelectAll)
        self.toggle = action("Add or Remove &Break", "Ctrl+Return")
        self.find = action("&Find…", Keys.Find)
        self.find_next = action("Find &Next", Keys.FindNext)
        self.find_previous = action("Find Pre&vious", Keys.FindPrevious)
        self.shorter = action("&Shorter Paragraphs", "Ctrl+,")
        self.longer = action("&Longer Paragraphs", "Ctrl+.")
        self.marks = action("Sentence &Boundaries", "Ctrl+B")
        self.inspect = action("&Why a Boundary?", "Ctrl+I")
        self.zoom_in = action("Zoom &In", Keys.ZoomIn, "Ctrl+=")
        self.zoom_out = action("Zoom O&ut", Keys.ZoomOut)
        self.actual_size = action("&Actual Size", "Ctrl+0")
        self.next_gap = action("&Next Sentence Boundary", "Ctrl+]")
        self.previous_gap = action("&Previous Sentence Boundary", "Ctrl+[")
        self.marks.setCheckable(True)
        self.marks.setChecked(True)

    def menus(self) -> dict[str, list[MenuEntry]]:
        return {
            "&File": [self.new, self.open, self.sample, None, self.export],
            "&Edit": [
                *(self.undo, self.redo, self.toggle, None),
                *(self.copy, self.copy_cited, self.copy_all, self.paste, self.select_all, None),
                *(self.find, self.find_next, self.find_previous),
            ],
            "&View": [
                *(self.shorter, self.longer, None, self.marks, self.inspect, None),
                *(self.zoom_in, self.zoom_out, self.actual_size),
            ],
            "&Go": [self.next_gap, self.previous_gap],
        }

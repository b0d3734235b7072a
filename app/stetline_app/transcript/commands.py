"""The Transcript job's commands, with their words, their keys and their places in the menus."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from stetline_app.shell.job import Keys, MenuEntry, grouped, make_action


class Commands:
    def __init__(self, owner: QWidget) -> None:
        action = partial(make_action, owner)
        self.new = action("&New Transcript", Keys.New)
        self.open = action("&Open Transcript…", Keys.Open)
        self.sample = action("&Try the Sample")
        self.paste = action("&Paste", Keys.Paste)
        self.undo = action("&Undo", Keys.Undo)
        self.redo = action("&Redo", Keys.Redo)
        self.export = QMenu("&Export", owner)
        self.exports = {
            ".docx": action("&Word Document…", "Ctrl+E"),
            ".md": action("&Markdown…"),
            ".txt": action("Plain &Text…"),
            ".json": action("&JSON…"),
        }
        self.export.addActions(list(self.exports.values()))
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
            "&File": grouped([self.new, self.open, self.sample], [self.export]),
            "&Edit": grouped(
                [self.undo, self.redo, self.toggle],
                [self.copy, self.copy_cited, self.copy_all, self.paste, self.select_all],
                [self.find, self.find_next, self.find_previous],
            ),
            "&View": grouped(
                [self.shorter, self.longer],
                [self.marks, self.inspect],
                [self.zoom_in, self.zoom_out, self.actual_size],
            ),
            "&Go": [self.next_gap, self.previous_gap],
        }

"""The Transcript job's commands, with their words, their keys and their places in the menus."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from stetline_app.window.jobs.one_file_job import OneFileCommands
from stetline_app.window.shell.job import MenuEntry, grouped, make_action
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.reading_commands import CONFIRMING, EXPORTING


class TranscriptCommands(OneFileCommands):
    def __init__(self, owner: QWidget, preferences: Preferences) -> None:
        super().__init__(owner, preferences, "Transcript")
        action = partial(make_action, owner)
        self.export = QMenu("&Export", owner)
        self.exports = {
            ".docx": action("&Word Document…", *EXPORTING),
            ".md": action("&Markdown…"),
            ".txt": action("Plain &Text…"),
            ".json": action("&JSON…"),
        }
        self.export.addActions(list(self.exports.values()))
        self.copy_all = action("Copy &Whole Transcript")

        self.copy_cited = action("Copy with C&ite", "Ctrl+Shift+C")
        self.toggle = action("Add or Remove &Break", *CONFIRMING)
        self.shorter = action("&Shorter Paragraphs", "Ctrl+,")
        self.longer = action("&Longer Paragraphs", "Ctrl+.")
        self.marks = action("Sentence &Boundaries", "Ctrl+B")
        self.inspect = action("&Why a Boundary?", "Ctrl+I")
        self.next_gap = action("&Next Sentence Boundary", "Ctrl+]")
        self.previous_gap = action("&Previous Sentence Boundary", "Ctrl+[")
        self.marks.setCheckable(True)
        self.marks.setChecked(True)

    def menus(self) -> dict[str, list[MenuEntry]]:
        return {
            "&File": grouped([self.new, self.open, self.recent, self.sample], [self.export]),
            "&Edit": grouped(
                [self.undo, self.redo, self.toggle],
                [self.copy, self.copy_cited, self.copy_all, self.paste, self.select_all],
                self.finding,
            ),
            "&View": grouped(
                [self.shorter, self.longer],
                [self.marks, self.inspect],
                self.zooming,
            ),
            "&Go": [self.next_gap, self.previous_gap],
        }

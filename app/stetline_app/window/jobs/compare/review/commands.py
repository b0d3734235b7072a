"""The review's commands. A single key does not fire while the reader is typing."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from stetline.review.decisions import Decision
from stetline.storage.settings import Settings
from stetline_app.window.shell.job import Keys, MenuEntry, grouped, make_action


class ReviewCommands:
    def __init__(self, owner: QObject, settings: Settings) -> None:
        action = partial(make_action, owner)
        self.decisions = {
            Decision.ACCEPTED: action("&Accept", "A"),
            Decision.REJECT: action("&Reject", "R"),
            Decision.DISCUSS: action("&Discuss", "D"),
        }
        for each in self.decisions.values():
            each.setAutoRepeat(False)  # A second press takes the decision back.
        self.note = action("Write a &Note", "N")
        self.next_undecided = action("Next &Undecided Change", "U")
        self.accept_listed = action("Accept What Is &Listed and Undecided")
        self.undo = action("&Undo Decision", Keys.Undo)
        self.redo = action("Re&do Decision", Keys.Redo)
        self.weightiest_first = action("&Weightiest First")
        self.weightiest_first.setCheckable(True)
        self.weightiest_first.setChecked(settings.weightiest_first)
        self.filter = action("&Show Only…", "Ctrl+Shift+L")
        self.tabs = [
            action(words, f"Ctrl+{number}")
            for number, words in enumerate(
                ("&Changes", "&Knock-on Effects", "&Findings", "Changed Co&mments"), 3
            )
        ]
        self.clear = action("Clear Stored Re&views…")

    def on_comparison(self) -> list[QAction]:
        on_change = [*self.decisions.values(), self.note, self.next_undecided, self.accept_listed]
        return [*on_change, self.undo, self.redo, self.weightiest_first, self.filter, *self.tabs]

    def menu(self) -> list[MenuEntry]:
        return grouped(
            [*self.decisions.values(), self.note],
            [self.next_undecided, self.accept_listed],
            [self.filter, self.weightiest_first],
            self.tabs,
            [self.clear],
        )

"""The Proofread job's commands, with their words, their keys and their places in the menus."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from stetline_app.window.jobs.one_file_job import OneFileCommands
from stetline_app.window.shell.job import Keys, MenuEntry, grouped, make_action
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.reading_commands import CONFIRMING, EXPORTING


class ProofreadCommands(OneFileCommands):
    def __init__(self, owner: QWidget, preferences: Preferences) -> None:
        super().__init__(owner, preferences, "Contract")
        action = partial(make_action, owner)
        self.choices = action("C&hecks and Dictionary…")

        self.again = action("Check &Again", "F5")
        self.master = action("Check Against a &Master Document…", "Ctrl+Shift+O")
        self.no_master = action("Check &Without the Master")
        self.export = action("&Export Annotated Copy…", *EXPORTING)
        self.fix = action("Choose or Drop the &Fix", *CONFIRMING)
        self.dismiss = action("&Dismiss or Restore", "Del")
        self.dismiss_kind = action("Dismiss or Restore &All of This Kind")
        self.add_word = action("Add to Dictionar&y")
        self.switch_off = action("&Switch Off This Check")
        self.tabs = [
            action(words, f"Ctrl+{number}")
            for number, words in enumerate(("&Findings", "&Outline", "Defined &Terms"), 1)
        ]
        self.next_finding = action("&Next Finding", "F8", "Alt+Down", "J")
        self.previous_finding = action("&Previous Finding", "Shift+F8", "Alt+Up", "K")
        self.back = action("B&ack from a Term or Reference", Keys.Back)

    def on_finding(self) -> list[QAction]:
        return [self.fix, self.dismiss, self.dismiss_kind, self.add_word, self.switch_off]

    def menus(self) -> dict[str, list[MenuEntry]]:
        return {
            "&File": grouped(
                [self.new, self.open, self.recent, self.sample],
                [self.again, self.master, self.no_master],
                [self.export],
            ),
            "&Edit": grouped(
                [self.undo, self.redo],
                [self.copy, self.paste, self.select_all],
                self.finding,
                [self.choices],
            ),
            "&View": [*self.tabs, None, *self.zooming],
            "F&inding": [*self.on_finding()],
            "&Go": [self.next_finding, self.previous_finding, None, self.back],
        }

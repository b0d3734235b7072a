"""Lists the user's sentence rules, and removes, exports and imports them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QWidget

from stetline.document.errors import FileError
from stetline.document.readable import counted
from stetline.sentences.rules import SentenceRule
from stetline.storage.sentence_rules import Rules, export_rules, read_rules
from stetline_app.window.sentence_rules.editing import add_rules, remove_rules
from stetline_app.window.shell.controls import announce, button, label
from stetline_app.window.shell.layouts import STRETCH, fill, hbox, vbox
from stetline_app.window.shell.stored_choices import StoredChoices
from stetline_app.window.shell.task import in_words

ABOUT = (
    "These rules overrule Stetline on where a sentence ends, in every document. They are kept on"
    " this computer, and each holds only the words shown."
)
NO_RULES = "You have no rules yet. To make one, click a full stop in a comparison."


class RulesDialog(QDialog):
    def __init__(self, parent: QWidget, stored: StoredChoices[Rules]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Sentence Rules")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(560, 400)
        self._stored = stored
        self._removed: list[SentenceRule] = []
        self.rules = QListWidget()
        self.rules.setAccessibleName("Sentence rules")
        self.rules.setProperty("role", "recent")
        self.rules.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._empty = label(NO_RULES, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.outcome = label(role="muted", wrap=True)
        self._remove = button("Remove", self._remove_selected)
        self._undo = button("Undo", self._restore, "link")
        self._export = button("Export…", lambda: self._choose_file(self._export_to, saving=True))
        self._arrange()
        QShortcut(QKeySequence(QKeySequence.StandardKey.Delete), self.rules, self._remove.click)
        self.rules.itemSelectionChanged.connect(self._enable)
        stored.changed.connect(self._list)
        stored.not_saved.connect(self._say)
        self._list()
        if (damaged := stored.file.records.set_aside) is not None:
            self._say(f"Earlier rules could not be read. They were kept in {damaged}.")

    def _arrange(self) -> None:
        buttons = hbox(self._remove, self._undo, STRETCH)
        fill(buttons, button("Import…", lambda: self._choose_file(self._import_from)), self._export)
        close = button("Close", self.accept)
        close.setDefault(True)
        buttons.addWidget(close)
        column = vbox(label(ABOUT, wrap=True), on=self, margins=(16, 14, 16, 14), spacing=10)
        fill(column, (self.rules, 1), (self._empty, 1), self.outcome, buttons)

    def _list(self) -> None:
        self.rules.clear()
        self.rules.addItems([str(rule) for rule in self._stored.now])
        self.rules.setVisible(bool(self._stored.now))
        self._empty.setVisible(not self._stored.now)
        self._enable()

    def _enable(self) -> None:
        self._remove.setEnabled(bool(self.rules.selectedItems()))
        self._export.setEnabled(bool(self._stored.now))
        self._undo.setVisible(bool(self._removed))

    def _say(self, words: str) -> None:
        self.outcome.setText(words)
        announce(self, words)

    def _remove_selected(self) -> None:
        self._removed = [self._stored.now[index.row()] for index in self.rules.selectedIndexes()]
        self._say(f"Removed {counted(len(self._removed), 'rule')}.")
        remove_rules(self._stored, self._removed)

    def _restore(self) -> None:
        restored, self._removed = self._removed, []
        self._say(f"Restored {counted(len(restored), 'rule')}.")
        add_rules(self._stored, restored)

    def _choose_file(self, use: Callable[[Path], None], *, saving: bool = False) -> None:
        start = Path.home() / "Sentence rules.json" if saving else Path.home()
        title = f"{'Export' if saving else 'Import'} sentence rules"
        dialog = QFileDialog(self, title, str(start), "Sentence rules (*.json)")
        if saving:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix("json")
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

        def chosen(name: str) -> None:
            try:
                use(Path(name))
            except FileError as refusal:
                self._say(in_words(refusal))

        dialog.fileSelected.connect(chosen)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _export_to(self, path: Path) -> None:
        export_rules(self._stored.now, path)
        self._say(f"Saved {counted(len(self._stored.now), 'rule')} to {path}.")

    def _import_from(self, path: Path) -> None:
        new = [rule for rule in read_rules(path) if rule not in self._stored.now]
        self._say(f"Imported {counted(len(new), 'new rule')} from {path.name}.")
        add_rules(self._stored, new)

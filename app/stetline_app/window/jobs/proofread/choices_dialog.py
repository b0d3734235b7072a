"""Which checks are on, the personal dictionary, and forgetting what was dismissed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QDialog, QLineEdit, QListWidget, QWidget

from stetline.api.proofreading import RULES
from stetline.document.readable import counted
from stetline.storage.proofreading import ProofreadingChoices
from stetline_app.window.shell.controls import button, confirm, label
from stetline_app.window.shell.layouts import fill, hbox, vbox
from stetline_app.window.shell.stored_choices import StoredChoices


class ChoicesDialog(QDialog):
    """Each change is kept as it is made."""

    def __init__(self, parent: QWidget, choices: StoredChoices[ProofreadingChoices]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Checks and Dictionary")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choices = choices
        self.entry = QLineEdit(placeholderText="A word to accept")
        self.entry.setAccessibleName("A word to accept")
        self.words = QListWidget()
        self.words.setAccessibleName("Your dictionary")
        self.words.setStyleSheet("background: palette(base); border-radius: 6px; padding: 4px;")
        self._remove = button("Remove", self._remove_word)
        self._dismissed = label(role="muted", wrap=True)
        self._forget = button("Restore all…", self._ask_to_forget)
        sides = hbox(self._checks(), (self._dictionary(), 1), spacing=32)
        column = vbox(sides, 8, on=self, margins=(20, 18, 20, 16))
        column.addWidget(button("Close", self.reject), 0, Qt.AlignmentFlag.AlignRight)
        self.words.currentRowChanged.connect(lambda row: self._remove.setEnabled(row >= 0))
        self._refresh()
        self.entry.setFocus()

    def _checks(self) -> QBoxLayout:
        column = vbox(label("Checks", "heading"), spacing=7)
        for rule in RULES:
            box = QCheckBox(rule.title)
            box.setChecked(rule.id not in self._choices.now.rules_off)
            box.toggled.connect(lambda on, rule=rule.id: self._switch(rule, on))
            column.addWidget(box)
        column.addStretch()
        return column

    def _dictionary(self) -> QBoxLayout:
        add = button("Add", self._add_words)
        add.setDefault(True)
        adding = hbox((self.entry, 1), add)
        self.entry.setMinimumWidth(200)
        column = vbox(label("Your dictionary", "heading"), adding, (self.words, 1), spacing=8)
        column.addWidget(self._remove, 0, Qt.AlignmentFlag.AlignLeft)
        fill(column, 14, label("Dismissed findings", "heading"), self._dismissed)
        column.addWidget(self._forget, 0, Qt.AlignmentFlag.AlignLeft)
        return column

    def _switch(self, rule: str, on: bool) -> None:
        self._choices.change(lambda now: now.with_rule(rule, on=on))

    def _add_words(self) -> None:
        for word in self.entry.text().replace(",", " ").split():
            self._set_word(word, known=True)
        self.entry.clear()

    def _remove_word(self) -> None:
        self._set_word(self.words.currentItem().text(), known=False)

    def _set_word(self, word: str, *, known: bool) -> None:
        self._choices.change(lambda now: now.with_word(word, known=known))
        self._refresh()

    def _ask_to_forget(self) -> None:
        question = "Restore every dismissed finding, in every contract? This cannot be undone."
        confirm(self, "Restore all", question, "&Restore", self._forget_all)

    def _forget_all(self) -> None:
        self._choices.change(ProofreadingChoices.without_dismissals)
        self._refresh()

    def _refresh(self) -> None:
        now = self._choices.now
        self.words.clear()
        self.words.addItems(sorted(now.personal_words))
        self._remove.setEnabled(False)
        findings = counted(sum(len(each.keys) for each in now.dismissals), "finding")
        contracts = counted(len(now.dismissals), "contract")
        self._dismissed.setText(f"{findings} in {contracts}." if now.dismissals else "None.")
        self._forget.setEnabled(bool(now.dismissals))

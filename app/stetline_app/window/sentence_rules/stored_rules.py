"""The user's sentence rules as this window holds them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from stetline.document.errors import FileError
from stetline.sentences.rules import SentenceRule, with_rules
from stetline.storage.sentence_rules import Rules, SentenceRulesFile
from stetline_app.window.shell.task import in_words


class StoredRules(QObject):
    """If the disk refuses a change, the rule still holds until the window closes."""

    changed = Signal()
    not_saved = Signal(str)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.file = SentenceRulesFile(folder)
        try:
            self.rules: Rules = self.file.load()
        except FileError:
            self.rules = ()

    def add(self, rules: Sequence[SentenceRule]) -> None:
        self._change(partial(self.file.add, rules), with_rules(self.rules, rules))

    def remove(self, rules: Sequence[SentenceRule]) -> None:
        kept = tuple(rule for rule in self.rules if rule not in rules)
        self._change(partial(self.file.remove, rules), kept)

    def _change(self, store: Callable[[], Rules], otherwise: Rules) -> None:
        try:
            self.rules = store()
        except FileError as refusal:
            self.rules = otherwise
            self.not_saved.emit(f"This holds only until you close Stetline. {in_words(refusal)}")
        self.changed.emit()

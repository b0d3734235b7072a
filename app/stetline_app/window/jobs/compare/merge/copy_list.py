"""The files of a merge: the base, and each copy with the name for its untracked edits."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QLineEdit, QWidget

from stetline_app.samples import is_sample
from stetline_app.window.shell.controls import ElidedLabel, button, icon_button, label, plain_tip
from stetline_app.window.shell.layouts import FLUSH, STRETCH, fill, hbox, vbox
from stetline_app.window.shell.word_export_dialog import LONGEST_NAME

WORD_FILES = "Word documents (*.docx *.docm *.doc *.odt *.rtf);;All files (*)"


class CopyList(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.base: Path | None = None
        self.copies: list[Path] = []
        self.cards: list[CopyCard] = []
        self._names: dict[Path, str] = {}
        self._base_name = ElidedLabel()
        self._stack = vbox(spacing=6)
        base = hbox((self._base_name, 1), button("Choose…", self._browse_for_base))
        column = vbox(label("Base", "strong"), base, 8, on=self, margins=FLUSH, spacing=4)
        copies = hbox(label("Copies", "strong"), STRETCH, button("Add…", self._browse_for_copies))
        fill(column, copies, self._stack)
        self.hold(None, [])

    @property
    def named(self) -> list[tuple[Path, str]]:
        return [(path, self._names.get(path, "")) for path in self.copies]

    def hold(self, base: Path | None, copies: Iterable[Path]) -> None:
        self.base = base and base.absolute()
        self.copies = [p for p in dict.fromkeys(map(Path.absolute, copies)) if p != self.base]
        self._base_name.setText(base.name if base else "The file that you handed round")
        self._base_name.setToolTip(plain_tip(str(base or "")))
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = [CopyCard(self, path, name) for path, name in self.named]
        fill(self._stack, *self.cards)
        self.changed.emit()

    def take_files(self, paths: list[Path]) -> None:
        """Without a base of the user's own, the first is the base."""
        if self.base is None or is_sample(self.base):
            self.hold(paths[0], [*self._own_copies(), *paths[1:]])
        else:
            self.hold(self.base, [*self.copies, *paths])

    def rename(self, path: Path, typed: str) -> None:
        if (name := " ".join(typed.split())) != self._names.get(path, ""):
            self._names[path] = name
            self.changed.emit()

    def move_up(self, path: Path) -> None:
        at, copies = self.copies.index(path), list(self.copies)
        copies.insert(max(at - 1, 0), copies.pop(at))
        self.hold(self.base, copies)

    def leave_out(self, path: Path) -> None:
        self.hold(self.base, [each for each in self.copies if each != path])

    def _own_copies(self) -> list[Path]:
        return [path for path in self.copies if not is_sample(path)]

    def _folder(self) -> str:
        return str(Path.home() if self.base is None or is_sample(self.base) else self.base.parent)

    def _browse_for_base(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Choose the base", self._folder(), WORD_FILES)
        if name:
            self.hold(Path(name), self._own_copies())

    def _browse_for_copies(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Add copies", self._folder(), WORD_FILES)
        if names:
            self.hold(self.base, [*self.copies, *map(Path, names)])


class CopyCard(QFrame):
    def __init__(self, files: CopyList, path: Path, name: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        title = ElidedLabel(path.name)
        title.setToolTip(plain_tip(str(path)))
        self.author = QLineEdit(name, placeholderText=path.stem, maxLength=LONGEST_NAME)
        self.author.setAccessibleName(f"Author of the untracked edits in {path.name}")
        self.author.editingFinished.connect(lambda: files.rename(path, self.author.text()))
        earlier = "Move up. In a conflict the earlier file wins until you choose."
        self.up = icon_button("previous", earlier, partial(files.move_up, path))
        self.up.setEnabled(path != files.copies[0])
        self.remove = icon_button("close", "Leave this copy out", partial(files.leave_out, path))
        top = hbox((title, 1), self.up, self.remove, spacing=0)
        by = hbox(label("Untracked edits by", "muted"), (self.author, 1), spacing=6)
        vbox(top, by, on=self, margins=(10, 3, 6, 8), spacing=0)

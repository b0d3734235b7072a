"""The place for one version: it takes a dropped, chosen or pasted file, or pasted text."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QFrame, QSizePolicy

from stetline.api.reading import Pasted, Source
from stetline.document.readable import counted
from stetline_app.window.shell.controls import (
    ElidedLabel,
    button,
    icon,
    icon_button,
    label,
    local_files,
    plain_tip,
)
from stetline_app.window.shell.layouts import STRETCH, fill, hbox, vbox

PREVIEW_WORDS = 6


class DropZone(QFrame):
    changed = Signal()
    browse_asked = Signal()
    several_given = Signal(list)
    refused = Signal(str)

    def __init__(self, version: str) -> None:
        super().__init__()
        self.version = version
        self.source: Source | None = None
        self.setProperty("role", "zone")
        self.setAccessibleName(f"{version} version")
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(260)

        self.name = ElidedLabel(role="strong")
        self.detail = ElidedLabel(role="muted")
        self._clear = icon_button("close", f"Clear the {version.lower()}", lambda: self.hold(None))
        choose = button("Choose file…", self.browse_asked.emit)
        choose.setAccessibleName(f"Choose the {version.lower()} file")
        paste = button("Paste text", self.paste)
        paste.setAccessibleName(f"Paste the {version.lower()} text")
        picture = label()
        picture.setPixmap(icon("document").pixmap(44, 44))

        top = hbox((label(version, "heading"), 1), self._clear)
        top.addStrut(self._clear.sizeHint().height() + 4)
        buttons = hbox(STRETCH, choose, paste, STRETCH)
        column = vbox(top, on=self, margins=(18, 10, 18, 22))
        for each in (picture, self.name, self.detail):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(each)
        fill(column, 10, buttons)
        self.hold(None)

    def hold(self, source: Source | None) -> None:
        self.source = source
        if isinstance(source, Path):
            name, detail = source.name, str(source.absolute().parent)
        elif isinstance(source, Pasted):
            words = source.text.split()
            name = f"Pasted text, {counted(len(words), 'word')}"
            detail = " ".join(words[:PREVIEW_WORDS])[:80] + "…" * (len(words) > PREVIEW_WORDS)
        else:
            name, detail = (
                "Drop a Word document or PDF here",
                "or a scan or an email, or paste the text",
            )
        self.name.setText(name)
        self.detail.setText(detail)
        self.setAccessibleDescription(name)
        self.setToolTip(plain_tip(str(source)) if isinstance(source, Path) else "")
        self._clear.setVisible(source is not None)
        self._restyle("filled", source is not None)
        self.changed.emit()

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data is None or not self._take(data):
            self.refused.emit("There is no text to paste. Copy the text first, then paste it here.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            self.hold(None)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if local_files(data) or (data.hasText() and not data.hasUrls()):
            # Never a move, after which Word would cut the dragged text from its document.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._restyle("armed", True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._restyle("armed", False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._restyle("armed", False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self._take(event.mimeData()))

    def _take(self, data: QMimeData) -> bool:
        paths = local_files(data)
        if len(paths) > 1:
            self.several_given.emit(paths)
        elif paths:
            self.hold(paths[0])
        elif data.text().strip():
            self.hold(Pasted(data.text()))
        else:
            return False
        return True

    def _restyle(self, state: str, value: bool) -> None:
        self.setProperty(state, value)
        self.style().unpolish(self)
        self.style().polish(self)
        self.update()

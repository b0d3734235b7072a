"""What the window does about an error that nothing foresaw."""

import sys

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QPlainTextEdit,
    QWidget,
)

from stetline.document.errors import FileError
from stetline_app.window.shell.layouts import vbox

EXPLANATION = (
    "Stetline met a fault of its own, and what you last asked for may not have been done. Your "
    "files are unchanged.\n\nThis report would help to mend it. It holds nothing from your "
    "documents, not even their names, and it has not been sent anywhere."
)


class FaultDialog(QDialog):
    def __init__(self, parent: QWidget | None, report: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Something went wrong")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.report = QPlainTextEdit(report, readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName("Report")
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.copy = buttons.addButton("&Copy Report", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.clicked.connect(lambda: QApplication.clipboard().setText(report))
        buttons.rejected.connect(self.reject)
        vbox(QLabel(EXPLANATION, wordWrap=True), self.report, buttons, on=self)
        self.resize(620, 420)


class FaultWatch(QObject):
    """Shows one dialog at a time, since a fault in painting recurs with every frame."""

    met = Signal(object)

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self.dialog: FaultDialog | None = None
        self.met.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def _show(self, error: BaseException) -> None:
        from stetline_app.fault_report import fault_report

        if self.dialog is None:
            self.dialog = FaultDialog(QApplication.activeWindow(), fault_report(error))
            self.dialog.finished.connect(lambda: setattr(self, "dialog", None))
            self.dialog.show()


def watch(application: QApplication) -> FaultWatch:
    """In place of a traceback, which no one would see and which may quote a document."""
    watcher = FaultWatch(application)
    sys.excepthook = lambda _kind, error, _traceback: watcher.met.emit(error)
    return watcher


def report(error: Exception) -> None:
    """Of work that failed. A refused file is no fault."""
    application = QApplication.instance()
    watcher = application.findChild(FaultWatch) if application else None
    if watcher is not None and not isinstance(error, FileError):
        watcher.met.emit(error)

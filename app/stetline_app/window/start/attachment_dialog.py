"""Asking which of an email's documents to use."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QWidget

from stetline.document.errors import AttachmentError
from stetline.system.attachment_paths import MARK
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.dialogs import SmallDialog


def ask_for_attachment(
    parent: QWidget, error: Exception, use: Callable[[Path, Path], object]
) -> bool:
    """Open the dialog if a choice would mend this error. `use` gets the email and the choice."""
    if not isinstance(error, AttachmentError):
        return False
    dialog = AttachmentDialog(parent, error)
    dialog.accepted.connect(lambda: use(error.path, error.choices[dialog.list.currentRow()]))
    dialog.open()
    return True


class AttachmentDialog(SmallDialog):
    def __init__(self, parent: QWidget, error: AttachmentError) -> None:
        super().__init__(parent, "Choose a document", spacing=10)
        email = error.path.name
        self.list = QListWidget()
        self.list.setAccessibleName(f"Documents in {email}")
        self.list.addItems([each.name.removeprefix(email + MARK) for each in error.choices])
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        question = f"{email} holds {len(error.choices):,} documents. Which should be used?"
        self.column.addWidget(label(question, "strong", wrap=True))
        self.column.addWidget(self.list)
        self.add_buttons("Use This One")

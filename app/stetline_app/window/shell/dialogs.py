"""The frame and the buttons that the window's small dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

from stetline_app.window.shell.layouts import vbox

DIALOG_WIDTH = 480


class SmallDialog(QDialog):
    """One column of widgets. It is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str, spacing: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(DIALOG_WIDTH)
        self.column = vbox(on=self, margins=(22, 20, 22, 16), spacing=spacing)

    def add_buttons(self, onward: str) -> tuple[QPushButton, QPushButton]:
        """The button that accepts, with these words, and Cancel."""
        choices = QDialogButtonBox.StandardButton
        self.column.addWidget(buttons := QDialogButtonBox(choices.Ok | choices.Cancel))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        buttons.button(choices.Ok).setText(onward)
        return buttons.button(choices.Ok), buttons.button(choices.Cancel)

    def fit(self) -> None:
        self.resize(DIALOG_WIDTH, self.heightForWidth(DIALOG_WIDTH))

"""What to settle before a Word file goes out: whose name it bears, and what is taken out of it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from stetline.document.readable import counted
from stetline.redline.options import RedlineOptions
from stetline_app.shell.controls import label
from stetline_app.shell.preferences import Preferences

DIALOG_WIDTH = 480
LONGEST_NAME = 255  # letters; Word refuses a file that names a longer one
PROPERTIES = "Its author, company, template and filing details"


class SendingDialog(QDialog):
    """The answers are remembered, and given to `then`.

    `comments` is how many the file holds; with None, no cleaning is offered.
    """

    def __init__(
        self,
        parent: QWidget,
        preferences: Preferences,
        then: Callable[[RedlineOptions], object],
        *,
        title: str,
        purpose: str,
        comments: int | None = None,
        warnings: Sequence[str] = (),
    ) -> None:
        super().__init__(parent)
        self._preferences, self._then = preferences, then
        now = preferences.now
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(DIALOG_WIDTH)
        self.author = QLineEdit(now.author, placeholderText="Your name or your firm’s")
        self.author.setAccessibleName("Author")
        self.author.setMaxLength(LONGEST_NAME)
        self.comments = QCheckBox(f"Remove its {counted(comments or 0, '&comment')}")
        self.comments.setChecked(now.remove_comments)
        self.properties = QCheckBox("Remove its document &properties")
        self.properties.setChecked(now.remove_properties)
        choices = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        onward = buttons.button(choices.Ok)
        onward.setText("Save As…")
        onward.setEnabled(bool(now.author))
        self.author.textChanged.connect(lambda name: onward.setEnabled(bool(name.strip())))
        self.accepted.connect(self._answer)

        column = QVBoxLayout(self)
        column.setContentsMargins(22, 20, 22, 16)
        column.setSpacing(6)
        column.addWidget(label(title, "heading"))
        column.addWidget(label(purpose, "muted", wrap=True))
        column.addSpacing(10)
        column.addWidget(label("The name that Word shows on each change"))
        column.addWidget(self.author)
        if comments is not None:
            column.addSpacing(10)
            if comments:
                column.addWidget(self.comments)
            column.addWidget(self.properties)
            meaning = label(PROPERTIES, "muted", wrap=True)
            meaning.setContentsMargins(22, 0, 0, 0)
            column.addWidget(meaning)
        for warning in warnings:
            column.addSpacing(6)
            column.addWidget(label(warning, "caution", wrap=True))
        column.addSpacing(14)
        column.addWidget(buttons)
        self.resize(DIALOG_WIDTH, self.heightForWidth(DIALOG_WIDTH))

    def _answer(self) -> None:
        options = RedlineOptions(
            " ".join(self.author.text().split()),
            self.comments.isChecked(),
            self.properties.isChecked(),
        )
        self._preferences.change(**options._asdict())
        self._then(options)

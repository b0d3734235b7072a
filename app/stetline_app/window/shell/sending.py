"""Asks, before a Word file is saved, whose name it bears and what is taken out of it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from stetline.document.readable import counted
from stetline.redline.options import RedlineOptions
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.preferences import Preferences

DIALOG_WIDTH = 480
LONGEST_NAME = 255  # letters; Word refuses a file that names a longer one
PROPERTIES = "Its author, company, template and filing details"
HIDDEN_TEXT = "Hidden words that the revised version lacks. Whoever gets the file could read them."


class SendingDialog(QDialog):
    """The answers are given to `then`. One that lets more go out is never remembered.

    `comments` is how many the file holds that can be removed.
    """

    def __init__(
        self,
        parent: QWidget,
        preferences: Preferences,
        then: Callable[[RedlineOptions], object],
        *,
        title: str,
        purpose: str,
        comments: int = 0,
        has_properties: bool = True,
        has_hidden_text: bool = False,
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
        self.comments = QCheckBox(f"Remove its {counted(comments, '&comment')}")
        self.comments.setChecked(now.remove_comments)
        self.properties = QCheckBox("Keep its document &properties")
        self.hidden_text = QCheckBox("Keep the original’s &hidden text")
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
        column.addSpacing(10)
        if comments:
            column.addWidget(self.comments)
        for is_offered, box, words in (
            (has_properties, self.properties, PROPERTIES),
            (has_hidden_text, self.hidden_text, HIDDEN_TEXT),
        ):
            if is_offered:
                column.addWidget(box)
                column.addWidget(meaning := label(words, "muted", wrap=True))
                meaning.setContentsMargins(22, 0, 0, 0)
        for warning in warnings:
            column.addSpacing(6)
            column.addWidget(label(warning, "caution", wrap=True))
        column.addSpacing(14)
        column.addWidget(buttons)
        self.resize(DIALOG_WIDTH, self.heightForWidth(DIALOG_WIDTH))

    def _answer(self) -> None:
        options = RedlineOptions(
            " ".join(self.author.text().split()),
            remove_comments=self.comments.isChecked(),
            remove_properties=not self.properties.isChecked(),
            keep_hidden_text=self.hidden_text.isChecked(),
        )
        self._preferences.change(author=options.author, remove_comments=options.remove_comments)
        self._then(options)

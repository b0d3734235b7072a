"""Asks, before a merged file is saved for the other side, what of the team's it may keep."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from stetline.document.readable import counted
from stetline.negotiation.merge.making import MergeOptions
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.dialogs import SmallDialog
from stetline_app.window.shell.layouts import fill
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.word_export_dialog import LONGEST_NAME

TITLE = "Save for the other side"
PURPOSE = (
    "The team’s comments and names are left out, and so is the wording that lost a conflict. "
    "Comments and tracked changes that the base already had stay."
)


class OutgoingMergeDialog(SmallDialog):
    """The answers are given to `then`. One that lets more go out is never remembered."""

    def __init__(
        self,
        parent: QWidget,
        preferences: Preferences,
        then: Callable[[MergeOptions], object],
        undecided: int,
    ) -> None:
        super().__init__(parent, TITLE, spacing=6)
        self._preferences, self._then = preferences, then
        self.author = QLineEdit(preferences.now.author, placeholderText="Your name or your firm’s")
        self.author.setAccessibleName("Author")
        self.author.setMaxLength(LONGEST_NAME)
        self.names = QCheckBox("Keep each edit under its author’s &name")
        self.comments = QCheckBox("Keep the team’s &comments, with their names")
        self.properties = QCheckBox("Keep the document &properties")
        self.hidden_text = QCheckBox("Keep the &hidden text that the team added or deleted")
        column = self.column
        fill(column, label(TITLE, "heading"), label(PURPOSE, "muted", wrap=True), 10)
        fill(column, label("The name that Word shows on each change"), self.author, 10)
        fill(column, self.names, self.comments, self.hidden_text, self.properties)
        if undecided:
            warning = f"You have not settled {counted(undecided, 'conflict')}."
            fill(column, 6, label(f"{warning} The earlier file wins there.", "caution", wrap=True))
        column.addSpacing(14)
        self._onward, _ = self.add_buttons("Save As…")
        self.author.textChanged.connect(self._enable)
        self.names.toggled.connect(self._enable)
        self.accepted.connect(self._answer)
        self._enable()
        self.fit()

    def _enable(self) -> None:
        self.author.setEnabled(not self.names.isChecked())
        self._onward.setEnabled(self.names.isChecked() or bool(self.author.text().strip()))

    def _answer(self) -> None:
        author = None if self.names.isChecked() else " ".join(self.author.text().split())
        if author:
            self._preferences.change(author=author)
        self._then(
            MergeOptions(
                author,
                comments=self.comments.isChecked(),
                conflict_comments=False,
                remove_properties=not self.properties.isChecked(),
                hidden_edits=self.hidden_text.isChecked(),
            )
        )

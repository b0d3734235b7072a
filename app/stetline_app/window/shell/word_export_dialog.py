"""Asks, before a Word file is saved, whose name it bears and what is taken out of it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from stetline.document.readable import counted
from stetline.redline.options import RedlineOptions
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.dialogs import SmallDialog
from stetline_app.window.shell.layouts import fill
from stetline_app.window.shell.preferences import Preferences

LONGEST_NAME = 255  # letters; Word refuses a file that names a longer one
AUTHORS = "What is tracked in that file keeps its name and date. The rest takes the name above."
PROPERTIES = "Its author, company, template and filing details"
HIDDEN_TEXT = "Hidden words that the revised version lacks. Whoever gets the file could read them."


class SendingDialog(SmallDialog):
    """The answers are given to `then`. One that lets more go out is never remembered.

    `comments` is how many the file holds that can be removed. Without `remembers_comments`, that
    choice starts off and is not stored. With `has_authors`, its own tracked changes can keep their
    names.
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
        remembers_comments: bool = True,
        has_properties: bool = True,
        has_hidden_text: bool = False,
        has_authors: bool = False,
        warnings: Sequence[str] = (),
    ) -> None:
        super().__init__(parent, title, spacing=6)
        self._preferences, self._then = preferences, then
        self._remembers_comments = remembers_comments
        now = preferences.now
        self.author = QLineEdit(now.author, placeholderText="Your name or your firm’s")
        self.author.setAccessibleName("Author")
        self.author.setMaxLength(LONGEST_NAME)
        self.comments = QCheckBox(f"Remove its {counted(comments, '&comment')}")
        self.comments.setChecked(remembers_comments and now.remove_comments)
        self.properties = QCheckBox("Keep its document &properties")
        self.hidden_text = QCheckBox("Keep the original’s &hidden text")
        self.authors = QCheckBox("Keep the revised file’s own &authors")
        self.accepted.connect(self._answer)

        column = self.column
        fill(column, label(title, "heading"), label(purpose, "muted", wrap=True), 10)
        fill(column, label("The name that Word shows on your changes"), self.author, 10)
        if comments:
            column.addWidget(self.comments)
        for is_offered, box, words in (
            (has_authors, self.authors, AUTHORS),
            (has_properties, self.properties, PROPERTIES),
            (has_hidden_text, self.hidden_text, HIDDEN_TEXT),
        ):
            if is_offered:
                column.addWidget(box)
                column.addWidget(meaning := label(words, "muted", wrap=True))
                meaning.setContentsMargins(22, 0, 0, 0)
        for warning in warnings:
            fill(column, 6, label(warning, "caution", wrap=True))
        column.addSpacing(14)
        onward, _ = self.add_buttons("Save As…")
        onward.setEnabled(bool(now.author))
        self.author.textChanged.connect(lambda name: onward.setEnabled(bool(name.strip())))
        self.fit()

    def _answer(self) -> None:
        options = RedlineOptions(
            " ".join(self.author.text().split()),
            remove_comments=self.comments.isChecked(),
            remove_properties=not self.properties.isChecked(),
            keep_hidden_text=self.hidden_text.isChecked(),
            keep_authors=self.authors.isChecked(),
        )
        self._preferences.change(author=options.author)
        if self._remembers_comments:
            self._preferences.change(remove_comments=options.remove_comments)
        self._then(options)

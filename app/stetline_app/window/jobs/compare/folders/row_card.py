"""One row of the closing report: a pair of files, or one alone."""

from pathlib import Path

from PySide6.QtCore import Qt

from stetline.api.folders import FolderReport, FolderRow
from stetline.document.errors import PasswordError
from stetline_app.window.jobs.compare.versions.clickable_card import ClickableCard
from stetline_app.window.jobs.compare.versions.version_card import weightiest
from stetline_app.window.shell.controls import ElidedLabel, button, label
from stetline_app.window.shell.layouts import fill, hbox, vbox


class FolderRowCard(ClickableCard):
    def __init__(self, report: FolderReport, row: FolderRow) -> None:
        sides = ((row.old, report.old), (row.new, report.new))
        paths = [(path, folder) for path, folder in sides if path]
        # A file alone is shown with its folder, to say which side it is on.
        names = [
            str(
                path.relative_to(folder)
                if len(paths) > 1
                else Path(folder.name, path.relative_to(folder))
            )
            for path, folder in paths
        ]
        super().__init__(paths[-1][0], name := "  →  ".join(names), "strong")
        self.line.setText(row.summary)
        self.setAccessibleDescription(" ".join((row.summary, *row.doubts)))
        top = hbox((self.title, 1))
        is_locked = isinstance(row.error, PasswordError)
        if is_locked or len(paths) > 1:
            words = "Give the password…" if is_locked else "Open"
            top.addWidget(opening := button(words, self.clicked.emit))
            opening.setAccessibleName(f"{words}: {name}")
        else:
            self.setCursor(Qt.CursorShape.ArrowCursor)
        column = vbox(top, self.verdict, on=self, margins=(18, 10, 10, 12), spacing=4)
        self.sign.setVisible(row.verdict == "doubtful" or bool(row.doubts))
        fill(column, *(label(doubt, wrap=True) for doubt in row.doubts))
        for words in weightiest(row.changes or ()):
            column.addWidget(ElidedLabel(words, "muted", is_name=False))

"""Someone at the window, who clicks, types and reads what is on screen."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel

from stetline.comparison.result import Op
from stetline_app.window.application import build_window
from stetline_app.window.document_view.styled_line import PieceRole
from stetline_app.window.document_view.text_box import units
from tests.docx_builder import write_docx

LEFT = Qt.MouseButton.LeftButton
BRACKETS = {
    Op.DELETE: "[-{}-]",
    Op.INSERT: "{{+{}+}}",
    Op.MOVED_FROM: "<<{}<<",
    Op.MOVED_TO: ">>{}>>",
    Op.FORMAT: "~{}~",
}


def filler(count, word="Filler"):
    return [f"{word} paragraph number {n} stays exactly as it was." for n in range(count)]


class Reader:
    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.window, self.job = build_window()
        qtbot.addWidget(self.window)
        self.opened_at = self.window.size()
        self.window.resize(1200, 700)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def view(self):
        return self.job.view

    @property
    def page(self):
        return self.job.view.page

    def switch_to(self, name):
        tabs = self.window.tabs
        tabs.setCurrentIndex([tabs.tabText(at) for at in range(tabs.count())].index(name))
        return self.window.job

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.job.busy, timeout=60_000)
        QApplication.processEvents()

    def compare(self, old, new, old_options=None, new_options=None):
        """Each version is a paragraph or a list of blocks."""
        paths = [
            write_docx(
                self.folder / name, *([blocks] if isinstance(blocks, str) else blocks), **options
            )
            for name, blocks, options in (
                ("old.docx", old, old_options or {}),
                ("new.docx", new, new_options or {}),
            )
        ]
        self.drop(self.window, *paths)
        self.press("Compare")

    def drop(self, widget, *paths):
        data = QMimeData()
        data.setUrls([p if isinstance(p, QUrl) else QUrl.fromLocalFile(str(p)) for p in paths])
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        how = (actions, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        enter, drop = QDragEnterEvent(QPoint(5, 5), *how), QDropEvent(QPointF(5, 5), *how)
        QApplication.sendEvent(widget, enter)
        if not enter.isAccepted():
            return None
        QApplication.sendEvent(widget, drop)
        return drop.dropAction()

    def button(self, name):
        (found,) = [
            each
            for each in self.window.findChildren(QAbstractButton)
            if each.isVisible() and name in (each.text(), each.accessibleName())
        ]
        return found

    def press(self, name):
        QTest.mouseClick(self.button(name), LEFT, pos=QPoint(8, self.button(name).height() // 2))
        self.wait()

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            self.wait()

    def menu(self, *path):
        actions = self.window.menuBar().actions()
        for words in path:
            (action,) = [each for each in actions if each.text().replace("&", "") == words]
            actions = action.menu().actions() if words != path[-1] else []
        assert action.isEnabled()
        action.trigger()
        self.wait()

    def dialog(self, kind=QDialog):
        (found,) = [each for each in self.window.findChildren(kind) if each.isVisible()]
        return found

    def save_as(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.reject()
        dialog.fileSelected.emit(str(path))
        self.wait()

    def listed(self):
        changes = self.view.review.list
        return [changes.item(row).text() for row in range(changes.count())]

    def labels(self, widget=None):
        found = (widget or self.window).findChildren(QLabel)
        return [each.text() for each in found if each.isVisible() and each.text()]

    def status(self):
        return self.window.statusBar().currentMessage()

    def clipboard(self):
        return QGuiApplication.clipboard().text()

    def screen(self, side=None):
        """The page's visible text from top to bottom, with changes in brackets."""
        self.page.viewport().repaint()
        column = next(
            column for column in self.page.row_layout.builder.columns if column.side == side
        )
        found = []
        for y, laid_out in self.page.visible():
            boxes = [box for box in laid_out.boxes if box.side == side]
            found += [(y + box.rect.top(), _marked(box)) for box in boxes]
            words = [*laid_out.titles, *((rect, f"({bar.label})") for rect, bar in laid_out.bars)]
            found += [
                (y + rect.top(), text)
                for rect, text in words
                if column.left <= rect.left() < column.left + column.width
            ]
        height = self.page.viewport().height()
        return [text for y, text in sorted(found, key=lambda each: each[0]) if y < height]

    def rect(self, text, side=None):
        """Where the first occurrence of this text or label stands in the viewport."""
        for y, laid_out in self.page.visible():
            for box in laid_out.boxes:
                at = box.text.replace("\xa0", " ").find(text)
                if at >= 0 and box.side == side:
                    start = units(box.text[:at])
                    return next(box.rects(start, start + units(text))).translated(0, y)
            for rect, bar in laid_out.bars:
                if text in bar.label:
                    return rect.translated(0, y)
        raise AssertionError(f"{text!r} is not on screen")

    def click(self, text, side=None):
        QTest.mouseClick(self.page.viewport(), LEFT, pos=self.rect(text, side).center().toPoint())

    def click_after(self, text):
        rect = self.rect(text)
        point = QPointF(rect.right() + 1, rect.center().y()).toPoint()
        QTest.mouseClick(self.page.viewport(), LEFT, pos=point)
        self.wait()

    def drag(self, first, last, side=None):
        start, end = self.rect(first, side), self.rect(last, side)
        here = QPointF(start.left(), start.center().y()).toPoint()
        there = QPointF(end.right(), end.center().y()).toPoint()
        QTest.mousePress(self.page.viewport(), LEFT, pos=here)
        QTest.mouseMove(self.page.viewport(), there)
        QTest.mouseRelease(self.page.viewport(), LEFT, pos=there)

    def highlighted(self):
        """The text of Find's current match."""
        match = self.page.emphasis.match
        return "".join(
            box.text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")
            for _, box in self.page.visible_boxes()
            if box.line == match.start.line
            for start, end in box.stretches(match.start.offset, match.end.offset, match.sides[-1])
        )


def _marked(box):
    text = "".join(
        f"({piece.text[1:-1].strip()})"
        if piece.role is PieceRole.CHIP
        else BRACKETS.get(piece.op, "{}").format(piece.text)
        for piece in box.pieces
    )
    return " ".join(text.replace("\u2009", "").split())

"""Beside the page: for each change against a scan, that piece of the scanned page."""

from collections import OrderedDict
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from stetline.comparison.result import Change, Diff, ScanPlace
from stetline_app.window.jobs.compare.review.listing import summary
from stetline_app.window.jobs.compare.review.rows import highlight, pill, strong, write
from stetline_app.window.jobs.compare.scans.drawing import (
    PagePicture,
    piece_size,
    pieces,
    sheets_of,
)
from stetline_app.window.jobs.compare.scans.page_dialog import ScanPageDialog
from stetline_app.window.jobs.compare.scans.painting import frame_of, paint_frames, paint_picture
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import Index, button, label, plain_tip
from stetline_app.window.shell.layouts import FLUSH, STRETCH, hbox, vbox
from stetline_app.window.shell.task import Task

WIDTH, PIECE_WIDTH, PADDING = 330, 292, 7  # pixels
MOST_KEPT = 100  # pieces


class ScanPane(QFrame):
    """A piece is drawn when it first comes into view, and is kept only in memory."""

    chosen = Signal(int)  # a change

    def __init__(self, diff: Diff) -> None:
        super().__init__()
        self._diff = diff
        self.rows = [(at, place) for at, each in enumerate(diff.changes) for place in each.scan]
        self.drawn: OrderedDict[ScanPlace, PagePicture | None] = OrderedDict()  # None if it failed
        self._drawing: list[ScanPlace] = []
        self._task = Task(self)
        self.list = QListWidget()
        self.list.setAccessibleName("Pictures of the changes")
        self.list.setAccessibleDescription("Enter shows the whole page.")
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.verticalScrollBar().setSingleStep(20)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(_PieceRows(self, diff))
        for at, place in self.rows:
            item = QListWidgetItem(f"Page {place.page}. {diff.changes[at].summary}", self.list)
            item.setToolTip(plain_tip(f"{item.text()}\nDouble-click for the whole page."))
        self.whole_page = button("Whole Page", self.show_whole_page, "link")
        head = hbox(label("On the scan", "strong"), STRETCH, self.whole_page, margins=(14, 4, 6, 0))
        vbox(head, (self.list, 1), on=self, margins=FLUSH, spacing=0)
        self.setFixedWidth(WIDTH)
        self.setAccessibleName("The scan")
        self.list.currentRowChanged.connect(self._choose)
        self.list.itemActivated.connect(self.show_whole_page)
        self._task.finished.connect(self._keep)
        self._task.failed.connect(lambda: self._keep(dict.fromkeys(self._drawing)))

    def follow(self, change: int | None) -> None:
        rows = [row for row, (at, _) in enumerate(self.rows) if at == change]
        if self.list.currentRow() not in rows:
            self.list.blockSignals(True)
            self.list.setCurrentRow(rows[0] if rows else -1)
            self.list.blockSignals(False)

    def show_whole_page(self) -> None:
        change, place = self.rows[max(self.list.currentRow(), 0)]
        ScanPageDialog(self, self._diff, place, change).open()

    def picture_of(self, place: ScanPlace) -> PagePicture | None:
        if place not in self.drawn:
            QTimer.singleShot(0, self, partial(self._draw, place))
            return None
        self.drawn.move_to_end(place)
        return self.drawn[place]

    def finish(self) -> None:
        self._task.cancel()

    def _draw(self, place: ScanPlace) -> None:
        """With those that follow it on its page, since drawing the page takes most of the time."""
        if self._task.running or place in self.drawn:
            return
        here = [x for _, x in self.rows if (x.version, x.page) == (place.version, place.page)]
        self._drawing = here[here.index(place) :][: MOST_KEPT // 4]
        sheet = sheets_of(self._diff, place.version)[place.page - 1]
        width = round(PIECE_WIDTH * self.devicePixelRatioF())
        self._task.start(partial(pieces, sheet, self._drawing, width))

    def _keep(self, drawn: dict[ScanPlace, PagePicture | None]) -> None:
        self.drawn |= drawn
        while len(self.drawn) > MOST_KEPT:
            self.drawn.popitem(last=False)
        self.list.viewport().update()

    def _choose(self, row: int) -> None:
        if row >= 0:
            self.chosen.emit(self.rows[row][0])


class _PieceRows(QStyledItemDelegate):
    def __init__(self, pane: ScanPane, diff: Diff) -> None:
        super().__init__(pane)
        self._pane, self._changes = pane, diff.changes
        self._are_both_scans = bool(sheets_of(diff, "old") and sheets_of(diff, "new"))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        across, down = piece_size(self._pane.rows[index.row()][1])
        line = option.fontMetrics.height() + PADDING
        return QSize(1, line + round(PIECE_WIDTH * down / across) + 3 * PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        at, place = self._pane.rows[index.row()]
        change, colours, rect = self._changes[at], theme.colours(), option.rect
        painter.save()
        card = QRect(
            rect.left() + 6, rect.top(), PIECE_WIDTH + 2 * PADDING, rect.height() - PADDING
        )
        if option.state & QStyle.StateFlag.State_Selected:
            highlight(painter, card, focused=self._pane.list.hasFocus())
        inner = card.adjusted(PADDING, 3, -PADDING, -PADDING)
        line = QRect(inner.topLeft(), QSize(PIECE_WIDTH, option.fontMetrics.height() + PADDING))
        target = QRectF(inner.adjusted(0, line.height(), 0, 0))
        self._paint_caption(painter, line, change, place)
        if picture := self._pane.picture_of(place):
            paint_picture(painter, target, picture)
            frame = frame_of(place, target, picture.part)
            paint_frames(painter, [frame], is_doubtful=change.is_doubtful)
        else:
            words = "The page could not be drawn." if place in self._pane.drawn else ""
            painter.fillRect(target, QColor(colours.chip))
            painter.drawText(target, Qt.AlignmentFlag.AlignCenter, words)
        painter.setPen(QColor(colours.grid))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(target)
        painter.restore()

    def _paint_caption(
        self, painter: QPainter, line: QRect, change: Change, place: ScanPlace
    ) -> None:
        colours, font = theme.colours(), painter.font()
        if change.is_doubtful:
            pill(painter, line, "Doubtful", is_grave=True)
        version = {"old": "Original, page", "new": "Revised, page"}[place.version]
        painter.setFont(strong(font))
        page = f"{version if self._are_both_scans else 'Page'} {place.page}"
        line.setLeft(line.left() + write(painter, line, page, colours.text) + PADDING)
        painter.setFont(font)
        has_words = bool(change.new if place.version == "new" else change.old)
        words = summary(change).replace(f" on page {place.page}", "")
        write(painter, line, words if has_words else f"Not here: {words}", colours.muted)

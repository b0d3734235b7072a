"""A whole page of a scan, with its changes framed."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from stetline.comparison.result import Diff, ScanPlace
from stetline_app.window.jobs.compare.scans.drawing import PagePicture, sheets_of, whole_page
from stetline_app.window.jobs.compare.scans.painting import frame_of, paint_frames, paint_picture
from stetline_app.window.shell.controls import button, label
from stetline_app.window.shell.layouts import STRETCH, hbox, vbox
from stetline_app.window.shell.task import Task

FIRST_SIZE = QSize(860, 1000)
ZOOM_STEP, MOST_ZOOM = 1.4, 4.0  # 1 fits the page's width to the window


class ScanPageDialog(QDialog):
    def __init__(self, parent: QWidget, diff: Diff, place: ScanPlace, change: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle((diff.new if place.version == "new" else diff.old).document.name)
        self._sheets, self._place = sheets_of(diff, place.version), place
        self._pages, self._zoom, self._task = sorted(self._sheets), 1.0, Task(self)
        self.page = _FramedPage(diff, place, change)
        self._area = QScrollArea(alignment=Qt.AlignmentFlag.AlignCenter)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._area.setAccessibleName("The scanned page")
        self._area.setWidget(self.page)
        self.caption = label(role="strong")
        self.earlier = button("Previous Page", partial(self._turn, -1))
        self.later = button("Next Page", partial(self._turn, 1))
        smaller = button("Smaller", partial(self._zoom_by, 1 / ZOOM_STEP), "link")
        larger = button("Larger", partial(self._zoom_by, ZOOM_STEP), "link")
        smaller.setShortcut(QKeySequence.StandardKey.ZoomOut)
        larger.setShortcut(QKeySequence.StandardKey.ZoomIn)
        close = button("Close", self.reject)
        close.setDefault(True)
        bar = hbox(self.caption, STRETCH, smaller, larger, 12, self.earlier, self.later, 12, close)
        vbox((self._area, 1), bar, on=self)
        self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self._task.finished.connect(self._show)
        self._task.failed.connect(lambda: self.caption.setText("The page could not be drawn."))
        self.finished.connect(self._task.cancel)
        self._number = place.page - 1
        self._turn(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _turn(self, step: int) -> None:
        at = self._pages.index(self._number) + step
        self._number = self._pages[at]
        self.earlier.setEnabled(at > 0)
        self.later.setEnabled(at + 1 < len(self._pages))
        self._task.start(partial(whole_page, self._sheets[self._number]))

    def _show(self, picture: PagePicture) -> None:
        self.page.picture, self.page.number = picture, self._number + 1
        self.caption.setText(f"Page {self.page.number}")
        self._area.verticalScrollBar().setValue(0)
        self._zoom_by(1)
        self.page.update()

    def _zoom_by(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 1 / ZOOM_STEP**2), MOST_ZOOM)
        self._fit()
        if self.page.picture and self.page.number == self._place.page:
            frame = frame_of(self._place, QRectF(self.page.rect()), self.page.picture.part)
            middle, room = frame.center().toPoint(), self._area.viewport().size() / 2
            self._area.ensureVisible(middle.x(), middle.y(), room.width(), room.height())

    def _fit(self) -> None:
        if picture := self.page.picture:
            width = int(self._area.maximumViewportSize().width() * self._zoom)
            self.page.resize(width, width * picture.height // picture.width)


class _FramedPage(QWidget):
    def __init__(self, diff: Diff, place: ScanPlace, change: int) -> None:
        super().__init__()
        self._changes, self._version, self._chosen = diff.changes, place.version, change
        self.picture: PagePicture | None = None
        self.number = 0  # from 1

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None:
            return
        with QPainter(self) as painter:
            paint_picture(painter, target := QRectF(self.rect()), self.picture)
            for at, change in enumerate(self._changes):
                here = (
                    x for x in change.scan if (x.version, x.page) == (self._version, self.number)
                )
                frames = [frame_of(place, target, self.picture.part) for place in here]
                width = 2.5 if at == self._chosen else 1
                paint_frames(painter, frames, is_doubtful=change.is_doubtful, width=width)

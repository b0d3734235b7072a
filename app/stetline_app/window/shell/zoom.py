"""How large a page is drawn. The jobs share one setting."""

from PySide6.QtCore import QEvent, QObject, Signal

from stetline_app.window.shell.preferences import Preferences

PERCENTS = (50, 67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300)


class Zoom(QObject):
    changed = Signal()
    said = Signal(str)

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._drawn_at = self._percent()
        parent.installEventFilter(self)

    @property
    def factor(self) -> float:
        return self._percent() / 100

    def step(self, steps: int) -> None:
        at = PERCENTS.index(self._percent()) + steps
        self._set(PERCENTS[min(max(at, 0), len(PERCENTS) - 1)])

    def reset(self) -> None:
        self._set(100)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A job that was out of sight catches up with the others."""
        if event.type() == QEvent.Type.Show and self._drawn_at != self._percent():
            self._redraw()
        return False

    def _percent(self) -> int:
        return min(PERCENTS, key=lambda each: abs(each - self._preferences.now.zoom_percent))

    def _set(self, percent: int) -> None:
        self.said.emit(f"Zoom {percent}%")
        self._preferences.change(zoom_percent=percent)
        self._redraw()

    def _redraw(self) -> None:
        self._drawn_at = self._percent()
        self.changed.emit()

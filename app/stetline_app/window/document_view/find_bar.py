"""The bar that finds whole words and phrases on the page, and counts them in each version."""

from PySide6.QtCore import QTimer

from stetline_app.window.document_view.matches import Matches, find, folds_hiding
from stetline_app.window.document_view.page_view import PageView
from stetline_app.window.document_view.rows import Foldable
from stetline_app.window.shell.find_bar import FindBar

TYPING_PAUSE_MS = 180  # so that the page does not unfold for “a” on the way to “assignment”


class PageFindBar(FindBar):
    def __init__(self, page: PageView) -> None:
        super().__init__()
        self._page = page
        self._unfolded: set[Foldable] = set()  # what the search opened, and will close again
        self._at = 0
        self._pause = QTimer(self, interval=TYPING_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self.search)
        self.phrase.textChanged.connect(lambda: self._pause.start())

    def dismiss(self) -> None:
        """The match that the reader stopped at stays open."""
        self._pause.stop()
        page, match = self._page, self._page.emphasis.match
        self._show(Matches(), folds_hiding(page.rows, match) if match else set())
        self._unfolded = set()
        if match is not None:
            page.reveal(match.start)
        self.hide()
        page.setFocus()

    def search(self) -> None:
        self._pause.stop()
        page = self._page
        here = next((box.line for _, box in page.visible_boxes()), 0) if page.position else 0
        matches = find(page.rows, self.phrase.text())
        found = matches.in_order
        self._show(matches, {fold for match in found for fold in folds_hiding(page.rows, match)})
        self._go(next((at for at, match in enumerate(found) if match.start.line >= here), 0))

    def step(self, step: int) -> None:
        if self.isHidden():
            self.summon()
        elif self._pause.isActive():
            self.search()
        else:
            self._go(self._at + step)

    def _show(self, matches: Matches, needed: set[Foldable]) -> None:
        page = self._page
        opened = page.rows.opened
        closing, opening = (self._unfolded & opened) - needed, needed - opened
        self._unfolded = (self._unfolded & needed) | opening
        page.emphasis.matches, page.emphasis.match = matches, None
        page.toggle_folds(closing | opening)
        page.viewport().update()

    def _go(self, at: int) -> None:
        matches, diff = self._page.emphasis.matches, self._page.rows.diff
        if count := len(matches.in_order):
            self._at = at % count
            match = self._page.emphasis.match = matches.in_order[self._at]
            self._page.reveal(match.start)
        if diff.old is diff.new:
            self._report(self._at, count)
        else:
            each = f"   ·   {matches.in_old:,} in the original, {matches.in_new:,} in the revised"
            self._report(self._at, count, each=each, nowhere=" in either version")

"""The threads of comments, each level with its text on the page."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from stetline.comparison.changes.comments import CommentThread
from stetline.comparison.changes.threads import original_threads, word_at
from stetline.export.comparison_comments import with_our_comments
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.linked_page import LinkedPage
from stetline_app.window.document_view.matches import folds_hiding, located
from stetline_app.window.jobs.compare.comments import threads
from stetline_app.window.jobs.compare.comments.card import ThreadCard
from stetline_app.window.jobs.compare.comments.threads import GAP, ThreadKey, key_of
from stetline_app.window.jobs.compare.review.deciding import changes_at
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import announce, button, icon_button
from stetline_app.window.shell.layouts import FLUSH, hbox, vbox

WIDTH = 264
NOWHERE = "Select some words, or click in a sentence, and then add the comment."


class CommentsPane(QFrame):
    """It shows only while there are comments. Its top must be level with the page's."""

    # The chosen thread's words in the revised version, if it has any, and the changes in them.
    pointed = Signal(object, tuple)
    said = Signal(str)

    def __init__(self, page: LinkedPage, state: ReviewState) -> None:
        super().__init__()
        self._page, self._state = page, state
        self.threads: dict[ThreadKey, CommentThread] = {}  # in the page's order
        self.chosen: ThreadKey | None = None
        self._level: ThreadKey | None = None  # the one to which the others give way
        self._cards: dict[ThreadKey, ThreadCard] = {}  # made as they come into view
        self._draft: CommentThread | None = None
        self._slide, self._is_choosing = 0, False
        old, new = state.diff.old.document, state.diff.new.document
        lost = enumerate(original_threads(old, new))
        self._lost = {ThreadKey("original", at): thread for at, thread in lost}
        self._stack = QWidget()
        foot = hbox(margins=(4, 4, 4, 4), spacing=0)
        foot.addWidget(button("New Comment", self.add, "link"))
        foot.addStretch()
        foot.addWidget(icon_button("previous", "Previous comment", partial(self.step, -1)))
        foot.addWidget(icon_button("next", "Next comment", partial(self.step, 1)))
        vbox((self._stack, 1), foot, on=self, margins=FLUSH, spacing=0)
        self.setFixedWidth(WIDTH)
        self.setAccessibleName("Comments")
        self.hide()
        page.moved.connect(self._place)
        page.viewport().installEventFilter(self)
        state.position_changed.connect(self.refresh)

    def refresh(self) -> None:
        state = self._state
        found = with_our_comments(state.diff, state.position).threads
        listed = {key_of(each): each for each in found} | self._lost
        if self._draft is not None:
            listed.setdefault(key_of(self._draft), self._draft)
        if listed == self.threads and not self._cards:
            return
        orders = {key: order for key, each in listed.items() if (order := self._order(each))}
        self.threads = {key: listed[key] for key in sorted(orders, key=orders.__getitem__)}
        for key in self._cards.keys() - self.threads.keys():
            card = self._cards.pop(key)
            card.is_open = False
            if (focus := QApplication.focusWidget()) and card.isAncestorOf(focus):
                self._page.setFocus()
            card.hide()
            card.deleteLater()
        if self.chosen not in self.threads:
            self.chosen = None
        self.setVisible(bool(self.threads))
        self._mark()

    def add(self) -> None:
        """On the selection, or else on the sentence in hand."""
        page, chosen = self._page, self.threads.get(self.chosen) if self.chosen else None
        at = (
            page.selected_range()
            or page.sentence_at()
            or next(iter(chosen.new if chosen else ()), None)
        )
        self._close_editor()
        if at is None or not self._state.can_mark:
            self.said.emit(NOWHERE)
            return
        self._draft = draft = CommentThread(
            (), (word_at(at),), own=len(self._state.position.comments)
        )
        self.refresh()
        self.choose(key_of(draft))
        self._card(key_of(draft)).open_editor()

    def step(self, step: int) -> None:
        """From the chosen thread, or else to the first in view."""
        self._close_editor()
        if not (keys := list(self.threads)):
            self.said.emit("There are no comments.")
        elif self.chosen is None:
            above = sum(self._top(key) < 0 for key in keys)
            self.choose(keys[(above - (step < 0)) % len(keys)])
        else:
            self.choose(keys[(keys.index(self.chosen) + step) % len(keys)])

    def choose(self, key: ThreadKey) -> None:
        if key != self.chosen:
            self._close_editor()
        if (thread := self.threads.get(key)) is None:
            return
        self.chosen = self._level = key
        self._slide, self._is_choosing = 0, True
        self.pointed.emit(next(iter(thread.new), None), self._changes_in(thread))
        self._page.show_place(*thread.places[0])
        self._is_choosing, self._page.emphasis.landed = False, None
        self._mark()
        card = self._card(key)
        card.setFocus()
        self.said.emit(
            f"Comment {list(self.threads).index(key) + 1} of {len(self.threads)}."
            + " Enter writes to the other side." * (key.kind != "original")
        )
        announce(card, card.accessibleName())

    def let_go(self) -> None:
        """Something else is highlighted now."""
        if self.chosen is not None and not self._is_choosing:
            if self._card(self.chosen).isAncestorOf(QApplication.focusWidget() or self):
                self._page.setFocus()
            self._close_editor()
            self.chosen = None
            self._mark()

    def save_typing(self) -> None:
        if self.chosen in self._cards:
            self._cards[self.chosen].keep_typing()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._slide_by(-event.angleDelta().y() // 2):
            QApplication.sendEvent(self._page.viewport(), event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on commented words brings their thread level with them."""
        is_click = event.type() == QEvent.Type.MouseButtonRelease and bool(self.threads)
        if is_click and isinstance(event, QMouseEvent):
            found = self._page.letter_at(event.position())
            for key, thread in self.threads.items() if found else ():
                if found and any(_holds(at, found[1]) for _, at in thread.places):
                    self._level = key
                    self._place()
        return False

    def _changes_in(self, thread: CommentThread) -> tuple[int, ...]:
        if thread.change is not None:
            return (thread.change,)
        sites = self._state.sites
        found = {change for at in thread.new for change in changes_at(sites, at)}
        return tuple(sorted(found.union(*map(sites.in_old.of, thread.old))))

    def _order(self, thread: CommentThread) -> tuple[int, int] | None:
        """None if the page does not hold its text, as when notes are ignored."""
        (side, at), rows = thread.places[0], self._page.rows
        if match := located(rows, side, at):
            return match.start
        return next(((line, 0) for line in rows.drawing_on.get((side, at.paragraph), ())), None)

    def _top(self, key: ThreadKey) -> int:
        side, at = self.threads[key].places[0]
        return (self._page.top_of(at, side) or 0) - GAP

    def _mark(self) -> None:
        for key, card in self._cards.items():
            card.take(self.threads[key], is_chosen=key == self.chosen)
        standing = (t for key, t in self.threads.items() if key.kind != "original")
        current = self.threads[self.chosen].places[0][1] if self.chosen else None
        self._page.show_commented([at for each in standing for _, at in each.places], current)
        self._place()

    def _place(self) -> None:
        if self.isHidden() or self._unfold():
            return
        room = self._stack.height()
        tops = {key: self._top(key) for key in self.threads}
        near = [key for key, top in tops.items() if -room < top < room + 80 or key == self.chosen]
        near.sort(key=tops.__getitem__)
        for key in self._cards.keys() - near:
            self._cards[key].hide()
        if not near:
            return
        width = WIDTH - 2 * GAP
        cards = [self._card(key) for key in near]
        heights = [
            max(card.heightForWidth(width), card.minimumSizeHint().height() * card.is_open)
            for card in cards
        ]
        wanted = [tops[key] for key in near]
        leader = self.chosen or self._level
        if leader in near and -GAP <= tops[leader] < self._page.viewport().height():
            level = near.index(leader)  # As much of it is in view as can be.
            wanted[level] = max(min(wanted[level], room - heights[level]), 0) - self._slide
        else:  # the first whose text is in view
            level = min(sum(top < -GAP for top in wanted), len(near) - 1)
        for at, top in threads.stacked(wanted, heights, level):
            cards[at].setGeometry(GAP, top, width, heights[at])
            cards[at].show()

    def _unfold(self) -> bool:
        """Opens any fold that has closed over one of our comments. The file's are in none."""
        rows = self._page.rows
        ours = (t for key, t in self.threads.items() if key.kind in ("own", "change"))
        matches = filter(None, (located(rows, *each.places[0]) for each in ours))
        hiding = {fold for match in matches for fold in folds_hiding(rows, match)} - rows.opened
        self._page.toggle_folds(hiding)
        return bool(hiding)

    def _slide_by(self, pixels: int) -> bool:
        card = self._cards.get(self.chosen) if self.chosen else None
        spare = max(card.height() - self._stack.height(), 0) if card else 0
        before, self._slide = self._slide, min(max(self._slide + pixels, 0), spare)
        self._place()
        return self._slide != before

    def _card(self, key: ThreadKey) -> ThreadCard:
        if key not in self._cards:
            card = self._cards[key] = ThreadCard(self._stack, key, self.threads[key])
            card.take(self.threads[key], is_chosen=key == self.chosen)
            card.chosen.connect(partial(self.choose, key))
            card.stepped.connect(self.step)
            card.slid.connect(lambda step: self._slide_by(step * self._stack.height() // 2))
            card.dismissed.connect(self._page.setFocus)
            card.written.connect(partial(self._write, card))
            card.resolution_turned.connect(partial(self._turn_resolution, key))
            card.resized.connect(self._show_editor)
        return self._cards[key]

    def _show_editor(self) -> None:
        self._place()
        self._slide_by(1 << 20)

    def _close_editor(self) -> None:
        if self.chosen in self._cards:
            self._cards[self.chosen].close_editor()

    def _write(self, card: ThreadCard, text: str) -> None:
        if not card.is_open:
            self._draft, self._slide = None, 0
        if not text and card.key.kind == "own":
            self.chosen = None  # The next of ours takes its number.
        self._state.change_to(threads.with_words(self._state.position, card.shown_thread, text))
        self.refresh()

    def _turn_resolution(self, key: ThreadKey) -> None:
        state, thread = self._state, self.threads[key]
        was = state.diff.new.document.threads[thread.id][0].is_resolved
        state.change_to(threads.with_resolution_turned(state.position, thread, was=was))


def _holds(at: TextRange, letter: TextRange) -> bool:
    return at.paragraph is letter.paragraph and at.start <= letter.start < at.end

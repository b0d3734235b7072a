"""One contract on screen: the page, and the panel that follows it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QSplitter, QVBoxLayout, QWidget

from stetline.proofreading.finding import LocatedFinding
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.find_bar import PageFindBar
from stetline_app.window.jobs.proofread.commands import ProofreadCommands
from stetline_app.window.jobs.proofread.finding_list import spoken
from stetline_app.window.jobs.proofread.finding_states import FindingStates, identity
from stetline_app.window.jobs.proofread.header import ProofreadHeader
from stetline_app.window.jobs.proofread.marked_page import FindingStrip, MarkedPage
from stetline_app.window.jobs.proofread.panel import ProofreadPanel
from stetline_app.window.jobs.proofread.stored_choices import StoredChoices
from stetline_app.window.jobs.proofread.work import OpenedContract
from stetline_app.window.shell.controls import announce, label

FIRST_WIDTHS = (370, 910)


class ProofreadView(QWidget):
    changed = Signal()  # what can be done has
    said = Signal(str)

    def __init__(
        self, opened: OpenedContract, commands: ProofreadCommands, book: StoredChoices
    ) -> None:
        super().__init__()
        self._commands, self._book = commands, book
        self._stays_put = False
        self.states = FindingStates(opened, book, self)
        self.page = MarkedPage(opened.rows, opened.links, self.states)
        self.page.removeAction(self.page.back)  # The Go menu has its keys.
        self.header = ProofreadHeader(self.states, commands)
        self.panel = ProofreadPanel(self.states)
        self.list = self.panel.findings
        self.find_bar = PageFindBar(self.page)
        self.notices = label(wrap=True)
        self._notice_bar = QFrame()
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._arrange()
        self._connect()
        self.find_bar.hide()
        self.setFocusProxy(self.page)
        self._show_state()

    @property
    def subject(self) -> str:
        return self.states.contract.document.name

    def set_zoom(self, factor: float) -> None:
        self.page.arrange(False, factor)

    def allowed(self) -> dict[QAction, bool]:
        commands, states = self._commands, self.states
        current = self.list.current if self.panel.currentIndex() == 0 else None
        is_open = current is not None and not states.is_dismissed(current)
        return dict.fromkeys(commands.on_finding(), current is not None) | {
            commands.fix: is_open and current is not None and current.fix is not None,
            commands.add_word: is_open and current is not None and current.rule == "spelling",
            commands.undo: states.history.canUndo(),
            commands.redo: states.history.canRedo(),
            commands.no_master: states.master is not None,
            commands.back: self.page.back.isEnabled(),
            commands.next_finding: bool(states.open),
            commands.previous_finding: bool(states.open),
        }

    def step(self, step: int) -> None:
        count, current = len(self.states.open), self.list.current
        listed = self.list.findings[:count]
        wanted = listed.index(current) + step if current in listed else min(step, 0) % count
        self.panel.setCurrentIndex(0)
        self.list.choose(listed[wanted % count])
        self._make_current(listed[wanted % count])
        if not 0 <= wanted < count:
            self.said.emit(
                f"That was the {'last' if step > 0 else 'first'} finding. Starting over."
            )

    def resume_from(self, earlier: "ProofreadView") -> None:
        """The same file, read afresh: keep the chosen fixes, and the finding in hand."""
        self.states.keep_fixes(earlier.states)
        key = earlier.list.current.key if earlier.list.current else None
        if finding := next((each for each in self.states.open if each.key == key), None):
            self.list.choose(finding)

    def act(self, does: Callable[[LocatedFinding], object]) -> None:
        if self.list.current is not None:
            does(self.list.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.find_bar.isVisible():
            self.find_bar.dismiss()
        else:
            super().keyPressEvent(event)

    def _arrange(self) -> None:
        self._notice_bar.setProperty("role", "notice")
        QHBoxLayout(self._notice_bar).addWidget(self.notices)
        reading = QHBoxLayout()
        reading.addWidget(self.page)
        reading.addWidget(FindingStrip(self.page))
        middle = QWidget()
        middle.setMinimumWidth(320)
        above, column = QVBoxLayout(middle), QVBoxLayout(self)
        for layout in (above, column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        above.addWidget(self._notice_bar)
        above.addWidget(self.find_bar)
        above.addLayout(reading, 1)
        self.splitter.addWidget(self.panel)
        self.splitter.addWidget(middle)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes(FIRST_WIDTHS)
        column.addWidget(self.header)
        column.addWidget(self.splitter, 1)

    def _connect(self) -> None:
        self.states.changed.connect(self._refresh)
        self.states.not_saved.connect(self.said)
        self.states.reopened.connect(self._reopen)
        self.states.stepped.connect(self.changed)
        self.list.finding_chosen.connect(self._make_current)
        self.list.master_asked.connect(self._commands.master.trigger)
        self.panel.currentChanged.connect(self.changed)
        self.panel.place_asked.connect(self._show_place)
        self.page.finding_chosen.connect(self._choose_in_place)
        self.page.back.enabledChanged.connect(self.changed)
        self.page.said.connect(self.said)
        for widget, offer in ((self.page, self._page_menu), (self.list, self._list_menu)):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(offer)

    def _refresh(self) -> None:
        self.list.refresh()
        self._show_state()

    def _show_state(self) -> None:
        current, states = self.list.current, self.states
        self.page.mark(current)
        self.header.show_position(self.list.findings.index(current) if current else None)
        self.panel.show_tally(len(self._book.now.rules_off))
        notices = states.report.notices
        self.notices.setText("\n".join(notices))
        self._notice_bar.setVisible(bool(notices))
        self.changed.emit()

    def _make_current(self, finding: LocatedFinding) -> None:
        if not self._stays_put:
            self.page.show_place("new", finding.at)
        self.page.emphasis.landed = None  # It is marked already.
        self._show_state()
        self.said.emit(spoken(finding))
        announce(self, f"{self.header.count.text()}. {spoken(finding)} {finding.sentence}")

    def _choose_in_place(self, finding: LocatedFinding) -> None:
        """A click on a later occurrence must not send the page to the first."""
        self._stays_put = True
        self.panel.setCurrentIndex(0)
        self.list.choose(finding)
        self._stays_put = False

    def _reopen(self, finding: LocatedFinding) -> None:
        for each in self.list.findings:
            if identity(each) == identity(finding):
                self.list.choose(each)

    def _show_place(self, at: TextRange) -> None:
        self.page.show_place("new", at)

    def _page_menu(self, point: QPoint) -> None:
        commands, about = self._commands, []
        if finding := self.page.finding_at(QPointF(point)):
            self._choose_in_place(finding)
            about = commands.on_finding()
        where = self.page.viewport().mapToGlobal(point)
        self._offer([*about, commands.copy, commands.select_all, commands.find], where)

    def _list_menu(self, point: QPoint) -> None:
        self._offer(self._commands.on_finding(), self.list.viewport().mapToGlobal(point))

    def _offer(self, actions: list[QAction], where: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([action for action in actions if action.isEnabled()])
        menu.popup(where)


def view_commands(commands: ProofreadCommands) -> dict[QAction, Callable[[ProofreadView], object]]:
    """Those that need nothing but the view."""
    acts: dict[QAction, Callable[[ProofreadView], object]] = {
        commands.undo: lambda view: view.states.history.undo(),
        commands.redo: lambda view: view.states.history.redo(),
        commands.copy: lambda view: view.page.copy(),
        commands.select_all: lambda view: view.page.select_all(),
        commands.find: lambda view: view.find_bar.summon(),
        commands.find_next: lambda view: view.find_bar.step(1),
        commands.find_previous: lambda view: view.find_bar.step(-1),
        commands.fix: lambda view: view.act(view.states.toggle_fix),
        commands.add_word: lambda view: view.act(view.states.add_word),
        commands.switch_off: lambda view: view.act(view.states.switch_off),
        commands.dismiss: lambda view: view.act(view.states.toggle_dismissed),
        commands.dismiss_kind: lambda view: view.act(view.states.toggle_kind),
        commands.next_finding: lambda view: view.step(1),
        commands.previous_finding: lambda view: view.step(-1),
        commands.back: lambda view: view.page.go_back(),
    }
    for index, action in enumerate(commands.tabs):
        acts[action] = partial(lambda index, view: view.panel.show_tab(index), index)
    return acts

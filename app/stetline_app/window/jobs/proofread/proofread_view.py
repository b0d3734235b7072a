"""One contract on screen: the page, and the panel that follows it."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSplitter, QWidget

from stetline.proofreading.finding import LocatedFinding
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.find_bar import PageFindBar
from stetline_app.window.jobs.life_cycle import JobView
from stetline_app.window.jobs.proofread.finding_list import spoken
from stetline_app.window.jobs.proofread.finding_states import FindingStates, identity
from stetline_app.window.jobs.proofread.header import ProofreadHeader
from stetline_app.window.jobs.proofread.marked_page import FindingStrip, MarkedPage
from stetline_app.window.jobs.proofread.panel import ProofreadPanel
from stetline_app.window.jobs.proofread.work import OpenedContract
from stetline_app.window.shell.controls import announce, label
from stetline_app.window.shell.layouts import FLUSH, hbox, vbox
from stetline_app.window.shell.menus import Commands
from stetline_app.window.shell.preferences import Preferences, packed, unpacked

FIRST_WIDTHS = (370, 910)


class ProofreadView(JobView):
    find_bar: PageFindBar

    def __init__(
        self, opened: OpenedContract, commands: Commands, preferences: Preferences
    ) -> None:
        super().__init__()
        self._commands, self._preferences = commands, preferences
        self._stays_put = False
        self.states = FindingStates(opened, preferences.proofreading, self)
        self.subject, self.history = self.states.contract.document.name, self.states.history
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
    def current(self) -> LocatedFinding | None:
        """The finding that commands act on. There is none while another tab hides the list."""
        return self.list.current if self.panel.currentIndex() == 0 else None

    def set_zoom(self, factor: float) -> None:
        self.page.arrange(False, factor)

    def unsaved(self) -> str:
        return self.states.unsaved()

    def finish(self) -> None:
        self._preferences.change(proofread_layout=packed(self.splitter.saveState()))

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
        """The same file, read afresh: keep the chosen fixes, and the current finding."""
        self.states.keep_fixes(earlier.states)
        key = earlier.list.current.key if earlier.list.current else None
        if finding := next((each for each in self.states.open if each.key == key), None):
            self.list.choose(finding)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.find_bar.isVisible():
            self.find_bar.dismiss()
        else:
            super().keyPressEvent(event)

    def _arrange(self) -> None:
        self._notice_bar.setProperty("role", "notice")
        QHBoxLayout(self._notice_bar).addWidget(self.notices)
        reading = hbox(self.page, FindingStrip(self.page))
        middle = QWidget()
        middle.setMinimumWidth(320)
        vbox(self._notice_bar, self.find_bar, (reading, 1), on=middle, margins=FLUSH, spacing=0)
        self.splitter.addWidget(self.panel)
        self.splitter.addWidget(middle)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes(FIRST_WIDTHS)
        self.splitter.restoreState(unpacked(self._preferences.now.proofread_layout))
        vbox(self.header, (self.splitter, 1), on=self, margins=FLUSH, spacing=0)

    def _connect(self) -> None:
        self.states.changed.connect(self._refresh)
        self.states.not_saved.connect(self.said)
        self.states.reopened.connect(self._reopen)
        self.states.stepped.connect(self.changed)
        self.list.finding_chosen.connect(self._make_current)
        self.list.master_asked.connect(self._commands["master"].trigger)
        self.panel.currentChanged.connect(self.changed)
        self.panel.place_asked.connect(self._show_place)
        self.page.finding_chosen.connect(self._choose_in_place)
        self.page.back.enabledChanged.connect(self.changed)
        self.page.said.connect(self.said)
        self.page.zoom_asked.connect(self.zoom_asked)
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
        self.panel.show_tally(len(self._preferences.proofreading.now.rules_off))
        notices = [*states.contract.document.notices, *states.report.notices]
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
        actions = [self._commands[name] for name in ("copy", "select_all", "find")]
        if finding := self.page.finding_at(QPointF(point)):
            self._choose_in_place(finding)
            actions = self._finding_actions() + actions
        self.offer_menu(actions, self.page.viewport().mapToGlobal(point))

    def _list_menu(self, point: QPoint) -> None:
        self.offer_menu(self._finding_actions(), self.list.viewport().mapToGlobal(point))

    def _finding_actions(self) -> list[QAction]:
        return [each for each in self._commands.menus["F&inding"].actions() if each.isEnabled()]

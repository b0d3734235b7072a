"""One comparison on screen: the page, and the panels that follow it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from stetline.export.comparison_excerpt import change_excerpt
from stetline_app.window.document_view.find_bar import PageFindBar
from stetline_app.window.document_view.linked_page import LinkedPage
from stetline_app.window.document_view.links import links_of_versions
from stetline_app.window.document_view.overview_strip import OverviewStrip
from stetline_app.window.document_view.rows import ViewRows
from stetline_app.window.jobs.compare.comments.pane import CommentsPane
from stetline_app.window.jobs.compare.header import ColumnCaptions, CompareHeader, version_names
from stetline_app.window.jobs.compare.ignoring import IgnoreChoices
from stetline_app.window.jobs.compare.notices import Notices
from stetline_app.window.jobs.compare.resuming import last_reached, still_open
from stetline_app.window.jobs.compare.review.listing import changes_in, spoken
from stetline_app.window.jobs.compare.review.widgets import ReviewWidgets
from stetline_app.window.jobs.life_cycle import JobView
from stetline_app.window.sentence_rules.inspector import Inspector
from stetline_app.window.sentence_rules.rule_choices import RuleChoices
from stetline_app.window.shell.controls import announce
from stetline_app.window.shell.layouts import FLUSH, fill, hbox, vbox
from stetline_app.window.shell.menus import Commands
from stetline_app.window.shell.preferences import Preferences, packed, unpacked

if TYPE_CHECKING:
    from stetline_app.window.jobs.compare.scans.pane import ScanPane

FIRST_WIDTHS = (320, 630, 330)
LEAST_COLUMN = 420  # pixels; the lists give way to the inspector before a column gets narrower


class ComparisonView(JobView):
    find_bar: PageFindBar

    def __init__(
        self,
        parent: QWidget,
        rows: ViewRows,
        commands: Commands,
        ignoring: IgnoreChoices,
        preferences: Preferences,
    ) -> None:
        # Each move to another parent styles a widget's children afresh, so this builds downwards.
        super().__init__(parent)
        self.header = CompareHeader(self, rows.diff, commands, ignoring)
        self._splitter = QSplitter(self, childrenCollapsible=False, handleWidth=1)
        self.diff = rows.diff
        self._commands = commands
        self._preferences = preferences
        self.page = LinkedPage(rows, links={})  # They are found once the review is done.
        self.subject = " → ".join(version_names(self.diff))
        self._zoom = 1.0
        self.notices = Notices(self.diff)
        self.review = ReviewWidgets(self.diff, preferences.folder, commands, self._splitter)
        self.strip = OverviewStrip(self.page)
        self.comments = CommentsPane(self.page, self.review.state)
        self.scan = self._scan_pane()
        self.find_bar = PageFindBar(self.page)
        self._choices = RuleChoices(preferences.rules)
        self.inspector = Inspector(self._choices)
        self._captions = ColumnCaptions(self.page)
        self._arrange()
        self._connect()
        self.comments.refresh()
        self.find_bar.hide()
        self.inspector.hide()
        commands["notices"].setChecked(True)
        self._show_panels()

    def set_zoom(self, factor: float) -> None:
        self._zoom = factor
        self._set_page()

    def unsaved(self) -> str:
        return self.review.unsaved()

    def show_rows(self, rows: ViewRows) -> None:
        inspected = self.page.emphasis.inspected
        if rows.diff is not self.diff:  # under other sentence rules
            self.diff = rows.diff
            rows.opened.update(still_open(self.page.rows, rows))
            rows.refold()
        self.page.show_rows(rows)
        self.page.emphasis.inspected = inspected
        self._inspect()
        if self.find_bar.isVisible():
            self.find_bar.search()

    def go_to(self, change: int) -> None:
        self.review.go_to(change)

    def edit_sentence(self) -> None:
        page = self.page
        is_clicked = page.emphasis.selection is not None
        self.review.edit((page.selected_range() or page.sentence_at()) if is_clicked else None)

    def resume_from(self, earlier: "ComparisonView") -> None:
        """Go to the change that the reader had reached there, or to the last one before it."""
        if (reached := earlier.page.emphasis.change) is None:
            return
        change = last_reached(earlier.diff.changes[: reached + 1], self.diff.changes)
        if change is not None:
            self.go_to(change)

    def copy_change(self) -> None:
        if (change := self.review.current) is None:
            self.said.emit("Choose a change to copy.")
            return
        excerpt, data = change_excerpt(self.diff, change), QMimeData()
        data.setText(excerpt.text)
        data.setHtml(excerpt.html)
        QGuiApplication.clipboard().setMimeData(data)
        self.said.emit("Copied the change with its sentence, in colour for an email.")

    def finish(self) -> None:
        self.review.finish()
        self.page.finding_links.cancel()
        if self.scan:
            self.scan.finish()
        self._preferences.change(panel_layout=packed(self._splitter.saveState()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Not a focus proxy, by which Tab would leap to the page over all that comes before it."""
        self.page.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.inspector.isVisible():
            self._close_inspector()
        elif self.find_bar.isVisible():
            self.find_bar.dismiss()

    def _scan_pane(self) -> "ScanPane | None":
        if not any(change.scan for change in self.diff.changes):
            return None
        from stetline_app.window.jobs.compare.scans.pane import ScanPane

        pane = ScanPane(self.diff)
        pane.chosen.connect(self.go_to)
        return pane

    def _arrange(self) -> None:
        reading = hbox(self.page, self.strip, self.comments)
        if self.scan:
            reading.addWidget(self.scan)
        middle = QWidget(self._splitter)
        middle.setMinimumWidth(320)
        above = vbox(on=middle, margins=FLUSH, spacing=0)
        fill(above, self.review.tracking_bar, self.notices, self.find_bar, self._captions)
        fill(above, (reading, 1), self.review.decision_bar, self.review.editor)
        if not self.diff.changes:
            self.review.decision_bar.hide()
        for panel in (self.review.panel, middle, self.inspector):
            self._splitter.addWidget(panel)
        self._splitter.setStretchFactor(1, 1)
        if not self._splitter.restoreState(unpacked(self._preferences.now.panel_layout)):
            self._splitter.setSizes(FIRST_WIDTHS)
        vbox(self.header, (self._splitter, 1), on=self, margins=FLUSH, spacing=0)

    def _connect(self) -> None:
        commands, page, review = self._commands, self.page, self.review
        review.highlighted.connect(self._highlight)
        review.place_chosen.connect(page.show_place)
        review.panel_needed.connect(self._need_panel)
        review.said.connect(self.said)
        review.typing_finished.connect(page.setFocus)
        review.state.reviewed.connect(self._take_review)
        review.state.position_changed.connect(lambda: page.show_position(review.state.followed))
        review.highlighted.connect(self.comments.let_go)
        review.saving_typing.connect(self.comments.save_typing)
        self.comments.pointed.connect(review.point_at)
        self.comments.said.connect(self.said)
        page.back.enabledChanged.connect(self.changed)
        self.strip.change_chosen.connect(self.go_to)
        self.inspector.close_asked.connect(self._close_inspector)
        self._choices.list_asked.connect(commands["sentence_rules"].trigger)
        self._choices.said.connect(self.said)
        self.notices.close_asked.connect(commands["notices"].toggle)
        page.change_chosen.connect(review.take)
        page.scrolled.connect(self._follow_page)
        page.boundary_chosen.connect(self._inspect)
        page.zoom_asked.connect(self.zoom_asked)
        page.said.connect(self.said)
        page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        page.customContextMenuRequested.connect(self._offer_menu)
        for action in (commands["side_by_side"], commands["show_boundaries"]):
            action.toggled.connect(self._set_page)
        for action in (commands["show_change_list"], commands["notices"], commands["side_by_side"]):
            action.toggled.connect(self._show_panels)

    def _take_review(self) -> None:
        self._show_panels()
        outcome = self.review.state.outcome
        revised = outcome.review.contract if outcome else None
        self.page.show_untracked(outcome.review.untracked if outcome else ())
        self.page.finding_links.start(partial(links_of_versions, self.diff, revised))

    def _show_panels(self) -> None:
        commands = self._commands
        self.review.show_panel(commands["show_change_list"].isChecked())
        if self._is_crowded():
            self.review.panel.hide()
        self.notices.setVisible(commands["notices"].isChecked() and bool(self.notices.notices))

    def _is_crowded(self) -> bool:
        columns = 2 if self._commands["side_by_side"].isChecked() else 1
        room = self.width() - FIRST_WIDTHS[0] - FIRST_WIDTHS[-1]
        room -= 0 if self.comments.isHidden() else self.comments.width()
        room -= self.scan.width() if self.scan else 0
        return not self.inspector.isHidden() and room < columns * LEAST_COLUMN

    def _need_panel(self) -> None:
        self._commands["show_change_list"].setChecked(True)
        if self._is_crowded():
            self._close_inspector()

    def _set_page(self) -> None:
        beside = self._commands["side_by_side"].isChecked()
        self._captions.setVisible(beside)
        self.page.emphasis.show_boundaries = self._commands["show_boundaries"].isChecked()
        self.page.arrange(beside, self._zoom)

    def _highlight(self, should_go: bool) -> None:
        change, emphasis = self.review.current, self.page.emphasis
        emphasis.change, emphasis.also = change, frozenset(changes_in(self.review.chosen))
        if self.scan:
            self.scan.follow(change)
        points = self.review.state.entries
        point = next((at for at, each in enumerate(points) if change in each.changes), None)
        self.header.show_position(point, len(points))
        if should_go or self.review.is_pointed_at:
            emphasis.selection = emphasis.landed = None
        if should_go and change is not None:
            if (place := self.page.rows.arrivals.get(change)) is not None:
                self.page.reveal(place)
            words = spoken(self.review.state.changes, (change,))
            sentence = self.diff.changes[change].sentence
            announce(self, f"{self.header.count.text()}. {words}. {sentence}")
        self.page.viewport().update()
        self.strip.update()

    def _follow_page(self) -> None:
        if self.review.is_held:
            return
        in_view = self.page.visible_changes()
        if in_view and self.page.emphasis.also.isdisjoint(in_view):
            # A move is listed where it arrives, so its old place would send the list far away.
            lines = {box.line for _, box in self.page.visible_boxes()}
            arrivals = self.page.rows.arrivals
            here = [each for each in in_view if each in arrivals and arrivals[each].line in lines]
            # Likewise, a point that is spread through the document is listed at its first change.
            points = self.review.list
            if listed := list(filter(points.lists, here)):
                self.review.take(min(listed, key=lambda c: (points.entry_for(c).lead != c, c)))

    def _inspect(self) -> None:
        if (boundary := self.page.emphasis.inspected) is not None:
            version = self.page.rows.version(boundary.side)
            explanation = version.explain(boundary.paragraph, boundary.end)
            # A rule may have turned the verdict since the click.
            ends = explanation.ends_sentence
            self.page.emphasis.inspected = boundary._replace(ends_sentence=ends)
            self.inspector.explain(explanation)
            self._choices.offer(version.possible_rules(boundary.paragraph, boundary.end))
            self.inspector.show()
            self._show_panels()

    def _close_inspector(self) -> None:
        self.inspector.hide()
        self.page.emphasis.inspected = None
        self._show_panels()
        self.page.viewport().update()
        self.page.setFocus()

    def _offer_menu(self, point: QPoint) -> None:
        names = (
            "edit_sentence",
            "comment",
            "copy",
            "copy_marked",
            "copy_change",
            "select_all",
            "find",
        )
        where = self.page.viewport().mapToGlobal(point)
        self.offer_menu([self._commands[name] for name in names], where)

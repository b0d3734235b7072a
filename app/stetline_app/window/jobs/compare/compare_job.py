"""The Compare job: from the start page, through the work, to the comparison.

The comparison's own widgets are imported only once the window is on screen.
"""

from __future__ import annotations

import gc
from collections.abc import Sequence
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from stetline.document.model import Document
from stetline.document.readable import counted
from stetline_app.samples import is_sample
from stetline_app.window.jobs.compare import work
from stetline_app.window.jobs.compare.pair_page import PairPage, SourcePair, folders_in
from stetline_app.window.jobs.compare.review.clearing import offer_to_clear
from stetline_app.window.jobs.life_cycle import Job
from stetline_app.window.shell.controls import announce
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.task import Task
from stetline_app.window.start.drop_zone import DropZone

if TYPE_CHECKING:
    from stetline.comparison.result import Diff
    from stetline.storage.deals import Deal
    from stetline_app.window.document_view.rows import ViewRows
    from stetline_app.window.jobs.compare.comparison_view import ComparisonView  # noqa: F401
    from stetline_app.window.jobs.compare.deal.deal_page import DealPage
    from stetline_app.window.jobs.compare.exports.static import StaticExports
    from stetline_app.window.jobs.compare.exports.tracked import TrackedExports
    from stetline_app.window.jobs.compare.folders.folders_page import FoldersPage
    from stetline_app.window.jobs.compare.merge.merge_page import MergePage
    from stetline_app.window.jobs.compare.versions.versions_page import VersionsPage


class CompareJob(Job["ComparisonView"]):
    failure_title = "Not compared"
    start: PairPage

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, PairPage(preferences), work.STEPS)
        self.ignoring = self.start.ignoring
        self.versions: VersionsPage | None = None  # made when it is first asked for
        self.deal_page: DealPage | None = None  # likewise
        self.merge_page: MergePage | None = None  # likewise
        self.folders_page: FoldersPage | None = None  # likewise
        self._wanted_change = ""  # the id of one to go to in the coming comparison
        self._folding, self._loading = Task(self), Task(self)
        self._chosen_on: QWidget = self.start  # where the documents on show were chosen
        self._shown: SourcePair | None = None  # The start page may hold others by now.
        self._coming: SourcePair | None = None
        self.start.compare_asked.connect(self.compare)
        self.start.several_asked.connect(self.show_versions)
        self.start.deal_asked.connect(self.new_deal)
        self.start.merge_asked.connect(self.open_merge)
        self.start.deals.chosen.connect(self.open_deal)
        self.start.changed.connect(self._follow_start_page)
        self.ignoring.chosen.connect(self._apply_ignoring)
        preferences.rules.changed.connect(self.refold)
        preferences.rules.not_saved.connect(self.said)
        self._loading.finished.connect(self._load_view)
        self._folding.finished.connect(self._show_folded)
        self._folding.failed.connect(self._report_failure)

    @cached_property
    def tracked_exports(self) -> TrackedExports:
        from stetline_app.window.jobs.compare.exports.tracked import TrackedExports

        return TrackedExports(self, self.preferences, self.saving, self._other_files)

    @cached_property
    def exports(self) -> StaticExports:
        from stetline_app.window.jobs.compare.exports.static import StaticExports

        return StaticExports(self, self.preferences, self.saving, self._other_files)

    def prepare(self) -> None:
        """Load what a first comparison would wait for, while the reader chooses the files."""
        self._loading.start(lambda _: work.load_engine())

    def begin_with(self, old: Path | None, new: Path | None) -> None:
        self.show_page(self.start)
        self.start.hold(old, new)
        self.compare()

    def take_files(self, paths: list[Path]) -> None:
        for page in (self.versions, self.deal_page, self.merge_page):
            if page and self.is_showing(page):
                page.take_files(paths)
                return
        self.show_page(self.start)
        self.start.take_files(paths)

    def browse(self, zone: DropZone) -> None:
        """Cancelling the file dialog leaves the comparison on show."""
        if self.start.browse(zone):
            self.show_page(self.start)

    def choose_documents(self) -> None:
        self.show_page(self._chosen_on)

    def can_compare(self) -> bool:
        is_ready = self.is_showing(self.start) and self.start.sources is not None
        return is_ready or self.is_showing(self.view, self.versions)

    def compare(self) -> None:
        if self.versions and self.is_showing(self.versions):
            self.versions.compare(afresh=True)
        elif sources := self._shown if self.is_showing(self.view) else self.start.sources:
            self._read(sources)

    def swap(self) -> None:
        if self.is_showing(self.view):
            self._compare_again(swapped=True)
        else:
            self.start.swap()

    def refold(self) -> None:
        if self.view is not None:
            self._folding.start(partial(work.fold, self.view.diff, self._choices()))

    def show_context(self, sentences: int) -> None:
        self.preferences.change(context_sentences=sentences)
        self.commands["changes_only"].setChecked(True)
        self.refold()

    def show_versions(self, dropped: Sequence[Path] = ()) -> None:
        """Several versions: those dropped, or else the files that are on show or chosen."""
        if self.versions is None:
            from stetline_app.window.jobs.compare.versions.versions_page import VersionsPage

            self.versions = VersionsPage(self.ignoring, self.passwords, self._choices)
            self.versions.open_asked.connect(lambda base, version: self._read((base, version)))
            self.versions.leave_asked.connect(lambda: self.show_page(self.start))
            self.versions.deal_asked.connect(lambda: self.new_deal(self._version_files()))
            self.addWidget(self.versions)
        if dropped:
            self.versions.version_list.hold(dropped[0], dropped[1:])
        elif self.is_showing(self.view) and self._shown:
            self.versions.begin_with(*self._shown)
        elif self.is_showing(self.start):
            self.versions.begin_with(self.start.original.source, self.start.revised.source)
        self.show_page(self.versions)

    def show_folders(self, old: Path, new: Path) -> None:
        if self.folders_page is None:
            from stetline_app.window.jobs.compare.folders.folders_page import FoldersPage

            self.folders_page = FoldersPage(self.ignoring, self.passwords, self._choices)
            self.folders_page.open_asked.connect(lambda was, now: self._read((was, now)))
            self.folders_page.leave_asked.connect(lambda: self.show_page(self.start))
            self.addWidget(self.folders_page)
        self.folders_page.hold(old, new)
        self.show_page(self.folders_page)

    def new_deal(self, paths: Sequence[Path] = ()) -> None:
        """Of these versions, or else of the files on show or chosen, if no deal has those."""
        own = self._own_files()
        is_taken = len(own) == 2 and self.start.deals.is_round(*own)
        self.open_deal(None).begin_with(paths or ([] if is_taken else own))

    def open_deal(self, deal: Deal | None) -> DealPage:
        if self.deal_page is None:
            from stetline_app.window.jobs.compare.deal.deal_page import DealPage

            self.deal_page = DealPage(self.preferences.folder, self.passwords, self._choices)
            self.deal_page.open_asked.connect(self._open_round)
            self.deal_page.leave_asked.connect(lambda: self.show_page(self.start))
            self.addWidget(self.deal_page)
        self.deal_page.state.hold(deal)
        self.show_page(self.deal_page)
        return self.deal_page

    def open_merge(self) -> None:
        own = self._own_files()
        if self.merge_page is None:
            from stetline_app.window.jobs.compare.merge.merge_page import MergePage

            self.merge_page = MergePage(self.preferences, self.passwords, self.saving)
            self.merge_page.closed.connect(lambda: self.show_page(self.start))
            self.addWidget(self.merge_page)
        self.show_page(self.merge_page)
        self.merge_page.start(own[0] if own else None, own[1:])

    def unsaved(self) -> str:
        merging = self.merge_page.unsaved() if self.merge_page else ""
        return " ".join(filter(None, (super().unsaved(), merging)))

    def offer_to_clear_reviews(self) -> None:
        def forget(count: int) -> None:
            if self.view is not None:
                self.view.review.state.forget()
            if self.deal_page is not None:
                self.deal_page.state.hold(None)
            self.start.deals.refresh()
            self.said.emit(f"Cleared {counted(count, 'stored review')}.")

        offer_to_clear(self, self.preferences.folder, forget)

    def show_page(self, page: QWidget) -> None:
        if self.is_showing(page) and page.isVisible():
            return
        super().show_page(page)
        if self.view and page is self.view:
            self.ignoring.follow_files(self._shown or ())
            self.ignoring.follow(self.view.diff.ignoring)
        elif self.versions and page is self.versions:
            self.versions.compare()
        elif self.deal_page and page is self.deal_page:
            self.deal_page.state.follow()
        elif page is self.start:
            self.start.deals.refresh()

    def present(self, rows: ViewRows) -> None:
        from stetline_app.window.jobs.compare.comparison_view import ComparisonView

        self._folding.cancel()
        self.discard(earlier := self.view)
        is_same_pair, self._shown = self._coming == self._shown, self._coming
        view = ComparisonView(self, rows, self.commands, self.ignoring, self.preferences)
        self.show_view(view)
        if self._came_from is not earlier:
            self._chosen_on = self._came_from
        elif earlier is not None and is_same_pair:
            view.resume_from(earlier)
        if self._shown:
            self.start.hold(*self._shown)
        diff = rows.diff
        for index, change in enumerate(diff.changes):
            if change.id == self._wanted_change:
                QTimer.singleShot(0, view, partial(view.go_to, index))
        if diff.new.rules != self.preferences.rules.now:  # They changed during the work.
            self.refold()
        outcome = counted(len(diff.changes), "change") if diff.changes else "No differences"
        announce(self, " ".join([f"{outcome}.", *diff.notices]))
        # Apart from building the view, so that the page does not wait for the disk.
        paths = (diff.old.document.path, diff.new.document.path)
        QTimer.singleShot(0, self, partial(self.remember_files, *paths))
        view.review.state.begin()

    def finish(self) -> None:
        self._loading.wait()
        super().finish()

    def _show_folded(self, rows: ViewRows) -> None:
        if self.view is not None:
            self.view.show_rows(rows)

    def _load_view(self) -> None:
        import_module("stetline_app.window.jobs.compare.comparison_view")
        # The modules' own objects live for good; searching them for cycles stalls the window.
        gc.freeze()

    def _choices(self) -> work.CompareChoices:
        now, rules = self.preferences.now, self.preferences.rules.now
        return work.CompareChoices(now, rules, self.ignoring.now, self.passwords.known)

    def _version_files(self) -> list[Path]:
        return self.versions.version_list.files if self.versions else []

    def _own_files(self) -> list[Path]:
        """Those on show, or else those chosen on the start page, but for the samples."""
        zones = (self.start.original.source, self.start.revised.source)
        held = self._shown or () if self.is_showing(self.view) else zones
        return [each for each in held if isinstance(each, Path) and not is_sample(each)]

    def _other_files(self) -> list[Path]:
        reported = self.folders_page.files if self.folders_page else []
        return [*self._version_files(), *reported, *self.start.deals.files_to_keep()]

    def add_reply(self, diff: Diff, reply: Path) -> None:
        if answered := diff.new.document.path:
            self.start.deals.add_reply(answered, reply, self.said.emit)

    def _open_round(self, old: Path, new: Path, change_id: str) -> None:
        self._read((old, new), change_id)

    def _read(self, sources: SourcePair, change_id: str = "") -> None:
        if folders := folders_in(sources):
            self.show_folders(*folders)
            return
        self.ignoring.follow_files(sources)
        self._compare(sources, sources)
        self._wanted_change = change_id

    def _compare_again(self, *, swapped: bool = False) -> None:
        """From the documents as they were read: the files may have changed or gone since."""
        if self.view is not None and self._shown is not None:
            old, new = self.view.diff.old.document, self.view.diff.new.document
            if swapped:
                self._compare((new, old), self._shown[::-1])
            else:
                self._compare((old, new), self._shown)

    def _compare(self, pair: SourcePair | tuple[Document, Document], sources: SourcePair) -> None:
        def begin() -> None:
            self._coming = sources
            comparing = partial(work.compare, pair[0], pair[1], choices)
            self.run(comparing, retry=partial(self._read, sources))

        self._wanted_change = ""
        choices = self._choices()._replace(old_was_sent=self.start.deals.is_round(*sources))
        self.ask_if_unsaved(begin)

    def _leave_work(self, *, failed: bool = False) -> None:
        """A failure is shown where the files can be chosen again."""
        lists = (self.versions, self.deal_page, self.folders_page)
        is_for_start = failed and self._came_from not in lists
        self.show_page(self.start if is_for_start else self._came_from)

    def _follow_start_page(self) -> None:
        self.commands.enable()
        if self.is_showing(self.start):
            self.ignoring.leave_for([self.start.original.source, self.start.revised.source])

    def _apply_ignoring(self) -> None:
        if self.versions and self.is_showing(self.versions):
            self.ignoring.bind_to(self._version_files())
            self.versions.compare()
        elif self.is_showing(self.view):
            self.ignoring.bind_to(self._shown or ())
            self._compare_again()
        else:
            self.ignoring.bind_to(self.start.sources or ())

"""What each command does to the comparison that is on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from stetline.review.decisions import Decision
from stetline_app.window.jobs.compare.commands import CompareCommands
from stetline_app.window.jobs.compare.comparison_view import ComparisonView
from stetline_app.window.jobs.compare.exports import Exports

Acts = dict[QAction, Callable[[ComparisonView], object]]


def acts_on_view(commands: CompareCommands, exports: Exports) -> Acts:
    return _reading(commands) | _reviewing(commands) | _exporting(commands, exports)


def _reading(commands: CompareCommands) -> Acts:
    return {
        commands.copy: lambda view: view.page.copy(),
        commands.copy_marked: lambda view: view.page.copy(marked=True),
        commands.copy_change: ComparisonView.copy_change,
        commands.select_all: lambda view: view.page.select_all(),
        commands.find: lambda view: view.find_bar.summon(),
        commands.find_next: lambda view: view.find_bar.step(1),
        commands.find_previous: lambda view: view.find_bar.step(-1),
        commands.close_folds: lambda view: view.page.toggle_folds(view.page.rows.opened),
        commands.next_change: lambda view: view.review.step(1),
        commands.previous_change: lambda view: view.review.step(-1),
        commands.next_boundary: lambda view: view.page.step_boundary(1),
        commands.previous_boundary: lambda view: view.page.step_boundary(-1),
        commands.back: lambda view: view.page.go_back(),
    }


def _reviewing(commands: CompareCommands) -> Acts:
    def decide(decision: Decision, view: ComparisonView) -> None:
        view.review.decide(decision)

    def show_tab(index: int, view: ComparisonView) -> None:
        view.review.show_tab(index)

    review = commands.review
    return {
        **{action: partial(decide, decision) for decision, action in review.decisions.items()},
        **{action: partial(show_tab, index) for index, action in enumerate(review.tabs)},
        review.note: lambda view: view.review.write_note(),
        review.next_undecided: lambda view: view.review.step_to_undecided(),
        review.accept_listed: lambda view: view.review.accept_listed(),
        review.undo: lambda view: view.review.undo(),
        review.redo: lambda view: view.review.undo(redo=True),
        review.filter: lambda view: view.review.offer_filters(),
    }


def _exporting(commands: CompareCommands, exports: Exports) -> Acts:
    def table(suffix: str, view: ComparisonView) -> None:
        view.review.decision_bar.save_note()  # A menu opens without ending the typing.
        exports.table(view.review.state, suffix)

    return {
        commands.word_redline: lambda view: exports.redline(view.diff),
        commands.counter_draft: lambda view: exports.counter_draft(view.diff, view.review.state),
        commands.word_table: partial(table, ".docx"),
        commands.csv_table: partial(table, ".csv"),
        commands.whole_pdf: lambda view: exports.pdf(view.diff, changes_only=False),
        commands.changes_pdf: lambda view: exports.pdf(view.diff, changes_only=True),
        commands.web_page: lambda view: exports.web_page(view.diff),
        commands.print_pages: lambda view: exports.print_pages(view.diff),
    }

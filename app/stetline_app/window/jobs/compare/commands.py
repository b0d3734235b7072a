"""The Compare job's commands, with their words, their keys and their places in the menus."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from stetline_app.window.jobs.compare.ignoring import IgnoreChoices
from stetline_app.window.jobs.compare.review.commands import ReviewCommands
from stetline_app.window.shell.job import Keys, MenuEntry, fill_menu, grouped, make_action
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.reading_commands import CONFIRMING, EXPORTING, ReadingCommands

KEY_HELP = """\
On the page
Up, Down, Page Up, Page Down, Home, End: scroll
Left, Right: go to the previous or next fold or move
Ctrl+Left, Ctrl+Right: go to the previous or next defined term or reference
Enter: open or close that fold, or follow that move, term or reference
Alt+Left: go back from a term or reference
Shift and an arrow: select by word or by paragraph

Working through the changes
J, K, U: go to the next, the previous or the next undecided change
A, R, D: accept, reject or discuss it; the same key again takes that back
N: write a note, then Enter
C: copy the change for an email"""
CONTEXTS = {0: "&None", 1: "&1 sentence", 2: "&2 sentences", 3: "&3 sentences", 5: "&5 sentences"}


class CompareCommands(ReadingCommands):
    def __init__(self, owner: QWidget, preferences: Preferences) -> None:
        super().__init__(owner, preferences)
        self._owner, self._preferences = owner, preferences
        settings, action = preferences.now, partial(make_action, owner)
        self.ignoring = IgnoreChoices(owner)
        self.review = ReviewCommands(owner, settings)
        self._on_comparison = self.review.on_comparison()
        self._on_comparison += [self.copy, self.select_all, *self.finding, *self.zooming]

        self.new = action("&New Comparison", Keys.New)
        self.open_original = action("&Open Original…", Keys.Open)
        self.open_revised = action("Open &Revised…", "Ctrl+Shift+O")
        self.samples = action("&Try the Samples")
        self.several = action("Compare Several &Versions", "Ctrl+Shift+N")
        self.swap = action("S&wap Versions")
        self.compare = action("&Compare", *CONFIRMING, "F5")
        self.sentence_rules = action("Sentence &Rules…")

        on = self._when_comparing
        self.documents = on("Choose &Documents", "Ctrl+D")
        self.copy_marked = on("Copy with Changes &Marked", "Ctrl+Shift+C")
        self.copy_change = on("Copy This C&hange", "C")

        self.redline = on("&Redline", "Ctrl+1", checked=not settings.side_by_side)
        self.side_by_side = on("&Side by Side", "Ctrl+2", checked=settings.side_by_side)
        modes = QActionGroup(owner)
        modes.addAction(self.redline)
        modes.addAction(self.side_by_side)
        self.changes_only = on("Changes &Only", "Ctrl+Shift+H", checked=settings.changes_only)
        self.context = QMenu("Conte&xt Around Changes", owner)
        self.contexts = QActionGroup(owner)
        for sentences, words in CONTEXTS.items():
            choice = on(words, checked=sentences == settings.context_sentences)
            choice.setData(sentences)
            self.context.addAction(self.contexts.addAction(choice))
        self.close_folds = on("Close All Fol&ds")
        self.boundaries = on("Sentence &Boundaries", "Ctrl+B", checked=settings.show_boundaries)
        self.change_list = on("Change &List", "Ctrl+L", checked=settings.show_change_list)
        self.notices = on("&Notices", checked=True)

        self.next_change = on("&Next Change", "F8", "Alt+Down", "J")
        self.previous_change = on("&Previous Change", "Shift+F8", "Alt+Up", "K")
        self.next_boundary = on("Next Sentence &Boundary", "Ctrl+]")
        self.previous_boundary = on("Previous Sentence B&oundary", "Ctrl+[")
        self.back = on("B&ack from a Term or Reference")  # The page itself has the key.
        self._add_exports()
        self._remember_choices()

    def set_comparing(self, comparing: bool) -> None:
        for action in self._on_comparison:
            action.setEnabled(comparing)

    def menus(self) -> dict[str, list[MenuEntry]]:
        return {
            "&File": grouped(
                [self.new, self.open_original, self.open_revised, self.recent, self.samples],
                [self.documents, self.swap, self.compare, self.several],
                [self.export, self.print_pages],
            ),
            "&Edit": grouped(
                [self.review.undo, self.review.redo],
                [self.copy, self.copy_marked, self.copy_change, self.paste, self.select_all],
                self.finding,
                [self.sentence_rules],
            ),
            "&View": grouped(
                [self.redline, self.side_by_side],
                [self.changes_only, self.context, self.close_folds],
                [self.ignoring.menu],
                [self.boundaries, self.change_list, self.notices],
                self.zooming,
            ),
            "&Review": self.review.menu(),
            "&Go": grouped(
                [self.next_change, self.previous_change],
                [self.next_boundary, self.previous_boundary],
                [self.back],
            ),
        }

    def _remember_choices(self) -> None:
        for action, setting in (
            (self.side_by_side, "side_by_side"),
            (self.changes_only, "changes_only"),
            (self.boundaries, "show_boundaries"),
            (self.change_list, "show_change_list"),
            (self.review.weightiest_first, "weightiest_first"),
        ):
            action.toggled.connect(partial(self._remember, setting))
        self.contexts.triggered.connect(self._set_context)

    def _remember(self, setting: str, value: bool) -> None:
        self._preferences.change(**{setting: value})

    def _set_context(self, choice: QAction) -> None:
        self._preferences.change(context_sentences=choice.data())
        self.changes_only.setChecked(True)

    def _add_exports(self) -> None:
        on = self._when_comparing
        self.word_redline = on("&Word Redline…", *EXPORTING)
        self.counter_draft = on("&Counter-Draft…", "Ctrl+Shift+E")
        self.word_table = on("&Table of Changes…")
        self.csv_table = on("Table of Changes as CS&V…")
        self.whole_pdf = on("&PDF of the Whole Redline…")
        self.changes_pdf = on("PDF of the Changed &Sentences…")
        self.web_page = on("We&b Page…")
        self.print_pages = on("Pr&int…", Keys.Print)
        self.export = QMenu("&Export", self._owner)
        self._on_comparison.append(self.export.menuAction())
        entries = grouped(
            [self.word_redline, self.counter_draft],
            [self.word_table, self.csv_table],
            [self.whole_pdf, self.changes_pdf, self.web_page],
            [self.print_pages],
        )
        fill_menu(self.export, entries)

    def _when_comparing(
        self, words: str, *keys: Keys | str, checked: bool | None = None
    ) -> QAction:
        action = make_action(self._owner, words, *keys)
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        self._on_comparison.append(action)
        return action

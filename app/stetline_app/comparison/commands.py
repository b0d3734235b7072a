"""The Compare job's commands, with their words, their keys and their places in the menus."""

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from stetline.storage.settings import Settings
from stetline_app.shell.job import MenuEntry

Keys = QKeySequence.StandardKey
CONTEXTS = {0: "&None", 1: "&1 sentence", 2: "&2 sentences", 3: "&3 sentences", 5: "&5 sentences"}


class Commands:
    def __init__(self, owner: QWidget, settings: Settings) -> None:
        self._owner = owner
        self._on_comparison: list[QAction] = []

        self.new = self._action("&New Comparison", Keys.New)
        self.open_original = self._action("&Open Original…", Keys.Open)
        self.open_revised = self._action("Open &Revised…", "Ctrl+Shift+O")
        self.recent = QMenu("Recent &Files", owner)
        self.samples = self._action("&Try the Samples")
        self.swap = self._action("S&wap Versions")
        self.compare = self._action("&Compare", "Ctrl+Return", "F5")
        self.paste = self._action("&Paste", Keys.Paste)
        self.sentence_rules = self._action("Sentence &Rules…")

        on = self._when_comparing
        self.documents = on("Choose &Documents", "Ctrl+D")
        self.export = on("&Export…", "Ctrl+E")
        self.copy = on("&Copy", Keys.Copy)
        self.copy_marked = on("Copy with Changes &Marked", "Ctrl+Shift+C")
        self.select_all = on("Select &All", Keys.SelectAll)
        self.find = on("&Find…", Keys.Find)
        self.find_next = on("Find &Next", Keys.FindNext)
        self.find_previous = on("Find Pre&vious", Keys.FindPrevious)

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
        self.formatting = on("&Formatting Changes", checked=settings.show_formatting)
        self.boundaries = on("Sentence &Boundaries", "Ctrl+B", checked=settings.show_boundaries)
        self.change_list = on("Change &List", "Ctrl+L", checked=settings.show_change_list)
        self.notices = on("&Notices", checked=True)
        self.zoom_in = on("Zoom &In", Keys.ZoomIn, "Ctrl+=")
        self.zoom_out = on("Zoom O&ut", Keys.ZoomOut)
        self.actual_size = on("&Actual Size", "Ctrl+0")

        self.next_change = on("&Next Change", "F8", "Alt+Down")
        self.previous_change = on("&Previous Change", "Shift+F8", "Alt+Up")
        self.next_boundary = on("Next Sentence &Boundary", "Ctrl+]")
        self.previous_boundary = on("Previous Sentence B&oundary", "Ctrl+[")

    def set_comparing(self, comparing: bool) -> None:
        for action in self._on_comparison:
            action.setEnabled(comparing)

    def menus(self) -> dict[str, list[MenuEntry]]:
        def grouped(*groups: list[MenuEntry]) -> list[MenuEntry]:
            return [entry for group in groups for entry in (None, *group)][1:]

        return {
            "&File": grouped(
                [self.new, self.open_original, self.open_revised, self.recent, self.samples],
                [self.documents, self.swap, self.compare],
                [self.export],
            ),
            "&Edit": grouped(
                [self.copy, self.copy_marked, self.paste, self.select_all],
                [self.find, self.find_next, self.find_previous],
                [self.sentence_rules],
            ),
            "&View": grouped(
                [self.redline, self.side_by_side],
                [self.changes_only, self.context, self.close_folds],
                [self.formatting, self.boundaries, self.change_list, self.notices],
                [self.zoom_in, self.zoom_out, self.actual_size],
            ),
            "&Go": grouped(
                [self.next_change, self.previous_change],
                [self.next_boundary, self.previous_boundary],
            ),
        }

    def _action(self, words: str, *keys: Keys | str) -> QAction:
        action = QAction(words, self._owner)
        sequences: list[QKeySequence] = []
        for key in keys:
            found = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            sequences += [sequence for sequence in found if sequence not in sequences]
        action.setShortcuts(sequences)
        return action

    def _when_comparing(
        self, words: str, *keys: Keys | str, checked: bool | None = None
    ) -> QAction:
        action = self._action(words, *keys)
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        self._on_comparison.append(action)
        return action

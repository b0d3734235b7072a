"""Builds menus. One call gives a command its words, its effect, its keys and when it is enabled."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

Keys = QKeySequence.StandardKey
V = TypeVar("V")


class Commands:
    """The menus of a job or of the window. A button finds its command by name: commands["find"]."""

    def __init__(self, owner: QWidget) -> None:
        self.owner = owner
        self.menus: dict[str, QMenu] = {}  # by title
        self.submenus: dict[str, QMenu] = {}  # by name
        self.named: dict[str, QAction] = {}
        self.conditions: dict[QAction, Callable[[], bool]] = {}

    def __getitem__(self, name: str) -> QAction:
        return self.named[name]

    def menu(self, title: str, view_on_show: Callable[[], V | None]) -> "MenuBuilder[V]":
        self.menus[title] = QMenu(title, self.owner)
        return MenuBuilder(self, self.menus[title], view_on_show)

    def enable(self) -> None:
        for action, condition in self.conditions.items():
            action.setEnabled(condition())


class MenuBuilder(Generic[V]):
    """Commands stand in the menu in the order in which they are added."""

    def __init__(self, commands: Commands, menu: QMenu, view: Callable[[], V | None]) -> None:
        self._commands, self._menu, self._view = commands, menu, view

    def add(
        self,
        words: str,
        does: Callable[[], object],
        *keys: Keys | str,
        name: str = "",
        when: Callable[[], bool] | None = None,
    ) -> QAction:
        action = QAction(words, self._commands.owner)
        bound = (
            [QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys
        )
        action.setShortcuts(list(dict.fromkeys(each for found in bound for each in found)))
        action.triggered.connect(lambda: does())
        if name:
            self._commands.named[name] = action
        return self._place(action, when)

    def on_view(
        self,
        words: str,
        does: Callable[[V], object],
        *keys: Keys | str,
        name: str = "",
        when: Callable[[V], object] = lambda _: True,
    ) -> QAction:
        """A command on the document, which is enabled only while that is on show."""
        return self.add(
            words,
            lambda: (view := self._view()) is not None and does(view),
            *keys,
            name=name,
            when=lambda: (view := self._view()) is not None and bool(when(view)),
        )

    def switch(self, words: str, *keys: Keys | str, name: str = "", checked: bool) -> QAction:
        """A command with a tick, which the view follows by the command's name."""
        action = self.on_view(words, lambda _: None, *keys, name=name)
        action.setCheckable(True)
        action.setChecked(checked)
        return action

    def submenu(
        self, title: str, name: str, when: Callable[[], bool] | None = None
    ) -> "MenuBuilder[V]":
        menu = self._commands.submenus[name] = QMenu(title, self._commands.owner)
        self.include(menu, when)
        return MenuBuilder(self._commands, menu, self._view)

    def include(self, entry: QMenu | QAction, when: Callable[[], bool] | None = None) -> None:
        self._place(entry.menuAction() if isinstance(entry, QMenu) else entry, when)

    def separate(self) -> None:
        self._menu.addSeparator()

    def _place(self, action: QAction, when: Callable[[], bool] | None) -> QAction:
        self._menu.addAction(action)
        if when is not None:
            self._commands.conditions[action] = when
        return action

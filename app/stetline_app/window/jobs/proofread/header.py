"""The bar above the contract."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from stetline.document.readable import counted
from stetline_app.window.jobs.proofread.finding_states import FindingStates
from stetline_app.window.shell.controls import (
    ElidedLabel,
    action_button,
    button,
    icon_button,
    label,
    plain_tip,
)
from stetline_app.window.shell.layouts import STRETCH, fill, hbox
from stetline_app.window.shell.menus import Commands


class ProofreadHeader(QFrame):
    def __init__(self, states: FindingStates, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._states = states
        document = states.contract.document
        name = ElidedLabel(document.name, "strong")
        name.setToolTip(plain_tip(str(document.path or document.name)))
        self.master = ElidedLabel(role="muted")
        self._drop = icon_button("close", "Check without the master", commands["no_master"].trigger)
        self._choose = button("Check against a master…", commands["master"].trigger, "link")
        self._choose.setToolTip("Take defined terms from the agreement that this one belongs to.")
        self.count = label()
        self.count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.count.setMinimumWidth(self.fontMetrics().horizontalAdvance(" 999 findings "))

        row = hbox(on=self, margins=(8, 7, 12, 7), spacing=0)
        fill(row, action_button(commands["new"], "back"), 4, name, 10)
        fill(row, self.master, self._drop, self._choose, STRETCH, 12)
        fill(row, action_button(commands["previous"], "previous"), self.count)
        fill(row, action_button(commands["next"], "next"), 12)
        fill(row, action_button(commands["find"], "find"), 8)
        fill(row, button("Checks…", commands["choices"].trigger), 8)
        row.addWidget(button("Export…", commands["export"].trigger))

    def show_position(self, position: int | None) -> None:
        total, master = len(self._states.open), self._states.master
        is_open = position is not None and position < total
        self.count.setText(
            f"{(position or 0) + 1:,} of {total:,}" if is_open else counted(total, "finding")
        )
        self.master.setText(f"with the terms of {master.document.name}" if master else "")
        self._drop.setVisible(master is not None)
        self._choose.setVisible(master is None)

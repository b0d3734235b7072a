"""The bar above the contract."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout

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

        row = QHBoxLayout(self)
        row.setContentsMargins(8, 7, 12, 7)
        row.setSpacing(0)
        row.addWidget(action_button(commands["new"], "back"))
        row.addSpacing(4)
        row.addWidget(name)
        row.addSpacing(10)
        for part in (self.master, self._drop, self._choose):
            row.addWidget(part)
        row.addStretch()
        row.addSpacing(12)
        row.addWidget(action_button(commands["previous"], "previous"))
        row.addWidget(self.count)
        row.addWidget(action_button(commands["next"], "next"))
        row.addSpacing(12)
        row.addWidget(action_button(commands["find"], "find"))
        row.addSpacing(8)
        row.addWidget(button("Checks…", commands["choices"].trigger))
        row.addSpacing(8)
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

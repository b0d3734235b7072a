"""A contract's findings, and what the reader has done about each. Every step can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from stetline.api.proofreading import RULES
from stetline.document.model import Paragraph
from stetline.document.readable import counted, quoted
from stetline.proofreading.finding import LocatedFinding, Severity
from stetline.storage.proofreading import ProofreadingChoices
from stetline.storage.unexported import fix_names
from stetline_app.window.jobs.proofread.work import CheckedContract, OpenedContract
from stetline_app.window.shell.stored_choices import StoredChoices, WriteQueue
from stetline_app.window.shell.undoing import UndoStep

TITLES = {rule.id: rule.title for rule in RULES}
DISMISSED = "Dismissed"

# A finding is made anew by each check; this stays the same.
Identity = tuple[str, Paragraph, int]


class FindingGroup(NamedTuple):
    title: str
    findings: list[LocatedFinding]


def identity(finding: LocatedFinding) -> Identity:
    return finding.key, finding.paragraph, finding.start


class FindingStates(QObject):
    changed = Signal()
    stepped = Signal()  # something was done or undone
    reopened = Signal(object)  # the finding that Undo or Restore brought back
    not_saved = Signal(str)

    def __init__(
        self, opened: OpenedContract, choices: StoredChoices[ProofreadingChoices], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.report, self.master = opened.checked
        self.contract = self.report.contract
        self.history = QUndoStack(self)
        # Relayed, because the stack also signals while it is being destroyed.
        self.history.indexChanged.connect(self.stepped)
        self._choices = choices
        self._file, self._writes = opened.fixes_file, WriteQueue("The fixes that you chose")
        self._names: dict[Identity, str] = {}
        self._name_fixes()
        self._fixes = opened.fixes
        self._exported: set[Identity] = set()
        self._dismissed = choices.now.dismissed_in(self.contract)
        choices.changed.connect(self._take_dismissals)

    @property
    def open(self) -> list[LocatedFinding]:
        """In reading order."""
        return [finding for finding in self.report.findings if not self.is_dismissed(finding)]

    @property
    def fixed(self) -> list[LocatedFinding]:
        return [finding for finding in self.open if self.is_fixed(finding)]

    def unsaved(self) -> str:
        trouble = self._writes.retry()
        return "" if self._exported.issuperset(map(identity, self.fixed)) else trouble

    def note_export(self, fixed: Iterable[LocatedFinding]) -> None:
        self._exported = set(map(identity, fixed))

    def is_dismissed(self, finding: LocatedFinding) -> bool:
        return finding.key in self._dismissed

    def is_fixed(self, finding: LocatedFinding) -> bool:
        return bool(finding.fixable) and self._names_of(finding) <= self._fixes

    def groups(self) -> list[FindingGroup]:
        """By kind, the worst first, and last of all what was dismissed."""
        by_rule = defaultdict(list)
        for finding in sorted(self.open, key=_badness):
            by_rule[finding.rule].append(finding)
        order = sorted(
            by_rule, key=lambda rule: (_badness(by_rule[rule][0]), list(TITLES).index(rule))
        )
        groups = [FindingGroup(TITLES[rule], by_rule[rule]) for rule in order]
        dismissed = list(filter(self.is_dismissed, self.report.findings))
        return [*groups, FindingGroup(DISMISSED, dismissed)] if dismissed else groups

    def tally(self) -> str:
        found = [finding.severity for finding in self.open]
        counts = [counted(found.count(each), each.value) for each in Severity if each in found]
        return ", ".join(counts) or "No findings"

    def take(self, checked: CheckedContract) -> None:
        self.report, self.master = checked
        self._name_fixes()
        self.changed.emit()

    def keep_fixes(self, earlier: "FindingStates") -> None:
        """Choose again the fixes that were chosen in another reading of the file."""
        self._choose(self._fixes - earlier._fixes if earlier._writes.trouble else set(), False)
        self._choose(earlier._fixes - self._fixes, True)

    def toggle_kind(self, finding: LocatedFinding) -> None:
        state = self.is_dismissed(finding)
        kind = [each for each in self.report.findings if each.rule == finding.rule]
        self.toggle_dismissed(*(each for each in kind if self.is_dismissed(each) == state))

    def toggle_dismissed(self, *findings: LocatedFinding) -> None:
        dismissing = not self.is_dismissed(findings[0])

        def does(forward: bool) -> None:
            keys, on = [finding.key for finding in findings], forward == dismissing
            self._choices.change(lambda now: now.with_dismissed(self.contract, keys, on=on))
            if not on:
                self.reopened.emit(findings[0])

        what = quoted(findings[0].text) if len(findings) == 1 else f"{len(findings):,} findings"
        self.history.push(UndoStep(does, f"{'Dismissed' if dismissing else 'Restored'} {what}"))

    def toggle_fix(self, finding: LocatedFinding) -> None:
        if finding.fixable and not self.is_dismissed(finding):
            verb = "Dropped" if self.is_fixed(finding) else "Chose"
            words = f"{verb} the fix for {quoted(finding.text)}"
            self.history.push(UndoStep(partial(self._flip_fix, finding), words))

    def add_word(self, finding: LocatedFinding) -> None:
        def does(on: bool) -> None:
            self._choices.change(lambda now: now.with_word(finding.text, known=on))

        self.history.push(UndoStep(does, f"Added {quoted(finding.text)} to your dictionary"))

    def switch_off(self, finding: LocatedFinding) -> None:
        rule = finding.rule

        def does(off: bool) -> None:
            self._choices.change(lambda now: now.with_rule(rule, on=not off))

        self.history.push(UndoStep(does, f"Switched off “{TITLES[rule]}”"))

    def _flip_fix(self, finding: LocatedFinding, _forward: bool) -> None:
        self._choose(self._names_of(finding), not self.is_fixed(finding))

    def _names_of(self, finding: LocatedFinding) -> set[str]:
        return {self._names.get(identity(each), "") for each in finding.fixable}

    def _choose(self, names: Set[str], chosen: bool) -> None:
        if names:
            self._fixes = self._fixes | names if chosen else self._fixes - names
            trouble = self._writes.add(partial(self._file.set, names, chosen=chosen))
            self.changed.emit()
            if trouble:
                self.not_saved.emit(trouble)

    def _name_fixes(self) -> None:
        slips = [slip for finding in self.report.findings for slip in finding.slips]
        self._names |= {identity(slip): name for slip, name in fix_names(slips).items()}

    def _take_dismissals(self, before: ProofreadingChoices) -> None:
        if before.dismissals != self._choices.now.dismissals:
            self._dismissed = self._choices.now.dismissed_in(self.contract)
            self.changed.emit()


def _badness(finding: LocatedFinding) -> int:
    return list(Severity).index(finding.severity)

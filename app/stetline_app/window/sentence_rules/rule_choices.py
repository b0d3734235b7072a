"""The inspector's three ways to overrule the vote."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from stetline.sentences.rules import RuleKind, SentenceRule
from stetline.storage.sentence_rules import Rules
from stetline_app.window.sentence_rules.editing import add_rules, remove_rules
from stetline_app.window.shell.controls import button, label, plain_tip
from stetline_app.window.shell.stored_choices import StoredChoices

WORDS = {
    RuleKind.SPLIT: "Always split here",
    RuleKind.JOIN: "Never split here",
    RuleKind.ABBREVIATION: "This is an abbreviation",
}
SHORT = 4  # letters; many abbreviations of this length are also rare words
NO_CHOICE = "A rule cannot move the end of a paragraph or of a clause number."


def _may_be_abbreviation(place: SentenceRule) -> bool:
    """An ordinary word is one only if the sentence plainly goes on, as in "Stand. 4"."""
    from stetline.contract.languages import dictionary

    word = place.before.removesuffix(".").lower()
    is_ordinary = dictionary.is_common(word) or (len(word) > SHORT and dictionary.is_word(word))
    return not is_ordinary or place.after[0].islower() or place.after[0].isdigit()


class RuleChoices(QFrame):
    """A button stays down while its rule holds, and pressing it again removes the rule."""

    list_asked = Signal()
    said = Signal(str)

    def __init__(self, stored: StoredChoices[Rules]) -> None:
        super().__init__()
        self.setProperty("role", "vote")
        self._stored = stored
        self._possible: dict[RuleKind, SentenceRule] = {}
        self._buttons = {kind: button(WORDS[kind], partial(self._choose, kind)) for kind in WORDS}
        self._scope = label(role="muted", wrap=True)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 8, 10, 10)
        grid.setSpacing(6)
        grid.addWidget(label("Overrule", "strong"), 0, 0)
        listing = button("Your rules…", self.list_asked.emit, "link")
        grid.addWidget(listing, 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self._scope, 1, 0, 1, 2)
        grid.addWidget(self._buttons[RuleKind.SPLIT], 2, 0)
        grid.addWidget(self._buttons[RuleKind.JOIN], 2, 1)
        grid.addWidget(self._buttons[RuleKind.ABBREVIATION], 3, 0, 1, 2)
        for each in self._buttons.values():
            each.setCheckable(True)

    def offer(self, rules: tuple[SentenceRule, ...]) -> None:
        self._possible = {rule.kind: rule for rule in rules}
        scope = rules and f"Wherever “{rules[0].before}” is followed by “{rules[0].after}”:"
        self._scope.setText(scope or NO_CHOICE)
        for kind, each in self._buttons.items():
            rule = self._possible.get(kind)
            each.setEnabled(rule is not None)
            each.setChecked(rule in self._stored.now)
            each.setToolTip(plain_tip(str(rule or "")))
        abbreviation = self._buttons[RuleKind.ABBREVIATION]
        is_likely = abbreviation.isEnabled() and _may_be_abbreviation(rules[0])
        abbreviation.setVisible(is_likely or abbreviation.isChecked())

    def _choose(self, kind: RuleKind) -> None:
        rule = self._possible[kind]
        if rule in self._stored.now:
            self.said.emit(f"Rule removed: {rule}.")
            remove_rules(self._stored, [rule])
            return
        self.said.emit(f"Rule added: {rule}.")
        if kind is RuleKind.ABBREVIATION:
            # The narrower rules would silence the one that was just asked for.
            narrower = [self._possible[RuleKind.SPLIT], self._possible[RuleKind.JOIN]]
            remove_rules(self._stored, narrower)
        add_rules(self._stored, [rule])

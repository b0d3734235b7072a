"""Adds and removes the user's sentence rules."""

from collections.abc import Sequence

from stetline.sentences.rules import SentenceRule, with_rules
from stetline.storage.sentence_rules import Rules
from stetline_app.window.shell.stored_choices import StoredChoices


def add_rules(stored: StoredChoices[Rules], rules: Sequence[SentenceRule]) -> None:
    stored.change(lambda now: with_rules(now, rules))


def remove_rules(stored: StoredChoices[Rules], rules: Sequence[SentenceRule]) -> None:
    stored.change(lambda now: tuple(rule for rule in now if rule not in rules))

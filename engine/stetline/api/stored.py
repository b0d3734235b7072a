"""Loads the user's stored choices. Those that cannot be read cost a warning, not the work."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from stetline.document.errors import FileError
from stetline.storage.records import RecordFile, settings_folder
from stetline.storage.sentence_rules import Rules, SentenceRulesFile

if TYPE_CHECKING:
    from stetline.storage.proofreading import ProofreadingChoices

T = TypeVar("T")
Warn = Callable[[str], object]


def stored_rules(warn: Warn) -> Rules:
    file = SentenceRulesFile(settings_folder())
    return _loaded("sentence rules", file.records, file.load, Rules(), warn)


def stored_choices(warn: Warn) -> "ProofreadingChoices":
    from stetline.storage.proofreading import ProofreadingChoices, ProofreadingFile

    file = ProofreadingFile(settings_folder())
    return _loaded("proofreading choices", file.records, file.load, ProofreadingChoices(), warn)


def _loaded(name: str, records: RecordFile, load: Callable[[], T], nothing: T, warn: Warn) -> T:
    try:
        stored = load()
    except FileError as refusal:
        warn(f"your {name} were not applied. {refusal}")
        return nothing
    if records.set_aside:
        warn(f"your {name} could not be read, and were kept in {records.set_aside}")
    return stored

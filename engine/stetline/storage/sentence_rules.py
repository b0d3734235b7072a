"""The user's sentence rules, as kept in the settings folder and as passed to a colleague."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from stetline.document.errors import FileError
from stetline.sentences.rules import RuleKind, SentenceRule, with_rules
from stetline.storage.atomic import check_destination, write_atomically
from stetline.storage.records import Record, RecordFile

FORMAT_VERSION = 1
LARGEST_FILE = 2**20  # some ten thousand rules

Rules = tuple[SentenceRule, ...]


class SentenceRulesFile:
    """Each change returns the rules as they then stand, with those that another window made."""

    def __init__(self, folder: Path) -> None:
        self.records = RecordFile(folder / "sentence-rules.json", FORMAT_VERSION, _is_sound)

    def load(self) -> Rules:
        return _rules(self.records.load())

    def add(self, added: Iterable[SentenceRule]) -> Rules:
        return self.update(lambda rules: with_rules(rules, added))

    def remove(self, removed: Iterable[SentenceRule]) -> Rules:
        unwanted = set(removed)
        return self.update(lambda rules: (rule for rule in rules if rule not in unwanted))

    def update(self, change: Callable[[Rules], Iterable[SentenceRule]]) -> Rules:
        return _rules(self.records.update(lambda old: old | _record(change(_rules(old)))))


def export_rules(rules: Iterable[SentenceRule], path: Path) -> None:
    check_destination(path)
    text = json.dumps(_record(rules), indent=1, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode(errors="replace"))


def read_rules(path: Path) -> Rules:
    """Reads what `export_rules` wrote, and leaves the file as it is."""
    try:
        if not path.is_file():
            raise FileError(path, "There is no such file. Check its name and folder.")
        stored = json.loads(path.read_bytes()) if path.stat().st_size <= LARGEST_FILE else None
    except OSError as error:
        raise FileError(path, f"It could not be read ({error.strerror}). Try a copy.") from error
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or not {"format", "rules"} <= stored.keys():
        raise FileError(path, "It holds no sentence rules. Choose a file that Stetline exported.")
    if stored["format"] != FORMAT_VERSION:
        raise FileError(path, "Another version of Stetline wrote it. Update Stetline to read it.")
    try:
        return _rules(stored)
    except ValueError as fault:
        raise FileError(path, f"A rule is damaged: {fault}. Export the rules again.") from None


def _record(rules: Iterable[SentenceRule]) -> Record:
    return {"format": FORMAT_VERSION, "rules": [asdict(rule) for rule in rules]}


def _rules(stored: Record) -> Rules:
    entries = stored.get("rules", [])
    if not isinstance(entries, list):
        raise ValueError("the rules are not a list")
    return with_rules((), map(_rule, entries))


def _rule(entry: object) -> SentenceRule:
    fields = entry if isinstance(entry, dict) else {}
    kind, before, after = fields.get("kind"), fields.get("before"), fields.get("after", "")
    if kind not in list(RuleKind) or not (isinstance(before, str) and isinstance(after, str)):
        raise ValueError("it lacks its kind or its words")
    return SentenceRule(RuleKind(str(kind)), before, after)


def _is_sound(stored: Record) -> bool:
    try:
        _rules(stored)
    except ValueError:
        return False
    return True

"""What the user has chosen about proofreading: rules that are off, their words, and dismissals.

A dismissal holds no wording. It is a finding's key, filed under a fingerprint of its contract.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from stetline.contract.analysis import Contract
from stetline.storage.document_fingerprints import (
    DocumentFingerprint,
    fingerprint_of,
    is_fingerprint,
    likeness,
    stored_fingerprint,
)
from stetline.storage.records import Record, RecordFile

FORMAT_VERSION = 1
CONTRACTS_KEPT = 500  # the latest; every check reads the whole file


@dataclass(frozen=True, slots=True)
class Dismissals:
    fingerprint: DocumentFingerprint  # of the draft in which one was last made
    keys: frozenset[str]


@dataclass(frozen=True, slots=True)
class ProofreadingChoices:
    rules_off: frozenset[str] = frozenset()
    personal_words: frozenset[str] = frozenset()
    dismissals: tuple[Dismissals, ...] = ()  # the latest first

    def dismissed_in(self, contract: Contract) -> frozenset[str]:
        """The keys of the findings that were dismissed in this contract or an earlier version."""
        own = self._own(contract)
        return own.keys if own else frozenset()

    def with_rule(self, rule: str, *, on: bool) -> "ProofreadingChoices":
        return replace(self, rules_off=self.rules_off - {rule} if on else self.rules_off | {rule})

    def with_word(self, word: str, *, known: bool) -> "ProofreadingChoices":
        words, entry = self.personal_words, {word.strip().lower()}
        return replace(self, personal_words=words | entry if known else words - entry)

    def with_dismissed(
        self, contract: Contract, keys: Iterable[str], *, on: bool
    ) -> "ProofreadingChoices":
        """Dismiss these findings, or restore them."""
        own = self._own(contract)
        before = own.keys if own else frozenset()
        after = before.union(keys) if on else before.difference(keys)
        latest = [Dismissals(fingerprint_of(contract.document), after)] if after else []
        others = [each for each in self.dismissals if each is not own]
        return replace(self, dismissals=tuple(latest + others)[:CONTRACTS_KEPT])

    def without_dismissals(self) -> "ProofreadingChoices":
        return replace(self, dismissals=())

    def _own(self, contract: Contract) -> Dismissals | None:
        shares = [likeness(each.fingerprint, contract.document) for each in self.dismissals]
        return self.dismissals[shares.index(max(shares))] if any(shares) else None


class ProofreadingFile:
    def __init__(self, folder: Path) -> None:
        self.records = RecordFile(folder / "proofreading.json", FORMAT_VERSION, _is_sound)

    def load(self) -> ProofreadingChoices:
        return _choices(self.records.load())

    def update(
        self, change: Callable[[ProofreadingChoices], ProofreadingChoices]
    ) -> ProofreadingChoices:
        """Apply `change` to what the disk holds now."""
        return _choices(self.records.update(lambda old: old | _record(change(_choices(old)))))


def _is_sound(stored: Record) -> bool:
    def are_strings(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)

    dismissals = stored.get("dismissals", [])
    return (
        all(are_strings(stored.get(name, [])) for name in ("rules_off", "personal_words"))
        and isinstance(dismissals, list)
        and all(is_fingerprint(each) and are_strings(each.get("keys")) for each in dismissals)
    )


def _choices(stored: Record) -> ProofreadingChoices:
    return ProofreadingChoices(
        frozenset(stored.get("rules_off", ())),
        frozenset(stored.get("personal_words", ())),
        tuple(
            Dismissals(stored_fingerprint(each), frozenset(each["keys"]))
            for each in stored.get("dismissals", ())
        ),
    )


def _record(choices: ProofreadingChoices) -> Record:
    return {
        "rules_off": sorted(choices.rules_off),
        "personal_words": sorted(choices.personal_words),
        "dismissals": [
            each.fingerprint.record() | {"keys": sorted(each.keys)} for each in choices.dismissals
        ],
    }

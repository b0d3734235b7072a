"""What the caller chooses about a check."""

from dataclasses import dataclass

from stetline.contract.analysis import Contract


@dataclass(frozen=True, slots=True)
class Options:
    rules_off: frozenset[str] = frozenset()  # ids
    personal_words: frozenset[str] = frozenset()  # spelled rightly, whatever the word lists say
    master: Contract | None = None  # the document whose defined terms this one uses


DEFAULTS = Options()

"""What a rule reports."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph
from stetline.document.readable import readable
from stetline.sentences.explanation import Vote
from stetline.sentences.split_document import TextRange

# Words on each side that tell one slip from its like. More would lose it to a nearby edit.
KEY_WORDS = 3
_KEY_REACH = 80  # characters in which to look for them
_WORD = re.compile(r"[^\W\d_]{2,}")  # no numbers or item letters, which renumbering changes


class Severity(StrEnum):
    """The worst first."""

    ERROR = "error"  # wrong, whatever was meant
    WARNING = "warning"  # probably wrong
    NOTE = "note"  # worth knowing


class Fix(NamedTuple):
    """Replaces a stretch of the finding's paragraph."""

    start: int
    end: int
    replacement: str


class RelatedPlace(NamedTuple):
    """Another place that bears a finding out."""

    label: str  # "First definition"
    at: TextRange


@dataclass(frozen=True, slots=True, eq=False)
class LocatedFinding:
    rule: str
    severity: Severity
    paragraph: Paragraph
    start: int
    end: int
    text: str
    clause: str
    sentence: str
    message: str
    key: str  # the same for the same slip in the next draft; a digest, so it holds no wording
    evidence: tuple[RelatedPlace, ...] = ()
    others: tuple[TextRange, ...] = ()  # further occurrences of the same slip
    fix: Fix | None = None  # only where it is sure
    votes: tuple[Vote, ...] = ()  # why these words were taken for a term
    cause: str = ""  # what to say in place of several like it, with “{count}” for their number
    joined: tuple["LocatedFinding", ...] = ()  # those that it stands for, which have one cause

    @property
    def slips(self) -> tuple["LocatedFinding", ...]:
        """The findings that it stands for, or else itself."""
        return self.joined or (self,)

    @property
    def fixable(self) -> list["LocatedFinding"]:
        return [each for each in self.slips if each.fix]

    @property
    def at(self) -> TextRange:
        return TextRange(self.paragraph, self.start, self.end)


def finding_at(
    contract: Contract,
    at: TextRange,
    rule: str,
    severity: Severity,
    message: str,
    *,
    subject: str | None = None,
    evidence: Iterable[RelatedPlace] = (),
    others: Iterable[TextRange] = (),
    fix: Fix | None = None,
    votes: Iterable[Vote] = (),
    cause: str = "",
) -> LocatedFinding:
    """A finding with its text, clause, sentence and key filled in.

    `subject` names a slip that is the same wherever it stands, such as a term or a misspelt word.
    Without one, a slip is known by its text and the words round it.
    """
    identity = _with_neighbours(at) if subject is None else subject
    key = hashlib.sha256(f"{rule}\n{identity}".encode(errors="replace")).hexdigest()[:20]
    return LocatedFinding(
        rule,
        severity,
        *at,
        text=readable(*at),
        clause=contract.outline[at.paragraph].clause,
        sentence=contract.split.sentence_text(*at),
        message=message,
        key=key,
        evidence=tuple(evidence),
        others=tuple(others),
        fix=fix,
        votes=tuple(votes),
        cause=cause,
    )


def _with_neighbours(at: TextRange) -> str:
    text = at.paragraph.text
    before = _WORD.findall(text, max(at.start - _KEY_REACH, 0), at.start)[-KEY_WORDS:]
    after = _WORD.findall(text, at.end, at.end + _KEY_REACH)[:KEY_WORDS]
    return " ".join([*before, *text[at.start : at.end].split(), *after]).casefold()

"""Wording, places and fixes that several rules share."""

import re
from collections.abc import Sequence

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.cross_references import Reference
from stetline.proofreading.finding import Fix, Severity
from stetline.sentences.split_document import TextRange

MOST_LISTED = 12  # names in one message; its evidence has them all

_FIRST_WORDS = re.compile(r"(?:\S{1,40}\s?){0,6}")
_PLAIN_NUMBER = re.compile(r"(?:(?i:section|clause) )?(\d+(?:\.\d+)*(?:\(\w+\))*)")


def where(contract: Contract, at: TextRange) -> str:
    """“in clause 7.2”, “in Schedule 1”, “before the first clause” or else “elsewhere”."""
    if clause := contract.outline[at.paragraph].clause:
        return f"in {labelled_clause(clause)}"
    text = contract.clause_text
    offset = text.offset(at)
    is_opening = offset is not None and any(offset < head.start for head in text.heads[:1])
    return "before the first clause" if is_opening else "elsewhere"


def labelled_clause(clause: str) -> str:
    """A bare “3” does not read as a place."""
    return f"clause {clause}" if clause[:1].isdigit() else clause


def severity_of_absence(contract: Contract) -> Severity:
    """For something that was looked for and not found, which a conversion may have lost."""
    return Severity.NOTE if contract.clause_text.is_from_print else Severity.WARNING


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(f"“{name}”" for name in names[:MOST_LISTED])
    more = len(names) - MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown


def start_of(place: OutlinePlace) -> TextRange:
    """A clause's first words, to point at."""
    text = place.paragraph.text
    start = len(text) - len(text.lstrip())
    words = _FIRST_WORDS.match(text, start)
    return TextRange(place.paragraph, start, start + len(words[0].rstrip() if words else ""))


def renumbered(reference: Reference, meant: OutlinePlace | None) -> Fix | None:
    """Points a reference at another clause, if both numbers are written out in figures."""
    _, start, end = reference.at
    number = _PLAIN_NUMBER.fullmatch(meant.clause) if meant else None
    is_in_figures = reference.at.paragraph.text[start].isdigit()
    return Fix(start, end, number[1]) if number and is_in_figures else None

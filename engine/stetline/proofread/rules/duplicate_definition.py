"""A term that is given a meaning twice."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.definitions import Definition, Style
from stetline.contract.outline import Place
from stetline.contract.term_index import key_of
from stetline.document.readable import readable
from stetline.proofread.finding import Evidence, Finding, Severity, finding_at
from stetline.proofread.options import Options
from stetline.proofread.wording import where

RULE = "duplicate-definition"

_FIRM = (Style.VERB, Style.BRACKETS, Style.ROW)
# “‘Buyer’ means the company named above” points to the other definition.
_POINTS_BACK = re.compile(
    r"\b(?:defined|described|identified|named|set (?:out|forth)|specified|stated|referred to)"
    r"\s+(?:as such\s+)?(?:above|below|(?:in|on|at) (?:the )?"
    r"(?:preamble|recital|cover|first|introduct|section|clause|paragraph|article))",
    re.IGNORECASE,
)


def check(contract: Contract, options: Options) -> Iterator[Finding]:
    for term in contract.terms:
        scopes: dict[tuple[Place | None, str], list[Definition]] = {}
        for each in term.definitions:
            if each.style in _FIRM and not each.is_local:
                scope = _scope(contract.outline[each.at.paragraph]), each.name.casefold()
                scopes.setdefault(scope, []).append(each)
        for first, *rest in scopes.values():
            if again := [each for each in rest if _is_rival(first, each)]:
                yield _finding(contract, first, again)


def _scope(place: Place) -> Place | None:
    """Each attachment, and each part of one, may define a term afresh."""
    parts = (each for each in place.ancestors() if each.series.shape == "part")
    return next(parts, place.attachment)


def _is_rival(first: Definition, second: Definition) -> bool:
    within = any(
        each.paragraph is second.at.paragraph and each.start <= second.at.start < each.end
        for each in first.extent
    )
    entries = (each for each in (first, second) if each.is_entry)
    points_back = any(_POINTS_BACK.search(readable(*each.extent[0])[:120]) for each in entries)
    return not within and not points_back


def _finding(contract: Contract, first: Definition, again: list[Definition]) -> Finding:
    # A name repeated in brackets is most often a reminder, or a form's own.
    stated = [each for each in again if each.style is not Style.BRACKETS]
    is_reminder = not stated and first.style is Style.BRACKETS
    second = (stated or again)[0]
    return finding_at(
        contract,
        second.at,
        RULE,
        Severity.NOTE if is_reminder else Severity.WARNING,
        f"“{second.name}” is already defined {where(contract, first.at)}.",
        subject=" ".join(key_of(first.name)),
        evidence=[Evidence("First definition", first.at)],
        others=(each.at for each in again if each is not second),
    )

"""A reference to a clause that does not exist, or that does not hold what is promised."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.citations import CLAUSE_LABELS
from stetline.contract.clause_index import name_of
from stetline.contract.definitions import Definition, Style
from stetline.contract.outline import Place
from stetline.contract.references import Reference
from stetline.contract.terms import Term
from stetline.proofread.finding import Evidence, Finding, Severity, finding_at
from stetline.proofread.options import Options
from stetline.proofread.wording import renumbered, start_of, where

RULE = "broken-reference"

_THIS = re.compile(r"\bthis\s+\w+\s+$", re.IGNORECASE)


def check(contract: Contract, options: Options) -> Iterator[Finding]:
    broken: dict[str, list[Reference]] = {}
    misplaced: dict[tuple[str, str], list[Reference]] = {}
    for reference in contract.references:
        if reference.target is None and not reference.is_external:
            broken.setdefault(_cited(reference), []).append(reference)
        elif _is_misplaced(contract, reference):
            here = contract.clauses.number_at(reference.at)
            misplaced.setdefault((_cited(reference), here), []).append(reference)
    for (cited, _), (first, *rest) in misplaced.items():
        message = f"“This {cited}” stands {where(contract, first.at)}."
        others = (each.at for each in rest)
        yield finding_at(contract, first.at, RULE, Severity.WARNING, message, others=others)
    for cited, references in broken.items():
        yield _missing(contract, cited, references)
    for term in contract.terms:
        for pointer in term.definitions:
            if pointer.style is Style.POINTER and pointer.is_entry and not pointer.aliases:
                yield from _astray(contract, term, pointer)


def _cited(reference: Reference) -> str:
    return f"{reference.label.capitalize()} {reference.number}"


def _missing(contract: Contract, cited: str, references: list[Reference]) -> Finding:
    first, *rest = references
    message, evidence = f"There is no {cited}.", []
    is_sure = "." in first.number or any(each.says_internal for each in references)
    severity = Severity.ERROR if is_sure else Severity.WARNING
    if first.clause is not None:
        severity = Severity.WARNING  # An item may be run in with a mark that was not recognised.
        evidence.append(Evidence("The clause, which has no such item", start_of(first.clause)))
    elif first.label not in CLAUSE_LABELS.split("|"):
        severity, message = Severity.NOTE, f"{cited} is not attached, although others are."
    return finding_at(
        contract,
        first.at,
        RULE,
        severity,
        message,
        subject=cited,
        evidence=evidence,
        others=(each.at for each in rest),
    )


def _is_misplaced(contract: Contract, reference: Reference) -> bool:
    """“This Section 7.3” in 7.2."""
    paragraph, start, _ = reference.at
    if not reference.says_internal or not _THIS.search(paragraph.text[max(start - 24, 0) : start]):
        return False
    if reference.clause is None or reference.label not in CLAUSE_LABELS.split("|"):
        return False
    cited = name_of(f"{reference.label} {reference.number.partition('(')[0]}")[1]
    here = contract.clauses.number_at(reference.at)
    return (
        bool(here) and not f"{here}.".startswith(f"{cited}.") and not cited.startswith(f"{here}.")
    )


def _astray(contract: Contract, term: Term, pointer: Definition) -> Iterator[Finding]:
    """A definition that sends the reader to a clause where the term does not occur."""
    references = [each for at in pointer.extent for each in contract.references_in(at.paragraph)]
    if len(references) != 1 or (clause := references[0].clause) is None:
        return
    reference = references[0]
    real = [each for each in term.definitions if each.style is not Style.POINTER]
    places = [each.at for each in real] or term.uses
    is_held = any(contract.clauses.holds(clause, at.paragraph) for at in places)
    if is_held or clause is clause.attachment:
        return
    message = f"{_cited(reference)} does not define “{term.name}”."
    home: Place | None = contract.outline[real[0].at.paragraph] if real else None
    yield finding_at(
        contract,
        reference.at,
        RULE,
        Severity.WARNING,
        f"{message} It is defined {where(contract, real[0].at)}." if real else message,
        subject=f"pointer {term.name}",
        evidence=(Evidence("The definition", each.at) for each in real[:1]),
        fix=renumbered(reference, home) if len(real) == 1 else None,
    )

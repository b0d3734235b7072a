"""A reference to a clause that does not exist, or that does not hold what is promised."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.clauses.index import name_of
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.cross_references import Reference
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import Definition, DefinitionStyle
from stetline.document.readable import readable
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import listed, renumbered, start_of, where

RULE = "broken-reference"
# So many missing clauses, and so many for each that is found, have one cause and are one finding.
TOO_MANY = 8
TOO_MANY_SHARE = 0.5

_THIS = re.compile(r"\bthis\s+\w+\s+$", re.IGNORECASE)
_PROPOSES = re.compile(r"\b(?:new|add(?:ed|ing)|insert(?:ed|ing)?)\b", re.IGNORECASE)


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    broken: dict[str, list[Reference]] = {}
    misplaced: dict[tuple[str, str], list[Reference]] = {}
    for reference in contract.references:
        if reference.target is None and not reference.is_external:
            broken.setdefault(_cited(reference), []).append(reference)
        elif _is_misplaced(contract, reference):
            here = contract.clauses.number_at(reference.at)
            misplaced.setdefault((_cited(reference), here), []).append(reference)
    for (cited, _), (first, *rest) in misplaced.items():
        message = f"This says “this {cited}”, but stands {where(contract, first.at)}."
        others = (each.at for each in rest)
        yield finding_at(contract, first.at, RULE, Severity.WARNING, message, others=others)
    yield from _all_missing(contract, broken)
    if options.master:
        yield from _missing_from_master(contract, options.master)
    for term in contract.terms:
        for pointer in term.definitions:
            if (
                pointer.style is DefinitionStyle.POINTER
                and pointer.is_entry
                and not pointer.aliases
            ):
                yield from _misdirected(contract, term, pointer)


def _cited(reference: Reference) -> str:
    return f"{reference.label.capitalize()} {reference.number}"


def _all_missing(
    contract: Contract, broken: dict[str, list[Reference]]
) -> Iterator[LocatedFinding]:
    cited = {_cited(each) for each in contract.references if each.is_to_clause and each.target}
    lost = {name: each[0] for name, each in broken.items() if each[0].is_to_clause}
    if len(lost) >= max(TOO_MANY, TOO_MANY_SHARE * len(cited)):
        message = (
            f"{len(lost)} clauses that are cited were not found: {listed(list(lost))}. "
            "They may be another document's, or numbered in a way that could not be read."
        )
        evidence = [RelatedPlace(name, each.at) for name, each in lost.items()]
        yield finding_at(
            contract, evidence[0].at, RULE, Severity.WARNING, message, subject="", evidence=evidence
        )
        broken = {name: each for name, each in broken.items() if name not in lost}
    for name, references in broken.items():
        first = references[0]
        if first.clause or first.number not in contract.clauses.stray_numbers:
            yield _missing(contract, name, references)


def _missing(contract: Contract, cited: str, references: list[Reference]) -> LocatedFinding:
    first, *rest = references
    message, evidence = f"There is no {cited}.", []
    is_sure = "." in first.number or any(each.says_internal for each in references)
    severity = Severity.ERROR if is_sure else Severity.WARNING
    if first.clause is not None:
        severity = Severity.WARNING  # An item may be run in with a mark that was not recognised.
        evidence.append(RelatedPlace("The clause, which has no such item", start_of(first.clause)))
    elif not first.is_to_clause:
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


def _missing_from_master(contract: Contract, master: Contract) -> Iterator[LocatedFinding]:
    """Only where the reference names the master, and does not propose a clause for it."""
    terms_source, clauses = contract.dependence.terms_source, master.clauses
    title = readable(*terms_source).casefold() if terms_source else master.dependence.own_name
    if not title or not clauses.clauses:
        return
    missing: dict[str, list[Reference]] = {}
    for each in contract.references:
        source = " ".join(each.source.casefold().split())
        if each.is_external and each.is_to_clause and source.startswith(f"the {title}"):
            is_proposed = _PROPOSES.search(contract.split.sentence_text(*each.at))
            if not is_proposed and not clauses.clause(_clause_name(each), clauses.places[0]):
                missing.setdefault(_cited(each), []).append(each)
    for cited, (first, *rest) in missing.items():
        message = f"There is no {cited} in {master.document.name}."
        subject, others = f"master's {cited}", (each.at for each in rest)
        yield finding_at(
            contract, first.at, RULE, Severity.WARNING, message, subject=subject, others=others
        )


def _clause_name(reference: Reference) -> str:
    return name_of(f"{reference.label} {reference.number.partition('(')[0]}")[1]


def _is_misplaced(contract: Contract, reference: Reference) -> bool:
    """“This Section 7.3” in 7.2."""
    paragraph, start, _ = reference.at
    if not reference.says_internal or not _THIS.search(paragraph.text[max(start - 24, 0) : start]):
        return False
    if reference.clause is None or not reference.is_to_clause:
        return False
    cited, here = _clause_name(reference), contract.clauses.number_at(reference.at)
    return (
        bool(here) and not f"{here}.".startswith(f"{cited}.") and not cited.startswith(f"{here}.")
    )


def _misdirected(contract: Contract, term: Term, pointer: Definition) -> Iterator[LocatedFinding]:
    """A definition that sends the reader to a clause where the term does not occur."""
    references = [each for at in pointer.extent for each in contract.references_in(at.paragraph)]
    if len(references) != 1 or (clause := references[0].clause) is None:
        return
    reference = references[0]
    real = [each for each in term.definitions if each.style is not DefinitionStyle.POINTER]
    places = [each.at for each in real] or term.uses
    is_held = any(contract.clauses.holds(clause, at.paragraph) for at in places)
    if is_held or clause is clause.attachment:
        return
    message = f"{_cited(reference)} does not define “{term.name}”."
    home: OutlinePlace | None = contract.outline[real[0].at.paragraph] if real else None
    yield finding_at(
        contract,
        reference.at,
        RULE,
        Severity.WARNING,
        f"{message} It is defined {where(contract, real[0].at)}." if real else message,
        subject=f"pointer {term.name}",
        evidence=(RelatedPlace("The definition", each.at) for each in real[:1]),
        fix=renumbered(reference, home) if len(real) == 1 else None,
    )

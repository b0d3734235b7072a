"""A reference to a clause that does not exist, or that does not hold what is promised."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.bare_items import BareItem
from stetline.contract.references.cross_references import Reference
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import Definition, DefinitionStyle
from stetline.document.readable import readable
from stetline.numbering.labels import ATTACHMENTS
from stetline.numbering.series import counts_of
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import (
    MOST_LISTED,
    labelled_clause,
    listed,
    renumbered,
    severity_of_absence,
    start_of,
    where,
)
from stetline.sentences.split_document import TextRange

RULE = "broken-reference"
# So many missing clauses, and so many for each that is found, have one cause and are one finding.
TOO_MANY = 4
TOO_MANY_SHARE = 0.5
HIGHEST_COUNT = 50
MISREAD = "{count} references lead to the wrong clause, unless the numbering was misread"
POINTER_REACH = 90  # characters from a term to the reference that says where it is defined

_THIS = re.compile(r"\bthis\s+\w+\s+$", re.IGNORECASE)
_OF_ATTACHMENT = re.compile(rf"\s+of\s+(?:{ATTACHMENTS})\b", re.IGNORECASE)
_GONE = re.compile(
    r"""\W{1,4} (?:(?:is|are|was|were|ha(?:s|ve)\s+been|intentionally|deliberately)\s+){0,3}
        (?:deleted|omitted|reserved|removed|void|not\s+used|left\s+blank)
        \s*(?:[].]|$|(?:by|in|on|from|and\s+(?:its|their|the)\s+number\w*)\s)""",
    re.VERBOSE | re.IGNORECASE,
)
_PROPOSES = re.compile(r"\b(?:new|add(?:ed|ing)|insert(?:ed|ing)?)\b", re.IGNORECASE)


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    broken: dict[str, list[Reference]] = {}
    misplaced: dict[tuple[str, str], list[Reference]] = {}
    for reference in contract.references:
        if reference.target is None and not reference.is_external:
            if not _may_be_withheld(contract, reference) and not _says_it_is_gone(reference):
                broken.setdefault(reference.cited, []).append(reference)
        elif _is_misplaced(contract, reference):
            here = contract.clauses.number_at(reference.at)
            misplaced.setdefault((reference.cited, here), []).append(reference)
    for (cited, _), (first, *rest) in misplaced.items():
        cause = MISREAD if contract.clause_text.is_from_print else ""
        message = f"This says “this {cited}”, but stands {_where(contract, first)}."
        others = (each.at for each in rest)
        yield finding_at(
            contract, first.at, RULE, Severity.WARNING, message, others=others, cause=cause
        )
    yield from _all_missing(contract, broken)
    if contract.is_english and not contract.dependence.is_amendment:
        yield from _missing_items(contract)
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


def _may_be_withheld(contract: Contract, reference: Reference) -> bool:
    """A clause that is partly redacted may have any item, and define any term."""
    text = contract.clause_text
    heads = text.heads_named(reference.clause_name, reference.clause) if reference.clause else []
    return any(map(text.is_redacted, heads))


def _says_it_is_gone(reference: Reference) -> bool:
    """“Clause 3.2 has been deleted.”"""
    paragraph, start, end = reference.citation
    before = paragraph.text[max(start - 16, 0) : start].lower()
    return before.endswith("there is no ") or _GONE.match(paragraph.text, end) is not None


def _missing_items(contract: Contract) -> Iterator[LocatedFinding]:
    """“Clause (d)”, in a clause that ends at (c)."""
    missing: dict[str, list[BareItem]] = {}
    for each in contract.bare_items:
        if not each.targets:
            missing.setdefault(contract.clauses.number_at(each.at), []).append(each)
    for first, *rest in missing.values():
        message = f"There is no item ({first.name}) in the clause that this refers to."
        others = (each.at for each in rest)
        severity = severity_of_absence(contract)
        yield finding_at(contract, first.at, RULE, severity, message, others=others)


def _all_missing(
    contract: Contract, broken: dict[str, list[Reference]]
) -> Iterator[LocatedFinding]:
    cited = {each.cited for each in contract.references if each.is_to_clause and each.target}
    lost = {name: each[0] for name, each in broken.items() if _is_plausible(each[0])}
    if len(lost) >= max(TOO_MANY, TOO_MANY_SHARE * len(cited)):
        message = (
            f"{len(lost)} clauses that are cited were not found: {listed(list(lost))}. "
            "They may be another document's, or numbered in a way that could not be read."
        )
        evidence = [RelatedPlace(name, each.at) for name, each in lost.items()]
        severity = severity_of_absence(contract)
        yield finding_at(
            contract, evidence[0].at, RULE, severity, message, subject="", evidence=evidence
        )
        broken = {name: each for name, each in broken.items() if name not in lost}
    by_clause: dict[tuple[str, str], list[Reference]] = {}
    for references in broken.values():
        first = references[0]
        if first.clause or first.clause_name not in contract.clauses.stray_numbers:
            by_clause.setdefault((first.label, first.clause_name), []).extend(references)
    by_citation: dict[tuple[TextRange, bool, str], list[Reference]] = {}  # “6.4 to 6.7” is one slip
    for references in by_clause.values():
        first = references[0]
        key = first.citation, first.clause is None, first.clause_name.rpartition(".")[0]
        by_citation.setdefault(key, []).extend(references)
    for references in by_citation.values():
        yield _missing(contract, references[0].cited, references)


def _is_plausible(reference: Reference) -> bool:
    """Whether any contract may have such a clause. If not, it is a slip of its own."""
    counts = counts_of(reference.clause_name)
    return reference.is_to_clause and max(counts, default=0) <= HIGHEST_COUNT


def _missing(contract: Contract, cited: str, references: list[Reference]) -> LocatedFinding:
    first, *rest = references
    numbers = list(dict.fromkeys(each.number for each in references))[:MOST_LISTED]
    message, evidence = f"There is no {' or '.join([cited, *numbers[1:]])}.", []
    is_sure = "." in first.number or any(each.says_internal for each in references)
    severity = Severity.ERROR if is_sure else Severity.WARNING
    if first.clause is not None:
        severity = severity_of_absence(contract)  # Its marker may not have been recognised.
        evidence.append(RelatedPlace("The clause, which has no such item", start_of(first.clause)))
    elif not first.is_to_clause:
        severity, message = Severity.NOTE, f"{cited} is not attached, although others are."
    elif contract.clause_text.is_from_print and _may_be_unread(contract, first.clause_name):
        severity, message = Severity.NOTE, f"{message} Its number may have been misread."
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


def _may_be_unread(contract: Contract, name: str) -> bool:
    """Whether the number stands somewhere uncited, or none of its fellows was found either."""
    text, (above, _, last) = contract.clause_text, name.rpartition(".")
    has_fellows = not above or any(text.heads_named(f"{above}.{count}") for count in (1, 2, 3))
    return name in text.uncited_numbers or (not has_fellows and len(last.lstrip("0")) == 1)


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
            if not is_proposed and not clauses.clause(each.clause_name, clauses.places[0]):
                missing.setdefault(each.cited, []).append(each)
    for cited, (first, *rest) in missing.items():
        message = f"There is no {cited} in {master.document.name}."
        subject, others = f"master's {cited}", (each.at for each in rest)
        yield finding_at(
            contract, first.at, RULE, Severity.WARNING, message, subject=subject, others=others
        )


def _where(contract: Contract, reference: Reference) -> str:
    text = contract.clause_text
    head = text.head_before(text.offset(reference.at) or 0)
    if head and text.is_run_in(head):
        return f"in {labelled_clause(head.name)}"
    return where(contract, reference.at)


def _is_misplaced(contract: Contract, reference: Reference) -> bool:
    """“This Section 7.3” in 7.2."""
    paragraph, start, _ = reference.at
    if not reference.says_internal or not _THIS.search(paragraph.text[max(start - 24, 0) : start]):
        return False
    if reference.clause is None or not reference.is_to_clause:
        return False
    if _OF_ATTACHMENT.match(paragraph.text, reference.at.end):
        return False
    cited, here = reference.clause_name, contract.clauses.number_at(reference.at)
    if not here or f"{here}.".startswith(f"{cited}.") or cited.startswith(f"{here}."):
        return False
    text, offset = contract.clause_text, contract.clause_text.offset(reference.at) or 0
    return not any(text.holds(head, offset) for head in text.heads_named(cited))


def _misdirected(contract: Contract, term: Term, pointer: Definition) -> Iterator[LocatedFinding]:
    """A definition that sends the reader to a clause where the term does not occur."""
    references = [each for at in pointer.extent for each in contract.references_in(at.paragraph)]
    if len(references) != 1 or (clause := references[0].clause) is None:
        return
    reference = references[0]
    paragraph, start, _ = reference.citation
    if paragraph is pointer.at.paragraph and start - pointer.at.end > POINTER_REACH:
        return
    real = [each for each in term.definitions if each.style is not DefinitionStyle.POINTER]
    places = [each.at for each in real] or term.uses
    is_held = any(contract.clauses.holds(clause, at.paragraph) for at in places)
    if is_held or clause is clause.attachment or reference.target is None:
        return
    text = contract.clause_text
    heads = text.heads_named(reference.clause_name)
    offsets = [text.offset(at) or 0 for at in places]
    if any(text.holds(head, offset) for head in heads for offset in offsets):
        return
    if _may_be_withheld(contract, reference) or reference.number in term.name:
        return
    message = f"{reference.cited} does not define “{term.name}”."
    home: OutlinePlace | None = contract.outline[real[0].at.paragraph] if real else None
    yield finding_at(
        contract,
        reference.at,
        RULE,
        Severity.WARNING,
        f"{message} It is defined {where(contract, real[0].at)}." if real else message,
        subject=f"pointer {term.name}",
        cause=MISREAD if text.is_from_print else "",
        evidence=(RelatedPlace("The definition", each.at) for each in real[:1]),
        fix=renumbered(reference, home) if len(real) == 1 else None,
    )

"""Words used as a defined term that nothing defines, as in “the Guarantor” in a deed with none."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz, process

from stetline.contract.analysis import Contract
from stetline.contract.terms.candidates import TermCandidate
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.index import key_of
from stetline.contract.terms.renamed import renamed_terms
from stetline.document.readable import counted, readable
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import listed

RULE = "undefined-term"
LIKENESS = 75  # of 100, from which a defined term is offered as what may have been meant
TWINS = 88
# So many undefined terms in repeated use, and so many for each that is defined, are no slips:
# the definitions are in a schedule or on a cover page that was not sent.
VOCABULARY = 8
VOCABULARY_SHARE = 0.5
# Fewer show that some definitions were lost together. Three among a hundred are three oversights.
FEWEST_MISSING, ALWAYS_MISSING = 3, 5
MISSING_SHARE = 0.1
_CAUSE = "{count} terms are not defined, so a set of definitions may be missing"


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    master = options.master
    candidates = contract.candidates(master.terms if master else ())
    personal = {word.casefold() for word in options.personal_words}
    candidates = [each for each in candidates if each.name.casefold() not in personal]
    renamed = renamed_terms(contract.terms, candidates, contract.term_index)
    unexplained = [each for each in candidates if each not in renamed]
    if master is None and unexplained and (outside := _defined_elsewhere(contract, unexplained)):
        yield _note(contract, list(outside))
        candidates = [each for each in candidates if each not in outside]
    sure = [each for each in candidates if each.is_sure and each not in renamed]
    fewest = min(max(FEWEST_MISSING, MISSING_SHARE * len(contract.terms)), ALWAYS_MISSING)
    is_vocabulary = sum(bool(each.others) for each in sure) >= fewest
    missing = _of_one_vocabulary(contract, sure) if is_vocabulary else {}
    terms = {term.name: term for term in contract.terms}
    nowhere = (
        f"is defined neither here nor in {master.document.name}" if master else "is not defined"
    )
    for candidate in candidates:
        uses = f", but is used {len(candidate.others) + 1} times" if candidate.others else ""
        message = f"“{candidate.name}” {nowhere}{uses}."
        is_sure = candidate.is_sure or candidate in renamed
        if not is_sure:
            message = f"“{candidate.name}” {nowhere}. If it is a name, it need not be."
        evidence, others = [], candidate.others
        if similar := renamed.get(candidate):
            message += f" Is “{similar.name}” meant, which is defined but never used?"
            evidence.append(RelatedPlace("The unused definition", similar.definition.at))
            others += (similar.definition.at,)
        elif similar := _similar_term(candidate, terms):
            message += f" Is “{similar.name}” meant?"
            evidence.append(RelatedPlace("A similar term", similar.definition.at))
        has_own_cause = candidate not in missing or _is_twin(candidate, similar)
        yield finding_at(
            contract,
            candidate.at,
            RULE,
            Severity.WARNING if is_sure else Severity.NOTE,
            message,
            subject=" ".join(candidate.key),
            evidence=evidence,
            others=others,
            votes=candidate.votes,
            cause="" if has_own_cause else _CAUSE,
        )


def _is_twin(candidate: TermCandidate, term: Term | None) -> bool:
    return term is not None and fuzz.token_sort_ratio(candidate.name, term.name) >= TWINS


def _similar_term(candidate: TermCandidate, terms: dict[str, Term]) -> Term | None:
    best = process.extractOne(candidate.name, list(terms), scorer=fuzz.ratio, score_cutoff=LIKENESS)
    return terms[best[0]] if best else None


def _defined_elsewhere(
    contract: Contract, candidates: Sequence[TermCandidate]
) -> dict[TermCandidate, None]:
    """Those that another document can be trusted to define, in order."""
    if contract.dependence.uses_outside_terms:
        return dict.fromkeys(candidates)
    recurring = [each for each in candidates if each.others]
    if len(recurring) < VOCABULARY or len(candidates) < VOCABULARY_SHARE * len(contract.terms):
        return {}
    return _of_one_vocabulary(contract, candidates)


def _of_one_vocabulary(
    contract: Contract, candidates: Sequence[TermCandidate]
) -> dict[TermCandidate, None]:
    """Without those that are used once and are like no other term, which are leftovers."""
    words = {word for each in candidates if each.others for word in each.key}
    words.update(word for term in contract.terms for word in key_of(term.name))
    akin = (each for each in candidates if each.others or not each.is_sure or each.key[0] in words)
    return dict.fromkeys(akin)


def _note(contract: Contract, candidates: Sequence[TermCandidate]) -> LocatedFinding:
    terms_source = contract.dependence.terms_source
    source = f"“{readable(*terms_source)}”" if terms_source else "another document"
    names = listed([candidate.name for candidate in candidates])
    return finding_at(
        contract,
        terms_source or candidates[0].at,
        RULE,
        Severity.NOTE,
        f"This document seems to take {counted(len(candidates), 'term')} from {source}: {names}. "
        "Check it with that document to be sure.",
        subject="borrowed terms",  # stored dismissals depend on these words
        evidence=(RelatedPlace(candidate.name, candidate.at) for candidate in candidates),
    )

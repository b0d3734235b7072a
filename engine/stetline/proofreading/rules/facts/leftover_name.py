"""A company, a role or a name for the document that is left over from a precedent."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from stetline.contract.analysis import MAIN_TERMS, Contract
from stetline.contract.facts.parties import Company
from stetline.contract.facts.phrasing import plain, wording_of
from stetline.contract.facts.self_names import SelfName, british
from stetline.contract.facts.strangers import acts_as_a_party, find_stray_roles
from stetline.contract.terms.index import key_of
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

RULE = "leftover-name"
OPENING_REACH = 3000  # characters in which the title stands
MOST_SLIPS = 3  # uses of one name; more are meant


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    yield from _companies(contract)
    if not contract.dependence.is_amendment:  # it quotes another contract's “this Agreement”
        yield from _documents(contract)
    if not contract.dependence.uses_outside_terms and options.master is None:
        yield from _roles(contract)


def _companies(contract: Contract) -> Iterator[LocatedFinding]:
    listed = [each.company for each in contract.parties if each.is_listed]
    if not listed:
        return
    # A company that shares a party's first word is of its group, or is that party misnamed.
    known = {each.company.words[0] for each in contract.parties}
    known |= {each.name.casefold().split()[0] for each in contract.terms}
    mentions: dict[tuple[str, ...], list[Company]] = defaultdict(list)
    for company in contract.companies:
        mentions[company.words].append(company)
    promises = Counter({word: len(contract.values.places_of(word)) for word in ("shall", "will")})
    is_a_loan = any(each.is_listed and each.term.name == "Lender" for each in contract.parties)
    for words, (first, *rest) in mentions.items():
        if (
            words[0] in known
            or len(rest) >= MOST_SLIPS
            or contract.instrument(first.at) != MAIN_TERMS
        ):
            continue
        if all(acts_as_a_party(each, promises, is_a_loan) for each in (first, *rest)):
            yield finding_at(
                contract,
                first.at,
                RULE,
                Severity.WARNING,
                f"“{first.name}” is treated as a party, but is not one. "
                "It may be left over from another contract.",
                subject=" ".join(words),
                evidence=[RelatedPlace("A party", each.at) for each in listed],
                others=(each.at for each in rest),
            )


def _roles(contract: Contract) -> Iterator[LocatedFinding]:
    listed = [each for each in contract.parties if each.is_listed]
    known = {word for each in contract.terms for word in key_of(each.name)}
    for first, *rest in find_stray_roles(contract.values, known) if listed else ():
        if len(rest) < MOST_SLIPS and contract.instrument(first) == MAIN_TERMS:
            yield finding_at(
                contract,
                first,
                RULE,
                Severity.WARNING,
                f"No party is called “{wording_of(first)}”. "
                "It may be left over from another contract.",
                subject=wording_of(first).lower(),
                evidence=[RelatedPlace(each.term.name, each.company.at) for each in listed],
                others=rest,
            )


def _opening(contract: Contract, first: SelfName) -> str:
    """The text up to where it first names itself, unless that is in a later clause."""
    start, end = contract.body.span(contract.values.sentence(first.at))
    listed = [each.company.at for each in contract.parties if each.is_listed]
    if listed and contract.outline[first.at.paragraph].number:
        end = min(end, max(start, contract.body.span(listed[-1])[1]))
    return contract.body.text[max(end - OPENING_REACH, 0) : end]


def _documents(contract: Contract) -> Iterator[LocatedFinding]:
    names = [each for each in contract.self_names if contract.instrument(each.at) == MAIN_TERMS]
    if not names:
        return
    kinds = Counter(each.kind for each in names)
    title = british(plain(_opening(contract, names[0])))
    usual = max(kinds, key=lambda kind: (kinds[kind], kind in title))
    own = next(each for each in names if each.kind == usual)
    # The title and the opening may give it any name, and so may a definition.
    defined = {british(each.name.lower()) for each in contract.terms}
    strays: dict[str, list[SelfName]] = defaultdict(list)
    for each in names:
        name = " ".join([*each.words, each.kind])
        is_known = each.kind == usual or each.kind in title
        if name not in defined and not (is_known and all(word in title for word in each.words)):
            strays[name].append(each)
    for name, (first, *rest) in strays.items():
        # What the text also calls “the Support Plan” or “a licence” is a thing that it deals with.
        if (
            len(rest) < MOST_SLIPS
            and len(contract.term_index.find(key_of(wording_of(first.at))[1:])) <= len(rest) + 1
        ):
            yield finding_at(
                contract,
                first.at,
                RULE,
                Severity.WARNING,
                f"The document calls itself “{wording_of(first.at)}” here, "
                f"but “{wording_of(own.at)}” elsewhere.",
                subject=name,
                evidence=[RelatedPlace("Its own name", own.at)],
                others=(each.at for each in rest),
            )

"""A party's name spelled two ways, as in “Birch Holdings Ltd” and “Birch Holding Ltd”."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from stetline.contract.analysis import Contract
from stetline.contract.facts.parties import Company
from stetline.contract.facts.phrasing import wording_of
from stetline.contract.facts.strangers import is_related
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

RULE = "party-name"
SHORTEST_MISSPELT = 5  # letters; “Fund II” and “Fund III” are two companies
LONGEST_BLOCK_LINE = 150  # characters in a line of a signature block or an address


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    parties = {_identity(p.company): p.company for p in reversed(contract.parties)}
    others: dict[tuple[str, ...], list[Company]] = {}
    for company in contract.companies:
        if _identity(company) not in parties:
            others.setdefault(_identity(company), []).append(company)
    signers, misnamed = set(contract.signatures.signers), contract.signatures.misnamed
    for identity, mentions in others.items():
        first, *rest = mentions
        alike = [party for party in parties.values() if party.form and _is_slip(party, first)]
        alike += [misnamed[each].company for each in mentions if each in misnamed]
        signs = not signers.isdisjoint(mentions)
        if not signs and any(map(is_related, mentions)):
            continue
        if alike and not any(_ends_with(first, party) for party in parties.values()):
            # In prose, the same name with another legal form is most often an affiliate's.
            in_prose = not signs and len(first.at.paragraph.text) > LONGEST_BLOCK_LINE
            yield finding_at(
                contract,
                first.at,
                RULE,
                Severity.NOTE if in_prose and first.form != alike[0].form else Severity.WARNING,
                f"“{first.name}” is introduced as “{alike[0].name}”.",
                subject=" ".join(identity),
                evidence=[RelatedPlace("Where it is introduced", alike[0].at)],
                others=(each.at for each in rest),
            )
    yield from _people(contract)


def _people(contract: Contract) -> Iterator[LocatedFinding]:
    """“Anna Rahman” for the party “Anna Raman”."""
    people = [each.company for each in contract.parties if each.is_listed and not each.company.form]
    known = {each.words for each in people}
    for person in (each for each in people if len(each.words) == 2):
        first, last = (re.escape(word) for word in person.words)
        pattern = re.compile(rf"\b(?:{first} [\w’'-]+|[\w’'-]+ {last})(?![\w’'-])", re.IGNORECASE)
        slips: dict[tuple[str, ...], list[TextRange]] = {}
        for paragraph, start, end in contract.values.places_of(" ".join(person.words)):
            for match in pattern.finditer(paragraph.text, max(start - 30, 0), end + 30):
                at = TextRange(paragraph, *match.span())
                other = Company(at, tuple(match[0].casefold().split()), "")
                is_named = match[0].istitle() or match[0].isupper()
                if is_named and other.words not in known and _is_slip(person, other):
                    slips.setdefault(other.words, []).append(at)
        for words, places in slips.items():
            at, *rest = dict.fromkeys(places)
            yield finding_at(
                contract,
                at,
                RULE,
                Severity.WARNING,
                f"“{wording_of(at)}” is introduced as “{person.name}”.",
                subject=" ".join(words),
                evidence=[RelatedPlace("Where it is introduced", person.at)],
                others=rest,
            )


def _identity(company: Company) -> tuple[str, ...]:
    return *company.words, company.form


def _ends_with(company: Company, party: Company) -> bool:
    """A heading's last word may run into the name."""
    return _identity(company)[-len(party.words) - 1 :] == _identity(party)


def _is_slip(party: Company, other: Company) -> bool:
    words = other.words[-len(party.words) :]
    if party.form != other.form:
        return party.words == other.words
    if "".join(party.words).replace("-", "") == "".join(other.words).replace("-", ""):
        return True
    differing = [pair for pair in zip(party.words, words, strict=False) if pair[0] != pair[1]]
    return (
        len(words) == len(party.words)
        and len(differing) == 1
        and max(map(len, differing[0])) >= SHORTEST_MISSPELT
        and OSA.distance(*differing[0]) == 1
    )

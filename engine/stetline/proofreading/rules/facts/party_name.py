"""A party's name spelled two ways, as in “Birch Holdings Ltd” and “Birch Holding Ltd”."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from stetline.contract.analysis import Contract
from stetline.contract.facts.dealings import is_related
from stetline.contract.facts.parties import Company
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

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

"""A party that does not sign, a stranger that signs in its place, or a party in another's role."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.parties import Party
from stetline.contract.facts.phrasing import wording_of
from stetline.contract.facts.signatures import SignedRole
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

RULE = "signature-block"


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    yield from _wrong_roles(contract)
    yield from _missing(contract)


def _wrong_roles(contract: Contract) -> Iterator[LocatedFinding]:
    mixed: dict[frozenset[Party], list[SignedRole]] = {}  # Two swapped roles are one slip.
    for each in contract.signatures.roles:
        if each.signer.company.words != each.holder.company.words:
            mixed.setdefault(frozenset([each.signer, each.holder]), []).append(each)
    for (signer, at, holder), *rest in mixed.values():
        yield finding_at(
            contract,
            at,
            RULE,
            Severity.WARNING,
            f"{signer.company.name} signs as “{wording_of(at)}”, but that is "
            f"{holder.company.name}. It is introduced as “{signer.term.name}”.",
            evidence=[RelatedPlace("Where it is introduced", signer.company.at)],
            others=(each.at for each in rest),
        )


def _missing(contract: Contract) -> Iterator[LocatedFinding]:
    signatures = contract.signatures
    if not signatures.named:
        return  # The signature pages are elsewhere.
    in_forms = all(contract.outline[at.paragraph].attachment for at in signatures.named.values())
    if in_forms and not signatures.is_attested:
        return  # So they are if only an attached form has a line to sign on.
    known = {each.company.words for each in contract.parties}
    strangers = (
        each
        for each in signatures.signers
        if not any(each.words[at:] in known for at in range(len(each.words)))
        and each not in signatures.misnamed
    )
    signing = {*signatures.present, *signatures.misnamed.values()}
    for party in (each for each in contract.parties if each.is_listed and each not in signing):
        name = party.company.name
        if stranger := next(strangers, None):
            at, other = stranger.at, RelatedPlace("The party", party.company.at)
            message = f"{stranger.name} signs but is not a party, and {name} does not sign."
        else:
            at = party.company.at
            other = RelatedPlace("The signatures", next(iter(signatures.named.values())))
            message = f"{name} is a party, but has no signature block."
        yield finding_at(
            contract, at, RULE, Severity.WARNING, message, subject=name.lower(), evidence=[other]
        )

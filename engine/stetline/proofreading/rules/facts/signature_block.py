"""A party that does not sign, a stranger that signs in its place, or a party in another's role."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.cues import wording_of
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

RULE = "signature-block"


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    signatures = contract.signatures
    for signer, at, holder in signatures.roles:
        if signer.company.words != holder.company.words:
            message = (
                f"{signer.company.name} signs as “{wording_of(at)}”, but that is "
                f"{holder.company.name}. It is introduced as “{signer.term.name}”."
            )
            evidence = [RelatedPlace("Where it is introduced", signer.company.at)]
            yield finding_at(contract, at, RULE, Severity.WARNING, message, evidence=evidence)
    if not signatures.named:
        return  # The signature pages are elsewhere.
    known = {each.company.words[-1] for each in contract.parties}
    strangers = (
        each
        for each in signatures.signers
        if each.words[-1] not in known and each not in signatures.misnamed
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

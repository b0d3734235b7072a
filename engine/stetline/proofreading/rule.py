"""A proofreading rule's entry in the list of rules."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.proofreading.finding import LocatedFinding
from stetline.proofreading.options import Options

NOT_ENGLISH = "This document is not in English, so the checks that depend on English were skipped."


class ProofreadingRule(NamedTuple):
    package: str
    id: str  # its module in the package has this name, with underscores
    title: str
    english_only: bool = True
    # One slip is one finding: the rule is silent where one of these reports the same words.
    gives_way_to: tuple[str, ...] = ()
    # A rule for English also runs in a language whose file has a line with this key.
    needs: str = ""

    def applies_to(self, contract: Contract) -> bool:
        return (
            not self.english_only
            or contract.is_english
            or bool(contract.outline.language.words(self.needs))
        )

    def check(self, contract: Contract, options: Options) -> Iterable[LocatedFinding]:
        """A rule that is switched off is never loaded, nor are its word lists."""
        module = import_module(f"{self.package}.{self.id.replace('-', '_')}")
        findings: Iterable[LocatedFinding] = module.check(contract, options)
        return findings


def notices_of_skipped(contract: Contract, chosen: Sequence[ProofreadingRule]) -> tuple[str, ...]:
    """What the contract's language kept from running, of the rules that are switched on."""
    skipped = [rule.title.lower() for rule in chosen if not rule.applies_to(contract)]
    ran = [rule.title.lower() for rule in chosen if rule.applies_to(contract)]
    if not skipped or not (name := contract.outline.language.name):
        return (NOT_ENGLISH,) * bool(skipped)
    if len(skipped) <= len(ran) or not ran:
        return (f"This document is in {name}, so these checks were skipped: {'; '.join(skipped)}.",)
    return (
        f"This document is in {name}, so {len(skipped)} checks that need English were skipped, "
        f"such as {skipped[0]}. Only these ran: {'; '.join(ran)}.",
    )

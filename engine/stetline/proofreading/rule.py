"""A proofreading rule's entry in the list of rules."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.proofreading.finding import LocatedFinding
from stetline.proofreading.options import Options


class ProofreadingRule(NamedTuple):
    package: str
    id: str  # its module in the package has this name, with underscores
    title: str
    english_only: bool = True
    # One slip is one finding: the rule is silent where one of these reports the same words.
    gives_way_to: tuple[str, ...] = ()

    def applies_to(self, contract: Contract) -> bool:
        return not self.english_only or contract.is_english

    def check(self, contract: Contract, options: Options) -> Iterable[LocatedFinding]:
        """A rule that is switched off is never loaded, nor are its word lists."""
        module = import_module(f"{self.package}.{self.id.replace('-', '_')}")
        findings: Iterable[LocatedFinding] = module.check(contract, options)
        return findings

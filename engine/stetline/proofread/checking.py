"""The list of rules, and running them over a contract."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.document.progress import UNWATCHED, Progress
from stetline.proofread.finding import Finding
from stetline.proofread.options import DEFAULTS, Options


class Rule(NamedTuple):
    id: str  # its module in `rules` has this name, with underscores
    title: str
    english_only: bool

    def check(self, contract: Contract, options: Options) -> Iterable[Finding]:
        """A rule that is switched off is never loaded, nor are its word lists."""
        module = import_module(f"stetline.proofread.rules.{self.id.replace('-', '_')}")
        findings: Iterable[Finding] = module.check(contract, options)
        return findings


RULES = (
    Rule("amount-mismatch", "Words and figures that disagree", english_only=True),
    Rule("invalid-date", "Impossible dates", english_only=True),
    Rule("placeholder", "Blanks and drafting notes", english_only=False),
    Rule("left-in", "Comments and tracked changes left in", english_only=False),
    Rule("unpaired-mark", "Unpaired brackets and quotation marks", english_only=False),
    Rule("repeated-word", "Repeated words", english_only=True),
    Rule("sentence-capital", "Sentences without a capital", english_only=True),
    Rule("spelling", "Spelling", english_only=True),
)
NOT_ENGLISH = "This document is not in English, so the checks that depend on English were skipped."


@dataclass(frozen=True, slots=True, eq=False)
class Report:
    contract: Contract
    findings: tuple[Finding, ...]  # in reading order
    notices: tuple[str, ...]  # whole sentences on what was not checked


def check_contract(
    contract: Contract, options: Options = DEFAULTS, progress: Progress = UNWATCHED
) -> Report:
    chosen = [rule for rule in RULES if rule.id not in options.rules_off]
    rules = [rule for rule in chosen if not rule.english_only or contract.is_english]
    findings: list[Finding] = []
    for done, rule in enumerate(rules):
        progress.reach(done / len(rules))
        findings += rule.check(contract, options)
    positions = contract.document.positions
    findings.sort(key=lambda finding: (positions[finding.paragraph], finding.start))
    progress.reach(1)
    return Report(contract, tuple(findings), (NOT_ENGLISH,) * (rules != chosen))

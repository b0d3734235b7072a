"""The list of rules, and running them over a contract."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph
from stetline.document.progress import UNWATCHED, Progress
from stetline.proofreading.finding import LocatedFinding, Severity
from stetline.proofreading.options import DEFAULTS, Options
from stetline.sentences.split_document import TextRange


class ProofreadingRule(NamedTuple):
    id: str  # its module in `rules` has this name, with underscores
    title: str
    english_only: bool

    def check(self, contract: Contract, options: Options) -> Iterable[LocatedFinding]:
        """A rule that is switched off is never loaded, nor are its word lists."""
        module = import_module(f"stetline.proofreading.rules.{self.id.replace('-', '_')}")
        findings: Iterable[LocatedFinding] = module.check(contract, options)
        return findings


RULES = (
    ProofreadingRule("undefined-term", "Undefined terms", english_only=True),
    ProofreadingRule("unused-term", "Unused terms", english_only=True),
    ProofreadingRule("duplicate-definition", "Terms defined twice", english_only=True),
    ProofreadingRule("term-variant", "Terms written two ways", english_only=True),
    ProofreadingRule("party-name", "Parties named two ways", english_only=False),
    ProofreadingRule("broken-reference", "References that lead nowhere", english_only=True),
    ProofreadingRule("reference-caption", "References with the wrong caption", english_only=True),
    ProofreadingRule("stale-field", "Word fields that are out of date", english_only=False),
    ProofreadingRule("numbering", "Numbering", english_only=False),
    ProofreadingRule("amount-mismatch", "Words and figures that disagree", english_only=True),
    ProofreadingRule("invalid-date", "Impossible dates", english_only=True),
    ProofreadingRule("placeholder", "Blanks and drafting notes", english_only=False),
    ProofreadingRule("left-in", "Comments and tracked changes left in", english_only=False),
    ProofreadingRule("unpaired-mark", "Unpaired brackets and quotation marks", english_only=False),
    ProofreadingRule("repeated-word", "Repeated words", english_only=True),
    ProofreadingRule("sentence-capital", "Sentences without a capital", english_only=True),
    ProofreadingRule("spelling", "Spelling", english_only=True),
    ProofreadingRule("wrong-word", "Wrong words in stock phrases", english_only=True),
)
# One slip is one finding: a rule gives way where one of these reports the same words.
GIVES_WAY_TO = {
    "spelling": ("term-variant", "party-name"),
    "undefined-term": ("term-variant", "party-name"),
    "broken-reference": ("stale-field",),
    "reference-caption": ("stale-field",),
}
NOT_ENGLISH = "This document is not in English, so the checks that depend on English were skipped."


@dataclass(frozen=True, slots=True, eq=False)
class Report:
    contract: Contract
    findings: tuple[LocatedFinding, ...]  # in reading order
    notices: tuple[str, ...]  # whole sentences on what was not checked


def known_rules(ids: Iterable[str]) -> frozenset[str]:
    """The ids, unless one of them is no rule's."""
    chosen = frozenset([ids] if isinstance(ids, str) else ids)
    if unknown := sorted(chosen.difference(rule.id for rule in RULES)):
        names = ", ".join(rule.id for rule in RULES)
        raise ValueError(f"there is no rule “{unknown[0]}”; the rules are {names}")
    return chosen


def check_contract(
    contract: Contract, options: Options = DEFAULTS, progress: Progress = UNWATCHED
) -> Report:
    chosen = [rule for rule in RULES if rule.id not in options.rules_off]
    rules = [rule for rule in chosen if not rule.english_only or contract.is_english]
    findings: list[LocatedFinding] = []
    for done, rule in enumerate(rules):
        progress.reach(done / len(rules))
        findings += rule.check(contract, options)
    findings = _without_repeats(findings)
    positions = contract.document.positions
    findings.sort(key=lambda finding: (positions[finding.paragraph], finding.start))
    progress.reach(1)
    return Report(contract, tuple(findings), (NOT_ENGLISH,) * (rules != chosen))


def _without_repeats(findings: list[LocatedFinding]) -> list[LocatedFinding]:
    reported: dict[tuple[str, Paragraph], list[TextRange]] = {}
    for finding in findings:
        for at in (finding.at, *finding.others):
            reported.setdefault((finding.rule, at.paragraph), []).append(at)

    def is_repeat(finding: LocatedFinding) -> bool:
        is_about_several = finding.severity is Severity.NOTE and not finding.votes
        return not is_about_several and any(
            at.start < finding.end and finding.start < at.end
            for rule in GIVES_WAY_TO.get(finding.rule, ())
            for at in reported.get((rule, finding.paragraph), ())
        )

    return [finding for finding in findings if not is_repeat(finding)]

"""The list of rules, and running them over a contract."""

from collections.abc import Iterable
from dataclasses import dataclass

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph
from stetline.document.progress import UNWATCHED, Progress
from stetline.proofreading.finding import LocatedFinding, Severity
from stetline.proofreading.options import DEFAULTS, Options
from stetline.proofreading.rule import notices_of_skipped
from stetline.proofreading.rules import facts, leftovers, structure, terms, words
from stetline.sentences.split_document import TextRange

RULES = (*terms.RULES, *facts.RULES, *structure.RULES, *leftovers.RULES, *words.RULES)
_GIVES_WAY_TO = {rule.id: rule.gives_way_to for rule in RULES}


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
    rules = [rule for rule in chosen if rule.applies_to(contract)]
    findings: list[LocatedFinding] = []
    for done, rule in enumerate(rules):
        progress.reach(done / len(rules))
        findings += rule.check(contract, options)
    findings = _without_repeats(findings)
    positions = contract.document.positions
    findings.sort(key=lambda finding: (positions[finding.paragraph], finding.start))
    progress.reach(1)
    return Report(contract, tuple(findings), notices_of_skipped(contract, chosen))


def _without_repeats(findings: list[LocatedFinding]) -> list[LocatedFinding]:
    """A guess that words may be a term silences no other rule, and gives way to those it would."""
    reported: dict[tuple[str, Paragraph], list[TextRange]] = {}
    for finding in findings:
        for at in (finding.at, *finding.others) if not _is_guess(finding) else ():
            reported.setdefault((finding.rule, at.paragraph), []).append(at)

    def is_repeat(finding: LocatedFinding) -> bool:
        rules = _GIVES_WAY_TO[finding.rule]
        if _is_guess(finding):
            rules += tuple(rule.id for rule in RULES if finding.rule in rule.gives_way_to)
        is_about_several = finding.severity is Severity.NOTE and len(finding.evidence) > 1
        return not is_about_several and any(
            at.start < finding.end and finding.start < at.end
            for rule in rules
            for at in reported.get((rule, finding.paragraph), ())
        )

    return [finding for finding in findings if not is_repeat(finding)]


def _is_guess(finding: LocatedFinding) -> bool:
    return finding.severity is Severity.NOTE and bool(finding.votes)

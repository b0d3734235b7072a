"""Tells the proofreading findings that the changes caused from those that were there before."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph
from stetline.document.progress import Progress
from stetline.proofreading.checking import RULES, check_contract
from stetline.proofreading.finding import LocatedFinding
from stetline.proofreading.options import Options
from stetline.review.sites import Sites, text_of

_EXPECTED_IN_A_DRAFT = frozenset({"left-in"})  # comments and tracked changes
# These judge a paragraph by its own words, so an edit elsewhere cannot make them find more.
_SELF_CONTAINED = frozenset(
    {"amount-mismatch", "invalid-date", "placeholder", "repeated-word", "spelling", "wrong-word"}
    | {"missing-word"}
)


def new_and_earlier(
    sites: Sites, old: Contract, new: Contract, options: Options, progress: Progress
) -> tuple[tuple[LocatedFinding, ...], tuple[LocatedFinding, ...]]:
    options = replace(options, rules_off=options.rules_off | _EXPECTED_IN_A_DRAFT)
    findings = check_contract(new, options, progress.part(0, 0.7)).findings
    # The original is checked only by the rules that leave a doubt, which saves most of its time.
    doubted = {each.rule for each in findings if not _was_surely_there(sites, old, each)}
    others = frozenset(rule.id for rule in RULES) - doubted
    before = check_contract(old, replace(options, rules_off=others), progress.part(0.7, 1)).findings
    fresh = _unmatched(sites, before, [each for each in findings if each.rule in doubted])
    return tuple(f for f in findings if f in fresh), tuple(f for f in findings if f not in fresh)


def _was_surely_there(sites: Sites, old: Contract, finding: LocatedFinding) -> bool:
    for at in (finding.at, *finding.others):
        words = text_of(at)
        for origin in sites.origins.get(at.paragraph, ()):
            if finding.rule in _SELF_CONTAINED and origin.text == at.paragraph.text:
                return True
            if finding.rule == "undefined-term" and not sites.is_inserted(at):
                # The words were as undefined before, unless they were then a term's use.
                uses = (text_of(use.at) for use in old.uses_in(origin))
                return origin.text.count(words) > sum(words in use for use in uses)
    return False


def _unmatched(
    sites: Sites, before: Sequence[LocatedFinding], after: Sequence[LocatedFinding]
) -> set[LocatedFinding]:
    """An edit beside a slip changes its key, so those that stayed in a paragraph pair first."""
    stayed: dict[tuple[Paragraph, str, str], list[LocatedFinding]] = defaultdict(list)
    for finding in before:
        stayed[finding.paragraph, finding.rule, finding.text].append(finding)
    keys, rest = Counter(finding.key for finding in before), []
    for finding in sorted(after, key=lambda each: sites.is_inserted(each.at)):
        origins = sites.origins.get(finding.paragraph, ())
        alike = (stayed[paragraph, finding.rule, finding.text] for paragraph in origins)
        if found := next(filter(None, alike), None):
            keys[found.pop(0).key] -= 1
        else:
            rest.append(finding)
    fresh = set()
    for finding in rest:
        keys[finding.key] -= 1
        if keys[finding.key] < 0:
            fresh.add(finding)
    return fresh

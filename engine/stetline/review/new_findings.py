"""What this turn broke: the new version's findings, apart from those that were there before."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph
from stetline.document.progress import Progress
from stetline.proofread.checking import check_contract
from stetline.proofread.finding import Finding
from stetline.proofread.options import Options
from stetline.review.sites import Sites

_EXPECTED_IN_A_TURN = frozenset({"left-in"})  # comments and tracked changes


def new_and_earlier(
    sites: Sites, old: Contract, new: Contract, options: Options, progress: Progress
) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    options = replace(options, rules_off=options.rules_off | _EXPECTED_IN_A_TURN)
    before = check_contract(old, options, progress.part(0, 0.5)).findings
    after = check_contract(new, options, progress.part(0.5, 1)).findings
    # An edit beside a slip changes its key, so those that stayed in a paragraph are matched first.
    stayed: dict[Hashable, list[Finding]] = {}
    for finding in before:
        stayed.setdefault(_in(finding.paragraph, finding), []).append(finding)
    earlier, keys = set[Finding](), Counter(finding.key for finding in before)
    for finding in sorted(after, key=lambda each: sites.is_inserted(each.at)):
        if twin := next(_taken(sites, finding, stayed), None):
            earlier.add(finding)
            keys[twin.key] -= 1
    for finding in after:
        if finding not in earlier and keys[finding.key] > 0:
            earlier.add(finding)
            keys[finding.key] -= 1
    return tuple(f for f in after if f not in earlier), tuple(f for f in after if f in earlier)


def _taken(
    sites: Sites, finding: Finding, stayed: dict[Hashable, list[Finding]]
) -> Iterator[Finding]:
    for paragraph in sites.origins.get(finding.paragraph, ()):
        if twins := stayed.get(_in(paragraph, finding)):
            yield twins.pop(0)


def _in(paragraph: Paragraph, finding: Finding) -> Hashable:
    return paragraph, finding.rule, finding.text

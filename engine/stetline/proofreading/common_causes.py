"""Makes one finding of several that have one cause, such as a missing schedule of definitions."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace

from stetline.proofreading.checking import Report
from stetline.proofreading.finding import LocatedFinding, RelatedPlace
from stetline.proofreading.wording import listed

FEWEST = 3  # two may be a coincidence


def by_cause(report: Report, dismissed: Collection[str] = ()) -> Report:
    """A finding whose key is in `dismissed` stays apart, so that it stays dismissed."""
    groups: dict[tuple[str, str, str], list[LocatedFinding]] = {}
    for finding in report.findings:
        if finding.cause and finding.key not in dismissed:
            groups.setdefault((finding.rule, finding.severity, finding.cause), []).append(finding)
    shown: dict[LocatedFinding, LocatedFinding | None] = {each: each for each in report.findings}
    for group in groups.values():
        if len(group) >= FEWEST:
            shown.update(dict.fromkeys(group))
            lead = max(group, key=lambda each: len(each.others))
            shown[lead] = _joined(lead, group)
    return replace(report, findings=tuple(filter(None, shown.values())))


def _joined(lead: LocatedFinding, group: Sequence[LocatedFinding]) -> LocatedFinding:
    """Its key changes with its members, so a dismissal never hides one that came later."""
    keys = "\n".join(sorted(each.key for each in group))
    names = [" ".join(each.text.split()) for each in group]
    return replace(
        lead,
        message=f"{lead.cause.format(count=len(group))}: {listed(names)}.",
        key=hashlib.sha256(keys.encode()).hexdigest()[: len(lead.key)],
        evidence=tuple(RelatedPlace(n, each.at) for n, each in zip(names, group, strict=True)),
        others=tuple(at for each in group for at in (each.at, *each.others) if at != lead.at),
        fix=None,
        joined=tuple(group),
    )

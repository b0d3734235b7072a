"""What `stetline check` prints: a line for each finding, or one JSON object."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from stetline.api.proofreading import Report, public_finding
from stetline.contract.analysis import Contract
from stetline.document.errors import FileError
from stetline.document.readable import counted, readable
from stetline.proofreading.finding import LocatedFinding, Severity
from stetline.sentences.explanation import Vote
from stetline.sentences.split_document import TextRange
from stetline_app.cli.terminal import printable


class CheckedFile(NamedTuple):
    path: Path
    report: Report  # without what was dismissed
    dismissed: int

    @property
    def notices(self) -> list[str]:
        return [*self.report.contract.document.notices, *self.report.notices]


def print_checked(checked: CheckedFile, *, explain: bool) -> None:
    path, report, dismissed = checked
    for finding in report.findings:
        line = f"{path}:{finding.clause}: {finding.rule}: {finding.message} [{finding.severity}]"
        print(printable(line))
        for detail in _details(report.contract, finding) if explain else ():
            print(f"    {printable(detail)}")
    for notice in checked.notices:
        print(printable(f"{path}: {notice}"))
    counts = Counter(finding.severity for finding in report.findings)
    parts = [counted(counts[each], each.value) for each in Severity if counts[each]]
    summary = ", ".join(parts) or "nothing found"
    print(printable(f"{path}: {summary}{f'; {dismissed:,} dismissed' * bool(dismissed)}"))


def _details(contract: Contract, finding: LocatedFinding) -> Iterator[str]:
    yield " ".join(finding.sentence.split())
    for slip in finding.fixable:
        yield f"Fix: “{slip.text}” → “{public_finding(slip).fix}”"
    for label, at in finding.evidence:
        place = _place(contract, at)
        yield f"{label}: “{place['text']}”" + (f" in {place['clause']}" if place["clause"] else "")
    clauses = dict.fromkeys(contract.outline[at.paragraph].clause for at in finding.others)
    if named := [clause for clause in clauses if clause]:
        yield f"Also in: {'; '.join(named)}"
    for vote in finding.votes:
        yield f"{_for_term(vote):+.2f}  {vote.title}. {vote.reason}"


def _for_term(vote: Vote) -> float:
    return vote.scores.begins - vote.scores.outside


def _place(contract: Contract, at: TextRange) -> dict[str, str]:
    return {"clause": contract.outline[at.paragraph].clause, "text": readable(*at)}


def record_of(checked: Sequence[CheckedFile], refusals: Sequence[FileError]) -> dict[str, object]:
    files = [
        {"file": str(each.path), "notices": each.notices, "dismissed": each.dismissed}
        for each in checked
    ]
    return {
        "files": files,
        "refused": [{"file": str(each.path), "cause": each.cause} for each in refusals],
        "findings": [
            {"file": str(path), **_finding_record(report.contract, finding)}
            for path, report, _ in checked
            for finding in report.findings
        ],
    }


def _finding_record(contract: Contract, finding: LocatedFinding) -> dict[str, object]:
    return {
        **asdict(public_finding(finding)),
        "evidence": [{"label": label, **_place(contract, at)} for label, at in finding.evidence],
        "others": [_place(contract, at) for at in finding.others],
        "joined": [asdict(public_finding(each)) for each in finding.joined],
        "votes": [
            {"voter": vote.voter, "score": _for_term(vote), "reason": vote.reason}
            for vote in finding.votes
        ],
    }

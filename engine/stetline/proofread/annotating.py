"""A copy of a contract with its findings as Word comments, and chosen fixes as tracked changes."""

from collections.abc import Collection, Iterable

from stetline.contract.analysis import Contract
from stetline.proofread.finding import Finding
from stetline.redline.remarks import Remark, with_remarks


def annotated_copy(
    contract: Contract, findings: Iterable[Finding], fixed: Collection[Finding], author: str
) -> bytes:
    """The contract must be a Word file."""
    remarks = [
        Remark(*finding.at, _comment(finding), finding.fix if finding in fixed else None)
        for finding in findings
    ]
    return with_remarks(contract.document, remarks, author)


def _comment(finding: Finding) -> str:
    return f"{finding.severity.value.capitalize()}: {finding.message}"

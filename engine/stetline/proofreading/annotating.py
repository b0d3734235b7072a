"""A copy of a contract with its findings as Word comments, and chosen fixes as tracked changes."""

from collections.abc import Collection, Iterable, Iterator

from stetline.contract.analysis import Contract
from stetline.formats.docx.edit.settings import taken_off
from stetline.proofreading.finding import LocatedFinding
from stetline.redline.comments import Remark, with_remarks


def annotated_copy(
    contract: Contract,
    findings: Iterable[LocatedFinding],
    fixed: Collection[LocatedFinding],
    author: str,
    remove_properties: bool = True,
) -> bytes:
    """The contract must be a Word file."""
    remarks = [each for finding in findings for each in _remarks(finding, finding in fixed)]
    return with_remarks(contract.document, remarks, author, remove_properties)


def copy_notices(contract: Contract) -> tuple[str, ...]:
    """Whole sentences on the settings of the file that its copy does not have."""
    package = contract.document.package
    return () if package is None else tuple(taken_off(package))


def _remarks(finding: LocatedFinding, is_fixed: bool) -> Iterator[Remark]:
    """One comment. The fix is made wherever else the same words stand, too."""
    comment = f"{finding.severity.value.capitalize()}: {finding.message}"
    fix = finding.fix if is_fixed else None
    yield Remark(*finding.at, comment, fix)
    if fix and (fix.start, fix.end) == (finding.start, finding.end):
        words = finding.paragraph.text[fix.start : fix.end]
        for paragraph, start, end in finding.others:
            if paragraph.text[start:end] == words:
                yield Remark(paragraph, start, end, "", (start, end, fix.replacement))

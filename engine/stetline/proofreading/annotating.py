"""A copy of a contract with its findings as Word comments, and chosen fixes as tracked changes."""

from collections.abc import Collection, Iterable, Iterator

from stetline.contract.analysis import Contract
from stetline.formats.docx.edit.comments import NewComment
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import Attribution, now_by, tracked_file
from stetline.formats.docx.edit.revisions import Revision, write_revisions
from stetline.formats.docx.edit.settings import taken_off
from stetline.proofreading.finding import LocatedFinding


def annotated_copy(
    contract: Contract,
    findings: Iterable[LocatedFinding],
    fixed: Collection[LocatedFinding],
    author: str,
    remove_properties: bool = True,
) -> bytes:
    """The contract must be a Word file. Findings that were joined have a comment each."""
    assert contract.document.package is not None
    output, by, listed = EditedPackage(contract.document.package), now_by(author), list(findings)
    slips = (slip for finding in listed for slip in finding.slips)
    comments = (
        NewComment(*f.at, f"{f.severity.value.capitalize()}: {f.message}", by) for f in slips
    )
    chosen = (slip for finding in listed if finding in fixed for slip in finding.slips)
    fixes = (each for slip in chosen for each in _fixes(slip, by))
    # Where a fix cannot be made, its comment still says what to do.
    write_revisions(output, contract.document, fixes, comments)
    return tracked_file(output, remove_properties=remove_properties)


def copy_notices(contract: Contract) -> tuple[str, ...]:
    """Whole sentences on the settings of the file that its copy does not have."""
    package = contract.document.package
    return () if package is None else tuple(taken_off(package))


def _fixes(finding: LocatedFinding, by: Attribution) -> Iterator[Revision]:
    """The fix is made wherever else the same words stand, too."""
    if fix := finding.fix:
        words = finding.paragraph.text[fix.start : fix.end]
        yield Revision(finding.paragraph, fix.start, words, fix.replacement, by)
        for paragraph, start, end in finding.others:
            if fix[:2] == (finding.start, finding.end) and paragraph.text[start:end] == words:
                yield Revision(paragraph, start, words, fix.replacement, by)

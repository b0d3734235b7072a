"""Brings a comparison to what the writer takes: two Word files with no tracked changes."""

from dataclasses import replace
from pathlib import Path

from stetline.comparison.comparing import compare_documents
from stetline.comparison.prepare.common_form import is_pdf
from stetline.comparison.result import Diff
from stetline.document.model import Document
from stetline.document.package import Package
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.docx.edit.accept_reject import accept_or_reject, holds_marks
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.package.opening import WordPackage, related
from stetline.formats.docx.read.reader import read_package
from stetline.redline.cite_labels import with_cites_typed
from stetline.redline.rebinding import rebound


def is_plain(diff: Diff) -> bool:
    return diff.old.document.is_plain_text or diff.new.document.is_plain_text


def prepared(
    diff: Diff,
    progress: Progress,
    accepted: Document | None = None,
    *,
    cited: bool = False,
    keep_hidden_text: bool = True,
) -> Diff:
    """`accepted` is the revised file with its marks accepted, if that is at hand.

    If it is to be `cited`, each change between transcripts follows its page and line.
    """
    versions = with_cites_typed(diff) if cited else (diff.old.document, diff.new.document)
    if is_plain(diff):
        from stetline.redline.plain import plainly_set

        old, new = versions
        was_lent = is_pdf(new) and not old.is_plain_text
        old = reread(plainly_set(old), old)
        new = reread(plainly_set(new, only_its_own=was_lent and not keep_hidden_text), new)
    else:
        old, new = _accepted(versions[0]), accepted or _accepted(versions[1])
    if (old, new) == versions:
        return diff
    if not is_plain(diff) and (same := rebound(diff, old, new)):
        return same
    # A plainly set file has only the formatting that changes what its words say.
    ignoring = diff.ignoring._replace(formatting=False) if is_plain(diff) else diff.ignoring
    return compare_documents(old, new, progress=progress, ignoring=ignoring, quoting=False)


def _accepted(document: Document) -> Document:
    assert document.package is not None
    if not holds_marks(document):
        return document
    output = EditedPackage(document.package)
    accept_or_reject(output)
    return reread(output.finished(), document)


def reread(package: Package, like: Document) -> Document:
    main = related(package, "officeDocument")
    assert main is not None
    document = read_package(WordPackage(package, main), Path(like.name), True, UNWATCHED)
    return replace(document, name=like.name, path=like.path, password=like.password)

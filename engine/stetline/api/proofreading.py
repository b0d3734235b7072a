"""Proofreading a file, and saving a copy with the findings in it.

The analysis and its word lists are imported when they are used, so that comparing stays quick.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.saving import protection_of, save_export
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.reading import Password, read_document
from stetline.sentences.rules import SentenceRule
from stetline.sentences.split_document import SplitDocument
from stetline.storage.atomic import check_destination

if TYPE_CHECKING:
    from stetline.contract.analysis import Contract
    from stetline.proofreading import finding

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Finding:
    """A slip, or something worth knowing. `proofread` makes them."""

    rule: str
    severity: str  # "error", "warning" or "note"
    clause: str  # "7.2(a)"; empty where the paragraph is in no clause
    text: str
    sentence: str
    message: str
    fix: str | None  # what `text` should be, where that is sure


def proofread(
    path: StrPath,
    *,
    master: StrPath | None = None,
    rules_off: Iterable[str] = (),
    personal_words: Iterable[str] = (),
    password: Password = (),
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> list[Finding]:
    """Proofread a contract, raising `FileError` if it cannot be read. Findings are in its order.

    `master` is the document whose defined terms it borrows. `rules_off` holds the ids of rules to
    skip, and `personal_words` words that are spelled rightly. `password`, `progress` and `cancel`
    are as for `compare`.
    """
    from stetline.proofreading.checking import check_contract, known_rules
    from stetline.proofreading.options import Options

    off, words = known_rules(rules_off), frozenset(word.lower() for word in personal_words)
    watched = Progress(progress, cancel)
    contract = read_contract(path, password=password, progress=watched.part(0, 0.3))
    lender = None
    if master is not None:
        lender = read_contract(master, password=password, progress=watched.part(0.3, 0.4))
    report = check_contract(contract, Options(off, words, lender), watched.part(0.4, 1))
    return list(map(public_finding, report.findings))


def read_contract(
    path: StrPath,
    *,
    rules: tuple[SentenceRule, ...] = (),
    password: Password = (),
    progress: Progress = UNWATCHED,
) -> Contract:
    from stetline.contract.analysis import Contract

    document = read_document(path, password=password, progress=progress)
    return Contract(SplitDocument(document, rules=rules))


def public_finding(found: finding.LocatedFinding) -> Finding:
    fixed = None
    if fix := found.fix:
        text = found.paragraph.text
        fixed = text[found.start : fix.start] + fix.replacement + text[fix.end : found.end]
    severity = found.severity.value
    return Finding(
        found.rule, severity, found.clause, found.text, found.sentence, found.message, fixed
    )


def save_annotated(
    contract: Contract,
    findings: Sequence[finding.LocatedFinding],
    fixed: Collection[finding.LocatedFinding],
    path: StrPath,
    *,
    author: str,
    master: Contract | None = None,
    remove_properties: bool = True,
    unprotected: bool = False,
) -> list[str]:
    """Write a copy with the findings as Word comments, and the fixes of `fixed` as changes.

    Returns what to know before it is sent.
    """
    from stetline.proofreading.annotating import annotated_copy, copy_notices

    document = contract.document
    check_destination(Path(path), [document.path, master.document.path if master else None])
    if Path(path).suffix.lower() != ".docx":
        raise FileError(path, "The copy is a Word file. Give a name that ends in .docx.")
    if document.is_plain_text:
        cause = (
            "Only a Word file can be given comments. Save it from Word as .docx, and check that."
        )
        raise FileError(document.path or document.name, cause)
    # A comment may quote the master's terms.
    lender = master.document if master else None
    protection = protection_of(lender, document, unprotected=unprotected)
    copy = annotated_copy(contract, findings, fixed, author, remove_properties=remove_properties)
    save_export(Path(path), copy, protection)
    return [*copy_notices(contract), *protection.notices]

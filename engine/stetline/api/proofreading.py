"""Proofreading a file, and saving a copy with the findings in it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.reading import Password, Pasted, StrPath, read_source
from stetline.api.saving import protection_of, save_export
from stetline.contract.analysis import Contract
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.proofreading.checking import RULES as RULES
from stetline.proofreading.checking import Report as Report
from stetline.proofreading.checking import check_contract
from stetline.proofreading.checking import known_rules as known_rules
from stetline.proofreading.common_causes import by_cause
from stetline.proofreading.finding import LocatedFinding
from stetline.proofreading.options import Options
from stetline.sentences.rules import SentenceRule
from stetline.sentences.split_document import SplitDocument
from stetline.storage.atomic import check_destination

if TYPE_CHECKING:
    from stetline.storage.proofreading import ProofreadingChoices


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

    `master` is the document whose defined terms it uses. `rules_off` holds the ids of rules to
    skip, and `personal_words` words that are spelled rightly. `password`, `progress` and `cancel`
    are as for `compare`.
    """
    off, words = known_rules(rules_off), frozenset(word.lower() for word in personal_words)
    watched = Progress(progress, cancel)
    contract = read_contract(path, password=password, progress=watched.part(0, 0.3))
    terms_from = None
    if master is not None:
        terms_from = read_contract(master, password=password, progress=watched.part(0.3, 0.4))
    report = check_contract(contract, Options(off, words, terms_from), watched.part(0.4, 1))
    return list(map(public_finding, by_cause(report).findings))


def read_contract(
    source: StrPath | Pasted,
    *,
    rules: tuple[SentenceRule, ...] = (),
    password: Password = (),
    progress: Progress = UNWATCHED,
) -> Contract:
    return Contract(SplitDocument(read_source(source, password, progress), rules=rules))


def check_as_chosen(
    contract: Contract,
    choices: "ProofreadingChoices",
    master: Contract | None = None,
    progress: Progress = UNWATCHED,
) -> Report:
    """Dismissed findings are still in the report, since they can be restored."""
    options = Options(choices.rules_off, choices.personal_words, master)
    return by_cause(check_contract(contract, options, progress), choices.dismissed_in(contract))


def public_finding(found: LocatedFinding) -> Finding:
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
    findings: Sequence[LocatedFinding],
    fixed: Collection[LocatedFinding],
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
    protection = protection_of(
        master.document if master else None, document, unprotected=unprotected
    )
    copy = annotated_copy(contract, findings, fixed, author, remove_properties=remove_properties)
    save_export(Path(path), copy, protection)
    return [*copy_notices(contract), *protection.notices]

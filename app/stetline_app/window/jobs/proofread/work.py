"""What the Proofread job does off the UI thread. Nothing here touches Qt."""

from pathlib import Path
from typing import NamedTuple

from stetline.api.proofreading import Report, check_as_chosen, read_contract
from stetline.api.reading import Password, Source
from stetline.contract.analysis import Contract
from stetline.document.progress import Progress
from stetline.storage.document_fingerprints import fingerprint_of
from stetline.storage.proofreading import ProofreadingChoices
from stetline.storage.sentence_rules import Rules
from stetline.storage.unexported import FixesFile, restored
from stetline_app.window.document_view.links import Links, links_of
from stetline_app.window.document_view.one_document import rows_of
from stetline_app.window.document_view.rows import ViewRows

# Each step's words, and where it ends as a share of the whole.
READ, CHECKED = 0.3, 0.9
STEPS = ((READ, "Reading the contract…"), (CHECKED, "Checking…"), (1.0, "Setting the page…"))


class CheckedContract(NamedTuple):
    report: Report
    master: Contract | None


class OpenedContract(NamedTuple):
    checked: CheckedContract
    rows: ViewRows
    links: Links
    fixes_file: FixesFile
    fixes: frozenset[str]
    trouble: str  # with reading them


def open_and_check(
    source: Source,
    master: Contract | None,
    choices: ProofreadingChoices,
    rules: Rules,
    password: Password,
    folder: Path,
    progress: Progress,
) -> OpenedContract:
    contract = read_contract(
        source, rules=rules, password=password, progress=progress.part(0, READ)
    )
    checked = check(contract, master, choices, progress.part(READ, CHECKED))
    fingerprint_of(
        contract.document
    )  # It is kept, so that the first dismissal need not wait for it.
    file = FixesFile(folder, contract.document)
    fixes, trouble = restored("fixes", file.records, file.load, frozenset[str]())
    return OpenedContract(
        checked, rows_of(contract), links_of(contract, "new"), file, fixes, trouble
    )


def check_against(
    contract: Contract,
    master: Path,
    choices: ProofreadingChoices,
    rules: Rules,
    password: Password,
    progress: Progress,
) -> CheckedContract:
    read = read_contract(master, rules=rules, password=password, progress=progress.part(0, READ))
    return check(contract, read, choices, progress.part(READ, CHECKED))


def check(
    contract: Contract, master: Contract | None, choices: ProofreadingChoices, progress: Progress
) -> CheckedContract:
    return CheckedContract(check_as_chosen(contract, choices, master, progress), master)

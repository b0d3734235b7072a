"""Saving a copy of the contract with its findings as comments and the chosen fixes tracked."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from stetline.api.proofreading import save_annotated
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.redline.options import RedlineOptions
from stetline_app.window.jobs.proofread.finding_states import FindingStates
from stetline_app.window.shell.controls import tell
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.saving import Outcome, Saving, beside
from stetline_app.window.shell.word_export_dialog import SendingDialog

TITLE = "Export an annotated copy"
NEEDS_WORD = (
    "An annotated copy is written into the contract’s own Word file, and this document is not "
    "one. Save it as a .docx file in Word, and proofread that."
)


def export(
    parent: QWidget, states: FindingStates, preferences: Preferences, saving: Saving
) -> None:
    contract, master, findings, fixed = states.contract, states.master, states.open, states.fixed
    document = contract.document
    if document.is_plain_text:
        tell(parent, "Not exported", NEEDS_WORD)
        return
    comments = sum(len(each.slips) for each in findings)
    corrections = sum(len(each.fixable) for each in fixed)
    contents = (
        f"The copy has {counted(comments, 'comment')}, and "
        f"{counted(corrections, 'correction')} in tracked changes."
    )

    def ask_where(options: RedlineOptions) -> None:
        def write(path: Path, progress: Progress) -> Outcome:
            progress.check()
            notices = save_annotated(
                contract,
                findings,
                fixed,
                path,
                author=options.author,
                master=master,
                remove_properties=options.remove_properties,
            )
            states.note_export(fixed)
            return Outcome(detail=contents, notices=notices)

        inputs = [document.path, master.document.path if master else None]
        saving.ask_where(TITLE, beside(document, " proofread.docx"), write, inputs)

    purpose = f"{contents} Dismissed findings are left out, and your own file is not changed."
    SendingDialog(parent, preferences, ask_where, title=TITLE, purpose=purpose).open()

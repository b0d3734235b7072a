"""Asking where to save a transcript, and saving it off the UI thread."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from stetline.api.transcripts import Transcript
from stetline.document.progress import Progress
from stetline_app.shell.controls import tell
from stetline_app.shell.job import Job
from stetline_app.shell.task import Task, in_words
from stetline_app.transcript.draft import Draft
from stetline_app.transcript.start_page import SAMPLE

EXPORTS = {
    "Word document (*.docx)": "docx",
    "Markdown (*.md)": "md",
    "Plain text (*.txt)": "txt",
    "JSON (*.json)": "json",
}


class Exporting(Task):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._job = job
        self.finished.connect(lambda words: job.said.emit(words))
        self.failed.connect(self._report_unsaved)

    def ask(self, draft: Draft) -> None:
        source = draft.speech.path
        folder = Path.home() if source is None or source == SAMPLE else source.parent
        suggested = folder / f"{Path(draft.speech.name).stem} in paragraphs.docx"
        dialog = QFileDialog(self._job, "Export the transcript", str(suggested), ";;".join(EXPORTS))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("docx")
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(EXPORTS[chosen]))
        dialog.fileSelected.connect(partial(self._save, draft.transcript()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _save(self, transcript: Transcript, name: str) -> None:
        def write(_: Progress) -> str:
            transcript.save(name)
            return f"Saved to {name}."

        self.wait()
        self._job.said.emit("Saving…")
        self.start(write)

    def _report_unsaved(self, error: Exception) -> None:
        self._job.said.emit("")
        tell(self._job, "Not exported", in_words(error), warning=True)

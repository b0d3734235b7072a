"""All that leaves a comparison: Word files for the other side, and tables and pages for a client.

The code that writes a redline or pages is imported when it is used, as it is slow to load.
"""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from stetline.api.comparing import save_diff
from stetline.api.exporting import save_redline, save_table
from stetline.compare.result import Diff
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.redline.options import RedlineOptions
from stetline.review.decisions import Decision, rejected
from stetline.storage.atomic import check_destination
from stetline_app.reviewing.turn import Turn
from stetline_app.shell.controls import tell
from stetline_app.shell.preferences import Preferences
from stetline_app.shell.saving import Outcome, Saving, beside
from stetline_app.shell.sending import SendingDialog

REDLINE = "The revised version, with every difference as a tracked change."
REDLINE_PROVED = (
    "Accepting every change gives the revised version, and rejecting every change gives the "
    "original."
)
NONE_REJECTED = (
    "A counter-draft is the revised version with your rejections as tracked changes, and no "
    "change is marked to reject yet. Choose one, then press Reject or R."
)
NOT_SAVED = "Nothing was saved. You can still export the comparison as a PDF or a web page."
HIDDEN_TEXT = "{} holds hidden text, which whoever gets this file can read."
FOR_THE_CLIENT = "It holds your decisions and notes, so it is not for the other side."


class Exports:
    def __init__(
        self,
        widget: QWidget,
        preferences: Preferences,
        saving: Saving,
        inputs: Callable[[], Sequence[Path | None]],
    ) -> None:
        """`inputs` gives the window's other files, which are not overwritten either."""
        self._widget, self._preferences, self._inputs = widget, preferences, inputs
        self._saving = saving

    def redline(self, diff: Diff) -> None:
        self._word_file(diff, "Word redline", REDLINE, "redline", REDLINE_PROVED, None)

    def counter_draft(self, diff: Diff, turn: Turn) -> None:
        if not (rejections := rejected(turn.marks)):
            tell(self._widget, "Nothing to counter", NONE_REJECTED)
            return
        ours = f"your {counted(len(rejections), 'rejection')}"
        purpose = f"The revised version, with {ours} tracked. Your notes never enter it."
        accepted = sum(mark.decision is Decision.ACCEPTED for mark in turn.marks.values())
        unsettled = len(turn.changes) - len(rejections) - accepted
        warnings = [
            f"What is undecided or to discuss ({counted(unsettled, 'change')}) stays in the "
            "draft unmarked, and will read as agreed."
        ] * bool(unsettled)
        proved = f"It is the revised version, with {ours} tracked."
        self._word_file(
            diff, "Counter-draft", purpose, "counter-draft", proved, rejections, warnings
        )

    def table(self, turn: Turn, suffix: str) -> None:
        if turn.outcome is None:
            waiting = "The changes are still being reviewed. Try again in a moment."
            tell(self._widget, "Not exported", turn.failure or waiting)
            return
        review, marks = turn.outcome.review, dict(turn.marks)

        def write(path: Path, _: Progress) -> Outcome:
            save_table(review, marks, path)
            return Outcome(notices=[FOR_THE_CLIENT] * bool(marks) + _hidden_text(review.diff))

        self._ask_where(review.diff, "Save the table of changes", f" changes{suffix}", write)

    def pdf(self, diff: Diff, *, changes_only: bool) -> None:
        context = self._preferences.now.context_sentences

        def write(path: Path, progress: Progress) -> Outcome:
            from stetline_app.printing.redline_pdf import save_pdf

            save_pdf(diff, path, changes_only=changes_only, context=context, progress=progress)
            return Outcome(notices=_hidden_text(diff))

        ending = " changes.pdf" if changes_only else " redline.pdf"
        self._ask_where(diff, "Save the PDF", ending, write)

    def web_page(self, diff: Diff) -> None:
        now = self._preferences.now

        def write(path: Path, _: Progress) -> Outcome:
            save_diff(diff, path, changes_only=now.changes_only, context=now.context_sentences)
            return Outcome(detail="It holds the folded text too.", notices=_hidden_text(diff))

        self._ask_where(diff, "Save the web page", " comparison.html", write)

    def print_pages(self, diff: Diff) -> None:
        """Whole, or the changed sentences only, as the window has it."""
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from stetline_app.printing.redline_pdf import print_redline

        now, printer = self._preferences.now, QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(f"{Path(diff.new.document.name).stem} redline")
        dialog = QPrintDialog(printer, self._widget)
        dialog.setWindowTitle(f"Print the {'changed sentences' if now.changes_only else 'redline'}")

        def work(progress: Progress) -> Outcome:
            if name := printer.outputFileName():
                check_destination(Path(name), self._all_inputs(diff))
            folded, context = now.changes_only, now.context_sentences
            print_redline(diff, printer, changes_only=folded, context=context, progress=progress)
            return Outcome(f"Printed to {name}." if name else "Sent to the printer.")

        stopped = "Cancelled. The pages that were already set may still print."
        is_wanted = dialog.exec()
        dialog.deleteLater()
        if is_wanted:
            self._saving.run("Printing…", work, stopped)

    def _word_file(
        self,
        diff: Diff,
        title: str,
        purpose: str,
        ending: str,
        proved: str,
        rejections: Collection[int] | None,
        warnings: Sequence[str] = (),
    ) -> None:
        from stetline.redline.preparing import is_plain

        def ask_where(options: RedlineOptions) -> None:
            def write(path: Path, progress: Progress) -> Outcome:
                made = save_redline(diff, path, options, progress, rejections)
                if not made.sound:
                    return Outcome("It failed its self-check", NOT_SAVED, made.faults, False)
                but = " That is apart from what was ignored." * bool(made.allowed)
                return Outcome(made.verdict, proved + but, made.notices)

            self._ask_where(diff, f"Save the {ending}", f" {ending}.docx", write)

        names = ", ".join(diff.ignoring._replace(moves=False).names)
        unmarked = [f"These differences will not be marked: {names}."] * bool(names)
        SendingDialog(
            self._widget,
            self._preferences,
            ask_where,
            title=title,
            purpose=purpose,
            comments=None if is_plain(diff) else len(diff.new.document.comments),
            warnings=[*warnings, *unmarked, *_hidden_text(diff)],
        ).open()

    def _ask_where(
        self, diff: Diff, title: str, ending: str, write: Callable[[Path, Progress], Outcome]
    ) -> None:
        suggested = beside(diff.new.document, ending)
        self._saving.ask_where(title, suggested, write, self._all_inputs(diff))

    def _all_inputs(self, diff: Diff) -> list[Path | None]:
        return [diff.old.document.path, diff.new.document.path, *self._inputs()]


def _hidden_text(diff: Diff) -> list[str]:
    from stetline.redline.making import has_hidden_text

    documents = diff.old.document, diff.new.document
    return [HIDDEN_TEXT.format(each.name) for each in documents if has_hidden_text(each)]

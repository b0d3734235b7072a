"""All that leaves a comparison: Word files for the other side, and tables and pages for a client.

The code that writes a redline or pages is imported when it is used, as it is slow to load.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from stetline.api.exporting import save_redline, save_table, save_web_page
from stetline.api.saving import Release
from stetline.comparison.hidden import has_hidden_text, hidden_in_one
from stetline.comparison.result import Diff
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.export.hidden_text.hidden_words import hidden_words
from stetline.export.hidden_text.withholding import hidden_text_notices
from stetline.negotiation.answers import Decision, rejected
from stetline.redline.options import RedlineOptions
from stetline.storage.atomic import check_destination
from stetline_app.window.jobs.compare.review.widgets import ReviewWidgets
from stetline_app.window.shell.controls import tell
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.releasing import PAPER, ask_to_release
from stetline_app.window.shell.saving import Outcome, Saving, beside
from stetline_app.window.shell.sending import SendingDialog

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

    def counter_draft(self, diff: Diff, widgets: ReviewWidgets) -> None:
        state = widgets.state
        if not (rejections := rejected(state.marks)):
            tell(self._widget, "Nothing to counter", NONE_REJECTED)
            return
        ours = f"your {counted(len(rejections), 'rejection')}"
        purpose = f"The revised version, with {ours} tracked. Your notes never enter it."
        accepted = sum(mark.decision is Decision.ACCEPTED for mark in state.marks.values())
        undecided = len(state.changes) - len(rejections) - accepted
        warnings = [
            f"What is undecided or to discuss ({counted(undecided, 'change')}) stays in the "
            "draft unmarked, and will read as agreed."
        ] * bool(undecided)
        proved = f"It is the revised version, with {ours} tracked."
        self._word_file(
            diff, "Counter-draft", purpose, "counter-draft", proved, rejections, warnings
        )

    def table(self, widgets: ReviewWidgets, suffix: str) -> None:
        widgets.decision_bar.save_note()  # A menu opens without ending the typing.
        state = widgets.state
        if state.outcome is None:
            waiting = "The changes are still being reviewed. Try again in a moment."
            tell(self._widget, "Not exported", state.failure or waiting)
            return
        review, marks = state.outcome.review, dict(state.marks)

        def write(release: Release, path: Path, _: Progress) -> Outcome:
            notices = save_table(review, marks, path, release)
            return Outcome(notices=[FOR_THE_CLIENT] * bool(marks) + notices)

        self._static(review.diff, "Save the table of changes", f" changes{suffix}", write)

    def pdf(self, diff: Diff, *, changes_only: bool) -> None:
        context = self._preferences.now.context_sentences

        def write(release: Release, path: Path, progress: Progress) -> Outcome:
            from stetline_app.printing.redline_pdf import save_pdf

            save = partial(save_pdf, changes_only=changes_only, context=context, release=release)
            return Outcome(notices=save(diff, path, progress=progress))

        ending = " changes.pdf" if changes_only else " redline.pdf"
        self._static(diff, "Save the PDF", ending, write)

    def web_page(self, diff: Diff) -> None:
        now = self._preferences.now
        folded, context = now.changes_only, now.context_sentences

        def write(release: Release, path: Path, _: Progress) -> Outcome:
            said = save_web_page(diff, path, changes_only=folded, context=context, release=release)
            holds = "only the sentences that it shows" if folded else "the whole text"
            return Outcome(detail=f"It holds {holds}.", notices=said)

        self._static(diff, "Save the web page", " comparison.html", write)

    def print_pages(self, diff: Diff) -> None:
        """Whole, or the changed sentences only, as the window has it."""
        self._ask_to_release(diff, PAPER, partial(self._print, diff))

    def _print(self, diff: Diff, release: Release) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from stetline_app.printing.redline_pdf import print_redline, save_pdf

        now, printer = self._preferences.now, QPrinter(QPrinter.PrinterMode.HighResolution)
        folded, context, keep = now.changes_only, now.context_sentences, release.keep_hidden_text
        printer.setDocName(f"{Path(diff.new.document.name).stem} redline")
        dialog = QPrintDialog(printer, self._widget)
        dialog.setWindowTitle(f"Print the {'changed sentences' if folded else 'redline'}")

        def work(progress: Progress) -> Outcome:
            if not (name := printer.outputFileName()):
                send = partial(print_redline, changes_only=folded, context=context)
                send(diff, printer, keep_hidden_text=keep, progress=progress)
                notices = hidden_text_notices(diff, keep_hidden_text=keep)
                return Outcome(" ".join(["Sent to the printer.", *notices]))
            check_destination(Path(name), self._all_inputs(diff))
            # Unlike a printer, a file that we write ourselves can have the password.
            own = Release(keep, release.unprotected and not name.lower().endswith(".pdf"))
            save = partial(save_pdf, changes_only=folded, context=context, release=own)
            notices = save(diff, name, like=printer, progress=progress)
            return Outcome(" ".join([f"Printed to {name}.", *notices]))

        stopped = "Cancelled. The pages that were already set may still print."
        is_wanted = dialog.exec()
        dialog.deleteLater()
        if is_wanted:
            self._saving.run("Printing…", work, stopped)

    def _static(
        self,
        diff: Diff,
        title: str,
        ending: str,
        write: Callable[[Release, Path, Progress], Outcome],
    ) -> None:
        def ask_where(release: Release) -> None:
            self._ask_where(diff, title, ending, partial(write, release))

        self._ask_to_release(diff, Path(ending).suffix, ask_where)

    def _ask_to_release(self, diff: Diff, suffix: str, then: Callable[[Release], None]) -> None:
        hidden = hidden_words(diff)
        ask_to_release(
            self._widget,
            suffix,
            then,
            is_protected=bool(diff.old.document.password or diff.new.document.password),
            has_hidden_text=bool(hidden.old or hidden.new),
        )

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
        def ask_where(options: RedlineOptions) -> None:
            def write(path: Path, progress: Progress) -> Outcome:
                made = save_redline(diff, path, options, progress, rejections)
                if not made.sound:
                    return Outcome(made.headline, NOT_SAVED, made.faults, False)
                detail = proved if made.is_exact else f"{made.verdict}."
                return Outcome(made.headline, detail, made.notices)

            self._ask_where(diff, f"Save the {ending}", f" {ending}.docx", write)

        names = ", ".join(diff.ignoring._replace(moves=False).names)
        unmarked = [f"These differences will not be marked: {names}."] * bool(names)
        new = diff.new.document
        is_plain = new.is_plain_text or diff.old.document.is_plain_text
        holds_hidden = [HIDDEN_TEXT.format(new.name)] * has_hidden_text(new)
        SendingDialog(
            self._widget,
            self._preferences,
            ask_where,
            title=title,
            purpose=purpose,
            comments=0 if is_plain else len(diff.new.document.comments),
            has_properties=not is_plain,
            has_hidden_text=bool(hidden_in_one(diff)),
            warnings=[*warnings, *unmarked, *holds_hidden],
        ).open()

    def _ask_where(
        self, diff: Diff, title: str, ending: str, write: Callable[[Path, Progress], Outcome]
    ) -> None:
        suggested = beside(diff.new.document, ending)
        self._saving.ask_where(title, suggested, write, self._all_inputs(diff))

    def _all_inputs(self, diff: Diff) -> list[Path | None]:
        return [diff.old.document.path, diff.new.document.path, *self._inputs()]

"""Tables and pages for a client: the issues list, the table of changes, a PDF, a web page, paper.

The code that writes them is imported when it is used, as it is slow to load.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from stetline.api.exporting import save_table, save_web_page
from stetline.api.saving import Release
from stetline.comparison.result import Diff
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.export.comparison_comments import with_our_comments, without_comments
from stetline.export.hidden_text.hidden_words import hidden_words
from stetline.export.hidden_text.withholding import hidden_text_notices
from stetline.storage.atomic import check_destination
from stetline_app.printing.layout_names import PdfLayout
from stetline_app.window.jobs.compare.exports.exporter import Exporter
from stetline_app.window.jobs.compare.exports.reply_dialogs import IssuesDialog
from stetline_app.window.jobs.compare.review.widgets import ReviewWidgets
from stetline_app.window.shell.saving import Outcome
from stetline_app.window.shell.static_export_dialog import PAPER, ask_to_release

FOR_THE_CLIENT = "It holds your decisions and notes, so it is not for the other side."
_PDF_NAMES = {
    "pages": "redline",
    "changed-pages": "changed pages",
    "text": "changes",
    "side-by-side": "side by side",
}


class StaticExports(Exporter):
    def issues_list(self, widgets: ReviewWidgets, suffix: str) -> None:
        from stetline.api.issues import save_issues_list

        if (review := self._finished_review(widgets)) is None:
            return
        position = widgets.state.followed

        def ask_where(with_notes: bool) -> None:
            def write(release: Release, path: Path, _: Progress) -> Outcome:
                save = partial(save_issues_list, private_notes=with_notes, release=release)
                return Outcome(notices=save(review, position, path))

            self._static(review.diff, "Save the issues list", f" issues{suffix}", write)

        if notes := sum(bool(each.note) for each in position.answers.values()):
            IssuesDialog(self._widget, notes, ask_where).open()
        else:
            ask_where(False)

    def table(self, widgets: ReviewWidgets, suffix: str) -> None:
        if (review := self._finished_review(widgets)) is None:
            return
        marks = widgets.state.followed.answers

        def write(release: Release, path: Path, _: Progress) -> Outcome:
            notices = save_table(review, marks, path, release)
            return Outcome(notices=[FOR_THE_CLIENT] * bool(marks) + notices)

        self._static(review.diff, "Save the table of changes", f" changes{suffix}", write)

    def pdf(self, diff: Diff, widgets: ReviewWidgets, layout: PdfLayout) -> None:
        """Side by side, it is whole or folded as the window has it."""
        now = self._preferences.now
        full = layout == "side-by-side" and not now.changes_only

        def write(diff: Diff, release: Release, path: Path, progress: Progress) -> Outcome:
            from stetline_app.printing.pdf_layouts import save_in_layout

            save = partial(save_in_layout, full=full, context=now.context_sentences)
            holds, notices = save(diff, path, layout, release=release, progress=progress)
            return Outcome(detail=holds, notices=notices)

        self._pages(diff, widgets, "Save the PDF", f" {_PDF_NAMES[layout]}.pdf", write)

    def web_page(self, diff: Diff, widgets: ReviewWidgets) -> None:
        now = self._preferences.now
        folded, context = now.changes_only, now.context_sentences

        def write(diff: Diff, release: Release, path: Path, _: Progress) -> Outcome:
            said = save_web_page(diff, path, changes_only=folded, context=context, release=release)
            holds = "only the sentences that it shows" if folded else "the whole text"
            return Outcome(detail=f"It holds {holds}.", notices=said)

        self._pages(diff, widgets, "Save the web page", " comparison.html", write)

    def print_pages(self, diff: Diff, widgets: ReviewWidgets) -> None:
        """Whole, or the changed sentences only, as the window has it."""
        self._ask_about_pages(diff, widgets, PAPER, self._print)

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

    def _pages(
        self,
        diff: Diff,
        widgets: ReviewWidgets,
        title: str,
        ending: str,
        write: Callable[[Diff, Release, Path, Progress], Outcome],
    ) -> None:
        def ask_where(shown: Diff, release: Release) -> None:
            self._ask_where(diff, title, ending, partial(write, shown, release))

        self._ask_about_pages(diff, widgets, Path(ending).suffix, ask_where)

    def _ask_about_pages(
        self, diff: Diff, widgets: ReviewWidgets, suffix: str, then: Callable[[Diff, Release], None]
    ) -> None:
        """`then` is given the comparison with our comments among theirs, or with none."""
        widgets.save_typing()
        now, box = self._preferences.now, None
        shown = with_our_comments(diff, widgets.state.position, now.author)
        if count := sum(len(thread.remarks) for thread in shown.threads):
            box = QCheckBox(f"Leave out its {counted(count, '&comment')}")
            box.setChecked(now.remove_comments)

        def go_on(release: Release) -> None:
            then(without_comments(diff) if box and box.isChecked() else shown, release)

        self._ask_to_release(shown, suffix, go_on, box)

    def _ask_to_release(
        self,
        diff: Diff,
        suffix: str,
        then: Callable[[Release], None],
        comments: QCheckBox | None = None,
    ) -> None:
        hidden = hidden_words(diff)
        ask_to_release(
            self._widget,
            suffix,
            then,
            is_protected=bool(diff.old.document.password or diff.new.document.password),
            has_hidden_text=hidden.are_left_out,
            comments=comments,
        )

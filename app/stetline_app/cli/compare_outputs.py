"""Saves and prints what `stetline compare` was asked for, and works out nothing more."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.exporting import check_output, save_redline, save_table, save_web_page
from stetline.api.saving import Release
from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.export.wording import NEVER_COMPARED, tally
from stetline.redline.options import RedlineOptions
from stetline_app.cli.terminal import print_json, printable, warn

if TYPE_CHECKING:
    from stetline.review.result import Review
    from stetline.storage.reviews import Marks

UNSOUND = 3  # the exit status of a redline that failed its self-check


class Outputs:
    def __init__(self, diff: Diff, arguments: Namespace) -> None:
        self.diff, self.arguments = diff, arguments
        self.folding = {"changes_only": not arguments.full, "context": arguments.context}
        self.release = Release(arguments.keep_hidden_text, arguments.unprotected)
        self.saved: list[str] = []  # what to say of the files
        self.status = 0

    def produce(self) -> int:
        diff, arguments = self.diff, self.arguments
        for path in filter(None, (arguments.counter_draft, arguments.output, arguments.table)):
            check_output(diff, path, unprotected=arguments.unprotected)
        if arguments.counter_draft:
            self._save_redline(arguments.counter_draft, self._rejected())
        if arguments.output:
            self._save(arguments.output)
        if arguments.table:
            self._save_table(arguments.table)
        if arguments.json:
            from stetline.export.json_export import review_record

            print_json(review_record(self._review) | {"saved": self.saved})
            return self.status
        print(printable(f"{diff.old.document.name} → {diff.new.document.name}"))
        print(tally(diff))
        for notice in (*diff.notices, *([] if diff.changes else [NEVER_COMPARED])):
            print(f"Note: {printable(notice)}")
        for line in self.saved:
            print(printable(line))
        if not self.saved and not self.status:
            from stetline_app.cli.compare_page import print_page

            print_page(diff, None if arguments.no_review else self._review, **self.folding)
        return self.status

    @cached_property
    def _review(self) -> Review:
        from stetline.api.reviewing import review_as_chosen, review_diff
        from stetline.api.stored import stored_choices

        is_shown = self.arguments.json or not (self.arguments.output or self.arguments.table)
        if is_shown and self.diff.changes and not self.arguments.no_review:
            return review_as_chosen(self.diff, stored_choices(warn))
        return review_diff(self.diff, proofreading=None)

    @cached_property
    def _marks(self) -> Marks:
        from stetline.storage.records import settings_folder
        from stetline.storage.reviews import ReviewFile

        marks = ReviewFile(settings_folder(), self.diff).load()
        self.saved += [marks.carried] * bool(marks.carried)
        return marks

    def _save(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if suffix == ".docx":
            self._save_redline(path)
        elif suffix == ".csv":
            self._save_table(path)
        else:
            holds = "the whole text" if self.arguments.full else "only the sentences that it shows"
            save = _pdf_saver(path) if suffix == ".pdf" else save_web_page
            notices = save(self.diff, path, release=self.release, **self.folding)
            self._report(f"Saved {path}. It holds {holds}.", notices)

    def _report(self, outcome: str, notices: Iterable[str]) -> None:
        self.saved += outcome, *(f"Note: {notice}" for notice in notices)

    def _rejected(self) -> set[int]:
        from stetline.negotiation.answers import rejected

        if not (changes := rejected(self._marks.by_change)):
            cause = "No change is marked to reject. Mark some in the window, on these two files."
            raise FileError(self.arguments.counter_draft, f"{cause} {self._marks.carried}".strip())
        return changes

    def _save_redline(self, path: Path, rejected: Collection[int] | None = None) -> None:
        given = self.arguments
        options = RedlineOptions(
            given.author,
            remove_comments=given.remove_comments,
            remove_properties=not given.keep_properties,
            keep_hidden_text=given.keep_hidden_text,
        )
        redline = save_redline(
            self.diff, path, options, rejected=rejected, unprotected=given.unprotected
        )
        if redline.sound:
            self._report(f"Saved {path}. {redline.verdict}.", redline.notices)
        else:
            self.status = UNSOUND
            warn(f"{path} was not saved. {redline.verdict}")

    def _save_table(self, path: Path) -> None:
        marks = self._marks.by_change
        notices = save_table(self._review, marks, path, self.release)
        holds = " It holds your decisions and notes." * bool(marks)
        self._report(f"Saved {path}.{holds}", notices)


def _pdf_saver(path: Path) -> Callable[..., list[str]]:
    from stetline_app.printing.offscreen import start_qt

    start_qt(path)
    from stetline_app.printing.redline_pdf import save_pdf

    return save_pdf

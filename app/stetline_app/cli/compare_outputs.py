"""Saves and prints what `stetline compare` was asked for, and works out nothing more."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.comparing import save_diff
from stetline.api.exporting import save_redline, save_table
from stetline.compare.result import Diff
from stetline.document.errors import FileError
from stetline.export.wording import NEVER_COMPARED, tally
from stetline.redline.options import RedlineOptions
from stetline_app.cli.terminal import print_json, printable, warn

if TYPE_CHECKING:
    from stetline.review.decisions import Mark
    from stetline.review.result import Review

UNSOUND = 3  # the exit status of a redline that failed its self-check


class Outputs:
    def __init__(self, diff: Diff, arguments: Namespace) -> None:
        self.diff, self.arguments = diff, arguments
        self.folding = {"changes_only": not arguments.full, "context": arguments.context}
        self.saved: list[str] = []  # what to say of the files
        self.status = 0

    def produce(self) -> int:
        diff, arguments = self.diff, self.arguments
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
        from stetline_app.cli.compare_review import users_review

        is_shown = self.arguments.json or not (self.arguments.output or self.arguments.table)
        return users_review(self.diff, proofread=is_shown and not self.arguments.no_review)

    @cached_property
    def _marks(self) -> dict[int, Mark]:
        from stetline.storage.records import settings_folder
        from stetline.storage.reviews import ReviewFile

        return ReviewFile(settings_folder(), self.diff).load().by_change

    def _save(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if suffix == ".docx":
            self._save_redline(path)
        elif suffix == ".csv":
            self._save_table(path)
        elif suffix == ".pdf":
            from stetline_app.printing.offscreen import start_qt

            start_qt(path)
            from stetline_app.printing.redline_pdf import save_pdf

            save_pdf(self.diff, path, **self.folding)
            holds = "the whole text" if self.arguments.full else "only the sentences that it shows"
            self.saved.append(f"Saved {path}. It holds {holds}.")
        else:
            save_diff(self.diff, path, **self.folding)
            self.saved.append(f"Saved {path}. It holds the whole text, folded or not.")

    def _rejected(self) -> set[int]:
        from stetline.review.decisions import rejected

        if not (changes := rejected(self._marks)):
            cause = "No change is marked to reject. Mark some in the window, on these two files."
            raise FileError(self.arguments.counter_draft, cause)
        return changes

    def _save_redline(self, path: Path, rejected: Collection[int] | None = None) -> None:
        given = self.arguments
        options = RedlineOptions(given.author, given.remove_comments, given.remove_properties)
        redline = save_redline(self.diff, path, options, rejected=rejected)
        if redline.sound:
            self.saved.append(f"Saved {path}. {redline.verdict}.")
            self.saved += (f"Note: {notice}" for notice in redline.notices)
        else:
            self.status = UNSOUND
            warn(f"{path} was not saved. {redline.verdict}")

    def _save_table(self, path: Path) -> None:
        save_table(self._review, self._marks, path)
        self.saved.append(
            f"Saved {path}." + " It holds your decisions and notes." * bool(self._marks)
        )

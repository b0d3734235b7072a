"""Saves and prints what `stetline compare` was asked for, and works out nothing more."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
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
    from stetline.api.exporting import CheckedFile
    from stetline.negotiation.answers import Position
    from stetline.review.result import Review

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
        paths = arguments.counter_draft, arguments.output, arguments.table, arguments.issues
        for path in filter(None, paths):
            check_output(diff, path, unprotected=arguments.unprotected)
        if arguments.decisions:
            _ = self._position  # A bad file is refused before anything is saved.
        savers = self._save_reply, self._save, self._save_table, self._save_issues
        for path, save in zip(paths, savers, strict=True):
            if path:
                save(path)
        if arguments.json:
            self._print_json()
            return self.status
        print(printable(f"{diff.old.document.name} → {diff.new.document.name}"))
        print(tally(diff))
        for notice in (*diff.notices, *([] if diff.changes else [NEVER_COMPARED])):
            print(f"Note: {printable(notice)}")
        for line in self.saved:
            print(printable(line))
        if not self.saved and not self.status:
            from stetline_app.cli.compare_page import print_page

            print_page(self._shown(), None if arguments.no_review else self._review, **self.folding)
        return self.status

    def _print_json(self) -> None:
        from stetline.export.comparison_comments import thread_records
        from stetline.export.json_export import review_record

        record = review_record(self._review) | {"threads": list(thread_records(self._shown()))}
        if self.arguments.remove_comments:
            record["comments"] = []
        print_json(record | {"saved": self.saved})

    @cached_property
    def _review(self) -> Review:
        from stetline.api.reviewing import review_as_chosen, review_diff
        from stetline.api.stored import stored_choices

        given = self.arguments
        is_shown = given.json or not (
            given.output or given.table or given.issues or given.counter_draft
        )
        if is_shown and self.diff.changes and not given.no_review:
            return review_as_chosen(self.diff, stored_choices(warn))
        return review_diff(self.diff, proofreading=None)

    @cached_property
    def _position(self) -> Position:
        """That of the decisions file, or else the stored one."""
        if self.arguments.decisions:
            from stetline.api.replying import read_decisions

            position, fixed = read_decisions(self._review, self.arguments.decisions)
            self.saved += fixed
            return position
        from stetline.storage.records import settings_folder
        from stetline.storage.reviews import ReviewFile

        marks = ReviewFile(settings_folder(), self.diff).load()
        self.saved += [marks.carried] * bool(marks.carried)
        return marks.position

    def _shown(self, *, with_ours: bool = False) -> Diff:
        from stetline.export.comparison_comments import with_our_comments, without_comments

        if self.arguments.remove_comments:
            return without_comments(self.diff)
        author = self.arguments.author * (self.arguments.author != RedlineOptions().author)
        return with_our_comments(self.diff, self._position, author) if with_ours else self.diff

    def _save(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if suffix == ".docx":
            unprotected = self.arguments.unprotected
            made = save_redline(self.diff, path, self._options, unprotected=unprotected)
            self._report_checked(path, made)
        elif suffix == ".csv":
            self._save_table(path)
        elif suffix == ".pdf":
            self._save_pdf(path)
        else:
            shown = self._shown(with_ours=True)
            notices = save_web_page(shown, path, release=self.release, **self.folding)
            holds = "the whole text" if self.arguments.full else "only the sentences that it shows"
            self._report(f"Saved {path}. It holds {holds}.", notices)

    def _save_pdf(self, path: Path) -> None:
        from stetline_app.printing.offscreen import start_qt

        start_qt(path)
        from stetline_app.printing.pdf_layouts import save_in_layout

        given, shown = self.arguments, self._shown(with_ours=True)
        holds, notices = save_in_layout(
            shown, path, given.layout, full=given.full, context=given.context, release=self.release
        )
        self._report(f"Saved {path}. {holds}", notices)

    def _report(self, outcome: str, notices: Iterable[str]) -> None:
        self.saved += outcome, *(f"Note: {notice}" for notice in notices)

    @cached_property
    def _options(self) -> RedlineOptions:
        given = self.arguments
        return RedlineOptions(
            given.author,
            remove_comments=given.remove_comments,
            remove_properties=not given.keep_properties,
            keep_hidden_text=given.keep_hidden_text,
            keep_authors=given.keep_authors,
        )

    def _save_reply(self, path: Path) -> None:
        from stetline.api.replying import breakage_sentences, save_reply

        review, position = self._review, self._position
        if not self.arguments.decisions and not position.is_for_them:
            cause = "Nothing is decided. Answer these two files in the window, or give --decisions."
            raise FileError(path, " ".join([cause, *self.saved]))
        unprotected = self.arguments.unprotected
        self._report_checked(
            path, save_reply(review, position, path, self._options, unprotected=unprotected)
        )
        self.saved += breakage_sentences(review, position) * (not self.status)

    def _report_checked(self, path: Path, redline: CheckedFile) -> None:
        if redline.sound:
            self._report(f"Saved {path}. {redline.verdict}.", redline.notices)
        else:
            self.status = UNSOUND
            warn(f"{path} was not saved. {redline.verdict}")

    def _save_issues(self, path: Path) -> None:
        from stetline.api.issues import save_issues_list

        private = self.arguments.private_notes
        notices = save_issues_list(
            self._review, self._position, path, private_notes=private, release=self.release
        )
        self._report(f"Saved {path}.", notices)

    def _save_table(self, path: Path) -> None:
        marks = self._position.answers
        notices = save_table(self._review, marks, path, self.release)
        holds = " It holds your decisions and notes." * bool(marks)
        self._report(f"Saved {path}.{holds}", notices)

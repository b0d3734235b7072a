"""Word files with tracked changes, for the other side: the redline and the reply."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.exporting import save_redline
from stetline.comparison.hidden import has_hidden_text, hidden_in_one
from stetline.comparison.result import Diff
from stetline.document.progress import Progress
from stetline.redline.options import RedlineOptions
from stetline.review.result import Review
from stetline_app.window.jobs.compare.exports.exporter import Exporter
from stetline_app.window.jobs.compare.exports.reply_dialogs import BreakagesDialog
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.jobs.compare.review.widgets import ReviewWidgets
from stetline_app.window.shell.controls import tell
from stetline_app.window.shell.saving import Outcome
from stetline_app.window.shell.word_export_dialog import SendingDialog

if TYPE_CHECKING:
    from stetline.api.exporting import CheckedFile
    from stetline.negotiation.consequences import Breakage

REDLINE = "The revised version, with every difference as a tracked change."
REDLINE_PROVED = (
    "Accepting every change gives the revised version, and rejecting every change gives the "
    "original."
)
REPLY = "Their version, with our answers tracked on top. Our private notes never enter it."
REPLY_PROVED = (
    "Accepting every change gives our position. Rejecting every change gives the original with "
    "what we accepted. Rejecting only ours gives their version."
)
NO_ANSWERS = "Nothing is answered yet. Choose a point, then accept, reject, counter or discuss it."
NOT_SAVED = "Nothing was saved. You can still export the comparison as a PDF or a web page."
HIDDEN_TEXT = "{} holds hidden text, which whoever gets this file can read."


class TrackedExports(Exporter):
    def redline(self, diff: Diff) -> None:
        save = partial(save_redline, diff)
        has_authors = bool(diff.new.document.revisions)
        self._word_file(
            diff, "Word redline", REDLINE, REDLINE_PROVED, save, has_authors=has_authors
        )

    def reply(self, widgets: ReviewWidgets, saved: Callable[[Diff, Path], object]) -> None:
        """First what our answers break, then whose name it bears, then where it goes."""
        from stetline.negotiation.consequences import what_breaks, with_fixes

        if (review := self._finished_review(widgets)) is None:
            return
        state, position = widgets.state, widgets.state.followed
        if not position.is_for_them:
            tell(self._widget, "Nothing to reply", NO_ANSWERS)
            return

        def go_on(fixed: Sequence[Breakage]) -> None:
            if fixed:
                state.change_followed(with_fixes(review, position, fixed))
            self._save_reply(review, state, saved)

        def show(breakages: Sequence[Breakage]) -> None:
            if breakages:
                BreakagesDialog(self._widget, breakages, go_on, widgets.show_words).open()
            else:
                go_on(())

        checking = partial(what_breaks, review, position)
        self._saving.prepare("Checking what our answers break…", checking, show)

    def _save_reply(
        self, review: Review, state: ReviewState, saved: Callable[[Diff, Path], object]
    ) -> None:
        from stetline.api.replying import save_reply

        save = partial(save_reply, review, state.followed)
        purpose = f"{REPLY}\n\n{state.overview()}"
        self._word_file(
            review.diff, "Reply", purpose, REPLY_PROVED, save, remembers_comments=False, saved=saved
        )

    def _word_file(
        self,
        diff: Diff,
        title: str,
        purpose: str,
        proved: str,
        save: Callable[[Path, RedlineOptions, Progress], CheckedFile],
        *,
        has_authors: bool = False,
        remembers_comments: bool = True,
        saved: Callable[[Diff, Path], object] = lambda _diff, _path: None,
    ) -> None:
        ending = title.split()[-1].lower()

        def ask_where(options: RedlineOptions) -> None:
            def write(path: Path, progress: Progress) -> Outcome:
                made = save(path, options, progress)
                if not made.sound:
                    return Outcome(made.headline, NOT_SAVED, made.faults, False)
                detail = proved if made.is_exact else f"{made.verdict}."
                return Outcome(made.headline, detail, made.notices, then=partial(saved, diff, path))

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
            remembers_comments=remembers_comments,
            has_properties=not is_plain,
            has_hidden_text=bool(hidden_in_one(diff)),
            has_authors=has_authors,
            warnings=[*unmarked, *holds_hidden],
        ).open()

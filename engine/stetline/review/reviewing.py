"""Reviews a comparison. Each part is worked out when it is first asked for."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from stetline.comparison.result import Change, Diff
from stetline.contract.analysis import Contract
from stetline.document.errors import Cancelled
from stetline.document.progress import UNWATCHED, Progress
from stetline.review.definitions import changed_definitions
from stetline.review.left_open import left_open
from stetline.review.result import Review
from stetline.review.sites import Sites
from stetline.review.stale_references import stale_references
from stetline.review.tagging import Tagger
from stetline.review.untracked import TrackingReport, trace

if TYPE_CHECKING:
    from stetline.proofreading.finding import LocatedFinding
    from stetline.proofreading.options import Options

# Where each step ends, as a share of the whole.
_TRACED, _TAGGED, _FOLLOWED = 0.3, 0.6, 0.7


class Reviewer:
    def __init__(self, diff: Diff, progress: Progress = UNWATCHED) -> None:
        self._diff, self._progress, self._sites = diff, progress, Sites(diff)
        self._contracts = Contract(diff.old, diff.old_outline), Contract(diff.new, diff.new_outline)

    @cached_property
    def tracking(self) -> TrackingReport:
        return trace(self._sites, self._progress.part(0, _TRACED))

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        untracked, changes = self.tracking.untracked, list[Change]()
        progress = self._progress.part(_TRACED, _TAGGED)
        tagger = Tagger(self._sites, *self._contracts)
        for index in range(len(self._diff.changes)):
            progress.check()
            change = tagger.tagged(index)
            changes.append(replace(change, untracked=True) if index in untracked else change)
        progress.reach(1)
        return tuple(changes)

    def review(self, proofreading: Options | None) -> Review:
        changes, sites = self.changes, self._sites
        old, new = self._contracts
        definitions = tuple(changed_definitions(sites, changes, old, new) if changes else ())
        references = tuple(stale_references(sites, old, new) if changes else ())
        self._progress.reach(_FOLLOWED)
        notices = self._diff.notices
        try:
            caused, earlier = self._findings(proofreading)
        except Cancelled:
            raise
        except Exception as fault:  # A rule's fault must not cost the reader the changes.
            caused = earlier = ()
            cause = f"It could not be proofread ({type(fault).__name__}), so no slips are listed."
            notices += (f"{self._diff.new.document.name}: {cause}",)
        authors = {each.author for own in self.tracking.revisions for each in own}
        self._progress.reach(1)
        return Review(
            diff=replace(self._diff, changes=changes, notices=notices),
            contract=new,
            original=old,
            sites=sites,
            is_tracked=bool(self._diff.new.document.revisions),
            revisions=tuple(self.tracking.revisions),
            concealed=tuple(self.tracking.concealed),
            unmarked=tuple(sorted(self.tracking.unmarked)),
            definitions=definitions,
            references=references,
            new_findings=caused,
            earlier_findings=earlier,
            left_open=tuple(left_open(sites, authors)),
        )

    def _findings(
        self, options: Options | None
    ) -> tuple[tuple[LocatedFinding, ...], tuple[LocatedFinding, ...]]:
        if options is None or self._diff.is_of_transcripts:
            return (), ()
        from stetline.review.new_findings import new_and_earlier

        progress = self._progress.part(_FOLLOWED, 1)
        return new_and_earlier(self._sites, *self._contracts, options, progress)

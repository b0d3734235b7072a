"""Tells whether a revised file was marked up from a later version than the original.

Many unmarked changes do not show it, since tracking may simply have been off. Tracked deletions
of words that the original never had do: somebody was answering another text.
"""

from stetline.comparison.result import Diff
from stetline.formats.docx.markup import W
from stetline.review.sites import Sites
from stetline.review.unrevised import Unrevised

# Paragraphs with such a deletion. One may be a misquotation, which must raise the alarm.
FEWEST_ANSWERED = 2
FEWEST_UNMARKED = 4  # fewer are as quickly checked as explained


def is_from_later_version(
    diff: Diff, untracked: set[int], remaining: Sites, unrevised: Unrevised
) -> bool:
    """`remaining` compares the original with the revised file, its marks rejected."""
    if diff.old_was_sent or len(untracked) < FEWEST_UNMARKED:
        return False
    answered = set()
    for edit, site in zip(remaining.diff.changes, remaining.all, strict=True):
        for paragraph, start, end in site.new if edit.kind in ("insert", "replace") else ():
            for span in paragraph.spans_within(start, end):
                words = paragraph.text[max(start, span.start) : min(end, span.end)].strip()
                if span.source is None or words in edit.old:
                    continue
                deletions = unrevised.in_revised(span.source).iterancestors(W + "del")
                if any(map(unrevised.is_of_this_round, deletions)):
                    answered.add(paragraph)
    return len(answered) >= FEWEST_ANSWERED

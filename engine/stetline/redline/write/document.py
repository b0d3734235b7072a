"""Writes every story of a comparison into a copy of the new version."""

from collections.abc import Iterator

from stetline.comparison.result import Diff
from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.formats.docx.edit.elements import copy_to_fallbacks, roots_of
from stetline.formats.docx.markup import OFF, VAL, W, value
from stetline.formats.docx.package.opening import related
from stetline.formats.docx.styles.direct_format import DirectFormat
from stetline.redline.write.change_marks import ChangeMarks
from stetline.redline.write.content_controls import unbind_changed_controls
from stetline.redline.write.context import (
    UNDECIDED,
    Deciding,
    StoryTarget,
    WriteContext,
    by_stories,
)
from stetline.redline.write.headers_footers import write_headers_footers
from stetline.redline.write.stories import write_story


def written(
    diff: Diff, marks: ChangeMarks, progress: Progress, deciding: Deciding = UNDECIDED
) -> WriteContext:
    """Both versions must be Word files that hold no tracked changes."""
    context = WriteContext(diff, marks, progress, deciding)
    old, new, output = diff.old.document, diff.new.document, context.output
    pairs = by_stories(diff.stories)
    body = context.open(new.body, output.main)
    write_story(
        context,
        StoryTarget(context.copier, old.body.part, output.main, pairs),
        diff.stories[0],
        body,
    )
    if not diff.ignoring.headers_and_footers:
        write_headers_footers(context, pairs)
    styles = related(output.main, "styles")
    if styles and not diff.ignoring.formatting:
        used = set(_styles_used(old, context.formatter.old))
        context.formatter.track_styles(used, styles, lambda: output.tree(styles))
    context.bookmarks.finish()
    marks.moves.write_ranges(body, marks.range)
    for alternatives in context.with_fallbacks:
        copy_to_fallbacks(alternatives)
    context.copier.finish()
    for root in output.trees.values():
        unbind_changed_controls(root)
    return context


def _styles_used(document: Document, direct: DirectFormat) -> Iterator[str]:
    roots = roots_of(document)
    keys = {e.get(VAL, "") for root in roots for e in root.iter(W + "pStyle", W + "rStyle")}
    keys.update(k for k, s in direct.styles.items() if s.get(W + "default", "0") not in OFF)
    seen = set()
    for key in keys:
        while key in direct.styles and key not in seen:
            seen.add(key)
            yield key
            key = value(direct.styles[key], "basedOn") or ""

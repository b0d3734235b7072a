"""Compares two documents, from tokens to the list of changes."""

from collections.abc import Iterator

from stetline.comparison.align.headers_footers import paired_headers, paired_sections
from stetline.comparison.align.moves import Move, find_moves
from stetline.comparison.align.stories import AlignedStory, Aligner, groups_in
from stetline.comparison.align.word_diff import WordDiffer
from stetline.comparison.changes.builder import ChangeBuilder
from stetline.comparison.changes.comments import (
    NOT_CHANGES,
    CommentChange,
    CommentThread,
    changed_comments,
)
from stetline.comparison.changes.describing import Describer
from stetline.comparison.changes.merging import merged
from stetline.comparison.formatting.differences import trait_differences
from stetline.comparison.formatting.format_changes import FormatComparer
from stetline.comparison.formatting.reference_targets import Targets
from stetline.comparison.options import NOTHING, Ignoring
from stetline.comparison.prepare.common_form import form_notices, in_common_form
from stetline.comparison.prepare.version import Version, versions
from stetline.comparison.result import Diff, StoryPair
from stetline.contract.clauses.outline import Outline
from stetline.document.model import Document, Paragraph, StoryKind, paragraphs_in
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import counted
from stetline.sentences.rules import SentenceRule
from stetline.sentences.split_document import split_versions

_STORY_ORDER = {kind: rank for rank, kind in enumerate(StoryKind)}


def compare_documents(
    old: Document,
    new: Document,
    *,
    progress: Progress = UNWATCHED,
    ignoring: Ignoring = NOTHING,
    rules: tuple[SentenceRule, ...] = (),
    quoting: bool = True,
    lumped: frozenset[str] | None = None,
) -> Diff:
    """Without `quoting`, no change has its sentence or caption, so nothing need be split.

    `lumped` is another comparison's, where this one must list formatting as that one does.
    """
    progress.reach(0)
    old, new = in_common_form(old, new, progress.part(0, 0.1))
    old_split, new_split = split_versions(old, new, rules)
    progress.reach(0.2)
    left, right = versions(old_split, new_split, ignoring)
    differ = WordDiffer(left, right)
    progress.reach(0.3)

    aligner = Aligner(differ, progress.part(0.3, 0.6), notes=not ignoring.notes)
    stories = aligner.stories(old.body, new.body)
    # Headers and footers take no part in moves: one of them may be compared more than once.
    edits = [
        s for each in stories for g in groups_in(each.blocks) for s in g.stretches if not s.kept
    ]
    if not ignoring.headers_and_footers:
        headers = paired_headers(left, right, groups_in(stories[0].blocks))
        stories += [story for pair in headers for story in aligner.stories(*pair)]
    stories.sort(key=lambda story: next(_STORY_ORDER[s.kind] for s in story[:2] if s))
    progress.reach(0.6)
    moves = [] if ignoring.moves else find_moves(differ, edits, progress)
    progress.reach(0.7)

    outlines = Outline(old_split), Outline(new_split)
    targets = Targets(old, new, _paired_paragraphs(left, right, stories, moves))

    def listed(kinds: frozenset[str]) -> tuple[ChangeBuilder, tuple[StoryPair, ...]]:
        formats = FormatComparer(left, right, ignoring, targets, kinds)
        if formats.styled:
            _compare_pages(formats, stories[0])
        builder = ChangeBuilder(formats, outlines, moves)
        return builder, tuple(merged(stories, builder, progress))

    builder, pairs = listed(lumped or frozenset())
    if lumped is None:
        lumped = builder.formats.frequent
        if lumped:
            builder, pairs = listed(lumped)
    progress.reach(0.85)
    describer = Describer(left, right, outlines, quoting)
    changes = tuple(describer.changes(builder.pending_changes, pairs, progress))
    comments = tuple(changed_comments(old.comments, new.comments, outlines))
    notices = tuple(_notices(old, new, ignoring, comments))
    progress.reach(1)
    return Diff(
        old_split, new_split, *outlines, pairs, changes, notices, ignoring, builder.moves, comments,
        builder.places, lumped, _threads(new, pairs),
    )  # fmt: skip


def _threads(new: Document, stories: tuple[StoryPair, ...]) -> tuple[CommentThread, ...]:
    if not new.comments:
        return ()
    from stetline.comparison.changes.threads import revised_threads

    return tuple(revised_threads(new, stories))


def _paired_paragraphs(
    old: Version, new: Version, stories: list[AlignedStory], moves: list[Move]
) -> Iterator[tuple[Paragraph, Paragraph]]:
    """Those that share words, or that are blank and stand in the same place."""
    groups = [group for story in stories for group in groups_in(story.blocks)]
    for group in groups:
        if len(group.old) == len(group.new) == 1:
            yield old.paragraphs[group.old[0]], new.paragraphs[group.new[0]]
    regrouped = [s for g in groups if len(g.old) + len(g.new) > 2 for s in g.stretches]
    for kept, a, a_end, b, b_end in [*regrouped, *(s for move in moves for s in move.stretches)]:
        if kept:
            sides = zip(old.slices(a, a_end), new.slices(b, b_end), strict=False)
            yield from ((was[0], now[0]) for was, now in sides)


def _compare_pages(formats: FormatComparer, body: AlignedStory) -> None:
    """Notes how the files differ as wholes, and each section at its first paragraph."""
    old, new = formats.old.split.document, formats.new.split.document
    formats.layout.note(trait_differences(old.traits, new.traits), None, "")
    following = iter(paragraphs_in(new.body.blocks))
    starts = {}
    for section in new.sections:
        starts[section] = last = next(following, None)
        while last is not None and section.last_paragraph not in (None, last):
            last = next(following, None)
    for a, b in paired_sections(formats.old, formats.new, groups_in(body.blocks)):
        if a and b:
            formats.layout.note(
                trait_differences(a.traits, b.traits), starts[b], "section" if starts[b] else ""
            )


def _notices(
    old: Document, new: Document, ignoring: Ignoring, comments: tuple[CommentChange, ...]
) -> Iterator[str]:
    roles = ("", "") if old.name != new.name else (" (original)", " (revised)")
    for document, role in zip((old, new), roles, strict=True):
        yield from (f"{document.name}{role}: {notice}" for notice in document.notices)
    yield from form_notices(old, new)
    if ignoring.formatting and not (old.is_plain_text or new.is_plain_text):
        yield "Formatting was ignored, except where it can hide words or change how they read."
    if names := ignoring._replace(formatting=False).names:
        yield f"Differences of these kinds were ignored: {', '.join(names)}."
    if comments:
        differ = "differs" if len(comments) == 1 else "differ"
        yield f"{counted(len(comments), 'comment')} {differ}. {NOT_CHANGES}"

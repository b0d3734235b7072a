"""Compares two documents, from tokens to the list of changes."""

from stetline.compare.alignment import Aligner, groups_in
from stetline.compare.describing import Describer
from stetline.compare.ledger import Ledger
from stetline.compare.looks import LookComparer
from stetline.compare.margins import paired_margins
from stetline.compare.merging import merged
from stetline.compare.moves import find_moves
from stetline.compare.plain_text import on_one_footing
from stetline.compare.result import Diff
from stetline.compare.version import versions
from stetline.compare.word_diff import WordDiffer
from stetline.contract.outline import Outline
from stetline.document.model import Document, StoryKind
from stetline.document.progress import UNWATCHED, Progress
from stetline.sentences.split_document import SplitDocument
from stetline.tokens.tokenizer import Vocabulary

_STORY_ORDER = {kind: rank for rank, kind in enumerate(StoryKind)}


def compare_documents(
    old: Document, new: Document, *, progress: Progress = UNWATCHED, formatting: bool = True
) -> Diff:
    progress.reach(0)
    notices = _notices(old, new, formatting)
    old, new = on_one_footing(old, new)
    vocabulary = Vocabulary()
    old_split = SplitDocument(old, vocabulary)
    progress.reach(0.1)
    new_split = SplitDocument(new, vocabulary)
    progress.reach(0.2)
    left, right = versions(old_split, new_split)
    differ = WordDiffer(left, right)
    progress.reach(0.3)

    aligner = Aligner(differ, progress.part(0.3, 0.6))
    stories = aligner.stories(old.body, new.body)
    # Headers and footers take no part in moves: one of them may be compared more than once.
    edits = [
        s for each in stories for g in groups_in(each.blocks) for s in g.stretches if not s.kept
    ]
    margins = paired_margins(left, right, groups_in(stories[0].blocks))
    stories += [story for pair in margins for story in aligner.stories(*pair)]
    stories.sort(key=lambda story: next(_STORY_ORDER[s.kind] for s in story[:2] if s))
    progress.reach(0.6)
    moves = find_moves(differ, edits, progress)
    progress.reach(0.7)

    styled = not (old.is_plain_text or new.is_plain_text)
    looks = LookComparer(left, right, formatting=formatting and styled, links=styled)
    outlines = Outline(old_split), Outline(new_split)
    ledger = Ledger(looks, outlines, moves)
    pairs = merged(stories, ledger, progress)
    progress.reach(0.85)
    changes = tuple(Describer(left, right, outlines).changes(ledger.drafts, progress))
    progress.reach(1)
    return Diff(old_split, new_split, *outlines, tuple(pairs), changes, notices)


def _notices(old: Document, new: Document, formatting: bool) -> tuple[str, ...]:
    roles = ("", "") if old.name != new.name else (" (original)", " (revised)")
    notices = [
        f"{document.name}{role}: {notice}"
        for document, role in zip((old, new), roles, strict=True)
        for notice in document.notices
    ]
    if old.is_plain_text != new.is_plain_text:
        name = old.name if old.is_plain_text else new.name
        notices.append(
            f"{name}: It is plain text, so formatting, link addresses, spacing and the layout"
            " of tables were not compared."
        )
    elif old.was_wrapped or new.was_wrapped:
        notices.append("Wrapped lines were rejoined into paragraphs, so spacing was not compared.")
    elif not formatting and not old.is_plain_text:
        notices.append("Formatting was ignored, except for hidden, white and struck-through text.")
    return tuple(notices)

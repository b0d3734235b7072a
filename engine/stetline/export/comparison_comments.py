"""The comments that a view of a comparison shows, and the words that all views use for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from stetline.comparison.changes.comments import NOT_CHANGES, CommentThread, Remark
from stetline.comparison.changes.threads import word_at
from stetline.comparison.result import Diff
from stetline.document.model import RevisionStamp
from stetline.document.readable import counted, quoted, readable
from stetline.export.review_wording import tracked_by
from stetline.export.wording import NEVER_COMPARED
from stetline.review.sites import Site, Sites
from stetline.sentences.split_document import TextRange

if TYPE_CHECKING:
    from stetline.export.hidden_text.abridging import Abridged
    from stetline.negotiation.answers import Position

OUR_SIDE = "Our side"  # where the user has given no name


def with_our_comments(diff: Diff, position: Position, author: str = "") -> Diff:
    """With our comments and answers for the other side among its threads. No note is read."""

    def ours(text: str) -> tuple[Remark, ...]:
        return (Remark(author or OUR_SIDE, "", text, is_ours=True),) if text else ()

    answers = {each.comment: each for each in position.threads}
    threads = []
    for thread in diff.threads:
        if answer := answers.get(thread.id):
            resolved = thread.is_resolved if answer.resolved is None else answer.resolved
            thread = thread._replace(
                remarks=thread.remarks + ours(answer.text), is_resolved=resolved
            )
        threads.append(thread)
    if on_changes := {at: each.comment for at, each in position.answers.items() if each.comment}:
        sites = Sites(diff)
        for change, text in sorted(on_changes.items()):
            threads.append(
                CommentThread(ours(text), *_words_of(sites[change], diff), change=change)
            )
    for index, (at, text) in enumerate(position.comments):
        threads.append(CommentThread(ours(text), (word_at(at),), own=index))
    return replace(diff, threads=tuple(each for each in threads if each.remarks and each.places))


def _words_of(site: Site, diff: Diff) -> tuple[tuple[TextRange, ...], tuple[TextRange, ...]]:
    """In the revised version, and in the original."""
    if site.new or site.old:
        return tuple(site.new), tuple(site.old)
    if site.old_point and not site.new_point:
        return (), (word_at(site.old_point),)
    paragraphs = [new for _, new in site.numbered[:1]] or diff.new.document.paragraphs[:1]
    points = [site.new_point] if site.new_point else [TextRange(p, 0, 0) for p in paragraphs]
    return tuple(map(word_at, points)), ()


def without_comments(diff: Diff) -> Diff:
    return replace(diff, threads=(), comments=())


def page_notices(diff: Diff) -> list[str]:
    """Without the count of comments that differ, which would betray those of the original."""
    return [*(each for each in diff.notices if NOT_CHANGES not in each), NEVER_COMPARED]


def abridged_threads(
    threads: Iterable[CommentThread],
    old: Abridged,
    new: Abridged,
    is_cut: Callable[[TextRange], bool],
) -> Iterator[CommentThread]:
    """As they stand in the copies. One on words that were cut may give those away, and goes."""

    def moved(copy: Abridged, found: Iterable[TextRange]) -> tuple[TextRange, ...]:
        return tuple(
            TextRange(copy.paragraphs.get(p, p), copy.offset(p, start), copy.offset(p, end))
            for p, start, end in found
        )

    for thread in threads:
        if not any(is_cut(at) for _, at in thread.places):
            yield thread._replace(new=moved(new, thread.new), old=moved(old, thread.old))


def comment_notices(diff: Diff) -> list[str]:
    """For whoever saves a page that shows its threads."""
    count = sum(len(each.remarks) for each in diff.threads)
    return [f"It holds {counted(count, 'comment')}, which whoever gets it can read."] * bool(count)


def thread_heading(thread: CommentThread) -> str:
    words = _covered(thread).strip()
    subject = f" on {quoted(words)}" if words else ""
    return f"{'Resolved comment' if thread.is_resolved else 'Comment'}{subject}"


def signature(remark: Remark) -> str:
    """Its author and day: "Ann, 5 Jan 2026"."""
    return tracked_by([RevisionStamp("", remark.author, remark.date)])


def thread_records(diff: Diff) -> Iterator[dict[str, Any]]:
    for thread in diff.threads:
        side, at = thread.places[0]
        outline = diff.old_outline if side == "old" else diff.new_outline
        yield {
            "id": thread.id,
            "clause": outline[at.paragraph].clause,
            "text": _covered(thread),
            "is_resolved": thread.is_resolved,
            "comments": [each._asdict() for each in thread.remarks],
        }


def _covered(thread: CommentThread) -> str:
    """In whole words, though a comment may start or end inside one."""
    pieces = []
    for paragraph, start, end in thread.new or thread.old:
        text = paragraph.text
        while 0 < start < end and text[start - 1 : start + 1].isalnum():
            start -= 1
        while start < end < len(text) and text[end - 1 : end + 1].isalnum():
            end += 1
        pieces.append(readable(paragraph, start, end))
    return "\n".join(pieces)

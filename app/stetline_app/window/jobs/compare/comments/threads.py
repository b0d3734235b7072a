"""How the pane names and stacks threads, and how our words are kept. Nothing here touches Qt."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from stetline.comparison.changes.comments import CommentThread
from stetline.negotiation.answers import UNMARKED, OwnComment, Position, ThreadAnswer

GAP = 6  # pixels between cards


class ThreadKey(NamedTuple):
    """Names a thread while the position changes."""

    kind: Literal["revised", "original", "change", "own"]
    name: str | int


def key_of(thread: CommentThread) -> ThreadKey:
    if thread.change is not None:
        return ThreadKey("change", thread.change)
    return ThreadKey("revised", thread.id) if thread.own is None else ThreadKey("own", thread.own)


def our_words(thread: CommentThread) -> str:
    return next((each.text for each in thread.remarks if each.is_ours), "")


def with_words(position: Position, thread: CommentThread, text: str) -> Position:
    """With this as our comment, or as our answer in their thread. No text takes ours out."""
    if thread.change is not None:
        answer = position.answers.get(thread.change, UNMARKED)._replace(comment=text)
        return position._replace(answers={**position.answers, thread.change: answer})
    if thread.own is None:
        return _with_answer(position, _answer_to(position, thread)._replace(text=text))
    comments = list(position.comments)
    at = comments[thread.own].at if thread.own < len(comments) else thread.new[0]
    comments[thread.own : thread.own + 1] = [OwnComment(at, text)] if text else []
    return position._replace(comments=tuple(comments))


def with_resolution_turned(position: Position, thread: CommentThread, *, was: bool) -> Position:
    """`was` is whether the file has it resolved."""
    resolved = None if thread.is_resolved != was else not was
    return _with_answer(position, _answer_to(position, thread)._replace(resolved=resolved))


def _answer_to(position: Position, thread: CommentThread) -> ThreadAnswer:
    return next((t for t in position.threads if t.comment == thread.id), ThreadAnswer(thread.id))


def _with_answer(position: Position, answer: ThreadAnswer) -> Position:
    threads = {each.comment: each for each in (*position.threads, answer)}.values()
    return position._replace(threads=tuple(t for t in threads if t != ThreadAnswer(t.comment)))


def stacked(wanted: Sequence[int], heights: Sequence[int], level: int) -> Iterator[tuple[int, int]]:
    """Each card's index and top. The one at `level` has its wanted top, and the rest give way."""
    floor = wanted[level]
    for at in range(level, len(wanted)):
        yield at, (top := max(wanted[at], floor))
        floor = top + heights[at] + GAP
    ceiling = wanted[level]
    for at in reversed(range(level)):
        ceiling = min(wanted[at], ceiling - GAP - heights[at])
        yield at, ceiling

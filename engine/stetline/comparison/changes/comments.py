"""Threads of comments, and those that came, went or were reworded. None counts as a change."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from stetline.contract.clauses.outline import Outline
from stetline.document.model import Comment
from stetline.sentences.split_document import TextRange

NOT_CHANGES = "Comments do not count as changes."
ALIKE = 0.6  # the share of its letters that a reworded comment keeps
REACH = 20  # comments searched for an earlier wording; more only take time


class Remark(NamedTuple):
    """One comment of a thread."""

    author: str
    date: str
    text: str
    is_ours: bool = False  # written in this review, and so not yet in any file


class CommentThread(NamedTuple):
    remarks: tuple[Remark, ...]
    new: tuple[TextRange, ...]  # the words of the revised version that it is about
    old: tuple[TextRange, ...] = ()  # and those of the original; one of the two has some
    id: str = ""  # that of its first comment, if the revised file holds it
    is_resolved: bool = False
    change: int | None = None  # if it is our comment on a change
    own: int | None = None  # if it is one of our other comments: an index among those

    @property
    def places(self) -> list[tuple[Literal["old", "new"], TextRange]]:
        return [*(("new", at) for at in self.new), *(("old", at) for at in self.old)]


class CommentChange(NamedTuple):
    old: str  # empty for a new comment
    new: str  # empty for a removed one
    author: str
    clause: str

    @property
    def summary(self) -> str:
        by = f" by {self.author}" if self.author else ""
        if self.old and self.new:
            return f"Comment{by} changed: {self.old} → {self.new}"
        return f"Comment{by} {'added' if self.new else 'removed'}: {self.old + self.new}"


def changed_comments(
    old: tuple[Comment, ...], new: tuple[Comment, ...], outlines: tuple[Outline, Outline]
) -> Iterator[CommentChange]:
    gone, come = only_in(old, new), only_in(new, old)
    for comment in come:
        earlier = next((each for each in gone[:REACH] if _is_reworded(each, comment)), None)
        if earlier:
            gone.remove(earlier)
        was = earlier.text if earlier else ""
        yield CommentChange(was, comment.text, comment.author, _clause(outlines[1], comment))
    for comment in gone:
        yield CommentChange(comment.text, "", comment.author, _clause(outlines[0], comment))


def only_in(own: Iterable[Comment], others: Iterable[Comment]) -> list[Comment]:
    """By text alone, since removing personal details renames every author."""
    left = Counter(comment.text for comment in others)
    alone = []
    for comment in own:
        left[comment.text] -= 1
        if left[comment.text] < 0 and comment.text:
            alone.append(comment)
    return alone


def _is_reworded(old: Comment, new: Comment) -> bool:
    if old.author != new.author:
        return False
    same_comment = old.date == new.date and old.paragraph.text == new.paragraph.text
    return same_comment or Indel.normalized_similarity(old.text, new.text) >= ALIKE


def _clause(outline: Outline, comment: Comment) -> str:
    try:
        return outline[comment.paragraph].clause
    except KeyError:  # Against plain text, paragraphs are set afresh.
        return ""

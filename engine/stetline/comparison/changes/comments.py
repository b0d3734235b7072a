"""Comments that came, went or were reworded. They are listed apart from the changes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from stetline.contract.clauses.outline import Outline
from stetline.document.model import Comment

ALIKE = 0.6  # the share of its letters that a reworded comment keeps
REACH = 20  # comments searched for an earlier wording; more only take time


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
    gone, come = _only_in(old, new), _only_in(new, old)
    for comment in come:
        earlier = next((each for each in gone[:REACH] if _is_reworded(each, comment)), None)
        if earlier:
            gone.remove(earlier)
        was = earlier.text if earlier else ""
        yield CommentChange(was, comment.text, comment.author, _clause(outlines[1], comment))
    for comment in gone:
        yield CommentChange(comment.text, "", comment.author, _clause(outlines[0], comment))


def _only_in(own: Iterable[Comment], others: Iterable[Comment]) -> list[Comment]:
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

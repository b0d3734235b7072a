"""Carries the copies' comments and bookmarks over, and writes comments for what lost a conflict."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import count

from stetline.document.model import Document, paragraphs_in
from stetline.formats.docx.edit.comments import CommentWriter
from stetline.formats.docx.edit.elements import ID, discard, make, prepend
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.formats.docx.markup import PARAGRAPH, TEXT_BOXES, Element, W, integer
from stetline.formats.docx.package.opening import parsed, related
from stetline.formats.docx.read.comments import StoredComment, stored_comments
from stetline.negotiation.merge.copies import TeamCopy
from stetline.negotiation.merge.edits import CopyEdit
from stetline.negotiation.merge.ranges import BOOKMARK, COMMENT, NAME, RangeKey
from stetline.negotiation.merge.writing import MergeWriter
from stetline.sentences.split_document import TextRange

_NO_COMMENTS = (W + "hdr", W + "ftr", *TEXT_BOXES)  # Word allows none in these.
_BOOKMARK_EDGES = (W + "bookmarkStart", W + "bookmarkEnd")


class CommentsAndBookmarks:
    def __init__(self, base: Document, writer: MergeWriter) -> None:
        self._base, self._writer = base, writer
        self._comments = CommentWriter(writer.output)
        self._start = TextRange(next(paragraphs_in(base.body.blocks)), 0, 0)
        self.added: list[tuple[str, str]] = []  # each comment's author and text

    def carry_comments(self, copies: Sequence[TeamCopy]) -> None:
        """Once each, in their threads. A thread that anybody resolved is resolved."""
        inherited = _comments(self._base)
        known = {key: each.id for key, each in _by_wording(inherited)}
        carried: dict[Hashable, str] = {}
        for copy in copies:
            ids: dict[str, str] = {}
            seen = Counter[Hashable]()
            for key, each in _by_wording(_comments(copy.document)):
                ends = copy.ranges.get((COMMENT, each.id))
                place = copy.anchored.places.get(ends[0]) if ends else None
                where = ids.get(each.parent) or (place and place.paragraph)
                seen[same := (each.author, each.text, where)] += 1
                own = known.get(key) or carried.get((same, seen[same]))
                if own is None:
                    own = carried[same, seen[same]] = self._carry(copy, each, ids.get(each.parent))
                ids[each.id] = own
                if each.is_resolved and not each.parent:
                    self._comments.resolve(own)

    def _carry(self, copy: TeamCopy, comment: StoredComment, parent: str | None) -> str:
        by = Attribution(comment.author, comment.date)
        self.added.append((comment.author, comment.text))
        key = None if parent is None else self._comments.answer(parent, comment.text, by)
        runs = self._runs(copy, (COMMENT, comment.id))
        return key or self._comments.add(comment.text, by, self._commentable(runs))

    def explain(self, edit: CopyEdit, clause: str) -> None:
        """Say in a comment, under its author, what an edit that is left out would have done."""
        places = [s for s in edit.steps if s.paragraph is edit.paragraph and s.owner is None]
        start, end = (
            min((s.start for s in places), default=0),
            max((s.end for s in places), default=0),
        )
        runs = self._writer.runs_at(TextRange(edit.paragraph, start, end))
        on = self._commentable(runs)
        why = edit.obstacle or "It conflicts with another edit."
        lines = [
            f"Not merged{f' ({clause})' * bool(clause and on is not runs)}. {why}",
            *_said(edit),
        ]
        self.added.append((edit.by.author, "\n".join(lines)))
        self._comments.add("\n".join(lines), edit.by, on)

    def carry_bookmarks(self, copies: Sequence[TeamCopy], chosen: Collection[CopyEdit]) -> None:
        """New ones, to which new references lead, and those in text that moved."""
        roots = list(self._writer.output.trees.values())
        edges: defaultdict[str, list[Element]] = defaultdict(list)
        names: dict[str, str] = {}
        for edge in (edge for root in roots for edge in root.iter(*_BOOKMARK_EDGES)):
            edges[names.setdefault(edge.get(ID, ""), edge.get(NAME, ""))].append(edge)
        ids = count(max((n for key in names if (n := integer(key, 0)) < 2**30), default=0) + 1)
        done = set()
        for copy in (copy for copy in copies if any(edit in chosen for edit in copy.edits)):
            for (kind, name), (first, _) in copy.ranges.items():
                stays = name in edges and first not in self._writer.runs
                if kind != BOOKMARK or name in done or stays:
                    continue
                if runs := self._runs(copy, (kind, name)):
                    done.add(name)
                    for edge in edges.get(name, ()):
                        discard(edge)
                    _bookmark(runs, name, str(next(ids)))

    def _runs(self, copy: TeamCopy, key: RangeKey) -> list[Element]:
        """The first and last of those that a range covers, as they are in the merged file."""
        found = []
        for side, run in enumerate(copy.ranges.get(key, ())):
            if run in self._writer.runs:
                found.append(self._writer.runs[run])
            elif place := copy.anchored.places.get(run):
                found.append(self._writer.runs_at(place)[-side])
        return found if len(found) < 2 or _is_in_order(*found) else found[:1]

    def _commentable(self, runs: list[Element]) -> list[Element]:
        if runs and next(runs[0].iterancestors(*_NO_COMMENTS), None) is None:
            return runs
        return self._writer.runs_at(self._start)


def _is_in_order(first: Element, last: Element) -> bool:
    """A move may have taken one end of a range past the other."""
    if PARAGRAPH in (first.tag, last.tag):
        return False
    paths = [[*reversed(list(each.iterancestors())), each] for each in (first, last)]
    for a, b in zip(*paths, strict=False):
        if a is not b:
            return (parent := a.getparent()) is not None and parent.index(a) < parent.index(b)
    return True


def _bookmark(runs: list[Element], name: str, key: str) -> None:
    start, end = make("bookmarkStart", id=key, name=name), make("bookmarkEnd", id=key)
    if runs[0].tag == PARAGRAPH:
        prepend(runs[0], [start, end])
    else:
        runs[0].addprevious(start)
        runs[-1].addnext(end)


def _comments(document: Document) -> list[StoredComment]:
    """With those on text that the file tracks as deleted. Answers come last."""
    package, main = document.package, document.body.part
    assert package is not None
    assert main is not None
    kinds = ("comments", "commentsExtended")
    root, extended = (parsed(package, related(main, kind), "comments") for kind in kinds)
    found = {} if root is None else stored_comments(root, extended)
    return sorted(found.values(), key=lambda each: bool(each.parent))


def _by_wording(comments: list[StoredComment]) -> Iterator[tuple[Hashable, StoredComment]]:
    """Programs renumber comments and rewrite their dates, so only their words tell them."""
    seen = Counter[Hashable]()
    for each in sorted(comments, key=lambda each: (bool(each.parent), each.date)):
        seen[key := (each.author, each.text)] += 1
        yield (key, seen[key]), each


def _said(edit: CopyEdit) -> Iterator[str]:
    for change in edit.changes.values():
        if change.kind == "replace":
            yield f"Replace “{change.old}” with “{change.new}”"
        elif change.kind in ("insert", "delete"):
            yield f"{change.kind.capitalize()} “{change.new or change.old}”"
        elif change.kind == "move":
            yield f"Move “{change.new}”" + f" to {change.clause}" * bool(change.clause)
        else:
            yield change.summary + f": “{change.new}”" * bool(change.new)
    if not edit.changes:
        words = "".join(filter(str.isprintable, "".join(step.text for step in edit.steps)))
        yield f"Insert “{words}”" if words else "A change of formatting"
    if notes := [text for each in edit.objects for text in each[1:] if text.strip()]:
        yield f"With the text “{' '.join(notes).strip()}”"

"""Adds, answers, resolves and removes comments, in all the parts in which Word keeps them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from stetline.document.model import Paragraph
from stetline.formats.docx.edit.comment_parts import CommentParts
from stetline.formats.docx.edit.elements import ID, discard, make, prepend
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.removing import remove_comments
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.formats.docx.edit.stacking import insert_before_run, insert_beside
from stetline.formats.docx.markup import (
    PARAGRAPH,
    RUN,
    RUN_PROPERTIES,
    W15,
    Element,
)
from stetline.formats.docx.read.comments import (
    END,
    REFERENCE,
    START,
    StoredComment,
    paragraph_ids,
)


class NewComment(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int
    text: str
    by: Attribution


class _Marks(NamedTuple):
    start: Element | None
    reference: Element  # the run that holds it


class CommentWriter:
    """It touches no part until it is used. Finish with one before using another on that file.

    `on` is what a comment covers, in the body or a note and in reading order: runs, tracked or
    not, or the marks round them. If it is one w:p, the comment stands at its start.
    """

    def __init__(self, output: EditedPackage) -> None:
        self._output, self._parts = output, CommentParts(output)
        self._threads: dict[str, list[Element]] = {}  # the w:comments, by the id of any of them

    def add(self, text: str, by: Attribution, on: Sequence[Element]) -> str:
        """Returns the new comment's id."""
        comment = self._parts.new(text, by, None)
        key = comment.get(ID, "")
        start, end, reference = self._new_marks(key)
        if on[0].tag == PARAGRAPH:
            prepend(on[0], [start, end, reference])
        else:
            # Outside anyone's tracked change, so that no decision on that takes the comment away.
            insert_before_run(start, on[0])
            insert_beside(end, on[-1])
            end.addnext(reference)
        self._threads[key] = [comment]
        return key

    def answer(self, key: str, text: str, by: Attribution) -> str | None:
        """Add to the thread of that comment. Returns the answer's id, or None if it is gone."""
        thread = self._thread(key)
        if (last := self._last_marks(thread)) is None:
            return None
        comment = self._parts.new(text, by, thread[0])
        own = comment.get(ID, "")
        thread[-1].addnext(comment)
        thread.append(comment)
        self._threads[own] = thread
        # As in Word, it covers the same words, with marks of its own.
        start, end, reference = self._new_marks(own)
        insert_beside(end, last.reference)
        end.addnext(reference)
        if last.start is None:
            end.addprevious(start)
        else:
            last.start.addnext(start)
        return own

    def resolve(self, key: str, resolved: bool = True) -> None:
        """Resolve or reopen the thread of that comment, if the file still holds it."""
        for comment in self._thread(key):
            self._parts.entry(comment).set(W15 + "done", str(int(resolved)))

    def remove(self, unwanted: Callable[[StoredComment], bool]) -> int:
        """Returns how many went. An answer that outlives its thread's start takes its place."""
        stored = self._parts.stored()
        gone = {key for key, each in stored.items() if unwanted(each)}
        if gone and gone == stored.keys():
            remove_comments(self._output)
        elif gone:
            for first in (key for key in stored if not stored[key].parent):
                thread = self._thread(first)
                kept = [each for each in thread if each.get(ID) not in gone]
                if len(kept) < len(thread):
                    self._rethread(kept, stored[first].is_resolved)
            self._parts.erase(
                gone, {each.author for key, each in stored.items() if key not in gone}
            )
            self._unmark(gone)
        self._threads, self._parts = {}, CommentParts(self._output)
        return len(gone)

    def _unmark(self, gone: set[str]) -> None:
        for mark in [each for each in self._all_marks() if each.get(ID) in gone]:
            run = mark.getparent()
            discard(mark)
            if run is not None and run.tag == RUN and all(e.tag == RUN_PROPERTIES for e in run):
                discard(run)

    def _rethread(self, thread: list[Element], is_resolved: bool) -> None:
        for comment in thread:
            entry = self._parts.entry(comment)
            entry.attrib.pop(W15 + "paraIdParent", None)
            if comment is not thread[0]:
                entry.set(W15 + "paraIdParent", paragraph_ids(thread[0])[-1])
            entry.set(W15 + "done", str(int(is_resolved)))

    def _thread(self, key: str) -> list[Element]:
        if key not in self._threads and key in (stored := self._parts.stored()):
            elements = {each.get(ID): each for each in self._parts.root}
            self._threads = {each.id: [] for each in stored.values() if not each.parent}
            for each in sorted(stored.values(), key=lambda each: bool(each.parent)):
                self._threads[each.id] = self._threads[each.parent or each.id]
                self._threads[each.id].append(elements[each.id])
        return self._threads.get(key, [])

    def _all_marks(self) -> Iterator[Element]:
        for root in self._output.trees_with(re.compile(b"commentR")):
            yield from root.iter(START, END, REFERENCE)

    def _last_marks(self, thread: list[Element]) -> _Marks | None:
        """They are sought afresh, since other edits move and copy them."""
        keys = {each.get(ID) for each in thread}
        last = {mark.tag: mark for mark in self._all_marks() if mark.get(ID) in keys}
        run = last[REFERENCE].getparent() if REFERENCE in last else None
        return None if run is None else _Marks(last.get(START), run)

    def _new_marks(self, key: str) -> tuple[Element, Element, Element]:
        reference = make("r", *self._parts.styled("r"), make("commentReference", id=key))
        return make("commentRangeStart", id=key), make("commentRangeEnd", id=key), reference

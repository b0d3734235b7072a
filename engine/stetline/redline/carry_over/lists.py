"""Matches each old numbered list with one of the new file's, or copies it in.

Programs renumber lists as they save, so the ids say little. The paragraphs that were kept do.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from copy import deepcopy
from functools import cached_property
from itertools import count

from stetline.comparison.result import Diff, lines_in
from stetline.document.model import Paragraph
from stetline.formats.docx.edit.elements import discard, insert_before, make, roots_of
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import VAL, Element, W, integer
from stetline.formats.docx.styles.lists import ListDefinition, Numbering

ABSTRACT, ABSTRACT_ID, LIST, LIST_ID = (
    W + "abstractNum",
    W + "abstractNumId",
    W + "num",
    W + "numId",
)
# Word takes two definitions with the same of these for one, and a style can have only one list.
_TIES = (W + "nsid", W + "tmpl", W + "styleLink", W + "pStyle")
_LAST = W + "numIdMacAtCleanup"


class Lists:
    def __init__(
        self,
        diff: Diff,
        output: EditedPackage,
        lists: tuple[Numbering, Numbering],
        adapt: Callable[[Element], None],
    ) -> None:
        self._diff, self._output, self._adapt = diff, output, adapt
        self._old, self._new = lists
        self._ids = {0: 0}

    def counterpart(self, old_id: int) -> int:
        if old_id not in self._ids:
            if definition := self._old.definition(old_id):
                new_id = self._matches[1].get(old_id) or self._bring(old_id, definition)
            else:  # A list that is named but not defined stays so.
                new_id = next(self._free_ids) if self._new.definition(old_id) else old_id
            self._ids[old_id] = new_id
        return self._ids[old_id]

    @cached_property
    def _free_ids(self) -> Iterator[int]:
        """Clear of the undefined lists too, which would begin to show numbers."""
        roots = roots_of(self._diff.old.document) | roots_of(self._diff.new.document)
        named = (integer(each.get(VAL), 0) for root in roots for each in root.iter(LIST_ID))
        return count(max([0, *named, *self._new.lists]) + 1)

    @cached_property
    def _matches(self) -> tuple[dict[int, int], dict[int, int]]:
        """From old ids to new: of the shared counters, and of the lists."""
        depths: defaultdict[int, int] = defaultdict(int)
        for paragraph in self._diff.old.document.paragraphs:
            if old := self._old.definition(paragraph.list_id):
                depths[old.counter] = max(depths[old.counter], paragraph.format.list_level or 0)
        votes = Counter((a.list_id, b.list_id) for a, b in self._kept() if a.list_id and b.list_id)
        # With nothing kept to go by, a list may still be the one that has its id.
        votes.update({(p.list_id, p.list_id): 0 for p in self._diff.old.document.paragraphs})
        counters: dict[int, int] = {}
        lists: dict[int, int] = {}
        for (a, b), _ in votes.most_common():
            old, new = self._old.definition(a), self._new.definition(b)
            if not old or not new or a in lists:
                continue
            if _scheme(old, depths[old.counter]) != _scheme(new, depths[old.counter]):
                continue
            if old.counter not in counters and new.counter not in counters.values():
                counters[old.counter] = new.counter
            # A list that restarts does so once, and so cannot stand for two.
            if counters.get(old.counter) == new.counter and not (
                old.overridden and b in lists.values()
            ):
                lists[a] = b
        return counters, lists

    def _kept(self) -> Iterator[tuple[Paragraph, Paragraph]]:
        for line in lines_in(block for story in self._diff.stories for block in story.blocks):
            if line.old and line.new and line.mark.in_old and line.mark.in_new:
                yield line.old, line.new

    def _bring(self, old_id: int, definition: ListDefinition) -> int:
        root = self._output.tree(self._output.single("numbering"))
        counters = self._matches[0]
        if definition.counter not in counters:
            abstract = self._copy(self._old.abstracts[definition.counter])
            taken = (integer(each.get(ABSTRACT_ID), 0) for each in root.iterchildren(ABSTRACT))
            counters[definition.counter] = max(taken, default=0) + 1
            abstract.set(ABSTRACT_ID, str(counters[definition.counter]))
            insert_before(root, abstract, (LIST, _LAST))
        own = self._copy(self._old.lists[old_id])
        overrides = own.iterchildren(W + "lvlOverride")
        new_id = next(self._free_ids)
        link = make("abstractNumId", val=str(counters[definition.counter]))
        insert_before(root, make("num", link, *overrides, numId=str(new_id)), (_LAST,))
        return new_id

    def _copy(self, element: Element) -> Element:
        copy = deepcopy(element)
        for tie in list(copy.iter(*_TIES)):
            discard(tie)
        self._adapt(copy)
        return copy


def _scheme(definition: ListDefinition, deepest: int) -> Hashable:
    """All that decides the numbers, down to a level."""
    return tuple(
        (depth in definition.overridden, e.start, e.format, e.pattern, e.restarts_after, e.legal)
        for depth, e in sorted(definition.levels.items())
        if depth <= deepest
    )

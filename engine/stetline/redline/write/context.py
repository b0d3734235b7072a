"""What the writers of one redline share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from stetline.comparison.result import Diff, StoryPair
from stetline.document.model import Section, Story
from stetline.document.package import Part
from stetline.document.progress import Progress
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import Element, W
from stetline.formats.docx.styles.direct_format import DirectFormat
from stetline.redline.carry_over.bookmarks import Bookmarks
from stetline.redline.carry_over.copied_content import ContentCopier
from stetline.redline.write.change_marks import ChangeMarks
from stetline.redline.write.formatting import Formatter

_STRUCTURE = tuple(W + name for name in ("body", "p", "tbl", "tr", "tc", "footnote", "endnote"))

Pairs = Mapping[tuple[Story | None, Story | None], StoryPair]


class StoryTarget(NamedTuple):
    """Where a story is being written, and what it is made from."""

    copier: ContentCopier
    source: Part | None  # that holds the old version of it
    target: Part
    pairs: Pairs  # in which to look up its notes and text boxes
    # From the indices of its changes to the comparison's own, where it was compared apart.
    changes: Mapping[int, int] | None = None

    def copy_old(self, element: Element, copy: Element | None = None) -> Element:
        assert self.source is not None
        return self.copier.copy(element, self.source, self.target, copy)

    def change(self, index: int | None) -> int | None:
        return index if index is None or self.changes is None else self.changes.get(index)


class SectionBreak(NamedTuple):
    """The end of a section in the redline."""

    properties: Element
    old: Section | None
    new: Section | None
    has_kept_text: bool


class Deciding(NamedTuple):
    """How a reply will decide the changes, whose marks must then not depend on each other."""

    rejected: Collection[int] = ()
    are_alike: Callable[[Iterable[int | None]], bool] = lambda _: True


UNDECIDED = Deciding()


class WriteContext:
    def __init__(
        self, diff: Diff, marks: ChangeMarks, progress: Progress, deciding: Deciding
    ) -> None:
        old, new = diff.old.document, diff.new.document
        assert new.package is not None
        assert old.body.source is not None
        assert new.body.source is not None
        self.diff, self.progress = diff, progress
        self.rejected, self.are_alike = deciding
        self.is_reply = deciding is not UNDECIDED
        self.output = EditedPackage(new.package)
        self.marks = marks
        directs = DirectFormat(old), DirectFormat(new)
        self.copier = ContentCopier(diff, self.output, *directs)
        self.formatter = Formatter(*directs, self.copier, self.marks, diff.ignoring)
        self.bookmarks = Bookmarks(old.body.source, new.body.source)
        self.breaks: list[SectionBreak] = []
        self.deleted_notes: dict[tuple[object, str], str] = {}  # new ids, by tag and old id
        self.note_ids: dict[Part, Iterator[int]] = {}
        self.with_fallbacks: list[Element] = []  # changed text boxes, the innermost first
        self.copies: dict[Element, Element] = {}  # from the new version's XML to the redline's

    def open(self, story: Story, part: Part) -> Element:
        """The element in `part`, a copy of the story's own, that holds the story."""
        assert story.source is not None
        root = story.source.getroottree().getroot()
        if self.copies.get(root) is not (tree := self.output.tree(part)):
            self.copies[root] = tree
            # The copy may already end in deleted notes.
            self.copies.update(zip(root.iter(*_STRUCTURE), tree.iter(*_STRUCTURE), strict=False))
        return self.copies[story.source]


def by_stories(pairs: Iterable[StoryPair]) -> Pairs:
    return {(pair.old, pair.new): pair for pair in pairs}

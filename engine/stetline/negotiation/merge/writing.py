"""Writes the chosen edits into a copy of the base, on top of any marks that it has."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, groupby

from stetline.comparison.result import Op
from stetline.document.model import Document, Paragraph, paragraphs_in
from stetline.formats.docx.edit.elements import ID, copy_to_fallbacks, discard, make
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import (
    RANGE_EDGES,
    REVISIONS,
    Attribution,
    marked_paragraph,
    new_mark,
)
from stetline.formats.docx.markup import ALTERNATE_CONTENT, FALLBACK, RUN, Element, W
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS
from stetline.negotiation.merge import placing
from stetline.negotiation.merge.compatibility import MovedText, replaces
from stetline.negotiation.merge.content import BroughtContent, copied_by_part
from stetline.negotiation.merge.copies import TeamCopy
from stetline.negotiation.merge.edits import CopyEdit, EditStep, StepKind
from stetline.negotiation.merge.pieces import SpeltText, leaves, standing_text
from stetline.redline.inline.atoms import SIMPLE_FIELD
from stetline.redline.write.moves import MoveWriter
from stetline.sentences.split_document import TextRange

OURS = "merge "  # starts the id of each new mark, until the file's marks are numbered
_MOVE_EDGES = tuple(tag for tag in RANGE_EDGES if tag.startswith(W + "move"))
_AUTHOR, _DATE = W + "author", W + "date"

Home = Paragraph | CopyEdit  # a paragraph of the base, or the text that a move brings
Placed = tuple[CopyEdit, EditStep, int, int]


class MergeWriter:
    def __init__(self, base: Document, moves: dict[CopyEdit, MovedText]) -> None:
        """`moves` are those that go in."""
        assert base.package is not None
        self.output = EditedPackage(base.package)
        self.runs: dict[Element, Element] = {}  # from the redlines' inserted runs to their copies
        self._base, self._moves = base, moves
        self._parts = {p: story.part for story in base.stories for p in paragraphs_in(story.blocks)}
        self._elements = copied_by_part(self.output, base)
        self._content: dict[EditStep, Element] = {}
        self._texts: dict[Home, SpeltText] = {}
        self._moves_at: defaultdict[Paragraph, list[CopyEdit]] = defaultdict(list)
        for move in moves:
            for paragraph in {s.paragraph for s in move.steps if s.kind is StepKind.DELETE}:
                self._moves_at[paragraph].append(move)

    def write(
        self, copies: Sequence[TeamCopy], edits: Collection[CopyEdit], by: Attribution | None
    ) -> None:
        """Given `by`, every mark is theirs."""
        sources = []
        for copy in copies:
            if own := [edit for edit in copy.edits if edit in edits]:
                sources.append(content := BroughtContent(self.output, self._base, copy))
                for step in (step for edit in own for step in edit.steps):
                    self._content[step] = _signed(content.of(step), copy.index, by)
                self.runs |= content.runs
        homes: defaultdict[Home, list[Placed]] = defaultdict(list)
        last_added: dict[Element, Element] = {}
        owners = {step: edit for edit in edits for step in edit.steps}
        # In the redline's order, since several edits may insert at one place.
        for step in (step for copy in copies for step in copy.anchored.steps if step in owners):
            if step.owner is None:
                home, start, end = self._home(owners[step], step)
                homes[home].append((owners[step], step, start, end))
            else:
                self._on_owner(step, self._own(step.owner, step), last_added)
        for home in homes:
            self._text(home)
        # Moved text must be in its place before it is edited.
        for home in sorted(homes, key=lambda each: not isinstance(each, Paragraph)):
            self._in_text(home, homes[home])
        marks = dict.fromkeys(self.marks())
        for field in dict.fromkeys(e for mark in marks for e in mark.iterancestors(SIMPLE_FIELD)):
            placing.strike_emptied_field(field, marks)
        self._write_move_ranges(copies)
        for content in sources:
            content.finish()
        around = (e for mark in self.marks() for e in mark.iterancestors(ALTERNATE_CONTENT))
        for alternatives in dict.fromkeys(around):
            copy_to_fallbacks(alternatives)

    def marks(self) -> Iterator[Element]:
        """Those that the merge made."""
        for root in list(self.output.trees.values()):
            for mark in list(root.iter(*REVISIONS, *RANGE_EDGES)):
                if mark.get(ID, "").startswith(OURS):
                    yield mark

    def runs_at(self, place: TextRange) -> list[Element]:
        """The runs of a stretch of the base's spelt text, where they now are. Never empty."""
        home: Home = place.paragraph
        start, end = place.start, place.end
        if not place.paragraph.sources:
            return [next(self.output.tree(self.output.main).iter(W + "p"))]
        for move in self._moves_at.get(place.paragraph, ()):
            if moved := self._moves[move].stretch(place):
                home, (start, end) = move, moved
        text = self._text(home)
        found = text.cut_out(start, end) if start < end else list(text.around(start))
        runs = [run for run in found if run is not None and run.tag != W + "p"]
        return runs or self._sources(place.paragraph)[-1:]

    def _own(self, owner: Element, step: EditStep) -> Element:
        if (part := step.parts[1]) not in self._elements:  # the styles
            root = self.output.tree(self.output.copies[part])
            self._elements[part] = dict(zip(owner.getroottree().getroot(), root, strict=False))
        return self._elements[part][owner]

    def _sources(self, paragraph: Paragraph) -> list[Element]:
        return [self._elements[self._parts[paragraph]][each] for each in paragraph.sources]

    def _home(self, edit: CopyEdit, step: EditStep) -> tuple[Home, int, int]:
        for move in self._moves_at.get(step.paragraph, ()):
            if move.copy != edit.copy and (place := self._moves[move].place(step, edit)):
                return move, *place
        return step.paragraph, step.start, step.end

    def _text(self, home: Home) -> SpeltText:
        if home not in self._texts and isinstance(home, Paragraph):
            self._texts[home] = standing_text(self._sources(home))
        elif home not in self._texts and isinstance(home, CopyEdit):
            self._texts[home] = SpeltText(
                leaf
                for element in map(self._content.__getitem__, self._moves[home].arriving)
                for leaf in ([element] if element.tag == W + "p" else dict(leaves(element)))
            )
        return self._texts[home]

    def _on_owner(self, step: EditStep, owner: Element, last: dict[Element, Element]) -> None:
        element = self._content[step]
        if step.kind is StepKind.ADD_BEFORE:
            owner.addprevious(element)
        elif step.kind is StepKind.ADD_AFTER:
            last.get(owner, owner).addnext(element)
            last[owner] = element
        elif step.kind is StepKind.ADD_HEADER:
            owner.insert(0, element)
        elif step.kind is StepKind.REMOVE:
            placing.strike_owner(owner, element)
        else:
            placing.reformat(owner, element)

    def _in_text(self, home: Home, placed: list[Placed]) -> None:
        text = self._text(home)
        points: defaultdict[int, defaultdict[int, list[Placed]]]
        points = defaultdict(lambda: defaultdict(list))
        for edit, step, start, end in placed:
            if step.kind is StepKind.INSERT:
                points[start][edit.copy].append((edit, step, start, end))
            for run in text.cut_out(start, end) if start < end else ():
                if step.kind is StepKind.DELETE:
                    placing.strike(run, self._content[step])
                elif run.tag in (RUN, W + "p"):
                    placing.reformat(run, self._content[step])
        for at, by_copy in sorted(points.items()):
            steps = [each[1] for own in sorted(by_copy.values(), key=_rank) for each in own]
            before, after = text.around(at)
            depth = min(placing.depth_of(step.element) for step in steps)
            place = placing.held_place(before, after, self._start(home, before, after), depth)
            for step in steps:
                placing.put(self._content[step], place)
            discard(place)

    def _start(self, home: Home, before: Element | None, after: Element | None) -> Element:
        if isinstance(home, Paragraph):
            return self._sources(home)[0]
        near = before if after is None else after
        assert near is not None
        return next(each for each in (near, *near.iterancestors()) if each.tag == W + "p")

    def _write_move_ranges(self, copies: Sequence[TeamCopy]) -> None:
        groups = {
            f"{OURS}{copy.index} {copy.diff.changes[change].id}": (copy.index, move)
            for copy in copies
            for change, move in copy.diff.moves.items()
        }
        numbers = {group: number for number, group in enumerate(dict.fromkeys(groups.values()))}
        writer = MoveWriter({number: number for number in numbers.values()})
        signers: dict[int, Attribution] = {}
        for mark in _in_reading_order(filter(_is_of_text, self.marks() if groups else ())):
            if (group := groups.get(mark.get(ID, ""))) and mark.tag in ADDITIONS | REMOVALS:
                writer.note(mark, Op.INSERT if mark.tag in ADDITIONS else Op.DELETE, numbers[group])
                if mark.tag == W + "moveTo":
                    signers[numbers[group]] = Attribution(
                        mark.get(_AUTHOR, ""), mark.get(_DATE, "")
                    )
        starts = []

        def new_range(name: str, number: int) -> tuple[Element, Element]:
            starts.append(new_mark(name + "RangeStart", signers[number], f"{OURS}{number}"))
            return starts[-1], make(name + "RangeEnd", id=f"{OURS}{number}")

        assert self._base.body.source is not None
        body = self._elements[self._base.body.part][self._base.body.source]
        taken = {each.get(W + "name") for each in body.iter(*RANGE_EDGES)}
        writer.write_ranges(body, new_range)
        names = (name for number in count(1) if (name := f"move{number}") not in taken)
        for source, target, name in zip(starts[::2], starts[1::2], names, strict=False):
            source.set(W + "name", name)
            target.set(W + "name", name)


def _in_reading_order(marks: Iterable[Element]) -> Iterator[Element]:
    """A paragraph's own mark is stored first, but is read last."""
    for _, own in groupby(marks, lambda mark: next(mark.iterancestors(W + "p"), None)):
        yield from sorted(own, key=lambda mark: marked_paragraph(mark) is not None)


def _is_of_text(mark: Element) -> bool:
    """As against a row's mark, or a mark in a note or text box that came with moved text."""
    parent = mark.getparent()
    is_inner = next(mark.iterancestors(RUN, FALLBACK, W + "footnote", W + "endnote"), None)
    return is_inner is None and parent is not None and parent.tag not in (W + "trPr", W + "tcPr")


def _signed(elements: list[Element], copy: int, by: Attribution | None) -> Element:
    # The ranges of moves are written afresh, round all that ends up in them.
    for edge in list(elements[0].iter(*_MOVE_EDGES)):
        discard(edge)
    for mark in (mark for element in elements for mark in element.iter(*REVISIONS, *RANGE_EDGES)):
        mark.set(ID, f"{OURS}{copy} {mark.get(ID, '')}")
        if by is not None and mark.get(_AUTHOR) is not None:
            mark.attrib.update({_AUTHOR: by.author, _DATE: by.date})
    return elements[0]


def _rank(own: list[Placed]) -> int:
    """The order of several people's insertions at one place."""
    edit, first = own[0][:2]
    if not first.start and own[-1][1].is_break:
        return 0  # whole paragraphs before this one
    if replaces(edit, first):
        return 1
    return 2 + any(step.is_break for _, step, _, _ in own)

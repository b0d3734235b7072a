"""Reads the marks of one copy's redline as steps that are anchored in the base.

With its marks rejected, the redline has the base's stories, tables and paragraphs, one for one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Indel

from stetline.document.model import Block, Document, Paragraph, Story, Table, paragraphs_in
from stetline.document.package import Part
from stetline.formats.docx.edit.elements import ID, roots_of
from stetline.formats.docx.edit.revision_marks import REVISIONS
from stetline.formats.docx.markup import (
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    Element,
    R,
    W,
    child,
    tag_of,
)
from stetline.formats.docx.package.opening import linked_part, parsed, related
from stetline.formats.docx.read.tables import CELL, ROW, TABLE
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS
from stetline.formats.docx.styles.properties import HEADER_REFERENCES
from stetline.negotiation.merge.edits import EditStep, StepKind
from stetline.negotiation.merge.pieces import SpeltText, leaves, run_of, spelling, standing_text
from stetline.sentences.split_document import TextRange

_WRAPPERS = (W + "sdt", W + "sdtContent", W + "customXml")
_PROPERTIES = tuple(W + name for name in ("tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr"))


class AnchoredMarks:
    """`redline` is read with its marks rejected. `watched` are runs whose places are wanted."""

    def __init__(self, base: Document, redline: Document, watched: Collection[Element]) -> None:
        self.steps: list[EditStep] = []
        self.places: dict[Element, TextRange] = {}  # of runs, in the base's spelt text
        self.bound: list[set[str]] = []  # the ids of changes that go in together or not at all
        self.paragraphs: list[tuple[Paragraph, Paragraph]] = []  # the redline's and the base's
        self.parts: dict[Part, Part] = {}  # from the redline's to the base's
        self.base_text: Callable[[Paragraph], SpeltText] = cache(
            lambda paragraph: standing_text(list(paragraph.sources))
        )
        self._busy: set[Element] = set()
        marks = (mark for root in roots_of(redline) for mark in root.iter(*REVISIONS))
        for element in (*marks, *watched):
            while element not in self._busy and (parent := element.getparent()) is not None:
                self._busy.add(element)
                element = parent
        assert base.body.part is not None
        assert redline.body.part is not None
        self._parts = main = redline.body.part, base.body.part
        self._near = next(paragraphs_in(base.body.blocks))
        self._styles(base, redline, main)
        self._story(base.body, redline.body)
        self._sections(base, redline)

    def _add(
        self, kind: StepKind, element: Element, mark: Element | None, owner: Element | None
    ) -> None:
        self.steps.append(EditStep(kind, self._near, 0, 0, element, mark, self._parts, owner))

    def _bind(self, *elements: Element) -> None:
        self.bound.append({mark.get(ID, "") for e in elements for mark in e.iter(*REVISIONS)})

    def _story(self, ours: Story, theirs: Story) -> None:
        if ours.part and theirs.part and theirs.source is not None:
            outer, self._parts = self._parts, (theirs.part, ours.part)
            self.parts[theirs.part] = ours.part
            self._blocks(ours.blocks, theirs.blocks, theirs.source)
            self._parts = outer

    def _blocks(self, ours: Sequence[Block], theirs: Sequence[Block], container: Element) -> None:
        pairs = {_last(b): (a, b) for a, b in zip(ours, theirs, strict=False)}
        added: list[Element] = []
        previous = None
        for element in _members(container, (PARAGRAPH, TABLE)):
            if element not in pairs:
                added.append(element)
                continue
            a, b = pairs[element]
            self._near = next(paragraphs_in([a]))
            if isinstance(a, Paragraph) and isinstance(b, Paragraph) and a.sources:
                self._paragraph(a, b, [*added, element])
            elif isinstance(a, Table) and isinstance(b, Table):
                self._whole(StepKind.ADD_BEFORE, added, a.source)
                self._table(a, b, element)
            added, previous = [], _last(a)
        self._whole(StepKind.ADD_AFTER, added, previous)

    def _whole(self, kind: StepKind, added: list[Element], owner: Element | None) -> None:
        for element in added if owner is not None else ():
            if (mark := next(element.iter(*ADDITIONS), None)) is not None or len(added) > 1:
                self._add(kind, element, mark, owner)
                self._brought(element, TextRange(self._near, 0, 0))

    def _brought(self, element: Element, place: TextRange) -> None:
        self._bind(element)
        self.places.update(dict.fromkeys(element.iter(RUN), place))

    def _table(self, ours: Table, theirs: Table, table: Element) -> None:
        self._properties(ours.source, table)
        rows = {b.source: (a, b) for a, b in zip(ours.rows, theirs.rows, strict=False)}
        owners = {source: a.source for source, (a, _) in rows.items()}
        for row in self._among(table, ROW, owners):
            a, b = rows[row]
            self._near = next(paragraphs_in(a.cells[0].blocks))
            self._properties(a.source, row)
            cells = {y.source: (x, y) for x, y in zip(a.cells, b.cells, strict=False)}
            for cell in self._among(row, CELL, {at: x.source for at, (x, _) in cells.items()}):
                self._properties(cells[cell][0].source, cell)
                self._blocks(cells[cell][0].blocks, cells[cell][1].blocks, cell)
        # A column is a change for each of its cells.
        self._bind(*table.iter(W + "cellIns", W + "cellDel"))

    def _among(
        self, holder: Element, tag: str, owners: dict[Element | None, Element | None]
    ) -> Iterator[Element]:
        """The rows or cells that the base has. The others are added beside them."""
        added: list[Element] = []
        previous = None
        for member in _members(holder, (tag,)):
            if member in owners:
                previous = owners[member]
                self._whole(StepKind.ADD_BEFORE, added, previous)
                added = []
                yield member
            else:
                added.append(member)
        self._whole(StepKind.ADD_AFTER, added, previous)

    def _properties(self, ours: Element | None, theirs: Element) -> None:
        for properties in theirs.iterchildren(*_PROPERTIES) if theirs in self._busy else ():
            if (change := _change_in(properties)) is not None:
                self._add(StepKind.SET, properties, change, ours)
            for mark in properties.iterchildren(*REMOVALS):
                self._add(StepKind.REMOVE, mark, mark, ours)
                self._bind(theirs)

    def _paragraph(self, ours: Paragraph, theirs: Paragraph, elements: list[Element]) -> None:
        self.paragraphs.append((theirs, ours))
        if not self._busy.isdisjoint(elements):
            self._marks(ours, elements)
        for a, b in zip(ours.inlines, theirs.inlines, strict=False):
            for stories in zip(a.stories, b.stories, strict=False):
                self._story(*stories)

    def _marks(self, paragraph: Paragraph, elements: list[Element]) -> None:
        items = [item for element in elements for item in _items(element, element is elements[-1])]
        kept = (leaf for leaf, mark in items if mark is None or mark.tag in REMOVALS)
        in_base = _offsets("".join(map(spelling, kept)), self.base_text(paragraph).text)
        at = 0

        def add(kind: StepKind, start: int, end: int, element: Element, mark: Element) -> None:
            step = EditStep(kind, paragraph, start, end, element, mark, self._parts)
            if not self.steps or self.steps[-1] != step:
                self.steps.append(step)

        for leaf, mark in items:
            start = in_base(at)
            if mark is not None and mark.tag in ADDITIONS:
                element = leaf if leaf.tag in (PARAGRAPH, TABLE) else mark
                add(StepKind.INSERT, start, start, element, mark)
                if leaf.tag != PARAGRAPH:
                    self._brought(element, TextRange(paragraph, start, start))
                continue
            at += len(spelling(leaf))
            end, run = in_base(at), run_of(leaf)
            self.places[run] = self.places.get(run, TextRange(paragraph, start, 0))._replace(
                end=end
            )
            if start < end and mark is not None:
                add(StepKind.DELETE, start, end, mark, mark)
            own = child(run, PARAGRAPH_PROPERTIES if run.tag == PARAGRAPH else RUN_PROPERTIES)
            for properties in (own, child(own, RUN_PROPERTIES)) if start < end else ():
                if properties is not None and (change := _change_in(properties)) is not None:
                    add(StepKind.FORMAT, start, end, properties, change)

    def _sections(self, base: Document, redline: Document) -> None:
        counterparts: defaultdict[Story, set[Story]] = defaultdict(set)
        for ours, theirs in zip(base.sections, redline.sections, strict=False):
            own = {(each.story.kind.value, each.slot): each.story for each in ours.headers}
            for header in theirs.headers:
                if story := own.get((header.story.kind.value, header.slot)):
                    counterparts[story].add(header.story)
            if theirs.source is None or ours.source is None:
                continue
            self._near = ours.last_paragraph or next(paragraphs_in(base.body.blocks))
            if (change := _change_in(theirs.source)) is not None:
                self._add(StepKind.SET, theirs.source, change, ours.source)
            for reference in theirs.source.iterchildren(*HEADER_REFERENCES):
                kind = tag_of(reference).removeprefix(W).removesuffix("Reference")
                if (kind, reference.get(W + "type", "default")) not in own:
                    self._header(redline, reference, ours.source)
        # An edit to one of the sections that share a header has no place of its own in the base.
        for story, (first, *others) in counterparts.items():
            if not others:
                self._story(story, first)

    def _header(self, redline: Document, reference: Element, section: Element) -> None:
        part = linked_part(self._parts[0], reference.get(R + "id"))
        root = next((s.source for s in redline.stories if s.part is part), None)
        if root is not None:
            mark = next(root.iter(*ADDITIONS), None)
            self._add(StepKind.ADD_HEADER, reference, mark, section)
            self._bind(root)

    def _styles(self, base: Document, redline: Document, main: tuple[Part, Part]) -> None:
        theirs, ours = (related(part, "styles") for part in main)
        if not (theirs and ours and base.package and redline.package):
            return
        roots = parsed(base.package, ours, "styles"), parsed(redline.package, theirs, "styles")
        if roots[0] is None or roots[1] is None:
            return
        owners = {style.get(W + "styleId"): style for style in roots[0]}
        self._parts = theirs, ours
        for style in roots[1].iterchildren(W + "style"):
            for properties in style.iterchildren(PARAGRAPH_PROPERTIES, RUN_PROPERTIES):
                change, owner = _change_in(properties), owners.get(style.get(W + "styleId"))
                if change is not None and owner is not None:
                    self._add(StepKind.SET, properties, change, owner)
        self._parts = main


def _last(block: Block) -> Element | None:
    return block.source if isinstance(block, Table) else next(reversed(block.sources), None)


def _members(container: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    for element in container:
        if element.tag in tags:
            yield element
        elif element.tag in _WRAPPERS:
            yield from _members(element, tags)


def _change_in(properties: Element) -> Element | None:
    return child(properties, tag_of(properties) + "Change")


def _items(block: Element, is_last: bool) -> Iterator[tuple[Element, Element | None]]:
    """Its leaves and then itself, each with its mark. The last block has the base's own mark."""
    if block.tag == TABLE:
        yield block, next(block.iter(*ADDITIONS), None)
        return
    yield from leaves(block)
    own = child(child(block, PARAGRAPH_PROPERTIES), RUN_PROPERTIES)
    marks = () if own is None else own.iterchildren(*(REMOVALS if is_last else ADDITIONS))
    yield block, next(iter(marks), None)


def _offsets(theirs: str, ours: str) -> Callable[[int], int]:
    """They differ where the redline spells a deleted link as a field, say."""
    if theirs == ours:
        return lambda at: at
    found: list[int] = []
    for tag, a, a_end, b, _ in Indel.opcodes(theirs, ours).as_list():
        found += range(b, b + a_end - a) if tag == "equal" else [b] * (a_end - a)
    return [*found, len(ours)].__getitem__

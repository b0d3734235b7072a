"""Writes one story's tracked changes into a copy of its new version."""

from collections.abc import Iterable
from copy import deepcopy

from stetline.comparison.result import REFERENCE, BlockPair, StoryPair, TablePair
from stetline.document.model import HEADER_KINDS, Paragraph
from stetline.formats.docx.edit.elements import content_of, discard, make, properties_of
from stetline.formats.docx.edit.revision_marks import mark_properties
from stetline.formats.docx.markup import (
    PARAGRAPH_PROPERTIES,
    RUN_PROPERTIES,
    SECTION,
    Element,
    W,
    child,
)
from stetline.formats.docx.read.tables import CELL
from stetline.redline.inline.atoms import Atom
from stetline.redline.inline.merged_runs import merged_lines
from stetline.redline.inline.runs import RunWriter
from stetline.redline.write.block_order import ArrangedBlock, arrange
from stetline.redline.write.context import SectionBreak, StoryTarget, WriteContext
from stetline.redline.write.formatting import properties_in
from stetline.redline.write.notes_text_boxes import ObjectWriter
from stetline.redline.write.paragraph_marks import PlannedParagraph, planned, section_of
from stetline.redline.write.tables import TableWriter

_SHOWN_WHEN_EMPTY = tuple(W + name for name in ("pBdr", "shd", "pageBreakBefore"))


def write_story(
    context: WriteContext, place: StoryTarget, pair: StoryPair, target: Element
) -> None:
    """`target` holds the new version's blocks, or is empty if there is no new version."""
    writer = _StoryWriter(context, place, pair)
    writer.blocks(pair.blocks, target, bool(pair.old and pair.new))
    if pair is context.diff.stories[0]:
        writer.final_section(target)


class _StoryWriter:
    def __init__(self, context: WriteContext, place: StoryTarget, pair: StoryPair) -> None:
        self._context, self._place = context, place
        self._merged_lines = merged_lines(
            pair, context.formatter, self._redirects, self._are_alike, by_change=context.is_reply
        )
        for atoms in self._merged_lines.values():
            context.bookmarks.note_references(atoms)
        self._runs = RunWriter(context, place, ObjectWriter(context, place, write_story).write)
        self._tables = TableWriter(context, place, self.blocks)
        versions = context.diff.old.document, context.diff.new.document
        is_body = pair is context.diff.stories[0]
        self._sections = {s.last_paragraph: s for v in versions for s in v.sections[:-1] if is_body}
        story = pair.new or pair.old
        # A note or text box goes with its anchor, but an emptied header is still on the page.
        self._remains = bool(pair.old and pair.new) or bool(story and story.kind in HEADER_KINDS)
        self._has_kept_text = False  # since the last section break

    def _redirects(self, change: int) -> bool:
        index = self._place.change(change)
        return index is not None and REFERENCE in self._context.diff.changes[index].tags

    def _are_alike(self, changes: Iterable[int | None]) -> bool:
        return self._context.are_alike(map(self._place.change, changes))

    def blocks(self, blocks: Iterable[BlockPair], container: Element, in_both: bool) -> None:
        # Word marks a cell's last paragraph too, when the cell comes or goes.
        keep_last = in_both or container.tag != CELL
        members = []
        for item in planned(blocks, self._merged_lines, self._are_alike, keep_last=keep_last):
            self._context.progress.check()
            if isinstance(item, TablePair):
                members.append(self._tables.write(item))
            elif (element := self._paragraph(item)) is not None:
                old = item.line.old.sources[-1] if item.line.old and item.line.old.sources else None
                change = self._place.change(item.change)
                members.append(ArrangedBlock(element, old, bool(item.line.new or item.new), change))
        arrange(self._context, self._place, members, container)

    def _paragraph(self, plan: PlannedParagraph) -> Element | None:
        line = plan.line
        if line.new and not line.new.sources:
            return None  # an imported passage, which is no paragraph
        element = make("p") if plan.home is None else self._context.copies[plan.home]
        rewritten = plan.atoms is not None and self._rewrite(plan, plan.atoms, element)
        if not rewritten and line.old and line.old.sources:
            self._context.bookmarks.carry(line.old.sources[0], element)
        self._has_kept_text |= bool(line.old and line.new and line.new.text.strip())
        self._mark(plan, element)
        return element

    def _rewrite(self, plan: PlannedParagraph, atoms: list[Atom], element: Element) -> bool:
        """Set the paragraph's content afresh, unless that would track nothing."""
        old, new = plan.line.old, plan.line.new
        restyled = bool(old and new and old.format.style != new.format.style)
        may_stand = plan.home is not None and plan.is_whole
        if may_stand and self._runs.changes_nothing(atoms, restyled):
            return False
        marks = self._context.marks.count
        content = self._runs.write(atoms, restyled)
        if may_stand and self._context.marks.count == marks:
            return False
        for earlier in content_of(element):
            discard(earlier)
        element.extend(content)
        return True

    def _mark(self, plan: PlannedParagraph, element: Element) -> None:
        change = self._place.change(plan.change)
        if plan.new is None or plan.home is None or plan.home not in plan.new.sources:
            self._take_properties(plan, element)
        if plan.old and plan.new:
            self._track_properties(plan, plan.old, plan.new, element)
        elif plan.stays:
            self._track_emptying(plan, element, change)
        else:
            mark_properties(element).insert(0, self._context.marks.edit(plan.op, change))
        old, new = (self._sections.get(p) if p else None for p in (plan.old, plan.new))
        if (old or new) and (section := child(properties_of(element), SECTION)) is not None:
            self._context.breaks.append(SectionBreak(section, old, new, self._has_kept_text))
            self._has_kept_text = False
            if old and new:
                self._track_section(section_of(plan.old))

    def _track_emptying(self, plan: PlannedParagraph, element: Element, change: int | None) -> None:
        """A last paragraph that only one version has is left empty, and must then show nothing."""
        paragraph, properties = plan.new or plan.old, child(element, PARAGRAPH_PROPERTIES)
        if not self._remains or paragraph is None or properties is None:
            return
        if paragraph.number or next(properties.iterchildren(*_SHOWN_WHEN_EMPTY), None) is not None:
            former = None if plan.new else deepcopy(properties)
            if former is not None:
                properties[:] = list(properties.iterchildren(RUN_PROPERTIES))
            self._context.formatter.track(properties, former, change)

    def _take_properties(self, plan: PlannedParagraph, element: Element) -> None:
        if (own := child(element, PARAGRAPH_PROPERTIES)) is not None:
            discard(own)
        owner = plan.new or plan.old
        if owner and (properties := properties_in(owner)) is not None:
            element.insert(
                0, deepcopy(properties) if plan.new else self._place.copy_old(properties)
            )

    def _track_properties(
        self, plan: PlannedParagraph, old: Paragraph, new: Paragraph, element: Element
    ) -> None:
        formatter, copy_old = self._context.formatter, self._place.copy_old
        listed = plan.change
        # One mark holds both the paragraph's format and its number, and is undone for either.
        if listed is None or self._place.change(plan.line.number_change) in self._context.rejected:
            listed = plan.line.number_change
        # A paragraph's place in a list decides the numbers after it, and is not mere formatting.
        if (
            not formatter.is_on
            and listed is None
            and old.format.list_level == new.format.list_level
        ):
            return
        before, change = properties_in(old), self._place.change(listed)
        was = child(before, RUN_PROPERTIES)
        if formatter.stated_differ(old.stated[1], new.stated[1], old.format != new.format):
            own = mark_properties(element)
            formatter.track(own, None if was is None else copy_old(was), change)
        if formatter.paragraph_differs(old, new):
            formatter.track(
                properties_of(element), None if before is None else copy_old(before), change
            )

    def _track_section(self, old: Element | None) -> None:
        """For the break that was last noted."""
        formatter, (section, was, now, _) = self._context.formatter, self._context.breaks[-1]
        # A first page of its own changes which header shows, and so is more than formatting.
        retitled = (child(section, W + "titlePg") is None) != (child(old, W + "titlePg") is None)
        if (retitled or formatter.tracks_section(was, now)) and formatter.differ(old, section):
            formatter.track(section, None if old is None else self._place.copy_old(old), None)

    def final_section(self, body: Element) -> None:
        diff = self._context.diff
        old, new = diff.old.document.sections[-1], diff.new.document.sections[-1]
        section = next(body.iterchildren(SECTION, reversed=True), None)
        if section is None:
            section = make("sectPr")
            body.append(section)
        self._context.breaks.append(SectionBreak(section, old, new, self._has_kept_text))
        self._track_section(old.source)

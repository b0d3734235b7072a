"""Gives the marks that have no change of their own to the changes that they go with."""

from collections import defaultdict
from collections.abc import Container, Iterator

from stetline.document.model import Paragraph
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.edit.revision_marks import REVISIONS, marked_paragraph
from stetline.formats.docx.edit.stacking import RUN_MARKS
from stetline.formats.docx.markup import PARAGRAPH, RUN, SECTION, TEXT, Element, W
from stetline.negotiation.reply.outcomes import ChangeOutcome, Outcomes
from stetline.redline.write.context import WriteContext

_TABLE_PARTS = (W + "tc", W + "tr", W + "tbl")
_RESTYLED = f"{W}rPr/{W}rPrChange"


def assign_unlisted(context: WriteContext, outcomes: Outcomes) -> set[int]:
    """Returns the changes that have a mark, whether or not they share it."""
    for mark, change in list(_space_marks(context, outcomes)):
        if not mark.get(ID):
            context.marks.give(mark, change)
    layouts, marked = _layout_changes(context), set[int | None]()
    for root in context.output.trees.values():
        for mark in root.iter(*REVISIONS):
            owner = _owner(mark, root, layouts)
            own = layouts.get(owner, set())
            if own and not mark.get(ID) and (chosen := _goes_with(mark, owner, own, outcomes)):
                context.marks.give(mark, min(chosen))
            marked.update(own, [outcomes.change_of(mark)])
    return {change for change in marked if change is not None}


def _space_marks(context: WriteContext, outcomes: Outcomes) -> Iterator[tuple[Element, int]]:
    """The spaces round a phrase are no part of its change, but were hidden or struck with it."""
    for root in context.output.trees.values():
        for mark in root.iter(W + "rPrChange"):
            change, run = outcomes.change_of(mark), next(mark.iterancestors(RUN, PARAGRAPH), None)
            if change is None or run is None or run.tag != RUN:
                continue
            for preceding in (True, False):
                beside = next(run.itersiblings(RUN, preceding=preceding), None)
                if beside is not None and not "".join(beside.itertext(TEXT)).strip():
                    yield from ((own, change) for own in beside.iterfind(_RESTYLED))


def _layout_changes(context: WriteContext) -> dict[Element, set[int]]:
    """By the paragraphs, tables and sections that they concern."""
    changes: defaultdict[Element, set[int]] = defaultdict(set)
    sections = _section_starts(context)
    for index, paragraphs in context.diff.places.items():
        homes = (context.copies.get(source) for each in paragraphs for source in each.sources)
        for home in (each for each in homes if each is not None):
            for owner in (home, *home.iterancestors(*_TABLE_PARTS)):
                changes[owner].add(index)
        for start in sections.keys() & paragraphs:
            changes[sections[start]].add(index)
    return dict(changes)


def _owner(mark: Element, root: Element, known: Container[Element]) -> Element:
    owner = next(mark.iterancestors(PARAGRAPH, SECTION, *_TABLE_PARTS), root)
    # A paragraph's mark that gains or loses a section break is inserted, and then deleted.
    is_twin = mark.tag == W + "del" and not mark.get(ID) and marked_paragraph(mark) is not None
    if is_twin and owner not in known:
        return next(owner.itersiblings(PARAGRAPH, preceding=True), owner)
    return owner


def _goes_with(mark: Element, owner: Element, own: set[int], outcomes: Outcomes) -> set[int]:
    """One mark holds all of its owner's properties, so it stays open unless they all agree."""
    # A changed field is deleted and inserted with its words, and with any edits to them.
    inside = map(outcomes.change_of, owner.iter(*RUN_MARKS))
    if mark.tag in RUN_MARKS and len(mark) and not outcomes.are_alike([*own, *inside]):
        return set()
    if outcomes.are_alike(own):
        return own
    return {change for change in own if outcomes.all[change] is ChangeOutcome.OPEN}


def _section_starts(context: WriteContext) -> dict[Paragraph, Element]:
    """A change to a section is listed at its first paragraph."""
    document = context.diff.new.document
    properties = {each.new: each.properties for each in context.breaks}
    starts, at = {}, 0
    for section in document.sections:
        if section in properties and at < len(document.paragraphs):
            starts[document.paragraphs[at]] = properties[section]
        at = document.positions[section.last_paragraph] + 1 if section.last_paragraph else at
    return starts

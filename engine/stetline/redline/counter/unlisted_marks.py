"""In a counter-draft, finds the marks with no change of their own that a rejection takes back."""

from collections import defaultdict
from collections.abc import Iterator

from stetline.document.model import Paragraph
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.edit.revision_marks import REVISIONS
from stetline.formats.docx.markup import PARAGRAPH, RUN, SECTION, TEXT, Element, W
from stetline.redline.write.context import WriteContext

_TABLE_PARTS = (W + "tc", W + "tr", W + "tbl")
_RESTYLED = f"{W}rPr/{W}rPrChange"


def unlisted_marks(context: WriteContext, rejected: set[int], undone: set[str]) -> set[Element]:
    """`undone` holds the ids of the marks that go back."""
    return {*_layout_marks(context, rejected), *_space_marks(context, undone)}


def _space_marks(context: WriteContext, undone: set[str]) -> Iterator[Element]:
    """The spaces round a phrase are no part of its change, but were hidden or struck with it."""
    for root in context.output.trees.values():
        for mark in root.iter(W + "rPrChange"):
            run = next(mark.iterancestors(RUN, PARAGRAPH), None) if mark.get(ID) in undone else None
            if run is None or run.tag != RUN:
                continue
            for preceding in (True, False):
                beside = next(run.itersiblings(RUN, preceding=preceding), None)
                if beside is not None and not "".join(beside.itertext(TEXT)).strip():
                    yield from (own for own in beside.iterfind(_RESTYLED) if not own.get(ID))


def _layout_marks(context: WriteContext, rejected: set[int]) -> Iterator[Element]:
    """One mark holds all of its owner's properties, so it goes back only if they all should."""
    places = context.diff.places
    if rejected.isdisjoint(places):
        return
    changes: defaultdict[Element, set[int]] = defaultdict(set)
    sections = _section_starts(context)
    for index, paragraphs in places.items():
        homes = (context.copies.get(source) for each in paragraphs for source in each.sources)
        for home in (each for each in homes if each is not None):
            for owner in (home, *home.iterancestors(*_TABLE_PARTS)):
                changes[owner].add(index)
        for start in sections.keys() & paragraphs:
            changes[sections[start]].add(index)
    for root in context.output.trees.values():
        for mark in root.iter(*REVISIONS):
            own = changes.get(next(mark.iterancestors(PARAGRAPH, SECTION, *_TABLE_PARTS), root))
            if not mark.get(ID) and own and own <= rejected:
                yield mark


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

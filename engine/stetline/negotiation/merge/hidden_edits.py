"""Takes the hidden text that the team added or deleted out of a file for the other side.

They would read it in the tracked changes, though nobody who checks the file is shown it.
"""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from stetline.comparison.hidden import has_hidden_text, hidden_spans
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED
from stetline.formats.docx.edit.elements import ID, copy_to_fallbacks, discard
from stetline.formats.docx.edit.orphaned_parts import OrphanedParts
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import ALTERNATE_CONTENT, RUN, Element, W
from stetline.formats.docx.package.opening import WordPackage, open_package
from stetline.formats.docx.read.fields import FIELD_MARK
from stetline.formats.docx.read.reader import read_package
from stetline.negotiation.merge.content import copied_by_part
from stetline.redline.hidden_text_removal import shown_text


class WithheldEdits(NamedTuple):
    data: bytes
    is_changed: bool
    shows_the_same: bool  # as the whole file did, both accepted and rejected
    holds_hidden_text: bool


def without_hidden_edits(data: bytes, ids: Collection[str]) -> WithheldEdits:
    """`ids` are those of the merge's own marks."""
    opened = open_package(data)
    output, versions = EditedPackage(opened.package), _both_ways(opened)
    gone: list[Element] = []
    for document in versions:
        parts = copied_by_part(output, document).values()
        for span in (span for spans in hidden_spans(document).values() for span in spans):
            if span.source is not None and _is_in_an_edit(span.source, ids):
                gone += (copies[span.source] for copies in parts if span.source in copies)
    if not gone:
        return WithheldEdits(data, False, True, any(map(has_hidden_text, versions)))
    orphans = OrphanedParts(output)
    boxes = [box for leaf in gone for box in leaf.iterancestors(ALTERNATE_CONTENT)]
    for leaf in gone:
        discard(leaf)
    for alternatives in dict.fromkeys(boxes):
        copy_to_fallbacks(alternatives)
    orphans.clear()
    shorter = output.data()
    saved = _both_ways(open_package(shorter))
    is_same = [*map(shown_text, versions)] == [*map(shown_text, saved)]
    return WithheldEdits(shorter, True, is_same, any(map(has_hidden_text, saved)))


def _both_ways(opened: WordPackage) -> list[Document]:
    return [read_package(opened, Path(), accept, UNWATCHED) for accept in (True, False)]


def _is_in_an_edit(leaf: Element, ids: Collection[str]) -> bool:
    """Moved text is in both versions, and so is no edit of what is hidden."""
    run = leaf.getparent()
    if run is None or run.tag != RUN or leaf.tag == FIELD_MARK:
        return False
    return any(mark.get(ID) in ids for mark in run.iterancestors(W + "ins", W + "del"))

"""Tracks changes to the properties of runs, paragraphs, tables, sections and styles."""

from collections.abc import Callable, Sequence
from itertools import groupby

from stetline.comparison.formatting.appearance import cell_differences, format_of, run_differences
from stetline.comparison.formatting.differences import trait_differences
from stetline.comparison.options import Ignoring
from stetline.comparison.result import CellPair, RowPair, TablePair
from stetline.document.model import Cell, Paragraph, Row, Section, Span, Stated, Table
from stetline.document.package import Part
from stetline.formats.docx.edit.elements import insert_before, make
from stetline.formats.docx.markup import (
    PARAGRAPH_PROPERTIES,
    RUN_PROPERTIES,
    Element,
    W,
    child,
    integer,
    local_name,
    value,
)
from stetline.formats.docx.styles.direct_format import DirectFormat, switched_off
from stetline.formats.docx.styles.properties import TRACKED_APART, stated_by
from stetline.redline.carry_over.copied_content import ContentCopier
from stetline.redline.write.change_marks import ChangeMarks


class Formatter:
    def __init__(
        self,
        old: DirectFormat,
        new: DirectFormat,
        copier: ContentCopier,
        marks: ChangeMarks,
        ignoring: Ignoring,
    ) -> None:
        self.old, self.new, self.is_on = old, new, not ignoring.formatting
        self._copier, self._marks = copier, marks

    def same_runs(self, old: Paragraph, new: Paragraph) -> bool:
        """A quick test of two paragraphs with the same text. It may err by saying no."""
        if not self.is_on:
            return _traits(old) == _traits(new)
        return old.format.style == new.format.style and _runs(old, self.old) == _runs(new, self.new)

    def run_differs(self, old: Span, new: Span, restyled: bool) -> bool:
        """`restyled` says whether the two lie in paragraphs of different styles."""
        if self.old.settings_of(old.stated) != self.new.settings_of(new.stated):
            return True
        matters = restyled or old.format != new.format
        return matters and switched_off(old.stated) != switched_off(new.stated)

    def tracks_run(self, old: Span, new: Span) -> bool:
        """What can hide or re-read words is tracked though formatting is ignored."""
        if self.is_on or (old.traits == new.traits and old.format == new.format):
            return self.is_on
        _, found = run_differences(format_of(old, ""), format_of(new, ""), " ")
        return any(each.weighty for each in found)

    def tracks_section(self, old: Section | None, new: Section | None) -> bool:
        found = trait_differences(old.traits, new.traits) if old and new else ()
        return self.is_on or any(each.weighty for each in found)

    def differ(self, old: Element | None, new: Element | None, restyled: bool = False) -> bool:
        return self.stated_differ(stated_by(old), stated_by(new), restyled)

    def stated_differ(self, before: Stated, after: Stated, restyled: bool) -> bool:
        if self.old.settings_of(before) != self.new.settings_of(after):
            return True
        return restyled and switched_off(before) != switched_off(after)

    def paragraph_differs(self, old: Paragraph, new: Paragraph) -> bool:
        if self.stated_differ(old.stated[0], new.stated[0], old.format != new.format):
            return True
        before, after = properties_in(old), properties_in(new)
        was, now = (integer(value(child(e, W + "numPr"), "numId"), 0) for e in (before, after))
        return bool(was) and self._copier.lists.counterpart(was) != now

    def track(self, new: Element, old: Element | None, change: int | None) -> None:
        """Record in the properties `new` that they were `old`, which is already a copy."""
        name = local_name(new)
        mark = self._marks.mark(name + "Change", change)
        if name == "tblGrid":  # the one mark that has no author
            mark = make("tblGridChange", id=mark.get(W + "id", ""))
        mark.append(
            make(name, *(e for e in (() if old is None else old) if e.tag not in TRACKED_APART))
        )
        new.append(mark)

    def track_styles(self, used: set[str], part: Part, tree: Callable[[], Element]) -> None:
        """A style's definition changes every paragraph that has it, so Word tracks that too."""
        for old_key in sorted(used):
            key = self._copier.namesake(old_key)
            if key is None:
                continue
            for tag in (PARAGRAPH_PROPERTIES, RUN_PROPERTIES):
                old, new = child(self.old.styles[old_key], tag), child(self.new.styles[key], tag)
                if self.differ(old, new, restyled=True):
                    style = next(e for e in tree() if e.get(W + "styleId") == key)
                    was = None if old is None else self._copier.copy(old, part, part)
                    self.track(_style_properties(style, tag), was, None)


def properties_in(paragraph: Paragraph) -> Element | None:
    return child(paragraph.sources[-1], PARAGRAPH_PROPERTIES) if paragraph.sources else None


def _style_properties(style: Element, tag: str) -> Element:
    properties = child(style, tag)
    if properties is None:
        properties = style.makeelement(tag)
        later = [W + name for name in ("rPr", "tblPr", "trPr", "tcPr", "tblStylePr")]
        insert_before(style, properties, later)
    return properties


def has_weight(pair: TablePair | RowPair | CellPair) -> bool:
    """Whether its own properties differ in what can hide or re-read words."""
    if pair.old is None or pair.new is None or pair.old.traits == pair.new.traits:
        return False
    found = cell_differences((pair.old.traits, pair.new.traits), _cells(pair.old), _cells(pair.new))
    return any(each.weighty for each in found)


def _cells(owner: Table | Row | Cell) -> Sequence[Cell]:
    if isinstance(owner, Table):
        return [cell for row in owner.rows for cell in row.cells]
    return owner.cells if isinstance(owner, Row) else [owner]


def _traits(paragraph: Paragraph) -> list[object]:
    formats = groupby(paragraph.spans, lambda span: (span.traits, span.format.hidden))
    return [(next(spans).start, key) for key, spans in formats]


def _runs(paragraph: Paragraph, direct: DirectFormat) -> list[object]:
    return [
        (next(spans).start, key)
        for key, spans in groupby(
            paragraph.spans, lambda s: (direct.settings_of(s.stated), s.format)
        )
    ]

"""One flow of text, read as paragraphs and tables."""

from collections.abc import Iterable, Iterator

from stetline.document.formatting import ParagraphFormat
from stetline.document.model import Block, Cell, Paragraph, Row, Story, StoryKind, Table
from stetline.document.package import Part
from stetline.formats.docx.context import Context
from stetline.formats.docx.markup import (
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    Element,
    W,
    child,
    children_shown,
)
from stetline.formats.docx.objects import IMPORTED, OBJECTS, Objects
from stetline.formats.docx.runs import EQUATIONS, RunReader
from stetline.formats.docx.styles import NO_TABLE, ParagraphLook, TableLook
from stetline.formats.docx.tables import TABLE, CellPlan, column_widths, plan_rows, skipped_columns
from stetline.formats.docx.tracking import revision_of

# What belongs in a paragraph, but is sometimes found between paragraphs.
LOOSE = frozenset({RUN, W + "hyperlink", W + "fldSimple"}) | EQUATIONS | OBJECTS


def read_story(context: Context, kind: StoryKind, root: Element, part: Part, title: str) -> Story:
    blocks = _StoryReader(context, kind, root, part).blocks(root, NO_TABLE)
    return Story(kind, tuple(blocks), title, root, part)


class _StoryReader:
    def __init__(self, context: Context, kind: StoryKind, root: Element, part: Part) -> None:
        self._context = context
        self._tracking = context.tracking
        self._counters = context.counters[kind, part]
        self._runs = RunReader(context, root, part, Objects(context, part, read_story))

    def blocks(
        self, elements: Iterable[Element], table: TableLook, counted: bool = True
    ) -> list[Block]:
        blocks: list[Block] = []
        unmarked: list[Element] = []  # content that waits for a paragraph mark

        def close(has_mark: bool) -> None:
            if unmarked:
                paragraph = self._paragraph(unmarked, table, has_mark, counted)
                if has_mark or paragraph.text:
                    blocks.append(paragraph)
                unmarked.clear()

        for element in self._unwrapped(elements):
            tag = element.tag
            if tag == TABLE:
                if rows := plan_rows(element, self._tracking):
                    close(has_mark=False)
                    blocks.append(self._table(element, rows))
            elif tag == IMPORTED:
                close(has_mark=False)
                unmarked.append(element)
                close(has_mark=False)
            else:
                unmarked.append(element)
                if tag == PARAGRAPH and not self._tracking.drops_mark(element):
                    close(has_mark=True)
        close(has_mark=False)
        return blocks

    def _unwrapped(self, elements: Iterable[Element]) -> Iterator[Element]:
        for element in elements:
            tag = element.tag
            if tag in (PARAGRAPH, TABLE) or tag in LOOSE:
                yield element
            elif tag in self._tracking.kept:
                outer, self._runs.revision = self._runs.revision, revision_of(element)
                yield from self._unwrapped(element)
                self._runs.revision = outer
            elif len(element) and tag not in self._tracking.dropped:
                yield from self._unwrapped(children_shown(element))

    def _paragraph(
        self, content: list[Element], table: TableLook, has_mark: bool, counted: bool
    ) -> Paragraph:
        context = self._context
        context.count_paragraph()
        sources = tuple([element for element in content if element.tag == PARAGRAPH])
        properties = child(sources[-1], PARAGRAPH_PROPERTIES) if sources else None
        look = context.styles.paragraph(self._tracking.in_force(properties), table)
        text, spans = self._runs.read(
            sources[0] if len(content) == len(sources) == 1 else content, look.text
        )
        ends_section = has_mark and context.breaks.ends_section(sources[-1])
        # Word numbers neither a bare section break nor what it does not show.
        shown = has_mark and counted and not ends_section and not self._runs.in_field_code
        number, form = self._numbered(look, properties) if text or shown else ("", look.format)
        list_id = look.numbering.list_id if look.numbering else 0
        paragraph = Paragraph(text, spans, form, number, sources, list_id)
        for key in self._runs.comment_ids:
            context.commented[key] = paragraph
        if ends_section:
            context.breaks.close(paragraph)
        return paragraph

    def _numbered(
        self, look: ParagraphLook, properties: Element | None
    ) -> tuple[str, ParagraphFormat]:
        """The next number, which looks as its paragraph's mark does, and the format with that."""
        form, depth = look.format, look.format.list_level
        if look.numbering is None or depth is None:
            return "", form
        if not (number := self._counters.advance(look.numbering, depth)):
            return "", form
        level = look.numbering.levels[depth]
        own = self._tracking.in_force(child(properties, RUN_PROPERTIES))
        mark = self._context.styles.characters(own, look.text).format
        if (mark.caps if level.caps is None else level.caps) and level.format != "bullet":
            number = number.upper()
        if mark.hidden:
            form = form._replace(number_state="hidden")
        elif mark.strike:
            form = form._replace(number_state="struck through")
        return number, form

    def _table(self, source: Element, rows: list[tuple[Element, list[CellPlan]]]) -> Table:
        return Table(
            tuple(
                Row(tuple(map(self._cell, cells)), row, skipped_columns(row, self._tracking))
                for row, cells in rows
            ),
            column_widths(source, self._tracking),
            source,
        )

    def _cell(self, plan: CellPlan) -> Cell:
        blocks = self.blocks(plan.content, plan.look, counted=not plan.continues_above)
        if not blocks:  # a cell keeps its last paragraph, whatever was tracked
            sources = tuple(e for e in self._unwrapped(plan.content) if e.tag == PARAGRAPH)
            properties = child(sources[-1], PARAGRAPH_PROPERTIES) if sources else None
            look = self._context.styles.paragraph(self._tracking.in_force(properties), plan.look)
            blocks.append(Paragraph("", (), look.format, sources=sources))
        return Cell(tuple(blocks), plan.columns, plan.continues_above, plan.source)

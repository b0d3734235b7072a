"""One flow of text, read as paragraphs and tables."""

from collections.abc import Iterable, Iterator

from stetline.document.formatting import Backdrop, ParagraphFormat, Traits
from stetline.document.model import Block, Cell, Paragraph, Row, Span, Story, StoryKind, Table
from stetline.document.package import Part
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
from stetline.formats.docx.read.context import Context
from stetline.formats.docx.read.objects import IMPORTED, OBJECTS, Objects
from stetline.formats.docx.read.runs import EQUATIONS, RunReader
from stetline.formats.docx.read.tables import (
    TABLE,
    CellPlan,
    column_widths,
    plan_rows,
    skipped_columns,
)
from stetline.formats.docx.read.tracking import stamp_of
from stetline.formats.docx.styles.definitions import NO_TABLE, CellStyle
from stetline.formats.docx.styles.effective import ParagraphStyle, RunStyle
from stetline.formats.docx.styles.properties import stated_by
from stetline.formats.docx.traits.any_properties import gathered
from stetline.formats.docx.traits.tables import with_overhang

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
        self._backdrop = Backdrop(context.page_colour, clips=kind is StoryKind.TEXT_BOX)

    def blocks(
        self, elements: Iterable[Element], table: CellStyle, counted: bool = True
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
                outer, self._runs.revision = self._runs.revision, stamp_of(element)
                yield from self._unwrapped(element)
                self._runs.revision = outer
            elif len(element) and tag not in self._tracking.dropped:
                yield from self._unwrapped(children_shown(element))

    def _paragraph(
        self, content: list[Element], table: CellStyle, has_mark: bool, counted: bool
    ) -> Paragraph:
        context = self._context
        context.count_paragraph()
        sources = tuple([element for element in content if element.tag == PARAGRAPH])
        properties = child(sources[-1], PARAGRAPH_PROPERTIES) if sources else None
        style = context.styles.paragraph(self._tracking.in_force(properties), table)
        text, spans = self._runs.read(
            sources[0] if len(content) == len(sources) == 1 else content, style.text
        )
        ends_section = has_mark and context.breaks.ends_section(sources[-1])
        # Word numbers neither a bare section break nor what it does not show.
        shown = has_mark and counted and not ends_section and not self._runs.in_field_code
        own = self._tracking.in_force(child(properties, RUN_PROPERTIES))
        mark = context.styles.characters(own, style.text)
        stated = style.stated, mark.stated_in_full
        number, form = self._numbered(style, mark) if text or shown else ("", style.format)
        if number and style.numbering and form.list_level is not None:
            level = style.numbering.levels[form.list_level]
            mark = context.styles.number(own, mark, level.source, style.text)
        unseen = self._runs.unseen + [("p.section", "1")] * ends_section
        for source in sources:
            unseen += context.surroundings.of_paragraph.get(source, ())
        traits = style.traits | gathered(unseen) if unseen else style.traits
        list_id = style.numbering.list_id if style.numbering else 0
        ending = Span(0, 0, mark.format, traits=mark.traits)
        paragraph = Paragraph(
            text, spans, form, number, sources, list_id, traits, ending, self._backdrop, stated
        )
        if ends_section:
            context.breaks.close(paragraph)
        return paragraph

    def _numbered(self, style: ParagraphStyle, ending: RunStyle) -> tuple[str, ParagraphFormat]:
        """The next number, which looks as its paragraph's mark does, and the format with that."""
        form, depth = style.format, style.format.list_level
        if style.numbering is None or depth is None:
            return "", form
        if not (number := self._counters.advance(style.numbering, depth)):
            return "", form
        level = style.numbering.levels[depth]
        mark = ending.format
        if (mark.caps if level.caps is None else level.caps) and level.format != "bullet":
            number = number.upper()
        if mark.hidden:
            form = form._replace(number_state="hidden")
        elif mark.strike:
            form = form._replace(number_state="struck through")
        return number, form

    def _table(self, source: Element, rows: list[tuple[Element, list[CellPlan]]]) -> Table:
        tables, outer = self._context.tables, self._backdrop
        widths, read = column_widths(source, self._tracking), []
        whole = tables.of_table(source, rows[0][1][0].style)
        for row, plans in rows:
            own, cells = tables.of_row(row, plans[0].style), []
            column = skipped = skipped_columns(row, self._tracking)
            for plan in plans:
                width = sum(widths[column : column + plan.columns])
                traits, self._backdrop = tables.of_cell(plan, width, whole, own, outer)
                cells.append(self._cell(plan, traits))
                column += plan.columns
            read.append(Row(tuple(cells), row, skipped, own))
        self._backdrop = outer
        return Table(tuple(read), widths, source, with_overhang(whole, sum(widths)))

    def _cell(self, plan: CellPlan, traits: Traits) -> Cell:
        blocks = self.blocks(plan.content, plan.style, counted=not plan.continues_above)
        if not blocks:  # a cell keeps its last paragraph, whatever was tracked
            sources = tuple(e for e in self._unwrapped(plan.content) if e.tag == PARAGRAPH)
            properties = child(sources[-1], PARAGRAPH_PROPERTIES) if sources else None
            style = self._context.styles.paragraph(self._tracking.in_force(properties), plan.style)
            own = self._tracking.in_force(child(properties, RUN_PROPERTIES))
            stated = style.stated, stated_by(own)
            blocks.append(Paragraph("", (), style.format, sources=sources, stated=stated))
        return Cell(tuple(blocks), plan.columns, plan.continues_above, plan.source, traits)

"""The text of paragraphs, gathered from their runs through whatever wraps them."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from stetline.document.formatting import NO_TRAITS, PLAIN_CHARACTERS, Traits
from stetline.document.model import (
    LINE_BREAK,
    OBJECT,
    PAGE_BREAK,
    PARAGRAPH_MARK,
    Inline,
    InlineKind,
    RevisionStamp,
    Span,
)
from stetline.document.package import Part
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    RUN,
    RUN_PROPERTIES,
    SPACE,
    TEXT,
    Element,
    M,
    R,
    W,
    child,
    children_shown,
    chosen,
    drops_spaces,
)
from stetline.formats.docx.package.opening import linked_address
from stetline.formats.docx.read.context import Context
from stetline.formats.docx.read.equations import equation
from stetline.formats.docx.read.fields import (
    FIELD_MARK,
    INLINE_NUMBERS,
    MARK_TYPE,
    Field,
    external_address,
)
from stetline.formats.docx.read.notices import Notice
from stetline.formats.docx.read.objects import DRAWINGS, OBJECTS, Objects
from stetline.formats.docx.read.open_fields import OpenFields
from stetline.formats.docx.read.tracking import stamp_of
from stetline.formats.docx.styles.effective import InheritedStyle, RunStyle
from stetline.formats.docx.styles.symbols import symbol_of
from stetline.formats.docx.traits.any_properties import layer_of, traits_of

EQUATIONS = frozenset({M + "oMath", M + "oMathPara"})
TEXTS = frozenset({TEXT, W + "delText"})
CODE_TEXTS = frozenset({W + "instrText", W + "delInstrText"})
CHARACTERS = {
    W + "tab": "\t",
    W + "ptab": "\t",
    W + "cr": LINE_BREAK,
    W + "noBreakHyphen": "\u2011",
    W + "softHyphen": "\u00ad",
}
USUAL_CONTENT = TEXTS | CODE_TEXTS | {FIELD_MARK}
USUAL = frozenset({SPACE, MARK_TYPE, W + "rsidR", W + "rsidRPr"})  # attributes of these and of runs
PASSED_OVER = frozenset(
    W + name
    for name in (
        "pPr",
        "sdtPr",
        "sdtEndPr",
        "smartTagPr",
        "customXmlPr",
        "bookmarkStart",
        "bookmarkEnd",
    )
)
NOTE_NUMBERS = (W + "footnoteRef", W + "endnoteRef")
BREAKS = frozenset({W + "br", W + "cr"})
# Word shows a raw line end as a space. The other two have meanings of their own in the model.
RESERVED = {"\r": " ", "\n": " ", PARAGRAPH_MARK: " ", OBJECT: "\ufffd"}
RESERVED_LETTER = re.compile(f"[{''.join(RESERVED)}]")


class RunReader:
    """Reads one story's paragraphs in order, since a field may run from one into the next."""

    def __init__(self, context: Context, story: Element, part: Part, objects: Objects) -> None:
        self._context = context
        self._tracking = context.tracking
        self._part = part
        self._objects = objects
        self._fields = OpenFields(context, story)
        self._check = context.surroundings.check
        self._around = context.surroundings.of_run
        self._run_traits = NO_TRAITS
        self._link = self._target = ""
        self.unseen: list[tuple[str, str]] = []  # traits of the paragraph last read
        self.revision: RevisionStamp | None = None
        self._inherited = InheritedStyle({})
        self._plain = RunStyle(
            PLAIN_CHARACTERS
        )  # the format of a run with no properties of its own
        self._pieces: list[str] = []
        self._spans: list[Span] = []
        self._length = 0

    @property
    def in_field_code(self) -> bool:
        return self._fields.concealed

    def read(
        self, content: Iterable[Element], inherited: InheritedStyle
    ) -> tuple[str, tuple[Span, ...]]:
        self._inherited, self._pieces, self._spans, self._length = inherited, [], [], 0
        self._plain, self.unseen = self._format(None), []
        self._read_inline(content)
        return "".join(self._pieces), tuple(self._spans)

    def _read_inline(self, elements: Iterable[Element]) -> None:
        for element in elements:
            tag = element.tag
            if tag in PASSED_OVER:
                continue
            if tag != RUN or not USUAL.issuperset(element.keys()):
                self._check(element)
            if tag == RUN:
                self._run_traits = self._around.get(element, NO_TRAITS)
                self._read_run(element, self._plain)
            elif tag in self._tracking.dropped:
                continue
            elif tag == W + "hyperlink":
                self._read_link(element)
            elif tag == W + "fldSimple":
                self._read_simple_field(element)
            elif tag in EQUATIONS:
                self._add(equation(element, self._tracking, self._format), self._plain, element)
            elif tag in OBJECTS:
                self._add_object(element, self._plain, element)
            elif tag in self._tracking.kept:
                self._within_revision(element, self._read_inline)
            elif tag == TEXT:
                self._add(element.text, self._plain, element)
            elif len(element):
                self._read_inline(children_shown(element))

    def _within_revision(self, element: Element, read: Callable[[Element], None]) -> None:
        outer, self.revision = self.revision, stamp_of(element)
        read(element)
        self.revision = outer

    def _format(self, properties: Element | None) -> RunStyle:
        return self._context.styles.characters(self._tracking.in_force(properties), self._inherited)

    def _read_run(self, run: Iterable[Element], style: RunStyle) -> None:
        for element in run:
            tag = element.tag
            if tag == RUN_PROPERTIES:
                style = self._format(element)
                continue
            if tag not in USUAL_CONTENT or not USUAL.issuperset(element.keys()):
                self._check(element)
            if tag in TEXTS:
                self._add_text(element, style)
            elif tag in CHARACTERS:
                self._add(CHARACTERS[str(tag)], style, element)
            elif tag == FIELD_MARK:
                self._mark_field(element, style)
            elif tag in CODE_TEXTS:
                if self._fields.reads_code(element):
                    self._add_text(element, style)
            elif tag == W + "br":
                new_page = element.get(W + "type") in ("page", "column")
                if element.get(W + "type") == "column":
                    self.unseen.append(("p.br.type", "column"))
                self._add(PAGE_BREAK if new_page else LINE_BREAK, style, element)
            elif tag == W + "sym":
                self._add(symbol_of(element), style, element)
            elif tag == W + "pgNum":
                self._add(Inline(InlineKind.PAGE_NUMBER, fingerprint="PAGE"), style, element)
            elif tag in OBJECTS:
                self._add_object(element, style, element)
            elif tag in NOTE_NUMBERS:
                self.unseen.append(("p.noteNumber", "1"))
            elif tag == W + "ruby":
                own = layer_of(child(element, W + "rubyPr"), "p.ruby", self._context.styles.palette)
                self.unseen += sorted(traits_of(own))
                for name in ("rubyBase", "rt"):
                    self._read_inline(element.iterchildren(W + name))
            elif tag == ALTERNATE_CONTENT:
                branch = chosen(element)
                if len(branch) == 1 and branch[0].tag in DRAWINGS:
                    self._add_object(branch[0], style, element)
                else:
                    self._read_run(branch, style)
            elif tag == RUN or tag in EQUATIONS:
                self._read_inline([element])
            elif len(element) and tag not in self._tracking.dropped:
                self._read_run(element, style)

    def _add_text(self, element: Element, style: RunStyle) -> None:
        text = element.text
        if text and self._fields.concealed:
            self._fields.add_concealed(text, style)
        elif text:
            if (text[0] == " " or text[-1] == " ") and drops_spaces(element):
                self.unseen.append(("p.spaces", "dropped"))
            self._add(text, style, element)

    def _add_object(self, element: Element, style: RunStyle, source: Element) -> None:
        if not self._fields.concealed:
            self._add(self._objects.read(element), style, source)

    def _add(self, content: str | Inline | None, style: RunStyle, source: Element) -> None:
        fields = self._fields
        if not content or fields.concealed:
            return
        if isinstance(content, str):
            text, inline = content, None
            if (OBJECT in text or not text.isprintable()) and source.tag not in BREAKS:
                text = RESERVED_LETTER.sub(lambda found: RESERVED[found[0]], text)
        else:
            text, inline = OBJECT, content
        form, stated, traits, _ = style
        if self._run_traits or fields.traits:
            traits = _joined(traits, self._run_traits, fields.traits)
        if fields.stack:
            fields.add_shown(text)
        if form.hidden and not text.isspace():
            self._context.notices[Notice.HIDDEN] = 1
        start = self._length
        self._length = end = start + len(text)
        link, target = self._link or fields.link, fields.target or self._target
        self._pieces.append(text)
        self._spans.append(
            Span(
                start, end, form, source, link, inline, fields.code, self.revision, stated, traits,
                target,
            )
        )  # fmt: skip

    def _read_link(self, element: Element) -> None:
        outer, outer_target = self._link, self._target
        address = linked_address(self._part, element.get(R + "id"))
        self._link = external_address(address, element.get(W + "anchor", "")) or outer
        self._target = "" if self._link else element.get(W + "anchor") or address.lstrip("#")
        self._context.targets.add(self._target.lower())
        self._read_inline(element)
        self._link, self._target = outer, outer_target

    def _read_simple_field(self, element: Element) -> None:
        runs = [run for run in element.iter(RUN) if not self._tracking.is_dropped(run)]
        if not runs and next(element.iter(RUN), None) is not None:
            return
        style = self._format(child(runs[0], RUN_PROPERTIES) if runs else None)
        field = Field(element, style, self.revision, element.get(W + "instr", ""))
        self._fields.stack.append(field)
        self._show_result(field, has_result=bool(runs))
        self._read_inline(element)
        self._close_field(field)

    def _mark_field(self, mark: Element, style: RunStyle) -> None:
        kind, stack = mark.get(MARK_TYPE), self._fields.stack
        if kind == "begin":
            if mark not in self._fields.unfinished:
                stack.append(Field(mark, style, self.revision))
        elif stack:
            if not stack[-1].in_result:
                self._show_result(stack[-1], has_result=kind == "separate")
            if kind == "end":
                self._close_field(stack[-1])
        self._fields.refresh()

    def _show_result(self, field: Field, has_result: bool) -> None:
        self.unseen += self._fields.start_result(field)
        if (stand_in := field.stand_in(has_result)) is not None:
            if field.name in INLINE_NUMBERS:
                self._context.notices[Notice.INLINE_NUMBER] += 1
            outer, self.revision = self.revision, field.revision
            self._add(stand_in, field.style, field.source)
            self.revision = outer
            field.replaced = True
            self._fields.refresh()

    def _close_field(self, field: Field) -> None:
        self._fields.remove(field)
        for text, style in field.written_over() if field.replaced else ():
            self._add(text, style, field.source)
        self.unseen += self._fields.finish(field)


@lru_cache(maxsize=1024)
def _joined(*traits: Traits) -> Traits:
    """Shared, since thousands of spans have the same."""
    return NO_TRAITS.union(*traits)

"""The text of paragraphs, gathered from their runs through whatever wraps them."""

from collections.abc import Callable, Iterable

from stetline.document.formatting import NO_TRAITS, PLAIN_CHARACTERS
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
    LONGEST_VALUE,
    MARK_TYPE,
    Field,
    code_words,
    external_address,
    link_address,
    unfinished_fields,
)
from stetline.formats.docx.read.left_codes import left_codes
from stetline.formats.docx.read.notices import Notice
from stetline.formats.docx.read.objects import DRAWINGS, OBJECTS, Objects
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
ANSWERS = (".checked", ".result", "checkBox.default")  # of a form field; they are read as its text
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
RESERVED = str.maketrans({"\r": " ", "\n": " ", PARAGRAPH_MARK: " ", OBJECT: "\ufffd"})


class RunReader:
    """Reads one story's paragraphs in order, since a field may run from one into the next."""

    def __init__(self, context: Context, story: Element, part: Part, objects: Objects) -> None:
        self._context = context
        self._tracking = context.tracking
        self._part = part
        self._objects = objects
        self._unfinished = unfinished_fields(story, context.tracking)
        self._left_codes = left_codes(story, context.tracking)
        self._check = context.surroundings.check
        self._around = context.surroundings.of_run
        self._field_traits = self._run_traits = NO_TRAITS
        self._field_target = self._target = ""
        self.unseen: list[tuple[str, str]] = []  # traits of the paragraph last read
        self._fields: list[Field] = []
        self._concealed = False  # inside a field's code, or a result that is not shown
        self._field_code = self._field_link = self._link = ""
        self.revision: RevisionStamp | None = None
        self._inherited = InheritedStyle({})
        self._plain = RunStyle(
            PLAIN_CHARACTERS
        )  # the format of a run with no properties of its own
        self._pieces: list[str] = []
        self._spans: list[Span] = []
        self._length = 0
        self.comment_ids: list[str] = []  # of the paragraph last read

    @property
    def in_field_code(self) -> bool:
        return self._concealed

    def read(
        self, content: Iterable[Element], inherited: InheritedStyle
    ) -> tuple[str, tuple[Span, ...]]:
        self._inherited, self._pieces, self._spans, self._length = inherited, [], [], 0
        self._plain, self.comment_ids, self.unseen = self._format(None), [], []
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
                # Outside any field, Word shows a code as ordinary text.
                is_read = self._concealed or not (self._fields or self._unfinished)
                if is_read and element not in self._left_codes:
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
            elif tag == W + "commentReference":
                self.comment_ids.append(element.get(W + "id", ""))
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
        if text and self._concealed:
            for field in reversed(self._fields):
                if not field.in_result:
                    field.code += text
                    break
                if field.replaced:
                    field.stored += text
                    break
        elif text:
            if (text[0] == " " or text[-1] == " ") and drops_spaces(element):
                self.unseen.append(("p.spaces", "dropped"))
            self._add(text, style, element)

    def _add_object(self, element: Element, style: RunStyle, source: Element) -> None:
        if not self._concealed:
            self._add(self._objects.read(element), style, source)

    def _add(self, content: str | Inline | None, style: RunStyle, source: Element) -> None:
        if not content or self._concealed:
            return
        if isinstance(content, Inline):
            text, inline = OBJECT, content
        else:
            text, inline = content, None
            if (OBJECT in text or not text.isprintable()) and source.tag not in BREAKS:
                text = text.translate(RESERVED)
        form, stated, traits = style
        if self._run_traits or self._field_traits:
            traits = traits | self._run_traits | self._field_traits
        for field in self._fields:
            if len(field.result) <= LONGEST_VALUE:
                field.result += text
        if form.hidden and not text.isspace():
            self._context.notices[Notice.HIDDEN] = 1
        start = self._length
        self._length = end = start + len(text)
        link = self._link or self._field_link
        self._pieces.append(text)
        self._spans.append(
            Span(
                start, end, form, source, link, inline, self._field_code, self.revision, stated,
                traits, self._field_target or self._target,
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
        self._fields.append(field)
        self._show_result(field, has_result=bool(runs))
        self._read_inline(element)
        self._close_field(field)

    def _close_field(self, field: Field) -> None:
        self._fields = [other for other in self._fields if other is not field]
        self._review_fields()
        if field.replaced:
            self._add(field.written_over(), field.style, field.source)
        if self._fields and not self._fields[-1].in_result:
            self._fields[-1].nested += f" {{{field.wording} {field.target}}}"
        elif not field.result and not self._concealed and field.wording:
            self.unseen.append(("p.field", field.wording))
        elif field.name in ("DOCPROPERTY", "DOCVARIABLE"):
            value = self._context.surroundings.values.updating(code_words(field.code), field.result)
            self.unseen += [("p.value", value)] if value else []

    def _mark_field(self, mark: Element, style: RunStyle) -> None:
        kind = mark.get(MARK_TYPE)
        if kind == "begin":
            if mark not in self._unfinished:
                self._fields.append(Field(mark, style, self.revision))
        elif self._fields:
            if not self._fields[-1].in_result:
                self._show_result(self._fields[-1], has_result=kind == "separate")
            if kind == "end":
                self._close_field(self._fields[-1])
        self._review_fields()

    def _show_result(self, field: Field, has_result: bool) -> None:
        field.in_result = True
        field.link = link_address(field.code)
        field.shown = field.within(self._fields[-2] if len(self._fields) > 1 else None)
        self._context.targets.add(field.shown[1].lower())
        if (form := child(field.source, W + "ffData")) is not None:
            own = traits_of(layer_of(form, "p.form", self._context.styles.palette))
            self.unseen += sorted(each for each in own if not each[0].endswith(ANSWERS))
        self._review_fields()
        stand_in = field.stand_in(has_result)
        if stand_in is not None:
            if field.name in INLINE_NUMBERS:
                self._context.notices[Notice.INLINE_NUMBER] += 1
            outer, self.revision = self.revision, field.revision
            self._add(stand_in, field.style, field.source)
            self.revision = outer
            field.replaced = True
            self._review_fields()

    def _review_fields(self) -> None:
        fields = self._fields
        self._concealed = any(field.replaced or not field.in_result for field in fields)
        self._field_code = fields[-1].tidy_code if fields else ""
        self._field_link = next((field.link for field in reversed(fields) if field.link), "")
        if not self._concealed:
            self._field_traits, self._field_target = fields[-1].shown if fields else (NO_TRAITS, "")

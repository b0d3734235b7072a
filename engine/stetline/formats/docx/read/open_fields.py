"""Keeps track of the fields that have begun and not yet ended, as a story is read."""

from stetline.document.formatting import NO_TRAITS
from stetline.formats.docx.markup import Element, W, child
from stetline.formats.docx.read.context import Context
from stetline.formats.docx.read.fields import (
    LONGEST_VALUE,
    Field,
    code_words,
    link_address,
    unfinished_fields,
)
from stetline.formats.docx.read.left_codes import left_codes
from stetline.formats.docx.styles.effective import RunStyle
from stetline.formats.docx.traits.any_properties import layer_of, traits_of

ANSWERS = (".checked", ".result", "checkBox.default")  # of a form field; they are read as its text


class OpenFields:
    """`code`, `link`, `traits` and `target` are those of the text that is read next."""

    def __init__(self, context: Context, story: Element) -> None:
        self._context = context
        self.unfinished = unfinished_fields(story, context.tracking)
        self._left_codes = left_codes(story, context.tracking)
        self.stack: list[Field] = []  # the outermost first
        self.concealed = False  # inside a field's code, or a result that is not shown
        self.code = self.link = self.target = ""
        self.traits = NO_TRAITS

    def reads_code(self, element: Element) -> bool:
        """Outside any field, Word shows a code as ordinary text."""
        is_read = self.concealed or not (self.stack or self.unfinished)
        return is_read and element not in self._left_codes

    def add_concealed(self, text: str, style: RunStyle) -> None:
        for field in reversed(self.stack):
            if not field.in_result:
                field.code += text
                break
            if field.replaced:
                field.stored.append((text, style))
                break

    def add_shown(self, text: str) -> None:
        for field in self.stack:
            if len(field.result) <= LONGEST_VALUE:
                field.result += text

    def start_result(self, field: Field) -> list[tuple[str, str]]:
        """Ends the innermost field's code. Returns the traits that a form gives its paragraph."""
        field.in_result = True
        field.link = link_address(field.code)
        field.shown = field.within(self.stack[-2] if len(self.stack) > 1 else None)
        self._context.targets.add(field.shown[1].lower())
        self.refresh()
        if (form := child(field.source, W + "ffData")) is None:
            return []
        own = traits_of(layer_of(form, "p.form", self._context.styles.palette))
        return sorted(each for each in own if not each[0].endswith(ANSWERS))

    def remove(self, field: Field) -> None:
        self.stack = [other for other in self.stack if other is not field]
        self.refresh()

    def finish(self, field: Field) -> list[tuple[str, str]]:
        """Returns the traits that a field which has ended gives its paragraph."""
        if self.stack and not self.stack[-1].in_result:
            self.stack[-1].nested += f" {{{field.wording} {field.target}}}"
        elif not field.result and not self.concealed and field.wording:
            return [("p.field", field.wording)]
        elif field.name in ("DOCPROPERTY", "DOCVARIABLE"):
            value = self._context.surroundings.values.updating(code_words(field.code), field.result)
            return [("p.value", value)] if value else []
        return []

    def refresh(self) -> None:
        self.concealed, self.link = False, ""
        for field in self.stack:
            self.concealed |= field.replaced or not field.in_result
            self.link = field.link or self.link
        self.code = self.stack[-1].code.strip() if self.stack else ""
        if not self.concealed:
            self.traits, self.target = self.stack[-1].shown if self.stack else (NO_TRAITS, "")

"""Sets text as a plain Word file, for a redline where either version is not one."""

import re
from collections.abc import Container, Iterator

from stetline.comparison.hidden import hidden_spans
from stetline.document.formatting import CharacterFormat
from stetline.document.legibility import TINY, is_white
from stetline.document.model import LINE_BREAK, PAGE_BREAK, Document, Paragraph, paragraphs_in
from stetline.document.package import Link, Package, Part
from stetline.document.readable import inline_label
from stetline.formats.docx.edit.elements import make, text_element
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import Element
from stetline.formats.docx.package.opening import MAIN_RELATIONSHIP, MAIN_TYPE, USUAL_MAIN
from stetline.formats.docx.package.saving import serialized

FONT, HALF_POINTS, SPACE_AFTER = "Calibri", "22", "160"
_BREAKS = re.compile(f"([\t{LINE_BREAK}{PAGE_BREAK}])")
# XML cannot hold control characters, so each is shown by its symbol.
_SYMBOLS = {code: 0x2400 + code for code in range(32)} | dict.fromkeys(
    (*range(0xD800, 0xE000), 0xFFFE, 0xFFFF), 0xFFFD
)


def plainly_set(document: Document) -> Package:
    """Notes and headers follow the text, under their titles."""
    body = make("body")
    hidden = {p: {span.start for span in spans} for p, spans in hidden_spans(document).items()}
    for story in document.stories:
        if story is not document.body:
            body.append(make("p", make("r", make("rPr", make("b")), text_element(story.title))))
        body.extend(make("p", *_runs(p, hidden.get(p, ()))) for p in paragraphs_in(story.blocks))
    body.extend([make("sectPr")] if len(body) else [make("p"), make("sectPr")])
    main = Part(USUAL_MAIN, MAIN_TYPE, serialized(make("document", body)))
    output = EditedPackage(Package([main], {"rId1": Link(MAIN_RELATIONSHIP, main)}))
    letters = make("rPr", make("rFonts", ascii=FONT, hAnsi=FONT), make("sz", val=HALF_POINTS))
    spacing = make("pPr", make("spacing", after=SPACE_AFTER))
    defaults = make("docDefaults", make("rPrDefault", letters), make("pPrDefault", spacing))
    output.tree(output.single("styles")).append(defaults)
    word = "http://schemas.microsoft.com/office/word"
    mode = make("compatSetting", name="compatibilityMode", uri=word, val="15")
    output.tree(output.single("settings")).append(make("compat", mode))
    return output.finished()


def _runs(paragraph: Paragraph, hidden: Container[int]) -> Iterator[Element]:
    """`hidden` holds the starts of its hidden spans."""
    if paragraph.number:
        state = paragraph.format.number_state
        form = CharacterFormat(strike=state == "struck through", hidden=state == "hidden")
        yield _run(paragraph.number + "\t", form)
    for span in paragraph.spans:
        text = inline_label(span.inline) if span.inline else paragraph.text[span.start : span.end]
        form = CharacterFormat(strike=span.format.strike) if span.inline else span.format
        yield _run(text, form._replace(hidden=span.start in hidden))


def _run(text: str, form: CharacterFormat) -> Element:
    """Only the formatting that changes what the words say is kept."""
    properties = [
        make(name) for name, on in (("strike", form.strike), ("vanish", form.hidden)) if on
    ]
    if is_white(form.colour):
        properties.append(make("color", val="FFFFFF"))
    if 0 < form.size < TINY:
        properties.append(make("sz", val=str(max(round(2 * form.size), 1))))
    if is_white(form.colour):  # on grey, since whatever lay behind it is gone
        properties.append(make("shd", val="clear", fill="595959"))
    if form.position != "baseline":
        properties.append(make("vertAlign", val=form.position))
    return make("r", *[make("rPr", *properties)] * bool(properties), *_content(text))


def _content(text: str) -> Iterator[Element]:
    for piece in filter(None, _BREAKS.split(text)):
        if piece == "\t":
            yield make("tab")
        elif piece in (LINE_BREAK, PAGE_BREAK):
            yield make("br") if piece == LINE_BREAK else make("br", type="page")
        else:
            yield text_element(piece.translate(_SYMBOLS))

"""Writes text as a plain Word file, for a redline where either version is not one."""

from collections.abc import Container, Iterator

from docx.shared import Pt

from stetline.comparison.hidden import hidden_spans
from stetline.document.formatting import CharacterFormat
from stetline.document.legibility import TINY, is_white
from stetline.document.model import Document, Paragraph, paragraphs_in
from stetline.document.package import Package
from stetline.document.readable import inline_label
from stetline.formats.docx.edit.elements import make, run_content, text_element
from stetline.formats.docx.markup import Element
from stetline.formats.docx.package.new_file import new_word_document, word_bytes
from stetline.formats.docx.package.opening import open_package


def plainly_set(document: Document, only_its_own: bool = False) -> Package:
    """Notes and headers follow the text, under their titles.

    A PDF is lent the hidden words of the Word file that it is compared with, so that they make no
    change. They are left out of `only_its_own`.
    """
    file = new_word_document()
    normal, body = file.styles["Normal"], file.element.body
    normal.font.name, normal.font.size = "Calibri", Pt(11)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(8), 1
    body.clear()  # With no page size, Word uses the one that is usual where it runs.
    hidden = {p: {span.start for span in spans} for p, spans in hidden_spans(document).items()}
    for paragraph in _switched_off(document):
        hidden[paragraph] = {span.start for span in paragraph.spans}
    for story in document.stories:
        if story is not document.body:
            body.append(make("p", make("r", make("rPr", make("b")), text_element(story.title))))
        for paragraph in paragraphs_in(story.blocks):
            body.append(make("p", *_runs(paragraph, hidden.get(paragraph, ()), only_its_own)))
    body.extend([make("sectPr")] if len(body) else [make("p"), make("sectPr")])
    return open_package(word_bytes(file)).package


def _switched_off(document: Document) -> Iterator[Paragraph]:
    """Of the headers and footers that no page shows, which would show here."""
    headers = [each for section in document.sections for each in section.headers]
    for story in {each.story for each in headers} - {each.story for each in headers if each.shown}:
        yield from Document("", story).paragraphs


def _runs(paragraph: Paragraph, hidden: Container[int], only_its_own: bool) -> Iterator[Element]:
    """`hidden` holds the starts of its hidden spans."""
    if paragraph.number:
        state = paragraph.format.number_state
        form = CharacterFormat(strike=state == "struck through", hidden=state == "hidden")
        yield _run(paragraph.number + "\t", form)
    for span in paragraph.spans:
        if only_its_own and span.start in hidden and not span.page:
            continue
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
    return make("r", *[make("rPr", *properties)] * bool(properties), *run_content(text))

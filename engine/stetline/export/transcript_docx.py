"""A transcript's paragraphs as a new Word document, with times and cites hanging in the margin."""

from collections.abc import Sequence
from io import BytesIO

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from stetline.export.transcript_text import lead_in, place_label
from stetline.paragraphs.transcript.paragraph import TranscriptParagraph

CURRENT_WORD = "15"  # an earlier version opens in compatibility mode
MARGIN = Pt(72)  # room for “123:25–124:25”


def transcript_docx(paragraphs: Sequence[TranscriptParagraph]) -> bytes:
    document = _blank_document()
    has_places = any(map(place_label, paragraphs))
    body = document.styles.add_style("Transcript", WD_STYLE_TYPE.PARAGRAPH)
    body.font.name, body.font.size = "Cambria", Pt(11)
    body.paragraph_format.space_after, body.paragraph_format.line_spacing = Pt(8), 1.1
    if has_places:
        body.paragraph_format.left_indent = MARGIN
        body.paragraph_format.first_line_indent = -MARGIN
    speaker = document.styles.add_style("Speaker", WD_STYLE_TYPE.CHARACTER)
    speaker.font.bold = True
    cite = document.styles.add_style("Cite", WD_STYLE_TYPE.CHARACTER)
    cite.font.size, cite.font.color.rgb = Pt(9), RGBColor(0x5D, 0x65, 0x70)
    for paragraph in paragraphs:
        # python-docx searches all the styles each time that it is given one, so ids are set.
        line = document.add_paragraph()
        line._p.style = body.style_id
        if has_places:
            line.add_run(f"{place_label(paragraph)}\t")._r.style = cite.style_id
        if name := lead_in(paragraph):
            line.add_run(f"{name} ")._r.style = speaker.style_id
        line.add_run(paragraph.text)
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()


def _blank_document() -> Document:
    """The template has an author, dates and a thumbnail of its own, which must not be passed on."""
    document = docx.Document()
    links = document.part.package.rels
    for key, link in list(links.items()):
        if link.reltype != RELATIONSHIP_TYPE.OFFICE_DOCUMENT:
            del links[key]
    for key, link in list(document.part.rels.items()):
        if link.reltype == RELATIONSHIP_TYPE.CUSTOM_XML:
            del document.part.rels[key]
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), CURRENT_WORD)
    return document

"""A transcript's paragraphs as a new Word document, with times and cites hanging in the margin."""

from collections.abc import Sequence

from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt, RGBColor

from stetline.export.transcript_text import lead_in, place_label
from stetline.formats.docx.package.new_file import new_word_document, word_bytes
from stetline.paragraphs.transcript.paragraph import TranscriptParagraph

MARGIN = Pt(72)  # room for “123:25–124:25”


def transcript_docx(paragraphs: Sequence[TranscriptParagraph]) -> bytes:
    document = new_word_document()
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
    return word_bytes(document)

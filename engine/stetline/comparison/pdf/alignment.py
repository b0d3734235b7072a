"""Gives a whole PDF the structure of the reference document."""

from dataclasses import replace

from stetline.comparison.pdf.cell_positions import places_in
from stetline.comparison.pdf.line_roles import LineAssigner
from stetline.comparison.pdf.marks.mark_changes import MarkChanges, with_additions
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.moved_cells import out_of_their_cells
from stetline.comparison.pdf.notices import (
    hyphen_notices,
    repeat_notices,
    repeated_rows,
    wrong_note_marks,
)
from stetline.comparison.pdf.rebuilding import Rebuilder
from stetline.comparison.pdf.running_heads import RunningHeads
from stetline.comparison.pdf.words import ReferenceDocument
from stetline.document.model import Document, HeaderFooter, Section
from stetline.document.progress import Progress
from stetline.document.readable import quoted
from stetline.formats.pdf.joining import Spelling
from stetline.formats.pdf.pages import PrintedDocument


def aligned_with(
    pdf: PrintedDocument, other: Document, progress: Progress, *, is_original: bool = False
) -> tuple[PrintedDocument, Document]:
    """The other version comes back too, since another PDF may have marks that this one lacks."""
    reference = ReferenceDocument(other)
    places = {p: place for story in other.stories for p, place in places_in(story.blocks)}
    lines = [line for page in pdf.pages for line in page.lines]
    spelling = Spelling(lines, other.paragraphs)

    def rebuilder(*flows: Flow) -> Rebuilder:
        made = Rebuilder(reference, flows, places, spelling)
        made.replacements = marks.lost
        return made

    assigner = LineAssigner(reference, pdf.pages, places)
    flows = list(assigner.flows(progress))
    marks = MarkChanges(pdf, other, flows[-1], places)
    text = rebuilder(*flows)
    progress.check()
    heads = RunningHeads(reference, assigner, rebuilder)
    for words, column in out_of_their_cells(reference, flows[-1], places, text.kept):
        moved = words[0].line.text[words[0].start : words[-1].end]
        marks.add(f"{quoted(moved, 20)} moved to column {column}", words[0])
    for name, word in wrong_note_marks(flows):
        marks.add(name, word)
    for name, page in (*heads.gaps, *repeated_rows(assigner.repeats, reference)):
        marks.add_page(name, page)
    text.additions, others = marks.additions(is_original)
    body = text.whole(other.body)
    sections = [
        Section(
            (last := section.last_paragraph) and text.rebuilt.get(last, last),
            tuple(
                margin._replace(story=heads.rebuilt[margin.story])
                for margin in section.headers
                if margin.story in heads.rebuilt
            ),
            slots=section.slots,
        )
        for section in other.sections
    ]
    if heads.added:
        final = sections.pop() if sections else Section(None, ())
        added = (HeaderFooter("default", True, story) for story in heads.added)
        sections.append(replace(final, headers=(*final.headers, *added)))
    notices = (
        *pdf.notices,
        *hyphen_notices(flows),
        *repeat_notices(assigner.repeats),
        *heads.notices,
    )
    result = PrintedDocument(
        pdf.name,
        body,
        tuple(sections),
        pdf.path,
        notices=notices,
        password=pdf.password,
        sheets=pdf.sheets,
    )
    return result, with_additions(other, others) if others else other

"""A whole PDF, set in its guide's structure."""

from dataclasses import replace

from stetline.compare.printed.doubts import doubts_in, repeats_in
from stetline.compare.printed.matching import Flow
from stetline.compare.printed.places import places_in
from stetline.compare.printed.rebuilding import Rebuilder
from stetline.compare.printed.running_heads import RunningHeads
from stetline.compare.printed.sorting import Sorter
from stetline.compare.printed.words import Guide
from stetline.document.model import Document, Margin, Section
from stetline.document.progress import Progress
from stetline.formats.pdf.joining import Spelling
from stetline.formats.pdf.pages import PrintedDocument


def set_like(pdf: PrintedDocument, other: Document, progress: Progress) -> PrintedDocument:
    guide = Guide(other)
    places = {p: place for story in other.stories for p, place in places_in(story.blocks)}
    lines = [line for page in pdf.pages for line in page.lines]
    spelling = Spelling(lines, other.paragraphs)

    def rebuilder(*flows: Flow) -> Rebuilder:
        return Rebuilder(guide, flows, places, spelling)

    sorter = Sorter(guide, pdf.pages, places)
    flows = list(sorter.flows(progress))
    text = rebuilder(*flows)
    progress.check()
    body = text.whole(other.body)
    heads = RunningHeads(guide, sorter, rebuilder)
    sections = [
        Section(
            (last := section.last_paragraph) and text.rebuilt.get(last, last),
            tuple(
                margin._replace(story=heads.rebuilt[margin.story])
                for margin in section.margins
                if margin.story in heads.rebuilt
            ),
            slots=section.slots,
        )
        for section in other.sections
    ]
    if heads.added:
        final = sections.pop() if sections else Section(None, ())
        added = (Margin("default", True, story) for story in heads.added)
        sections.append(replace(final, margins=(*final.margins, *added)))
    notices = (*pdf.notices, *doubts_in(flows), *repeats_in(sorter.repeats), *heads.notices)
    return PrintedDocument(
        pdf.name, body, tuple(sections), pdf.path, notices=notices, password=pdf.password
    )

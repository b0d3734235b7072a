"""A whole Word file: its body, then the headers and footers of each section."""

from dataclasses import replace
from pathlib import Path

from stetline.document.model import (
    HEADER_KINDS,
    Document,
    HeaderFooter,
    Paragraph,
    Section,
    Story,
    StoryKind,
)
from stetline.document.package import Part
from stetline.document.progress import Progress
from stetline.formats.docx.markup import Element, R, W, child, is_on
from stetline.formats.docx.package.opening import WordPackage, linked_part, open_package
from stetline.formats.docx.read.bookmarks import bookmarks_in
from stetline.formats.docx.read.comments import read_comments
from stetline.formats.docx.read.context import Context
from stetline.formats.docx.read.notices import Notice, sentences
from stetline.formats.docx.read.stories import read_story
from stetline.formats.docx.traits.whole_file import file_traits, section_traits

SLOT_TITLES = {"default": "{}", "first": "first-page {}", "even": "even-page {}"}


def read_docx(data: bytes, path: Path, accept: bool, progress: Progress) -> Document:
    return read_package(open_package(data), path, accept, progress)


def read_package(opened: WordPackage, path: Path, accept: bool, progress: Progress) -> Document:
    package, main = opened
    progress.check()
    context = Context(opened, accept, progress)
    body = read_story(context, StoryKind.BODY, context.body, main, "")
    sections = _SectionReader(context).sections()
    revisions = tuple(context.tracking.revisions)
    context.notices[Notice.ACCEPTED if accept else Notice.REJECTED] = len(revisions)
    notices = sentences(context.notices)
    document = Document(path.name, body, sections, path, revisions, notices, package)
    bookmarks = bookmarks_in(document, context.targets, context.tracking)
    comments = tuple(read_comments(document, context))
    traits = file_traits(context, package)
    return replace(document, comments=comments, traits=traits, bookmarks=bookmarks)


class _SectionReader:
    """A section that names no header or footer for a slot has that of the section before."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._in_force: dict[tuple[StoryKind, str], Part] = {}
        self._stories: dict[Part, Story] = {}

    def sections(self) -> tuple[Section, ...]:
        breaks = self._context.breaks
        sections = []
        for source in breaks.all:
            self._take_references(source)
            if source in breaks.last_paragraphs:
                sections.append(self._section(breaks.last_paragraphs[source], source))
        return (*sections, self._section(None, breaks.final))

    def _take_references(self, section: Element) -> None:
        for kind in HEADER_KINDS:
            for reference in section.iterchildren(f"{W}{kind}Reference"):
                slot = reference.get(W + "type", "default")
                part = linked_part(self._context.main, reference.get(R + "id"))
                if part is None:
                    self._context.notices[Notice.MISSING_HEADER] += 1
                else:
                    self._in_force[kind, slot if slot in SLOT_TITLES else "default"] = part

    def _section(self, last: Paragraph | None, section: Element | None) -> Section:
        shown = {
            "default": True,
            "first": is_on(child(self._context.tracking.in_force(section), W + "titlePg")),
            "even": is_on(child(self._context.settings, W + "evenAndOddHeaders")),
        }
        headers = tuple(
            HeaderFooter(slot, shown[slot], self._story(kind, slot))
            for kind in HEADER_KINDS
            for slot in SLOT_TITLES
            if (kind, slot) in self._in_force
        )
        slots = tuple(slot for slot in shown if shown[slot])
        return Section(last, headers, section, slots, section_traits(self._context, section))

    def _story(self, kind: StoryKind, slot: str) -> Story:
        part = self._in_force[kind, slot]
        if part not in self._stories:
            root = self._context.parse_story_part(part, kind, "hdr", "ftr")
            title = SLOT_TITLES[slot].format(kind).capitalize()
            self._stories[part] = read_story(self._context, kind, root, part, title)
        return self._stories[part]

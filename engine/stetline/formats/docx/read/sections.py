"""Where the body's sections end."""

from stetline.document.model import Paragraph
from stetline.formats.docx.markup import (
    FALLBACK,
    PARAGRAPH_PROPERTIES,
    SECTION,
    TEXT_BOXES,
    Element,
    W,
)
from stetline.formats.docx.read.tracking import TrackedView

NO_SECTIONS = (*TEXT_BOXES, FALLBACK, W + "sectPrChange", W + "pPrChange")


class SectionBreaks:
    """A section's w:sectPr comes at its end: in its last paragraph, or last in the body."""

    def __init__(self, body: Element, tracking: TrackedView) -> None:
        self.all: list[Element] = []  # those that tracked changes remove too
        self.final: Element | None = None
        self.last_paragraphs: dict[Element, Paragraph] = {}
        self._by_paragraph: dict[Element, int] = {}
        self._kept: list[Element] = []
        self._position = 0
        for section in body.iter(SECTION):
            if next(section.iterancestors(*NO_SECTIONS), None) is not None:
                continue
            self.all.append(section)
            parent = section.getparent()
            paragraph = None if parent is None else parent.getparent()
            if parent is None or paragraph is None or parent.tag != PARAGRAPH_PROPERTIES:
                self.final = section
            elif not tracking.drops_mark(paragraph) and not tracking.is_dropped(paragraph):
                self._by_paragraph[paragraph] = len(self._kept)
                self._kept.append(section)

    @property
    def current(self) -> Element | None:
        """The section that is being read."""
        return self._kept[self._position] if self._position < len(self._kept) else self.final

    def ends_section(self, source: Element) -> bool:
        return source in self._by_paragraph

    def close(self, paragraph: Paragraph) -> None:
        index = self._by_paragraph[paragraph.sources[-1]]
        self.last_paragraphs[self._kept[index]] = paragraph
        self._position = index + 1

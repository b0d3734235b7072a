"""Where the bookmarks lie that fields and links lead to."""

from stetline.document.model import Bookmarked, Document
from stetline.formats.docx.markup import PARAGRAPH, Element, W
from stetline.formats.docx.read.runs import TEXTS
from stetline.formats.docx.read.tracking import TrackedView

START, END = W + "bookmarkStart", W + "bookmarkEnd"
LONGEST = 200  # runs of a bookmark that are read
ID, NAME = W + "id", W + "name"


def bookmarks_in(
    document: Document, wanted: set[str], tracking: TrackedView
) -> dict[str, Bookmarked]:
    """A bookmark between paragraphs belongs to the next. Of two with one name, the first holds."""
    if not any(wanted):
        return {}
    paragraphs = {source: each for each in document.paragraphs for source in each.sources}
    sources = (story.source for story in document.stories if story.source is not None)
    found: dict[str, Bookmarked] = {}
    for root in dict.fromkeys(source.getroottree().getroot() for source in sources):
        waiting: list[str] = []
        covered: dict[Element, dict[str | None, str]] = {}
        for element in root.iter(START, PARAGRAPH):
            if element in paragraphs:
                while waiting:
                    found.setdefault(waiting.pop(), Bookmarked(paragraphs[element], None))
            elif (name := element.get(NAME, "").lower()) and name in wanted:
                holder = next(element.iterancestors(PARAGRAPH), root)
                if holder not in paragraphs:
                    waiting.append(name)
                    continue
                if holder not in covered:
                    covered[holder] = _covered(holder, tracking)
                text = covered[holder].get(element.get(ID))
                found.setdefault(name, Bookmarked(paragraphs[holder], text))
    return found


def _covered(paragraph: Element, tracking: TrackedView) -> dict[str | None, str]:
    """The text of each bookmark that starts and ends in a paragraph, by its id."""
    starts: dict[str | None, int] = {}
    covered: dict[str | None, str] = {}
    texts: list[str] = []
    for element in paragraph.iter(START, END, *TEXTS):
        tag = element.tag
        if tag == START:
            starts[element.get(ID)] = len(texts)
        elif tag != END:
            if starts and not tracking.is_dropped(element):
                texts.append(element.text or "")
        elif (first := starts.pop(element.get(ID), None)) is not None:
            covered[element.get(ID)] = "".join(texts[first : first + LONGEST])
    return covered

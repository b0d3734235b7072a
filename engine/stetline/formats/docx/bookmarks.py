"""Where the bookmarks lie that fields and links lead to."""

from stetline.document.model import Bookmarked, Document, Paragraph
from stetline.formats.docx.markup import PARAGRAPH, Element, W
from stetline.formats.docx.runs import TEXTS
from stetline.formats.docx.tracking import Tracking

START, END = W + "bookmarkStart", W + "bookmarkEnd"
LONGEST = 200  # runs of a bookmark that are read


def bookmarks_in(document: Document, wanted: set[str], tracking: Tracking) -> dict[str, Bookmarked]:
    if not any(wanted):
        return {}
    paragraphs = {source: each for each in document.paragraphs for source in each.sources}
    roots = {
        s.source.getroottree().getroot(): None for s in document.stories if s.source is not None
    }
    found: dict[str, Bookmarked] = {}
    for root in roots:
        starts = [e for e in root.iter(START) if e.get(W + "name", "").lower() in wanted]
        if starts:
            found = _located(root, set(starts), paragraphs, tracking) | found
    return found


def _located(
    root: Element, starts: set[Element], paragraphs: dict[Element, Paragraph], tracking: Tracking
) -> dict[str, Bookmarked]:
    """A bookmark between paragraphs belongs to the next. Of two with one name, the first holds."""
    places: dict[str, Paragraph] = {}
    covered: dict[str, slice] = {}
    begun: dict[str | None, str] = {}
    waiting: list[str] = []
    texts: list[str] = []
    for element in root.iter(START, END, PARAGRAPH, *TEXTS):
        tag = element.tag
        if tag in TEXTS:
            if begun and not tracking.is_dropped(element):
                texts.append(element.text or "")
        elif tag == PARAGRAPH:
            if waiting and element in paragraphs:
                places |= dict.fromkeys(waiting, paragraphs[element])
                waiting.clear()
        elif tag == END:
            if name := begun.pop(element.get(W + "id"), ""):
                covered[name] = slice(covered[name].start, len(texts))
        elif element in starts and (name := element.get(W + "name", "").lower()) not in covered:
            begun[element.get(W + "id")], covered[name] = name, slice(len(texts), len(texts))
            holder = next(element.iterancestors(PARAGRAPH), None)
            if holder is not None and holder in paragraphs:
                places[name] = paragraphs[holder]
            else:
                waiting.append(name)
    return {
        name: Bookmarked(place, "".join("".join(texts[covered[name]][:LONGEST]).split()))
        for name, place in places.items()
    }

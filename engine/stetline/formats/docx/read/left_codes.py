"""Pieces of a field's code that a tracked change left unmarked as it took the field away."""

from itertools import takewhile

from stetline.formats.docx.markup import Element, W
from stetline.formats.docx.read.fields import FIELD_MARK, MARK_TYPE
from stetline.formats.docx.read.tracking import TrackedView


def left_codes(story: Element, tracking: TrackedView) -> set[Element]:
    """They go with their field, and are not text as other code outside a field is."""
    found: set[Element] = set()
    if not tracking.revisions:
        return found
    fields: list[tuple[bool, list[Element]]] = []  # whether each goes, and what it holds so far
    for element in story.iter(FIELD_MARK, W + "instrText", W + "delInstrText"):
        kind = element.get(MARK_TYPE)
        if kind == "begin":
            fields.append((tracking.is_dropped(element), []))
        elif kind == "end" and fields:
            is_gone = all(goes for goes, _ in fields) and tracking.is_dropped(element)
            _, held = fields.pop()
            if is_gone:
                found.update(takewhile(lambda each: each.tag != FIELD_MARK, held))
        elif fields:
            fields[-1][1].append(element)
    return found

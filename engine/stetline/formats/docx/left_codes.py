"""Pieces of a field's code that a tracked change left unmarked as it took the field away."""

from stetline.formats.docx.fields import FIELD_MARK, MARK_TYPE
from stetline.formats.docx.markup import Element, W
from stetline.formats.docx.tracking import Tracking


def left_codes(story: Element, tracking: Tracking) -> set[Element]:
    """They go with their field, and are not text as other code outside a field is."""
    found: set[Element] = set()
    if not tracking.revisions:
        return found
    fields: list[list[Element]] = []  # each with the code that it holds so far
    gone: list[bool] = []
    for element in story.iter(FIELD_MARK, W + "instrText", W + "delInstrText"):
        kind = element.get(MARK_TYPE)
        if kind == "begin":
            fields.append([])
            gone.append(tracking.is_dropped(element))
        elif kind == "end" and fields:
            code, began_gone = fields.pop(), gone.pop()
            if began_gone and all(gone) and tracking.is_dropped(element):
                found.update(code)
        elif kind is None and fields:
            fields[-1].append(element)
    return found

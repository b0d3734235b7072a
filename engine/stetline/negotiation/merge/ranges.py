"""Finds the runs on which a redline's comments and new bookmarks begin and end."""

from stetline.document.model import Document
from stetline.formats.docx.edit.elements import ID, roots_of
from stetline.formats.docx.markup import PARAGRAPH, RUN, RUN_PROPERTIES, Element, W, local_name
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS

COMMENT, BOOKMARK = "comment", "bookmark"
NAME = W + "name"
_STARTS = (W + "commentRangeStart", W + "bookmarkStart")
_REFERENCE = W + "commentReference"
_ENDS = (W + "commentRangeEnd", W + "bookmarkEnd", _REFERENCE)
_UNSHOWN = (RUN_PROPERTIES, _REFERENCE)
_LAST_EDIT = "_GoBack"  # Word's own note of where the cursor was

RangeKey = tuple[str, str]  # COMMENT and its id, or BOOKMARK and its name


def marked_ranges(redline: Document, base: Document) -> dict[RangeKey, tuple[Element, Element]]:
    """A bookmark that the base has is listed only if it now starts in moved or inserted text."""
    known = {e.get(NAME) for root in roots_of(base) for e in root.iter(W + "bookmarkStart")}
    found = {}
    for root in sorted(roots_of(redline), key=local_name):
        for key, runs in _ranges(root).items():
            is_new = (
                key[1] not in known or next(runs[0].iterancestors(*ADDITIONS), None) is not None
            )
            if key[0] == COMMENT or (is_new and key[1] != _LAST_EDIT):
                found[key] = runs
    return found


def _ranges(root: Element) -> dict[RangeKey, tuple[Element, Element]]:
    runs: list[Element] = []
    starts: dict[RangeKey, int] = {}
    ends: dict[RangeKey, int] = {}
    edges: dict[RangeKey, Element] = {}
    names: dict[str, str] = {}
    for element in root.iter(RUN, *_STARTS, *_ENDS):
        if element.tag == RUN:
            if len(element) and element[-1].tag not in _UNSHOWN:
                runs.append(element)
            continue
        key = COMMENT, element.get(ID, "")
        if local_name(element).startswith(BOOKMARK):
            key = BOOKMARK, names.setdefault(key[1], element.get(NAME, _LAST_EDIT))
        edges.setdefault(key, element)
        (starts if element.tag in _STARTS else ends).setdefault(key, len(runs))
    found = {}
    for key, end in ends.items() if runs else ():
        start = starts.get(key, end)
        if start >= end:  # It covers nothing, perhaps because its words were deleted.
            start = end = min(end, len(runs) - 1)
            while end < len(runs) and _is_deleted(runs[end]) and _is_beside(runs[end], edges[key]):
                end += 1
            if start == end and not _is_beside(runs[start], edges[key]):
                start = end = max(start - 1, 0)
        found[key] = runs[start], runs[max(end - 1, start)]
    return found


def _is_deleted(run: Element) -> bool:
    return next(run.iterancestors(*REMOVALS), None) is not None


def _is_beside(run: Element, edge: Element) -> bool:
    """An edge between paragraphs is beside whatever follows it."""
    own = next(edge.iterancestors(PARAGRAPH), None)
    return own is None or own is next(run.iterancestors(PARAGRAPH), None)

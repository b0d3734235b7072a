"""Tracked changes that a file already holds, seen as accepted or as rejected."""

from itertools import islice

from stetline.document.model import RevisionStamp
from stetline.formats.docx.markup import (
    FALLBACK,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    Element,
    W,
    child,
    tag_of,
)

ADDITIONS = frozenset({W + "ins", W + "moveTo", W + "cellIns"})
REMOVALS = frozenset({W + "del", W + "moveFrom", W + "cellDel"})
_ADDED_AND_REMOVED = {"ins": "del", "moveTo": "moveFrom", "cellIns": "cellDel"}
OPPOSITES = {W + a: W + b for pair in _ADDED_AND_REMOVED.items() for a, b in (pair, pair[::-1])}
ACCEPTED_FORMAT = "{urn:stetline}accepted"  # stands for a tracked format that is not to be rejected
_FORMATTED = ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "trPr", "tcPr", "numbering")
KINDS = {
    W + "ins": "insert",
    W + "cellIns": "insert",
    W + "del": "delete",
    W + "cellDel": "delete",
    W + "moveFrom": "move",
    W + "moveTo": "move",
    W + "cellMerge": "format",
} | {f"{W}{name}Change": "format" for name in _FORMATTED}


def stamp_of(element: Element) -> RevisionStamp:
    kind = KINDS[tag_of(element)]
    return RevisionStamp(kind, element.get(W + "author", ""), element.get(W + "date", ""))


class TrackedView:
    def __init__(self, accept: bool) -> None:
        self.accept = accept
        self.kept, self.dropped = (ADDITIONS, REMOVALS) if accept else (REMOVALS, ADDITIONS)
        self.revisions: list[RevisionStamp] = []

    def record(self, root: Element) -> None:
        """List a part's changes. As in Word, one edit that is cut into runs counts once."""
        marks = list(root.iter(*KINDS))
        if not marks:
            return
        touched = {run for mark in marks for run in mark.iter(RUN)}
        touched.update(*(islice(e.iterancestors(), 2) for e in marks if e.tag == W + "rPrChange"))
        copies = {e for fallback in root.iter(FALLBACK) for e in fallback.iter(RUN, *KINDS)}
        previous = None
        for element in root.iter(RUN, *KINDS):
            if element in copies:
                continue
            if element.tag != RUN:
                revision = stamp_of(element)
                if revision != previous:
                    self.revisions.append(revision)
                previous = revision
            elif element not in touched:
                previous = None

    def drops(self, properties: Element | None) -> bool:
        """Whether the row, cell or paragraph mark with these properties goes."""
        if properties is None or not self.revisions:
            return False
        return any(element.tag in self.dropped for element in properties)

    def drops_mark(self, paragraph: Element) -> bool:
        return bool(self.revisions) and self.drops(
            child(child(paragraph, PARAGRAPH_PROPERTIES), RUN_PROPERTIES)
        )

    def is_dropped(self, element: Element) -> bool:
        """Whether an element lies in a run, cell or row that goes."""
        return bool(self.revisions) and any(
            ancestor.tag in self.dropped
            or (ancestor.tag in (W + "tr", W + "tc") and self._drops_own(ancestor))
            for ancestor in element.iterancestors()
        )

    def _drops_own(self, owner: Element) -> bool:
        return self.drops(child(owner, tag_of(owner) + "Pr"))

    def in_force(self, properties: Element | None) -> Element | None:
        """The properties, or on rejecting, those that a tracked change replaced."""
        if self.accept or properties is None:
            return properties
        tag = tag_of(properties)
        change = child(properties, tag + "Change")
        return properties if change is None else child(change, tag)

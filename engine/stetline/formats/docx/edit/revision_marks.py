"""Makes the marks of tracked changes, for every writer, and finishes the file that holds them.

Until the file is finished, a new mark's w:id is the id of the change or revision that it belongs
to. So it can be accepted, rejected or undone by that id.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import count, islice
from typing import NamedTuple

from stetline.formats.docx.edit import removing
from stetline.formats.docx.edit.elements import ID, insert_before, make, properties_of
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.settings import open_for_review
from stetline.formats.docx.markup import (
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN_PROPERTIES,
    SECTION,
    Element,
    W,
    child,
    integer,
)
from stetline.formats.docx.read.tracking import KINDS

REVISIONS = (*KINDS, W + "tblGridChange")
_RANGES = ("moveFrom", "moveTo", *(f"customXml{n}" for n in ("Ins", "Del", "MoveFrom", "MoveTo")))
RANGE_EDGES = tuple(f"{W}{name}Range{edge}" for name in _RANGES for edge in ("Start", "End"))
_NAMES = "|".join(tag.removeprefix(W) for tag in (*REVISIONS, *RANGE_EDGES))
_ANY_REVISION = re.compile(rf"[<:](?:{_NAMES})[\s/>]".encode())
_OTHERS_WITH_IDS = (W + "bookmarkStart", W + "commentReference", W + "permStart")


class Attribution(NamedTuple):
    """Who made a revision or a comment, and when."""

    author: str
    date: str


class TrackedMark(NamedTuple):
    """One mark in a file, as a predicate is shown it."""

    id: str
    author: str
    date: str
    element: Element


def now_by(author: str) -> Attribution:
    # Word takes this for the local time, in spite of the Z.
    date = datetime.now().astimezone().strftime("%Y-%m-%dT%H:%M:00Z")
    return Attribution("".join(filter(str.isprintable, author)), date)


def tracked_mark(element: Element) -> TrackedMark:
    key, author, date = (element.get(W + name, "") for name in ("id", "author", "date"))
    return TrackedMark(key, author, date, element)


def tracked_roots(output: EditedPackage) -> list[Element]:
    """The XML of the main text, and of each other part that may hold a mark."""
    output.tree(output.main)
    return output.trees_with(_ANY_REVISION)


def new_mark(name: str, by: Attribution, key: str = "") -> Element:
    """A w:ins, w:del, w:rPrChange and so on. Word refuses an empty date, but needs none."""
    return make(name, id=key, author=by.author, **({"date": by.date} if by.date else {}))


def mark_properties(paragraph: Element) -> Element:
    """The w:rPr of a paragraph's mark, made if it has none."""
    properties = properties_of(paragraph)
    own = child(properties, RUN_PROPERTIES)
    if own is None:
        own = make("rPr")
        insert_before(properties, own, (SECTION, W + "pPrChange"))
    return own


def marked_paragraph(mark: Element) -> Element | None:
    """The paragraph whose mark this tracks; None if it holds runs."""
    owners = list(islice(mark.iterancestors(), 3))
    is_its_mark = [each.tag for each in owners] == [RUN_PROPERTIES, PARAGRAPH_PROPERTIES, PARAGRAPH]
    return owners[-1] if is_its_mark else None


def tracked_file(
    output: EditedPackage, *, remove_comments: bool = False, remove_properties: bool = True
) -> bytes:
    """The file as Word needs it: its marks numbered, and set to open for review."""
    _number(output.trees.values())
    open_for_review(output)
    if remove_comments:
        removing.remove_comments(output)
    if remove_properties:
        removing.remove_properties(output)
    return output.data()


def _number(roots: Iterable[Element]) -> None:
    """Give every mark an id from one counter, clear of the bookmarks' and comments'."""
    roots = list(roots)
    taken = (integer(e.get(ID), 0) for root in roots for e in root.iter(*_OTHERS_WITH_IDS))
    ids = count(max((each for each in taken if each < 2**30), default=0) + 1)
    for root in roots:
        opened: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for element in root.iter(*REVISIONS, *RANGE_EDGES):
            name, _, edge = str(element.tag).partition("Range")
            starts = opened[name, element.get(ID, "")]
            key = starts.pop() if edge == "End" and starts else str(next(ids))
            element.set(ID, key)
            if edge == "Start":
                starts.append(key)

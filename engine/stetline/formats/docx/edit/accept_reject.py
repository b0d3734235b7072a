"""Accepts or rejects a file's tracked changes, each as a predicate decides."""

from collections.abc import Callable, Iterator

from stetline.document.model import Document
from stetline.formats.docx.edit.elements import (
    ID,
    RANGE_ANCHORS,
    content_of,
    discard,
    insert_before,
    make,
    prepend,
    remove_keeping_ranges,
    replace_by,
    roots_of,
    spell_as_kept,
)
from stetline.formats.docx.edit.orphaned_parts import OrphanedParts
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import (
    RANGE_EDGES,
    REVISIONS,
    TrackedMark,
    marked_paragraph,
    tracked_mark,
    tracked_roots,
)
from stetline.formats.docx.markup import (
    PARAGRAPH,
    RUN,
    SECTION,
    TEXT,
    Element,
    M,
    W,
    child,
    local_name,
    tag_of,
)
from stetline.formats.docx.package.opening import related
from stetline.formats.docx.read.left_codes import left_codes
from stetline.formats.docx.read.runs import EQUATIONS
from stetline.formats.docx.read.stories import LOOSE
from stetline.formats.docx.read.tables import CELL, ROW, TABLE
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS, TrackedView
from stetline.formats.docx.styles.properties import HEADER_REFERENCES, TRACKED_APART

# True accepts a mark, False rejects it, and None leaves it tracked.
Decides = Callable[[TrackedMark], bool | None]

_CONTROL_MARKS = {
    f"{W}customXml{name}RangeStart": added
    for name, added in (("Ins", True), ("MoveTo", True), ("Del", False), ("MoveFrom", False))
}
_WRAPPERS = (W + "sdt", W + "sdtContent", W + "customXml")
_AFTER_MERGE = tuple(
    W + name
    for name in (
        "tcBorders", "shd", "noWrap", "tcMar", "textDirection", "tcFitText", "vAlign", "hideMark",
    )
)  # fmt: skip


def holds_marks(document: Document) -> bool:
    """Whether accepting everything would change it."""
    if document.revisions:
        return True
    for root in roots_of(document):
        if _loose_content(root) or next(root.iter(*REVISIONS, *RANGE_EDGES), None) is not None:
            return True
    main = document.body.part
    definitions = (related(main, kind) for kind in ("styles", "numbering") if main)
    return any(part and b"PrChange" in part.blob for part in definitions)


def accept_or_reject(output: EditedPackage, decides: Decides = lambda _: True) -> None:
    """In every part. Stray runs are given paragraphs, so that they can be tracked."""
    roots = tracked_roots(output)
    orphans = OrphanedParts(output)
    for root in roots:
        marks = root.iter(*REVISIONS, *RANGE_EDGES)
        accepted = {mark: decides(tracked_mark(mark)) for mark in marks}
        _drop_left_codes(root, accepted)
        _decide_ranges(root, accepted)
        _decide_marks(root, accepted)
        _gather_loose(root)
    orphans.clear()


def _decide_ranges(root: Element, accepted: dict[Element, bool | None]) -> None:
    """The ends of a move or of a tracked content control go by the decision on their start."""
    staying: set[tuple[str, str | None]] = set()
    for edge in list(root.iter(*RANGE_EDGES)):
        name, _, end = tag_of(edge).partition("Range")
        key, control = (name, edge.get(ID)), edge.getnext()
        if end == "Start" and accepted[edge] is None:
            staying.add(key)
        elif end == "End" and key in staying:
            staying.remove(key)
        else:
            goes = _CONTROL_MARKS.get(tag_of(edge), accepted[edge]) != accepted[edge]
            if goes and control is not None and control.tag == W + "sdt":
                content = control.iterchildren(W + "sdtContent")
                replace_by(control, (element for inner in content for element in inner))
            discard(edge)


def _decide_marks(root: Element, accepted: dict[Element, bool | None]) -> None:
    joined: list[Element] = []
    for mark in list(root.iter(*REVISIONS)):
        parent, accepts = mark.getparent(), accepted[mark]
        if parent is None or accepts is None:
            continue
        if mark.tag == W + "cellMerge":
            _merge_cell(parent, mark.get(W + ("vMerge" if accepts else "vMergeOrig")))
        elif mark.tag not in ADDITIONS and mark.tag not in REMOVALS:
            if not accepts and len(mark):
                restore_properties(parent, mark[0])
        elif (mark.tag in ADDITIONS) == accepts:
            spell_as_kept(mark)
            replace_by(mark, mark)
        elif tag_of(parent).endswith("Pr"):
            _remove_owner(mark, parent, joined)
        else:
            _remove_runs(mark, parent)
        discard(mark)
    for paragraph in dict.fromkeys(joined):
        _join(paragraph)


def _drop_left_codes(root: Element, accepted: dict[Element, bool | None]) -> None:
    """Code that was left unmarked in a deleted field goes once the deletion is accepted."""
    accepting = TrackedView(accept=True)
    accepting.record(root)
    for code in left_codes(root, accepting):
        earlier = (e for run in code.iterancestors(RUN) for e in run.itersiblings(preceding=True))
        deletion = next((each for each in earlier if each.tag in REMOVALS), None)
        if not accepting.is_dropped(code) and (deletion is None or accepted[deletion]):
            discard(code)


def restore_properties(properties: Element, former: Element) -> None:
    kept = [element for element in properties if element.tag in TRACKED_APART]
    first = [e for e in kept if e.tag in HEADER_REFERENCES or properties.tag == W + "rPr"]
    restored = [element for element in former if element.tag not in TRACKED_APART]
    properties[:] = [*first, *restored, *(element for element in kept if element not in first)]


def _merge_cell(properties: Element, state: str | None) -> None:
    for earlier in properties.findall(W + "vMerge"):
        discard(earlier)
    if state:
        merge = make("vMerge", val="continue" if state == "cont" else "restart")
        insert_before(properties, merge, _AFTER_MERGE)


def _remove_runs(mark: Element, parent: Element) -> None:
    comments = [make("r", reference) for reference in list(mark.iter(W + "commentReference"))]
    replace_by(mark, [*mark.iter(*RANGE_ANCHORS), *comments])
    if parent.tag in (W + "hyperlink", W + "fldSimple") and next(parent.iter(RUN), None) is None:
        replace_by(parent, parent.iter(*RANGE_ANCHORS))


def _remove_owner(mark: Element, properties: Element, joined: list[Element]) -> None:
    control = next(mark.iterancestors(M + "ctrlPr"), None)
    if control is not None:
        _remove_from_equation(control)
    elif properties.tag in (W + "trPr", W + "tcPr"):
        owner = properties.getparent()
        while owner is not None:
            outer = next(owner.iterancestors(ROW if owner.tag == CELL else TABLE), None)
            members = tag_of(owner)
            remove_keeping_ranges(owner)
            emptied = (
                members != TABLE
                and outer is not None
                and not any(True for _ in outer.iter(members))
            )
            owner = outer if emptied else None
    elif (paragraph := marked_paragraph(mark)) is not None:
        joined.append(paragraph)


def _remove_from_equation(control: Element) -> None:
    """A fraction, say, goes if all of its text does."""
    structure = next((e for e in control.iterancestors() if not local_name(e).endswith("Pr")), None)
    if structure is not None and structure.tag not in EQUATIONS:
        texts = structure.iter(M + "t")
        if all(next(text.iterancestors(*REMOVALS), None) is not None for text in texts):
            remove_keeping_ranges(structure)


def _following(block: Element) -> Iterator[Element]:
    """The blocks after this one in its cell or story, through any controls."""

    def within(element: Element) -> Iterator[Element]:
        if element.tag in (PARAGRAPH, TABLE):
            yield element
        elif element.tag in _WRAPPERS:
            for inner in element:
                yield from within(inner)

    for sibling in block.itersiblings():
        yield from within(sibling)
    if (parent := block.getparent()) is not None and parent.tag in _WRAPPERS:
        yield from _following(parent)


def _join(paragraph: Element) -> None:
    """A paragraph whose mark goes runs on into the next, whose properties it takes."""
    if (section := child(child(paragraph, W + "pPr"), SECTION)) is not None:
        _hand_on_headers(section)
        discard(section)
    following = next(_following(paragraph), None)
    content = content_of(paragraph)
    if following is not None and following.tag == PARAGRAPH:
        prepend(following, content)
        discard(paragraph)
    elif not any(_shows(element) for element in content):
        earlier = next(paragraph.itersiblings(PARAGRAPH, TABLE, *_WRAPPERS, preceding=True), None)
        if following is not None:
            replace_by(paragraph, paragraph.iter(*RANGE_ANCHORS))
        elif earlier is not None and earlier.tag == PARAGRAPH:
            earlier.extend(content)
            discard(paragraph)
        elif earlier is not None and not any(True for _ in paragraph.iterancestors(CELL)):
            replace_by(paragraph, paragraph.iter(*RANGE_ANCHORS))


def _shows(element: Element) -> bool:
    leaves = (leaf for run in element.iter(RUN) for leaf in run if leaf.tag != W + "rPr")
    return element.tag in EQUATIONS or any(leaf.tag != TEXT or leaf.text for leaf in leaves)


def _hand_on_headers(section: Element) -> None:
    later = section.xpath("following::*[local-name()='sectPr'][1]")
    for following in later if isinstance(later, list) else ():
        own = {(e.tag, e.get(W + "type")) for e in following.iterchildren(*HEADER_REFERENCES)}
        for reference in list(section.iterchildren(*HEADER_REFERENCES)):
            if (reference.tag, reference.get(W + "type")) not in own:
                following.insert(0, reference)


def _gather_loose(root: Element) -> None:
    for element in _loose_content(root):
        following = next(_following(element), None)
        if following is None or following.tag != PARAGRAPH:
            following = make("p")
            element.addnext(following)
        prepend(following, [element])


def _loose_content(root: Element) -> list[Element]:
    """What belongs in a paragraph but lies between paragraphs, the last first."""
    containers = {parent for p in root.iter(PARAGRAPH) if (parent := p.getparent()) is not None}
    tags = LOOSE - {W + "altChunk"}
    return [e for each in containers for e in each.iterchildren(*tags, reversed=True)]

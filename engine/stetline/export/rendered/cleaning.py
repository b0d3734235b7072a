"""Takes out of the copy all that is not to be shown, and all that could be fetched or run."""

from collections.abc import Container

from lxml import etree

from stetline.formats.docx.edit.elements import discard, make, outermost, properties_of, replace_by
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import RANGE_EDGES, REVISIONS
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    FALLBACK,
    OFFICE,
    PARAGRAPH,
    RUN,
    RUN_PROPERTIES,
    TEXT,
    VAL,
    Element,
    V,
    W,
    child,
    chosen,
    is_on,
    tag_of,
)
from stetline.formats.docx.read.runs import EQUATIONS, NOTE_NUMBERS

_STORIES = frozenset({"header", "footer", "footnotes", "endnotes"})
_UNSHOWN_PARTS = frozenset(
    {"glossaryDocument", "oleObject", "package", "control", "webSettings", "customXml"}
)
_WORDLESS = (RUN_PROPERTIES, *NOTE_NUMBERS, W + "separator", W + "continuationSeparator")
_WRAPPERS = tuple(
    W + name
    for name in (
        "ins", "del", "moveFrom", "moveTo", "hyperlink", "fldSimple", "sdt", "sdtContent",
        "smartTag", "customXml",
    )
)  # fmt: skip
_DROPPED = (
    *(tag for tag in REVISIONS if tag not in _WRAPPERS),
    *RANGE_EDGES,
    *(W + name for name in ("sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr", "control")),
    *(W + name for name in ("bookmarkStart", "bookmarkEnd", "permStart", "permEnd", "fldData")),
    OFFICE + "OLEObject",  # Its picture stays.
    "{*}svgBlip",  # which can link to other files. Word stores a bitmap beside it.
    "{*}hlinkClick",
    "{*}hlinkHover",
)
_SETTINGS = ("trackRevisions", "autoHyphenation", "updateFields", "docVars")


def story_roots(output: EditedPackage) -> list[Element]:
    linked = (link.target for link in output.main.links.values() if link.kind in _STORIES)
    parts = dict.fromkeys([output.main, *linked])
    return [output.tree(part) for part in parts if not isinstance(part, str)]


def keep_only(root: Element, shown: Container[Element]) -> None:
    """Of what runs hold. So field codes go, and LibreOffice works out no field afresh."""
    for alternatives in list(root.iter(ALTERNATE_CONTENT)):
        branch = chosen(alternatives)
        if branch is not alternatives:
            alternatives[:] = [branch]
    for equation in list(outermost(root, tuple(EQUATIONS))):
        if equation not in shown:
            discard(equation)
    for run in list(root.iter(RUN)):
        for element in list(run):
            if element.tag not in _WORDLESS and not any(e in shown for e in element.iter()):
                discard(element)
    for text in list(root.iter(TEXT, W + "delText", W + "instrText", W + "delInstrText")):
        if text in shown:
            text.tag = TEXT
        else:
            discard(text)


def drop_hidden_rows(root: Element) -> None:
    for mark in root.findall(f".//{W}trPr/{W}hidden"):
        row = next(mark.iterancestors(W + "tr"))
        table = next(row.iterancestors(W + "tbl"), None)
        if is_on(mark) and table is not None and next(row.iter(TEXT), None) is None:
            discard(row)
            if next(table.iter(W + "tr"), None) is None:
                discard(table)


def drop_emptied(paragraph: Element) -> None:
    """One whose words and mark are all hidden takes no room in Word."""
    following = paragraph.getnext()
    is_empty = all(e.tag == RUN_PROPERTIES for run in paragraph.iter(RUN) for e in run)
    ends_section = child(child(paragraph, W + "pPr"), W + "sectPr") is not None
    if is_empty and not ends_section and following is not None and following.tag == PARAGRAPH:
        discard(paragraph)


def plain_contents_line(paragraph: Element, links: Container[str | None]) -> None:
    """As Word prints it. `links` are the ids of the style for links, which looks like an insertion.

    Outside its field, LibreOffice drops a page number that lies beyond the right indent.
    """
    for style in paragraph.findall(f".//{W}rStyle"):
        if style.get(VAL) in links:
            discard(style)
    properties = properties_of(paragraph)
    if (indent := child(properties, W + "ind")) is None:
        properties.append(indent := make("ind"))
    indent.set(W + "right", "0")


def make_plain(output: EditedPackage) -> None:
    """With no marks, controls or links, and nothing that leads outside the file."""
    output.remove(_UNSHOWN_PARTS)
    for part in list(output.package.parts):
        output.unlink(part, [key for key, to in part.links.items() if isinstance(to.target, str)])
        if part.is_word_markup:
            _flatten(output.tree(part))
    etree.strip_elements(output.tree(output.single("settings")), *(W + n for n in _SETTINGS))


def _flatten(root: Element) -> None:
    etree.strip_elements(root, *_DROPPED)
    etree.strip_tags(root, *_WRAPPERS)
    for branch in list(root.iter(FALLBACK)):
        if (alternatives := branch.getparent()) is not None and len(alternatives) == 1:
            replace_by(alternatives, branch)
    for element in root.iter():
        if tag_of(element).startswith(V):
            for name in ("src", "href", OFFICE + "href", OFFICE + "althref"):
                element.attrib.pop(name, None)

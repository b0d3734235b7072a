"""Fixes the numbers of clauses and notes, which would otherwise count the deleted ones too."""

from collections.abc import Iterator
from copy import deepcopy

from stetline.comparison.result import Op
from stetline.export.rendered.inks import paint, painted_run, put
from stetline.export.rendered.pieces import ReadParagraph, ReadRedline
from stetline.formats.docx.edit.elements import discard, make, prepend, properties_of, text_element
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import mark_properties
from stetline.formats.docx.markup import (
    OFF,
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN_PROPERTIES,
    TWIPS,
    Element,
    W,
    child,
    integer,
    value,
)
from stetline.formats.docx.package.opening import related
from stetline.formats.docx.styles.definitions import NO_TABLE
from stetline.formats.docx.styles.lists import Level

_SUFFIXES = {"space": " ", "nothing": ""}


def type_numbers(redline: ReadRedline) -> Iterator[tuple[Element, str, Op]]:
    """Yields each number that it types, with its paragraph. Bullets stay automatic."""
    old, new = (
        {each.first: each for each in version if _shows_number(each)}
        for version in (redline.old, redline.new)
    )
    for root in list(redline.output.trees.values()):
        for element in list(root.iter(PARAGRAPH)):
            was, now = old.get(element), new.get(element)
            if was and now and was.paragraph.number == now.paragraph.number:
                numbers = [(now, Op.EQUAL)]
            else:
                numbers = [(each, op) for each, op in ((was, Op.DELETE), (now, Op.INSERT)) if each]
            yield from _type(redline, element, numbers)


def _shows_number(read: ReadParagraph) -> bool:
    paragraph, mark = read.paragraph, read.paragraph.mark
    # A style separator hides the mark, but not the number.
    is_hidden = mark and mark.format.hidden and "r.specVanish" not in dict(mark.traits)
    is_unseen = read.is_hidden and not all(span.format.hidden for span in paragraph.spans)
    return bool(paragraph.number) and not is_hidden and not is_unseen


def _level(redline: ReadRedline, read: ReadParagraph) -> Level | None:
    definition = redline.styles.numbering.definition(read.paragraph.list_id)
    return definition.levels.get(read.paragraph.format.list_level or 0) if definition else None


def _type(
    redline: ReadRedline, element: Element, numbers: list[tuple[ReadParagraph, Op]]
) -> Iterator[tuple[Element, str, Op]]:
    style = redline.styles.paragraph(child(element, PARAGRAPH_PROPERTIES), NO_TABLE)
    form, gap, bullet = style.format, "", None
    runs: list[Element] = []
    for read, op in numbers:
        level = _level(redline, read)
        if level is None or level.format == "bullet":
            bullet = op
            continue
        like = deepcopy(mark_properties(read.last))
        put(like, make("u", val="none"))
        put(like, *map(deepcopy, level.source.iterfind(f"{RUN_PROPERTIES}/*")))
        put(like, make("vanish", val="0"), make("specVanish", val="0"))
        runs += [painted_run(" ", Op.EQUAL, like)] * bool(runs)
        runs.append(painted_run(read.paragraph.number, op, like))
        gap = _SUFFIXES.get(value(level.source, "suff") or "", "\t")
        gap = gap if op is Op.EQUAL or len(runs) == 1 else " " + gap.strip(" ")
        yield element, read.paragraph.number, op
    prepend(element, [*runs, *([painted_run(gap, Op.EQUAL)] if gap else [])])
    own = style.numbering.levels.get(form.list_level or 0) if style.numbering else None
    if own is None:
        return
    if own.format == "bullet" and bullet is not None:
        paint(mark_properties(element), bullet)
        return
    properties, first = properties_of(element), round(form.first_line * TWIPS)
    hang = {"hanging": str(-first)} if first < 0 else {"firstLine": str(first)}
    indent = make("ind", left=str(round(form.indent * TWIPS)), **hang)
    if (stated := child(properties, W + "ind")) is not None:
        indent.attrib.update({k: v for k, v in stated.items() if k in (W + "right", W + "end")})
    put(properties, make("numPr", make("ilvl", val="0"), make("numId", val="0")), indent)
    if (tabs := child(own.properties, W + "tabs")) is not None:
        direct = properties.findall(f"{W}tabs/*")
        put(properties, make("tabs", *map(deepcopy, tabs), *direct))


def keep_old_number(reference: Element, label: str) -> None:
    """A note with a mark of its own takes no number."""
    if reference.get(W + "customMarkFollows", "0") in OFF:
        reference.set(W + "customMarkFollows", "1")
        reference.addnext(text_element(label))


def order_notes(output: EditedPackage) -> None:
    """LibreOffice pairs notes with their references by order, and not by id."""
    for kind in ("footnote", "endnote"):
        if (part := related(output.main, f"{kind}s")) is None:
            continue
        root = output.tree(part)
        notes = {e.get(W + "id"): e for e in root if e.get(W + "type", "normal") == "normal"}
        for note in notes.values():
            discard(note)
        number = max((integer(e.get(W + "id"), 0) for e in root), default=0)
        for reference in list(output.tree(output.main).iter(f"{W}{kind}Reference")):
            if (found := notes.get(reference.get(W + "id"))) is None:
                discard(reference)
                continue
            number += 1
            root.append(note := deepcopy(found))
            for each in (note, reference):
                each.set(W + "id", str(number))

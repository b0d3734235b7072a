"""Traits of the file as a whole, and of its sections: settings, page, notes and other parts."""

from collections.abc import Iterator

from stetline.document.formatting import Traits
from stetline.document.package import Package, Part
from stetline.formats.docx.markup import (
    RUN,
    RUN_PROPERTIES,
    TEXT,
    Element,
    M,
    R,
    W,
    child,
    is_on,
    local_name,
)
from stetline.formats.docx.package.opening import linked_part, parsed, related
from stetline.formats.docx.read.context import Context
from stetline.formats.docx.read.drawings import digest
from stetline.formats.docx.traits.any_properties import gathered, layer_of, traits_of
from stetline.formats.docx.traits.harmless import HARMLESS_NAMES
from stetline.formats.docx.traits.objects import drawing_traits

# Parts that are compared where the text uses them.
_READ = """officeDocument styles numbering theme settings fontTable footnotes endnotes header footer
    image hyperlink chart chartEx diagramData diagramLayout diagramQuickStyle diagramColors
    diagramDrawing oleObject package control aFChunk subDocument hdphoto"""
READ = frozenset(_READ.split())
SCRAMBLED = 32  # bytes at the start of an embedded font, under a key that each save draws anew


def file_traits(context: Context, package: Package) -> Traits:
    palette = context.styles.palette
    found = [*context.surroundings.elsewhere, *_parts(package, context.main)]
    found += _fonts(package, related(context.main, "fontTable"))
    found += _separators(context)
    if context.page_colour:
        found.append(("doc.background", context.page_colour))
    if context.background is not None:
        found += [
            (f"doc.background.{key}", stated)
            for key, stated in drawing_traits(context.background, context.main, palette)
        ]
        links = (linked_part(context.main, e.get(R + "id")) for e in context.background.iter())
        found += [("doc.background.picture", digest(part.blob)) for part in links if part]
    if lists := related(context.main, "numbering"):
        pictures = (link.target for link in lists.links.values())
        found += [("doc.bullets", digest(each.blob)) for each in pictures if isinstance(each, Part)]
    settings = layer_of(context.settings, "set", palette)
    if not is_on(child(context.settings, W + "autoHyphenation")):
        settings.pop("set.hyphenationZone", None)
        older = settings.get("set.compat", {})
        settings["set.compat"] = {k: v for k, v in older.items() if "Hyphenation" not in k}
    if next(context.body.iter(M + "oMath"), None) is None:
        settings.pop("set.+mathPr", None)
    return traits_of(settings) | gathered(found)


def section_traits(context: Context, section: Element | None) -> Traits:
    palette = context.styles.palette
    found = set(traits_of(layer_of(context.tracking.in_force(section), "sect", palette)))
    for notes in context.notes.values():
        key = f"sect.{notes.kind}Pr"
        found -= {trait for trait in found if trait[0].startswith(key)}
        if notes.labels:
            owners = context.settings, context.tracking.in_force(section)
            shared, own = (child(each, f"{W}{notes.kind}Pr") for each in owners)
            layer = layer_of(shared, key, palette) | layer_of(own, key, palette)
            layer.pop(f"{key}.{notes.kind}", None)  # lists the separators
            found |= traits_of(layer)
    return frozenset(found)


def _parts(package: Package, main: Part) -> Iterator[tuple[str, str]]:
    links = [*package.links.values(), *main.links.values()]
    yield from sorted(
        (f"doc.part.{link.kind}", _content(link.target))
        for link in links
        if link.kind not in READ and f"/{link.kind}" not in HARMLESS_NAMES
    )


def _content(target: Part | str) -> str:
    return target if isinstance(target, str) else digest(target.blob)


def _fonts(package: Package, table: Part | None) -> Iterator[tuple[str, str]]:
    """An embedded font can draw any letter as any other."""
    if table is None or not table.links:
        return
    root = parsed(package, table, "list of fonts")
    for font in () if root is None else root:
        for face in font:
            if part := linked_part(table, face.get(R + "id")):
                yield f"doc.font.{font.get(W + 'name')}", digest(part.blob[SCRAMBLED:])


def _separators(context: Context) -> Iterator[tuple[str, str]]:
    """What stands above the notes, where it is more or less than the usual rule."""
    for notes in context.notes.values():
        for note in notes.separators if notes.labels else ():
            kind = note.get(W + "type", "")
            shown = [
                (e.text or "").strip() if e.tag == TEXT else f"[{local_name(e)}]"
                for run in note.iter(RUN)
                for e in run
                if e.tag != RUN_PROPERTIES and local_name(e) not in HARMLESS_NAMES
            ]
            if words := "".join(each for each in shown if each != f"[{kind}]"):
                yield f"doc.separator.{notes.kind}.{kind}", words
            if kind != "continuationNotice" and f"[{kind}]" not in shown:
                yield f"doc.rule.{notes.kind}.{kind}", "none"

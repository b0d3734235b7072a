"""Copies old content into the new file, with the styles, lists, links and parts that it needs."""

import re
from copy import deepcopy
from functools import cached_property
from itertools import count

from stetline.comparison.result import Diff
from stetline.document.package import Link, Part
from stetline.formats.docx.edit.elements import DRAWING_ID, discard, forget_identity, make, roots_of
from stetline.formats.docx.edit.namespaces import declare_extensions
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import (
    OFFICE,
    VAL,
    Element,
    R,
    V,
    W,
    child,
    integer,
    tag_of,
    value,
)
from stetline.formats.docx.package.opening import parsed, related
from stetline.formats.docx.styles.direct_format import STYLE_REFERENCES, DirectFormat, is_default
from stetline.redline.carry_over.lists import Lists

STYLE_ID = W + "styleId"
_STYLE_LINKS = STYLE_REFERENCES | {W + name for name in ("basedOn", "next", "link")}
_SHAPE_IDS = {
    V + name: "id" for name in ("shape", "rect", "roundrect", "oval", "line", "group")
} | {
    OFFICE + "OLEObject": "ShapeID",
    W + "control": W + "shapeid",
}
_RENDERING = re.compile(rb'(?<= relId=")\w+')
# These would clash with the new file's own, or lead to what it lacks.
_LEFT_BEHIND = frozenset(
    W + name
    for name in (
        "bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd", "commentReference",
        "permStart", "permEnd", "dataBinding", "placeholder", "id", "divId", "printerSettings",
        "lvlPicBulletId", "headerReference", "footerReference",
    )
)  # fmt: skip


class ContentCopier:
    def __init__(
        self, diff: Diff, output: EditedPackage, old: DirectFormat, new: DirectFormat
    ) -> None:
        self._output, self._old, self._new = output, old, new
        self._original = diff.old.document
        self._by_name = {_identity(style): key for key, style in new.styles.items()}
        self._revised = diff.new.document
        self._styles: dict[str, str | None] = {}
        self._parts: dict[Part, Part] = {}
        self._pictures = {p.blob: p for p in output.package.parts if "image/" in p.content_type}
        self._drawings: list[Element] = []
        self._shapes = 0
        self._roots: dict[tuple[Part, Part], Element] = {}
        self.lists = Lists(diff, output, (old.numbering, new.numbering), self._adapt_definition)

    def copy(
        self, old: Element, source: Part, target: Part, copy: Element | None = None
    ) -> Element:
        """`old` is in `source`, and is for `target`. A `copy` that is given is adapted in place."""
        if (source, target) not in self._roots:
            self._roots[source, target] = old.getroottree().getroot()
        copy = deepcopy(old) if copy is None else copy
        self._adapt_definition(copy)
        self.rename_drawings(copy)
        forget_identity(copy)
        for element in copy.iter():
            for name, key in element.items():
                if name.startswith(R) or name == OFFICE + "relid":
                    self._relink(element, name, source, key, target)
        return copy

    def rename_drawings(self, copy: Element) -> None:
        """No two may have one id. The newer sort is given its own once all are known."""
        for element in copy.iter(DRAWING_ID, *_SHAPE_IDS):
            if element.tag == DRAWING_ID:
                self._drawings.append(element)
            elif key := element.get(name := _SHAPE_IDS[tag_of(element)]):
                # An embedded file names the shape just before it.
                self._shapes += name == "id"
                element.set(name, f"{key}0{self._shapes}")

    def _relink(self, element: Element, name: str, source: Part, key: str, target: Part) -> None:
        link = source.links.get(key)
        if link is None:
            del element.attrib[name]
            return
        element.set(name, self._link(link, target))
        if link.kind == "diagramData" and isinstance(link.target, Part):
            # SmartArt's data names its rendering by a link of the part that shows it.
            def renamed(match: re.Match[bytes]) -> bytes:
                rendering = source.links.get(match[0].decode())
                return self._link(rendering, target).encode() if rendering else b""

            self._parts[link.target].blob = _RENDERING.sub(renamed, link.target.blob)

    def _link(self, old: Link, target: Part) -> str:
        return self._output.link(target, old.type, self._part(old.target))

    def _part(self, old: Part | str) -> Part | str:
        if isinstance(old, str):
            return old
        if old not in self._parts:
            new = self._pictures.get(old.blob) if "image/" in old.content_type else None
            self._parts[old] = new or self._output.add(old.name, old.content_type, old.blob)
            if new is None:
                self._parts[old].links = {
                    key: link._replace(target=self._part(link.target))
                    for key, link in old.links.items()
                }
        return self._parts[old]

    def _adapt_definition(self, copy: Element) -> None:
        for element in list(copy.iter(*_LEFT_BEHIND, *_STYLE_LINKS, W + "numId")):
            if element.tag == W + "numId":
                element.set(VAL, str(self.lists.counterpart(integer(element.get(VAL), 0))))
            elif element.tag in _STYLE_LINKS and (key := self.style(element.get(VAL, ""))):
                element.set(VAL, key)
            else:
                discard(element)

    def namesake(self, old_key: str) -> str | None:
        """The id of the new version's own style that answers to an old one."""
        style = self._old.styles.get(old_key)
        return None if style is None else self._by_name.get(_identity(style))

    def style(self, old_key: str) -> str | None:
        """The id that an old style goes by, once it is in the file. None if it needs no naming."""
        if old_key not in self._styles:
            style = self._old.styles.get(old_key)
            key = self._styles[old_key] = self.namesake(old_key)
            if key is None and style is not None and not is_default(style):
                self._bring_style(old_key, deepcopy(style))
        return self._styles[old_key]

    @cached_property
    def _taken_ids(self) -> set[str | None]:
        """With those that the new version names but lacks, which must stay undefined."""
        holders = (*roots_of(self._revised), *self._new.styles.values())
        return {*self._new.styles, *(e.get(VAL) for h in holders for e in h.iter(*_STYLE_LINKS))}

    def _bring_style(self, old_key: str, style: Element) -> None:
        key = old_key
        while key in self._taken_ids or key in self._styles.values():
            key += "0"
        self._styles[old_key] = key
        if child(style, W + "name") is None:  # It went by its id, which may now be another.
            style.insert(0, make("name", val=old_key))
        style.set(STYLE_ID, key)
        self._adapt_definition(style)
        self._output.tree(self._output.single("styles")).append(style)

    def finish(self) -> None:
        trees = self._output.trees
        if self._drawings:
            taken = (integer(e.get("id"), 0) for t in trees.values() for e in t.iter(DRAWING_ID))
            ids = count(max((each for each in taken if each < 2**30), default=0) + 1000)
            for element in self._drawings:
                element.set("id", str(next(ids)))
        for (_, target), root in self._roots.items():
            if target in trees:
                declare_extensions(trees[target], root)
        package, main = self._original.package, self._original.body.part
        assert package is not None
        assert main is not None
        for kind in ("styles", "numbering"):
            part = related(self._output.main, kind)
            if part in trees and (old := parsed(package, related(main, kind), kind)) is not None:
                declare_extensions(trees[part], old)


def _identity(style: Element) -> tuple[str, str]:
    kind = style.get(W + "type", "paragraph")
    if is_default(style):
        return kind, ""
    return kind, (value(style, "name") or style.get(STYLE_ID, "")).lower()

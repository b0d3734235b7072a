"""The file that is being written: a copy of a package, with the parts that are being edited."""

import posixpath
import re
from collections.abc import Collection
from copy import deepcopy
from itertools import count

from lxml import etree

from stetline.document.model import Document
from stetline.document.package import Link, Package, Part
from stetline.formats.docx.markup import OOXML, Element, W
from stetline.formats.docx.package.opening import MAIN_TYPE, parse, related
from stetline.formats.docx.package.saving import serialized, zipped

_LINK_TYPE = f"{OOXML}/officeDocument/2006/relationships/{{}}"
_PART_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_ROOTS = {"header": "hdr", "footer": "ftr"}
_NAMESPACES = {"w": W[1:-1], "r": _LINK_TYPE.removesuffix("/{}")}
# Word refuses a .docx with macros, and a signature would only show as broken.
_NOT_FOR_DOCX = frozenset({"vbaProject", "keyMapCustomizations", "attachedToolbars", "origin"})
_TRASH = "/[trash]/"  # left by saving in place. It is no part, and may not be listed as one.


class EditedPackage:
    """Parts that are never asked for keep their bytes."""

    def __init__(self, package: Package) -> None:
        self.package = package.copy()
        self.copies = dict(zip(package.parts, self.package.parts, strict=True))
        self.package.parts = [p for p in self.package.parts if not p.name.startswith(_TRASH)]
        main = related(self.package, "officeDocument")
        assert main is not None
        self.main = main
        self.main.content_type = MAIN_TYPE
        self.trees: dict[Part, Element] = {}
        self._names = {part.name.lower() for part in self.package.parts}
        self.remove(_NOT_FOR_DOCX)

    def tree(self, part: Part) -> Element:
        """The part's XML, to be changed in place."""
        if part not in self.trees:
            known = self.package.known.get(part.blob)
            self.trees[part] = parse(part.blob, "text") if known is None else deepcopy(known)
        return self.trees[part]

    def copied_elements(self, document: Document) -> dict[Element, Element]:
        """From each element of the document's text to its copy. None may have been changed yet."""
        by_part = reversed(self.copied_by_part(document).values())
        return {own: copy for copies in by_part for own, copy in copies.items()}

    def copied_by_part(self, document: Document) -> dict[Part | None, dict[Element, Element]]:
        """Two headers with the same bytes are read from one tree, but each has its own copy."""
        found: dict[Part | None, dict[Element, Element]] = {}
        for story in document.stories:
            if story.source is not None and story.part is not None and story.part not in found:
                root, copy = story.source.getroottree(), self.tree(self.copies[story.part])
                found[story.part] = dict(zip(root.iter(), copy.iter(), strict=True))
        return found

    def trees_with(self, sign: re.Pattern[bytes]) -> list[Element]:
        """The XML that is being edited, and that of any other of Word's parts that shows `sign`."""
        return [
            self.tree(part)
            for part in self.package.parts
            # Dropping zero bytes makes UTF-16 searchable too.
            if part in self.trees
            or (part.is_word_markup and sign.search(part.blob.replace(b"\0", b"")))
        ]

    def single(self, kind: str) -> Part:
        """The "styles", "numbering", "footnotes" or "comments", made if the file has none."""
        part = related(self.main, kind)
        if part is None:
            part = self.blank(kind)
            self.link(self.main, kind, part)
        return part

    def blank(self, kind: str) -> Part:
        root = etree.Element(W + _ROOTS.get(kind, kind), nsmap=_NAMESPACES)
        return self.add(f"/word/{kind}.xml", _PART_TYPE.format(kind), serialized(root))

    def add(self, name: str, content_type: str, blob: bytes) -> Part:
        """A new part, under that name or one like it."""
        stem, suffix = posixpath.splitext(name)
        numbers = count(len(self._names))
        while name.lower() in self._names:
            name = f"{stem.rstrip('0123456789')}{next(numbers)}{suffix}"
        self._names.add(name.lower())
        self.package.parts.append(Part(name, content_type, blob))
        return self.package.parts[-1]

    def link(self, source: Part, kind: str, target: Part | str) -> str:
        """The id of a link, which is made if need be. `kind` may be a whole type."""
        link = Link(kind if "/" in kind else _LINK_TYPE.format(kind), target)
        for key, known in source.links.items():
            if known == link:
                return key
        keys = (f"rId{number}" for number in count(len(source.links) + 1))
        key = next(key for key in keys if key not in source.links)
        source.links[key] = link
        return key

    def remove(self, kinds: frozenset[str]) -> None:
        """Cut the links of these kinds, and drop the parts that only they led to."""
        sources: list[Package | Part] = [self.package, *self.package.parts]
        for source in sources:
            self.unlink(source, [key for key, link in source.links.items() if link.kind in kinds])

    def unlink(self, source: Package | Part, keys: Collection[str]) -> None:
        """Cut these links, and drop the parts that only they led to."""
        if keys:
            before = self._reachable()
            for key in keys:
                source.links.pop(key, None)
            self._drop(before - self._reachable())

    def drop_unlinked(self) -> None:
        self._drop(set(self.package.parts) - self._reachable())

    def _drop(self, gone: set[Part]) -> None:
        self.package.parts = [part for part in self.package.parts if part not in gone]

    def _reachable(self) -> set[Part]:
        found: set[Part] = set()
        waiting = list(self.package.links.values())
        while waiting:
            target = waiting.pop().target
            if isinstance(target, Part) and target not in found:
                found.add(target)
                waiting += target.links.values()
        return found

    def finished(self) -> Package:
        while self.trees:
            part, root = self.trees.popitem()
            part.blob = serialized(root)
        return self.package

    def data(self) -> bytes:
        return zipped(self.finished())

"""Copies what a colleague's steps bring into the merged file, with all that it refers to."""

from copy import copy as shallow_copy
from dataclasses import replace
from itertools import count

from stetline.comparison.result import Line, StoryPair
from stetline.document.model import Document
from stetline.document.package import Part
from stetline.formats.docx.edit.elements import ID, discard, make
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import (
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    SECTION,
    Element,
    R,
    V,
    W,
    integer,
    local_name,
)
from stetline.formats.docx.package.opening import linked_part, parsed, related
from stetline.formats.docx.package.saving import serialized
from stetline.formats.docx.styles.direct_format import DirectFormat
from stetline.formats.docx.styles.properties import HEADER_REFERENCES
from stetline.negotiation.merge.copies import TeamCopy
from stetline.negotiation.merge.edits import EditStep, StepKind
from stetline.redline.carry_over.copied_content import ContentCopier

_NOTE_REFERENCES = (W + "footnoteReference", W + "endnoteReference")


class BroughtContent:
    """Finish with one copy before starting on the next, which may need the same new style."""

    def __init__(self, output: EditedPackage, base: Document, copy: TeamCopy) -> None:
        self._output, self._redline = output, copy.redline
        self.runs: dict[Element, Element] = {}  # from the redline's to the merged file's
        self._shape_types = (f"{copy.index}_{number}" for number in count())
        self._headers: dict[Part | None, Part] = {
            theirs: output.copies[ours] for theirs, ours in copy.anchored.parts.items()
        }
        for part in filter(None, (related(output.main, k) for k in ("styles", "numbering"))):
            if part in output.trees:
                part.blob = serialized(output.trees[part])
        merged = replace(base, package=output.package, body=replace(base.body, part=output.main))
        old, new = shallow_copy(copy.diff.new), shallow_copy(copy.diff.old)
        old.document, new.document = copy.redline, merged
        # The copier takes content from a comparison's old version, and matches lists by its lines.
        lines = tuple(Line(theirs, ours, ()) for theirs, ours in copy.anchored.paragraphs)
        pairs = replace(copy.diff, old=old, new=new, stories=(StoryPair(None, None, "", lines),))
        self._copier = ContentCopier(
            pairs, output, DirectFormat(copy.redline), DirectFormat(merged)
        )

    def of(self, step: EditStep) -> list[Element]:
        """The step's element, and then the notes or the header that came with it."""
        source, target = step.parts[0], self._output.copies[step.parts[1]]
        if step.kind is StepKind.ADD_HEADER:
            return self._header(step.element, source)
        if step.kind in (StepKind.DELETE, StepKind.REMOVE):
            return [step.element.makeelement(step.element.tag, step.element.attrib)]
        if step.kind is StepKind.INSERT and step.element.tag == PARAGRAPH:
            own = step.element.iterchildren(PARAGRAPH_PROPERTIES)
            found = [make("p", *(self._copy(each, source, target) for each in own))]
            for section in found[0].iter(SECTION):  # The copier leaves its headers behind.
                for reference in step.element.iterfind(f"{PARAGRAPH_PROPERTIES}/{SECTION}/*"):
                    if reference.tag in HEADER_REFERENCES:
                        again, *header = self._header(reference, source)
                        section.insert(0, again)
                        found += header
            return found
        element = self._copy(step.element, source, target)
        notes = map(self._note, element.iter(*_NOTE_REFERENCES))
        return [element, *(note for note in notes if note is not None)]

    def finish(self) -> None:
        """Once the content is in its place."""
        self._copier.finish()

    def _copy(self, element: Element, source: Part, target: Part) -> Element:
        copy = self._copier.copy(element, source, target)
        for definition in copy.iter(V + "shapetype"):  # A watermark's, which the base may have too.
            name = definition.get("id", "")
            definition.set("id", own := f"{name}_{next(self._shape_types)}")
            for shape in copy.iterfind(f".//{V}shape"):
                if shape.get("type") == f"#{name}":
                    shape.set("type", f"#{own}")
        for theirs, ours in zip(element.iter(RUN), list(copy.iter(RUN)), strict=True):
            if all(each.tag == RUN_PROPERTIES for each in ours):  # It held a comment's anchor.
                discard(ours)
            else:
                self.runs[theirs] = ours
        return copy

    def _part(self, part: Part | None) -> Element | None:
        assert self._redline.package is not None
        own = (s.source for s in self._redline.stories if s.part is part and s.source is not None)
        source = next(own, None)
        if source is None:
            return parsed(self._redline.package, part, "text")
        return source.getroottree().getroot()

    def _note(self, reference: Element) -> Element | None:
        assert self._redline.body.part is not None
        kind = local_name(reference).removesuffix("Reference") + "s"
        source = related(self._redline.body.part, kind)
        if source is None or (notes := self._part(source)) is None:
            return None
        is_first = related(self._output.main, kind) is None
        target = self._output.single(kind)
        root, found = self._output.tree(target), None
        for note in notes:
            if is_first and note.get(W + "type", "normal") != "normal":  # a separator
                root.append(self._copier.copy(note, source, target))
            elif note.get(ID) == reference.get(ID):
                found = self._copy(note, source, target)
        key = str(max([0, *(integer(each.get(ID), 0) for each in root)]) + 1)
        reference.set(ID, key)
        if found is not None:
            found.set(ID, key)
            root.append(found)
        return found

    def _header(self, reference: Element, main: Part) -> list[Element]:
        """The reference, and then the header or footer if it is new to the file."""
        kind = local_name(reference).removesuffix("Reference")
        source, brought = linked_part(main, reference.get(R + "id")), []
        if source not in self._headers:
            self._headers[source] = target = self._output.blank(kind)
            brought.append(root := self._output.tree(target))
            if source is not None and (theirs := self._part(source)) is not None:
                root.extend(self._copy(block, source, target) for block in theirs)
        own = reference.makeelement(reference.tag, reference.attrib)
        own.set(R + "id", self._output.link(self._output.main, kind, self._headers[source]))
        return [own, *brought]


def copied_by_part(
    output: EditedPackage, document: Document
) -> dict[Part | None, dict[Element, Element]]:
    """From each element to its copy. Two headers with the same bytes share their elements."""
    roots = {s.part: s.source.getroottree() for s in document.stories if s.source is not None}
    return {
        part: dict(zip(root.iter(), output.tree(output.copies[part]).iter(), strict=True))
        for part, root in roots.items()
        if part is not None
    }

"""Removes the notes, comments, links and pictures that only removed content referred to."""

from lxml import etree

from stetline.document.package import Part
from stetline.formats.docx.edit.elements import ID, discard, remove_keeping_ranges
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import OFFICE, RUN, Element, R, W
from stetline.formats.docx.package.opening import related

_KINDS = ("footnote", "endnote", "comment")  # A note may hold a comment, and so comes first.
_LINK_IDS = etree.XPath("//@r:* | //@o:relid", namespaces={"r": R[1:-1], "o": OFFICE[1:-1]})
_BLOCKS = (W + "p", W + "tr", W + "tc")


class OrphanedParts:
    """Made before content is taken out of the parts that are being edited, and cleared after."""

    def __init__(self, output: EditedPackage) -> None:
        self._output = output
        self._referred: dict[str, set[str | None]] = {kind: set() for kind in _KINDS}
        self._links: dict[Part, set[str]] = {}
        self._controls: list[Element] = []
        for part in output.trees:
            self._watch(part)

    def _watch(self, part: Part) -> Element:
        root = self._output.tree(part)
        if part not in self._links:
            self._links[part] = _link_ids(root)
            self._controls += filter(_holds_blocks, root.iter(W + "sdt"))
            for kind, keys in self._referred.items():
                keys.update(each.get(ID) for each in root.iter(f"{W}{kind}Reference"))
        return root

    def clear(self) -> None:
        for control in self._controls:
            if not _holds_blocks(control):  # Word would fill it with a prompt.
                remove_keeping_ranges(control)
        for kind in _KINDS:
            self._clear_notes(kind)
        for part, before in self._links.items():
            self._output.unlink(part, before - _link_ids(self._output.tree(part)))

    def _clear_notes(self, kind: str) -> None:
        roots = list(self._output.trees.values())
        gone = self._referred[kind] - {
            each.get(ID) for root in roots for each in root.iter(f"{W}{kind}Reference")
        }
        if gone and (part := related(self._output.main, kind + "s")):
            tags = (W + kind, f"{W}{kind}RangeStart", f"{W}{kind}RangeEnd")
            for root in (self._watch(part), *roots):
                for element in [each for each in root.iter(*tags) if each.get(ID) in gone]:
                    discard(element)


def _holds_blocks(control: Element) -> bool:
    """As against runs, which may have paragraphs in their text boxes."""
    first = next(control.iter(*_BLOCKS, RUN), None)
    return first is not None and first.tag != RUN


def _link_ids(root: Element) -> set[str]:
    found = _LINK_IDS(root)
    assert isinstance(found, list)
    return set(map(str, found))

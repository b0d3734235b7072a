"""Traits from what lies round and between the runs: controls, and markup that is not read."""

from collections import defaultdict
from functools import cache

from stetline.document.formatting import Traits
from stetline.document.package import Package
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    PARAGRAPH,
    RUN,
    TEXT,
    Element,
    R,
    W,
    child,
    chosen,
    tag_of,
)
from stetline.formats.docx.read.tracking import KINDS, TrackedView
from stetline.formats.docx.styles.colours import Palette
from stetline.formats.docx.traits.any_properties import foreign_name, layer_of, name_of, traits_of
from stetline.formats.docx.traits.harmless import HARMLESS_NAMES, is_harmless_attribute
from stetline.formats.docx.traits.stored_values import StoredValues

_READ = """p r t pPr rPr tbl tblPr tblPrEx tblGrid tr trPr tc tcPr body sectPr background footnote
    endnote hyperlink fldSimple fldChar instrText delInstrText delText sdt sdtPr sdtContent tab
    ptab br cr sym noBreakHyphen softHyphen pgNum drawing pict object contentPart altChunk subDoc
    footnoteReference endnoteReference footnoteRef endnoteRef separator continuationSeparator ruby
    rubyBase rt oMath oMathPara AlternateContent"""
READ = frozenset(_READ.split())
# Their children are blocks, rows or cells. Those of a paragraph are checked as it is read.
_HOLDERS = "tbl tr tc body footnote endnote sdtContent customXml txbxContent hdr ftr document"
HOLDERS = tuple(W + name for name in _HOLDERS.split())
# The attributes that are read, or that only say how the file is stored.
_READ_ATTRIBUTES = """@space @author @date @dateUtc @conformance fldChar@fldCharType fldSimple@instr
    fldChar@fldLock fldSimple@fldLock hyperlink@anchor sym@font sym@char footnote@type
    endnote@type br@type footnoteReference@customMarkFollows endnoteReference@customMarkFollows"""
READ_ATTRIBUTES = frozenset(_READ_ATTRIBUTES.split())
SKIPPED = frozenset(W + name for name in ("background", "object", "sectPr"))


class Surroundings:
    def __init__(self, package: Package, palette: Palette, tracking: TrackedView) -> None:
        self._palette, self._tracking = palette, tracking
        self.of_run: dict[Element, Traits] = {}
        self.of_paragraph: defaultdict[Element, list[tuple[str, str]]] = defaultdict(list)
        self.elsewhere: list[tuple[str, str]] = []
        self._checked: set[Element] = set()
        self.values = StoredValues(package)

    def record(self, root: Element) -> None:
        for holder in root.iter(*HOLDERS):
            for element in holder:
                self.check(element)
        for control in root.iter(W + "sdt"):
            self._surround(control, self._control(control))
        for alternatives in root.iter(ALTERNATE_CONTENT):
            shown = _words(chosen(alternatives))
            if others := " ".join(w for w in map(_words, alternatives) if w != shown):
                self._place(alternatives, "p.alternative", others)

    def check(self, element: Element) -> None:
        """Notes the element if nothing reads it, or else any such attribute of it."""
        if (unread := _unread(tag_of(element), *element.keys())) and element not in self._checked:
            self._checked.add(element)
            for key, attribute in unread:
                self._note(element, key, attribute)

    def _note(self, element: Element, key: str, attribute: str) -> None:
        if attribute:
            stated = element.get(attribute, "")
        else:
            own = [element] if self._holds_text(element) else element.iter()
            stated = " ".join(w for e in own for w in (*e.values(), e.text or "") if w.strip())
        if stated in ("0", "false", "none") and attribute:
            return
        if element.tag != PARAGRAPH and self._holds_text(element):
            self._surround(element, frozenset({(f"r.{key}", stated or "1")}))
        else:
            self._place(element, f"p.{key}", stated or "1")

    def _holds_text(self, element: Element) -> bool:
        return element.tag != TEXT and next(element.iter(TEXT), None) is not None

    def _surround(self, element: Element, traits: Traits) -> None:
        for run in element.iter(RUN) if traits else ():
            self.of_run[run] = self.of_run.get(run, frozenset()) | traits

    def _place(self, element: Element, key: str, stated: str) -> None:
        if self._tracking.is_dropped(element):
            return
        holder = element if element.tag == PARAGRAPH else None
        if holder is None:
            holder = next(element.iterancestors(PARAGRAPH), None)
        (self.elsewhere if holder is None else self.of_paragraph[holder]).append((key, stated))

    def _control(self, control: Element) -> Traits:
        properties = child(control, W + "sdtPr")
        found = traits_of(layer_of(properties, "sdt", self._palette))
        if (value := self.values.replacing(properties, _words(control))) is not None:
            found |= {("sdt.value", value)}
        return found


@cache
def _unread(tag: str, *attributes: str) -> tuple[tuple[str, str], ...]:
    """A key for each attribute that nothing reads; or, with no attribute, for the element."""
    name = tag.rpartition("}")[2]
    if name in HARMLESS_NAMES or tag in KINDS or tag in SKIPPED:
        return ()
    if name not in READ or not (tag.startswith(W) or name.startswith(("oMath", "Alternate"))):
        return ((name_of(tag), ""),)
    return tuple(
        (f"{name}.{foreign_name(attribute) or own}", attribute)
        for attribute in attributes
        if not is_harmless_attribute(name, own := attribute.rpartition("}")[2])
        and READ_ATTRIBUTES.isdisjoint((f"@{own}", f"{name}@{own}"))
        and not attribute.startswith(R)
    )


def _words(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter(TEXT))

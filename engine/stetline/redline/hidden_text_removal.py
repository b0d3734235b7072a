"""Takes out of one version the hidden text that the other lacks, before a redline is written.

Paragraph marks, tabs and cells stay, empty and hidden as they were, since they say nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from stetline.comparison.comparing import compare_documents
from stetline.comparison.hidden import hidden_in_one, hidden_spans
from stetline.comparison.result import Diff
from stetline.document.model import OBJECT, Document, Paragraph, Span
from stetline.document.readable import counted
from stetline.formats.docx.edit.elements import copy_to_fallbacks, discard, replace_by, roots_of
from stetline.formats.docx.edit.orphaned_parts import OrphanedParts
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.whole_fields import WholeField, fields_in
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    SPACE,
    TEXT_BOXES,
    Element,
    M,
    W,
    child,
    is_on,
)
from stetline.formats.docx.package.opening import WordPackage
from stetline.formats.docx.read.fields import PAGE_NUMBERS, code_words
from stetline.formats.docx.read.runs import BREAKS, CODE_TEXTS, TEXTS
from stetline.formats.docx.styles.definitions import NO_TABLE
from stetline.formats.docx.styles.effective import styles_of
from stetline.redline.preparing import reread
from stetline.redline.write.content_controls import CONTROL

_SPACING = BREAKS | {W + "tab", W + "ptab"}
_WRAPPERS = (W + "hyperlink", W + "fldSimple", W + "smartTag", W + "customXml", CONTROL)
_RESULT_NOT_READ = PAGE_NUMBERS | {"FORMCHECKBOX", "FORMDROPDOWN"}
_FIELD_STARTS = (W + "fldChar", W + "fldSimple")
_ANCHORS = ("{*}bookmarkStart", "{*}bookmarkEnd", "{*}commentRangeStart", "{*}commentRangeEnd")


class RemovedHiddenText(NamedTuple):
    words: int = 0
    objects: int = 0  # pictures, notes, text boxes, equations and fields

    def __str__(self) -> str:
        counts = ((self.words, "hidden word"), (self.objects, "hidden object"))
        return " and ".join(counted(count, noun) for count, noun in counts if count)


def without_hidden(diff: Diff, *, original: bool = True) -> tuple[Diff, RemovedHiddenText]:
    """Both versions must be Word files that hold no tracked changes."""
    words = objects = 0
    while True:  # Compared afresh, more hidden words may turn out to have no counterpart.
        old, new = diff.old.document, diff.new.document
        remover = _HiddenTextRemover(*((old, new) if original else (new, old)))
        shorter = remover.cut(hidden_in_one(diff, original=original))
        if shorter is None:
            return diff, RemovedHiddenText(words, objects)
        words, objects = words + remover.words, objects + remover.objects
        old, new = (shorter, new) if original else (old, shorter)
        diff = compare_documents(old, new, ignoring=diff.ignoring, quoting=False)


def shown_text(document: Document) -> list[str]:
    """Each paragraph that shows anything, less its hidden text."""
    hidden = {p: {span.start for span in spans} for p, spans in hidden_spans(document).items()}
    texts = (
        "".join(
            p.text[s.start : s.end]
            for s in p.spans
            if s.start not in hidden.get(p, ()) and not _is_stored_result(s, p)
        )
        for p in document.paragraphs
    )
    return list(filter(None, texts))


def _is_stored_result(span: Span, paragraph: Paragraph) -> bool:
    """Whether it is text that a page number field stores, which follows the number's own span."""
    if span.source is None or span.source.tag not in _FIELD_STARTS:
        return False
    return span.inline is None and any(s.inline for s in paragraph.spans if s.source is span.source)


class _HiddenTextRemover:
    def __init__(self, document: Document, other: Document) -> None:
        assert document.package is not None
        assert document.body.part is not None
        self._document, self._other, self._package = document, other, document.package
        self._styles = styles_of(WordPackage(document.package, document.body.part), accept=True)
        self._cuts: defaultdict[Element, list[tuple[int, int]]] = defaultdict(list)  # in texts
        self._whole: dict[Element, None] = {}
        self.words = self.objects = 0

    def cut(self, hidden: Mapping[Paragraph, list[Span]]) -> Document | None:
        """The document without these spans and its hidden fields. None if that is no change."""
        for paragraph, spans in hidden.items():
            self._plan(paragraph, spans)
        if self._may_hide:
            for root in roots_of(self._document):
                self._plan_fields(root)
                self._plan_equations(root)
        return self._shortened() if self._cuts or self._whole else None

    def _plan(self, paragraph: Paragraph, spans: list[Span]) -> None:
        if not any(paragraph.text[span.start : span.end].strip() for span in spans):
            return
        text, reached = "", 0
        for span in spans:
            source = span.source
            if source is None or source.tag in _SPACING or _is_stored_result(span, paragraph):
                continue
            if source.tag in TEXTS or source.tag in CODE_TEXTS:
                origin = paragraph.spans_within(span.start, span.end)[0].start
                self._cuts[source].append((span.start - origin, span.end - origin))
            else:
                self._whole[source] = None
                self.objects += span.inline is not None
            text += " " * (span.start > reached) + paragraph.text[span.start : span.end]
            reached = span.end
        self.words += len(text.replace(OBJECT, " ").split())

    @cached_property
    def _may_hide(self) -> bool:
        holders = (*roots_of(self._document), *self._styles.definitions.values())
        return any(is_on(switch) for each in holders for switch in each.iter(W + "vanish"))

    @cached_property
    def _other_codes(self) -> set[str]:
        return {_tidy(f.code) for root in roots_of(self._other) for f in fields_in(root)}

    def _plan_fields(self, root: Element) -> None:
        """A code, such as a link's address or an index entry, goes with all that it showed."""
        for field in fields_in(root):
            if field.nodes[0] in self._whole or self._loses_result(field):
                self._whole |= dict.fromkeys((*field.nodes, *field.result))
            elif not field.result and self._is_hidden_code(field):
                self._whole |= dict.fromkeys(field.nodes)
                self.objects += 1
            else:
                self._plan_stored_result(field)

    def _plan_stored_result(self, field: WholeField) -> None:
        """Word shows a page number or a form's answer in place of it, so no span leads to it."""
        if _name(field) in _RESULT_NOT_READ:
            for text in filter(self._is_hidden, field.result):
                if (text.text or "").strip() and text.text not in self._other_results:
                    self._whole[text] = None
                    self.words += len((text.text or "").split())

    @cached_property
    def _other_results(self) -> set[str | None]:
        fields = (field for root in roots_of(self._other) for field in fields_in(root))
        return {text.text for f in fields if _name(f) in _RESULT_NOT_READ for text in f.result}

    def _loses_result(self, field: WholeField) -> bool:
        cut = sum(end - start for e in field.result for start, end in self._cuts.get(e, ()))
        return cut > 0 and cut == sum(len(e.text or "") for e in field.result)

    def _is_hidden_code(self, field: WholeField) -> bool:
        return all(map(self._is_hidden, field.nodes)) and _tidy(field.code) not in self._other_codes

    def _is_hidden(self, node: Element) -> bool:
        paragraph = next(node.iterancestors(PARAGRAPH), None)
        inherited = self._styles.paragraph(child(paragraph, PARAGRAPH_PROPERTIES), NO_TABLE).text
        own = child(node.getparent(), RUN_PROPERTIES)
        return self._styles.characters(own, inherited).format.hidden

    def _plan_equations(self, root: Element) -> None:
        hidden = list(_hidden_terms(root))
        if hidden:
            roots = roots_of(self._other)
            theirs = {e.text for each in roots for e in each.iter(M + "t")}
            alone = [term for term in hidden if term.findtext(M + "t") not in theirs]
            self.words += sum(len("".join(term.itertext()).split()) for term in alone)
            self._whole |= dict.fromkeys(alone)

    def _shortened(self) -> Document:
        output = EditedPackage(self._package)
        copies = output.copied_elements(self._document)
        orphans = OrphanedParts(output)
        changed = [copies[source] for source in (*self._cuts, *self._whole)]
        around = _innermost_first(changed, (*_WRAPPERS, ALTERNATE_CONTENT, RUN))
        for source, extents in self._cuts.items():
            text = source.text or ""
            for start, end in reversed(extents):
                text = text[:start] + text[end:]
            copies[source].text = text
            copies[source].set(SPACE, "preserve")
            if not text:
                discard(copies[source])
        for source in self._whole:
            replace_by(copies[source], _anchors_of(copies[source]))
        for holder in around:
            _tidy_up(holder)
        orphans.clear()
        return reread(output.finished(), self._document)


def _name(field: WholeField) -> str:
    return "".join(code_words(field.code)[:1]).upper()


def _tidy(code: str) -> str:
    return " ".join(code.split())


def _hidden_terms(root: Element) -> Iterator[Element]:
    for term in root.iter(M + "r"):
        if is_on(child(child(term, RUN_PROPERTIES), W + "vanish")):
            yield term


def _innermost_first(elements: list[Element], tags: tuple[str, ...]) -> list[Element]:
    holders = {holder for element in elements for holder in element.iterancestors(*tags)}
    return sorted(holders, key=lambda holder: -sum(1 for _ in holder.iterancestors()))


def _anchors_of(element: Element) -> list[Element]:
    """The other end of a bookmark may lie outside what goes."""
    in_run = next(element.iter(*TEXT_BOXES), None) is not None
    return [] if in_run else list(element.iter(*_ANCHORS))


def _tidy_up(holder: Element) -> None:
    """An emptied link still holds its address, and a control its title and choices."""
    if holder.tag == ALTERNATE_CONTENT:
        if next(holder.iter(*TEXT_BOXES), None) is not None:
            copy_to_fallbacks(holder)
    elif holder.tag == RUN:
        if all(element.tag == RUN_PROPERTIES for element in holder):
            discard(holder)
    elif all(e.tag in _SPACING or e.tag == RUN_PROPERTIES for run in holder.iter(RUN) for e in run):
        content = child(holder, W + "sdtContent") if holder.tag == CONTROL else holder
        inner = () if content is None else content
        replace_by(holder, (e for e in inner if not str(e.tag).endswith("Pr")))

"""Turns a Word redline into a copy for LibreOffice, whose marks are plain colours and lines."""

import re
from collections import defaultdict
from copy import deepcopy
from typing import NamedTuple

from stetline.comparison.display.marks import is_blank, made_visible
from stetline.comparison.result import Diff, Op
from stetline.document.model import NOTES, Inline, InlineKind
from stetline.export.rendered import cleaning, numbers, pictures
from stetline.export.rendered.checking import SoughtText
from stetline.export.rendered.inks import SMALLEST, make_room, paint, painted_run, sign
from stetline.export.rendered.pieces import EDITS, ReadRedline, RedlinePiece, change_of, reformatted
from stetline.formats.docx.edit.elements import (
    discard,
    isolate,
    make,
    properties_of,
    run_content,
    run_like,
    text_element,
)
from stetline.formats.docx.markup import (
    PARAGRAPH,
    RUN,
    RUN_PROPERTIES,
    SPACE,
    Element,
    M,
    W,
    child,
    value,
)
from stetline.formats.docx.read.objects import UNREAD
from stetline.formats.docx.read.runs import CODE_TEXTS, TEXTS
from stetline.formats.docx.styles.definitions import NO_TABLE
from stetline.formats.docx.styles.symbols import FONTS
from stetline.formats.libreoffice import NotRendered

_DEEDS = {
    Op.DELETE: "deleted",
    Op.INSERT: "inserted",
    Op.MOVED_FROM: "moved",
    Op.MOVED_TO: "moved",
    Op.FORMAT: "reformatted",
}
_FIELDS = (W + "fldChar", W + "fldSimple")
_NUMERALS = re.compile(r"\\\*\s*(?:roman|alphabetic)\b", re.IGNORECASE)


class PrintCopy(NamedTuple):
    data: bytes
    texts: list[SoughtText]
    unshown: set[int]  # the changes that its pages cannot show, or not in full


def print_copy(redline: ReadRedline, diff: Diff) -> PrintCopy:
    return _PrintCopyMaker(redline, diff).made()


class _PrintCopyMaker:
    def __init__(self, redline: ReadRedline, diff: Diff) -> None:
        self._redline, self._diff = redline, diff
        self._texts: list[SoughtText] = []
        self._painted: set[int | None] = set()
        self._unshown: set[int | None] = set()
        self._links = defaultdict[int | None, set[str]](set)  # the addresses in each change
        self._shown: dict[Element, list[RedlinePiece]] = {}
        self._reformatted = set(reformatted(redline, diff))
        self._right_to_left = {
            element
            for read in (*redline.old, *redline.new)
            if any(key == "p.bidi" for key, _ in read.paragraph.traits)
            for element in (read.first, read.last)
        }
        self._flagged = set(self._reformatted)  # paragraphs that get an amber pilcrow

    def made(self) -> PrintCopy:
        redline, output = self._redline, self._redline.output
        roots = cleaning.story_roots(output)
        for root in roots:
            self._choose(root)
        for root in roots:
            cleaning.keep_only(root, self._shown)
        for element, number, op in numbers.type_numbers(redline):
            self._expect(element, [(number, op)])
        for root in roots:
            self._paint_story(root)
            cleaning.drop_hidden_rows(root)
        styles = redline.styles.definitions.items()
        links = {key for key, each in styles if (value(each, "name") or "").lower() == "hyperlink"}
        for read in (*redline.old, *redline.new):
            if read.paragraph.format.style.lower().startswith("toc "):
                cleaning.plain_contents_line(read.last, links)
            if read.is_hidden and read.paragraph.mark and read.paragraph.mark.format.hidden:
                cleaning.drop_emptied(read.last)
        cleaning.make_plain(output)
        pictures.bare_pictures(output)
        numbers.order_notes(output)
        unshown = {
            index
            for index, change in enumerate(self._diff.changes)
            # A page shows neither what a format or a link was, nor where words have gone.
            if change.kind in ("format", "move")
            or index in self._unshown
            or len(self._links[index]) > 1
            or index not in self._painted
        }
        return PrintCopy(output.data(), self._texts, unshown)

    def _choose(self, root: Element) -> None:
        """A deleted floating object is left out, since it would lie over the one in its place."""
        left_out: set[Element] = set()
        for element in root.iter():
            if element.tag in UNREAD:
                raise NotRendered("a passage is imported from another file")
            for piece in self._redline.pieces.get(element, ()):
                if piece.is_hidden or not left_out.isdisjoint(
                    element.iterancestors() if left_out else ()
                ):
                    if piece.op is not Op.EQUAL:
                        self._unshown.add(piece.change)
                        self._flagged.add(_paragraph_of(element))
                    if piece.span.inline:
                        left_out.add(element)
                    continue
                self._shown.setdefault(element, []).append(piece)
                if piece.span.inline and not piece.op.in_new and _floats(element):
                    left_out.add(element)

    def _paint_story(self, root: Element) -> None:
        held = defaultdict[Element, list[Element]](list)
        for element in root.iter():
            if element in self._shown:
                held[_paragraph_of(element)].append(element)
        for paragraph in list(root.iter(PARAGRAPH)):
            if root in paragraph.iterancestors():  # It may have gone with a floating object.
                self._paint_paragraph(paragraph, held[paragraph])
        for mark in [e for e in root.iter(W + "fldChar") if e in self._shown]:
            discard(mark)

    def _paint_paragraph(self, paragraph: Element, elements: list[Element]) -> None:
        pieces = [(element, piece) for element in elements for piece in self._shown[element]]
        worded = {(p.change, p.op) for _, p in pieces if not is_blank(p.text)}
        words: list[tuple[str, Op]] = []
        changes: set[int | None] = set()
        for element, piece in pieces:
            self._painted.add(piece.change)
            changes.add(piece.change)
            if piece.span.link:
                self._links[piece.change].add(piece.span.link)
            is_bare = piece.op is not Op.EQUAL and (piece.change, piece.op) not in worded
            text = self._paint_piece(element, piece, is_bare)
            if text is None:
                self._expect(paragraph, words, changes)
                words = []
            else:
                words.append((text, piece.op))
        self._expect(paragraph, words, changes)
        ops = {piece.op for _, piece in pieces if not is_blank(piece.text)}
        marks = [e for e in paragraph.iterfind(f"{W}pPr/{RUN_PROPERTIES}/*") if e.tag in EDITS]
        signs = {EDITS[str(mark.tag)]: change_of(mark) for mark in marks}
        if (
            any(
                op.in_old != other.in_old or op.in_new != other.in_new
                for op in ops
                for other in signs
            )
            or not ops
        ):
            self._painted.update(signs.values())
        else:  # Its words show that the whole paragraph came or went.
            signs = {}
        if paragraph in self._flagged and Op.FORMAT not in ops:
            signs[Op.FORMAT] = None
        if signs or any(piece.op is not Op.EQUAL for _, piece in pieces):
            style = self._redline.styles.paragraph(child(paragraph, W + "pPr"), NO_TABLE)
            make_room(paragraph, style.traits)
        for op, change in signs.items():
            paragraph.append(sign("¶", op))
            self._expect(paragraph, [("¶", op)], {change})

    def _paint_piece(self, element: Element, piece: RedlinePiece, is_bare: bool) -> str | None:
        """Its text, or None for what the check is to pass over. `is_bare` is for mere spaces."""
        inline, op, form = piece.span.inline, piece.op, piece.span.format
        if inline and inline.kind not in (*NOTES, InlineKind.PAGE_NUMBER):
            if element.tag not in _FIELDS:
                self._paint_object(element, piece, inline)
                return None
            self._unshown.add(piece.change)
            if op is Op.EQUAL:
                raise NotRendered(f"LibreOffice cannot set a field of this kind: {inline.kind}")
        run = _own_run(element)
        paint(properties_of(run), op, form.size or SMALLEST)
        if inline and inline.kind in NOTES and not op.in_new:
            numbers.keep_old_number(element, inline.label)
        text = piece.text if op is Op.EQUAL else made_visible(piece.text, is_bare)
        if element.tag in _FIELDS:  # Word shows something else than what the field stores.
            is_page = inline and inline.kind is InlineKind.PAGE_NUMBER
            run.extend([] if is_page else run_content(f"[{inline.kind}]" if inline else text))
            if inline and is_page:
                _page_field(run, inline.fingerprint, piece.span.field_code)
        elif element.tag in TEXTS | CODE_TEXTS:
            if text != piece.text:
                element.text = text
                element.set(SPACE, "preserve")
        elif is_bare:
            element.addprevious(text_element(text))
            return text if element.tag == W + "softHyphen" else None
        elif element.tag not in (W + "softHyphen", W + "noBreakHyphen"):
            return None
        is_ruby = next(element.iterancestors(W + "ruby"), None) is not None
        return None if inline or is_ruby or form.font.lower() in FONTS else text

    def _paint_object(self, element: Element, piece: RedlinePiece, inline: Inline) -> None:
        paragraph, op = _paragraph_of(element), piece.op
        if op is Op.EQUAL:
            terms = element.iter(M + "t") if inline.kind is InlineKind.EQUATION else ()
            letters = "".join(term.text or "" for term in terms)
            self._expect(paragraph, [(letter, op) for letter in letters], is_loose=True)
            return
        self._unshown.add(piece.change)
        holder = element if inline.kind is InlineKind.EQUATION else _own_run(element)
        if element.getparent() is holder:
            isolate(element, holder)
        label = f"[{_DEEDS[op]} {inline.kind}"
        if _floats(element):
            holder.addprevious(sign(f"{label}]", op))
            if not op.in_new:
                discard(element)
        else:
            holder.addprevious(sign(f"{label}: ", op))
            holder.addnext(sign("]", op))
        self._expect(paragraph, [(label, op)], {piece.change}, is_label=True)

    def _expect(
        self,
        paragraph: Element,
        words: list[tuple[str, Op]],
        changes: set[int | None] | None = None,
        **flags: bool,
    ) -> None:
        if words:
            root = paragraph.getroottree().getroot()
            flags.setdefault("is_loose", paragraph in self._right_to_left)
            self._texts.append(
                SoughtText(
                    words,
                    frozenset(each for each in changes or () if each is not None),
                    is_reformatted=paragraph in self._reformatted,
                    repeats=root in self._redline.headers,
                    is_optional=root in self._redline.optional,
                    **flags,
                )
            )


def _paragraph_of(element: Element) -> Element:
    return next(element.iterancestors(PARAGRAPH), element)


def _floats(element: Element) -> bool:
    frame = next(element.iter("{*}anchor", "{*}inline"), None)
    if frame is not None and not any(True for _ in frame.iterancestors(W + "pict")):
        return str(frame.tag).endswith("anchor")
    styles = (shape.get("style", "") for shape in element)
    return any("position:absolute" in style.replace(" ", "") for style in styles)


def _own_run(element: Element) -> Element:
    """The run that is to show it. A field gets a new one, since its own marks are to go."""
    run = next(element.iterancestors(RUN, PARAGRAPH), None)
    if element.tag == W + "fldSimple" or run is None or run.tag != RUN:
        like = element.find(f".//{RUN}/{RUN_PROPERTIES}")
        element.addprevious(own := painted_run("", Op.EQUAL, like))
        own.extend([] if element.tag in _FIELDS else [element])
        return own
    if element.tag in _FIELDS:
        isolate(element, run)
        run.addprevious(own := run_like(run))
        return own
    return run


def _page_field(run: Element, name: str, code: str) -> None:
    """Makes the empty run the start of a field."""
    steps = (
        text_element(" ".join([name, *_NUMERALS.findall(code)]), "instrText"),
        make("fldChar", fldCharType="separate"),
        text_element("1"),
        make("fldChar", fldCharType="end"),
    )
    for step in reversed(steps):
        run.addnext(later := deepcopy(run))
        later.append(step)
    run.append(make("fldChar", fldCharType="begin"))

"""The self-check: a redline is read back from its bytes, accepted and then rejected.

It goes through the reader that read the inputs, and shares nothing with the writer but the
spelling of properties.
"""

import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby, zip_longest

from stetline.comparison.formatting.remaining import remaining_differences
from stetline.comparison.options import NOTHING, Ignoring
from stetline.comparison.prepare.version import as_read
from stetline.document.model import (
    NOTES,
    OBJECT,
    Block,
    Document,
    Inline,
    Paragraph,
    Section,
    Span,
    Stated,
    Story,
    Table,
    paragraphs_in,
)
from stetline.formats.docx.markup import OFF, Element, W, child, tag_of
from stetline.formats.docx.read.fields import FIELD_MARK
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.direct_format import DirectFormat
from stetline.formats.docx.styles.properties import stated_by

_STAND_INS = (FIELD_MARK, W + "fldSimple")  # show a value that has no run of its own

Found = tuple[Paragraph | None, str]  # where in the input, and what differs


class SelfCheck:
    """One version, held against the redline as it reads once accepted or rejected."""

    def __init__(self, wanted: Document, got: Document, accept: bool, ignoring: Ignoring) -> None:
        self._documents = wanted, got
        self.allowed: Counter[str] = Counter()
        # Whatever else differs: Word has no mark for a list's definition or the default font.
        self.untrackable: list[Found] = []
        self._ignoring = NOTHING if accept else ignoring
        self._formats = DirectFormat(wanted), DirectFormat(got)
        self._direct = [_direct(each) for each in self._formats]
        self._whole = [_whole(each) for each in self._formats]
        self._in_force = TrackedView(accept).in_force
        self._last: Paragraph | None = None
        self.faults = list(self._blocks(wanted.body.blocks, got.body.blocks))
        if not self.faults:
            self.faults = list(self._sections(wanted.sections, got.sections))
        if accept:
            self.faults += self.untrackable

    def seek_the_rest(self) -> None:
        """Add to `untrackable` what differs beyond the text and its direct formatting."""
        if not self.faults:
            rest = remaining_differences(*self._documents, self._ignoring)
            self.untrackable += (each[:2] for each in sorted(rest, key=lambda e: not e.weighty))

    def _blocks(self, wanted: Sequence[Block], got: Sequence[Block]) -> Iterator[Found]:
        # Word keeps a paragraph after a closing table.
        if wanted and isinstance(wanted[-1], Table) and _is_one_empty(got[len(wanted) :]):
            got = got[:-1]
        for a, b in zip_longest(wanted, got):
            if isinstance(a, Paragraph) and isinstance(b, Paragraph):
                self._last = a
                faults = list(self._paragraph(a, b))
            elif isinstance(a, Table) and isinstance(b, Table):
                faults = list(self._table(a, b))
            else:
                faults = [(next(paragraphs_in([a])) if a else self._last, "paragraphs")]
            if faults:  # Past one fault, everything may be out of step.
                yield faults[0]
                return

    def _table(self, wanted: Table, got: Table) -> Iterator[Found]:
        first = self._last = next(paragraphs_in([wanted]))
        if _shape(wanted) != _shape(got):
            yield first, "table’s rows and cells"
            return
        yield from self._properties(wanted.source, got.source, "table’s formatting")
        for x, y in zip(wanted.rows, got.rows, strict=True):
            yield from self._properties(x.source, y.source, "row’s formatting")
            for a, b in zip(x.cells, y.cells, strict=True):
                yield from self._blocks(a.blocks, b.blocks)
                yield from self._properties(a.source, b.source, "cell’s formatting")

    def _properties(
        self, wanted: Element | None, got: Element | None, what: str
    ) -> Iterator[Found]:
        if wanted is not None and got is not None:
            own = (child(each, tag_of(each) + "Pr") for each in (wanted, got))
            yield from self._formatting(self._differ(*own), what)

    def _differ(self, wanted: Element | None, got: Element | None) -> bool:
        before, after = self._formats
        return before.settings_of(_settings(wanted)) != after.settings_of(
            _settings(self._in_force(got))
        )

    def _formatting(self, differs: bool, what: str) -> Iterator[Found]:
        if differs and self._ignoring.formatting:
            self.allowed["formatting"] += 1
        elif differs:
            yield self._last, what

    def _paragraph(self, wanted: Paragraph, got: Paragraph) -> Iterator[Found]:
        if wanted.text != got.text and self._text(wanted) != self._text(got):
            yield wanted, "text"
            return
        if wanted.text != got.text:
            self._count_allowed(wanted.text, got.text)
        # Most paragraphs are alike in every way, which one pass shows.
        alike = not self._unlike(wanted, got, *self._whole)
        if not alike and self._unlike(wanted, got, _link, _link):
            yield wanted, "link addresses"
        before, after = (each.settings_of for each in self._formats)
        restyled = not alike and self._unlike(wanted, got, *self._direct)
        restyled |= [*map(before, wanted.stated)] != [*map(after, got.stated)]
        yield from self._formatting(restyled, "formatting")
        if wanted.number != got.number:
            self.untrackable.append((wanted, "automatic number"))
        if OBJECT in wanted.text or OBJECT in got.text:
            yield from self._inlines(wanted, got)

    def _inlines(self, wanted: Paragraph, got: Paragraph) -> Iterator[Found]:
        if self._ignoring.notes:
            own = wanted.inlines, got.inlines
            before, after = (
                Counter(_words(i.stories) for i in each if i.kind in NOTES) for each in own
            )
            self.allowed["notes"] += max((before - after).total(), (after - before).total())
        compared = (
            [(s.inline, s.source) for s in each.spans if s.inline and not self._skips(s.inline)]
            for each in (wanted, got)
        )
        for (a, source), (b, _) in zip(*compared, strict=True):
            if (a.kind, a.fingerprint, len(a.stories)) != (b.kind, b.fingerprint, len(b.stories)):
                yield wanted, str(a.kind)
            elif a.kind in NOTES and a.label != b.label and not _has_custom_mark(source):
                self.untrackable.append((wanted, "note number"))
            for x, y in zip(a.stories, b.stories, strict=False):
                yield from self._blocks(x.blocks, y.blocks)

    def _skips(self, inline: Inline | None) -> bool:
        return self._ignoring.notes and inline is not None and inline.kind in NOTES

    def _sections(self, wanted: Sequence[Section], got: Sequence[Section]) -> Iterator[Found]:
        if len(wanted) != len(got):
            yield None, "number of sections"
        seen = set()
        for a, b in zip(wanted, got, strict=False):
            self._last = a.last_paragraph
            yield from self._formatting(self._differ(a.source, b.source), "page layout")
            if "even" in {*a.slots} ^ {*b.slots} and not self._ignoring.headers_and_footers:
                self.untrackable.append((None, "headers of even pages"))
            before, after = _headers_footers(a), _headers_footers(b)
            for key in before | after:
                x, y = before.get(key), after.get(key)
                if (x, y) not in seen:
                    seen.add((x, y))
                    yield from self._header_footer(x, y)

    def _header_footer(self, wanted: Story | None, got: Story | None) -> Iterator[Found]:
        if self._ignoring.headers_and_footers:
            before, after = (_words([story] if story else []) for story in (wanted, got))
            self.allowed["headers and footers"] += before != after
        elif wanted and got:
            yield from self._blocks(wanted.blocks, got.blocks)
        else:
            yield (next(paragraphs_in(wanted.blocks)) if wanted else None), "headers or footers"

    def _text(self, paragraph: Paragraph) -> str:
        return "".join(self._spelt(paragraph, span) for span in paragraph.spans)

    def _spelt(self, paragraph: Paragraph, span: Span) -> str:
        """A span's text, less what is ignored."""
        text = "" if self._skips(span.inline) else paragraph.text[span.start : span.end]
        if self._ignoring.case:
            text = unicodedata.normalize("NFD", as_read(text)).casefold()
        return "".join(text.split()) if self._ignoring.white_space else text

    def _unlike(self, wanted: Paragraph, got: Paragraph, *keys: Callable[[Span], Hashable]) -> bool:
        """Whether some letter has another key in the one than in the other."""
        sides = zip((wanted, got), keys, strict=True)
        if wanted.text == got.text:
            a, b = ([(k, next(s).start) for k, s in groupby(p.spans, key)] for p, key in sides)
            return a != b
        x, y = ([key(s) for s in p.spans for _ in self._spelt(p, s)] for p, key in sides)
        return x != y

    def _count_allowed(self, wanted: str, got: str) -> None:
        texts = [text.replace(OBJECT, "") for text in (wanted, got)]
        words = (re.findall(r"\w+", text) for text in texts)
        gaps = (
            re.split(r"\S", unicodedata.normalize("NFD", as_read(text)).casefold())
            for text in texts
        )
        self.allowed["case"] += sum(map(operator.ne, *words))
        self.allowed["white space"] += sum(map(operator.ne, *gaps))


def _is_one_empty(blocks: Sequence[Block]) -> bool:
    return len(blocks) == 1 and isinstance(blocks[0], Paragraph) and not blocks[0].text


def _settings(properties: Element | None) -> Stated:
    """A merge has two spellings, and is held against the other with the table's shape."""
    return tuple(each for each in stated_by(properties) if each[0] != W + "vMerge")


def _shape(table: Table) -> list[object]:
    return [
        (row.skipped_columns, [(cell.columns, cell.continues_above) for cell in row.cells])
        for row in table.rows
    ]


def _headers_footers(section: Section) -> dict[tuple[str, str], Story]:
    worded = (m for m in section.headers if "".join(_words([m.story])).strip())
    return {(m.story.kind, m.slot): m.story for m in worded}


def _words(stories: Sequence[Story]) -> tuple[str, ...]:
    return tuple(p.text for story in stories for p in paragraphs_in(story.blocks))


def _link(span: Span) -> Hashable:
    return span.link


def _has_custom_mark(reference: Element | None) -> bool:
    """Such a note's mark is ordinary text, and is tracked."""
    return reference is not None and reference.get(W + "customMarkFollows", "0") not in OFF


def _direct(direct: DirectFormat) -> Callable[[Span], Hashable]:
    def key(span: Span) -> Hashable:
        stands_in = span.inline and span.source is not None and span.source.tag in _STAND_INS
        return None if stands_in else direct.settings_of(span.stated)

    return key


def _whole(direct: DirectFormat) -> Callable[[Span], Hashable]:
    return lambda span: (direct.settings_of(span.stated), span.link)

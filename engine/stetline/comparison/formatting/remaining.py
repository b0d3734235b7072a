"""What still differs between two documents that have the same words, found without aligning."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from stetline.comparison.align.headers_footers import is_blank
from stetline.comparison.formatting.appearance import (
    background_of,
    cell_differences,
    format_of,
    object_differences,
    paragraph_differences,
    run_differences,
    style_differences,
)
from stetline.comparison.formatting.differences import Difference, trait_differences
from stetline.comparison.formatting.reference_targets import Targets
from stetline.comparison.options import NOTHING, Ignoring
from stetline.document.model import (
    NOTES,
    Block,
    Document,
    Paragraph,
    Span,
    Story,
    Table,
    paragraphs_in,
)

_Placed = tuple[Paragraph | None, Iterable[Difference]]
_NAMES = {"caps": "capitals", "small_caps": "small capitals", "hidden": "hidden text"}


class Remaining(NamedTuple):
    paragraph: Paragraph | None  # of the wanted document; None for the whole of it
    what: str  # "line spacing", "picture size"
    weighty: bool  # whether it can hide, reveal or re-read words


def remaining_differences(
    wanted: Document, got: Document, ignoring: Ignoring = NOTHING
) -> Iterator[Remaining]:
    """Each once. Paragraphs and tables that are not in step are passed over."""
    if wanted.is_plain_text or got.is_plain_text:
        return iter(())
    found = (
        Remaining(place, _NAMES.get(each.kind, each.kind), each.weighty)
        for place, own in _Walk(wanted, got, ignoring).all()
        for each in own
        if each.weighty or not ignoring.formatting
    )
    return iter(dict.fromkeys(found))


class _Walk:
    def __init__(self, wanted: Document, got: Document, ignoring: Ignoring) -> None:
        self._wanted, self._got, self._ignoring = wanted, got, ignoring
        self._pairs: list[tuple[Paragraph, Paragraph]] = []
        self._references: list[tuple[Paragraph, str, str]] = []

    def all(self) -> Iterator[_Placed]:
        wanted, got = self._wanted, self._got
        yield None, trait_differences(wanted.traits, got.traits)
        yield from self._blocks(wanted.body.blocks, got.body.blocks)
        headers: dict[tuple[Story, Story], None] = {}
        for a, b in zip(wanted.sections, got.sections, strict=False):
            yield a.last_paragraph, trait_differences(a.traits, b.traits)
            others = {(m.story.kind, m.slot): m.story for m in b.headers}
            for own in () if self._ignoring.headers_and_footers else a.headers:
                if (other := others.get((own.story.kind, own.slot))) and not is_blank(own.story):
                    headers[own.story, other] = None
        for x, y in headers:
            yield from self._blocks(x.blocks, y.blocks)
        targets = Targets(wanted, got, self._pairs)
        for place, old, new in self._references:
            if wording := targets.redirection(old, new):
                yield place, [Difference("target of a reference", wording, True)]

    def _blocks(self, wanted: Sequence[Block], got: Sequence[Block]) -> Iterator[_Placed]:
        for a, b in zip(wanted, got, strict=False):
            if isinstance(a, Table) and isinstance(b, Table):
                yield from self._table(a, b)
            elif isinstance(a, Paragraph) and isinstance(b, Paragraph):
                self._pairs.append((a, b))
                yield a, style_differences(a, b) + paragraph_differences(a, b)
                if a.text == b.text:
                    yield from self._runs(a, b)

    def _table(self, wanted: Table, got: Table) -> Iterator[_Placed]:
        cells = ((cell for row in each.rows for cell in row.cells) for each in (wanted, got))
        yield next(paragraphs_in([wanted])), cell_differences((wanted.traits, got.traits), *cells)
        for x, y in zip(wanted.rows, got.rows, strict=False):
            first = next(paragraphs_in(x.cells[0].blocks))
            yield first, cell_differences((x.traits, y.traits), x.cells, y.cells)
            for a, b in zip(x.cells, y.cells, strict=False):
                yield (
                    next(paragraphs_in(a.blocks)),
                    cell_differences((a.traits, b.traits), [a], [b]),
                )
                yield from self._blocks(a.blocks, b.blocks)

    def _runs(self, wanted: Paragraph, got: Paragraph) -> Iterator[_Placed]:
        backgrounds = background_of(wanted), background_of(got)
        for a, b in _overlapping(wanted.spans, got.spans):
            if a.target and b.target:
                self._references.append((wanted, a.target, b.target))
            if a.format != b.format or a.traits != b.traits:
                text = wanted.text[max(a.start, b.start) : min(a.end, b.end)]
                own, rest = run_differences(
                    format_of(a, backgrounds[0]), format_of(b, backgrounds[1]), text
                )
                yield wanted, own + rest
            if a.inline and b.inline and not (self._ignoring.notes and a.inline.kind in NOTES):
                yield wanted, object_differences(a.inline, b.inline)
                for x, y in zip(a.inline.stories, b.inline.stories, strict=False):
                    yield from self._blocks(x.blocks, y.blocks)


def _overlapping(left: Sequence[Span], right: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    i = j = 0
    while i < len(left) and j < len(right):
        a, b = left[i], right[j]
        yield a, b
        i, j = i + (a.end <= b.end), j + (b.end <= a.end)

"""Naming what was forgiven although it could have been an edit."""

from collections.abc import Iterable, Iterator, Sequence

from stetline.compare.printed.matching import Flow
from stetline.compare.printed.words import Expected, Kind, Printed
from stetline.document.model import paragraphs_in
from stetline.document.readable import counted
from stetline.formats.pdf.notices import REPEATED, pages_named
from stetline.formats.pdf.pages import Line, Role

MOST_QUOTED = 8  # with more, the PDF was hyphenated by its program


def doubts_in(flows: Sequence[Flow]) -> Iterator[str]:
    kept = [(f.expected[at], word) for f in flows for at, word in f.pairs if at is not None]
    divided = [
        f"“{word.text}-{expected.paragraph.text[expected.start + len(word.text) : expected.end]}”"
        for expected, word in kept
        if word and _is_divided(expected, word)
    ]
    if divided:
        named = f": {', '.join(divided)}" if len(divided) <= MOST_QUOTED else ""
        yield (
            "A hyphen at the end of a line was not counted as a change in "
            f"{counted(len(divided), 'word')}{named}."
        )
    if boxes := sum(expected.kind is Kind.BOX and word is None for expected, word in kept):
        yield f"It draws check boxes as shapes ({boxes:,} in all). Their ticks were not compared."
    yield from _miscalled_notes(kept)


def repeats_in(lines: Iterable[Line]) -> Iterator[str]:
    """Those that the reader did not know for a heading: a first row may have been added again."""
    if pages := sorted({line.page + 1 for line in lines if line.role is not Role.REPEAT}):
        yield REPEATED.format(pages_named(pages))


def _miscalled_notes(kept: Sequence[tuple[Expected, Printed | None]]) -> Iterator[str]:
    """Notes may be numbered afresh on each page, but each must open with the mark that calls it."""
    labels = {own.paragraph: word.text for own, word in kept if word and own.kind is Kind.LABEL}
    for own, word in kept:
        if word is None or own.kind is not Kind.MARK:
            continue
        inlines = (span.inline for span in own.paragraph.spans_within(own.start, own.end))
        for note in (story for inline in inlines if inline for story in inline.stories):
            label = next((labels[p] for p in paragraphs_in(note.blocks) if p in labels), word.text)
            if label != word.text:
                yield (
                    f"On page {word.line.page + 1} it has the mark “{word.text}” in place of that"
                    f" of its note {label}."
                )


def _is_divided(expected: Expected, word: Printed) -> bool:
    if word.line.text[word.end :] != "-" or len(expected.key.text) <= len(word.key.text):
        return False
    return "\xad" not in expected.paragraph.text[expected.start : expected.end]

"""Reports differences that the matching put down to printing, but that may be edits."""

from collections.abc import Iterable, Iterator, Sequence

from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.words import Expected, Printed, ReferenceDocument, WordKind
from stetline.document.model import Table, paragraphs_in
from stetline.document.readable import counted
from stetline.formats.docx.markup import W, child, is_on
from stetline.formats.pdf.notices import REPEATED, pages_named
from stetline.formats.pdf.pages import LineRole, PrintedLine

MOST_QUOTED = 8  # with more, the PDF was hyphenated by its program


def _kept(flows: Sequence[Flow]) -> list[tuple[Expected, Printed | None]]:
    return [(f.expected[at], word) for f in flows for at, word in f.pairs if at is not None]


def hyphen_notices(flows: Sequence[Flow]) -> Iterator[str]:
    divided = [
        f"“{word.text}-{expected.paragraph.text[expected.start + len(word.text) : expected.end]}”"
        for expected, word in _kept(flows)
        if word and _is_divided(expected, word)
    ]
    if divided:
        named = f": {', '.join(divided)}" if len(divided) <= MOST_QUOTED else ""
        yield (
            "A hyphen at the end of a line was not counted as a change in "
            f"{counted(len(divided), 'word')}{named}."
        )


def repeat_notices(lines: Iterable[PrintedLine]) -> Iterator[str]:
    """For rows that only the reference showed to be headings: one may have been added again."""
    if pages := sorted({line.page + 1 for line in lines if line.role is not LineRole.REPEAT}):
        yield REPEATED.format(pages_named(pages))


def repeated_rows(
    lines: Iterable[PrintedLine], reference: ReferenceDocument
) -> Iterator[tuple[str, int]]:
    """A first row that comes again with a figure in it, where Word is to repeat no heading."""
    tables = (block for block in reference.document.body.blocks if isinstance(block, Table))
    sources = [table.rows[0].source for table in tables]
    properties = (child(source, W + "trPr") for source in sources)
    if sources and not any(is_on(child(each, W + "tblHeader")) for each in properties):
        for page in sorted({line.page for line in lines if any(map(str.isdecimal, line.text))}):
            yield "a table’s first row again", page


def wrong_note_marks(flows: Sequence[Flow]) -> Iterator[tuple[str, Printed]]:
    """Notes may be numbered afresh on each page, but each must open with the mark that calls it."""
    kept = _kept(flows)
    labels = {own.paragraph: word.text for own, word in kept if word and own.kind is WordKind.LABEL}
    for own, word in kept:
        if word is None or own.kind is not WordKind.MARK:
            continue
        inlines = (span.inline for span in own.paragraph.spans_within(own.start, own.end))
        for note in (story for inline in inlines if inline for story in inline.stories):
            label = next((labels[p] for p in paragraphs_in(note.blocks) if p in labels), word.text)
            if label != word.text:
                yield f"mark “{word.text}” in place of note {label}’s", word


def _is_divided(expected: Expected, word: Printed) -> bool:
    if word.line.text[word.end :] != "-" or len(expected.key.text) <= len(word.key.text):
        return False
    return "\xad" not in expected.paragraph.text[expected.start : expected.end]

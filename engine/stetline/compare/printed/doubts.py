"""Naming what was forgiven although it could have been an edit."""

from collections.abc import Iterator, Sequence

from stetline.compare.printed.matching import Flow
from stetline.compare.printed.words import Expected, Kind, Printed
from stetline.document.readable import counted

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


def _is_divided(expected: Expected, word: Printed) -> bool:
    if word.line.text[word.end :] != "-" or len(expected.key.text) <= len(word.key.text):
        return False
    return "\xad" not in expected.paragraph.text[expected.start : expected.end]

"""What stands before a contract's terms and only looks like them: contents, a filing's label."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from stetline.document.model import Paragraph
from stetline.numbering.grammar import doubtful_number, typed_number
from stetline.numbering.series import counts_of

PROSE_WORDS = 12  # in lower case; the longest heading has fewer
FEWEST_ENTRIES = 3
FILING_LABEL_REACH = 5  # paragraphs from the top

_HEADING = regex.compile(r"\s*(?:table\s+of\s+)?contents\s*(?:page\s*)?", regex.IGNORECASE)
_PAGE_LEADER = regex.compile(r"(?:\. ?){5}\s*\d{1,3}\s*$")
_FILING_LABEL = regex.compile(r"\s*exhibit\s+\d+(?:\.\d+)*\s*", regex.IGNORECASE)
_LOWER_CASE = regex.compile(r"\b(?!(?:of|and|the|to|or|by|for|in|on)\b)\p{Ll}+")


class FrontMatter(NamedTuple):
    contents: frozenset[Paragraph]
    filing_label: Paragraph | None  # “Exhibit 10.1”, which names the whole file


def front_matter(paragraphs: Sequence[Paragraph]) -> FrontMatter:
    filled = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    labels = (p for p in filled[:FILING_LABEL_REACH] if _FILING_LABEL.fullmatch(p.text))
    marked = filter(_is_marked_as_entry, paragraphs)
    return FrontMatter(frozenset([*marked, *_typed_contents(filled)]), next(labels, None))


def _is_marked_as_entry(paragraph: Paragraph) -> bool:
    style = paragraph.format.style.casefold()
    return style.startswith("toc ") or bool(_PAGE_LEADER.search(paragraph.text[-24:]))


def _typed_contents(paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
    """The entries under the heading “Contents”, up to the first prose or the count's restart."""
    headings = (at for at, p in enumerate(paragraphs) if _HEADING.fullmatch(p.text))
    heading = next(headings, len(paragraphs))
    entries, first_counts = list[int](), None
    for at in range(heading + 1, len(paragraphs)):
        text = paragraphs[at].text
        number = paragraphs[at].number or typed_number(text)[0] or doubtful_number(text)[0]
        counts = counts_of(number) if number[:3].lower() in ("art", "sec") or number < ":" else ()
        if counts == first_counts or len(_LOWER_CASE.findall(text)) >= PROSE_WORDS:
            break
        if _is_marked_as_entry(paragraphs[at]) and paragraphs[at].format.style:
            return []  # Word's own table of contents, whose styles say where it ends
        if number and not _FILING_LABEL.fullmatch(text):
            entries.append(at)
            first_counts = first_counts or counts or None
    return paragraphs[entries[0] : entries[-1] + 1] if len(entries) >= FEWEST_ENTRIES else []

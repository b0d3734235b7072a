"""What only looks like a contract's headings: contents, a list of exhibits, a filing's label."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from stetline.document.model import Paragraph
from stetline.numbering.grammar import doubtful_number, typed_number
from stetline.numbering.labels import ATTACHMENTS
from stetline.numbering.series import counts_of

PROSE_WORDS = 12  # in lower case; the longest heading has fewer
FEWEST_ENTRIES = 3
FILING_LABEL_REACH = 5  # paragraphs from the top
LONGEST_ENTRY = 160  # characters
LONGEST_TITLE = 60  # characters

# The first entry may be run in after it.
_HEADING = regex.compile(
    r"""\s*(?: (?:(?:table|list|index)\s+of\s+)?contents | index
             | (?:table|list|index|arrangement)\s+of\s+(?:clauses|sections|articles)
        ):?\s*(?:page\s*)?
      | \s*table\s+of\s+contents\s+(?:page\s+)?(?:article|section|\d).{1,160}""",
    regex.IGNORECASE | regex.VERBOSE,
)
_PAGE_LEADER = regex.compile(r"(?:\. ?){5}\s*\d{1,3}\s*$")
_FILING_LABEL = regex.compile(r"\s*exhibit\s+\d+(?:\.\d+)*\s*", regex.IGNORECASE)
# The numbers under which contracts are filed with the SEC; a title may follow.
_FILED_AS = regex.compile(r"\s*exhibit\s+\d{1,2}[.(]\w", regex.IGNORECASE)
_LOWER_CASE = regex.compile(r"\b(?!(?:of|and|the|to|or|by|for|in|on)\b)\p{Ll}+")
_FIRST_WORD = regex.compile(r"\p{L}+")
_SENTENCE = regex.compile(r"\b(?:shall|will|must|may|means|is|are)\b")
# “4.3 Target Transactions 8”, where a conversion has put a page of contents into one paragraph.
_RUN_IN_ENTRY = regex.compile(
    r"(?<!\S)\d{1,2}\.\d{1,2}\.?\s++\p{Lu}(?:[^\d\s]++\s++){1,14}+\d{1,3}(?!\S)"
)
_ATTACHMENT = regex.compile(rf"(?i:({ATTACHMENTS}))\s+[\"“]?([\dA-Z][\w.()-]{{0,8}})")
_LIST_HEADING = regex.compile(
    rf"\s*(?:(?:list|index|table)\s+of\s+)?(?:(?:{ATTACHMENTS})e?s|appendices)\b", regex.IGNORECASE
)
_LEFT_EMPTY = regex.compile(r"not\s+used|reserved|omitted|deleted|blank", regex.IGNORECASE)


class FrontMatter(NamedTuple):
    contents: frozenset[Paragraph]
    filing_label: Paragraph | None  # “Exhibit 10.1”, which names the whole file


def front_matter(paragraphs: Sequence[Paragraph]) -> FrontMatter:
    filled = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    top = filled[:FILING_LABEL_REACH]
    labels = (p for p in top if _FILING_LABEL.fullmatch(p.text) or _FILED_AS.match(p.text))
    contents = {*filter(_is_marked_as_entry, paragraphs), *_typed_contents(filled)}
    front: list[Paragraph] = []
    for paragraph in filled:
        if paragraph in contents:
            continue
        if _is_page_of_entries(paragraph.text):
            contents.add(paragraph)
        elif _counts(paragraph):
            contents.update(_listed_attachments(front))
            break
        else:
            front.append(paragraph)
    return FrontMatter(frozenset(contents), next(labels, None))


def _is_marked_as_entry(paragraph: Paragraph) -> bool:
    style = paragraph.format.style.casefold()
    return style.startswith("toc ") or bool(_PAGE_LEADER.search(paragraph.text[-24:]))


def _number(paragraph: Paragraph) -> str:
    text = paragraph.text
    return paragraph.number or typed_number(text)[0] or doubtful_number(text)[0]


def _counts(paragraph: Paragraph) -> tuple[int, ...]:
    """Empty unless it heads a clause."""
    number = _number(paragraph)
    return counts_of(number) if number[:3].lower() in ("art", "sec", "cla") or number < ":" else ()


def _is_prose(text: str) -> bool:
    return len(_LOWER_CASE.findall(text)) >= PROSE_WORDS


def _is_page_of_entries(text: str) -> bool:
    return len(_RUN_IN_ENTRY.findall(text)) >= FEWEST_ENTRIES and not _is_prose(text)


def _typed_contents(paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
    """The entries under the heading “Contents”, up to the first prose or the count's restart."""
    headings = (at for at, p in enumerate(paragraphs) if _HEADING.fullmatch(p.text))
    if (heading := next(headings, None)) is None:
        return _unheaded_contents(paragraphs)
    entries, first_counts, fewest = list[int](), None, FEWEST_ENTRIES
    for at in range(heading + 1, len(paragraphs)):
        paragraph = paragraphs[at]
        counts = _counts(paragraph)
        if counts and first_counts and counts <= first_counts:
            fewest = 2
            break
        if _is_prose(paragraph.text):
            break
        if _is_marked_as_entry(paragraph) and paragraph.format.style:
            return []  # Word's own table of contents, whose styles say where it ends
        if _number(paragraph) and not _FILING_LABEL.fullmatch(paragraph.text):
            entries.append(at)
            first_counts = first_counts or counts or None
    return paragraphs[entries[0] : entries[-1] + 1] if len(entries) >= fewest else []


def _unheaded_contents(paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
    """The first clauses, if they are bare headings, and the first and the last come again."""
    numbered = (at for at, paragraph in enumerate(paragraphs) if _counts(paragraph))
    entries: list[int] = []
    for at in numbered:
        paragraph = paragraphs[at]
        if entries and _counts(paragraph) == _counts(first := paragraphs[entries[0]]):
            last = paragraphs[entries[-1]]
            recurs = (_is_same_heading(last, paragraphs[later]) for later in numbered)
            if _is_same_heading(first, paragraph) and last is not first and any(recurs):
                return paragraphs[entries[0] : entries[-1] + 1]
            break
        since = paragraphs[entries[-1] + 1 if entries else at : at + 1]
        if any(_SENTENCE.search(each.text) or _is_prose(each.text) for each in since):
            break
        entries.append(at)
    return []


def _is_same_heading(entry: Paragraph, heading: Paragraph) -> bool:
    return _counts(entry) == _counts(heading) and _title(entry) == _title(heading) != ""


def _title(paragraph: Paragraph) -> str:
    """The first word of a heading."""
    word = _FIRST_WORD.search(paragraph.text, typed_number(paragraph.text)[1])
    return word[0].casefold() if word else ""


def _listed_attachments(front: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """Before the first clause, attachments that follow each other with no text are only listed."""
    before = ""
    titles = {below for above, below in pairwise(front) if _is_title_of(above, below)}
    for is_entry, group in groupby((p for p in front if p not in titles), key=_names_attachments):
        run = list(group)
        text = " ".join(paragraph.text for paragraph in run)
        if is_entry and not _LEFT_EMPTY.search(text):
            named = {(kind.casefold(), name) for kind, name in _ATTACHMENT.findall(text)}
            is_headed = len(before) < 40 and _LIST_HEADING.match(before)
            if is_headed or len(named) > len({kind for kind, _ in named}):
                yield from run
        before = run[-1].text


def _is_title_of(above: Paragraph, below: Paragraph) -> bool:
    """“Drawings”, on the line under a bare “Appendix A”."""
    text = below.text.strip()
    if len(text) > LONGEST_TITLE or not _ATTACHMENT.fullmatch(above.text.strip()):
        return False
    is_more = text.endswith(".") or _ATTACHMENT.match(text) or _LEFT_EMPTY.search(text)
    return _names_attachments(above) and not is_more


def _names_attachments(paragraph: Paragraph) -> bool:
    text = paragraph.text.strip()
    if not _ATTACHMENT.match(text) or _FILING_LABEL.fullmatch(text) or _SENTENCE.search(text):
        return False
    return len(text) <= LONGEST_ENTRY * len(_ATTACHMENT.findall(text))

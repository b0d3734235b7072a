"""How many items a lead-in promises: “the following three conditions”."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.lists.item_lists import ItemList
from stetline.document.model import Paragraph, Row, Table, paragraphs_in
from stetline.numbering.numerals import UNITS
from stetline.sentences.split_document import SplitDocument, TextRange

_NUMBER = rf"(?:{'|'.join(UNITS[2:13])}|[2-9]|1[0-2])"
_COUNT = rf"(?P<count>{_NUMBER})(?:\s*\((?:\d\d?|{_NUMBER})\))?"
_THINGS = r"""(?: (?!(?:of|or|and|to|the|per|more|percent)\b) [a-z-]+\s+ ){0,3}?
    (?P<noun> [a-z]+[^\Ws]s | criteria | people )\b"""
_FOLLOWING = re.compile(
    rf"\b(?:the\s+following|these)\s+{_COUNT}\s+{_THINGS}", re.VERBOSE | re.IGNORECASE
)
_ALL_OF = re.compile(
    rf"""\b(?: the\s+{_COUNT}\s+following
      | (?: all\s+(?P<all>{_NUMBER}) | both | either )\s+of\s+(?:the\s+following|these) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_COLON = re.compile(
    rf"""(?<![\w$£€.,(-]) {_COUNT}\s+{_THINGS}
        (?P<verb> \s+ (?:apply|(?:are|must\s+be)\s+[a-z]+) (?=[^.]{{0,60}}:) )?
        (?P<topic> \s+ (?:about|concerning|regarding|of|for|to|on|in|at|before|after)
            (?: \s+(?!(?:shall|will|must|may|is|are|that|if)\b)[a-z’']+ ){{1,3}} (?=\s*:) )?
        (?: [\s,]+ (?: as\s+follows | namely | being | that\s+is | below | appl(?:y|ies) | payable
            | set\s+(?:out|forth) | listed | described | shown
            | in\s+(?:the|this)\s+(?:following\s+)?table | which\s+are | are(?=\s*:)
            | (?:are|is|must\s+be|have\s+been)\s+(?:met|satisfied|fulfilled|required) ) ){{0,3}}
        [\s,]{{0,9}} (?:[:—–(-]{{0,2}}|\.) \s{{0,9}} $""",
    re.VERBOSE | re.IGNORECASE,
)
# These are what lists are made of, so that other words may stand between one and its list.
_OF_LISTED_KIND = re.compile(
    rf"""\b (?: has | have | are | the | in | on | of | to | meets? ) \s+ {_COUNT} \s+
        (?:[a-z]+\s+){{0,2}}?
        (?P<noun> conditions | tests | remedies | options | ways | steps | stages | phases | grounds
          | requirements | criteria | exceptions | reasons | methods | alternatives | categories
          | elements | components | milestones | tranches | instal{{1,2}}ments | purposes )
        (?: ,?\s+ (?!(?:shall|will|must|may|and|or|each)\b) [A-Za-z’']+ ){{1,9}}
        (?: \s*: | (?<=are\ that) ) \s{{0,9}} $""",
    re.VERBOSE,
)
_NO_TOTAL = re.compile(
    r"""\b(?: least | most | than | any | (?:up|\d|one|two|three)\s+to | or
      | within | every | last | first | next | section
      | clause | paragraph | article | schedule | part | phase | tier | level )\s+$""",
    re.VERBOSE | re.IGNORECASE,
)
_QUALIFIES = re.compile(r"^\W*(?:If|Where|When)\b|\b(?:following|follows|provided|unless|up to)\b")
_DIVIDES = re.compile(
    r"(?:below|table)\.$|\b(?:has|have|are|comprises?|consists? of|into)(?: \S+){2,3}$"
)
_MEASURE = re.compile(
    r"(?:hour|day|week|month|quarter|year|time|dollar|pound|euro|copie)s", re.IGNORECASE
)
_SIGN = re.compile(
    r"[:,(](?:(?:(?<=[a-z]:)|(?<=,) namely,?)(?=[ \xa0]+\w)|(?<=\()(?=[\w ]{1,60}(?:,| and) ))"
)
_HAS_COUNT = re.compile(rf"\b(?:{_NUMBER}|both|either)\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*[,;]\s*(?:(?:and|or)\s+)?|\s+(?:and|or)\s+")
_JOINT = re.compile(r"\b(?:and|or)\b")
_TOTAL = re.compile(r"(?:sub-?|grand )?total", re.IGNORECASE)
LONGEST_UNMARKED = 2000  # characters
SHORT_ITEM = 6  # words; a longer item of an unmarked list may hold commas of its own


class AnnouncedCount(NamedTuple):
    at: TextRange
    promised: int
    listed: int
    last_item: TextRange


def announced_counts(
    split: SplitDocument, clauses: ClauseIndex, lists: list[ItemList]
) -> Iterator[AnnouncedCount]:
    for each in lists:
        if promise := _promise(each.lead_in):
            yield AnnouncedCount(*promise, len(each.items), each.items[-1].at)
    filled = [place.paragraph for place in clauses.places if place.paragraph.text.strip()]
    for at, paragraph in enumerate(filled):
        if paragraph.text.endswith(":") and (items := _dashed(filled, at + 1)):
            lead_in = TextRange(paragraph, *split.sentences(paragraph)[-1])
            if promise := _promise(lead_in):
                yield AnnouncedCount(
                    *promise, len(items), TextRange(items[-1], 0, len(items[-1].text))
                )
        yield from _unmarked(split, paragraph)
    blocks = (b for b in split.document.body.blocks if isinstance(b, Table) or b.text.strip())
    for lead, table in pairwise(blocks):
        if isinstance(lead, Paragraph) and isinstance(table, Table):
            yield from _tabled(split, lead, table)


def _tabled(split: SplitDocument, lead: Paragraph, table: Table) -> Iterator[AnnouncedCount]:
    """Only where no way of counting the table gives the number promised."""
    sentences = split.sentences(lead)
    if not sentences or not (promise := _promise(TextRange(lead, *sentences[-1]))):
        return
    rows = [texts for texts in map(_texts, table.rows) if any(texts)]
    rows = [texts for texts in rows if not any(map(_TOTAL.match, texts))]
    if len(rows) < 2:
        return
    has_figures = [any(map(str.isdigit, "".join(texts))) for texts in rows]
    is_headed = not has_figures[0] and all(has_figures[1:])
    is_unheaded = all(has_figures) and rows[0][-1][-1:].isdigit()
    counts = set[int]()
    for body in [rows[1:]] if is_headed else [rows] if is_unheaded else [rows[1:], rows]:
        counts |= {len(body), len({texts[0] for texts in body} - {""})}
    if (columns := len(rows[0])) > 2 or len(rows) == 2:
        counts |= {columns, columns - 1}  # The items may run across.
    if promise[1] not in counts:
        last = next(iter(paragraphs_in(table.rows[-1].cells[0].blocks)))
        listed = len(rows) - (not is_unheaded)
        yield AnnouncedCount(*promise, listed, TextRange(last, 0, len(last.text)))


def _texts(row: Row) -> list[str]:
    return [" ".join(p.text for p in paragraphs_in(cell.blocks)).strip() for cell in row.cells]


def _unmarked(split: SplitDocument, paragraph: Paragraph) -> Iterator[AnnouncedCount]:
    """“Three ports: Hull and Cork”, also after “namely” or in brackets."""
    text = paragraph.text
    for sign in _SIGN.finditer(text):
        if not _HAS_COUNT.search(text, max(sign.start() - 80, 0), sign.start()):
            continue
        start, end = split.sentences_around(paragraph, sign.start(), sign.end())
        end = min(end, sign.end() + LONGEST_UNMARKED)
        listed = text[sign.end() : end]
        if sign[0].endswith("("):
            end = sign.end() + len(listed.partition(")")[0])
            listed = f"{text[sign.end() : end]}."
        promise = _promise(TextRange(paragraph, start, sign.end()))
        if promise and (count := _unmarked_count(listed)):
            yield AnnouncedCount(*promise, count, TextRange(paragraph, sign.end(), end))


def _dashed(paragraphs: list[Paragraph], first: int) -> list[Paragraph]:
    """Items that open with a dash, which the outline does not take for a marker."""
    following = (paragraphs[at] for at in range(first, len(paragraphs)))
    items = list(
        takewhile(lambda each: each.text.lstrip()[:2] in ("- ", "– "), islice(following, 30))
    )
    return items if len(items) > 1 else []


def _promise(lead_in: TextRange) -> tuple[TextRange, int] | None:
    paragraph, start, end = lead_in
    text, start = paragraph.text, max(start, end - 200)
    for pattern in (_ALL_OF, _FOLLOWING, _BEFORE_COLON, _OF_LISTED_KIND):
        if not (match := pattern.search(text, start, end)):
            continue
        groups = match.groupdict()
        if _MEASURE.fullmatch(groups.get("noun") or "") or ":" in text[match.end() : end - 3]:
            continue
        if groups.get("topic") and re.search(
            r"(?i)\b(?:of|the|by|with|for)\s$", text[start : match.start()]
        ):
            continue
        if match[0].endswith(".") and not _DIVIDES.search(text, start, match.end()):
            continue  # Any sentence may end with a number of things.
        if pattern is _BEFORE_COLON and match.start() == lead_in.start and not groups["verb"]:
            continue  # a heading, such as “Two Options”
        if pattern is _BEFORE_COLON and _NO_TOTAL.search(text, start, match.start()):
            continue
        if pattern is _OF_LISTED_KIND and _QUALIFIES.search(text[start:end]):
            continue
        word = (groups["count"] or groups.get("all") or "two").lower()
        at = TextRange(paragraph, match.start(), match.end("noun" if "noun" in groups else 0))
        if pattern is _OF_LISTED_KIND:
            at = at._replace(start=match.start("count"))
        return at, int(word) if word.isdecimal() else UNITS.index(word)
    return None


def _unmarked_count(text: str) -> int | None:
    """Of “Leeds, York and Hull.”, where that is sure."""
    if not text.rstrip().endswith(".") or "(" in text or ")" in text:
        return None
    if ";" in text:
        return text.count(";") + 1 if _JOINT.match(text.rpartition(";")[2].lstrip()) else None
    items = _SEPARATOR.split(text.strip())
    is_plain = all(len(each.split()) <= SHORT_ITEM for each in items) and not re.search(
        r"\d,", text
    )
    is_plain = is_plain and not re.search(r",\s*(?:Inc|LLC|Ltd|L\.P)", text)
    return len(items) if is_plain and len(_JOINT.findall(text)) == 1 else None

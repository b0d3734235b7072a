"""References that give an item's marker and no clause number: “clause (d)”, “(b) above”."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.lists.markers import (
    MarkerInText,
    MarkerUse,
    markers_in,
    values_of_marker,
)
from stetline.contract.references.citations import CLAUSE_LABELS
from stetline.contract.references.clause_text import ClauseText
from stetline.numbering.series import Rank
from stetline.sentences.split_document import TextRange

LONG_LIST = 12  # items; such a list may hold numbered paragraphs of its own

# The ends of the labels, so that only brackets are looked at.
_LABEL_END = "(?i:ion|use|aph|cle|tem|imb|int)"
_SIGNS = re.compile(
    rf"""\((?=\w{{1,6}}\)) (?: \w+\)\s+(?:above|below) | (?<={_LABEL_END}\s\()
      | (?<={_LABEL_END}[sS\s]\s\() | \w+\)[,.;] )""",
    re.VERBOSE,
)
_MORE = r"(?:(?:[\s,–-]|\b(?:and/or|and|or|to|through|inclusive)\b){0,40}\(\w{1,5}\)){0,12}"
_AFTER = re.compile(
    rf"""{_MORE} (?:,?\s+\(?inclusive\)?)? (?: ,? \s+
      (?: (?P<way> above | below ) \b | hereof
        | (?:of|in)\s+this\s+(?:sub-?)?(?:section|clause|paragraph|article|definition|sentence)
        | of\s+(?:section|clause|paragraph)\s+(?P<holder>\d+(?:\.\d+)*)
          (?! \.?\d | \w | \s*\( | \s+(?:of|to|in|under)\s(?!this) | \s+there )
        | (?P<elsewhere> of | there(?:of|in|to|under)
                       | (?:in|under|to)\s+(?:the|that|such|(?-i:[A-Z])) ) ) )?""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER_BEFORE = re.compile(rf"\d{_MORE}[\s,–-]*(?:(?:and/or|and|or|to|through)\s+)?$")
_SOURCE_BEFORE = re.compile(
    r"""(?: \b(?:Act|Code|Rule|Regulations?|definition)
          | \b(?:such|said|that|its) (?= \s\S+\s$ | \s(?i:sub|sec|cla|par|art|agr|con|prov|sche) )
          | (?i:section|clause|paragraph|article)\s+\d[\d.]{0,9} ) \b
        [^.;]{0,40}$""",
    re.VERBOSE,
)
# “In the case of (b), …”
_LEADS_TO = re.compile(r"\b(?:case\sof|under|pursuant\sto|(?:ed|ed\sto|out|forth)\sin)\s$")
_NOT_ITEMS = ("recital", "note", "part")


class BareItem(NamedTuple):
    at: TextRange  # the marker, with its label where that stands just before it
    name: str  # "d"
    way: str  # "above", "below" or empty
    offset: int  # in the clause text, as the targets are
    targets: list[int]  # where items with that marker start, in the clause meant


def find_bare_items(clauses: ClauseIndex, text: ClauseText) -> Iterator[BareItem]:
    for place in clauses.places:
        words = place.paragraph.text
        if not _SIGNS.search(words):
            continue
        for marker in markers_in(words, place.text_start):
            is_cited = marker.use is MarkerUse.CITES or _is_led_to(words, marker)
            if is_cited and (found := _bare_item(place, marker, clauses, text)):
                yield found


def _is_led_to(words: str, marker: MarkerInText) -> bool:
    return words[marker.end : marker.end + 1] in (",", ".", ";") and bool(
        _LEADS_TO.search(words, max(marker.start - 16, 0), marker.start)
    )


def _bare_item(
    place: OutlinePlace, marker: MarkerInText, clauses: ClauseIndex, text: ClauseText
) -> BareItem | None:
    words = place.paragraph.text
    before, after = (
        words[max(marker.start - 70, place.text_start) : marker.start],
        _AFTER.match(words, marker.end),
    )
    if (
        not after
        or after["elsewhere"]
        or not (marker.label or after["way"] or _is_led_to(words, marker))
    ):
        return None
    if marker.label in _NOT_ITEMS or not before[-1:].isspace() or _NUMBER_BEFORE.search(before):
        return None
    if not (after["way"] or after["holder"] or "this" in after[0]) and _SOURCE_BEFORE.search(
        before
    ):
        return None
    start = marker.start
    if marker.label and (label := re.search(rf"(?i){marker.label}s?\s+$", before)):
        start -= len(label[0])
    at = TextRange(place.paragraph, start, marker.end)
    offset = text.offset(at) or 0
    if after["holder"]:
        heads = text.heads_named(after["holder"])
        scopes = [(head.start, text.end_of(head)) for head in heads]
    else:
        heads = [head] if (head := text.head_before(offset)) else []
        scopes = _scopes(place, offset, clauses, text)
    if not scopes or any(map(text.is_redacted, heads)):
        return None
    targets = sorted({each for scope in scopes for each in text.items_between(marker.name, *scope)})
    no_items = {offset + marker.start - start}
    if marker.label not in CLAUSE_LABELS.split("|"):  # “Item (3)” is not clause 3.
        no_items.update(head.start for head in heads)
    targets = [each for each in targets if each not in no_items]
    if not targets and min(values_of_marker(marker.name).values(), default=0) > LONG_LIST:
        targets = text.items_between(marker.name, 0, len(text.text))
    return BareItem(at, marker.name, (after["way"] or "").lower(), offset, targets)


def _scopes(
    place: OutlinePlace, offset: int, clauses: ClauseIndex, text: ClauseText
) -> list[tuple[int, int]]:
    """The clause that it stands in, or the one above that if the clause has no items at all."""
    head = text.head_before(offset)
    scopes = [(head.start, text.end_of(head))] if head else []
    for holder in (place, *place.ancestors()):
        if holder.series.rank < Rank.LEAD_IN:
            last = clauses.extent(holder)[-1].paragraph
            end = text.offset(TextRange(last, len(last.text), len(last.text)))
            scopes.append((text.offset(TextRange(holder.paragraph, 0, 0)) or 0, end or 0))
            if any(text.has_items(*scope) for scope in scopes):
                return scopes
    return [(0, len(text.text))]

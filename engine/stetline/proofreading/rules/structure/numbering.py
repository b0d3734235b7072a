"""A clause number that is skipped or repeated, and a heading whose text took the next number."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from stetline.contract.analysis import Contract
from stetline.contract.clauses.counting import NumberingSlip, breaks_in
from stetline.contract.clauses.index import Numbered
from stetline.contract.clauses.outline import CONTENTS, OutlinePlace
from stetline.contract.lists.gaps import NumberingExcuses
from stetline.contract.lists.markers import marker_for
from stetline.document.readable import readable
from stetline.numbering.series import Rank, is_next_marker
from stetline.proofreading.finding import Fix, LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import severity_of_absence, start_of
from stetline.sentences.split_document import TextRange

RULE = "numbering"

_LEFT_EMPTY = regex.compile(r"(?i)reserved|not used|omitted|deleted|blank|\*\*")
_WITHHELD = regex.compile(r"\*\s?\*|\[\s?(?:\*|(?i:redacted|reserved|deleted))")
_ENTRY = regex.compile(r"\s*(\d+(?:\.\d+)*)\.?\s+(\p{L}[^\t]*?)[\s.]*(?:\d+|\ufffc)\s*")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    numbers = contract.clauses.numbers
    if contract.dependence.is_amendment:  # Its other numbers are those of what it amends.
        numbers = [each for each in numbers if each.number.rstrip(".").isdigit()]
    excuses = NumberingExcuses(contract.document, contract.outline, contract.clause_text)
    for slip in breaks_in(numbers):
        if not excuses.cover(slip):
            yield _broken_count(contract, slip)
    yield from _run_in_skips(contract)
    yield from _empty_headings(contract)
    yield from _stale_contents(contract)


def _at(each: Numbered) -> TextRange:
    if each.start == each.end:
        return start_of(each.place)
    return TextRange(each.place.paragraph, each.start, each.end)


def _run_in_skips(contract: Contract) -> Iterator[LocatedFinding]:
    """“(a) the hours, (b) the results and (d) the next steps”"""
    for skip in contract.lists.skips:
        paragraph, name = skip.at.paragraph, marker_for(skip.expected, skip.style)
        number, previous = readable(*skip.at), readable(*skip.neighbour)
        between = paragraph.text[skip.neighbour.end : skip.at.start]
        own = contract.outline[paragraph].number
        if is_next_marker(own, number) or _WITHHELD.search(between):
            continue
        if skip.expected == 1 and contract.clause_text.is_from_print:
            continue
        if number != previous and regex.search(rf"(?<![\w)])\(?\s?{name}\s?\)|\({name}\s", between):
            continue
        expected = number.replace(number.strip("()"), name)
        message = f"{number} follows {previous}, where {expected} is expected."
        if skip.expected == 1:
            message = f"This list starts at {number}, where {expected} is expected."
        elif number == previous:
            message = f"{number} is used twice in a row."
        label = "The next item" if skip.expected == 1 else "The number before it"
        evidence = [RelatedPlace(label, skip.neighbour)]
        yield finding_at(contract, skip.at, RULE, Severity.WARNING, message, evidence=evidence)


def _broken_count(contract: Contract, slip: NumberingSlip) -> LocatedFinding:
    number, previous, expected = (
        each.rstrip(".:") for each in (slip.number.number, slip.previous.number, slip.expected)
    )
    message = f"{number} follows {previous}, where {expected} is expected."
    if slip.is_repeat:
        message = f"{number} is used twice in a row."
    at, is_typed = _at(slip.number), slip.number.start < slip.number.end
    severity, cause = Severity.WARNING, ""
    if slip.is_mistyped:
        severity = Severity.ERROR
    elif slip.number.place.is_item or slip.number.is_run_in or slip.previous.is_run_in:
        severity = severity_of_absence(contract)
    is_skip = not (slip.is_mistyped or slip.is_repeat)
    if slip.number.is_run_in or (is_skip and contract.clause_text.is_from_print):
        cause = "{count} numbers break the count, unless the numbering was misread"
    return finding_at(
        contract,
        at,
        RULE,
        severity,
        message,
        evidence=[RelatedPlace("The number before it", _at(slip.previous))],
        cause=cause,
        fix=Fix(at.start, at.end, slip.expected) if slip.is_mistyped and is_typed else None,
    )


def _empty_headings(contract: Contract) -> Iterator[LocatedFinding]:
    filled = [place for place in contract.clauses.places if place.paragraph.text.strip()]
    for place, following in pairwise(filled):
        is_sibling = following.series == place.series and following.parent is place.parent
        is_sibling = is_sibling and is_next_marker(place.number, following.number)
        if place.series.rank is Rank.CLAUSE and is_sibling and _is_bare_heading(place):
            text = following.paragraph.text
            if not following.heading and text.rstrip().endswith((".", ":")) and len(text) > 80:
                message = (
                    f"{place.clause} is a heading with no text. Its text may have taken the next "
                    f"number, {following.clause}."
                )
                severity = severity_of_absence(contract)
                yield finding_at(contract, start_of(place), RULE, severity, message)


def _is_bare_heading(place: OutlinePlace) -> bool:
    text = place.paragraph.text[place.text_start :].strip()
    is_title = text == place.heading and text[:1].isupper() and not text.endswith(("and", "or"))
    return is_title and not _LEFT_EMPTY.search(text)


def _stale_contents(contract: Contract) -> Iterator[LocatedFinding]:
    """An entry whose heading has another number in the body."""
    numbers: dict[str, list[OutlinePlace]] | None = None
    for paragraph in contract.document.paragraphs:
        if contract.outline[paragraph].clause != CONTENTS or len(paragraph.text) > 200:
            continue
        if not (entry := _ENTRY.fullmatch(f"{paragraph.number} {paragraph.text}")):
            continue
        if numbers is None:
            numbers = {}
            for place in contract.clauses.places:
                if place.series.rank is Rank.CLAUSE:
                    numbers.setdefault(place.heading.casefold(), []).append(place)
        places = numbers.get(entry[2].casefold(), [])
        if places and all(place.number.rstrip(".").split()[-1] != entry[1] for place in places):
            yield finding_at(
                contract,
                start_of(contract.outline[paragraph]),
                RULE,
                Severity.WARNING,
                f"The contents list “{entry[2]}” as {entry[1]}, but it is {places[0].clause}.",
                evidence=[RelatedPlace("The clause", start_of(places[0]))],
            )

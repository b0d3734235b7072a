"""A clause number that is skipped or repeated, and a heading whose text took the next number."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from stetline.contract.analysis import Contract
from stetline.contract.clauses.counting import NumberingSlip, breaks_in
from stetline.contract.clauses.index import Numbered
from stetline.contract.clauses.outline import CONTENTS, OutlinePlace
from stetline.numbering.series import Rank
from stetline.proofreading.finding import Fix, LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import start_of
from stetline.sentences.split_document import TextRange

RULE = "numbering"
FARTHEST_BACK = 200  # paragraphs in which a number that seems skipped is looked for

_LEFT_EMPTY = regex.compile(r"(?i)reserved|not used|omitted|deleted|blank|\*\*")
_REDACTED = regex.compile(r"\W{0,4}?(?:\*\s?\*|\[\s?(?:\*|(?i:redacted)))")
_ENTRY = regex.compile(r"\s*(\d+(?:\.\d+)*)\.?\s+(\p{L}[^\t]*?)[\s.]*(?:\d+|\ufffc)\s*")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    numbers = contract.clauses.numbers
    if contract.dependence.is_amendment:  # Its other numbers are those of what it amends.
        numbers = [each for each in numbers if each.number.rstrip(".").isdigit()]
    for slip in breaks_in(numbers):
        if not _is_found_between(contract, slip):
            yield _broken_count(contract, slip)
    yield from _empty_headings(contract)
    yield from _stale_contents(contract)


def _at(each: Numbered) -> TextRange:
    if each.start == each.end:
        return start_of(each.place)
    return TextRange(each.place.paragraph, each.start, each.end)


def _is_found_between(contract: Contract, slip: NumberingSlip) -> bool:
    """Whether the expected number is there after all, run in, oddly spaced or redacted."""
    if slip.is_repeat or slip.is_mistyped:
        return False
    positions, paragraphs = contract.document.positions, contract.document.paragraphs
    first, last = (positions[each.place.paragraph] for each in (slip.previous, slip.number))
    texts = [each.text for each in paragraphs[max(first, last - FARTHEST_BACK) : last]]
    text = " ".join([*texts, paragraphs[last].text[: slip.number.start]])
    if any(map(_REDACTED.match, texts)):
        return True
    core = regex.escape(slip.expected.split()[-1].strip("().:")).replace(r"\.", r"\.\s?")
    if slip.number.place.is_item and not slip.number.is_run_in:
        return bool(regex.search(rf"(?<![\w)])\(?{core}\)|\s{core}\.\s", text))
    uncited = r"(?<![\w.$]|(?i:[a-z,]\s+(?:section|clause|paragraph|article)s?\s+))"
    return bool(regex.search(rf"{uncited}{core}(?:\.|\s)\s*[-–—:]?\s*[\p{{Lu}}“\"(\[]", text))


def _broken_count(contract: Contract, slip: NumberingSlip) -> LocatedFinding:
    number, previous, expected = (
        each.rstrip(".:") for each in (slip.number.number, slip.previous.number, slip.expected)
    )
    message = f"{number} follows {previous}, where {expected} is expected."
    if slip.is_repeat:
        message = f"{number} is used twice in a row."
    at, is_typed = _at(slip.number), slip.number.start < slip.number.end
    return finding_at(
        contract,
        at,
        RULE,
        Severity.ERROR if slip.is_mistyped else Severity.WARNING,
        message,
        evidence=[RelatedPlace("The number before it", _at(slip.previous))],
        fix=Fix(at.start, at.end, slip.expected) if slip.is_mistyped and is_typed else None,
    )


def _empty_headings(contract: Contract) -> Iterator[LocatedFinding]:
    filled = [place for place in contract.clauses.places if place.paragraph.text.strip()]
    for place, following in pairwise(filled):
        is_sibling = following.series == place.series and following.parent is place.parent
        if place.series.rank is Rank.CLAUSE and is_sibling and _is_bare_heading(place):
            text = following.paragraph.text
            if not following.heading and text.rstrip().endswith((".", ":")) and len(text) > 80:
                message = (
                    f"{place.clause} is a heading with no text. Its text may have taken the next "
                    f"number, {following.clause}."
                )
                yield finding_at(contract, start_of(place), RULE, Severity.WARNING, message)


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

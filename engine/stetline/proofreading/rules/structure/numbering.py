"""A clause number that is skipped or repeated, and a heading whose text took the next number."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from stetline.contract.analysis import Contract
from stetline.contract.clauses.counting import NumberingSlip, breaks_in
from stetline.contract.clauses.index import Numbered, name_of
from stetline.contract.clauses.outline import CONTENTS, OutlinePlace
from stetline.contract.lists.markers import values_of_marker
from stetline.document.model import Block
from stetline.document.readable import readable
from stetline.numbering.numerals import spell
from stetline.numbering.series import Rank, is_next_marker
from stetline.proofreading.finding import Fix, LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import start_of
from stetline.sentences.split_document import TextRange

RULE = "numbering"
FARTHEST_BACK = 200  # paragraphs in which a number that seems skipped is looked for

_LEFT_EMPTY = regex.compile(r"(?i)reserved|not used|omitted|deleted|blank|\*\*")
_REDACTED = regex.compile(r"\W{0,4}?(?:\*\s?\*|\[\s?(?:\*|(?i:redacted)))")
_WITHHELD = regex.compile(r"\*\s?\*|\[\s?(?:\*|(?i:redacted|reserved|deleted))")
_GAP = regex.compile(
    r"(?i)\b(?:reserved|not\s+used|omitted|deleted|left\s+blank|there\s+is\s+no(?=\s+(?:sec|cla|art|par)))\b"
)
_COUNT = regex.compile(r"\d+(?:\.\d+)*|(?<=\()\w{1,4}(?=\))|\b[IVXL]+\b")
_RANGE = regex.compile(
    r"^\W*(?:\w+\s)?\(?[\w.]+\)?\s*(?:[-–—,]|to|through|and)\s*\(?(?:\d[\d.]*|[a-z]\)|[ivx]+\))[^.]{0,30}$"
)
_NAME_BEFORE = regex.compile(r"\p{L} $")
_ALONE = regex.compile(r"\n\W*(?i:intentionally\s+|deliberately\s+)?$")
_NOTE_NUMBER = regex.compile(r"\(\d\d?\)|\d\d?\)")
_NOTES = regex.compile(r"(?i)\s*(?:foot)?notes?(?:\s+to\s.{1,40})?:?\s*")
_COLUMNS = regex.compile(r"\t|\s\|\s|\s{3}[$£€\d]")
_FORMATS = {
    "1": "decimal",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
}
_ENTRY = regex.compile(r"\s*(\d+(?:\.\d+)*)\.?\s+(\p{L}[^\t]*?)[\s.]*(?:\d+|\ufffc)\s*")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    numbers = contract.clauses.numbers
    if contract.dependence.is_amendment:  # Its other numbers are those of what it amends.
        numbers = [each for each in numbers if each.number.rstrip(".").isdigit()]
    outside_tables = set(contract.document.body.blocks)
    for slip in breaks_in(numbers):
        if not (
            _is_found_between(contract, slip)
            or _is_misread(contract, slip)
            or _is_explained(contract, slip)
            or _is_table_note(contract, slip.number.place, outside_tables)
        ):
            yield _broken_count(contract, slip)
    yield from _run_in_skips(contract)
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
    if regex.search(rf"(?:\s\s|[a-z]\.\s){core}\.\s", text):
        return True
    return bool(regex.search(rf"{uncited}{core}(?:\.|\s)\s*[-–—:]?\s*[\p{{Lu}}“\"(\[]", text))


def _bounds(contract: Contract, slip: NumberingSlip) -> tuple[int, int]:
    """In the clause text, from the number before the break to the one after it."""
    text = contract.clause_text
    first, last = (
        text.offset(TextRange(each.place.paragraph, each.start, each.end)) or 0
        for each in (slip.previous, slip.number)
    )
    return first, last


def _is_misread(contract: Contract, slip: NumberingSlip) -> bool:
    """Whether numbers that the outline does not have make the count sound."""
    text, number = contract.clause_text, slip.number
    first, last = _bounds(contract, slip)
    head = text.head_before(last)
    if number.is_run_in and (head is None or head.start != last):
        return True  # It is cited, in capitals.
    if (
        any(
            each.is_run_in and _NAME_BEFORE.search(text.text, max(at - 2, 0), at)
            for each, at in ((slip.previous, first), (number, last))
        )
        and slip.is_repeat
    ):
        return True  # It ends a name, as in “APCN 2.”
    if number.is_run_in or not number.place.is_item:
        expected = text.heads_named(name_of(slip.expected)[1])
        return not slip.is_repeat and any(first < each.start < last for each in expected)
    values = values_of_marker(number.number.strip("()."))
    before = (spell(count - 1, _FORMATS[style]) for style, count in values.items() if count > 1)
    return any(
        text.items_between(name, first + 1, last - len(number.number) - 1) for name in before
    )


def _is_explained(contract: Contract, slip: NumberingSlip) -> bool:
    """A gap that the document owns to: “3. – 5. Intentionally omitted.”"""
    if slip.is_repeat:
        return False
    first, last = _bounds(contract, slip)
    text = contract.clause_text.text
    own, expected, number = (
        each.split()[-1].strip("().:")
        for each in (slip.previous.number, slip.expected, slip.number.number)
    )
    skipped = {expected, regex.sub(r"\d+$", lambda count: str(int(count[0]) - 1), number)} - {own}
    for note in _GAP.finditer(text, max(first, last - 20_000), last):
        line = text[max(note.start() - 80, 0) : note.end() + 40]
        before, after = line[: note.start() - max(note.start() - 80, 0)], text[note.end() :][:40]
        counts = _COUNT.findall(before.rpartition("\n")[2] + " " + after.partition("\n")[0])
        is_range = _RANGE.search(before.rpartition("\n")[2]) is not None
        if is_range or skipped.intersection(counts) or _ALONE.search(before):
            return True
    return False


def _is_table_note(contract: Contract, place: OutlinePlace, outside_tables: set[Block]) -> bool:
    """Notes under a table have the numbers of the marks in it, in any order."""
    paragraphs = contract.document.paragraphs
    if not _NOTE_NUMBER.fullmatch(place.number) or place.paragraph not in outside_tables:
        return False
    at = contract.document.positions[place.paragraph]
    for earlier in reversed(paragraphs[max(at - FARTHEST_BACK, 0) : at]):
        number = contract.outline[earlier].number
        if earlier not in outside_tables or _NOTES.fullmatch(earlier.text):
            return True
        if earlier.text.strip() and not _NOTE_NUMBER.fullmatch(number):
            return not number and _COLUMNS.search(earlier.text.strip()) is not None
    return False


def _run_in_skips(contract: Contract) -> Iterator[LocatedFinding]:
    """“(a) the hours, (b) the results and (d) the next steps”"""
    for skip in contract.lists.skips:
        paragraph, name = skip.at.paragraph, spell(skip.expected, _FORMATS[skip.style])
        number, previous = readable(*skip.at), readable(*skip.previous)
        between = paragraph.text[skip.previous.end : skip.at.start]
        own = contract.outline[paragraph].number
        if is_next_marker(own, number) or _WITHHELD.search(between):
            continue
        if number != previous and regex.search(rf"(?<![\w)])\(?\s?{name}\s?\)|\({name}\s", between):
            continue
        expected = number.replace(number.strip("()"), name)
        message = f"{number} follows {previous}, where {expected} is expected."
        if number == previous:
            message = f"{number} is used twice in a row."
        evidence = [RelatedPlace("The number before it", skip.previous)]
        yield finding_at(contract, skip.at, RULE, Severity.WARNING, message, evidence=evidence)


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
        is_sibling = is_sibling and is_next_marker(place.number, following.number)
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

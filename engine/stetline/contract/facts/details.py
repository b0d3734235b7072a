"""Addresses and registered numbers, each with the party whose it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stetline.contract.facts.parties import Party, PartyMentions
from stetline.contract.facts.phrasing import Phrasing
from stetline.contract.facts.running_text import RunningText
from stetline.contract.facts.values import ValueIndex
from stetline.sentences.split_document import TextRange

OWNER_REACH = 160  # characters before a detail in which its party is named

_SHORT = {"st": "street", "rd": "road", "ave": "avenue", "blvd": "boulevard", "dr": "drive"}
_SHORT |= {"ln": "lane", "pkwy": "parkway", "sq": "square", "hwy": "highway"}
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_COMPASS |= {a + b: _COMPASS[a] + _COMPASS[b] for a in "ns" for b in "ew"}
_TOWN_WORD = re.compile(r"\b(?!suite|floor|unit|building)[a-z]{3,}")
_WAYS = (
    "row way place close court crescent terrace gardens plaza circle quay wharf hill walk park "
    f"parade gate yard mews trail grove strand broadway turnpike "
    f"{' '.join([*_SHORT, *_SHORT.values()])}"
)
_HOUSE = re.compile(
    r"(?<![\w.,$£€/-])(\d{1,5}[A-Za-z]?|One|Two|Three|Four|Five),? "
    r"((?:(?:[A-Z]|\d+[a-z]{2})[\w.’'-]* ){0,3})$"
)
_IN_FIGURES = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_POSTCODE = re.compile(
    r"""[^;()]{0,60}? (?: \b(?P<uk>[A-Z]{1,2}\d[A-Z\d]?\s\d[A-Z]{2})
                       | (?:[a-z]|\b[A-Z]{2}),?\s+(?<![Ss]uite\s)(?<![Bb]ox\s)(?P<us>\d{5}) )\b""",
    re.VERBOSE,
)
_SUITE = re.compile(r"\.?,? (?:Suite|Unit|Ste\.) (\d\w*)")
_SEAT = Phrasing(
    r"(?P<seat>registered (?:office|address)|principal (?:place of business|office)|head office"
    r"|address for notices)(?: address)?,?(?: which)?(?: is| being)?(?: located| situated)?(?: at"
    r"| of|,|:| \()?"
)
_OTHER_SITE = Phrasing(
    r"(?:warehouse|depot|site|premises|plant|factory|facility|property|store|branch|shop|land)"
    r"s?\b[\w ,]{0,25}"
)
_NUMBER = re.compile(
    r"[.\s:,(#]*(?:(?:is|of|being)\s+)?([A-Z]{0,2}\s?(?:\d[\d-]{4,14}\d|\d{3}(?: \d{2,4}){2,3}))\b"
)
_BARE_NUMBER = re.compile(r"(?<![\w.,$£€/-])[A-Z]{0,2}\d{6,9}(?![\w/-]|[.,]\d)")
_COMPANY = "company number"
_NUMBER_KINDS = {
    "VAT number": Phrasing(r"vat(?: registration| reg\.)? (?:number|no)"),
    "tax number": Phrasing(r"ein|(?:tax(?:payer)?|employer) (?:id|identification) (?:number|no)"),
    _COMPANY: Phrasing(
        r"(?:company|companies house|registered|registration|file|entity|charity|co\.?|reg\.?) "
        r"(?:number|no)|crn"
        r"|(?:limited|ltd|plc|llp)\.?,? \(?(?:number|no)"
        r"|(?:registered|incorporated)[\w ]{0,40}(?:,| under| with)(?: the)? (?:number|no)"
    ),
}
# A party may have several of these, so only two swapped digits show a slip.
_OTHER_NUMBER = Phrasing(
    r"(?P<kind>account|policy|title|licen[cs]e|order|contract|serial|reference) (?:number|no)"
)


_OF_A_PAPER = Phrasing(r"(?:order|invoice|account|reference|policy)(?: number| no\.?)?:?")
_ANOTHER_FIRM = Phrasing(r"(?:llp|solicitors|counsel|esq)\.?,?")


class Address(NamedTuple):
    at: TextRange  # the number and the street
    number: str
    street: tuple[str, str]  # ("tanner", "row")
    postcode: str  # may be empty
    town: frozenset[str]  # the words between the street and the postcode
    suite: str  # may be empty
    whole: TextRange  # with its postcode, if that is in the paragraph
    owner: Party | None
    seat: str  # "registered office", where it is called that


class RegisteredNumber(NamedTuple):
    at: TextRange
    kind: str  # "company number"
    digits: str  # without spaces, hyphens or leading zeros
    owner: Party | None
    is_sole: bool = True  # a party has only one of its kind


def find_addresses(index: ValueIndex, body: RunningText, names: PartyMentions) -> Iterator[Address]:
    """Other sites, such as a warehouse, are left out."""
    ways = index.places_of(_WAYS)
    starts = {at[:2] for at in ways}
    for paragraph, start, end in ways:
        if (paragraph, end + 1) in starts and paragraph.text[end + 1].isupper():
            continue  # “Park” in “Park Drive”
        way = paragraph.text[start:end]
        house = way[0].isupper() and _HOUSE.search(paragraph.text, max(start - 60, 0), start)
        if not house or not (house[2] or way in ("Broadway", "Strand")):
            continue
        at = TextRange(paragraph, house.start(), end)
        first, last = body.span(at)
        is_saint = any(word in _WAYS.split() for word in house[2].lower().split()) and way == "St"
        if first < len(body.text) and not is_saint and not _is_elsewhere(at, body, names):
            code = _POSTCODE.match(body.text, last)
            seat, suite = _SEAT.before(at), _SUITE.match(body.text, last)
            yield Address(
                body.at(first, last + (way.lower() in _SHORT and body.text.startswith(".", last))),
                _IN_FIGURES.get(house[1].lower(), house[1].lower()),
                (_street(house[2]), _SHORT.get(way.lower(), way.lower())),
                " ".join((code["uk"] or code["us"]).split()) if code else "",
                frozenset(_TOWN_WORD.findall(code[0].lower()) if code else ()),
                suite[1].lower() if suite else "",
                body.at(first, max(each.end() if each else last for each in (code, suite))),
                _owner(body, names, first),
                seat["seat"] if seat else "",
            )


def _is_elsewhere(at: TextRange, body: RunningText, names: PartyMentions) -> bool:
    """Another site, or the office of a party's lawyers."""
    is_a_firms = _ANOTHER_FIRM.before(at, 20) and not _owner(body, names, body.span(at)[0])
    return bool(is_a_firms or _OTHER_SITE.before(at))


def _street(name: str) -> str:
    words = name.lower().replace(".", "").split()
    return " ".join(_COMPASS.get(word, word) for word in words)


def find_numbers(
    index: ValueIndex, body: RunningText, names: PartyMentions
) -> Iterator[RegisteredNumber]:
    """Those with a label come first. One with none has no owner, and may be a company's."""
    labelled = set()
    for paragraph, _, end in index.places_of("number no ein crn"):
        if number := _NUMBER.match(paragraph.text, end):
            label = TextRange(paragraph, end, end)
            kind = next((kind for kind, way in _NUMBER_KINDS.items() if way.before(label)), "")
            at, digits = TextRange(paragraph, *number.span(1)), re.sub(r"\W", "", number[1])
            if other := _OTHER_NUMBER.before(label, 30):
                yield RegisteredNumber(at, f"{other['kind']} number", digits, None, is_sole=False)
            elif kind:
                owner = _owner(body, names, body.span(label)[0])
                labelled.add(body.span(at)[1])
                yield RegisteredNumber(at, kind, digits.lstrip("0"), owner)
    for bare in _BARE_NUMBER.finditer(body.text) if labelled else ():
        if bare.end() not in labelled and not _OF_A_PAPER.before(body.at(*bare.span()), 24):
            yield RegisteredNumber(body.at(*bare.span()), _COMPANY, bare[0].lstrip("0"), None)


# After a party's name, these bring in somebody else.
_ANOTHER = re.compile(
    r"""\b(?i:parent|subsidiary|affiliate|copy|counsel|agent|bank|solicitors?|c/o)\b
      | (?:[a-z]{4}|\))\.\s | \d\sand\s(?!having|whose|with\s|its\s)
      | \b(?:Limited|Ltd|plc|PLC|Inc|LLC|LLP|GmbH|Corp)\b""",
    re.VERBOSE,
)


def _owner(body: RunningText, names: PartyMentions, start: int) -> Party | None:
    mentions = names.within(body.text, start - OWNER_REACH, start)
    if mentions and not _ANOTHER.search(body.text, mentions[-1].end, start):
        return mentions[-1].party
    return None

"""A party's address or registered number given in two ways."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from stetline.contract.analysis import Contract
from stetline.contract.facts.details import Address, RegisteredNumber
from stetline.contract.facts.laws import LawChoice
from stetline.contract.facts.parties import Company, Party
from stetline.contract.facts.phrasing import wording_of
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import where
from stetline.sentences.split_document import TextRange

MOST_ADDRESSES = 20  # that later ones are held against; more are a list of sites

_ONE_LINE = re.compile(r"(?:, (?:[\w.]+ ){0,3}[\w.]+){1,3}")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    yield from _numbers(contract)
    yield from _incorporations(contract)
    yield from _addresses(contract)


def _numbers(contract: Contract) -> Iterator[LocatedFinding]:
    numbers: dict[tuple[Party, str], RegisteredNumber] = {}
    by_digits: dict[tuple[str, ...], RegisteredNumber] = {}
    for number in contract.registered_numbers:
        if not number.is_sole:
            first = by_digits.setdefault((number.kind, *sorted(number.digits)), number)
            is_apart = first.at.paragraph is not number.at.paragraph
            if is_apart and OSA.distance(first.digits, number.digits) == 1:
                yield _finding(contract, number.at, first.at, None, number.kind)
        elif owner := number.owner or _nearest_owner(number, numbers):
            first = numbers.setdefault((owner, number.kind), number)
            if first.digits != number.digits:
                yield _finding(contract, number.at, first.at, owner.company, number.kind)


def _incorporations(contract: Contract) -> Iterator[LocatedFinding]:
    parties = {each.company for each in contract.parties}
    firsts: dict[tuple[str, ...], LawChoice] = {}
    for company, place in contract.incorporations:
        identity = *company.words, company.form
        if company in parties:  # Two parties may share a name, as in a merger.
            firsts[identity] = place
        elif identity in firsts and place.excludes(firsts[identity]):
            other = firsts.pop(identity).at
            yield _finding(contract, place.at, other, company, "place of incorporation")


def _addresses(contract: Contract) -> Iterator[LocatedFinding]:
    known: list[Address] = []
    seen = set()
    for address in contract.addresses:
        identity = address.number, address.street, address.suite, address.postcode, address.town
        slips = ((each, at) for each in known if (at := _slip(each, address)))
        earlier, at = next(slips, (None, None))
        if earlier and earlier.owner and at and identity not in seen:
            other = earlier.whole if at is address.whole else earlier.at
            yield _finding(contract, at, other, earlier.owner.company, address.seat or "address")
        elif address.owner and len(known) < MOST_ADDRESSES:
            known.append(address)
        seen.add(identity)


def _nearest_owner(
    number: RegisteredNumber, known: dict[tuple[Party, str], RegisteredNumber]
) -> Party | None:
    """The party whose number this is, or is with one digit wrong or two swapped."""
    distances = {
        owner: OSA.distance(each.digits, number.digits)
        for (owner, kind), each in known.items()
        if kind == number.kind
    }
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest if nearest and distances[nearest] <= 1 else None


def _slip(first: Address, other: Address) -> TextRange | None:
    """The words that differ, if the two are meant to be one address."""
    codes_differ = "" != first.postcode != other.postcode != ""
    shorter, longer = sorted((" ".join(each.street) for each in (first, other)), key=len)
    if first.number == other.number and longer.startswith(shorter):
        if "" != first.suite != other.suite != "" and other.owner is first.owner:
            return other.whole
        towns = first.town - other.town, other.town - first.town
        if first.postcode == other.postcode != "" and all(len(each) == 1 for each in towns):
            return other.whole if _are_other_towns(*(min(each) for each in towns)) else None
        # A postcode after another town is that of the next column.
        paragraph, start, end = other.whole._replace(start=other.at.end)
        is_one_line = other.owner is first.owner and _ONE_LINE.fullmatch(paragraph.text, start, end)
        return other.whole if codes_differ and (first.town & other.town or is_one_line) else None
    if other.owner not in (None, first.owner):
        return None
    if other.owner and first.seat == other.seat != "" and first.at[0] is not other.at[0]:
        return other.at
    has_same_code = first.postcode == other.postcode != ""
    if first.street == other.street:
        is_meant = has_same_code or (other.owner is not None and not codes_differ)
    else:
        is_alike = first.street[0] == other.street[0] or has_same_code
        is_meant = is_alike and first.number == other.number
    return other.at if is_meant else None


def _are_other_towns(first: str, other: str) -> bool:
    """Not one name and its short form, as “Mass.” is."""
    return first[0] != other[0]


def _finding(
    contract: Contract, at: TextRange, other: TextRange, owner: Company | None, what: str
) -> LocatedFinding:
    whose = f" of {owner.name}" if owner else ""
    return finding_at(
        contract,
        at,
        "conflicting-details",
        Severity.WARNING,
        f"The {what}{whose} is “{wording_of(at)}” here, "
        f"but “{wording_of(other)}” {where(contract, other)}.",
        evidence=[RelatedPlace(f"The other {what}", other)],
    )

"""Every sum of money, and the currency in which the contract says that sums are."""

import re
from typing import NamedTuple

from stetline.contract.facts.phrasing import Phrasing
from stetline.contract.facts.values import MONEY_SIGNS, Value, ValueIndex, of_kind
from stetline.sentences.split_document import TextRange

_SIGNS = {"dollar": "$", "usd": "$", "pound": "£", "sterling": "£", "gbp": "£", "eur": "€"}
_DOLLAR = re.compile(r"(US|CA?|AU?|HK|NZ|SG?)\s?\$")
_COUNTRIES = {"CA": "C", "AU": "A", "SG": "S"}
_DECLARES = Phrasing(
    r"(?:all|every) (?:\w+ ){0,2}?(?:sums?|amounts?|payments?|prices|fees|charges|invoices)"
    r"[\w ,]{0,70}? in(?: u\.?s\.?| united states| british)?"
)
_EXPLAINS = Phrasing(
    r"equivalent|exchange|conver\w+|currenc\w+|approximately|about|outside|abroad|overseas"
    r"|respectively|foreign|local|case of|duty|customs"
)
_IF = Phrasing("if")
_AN_ALTERNATIVE = Phrasing(r"\(|or|/")
_A_WEIGHT = Phrasing(r"of|in weight")


class Price(NamedTuple):
    value: Value
    currency: str  # "£", or "C$" where the contract names the dollars of two countries
    is_explained: bool  # its sentence gives a reason for another currency
    is_conditional: bool  # it is due only in some case, which may be one abroad


class Currencies(NamedTuple):
    prices: tuple[Price, ...]
    declared: tuple[str, TextRange] | None  # "£", from “All sums are in sterling”


def _is_an_alternative(index: ValueIndex, value: Value, sentence: TextRange) -> bool:
    """The second sum of “£5 (€6)”."""
    has_first = of_kind(index.within(sentence), "money")[0] is not value
    return has_first and bool(_AN_ALTERNATIVE.before(value.at, 4))


def _dollar(value: Value) -> str:
    """“US$” and the like, if the sum says whose dollars it is in."""
    sign = _DOLLAR.match(value.text.replace(".", "").replace("USD", "US$"))
    return f"{_COUNTRIES.get(sign[1], sign[1])}$" if sign else ""


def find_currencies(index: ValueIndex) -> Currencies:
    prices = [
        Price(
            each,
            each.unit,
            bool(_EXPLAINS.within(sentence) or _is_an_alternative(index, each, sentence)),
            bool(_IF.within(sentence)),
        )
        for sentence in index.sentences_with(MONEY_SIGNS)
        for each in of_kind(index.within(sentence), "money")
        if not (each.text.lower().endswith("pounds") and _A_WEIGHT.after(each.at))
    ]
    dollars = [_dollar(each.value) for each in prices]
    if len(named := list(dict.fromkeys(filter(None, dollars)))) > 1:
        prices = [
            each._replace(currency=own or named[0]) if each.currency == "$" else each
            for each, own in zip(prices, dollars, strict=True)
        ]
    declared = {}
    for at in index.places_of("dollar usd pound sterling gbp euro eur"):
        if _DECLARES.before(at):
            word = at.paragraph.text[at.start : at.end].lower().removesuffix("s")
            declared[_SIGNS.get(word, "€")] = at
    return Currencies(tuple(prices), declared.popitem() if len(declared) == 1 else None)

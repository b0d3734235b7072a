"""What tells two deals on one precedent apart: names, addresses, dates, sums and blanks.

Stored fingerprints hold hashes of these, so a change to what is found needs a new format.
"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import regex

from stetline.contract.facts.dates import MONTHS
from stetline.contract.languages.dictionary import is_common
from stetline.contract.languages.number_words import NUMBER_WORDS, ORDINALS
from stetline.document.model import Document, Paragraph

OPENING_NAMES = 12  # among which the parties and the subject are named
ENTRY_WORDS = 8  # a line this short may be part of a cover page or a signature block
TERM_USES = 3  # so many make a defined term of words that follow “the” or are quoted
LABEL_WORDS = 2  # a line this short is an entry in a form, and no sentence
CASELESS_LETTERS = 40  # a line this short, in a script without capitals, may be a name
COMPANY_FORMS = r"(?i:inc|llc|ltd|limited|plc|llp|l\.?p|corp|corporation|gmbh|ag|[sn]\.a|[bn]\.v)"

_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS)
_NUMERAL = "|".join(sorted(NUMBER_WORDS | ORDINALS.keys()))
_CURRENCY = "dollars?|pounds?|euros?|francs?|yen|rupees?|cents?|pence|per ?cent"
_WORD = r"(?:\p{Lu}[\w’'&-]*|\d\w*(?:[-/]\w+)*)"
_FOUND = regex.compile(
    rf"""
    # Clause numbers and periods are passed over: they change in any draft.
      ^\d\d?(?:(?:\.\d\d?)+\.?\s|[.)]\s|\t)
    | \b(?i:clause|section|article|paragraph|schedule|exhibit|annex|appendix|part)s?\s+
        (?:(?:\d[\w.]*|\p{{Lu}}{{1,4}}\b)(?:\(\w+\))*(?:,\s|\s(?:and|or|to)\s)?)+
    | \b\d+\)?[\s-](?i:(?:business|working|calendar|clear)\s)?(?i:hour|day|week|month|year)s?\b
        (?!\sof\s(?:{_MONTH})\b)
    | (?P<blank> \[[^\[\]]{{0,60}}\] | _{{3,}} | \.{{5,}} | ● )
    | (?P<name> \b[\w.+-]{{1,64}}@[\w.-]+\w
        | \b(?i:ground|top|upper|lower|basement|{_NUMERAL})[\s-](?i:floor)\b )
    | (?P<figure> (?:\p{{Sc}}|\b(?:USD|GBP|EUR)\b)\s?\d(?:[\d.,]*\d)?
            (?:\s?(?:[mb]illion|[mk]|bn)\b)?
        | \b(?:\d\d?\w{{0,2}}\s(?:day\s)?(?:of\s)?)?(?i:{_MONTH})\b\.?
            (?:,?\s\d{{1,4}}\w{{0,2}}){{1,2}}
        | \b(?:\d\d?\w{{0,2}}|(?:\w+ty-)?(?:{_NUMERAL}))\s(?:day\s)?(?:of\s)?(?:{_MONTH})\b
        | \b(?i:(?:(?:{_NUMERAL})[\s,-]+(?:and\s)?){{1,12}}(?:{_CURRENCY}))\b
        | \d++(?:[.,/-]\d+)*+(?![a-zA-Z]*,?\s\p{{Lu}}) )
    | (?P<capitals> \b{_WORD}(?:(?:,?[ ]|\s(?:and|of|&)\s){_WORD})* )
    | (?P<caseless> \p{{Lo}}[\p{{Lo}}\p{{M}}\p{{Lm}}]* )
    """,
    regex.VERBOSE,
)
_SPACES = regex.compile(r"[ \xa0]+")
_BEFORE_TERM = regex.compile(r"(?<=\b(?i:the|an?|any|each|such|this|all|its|no|other)\s|[“\"])")
_BEFORE_PHRASE = regex.compile(rf"{_BEFORE_TERM.pattern}|(?<=\b(?i:laws?|courts?)\sof\s)")
_BEFORE_PARTY = regex.compile(
    r"(?<=(?:\b(?i:between|among|signed\sby|behalf\sof)(?:\sthe)?|\bmeans|\b(?:Mrs?|Ms|Dr)\.|:)\s)"
)
_AFTER_PARTY = regex.compile(r"\s\((?:the\s|hereinafter|[“\"])")
_PARTY = regex.compile(rf"\b(?:Mrs?|Ms|Dr|{COMPANY_FORMS})\b|\w\s(?i:company|bank|trust)\b")
_SENTENCE_START = regex.compile(r"(?<=(?:^|[.?!;)])[\s“\"‘'(]*)")
_BETWEEN_TERMS = regex.compile(r"(?:[’']s|,|\s(?:and|of)|^(?i:the|an?|any|each|this|if))\s")


class IdentifierKind(StrEnum):
    """The values are stored."""

    NAME = "n"  # of a party, the premises or the contract
    PHRASE = "p"  # any other words in capitals: a term, an office, the governing law
    FIGURE = "f"  # a date, a sum or another number
    BLANK = "b"  # where any of these is still to be filled in


class DealIdentifier(NamedTuple):
    kind: IdentifierKind
    text: str
    lead: str = ""  # the words before a figure


def identifiers_of(document: Document) -> Iterator[DealIdentifier]:
    """In reading order. A word that may be a name is taken for one."""
    found = [
        (paragraph, match)
        for paragraph in document.paragraphs
        if not paragraph.format.style.lower().startswith("toc")  # a table of contents
        for match in _FOUND.finditer(_SPACES.sub(" ", paragraph.text).strip())
        if match.lastgroup
    ]
    uses = Counter(phrase for _, match in found for phrase in _phrases(match))
    introduced = (
        phrase
        for _, match in found
        if _BEFORE_TERM.match(match.string, match.start())
        for phrase in _phrases(match)[:1]
    )
    terms = {phrase for phrase in introduced if uses[phrase] >= TERM_USES}
    met = set[str]()  # A term counts once: “the Old Mill” may be the premises.
    names = 0
    for paragraph, match in found:
        text = " ".join(match[0].casefold().split())
        if match.lastgroup == "blank":
            yield DealIdentifier(IdentifierKind.BLANK, "")
        elif match.lastgroup == "figure":
            before = match.string[max(match.start() - 80, 0) : match.start()]
            yield DealIdentifier(
                IdentifierKind.FIGURE, text, " ".join(before.casefold().split()[-3:])
            )
        elif not met.issuperset(_phrases(match)) and _may_be_name(paragraph, match):
            met.update(terms.intersection(_phrases(match)))
            is_name = _is_name(paragraph, match, is_in_opening=names < OPENING_NAMES)
            names += is_name
            yield DealIdentifier(IdentifierKind.NAME if is_name else IdentifierKind.PHRASE, text)


def _is_name(paragraph: Paragraph, match: regex.Match[str], *, is_in_opening: bool) -> bool:
    text, start = match.string, match.start()
    if match.lastgroup != "capitals" or _PARTY.search(match[0]) or _BEFORE_PARTY.match(text, start):
        return True
    if _AFTER_PARTY.match(text, match.end()):
        return True
    if _BEFORE_PHRASE.match(text, start):
        return False
    is_heading = paragraph.format.heading_level is not None or paragraph.number
    return is_in_opening or (len(text.split(None, ENTRY_WORDS)) <= ENTRY_WORDS and not is_heading)


def _phrases(match: regex.Match[str]) -> list[str]:
    """“The Buyer’s Goods” is “Buyer” and “Good”."""
    return [part.strip().removesuffix("s") for part in _BETWEEN_TERMS.split(f"{match[0]} ") if part]


def _may_be_name(paragraph: Paragraph, match: regex.Match[str]) -> bool:
    text = match.string
    if match.lastgroup == "caseless":
        near = text[max(match.start() - 2, 0) : match.end() + 2]
        return len(text) <= CASELESS_LETTERS or any(mark in near for mark in "：（")
    if not (is_common(match[0].casefold()) and _SENTENCE_START.match(text, match.start())):
        return True
    is_label = len(text.split(None, LABEL_WORDS)) <= LABEL_WORDS
    return is_label and paragraph.format.heading_level is None and not paragraph.number

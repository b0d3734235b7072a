"""What a stretch of a contract speaks of: sums, times, duties, denials, parties and clauses."""

import re
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.contract.facts.amounts import Quantity, quantities_in
from stetline.contract.facts.dates import MONTHS, WEEKDAYS, dates_in
from stetline.contract.references.cross_references import Reference
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.document.model import Paragraph
from stetline.numbering.grammar import typed_number
from stetline.review.tags import Tag
from stetline.sentences.split_document import TextRange

REACH = 120  # characters round a change that are read with it: the longest sum in words fits

_ROLES = """
    buyer seller purchaser vendor supplier customer client provider contractor subcontractor
    sub-contractor consultant licensor licensee landlord tenant lessor lessee lender borrower
    guarantor employer employee executive company distributor reseller partner investor agent
    trustee issuer servicer sponsor discloser recipient affiliate controller processor owner
    manufacturer assignor assignee grantor grantee franchisor franchisee insurer authority bank
"""
_COMPANY_FORM = (
    r"(?:Inc|LLC|L\.L\.C|Ltd|Limited|LLP|L\.?P|PLC|plc|Corp|Corporation|GmbH|AG|S\.A|B\.V|N\.A)\b"
)
_LABEL = r"(?:sub-?)?(?:section|clause|article|paragraph|schedule|exhibit|annex|appendix|part)s?"
_ITEMS = r"(?:\([a-zA-Z\d]{1,4}\)){0,4}"
_NUMBER = rf"\d{{1,4}}[A-Z]?(?:[.-]\d{{1,4}}){{0,5}}{_ITEMS}"
_STANDARD = r"(?:all|best|reasonable|commercially|diligent|good[\s-]faith|its|their|every)"


def _phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.VERBOSE | re.IGNORECASE)


# Where two overlap, the earlier kind has the words: "no later than" is about time, not a denial.
_CITATION = _phrases(
    rf"""(?:{_LABEL}\s|§§?\s?) (?-i: {_NUMBER} | [IVXL]{{1,6}} | [A-Z] | \([a-z]{{1,4}}\){_ITEMS} )
        (?: (?:,\s|,?\s(?:and|or|to|through)\s) (?=\d+[.(]) {_NUMBER} ){{0,8}}
      | (?-i:Act|Regulations|Order)\s(?:of\s)?[12]\d{{3}}"""
)
_CLOCK = _phrases(
    r"""\d\d?(?:[:.]\d\d)?\s?[ap]\.?m | \d\d?:\d\d | noon | midday | midnight
      | (?-i: [ECMP][SD]T | GMT | UTC | BST | CES?T )"""
)
_WORDINGS = {
    None: _phrases(
        r"""without\s(?:limitation|limiting|prejudice) | (?:but\s)?not\slimited\sto
          | whether\sor\snot | no\.?\s?(?=\d)\d+ | third[\s-]part(?:y|ies) | at\swill
          | (?:shall|will)\s(?:mean|have\sthe\smeanings?) | (?<![$£€])(?<![$£€]\s)\d{7,}"""
    ),
    Tag.TIME: _phrases(
        rf"""(?:(?:business|working|calendar|banking|trading)\s)? (?:hour|day|week|month|year)s?
          | (?:hour|dai|week|fortnight|month|quarter|year|(?:semi-?)?annual)ly | (?:semi-?)?annual
          | per\s(?:annum|hour|day|week|month|quarter|year)
          | anniversary | promptly | immediately | forthwith | perpetual(?:ly)?
          | in\sperpetuity | indefinitely | in\s(?:advance|arrears) | not?\s(?:later|earlier)\sthan
          | without\s(?:undue\s|unreasonable\s)?delay | within\sa\sreasonable\s(?:time|period)
          | as\ssoon\sas\s(?:is\s)?(?:reasonably\s)?(?:practicable|possible) | of\sthe\sessence
          | (?-i: {"|".join(name for name in MONTHS + WEEKDAYS if name != "May")} | May(?=\s\d) )"""
    ),
    Tag.AMOUNT: _phrases(
        r"""half | double | twice | treble | uncapped | unlimited | free\sof\scharge | royalty-free
          | at\s(?:least|most) | (?:not?\s)?(?:more|less|fewer)\sthan | (?:minimum|maximum)(?=\sof)
          | (?:up\sto|above|below|over|[<>≤≥])(?=\s?[$£€\d])
          | whichever\sis\s(?:greater|higher|less|lower)
          | (?:greater|higher|lesser|lower)(?=\sof)"""
    ),
    Tag.OBLIGATION: _phrases(
        rf"""shall | must | may | will | should | might | can | need(?=\snot)
          | (?:is|are|be)\s(?:entitled|required|obliged|obligated|permitted|free)\sto
          | (?:agrees?|undertakes?|covenants?|intends?|(?:has|have)\sthe\s(?:right|option))\sto
          | (?:{_STANDARD}\s){{0,4}} (?:efforts?|endeavou?rs?) | (?:reasonable|all|best)\ssteps
          | (?:(?:sole|absolute|reasonable|and)\s){{1,3}} discretion | jointly\sand\sseverally
          | (?:un)?reasonably(?=\s(?:be\s)?(?:with[he]|delay|refus)\w*) | good\sfaith
          | liable | indemnif(?:y|ies) | hold\sharmless | warrants | guarantees | waives
          | gross\snegligence | material\s(?:breach|default) | will?ful\s(?:misconduct|default)
          | to\s(?:the\sbest\sof\s)?(?:its|(?:the\s)?\w{{1,20}}['’]s)\s(?:actual\s)?knowledge"""
    ),
    Tag.NEGATION: _phrases(
        r"""not | no | never | neither | nor | none | nothing | cannot | \w{2,6}n['’]t | non(?=-)
          | without | except | unless | excluding | other\sthan | save\s(?:for|as|that|where)"""
    ),
    Tag.PARTY: _phrases(
        rf"""(?:each|either|both|any|the\sother|(?:disclos|receiv|indemnify)ing|indemnified)
            \spart(?:y|ies)
          | (?-i: (?:[A-Z][\w&'’-]{{0,20}},?\s){{1,4}} {_COMPANY_FORM} )
          | (?-i:(?=[A-Z])) (?:{"|".join(_ROLES.split())}) s?"""
    ),
}
_SEQUENCE = _phrases(r"before | after | prior\sto | following | within | until | earlier | later")
_NAMED_PARTY = re.compile(
    rf"{_COMPANY_FORM}|\b(?:a|an) [\w ]{{0,30}}(?:corporation|company|partnership|individual)\b"
)
_PARTY_REACH = 160  # characters between a company's name and its short name: an address fits
_SCALED = re.compile(r"\s*(?:million|billion|thousand|per\s?cent)\b", re.IGNORECASE)
_COUNTRY = re.compile(r"[A-Z][A-Z.]{0,4}(?=\s?[$\d])")  # whose dollars they are: "C$", "AUD"
_MINUS = re.compile(r"(?<![^\s(])[-−]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_BRACKETED = re.compile(r"(.*?)\s*\(\s*(.*?)\s*\)(.*)", re.DOTALL)


class Mention(NamedTuple):
    tag: Tag | None  # None for a stock phrase or a serial number, which is kept from other kinds
    start: int
    end: int
    meaning: Hashable  # equal for two ways to write one thing
    plain: str  # as a summary gives it: "30 days" for "thirty (30) days"; empty if they disagree
    is_weak: bool = False  # a bare number, or "after": it counts only where another replaces it
    reference: Reference | None = None


class Mentions:
    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self._read: dict[TextRange, list[Mention]] = {}

    def around(self, at: TextRange) -> list[Mention]:
        """Those in and near a stretch, in order. They do not overlap."""
        text = at.paragraph.text
        start = text.rfind(" ", 0, max(at.start - REACH, 0)) + 1
        end = text.find(" ", at.end + REACH)
        window = TextRange(at.paragraph, start, len(text) if end < 0 else end)
        if window not in self._read:
            self._read[window] = _without_overlaps(self._candidates(*window))
        return self._read[window]

    def _candidates(self, paragraph: Paragraph, start: int, end: int) -> Iterator[Mention]:
        text = paragraph.text
        number, number_end = typed_number(text) if not start else ("", 0)
        if number and not _SCALED.match(text, number_end):
            yield Mention(Tag.RENUMBERING, number_end - len(number), number_end, number, number)
        for each in self.contract.references_in(paragraph):
            _, first, last = each.at
            if start <= first and last <= end:
                meaning = each.label, each.number
                yield Mention(Tag.REFERENCE, first, last, meaning, text[first:last], False, each)
        yield from _matches(Tag.REFERENCE, _CITATION, text, start, end)
        window = text[start:end]
        for date in dates_in(window):
            day, written = (date.year, date.month, date.day), window[date.start : date.end]
            yield Mention(Tag.TIME, start + date.start, start + date.end, day, written)
        yield from _matches(Tag.TIME, _CLOCK, text, start, end)
        yield from _matches(None, _WORDINGS[None], text, start, end)
        yield from (_measure(each, window, start) for each in quantities_in(window))
        for tag, pattern in _WORDINGS.items():
            yield from _matches(tag, pattern, text, start, end) if tag else ()
        for mention in _matches(Tag.TIME, _SEQUENCE, text, start, end):
            yield mention._replace(is_weak=True)
        if self._parties:
            yield from _matches(Tag.PARTY, self._parties, text, start, end)

    @cached_property
    def _parties(self) -> re.Pattern[str] | None:
        """The short names that follow a company's name: Acme, Inc. (“Acme”)."""
        names = [
            re.escape(term.name)
            for term in self.contract.terms
            if (own := term.definition).style
            in (DefinitionStyle.BRACKETS, DefinitionStyle.IN_PASSING)
            and _follows_a_company(own.at)
        ]
        return _phrases(f"(?-i:{'|'.join(names)})") if names else None


def _follows_a_company(name: TextRange) -> bool:
    before = name.paragraph.text[max(name.start - _PARTY_REACH, 0) : name.start - 1]
    return bool(_NAMED_PARTY.search(re.split('[”"]', before)[-1]))


def _matches(
    tag: Tag | None, pattern: re.Pattern[str], text: str, start: int, end: int
) -> Iterator[Mention]:
    for match in pattern.finditer(text, start, end):
        yield Mention(tag, *match.span(), " ".join(match[0].casefold().split()), match[0])


def _measure(quantity: Quantity, text: str, origin: int) -> Mention:
    is_negative = quantity.start > 0 and bool(_MINUS.match(text, quantity.start - 1))
    start = quantity.start - is_negative
    written = text[start : quantity.end]
    values = frozenset(each.value for each in (quantity.words, quantity.figures) if each)
    timed = quantity.kind == "period" or _YEAR.fullmatch(written)
    twice = quantity.words and quantity.figures
    is_share = quantity.value < 1 and text.startswith(" of ", quantity.end)
    return Mention(
        Tag.TIME if timed else Tag.AMOUNT,
        origin + start,
        origin + quantity.end,
        (values, quantity.unit, is_negative, *_COUNTRY.findall(written)),
        "" if len(values) > 1 else _in_figures(quantity, written) if twice else written,
        is_weak=quantity.kind == "number" and not (twice or is_share or is_negative),
    )


def _in_figures(quantity: Quantity, written: str) -> str:
    if halves := _BRACKETED.fullmatch(written):
        for half in (halves[2], halves[1]):
            for short in quantities_in(half + halves[3])[:1]:
                if short.figures and (short.value, short.unit) == (quantity.value, quantity.unit):
                    return half + halves[3]
    return written


def _without_overlaps(candidates: Iterator[Mention]) -> list[Mention]:
    taken: set[int] = set()
    kept = []
    for mention in candidates:
        letters = range(mention.start, mention.end)
        if taken.isdisjoint(letters):
            taken.update(letters)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)

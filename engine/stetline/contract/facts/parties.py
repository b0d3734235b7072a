"""The companies that a contract names, and which of them are its parties."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import regex

from stetline.contract.facts.running_text import RunningText
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.contract.terms.index import stem
from stetline.contract.terms.word_lists import stems_in
from stetline.document.model import Document, Paragraph
from stetline.sentences.split_document import TextRange

NAMING_REACH = 300  # characters from a name to its short name, with an address between
OPENING_REACH = 450  # characters that describe one party in the opening
FIRST_PAGE = 1500  # characters
MOST_OPENINGS = 8  # uses of “between” that are tried as the opening
MOST_PARTIES = 100  # more are a list of companies, and no parties

_FORM = regex.compile(
    r"""(?<=[\w)],?[\ \xa0])(?=[ICLPGNSBA]|plc|inc\b)
        (?i:inc(?:orporated)?|corp(?:oration)?|l\.?l\.?[cp]|l\.?p|ltd|limited|plc|gmbh|n\.[av]|s\.a|b\.v
           | (?-i:AG | P\.C | PLLC | SARL | SAS | SRL | S\.p\.A | C[Oo](?=\.(?!,?\s?[Ll][TtIi]))) )
        \b(?!\s+(?i:liability|partner)|\.\w)""",
    regex.VERBOSE,
)
_NAME_WORD = r"\(?(?:\p{Ll}?\p{Lu}[\w’'-]*|\w+\.com)\)?"
_NAME = regex.compile(
    rf"(?<!\w)(?:(?:{_NAME_WORD}|&)[ \xa0]){{0,6}}{_NAME_WORD},?[ \xa0]$", regex.REVERSE
)
_OWN_STOP = regex.compile(r"(?<=\b(?i:inc|corp|co)|\.\w)\.")
_SHORT_FORMS = {"incorporated": "inc", "corporation": "corp", "limited": "ltd"}
_OPENS = re.compile(
    r"\b(?:between|among(?:st)?|parties(?=:|\s*\n)|(?:made|into) by(?!\s+and))\b", re.IGNORECASE
)
_OTHER_CONTRACT = re.compile(r"that certain|pursuant to|whereas|reference is|refer to", re.I)
_ENTERS = re.compile(r"\b(?:enter(?:s|ed)? into|is made|is dated|agree as follows|hereby agree)\b")
_KIN = re.compile(r"subsidiar|affiliate|parent|successor|formerly|on behalf", re.IGNORECASE)
_LIST_ENDS = re.compile(r"\b(?:whereas|recitals?|background|witnesseth|now,? therefore)\b", re.I)
_SENTENCE_ENDS = re.compile(r"\)\.\s|\b[a-z]{4,}\.\s+[A-Z]")
_LEADS_TO_NAME = re.compile(r"(?:^|\band|[,;:)\n]|\d\.)[\s-]*(?:the\s+)?$", re.IGNORECASE)
_PERSON = re.compile(
    r"""(?: ^[^()]{0,60}?\)[,;]? | ^:? | [,;]\sand ) [\s-]* (?:(?:and|AND)[\s:-]+)?
        (?:\(?\d[.)]\s*)?
        (?P<name> (?:\d{3,7}\ )? [A-Z][\w.’'-]* (?:\ (?:(?:of|&)\ )?[A-Z][\w.’'-]*){1,7} )
        (?= , | \s+\( | \s+(?:of|an?|whose|residing|with|having)\b )""",
    re.VERBOSE,
)
_NO_PARTIES = frozenset({"agreement", "date", "party", "contract", "deed", "lease", "term"})


@dataclass(frozen=True, slots=True, eq=False)
class Company:
    """One mention of a company's full name."""

    at: TextRange
    words: tuple[str, ...]  # in lower case, without the legal form
    form: str  # "inc" for “Inc.” and “Incorporated”; empty for a person or a body that has none

    @property
    def name(self) -> str:
        """With the stop that ends “Inc.” or “L.P.”."""
        paragraph, start, end = self.at
        return paragraph.text[start : end + bool(_OWN_STOP.match(paragraph.text, end))]


@dataclass(frozen=True, slots=True, eq=False)
class Party:
    company: Company  # where it is introduced
    terms: tuple[Term, ...]  # its short names and roles, never empty
    is_listed: bool = False  # the opening says that the contract is between it and others

    @property
    def term(self) -> Term:
        return self.terms[0]


def find_companies(document: Document) -> Iterator[Company]:
    for paragraph in document.paragraphs:
        for form in _FORM.finditer(paragraph.text):
            name = _NAME.search(paragraph.text, max(form.start() - 120, 0), form.start())
            if name and (company := _company(paragraph, name, form)):
                yield company


def _company(
    paragraph: Paragraph, name: regex.Match[str], form: regex.Match[str]
) -> Company | None:
    words = list(regex.finditer(r"[\w’'-]+|&", name[0]))
    leading = stems_in("little-words") | {"between", "among"}
    while words and stem(words[0][0]) in leading:
        del words[0]
    if not words or paragraph.text[max(name.start() - 4, 0) : name.start()].endswith(
        (" a ", " an ")
    ):
        return None  # “a Florida Corporation”
    at = TextRange(paragraph, name.start() + words[0].start(), form.end())
    return Company(at, tuple(word[0].casefold() for word in words), _short_form(form[0]))


def _short_form(form: str) -> str:
    short = form.lower().replace(".", "")
    return _SHORT_FORMS.get(short, short)


_Naming = tuple[int, int, tuple[Term, ...]]  # a span of the running text, and the names it gives


def find_parties(
    body: RunningText, companies: Sequence[Company], terms: Sequence[Term]
) -> list[Party]:
    """Those that the opening lists, and then other companies that are given a short name."""
    namings = _namings(body, terms)
    starts = [body.span(each.at)[0] for each in companies]
    openings = islice(_OPENS.finditer(body.text), MOST_OPENINGS)
    lists = (
        list(islice(_listed(body, word.end(), namings, companies, starts), MOST_PARTIES))
        for word in openings
        if not _OTHER_CONTRACT.search(body.text, max(word.start() - 200, 0), word.start())
    )
    parties = next((each for each in lists if len(each) > 1), [])
    has_list, listed = bool(parties), {each.company for each in parties}
    for company in (each for each in companies if each not in listed):
        end = body.span(company.at)[1]
        following = bisect_left(namings, (end,))
        for start, _, names in namings[following : following + 1]:
            if start - end < NAMING_REACH and body.at(start, start).paragraph is company.at[0]:
                parties.append(Party(company, names))
    return parties[:MOST_PARTIES] if has_list else _entering(body, parties[:MOST_PARTIES])


def _entering(body: RunningText, named: list[Party]) -> list[Party]:
    """Lists those of an opening with no “between”: “Ash Ltd (…) and Yew LLC (…) enter into”."""
    if not named or body.span(named[0].company.at)[0] > FIRST_PAGE:
        return named
    opening = named[0].company.at.paragraph
    inside = [each for each in named if each.company.at.paragraph is opening]
    is_plain = not (_OTHER_CONTRACT.search(opening.text) or _KIN.search(opening.text))
    has_own_names = len({each.term for each in inside}) == len(inside) > 1
    if not (is_plain and has_own_names and _ENTERS.search(opening.text)):
        return named
    return [replace(each, is_listed=each in inside) for each in named]


def _namings(body: RunningText, terms: Iterable[Term]) -> list[_Naming]:
    """Names in one pair of brackets are one naming."""
    styles = DefinitionStyle.BRACKETS, DefinitionStyle.IN_PASSING
    spans = {
        body.span(each.at): term
        for term in terms
        for each in term.definitions
        if each.style in styles or (each.style is DefinitionStyle.LABEL and not each.is_entry)
    }
    namings: list[_Naming] = []
    for (start, end), term in sorted(spans.items(), key=lambda each: each[0]):
        if start >= len(body.text):
            break
        if namings and start - namings[-1][1] < 12 and ")" not in body.text[namings[-1][1] : start]:
            namings[-1] = namings[-1][0], end, (*namings[-1][2], term)
        else:
            namings.append((start, end, (term,)))
    return namings


def _listed(
    body: RunningText,
    start: int,
    namings: Sequence[_Naming],
    companies: Sequence[Company],
    starts: Sequence[int],
) -> Iterator[Party]:
    for end, after, terms in namings[bisect_left(namings, (start,)) :]:
        words = body.text[start : min(end, start + OPENING_REACH + 1)]
        if len(words) > OPENING_REACH or _LIST_ENDS.search(words) or _SENTENCE_ENDS.search(words):
            return
        named = (
            companies[at]
            for at in range(bisect_left(starts, start), bisect_left(starts, end))
            if _LEADS_TO_NAME.search(body.text[start : starts[at]])
        )
        company = next(named, None)
        if company is None and (person := _PERSON.search(words)):
            company = _named(body.at(start + person.start(1), start + person.end(1)))
        if company and stem(terms[0].name.split()[-1]) not in _NO_PARTIES:
            yield Party(company, terms, is_listed=True)
        start = after


def _named(at: TextRange) -> Company:
    """A person, a body, or a company whose name has small words, as “Bank of Elm Ltd” has."""
    text = at.paragraph.text
    form = _FORM.search(text, at.start, at.end)
    words = re.findall(r"[\w’'-]+|&", text[at.start : form.start() if form else at.end].casefold())
    return Company(at, tuple(words), _short_form(form[0]) if form else "")


class PartyMention(NamedTuple):
    start: int
    end: int
    party: Party
    is_role: bool  # by a short name, and not in full


class PartyMentions:
    """Finds where parties are named, in full or by a short name that is theirs alone."""

    def __init__(self, parties: Sequence[Party]) -> None:
        owners = Counter(term for party in parties for term in party.terms)
        # One name may begin with another, and the first that matches is taken.
        parties = sorted(parties, key=lambda party: -len(party.company.words))
        self._meanings = [(party, False) for party in parties]
        patterns = [_full_name(party.company) for party in parties]
        for party, term in ((p, t) for p in parties for t in p.terms if owners[t] == 1):
            self._meanings.append((party, True))
            patterns.append(rf"(?![a-z])(?i:{re.escape(term.name)})")
        either = "|".join(f"({each})" for each in patterns) or "(?!)"
        self._pattern = re.compile(rf"\b(?:{either})\b")

    def within(self, text: str, start: int, end: int) -> list[PartyMention]:
        return [
            PartyMention(*match.span(), *self._meanings[(match.lastindex or 1) - 1])
            for match in self._pattern.finditer(text, max(start, 0), end)
        ]


def _full_name(company: Company) -> str:
    words = r"\W{1,4}".join(re.escape(word) for word in company.words if word != "&")
    forms = r"inc(?:orporated)?|corp(?:oration)?|l\.?l\.?[cp]|l\.?p|ltd|limited|plc|gmbh"
    own = "|" + r"\.?".join(company.form) if company.form else ""
    return rf"(?i:{words}(?:,?\s(?:{forms}{own}))?)"

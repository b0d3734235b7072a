"""The companies that a contract names, and which of them are its parties."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex

from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.contract.terms.index import stem
from stetline.contract.terms.word_lists import stems_in
from stetline.document.model import Document, Paragraph
from stetline.sentences.split_document import TextRange

NAMING_REACH = 300  # characters from a name to its short name, with an address between

_FORM = regex.compile(
    r"""(?<=[\w)],?[\ \xa0])(?=[ICLPGNSB]|plc)
        (?i:inc(?:orporated)?|corp(?:oration)?|l\.?l\.?[cp]|l\.?p|ltd|limited|plc|gmbh|n\.[av]|s\.a|b\.v)
        \b(?!\s+(?i:liability|partner)|\.\w)""",
    regex.VERBOSE,
)
_NAME = regex.compile(
    r"(?:(?:\(?\p{Lu}[\w’'-]*\)?|&)[ \xa0]){0,6}\(?\p{Lu}[\w’'-]*\)?,?[ \xa0]$", regex.REVERSE
)
_SHORT_FORMS = {"incorporated": "inc", "corporation": "corp", "limited": "ltd"}


@dataclass(frozen=True, slots=True, eq=False)
class Company:
    """One mention of a company's full name."""

    at: TextRange
    words: tuple[str, ...]  # in lower case, without the legal form
    form: str  # "inc" for “Inc.” and “Incorporated”

    @property
    def name(self) -> str:
        return self.at.paragraph.text[self.at.start : self.at.end]


@dataclass(frozen=True, slots=True, eq=False)
class Party:
    company: Company  # where it is introduced
    term: Term  # its short name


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
    if not words:
        return None
    short = form[0].lower().replace(".", "")
    at = TextRange(paragraph, name.start() + words[0].start(), form.end())
    return Company(at, tuple(word[0].casefold() for word in words), _SHORT_FORMS.get(short, short))


def find_parties(companies: Iterable[Company], terms: Iterable[Term]) -> Iterator[Party]:
    """Companies that are given a short name in brackets."""
    named: dict[Paragraph, list[tuple[int, Term]]] = {}
    for term in terms:
        for each in term.definitions:
            if each.style in (DefinitionStyle.BRACKETS, DefinitionStyle.IN_PASSING):
                named.setdefault(each.at.paragraph, []).append((each.at.start, term))
    for company in companies:
        paragraph, _, end = company.at
        near = [each for each in named.get(paragraph, ()) if 0 < each[0] - end < NAMING_REACH]
        if near:
            yield Party(company, min(near, key=lambda each: each[0])[1])

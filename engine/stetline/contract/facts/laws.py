"""The law that a contract chooses, and the courts that it makes exclusive."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from stetline.contract.facts.parties import Company
from stetline.contract.facts.phrasing import Phrasing
from stetline.contract.facts.values import ValueIndex
from stetline.sentences.split_document import TextRange
from stetline_resources import resource

LONGEST_PLACE = 4  # words

_THIS = (
    r"(?:(?:this|these) (?:\w+ )?(?:agreement|contract|deed|lease|terms|licen[cs]e)|the agreement)"
)
_ITS_MATTERS = r"(?:dispute|claim|validity|interpretation|construction|rights|matter|question)s?"
_IS_GOVERNED = (
    r"(?:governed|enforced under|construed|interpreted|given effect|(?:decided|determined|made"
    r"|resolved) "
    r"(?:under|by|in accordance)"
    r"|subject to|takes? effect under)"
)
_GOVERNS = Phrasing(
    rf"(?:(?<!under )(?<!with )(?<!by )(?<!to )(?<!in ){_THIS}|{_ITS_MATTERS} .{{0,150}}{_THIS}"
    r"|^it|rights (?:and \w+ )?of the parties)"
    rf".{{0,300}}{_IS_GOVERNED}|(?:governing|applicable|proper) law (?:of|is|shall be)"
    rf"|governing law|law to govern"
    r"|(?:^|\d )(?:all|any|every) (?:disputes?|claims?) (?:shall|will|must|is|are) "
    rf"(?:be )?{_IS_GOVERNED}|law(?: of [\w ]{{1,30}}?)? (?:shall |will )?(?:appl(?:y|ies)"
    rf"|governs?)"
    r"(?: it)?(?=[.,;]|$)"
    rf"|(?<!that )(?<!which )(?:governs?|controls?|appl(?:y|ies) to) .{{0,100}}?{_THIS}"
)
_TITLES = r"(?:(?: the)?(?: \S+)? (?:state|commonwealth|province|republic|kingdom) of)?(?: the)?"
_LAW_OF = Phrasing(
    rf"laws?(?: in (?:force|effect)|[\w ]{{0,40}} (?:is|be) (?:that|those))? (?:of|in){_TITLES}"
    rf"|governing law(?: is| shall be|:){_TITLES}"
)
_LAW_AFTER = Phrasing(r"(?:state )?laws?")
_OTHER_LAW = Phrasing(
    r"(?:organi[sz]ed|incorporated|existing|formed|registered|compl\w+|required|permitted)"
    r"[\w ]{0,40}"
)
_EXCLUSIVE = Phrasing(
    r"(?<!non-)(?<!non )exclusive(?:ly)?|only|solely|sole|alone|no others?|nowhere else"
    r"|exclusion of"
)
_HEARS = Phrasing(
    r"jurisdiction|venue|forum|brought|heard|litigated|resolved?|filed|decided?|determined?|hear"
    r"|sue|settled?|tried|commenced|bring|instituted|submitted|referred"
)
_IN_PART = Phrasing(
    r"^(?:where|when|for(?! the avoidance))|may also|if(?! (?:a|any) dispute arises)|(?:except"
    r"|save)(?![\w ]{1,20} (?:conflict|choice))"
    r"|notwithstanding|other than|however"
    r"|arbitra\w+|injunct\w+|patents?"
    r"|intellectual|brought by|against(?! either| any party| the other)|schedule|exhibit|annex"
    r"|data protection|non-? ?exclusive"
    r"|provided that|tax|real property|employment"
)
_TITLE = re.compile(r"(?:the\s+)?(?:State|Commonwealth|Province)\s+of\s+$|\w+ County, $", re.I)
_FORMED_IN = re.compile(
    r"""\.?,?\s\(?an?\s (?: (?P<adjective> [A-Z][a-z]+(?:\s[A-Z][a-z]+)? )\s
                            (?:corporation|limited\sliability|limited\spartnership)
        | (?:company|corporation)\s(?:organi[sz]ed|incorporated|registered)\s
          (?:in|under\sthe\slaws\sof)\s (?:the\sState\sof\s)?
          (?P<place> [A-Z][a-z]+(?:\s[A-Z][a-z]+)? ) )""",
    re.VERBOSE,
)
_NEXT_COLUMN = re.compile(r"(?:\scompany)?\s+an?\s[A-Z]")
_WORD = re.compile(r"[^\W\d]+")


class LawChoice(NamedTuple):
    kind: Literal["law", "court"]
    at: TextRange  # the first place that it names
    places: frozenset[str]

    def excludes(self, other: "LawChoice") -> bool:
        """A place does not exclude one that it lies in."""
        mine, theirs = (each.places for each in (self, other))
        wider = _places()[1]
        return mine.isdisjoint({*theirs, *map(wider.get, theirs)}) and theirs.isdisjoint(
            map(wider.get, mine)
        )


class Incorporation(NamedTuple):
    company: Company
    place: LawChoice


def find_incorporations(companies: Iterable[Company]) -> Iterator[Incorporation]:
    """“Birch, Inc., an Ohio corporation”"""
    for company in companies:
        paragraph, _, end = company.at
        match = _FORMED_IN.match(paragraph.text, end)
        # In two columns that were run together, it is unclear whose each line is.
        if match and not _NEXT_COLUMN.match(paragraph.text, match.end()):
            words = TextRange(paragraph, *match.span(match.lastgroup or 0))
            for at, place in _named(words):
                yield Incorporation(company, LawChoice("law", at, frozenset([place])))


def find_choices(index: ValueIndex) -> Iterator[LawChoice]:
    """Those that hold for the whole contract, and not for a part or a kind of claim."""
    for sentence in index.sentences_with("law"):
        named = [
            (at, place)
            for at, place in _named(sentence)
            if (_LAW_OF.before(at) or _LAW_AFTER.after(at)) and not _OTHER_LAW.before(at)
        ]
        if named and _GOVERNS.within(sentence):
            yield from _choice("law", sentence, named)
    for sentence in index.sentences_with("court venue lawsuit suit forum"):
        if _EXCLUSIVE.within(sentence) and _HEARS.within(sentence):
            named = [
                (at, place)
                for at, place in _named(sentence)
                if not (_LAW_OF.before(at) or _LAW_AFTER.after(at))
            ]
            yield from _choice("court", sentence, named)


def _choice(
    kind: Literal["law", "court"], sentence: TextRange, named: list[tuple[TextRange, str]]
) -> Iterator[LawChoice]:
    if not named or _IN_PART.within(sentence):
        return
    places = {place for _, place in named}
    places -= set(map(_places()[1].get, places))  # “the United States District Court in Ohio”
    at = next(at for at, place in named if place in places)
    title = _TITLE.search(at.paragraph.text, max(at.start - 24, 0), at.start)
    yield LawChoice(kind, at._replace(start=title.start()) if title else at, frozenset(places))


def _named(sentence: TextRange) -> Iterator[tuple[TextRange, str]]:
    text, names = sentence.paragraph.text, _places()[0]
    if _first_words().isdisjoint(_WORD.findall(text[sentence.start : sentence.end].lower())):
        return
    words, done = list(_WORD.finditer(text, *sentence[1:])), 0
    for first in (at for at, word in enumerate(words) if word[0][0].isupper()):
        for end in range(min(first + LONGEST_PLACE, len(words)), first, -1):
            place = names.get(" ".join(word[0].lower() for word in words[first:end]))
            if place and first >= done:
                done = end
                yield sentence._replace(start=words[first].start(), end=words[end - 1].end()), place


@cache
def _first_words() -> frozenset[str]:
    return frozenset(name.split()[0] for name in _places()[0])


@cache
def _places() -> tuple[dict[str, str], dict[str, str]]:
    """The place that each name stands for, and the country that each place lies in."""
    names: dict[str, str] = {}
    wider, country = {}, ""
    for line in resource("contract", "jurisdictions.txt").read_text(encoding="utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            place, *others = (each.strip() for each in line.split(","))
            names |= {each.lower(): place for each in (place, *others)}
            if line.startswith(" "):
                wider[place] = country
            else:
                country = place
    return names, wider

"""Who a sentence binds and to whom, and the names by which a contract calls itself."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from stetline.contract.facts.parties import Company
from stetline.contract.facts.phrasing import Phrasing
from stetline.contract.facts.values import ValueIndex
from stetline.sentences.split_document import TextRange

REACH = 170  # characters from a verb to the party that it is owed to

_NAME = r"[A-Z][\w-]+(?: [A-Z][\w-]+){0,2}"
_SUBJECT = re.compile(
    rf"""(?: (?:^|(?<=[.,;:)]\s)|(?<=\t)) (?:[Tt]he\ )?
           | (?<=days\ |then\ |that\ |year\ |onth\ |tice\ |uest\ |mand\ ) the\ )
         (?P<name>{_NAME.replace(" ", "[ ]")}) (?:\ hereby)? \ $""",
    re.VERBOSE | re.MULTILINE,
)
_FROM_AND_TO = re.compile(
    rf"(?:by (?:the )?({_NAME}) to|between (?:the )?({_NAME}) and) (?:the )?(?:\1|\2)"
)
_NAME_ENDS = re.compile(r"(?![\w-]|[’']s|\s[A-Z]|\s(?:or|and)\s(?:its|the|any|[A-Z])|/)")
_CONSENT = re.compile(r"[’']s(?= (?:prior |express |written )*(?:consent|approval))")
_MANY = frozenset({"Party", "Parties", "Person", "Each", "Either", "Neither", "It", "This", "Any"})
_OWES = (
    "pay|repay|reimburse|refund|indemnify|compensate|notify|inform|advise|tell|invoice|give|send"
    "|provide|supply|furnish|grants?|owe|defend|hold|assist|credit|charge|consult|lend|offer"
    "|keep|release|contact|bill|permit|allow"
)
_MODAL = r"(?:(?:not|to|also|\w+ly|at once|(?:defend|indemnify),?(?: and)?) )*"
_DIRECTLY = Phrasing(rf"{_MODAL}(?:(?:{_OWES})(?: and \w+)?(?: harmless)? ?)?(?:the)?")
_ONWARDS = Phrasing(
    rf"{_MODAL}(?:(?:{_OWES}|deliver|return|sell|submit|report|issue|transfer|assign|disclose|remit"
    r"|make|be liable|licen[sc]e|lease)\b[\w ,$£€%-]*? ?to"
    r"|[\w ,-]*? (?:(?:consent|approval) of|notice(?: in writing)? to)"
    r"|(?:buy|purchase|order|obtain|hire|lease|recover)\b[\w ,-]*? from)(?: the)?"
)
_ASKS_LEAVE = Phrasing(r"(?:[\w ,-]*? without|(?:first )?(?:obtain|seek|get))(?: the)?")
# A second verb or clause has its own subject: “any goods delivered to the Carrier”.
_ANOTHER_CLAUSE = Phrasing(
    r"\w+ed to|\w+ed \w+ to|(?:due|payable|sent|given|paid|made|available|applicable|relating|owing"
    r"|belonging|cost|expense|charge|acceptable|satisfactory|respect|known|sold|access) to"
    r"|that|which|who|if|when|unless|cause|procure|require|instruct|direct|by|from|between|shall"
    r"|will|may"
    r"|to \w+ .*to"
)
_LAST_WORDS = re.compile(r"\bby (?:\w+ ){0,5}notice|\bfrom (?:the )?$")

_ACTS = Phrasing(
    r"\.?,? ?(?:hereby )?(?:shall|must|agrees|undertakes|warrants|represents|acknowledges|covenants"
    r"|grants|indemnifies|appoints|is (?:liable|responsible|entitled)|may|owns|retains|assigns"
    r"|has the right"
    r"|will (?:not|own|pay|repay|reimburse|provide|perform|deliver|supply|insure|keep|notify"
    r"|indemnify|retain|be liable|have))"
)
_WILL = Phrasing(r"\.? ?will")
_IS_OWED = Phrasing(
    r"(?:(?:shall|will|must|to)(?: \w+ly)? (?:pay|repay|reimburse|indemnify|notify|invoice|inform)"
    r"|(?:property|consent|approval|liability|obligations|employees?|information|business|behalf"
    r"|plans|secrets|data|customers|staff) of|owned by"
    r"|(?:belongs?|notices?|payable|liable|assigns|grants|licen[cs]e) to|vests? in|binding on"
    r"|(?:(?:shall|will|must) (?:deliver|return|send|give|provide|pay|supply|report|submit)"
    r"|assigns?|grants?)[\w ]{0,50} to)"
)
_RECEIVES = Phrasing(r"(?:shall|will|must|may)\b[^.;]* (?:to|for)|(?:passes|pass) to")
_OWNS = Phrasing(
    r"\.?'s (?:\w+ ){0,2}(?:consent|approval|obligations|liability|rights|information)"
)
_DESCRIBED = Phrasing(r"\.?,? ?(?:\(|an? |its |which|whose|of |located|the (?!\w+ shall))")
_RELATED = Phrasing(
    r"subsidiar\w+|affiliate\w*|parent|sister|successor|formerly|group company|holding company"
    r"|sub-?contractor|agent|bank|insurer|auditors?|carrier,|third party|general partner"
    r"|(?:wholly[ -]owned|controlled|acquired) by|nominee"
)

_DOCUMENTS = (
    "agreement contract deed lease sublease licence license note guarantee guaranty indenture "
    "mortgage debenture warrant policy plan charter memorandum nda msa tenancy charterparty"
    " undertaking amendment addendum order statement sow"
)
_SELF = re.compile(r"\b(?:[Tt]his|THIS)\s+((?:[A-Z][\w-]*\s+(?:and\s+)?){0,5})$")
# In a passage in capitals, these show that the name has ended: “THIS AGREEMENT OR THE NOTES”.
_LINKS = frozenset({"the", "or", "of", "any", "to", "in", "is", "an", "a", "agreement", "shall"})
_RUNS_ON = re.compile(r"\s+[A-Z][a-z]|\s+\d|-")


class SelfName(NamedTuple):
    at: TextRange  # “this Supply Agreement”
    kind: str  # "agreement"
    words: tuple[str, ...]  # ("supply",)


def find_self_dealings(index: ValueIndex) -> Iterator[tuple[TextRange, str]]:
    """Each promise that has one party at both ends, with that party's name."""
    for verb in index.places_of("shall will must may agrees undertakes grants assigns warrants"):
        text = verb.paragraph.text
        subject = _SUBJECT.search(text, max(verb.start - 45, 0), verb.start)
        name = subject["name"].removeprefix("The ") if subject else ""
        again = text.find(name, verb.end, verb.end + REACH) if name else -1
        if subject is None or again < 0 or name in _MANY:
            continue
        second = TextRange(verb.paragraph, again, again + len(name))
        between = verb._replace(start=verb.end, end=again)
        if consent := _CONSENT.match(text, second.end):
            second, is_owed = second._replace(end=consent.end()), _ASKS_LEAVE.between(verb, second)
        elif _NAME_ENDS.match(text, second.end):
            is_owed = _DIRECTLY.between(verb, second) or _ONWARDS.between(verb, second)
        else:
            continue
        if is_owed and not _ANOTHER_CLAUSE.within(_before_its_end(between)):
            yield TextRange(verb.paragraph, subject.start(), second.end), name
    for paragraph, start, _ in index.places_of("by between"):
        pair = _FROM_AND_TO.match(paragraph.text, start)
        if pair and _NAME_ENDS.match(paragraph.text, pair.end()):
            name = pair[1] or pair[2]
            if name not in _MANY:
                yield TextRange(paragraph, *pair.span()), name


def _before_its_end(between: TextRange) -> TextRange:
    """“By notice to” and a closing “from” bring in no other clause."""
    end = _LAST_WORDS.search(between.paragraph.text, between.start, between.end)
    return between._replace(end=end.start()) if end else between


def acts_as_a_party(company: Company, promises: Counter[str]) -> bool:
    """Whether it promises or is owed something, with no word on who it is.

    `promises` counts “shall” and “will”: where parties “shall”, what another “will” do is news.
    """
    at = company.at
    if company.name[0].islower() or _DESCRIBED.after(at) or is_related(company):
        return False
    if _WILL.after(at) and promises["will"] > promises["shall"] + 1:
        return True
    return bool(_ACTS.after(at) or _RECEIVES.before(at) or _IS_OWED.before(at) or _OWNS.after(at))


def is_related(company: Company) -> bool:
    """Whether the words beside it make it somebody's affiliate, agent or the like."""
    paragraph, start, end = company.at
    before = paragraph.text[max(start - 45, 0) : start].rpartition(". ")[2]
    is_apposed = paragraph.text[end : end + 3].lstrip(".").startswith((",", " (", " is"))
    return bool(_RELATED.within(TextRange(paragraph, start - len(before), end + 45 * is_apposed)))


def find_self_names(index: ValueIndex) -> Iterator[SelfName]:
    for paragraph, start, end in index.places_of(_DOCUMENTS):
        text = paragraph.text
        this = text[start].isupper() and _SELF.search(text, max(start - 80, 0), start)
        end += len(" of Work") * text.startswith(" of Work", end)
        if this and text[start:end].lower() != "statement" and not _RUNS_ON.match(text, end):
            kind = british(text[start:end].lower())
            words = tuple(word for word in british(this[1].lower()).split() if word != "and")
            if _LINKS.isdisjoint(words):
                yield SelfName(TextRange(paragraph, this.start(), end), kind, words)


def british(text: str) -> str:
    return text.replace("license", "licence").replace("guaranty", "guarantee")

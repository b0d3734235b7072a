"""Who a sentence binds and to whom, and the names by which a contract calls itself."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from stetline.contract.facts.parties import Company
from stetline.contract.facts.phrasing import Phrasing, wording_of
from stetline.contract.facts.values import ValueIndex
from stetline.sentences.split_document import TextRange

REACH = 170  # characters from a verb to the party that it is owed to

_NAME = r"[A-Z][\w-]+(?: [A-Z][\w-]+){0,2}"
_PREPOSITIONS = "of|to|by|for|from|with|on|upon|in|at|against|between|through|under"
_SUBJECT = re.compile(
    rf"""(?: (?:^|(?<=[.,;:)]\s)|(?<=\t)) (?:[Tt]he\ )?
           | \b(?!(?:{_PREPOSITIONS}|and|or|nor|as|\w+ing)\ )[a-z]+\ (?=the\ )(?P<the>the\ ) )
         (?P<name>{_NAME.replace(" ", "[ ]")}) (?:\ hereby)? \ $""",
    re.VERBOSE | re.MULTILINE,
)
# “If the Buyer finds a fault, it”, where nobody else is named.
_IF_SUBJECT = re.compile(rf"(?:If|When|Where) (?P<the>the )?(?P<name>{_NAME}) [a-z ]+, it $")
_FROM_AND_TO = re.compile(
    rf"(?:by (?:the )?({_NAME}) to|between (?:the )?({_NAME}) and) (?:the )?(?:\1|\2)"
)
_NAME_ENDS = re.compile(r"(?![\w-]|[’']|\s[A-Z]|\s(?:or|and)\s(?:its|the|any|[A-Z])|/)")
_CONSENT = re.compile(r"[’']s(?= (?:prior |express |written )*(?:consent|approval))")
_SECRETS = re.compile(r"[’']s(?= (?i:confidential information|trade secrets)(?! sep))")
_GUARDS = Phrasing(r"(?:not (?:use or )?disclose|keep|hold|return)(?: any of| all of)?(?: the)?")
_IS = re.compile(r"\bis(?= (?:not )?$)")
_MANY = frozenset({"Party", "Parties", "Person", "Each", "Either", "Neither", "It", "This", "Any"})
_OWES = (
    "pay|repay|reimburse|refund|indemnify|compensate|notify|inform|advise|tell|invoice|give|send"
    "|provide|supply|furnish|grants?|owe|defend|hold|assist|credit|charge|consult|lend|offer"
    "|keep|release|contact|bill|permit|allow"
)
_GIVES = "pays", "delivers", "sends", "gives", "provides", "lends", "sells", "lets", "owes"
_PROMISES = (
    "shall will must may agrees undertakes grants assigns warrants promises represents covenants "
    f"can {' '.join(_GIVES)}"
)
_MODAL = r"(?:(?:not|to|also|\w+ly|at once|(?:defend|indemnify),?(?: and)?) )*"
_DIRECTLY = Phrasing(
    rf"{_MODAL}(?:(?:{_OWES})s?(?: and \w+(?: indemnified)?)?(?: harmless)? ?)?(?:the)?"
)
_ONWARDS = Phrasing(
    rf"(?:(?:and )?(?:warrants|represents|covenants|undertakes),? )*to(?: the)?|"
    rf"(?:not )?liable to(?: the)?"
    rf"|{_MODAL}(?:(?:{_OWES}|deliver|return|sell|submit|report|issue|transfer|assign|disclose"
    rf"|remit"
    r"|make|hand|forward|present|let|convey|account|be responsible|be liable|licen[sc]e"
    r"|lease)s?\b[\w ,$£€%-]*? ?to"
    r"|[\w ,-]*? (?:(?:consent|approval) of|notice(?: in writing)? to"
    r"|(?:after|by|on|upon|without) (?:first )?(?:giving|notifying|informing|paying))"
    r"|(?:buy|purchase|order|obtain|hire|lease|recover|borrow|receive|claim|entitled to"
    r"|be entitled to)\b[\w ,-]*? from)(?: the)?"
)
_IS_DONE_BY = Phrasing(
    r"(?:be )?(?:\w+ly )?(?:paid|repaid|reimbursed|indemnified|notified|invoiced|compensated)"
    r"(?: \w+ly| in \w+)? by(?: the)?"
)
_ASIDE = re.compile(
    r", [^,.;]{1,80},(?= )| within [^,.;]{1,40}?(?= (?:pay|send|give|deliver|notify) )"
)
_IS_A_SUBJECT = Phrasing("shall|will|must|may")
_ASKS_LEAVE = Phrasing(r"(?:[\w ,-]*? without|(?:first )?(?:obtain|seek|get))(?: the)?")
# A second verb or clause has its own subject: “any goods delivered to the Carrier”.
_ANOTHER_CLAUSE = Phrasing(
    r"\w+ed to|\w+ed \w+ to|(?:due|payable|sent|given|paid|made|available|applicable|relating|owing"
    r"|belonging|cost|expense|charge|acceptable|satisfactory|respect|known|sold|access) to"
    r"|that|which|who|if|when|unless|cause|procure|require|instruct|direct|by|from|between|shall"
    r"|will|may"
    r"|(?!^)to \w+ .*to"
)
_MAKES_AVAILABLE = Phrasing(r"make (?:[\w']+ ){0,5}available to(?: the)?")
_LAST_WORDS = re.compile(
    r"\bentitled to(?= [\w ]+ from (?:the )?$)|\bby (?:\w+ ){0,5}notice|\bfrom (?:the )?$"
    r"|\bby \w+ing (?:the )?$"
)

_ACTS = Phrasing(
    r"\.?,? ?(?:hereby )?(?:shall|must|agrees|undertakes|warrants|represents|acknowledges|covenants"
    r"|grants|indemnifies|appoints|is (?:\w+ )?(?:liable|responsible|entitled|obliged|required)"
    r"|may|can(?:not)?|owns|retains|assigns|disclaims|reserves|waives|accepts|guarantees|confirms"
    r"|promises|consents|bears|pays|makes no|fails to|breaches|defaults|"
    r"has (?:the right|no (?:liability|obligation|right))"
    r"|will (?:not|own|pay|repay|reimburse|provide|perform|deliver|supply|insure|keep|notify"
    r"|indemnify|retain|be liable|have))"
)
_WILL = Phrasing(r"\.? ?will")
_IS_OWED = Phrasing(
    r"(?:(?:shall|will|must|to)(?: \w+ly)? (?:pay|repay|reimburse|indemnify|notify|invoice|inform"
    r"|tell"
    r"|advise|assist|defend|compensate|give|send|provide|supply|hold|consult)"
    r"|(?:property|consent|approval|liability|obligations|employees?|information|business|behalf"
    r"|plans|secrets?|data|customers|staff|marks|trademarks|reputation|goodwill|instructions"
    r"|customer|clients?|source code|records|accounts|assets|affairs|name|competitor|officers?"
    r"|policies|premises|request|rights|benefit|expense|discretion|satisfaction) of"
    r"|(?:owned|terminated|payable|borne|approved|requested|owed|assigned|breach|default|employed"
    r"|(?:directions|instructions|notice) given)"
    r" by|(?:compete|co-?operate|consult|orders?) with|(?:claims?|proceedings) against"
    r"|(?:remains?|rests?|vests?) (?:\w+ )?with|(?:shall|will|must) (?:allow|permit)"
    r"|no event (?:shall|will)"
    r"|(?:belongs?|notices?|payable|liable|assigns|grants|licen[cs]e) to|vests? in|binding on"
    r"|(?:(?:shall|will|must) (?:deliver|return|send|give|provide|pay|supply|report|submit)"
    r"|assigns?|grants?)[\w ]{0,50} to)"
)
_RECEIVES = Phrasing(r"(?:shall|will|must|may)\b[^.;]* (?:to|for)|(?:passes|pass) to")
_OWNS = Phrasing(
    r"\.?'s (?:\w+ ){0,2}(?:consent|approval|obligations|liability|rights|information|property"
    r"|premises|employees|staff|instructions|policies|marks|business|request|expense|data|costs"
    r"|trademarks|customers|name|logo|records|secrets)"
)
_SERVES_OTHERS = frozenset({"bank", "trust", "insurance", "llp", "exchange", "authority"})
_DESCRIBED = Phrasing(
    r"\.?,? ?(?:\(|an? |its |which(?! shall)|whose|located|the (?!\w+ shall)"
    r"|of (?!(?:any|all|each|every|its|such) ))"
)
_RELATED = Phrasing(
    r"subsidiar\w+|affiliate\w*|parent|sister|successor|formerly|group company|holding company"
    r"|sub-?contractor|agent|bank|insurer|auditors?|carrier,|third party|general partner"
    r"|(?:wholly[ -]owned|controlled|acquired) by|nominee|common (?:control|ownership)|branch|owns"
    r"|(?:separate|different|associated|related) (?:\w+ )?(?:company|entity)|owner of|stockholder"
    r"|shareholder|(?:same|its|\w+'s) (?:\w+ )?(?:group|arm|division|company)"
)

_ROLES = (
    "buyer seller purchaser vendor supplier customer client contractor consultant distributor "
    "reseller licensor licensee landlord tenant lessor lessee lender borrower guarantor employer "
    "employee executive franchisor franchisee manufacturer provider developer bank company "
    "subscriber occupier worker debtor creditor hirer shipper carrier sponsor publisher investor "
    "subcontractor subtenant mortgagor mortgagee assignor assignee"
)
_BINDS = Phrasing(
    r"(?:hereby )?(?:shall|will|must|may|agrees|undertakes|warrants|represents|acknowledges|grants"
    r"|is (?:liable|responsible|entitled)|pays|owns|bears|keeps|gives)|'s(?! liability"
    r"| compensation)"
)
_SOME = Phrasing(r"an?|any|each|every|no|such|its|\w+'s")
_TO_THE = Phrasing(
    r"(?:to|by|from|with|pay|notify|indemnify|reimburse|invoice|give|send|tell|(?:costs|expenses"
    r"|consent|approval|records|books|premises|property|employees|obligations|rights) of)(?: the)?"
)
_OF = Phrasing(r"of|for|&")
_THE_OR_OF = Phrasing("the|of")
_STOPS = re.compile(r"[.,;]| (?:an?|the|all|any|in|on|at|by|to|for|of|with|within|under|and)\b")
_IN_A_NAME = re.compile(r"\b(?!The\b)[A-Z][\w&-]*[ -]$")

_DOCUMENTS = (
    "agreement contract deed lease sublease licence license note guarantee guaranty indenture "
    "mortgage debenture warrant policy plan charter memorandum nda msa tenancy charterparty"
    " letter charge bond undertaking amendment addendum order statement sow"
    " transfer release assignment conveyance novation"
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
    for verb in (*index.places_of(_PROMISES), *_states(index)):
        text = verb.paragraph.text
        subject = _SUBJECT.search(text, max(verb.start - 45, 0), verb.start)
        if subject is None and text.endswith(", it ", 0, verb.start):
            subject = _IF_SUBJECT.search(text, max(verb.start - REACH, 0), verb.start)
        name = subject["name"].removeprefix("The ") if subject else ""
        again = text.find(name, verb.end, verb.end + REACH) if name else -1
        if subject is None or again < 0 or name in _MANY:
            continue
        second = TextRange(verb.paragraph, again, again + len(name))
        if wording_of(verb) in _GIVES:  # “The Buyer pays”: the verb is part of what is between.
            verb = verb._replace(end=verb.start)
        if aside := _ASIDE.match(text, verb.end, again):
            verb = verb._replace(end=aside.end())
        between = verb._replace(start=verb.end, end=again)
        is_one_clause = any(way.between(verb, second) for way in (_IS_DONE_BY, _MAKES_AVAILABLE))
        if consent := _CONSENT.match(text, second.end):
            second, is_owed = second._replace(end=consent.end()), _ASKS_LEAVE.between(verb, second)
        elif secrets := _SECRETS.match(text, second.end):
            second, is_owed = second._replace(end=secrets.end()), _GUARDS.between(verb, second)
        elif _NAME_ENDS.match(text, second.end):
            ways = (way.between(verb, second) for way in (_DIRECTLY, _ONWARDS, _IS_DONE_BY))
            is_owed = next(filter(None, ways), None)
        else:
            continue
        if (
            is_owed
            and not _IS_A_SUBJECT.after(second)
            and (is_one_clause or not _ANOTHER_CLAUSE.within(_before_its_end(between)))
        ):
            yield (
                TextRange(verb.paragraph, max(subject.start(), subject.start("the")), second.end),
                name,
            )
    for paragraph, start, _ in index.places_of("by between"):
        pair = _FROM_AND_TO.match(paragraph.text, start)
        if pair and _NAME_ENDS.match(paragraph.text, pair.end()):
            name = pair[1] or pair[2]
            if name not in _MANY:
                yield TextRange(paragraph, *pair.span()), name


def _states(index: ValueIndex) -> Iterator[TextRange]:
    """The “is” of “is not liable”."""
    for paragraph, start, _ in index.places_of("liable entitled"):
        if verb := _IS.search(paragraph.text, max(start - 8, 0), start):
            yield TextRange(paragraph, *verb.span())


def _before_its_end(between: TextRange) -> TextRange:
    """“By notice to” and a closing “from” bring in no other clause."""
    end = _LAST_WORDS.search(between.paragraph.text, between.start, between.end)
    return between._replace(end=end.start()) if end else between


def acts_as_a_party(company: Company, promises: Counter[str], is_a_loan: bool) -> bool:
    """Whether it promises or is owed something, with no word on who it is.

    `promises` counts “shall” and “will”: where parties “shall”, what another “will” do is news.
    A bank may well receive a payment, but in a loan it is more likely the precedent's lender.
    """
    at = company.at
    if company.name[0].islower() or _DESCRIBED.after(at) or is_related(company):
        return False
    serves = _SERVES_OTHERS.intersection([*company.words, company.form])
    if serves and not (is_a_loan and serves == {"bank"}):
        return bool(_ACTS.after(at))
    if _WILL.after(at) and promises["will"] > promises["shall"] + 1:
        return True
    return bool(_ACTS.after(at) or _RECEIVES.before(at) or _IS_OWED.before(at) or _OWNS.after(at))


def find_stray_roles(index: ValueIndex, known: Container[str]) -> Iterator[list[TextRange]]:
    """The uses of each role that is no `known` stem, if it only ever stands as a party would."""
    for role in (each for each in _ROLES.split() if each not in known):
        uses = [at for at in index.places_of(role) if not _is_a_heading(index, at)]
        if uses and all(map(_stands_as_a_party, uses)):
            yield uses


def _is_a_heading(index: ValueIndex, at: TextRange) -> bool:
    return index.outline[at.paragraph].heading == wording_of(at)


def _stands_as_a_party(at: TextRange) -> bool:
    paragraph, start, end = at
    before = paragraph.text[max(start - 30, 0) : start]
    if not wording_of(at).istitle() or wording_of(at).endswith("s") or _IN_A_NAME.search(before):
        return False
    if _BINDS.after(at):
        return not _SOME.before(at)
    if not (_THE_OR_OF.before(at, 5) or _STOPS.match(paragraph.text, end)):
        return False  # “by Bank transfer”
    verb = _TO_THE.before(at) if _NAME_ENDS.match(paragraph.text, end) else None
    return verb is not None and (verb[0].startswith("notify") or not _OF.after(at))


def is_related(company: Company) -> bool:
    """Whether the words beside it make it somebody's affiliate, agent or the like."""
    paragraph, start, end = company.at
    before = paragraph.text[max(start - 45, 0) : start].rpartition(". ")[2]
    is_apposed = paragraph.text[end : end + 3].lstrip(".").startswith((",", " (", " is"))
    beside = (start - len(before), start), (end, end + 45 * is_apposed)
    return any(_RELATED.within(TextRange(paragraph, *each)) for each in beside)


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

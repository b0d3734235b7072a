"""Companies and roles that are spoken of as parties are."""

import re
from collections import Counter
from collections.abc import Container, Iterator

from stetline.contract.facts.dealings import NAME_ENDS
from stetline.contract.facts.parties import Company
from stetline.contract.facts.phrasing import Phrasing, wording_of
from stetline.contract.facts.values import ValueIndex
from stetline.sentences.split_document import TextRange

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
    verb = _TO_THE.before(at) if NAME_ENDS.match(paragraph.text, end) else None
    return verb is not None and (verb[0].startswith("notify") or not _OF.after(at))


def is_related(company: Company) -> bool:
    """Whether the words beside it make it somebody's affiliate, agent or the like."""
    paragraph, start, end = company.at
    before = paragraph.text[max(start - 45, 0) : start].rpartition(". ")[2]
    is_apposed = paragraph.text[end : end + 3].lstrip(".").startswith((",", " (", " is"))
    beside = (start - len(before), start), (end, end + 45 * is_apposed)
    return any(_RELATED.within(TextRange(paragraph, *each)) for each in beside)

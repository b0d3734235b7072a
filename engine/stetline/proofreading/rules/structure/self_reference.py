"""A clause that is made subject to itself, or that overrides itself."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.references.cross_references import Reference
from stetline.contract.references.headings import head_cited
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

_QUALIFIER = re.compile(
    r"""\b( subject\s+(?:always\s+|only\s+)?to | notwithstanding | despite | regardless\s+of
          | without\s+(?:prejudice\s+to|limiting|affecting) | in\s+addition\s+to
          | (?:if|unless|after|once|provided)\s+(?:\w+\s+){1,5}?compli(?:es|ed)\s+with
          | (?:prevails?|takes?\s+(?:precedence|priority))\s+over | overrides?
          | (?:except|save|unless|other\s+than)
            (?:\s+(?:as|where|to\s+the\s+extent|otherwise|expressly|specifically|for|provided|stated
                     |set\s+(?:out|forth)|permitted|specified|described|allowed|required)){0,6}
            \s+(?:in|under|by|pursuant\s+to|in\s+accordance\s+with) )
        \s+ (?: (?:the\s+(?:terms|provisions|limits|limitations|generality)|anything)
                (?:\s+(?:and\s+conditions|to\s+the\s+contrary|contained|set\s+(?:out|forth))){0,2}
                \s+(?:of|in)\s+ )? $""",
    re.VERBOSE | re.IGNORECASE,
)
# “Unless clause 3 applies”, “this Section does not limit Section 3”
_CONTRAST = re.compile(
    r"""\b(?: ( unless | (?:except|save)\s+(?:as|where) )
      | this\s+(?:section|clause|paragraph) (?:\s+\d[\d.]*)? \s+
        ( and | (?:\w+\s+not\s+)?(?:limits?|affects?|applies\s+to|apply\s+to) )
      | (?:this|that|the\s+foregoing) \s+ (?:\w+\s+)? \w+\s+not\s+(?:apply\s+to|limit|affect)
        (?:\s+[\w’']+){0,4}? \s+ (?:under|in) ) \s+$""",
    re.VERBOSE | re.IGNORECASE,
)
_REACH = 110


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for reference in contract.references:
        place = contract.outline[reference.at.paragraph]
        holder = place if place.number else place.parent
        if not reference.is_to_clause or reference.target not in (place, holder or place):
            continue
        if _qualifies(reference.citation) and _is_own(contract, reference):
            yield _finding(contract, reference.at, reference.cited)
    for item in contract.bare_items:
        place = contract.outline[item.at.paragraph]
        is_own = place.is_item and place.number.strip("().") == item.name and not item.way
        meant = [contract.clause_text.place_at(at) for at in item.targets] if is_own else []
        if meant == [place] and _qualifies(item.at):
            yield _finding(contract, item.at, f"item ({item.name})")


def _qualifies(citation: TextRange) -> bool:
    paragraph, start, _ = citation
    before = paragraph.text[max(start - _REACH, 0) : start]
    return bool(_QUALIFIER.search(before) or _CONTRAST.search(before))


def _finding(contract: Contract, at: TextRange, cited: str) -> LocatedFinding:
    message = f"This cites {cited} as another provision, but it is {cited} itself."
    return finding_at(contract, at, "self-reference", Severity.WARNING, message)


def _is_own(contract: Contract, reference: Reference) -> bool:
    """Whether it cites the very clause or item that it stands in, and not one that holds that."""
    text = contract.clause_text
    head, here = head_cited(reference, text), text.offset(reference.at)
    if head is None or here is None or text.head_before(here) != head:
        return False
    start = text.item_in(head, reference.items)
    if start is None or start > here:
        return False
    later = text.text[start + 1 : here]
    return not re.search(r"(?<!\S)\(\w{1,4}\)\s", later)

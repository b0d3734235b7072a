"""A clause that is made subject to itself, or that overrides itself."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.references.cross_references import Reference
from stetline.contract.references.headings import head_cited
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options

_QUALIFIER = re.compile(
    r"""\b( subject\s+(?:always\s+|only\s+)?to | notwithstanding | despite | regardless\s+of
          | without\s+(?:prejudice\s+to|limiting|affecting) | in\s+addition\s+to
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
_REACH = 110


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for reference in contract.references:
        paragraph, start, _ = reference.citation
        place = contract.outline[paragraph]
        holder = place if place.number else place.parent
        if not reference.is_to_clause or reference.target not in (place, holder or place):
            continue
        said = _QUALIFIER.search(paragraph.text, max(start - _REACH, 0), start)
        if said and _is_own(contract, reference):
            message = (
                f"This says “{' '.join(said[1].lower().split())}” {reference.cited}, but it is "
                f"{reference.cited} itself. Another clause is probably meant."
            )
            yield finding_at(contract, reference.at, "self-reference", Severity.WARNING, message)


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

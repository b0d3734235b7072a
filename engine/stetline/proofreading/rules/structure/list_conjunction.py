"""A list whose “and” or “or” is missing, or stands after the wrong item."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.lists.item_lists import ItemList, ListItem
from stetline.document.readable import readable
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import severity_of_absence

RUN_IN_LEAD = 7  # words before a list within a sentence that say what kind it is
MISPLACED = "{count} lists have “and” or “or” after the wrong item"
MISSING = "{count} lists have no “and” or “or”"

_JOINING = ("and", "or", "and/or")
# A lead-in to conditions or choices, which does not itself say whether one or all are meant.
_CONDITIONS = re.compile(
    r"""\b(?: if | unless | where | when | whenever | until | provided | so\s+long\s+as | once
      | condition(?:al|ed)? | in\s+the\s+event | subject\s+to | to\s+the\s+extent | upon | either
      | may | entitled | only | contingent | depend\w+
      | (?: (?:ends?|expires?|terminates?)\s+on | caused\s+by | (?:arising|resulting)\s+from
          | (?:shall|must|will)\s+not | while | means | which | who | \w+s\s+that ) (?=\W*$)
      | before | no | not\s+(?:apply|cover|extend|liable|be\s+liable) | except )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_SETTLED = re.compile(
    r"""\b(?: following | follows? | below | includ\w+ | (?:any|each|all|both|one|none|more)\s+of
      | (?:earli|lat|less|great|high|low)(?:er|est)\s+of | first\s+to | order\s+of
      | (?:this|that)\s+order | such\s+as )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|unless|where|when|provided\s+that)(?:\s+\w+){0,2}\W*$")
_OPEN_CASES = re.compile(
    r"following\s+(?:circumstances|cases|events|grounds|situations|conditions)"
)
_DUTY = re.compile(r"\b(?:shall|must|will)\b(?! have)")
_JOINS_WITHIN = re.compile(r"\W*(?:and|or)\b", re.IGNORECASE)


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for each in contract.lists.whole:
        misplaced = _misplaced(each)
        if slip := _dangling(each) or misplaced or _missing(each):
            is_sure = misplaced and not each.is_run_in
            severity = Severity.WARNING if is_sure else severity_of_absence(contract)
            item, message = slip
            yield finding_at(
                contract,
                item.last_words,
                "list-conjunction",
                severity,
                message,
                evidence=[RelatedPlace("The start of the list", each.lead_in)],
                cause=MISPLACED if misplaced or each.items[-1].conjunction else MISSING,
            )


def _dangling(found: ItemList) -> tuple[ListItem, str] | None:
    last = found.items[-1]
    if last.conjunction in _JOINING and found.ends_sentence and last.is_simple:
        return last, f"The list ends with “{last.conjunction}”. An item may have been lost."
    return None


def _misplaced(found: ItemList) -> tuple[ListItem, str] | None:
    *earlier, before_last, last = found.items
    joined = [each for each in earlier if each.conjunction in _JOINING]
    is_mixed = {before_last.conjunction, *(each.conjunction for each in joined)} == {"and", "or"}
    if is_mixed and not found.is_run_in and all(each.is_simple for each in found.items):
        item = next(each for each in joined if each.conjunction != before_last.conjunction)
        return item, "Both “and” and “or” join these items, so the list can be read in two ways."
    if len(joined) != 1 or not (item := joined[0]).is_simple:
        return None
    if item.mark not in (";", ",") and (item.mark or before_last.mark or before_last.conjunction):
        return None
    if before_last.conjunction:
        # An “and” that joins two groups of items is sound, but a short list has no groups.
        is_left = (item is earlier[-1] or len(earlier) == 2) and len(earlier) > 1
        is_left = is_left and not found.is_run_in
        if not is_left or item.conjunction != before_last.conjunction:
            return None
    elif not before_last.is_simple or (found.is_run_in and before_last.mark != item.mark):
        return None
    return item, (
        f"“{item.conjunction}” follows {_named(item)}, but the list goes on to {_named(last)}. "
        "It belongs only before the last item."
    )


def _missing(found: ItemList) -> tuple[ListItem, str] | None:
    *earlier, last = found.items
    if (
        any(each.conjunction or each.mark not in (";", ",", "") for each in earlier)
        or last.mark != "."
    ):
        return None
    lead_in = readable(*found.lead_in)
    opening = " ".join(lead_in.split()[-RUN_IN_LEAD:]) if found.is_run_in else lead_in
    if not all(each.mark for each in earlier) and not _CONDITION.search(lead_in):
        return None
    if _SETTLED.search(_OPEN_CASES.sub("", lead_in)) or not _CONDITIONS.search(opening):
        return None
    if sum(bool(_DUTY.search(readable(*each.at))) for each in found.items) * 2 > len(found.items):
        return None  # These are steps, and no conditions.
    if _JOINS_WITHIN.match(last.at.paragraph.text, last.at.start) or not earlier[-1].is_simple:
        return None
    return earlier[-1], (
        "No “and” or “or” joins these items, so nothing says whether all or any one is meant."
    )


def _named(item: ListItem) -> str:
    return item.marker if any(map(str.isalnum, item.marker)) else "another item"

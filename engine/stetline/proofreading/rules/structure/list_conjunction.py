"""A list whose “and” or “or” is missing, or stands after the wrong item."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.lists.item_lists import ItemList, ListItem
from stetline.document.readable import readable
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

_JOINING = ("and", "or", "and/or")
# A lead-in to conditions or choices, which does not itself say whether one or all are meant.
_CONDITIONS = re.compile(
    r"""\b(?: if | unless | where | when | whenever | until | provided | so\s+long\s+as | once
      | condition(?:al|ed)? | in\s+the\s+event | subject\s+to | to\s+the\s+extent | upon | either
      | may | entitled | only | contingent | depend\w+ )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_SETTLED = re.compile(
    r"""\b(?: following | follows? | below | includ\w+ | (?:any|each|all|both|one|none|more)\s+of
      | (?:earli|lat|less|great|high|low)(?:er|est)\s+of | first\s+to | order\s+of
      | (?:this|that)\s+order | such\s+as )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|unless|where|when|provided\s+that)(?:\s+\w+){0,2}\W*$")
_OPEN_CASES = re.compile(r"following\s+(?:circumstances|cases|events|grounds|situations)")
_JOINS_WITHIN = re.compile(r"\W*(?:and|or)\b", re.IGNORECASE)


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for each in contract.lists.whole:
        misplaced = _dangling(each) or _misplaced(each)
        if slip := misplaced or _missing(each):
            item, message = slip
            yield finding_at(
                contract,
                item.last_words,
                "list-conjunction",
                Severity.WARNING,
                message,
                evidence=[RelatedPlace("The start of the list", each.lead_in)],
                cause="" if misplaced else "{count} lists have no “and” or “or”",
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
    if len(joined) != 1 or (item := joined[0]).mark not in (";", ",") or not item.is_simple:
        return None
    if before_last.conjunction:
        is_left = item is earlier[-1] and len(earlier) > 1 and not found.is_run_in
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
    opening = " ".join(lead_in.split()[-4:]) if found.is_run_in else lead_in
    if not all(each.mark for each in earlier) and not _CONDITION.search(lead_in):
        return None
    if _SETTLED.search(_OPEN_CASES.sub("", lead_in)) or not _CONDITIONS.search(opening):
        return None
    if _JOINS_WITHIN.match(last.at.paragraph.text, last.at.start) or not earlier[-1].is_simple:
        return None
    return earlier[-1], (
        "No “and” or “or” joins these items, so nothing says whether all or any one is meant."
    )


def _named(item: ListItem) -> str:
    return item.marker if any(map(str.isalnum, item.marker)) else "another item"

"""One item of a list that ends with another mark than its fellows."""

from collections import Counter
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.lists.item_lists import ItemList, ListItem
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

_MARKS = {";": "a semicolon", ",": "a comma", ".": "a full stop", ":": "a colon", "": "no mark"}


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for each in contract.lists.whole:
        if each.is_run_in and not _has_semicolons(each):
            continue
        if slip := _odd_item(contract, each) or _open_end(each):
            item, model, message = slip
            yield finding_at(
                contract,
                item.last_words,
                "list-punctuation",
                Severity.NOTE,
                message,
                evidence=[RelatedPlace("Another item", model.last_words)],
                cause="{count} items end with another mark than their lists call for",
            )


def _has_semicolons(found: ItemList) -> bool:
    return sum(each.mark == ";" for each in found.items) > 1


def _odd_item(contract: Contract, found: ItemList) -> tuple[ListItem, ListItem, str] | None:
    *earlier, last = found.items
    marks = Counter(each.mark for each in earlier)
    if len(marks) != 2 or not marks.keys() <= _MARKS.keys():
        return None
    # Between two items, the one with the conjunction shows that the list is one sentence.
    usual = max(marks, key=lambda mark: (marks[mark], mark == ";", mark == ","))
    item, *others = (each for each in earlier if each.mark != usual)
    if others or usual in ("", ":") or not item.is_simple or (usual == "." and last.mark != "."):
        return None
    if len(contract.split.sentences(item.at.paragraph)) > 1 and item.mark == ".":
        return None
    words = item.at.paragraph.text[item.last_words.start : item.at.end]
    if not item.mark and (not words.rstrip(')”"')[-1:].isalnum() or "/" in words):
        return None  # a redaction, a field or a web address
    position = earlier.index(item)
    if item.mark == "." and position and earlier[position - 1].conjunction:
        return None  # The list once ended here, which the rule on conjunctions says.
    if item.mark == ":" and (usual == "." or marks[usual] < 2):
        return None
    if item.conjunction and (usual == "." or (not item.mark and usual == ",")):
        return None
    model = next(each for each in earlier if each.mark == usual)
    message = f"This item ends with {_MARKS[item.mark]}, where the others have {_MARKS[usual]}."
    return item, model, message


def _open_end(found: ItemList) -> tuple[ListItem, ListItem, str] | None:
    *earlier, last = found.items
    if (
        not found.ends_sentence
        or not last.is_simple
        or last.conjunction
        or last.mark not in (";", ",")
    ):
        return None
    if not earlier[-1].conjunction:
        return None
    message = f"The last item ends with {_MARKS[last.mark]}, but nothing follows it."
    return last, earlier[-1], message

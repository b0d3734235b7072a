"""Checks the text that our answers lead to, as far as they can have touched it."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import quoted, readable
from stetline.negotiation.answers import Decision, Position
from stetline.negotiation.consequences.fixes import Break, Breakage, anchored
from stetline.negotiation.consequences.references import broken_references
from stetline.negotiation.consequences.resulting_text import ResultingText
from stetline.negotiation.consequences.slips import slips
from stetline.negotiation.consequences.terms import broken_terms
from stetline.review.result import Review
from stetline.review.sites import text_of
from stetline.sentences.split_document import SplitDocument, TextRange

# Each check runs only if the words that we take out or put in have what it judges.
_NUMBER = re.compile(r"\d|\(\w{1,4}\)|\b[IVXL]+\b|\b[A-Z]\b|¶")
_TERM = re.compile(r"[A-Z“\"¶]")
_RULE_SIGNS = {
    "unpaired-mark": re.compile(r"[][()“”\"]"),
    "duplicate-definition": re.compile(r"[“\"]"),
    "numbering": re.compile("¶"),
}


def what_breaks(
    review: Review, position: Position, progress: Progress = UNWATCHED
) -> tuple[Breakage, ...]:
    """In reading order. What their version or the original had wrong already is left out.

    The answers are taken as they are given, so extend them with `with_followers` first.
    """
    words = " ".join(_touched_words(review, position))
    if not words:
        return ()
    result = ResultingText(review.sites, position)
    split = SplitDocument(result.document, rules=review.diff.new.rules)
    text, found = Contract(split), list[Break]()
    for at in result.stranded:
        message = f"{quoted(readable(*at))} stays without its paragraph, and runs into the next."
        found.append(Break(at, message))
    progress.reach(0.2)
    if _NUMBER.search(words):
        found += broken_references(review, result, text)
    progress.reach(0.4)
    if _TERM.search(words):
        found += broken_terms(review, result, text)
    progress.reach(0.7)
    rules = {rule for rule, sign in _RULE_SIGNS.items() if sign.search(words)}
    if _brings_a_name(review, position):
        rules.add("undefined-term")
    reported = {each.at[:2] for each in found}
    found += (each for each in slips(review, result, text, rules) if each.at[:2] not in reported)
    progress.reach(1)
    positions = text.document.positions
    found = [each for each in dict.fromkeys(found) if each.at.paragraph in positions]
    found.sort(key=lambda each: (positions[each.at.paragraph], each.at.start))
    return tuple(anchored(each, text.outline[each.at.paragraph].clause, result) for each in found)


def _touched_words(review: Review, position: Position) -> Iterator[str]:
    """With “¶” where clauses may be numbered differently."""
    diff = review.diff
    for index, answer in position.answers.items():
        change, site = diff.changes[index], review.sites[index]
        if answer.decision in (Decision.REJECT, Decision.COUNTER) and change.kind != "format":
            yield from (change.old, change.new, answer.wording)
            found = site.old + site.new
            if site.numbered or any(
                not at.start or at.end > len(at.paragraph.text) for at in found
            ):
                yield "¶"
            yield from map(_whole_words, found)
    for edit in position.edits:
        yield from (_whole_words(edit.at), edit.wording, "¶" * (not edit.at.start))


def _whole_words(at: TextRange) -> str:
    text = at.paragraph.text
    end = text.find(" ", at.end)
    return text[text.rfind(" ", 0, at.start) + 1 : len(text) if end < 0 else end]


def _brings_a_name(review: Review, position: Position) -> bool:
    """Whether our wording has a capitalised word that it did not take over from theirs."""
    changes = review.diff.changes
    pairs = [(text_of(edit.at), edit.wording) for edit in position.edits]
    pairs += ((changes[index].new, each.wording) for index, each in position.answers.items())
    return any(
        word not in theirs for theirs, ours in pairs for word in re.findall(r"[A-Z]\w+", ours)
    )

"""A sentence or a phrase that was pasted twice."""

import re
from collections.abc import Iterator

import numpy as np

from stetline.contract.analysis import Contract
from stetline.contract.lists.gaps import follows_table
from stetline.document.readable import readable
from stetline.proofreading.finding import Fix, LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.token_places import place_of
from stetline.proofreading.wording import where
from stetline.sentences.split_document import TextRange

RULE = "repeated-text"
FEWEST_WORDS = 6  # of a sentence that stands again further off
FEWEST_ADJACENT_WORDS = 4
NEAR = 3  # sentences, within one paragraph
LONGEST_PHRASE = 12  # words
MIRRORED_SHARE = 0.5  # of two sentences' words
MOST_PASSAGES = 3  # More are mirrored clauses, or a form that is set out twice.

# Such a sentence is about its own clause, so it may rightly stand in two.
_LOCAL = re.compile(
    r"""\b(?: such | said | foregoing | preceding | above | below | following | there(?:of|to|after)
            | th(?:is|ese|ose)\s(?!agreement|contract|deed|lease|licen|terms)\w+ | otherwise | also
            | redact\w+ | omitted | the\sexhibit | confidential\streatment | intentionally )\b
      | ^(?:it|they|that|if\s(?:so|not)|in\s(?:that|addition))\b | \*""",
    re.VERBOSE,
)
_SMALL_WORD = re.compile(r"\s[a-z]{2}")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    yield from _sentences(contract)
    yield from _phrases(contract)


def _sentences(contract: Contract) -> Iterator[LocatedFinding]:
    outside_tables = set(contract.document.body.blocks)
    sentences: list[TextRange] = []
    positions: dict[tuple[object, str], list[int]] = {}
    for place in contract.clauses.places:
        parts = (each for each in place.ancestors() if each.series.shape == "part")
        paragraph, scope = place.paragraph, next(parts, place.attachment)
        for start, end in (
            contract.split.sentences(paragraph) if paragraph in outside_tables else ()
        ):
            text = paragraph.text[max(start, place.text_start) : end]
            words = text.casefold().split()
            if len(words) >= FEWEST_ADJACENT_WORDS and _SMALL_WORD.search(text) and "{" not in text:
                key = " ".join(words[:-1] if words[-1] in ("and", "or") else words).rstrip(".;,")
                key = key.replace(" must ", " shall ").replace(" will ", " shall ")
                positions.setdefault((scope, key), []).append(len(sentences))
                sentences.append(TextRange(paragraph, end - len(text.lstrip()), end))
    pairs = sorted(
        (second, first)
        for (_, key), (first, second, *more) in ((k, v) for k, v in positions.items() if len(v) > 1)
        if not more
        and _is_pasted(contract, key, sentences[first], sentences[second], second - first)
    )
    # Sentences that follow each other in both places are one passage.
    known = set(pairs)
    starts = [
        (second, first)
        for second, first in pairs
        if (second - 1, first - 1) not in known and not _is_mirrored(sentences, first, second)
    ]
    for second, first in starts:
        if second - first == 1 or len(starts) <= MOST_PASSAGES:
            one, two = sentences[first], sentences[second]
            if one.paragraph is not two.paragraph and all(
                follows_table(at.paragraph, contract.document, contract.outline, outside_tables)
                for at in (one, two)
            ):
                continue  # Each table has its own notes.
            other = "just before it" if second - first == 1 else where(contract, one)
            message = f"The same words stand {other}. They may have been pasted twice."
            evidence = [RelatedPlace("The same words", one)]
            yield finding_at(contract, two, RULE, Severity.WARNING, message, evidence=evidence)


def _is_mirrored(sentences: list[TextRange], first: int, second: int) -> bool:
    """Clauses that mirror each other, one for each party, have like sentences round it."""
    for step in (-1, 1):
        at = step
        while 0 <= first + at < second + min(at, 0) and first < second + at < len(sentences):
            one, two = (set(readable(*sentences[n + at]).lower().split()) for n in (first, second))
            if one != two:
                if len(one & two) >= MIRRORED_SHARE * max(len(one), len(two)):
                    return True
                break
            at += step
    return False


def _is_pasted(contract: Contract, key: str, one: TextRange, two: TextRange, distance: int) -> bool:
    first, second = contract.outline[one.paragraph], contract.outline[two.paragraph]
    if not first.clause and not second.clause and distance > 1 and contract.clauses.clauses:
        return False
    is_whole = one.paragraph.text[one.start].isupper() and one.paragraph.text[one.end - 1] == "."
    if first.parent is second.parent and first.is_item and first is not second:
        is_item = all(len(contract.split.sentences(each.paragraph)) == 1 for each in (one, two))
        if is_item:
            return True
    if distance == 1:
        return is_whole and (first is second or first.parent is second.parent)
    if first is second and distance <= NEAR and not contract.clause_text.is_converted:
        return is_whole and not _LOCAL.search(key)
    if first.attachment and not (first.number and second.number):
        return False  # Forms and lists of services repeat themselves.
    return is_whole and len(key.split()) >= FEWEST_WORDS and not _LOCAL.search(key)


def _phrases(contract: Contract) -> Iterator[LocatedFinding]:
    """“In writing in writing”. A single word is another rule's."""
    ids = contract.split.tokens.ids
    reported = set[int]()
    for length in range(2, LONGEST_PHRASE + 1):
        same = np.flatnonzero(ids[:-length] == ids[length:])
        twice = same[: 1 - length][same[length - 1 :] - same[: 1 - length] == length - 1]
        for token in twice[np.diff(twice, prepend=-2) > 1].tolist():
            one = place_of(contract.split, token, token + length - 1)
            both = place_of(contract.split, token, token + 2 * length - 1)
            text = one.paragraph.text
            words = text[one.start : one.end].split()
            if token in reported or text[both.start : both.end].split(" ") != words * 2:
                continue
            reported.add(token)
            is_prose = sum(map(str.islower, words)) * 2 >= len(words) and len(set(words)) > 1
            is_prose = is_prose and (words[0].islower() or text[both.end : both.end + 2].islower())
            if words == ["time", "to"]:  # from time to time to reflect
                continue
            if is_prose and all(word.replace("’", "").isalnum() for word in words):
                message = f"“{' '.join(words)}” is written twice."
                fix = Fix(one.end, both.end, "")
                yield finding_at(contract, both, RULE, Severity.WARNING, message, fix=fix)

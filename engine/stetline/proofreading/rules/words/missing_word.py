"""A little word that the sentence needs: “agrees keep”, “shall paid”, “comply the law”."""

import re
from collections.abc import Iterator

import numpy as np

from stetline.contract.analysis import Contract
from stetline.contract.languages.dictionary import is_common
from stetline.contract.terms.word_lists import words_listed_in
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.rules.words.set_phrases import lost_words
from stetline.proofreading.token_places import among, place_of
from stetline.sentences.split_document import TextRange

RULE = "missing-word"
_REACH = 60
_ASKS = "A word seems to be missing. Is “{}” meant?"

_MODALS = ("shall", "will", "must", "may")
_TAKE_TO = ("agree", "agrees", "undertake", "undertakes", "fails", "wishes", "refuses", "ceases")
_BE_TO = ("entitled", "obliged", "obligated", "required", "unable", "deemed", "permitted")
# Each cannot take an object without its preposition. True: only after a form of “be”.
_PREPOSITIONS = {
    **dict.fromkeys(("comply", "complies", "complying", "interfere", "cooperate"), ("with", False)),
    **dict.fromkeys(("accordance", "conjunction"), ("with", False)),
    **dict.fromkeys(("pursuant", "prior", "adhere", "relating", "pertaining"), ("to", False)),
    **dict.fromkeys(("behalf", "regardless", "irrespective", "consist", "consists"), ("of", False)),
    "abide": ("by", False),
    "arising": ("from", False),
    **dict.fromkeys(("subject", "entitled"), ("to", True)),
    **dict.fromkeys(("responsible", "liable"), ("for", True)),
    "governed": ("by", True),
    "bound": ("by", True),
}
_DOUBTFUL = ("arising", "liable", "bound")  # more than one preposition would do
_SURE = ("with", "to", "of", "than", "and")
_NOUNS_WITH_TO = ("right", "order", "efforts", "endeavours", "endeavors", "obligation")
_NO_THAN = re.compile(r" \d+ (?=\w)")
_COMPARATIVES = ("later", "earlier", "less", "fewer")
_NO_UNIT = re.compile(r" \(?\d{1,3}\)?(?= (?:of|after|from) (?:the|receipt|its|such|any)\b)")
_FIRST_WORDS = frozenset(
    [
        *_MODALS,
        *_TAKE_TO,
        *_BE_TO,
        *_PREPOSITIONS,
        *_NOUNS_WITH_TO,
        *_COMPARATIVES,
        "days",
        "within",
    ]
)

_ADVERB = r"(?:(?:not|also|only|hereby|[a-z]{5,}ly) ){0,2}"
_NEXT = re.compile(rf" (?P<adverb>{_ADVERB})(?P<word>[A-Za-z]+)(?![\w’'-])(?: (?P<then>\w+))?")
_BE = re.compile(rf"\b(?:is|are|be|been|being|was|were|remains?) {_ADVERB}$")
_LEADS_TO = {
    "right": re.compile(r"\b(?:has|have|reserves?) (?:the|no) $"),
    "order": re.compile(r"\b[Ii]n $"),
    "obligation": re.compile(r"\b(?:has|have|under) (?:no|an|any) $"),
    **dict.fromkeys(("efforts", "endeavours", "endeavors"), re.compile(r"\buses? (?:\w+ ){1,3}$")),
}
_NOUN = re.compile(r"\b(?:at|free|good|by|a|his|her|its|the|last|of|own|ill)[ -]$")
# “In no event shall the Seller”, “nor shall any”, “as the case may”
_INVERTED = re.compile(r"\b(?:no|nor|neither|not|only|never|so|as|than)\b[^.;]*$", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:\b[A-Z][a-z]+|\bpart(?:y|ies)|\bit) $")
_WITHIN = re.compile(r"\bwithin (?:[\w-]+ )?\(?\w+\)? (?:\w+ )?$")
# “shall subject to clause 4 pay” lacks only its commas.
_CLAUSE_NEXT = re.compile(r" (?i:clause|section|paragraph|article)s? \S+ [a-z]{3,}")
_ARTICLES = ("the", "this", "any", "all", "its", "such", "a", "an")
_ALSO_NOUNS = ("use", "supply", "return", "grant", "exercise", "cause", "permit", "act", "pay")
_EVENTS = ("date", "end", "receipt", "delivery", "termination", "expiry", "expiration")
_STATES = frozenset(
    """liable responsible payable binding void valid effective due able unable confidential final
    made given held kept sent taken borne paid bound""".split()  # noqa: SIM905
)


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    flagged = set[tuple[object, int]]()
    for finding in _in_constructions(contract):
        flagged.update((finding.paragraph, each) for each in range(finding.start, finding.end))
        yield finding
    for at, cut, word in lost_words(contract.split):
        if (at.paragraph, cut) not in flagged:
            meant = f"{at.paragraph.text[at.start : cut]}{word} {at.paragraph.text[cut : at.end]}"
            fix = Fix(at.start, at.end, meant) if word in _SURE else None
            yield finding_at(contract, at, RULE, Severity.WARNING, _ASKS.format(meant), fix=fix)


def _in_constructions(contract: Contract) -> Iterator[LocatedFinding]:
    split = contract.split
    firsts = among(split, _FIRST_WORDS)
    # Most are a modal before its verb, which need not be read.
    firsts[:-1] &= ~(among(split, _MODALS)[:-1] & among(split, words_listed_in("verbs"))[1:])
    for token in np.flatnonzero(firsts).tolist():
        paragraph, start, end = place_of(contract.split, token, token)
        text = paragraph.text
        word, before = text[start:end], text[max(start - _REACH, 0) : start]
        if stock := _round_number(TextRange(paragraph, start, end), word, before):
            yield finding_at(contract, stock[0], RULE, Severity.WARNING, stock[1])
            continue
        if not (following := _NEXT.match(text, end)):
            continue
        at = TextRange(paragraph, start, following.end("word"))
        if missing := _missing(word, before, following):
            cut = (
                following.start("word")
                if missing == "be" or following["adverb"] == "not "
                else end + 1
            )
            meant = f"{text[start:cut]}{missing} {text[cut : at.end]}"
            is_sure = word not in _DOUBTFUL and not following["adverb"] and missing != "be"
            fix = Fix(start, at.end, meant) if is_sure else None
            yield finding_at(contract, at, RULE, Severity.WARNING, _ASKS.format(meant), fix=fix)
        elif _lacks_verb(word, text[max(start - 3 * _REACH, 0) : start], following):
            message = f"A verb seems to be missing after “{word}”."
            yield finding_at(contract, at, RULE, Severity.WARNING, message)


def _round_number(at: TextRange, word: str, before: str) -> tuple[TextRange, str] | None:
    """The words at fault, and the message."""
    text = at.paragraph.text
    if word == "within" and (number := _NO_UNIT.match(text, at.end)):
        return at._replace(end=number.end()), "The period has no unit, such as days or months."
    is_limit = word in _COMPARATIVES and before.endswith((" no ", " not "))
    if is_limit and (number := _NO_THAN.match(text, at.end)):
        return at._replace(end=number.end() - 1), _ASKS.format(f"{word} than{number[0].rstrip()}")
    return None


def _missing(word: str, before: str, following: re.Match[str]) -> str:
    """The word that belongs between the two, if any does."""
    second = following["word"]
    if word in _MODALS:
        rest = following.string[following.end() : following.end() + _REACH]
        return (
            "be" if _is_state(second, following["then"], rest) and not _NOUN.search(before) else ""
        )
    if word == "days":
        event = following["then"] if second in _ARTICLES else second
        is_bare = event in _EVENTS and not following["adverb"]
        return "of" if is_bare and _WITHIN.search(before) else ""
    if second in _ARTICLES and not following["adverb"]:
        if word == "behalf" and not before.lower().endswith("on "):
            return ""  # “on its behalf all the duties”
        preposition, needs_be = _PREPOSITIONS.get(word, ("", False))
        return preposition if not needs_be or _BE.search(before) else ""
    if word == "right" and following["then"] in ("the", "this", "its") and _may_be_verb(second):
        return "to" if _LEADS_TO[word].search(before) else ""
    if second not in words_listed_in("verbs"):
        return ""
    # Some of the verbs are nouns too: “the parties agree supply terms”, “is permitted use of”.
    if second in _ALSO_NOUNS and following["then"] not in _ARTICLES:
        return ""
    if word == "deemed":
        return "to" if second in ("be", "have") and following["then"] else ""
    if word in _LEADS_TO:
        return "to" if _LEADS_TO[word].search(before) else ""
    if word in _BE_TO:  # In “all that is required have been given” the verb is the sentence's own.
        return (
            "to" if _BE.search(before) and second not in ("have", "do", "remain", "apply") else ""
        )
    return "to" if word in _TAKE_TO and second not in ("have", "do") else ""


def _may_be_verb(word: str) -> bool:
    is_little = word in words_listed_in("grammar-words") or word in ("over", "but", "off")
    return not is_little and (is_common(f"{word}ed") or is_common(f"{word}d"))


def _is_state(word: str, then: str | None, rest: str) -> bool:
    """It can follow “shall be” but not “shall”."""
    if word == "subject":
        return then == "to" and not _CLAUSE_NEXT.match(rest)
    is_participle = word.endswith("ed") and not word.endswith(("eed", "mbed", "shed", "hred"))
    return word in _STATES or (is_participle and word.islower() and is_common(word))


def _lacks_verb(word: str, before: str, following: re.Match[str]) -> bool:
    """“The Seller shall the goods”"""
    if word not in _MODALS or following["word"] not in ("the", "its", "a", "an"):
        return False
    return bool(_SUBJECT.search(before)) and not _INVERTED.search(before)

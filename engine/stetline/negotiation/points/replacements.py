"""Recognises the same replacement wherever it is made, whatever its endings and capitals."""

import re
from typing import NamedTuple

from stetline.contract.facts.dates import MONTHS, WEEKDAYS
from stetline.contract.languages.number_words import NUMBER_WORDS
from stetline.contract.terms.index import stem
from stetline.document.model import OBJECT
from stetline.review.sites import Site, text_of, trimmed
from stetline.sentences.split_document import TextRange

LONGEST_REPLACEMENT = 200  # letters
BRACKETS = ("[", "]")
ITEM_MARKERS = (("(", ")"), ("(", ")"))  # the key of “(a)” added, deleted or made “(i)”

_WORD = re.compile(r"\w+(?:[-.,]\w+)*|[^\w\s]")
_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]\b|(?<=[sS])['’](?!\w)")
_MARKER = re.compile(r"\((?:[a-zA-Z]|[ivx]{2,4})\)")
_ARTICLE = re.compile(r"^(?:an?|the)\s+", re.IGNORECASE)
_NAME_AFTER = re.compile(r"\s?([A-Z]\w+)")
_NAME_BEFORE = re.compile(r"\b([A-Z]\w+)\s?$")
_NO_NAMES = frozenset(
    word.casefold() for word in (*MONTHS, *WEEKDAYS, *NUMBER_WORDS, "shall", "will", "must", "not")
)
_LINKING = frozenset({"of", "and", "the", "for", "in", "on", "to"})


class Replacement(NamedTuple):
    key: tuple[tuple[str, ...], tuple[str, ...]]  # equal for the same replacement
    old: str
    new: str
    is_name: bool  # both sides are capitalised words

    @property
    def is_of_brackets(self) -> bool:
        return self.key in ((BRACKETS, ()), ((), BRACKETS))


def replacement_at(site: Site) -> Replacement | None:
    """None unless the change is a few words within one paragraph."""
    if len(site.old) > 1 or len(site.new) > 1 or not (site.old or site.new):
        return None
    if any(at.end > len(at.paragraph.text) for at in site.old + site.new):
        return None
    old, new = ("".join(map(text_of, side)).strip() for side in (site.old, site.new))
    if len(old + new) > LONGEST_REPLACEMENT or OBJECT in old + new or old == new:
        return None
    if _without_brackets(old) == _without_brackets(new):
        gone = sum(map(old.count, BRACKETS)) > sum(map(new.count, BRACKETS))
        return Replacement((BRACKETS, ()) if gone else ((), BRACKETS), old, new, False)
    if all(map(_is_marker, site.old + site.new)):
        return Replacement(ITEM_MARKERS, old, new, False)
    old, new = _POSSESSIVE.sub("", old), _POSSESSIVE.sub("", new)
    if _ARTICLE.match(old) and _ARTICLE.match(new):
        old, new = _ARTICLE.sub("", old), _ARTICLE.sub("", new)
    if not (old and new) and _is_name(old + new):
        old, new = _with_rest_of_name(old, new, (site.old or site.new)[0])
    before, after = _WORD.findall(old), _WORD.findall(new)
    if len(before) == len(after) > 1:  # Two places close together are one change.
        pairs = {pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]}
        keys = {(stem(was), stem(now)) for was, now in pairs}
        if len(keys) == 1 and all(_is_name(was) and _is_name(now) for was, now in pairs):
            old, new = min(pairs)
            before, after = [old], [new]
    key = tuple(map(stem, before)), tuple(map(stem, after))
    return Replacement(key, old, new, _is_name(old) and _is_name(new))


def _without_brackets(text: str) -> list[str]:
    return text.replace("[", "").replace("]", "").split()


def _is_marker(at: TextRange) -> bool:
    paragraph, start, end = trimmed(at)
    with_brackets = paragraph.text[max(start - 1, 0) : end + 1]
    return any(map(_MARKER.fullmatch, (paragraph.text[start:end], with_brackets)))


def _is_name(text: str) -> bool:
    words = [word for word in _WORD.findall(text) if word[0].isalnum() and word not in _LINKING]
    return bool(words) and all(
        len(word) > 1 and word[0].isupper() and word.casefold() not in _NO_NAMES for word in words
    )


def _with_rest_of_name(old: str, new: str, at: TextRange) -> tuple[str, str]:
    """“Provider → Service Provider”, where the change itself is only the added word."""
    text = at.paragraph.text
    if after := _NAME_AFTER.match(text, at.end):
        return f"{old} {after[1]}".strip(), f"{new} {after[1]}".strip()
    if before := _NAME_BEFORE.search(text, max(at.start - 40, 0), at.start):
        return f"{before[1]} {old}".strip(), f"{before[1]} {new}".strip()
    return old, new

"""Finds what a change is about, from its own words, its sentence and its clause's heading."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.contract.terms.word_lists import lines_listed_in
from stetline.review.matters import wording
from stetline.review.sites import text_of
from stetline.review.tag_words import CITATION, WORDINGS
from stetline.review.tags import Tag
from stetline.sentences.split_document import TextRange

MOST = 2  # matters for one change: more would say nothing
REACH = 600  # characters of a sentence that are read on each side of a change
_QUALIFIED = 100  # characters that a qualifier reaches over
_SLACK = 2  # a space and a comma, between a qualifier and words that add to it
_FOLLOWING = 3  # words that follow a change count as this many times as far away
_APART = frozenset({Tag.GOVERNING_LAW, Tag.FORUM})  # often share a sentence, but not a change
_PROSE = re.compile(r"[.;:,]")
_WORD = re.compile(r"[^\W_]+")


class _Passage(NamedTuple):
    """A version's share of a change, perhaps empty, in the sentences round it."""

    contract: Contract
    at: TextRange
    start: int
    end: int

    def find(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return pattern.finditer(self.at.paragraph.text, self.start, self.end)

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(self.find(pattern))

    def touches(self, span: tuple[int, int], slack: int = 0) -> bool:
        return span[0] < self.at.end and self.at.start < span[1] + slack

    def distance(self, match: re.Match[str]) -> int:
        return max(0, self.at.start - match.end(), _FOLLOWING * (match.start() - self.at.end))


def matters_of(
    contracts: Iterable[Contract], sides: Iterable[list[TextRange]], *, is_measure: bool
) -> list[Tag]:
    """`is_measure` says that an amount or a time changed, which explains the change enough."""
    sides = list(sides)
    old, new = (" ".join(map(text_of, side)) for side in sides)
    if not _WORD.search(wording.FILLERS.sub("", f"{old} {new}")):
        return []
    passages = [
        _passage(contract, at)
        for contract, side in zip(contracts, sides, strict=True)
        for at in side
    ]
    subjects = _subjects(passages)
    if any(p.at.start <= p.start and p.end <= p.at.end + 1 and p.end > p.start for p in passages):
        return (subjects or _qualifying(passages) or _headed(passages))[:MOST]
    touched = [tag for tag in wording.QUALIFIERS if _touches(tag, passages, subjects)]
    is_only_logic = (
        not _WORD.search(wording.FILLERS.sub("", wording.LOGIC.sub("", f"{old} {new}")))
        and Tag.EFFORTS not in touched
    )
    logic = [Tag.LOGIC] * (is_only_logic or _alters_logic(old, new))
    about = subjects or _headed(passages)
    if not (about or touched or is_measure):
        about = _qualifying(passages)[:1]
    found = [*touched[:1], *logic[:is_only_logic], *about[:1], *touched, *logic, *about]
    return list(dict.fromkeys(found))[:MOST]


def _passage(contract: Contract, at: TextRange) -> _Passage:
    length = len(at.paragraph.text)
    # A point after a sentence's last word, where the other version goes on, is in that sentence.
    inside = max(min(at.start, length - 1), 0)
    start, end = contract.split.sentences_around(at.paragraph, inside, min(at.end, length))
    return _Passage(contract, at, max(start, at.start - REACH), min(end, at.end + REACH))


def _subjects(passages: list[_Passage]) -> list[Tag]:
    """The nearest first."""
    met = sorted(
        (min(map(passage.distance, matches)), tag)
        for passage in passages
        for tag, pattern in wording.SUBJECTS.items()
        if (matches := list(passage.find(pattern)))
    )
    rivals = [tag for _, tag in met if tag in _APART]
    kept = (tag for far, tag in met if not (far and tag in _APART and tag is not rivals[0]))
    return list(dict.fromkeys(kept))


def _qualifying(passages: list[_Passage]) -> list[Tag]:
    """The qualifiers that stand near. Any sentence may name the Territory."""
    return [
        tag
        for tag, pattern in wording.QUALIFIERS.items()
        if tag is not Tag.TERRITORY
        and any(p.distance(match) < _QUALIFIED for p in passages for match in p.find(pattern))
    ]


def _touches(tag: Tag, passages: list[_Passage], subjects: list[Tag]) -> bool:
    if tag is Tag.TERRITORY and _APART.isdisjoint(subjects) and any(map(_alters_places, passages)):
        return True
    slack = _SLACK if tag is Tag.KNOWLEDGE else 0
    return any(
        p.touches(m.span(), slack) for p in passages for m in p.find(wording.QUALIFIERS[tag])
    )


def _headed(passages: list[_Passage]) -> list[Tag]:
    for passage in reversed(passages):
        own = passage.contract.outline[passage.at.paragraph]
        # Signature blocks and forms follow the last clause without being part of it.
        is_term = own.number or _PROSE.search(own.paragraph.text[-12:])
        for place in (own, *own.ancestors()) if is_term else (own,):
            heading = place.heading or place.row_label
            if heading and not wording.TITLE.search(heading):
                met = [
                    (match.start(), tag)
                    for tag, pattern in wording.HEADINGS.items()
                    if (match := pattern.search(heading))
                ]
                if met:
                    return [min(met)[1]]
    return []


def _alters_logic(old: str, new: str) -> bool:
    before, after = (
        Counter(word.casefold() for word in wording.CONDITIONS.findall(text)) for text in (old, new)
    )
    was, now = ({"and", "or"}.intersection(_WORD.findall(text.casefold())) for text in (old, new))
    return before != after or bool(was and now and was != now)


def _alters_places(passage: _Passage) -> bool:
    if not passage.has(wording.ACTIVITY) or passage.has(wording.ADDRESS):
        return False
    if any(passage.touches(match.span()) for match in passage.find(_known_places())):
        return True
    paragraph = passage.at.paragraph
    terms = [use.at for use in passage.contract.uses_in(paragraph)]
    return any(
        passage.touches(match.span(1))
        and " the " not in match[0][: match.start(1) - match.start()]
        and not any(at.start <= match.start(1) < at.end for at in terms)
        and not any(
            pattern.match(paragraph.text, match.start(1))
            for pattern in (CITATION, WORDINGS[Tag.TIME], WORDINGS[Tag.PARTY])
        )
        for match in passage.find(wording.NAMED_PLACES)
    )


@cache
def _known_places() -> re.Pattern[str]:
    names = (name.strip() for line in lines_listed_in("territories") for name in line.split(","))
    return re.compile(rf"(?<!\w)(?:{'|'.join(re.escape(name) for name in names if name)})(?!\w)")

"""Set phrases that have lost a word, “in the event a breach of”, by the list in resources."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from stetline.contract.terms.word_lists import lines_listed_in, words_listed_in
from stetline.proofreading.token_places import pairs_among, place_of
from stetline.sentences.split_document import SplitDocument, TextRange

_CLASSES = {
    "THE": "the this any all its their such a an each",
    "BE": "be is are been being was were",
    "SHALL": "shall will must may",
}


class _SetPhrase(NamedTuple):
    choices: tuple[frozenset[str], ...]  # for each of its other words
    gap: int  # how many of them stand before the lost one
    lost: str


class LostWord(NamedTuple):
    at: TextRange  # the rest of the phrase
    cut: int  # where the word belongs, in the paragraph
    word: str


def lost_words(split: SplitDocument) -> Iterator[LostWord]:
    ids, words, phrases = split.tokens.ids, split.tokens.vocabulary.words(), _by_neighbours()
    for token, pair in pairs_among(split, phrases):
        for choices, gap, lost in phrases[pair]:
            first = token + 1 - gap
            found = [words[each] for each in ids[max(first, 0) : first + len(choices)].tolist()]
            if len(found) != len(choices) or not all(map(frozenset.__contains__, choices, found)):
                continue
            at = place_of(split, first, first + len(choices) - 1)
            text = at.paragraph.text
            is_joined = text[at.end : at.end + 1] in ("-", "’", "'", "/")
            if text[at.start : at.end] == " ".join(found) and not is_joined:
                yield LostWord(at, at.start + len(" ".join(found[:gap])) + 1, lost)
                break


@cache
def _by_neighbours() -> dict[tuple[str, str], list[_SetPhrase]]:
    """By the two words that meet where one is lost."""
    phrases = defaultdict(list)
    for line in lines_listed_in("set-phrases"):
        places = line.split()
        for gap in (at for at, place in enumerate(places) if place.startswith("[")):
            choices = tuple(map(_choices, places[:gap] + places[gap + 1 :]))
            phrase = _SetPhrase(choices, gap, places[gap].strip("[]"))
            for pair in product(choices[gap - 1], choices[gap]):
                phrases[pair].append(phrase)
    return dict(phrases)


@cache
def _choices(place: str) -> frozenset[str]:
    names = place.split("/")
    words = {word for each in names if each != "ROLE" for word in _CLASSES.get(each, each).split()}
    return frozenset(
        words.union(map(str.title, words_listed_in("roles") if "ROLE" in names else ()))
    )

"""Pairs an unused definition with the undefined term that it defined before one was renamed."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from stetline.contract.terms.candidates import TermCandidate
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.contract.terms.index import TermIndex, key_of, root
from stetline.contract.terms.phrase_signs import CONSTANT
from stetline.sentences.split_document import TextRange

MEANING = 160  # characters of a definition that say what the thing is
MOST_RIVALS = 20
KIND = 6  # words next to a name, among which the kind of thing stands
TWO_ENTRIES = 500  # words; definitions further apart are in no glossary
FIRST_USE = 150  # words after its name, within which a term named in passing is mostly used

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def renamed_terms(
    terms: Sequence[Term], candidates: Sequence[TermCandidate], index: TermIndex
) -> dict[TermCandidate, Term]:
    recurring = [each for each in candidates if each.others and len(each.key) > 1]
    by_word: dict[str, list[TermCandidate]] = {}
    for each in recurring:
        for word in _roots(each.name):
            by_word.setdefault(word, []).append(each)
    placed = _in_their_places(terms, recurring, index)
    pairs = []
    for term in (each for each in terms if each.is_orphan):
        meaning, there = _meaning(term), placed.get(term, [])
        akin = [
            each
            for word in sorted(_roots(" ".join(meaning)))
            for each in by_word.get(word, ())[:MOST_RIVALS]
        ]
        for each in dict.fromkeys([*there, *akin]):
            if fit := _fit(term, meaning, each, is_in_place=each in there):
                pairs.append((fit, len(each.others), each, term))
    renamed: dict[TermCandidate, Term] = {}
    taken: set[Term] = set()
    for *_, each, term in sorted(pairs, key=lambda pair: pair[:2], reverse=True):
        if each not in renamed and term not in taken:
            renamed[each] = term
            taken.add(term)
    return renamed


def _roots(words: str) -> set[str]:
    return {root((word,))[0] for word in key_of(words) if len(word) > 3}


def _fit(term: Term, meaning: list[str], candidate: TermCandidate, *, is_in_place: bool) -> float:
    """0, unless the definition shows by its words or its place that it was this term's."""
    own, plain = _roots(candidate.name), _roots(" ".join(filter(str.islower, meaning)))
    share = len(own & plain) / max(len(own), 1)
    is_constant = candidate.is_sure and len(candidate.others) + 1 >= CONSTANT
    # “Underwritten Offering” means a public offering …
    nearest = _YEAR.sub("date", " ".join(meaning[:KIND]))
    names_kind = is_constant and root(candidate.key)[-1] in _roots(nearest)
    if term.definition.style is DefinitionStyle.BRACKETS:
        fits = names_kind or (is_in_place and (share > 0 or is_constant))
    else:
        is_described = share == 1 and candidate.is_sure
        fits = names_kind or is_described or (is_in_place and (share > 0 or candidate.is_sure))
    return (share + is_in_place + names_kind) * fits


def _meaning(term: Term) -> list[str]:
    """Its words, the nearest to the name first."""
    (paragraph, start, end), sentence = term.definition.at, term.definition.extent[0]
    if term.definition.style is DefinitionStyle.BRACKETS:
        return paragraph.text[max(sentence.start, start - MEANING) : start].split()[::-1]
    return paragraph.text[end : min(sentence.end, start + MEANING)].split()


def _in_their_places(
    terms: Sequence[Term], candidates: Sequence[TermCandidate], index: TermIndex
) -> dict[Term, list[TermCandidate]]:
    """The candidates that would fit where each unused definition stands."""

    def first_word(at: TextRange) -> int:
        return index.match_at(at).first

    firsts = {each: min(map(first_word, (each.at, *each.others))) for each in candidates}
    in_order = sorted(candidates, key=firsts.__getitem__)
    by_name = sorted(candidates, key=_sorted_as)
    places = {}
    for term in terms:
        if term.is_orphan and term.definition.style is DefinitionStyle.BRACKETS:
            named = first_word(term.definition.at)
            low = bisect_left(in_order, named, key=firsts.__getitem__)
            high = bisect_left(in_order, named + FIRST_USE, key=firsts.__getitem__)
            places[term] = in_order[low:high][:MOST_RIVALS]
    for before, term, after in _out_of_order(terms, index):
        low, high = (bisect_left(by_name, _sorted_as(t), key=_sorted_as) for t in (before, after))
        places[term] = by_name[low:high][:MOST_RIVALS]
    return places


def _out_of_order(terms: Sequence[Term], index: TermIndex) -> Iterator[tuple[Term, Term, Term]]:
    """Unused entries that break a glossary's alphabetical order, each between its neighbours."""
    entries = [term for term in terms if term.definitions[0].style is not DefinitionStyle.BRACKETS]
    names = list(map(_sorted_as, entries))
    for at in range(1, len(entries) - 1):
        others = names[max(at - 2, 0) : at] + names[at + 1 : at + 3]
        fits = names[at - 1] <= names[at] <= names[at + 1]
        if entries[at].is_orphan and others == sorted(others) and not fits:
            before, term, after = entries[at - 1 : at + 2]
            first, last = (index.match_at(t.definitions[0].at).first for t in (before, after))
            if last - first < TWO_ENTRIES:
                yield before, term, after


def _sorted_as(named: Term | TermCandidate) -> str:
    return named.name.casefold()

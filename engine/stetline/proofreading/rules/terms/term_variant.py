"""A defined term written another way: “Effective date”, “Efective Date”, “Sub-contractor”."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from stetline.contract.analysis import Contract
from stetline.contract.languages.dictionary import is_name, is_word
from stetline.contract.terms.defined_terms import Term, capitals_of
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.contract.terms.index import TermKey, TermMatch, key_of, root, stem, words_in
from stetline.contract.terms.phrases import Phrase
from stetline.contract.terms.word_lists import stems_in
from stetline.document.readable import readable
from stetline.proofreading.finding import Fix, LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

RULE = "term-variant"
SHORTEST_MISSPELT = 6  # letters; shorter words that differ by one are mostly other words
OWN_MEANING = 30  # characters after a term's name, within which its meaning begins

_OWN_NAMES = {"contract", "deed", "lease"}
_AFTER_CELL = re.compile(r"(?:(?<![a-z] )\b\d[\d,.]*%?|\s\s|[a-z] \d{3,})\s$")
_STYLE_OF_ADDRESS = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|Attn|Attention|Name|[A-Z])[.:]\s+$")


class _Variant(NamedTuple):
    term: Term
    match: TermMatch
    is_sure: bool  # that the term is meant


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    outside = options.master.terms if options.master else ()
    terms = {key_of(term.name): term for term in (*outside, *contract.terms)}
    index, groups = contract.term_index, dict[str, list[_Variant]]()
    finders = _in_another_case, _own_name, _misspelt, _joined_or_split
    variants = [each for find in finders for each in find(contract, terms)]
    reached = 0  # Where terms overlap, the longest is meant.
    for variant in sorted(variants, key=lambda each: (each.match.first, -each.match.end)):
        if variant.match.end <= reached or _is_in_own_meaning(contract, variant):
            continue
        reached = variant.match.end
        words = " ".join(index.words[variant.match.first : variant.match.end])
        groups.setdefault(words.removesuffix("s"), []).append(variant)
    for words, (first, *rest) in groups.items():
        at, term = index.found(first.match), first.term
        is_own = term not in outside
        # Nobody doubts which document “this agreement” is, so it is a matter of house style.
        is_style = words == contract.dependence.own_name.removesuffix("s")
        yield finding_at(
            contract,
            at,
            RULE,
            Severity.NOTE if is_style else Severity.WARNING,
            f"“{readable(*at)}” differs from the defined term “{term.name}”.",
            subject=words,
            evidence=[RelatedPlace("The definition", term.definition.at)] * is_own,
            others=(index.found(each.match) for each in rest),
            fix=_fix(at, term) if first.is_sure else None,
        )


def _is_in_own_meaning(contract: Contract, variant: _Variant) -> bool:
    """“‘Good Practice’ means good Practice as the FDA sets it out”"""
    at, named = contract.term_index.found(variant.match), variant.term.definition.at
    if at.paragraph is not named.paragraph:
        return False
    is_named_after = variant.term.definition.extent[0].start <= at.start < named.start
    return is_named_after or 0 < at.start - named.end < OWN_MEANING


def _fix(at: TextRange, term: Term) -> Fix | None:
    """None where the term would have to be inflected."""
    same_number = readable(*at).endswith("s") == term.name.endswith("s")
    is_plain = not term.name.isupper() and "(" not in term.name
    return Fix(at.start, at.end, term.name) if same_number and is_plain else None


def _in_another_case(contract: Contract, terms: dict[TermKey, Term]) -> Iterator[_Variant]:
    """Some capitals kept and some lost. All lower case is the words' everyday sense."""
    index = contract.term_index
    phrases = {phrase.match.first: phrase for phrase in contract.phrases}
    # “Contract” has a capital by custom only in a document that calls itself so.
    customary = stems_in("customary") - (_OWN_NAMES - {contract.dependence.own_name})
    for key, term in terms.items():
        capitals = capitals_of(term.name)
        for match in index.find(key) if len(capitals) > 1 else ():
            lost = [match.first + at for at in capitals if index.words[match.first + at].islower()]
            if not lost or any(map(index.is_hyphenated, lost)):
                continue
            within = (phrases[at] for at in range(*match) if at in phrases)
            whole = (each for each in within if each.match.end <= match.end)
            if not any(_has_own_capital(each, customary) for each in whole):
                continue
            # “EBOND FEES” does not say how a brand such as “ebond” is written.
            if not term.name.isupper() or all(is_word(index.words[at]) for at in lost):
                yield _Variant(term, match, is_sure=True)


def _has_own_capital(phrase: Phrase, customary: frozenset[str]) -> bool:
    """One that is not explained by a defined term or a sentence's start."""
    return any(_is_stray_capital(w, customary) for w in phrase.undefined[_opens_line(phrase) :])


def _opens_line(phrase: Phrase) -> bool:
    """A table that was turned into text has a row's label straight after a figure."""
    return phrase.opens_sentence or bool(_AFTER_CELL.search(phrase.before))


def _is_stray_capital(word: str, customary: frozenset[str]) -> bool:
    """Not one that it would have anyway, as “Japanese” and “Party” do."""
    return word.istitle() and not is_name(word.lower()) and stem(word) not in customary


def _own_name(contract: Contract, terms: dict[TermKey, Term]) -> Iterator[_Variant]:
    """“this agreement”, outside the term's definition and the captions of other clauses."""
    index, own_name = contract.term_index, contract.dependence.own_name
    if (term := terms.get((stem(own_name),))) and len(term.uses) > 2:
        defining = {each.at.paragraph for each in term.definitions}
        for match in index.find(key_of(f"this {own_name}")):
            is_aside = (
                index.words[match.end] in (")", "of") or index.found(match).paragraph in defining
            )
            if index.words[match.end - 1] == own_name and not is_aside:
                yield _Variant(term, TermMatch(match.first + 1, match.end), is_sure=True)


def _misspelt(contract: Contract, terms: dict[TermKey, Term]) -> Iterator[_Variant]:
    """One letter away from a term, in a word that keeps its capital."""
    holders: dict[str, list[tuple[TermKey, int]]] = {}
    for key, term in terms.items():
        for at, word in enumerate(key):
            if len(word) >= SHORTEST_MISSPELT - 1 and not words_in(term.name)[at].islower():
                holders.setdefault(word, []).append((key, at))
    strays = {
        word
        for phrase in contract.phrases
        for word in phrase.undefined
        if len(word) >= SHORTEST_MISSPELT and word.istitle() and word.isalpha()
    }
    holding = {at: phrase for phrase in contract.phrases for at in range(*phrase.match)}
    index, known = contract.term_index, list(holders)
    for word in sorted(strays):
        for key, at in (each for near in _near(word, known) for each in holders[near]):
            written = (*key[:at], stem(word), *key[at + 1 :])
            is_real = is_word(word.lower()) or is_name(word.lower())
            if written in terms or (is_real and (len(key) == 1 or root(written) == root(key))):
                continue
            for match in index.find(written):
                words = index.words[match.first : match.end]
                if len(key) == 1 and match.first in holding and _is_in_name(holding[match.first]):
                    continue
                if words[at] == word and words[0][0].isupper() and words[-1][0].isupper():
                    yield _Variant(terms[key], match, is_sure=not is_real)


def _is_in_name(phrase: Phrase) -> bool:
    """“Greta Pearson” and “Ms Pearson” are not slips for “Person”."""
    is_long = len(phrase.undefined) > 1 + phrase.opens_sentence
    return is_long or bool(_STYLE_OF_ADDRESS.search(phrase.before))


def _near(word: str, known: Sequence[str]) -> Iterable[str]:
    """The known stems that the word misses by a letter, be it in its ending."""
    close = process.extract(stem(word), known, scorer=OSA.distance, score_cutoff=4, limit=None)
    for each, _, _ in close:
        forms = each, f"{each}s", f"{each}es", f"{each[:-1]}ies"
        if each != stem(word) and any(OSA.distance(word.lower(), form) == 1 for form in forms):
            yield each


def _joined_or_split(contract: Contract, terms: dict[TermKey, Term]) -> Iterator[_Variant]:
    firm = {
        key: term
        for key, term in terms.items()
        if term.definition.style is not DefinitionStyle.LABEL
    }
    joined = {"".join(key): key for key in firm}
    for phrase in contract.phrases:
        key = joined.get("".join(phrase.key))
        if key and key != phrase.key and phrase.key not in terms:
            yield _Variant(terms[key], phrase.match, is_sure=True)

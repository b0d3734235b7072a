"""Defined terms: where each is defined, and where it is used."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from stetline.contract.terms.definitions import Definition, DefinitionStyle
from stetline.contract.terms.index import TermIndex, TermKey, TermMatch, key_of, words_in
from stetline.sentences.split_document import TextRange

# They may be in lower case in a use, although the definition is in capitals.
LITTLE_WORDS = frozenset("a an and at by for from in of on or per the this to with".split())  # noqa: SIM905
_SHOWN_LAST = (DefinitionStyle.POINTER, DefinitionStyle.LABEL, DefinitionStyle.GLOSS)


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    name: str
    definitions: tuple[Definition, ...]  # in reading order, never empty
    uses: tuple[
        TextRange, ...
    ]  # in reading order, in any inflection; a definition's name is no use
    matches: tuple[TermMatch, ...] = ()  # its uses and its definitions' names, in the term index

    @property
    def definition(self) -> Definition:
        """The one to show: a pointer, a label or a gloss only where there is no other."""
        return min(self.definitions, key=lambda each: each.style in _SHOWN_LAST)

    @property
    def is_orphan(self) -> bool:
        """It has one name and a meaning of its own, and nothing uses it."""
        return not (self.uses or self.definition.aliases or self.definition.style in _SHOWN_LAST)


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    term: Term
    at: TextRange


def find_terms(definitions: Iterable[Definition], index: TermIndex) -> list[Term]:
    """In the order of their first definitions."""
    grouped: dict[TermKey, list[Definition]] = defaultdict(list)
    for definition in definitions:
        grouped[key_of(definition.name)].append(definition)
    for key, group in grouped.items():
        grouped[key] = _without_mentions(group)
    names = {key: _name(group) for key, group in grouped.items()}
    terms = []
    for key, matches in match_terms(names, index).items():
        defining = {(each.at.paragraph, each.at.start) for each in grouped[key]}
        uses = tuple(at for at in map(index.found, matches) if at[:2] not in defining)
        in_prose = (match for match in matches if index.words[match.first - 1].islower())
        if grouped[key][0].style is not DefinitionStyle.LABEL or any(in_prose):
            terms.append(
                Term(_as_used(names[key], uses), tuple(grouped[key]), uses, tuple(matches))
            )
    return terms


def match_terms(names: Mapping[TermKey, str], index: TermIndex) -> dict[TermKey, list[TermMatch]]:
    """Where each name stands with its capitals. The longest has the words that several want."""
    matches: dict[TermKey, list[TermMatch]] = {key: [] for key in names}
    taken = bytearray(len(index.words))
    for key in sorted(names, key=len, reverse=True):
        found = [each for each in index.find(key) if not taken[each[0]] or not taken[each[1] - 1]]
        for at in capitals_of(names[key]):
            found = [each for each in found if not index.words[each.first + at].islower()]
        matches[key] = found
        for first, end in found:
            taken[first:end] = b"\1" * len(key)
    return matches


def capitals_of(name: str) -> list[int]:
    """Which of its words must have a capital for a phrase to be the term."""
    return [
        at
        for at, word in enumerate(words_in(name))
        if word[0].isupper() and (at == 0 or word.lower() not in LITTLE_WORDS)
        # “Sub-contractor” is as good as “Sub-Contractor”.
        if at == 0 or f"-{word}" not in name
    ]


def _without_mentions(group: list[Definition]) -> list[Definition]:
    """Words in quotation marks, or a row's label, only mention a term that is defined elsewhere."""
    firm = [each for each in group if each.style is not DefinitionStyle.LABEL]
    return firm or [next((each for each in group if each.is_entry), group[0])]


def _as_used(name: str, uses: Iterable[TextRange]) -> str:
    """A term defined as “SUPPLY PRICE” is known as “Supply Price”."""
    if name != name.upper():
        return name
    spellings = (" ".join(at.paragraph.text[at.start : at.end].split()) for at in uses)
    same = (each for each in spellings if each.upper() == name and not each.isupper())
    return next(same, name)


def _name(group: list[Definition]) -> str:
    return min((each.name for each in group), key=lambda name: (name.islower(), name.isupper()))

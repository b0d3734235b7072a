"""The one analysis of a contract that every rule and view shares. Each part is made when asked."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.clauses.outline import Outline
from stetline.contract.facts.amounts import Amount, find_amounts
from stetline.contract.facts.dates import Date, find_dates
from stetline.contract.facts.parties import Company, Party, find_companies, find_parties
from stetline.contract.languages.detection import is_english
from stetline.contract.references.cross_references import Reference, find_references
from stetline.contract.references.dependence import Dependence, find_dependence
from stetline.contract.references.fields import NumberField, find_number_fields
from stetline.contract.terms.candidates import TermCandidate, label_candidates
from stetline.contract.terms.defined_terms import Term, Use, find_terms, match_terms
from stetline.contract.terms.definitions import find_definitions
from stetline.contract.terms.index import TermIndex, TermMatch, key_of
from stetline.contract.terms.phrases import Phrase, find_phrases
from stetline.document.model import Paragraph
from stetline.sentences.split_document import SplitDocument


class Contract:
    def __init__(self, split: SplitDocument, outline: Outline | None = None) -> None:
        self.split = split
        self.document = split.document
        self.outline = Outline(split) if outline is None else outline

    @cached_property
    def clauses(self) -> ClauseIndex:
        return ClauseIndex(self.document, self.outline)

    @cached_property
    def dependence(self) -> Dependence:
        return find_dependence(self.split, self.clauses)

    @cached_property
    def term_index(self) -> TermIndex:
        return TermIndex(self.split)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """In the order of their first definitions."""
        return tuple(find_terms(find_definitions(self.split, self.outline), self.term_index))

    @cached_property
    def phrases(self) -> list[Phrase]:
        """Runs of capitalised words that are not defined terms."""
        return self._phrases_without([])

    def candidates(self, outside: Sequence[Term] = ()) -> list[TermCandidate]:
        """What is used as a term, and is neither defined here nor among the `outside` terms."""
        index, terms = self.term_index, [*outside, *self.terms]
        matches = match_terms({key_of(term.name): term.name for term in outside}, index)
        used = [match for each in matches.values() for match in each]
        phrases = self._phrases_without(used) if used else self.phrases
        return label_candidates(self.split, self.outline, index, terms, phrases)

    @cached_property
    def companies(self) -> tuple[Company, ...]:
        return tuple(find_companies(self.document))

    @cached_property
    def parties(self) -> tuple[Party, ...]:
        return tuple(find_parties(self.companies, self.terms))

    @cached_property
    def number_fields(self) -> tuple[NumberField, ...]:
        return tuple(find_number_fields(self.document, self.outline))

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        """In reading order."""
        return tuple(find_references(self.document, self.outline, self.clauses, self.dependence))

    @cached_property
    def amounts(self) -> tuple[Amount, ...]:
        return tuple(find_amounts(self.split))

    @cached_property
    def dates(self) -> tuple[Date, ...]:
        return tuple(find_dates(self.split))

    @cached_property
    def is_english(self) -> bool:
        return is_english(self.split)

    def uses_in(self, paragraph: Paragraph) -> list[Use]:
        """In reading order."""
        return self._uses.get(paragraph, [])

    def references_in(self, paragraph: Paragraph) -> list[Reference]:
        return self._references.get(paragraph, [])

    def _phrases_without(self, outside: list[TermMatch]) -> list[Phrase]:
        own = [match for term in self.terms if not term.name.islower() for match in term.matches]
        return find_phrases(self.split, self.term_index, own + outside)

    @cached_property
    def _uses(self) -> dict[Paragraph, list[Use]]:
        uses = defaultdict(list)
        every = (Use(term, at) for term in self.terms for at in term.uses)
        for use in sorted(every, key=lambda use: use.at.start):
            uses[use.at.paragraph].append(use)
        return uses

    @cached_property
    def _references(self) -> dict[Paragraph, list[Reference]]:
        references = defaultdict(list)
        for reference in self.references:
            references[reference.at.paragraph].append(reference)
        return references

"""The one analysis of a contract that every rule and view shares. Each part is made when asked."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.clauses.outline import Outline, OutlinePlace
from stetline.contract.facts.amounts import Amount
from stetline.contract.facts.arithmetic import find_calculations
from stetline.contract.facts.bounds import Limits, TimeSpan, find_limits, find_spans
from stetline.contract.facts.cited_values import CitedValue, find_cited_values
from stetline.contract.facts.currencies import Currencies, find_currencies
from stetline.contract.facts.dates import Date, find_dates
from stetline.contract.facts.dealings import find_self_dealings
from stetline.contract.facts.details import Address, RegisteredNumber, find_addresses, find_numbers
from stetline.contract.facts.laws import Incorporation, LawChoice, find_choices, find_incorporations
from stetline.contract.facts.parties import (
    Company,
    Party,
    PartyMentions,
    find_companies,
    find_parties,
)
from stetline.contract.facts.running_text import RunningText
from stetline.contract.facts.self_names import SelfName, find_self_names
from stetline.contract.facts.signatures import Signatures, find_signatures
from stetline.contract.facts.statements import (
    Statement,
    find_statements,
    own_date_uses,
    settled_values,
    uses_with_values,
)
from stetline.contract.facts.sums import Reckoning, find_instalments, find_shares
from stetline.contract.facts.tables import find_table_limits, find_table_shares, find_table_totals
from stetline.contract.facts.values import Value, ValueIndex
from stetline.contract.languages.party_labels import PartyLabel, find_party_labels
from stetline.contract.languages.quantities import amounts_of
from stetline.contract.languages.references import references_of
from stetline.contract.languages.terms import terms_of
from stetline.contract.lists.item_lists import ContractLists, find_lists
from stetline.contract.references.bare_items import BareItem, find_bare_items
from stetline.contract.references.clause_text import ClauseText
from stetline.contract.references.cross_references import Reference, find_references
from stetline.contract.references.dependence import Dependence, find_dependence
from stetline.contract.references.fields import NumberField, find_number_fields
from stetline.contract.terms.candidates import TermCandidate, label_candidates
from stetline.contract.terms.defined_terms import Term, Use, find_terms, match_terms
from stetline.contract.terms.definitions import find_definitions
from stetline.contract.terms.index import TermIndex, TermMatch, key_of
from stetline.contract.terms.phrases import Phrase, find_phrases
from stetline.document.model import Paragraph
from stetline.numbering.languages import ENGLISH, UNKNOWN_LANGUAGE, Language
from stetline.sentences.split_document import SplitDocument, TextRange

MAIN_TERMS = None, 0


class Contract:
    def __init__(self, split: SplitDocument, outline: Outline | None = None) -> None:
        self.split = split
        self.document = split.document
        self.outline = Outline(split) if outline is None else outline

    @cached_property
    def clauses(self) -> ClauseIndex:
        return ClauseIndex(self.document, self.outline)

    @cached_property
    def clause_text(self) -> ClauseText:
        return ClauseText(self.clauses)

    @cached_property
    def bare_items(self) -> tuple[BareItem, ...]:
        return tuple(find_bare_items(self.clauses, self.clause_text))

    @cached_property
    def lists(self) -> ContractLists:
        return find_lists(self.split, self.clauses)

    @cached_property
    def dependence(self) -> Dependence:
        return find_dependence(self.split, self.clauses)

    @cached_property
    def term_index(self) -> TermIndex:
        return TermIndex(self.split)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """In the order of their first definitions."""
        if self.language not in (ENGLISH, UNKNOWN_LANGUAGE):
            return tuple(terms_of(self.split, self.outline, self.term_index))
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
        return tuple(find_parties(self.body, self.companies, self.terms))

    @cached_property
    def signatures(self) -> Signatures:
        return find_signatures(self.body, self.companies, self.parties, self._party_mentions)

    @cached_property
    def addresses(self) -> tuple[Address, ...]:
        return tuple(find_addresses(self.values, self.body, self._party_mentions))

    @cached_property
    def registered_numbers(self) -> tuple[RegisteredNumber, ...]:
        return tuple(find_numbers(self.values, self.body, self._party_mentions))

    @cached_property
    def incorporations(self) -> tuple[Incorporation, ...]:
        return tuple(find_incorporations(self.companies))

    @cached_property
    def self_dealings(self) -> tuple[tuple[TextRange, str], ...]:
        return tuple(find_self_dealings(self.values))

    @cached_property
    def self_names(self) -> tuple[SelfName, ...]:
        return tuple(find_self_names(self.values))

    @cached_property
    def choices(self) -> tuple[LawChoice, ...]:
        """Of law, and of exclusive courts."""
        return tuple(find_choices(self.values))

    @cached_property
    def body(self) -> RunningText:
        return RunningText(self.document)

    @cached_property
    def values(self) -> ValueIndex:
        return ValueIndex(self.split, self.outline, self.term_index)

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        return tuple(find_statements(self.values, self.terms, (each.at for each in self.dates)))

    @cached_property
    def cited_values(self) -> tuple[CitedValue, ...]:
        dated = (each.at for each in self.dates)
        return tuple(find_cited_values(self.values, self.references, self.clauses, dated))

    @cached_property
    def reckonings(self) -> tuple[Reckoning, ...]:
        named = uses_with_values(self.values, self.terms, self.statements, "money")
        instalments = find_instalments(self.values, named)
        worked = find_calculations(self.values, settled_values(self.statements, "money"))
        return (*worked, *instalments, *find_table_totals(self.values))

    @cached_property
    def shares(self) -> tuple[tuple[Value, ...], ...]:
        return tuple(dict.fromkeys([*find_shares(self.values), *find_table_shares(self.values)]))

    @cached_property
    def currencies(self) -> Currencies:
        return find_currencies(self.values)

    @cached_property
    def spans(self) -> tuple[TimeSpan, ...]:
        named = uses_with_values(self.values, self.terms, self.statements, "date")
        named |= own_date_uses(self.values, self.statements)
        dated = (each.at for each in self.dates)
        return tuple(find_spans(self.values, dated, self.statements, named))

    @cached_property
    def limits(self) -> tuple[Limits, ...]:
        in_words = find_limits(self.values, self.statements)
        return tuple(dict.fromkeys([*in_words, *find_table_limits(self.values)]))

    @cached_property
    def number_fields(self) -> tuple[NumberField, ...]:
        return tuple(find_number_fields(self.document, self.outline))

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        """In reading order."""
        if self.language not in (ENGLISH, UNKNOWN_LANGUAGE):
            return tuple(references_of(self.document, self.outline, self.clauses))
        parts = self.outline, self.clauses, self.dependence, self.clause_text
        return tuple(find_references(self.document, *parts))

    @cached_property
    def amounts(self) -> tuple[Amount, ...]:
        return tuple(amounts_of(self.split, self.language))

    @cached_property
    def dates(self) -> tuple[Date, ...]:
        return tuple(find_dates(self.split))

    @cached_property
    def party_labels(self) -> tuple[PartyLabel, ...]:
        return tuple(find_party_labels(self.document, self.outline))

    @property
    def language(self) -> Language:
        return self.outline.language

    @property
    def is_english(self) -> bool:
        return self.language is ENGLISH

    def instrument(self, at: TextRange) -> tuple[OutlinePlace | None, int]:
        """The attachment and the signatures before it: `MAIN_TERMS`, or else another document's."""
        return self.outline[at.paragraph].attachment, self.signatures.before(self.body.span(at)[0])

    def uses_in(self, paragraph: Paragraph) -> list[Use]:
        """In reading order."""
        return self._uses.get(paragraph, [])

    def references_in(self, paragraph: Paragraph) -> list[Reference]:
        return self._references.get(paragraph, [])

    def _phrases_without(self, outside: list[TermMatch]) -> list[Phrase]:
        own = [match for term in self.terms if not term.name.islower() for match in term.matches]
        return find_phrases(self.split, self.term_index, own + outside)

    @cached_property
    def _party_mentions(self) -> PartyMentions:
        return PartyMentions([each for each in self.parties if each.is_listed] or self.parties)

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

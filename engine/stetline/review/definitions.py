"""Definitions that changed, and the unchanged clauses whose meaning changed with them."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from stetline.comparison.result import Change
from stetline.contract.analysis import Contract
from stetline.document.model import NOTES, OBJECT, Paragraph
from stetline.review.result import AffectedClause, ChangedDefinition
from stetline.review.sites import Site, Sites, text_of
from stetline.review.tags import Tag
from stetline.sentences.split_document import TextRange


def changed_terms(sites: Sites, old: Contract, new: Contract) -> dict[str, list[int]]:
    """For each term, the changes that lie in its name or its meaning."""
    changed: dict[str, set[int]] = {}
    for contract, owners in ((new, sites.in_new), (old, sites.in_old)):
        for term in contract.terms:
            for own in term.definitions:
                within = {c for at in (own.at, *own.extent) for c in owners.of(at)}
                if found := {c for c in within if not _is_note_marks(sites[c])}:
                    changed.setdefault(term.name, set()).update(found)
    return {name: sorted(found) for name, found in changed.items()}


def _is_note_marks(site: Site) -> bool:
    """Whether only the marks of notes came or went, with any square brackets beside them."""
    found = site.old + site.new
    if any(text_of(at).strip(f"{OBJECT}[] \xa0") for at in found):
        return False
    inlines = [s.inline for at in found for s in at.paragraph.spans_within(*at[1:]) if s.inline]
    return bool(inlines) and all(inline.kind in NOTES for inline in inlines)


def changed_definitions(
    sites: Sites, changes: Sequence[Change], old: Contract, new: Contract
) -> Iterator[ChangedDefinition]:
    """`changes` are tagged. A term that no unchanged clause rests on is left out."""
    reach = _Reach(sites, old, new)
    for name, found in sorted(changed_terms(sites, old, new).items(), key=lambda each: each[1]):
        weighty = tuple(index for index in found if Tag.DEFINITION in changes[index].tags)
        if weighty and (uses := reach.of(name)):
            yield ChangedDefinition(name, weighty, uses, is_deleted=name not in reach.terms)


class _Reach:
    def __init__(self, sites: Sites, old: Contract, new: Contract) -> None:
        self.sites, self.new = sites, new
        self.terms = {term.name: term for term in new.terms}
        self._former = {term.name: term for term in old.terms}
        self._meanings: dict[Paragraph, list[tuple[str, TextRange]]] = defaultdict(list)
        for term in new.terms:
            for at in (at for own in term.definitions for at in own.extent):
                self._meanings[at.paragraph].append((term.name, at))
        self._known: dict[str, list[tuple[AffectedClause | None, list[str]]]] = {}

    def of(self, changed: str) -> tuple[AffectedClause, ...]:
        """Each paragraph once, by the shortest way to it."""
        clauses: dict[Paragraph, AffectedClause] = {}
        seen, waiting = {changed}, deque[tuple[str, ...]]([()])
        while waiting:
            through = waiting.popleft()
            for clause, defining in self._uses(through[-1] if through else changed):
                if clause and clause.at.paragraph not in clauses and changed not in defining:
                    clauses[clause.at.paragraph] = clause._replace(through=through)
                waiting += ((*through, name) for name in defining if name not in seen)
                seen.update(defining)
        positions = self.new.document.positions
        return tuple(clauses[paragraph] for paragraph in sorted(clauses, key=positions.__getitem__))

    def _uses(self, name: str) -> list[tuple[AffectedClause | None, list[str]]]:
        """Each use's clause, unless the use is new; and the terms that it helps to define."""
        if name not in self._known:
            if name in self.terms:
                found = list(self.terms[name].uses)
            else:  # Its definition was deleted.
                found = [at for was in self._former[name].uses for at in self._still_there(was)]
            self._known[name] = [(self._clause(at), self._defined_with(at)) for at in found]
        return self._known[name]

    def _still_there(self, use: TextRange) -> list[TextRange]:
        """Nothing if any of its words changed, as they do when the term is renamed."""
        parts = list(self.sites.carried_over(use))
        return parts[:1] if "".join(map(text_of, parts)) == text_of(use) else []

    def _clause(self, at: TextRange) -> AffectedClause | None:
        if self.sites.is_inserted(at):
            return None
        place = self.new.outline[at.paragraph]
        return AffectedClause(
            place.clause, place.caption, self.new.split.sentence_text(*at), (), at
        )

    def _defined_with(self, use: TextRange) -> list[str]:
        meanings = self._meanings.get(use.paragraph, ())
        return list(dict.fromkeys(name for name, at in meanings if at.start <= use.start < at.end))

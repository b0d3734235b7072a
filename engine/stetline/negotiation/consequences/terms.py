"""Terms that our answers leave undefined, unused or half renamed."""

from collections import defaultdict
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.terms.defined_terms import Term, match_terms
from stetline.contract.terms.index import TermKey, key_of
from stetline.document.model import Paragraph
from stetline.document.readable import counted
from stetline.negotiation.consequences.fixes import Break
from stetline.negotiation.consequences.resulting_text import ResultingText
from stetline.review.result import Review
from stetline.review.sites import text_of
from stetline.sentences.split_document import TextRange

_Terms = dict[TermKey, Term]


def broken_terms(review: Review, result: ResultingText, text: Contract) -> Iterator[Break]:
    old, new, ours = map(_by_key, (review.original, review.contract, text))
    gone = {key: term for key, term in (old | new).items() if key not in ours}
    renamed = _renamed(review, result, (old, new), ours)
    names = {key: term.name for key, term in (ours | gone).items()}
    matches = match_terms(names, text.term_index) if gone else {}
    in_use = set()
    for key, term in gone.items():
        uses = map(text.term_index.found, matches[key])
        defined = key in old, key in new
        left = [at for at in uses if _was_defined(result, at, *defined)]
        if left and key in renamed:
            name = renamed[key].name
            in_use.add(key_of(name))
            message = f"“{term.name}” is left here, but the term is defined as “{name}”."
            yield from (Break(at, message, _inflected(text_of(at), term.name, name)) for at in left)
        elif left:
            places = counted(len(left), "place")
            yield Break(left[0], f"“{term.name}” is used in {places}, but is no longer defined.")
    for key, term in ours.items():
        was_used = all(version[key].uses for version in (old, new) if key in version)
        if was_used and not term.uses and key not in in_use:
            yield Break(term.definition.at, f"“{term.name}” is defined but no longer used.")


def _by_key(contract: Contract) -> _Terms:
    return {key_of(term.name): term for term in contract.terms}


def _was_defined(result: ResultingText, use: TextRange, in_old: bool, in_new: bool) -> bool:
    """False for a use that one of the versions has too, and does not define."""
    sources = result.sources_of(use)
    theirs = [at for at in sources if at and result.is_theirs(at)]
    if None in sources:
        return True
    if len(theirs) < len(sources):
        return in_old or any(map(result.sites.is_inserted, theirs))
    return in_new and (in_old or any(map(result.sites.is_inserted, theirs)))


def _renamed(
    review: Review, result: ResultingText, versions: tuple[_Terms, _Terms], ours: _Terms
) -> _Terms:
    """For a term that is gone, the one that is defined in its place."""
    renamed: _Terms = {}
    for before in versions:
        places: dict[Paragraph | None, tuple[list[TermKey], list[Term]]]
        places = defaultdict(lambda: ([], []))
        for key, term in before.items():
            if key not in ours:
                home = term.definition.at.paragraph
                twin = review.sites.successors.get(home, home)
                places[result.heirs.get(home) or result.heirs.get(twin)][0].append(key)
        for key, term in ours.items():
            if key not in before:
                places[term.definition.at.paragraph][1].append(term)
        for went, came in places.values():
            renamed |= dict(zip(went, came, strict=True)) if len(went) == len(came) else {}
    return renamed


def _inflected(written: str, was: str, now: str) -> str | None:
    """The other name in the same number and capitals, where that is regular."""
    forms = {was: now}
    if not now.endswith(("s", "x", "y", "h")):
        forms[f"{was}s"] = f"{now}s"
    return ({k.upper(): v.upper() for k, v in forms.items()} | forms).get(written)

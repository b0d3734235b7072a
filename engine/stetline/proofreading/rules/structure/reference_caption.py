"""A reference whose caption is not its target's: “Section 1 (Payments)” when 1 is “Overview”."""

import re
from collections.abc import Iterator
from itertools import islice

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.terms.index import key_of, root
from stetline.contract.terms.word_lists import stems_in
from stetline.document.readable import readable
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import renumbered, start_of

RULE = "reference-caption"
OPENING = 120  # characters of a clause, within which a heading that was not recognised stands
AGREEING_SHARE = 0.5  # of a caption's words; drafters shorten and reword captions freely

_LOWER_CASE = re.compile(r"\s(?!with|from|upon)[a-z]{4}")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    headed: dict[frozenset[str], list[OutlinePlace]] | None = None
    seen = set[tuple[str, frozenset[str]]]()
    for reference in contract.references:
        target, caption = reference.target, reference.caption
        if target is None or caption is None or not (words := _words(readable(*caption))):
            continue
        agreeing = len(words & _words_of_target(contract, target)) / len(words)
        if agreeing == 1 or (reference.number, words) in seen or not target.caption:
            continue
        if headed is None:
            headed = _headed(contract)
        meant = [p for p in headed.get(words, []) if p.attachment is target.attachment]
        # Brackets may also hold a gloss or a term, so another heading must bear the doubt out.
        is_gloss = _LOWER_CASE.search(readable(*caption)) and not _LOWER_CASE.search(target.heading)
        if not meant and (agreeing >= AGREEING_SHARE or not target.heading or is_gloss):
            continue
        seen.add((reference.number, words))
        message = (
            f"{reference.label.capitalize()} {reference.number} is headed “{target.caption}”, "
            f"not “{readable(*caption)}”."
        )
        evidence = [RelatedPlace("The clause cited", start_of(target))]
        if meant:
            message += f" That is {meant[0].clause}."
            evidence.append(RelatedPlace("The clause with that heading", start_of(meant[0])))
        yield finding_at(
            contract,
            reference.at,
            RULE,
            Severity.ERROR if meant else Severity.WARNING,
            message,
            evidence=evidence,
            fix=renumbered(reference, meant[0]) if len(meant) == 1 else None,
        )


def _words(text: str) -> frozenset[str]:
    stems = (each for each in key_of(text) if each.isalpha())
    return frozenset(root((each,))[0] for each in stems if each not in stems_in("little-words"))


def _words_of_target(contract: Contract, target: OutlinePlace) -> frozenset[str]:
    """Its heading's, on its own line or the next, and those of the headings above it."""
    own = islice((p for p in contract.clauses.extent(target) if p.paragraph.text.strip()), 2)
    texts = [
        place.heading or place.paragraph.text[:OPENING]
        for place in own
        if place is target or not target.heading
    ]
    return _words(" ".join([*texts, *(place.heading for place in target.ancestors())]))


def _headed(contract: Contract) -> dict[frozenset[str], list[OutlinePlace]]:
    headed: dict[frozenset[str], list[OutlinePlace]] = {}
    for place in contract.clauses.places:
        if place.number and place.heading and place.paragraph.text.lstrip()[:1] not in '“"':
            headed.setdefault(_words(place.heading), []).append(place)
    return headed

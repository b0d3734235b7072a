"""References whose words did not change, but which now lead to another clause or to none."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.outline import Place
from stetline.contract.references import Reference
from stetline.review.result import StaleReference
from stetline.review.sites import Sites, text_of

_PART = re.compile(r"\(\w+\)|\.?\w+")


def stale_references(sites: Sites, old: Contract, new: Contract) -> Iterator[StaleReference]:
    for now in new.references:
        if now.is_external or sites.is_inserted(now.at):
            continue
        was = next(
            (
                each
                for paragraph in sites.origins.get(now.at.paragraph, ())
                for each in old.references_in(paragraph)
                if (each.label, each.number) == (now.label, now.number)
            ),
            None,
        )
        if was is None or was.target is None:
            continue
        successor = sites.successors.get(was.target.paragraph)
        if successor is None:
            if not _is_rewritten(sites, was.target, now.target):
                fate = f"{_named(was.target)}, which was deleted"
                yield _stale(new, now, fate, "")
        elif now.target is None or now.target.paragraph is not successor:
            number = renumbered(was, new.outline[successor])
            if number and number != now.number:
                yield _stale(new, now, f"{_named(was.target)}, which is now {number}", number)


def renumbered(reference: Reference, place: Place) -> str:
    """The reference's number, once its clause stands at `place`. It keeps its form."""
    assert reference.target is not None
    written, was, now = (
        _PART.findall(number)
        for number in (reference.number, _number(reference.target), _number(place))
    )
    if written[: len(was)] == was:  # Any further part is an item inside the paragraph.
        return "".join(now + written[len(was) :])
    if written and was[-len(written) :] == written:  # "paragraph (b)"
        return "".join(now[-len(written) :])
    return "".join(now)


def _number(place: Place) -> str:
    """Without the schedule that it is in, or a word such as "Section"."""
    return place.clause.rpartition(" ")[2]


def _is_rewritten(sites: Sites, was: Place, now: Place | None) -> bool:
    """Whether new wording took the clause's number, with no sign that it is on another subject."""
    if now is None or now.paragraph in sites.origins:
        return False
    return not (was.heading and now.heading) or was.heading.casefold() == now.heading.casefold()


def _named(place: Place) -> str:
    return f"“{place.caption}”" if place.heading else "a clause"


def _stale(contract: Contract, reference: Reference, fate: str, number: str) -> StaleReference:
    at, target = reference.at, reference.target
    leads = "nowhere" if target is None else "to another clause"
    if target is not None and target.heading:
        leads = f"to {_named(target)}"
    cited = f"{reference.label.capitalize()} {reference.number}".strip()
    return StaleReference(
        clause=contract.outline[at.paragraph].clause,
        sentence=contract.split.sentence_text(*at),
        text=text_of(at),
        suggestion=number,
        message=f"{cited} now leads {leads}. It meant {fate}.",
        at=at,
    )

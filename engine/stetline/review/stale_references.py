"""References whose words did not change, but which now lead to another clause or to none."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.languages.references import recited
from stetline.contract.references.cross_references import Reference
from stetline.document.model import Paragraph
from stetline.review.result import StaleReference
from stetline.review.sites import Sites, text_of

_PART = re.compile(r"\(\w+\)|\.?\w+")
LONGEST_VACANT = 80  # letters: a heading, and "[Intentionally omitted]"
_VACANT = re.compile(
    r"(?:^|[.:\[])\s*(?:intentionally )?(?:reserved|omitted|deleted|not used|(?:left )?blank)\W*$",
    re.IGNORECASE,
)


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
        if _was_vacated(was.target, now.target, successor):
            yield _stale(new, now, was.target)
        elif successor is None:
            if not _is_rewritten(sites, was.target, now.target):
                yield _stale(new, now, was.target)
        elif now.target is None or now.target.paragraph is not successor:
            number = renumbered(was, new.outline[successor])
            if number and number != now.number:
                yield _stale(new, now, was.target, number)


def renumbered(reference: Reference, place: OutlinePlace) -> str:
    """The reference's number, once its clause stands at `place`. It keeps its form."""
    assert reference.target is not None
    if not reference.label:  # It is in another language, and its number holds its labels.
        return recited(reference, place)
    written, was, now = (
        _PART.findall(number)
        for number in (reference.number, clause_number(reference.target), clause_number(place))
    )
    if written[: len(was)] == was:  # Any further part is an item inside the paragraph.
        return "".join(now + written[len(was) :])
    if written and was[-len(written) :] == written:  # "paragraph (b)"
        return "".join(now[-len(written) :])
    return "".join(now)


def clause_number(place: OutlinePlace) -> str:
    """A clause's number, without its schedule or a word such as "Section"."""
    return place.clause.rpartition(" ")[2]


def _is_rewritten(sites: Sites, was: OutlinePlace, now: OutlinePlace | None) -> bool:
    """Whether new wording took the clause's number, with no sign that it is on another subject."""
    if now is None or now.paragraph in sites.origins:
        return False
    return not (was.heading and now.heading) or was.heading.casefold() == now.heading.casefold()


def _was_vacated(was: OutlinePlace, now: OutlinePlace | None, successor: Paragraph | None) -> bool:
    """Whether the clause kept its number and lost its words."""
    if now is None or successor not in (None, now.paragraph):
        return False
    return _is_vacant(now) and not _is_vacant(was)


def _is_vacant(place: OutlinePlace) -> bool:
    words = place.paragraph.text[place.text_start :]
    return len(words) < LONGEST_VACANT and _VACANT.search(words) is not None


def misleading(reference: Reference, meant: OutlinePlace, fate: str) -> str:
    """Says where a reference leads, and what becomes of the clause that it meant."""
    target = reference.target
    leads = "nowhere" if target is None else "to another clause"
    if target is not None and _is_vacant(target):
        leads = "to an empty clause"
    elif target is not None and target.heading:
        leads = f"to “{target.caption}”"
    cited = f"{reference.label.capitalize()} {reference.number}".strip()
    clause = f"It meant “{meant.caption}”, which" if meant.heading else "The clause that it meant"
    return f"{cited} now leads {leads}. {clause} {fate}."


def _stale(
    contract: Contract, reference: Reference, meant: OutlinePlace, number: str = ""
) -> StaleReference:
    at = reference.at
    return StaleReference(
        clause=contract.outline[at.paragraph].clause,
        sentence=contract.split.sentence_text(*at),
        text=text_of(at),
        suggestion=number,
        message=misleading(reference, meant, f"is now {number}" if number else "was deleted"),
        at=at,
    )

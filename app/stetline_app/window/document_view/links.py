"""Where a contract's defined terms and cross-references lead. Nothing here touches Qt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stetline.comparison.display.runs import Side
from stetline.comparison.result import Diff
from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.terms.defined_terms import Term
from stetline.document.model import Paragraph
from stetline.document.progress import Progress
from stetline.document.readable import readable
from stetline.sentences.split_document import TextRange

LONGEST_PASSAGE = 12  # paragraphs quoted; a tip cuts them shorter still


class TextLink(NamedTuple):
    side: Side
    at: TextRange
    leads_to: TextRange
    title: str  # "Fee, defined in 1.1", "7.2 Payment"
    passage: tuple[TextRange, ...]  # the definition, or the clause

    @property
    def words(self) -> str:
        lines = (
            f"{at.paragraph.number if at.start == 0 else ''} {readable(*at)}" for at in self.passage
        )
        return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


Links = dict[tuple[Side, Paragraph], list[TextLink]]  # each list is in reading order


def links_of(contract: Contract, side: Side) -> Links:
    links: Links = defaultdict(list)
    every = [*_term_links(contract, side), *_reference_links(contract, side)]
    for link in sorted(every, key=lambda link: link.at.start):
        links[side, link.at.paragraph].append(link)
    return dict(links)


def links_of_versions(diff: Diff, analysed: Contract | None, progress: Progress) -> Links:
    """`analysed` is the revised version, if that work has been done already."""
    revised = links_of(analysed or Contract(diff.new, diff.new_outline), "new")
    progress.check()
    return revised | links_of(Contract(diff.old, diff.old_outline), "old")


def definition_link(contract: Contract, term: Term, side: Side) -> TextLink:
    """From the term's own name in its definition."""
    definition = term.definition
    clause = contract.outline[definition.at.paragraph].clause
    title = f"{term.name}, defined in {clause}" if clause else term.name
    passage = tuple(definition.extent[:LONGEST_PASSAGE])
    return TextLink(side, definition.at, definition.at, title, passage)


def _term_links(contract: Contract, side: Side) -> Iterator[TextLink]:
    for term in contract.terms:
        link = definition_link(contract, term, side)
        yield from (link._replace(at=use) for use in term.uses)


def _reference_links(contract: Contract, side: Side) -> Iterator[TextLink]:
    for reference in contract.references:
        if (target := reference.target) is None:
            continue
        passage = _whole(contract.clauses.extent(target)[:LONGEST_PASSAGE])
        title = f"{target.clause} {target.caption}".strip()
        yield TextLink(side, _with_label(reference.at, reference.label), passage[0], title, passage)


def _whole(places: Iterable[OutlinePlace]) -> tuple[TextRange, ...]:
    return tuple(TextRange(place.paragraph, 0, len(place.paragraph.text)) for place in places)


def _with_label(number: TextRange, label: str) -> TextRange:
    """“Section 4” is easier to point at than “4”."""
    before = number.paragraph.text[max(number.start - len(label) - 2, 0) : number.start]
    at = before.lower().rfind(label)
    return number if at < 0 else number._replace(start=number.start - len(before) + at)

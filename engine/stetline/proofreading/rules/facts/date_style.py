"""Dates in more than one style, as in “August 9, 2027” among dates like “5 April 2027”."""

from collections import defaultdict
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.dates import style_of
from stetline.contract.facts.phrasing import wording_of
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

RULE = "date-style"


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    styles: dict[str, list[TextRange]] = defaultdict(list)
    for date in contract.dates:
        if style := style_of(date):
            styles[style].append(date.at)
    ranked = sorted(styles.items(), key=lambda each: -len(each[1]))
    for style, (first, *rest) in ranked[1:]:
        usual, places = ranked[0]
        if len(places) > len(rest) + 1 or not rest:
            yield finding_at(
                contract,
                first,
                RULE,
                Severity.NOTE,
                f"This date is written {style}, but elsewhere dates are written {usual}, "
                f"as in “{wording_of(places[0])}”.",
                subject=style,
                evidence=[RelatedPlace("The usual style", places[0])],
                others=rest,
            )

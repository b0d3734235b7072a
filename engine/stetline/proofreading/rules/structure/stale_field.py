"""A Word field that shows an error, or a number that its clause no longer has."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.fields import NumberField
from stetline.document.readable import readable
from stetline.proofreading.finding import Fix, LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import start_of
from stetline.sentences.split_document import TextRange

RULE = "stale-field"

# As Word writes it in English, German, French, Spanish, Italian and Dutch.
_ERROR = re.compile(
    r"(?:Error|Fehler|Erreur|Errore|Fout)\s?!\s+(?:Reference|Bookmark|No text|Not a valid|Unknown"
    r"|Verweisquelle|Textmarke|Source du|Signet|No se|Marcador|L.origine|Il segnalibro"
    r"|Verwijzingsbron|Bladwijzer)[^.]{0,60}\.?"
)
_LEVEL = re.compile(r"\d+|[^\W\d_]+")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    errors: dict[str, list[TextRange]] = {}  # a footer is the same in each of its copies
    for paragraph in contract.document.paragraphs:
        for error in _ERROR.finditer(paragraph.text) if "!" in paragraph.text else ():
            errors.setdefault(paragraph.text, []).append(TextRange(paragraph, *error.span()))
    for first, *rest in errors.values():
        message = "Word could not find what this field pointed to."
        yield finding_at(contract, first, RULE, Severity.ERROR, message, others=rest)
    orphans = []
    for field in contract.number_fields:
        shown = readable(*field.at).strip()
        if not _levels(shown) or _ERROR.search(shown):
            continue
        if field.target is None:
            orphans.append(field.at)
        elif finding := _stale(contract, field, field.target, shown):
            yield finding
    if orphans:
        message = "This field has lost its target. Word will show an error once it is updated."
        if len(orphans) > 1:
            message += f" So have {len(orphans) - 1} more."
        yield finding_at(
            contract, orphans[0], RULE, Severity.NOTE, message, subject="", others=orphans[1:]
        )


def _levels(number: str) -> list[str]:
    return [level.casefold() for level in _LEVEL.findall(number)]


def _stale(
    contract: Contract, field: NumberField, target: OutlinePlace, shown: str
) -> LocatedFinding | None:
    evidence = [RelatedPlace("The field's target", start_of(target))]
    if not target.paragraph.number:
        if shown != "0":
            return None
        message = "This field shows 0, because its target has no number."
        return finding_at(contract, field.at, RULE, Severity.ERROR, message, evidence=evidence)
    # A field may leave out the upper levels, or give some that the clause's own number lacks.
    levels, actual = _levels(shown), _levels(target.clause)
    shared = min(len(levels), len(actual))
    if levels[-shared:] == actual[-shared:]:
        return None
    number = target.clause.rpartition(", ")[2]
    return finding_at(
        contract,
        field.at,
        RULE,
        Severity.ERROR,
        f"This field shows {shown}, but its target is now {number}.",
        evidence=evidence,
        fix=Fix(field.at.start, field.at.end, number) if shown[0].isdigit() else None,
    )

"""The labels that head a part of a contract, such as “Schedule” and “第#条”, in every language.

Each language is one file in the resources' `languages` folder.
"""

import tomllib

from stetline.numbering.numerals import HAN_DIGITS
from stetline_resources import resource

_LANGUAGES = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(resource("languages").glob("*.toml"))
]
HAN_COUNT = f"[{HAN_DIGITS}零十百]+"


def _pattern(table: str, rank: str) -> str:
    labels = (label for each in _LANGUAGES for label in each.get(table, {}).get(rank, ()))
    return "|".join(dict.fromkeys(labels)).replace("#", rf"(?:\d{{1,3}}|{HAN_COUNT})")


# Each is the alternatives of a regular expression. The last two include their number.
ATTACHMENTS = _pattern("labels_before", "attachment")
DIVISIONS = _pattern("labels_before", "division")
CLAUSES = _pattern("labels_before", "clause")
NUMBERED_DIVISIONS = _pattern("labels_round", "division")
NUMBERED_CLAUSES = _pattern("labels_round", "clause")

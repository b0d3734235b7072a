"""The labels that head a part of a contract, such as “Schedule” and “第N条”, in every language.

Each language is one file in the resources' `languages` folder.
"""

from stetline.numbering.numerals import HAN_DIGITS
from stetline_resources import resource

_LINES = [
    line.split()
    for path in sorted(resource("languages").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
HAN_COUNT = f"[{HAN_DIGITS}零十百]+"


def _pattern(rank: str, *, numbered: bool = False) -> str:
    labels = dict.fromkeys(each for line in _LINES if line[:1] == [f"{rank}:"] for each in line[1:])
    pattern = "|".join(label for label in labels if ("N" in label) == numbered)
    return pattern.replace("N", rf"(?:\d{{1,3}}|{HAN_COUNT})")


# Each is the alternatives of a regular expression. The last two include their number.
ATTACHMENTS = _pattern("attachment")
DIVISIONS = _pattern("division")
CLAUSES = _pattern("clause")
NUMBERED_DIVISIONS = _pattern("division", numbered=True)
NUMBERED_CLAUSES = _pattern("clause", numbered=True)

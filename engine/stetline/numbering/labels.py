"""The labels that head a part of a contract, such as “Schedule” and “第N条”, in every language.

Each language is one file in the resources' `languages` folder.
"""

from stetline.numbering.languages import LANGUAGES
from stetline.numbering.numerals import HAN_DIGITS

HAN_COUNT = f"[{HAN_DIGITS}零十百]+"


def _pattern(rank: str, *, numbered: bool = False) -> str:
    labels = dict.fromkeys(each for language in LANGUAGES.values() for each in language.words(rank))
    unspaced = (label for label in labels if " " not in label)
    pattern = "|".join(label for label in unspaced if ("N" in label) == numbered)
    return pattern.replace("N", rf"(?:\d{{1,3}}|{HAN_COUNT})")


# Each is the alternatives of a regular expression. The last two include their number.
ATTACHMENTS = _pattern("attachment")
DIVISIONS = _pattern("division")
CLAUSES = _pattern("clause")
NUMBERED_DIVISIONS = _pattern("division", numbered=True)
NUMBERED_CLAUSES = _pattern("clause", numbered=True)

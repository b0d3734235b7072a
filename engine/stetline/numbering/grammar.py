"""The forms that a typed clause number takes. Every reader of numbers builds on these.

To support a new numbering, add its labels to a language's file, or its form here. `series.py` then
says what level it stands at.
"""

import re

from stetline.numbering.labels import (
    ATTACHMENTS,
    CLAUSES,
    DIVISIONS,
    NUMBERED_CLAUSES,
    NUMBERED_DIVISIONS,
)

BULLETS = "•◦▪▫■□●○‣⁃∙·➢►\uf0a7\uf0b7"
LINE_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
SPACE = rf"[^\S{LINE_BREAKS}]"
# Of the Latin, Greek and Cyrillic alphabets. `re` has no class for them, and compiles sooner.
_CAPITAL = "".join(filter(str.isupper, map(chr, range(0x460))))

COUNTER = r"(?:\d{1,3}[A-Za-z]?|[A-Za-z]|aa|bb|cc|dd|[ivxl]{2,6}|[IVXL]{2,6})"  # 4A, b, iv
LEVELS = r"(?:\d{1,3}|[A-Z])(?:\.\d{1,3}){1,6}"  # 7.2, A.1
IN_BRACKETS = rf"(?:\((?:{COUNTER}|[a-z]{{2}})\)){{1,4}}"  # (b)(iv)
# A number with no label, which stands apart from the sentence that follows it.
UNLABELLED = rf"""(?:
    (?:{LEVELS})? {IN_BRACKETS} | {COUNTER}\.?\) | {LEVELS}\. | [-–—] | \*(?!{SPACE}\*)
  | [IVXL]{{1,7}} {SPACE} [-–] (?={SPACE}[a-zà-ÿ])
  | \d{{1,3}}[A-Za-z]?\.
  | {COUNTER}\. (?!{SPACE}[A-Za-z]\.)  # not the first of two initials
  | {LEVELS} (?=\t|\s+[{_CAPITAL}“"(\[])  # not “1.5 million”
  | \d{{1,3}}[A-Z]? (?=\t\D)
)"""
# A heading, and not a mention as in “Section 4 applies”.
_LABELLED = rf"""(?:
    (?i:{ATTACHMENTS}|{DIVISIONS}) \s+
        (?:\d+(?:\.\d+)*[A-Z]?|[IVXL]+|[A-Z]\d{{0,2}}|["“][A-Z\d]["”])
        [.:]? (?=\s*$|\s*[-–—:]|\s*\((?![a-z]+\s)|\s+[{_CAPITAL}])
  | (?i:{CLAUSES}) \s+ \d+(?:\.\d+)*
        [.:]? (?=\s*$|\s+[{_CAPITAL}“"\[]|\s*[-–—]\s*[{_CAPITAL}])
  | (?:{NUMBERED_DIVISIONS}|{NUMBERED_CLAUSES}) (?=[\s(（【]|$)
)"""
_NUMBER = re.compile(rf"\s*({_LABELLED}|{UNLABELLED}(?=\s)|[{BULLETS}])", re.VERBOSE)

# These may open a line of a list, but are as often a dash, an initial or a reference.
_UNSURE = re.compile(r"[-–—*]|[A-Z](?:\.\d.*|\.?\)?)|[IVXL]+\s.|.+\(.*")
# “5 Benefits”, “2.1.1 deliver” and “V. Term” are numbered only where the count has reached them.
_IF_NEXT = re.compile(
    rf"""\s*( \d{{1,2}}(?=\s+[{_CAPITAL}“"]) | [IVX]\.(?=\s+[{_CAPITAL}])
            | \d{{1,3}}(?:\.\d{{1,3}})+ \.? (?=\s+[^\W\d{_CAPITAL}]|\s*$|[{_CAPITAL}]) )""",
    re.VERBOSE,
)


def line_marker(line: str) -> str:
    """Whatever at the start of a line may be a clause number or a bullet; empty if nothing."""
    match = _NUMBER.match(line)
    return match[1] if match else ""


def typed_number(text: str) -> tuple[str, int]:
    """The number typed at the start of a paragraph, where that is sure, and where it ends."""
    match = _NUMBER.match(text)
    return (match[1], match.end()) if match and not _UNSURE.fullmatch(match[1]) else ("", 0)


def doubtful_number(text: str) -> tuple[str, int]:
    """A start of a paragraph that may as well be an amount or an initial, and where it ends."""
    match = _IF_NEXT.match(text)
    return (match[1], match.end()) if match else ("", 0)


def is_bullet(number: str) -> bool:
    return number == "o" or (bool(number) and not any(map(str.isalnum, number)))

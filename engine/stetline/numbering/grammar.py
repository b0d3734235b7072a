"""The forms that a typed clause number takes. Every reader of numbers builds on these.

To support a new numbering, add its labels to a language's file, or its form here. `series.py` then
says what level it stands at.
"""

import re

from stetline.numbering.labels import (
    ATTACHMENTS,
    CLAUSES,
    DIVISIONS,
    is_mention,
    is_set_apart,
    opening_number,
)
from stetline.numbering.numerals import HAN_COUNT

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
  | {LEVELS} (?=\t|\s+[{_CAPITAL}“"„«»(\[])  # not “1.5 million”
  | \d{{1,3}}[A-Z]? (?=\t\D)
)"""
# A heading, and not a mention as in “Section 4 applies”.
_LABELLED = rf"""(?:
    (?i:{ATTACHMENTS}|{DIVISIONS}) \s+
        (?:\d+(?:\.\d+)*[A-Z]?|[IVXL]+|[A-Z]\d{{0,2}}|["“][A-Z\d]["”])
        [.:]? (?=\s*$|\s*[-–—:]|\s*\((?![a-z]+\s)|\s+[{_CAPITAL}])
  | (?i:{CLAUSES}) \s+ \d+(?:\.\d+)*
        [.:]? (?=\s*$|\s+[{_CAPITAL}“"\[]|\s*[-–—]\s*[{_CAPITAL}])
)"""
_NUMBER = re.compile(rf"\s*({_LABELLED}|{UNLABELLED}(?=\s)|[{BULLETS}])", re.VERBOSE)

# These may open a line of a list, but are as often a dash, an initial or a reference.
_UNSURE = re.compile(r"[-–—*]|[A-Z](?:\.\d.*|\.?\)?)|[IVXL]+\s.|.+\(.*")
# “5 Benefits”, “2.1.1 deliver” and “V. Term” are numbered only where the count has reached them.
_IF_NEXT = re.compile(
    rf"""\s*( \d{{1,2}}(?=\s+[{_CAPITAL}“"„«»]) | [IVX]\.(?=\s+[{_CAPITAL}]) | \d{{1,2}}\.(?=[A-Z])
            | \d{{1,3}}(?:\.\d{{1,3}})+ \.? (?=\s+[^\W\d{_CAPITAL}]|\s*$|[{_CAPITAL}]) )""",
    re.VERBOSE,
)

# Chinese and Japanese need no space after a number. These are compiled when first needed.
_WIDE = r"[^\x00-\u2dff]"
_WIDE_COUNT = rf"(?:\d{{1,2}}|{HAN_COUNT}|[ア-ン]|[a-zａ-ｚ])"
_WIDE_NUMBER = rf"""\s*(
    [(（]{_WIDE_COUNT}[)）] | [①-⒇㈠-㈩] | (?:\d{{1,2}}|{HAN_COUNT}) [、．)）] (?<!．(?=\d))
  | \d{{1,2}}(?:[.．]\d{{1,2}})+ [.．、]? (?=\s+{_WIDE}) | \d{{1,2}}\. (?={_WIDE})
)"""
_UNSPACED_DECIMAL = rf"\s*(\d{{1,2}}(?:[.．]\d{{1,2}})+)(?={_WIDE})"
# “2 前項の”, “三　”, “1 - O preço” and “IV - pagar” number a paragraph only inside a clause.
_WITHIN_CLAUSE = rf"""\s*(
    (?:\d{{1,2}}|{HAN_COUNT}|[ア-ン]|[a-z]) (?=\s+[A-Za-z~ ]{{0,16}}{_WIDE})
  | (?:\d{{1,2}}|[IVX]{{1,5}}) (?=\s?[-–—]\s)
  | [IVX]\. (?=\s)
)"""


def line_marker(line: str) -> str:
    """Whatever at the start of a line may be a clause number or a bullet; empty if nothing."""
    match = _NUMBER.match(line)
    return match[1] if match else _other_number(line)[0]


def typed_number(text: str) -> tuple[str, int]:
    """The number typed at the start of a paragraph, where that is sure, and where it ends."""
    if not (match := _NUMBER.match(text)):
        return _other_number(text)
    return ("", 0) if _UNSURE.fullmatch(match[1]) else (match[1], match.end())


def _other_number(text: str) -> tuple[str, int]:
    """A form from a language's file, or a Chinese or Japanese marker."""
    if (number := opening_number(text)) and is_set_apart(text, number):
        is_heading = not is_mention(text, number)
        return (text[number.start : number.end], number.end) if is_heading else ("", 0)
    return _matched(_WIDE_NUMBER, text) if _may_be_wide(text) else ("", 0)


def _may_be_wide(text: str) -> bool:
    return max(text[:16], default="") >= "①"


def _matched(pattern: str, text: str) -> tuple[str, int]:
    match = re.match(pattern, text, re.VERBOSE)
    return (match[1], match.end()) if match else ("", 0)


def doubtful_number(text: str) -> tuple[str, int]:
    """A start of a paragraph that may as well be an amount or an initial, and where it ends."""
    if match := _IF_NEXT.match(text):
        return match[1], match.end()
    if not _may_be_wide(text):
        return "", 0
    if (number := opening_number(text)) and not is_mention(text, number):
        return text[number.start : number.end], number.end
    return _matched(_UNSPACED_DECIMAL, text)


def number_within_clause(text: str) -> tuple[str, int]:
    """A bare count that numbers a paragraph only under a heading such as “第2条”."""
    return _matched(_WITHIN_CLAUSE, text)


def is_bullet(number: str) -> bool:
    return number == "o" or (bool(number) and not any(map(str.isalnum, number)))

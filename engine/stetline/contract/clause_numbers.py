"""What a clause number is: where a typed one ends, and which list it belongs to."""

from enum import IntEnum, auto
from typing import NamedTuple

import regex

from stetline.formats.docx.numerals import spell

ATTACHMENTS = "schedule|exhibit|annexure|annexe|annex|appendix|attachment"
_TYPED = regex.compile(
    rf"""\s*(
        (?i:{ATTACHMENTS}|article|part|chapter) \s+
            (?:\d+(?:\.\d+)*[A-Z]?|[IVXL]+|[A-Z]\d{{0,2}}|["“][A-Z\d]["”])
            [.:]? (?=\s*$|\s*[-–—:]|\s*\((?!\p{{Ll}}+\s)|\s+\p{{Lu}})
      | (?i:section|clause) \s+ \d+(?:\.\d+)* [.:]? (?=\s*$|\s+[\p{{Lu}}“"\[]|\s*[-–—]\s*\p{{Lu}})
      | \d{{1,3}}(?:\.\d{{1,3}})+ \.? (?=\s+[\p{{Lu}}“"(\[])
      | \d{{1,3}}[A-Z]? (?:[.)](?=\s+\S)|(?=\t))
      | \( (?:\d{{1,2}}|[a-z]{{1,2}}|[A-Z]|[ivxl]+|[IVXL]+) \) (?=\s)
      | (?:[a-z]|[ivx]+) [.)] (?=\s)
      | [•▪◦·] (?=\s)
    )""",
    regex.VERBOSE,
)
# “5 Benefits” and “2.1.1 deliver” are numbered only where the count has reached them.
_DOUBTFUL = regex.compile(
    r"\s*(\d{1,2}(?=\s+[\p{Lu}“\"])|\d{1,3}(?:\.\d{1,3})+\.?(?=\s+\p{Ll}|\s*$|\p{Lu}))"
)
_COUNTS = regex.compile(r"(?:\p{L}{4,}\s+)?(\d{1,6}(?:\.\d{1,6})*|[IVXL]+)[.:)]?")
_ROMANS = {spell(count, "lowerRoman"): count for count in range(1, 90)}
_ATTACHMENT = regex.compile(rf"(?:{ATTACHMENTS})\b", regex.IGNORECASE)
_DIVISION = regex.compile(r"(article|part|chapter)\b", regex.IGNORECASE)
_DECIMAL = regex.compile(r"(?:\p{L}{4,}\s+)?(\d+(?:\.\d+)*)[A-Z]?[.:]?")


class Rank(IntEnum):
    """From the outermost to the innermost."""

    ATTACHMENT = auto()  # Schedule 2
    DIVISION = auto()  # Article IV
    HEADING = auto()  # a heading with no number
    CLAUSE = auto()  # 7, 7.2
    LEAD_IN = auto()  # a paragraph with no number, which items may follow
    ITEM = auto()  # (a), (iv), a bullet


class Series(NamedTuple):
    """Numbers of one series are siblings."""

    rank: Rank
    depth: int = 0
    shape: str = ""


def typed_number(text: str) -> tuple[str, int]:
    """The number typed at the start of a paragraph, and where it ends."""
    match = _TYPED.match(text)
    return (match[1], match.end()) if match else ("", 0)


def doubtful_number(text: str) -> tuple[str, int]:
    """Figures at the start of a paragraph that may as well be an amount, and where they end."""
    match = _DOUBTFUL.match(text)
    return (match[1], match.end()) if match else ("", 0)


def counts_of(number: str) -> tuple[int, ...]:
    """(2, 1) for “Section 2.01.” and (4,) for “Article IV”; empty for “(a)” or “4A”."""
    if not (match := _COUNTS.fullmatch(number)):
        return ()
    if match[1][0].isdigit():
        return tuple(map(int, match[1].split(".")))
    return (count,) if (count := roman_value(match[1])) else ()


def roman_value(numeral: str) -> int | None:
    return _ROMANS.get(numeral.lower())


def comes_next(previous: tuple[int, ...], counts: tuple[int, ...]) -> bool:
    """Whether 2.2, 3 or 2.1.1 is the next number after 2.1, each at its own level."""
    level = len(counts) - 1
    reached = previous[level] if level < len(previous) else 0
    return counts == (*previous[:level], reached + 1)


def is_bullet(number: str) -> bool:
    return number == "o" or (bool(number) and not any(map(str.isalnum, number)))


def series_of(number: str, list_level: int | None, last_letter: str) -> Series:
    """`last_letter` is the open list's latest letter: "(i)" is a letter only after "(h)"."""
    if _ATTACHMENT.match(number):
        return Series(Rank.ATTACHMENT)
    if division := _DIVISION.match(number):
        return Series(Rank.DIVISION, shape=division[1].lower())
    if decimal := _DECIMAL.fullmatch(number):
        depth = decimal[1].count(".")
        if depth or not list_level:
            return Series(Rank.CLAUSE, depth)
    core = number.strip("().")
    if core.isdigit() or is_bullet(number):
        style = "1" if core.isdigit() else number
    else:
        follows = len(core) == len(last_letter) == 1 and ord(core) == ord(last_letter) + 1
        roman = list_level is None and not follows and not core.lower().strip("ivx")
        style = "i" if roman else "a"
        style = style.upper() if core.isupper() else style
    return Series(Rank.ITEM, list_level or 0, style)

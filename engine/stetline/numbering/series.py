"""What a clause number counts, which level it stands at, and which number comes after it."""

import re
import unicodedata
from enum import IntEnum, auto
from typing import NamedTuple

from stetline.numbering.grammar import is_bullet
from stetline.numbering.labels import ATTACHMENTS, DIVISIONS, labelled
from stetline.numbering.languages import ENGLISH, Language, narrowed
from stetline.numbering.numerals import HAN_COUNT, han_value, roman_value

_LABEL = r"(?:[^\W\d_]{4,}\s+)?"
_COUNTS = re.compile(rf"{_LABEL}(\d{{1,6}}(?:\.\d{{1,6}})*|[IVXL]+)[.:)]?")
_ATTACHMENT = re.compile(rf"(?:{ATTACHMENTS})\b", re.IGNORECASE)
_DIVISION = re.compile(rf"({DIVISIONS})\b", re.IGNORECASE)
_ROMAN_HEADING = re.compile(r"[IVXL]+\.")
_DECIMAL = re.compile(rf"{_LABEL}(\d+(?:\.\d+)*)[A-Z]?[.:]?")
_LAST_COUNT = re.compile(rf"(.*?)(\d+|[a-zA-Z]+|{HAN_COUNT})(\W*|[^\x00-\x7f])")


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


LABELLED_CLAUSE = Series(Rank.DIVISION, 1, "article")  # 第2条, § 4, Cláusula Sexta, 二、


class CountedMarker(NamedTuple):
    """An item's number in figures, Han numerals or kana."""

    shape: str  # its list's first marker; "1" is “(1)”, and "1." is any figure without brackets
    value: int  # 0 where the order is not known


def item_marker(number: str) -> CountedMarker | None:
    if label := labelled(number):
        return CountedMarker("§", label.value or 0)
    number = narrowed(number)
    core, opens = number.strip("().、 "), number.startswith("(")
    if core.isdecimal():
        return CountedMarker("1" if opens else "1)" if ")" in number else "1.", int(core[:6]))
    if value := han_value(core):
        return CountedMarker("(一)" if opens else "一", value)
    if len(core) == 1 and not core.isascii() and core.isalnum():
        value = int(unicodedata.numeric(core, 0))
        return CountedMarker("①" if core <= "⑳" and value else "1" if value else "ア", value)
    return None


def counts_of(number: str) -> tuple[int, ...]:
    """(2, 1) for “Section 2.01.” and (4,) for “Article IV”; empty for “(a)” or “4A”."""
    if label := labelled(number):
        number = label.name
    elif not number.isascii():
        number = narrowed(number).rstrip("、")
        number = str(han_value(number.rstrip(".")) or number)
    if not (match := _COUNTS.fullmatch(number)):
        return ()
    if match[1][0].isdigit():
        return tuple(map(int, match[1].split(".")))
    return (count,) if (count := roman_value(match[1])) else ()


def comes_next(previous: tuple[int, ...], counts: tuple[int, ...]) -> bool:
    """Whether 2.2, 3 or 2.1.1 is the next number after 2.1, each at its own level."""
    if not counts:
        return False
    level = len(counts) - 1
    reached = previous[level] if level < len(previous) else 0
    return counts == (*previous[:level], reached + 1)


def is_next_marker(first: str, second: str) -> bool:
    """Whether a list that has “(b)”, “2.1” or a bullet can go on with the second marker."""
    if labelled(first) and labelled(second):
        return comes_next(counts_of(first), counts_of(second))
    one, two = _LAST_COUNT.fullmatch(first), _LAST_COUNT.fullmatch(second)
    if one is None or two is None:
        return first == second
    if one[3] != two[3]:
        return False
    return not {value + 1 for value in _values(one[2])}.isdisjoint(_values(two[2]))


def _values(count: str) -> set[int]:
    """What it may count: “i” is the first numeral or the ninth letter."""
    if count.isdecimal():
        return {int(count[:6])}
    letter = ord(count.lower()) if len(count) == 1 and count.isascii() else None
    return {value for value in (letter, roman_value(count), han_value(count)) if value}


def series_of(
    number: str, list_level: int | None, last_letter: str, language: Language = ENGLISH
) -> Series:
    """`last_letter` is the open list's latest letter: "(i)" is a letter only after "(h)"."""
    if _ATTACHMENT.match(number):
        return Series(Rank.ATTACHMENT)
    if division := _DIVISION.match(number):
        return Series(Rank.DIVISION, shape=division[1].lower())
    if label := labelled(number, language):
        if label.key == "clause" and "." in label.name:
            return Series(Rank.CLAUSE, label.name.count("."))
        return {
            "attachment": Series(Rank.ATTACHMENT),
            "division": Series(Rank.DIVISION, shape=label.label),
            "clause": LABELLED_CLAUSE,
            "subclause": Series(Rank.ITEM, shape="§"),
        }[label.key]
    if not number.isascii():
        marker = item_marker(number)
        if marker and marker.shape == "一" and not list_level:
            return LABELLED_CLAUSE
        if marker and (marker.shape != "1." or list_level):
            return Series(Rank.ITEM, list_level or 0, marker.shape)
        number = narrowed(number).rstrip("、")
    if list_level is None and _ROMAN_HEADING.fullmatch(number):
        return Series(Rank.DIVISION, shape="article")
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

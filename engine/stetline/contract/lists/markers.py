"""Markers such as “(b)”, “b)” and “B.”, and whether each heads an item or cites one."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from stetline.contract.languages.number_words import NUMBER_WORDS, ORDINALS
from stetline.numbering.numerals import roman_value, spell

_LABELS = "(?:sub-?)?(?:section|clause|paragraph|article|item|limb|part|point|recital|note)"

_NAME = r"[a-zA-Z]|\d\d?|[ivxl]{2,6}|[IVXL]{2,6}|aa|bb|cc|dd"
_MARKER = re.compile(rf"\(({_NAME})\)|(?<!\S)({_NAME})[.)](?=\s)")
# Searching for a marker's bracket or stop is many times quicker than for its letters.
_MARK = re.compile(
    r"[().](?:(?<=\()|(?=\s)(?:(?<=(?<!\S)\w.)|(?<=(?<!\S)\w\w.)|(?<=[ivxIVX]{2}.)))"
)
_WORD_END = re.compile(r"\w{0,6}$")
_LABEL = re.compile(rf"({_LABELS})(s?)")
_JOINT = re.compile(r"\s*(?:[-–]|,?\s*(?:and/or|and|or|to|through)|,)\s*", re.IGNORECASE)
_CITED_BY_NEXT = re.compile(
    r"\s*(?:[,.;)]|(?:above|below|hereof|thereof|of\s+th(?:is|e\s+\w+\s+(?:of|sentence)))\b)", re.I
)
_OPENS_CLAUSE = re.compile(r"(?:^|\n|\s\s|[.:;,]\s|\b(?:and|or)\s)$")
_FORMATS = {
    "1": "decimal",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
}
_REACH = 50  # characters before a marker that say what it is


class MarkerUse(Enum):
    HEADS = auto()
    CITES = auto()
    EITHER = auto()  # the “(b)” of “under Section 4(a) or (b) by law”


class MarkerInText(NamedTuple):
    start: int
    end: int
    name: str  # "b"
    use: MarkerUse
    label: str = ""  # "clause", for “clause (b)” and for the “(c)” of “clauses (b) and (c)”


def values_of_marker(name: str) -> dict[str, int]:
    """What it counts in each style: “i” is the ninth letter or the first numeral."""
    if name.isdecimal():
        return {"1": int(name[:6])}
    values = {}
    if name.isascii() and name.isalpha() and len(name) <= 2 and name[0] == name[-1]:
        count = ord(name[0].lower()) - ord("a") + 1 + 26 * (len(name) - 1)
        values["a" if name.islower() else "A"] = count
    if value := roman_value(name):
        values["i" if name.islower() else "I"] = value
    return values


def marker_for(count: int, style: str) -> str:
    return spell(count, _FORMATS[style])


def markers_in(text: str, start: int = 0) -> Iterator[MarkerInText]:
    last, is_plural = None, False
    for match in _matches(text, start):
        name, before = match[1] or match[2], text[max(match.start() - _REACH, 0) : match.start()]
        use, label = MarkerUse.HEADS, ""
        if match[2]:
            if match[0].endswith(".") and not _OPENS_CLAUSE.search(before[-5:]):
                continue
        elif last and last.end == match.start():
            use = last.use
        elif before[-1:].isalnum():
            use, is_plural = MarkerUse.CITES, False
        elif word := _last_word(before):
            count = word.rpartition("-")[2]
            if name.isdecimal() and (count in NUMBER_WORDS or count in ORDINALS):
                continue
            if named := _LABEL.fullmatch(word):
                use, label, is_plural = MarkerUse.CITES, named[1], bool(named[2])
        if use is MarkerUse.HEADS and match[1]:
            ends_citation = _CITED_BY_NEXT.match(text, match.end())
            if last and last.use is not MarkerUse.HEADS and _goes_on(last, match):
                is_sure = ends_citation or (is_plural and "," not in text[last.end : match.start()])
                use, label = MarkerUse.CITES if is_sure else MarkerUse.EITHER, last.label
            elif ends_citation:
                use = MarkerUse.EITHER if ends_citation[0][-1] in ",." else MarkerUse.CITES
        last = MarkerInText(*match.span(), name, use, label)
        yield last


def _last_word(text: str) -> str:
    """On its last line, in lower case."""
    words = text.rpartition("\n")[2].rsplit(None, 1)
    return words[-1].lstrip('([“"').lower() if words else ""


def _matches(text: str, start: int) -> Iterator[re.Match[str]]:
    for mark in _MARK.finditer(text, start):
        at = mark.start()
        if mark[0] != "(" and (word := _WORD_END.search(text, max(at - 6, start), at)):
            at = word.start()
        if match := _MARKER.match(text, at):
            yield match


def _goes_on(last: MarkerInText, match: re.Match[str]) -> bool:
    """Whether it can be a further member of a citation."""
    if not _JOINT.fullmatch(match.string, last.end, match.start()):
        return False
    earlier = values_of_marker(last.name)
    return any(
        value > earlier.get(style, value) for style, value in values_of_marker(match[1]).items()
    )

"""The rarer ways of numbering a reporter's lines, rewritten as the usual one."""

import re
from itertools import pairwise

NUMBERED_SHARE = 0.5  # of the lines that are not blank
DRESSED_SHARE = 0.8  # a list's numbers have stops too, but its items run on
FEWEST_FIFTHS = 4
MOST_TO_A_FIFTH = 8  # lines, with a share of the heads and feet

_CITE = re.compile(r"\s{0,9}(\d{1,3}):(\d\d?)(?=\s|$)")
_DRESSED = re.compile(r"(\s{0,40}(\d\d?))(?:\.| ?[|│])(?=\s|$)")
_NUMBER = re.compile(r"\s{0,12}(\d\d?)(?=\s|$)")


def with_usual_numbers(lines: list[str]) -> list[str]:
    filled = sum(bool(line.strip()) for line in lines)
    for rewritten in (_cites_padded, _undressed, _without_right_numbers):
        lines = rewritten(lines, filled)
    return without_fifths(lines)


def _cites_padded(lines: list[str], filled: int) -> list[str]:
    """“12:3” before each line is its page and line. A time would be written 12:03."""
    cites = [_CITE.match(line) for line in lines]
    found = [cite for cite in cites if cite]
    if len(found) < NUMBERED_SHARE * filled or all(len(cite[2]) == 2 for cite in found):
        return lines
    return [
        f"{cite[1]:0>4}:{cite[2]:>2}{line[cite.end() :]}" if cite else line
        for line, cite in zip(lines, cites, strict=True)
    ]


def _undressed(lines: list[str], filled: int) -> list[str]:
    """A stop or a rule may follow each number. Unlike a list's, these start again from 1."""
    marks = [_DRESSED.match(line) for line in lines]
    numbers = [int(mark[2]) for mark in marks if mark]
    if len(numbers) < DRESSED_SHARE * filled or numbers.count(1) < 2:
        return lines
    return [
        mark[1].ljust(mark.end()) + line[mark.end() :] if mark else line
        for line, mark in zip(lines, marks, strict=True)
    ]


def _without_right_numbers(lines: list[str], filled: int) -> list[str]:
    """Some reporters number each line in both margins."""
    parts = [line.rstrip(" ").rpartition("  ") for line in lines]
    twice = [end.isdecimal() and rest.split(maxsplit=1)[:1] == [end] for rest, _, end in parts]
    if sum(twice) < NUMBERED_SHARE * filled:
        return lines
    return [
        rest.rstrip() if is_twice else line
        for line, (rest, _, _), is_twice in zip(lines, parts, twice, strict=True)
    ]


def without_fifths(lines: list[str]) -> list[str]:
    """Where only every fifth line has a number, blank ones count too, so pages alone are cited."""
    filled = sum(bool(line.strip()) for line in lines)
    marks = {at: mark for at, line in enumerate(lines) if (mark := _NUMBER.match(line))}
    fifths = {at: int(mark[1]) for at, mark in marks.items() if int(mark[1]) % 5 == 0}
    steps = {at for a, b in pairwise(fifths) if fifths[b] == fifths[a] + 5 for at in (a, b)}
    if len(steps) < max(FEWEST_FIFTHS, filled / MOST_TO_A_FIFTH, NUMBERED_SHARE * len(marks)):
        return lines
    if not any(fifths[at] == 5 for at in steps) or any(at + 1 in steps for at in steps):
        return lines
    # The last page may be too short for a second number.
    last = max(steps)
    steps |= {at for at, number in fifths.items() if number == 5 and at > last}
    return [
        " " * marks[at].end() + line[marks[at].end() :] if at in steps else line
        for at, line in enumerate(lines)
    ]

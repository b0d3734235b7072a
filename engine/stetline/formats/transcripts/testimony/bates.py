"""Bates stamps, which number the sheets of a production. A number that a speaker cites stays."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from stetline.formats.transcripts.speech import ends_sentence

FEWEST_BETWEEN = 4  # lines from one stamp to the next; numbers that come closer are a list
LAST_LINE = 21  # the lowest number that a page's last line has

_LEGEND = (
    r"(?i:(?:highly |strictly )?confidential(?: treatment requested)?"
    r"|attorneys?['’]? eyes only|subject to protective order)"
)
_STAMP = re.compile(
    rf"(?<!\S)(?:{_LEGEND}[\s:–—-]{{1,120}}){{0,3}}(?:(?i:bates(?: no\.?| number)?:?) )?\[?"
    r"(?P<prefix>[A-Za-z][A-Za-z&]{0,19}\d{0,3}(?:[-_.][A-Za-z\d]{1,12}){0,4}?[-_.#]?"
    r"|(?:[A-Z]{2,20} ){1,2}(?:[-#] ?)?"
    r"|(?<!\S )(?:[A-Z][a-z]{1,19} (?:v\.? )?){1,2}(?=0)|)"
    rf"(?P<number>(?<!\d)(?:0\d{{3,11}}|\d{{5,12}}))\]?(?:[\s–—-]{{1,120}}{_LEGEND}){{0,3}}(?!\S)"
)
# The page numbers of an appendix on appeal, which are short.
_APPENDIX = re.compile(
    r"(?<!\S)(?P<prefix>J\.?A|App|Appx|APPX|S?ER|ROA)[-. ]{0,2}(?P<number>\d{1,5})$"
)
_FIGURES = re.compile(r"\d{4}")
_LINE_NUMBER = re.compile(r"\s{0,40}(\d{1,2})(?:\s|$)")
_PAGE_NUMBER = re.compile(r"\s*(?:page\s+)?\d{1,5}\s*", re.IGNORECASE)
_ONLY_LABEL = re.compile(r"\s*(?:[QA][.:]?|[^:]{1,40}:)\s*")
_NO_PREFIX = re.compile(r"page|job|csr|no\W?$", re.IGNORECASE)


class _Found(NamedTuple):
    line: int
    start: int
    end: int
    number: int
    is_apart: bool  # from any words on its line
    is_at_edge: bool  # of a page
    may_be_said: bool  # it stands where a numbered line's words begin, and some are awaited


def without_stamps(lines: Sequence[str]) -> tuple[list[str], tuple[str, ...]]:
    """And the stamps. Spaces take the place of each, so that what follows it keeps its column."""
    by_prefix: defaultdict[str, list[_Found]] = defaultdict(list)
    for at, line in enumerate(lines):
        if match := _APPENDIX.fullmatch(line, len(line) - len(line.lstrip())):
            by_prefix[match["prefix"]].append(_found(lines, at, match))
            continue
        for match in _STAMP.finditer(line) if _FIGURES.search(line) else ():
            prefix, number = match["prefix"], match["number"]
            if not _NO_PREFIX.match(prefix) if prefix else number[0] == "0" and len(number) > 5:
                by_prefix[prefix].append(_found(lines, at, match))
    kept, taken = list(lines), list[tuple[int, str]]()
    for found in by_prefix.values():
        for at, start, end, *_ in sorted(_stamps(found), reverse=True):
            before, after = kept[at][:start], kept[at][end:]
            gap = " " * (end - start) if before.strip() else ""
            kept[at] = (before + gap + after).rstrip(" ")
            taken.append((at, lines[at][start:end]))
    return kept, tuple(stamp for _, stamp in sorted(taken))


def _found(lines: Sequence[str], at: int, match: re.Match[str]) -> _Found:
    line, (start, end) = lines[at], match.span()
    numbered = _LINE_NUMBER.match(line)
    before, after = line[max(start - 200, 0) : start], line[end : end + 200]
    is_apart = (not before.strip() or before.endswith(("   ", "\t"))) and (
        not after.strip() or after.startswith(("   ", "\t"))
    )
    above, below = _neighbour(lines, at, -1), _neighbour(lines, at, 1)
    ends_page = below in ("", "\f") or _PAGE_NUMBER.fullmatch(below) is not None
    may_be_said = False
    if numbered:
        following = _LINE_NUMBER.match(below)
        goes_on = following is not None and int(following[1]) == int(numbered[1]) + 1
        is_last = int(numbered[1]) >= LAST_LINE and not goes_on
        is_at_edge = is_last and (is_apart or not after.strip())
        # Where a line's words begin, a number may be all that was said on it.
        is_indented = before.endswith(" " * 20) or bool(before[numbered.end() :].strip())
        is_apart = is_apart and (is_indented or is_last)
        own, earlier = before[numbered.end() :], above.strip().lstrip("0123456789")
        is_awaited = _ONLY_LABEL.fullmatch(own) if own.strip() else _runs_on(earlier)
        may_be_said = bool(is_awaited) and not before.endswith(" " * 20)
    elif is_apart:
        is_alone = not before.strip() and not after.strip()
        is_spaced = not "".join(lines[max(at - 1, 0) : at + 2]).replace(line, "").strip()
        is_outside = _LINE_NUMBER.match(above) is not None or _LINE_NUMBER.match(below) is not None
        is_at_edge = is_outside or (is_alone and is_spaced) or ends_page or above in ("", "\f")
    else:
        is_at_edge = below == "\f" and not after.strip()
    return _Found(at, start, end, int(match["number"]), is_apart, is_at_edge, may_be_said)


def _runs_on(words: str) -> bool:
    return bool(words) and (words.endswith(":") or not ends_sentence(words))


def _neighbour(lines: Sequence[str], at: int, step: int) -> str:
    """The next line in that direction that is not blank."""
    near = lines[at + 1 : at + 9] if step > 0 else lines[max(at - 8, 0) : at][::-1]
    return next((line for line in near if line.strip() or line == "\f"), "")


def _stamps(found: list[_Found]) -> Iterator[_Found]:
    """Those that count up by one from sheet to sheet, or the only one, at the edge of its page."""
    by_number: defaultdict[int, list[_Found]] = defaultdict(list)
    for each in found:
        by_number[each.number].append(each)
    likeliest = [
        max(same, key=lambda each: (each.is_apart, each.is_at_edge))
        for _, same in sorted(by_number.items())
    ]
    stamps = set()
    for a, b in pairwise(likeliest):
        is_next = b.number == a.number + 1 and b.line - a.line >= FEWEST_BETWEEN
        if is_next and all(each.is_apart or each.is_at_edge for each in (a, b)):
            stamps |= {a, b}
    # Every sheet has a stamp, so one that is missing from the count has run into the words.
    for a, between, b in zip(likeliest, likeliest[1:], likeliest[2:], strict=False):
        if a.is_apart and b.is_apart and b.number == a.number + 2:
            stamps |= {a, between, b} if a.line + 1 < between.line < b.line - 1 else set()
    sure = [each for each in found if each.is_apart and each.is_at_edge and not each.may_be_said]
    if all(b.line - a.line >= FEWEST_BETWEEN for a, b in pairwise(sure)):
        stamps.update(sure)
    yield from stamps

"""Finds each passage of the redline on the rendered pages, letter by letter and in its colour."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from stetline.comparison.result import Op
from stetline.document.progress import Progress
from stetline.document.readable import counted, quoted
from stetline.formats.libreoffice import NotRendered

# Scripts that run from right to left, or whose letters are drawn in another order than typed.
_REORDERED = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefe]")


class SoughtText(NamedTuple):
    """Words that follow one another in a paragraph, with nothing else between them."""

    words: list[tuple[str, Op]]
    changes: frozenset[int] = frozenset()
    is_reformatted: bool = False
    repeats: bool = False  # as a header does
    is_optional: bool = False  # It may belong on no page.
    is_loose: bool = False  # Its letters may come in any order.
    is_label: bool = False  # of a changed object, which may be on the next page


class PrintedLetter(NamedTuple):
    text: str
    op: Op  # by its colour
    page: int  # from 0
    bottom: float
    top: float
    ends_line: bool = False


class CheckedPages(NamedTuple):
    changed: list[PrintedLetter]  # marked, or in a paragraph that was reformatted
    wordless: set[int]  # pages that may hold a changed object and no words
    unshown: set[int]  # changes in a header or footer that no page has


@cache
def _plain(letter: str) -> str:
    """Capitals and ligatures are a matter of format, and a line may end in an added hyphen."""
    spelt = unicodedata.normalize("NFKD", letter).upper()
    kinds = ((each, unicodedata.category(each)) for each in spelt)
    return "".join(each for each, kind in kinds if kind[0] in "LNPS" and kind != "Pd")


def checked(
    texts: Sequence[SoughtText], letters: Sequence[PrintedLetter], progress: Progress
) -> CheckedPages:
    """Raises `NotRendered` if any words are missing, or have the wrong mark."""
    pages = _PageText(letters)
    result = CheckedPages([each for each in letters if each.op is not Op.EQUAL], set(), set())
    lost: dict[int, SoughtText] = {}
    with_text: set[int] = set()
    sought = [(code, at) for at, text in enumerate(texts) for code in pages.codes(text)]
    # The longest first, so that a short one is not found inside another.
    sought.sort(key=lambda each: (-len(each[0]), texts[each[1]].is_optional))
    for code, at in sought:
        progress.check()
        text = texts[at]
        found = pages.take(code, in_lines=not text.is_optional)
        if not found:
            result.unshown.update(text.changes)
            lost |= {} if text.is_optional else {at: text}
        if not text.repeats:
            with_text.update(letter.page for letter in found)
        if text.is_label:
            result.wordless.update(letter.page + 1 for letter in found)
        if text.is_reformatted and len(code) > 1:
            result.changed.extend(pages.everywhere(code) if text.repeats else found)
    if lost:
        first = quoted("".join(words for words, _ in lost[min(lost)].words))
        passages = counted(len(lost), "passage")
        raise NotRendered(f"LibreOffice lost words or their marks in {passages}, first in {first}")
    return result._replace(wordless=result.wordless - with_text)


class _PageText:
    """All the pages as one string, with a character for each pairing of a letter and a mark."""

    def __init__(self, letters: Sequence[PrintedLetter]) -> None:
        self._alphabet: dict[tuple[str, Op], str] = {}
        self._letters: list[PrintedLetter] = []
        self._line_ends = {0}
        codes = []
        for letter in letters:
            codes.append(code := self._code(letter.text, letter.op))
            self._letters += [letter] * len(code)
            if letter.ends_line:
                self._line_ends.add(len(self._letters))
        self._text = "".join(codes)
        self._taken = bytearray(len(self._text))
        self._searched = defaultdict[tuple[str, bool], int](int)

    def _code(self, text: str, op: Op) -> str:
        known = self._alphabet
        plain = (each for letter in text for each in _plain(letter))
        return "".join(known.setdefault((each, op), chr(len(known))) for each in plain)

    def codes(self, text: SoughtText) -> Iterator[str]:
        if text.is_loose or any(_REORDERED.search(words) for words, _ in text.words):
            for words, op in text.words:
                yield from self._code("".join(filter(str.isalnum, words)), op)
        elif code := "".join(self._code(*each) for each in text.words):
            yield code

    def take(self, code: str, in_lines: bool) -> list[PrintedLetter]:
        """No letter is found twice. `in_lines` lets a page's foot come between two lines."""
        found: list[PrintedLetter] = []
        reached = 0
        while code:
            start, length = self._find(code, reached, fills_lines=True), len(code)
            if start < 0:
                start = self._find(code, reached)
            if start < 0:
                start, length = self._opening_lines(code, reached) if in_lines else (-1, 0)
            if not length:
                return []
            self._taken[start : start + length] = b"\1" * length
            found += self._letters[start : start + length]
            code, reached = code[length:], start + length
        return found

    def everywhere(self, code: str) -> Iterator[PrintedLetter]:
        for match in re.finditer(re.escape(code), self._text):
            yield from self._letters[match.start() : match.end()]

    def _find(self, code: str, after: int, fills_lines: bool = False) -> int:
        """What goes on from an earlier page, `after` the place reached there, starts a line."""
        key, ends = (code, fills_lines), self._line_ends
        at = self._text.find(code, after or self._searched[key])
        while at >= 0 and (
            self._taken.find(1, at, at + len(code)) >= 0
            or ((after or fills_lines) and at not in ends)
            or (fills_lines and at + len(code) not in ends)
        ):
            at = self._text.find(code, at + 1)
        if not after:
            self._searched[key] = len(self._text) if at < 0 else at
        return at

    def _opening_lines(self, code: str, after: int) -> tuple[int, int]:
        """The place and length of its longest opening that stops where a line does."""
        low, high = 0, len(code)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._find(code[:middle], after) >= 0 else (low, middle)
        start = self._find(code[:low], after)
        return start, next((n for n in range(low, 0, -1) if start + n in self._line_ends), 0)

"""Wording that shows what a value or a name is doing in its sentence."""

import re
from functools import cached_property

from stetline.sentences.split_document import TextRange

REACH = 110  # characters beside a stretch in which its phrasing lies
LONGEST_GAP = 300  # characters between two stretches that belong together

_PLAIN = str.maketrans("’‘“”‐‑–—", "''\"\"----")
_EDGE = r"(?!(?<=\w)\w)"  # anywhere but inside a word


def plain(text: str) -> str:
    """In lower case, with single spaces, straight quotation marks and plain hyphens."""
    text = " ".join(text.lower().split())
    return text if text.isascii() else text.translate(_PLAIN)


def wording_of(at: TextRange) -> str:
    return " ".join(at.paragraph.text[at.start : at.end].split())


def gap(first: TextRange, second: TextRange) -> TextRange:
    """What lies between two stretches of one paragraph."""
    return TextRange(first.paragraph, first.end, second.start)


class Phrasing:
    """A pattern of whole words for `plain` text. It is compiled at its first use."""

    def __init__(self, pattern: str) -> None:
        self._pattern = f"{_EDGE}(?:{pattern}){_EDGE}"

    def before(self, at: TextRange, reach: int = REACH) -> re.Match[str] | None:
        """Where it ends just before the stretch."""
        return self._at_end.search(plain(at.paragraph.text[max(at.start - reach, 0) : at.start]))

    def after(self, at: TextRange, reach: int = REACH) -> re.Match[str] | None:
        """Where it starts just after the stretch."""
        return self._anywhere.match(plain(at.paragraph.text[at.end : at.end + reach]))

    def between(self, first: TextRange, second: TextRange) -> re.Match[str] | None:
        """Where it is all that parts the two."""
        if first.paragraph is not second.paragraph or second.start - first.end > LONGEST_GAP:
            return None
        return self._anywhere.fullmatch(plain(first.paragraph.text[first.end : second.start]))

    def within(self, at: TextRange) -> re.Match[str] | None:
        return self._anywhere.search(plain(at.paragraph.text[at.start : at.end]))

    def opens(self, at: TextRange) -> re.Match[str] | None:
        return self.after(at._replace(end=at.start))

    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        return re.compile(self._pattern)

    @cached_property
    def _at_end(self) -> re.Pattern[str]:
        return re.compile(f"{self._pattern}$")

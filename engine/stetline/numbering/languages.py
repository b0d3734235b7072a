"""The words of each language, read from one file apiece in the resources' `languages` folder.

A line is “key: word, word=meaning”, and a key may have several lines. `docs/reference/languages.md`
lists the keys.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from stetline_resources import resource

_NARROW = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("\u3000\xa0\u202f\u2009￥￡", "    ¥£"),
}
NOTHING = "(?!)"  # the pattern of an empty list


class Language:
    def __init__(self, code: str, text: str) -> None:
        self.code = code
        self._lines: dict[str, list[str]] = {}
        self._tables: dict[str, dict[str, str]] = {}
        for line in text.splitlines():
            key, colon, entries = line.partition(":")
            if colon and not line.startswith("#"):
                self._lines.setdefault(key.strip(), []).append(entries)
        self.name = "".join(self.words("name"))
        self.has_spaces = self.words("spaces") != ("no",)

    def table(self, key: str) -> Mapping[str, str]:
        """Each word with its meaning, which is the word itself where none is given."""
        if key not in self._tables:
            entries = (each for line in self._lines.get(key, ()) for each in line.split(","))
            parts = (each.strip().partition("=") for each in entries)
            table = {word: meaning or word for word, _, meaning in parts if word}
            # Text from a Mac or a PDF may have each accent as a character of its own.
            apart = {unicodedata.normalize("NFD", word): table[word] for word in table}
            self._tables[key] = table | apart
        return self._tables[key]

    def words(self, *keys: str) -> tuple[str, ...]:
        return tuple(word for key in keys for word in self.table(key))

    def pattern(self, *keys: str) -> str:
        """A regular expression for any of the words, the longest first, and never part of one."""
        words = any_of(self.words(*keys))
        return rf"(?:(?<![^\W\d]){words}(?:(?<!\w)|(?![^\W\d])))" if self.has_spaces else words

    def find(self, key: str, text: str) -> Iterator[re.Match[str]]:
        """The key's words in any case, except within those of “not KEY”."""
        return (match for match in _finder(self, key).finditer(text) if match["word"])


def any_of(words: Iterable[str]) -> str:
    longest_first = sorted(set(words), key=lambda word: (-len(word), word))
    pattern = "|".join(map(re.escape, longest_first)).replace(r"\ ", r"\s+")
    return f"(?:{pattern or NOTHING})"


def narrowed(text: str) -> str:
    """With plain figures, letters, marks and spaces for full-width ones. No offset changes."""
    return text if text.isascii() else text.translate(_NARROW)


@cache
def _finder(language: Language, key: str) -> re.Pattern[str]:
    exceptions, words = language.pattern(f"not {key}"), language.pattern(key)
    return re.compile(f"{exceptions}|(?P<word>{words})", re.IGNORECASE)


LANGUAGES = {
    path.stem: Language(path.stem, path.read_text(encoding="utf-8").removeprefix("\ufeff"))
    for path in sorted(resource("languages").glob("*.txt"))
}
ENGLISH = LANGUAGES["en"]
UNKNOWN_LANGUAGE = Language("", "")

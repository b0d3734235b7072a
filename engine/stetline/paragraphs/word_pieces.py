"""A WordPiece vocabulary: a word is cut into the longest pieces that the model knows."""

import unicodedata
from collections.abc import Iterator, Sequence

import regex

# BERT reads each mark, and each Chinese character, as a word of its own.
_PART = regex.compile(r"[\p{P}\p{Han}]|[^\p{P}\p{Han}]+")
_ACCENT = regex.compile(r"\p{Mn}")
UNKNOWN = "[UNK]"
LONGEST_CHINESE_WORD = 4  # characters


class WordPieces:
    def __init__(self, pieces: Sequence[str], *, cased: bool) -> None:
        """Raises KeyError if `pieces` has none for an unknown word."""
        self.pieces = pieces
        self.cased = cased
        self._ids = {piece: index for index, piece in enumerate(pieces)}
        self.unknown = self._ids[UNKNOWN]

    def chinese_words(self, characters: str) -> Iterator[str]:
        """From the left, each the longest that is a piece, or else one character."""
        start = 0
        while start < len(characters):
            end = start + LONGEST_CHINESE_WORD
            while end > start + 1 and characters[start:end] not in self._ids:
                end -= 1
            yield characters[start:end]
            start = end

    def cut(self, word: str) -> list[int]:
        """At least one id. The time is quadratic in the word's length."""
        if not self.cased:
            word = _ACCENT.sub("", unicodedata.normalize("NFD", word.lower()))
        if word in self._ids:
            return [self._ids[word]]
        ids = [each for part in _PART.findall(word) for each in self._cut_part(part)]
        return ids or [self.unknown]

    def _cut_part(self, part: str) -> list[int]:
        ids, start = [], 0
        while start < len(part):
            prefix = "##" if start else ""
            for end in range(len(part), start, -1):
                found = self._ids.get(prefix + part[start:end])
                if found is not None:
                    ids.append(found)
                    start = end
                    break
            else:
                return [self.unknown]
        return ids

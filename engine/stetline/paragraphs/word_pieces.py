"""BERT's WordPiece vocabulary: a word is cut into the longest pieces that the encoder knows."""

import unicodedata
from collections.abc import Sequence

import regex

# BERT reads each mark, and each Chinese character, as a word of its own.
_PART = regex.compile(r"[\p{P}\p{Han}]|[^\p{P}\p{Han}]+")
_ACCENT = regex.compile(r"\p{Mn}")


class WordPieces:
    def __init__(self, pieces: Sequence[str], *, cased: bool) -> None:
        """Raises KeyError if `pieces` is not a BERT vocabulary."""
        self.pieces = pieces
        self.cased = cased
        self._ids = {piece: index for index, piece in enumerate(pieces)}
        self.unknown = self._ids["[UNK]"]
        self.opening = self._ids["[CLS]"]
        self.separator = self._ids["[SEP]"]

    def cut(self, word: str) -> list[int]:
        """At least one id. The time is quadratic in the word's length."""
        if not self.cased:
            word = _ACCENT.sub("", unicodedata.normalize("NFD", word.lower()))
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

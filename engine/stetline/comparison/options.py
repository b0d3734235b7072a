"""The differences that a comparison can be told to overlook."""

from typing import NamedTuple


class Ignoring(NamedTuple):
    formatting: bool = False  # but for what can hide, reveal or re-read words
    case: bool = False
    white_space: bool = False  # spaces, tabs and breaks within a paragraph
    headers_and_footers: bool = False
    notes: bool = False
    moves: bool = False  # moved text is then deleted and inserted

    @property
    def names(self) -> list[str]:
        """What is ignored, in words."""
        return [field.replace("_", " ") for field in self._fields if getattr(self, field)]


NOTHING = Ignoring()

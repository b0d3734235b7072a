"""Defined terms: where each is defined, and where it is used."""

from dataclasses import dataclass
from enum import StrEnum

from stetline.sentences.split_document import Found


class Style(StrEnum):
    """How a definition is worded."""

    VERB = "verb"  # “Fee” means
    BRACKETS = "brackets"  # (the “Site”)
    IN_PASSING = "in passing"  # referred to as “Owner”
    ROW = "row"  # Trial Period | 60 days
    POINTER = "pointer"  # “Cap” has the meaning in Section 9.1
    GLOSS = "gloss"  # “Claim” does not include


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    name: str
    at: Found  # the name, without its quotation marks
    style: Style
    extent: tuple[Found, ...]  # the words that give the meaning, a stretch for each paragraph
    is_local: bool = False  # “In this clause, …”


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    name: str
    definitions: tuple[Definition, ...]  # in reading order, never empty
    uses: tuple[Found, ...]  # in reading order, in any inflection; a definition's name is no use

    @property
    def definition(self) -> Definition:
        """The one to show: a pointer or a gloss only where there is no other."""
        return min(self.definitions, key=lambda d: d.style in (Style.POINTER, Style.GLOSS))


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    term: Term
    at: Found

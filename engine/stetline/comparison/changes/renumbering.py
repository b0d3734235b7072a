"""What it means that a paragraph's automatic number or bullet differs."""

from enum import Enum, auto

import regex

from stetline.contract.languages.number_words import NUMBER_WORDS
from stetline.document.model import Paragraph
from stetline.numbering.grammar import is_bullet

RENUMBERING = "renumbering"  # the tag of a run of recounted clauses

TICKS = frozenset("☐☑☒□■▢✓✔✗✘")
_COUNT = regex.compile(
    rf"\d+|[〇一二三四五六七八九十百①-⑳]+|\b(?:(\p{{L}})\1*|[ivxlc]+|{'|'.join(NUMBER_WORDS)})\b",
    regex.IGNORECASE,
)


class NumberChange(Enum):
    RECOUNTED = auto()  # as when a clause is added above
    BULLET = auto()
    OTHER = auto()  # another level, wording or tick, which may change what the clause means


def number_change(old: Paragraph, new: Paragraph) -> NumberChange:
    if not old.number or not new.number or old.format.list_level != new.format.list_level:
        return NumberChange.OTHER
    if is_bullet(old.number) and is_bullet(new.number):
        ticked = not TICKS.isdisjoint(old.number + new.number)
        return NumberChange.OTHER if ticked else NumberChange.BULLET
    same_pattern = _COUNT.sub("#", old.number) == _COUNT.sub("#", new.number)
    return NumberChange.RECOUNTED if same_pattern else NumberChange.OTHER

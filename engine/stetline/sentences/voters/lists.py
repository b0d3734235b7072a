"""Clause numbers and bullets, the words that lead in to a list, and its items."""

from stetline.sentences.conditions import after, before, one_of
from stetline.sentences.features import (
    CAPITALISED,
    GERMAN,
    LETTER,
    LOWER_CASE,
    NUMBER,
    OPENER,
    OPENING_QUOTE,
    TOUCHES_NEXT,
    WORD,
    no_longer_than,
)
from stetline.sentences.layout import BLANK_LINE_FOLLOWS, LINE_END, LINE_START, PARAGRAPH_END
from stetline.sentences.markers import MARKER, OPENS_MARKER
from stetline.sentences.marks import DOT
from stetline.sentences.voters.lines import BARE_LINE_END, COLON, ITEM_END
from stetline.sentences.voting import Voter

_QUOTED_ITEM = OPENING_QUOTE & after(one_of("(")) & after(one_of(")"), 3)
_ITEM_NEXT = after(MARKER | _QUOTED_ITEM)
_LAST_OF_MARKER = MARKER & ~after(MARKER)
_SMALL_ITEM = _LAST_OF_MARKER & after(LOWER_CASE)
_SMALL_ITEM_NEXT = after(MARKER) & (
    after(_SMALL_ITEM) | after(_SMALL_ITEM, 2) | after(_SMALL_ITEM, 3)
)
_COLON_IN_LINE = COLON & ~LINE_END & ~PARAGRAPH_END & ~TOUCHES_NEXT

VOTERS = (
    Voter(
        "clause-number",
        "Clause number or bullet",
        "A clause number or a bullet labels what follows, and is part of no sentence.",
        MARKER,
    ),
    Voter(
        "lead-in",
        "Lead-in to a list",
        "A colon at the end of a line closes the words that introduce a list or a quotation.",
        LINE_END & COLON,
    ),
    Voter(
        "list-continues",
        "List continues",
        "Items that close with a semicolon, “and” or “or” are parts of one sentence.",
        LINE_END & ITEM_END,
    ),
    Voter(
        "next-item",
        "Next item follows",
        "The blank line only sets off the next item of the same list.",
        BLANK_LINE_FOLLOWS & ITEM_END & (_ITEM_NEXT | after(LOWER_CASE)),
    ),
    Voter(
        "item-completes",
        "Item completes the sentence",
        "The next item starts in lower case, so it carries on from these words.",
        BARE_LINE_END & ~COLON & (_SMALL_ITEM_NEXT | (after(_QUOTED_ITEM) & after(LOWER_CASE, 5))),
    ),
    Voter(
        "clause-opens-line",
        "Numbered clause follows",
        "The next line opens with a clause number and a capital, which begin something new.",
        BARE_LINE_END & after(MARKER) & ~_SMALL_ITEM_NEXT,
    ),
    Voter(
        "item-on-same-line",
        "Next item on the same line",
        "The next number of a list follows, as in “1. Rent 2. Tax”.",
        WORD & ~MARKER & after(OPENS_MARKER & ~LINE_START),
    ),
    Voter(
        "colon-before-item",
        "Colon before a numbered part",
        "A heading such as “Facts:” ends where its first lettered or numbered part begins.",
        _COLON_IN_LINE
        & after((LETTER & CAPITALISED) | (NUMBER & no_longer_than(1)))
        & after(DOT, 2)
        & after(OPENER, 3),
    ),
    Voter(
        "colon-in-german",
        "Colon before a new sentence",
        "German starts a whole sentence after a colon with a capital.",
        _COLON_IN_LINE & GERMAN & after(CAPITALISED) & (after(OPENER) | before(LOWER_CASE)),
    ),
)

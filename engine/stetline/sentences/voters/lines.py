"""Paragraph ends, line breaks, headings, and clause numbers."""

from stetline.sentences.conditions import after, before, one_of
from stetline.sentences.features import (
    CAPITALISED,
    JOINING_WORD,
    LOWER_CASE,
    NUMBER,
    TOUCHES_NEXT,
    listed,
)
from stetline.sentences.layout import (
    BLANK_LINE_FOLLOWS,
    ENDS_FULL_LINE,
    ENDS_HEADING,
    LINE_END,
    LINE_START,
    MARKER,
    PARAGRAPH_END,
)
from stetline.sentences.marks import STOP
from stetline.sentences.voting import Voter

_BARE_LINE_END = LINE_END & ~STOP & ~MARKER
_COLON = one_of(": ：") | (one_of("- — –") & before(one_of(":")))
_ITEM_END = one_of("; ；") | (one_of("and or et ou und oder y e o") & before(one_of("; ,")))
_UNFINISHED = (
    one_of(", ， 、 ( [ “ & § / - – ‑")
    | JOINING_WORD
    | (listed("number-words") & after(one_of("(")))
) & ~_COLON

VOTERS = (
    Voter(
        "paragraph-end",
        "End of the paragraph",
        "No sentence runs past the end of its paragraph, heading, list item or table cell.",
        PARAGRAPH_END,
    ),
    Voter(
        "clause-number",
        "Clause number or bullet",
        "A clause number or a bullet labels what follows, and is part of no sentence.",
        MARKER,
    ),
    Voter(
        "line-break",
        "Line break",
        "Headings, addresses and fields end at a line break, with no stop.",
        _BARE_LINE_END,
    ),
    Voter(
        "stop-at-line-end",
        "Stop at the end of a line",
        "The line ends here although there was room for more.",
        LINE_END & STOP & ~MARKER & ~ENDS_FULL_LINE,
    ),
    Voter(
        "blank-line",
        "Blank line follows",
        "A blank line parts one paragraph from the next.",
        BLANK_LINE_FOLLOWS,
    ),
    Voter(
        "heading",
        "Heading",
        "A short line with its main words capitalised is a heading.",
        ENDS_HEADING & _BARE_LINE_END & ~_UNFINISHED & ~_ITEM_END,
    ),
    Voter(
        "hard-wrap",
        "Wrapped line",
        "The line is as long as its neighbours, so it broke only for lack of room.",
        ENDS_FULL_LINE & ~STOP & ~after(MARKER),
    ),
    Voter(
        "line-unfinished",
        "Line is unfinished",
        "A line that ends in a comma or in a word such as “the” or “of” goes on.",
        _BARE_LINE_END & _UNFINISHED & ~_ITEM_END,
    ),
    Voter(
        "next-line-continues",
        "Next line continues",
        "The next line starts in lower case or with punctuation, so it carries on this one.",
        _BARE_LINE_END & after((LOWER_CASE | one_of(", ; . )")) & ~MARKER),
    ),
    Voter(
        "lead-in",
        "Lead-in to a list",
        "A colon at the end of a line closes the words that introduce a list or a quotation.",
        LINE_END & _COLON,
    ),
    Voter(
        "list-continues",
        "List continues",
        "Items that close with a semicolon, “and” or “or” are parts of one sentence.",
        LINE_END & _ITEM_END,
    ),
    Voter(
        "next-item",
        "Next item follows",
        "The blank line only sets off the next item of the same list.",
        BLANK_LINE_FOLLOWS & _ITEM_END & after(MARKER | LOWER_CASE),
    ),
    Voter(
        "field-next",
        "Field follows",
        "The next line is a field of its own, such as “Name:” or “Attention:”.",
        _BARE_LINE_END
        & after(CAPITALISED)
        & (after(_COLON, 2) | (after(CAPITALISED, 2) & after(_COLON, 3)))
        & ~after(LINE_END, 2)
        & ~after(LINE_END, 3),
    ),
    Voter(
        "page-mark",
        "Page mark",
        "A report’s page number, such as “*412”, stands by itself between sentences.",
        NUMBER
        & before(one_of("*") & TOUCHES_NEXT & (LINE_START | before(STOP)))
        & ~after(LOWER_CASE | NUMBER)
        & ~TOUCHES_NEXT,
    ),
)

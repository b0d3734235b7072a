"""Paragraph ends and line breaks: those that end something, and those of mere wrapping."""

from stetline.sentences.conditions import after, before, near, one_of
from stetline.sentences.features import (
    CAPITALISED,
    JOINING_WORD,
    LOWER_CASE,
    NUMBER,
    OPENER,
    OPENING_QUOTE,
    listed,
)
from stetline.sentences.layout import (
    BLANK_LINE_FOLLOWS,
    ENDS_FULL_LINE,
    ENDS_LONG_LINE,
    ENDS_PAGE_NUMBER,
    ENDS_SHORT_PARAGRAPH,
    LINE_END,
    OPENS_PAGE_NUMBER,
    PARAGRAPH_END,
)
from stetline.sentences.markers import MARKER
from stetline.sentences.marks import STOP
from stetline.sentences.voting import Voter

BARE_LINE_END = LINE_END & ~STOP & ~MARKER
COLON = one_of(": ：") | (one_of("- — –") & before(one_of(":")) & ~MARKER)
ITEM_END = one_of("; ；") | (one_of("and or et ou und oder y e o") & before(one_of("; ,")))
UNFINISHED = (
    one_of(", ， 、 ( [ “ & § / - – — ‑")
    | (JOINING_WORD & ~(CAPITALISED & before(listed("labels"))))
    | (listed("number-words") & after(one_of("(")))
) & ~COLON
_SMALL_START = after(LOWER_CASE) | (after(one_of("[")) & after(LOWER_CASE, 2))
_CONTINUES = (LOWER_CASE | one_of(", ; . )") | (OPENING_QUOTE & _SMALL_START)) & ~MARKER
_UNIT_OF_TIME = one_of("Day Days Hour Hours Week Weeks Month Months Year Years")
_COUNT = NUMBER | listed("number-words") | one_of(") a an each any next last one")
# “within five Business” and “Days”, however short the line.
_CUTS_A_PERIOD = CAPITALISED & before(_COUNT) & after(_UNIT_OF_TIME)
_COMPLETE = ~(UNFINISHED | ITEM_END | COLON | ENDS_PAGE_NUMBER | listed("verbs"))
_CARRIES_ON = MARKER | listed("verbs") | (JOINING_WORD & ~listed("openers"))
_CUT_BY_PAGE = (
    BARE_LINE_END
    & after(OPENS_PAGE_NUMBER)
    & (UNFINISHED | ITEM_END | (~COLON & near(after(ENDS_PAGE_NUMBER & after(LOWER_CASE), 2), 1)))
)
_BREAK_AT_PAGE_NUMBER = ENDS_PAGE_NUMBER & near(before(_CUT_BY_PAGE, 2), 1)

VOTERS = (
    Voter(
        "paragraph-end",
        "End of the paragraph",
        "No sentence runs past the end of its paragraph, heading, list item or table cell.",
        PARAGRAPH_END,
    ),
    Voter(
        "line-break",
        "Line break",
        "Headings, addresses and fields end at a line break, with no stop.",
        BARE_LINE_END,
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
        BLANK_LINE_FOLLOWS & ~MARKER,
    ),
    Voter(
        "hard-wrap",
        "Wrapped line",
        "The line is as long as its neighbours, so it broke only for lack of room.",
        ENDS_FULL_LINE & ~STOP & ~after(MARKER),
    ),
    Voter(
        "quotation-next",
        "Quotation follows",
        "The words run on, with no stop, into a quotation that is set apart.",
        BARE_LINE_END & (LOWER_CASE | one_of(",")) & after(OPENING_QUOTE) & ENDS_LONG_LINE,
    ),
    Voter(
        "long-line",
        "Line too long to be wrapped",
        "No page is this wide, so the writer ended the line here.",
        BARE_LINE_END & ENDS_LONG_LINE,
    ),
    Voter(
        "line-unfinished",
        "Line is unfinished",
        "A line that ends in a comma or in a word such as “the” or “of” goes on.",
        BARE_LINE_END & UNFINISHED & ~ITEM_END,
    ),
    Voter(
        "next-line-continues",
        "Next line continues",
        "The next line starts in lower case or with punctuation, so it carries on this one.",
        BARE_LINE_END & ~COLON & after(_CONTINUES),
    ),
    Voter(
        "period-cut",
        "Period cut in two",
        "The line breaks inside a period such as “five Business Days”.",
        BARE_LINE_END & ~BLANK_LINE_FOLLOWS & _CUTS_A_PERIOD,
    ),
    Voter(
        "verb-next",
        "Verb follows",
        "The next line starts with a verb such as “means”, whose subject is on this one.",
        BARE_LINE_END & ~COLON & after(LOWER_CASE & listed("verbs")),
    ),
    Voter(
        "short-paragraph",
        "Short paragraph",
        "A few words between blank lines stand alone, even if lower case follows.",
        BARE_LINE_END & ENDS_SHORT_PARAGRAPH & _COMPLETE & after(LOWER_CASE & ~_CARRIES_ON),
    ),
    Voter(
        "next-line-opens",
        "Next line opens a sentence",
        "The next line starts with a capitalised word such as “The” or “If”.",
        BARE_LINE_END & after(OPENER),
    ),
    Voter(
        "page-break",
        "Page break",
        "A page number interrupts the sentence, which goes on overleaf.",
        _CUT_BY_PAGE | _BREAK_AT_PAGE_NUMBER,
    ),
    Voter(
        "page-number",
        "Page or paragraph number",
        "A number on a line of its own belongs to no sentence round it.",
        ENDS_PAGE_NUMBER & ~_BREAK_AT_PAGE_NUMBER & ~after(_CONTINUES),
    ),
)

"""Dots that shorten a word."""

from stetline.sentences.conditions import Condition, after, before, one_of
from stetline.sentences.features import (
    AFTER_INNER_DOT,
    CAPITALISED,
    CAPITALS,
    LABEL,
    LETTER,
    LOWER_CASE,
    NO_VOWEL,
    NUMBER,
    OPENER,
    OPENING_BRACKET,
    ROMAN,
    TOUCHES_NEXT,
    TOUCHES_PREVIOUS,
    WORD,
    listed,
    no_longer_than,
)
from stetline.sentences.layout import MARKER, PARAGRAPH_END
from stetline.sentences.marks import DOT, DOUBLE_DOT
from stetline.sentences.voting import Voter


def _dot_after(condition: Condition) -> Condition:
    return _SHORTENING_DOT & before(condition)


_SHORTENING_DOT = DOT & ~DOUBLE_DOT & TOUCHES_PREVIOUS & ~MARKER
_SIGN = one_of("§ ¶ # & _")
_FIGURE = NUMBER | _SIGN | ROMAN | (CAPITALS & (LETTER | after(one_of("- /"))))
_FIGURE_FOLLOWS = after(_FIGURE) | (after(OPENING_BRACKET) & after(LETTER | ~WORD, 2))
# The “s” of “Buyer’s” and the “B” of “2210-B” are not words of their own.
_SUFFIX = TOUCHES_PREVIOUS & before(one_of("' ’ - ‑ / & °") & TOUCHES_PREVIOUS & ~before(DOT))
_COMPANY = listed("companies")
_TITLE = listed("titles")
_CONNECTIVE = listed("connectives")
_CITATION = listed("citations")
_GENERAL = listed("abbreviations") | (one_of("cent") & before(one_of("per")))
_NAMED = _COMPANY | _TITLE | _CONNECTIVE | _CITATION | _GENERAL
_LONE_LETTER = LETTER & ~AFTER_INNER_DOT & ~_SUFFIX & ~_NAMED
_SECOND_OF_TWO = before(one_of("and or to through")) & before(LETTER, 2) & before(LABEL, 3)

# French codes number their articles “L. 353-1”, “R. 12” and “D. 7”.
_CODE_ARTICLE = before(one_of("L R D")) & after(NUMBER)

LETTERED_PART = _dot_after(_LONE_LETTER & (before(LABEL) | _SECOND_OF_TWO)) & ~_CODE_ARTICLE
COMPANY = _dot_after(_COMPANY)
TITLE = _dot_after(_TITLE)
CONNECTIVE = _dot_after(_CONNECTIVE)
CITATION = _dot_after(_CITATION)
GENERAL = _dot_after(_GENERAL)
REFERENCE = _dot_after(listed("before-numbers") & ~(_SUFFIX & LETTER)) & (
    _FIGURE_FOLLOWS | after(LOWER_CASE)
)
INITIAL = _dot_after(_LONE_LETTER) & ~LETTERED_PART & ~REFERENCE
INITIALISM = _dot_after(
    AFTER_INNER_DOT & ~_NAMED & (LETTER | (no_longer_than(3) & before(no_longer_than(2), 2)))
)
_KNOWN = _dot_after(_NAMED) | REFERENCE | INITIAL | INITIALISM
_CLIPPED = CAPITALISED & ~CAPITALS & no_longer_than(4)
# “Supp. Br. 12”: short words with dots come in runs.
_IN_A_RUN = (
    after(WORD & ~OPENER & no_longer_than(5) & TOUCHES_NEXT) & after(_KNOWN, 2) & ~after(TITLE, 2)
) & ~after(INITIAL | REFERENCE | GENERAL | CONNECTIVE | TOUCHES_NEXT, 2)
_IN_A_JOURNAL = before(NUMBER, 2) & after(INITIAL, 2) & after(CITATION, 4)  # “9 Harv. L. Rev.”
PROBABLE = ~_KNOWN & (
    _dot_after(NO_VOWEL & ~_SUFFIX & ~AFTER_INNER_DOT)
    | (
        _dot_after(_CLIPPED)
        & (_IN_A_RUN | _IN_A_JOURNAL | after(_SIGN) | (before(_KNOWN, 2) & after(NUMBER)))
    )
)
ORDINAL = _dot_after(NUMBER & no_longer_than(2)) & (
    after(listed("after-ordinals"))
    | (before(one_of("am im vom zum zur der die das des dem den beim"), 2) & ~after(OPENER))
)
MAY_END = (COMPANY | CITATION | GENERAL | INITIAL | INITIALISM | PROBABLE) & ~REFERENCE
ABBREVIATION = _KNOWN | PROBABLE | ORDINAL

VOTERS = (
    Voter(
        "title-before-name",
        "Title before a name",
        "A title such as “Mr.” is followed by a name, not by a new sentence.",
        TITLE & ~after(OPENER) & ~PARAGRAPH_END,
    ),
    Voter(
        "connective",
        "Linking abbreviation",
        "An abbreviation such as “e.g.”, “cf.” or “v.” leads on to what follows it.",
        CONNECTIVE,
    ),
    Voter(
        "reference-before-number",
        "Abbreviation before a number",
        "“No.”, “Art.”, “para.” or a month belongs with the number that follows it.",
        REFERENCE,
    ),
    Voter(
        "company-suffix",
        "Company suffix",
        "“Inc.” or “Ltd.” has a dot of its own, which may also end the sentence.",
        COMPANY,
    ),
    Voter(
        "citation",
        "Part of a citation",
        "Courts, reports and states are shortened in citations, as in “F. Supp.” and “Cir.”.",
        CITATION,
    ),
    Voter(
        "known-abbreviation",
        "Known abbreviation",
        "An abbreviation such as “etc.” or “p.m.” has a dot that may also end the sentence.",
        GENERAL,
    ),
    Voter(
        "initial",
        "Initial",
        "A single letter with a dot is usually an initial, as in “Helen R. Marsh”.",
        INITIAL,
    ),
    Voter(
        "initialism",
        "Letters with dots",
        "Letters with dots, such as “U.S.”, end in a dot that may also end the sentence.",
        INITIALISM,
    ),
    Voter(
        "probable-abbreviation",
        "Looks shortened",
        "A short word with no vowel, or among other abbreviations, is probably one too.",
        PROBABLE,
    ),
    Voter(
        "ordinal",
        "Ordinal number",
        "German writes “3. März” or “der 2. Teil” with a dot for “3rd” and “2nd”.",
        ORDINAL,
    ),
    Voter(
        "lettered-part",
        "Lettered exhibit or class",
        "In “Exhibit A.” the letter names the exhibit and is no initial.",
        LETTERED_PART,
    ),
)

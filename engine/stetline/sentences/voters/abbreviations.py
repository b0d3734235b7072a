"""Dots that shorten a word."""

from stetline.sentences.conditions import Condition, after, before, matching, one_of
from stetline.sentences.features import (
    AFTER_INNER_DOT,
    CAPITALISED,
    CAPITALS,
    GERMAN,
    LABEL,
    LETTER,
    LOWER_CASE,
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
from stetline.sentences.layout import PARAGRAPH_END
from stetline.sentences.learning import LEARNED
from stetline.sentences.markers import MARKER
from stetline.sentences.marks import DOT, DOUBLE_DOT
from stetline.sentences.voting import Voter


def _dot_after(condition: Condition) -> Condition:
    return _SHORTENING_DOT & before(condition)


_SHORTENING_DOT = DOT & ~DOUBLE_DOT & TOUCHES_PREVIOUS & ~MARKER
_SIGN = one_of("§ ¶ # & _")
_SERIAL = matching(r"\D+\d.*", CAPITALS & before(DOT))  # “EM11762”
_FIGURE = NUMBER | _SIGN | ROMAN | _SERIAL | (CAPITALS & (LETTER | after(one_of("- /"))))
_FIGURE_FOLLOWS = after(_FIGURE) | (
    after(OPENING_BRACKET) & (after(LETTER | ROMAN | ~WORD, 2) | before(one_of("No NO Nr")))
)
# The “s” of “Buyer’s” and the “B” of “2210-B” are not words of their own.
_SUFFIX = TOUCHES_PREVIOUS & before(one_of("' ’ - ‑ / & °") & TOUCHES_PREVIOUS & ~before(DOT))
_COMPANY = listed("companies")
# Portuguese writes “Dr(a).” for a doctor of either sex.
_EITHER_SEX = one_of(")") & before(one_of("a")) & before(listed("titles") | one_of("Sr"), 3)
_TITLE = listed("titles") | _EITHER_SEX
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
_DATE_THEN_PRONOUN = before(one_of("Jan Feb Mar Apr Aug Sep Sept Oct Nov Dec")) & after(one_of("I"))
_NUMERO = one_of("°") & before(one_of("N n"))
_NUMBER_OF = one_of("No Nos NO NOS") & after(DOT) & after(_FIGURE, 2)
_REGISTER = listed("registers") & ~LOWER_CASE
# The rest of “Prov. Appl. Ser. No. 12/345”.
_REGISTER_NUMBER = _REGISTER & after(_NUMBER_OF | (_REGISTER & after(_NUMBER_OF, 2)), 2)
_STREET = matching(r"\w{3,}str", CAPITALISED & after(DOT) & after(NUMBER, 2))  # “Hafenstr. 12”
REFERENCE = (
    _dot_after((listed("before-numbers") & ~(_SUFFIX & LETTER)) | _NUMERO | _STREET)
    & ((_FIGURE_FOLLOWS & ~_DATE_THEN_PRONOUN) | after(LOWER_CASE))
) | (_dot_after(_REGISTER) & after(_NUMBER_OF | _REGISTER_NUMBER))
INITIAL = _dot_after(_LONE_LETTER) & ~LETTERED_PART & ~REFERENCE
INITIALISM = _dot_after(
    AFTER_INNER_DOT & ~_NAMED & (LETTER | (no_longer_than(3) & before(no_longer_than(2), 2)))
)
_LISTED = _dot_after(_NAMED) | REFERENCE | INITIAL | INITIALISM

# Many reporters are named by ordinary words, so they count only among a citation's other parts.
_REPORTER_DOT = _dot_after(listed("reporters"))
_SHORTENED = _LISTED | _REPORTER_DOT
_AFTER_VOLUME = before(NUMBER, 2) | before(_SHORTENED | one_of("&"), 2)
_IN_A_RUN = (
    after(WORD & ~OPENER & TOUCHES_NEXT)
    & after(_SHORTENED & ~(TITLE & ~CITATION) & ~GENERAL & ~CONNECTIVE & ~REFERENCE, 2)
    & ~after(INITIAL & after(CAPITALISED & ~TOUCHES_NEXT), 2)
)
REPORTER = (
    _REPORTER_DOT
    & ~_LISTED
    & (
        (_AFTER_VOLUME & (after(NUMBER | ROMAN | LOWER_CASE | OPENING_BRACKET) | _IN_A_RUN))
        | (_IN_A_RUN & (after(NUMBER, 3) | after(_SHORTENED, 4)))
        | (before(OPENING_BRACKET, 2) & after(NUMBER))
        | after(_SIGN | one_of("v Code"))
        | (after(NUMBER) & before(_SHORTENED, 3))
    )
)
LEARNED_HERE = _dot_after(LEARNED) & ~_LISTED & ~REPORTER
_KNOWN = _LISTED | REPORTER | LEARNED_HERE
_NO_VOWEL = matching(
    "[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]{1,4}",
    WORD & no_longer_than(5) & after(_SHORTENING_DOT & ~_KNOWN),
)
_CLIPPED = CAPITALISED & ~CAPITALS & no_longer_than(5)
PROBABLE = ~_KNOWN & (
    _dot_after(_NO_VOWEL & ~_SUFFIX & ~AFTER_INNER_DOT)
    | (_dot_after(_CLIPPED) & (after(_SIGN) | (before(_KNOWN, 2) & after(NUMBER))))
)
_GERMAN_ARTICLE = one_of("am im vom zum zur der die das des dem den beim seit ab bis")
_COUNTED = _dot_after(NUMBER & no_longer_than(2))
ORDINAL = (_COUNTED & after(listed("after-ordinals"))) | (
    GERMAN
    & _dot_after(NUMBER)
    & ~after(OPENER)
    & (
        after(LOWER_CASE | one_of("- – /") | listed("months"))
        | (_COUNTED & before(_GERMAN_ARTICLE, 2))
        | (_COUNTED & before(one_of("und oder"), 2) & before(_COUNTED, 3))
    )
)
MAY_END = (
    COMPANY | CITATION | GENERAL | INITIAL | INITIALISM | REPORTER | LEARNED_HERE | PROBABLE
) & ~REFERENCE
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
        CITATION & ~REFERENCE,
    ),
    Voter(
        "reporter",
        "Law report or journal",
        "The word shortens a law report, a journal or a party, and stands inside a citation.",
        REPORTER,
    ),
    Voter(
        "learned-abbreviation",
        "Abbreviation of this document",
        "This document always gives the word a dot, and often goes straight on after it.",
        LEARNED_HERE,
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

"""Whether what follows a stop reads like the start of a sentence."""

from stetline.sentences.conditions import after, before, one_of
from stetline.sentences.features import (
    CAPITALISED,
    CAPITALS,
    LABEL,
    LOWER_CASE,
    NUMBER,
    OPENER,
    OPENING_BRACKET,
    OPENING_QUOTE,
    ROMAN,
    SMALL_ROMAN,
    TOUCHES_PREVIOUS,
    WIDE_GAP_FOLLOWS,
    listed,
)
from stetline.sentences.layout import LINE_END, LINE_START, PARAGRAPH_END
from stetline.sentences.markers import MARKER
from stetline.sentences.marks import BRACKETED, DOT, ELLIPSIS, QUESTION, QUOTED, STOP
from stetline.sentences.voters.abbreviations import (
    ABBREVIATION,
    COMPANY,
    GENERAL,
    INITIAL,
    INITIALISM,
    MAY_END,
)
from stetline.sentences.voters.stops import INNER, POSSIBLE_END
from stetline.sentences.voting import Voter

_END = POSSIBLE_END & ~INNER & ~PARAGRAPH_END
_CAPITAL_NEXT = after(CAPITALISED) | (after(OPENING_QUOTE) & after(CAPITALISED, 2))
# In “ACME, INC. AND ITS AFFILIATES” every word has a capital, so only the surest openers count.
_SHOUTED = MAY_END & after(CAPITALS & ~one_of("A I THE THIS EACH NO NEITHER IF YOU WE IT"))
# “I” has its capital wherever it stands, so after a pause it shows nothing.
_PAUSE = ELLIPSIS & after(one_of("I"))
_OPENER_NEXT = (after(OPENER) & ~_SHOUTED & ~_PAUSE) | (after(OPENING_QUOTE) & after(OPENER, 2))
_VERB = listed("verbs")
# A name of one word only: “Birch Inc. Share Plan shall” is as likely as a new subject of two.
_SUBJECT_NEXT = (after(CAPITALISED) & after(_VERB, 2)) | (
    after(OPENING_QUOTE) & after(CAPITALISED, 2) & (after(_VERB, 4) | after(_VERB, 5))
)
# “Washington, D.C.” closes an address, where “the U.S.” may go on to “Government shall”.
_PLACE = INITIALISM & (before(one_of(","), 4) | before(one_of(","), 6))
_IN_SMALL_LETTERS = INITIALISM & before(LOWER_CASE)  # “p.a.” begins no name
_SUBJECT = (COMPANY | GENERAL | _PLACE | _IN_SMALL_LETTERS) & ~_OPENER_NEXT & _SUBJECT_NEXT
_SELF_CONTAINED = DOT & before(one_of("etc Id id Ibid ibid seq usw"))
_SHORTENED = MAY_END & ~QUOTED & ~BRACKETED
_SETS_OFF = WIDE_GAP_FOLLOWS & LOWER_CASE & ~LINE_END

VOTERS = (
    Voter(
        "capital-next",
        "Capital follows",
        "The next word has a capital, as a sentence’s first word does.",
        _END & _CAPITAL_NEXT,
    ),
    Voter(
        "lower-case-next",
        "Lower case follows",
        "The next word has no capital. That alone may be a slip, so it is one vote among several.",
        _END & ~QUESTION & after(LOWER_CASE & ~MARKER),
    ),
    Voter(
        "shortened-word-runs-on",
        "Sentence runs on",
        "After an abbreviation, lower case shows that the dot only shortened the word.",
        _END & MAY_END & after(LOWER_CASE & ~MARKER),
    ),
    Voter(
        "opening-word-next",
        "Opening word follows",
        "A capitalised word such as “The”, “Each” or “If” starts a sentence, not a name.",
        _END & _OPENER_NEXT,
    ),
    Voter(
        "subject-next",
        "New subject follows",
        "A name and a verb follow, as in “Tenant shall”, which is how a sentence starts.",
        _END & _SUBJECT,
    ),
    Voter(
        "name-continues",
        "Name continues",
        "After an abbreviation a capital often continues the name, as in “U.S. Dollars”.",
        _END & _SHORTENED & _CAPITAL_NEXT & ~_OPENER_NEXT & ~_SELF_CONTAINED & ~_SUBJECT,
    ),
    Voter(
        "detail-next",
        "Number or bracket follows",
        "What follows completes the abbreviation, as in “U.S.C. § 78” or “Ltd. (the Seller)”.",
        _END & MAY_END & ~_CAPITAL_NEXT & ~after(LOWER_CASE | MARKER) & ~(QUOTED & after(NUMBER)),
    ),
    Voter(
        "second-initial",
        "Run of initials",
        "Another initial stands next to this one, as in “T. J. Marsh”.",
        _END & INITIAL & after(INITIAL, 2),
    ),
    Voter(
        "aside-next",
        "Aside follows",
        "A bracket that opens in lower case adds to the sentence, as in “(emphasis added)”.",
        _END
        & ~ABBREVIATION
        & after(OPENING_BRACKET & ~MARKER)
        & after(LOWER_CASE & ~after(one_of(") ]")), 2),
    ),
    Voter(
        "question-runs-on",
        "Mark in a name",
        "Lower case after a name such as “Yahoo!” shows that the mark belongs to the name.",
        _END & QUESTION & after(LOWER_CASE) & before(CAPITALISED),
    ),
    Voter(
        "source-next",
        "Source follows",
        "A bracket such as “(Emphasis added.)” or “(Rn. 14)” is a remark of its own.",
        _END & ~ABBREVIATION & after(OPENING_BRACKET & ~MARKER) & after(CAPITALISED, 2),
    ),
    Voter(
        "citation-next",
        "Citation follows",
        "A volume and a report, as in “41 Stat. 1359”, open a citation, which stands by itself.",
        _END
        & (~ABBREVIATION | QUOTED | BRACKETED)
        & after(NUMBER & ~MARKER)
        & after(CAPITALISED, 2)
        & after(DOT & TOUCHES_PREVIOUS, 3),
    ),
    Voter(
        "gap-follows",
        "Wide gap follows",
        "A tab or a run of spaces sets what follows apart.",
        _END & WIDE_GAP_FOLLOWS & ~LINE_END & after(CAPITALISED),
    ),
    Voter(
        "clause-number-next",
        "Numbered clause follows",
        "A clause number or a bullet after a stop begins something new.",
        _END & after(MARKER),
    ),
    Voter(
        "numbered-heading",
        "Number of a heading",
        "In “Section 4. Payment.” the first dot closes the number, which stays with its heading.",
        _END
        & DOT
        & ~LINE_END
        & before(NUMBER | ROMAN)
        & before((LABEL | one_of("§")) & LINE_START & ~before(LINE_END & LOWER_CASE), 2)
        & after(CAPITALISED & ~OPENER)
        & after(CAPITALISED | STOP | LINE_START | one_of("; , / - & of and to for"), 2),
    ),
    Voter(
        "item-number",
        "Number of an item",
        "The dot closes an item’s number, as in a quoted “4.” or “ii.”, and the item follows.",
        _END
        & DOT
        & ~LINE_END
        & (
            (before(NUMBER | ROMAN) & before(OPENING_QUOTE & LINE_START, 2))
            | (before(SMALL_ROMAN) & before(_SETS_OFF, 2) & after(CAPITALISED))
        ),
    ),
)

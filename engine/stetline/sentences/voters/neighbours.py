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
    listed,
)
from stetline.sentences.layout import LINE_END, LINE_START, MARKER, PARAGRAPH_END
from stetline.sentences.marks import BRACKETED, DOT, QUESTION, QUOTED, STOP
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
_OPENER_NEXT = (after(OPENER) & ~_SHOUTED) | (after(OPENING_QUOTE) & after(OPENER, 2))
_VERB = listed("verbs")
# A name of one word only: “Birch Inc. Share Plan shall” is as likely as a new subject of two.
_SUBJECT_NEXT = (after(CAPITALISED) & after(_VERB, 2)) | (
    after(OPENING_QUOTE) & after(CAPITALISED, 2) & (after(_VERB, 4) | after(_VERB, 5))
)
# “Washington, D.C.” closes an address, where “the U.S.” may go on to “Government shall”.
_PLACE = INITIALISM & (before(one_of(","), 4) | before(one_of(","), 6))
_SUBJECT = (COMPANY | GENERAL | _PLACE) & ~_OPENER_NEXT & _SUBJECT_NEXT
_SELF_CONTAINED = DOT & before(one_of("etc Id id Ibid ibid seq usw ff"))
_SHORTENED = MAY_END & ~QUOTED & ~BRACKETED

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
        _END & after(LOWER_CASE & ~MARKER),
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
        "Question runs on",
        "Lower case after “?” or “!” shows that the mark belongs to a name or a quotation.",
        _END & QUESTION & after(LOWER_CASE),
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
        & after(CAPITALISED | STOP | one_of("; , of and to for"), 2),
    ),
)

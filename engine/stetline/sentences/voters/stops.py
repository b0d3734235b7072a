"""The voters that judge a stop by the kind of mark that it is."""

import re

from stetline.sentences.conditions import (
    ALWAYS,
    Condition,
    Evidence,
    after,
    at_tokens,
    before,
    one_of,
)
from stetline.sentences.features import (
    CAPITALISED,
    JOINING_WORD,
    LOWER_CASE,
    NUMBER,
    OPENER,
    OPENING_BRACKET,
    TOUCHES_NEXT,
    TOUCHES_PREVIOUS,
    WORD,
    no_longer_than,
)
from stetline.sentences.layout import LINE_END, LINE_START, PARAGRAPH_END
from stetline.sentences.markers import MARKER
from stetline.sentences.marks import (
    BRACKETED,
    DOT,
    DOUBLE_DOT,
    EASTERN_STOP,
    ELLIPSIS,
    ELLIPSIS_WITH_STOP,
    FOOTNOTED,
    LEADER,
    QUESTION,
    QUOTED,
    STOP,
)
from stetline.sentences.voters.abbreviations import ABBREVIATION
from stetline.sentences.voting import Voter

FIRST_OF_FOUR = DOT & ~DOUBLE_DOT & after(ELLIPSIS & ~LEADER) & ~LINE_END & ~MARKER
_LAST_OF_FOUR = before(FIRST_OF_FOUR)
POSSIBLE_END = STOP & ~MARKER & ~FIRST_OF_FOUR
_CLOSED = QUOTED | BRACKETED | FOOTNOTED
_SPACE_MISSING = (
    DOT
    & TOUCHES_NEXT
    & ~ABBREVIATION
    & before((WORD & ~no_longer_than(2)) | one_of(")"))
    & after(OPENER & ~no_longer_than(1) & ~TOUCHES_NEXT)
)
_DECIMAL = DOT & TOUCHES_NEXT & after(NUMBER) & ~_CLOSED & ~before(WORD)
INNER = (
    POSSIBLE_END
    & TOUCHES_NEXT
    & ~EASTERN_STOP
    & ~_SPACE_MISSING
    & ~((_CLOSED | QUESTION) & after(OPENER | one_of("*")))
    & ~(_LAST_OF_FOUR & after(CAPITALISED | OPENING_BRACKET))
)
_RESUMES = after(LOWER_CASE | one_of(", ;"), 2) & ~after(PARAGRAPH_END | LINE_END)
_PUNCTUATION_FOLLOWS = after(one_of(", ; : ) ] ， 、") | (STOP & TOUCHES_PREVIOUS))
# Full-width brackets, perhaps with others inside: “（以下「甲」という。）”.
_ASIDE = re.compile(r"（(?:[^（）\u2029]|（[^（）\u2029]{0,80}）){1,400}）")
_OPENS_ASIDE = one_of("（") & ~before(STOP) & ~LINE_START
# “「支払う。遅延しない。」”. What is never closed, as in a slip or a long speech, is left alone.
_QUOTATION = re.compile(
    r"「(?:[^「」\u2029]|「[^「」\u2029]{0,80}」){1,1000}」|『[^『』\u2029]{1,1000}』"
    r"|｢[^｢｣\u2029]{1,1000}｣|“[一-鿿][^“”\u2029]{1,1000}”"
)
_PARTICLE = one_of("と っ を の が に")


def _within(opening: Condition, whole: re.Pattern[str]) -> Condition:
    def find(evidence: Evidence) -> list[int]:
        starts = evidence.starts[opening.places(evidence)].tolist()
        spans = [found.span() for start in starts if (found := whole.match(evidence.text, start))]
        return [token for span in spans for token in range(*evidence.starts.searchsorted(span))]

    return at_tokens(find)


_GOES_ON = _within(_OPENS_ASIDE, _ASIDE) | (_CLOSED & after(_PARTICLE))
_OPENS_QUOTATION = one_of("「 『 ｢ “")
_IN_QUOTATION = _within(_OPENS_QUOTATION, _QUOTATION)
_CLOSES_QUOTATION = QUOTED & ~after(_IN_QUOTATION & ~_OPENS_QUOTATION)


VOTERS = (
    Voter(
        "default",
        "Starting point",
        "Most words and marks lie inside a sentence, so an end needs evidence.",
        ALWAYS,
    ),
    Voter(
        "stop",
        "Could end a sentence",
        "Sentences end at marks like this one.",
        POSSIBLE_END,
    ),
    Voter(
        "full-stop",
        "Plain full stop",
        "What comes before the dot is no abbreviation, so the dot is a full stop.",
        DOT & POSSIBLE_END & ~ABBREVIATION & ~INNER,
    ),
    Voter(
        "question-or-exclamation",
        "Question or exclamation mark",
        "A question mark or an exclamation mark usually ends its sentence.",
        QUESTION & ~INNER,
    ),
    Voter(
        "eastern-stop",
        "Full stop of another script",
        "A stop such as the Chinese and Japanese “。” ends a sentence, with no space after it.",
        EASTERN_STOP & ~(one_of("．") & before(NUMBER)),
    ),
    Voter(
        "eastern-aside",
        "Stop within an aside",
        "This stop ends only a bracket or a quotation, and the sentence round it goes on.",
        ~LINE_END & ((EASTERN_STOP & _GOES_ON) | (STOP & _IN_QUOTATION & ~_CLOSES_QUOTATION)),
    ),
    Voter(
        "full-width-number",
        "Dot in a number",
        "A full-width dot after a figure is part of the number.",
        one_of("．") & before(NUMBER),
    ),
    Voter(
        "decimal-point",
        "Decimal point",
        "A dot directly before figures is part of the number, as in “.5%”.",
        _DECIMAL & ~MARKER,
    ),
    Voter(
        "no-space-after",
        "No space after it",
        "A mark with no space after it joins the parts of a web address, a name or “U.S.C.”.",
        INNER & ~_DECIMAL & ~_PUNCTUATION_FOLLOWS,
    ),
    Voter(
        "punctuation-follows",
        "More punctuation follows",
        "No sentence begins with a comma, a semicolon or a second stop.",
        POSSIBLE_END & _PUNCTUATION_FOLLOWS & ~LINE_END,
    ),
    Voter(
        "ellipsis",
        "Ellipsis",
        "Three dots mark words left out, most often within a sentence.",
        ELLIPSIS & ~LEADER & ~_LAST_OF_FOUR,
    ),
    Voter(
        "four-dots",
        "Ellipsis and full stop",
        "Of four dots, three mark words left out and one is a full stop.",
        (_LAST_OF_FOUR | ELLIPSIS_WITH_STOP) & ~after(LOWER_CASE),
    ),
    Voter(
        "stop-before-ellipsis",
        "Full stop before an ellipsis",
        "The first of four dots is the full stop. The rest mark words left out after it.",
        FIRST_OF_FOUR & TOUCHES_PREVIOUS & ~_RESUMES & ~after(PARAGRAPH_END),
    ),
    Voter(
        "two-dots",
        "Two dots",
        "Two dots before lower case are a pause, not a full stop.",
        DOUBLE_DOT & after(LOWER_CASE),
    ),
    Voter(
        "stray-dot",
        "Stray dot",
        "Lower case follows, and a word such as “under” or “and” ties the two sides together.",
        DOT
        & POSSIBLE_END
        & ~ABBREVIATION
        & ~INNER
        & after(LOWER_CASE & ~MARKER)
        & (before(JOINING_WORD & LOWER_CASE) | after(one_of("and or of v"))),
    ),
    Voter(
        "broken-number",
        "Space in a number",
        "A space has slipped into a number, as in “0. 05%”.",
        DOT & before(NUMBER & no_longer_than(2)) & after(NUMBER & ~MARKER & after(one_of("% ("))),
    ),
    Voter(
        "dotted-line",
        "Dotted line",
        "A row of dots leads to a page number or leaves room to write.",
        LEADER & ~LINE_END & ~PARAGRAPH_END,
    ),
    Voter(
        "closing-mark",
        "Closing quotation mark or bracket",
        "The stop lies inside a quotation or bracket, whose closing mark stays with the sentence.",
        (QUOTED | BRACKETED) & ~after(LOWER_CASE),
    ),
    Voter(
        "quotation-runs-on",
        "Sentence runs on",
        "Lower case after a closing mark shows that the stop ended only the quotation or aside.",
        (QUOTED | BRACKETED) & after(LOWER_CASE),
    ),
    Voter(
        "footnote-mark",
        "Footnote mark",
        "A footnote mark after a stop belongs to the sentence before it.",
        FOOTNOTED,
    ),
    Voter(
        "mark-in-brackets",
        "Mark in brackets",
        "“(?)” and “[...]” are asides within a sentence.",
        BRACKETED & TOUCHES_PREVIOUS & before(OPENING_BRACKET) & ~(DOT & after(CAPITALISED)),
    ),
)

"""Headings, labels, fields and other words that stand by themselves with no stop."""

from stetline.numbering.grammar import LINE_BREAKS, SPACE
from stetline.sentences.conditions import after, before, near, one_of, reading
from stetline.sentences.features import (
    AFTER_INNER_DOT,
    CAPITALISED,
    CAPITALS,
    LETTER,
    LOWER_CASE,
    NUMBER,
    OPENER,
    ROMAN,
    TOUCHES_NEXT,
    WIDE_GAP_FOLLOWS,
    WORD,
    listed,
    no_longer_than,
)
from stetline.sentences.layout import (
    BLANK_LINE_FOLLOWS,
    ENDS_HEADING,
    LINE_END,
    LINE_START,
    PARAGRAPH_END,
    opens_line_ending_in,
)
from stetline.sentences.markers import MARKER
from stetline.sentences.marks import DOT, STOP
from stetline.sentences.voters.abbreviations import ABBREVIATION, MAY_END, REFERENCE
from stetline.sentences.voters.lines import BARE_LINE_END, COLON, ITEM_END, UNFINISHED
from stetline.sentences.voting import Voter

_MID_LINE = ~LINE_END & ~PARAGRAPH_END & ~MARKER
_DIVISION = LINE_START & CAPITALISED & listed("divisions")
_NUMBERED_DIVISION = (_DIVISION & after(NUMBER | ROMAN | CAPITALISED | DOT | one_of("-"))) | (
    LINE_START & one_of("§") & after(NUMBER)
)
_PART = (
    LINE_START
    & one_of("CAPO Capo TITOLO Titolo SEZIONE Sezione")
    & after(NUMBER | ROMAN | CAPITALISED)
    & after(LINE_END)
)
_CAPITAL = rf"(?= {SPACE}* [A-ZÀ-Þ] | {SPACE}* [{LINE_BREAKS}] )"
_ORDINAL_LABEL = rf"""(?:
    (?: § | Art\. ) {SPACE}? \d{{1,4}} [º°o] (?: {SPACE} [-–] )?
  | Art\. {SPACE}? \d{{1,4}} (?: -[A-Z] )? {SPACE} [-–]
  | \d{{1,3}} (?: \.[º°ªa] | [ºª]\.? ) [-)]?
  | (?: \d{{1,3}} | [A-ZÀ-Þ]\w{{0,12}} ) \. {SPACE}? -
  | [IVX]{{1,5}} -
) {_CAPITAL}"""
_MAY_OPEN_LABEL = (
    (LINE_START | (NUMBER & before(DOT & ~TOUCHES_NEXT)))
    & (NUMBER | one_of("§") | (CAPITALISED & after(DOT | one_of("-"))))
    & (LINE_START | after(DOT))
)
_NOTE_LABEL = rf"""(?:
    [\[(] [*†‡]{{1,3}} \d? [\])]
  | \[ \x20? (?: (?:Footnote|Note|FN) \x20? )? \d{{1,3}} (?: [,-] \x20? \d{{1,3}} )* \x20? \]
) (?= {SPACE}+ [A-Z“"] )"""
_REMARK = r"\( [^()]{4,60} (?<![.?!]) \) (?= \x20+ [(A-Z] )"
_FIELD = CAPITALISED & (after(COLON) | (after(CAPITALISED & ~LINE_START) & after(COLON, 2)))
_SHOUTED_FIELD = CAPITALS & ~no_longer_than(5) & ~TOUCHES_NEXT & after(COLON)
_STAR = one_of("*")
_PAGE_MARK = NUMBER & before(_STAR & TOUCHES_NEXT)
_OPENS_PAGE_MARK = after(_PAGE_MARK) & (LINE_START | before(STOP & ~MAY_END))
_COLUMN_RULE = one_of(")") & before(WIDE_GAP_FOLLOWS) & (WIDE_GAP_FOLLOWS | LINE_END)
_BLANK = one_of("_") & before(one_of("_")) & before(one_of("_"), 2)
_WEB_ADDRESS = r"(?: https?:// | www\. ) \S{1,300} (?<=[\w/]) (?=\s)"
_MAIL_ADDRESS = r"@ [\w.-]{1,100} (?<=\w) >? (?=\s)"
_ENDS_ADDRESS = reading(_WEB_ADDRESS, one_of("http https www") & ~AFTER_INNER_DOT) | reading(
    _MAIL_ADDRESS, one_of("@")
)
_TIME_STAMP = r"/\d{2,4} \x20 \d\d?:\d\d (?::\d\d)? (?:\x20[AP]M)? (?=\s)"
_GREETING = rf"[^{LINE_BREAKS}]{{0,50}} , (?= {SPACE}* [{LINE_BREAKS}] )"
_CLOSING_WORD = (
    one_of("Regards Sincerely")
    | (one_of("regards wishes") & before(one_of("Best Kind Kindest Warm Warmest")))
    | (one_of("sincerely faithfully truly") & before(one_of("Yours")))
    | (one_of("Thanks Cheers yours submitted") & after(LINE_END) & near(LINE_START, 2))
    | (one_of("regards") & after(BLANK_LINE_FOLLOWS))
)
_CLOSE = one_of(",") & before(_CLOSING_WORD) & (LINE_END | ~after(OPENER))
_TIME_ZONE = one_of("Eastern Central Mountain Pacific New London EST ET PST PT CET GMT UTC AM PM")

VOTERS = (
    Voter(
        "heading",
        "Heading",
        "A short line with its main words capitalised is a heading.",
        ENDS_HEADING & BARE_LINE_END & ~UNFINISHED & ~ITEM_END,
    ),
    Voter(
        "division-next",
        "New article follows",
        "The next line opens an article, a section or a chapter.",
        LINE_END & ~MARKER & ~UNFINISHED & ~REFERENCE & after(_NUMBERED_DIVISION),
    ),
    Voter(
        "title-of-part",
        "Title of a part follows",
        "In Italian codes a part’s number and its title, on the next line, are one heading.",
        BARE_LINE_END & before(_PART) & after(~_NUMBERED_DIVISION & opens_line_ending_in(WORD)),
    ),
    Voter(
        "ordinal-label",
        "Label of a provision",
        "A label such as “§ 1º”, “1.º” or “PRIMERO.-” heads its provision.",
        reading(_ORDINAL_LABEL, _MAY_OPEN_LABEL) & ~MARKER,
    ),
    Voter(
        "note-label",
        "Label of a note",
        "A mark such as “[3]” or “[*]” at the start of a line heads a footnote.",
        reading(_NOTE_LABEL, LINE_START & one_of("[ (") & ~MARKER),
    ),
    Voter(
        "loose-number",
        "Footnote or page number",
        "A small number between a full stop and an opening word belongs to neither sentence.",
        NUMBER
        & no_longer_than(2)
        & before(STOP & ~ABBREVIATION & ~LINE_END & ~TOUCHES_NEXT)
        & _MID_LINE
        & (after(OPENER & ~LETTER) | WIDE_GAP_FOLLOWS),
    ),
    Voter(
        "remark",
        "Remark in brackets",
        "A bracket that opens after a full stop holds a remark of its own, which closes here.",
        reading(_REMARK, one_of("(") & before(STOP & ~ABBREVIATION) & after(CAPITALISED) & ~MARKER),
    ),
    Voter(
        "page-mark",
        "Page mark",
        "A report’s page number, such as “*412”, stands by itself between sentences.",
        _PAGE_MARK
        & (before(_OPENS_PAGE_MARK) | (before(_OPENS_PAGE_MARK, 3) & before(_PAGE_MARK, 2)))
        & ~after(LOWER_CASE)
        & ~TOUCHES_NEXT,
    ),
    Voter(
        "asterisks",
        "Three asterisks",
        "Between sentences, “* * *” stands for whole sentences left out.",
        _STAR
        & before(_STAR)
        & before(_STAR & before(STOP), 2)
        & _MID_LINE
        & after(CAPITALISED | one_of("[")),
    ),
    Voter(
        "field-next",
        "Field follows",
        "The next line is a field of its own, such as “Name:” or “Attention:”.",
        BARE_LINE_END & after(_FIELD & ~LINE_END & ~after(LINE_END & ~COLON)),
    ),
    Voter(
        "field-beside",
        "Field beside this one",
        "Another field, such as “Date:”, begins on the same line.",
        _MID_LINE
        & (
            (WIDE_GAP_FOLLOWS & (WORD | NUMBER | _BLANK) & after(_FIELD))
            | ((CAPITALS | one_of(")")) & ~near(LINE_START, 1) & after(_SHOUTED_FIELD))
        ),
    ),
    Voter(
        "column-rule",
        "Edge of a caption",
        "A court’s caption is ruled off by a column of brackets.",
        _MID_LINE & (WORD | NUMBER) & after(_COLUMN_RULE),
    ),
    Voter(
        "signature-line",
        "Line for a signature",
        "A ruled line goes with the name beneath it.",
        BARE_LINE_END & ~BLANK_LINE_FOLLOWS & _BLANK & after(CAPITALISED & ~_FIELD),
    ),
    Voter(
        "salutation",
        "Greeting",
        "A word or two and a comma, on a line of their own, open or close a letter.",
        BLANK_LINE_FOLLOWS
        & one_of(",")
        & (before(LINE_START & CAPITALISED) | before(LINE_START & CAPITALISED, 2)),
    ),
    Voter(
        "letter-formula",
        "Opening or close of a letter",
        "“Dear Ms. Lee,” and “Yours sincerely,” stand alone, although they end in a comma.",
        (reading(_GREETING, LINE_START & one_of("Dear Hi Hello")) | _CLOSE) & after(CAPITALISED),
    ),
    Voter(
        "web-address",
        "Web or email address",
        "Writers leave out the stop after an address, and a new sentence or address follows.",
        _ENDS_ADDRESS & _MID_LINE & after(CAPITALISED | one_of("http https")),
    ),
    Voter(
        "time-stamp",
        "Date and time of a message",
        "The date and time that head a message stand by themselves.",
        reading(_TIME_STAMP, one_of("/") & after(NUMBER) & after(one_of(":"), 3))
        & _MID_LINE
        & after(CAPITALISED & ~_TIME_ZONE),
    ),
)

"""The words and phrases that earn a change each tag."""

import re

from stetline.contract.facts.dates import MONTHS, WEEKDAYS
from stetline.contract.references.citations import CLAUSE_LABELS
from stetline.numbering.labels import ATTACHMENTS
from stetline.review.tags import Tag

_ROLES = """
    buyer seller purchaser vendor supplier customer client provider contractor subcontractor
    sub-contractor consultant licensor licensee landlord tenant lessor lessee lender borrower
    guarantor employer employee executive company distributor reseller partner investor agent
    trustee issuer servicer sponsor discloser recipient affiliate controller processor owner
    manufacturer assignor assignee grantor grantee franchisor franchisee insurer authority bank
"""
COMPANY_FORM = (
    r"(?:Inc|LLC|L\.L\.C|Ltd|Limited|LLP|L\.?P|PLC|plc|Corp|Corporation|GmbH|AG|S\.A|B\.V|N\.A)\b"
)
_LABEL = rf"(?:sub-?)?(?:{CLAUSE_LABELS}|{ATTACHMENTS}|part)s?"
_ITEMS = r"(?:\([a-zA-Z\d]{1,4}\)){0,4}"
_NUMBER = rf"\d{{1,4}}[A-Z]?(?:[.-]\d{{1,4}}){{0,5}}{_ITEMS}"
STANDARD = r"(?:all|best|reasonable|commercially|diligent|good[\s-]faith|its|their|every)"


def phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.VERBOSE | re.IGNORECASE)


# Where two overlap, the earlier kind has the words: "no later than" is about time, not a denial.
CITATION = phrases(
    rf"""(?:{_LABEL}\s|§§?\s?) (?-i: {_NUMBER} | [IVXL]{{1,6}} | [A-Z] | \([a-z]{{1,4}}\){_ITEMS} )
        (?: (?:,\s|,?\s(?:and|or|to|through)\s) (?=\d+[.(]) {_NUMBER} ){{0,8}}
      | (?-i:Act|Regulations|Order)\s(?:of\s)?[12]\d{{3}}"""
)
CLOCK = phrases(
    r"""\d\d?(?:[:.]\d\d)?\s?[ap]\.?m | \d\d?:\d\d | noon | midday | midnight
      | (?-i: [ECMP][SD]T | GMT | UTC | BST | CES?T )"""
)
WORDINGS = {
    None: phrases(
        r"""without\s(?:limitation|limiting|prejudice) | (?:but\s)?not\slimited\sto
          | whether\sor\snot | no\.?\s?(?=\d)\d+ | third[\s-]part(?:y|ies) | at\swill
          | (?:shall|will)\s(?:mean|have\sthe\smeanings?) | (?<![$£€])(?<![$£€]\s)\d{7,}
          | (?: (?<=\[) (?-i:[A-Z][a-z]+)(?:\s[a-z]+){0,2} \s\d\d?(?=\])
              | (?-i:Party|Phase|Option|Tier|Lot|Stage|Milestone|Version|Draft|Organi[sz]ation)
                \s\d\d?(?![.,]?\d) )"""
    ),
    Tag.TIME: phrases(
        rf"""(?:(?:business|working|calendar|banking|trading)\s)? (?:hour|day|week|month|year)s?
          | (?:hour|dai|week|fortnight|month|quarter|year|(?:semi-?)?annual)ly | (?:semi-?)?annual
          | per\s(?:annum|hour|day|week|month|quarter|year)
          | anniversary | promptly | immediately | forthwith | perpetual(?:ly)?
          | in\sperpetuity | indefinitely | in\s(?:advance|arrears) | not?\s(?:later|earlier)\sthan
          | without\s(?:undue\s|unreasonable\s)?delay | within\sa\sreasonable\s(?:time|period)
          | as\ssoon\sas\s(?:is\s)?(?:reasonably\s)?(?:practicable|possible) | of\sthe\sessence
          | (?-i: {"|".join(name for name in MONTHS + WEEKDAYS if name != "May")} | May(?=\s\d) )"""
    ),
    Tag.AMOUNT: phrases(
        r"""half | double | twice | treble | uncapped | unlimited | free\sof\scharge | royalty-free
          | at\s(?:least|most) | (?:not?\s)?(?:more|less|fewer)\sthan | (?:minimum|maximum)(?=\sof)
          | (?:up\sto|above|below|over|[<>≤≥])(?=\s?[$£€\d])
          | whichever\sis\s(?:greater|higher|less|lower)
          | (?:greater|higher|lesser|lower)(?=\sof)"""
    ),
    Tag.OBLIGATION: phrases(
        rf"""shall | must | may | will | should | might | can | need(?=\snot)
          | (?:is|are|be)\s(?:entitled|required|obliged|obligated|permitted|free)\sto
          | (?:agrees?|undertakes?|covenants?|intends?|(?:has|have)\sthe\s(?:right|option))\sto
          | (?:{STANDARD}\s){{0,4}} (?:efforts?|endeavou?rs?) | (?:reasonable|all|best)\ssteps
          | (?:(?:sole|absolute|reasonable|and)\s){{1,3}} discretion | jointly\sand\sseverally
          | (?:un)?reasonably(?=\s(?:be\s)?(?:with[he]|delay|refus)\w*) | good\sfaith
          | liable | indemnif(?:y|ies) | hold\sharmless | warrants | guarantees | waives
          | gross\snegligence | material\s(?:breach|default) | will?ful\s(?:misconduct|default)
          | to\s(?:the\sbest\sof\s)?(?:its|(?:the\s)?\w{{1,20}}['’]s)\s(?:actual\s)?knowledge"""
    ),
    Tag.NEGATION: phrases(
        r"""not | no | never | neither | nor | none | nothing | cannot | \w{2,6}n['’]t | non(?=-)
          | without | except | unless | excluding | other\sthan | save\s(?:for|as|that|where)"""
    ),
    Tag.PARTY: phrases(
        rf"""(?:each|either|both|any|the\sother|(?:disclos|receiv|indemnify)ing|indemnified)
            \spart(?:y|ies)
          | (?-i: (?:[A-Z][\w&'’-]{{0,20}},?\s){{1,4}} {COMPANY_FORM} )
          | (?-i:(?=[A-Z])) (?:{"|".join(_ROLES.split())}) s?"""
    ),
}
SEQUENCE = phrases(r"before | after | prior\sto | following | within | until | earlier | later")

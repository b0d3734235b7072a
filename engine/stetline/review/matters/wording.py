"""The words by which each matter is known, in a sentence and in a heading."""

import re

from stetline.review.tag_words import STANDARD, phrases
from stetline.review.tags import Tag

_NEAR = r"[^.;]{0,80}?"
_LOSS = r"(?:loss(?:es)?|damages?)"
_A_LAW = r"(?:the\s(?:\w+\s)?laws?\sof|(?-i:[A-Z])\w+(?:\s\w+)?\slaw\b)"
_THE_DEAL = r"(?:agreement|contract|deed|lease|licen[cs]e|order|note|rights?|obligations?|benefit)"
_WORKERS = r"(?:staff|personnel|employees?|engineers?|managers?|consultants?|team|tasks)"

# A change anywhere in a sentence with these words is about their matter.
SUBJECTS = {
    Tag.LIABILITY: phrases(
        rf"""(?<!limited\s)liability(?!\s(?:company|partnership|insurance|coverage|policy)) | liable
          | (?:indirect|consequential|incidental|special|punitive|exemplary|liquidated|direct)
            \s(?:(?:or|and)\s\w+\s)?{_LOSS}
          | loss(?:es)?\sof\s(?:profits?|revenue|business|goodwill|data) | lost\sprofits?
          | (?:responsib\w+|recover\w*|compensat\w+|answerable|bears?)\s{_NEAR}{_LOSS}
          | {_LOSS}\s{_NEAR}(?:recoverable|capped|limited\sto|exceeds?|excluded)
          | (?:exclusive|sole|only)\sremed(?:y|ies) | recourse
          | (?:the|this|that|such)\s(?:\w+\s)?cap | (?:pay|reimburse|cover)s?\s{_NEAR}{_LOSS}"""
    ),
    Tag.INDEMNITY: phrases(
        rf"""indemni(?:f|t)\w+(?!\s(?:insurance|cover|policy)\b)
          | (?:hold|save|keep)s?\s{_NEAR}harmless | makes?\s(?:\w+\s){{1,3}}whole\s(?:for|against)
          | defends?\s{_NEAR}(?:claims?|actions?|suits?)"""
    ),
    Tag.GOVERNING_LAW: phrases(
        rf"""(?:governed|construed|interpreted)(?=\s{_NEAR}(?:laws?|Code)\b)
          | (?:determined|decided|enforced)(?=\s(?:under|by|in\saccordance\swith)\s{_A_LAW})
          | (?:choose|select|adopt)s?(?=\s{_A_LAW}) | law\s(?:is|shall\sbe)(?=\s(?:that|the\slaw))
          | law\s(?:applicable\sto|(?:of|for))\sthis\s{_THE_DEAL}
          | laws?\s(?!that|which)(?={_NEAR}\b(?:governs?|(?:shall|will)\sapply|applies)\b)\w+
          | (?:governing|proper)\slaw | (?:conflicts?|choice)[\s-]of[\s-]laws?
          | (?:agreement|contract|deed|lease)\s(?:is|are|(?:shall|will)\sbe)
            \s(?:subject\sto|made\sunder)(?=\s{_A_LAW})
          | International\sSale\sof\sGoods | (?-i:CISG) | Vienna\s(?:Sales\s)?Convention"""
    ),
    Tag.FORUM: phrases(
        rf"""courts(?!\sof\scompetent) | court(?=\s(?:in|for|located|sitting|of\s(?-i:[A-Z])))
          | (?-i:(?:District|High|Supreme|Superior|Commercial|County)\sCourt)
          | (?:exclusive|personal|have|has|submits?\sto\sthe)\sjurisdiction
          | arbitra(?:t\w+|l) | tribunals? | mediat(?:e|ion|ors?) | litigate | forum | jury
          | class\sactions?
          | venue(?=\s{_NEAR}(?:action|suit|proceeding|dispute|claim|lie|county|court))
          | (?:actions?|suits?|proceedings?|claims?|disputes?)\s{_NEAR}
            (?:be|is|are)\s(?:\w+ly\s)?(?:brought|heard|litigated|filed|tried)\s(?:\w+\s)?in
          | disputes?\s{_NEAR}(?:resolved|settled|referred|determined|decided)"""
    ),
    Tag.TERMINATION: phrases(
        rf"""terminat(?:e[sd]?|ion) | rescind\w* | be\s(?:revoked|cancell?ed|ended)
          | (?:non-?)?renew(?:s|ed|al)?
          | (?:end|cancel|suspend|revoke)\s(?:this|the)\s(?:\w+\s)?{_THE_DEAL}
          | (?:forfeit|surrender)\s(?:this|the)\s(?:lease|tenancy)
          | dismiss(?:al\sof)?\sthe\s(?:employee|executive) | summar(?:y|ily)\sdismiss\w*
          | (?:this|the)\s(?:agreement|contract|lease|licen[cs]e|term|appointment|employment)
            \s(?:(?:shall|will|automatically)\s){{0,2}}
            (?:expires?|ends?|lapses?|continues?|remains?\sin\s(?:full\s)?(?:force|effect))"""
    ),
    Tag.ASSIGNMENT: phrases(
        rf"""assign(?:s(?=\s(?:this|its|any|all|the|to))|ments?)?(?!\s(?:\w+\s){{0,3}}{_WORKERS}\b)
          | novat(?:es?|ed|ion)
          | (?<!non-)(?:assign|transfer)able | {_THE_DEAL}\s{_NEAR}(?:may|can|not)\sbe\stransferred
          | be\sassigned(?!\sto\s(?:it|them|such|that)\b) | sub-?(?:contract|let) | underlet
          | change\s(?:of|in)\scontrol | transfer\sof\sthis\s{_THE_DEAL}
          | (?:transfer|delegate)\s(?:this|(?:any\s(?:of\s)?|all\s(?:of\s)?)?(?:its|their))
            \s(?:{_THE_DEAL}|duties|interests?|shares)"""
    ),
}

# These words qualify the rest of their sentence, so a change is about them if it touches them.
QUALIFIERS = {
    Tag.EXCLUSIVITY: phrases(
        r"""(?:(?:non|co|semi)-?\s?)?exclusiv(?:e|ely|ity)(?!\s(?:of\b|remed))
          | sole(?:ly)?(?!\s(?:(?:and\s)?(?:absolute|exclusive\sremed)|discretion|cost|expense|risk
              |responsib|liab|arbitrator|remed|option|judge?ment|opinion|negligence|purpose|for\b))
          | only\s(?:from|through) | first\s(?:refusal|offer) | no\sone\selse | all\s(?:of\s)?its
            \s(?:\w+\s)?requirements
          | (?:only|other|another|competing|preferred)(?:\s\w+(?:ed|al|ing))?
            \s(?:distributor|supplier|reseller|agent|licensee|dealer|vendor|provider|source)s?"""
    ),
    Tag.TERRITORY: phrases(
        r"""world-?\s?wide | global(?:ly)? | nationwide | territor(?:y|ies|ial) | anywhere
          | (?:(?:in|out)side|within|beyond)\s(?:of\s)?the\sTerritory | (?:north|south|east|west)ern
          | the\sworld | (?:any|all|every|other)\scountr(?:y|ies) | overseas | abroad
          | \w+[\s-](?:mile|kilomet(?:er|re)|km)s?\s(?:radius|of) | radius\sof\s\w+"""
    ),
    Tag.KNOWLEDGE: phrases(
        r"""(?:to|within)\s(?:the|its|their|his|her|our|\w+['’]s?)\s(?:[\w’']+\s){0,6}?knowledge
            (?:\s(?:and\sbelief|of|after|having)\b[^,.;]{0,80})?
          | (?:(?:so|as)\sfar\sas\s(?:[\w’']+\s){1,5}?)?(?:un)?aware(?:ness)?
          | knowledge(?!\stransfer)(?:\sof\b[^,.;]{0,80})?
          | knows? | knew | knowingly | (?:un)?known(?!\sas\b) | belief
          | (?:due|reasonable|careful|any|no|without)\s(?:[ei]nquir(?:y|ies)|investigation)"""
    ),
    Tag.EFFORTS: phrases(
        rf"""(?:(?:uses?|makes?)\s)?(?:{STANDARD}\s){{0,4}}(?:efforts?|endeavou?rs?)
          | (?:takes?\s)?(?:(?:all|best|commercially|reasonable|necessary)\s){{1,3}}steps
          | (?:(?<=shall\s)|(?<=will\s)|(?<=must\s))(?:try|attempt|seek|strive)\sto
          | diligently | (?:do|does)\sits\s(?:best|utmost)"""
    ),
}

HEADINGS = {
    Tag.LIABILITY: phrases(r"liability | liabilities | damages | (?:exclusions?|caps?)$"),
    Tag.INDEMNITY: phrases(r"indemni\w+ | hold\sharmless"),
    Tag.GOVERNING_LAW: phrases(r"(?:governing|choice\sof|proper)\slaw | ^(?:applicable\s)?law"),
    Tag.FORUM: phrases(r"jurisdiction | venue | forum | arbitration | disputes? | mediation"),
    Tag.EXCLUSIVITY: phrases(r"(?:non-?)?exclusivity | exclusive\s(?:dealing|rights?|supply)"),
    Tag.TERRITORY: phrases(r"territor(?:y|ies) | (?:restricted|licensed|geographic\w*)\sarea"),
    Tag.TERMINATION: phrases(r"termination | renewal | ^term$ | ^duration$ | ^cause$"),
    Tag.ASSIGNMENT: phrases(r"assignments? | assigns | novation | change\sof\scontrol"),
    Tag.KNOWLEDGE: phrases(r"knowledge$ | awareness$"),
    Tag.EFFORTS: phrases(r"efforts | endeavou?rs"),
}
TITLE = phrases(r"(?<!of\s)(?<!this\s)(?<!the\s)(?:agreement|contract|deed|LLC|company)")

# The small words that join, deny, count or set a condition.
LOGIC = phrases(
    r"""and | or | nor | not | no | never | cannot | neither | either | both | any | all | each
      | every | none | some | if | unless | until | when | where | whether | only | even | except
      | save | excepting | excluding | including | (?:in|ex)cludes? | with | without | otherwise
      | other\sthan | provided | subject\sto | notwithstanding | regardless | irrespective | despite
      | but | limited\sto | limitation | to\sthe\sextent | (?:so|as)\slong\sas | one\sor\smore
      | on\scondition"""
)
# Those that alter a rule whatever comes with them.
CONDITIONS = phrases(
    r"""not(?!\s(?:limited|later|less|more|earlier|fewer)) | never | cannot | if | unless | except
      | save\s(?:for|as|that|where|to|in) | excluding | other\sthan | provided(?=,?\s(?:that|how))
      | subject\sto | notwithstanding | (?:so|as)\slong\sas | to\sthe\sextent | on\scondition"""
)
FILLERS = phrases(
    r"""the | an? | such | said | that | which | of | for | here(?:of|by|in|to|under) | do(?:es)?
      | \([a-z]{1,3}\)"""
)

# A place matters as a territory where its sentence says what may be done there.
ACTIVITY = phrases(
    r"""(?:re)?sells? | sold | sales? | distribut\w+ | market\w* | compet\w+ | licen[cs]\w+
      | export\w* | import\w* | solicit\w* | operat\w+ | manufactur\w+ | promot\w+ | exploit\w*
      | business | appoint\w* | suppl(?:y|ie[sd]) | stor(?:e|ed|age) | process\w* | transfer\w*
      | host\w* | rights? | restrict\w+ | appl(?:y|ies) | cover(?:s|age)? | extends? | territor\w+
      | provided? | perform\w* | offer\w* | works? | customers | franchis\w+ | publish\w* | area
      | region\w* | broadcast\w* | engage\w* | valid | stores | outlets? | open | ship\w*
      | use[ds]?"""
)
ADDRESS = phrases(r"corporation | incorporated | organi[sz]ed | registered | address | notices?")
_NAME = r"[A-Z][\w.’'-]*[\w.]"
NAMED_PLACES = re.compile(
    rf"""\b(?:in|within|throughout|outside(?:\sof)?|across|into)\s(?:the\s)?
        ({_NAME}(?:(?:,|,?\s(?:and|or|of)(?:\sthe)?)?\s{_NAME}){{0,30}})""",
    re.VERBOSE,
)

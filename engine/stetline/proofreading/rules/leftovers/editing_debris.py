"""Both the old word and the new, left side by side: “shall may”, “the a”, “thirty sixty days”."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.terms.word_lists import words_listed_in
from stetline.document.model import Paragraph
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.token_places import pairs_among, place_of
from stetline.proofreading.wording import severity_of_absence
from stetline.sentences.split_document import TextRange

RULE = "editing-debris"
CAUSE = "{count} words seem to be left over from edits"

_MODALS = "shall will must may should would can could"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PERIODS = f"seven ten fourteen fifteen {_TENS}"
_INTERVALS = "weekly monthly quarterly annually yearly"
_FINITE = """is are was were has does agrees pays provides delivers acknowledges warrants ensures
    notifies indemnifies undertakes includes applies means remains keeps gives makes"""
# No word on the left is ever followed by a word on the right.
_CLASHES = (
    (_MODALS, _MODALS),
    ("shall must should", _FINITE),
    ("will may", "agrees pays provides delivers acknowledges warrants ensures notifies"),
    ("shall must may should", "to"),
    ("is are was were", "is are was were shall must"),
    ("has have", "has shall must"),
    ("has", "have"),
    ("not", "never no"),
    ("no never", "not"),
    ("be", "is are shall pay provide deliver notify indemnify keep give"),
    ("agrees undertakes", "shall must"),
    ("to", "shall must may will from of for"),
    ("on upon", "on upon"),
    ("in within", "in within"),
    ("in", "at"),
    ("at", "in"),
    ("from", "of to by"),
    ("by", "of with from on in"),
    ("for", "to of"),
    ("the a an its their", "the a an its their this these those any each every"),
    ("any each every this these", "the an its their"),
    ("any each every", "any each every this these"),
    ("such", "the its"),
    ("the an", "of to shall and or for with by"),
    ("its their", "of to shall"),
    ("of", "to by with for at from"),
    ("with", "of to"),
    ("within", "after before by"),
    ("before after", "before after within"),
    ("or", "and"),
    ("and", "or"),
    ("if unless", "if unless"),
    ("best reasonable", "best"),
    ("promptly immediately", "promptly immediately"),
    (_INTERVALS, _INTERVALS),
    ("days weeks months years", "days weeks months years"),
    ("ten fourteen fifteen", "three five seven"),
    ("three five seven", "three five seven"),
    (_PERIODS, f"ten fourteen fifteen {_TENS}"),
)
_PAIRS = frozenset(
    (written, two)
    for left, right in _CLASHES
    for one in left.split()
    for written in {one, one.title()} - {"May", "Will", "Can", "A"}
    for two in right.split()
    if one != two
)
# The sound uses of those pairs. Each holds the space between the two words.
_SOUND = re.compile(
    r"""\b(?: (?:at|free|good|ill|last|his|her|a|the|own|any|by)[\s-]+will\s\w | (?:a|the)\s+can\s\w
      | (?:shall|must|may|should)\sto\s+(?:the|its|that|such|any|an?)\b
      | (?: dispos | inform | notif | advis | aware | compris | consist | appris | approv | becom
          | avail | account | relieved | made | use | heard | part | out | notice | care
          | possession | control )\w*\s+of\s\w
      | \w+(?:ed|ing|lt|id)\s+(?:to|on|upon|in|at|from|by|with|for)\s\w
      | regardless\sof\s\w | abide\sby\s\w | (?:liable|responsible|account)\sfor\sto
      | (?:sign|log|check|opt|lock|move|buy|trade|drop|walk|add|rely|deal|comply|agree|refer|stand)
        [\s-](?:to|on|upon|in|by|with)\s\w
      | (?:from|by|with|in|at|to)\s(?:and|or)\s | \w\s(?:at|in|for|to|by)[\s-](?:least|law|profit
          |will|person|kind|the\sextent|be|any\stime)\b
      | or\snot\s\w | may\sto\s+[a-z]+\s+(?:such|that|this)\b
      | (?:of|to)\sfrom\s+(?:time|\d) | of\sat\s+(?:least|most|any)
      | of\sfor[\s-]+(?:profit|cause)
      | (?:it|which|that|there|who|as|he|she|they|or)\s+(?:\w+\s+)?(?:is|are|was|were|has|have)\s\w
      | may\s+(?:be|have)\s\w
      | (?:referred|agreed|entitled|consented|attested|subject|party)\s+to\s\w
      | the\s(?:for|by|to|and|or|with)\s+(?:profit|cause|laws?)\b
      | reasonable\sbest | if\sunless | than\sany\sthe | any\sthe\s\w+\sof\swhich
      | this\sthe\s+(?:[\d_\[]|[\w-]+\s+day)
      | (?:to|of|on|in|for|by|with)\s+(?:this|these|each)\s(?:the|an|its|their) )""",
    re.VERBOSE | re.IGNORECASE,
)
_RESTARTED = re.compile(
    r"""\ (?=[abefimnoprstuw\d$£€]) (?P<words>
        (?:shall|must|may|(?<!at\ )will)\ (?:not|[a-z]+ly)\ (?:shall|will|must|may)
      | (?:is|are)\ not\ (?:is|are|shall) | reasonable\ all\ reasonable
      | shall\ not\ be\ not | within\ not?\ later\ than | and\ and/or
      | (?:prior\ to\ before | before\ prior\ to | pursuant\ to\ under | under\ pursuant\ to)
      | not?\ (?:less|fewer)\ than\ at\ least | at\ least\ not?\ (?:less|fewer)\ than
      | not?\ more\ than\ up\ to
      | agrees\ to\ (?:agrees|undertakes)
      | [$£€]\d[\d,]{0,12}(?<!,)\ [$£€]\d[\d,]{0,12}(?<!,)(?<=\d)(?=\ [a-z]{1,9}\ [a-z]|\.$)
      | [a-z-]{3,12}\ \(\d{1,3}\)\ (?!and|through)[a-z-]{3,12}\ \(\d{1,3}\)
        (?=\ (?:days|months|years))
      | (?<=[a-z,;]\ ) (?:and|or|the) (?=\.(?:$|\ [A-Z]))
      | (?<=[a-z]\ )(?<!ion\ )(?<!use\ ) \d{1,3}\ \d[05](?=\ (?:days|months)) )(?!\w)""",
    re.VERBOSE,
)
_AFTER_MODAL = re.compile(
    r""" (?:shall|will|must|may)(?: not| [a-z]+ly)? (?P<one>[a-z]+) (?P<two>[a-z]+)"""
    r""" (?:the|its|this|all|any|an?|each|such)\b"""
)
_OWNED = re.compile(r"[’']s (?:its|their|the)(?= [a-z])")
_LEADS_IN = re.compile(r"(?:\b[Tt]he|\b(?:notify|pay|indemnify|inform|to|by)) $")
_GOES_ON = re.compile(r" (?:of|for|in|within|against)\b|\.(?: |$)")
_TAKE_VERBS = ("be", "have", "do", "help", "let", "make", "agree", "undertake")
_REACH = 30


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    yield from _pairs(contract)
    yield from _after_parties(contract)
    for paragraph in contract.document.paragraphs:
        yield from _two_verbs(contract, paragraph)
        for match in _RESTARTED.finditer(paragraph.text):
            at = TextRange(paragraph, *match.span("words"))
            if " " in match["words"]:
                yield _side_by_side(contract, at)
            else:
                message = f"No sentence ends with “{match['words']}”. Words may have been lost."
                yield finding_at(contract, at, RULE, Severity.WARNING, message)


def _after_parties(contract: Contract) -> Iterator[LocatedFinding]:
    """“Notify the Seller Buyer of”, “the Seller’s its costs”"""
    uses = {at[:2]: at for party in contract.parties for at in party.term.uses}
    for at in uses.values():
        text, other = at.paragraph.text, uses.get((at.paragraph, at.end + 1))
        if owned := _OWNED.match(text, at.end):
            yield _side_by_side(contract, at._replace(end=owned.end()))
        elif other and text[at.end] == " " and _GOES_ON.match(text, other.end):
            is_same = text[at.start : at.end] == text[other.start : other.end]
            if not is_same and _LEADS_IN.search(text, max(at.start - _REACH, 0), at.start):
                yield _side_by_side(contract, at._replace(end=other.end))


def _side_by_side(contract: Contract, at: TextRange) -> LocatedFinding:
    message = "This has two wordings side by side. One may be left over from an edit."
    return finding_at(contract, at, RULE, Severity.WARNING, message, cause=CAUSE)


def _pairs(contract: Contract) -> Iterator[LocatedFinding]:
    has_and_or = "and/or" in contract.clause_text.text  # Then only a stroke has dropped out.
    for token, (one, two) in pairs_among(contract.split, _PAIRS):
        at = place_of(contract.split, token, token + 1)
        text, gap = at.paragraph.text, at.start + len(one)
        if text[gap : at.end] not in (f" {two}", f"\xa0{two}"):
            continue
        if text[at.start - 1 : at.start] in tuple("(-/.") or text[at.end : at.end + 1] in tuple(
            ")-/."
        ):
            continue
        found = _SOUND.finditer(text, max(at.start - _REACH, 0), at.end + _REACH)
        if not any(match.start() < gap < match.end() for match in found):
            message = f"“{two}” cannot follow “{one}”. One of them may be left over from an edit."
            severity = Severity.WARNING
            if (one, two) == ("and", "or"):
                message = "Either “and/or” is meant, or one of these is left over from an edit."
                severity = Severity.NOTE if has_and_or else severity_of_absence(contract)
            yield finding_at(contract, at, RULE, severity, message, cause=CAUSE)


def _two_verbs(contract: Contract, paragraph: Paragraph) -> Iterator[LocatedFinding]:
    """“Shall deliver provide its accounts”"""
    verbs = words_listed_in("verbs")
    for match in _AFTER_MODAL.finditer(paragraph.text):
        one, two = match["one"], match["two"]
        if one in verbs and two in verbs and one not in (two, *_TAKE_VERBS):
            at = TextRange(paragraph, match.start("one"), match.end("two"))
            message = (
                f"Nothing joins “{one}” and “{two}”. One may be left over from an edit, "
                "or a comma or “and” is missing."
            )
            yield finding_at(contract, at, RULE, Severity.WARNING, message, cause=CAUSE)

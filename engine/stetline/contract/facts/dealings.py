"""Promises that have one party at both ends."""

import re
from collections.abc import Iterator

from stetline.contract.facts.phrasing import Phrasing, wording_of
from stetline.contract.facts.values import ValueIndex
from stetline.sentences.split_document import TextRange

REACH = 170  # characters from a verb to the party that it is owed to

_NAME = r"[A-Z][\w-]+(?: [A-Z][\w-]+){0,2}"
_PREPOSITIONS = "of|to|by|for|from|with|on|upon|in|at|against|between|through|under"
_SUBJECT = re.compile(
    rf"""(?: (?:^|(?<=[.,;:)]\s)|(?<=\t)) (?:[Tt]he\ )?
           | \b(?!(?:{_PREPOSITIONS}|and|or|nor|as|\w+ing)\ )[a-z]+\ (?=the\ )(?P<the>the\ ) )
         (?P<name>{_NAME.replace(" ", "[ ]")}) (?:\ hereby)? \ $""",
    re.VERBOSE | re.MULTILINE,
)
# “If the Buyer finds a fault, it”, where nobody else is named.
_IF_SUBJECT = re.compile(rf"(?:If|When|Where) (?P<the>the )?(?P<name>{_NAME}) [a-z ]+, it $")
_FROM_AND_TO = re.compile(
    rf"(?:by (?:the )?({_NAME}) to|between (?:the )?({_NAME}) and) (?:the )?(?:\1|\2)"
)
NAME_ENDS = re.compile(r"(?![\w-]|[’']|\s[A-Z]|\s(?:or|and)\s(?:its|the|any|[A-Z])|/)")
_CONSENT = re.compile(r"[’']s(?= (?:prior |express |written )*(?:consent|approval))")
_SECRETS = re.compile(r"[’']s(?= (?i:confidential information|trade secrets)(?! sep))")
_GUARDS = Phrasing(r"(?:not (?:use or )?disclose|keep|hold|return)(?: any of| all of)?(?: the)?")
_IS = re.compile(r"\bis(?= (?:not )?$)")
_MANY = frozenset({"Party", "Parties", "Person", "Each", "Either", "Neither", "It", "This", "Any"})
_OWES = (
    "pay|repay|reimburse|refund|indemnify|compensate|notify|inform|advise|tell|invoice|give|send"
    "|provide|supply|furnish|grants?|owe|defend|hold|assist|credit|charge|consult|lend|offer"
    "|keep|release|contact|bill|permit|allow"
)
_GIVES = "pays", "delivers", "sends", "gives", "provides", "lends", "sells", "lets", "owes"
_PROMISES = (
    "shall will must may agrees undertakes grants assigns warrants promises represents covenants "
    f"can {' '.join(_GIVES)}"
)
_MODAL = r"(?:(?:not|to|also|\w+ly|at once|(?:defend|indemnify),?(?: and)?) )*"
_DIRECTLY = Phrasing(
    rf"{_MODAL}(?:(?:{_OWES})s?(?: and \w+(?: indemnified)?)?(?: harmless)? ?)?(?:the)?"
)
_ONWARDS = Phrasing(
    rf"(?:(?:and )?(?:warrants|represents|covenants|undertakes),? )*to(?: the)?|"
    rf"(?:not )?liable to(?: the)?"
    rf"|{_MODAL}(?:(?:{_OWES}|deliver|return|sell|submit|report|issue|transfer|assign|disclose"
    rf"|remit"
    r"|make|hand|forward|present|let|convey|account|be responsible|be liable|licen[sc]e"
    r"|lease)s?\b[\w ,$£€%-]*? ?to"
    r"|[\w ,-]*? (?:(?:consent|approval) of|notice(?: in writing)? to"
    r"|(?:after|by|on|upon|without) (?:first )?(?:giving|notifying|informing|paying))"
    r"|(?:buy|purchase|order|obtain|hire|lease|recover|borrow|receive|claim|entitled to"
    r"|be entitled to)\b[\w ,-]*? from)(?: the)?"
)
_IS_DONE_BY = Phrasing(
    r"(?:be )?(?:\w+ly )?(?:paid|repaid|reimbursed|indemnified|notified|invoiced|compensated)"
    r"(?: \w+ly| in \w+)? by(?: the)?"
)
_ASIDE = re.compile(
    r", [^,.;]{1,80},(?= )| within [^,.;]{1,40}?(?= (?:pay|send|give|deliver|notify) )"
)
_IS_A_SUBJECT = Phrasing("shall|will|must|may")
_ASKS_LEAVE = Phrasing(r"(?:[\w ,-]*? without|(?:first )?(?:obtain|seek|get))(?: the)?")
# A second verb or clause has its own subject: “any goods delivered to the Carrier”.
_ANOTHER_CLAUSE = Phrasing(
    r"\w+ed to|\w+ed \w+ to|(?:due|payable|sent|given|paid|made|available|applicable|relating|owing"
    r"|belonging|cost|expense|charge|acceptable|satisfactory|respect|known|sold|access) to"
    r"|that|which|who|if|when|unless|cause|procure|require|instruct|direct|by|from|between|shall"
    r"|will|may"
    r"|(?!^)to \w+ .*to"
)
_MAKES_AVAILABLE = Phrasing(r"make (?:[\w']+ ){0,5}available to(?: the)?")
_LAST_WORDS = re.compile(
    r"\bentitled to(?= [\w ]+ from (?:the )?$)|\bby (?:\w+ ){0,5}notice|\bfrom (?:the )?$"
    r"|\bby \w+ing (?:the )?$"
)


def find_self_dealings(index: ValueIndex) -> Iterator[tuple[TextRange, str]]:
    """Each promise that has one party at both ends, with that party's name."""
    for verb in (*index.places_of(_PROMISES), *_states(index)):
        text = verb.paragraph.text
        subject = _SUBJECT.search(text, max(verb.start - 45, 0), verb.start)
        if subject is None and text.endswith(", it ", 0, verb.start):
            subject = _IF_SUBJECT.search(text, max(verb.start - REACH, 0), verb.start)
        name = subject["name"].removeprefix("The ") if subject else ""
        again = text.find(name, verb.end, verb.end + REACH) if name else -1
        if subject is None or again < 0 or name in _MANY:
            continue
        second = TextRange(verb.paragraph, again, again + len(name))
        if wording_of(verb) in _GIVES:  # “The Buyer pays”: the verb is part of what is between.
            verb = verb._replace(end=verb.start)
        if aside := _ASIDE.match(text, verb.end, again):
            verb = verb._replace(end=aside.end())
        between = verb._replace(start=verb.end, end=again)
        is_one_clause = any(way.between(verb, second) for way in (_IS_DONE_BY, _MAKES_AVAILABLE))
        if consent := _CONSENT.match(text, second.end):
            second, is_owed = second._replace(end=consent.end()), _ASKS_LEAVE.between(verb, second)
        elif secrets := _SECRETS.match(text, second.end):
            second, is_owed = second._replace(end=secrets.end()), _GUARDS.between(verb, second)
        elif NAME_ENDS.match(text, second.end):
            ways = (way.between(verb, second) for way in (_DIRECTLY, _ONWARDS, _IS_DONE_BY))
            is_owed = next(filter(None, ways), None)
        else:
            continue
        if (
            is_owed
            and not _IS_A_SUBJECT.after(second)
            and (is_one_clause or not _ANOTHER_CLAUSE.within(_before_its_end(between)))
        ):
            yield (
                TextRange(verb.paragraph, max(subject.start(), subject.start("the")), second.end),
                name,
            )
    for paragraph, start, _ in index.places_of("by between"):
        pair = _FROM_AND_TO.match(paragraph.text, start)
        if pair and NAME_ENDS.match(paragraph.text, pair.end()):
            name = pair[1] or pair[2]
            if name not in _MANY:
                yield TextRange(paragraph, *pair.span()), name


def _states(index: ValueIndex) -> Iterator[TextRange]:
    """The “is” of “is not liable”."""
    for paragraph, start, _ in index.places_of("liable entitled"):
        if verb := _IS.search(paragraph.text, max(start - 8, 0), start):
            yield TextRange(paragraph, *verb.span())


def _before_its_end(between: TextRange) -> TextRange:
    """“By notice to” and a closing “from” bring in no other clause."""
    end = _LAST_WORDS.search(between.paragraph.text, between.start, between.end)
    return between._replace(end=end.start()) if end else between

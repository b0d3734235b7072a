"""Values that come in pairs: a start and an end, a minimum and a maximum."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from stetline.contract.facts.phrasing import LONGEST_GAP, Phrasing, gap
from stetline.contract.facts.statements import Statement, settled_values
from stetline.contract.facts.values import DAYS, Value, ValueIndex, of_kind
from stetline.contract.terms.index import TermKey, key_of
from stetline.sentences.split_document import TextRange

_ON = r"(?: on| from| as of| as from| with effect from| upon)?(?: and including)?(?: the)?"
_STARTS = Phrasing(
    r"(?:(?:commenc|begin|began|start)\w*(?:(?: \w+){1,3} on)?|effective|takes? effect|opens?"
    r"|(?:advanced|drawn(?: down)?|disbursed|loan is made) on"
    r"|comes? into (?:force|effect))"
    rf"{_ON}|(?P<from>from|between|period(?: of)?|term:?|\(|:)(?: and including)?(?: the)?"
)
_UNTIL = r"(?:up )?(?:to|until|till|through)(?: and including)?"
_ENDING = (
    r"(?:(?:end|expir|terminat|finish|conclud|ceas|clos|matur|laps)\w*(?: automatically)?"
    r"(?: at [\w:. ]{1,20})?"
    rf"{_ON}|(?:must )?(?:leave|vacate[\w ]{{0,20}}) (?:by|on)|(?:its|the) last day (?:is|being)"
    rf"|(?:be )?(?:complete|finish)\w*[\w ]{{0,20}} (?:by|on|no later than))"
)
_ASIDE = r"""(?: ?\([^()]{1,60}\))?"""
_FROM_TO = Phrasing(rf"{_ASIDE},? ?(?:{_UNTIL}|-)")
_AND = Phrasing(rf"{_ASIDE} ?and")
_THEN_ENDS = Phrasing(
    r"[^.;]{0,200}?(?:and|,|\. (?:it|this \w+|the term)|but)"
    r"(?:,? (?:unless|subject to)[^;]{1,120}?,?)?(?: it)?(?: shall| will)?(?: automatically)? ?"
    rf"(?:{_ENDING}|(?:continu|run|remain|last)\w*[^.;]{{0,70}}? {_UNTIL})"
    rf"|[^.;]{{0,60}}?(?:(?:end|expir|terminat)ing{_ON}|until)"
)
_WILL_END = Phrasing(
    r"(?:ends?|expires?|terminates?|finish(?:es)?|ceases?|concludes?|matures?|lapses?)"
    r"(?: at [\w:. ]{1,20}| [\w() -]{1,25} later,?)? on"
    r"|(?:repaid|repayable|repay it)(?: in full)? (?:on|by|on or before|no later than)"
    r"|(?:end|expiry|expiration|termination) date (?:is|of|(?:shall|will) be)"
)
_ANOTHER = Phrasing(
    r"prior|previous|existing|earlier|old|original|former|current|offer|option|which"
)
_THE_SAME = Phrasing(r"(?:unless [^,]+, )?(?:it|this \w+|the (?:\w+ )?term)")
_BEGUN = Phrasing(r",? ?(?:having|and|after)(?: it| shall| will)* (?:commenc|beg[iu]n|start)\w* on")
_MOVED = Phrasing(
    r"(?:chang\w+|mov\w+|brought|amended|postponed|advanced|extended|accelerated|replac\w+)[^.;]*"
)
_SUBJECT = r"(?:^|[.:] |\d )(?P<subject>th(?:is|e)(?: [a-z]+){1,3}?)(?: shall| will)?"
_IT_STARTS = Phrasing(rf"{_SUBJECT} (?:commences?|begins?|starts?|takes? effect){_ON}")
_IT_ENDS = Phrasing(
    rf"{_SUBJECT} (?:{_ENDING}|(?:continue|remain|run|last)s?(?: in [\w ]{{1,22}})? (?:until"
    rf"|through))"
)
_IT = Phrasing("it")
_LASTS = Phrasing(
    r"(?:for|(?:term|period|duration)(?: of|[\w ]{0,25} (?:is|be))|lasts?"
    r"|being|\()(?: an?)?(?: (?:initial|fixed))?"
)
_LONG = Phrasing(
    r"(?:initial |fixed )?(?:term|period|lease|engagement|contract)|from|commencing|starting"
    r"|beginning"
    r"|fixed-term|\w+ (?:period )?(?:(?:shall|will) )?(?:runs?|lasts?|starts?|begins?|commences?)"
)
_OTHER_PERIOD = Phrasing(
    r"renew\w*|exten\w+|additional|further|successive|thereafter|notice|within|each|every|first"
    r"|earlier|later|or|then"
)
_JUST_BEFORE = Phrasing(
    r"(?:of \w+)?(?:, | ?\()(?:that is,? |being |running )?from(?: and including)?|\("
)
_LATER = Phrasing(r"(?:later|thereafter),? on")
_NOT_ITS_LENGTH = Phrasing(r"within|every|each|than|up to|least|any")
_SAID_AFTER = Phrasing(r"(?: ?\(?inclusive\)?)?,? ?(?:\(|being|for|that is,?)? ?(?:an? \w+ of)?")
_START_NAMES = frozenset(key_of("start commencement effective closing drawdown issue"))
_END_NAMES = frozenset(key_of("end expiry expiration termination maturity completion"))
_TERM_NAMES = ("initial", "term"), ("term",), ("lease", "term"), ("contract", "period")
_TERM_STARTS = "start", "commencement"
_TERM_ENDS = "end", "expiry", "expiration"

_LIMIT_WORDS = (
    "least less fewer more minimum maximum floor between range ranging lower below earlier sooner"
)
_LOWER = Phrasing(
    r"(?:not?|nor|neither|never)(?: event| case)?(?: [\w-]+){0,4}? "
    r"(?:(?:less|fewer|lower|shorter) than|below)"
    r"|at least|(?:minimum|floor)(?P<noun>(?: [\w-]+){0,5}?)(?: of| is| (?:shall|will) be|:)?"
)
_UPPER = Phrasing(
    r"(?:not?|nor|neither|never|or)(?: event| case)?(?: [\w-]+){0,4}? "
    r"(?:(?:more|greater|higher|longer) than|exceed(?:ing)?|above)|at most|up to|capped at"
    r"|(?:maximum|cap|ceiling)(?P<noun>(?: [\w-]+){0,5}?)(?: of| is| (?:shall|will) be|:)?"
)
_BETWEEN = Phrasing("between|rang(?:e|es|ing) from")
_TO = Phrasing(r"(?:[a-z]+ )?(?:and|to)")
# What may part two limits of one thing: the first's own words, and a conjunction.
_JOINED = Phrasing(
    r"'?(?:(?!(?:with|and|but)\b)[\w'-]+(?![\w'-]) ?){0,6}?,? ?(?:and|but|nor|or|,|subject to"
    r"|up to|, with)"
    r"(?: (?:in no event|it|shall|will|must|may|a|an|the|up to|subject to|to))* ?"
    r"(?:not?|nor|never|at|maximum|minimum|more|less|above|below|higher|greater|longer|up to|cap"
    r"|capped|exceed|floor|rise"
    r"|fall)\b[\w ]{0,30}"
)
_NOR_MORE = Phrasing(
    r"[\w ]{0,30}\. (?:it|the \w+) (?:may|shall|must|will) not (?P<verb>\w+) more than"
)
_DOES_AT_LEAST = Phrasing(r"(?P<verb>\w+) (?:at least|not? less than|a minimum of)")
_OVER_TIME = Phrasing(r"(?:\w+ )?(?:a|per|each|in each|in any) (?:\w+ )?(?:year|quarter|month)")
_IN_EACH = Phrasing(r"(?:\w+ )?(?:a|per|each|in each|in any) (?:one )?(?:order|delivery|day|week)")
_EARLIEST = Phrasing(r"not? (?:earlier|sooner) than")
_LATEST = Phrasing(r"(?:\w+ )?,? ?(?:(?:and|but) not?|nor|or) later than")
_COUNTED = Phrasing(r"(?P<back>before|prior)|after|following|from")
_OTHER_DEED = Phrasing(r"(?:shall|will|must|may) (?!not?\b|never|in no|it exceed)\w+")


class TimeSpan(NamedTuple):
    start: Value
    end: Value
    length: Value | None = None  # as the text gives it


class Limits(NamedTuple):
    minimum: Value
    maximum: Value


def find_spans(
    index: ValueIndex,
    dated: Iterable[TextRange],
    statements: Sequence[Statement],
    named: Mapping[TextRange, Value],
) -> Iterator[TimeSpan]:
    """`dated` holds the places of the dates, and `named` each use of a term that stands for one."""
    dates = dict(named)
    for sentence in index.sentences_at(dated):
        dates |= {each.at: each for each in of_kind(index.within(sentence), "date")}
    positions = index.split.document.positions
    places = sorted(dates, key=lambda at: (positions[at.paragraph], at.start))
    ends = set()
    for first, second in pairwise(places):
        if _is_span(index, first, second):
            ends.add(dates[second])
            yield TimeSpan(dates[first], dates[second], _length(index, first, second))
        elif _BEGUN.between(first, second) and _WILL_END.before(first) and dates[first] not in ends:
            ends.add(dates[first])
            yield TimeSpan(dates[second], dates[first])
    stated = {s.subject: s.value for s in reversed(statements) if s.value.kind == "date"}
    lengths = settled_values(statements, "period")
    length = next(filter(None, map(lengths.get, _TERM_NAMES)), None)
    yield from (span for span in _named_spans(stated, length) if span.end not in ends)
    # “The hire starts on …” and “The hire ends on …” may be clauses apart.
    begun = {" ".join(key): value for key, value in stated.items() if key[0] == "this"}
    for at in places:
        if match := _IT_STARTS.before(at):
            begun[match["subject"]] = dates[at]
        elif dates[at] not in ends and (match := _IT_ENDS.before(at)) and match["subject"] in begun:
            yield TimeSpan(begun[match["subject"]], dates[at])


def _is_span(index: ValueIndex, first: TextRange, second: TextRange) -> bool:
    starts = first.paragraph is second.paragraph and _STARTS.before(first)
    if not starts:
        return False
    if starts["from"] == "between":
        return bool(_AND.between(first, second))
    if _FROM_TO.between(first, second):
        return not _MOVED.before(first)
    if starts["from"] in (None, "from") and _THEN_ENDS.between(first, second):
        return True
    # Whatever stands between, a start and then an end are a span if nothing else has begun.
    if second.start - first.end > LONGEST_GAP or starts["from"] or not _WILL_END.before(second):
        return False
    sentence = index.sentence(second)
    is_the_same = sentence.start <= first.start or _THE_SAME.opens(sentence)
    return bool(is_the_same and not _ANOTHER.within(gap(first, second)))


def _length(index: ValueIndex, first: TextRange, second: TextRange) -> Value | None:
    sentence = index.sentence(first._replace(end=second.end))
    if sentence.start > 3 and _IT.opens(sentence):
        sentence = index.sentence(sentence._replace(start=sentence.start - 3))
    for period in (each for each in index.within(sentence) if each.unit in DAYS):
        at = period.at
        if at.start > second.start:
            if _SAID_AFTER.between(second, at) and not _OTHER_PERIOD.after(at):
                return period
        elif (at.start > first.start and _LATER.between(at, second)) or (
            _JUST_BEFORE.between(at, first) and not _NOT_ITS_LENGTH.before(at)
        ):
            return period
        elif _LASTS.before(at) or _LONG.after(at):
            start = min(max(at.start - 25, sentence.start), first.end)
            between = TextRange(
                at.paragraph, start, first.start if at.end < first.end else second.start
            )
            if not _OTHER_PERIOD.within(between):
                return period
    return None


def _named_spans(stated: Mapping[TermKey, Value], length: Value | None) -> Iterator[TimeSpan]:
    """A “Start Date” with an “Expiry Date”, or a “Trial Start Date” with a “Trial End Date”."""
    for key, end in stated.items():
        if len(key) > 1 and key[-2] in _END_NAMES:
            starts = (stated.get((*key[:-2], word, "date")) for word in sorted(_START_NAMES))
            if start := next(filter(None, starts), None):
                # Only the contract's own start and expiry enclose its “Term”.
                begun = any(stated.get((word, "date")) is start for word in _TERM_STARTS)
                is_its_term = len(key) == 2 and begun and key[0] in _TERM_ENDS
                yield TimeSpan(start, end, length if is_its_term else None)


def find_limits(index: ValueIndex, statements: Iterable[Statement]) -> Iterator[Limits]:
    values = [
        each
        for sentence in index.sentences_with(_LIMIT_WORDS)
        for each in index.within(sentence)
        if each.kind != "date"
    ]
    found = list(filter(None, (_limits(*pair) for pair in pairwise(values))))
    yield from found
    seen = set(found)
    stated = {each.subject: each.value for each in statements}
    for key, minimum in stated.items():
        maximum = stated.get(("maximum", *key[1:])) if key[0] == "minimum" else None
        if maximum and Limits(minimum, maximum) not in seen:
            yield Limits(minimum, maximum)


def _limits(first: Value, second: Value) -> Limits | None:
    if first.at.paragraph is not second.at.paragraph:
        return None
    if not first.unit:  # “between 3 and 6 months”
        first = first._replace(kind=second.kind, unit=second.unit)
    elif not second.unit and first.kind == "number":
        second = second._replace(unit=first.unit)
    if _TO.between(first.at, second.at) and _BETWEEN.before(first.at, 20):
        return Limits(first, second) if first.unit else None
    way = _LATEST.between(first.at, second.at) and _COUNTED.after(second.at)
    if way and _EARLIEST.before(first.at):  # Counted back, the earliest is the longest.
        return Limits(second, first) if way["back"] else Limits(first, second)
    again = _NOR_MORE.between(first.at, second.at)
    if again and (deed := _DOES_AT_LEAST.before(first.at)) and deed["verb"] == again["verb"]:
        return Limits(first, second)
    for ways, limits in (((_LOWER, _UPPER), (first, second)), ((_UPPER, _LOWER), (second, first))):
        if (one := ways[0].before(first.at)) and (other := ways[1].before(second.at)):
            if _IN_EACH.after(second.at) and _OVER_TIME.after(first.at):
                return None
            nouns = one["noun"], other["noun"]
            if all(nouns):
                return Limits(*limits) if nouns[0] == nouns[1] else None
            if _JOINED.between(first.at, second.at) and not _OTHER_DEED.within(
                gap(first.at, second.at)
            ):
                return Limits(*limits)
    return None

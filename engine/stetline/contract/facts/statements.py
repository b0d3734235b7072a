"""Values that are tied to what they are the value of: a term, or a usual matter."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from stetline.contract.facts.phrasing import Phrasing, wording_of
from stetline.contract.facts.values import Value, ValueIndex
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.index import TermKey, key_of
from stetline.sentences.split_document import TextRange

_LITTLE = (
    "the|an?|this|that|such|its|any|each|of|for|in|on|to|by|at|and|or|as|with|from|under|is|be"
    "|shall|will|within|than|which|after|before|until"
)
CONTENT_WORD = rf"(?!(?:{_LITTLE})\b)[a-z][a-z-]*"
_NAME = rf"(?P<name>{CONTENT_WORD}(?: {CONTENT_WORD}){{0,3}})"
_SUM_OF = r"(?: (?:the|an?) (?:\w+ )?(?:sum|amount|period|rate|fee) of)?"
# “the Deposit of”, “the “Fee” means”, “Rent:”
_NAMED_BEFORE = Phrasing(
    r"""(?:^|(?:[.;:)]|on|by) |(?P<article>the|this|an?|its|\w+'s) """
    rf"""|(?="))"?{_NAME}(?P<quoted>"\)?)?"""
    r"(?:(?P<verb> (?:is|are|(?:shall|will) be)(?: fixed at| set at| equal to)?|:)"
    r"|,? (?:means|shall mean|of|being|namely|i\.e\.,?|(?:which|that) is,?|in the (?:sum|amount) of"
    r"|amounting to|totall?ing|(?:is )?dated(?: as of)?|(?:which )?falls on|expiring on)"
    rf"|(?P<aside> ?\(|,)(?: ?(?:being|namely|currently|i\.e\.),?)?){_SUM_OF}"
)
# “… per month (the “Fee”)”, “…, the Start Date”
_NAMED_AFTER = Phrasing(
    r"(?:'s?|\))?(?: ?(?:per|a|each) \w+| (?:plus|excluding) vat| in cash| (?:written )?notice)?"
    rf"""(?: ?\((?:(?:being|hereinafter|such \w+,) )?(?:the |an? )?"?{_NAME}"?\)"""
    rf"""|, (?:being |which is )?the (?P<other>{CONTENT_WORD}(?:"""
    rf""" {CONTENT_WORD}){{0,3}})(?=[,.;]))"""
)
_THE = Phrasing("(?:the|such|that|said|its)(?: entire| full| whole| agreed)?")
_QUALIFIES = re.compile(r"[’']?s?((?: [A-Z][\w-]*){1,5})")
_DESCRIBES = Phrasing(_NAME)
# “… to the Agent on signing (the “Fee”)”
_NAMED_LATER = Phrasing(rf"""(?:[a-z'-]+ ){{1,10}}\((?:the |an? )?"{_NAME}"\)""")
_COUNTED_FROM = Phrasing(r"after|before|following|from|than|to|and|or|(?<!period )(?<!term )of")
_OWN_DATE = Phrasing(
    r"""this (?:[a-z]+ ){0,4}?(?P<kind>agreement|contract|lease|deed)(?: ?\([^()]{1,30}\))?,? """
    r"(?:(?:is|was) )?(?:dated|made(?: and entered into)?|entered into)(?: on| as of)?(?: this"
    r"| the)?"
)
_OWN_DATE_AGAIN = Phrasing(
    r"date of this (?P<kind>agreement|contract|lease|deed)(?:,| ?\()"
    r"(?: ?(?:being|namely|which is))?"
)
_DATED_LINE = re.compile(r"\s*(?:Dated?|DATED?):?\s+(?:as of )?")
COVER_PARAGRAPHS = 6
_HAPPENS = Phrasing(
    r"(?:this (?:\w+ )?(?:agreement|contract|lease)|the (?P<thing>term|lease|loan|employment))"
    r"(?: shall| will)? (?:(?P<ends>expires?|ends?|terminates?)|commences?|begins?|starts?) on"
    r"|(?P<matures>matures? on|maturity on)"
)
_IN_ONE_EVENT = Phrasing(r"if|event|case|renew\w+|exten\w+|amend\w+|instead|notwithstanding|or")
_PART_OF = Phrasing(
    r"(?:%|per ?cent|half|third|quarter|share|part|balance)\)? of [\w ]{1,40}\W.{0,12}"
)
_THAT_DATE = re.compile(
    r"date (?:hereof|of this [A-Z]\w+|first (?:written above|above written|set forth above))"
)
_A_SUM = re.compile(r"(?:payment|amount|sum|commitment|contribution|consideration|principal)$")
_CLOSES = Phrasing(r"(?:(?:per|a) \w+)?[),.;]")
_IN_A_CASE = Phrasing(
    r"\)?,? ?(?:(?:per|a|each) \w+ )?(?:for|during|if|from|until|after|before|prior|following|of"
    r"|in (?:respect|the|each|year|\d+)|plus(?! vat)|less|times|multiplied|or|x|to the extent)"
)
_IN_A_TIME = Phrasing(r"(?:\d[\d.]* )?(?:from|during|after|until|thereafter)")
_CONDITIONAL = Phrasing(
    r"if|unless|where|event|case|example|assum\w+|(?:in|de)creas\w+|reduc\w+|thereafter|amended"
    r"|instead|notwithstanding|provided|illustrat\w+|renew\w+|(?:from|after|until) \w* ?\d+"
)
# A contract has one of each of these, though it may not define them.
_SINGULAR = frozenset(
    key_of(
        "fee price deposit bonus retainer rent salary cap loan premium allowance budget advance "
        "commission royalty discount grant"
    )
)
# And one of each kind of these: a “notice period”, a “delivery date”.
_QUALIFIED = frozenset(key_of("charge date period term deadline rate limit payment"))

_LEAST = r"(?:(?:at least|not? less than|a minimum of) )?"
_MAY_END = Phrasing(
    r"(?:^|[.:] |\d |the )(?P<who>(?:either|each) party|[a-z]+) may (?:terminate|end|cancel) "
    r"this \w+(?P<why>(?:,? (?:at any time|for convenience|without cause|for any reason))*),? "
    rf"(?:on|upon|with|by (?:giving|providing))(?: (?:to )?the \w+(?: party)?)? ?{_LEAST}?"
    r"(?: ?(?:at least|not? less than))?"
)
_BARE_NOTICE = Phrasing(
    r"'?s? ?(?:prior |advance |written )*notice(?: in writing| to [\w ]{1,25})?\."
)
_INVOICES_DUE = Phrasing(
    r"(?:pay (?:each|every|all|the) (?:undisputed )?invoices?"
    r"|invoices? (?:is|are|shall be|must be|will be) (?:due and )?(?:payable|paid|due)) within"
)


class Statement(NamedTuple):
    """Says that something has a value."""

    subject: TermKey
    name: str  # as a message shows it
    value: Value
    introduces: bool = False  # “(the “Fee”)” or “a fee of”, where others refer back
    is_local: bool = False  # an attached form has one of its own


def find_statements(
    index: ValueIndex, terms: Sequence[Term], dated: Iterable[TextRange]
) -> Iterator[Statement]:
    """In reading order. `dated` holds the places of the dates."""
    names = {key_of(term.name): term.name for term in terms}
    positions = index.split.document.positions
    sentences = index.sentences_at([*index.measures, *dated])
    for sentence in sorted(sentences, key=lambda at: (positions[at.paragraph], at.start)):
        for value in index.within(sentence):
            if value.kind != "number":
                named = _named_after(value, names) or _named_before(value, sentence, names)
                named = named or _matter(value, sentence) or _in_a_row(value, index, names)
                if found := named or _on_the_cover(value, index):
                    yield found


def _named_after(value: Value, names: dict[TermKey, str]) -> Statement | None:
    at = value.at
    if match := _NAMED_AFTER.after(at):
        key, is_defined = key_of(match["name"] or match["other"]), '"' in match[0]
        if key in names and (_suits(key, value) or (is_defined and value.kind == "date")):
            return Statement(key, f"“{names[key]}”", value, introduces=is_defined)
    elif _THE.before(at, 14):  # “the $5 Fee”
        if (name := _QUALIFIES.match(at.paragraph.text, at.end)) and key_of(name[1]) in names:
            return Statement(key_of(name[1]), f"“{names[key_of(name[1])]}”", value)
        words = match["name"].split() if (match := _DESCRIBES.after(at)) else []
        for phrase in (" ".join(words[:length]) for length in range(1, len(words) + 1)):
            key = key_of(phrase)
            if _is_one_thing(key) and _suits(key, value) and key[-2:] != ("notice", "period"):
                return Statement(key, f"“{phrase}”", value)
    elif (match := _NAMED_LATER.after(at)) and not _COUNTED_FROM.before(at, 20):
        key = key_of(match["name"])
        is_a_time = key[-1] in ("period", "term")
        fits = _suits(key, value) and is_a_time == (value.kind == "period")
        if key in names and (_is_one_thing(key) or _A_SUM.search(key[-1])) and fits:
            return Statement(key, f"“{names[key]}”", value, introduces=True)
    return None


def _is_one_thing(key: TermKey) -> bool:
    return key[-1] in _SINGULAR or (len(key) > 1 and key[-1] in _QUALIFIED)


def _suits(key: TermKey, value: Value) -> bool:
    return (value.kind == "date") == (key[-1] in ("date", "deadline", "day"))


def _named_before(value: Value, sentence: TextRange, names: dict[TermKey, str]) -> Statement | None:
    if value.kind == "date" and (own := _own_date(value)):
        return own
    match = _NAMED_BEFORE.before(value.at)
    if (
        match is None
        or _PART_OF.before(value.at)
        or (match["aside"] and not _CLOSES.after(value.at))
    ):
        return None
    key, is_dated = key_of(match["name"]), "dated" in match[0]
    if is_dated and match["article"] == "this":
        name = f"The date of this {key[-1].title()}"
        return Statement(("this", key[-1]), name, value, is_local=True)
    is_term = key in names and bool(match["quoted"] or _has_capital(match["name"], value.at))
    if not (is_term or (_is_one_thing(key) and not is_dated)):
        return None
    if not (is_dated or _suits(key, value) or (is_term and "(" in (match["aside"] or ""))):
        return None
    is_indefinite = match["article"] in ("a", "an") and not match["quoted"]
    is_bracketed = "(" in (match["aside"] or "")
    if (match["verb"] or is_indefinite or not (is_term or is_bracketed)) and _IN_A_CASE.after(
        value.at
    ):
        return None
    if not is_term and _IN_A_TIME.opens(sentence):
        return None
    if (match["verb"] or is_indefinite) and _CONDITIONAL.within(sentence):
        return None
    name = f"“{names.get(key, match['name'])}”"
    return Statement(key, name, value, introduces=is_indefinite or bool(match["quoted"]))


def _own_date(value: Value) -> Statement | None:
    at = value.at
    own = _OWN_DATE.before(at) or (_CLOSES.after(at) and _OWN_DATE_AGAIN.before(at))
    if not own:
        return None
    name = f"The date of this {own['kind'].title()}"
    return Statement(("this", own["kind"]), name, value, is_local=True)


def _on_the_cover(value: Value, index: ValueIndex) -> Statement | None:
    """“Dated 5 May 2028”, as a line under the title."""
    paragraph, start, end = value.at
    is_line = _DATED_LINE.fullmatch(paragraph.text, 0, start) and not paragraph.text[end:].strip()
    if is_line and index.split.document.positions[paragraph] < COVER_PARAGRAPHS:
        return Statement(("this", "agreement"), "The date of this Agreement", value, is_local=True)
    return None


def _has_capital(name: str, at: TextRange) -> bool:
    """Whether the name, where it last stands before the stretch, starts with a capital."""
    before = at.paragraph.text[max(at.start - 120, 0) : at.start]
    found = re.findall(re.escape(name.split()[0]), before, re.IGNORECASE)
    return bool(found) and found[-1][0].isupper()


def _matter(value: Value, sentence: TextRange) -> Statement | None:
    """The dates and periods that most contracts have, and none defines."""
    if value.kind == "date" and (match := _HAPPENS.before(value.at)):
        event = "maturity" if match["matures"] else "end" if match["ends"] else "start"
        thing = match["thing"] or ("loan" if match["matures"] else "contract")
        found = Statement((thing, event), f"The {event} of the {thing}", value, is_local=True)
        return None if _IN_ONE_EVENT.within(sentence) else found
    if value.kind != "period":
        return None
    if _BARE_NOTICE.after(value.at) and (match := _MAY_END.before(value.at, 160)):
        found = Statement(("notice", match["who"]), "The notice to terminate", value)
    elif _INVOICES_DUE.before(value.at):
        found = Statement(("invoice", "due"), "The time to pay an invoice", value)
    else:
        return None
    return None if _CONDITIONAL.within(sentence) else found


def _in_a_row(value: Value, index: ValueIndex, names: dict[TermKey, str]) -> Statement | None:
    """“Deposit | £500”, as on a cover page."""
    paragraph, start, _ = value.at
    label = index.outline[paragraph].row_label if start == 0 else ""
    key = key_of(label)
    is_alone = len(paragraph.text) < len(wording_of(value.at)) + 12
    if key and is_alone and (key in names or _is_one_thing(key) or key == ("term",)):
        return Statement(key, f"“{names.get(key, label)}”", value)
    return None


def own_date_uses(index: ValueIndex, statements: Iterable[Statement]) -> dict[TextRange, Value]:
    """Each “date of this Agreement” and the like, with the date that the opening gives."""
    own = next((each.value for each in statements if each.subject[0] == "this"), None)
    uses = {}
    for paragraph, start, _ in index.places_of("date") if own else ():
        if own and (match := _THAT_DATE.match(paragraph.text, start)):
            uses[TextRange(paragraph, *match.span())] = own
    return uses


def settled_values(statements: Iterable[Statement], kind: str) -> dict[TermKey, Value]:
    """What is given one value of that kind, and no other."""
    values: dict[TermKey, dict[Fraction, Value]] = {}
    for each in statements:
        if each.value.kind == kind:
            values.setdefault(each.subject, {}).setdefault(each.value.amount, each.value)
    return {key: next(iter(found.values())) for key, found in values.items() if len(found) == 1}


def uses_with_values(
    index: ValueIndex, terms: Iterable[Term], statements: Iterable[Statement], kind: str
) -> dict[TextRange, Value]:
    """Each use of a term, or of a word such as “price”, that has one value of that kind."""
    values = settled_values(statements, kind)
    settled = ((term, values.get(key_of(term.name))) for term in terms)
    uses = {at: value for term, value in settled if value for at in term.uses}
    for word in (each for each in sorted(_SINGULAR) if (each,) in values):
        uses |= {at: values[word,] for at in index.places_of(word) if _THE.before(at, 14)}
    return uses

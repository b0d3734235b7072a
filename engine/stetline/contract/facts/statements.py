"""Values that are tied to what they are the value of: a term, a matter or another clause."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.facts.cues import Cue, wording_of
from stetline.contract.facts.values import Value, ValueIndex
from stetline.contract.references.cross_references import Reference
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.index import TermKey, key_of
from stetline.sentences.split_document import TextRange

LONGEST_CITED = 12  # paragraphs of a clause whose values are read
MONEY_SIGNS = "$ £ € ¥ usd gbp eur dollar pound euro"
_UNITS = f"{MONEY_SIGNS} % percent cent day week month year"

_LITTLE = (
    "the|an?|this|that|such|its|any|each|of|for|in|on|to|by|at|and|or|as|with|from|under|is|be"
    "|shall|will|within|than|which|after|before|until"
)
_WORD = rf"(?!(?:{_LITTLE})\b)[a-z][a-z-]*"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}})"
_SUM_OF = r"(?: (?:the|an?) (?:\w+ )?(?:sum|amount|period|rate|fee) of)?"
# “the Deposit of”, “the “Fee” means”, “Rent:”
_NAMED_BEFORE = Cue(
    rf"""(?:^|[.;:)] |(?P<article>the|this|an?|its|\w+'s) |(?="))"?{_NAME}(?P<quoted>"\)?)?"""
    r"(?:(?P<verb> (?:is|are|(?:shall|will) be)(?: fixed at| set at| equal to)?|:)"
    r"|,? (?:means|shall mean|of|being|namely|i\.e\.,?|which is|in the (?:sum|amount) of"
    r"|amounting to|totall?ing|(?:is )?dated(?: as of)?)"
    rf"|(?P<aside> ?\(|,)(?: ?(?:being|namely|currently|i\.e\.,?))?){_SUM_OF}"
)
# “… per month (the “Fee”)”, “…, the Start Date”
_NAMED_AFTER = Cue(
    r"(?:'s?|\))?(?: ?(?:per|a|each) \w+| (?:plus|excluding) vat| in cash| (?:written )?notice)?"
    rf"""(?: ?\((?:(?:being|hereinafter|such \w+,) )?(?:the |an? )?"?{_NAME}"?\)"""
    rf"""|, (?:being |which is )?the (?P<other>{_WORD}(?: {_WORD}){{0,3}})(?=[,.;]))"""
)
_THE = Cue("the|such|that|said")
_QUALIFIES = re.compile(r"[’']?s?((?: [A-Z][\w-]*){1,5})")
_CLOSES = Cue(r"(?:(?:per|a) \w+)?[),.;]")
_IN_A_CASE = Cue(
    r"\)?,? ?(?:(?:per|a|each) \w+ )?(?:for|during|if|from|until|after|before|prior|following|of"
    r"|in (?:respect|the|each|year|\d+)|plus|less|times|multiplied|or|x|to the extent)"
)
_CONDITIONAL = Cue(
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
_MAY_END = Cue(
    r"(?:^|[.:] |\d |the )(?P<who>(?:either|each) party|[a-z]+) may (?:terminate|end|cancel) "
    r"this \w+(?P<why>(?:,? (?:at any time|for convenience|without cause|for any reason))*),? "
    rf"(?:on|upon|with|by (?:giving|providing))(?: (?:to )?the \w+(?: party)?)? ?{_LEAST}?"
    r"(?: ?(?:at least|not? less than))?"
)
_BARE_NOTICE = Cue(r"'?s? ?(?:prior |advance |written )*notice(?: in writing| to [\w ]{1,25})?\.")
_INVOICES_DUE = Cue(
    r"(?:pay (?:each|every|all|the) (?:undisputed )?invoices?"
    r"|invoices? (?:is|are|shall be|must be|will be) (?:due and )?(?:payable|paid|due)) within"
)

_CITES = r"(?:sub-?)?(?:clause|section|paragraph|article|§)"
_SOURCE_AFTER = Cue(
    rf"'?s?(?: ?(?:of notice|{_WORD})){{0,4}}?"
    r"(?:(?P<verb> ?(?:required|allowed|specified|stated|set (?:out|forth)|referred to|described"
    r"|provided(?: for)?|mentioned|given|permitted|fixed|prescribed|payable|paid|due))"
    rf" (?:by|in|under)| ?(?:in|under)) {_CITES}"
)
_THE_PERIOD_OF = Cue(rf"(?:the|such|that)(?: {_WORD}){{1,3}} of")
_NOTICE_UNDER = Cue(
    rf"(?:notice|period)(?: given| required| of termination)? (?:under|in) {_CITES}"
)
_MUST_BE = Cue(
    r"(?:\([\w ]+\) ?)?(?:above |below )?(?:is|\(|, being|(?:must|shall) be(?: given)?)"
    r"(?: at least| not? less than)?"
)


class Statement(NamedTuple):
    """Says that something has a value."""

    subject: TermKey
    name: str  # as a message shows it
    value: Value
    introduces: bool = False  # “(the “Fee”)” or “a fee of”, where others refer back


class CitedValue(NamedTuple):
    """A value that is said to stand in another clause, with those of its kind that do."""

    value: Value
    reference: Reference
    there: tuple[Value, ...]


def find_statements(
    index: ValueIndex, terms: Sequence[Term], dated: Iterable[TextRange]
) -> Iterator[Statement]:
    """In reading order. `dated` holds the places of the dates."""
    names = {key_of(term.name): term.name for term in terms}
    positions = index.split.document.positions
    sentences = index.sentences_at([*index.places_of(_UNITS), *dated])
    for sentence in sorted(sentences, key=lambda at: (positions[at.paragraph], at.start)):
        for value in index.within(sentence):
            if value.kind != "number":
                named = _named_after(value, names) or _named_before(value, sentence, names)
                if found := named or _matter(value, sentence) or _in_a_row(value, index, names):
                    yield found


def _named_after(value: Value, names: dict[TermKey, str]) -> Statement | None:
    if match := _NAMED_AFTER.after(value.at):
        key = key_of(match["name"] or match["other"])
        if key in names and (value.kind == "date") == (key[-1] == "date"):
            return Statement(key, f"“{names[key]}”", value, introduces='"' in match[0])
    elif name := _QUALIFIES.match(value.at.paragraph.text, value.at.end):  # “the $5 Fee”
        key = key_of(name[1])
        if key in names and _THE.before(value.at, 6):
            return Statement(key, f"“{names[key]}”", value)
    return None


def _named_before(value: Value, sentence: TextRange, names: dict[TermKey, str]) -> Statement | None:
    match = _NAMED_BEFORE.before(value.at)
    if match is None or (match["aside"] and not _CLOSES.after(value.at)):
        return None
    key, is_dated = key_of(match["name"]), "dated" in match[0]
    if is_dated and match["article"] == "this":
        return Statement(("this", key[-1]), f"The date of this {key[-1].title()}", value)
    is_term = key in names and _has_capital(match["name"], value.at)
    is_one_thing = key[-1] in _SINGULAR or (len(key) > 1 and key[-1] in _QUALIFIED)
    if not (is_term or (is_one_thing and not is_dated)):
        return None
    if (value.kind == "date") != (is_dated or key[-1] in ("date", "deadline", "day")):
        return None
    is_indefinite = match["article"] in ("a", "an") and not match["quoted"]
    if (match["verb"] or is_indefinite or not is_term) and _IN_A_CASE.after(value.at):
        return None
    if (match["verb"] or is_indefinite) and _CONDITIONAL.within(sentence):
        return None
    name = f"“{names.get(key, match['name'])}”"
    return Statement(key, name, value, introduces=is_indefinite or bool(match["quoted"]))


def _has_capital(name: str, at: TextRange) -> bool:
    """Whether the name, where it last stands before the stretch, starts with a capital."""
    before = at.paragraph.text[max(at.start - 120, 0) : at.start]
    found = re.findall(re.escape(name.split()[0]), before, re.IGNORECASE)
    return bool(found) and found[-1][0].isupper()


def _matter(value: Value, sentence: TextRange) -> Statement | None:
    """The periods that most contracts have, and none defines."""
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
    key = key_of(index.outline[paragraph].row_label) if start == 0 else ()
    if key in names and len(paragraph.text) < len(wording_of(value.at)) + 12:
        return Statement(key, f"“{names[key]}”", value)
    return None


def uses_with_values(
    terms: Iterable[Term], statements: Iterable[Statement], kind: str
) -> dict[TextRange, Value]:
    """Each use of a term that is given one value of that kind, and no other."""
    values: dict[TermKey, dict[Fraction, Value]] = {}
    for each in statements:
        if each.value.kind == kind:
            values.setdefault(each.subject, {}).setdefault(each.value.amount, each.value)
    settled = ((term, list(values.get(key_of(term.name), {}).values())) for term in terms)
    return {at: found[0] for term, found in settled if len(found) == 1 for at in term.uses}


def find_cited_values(
    index: ValueIndex, references: Iterable[Reference], clauses: ClauseIndex
) -> Iterator[CitedValue]:
    with_units = set(index.sentences_with(_UNITS))
    for reference in references:
        target, sentence = reference.target, index.sentence(reference.at)
        if target is None or not reference.is_to_clause or sentence not in with_units:
            continue
        for value in (each for each in index.within(sentence) if _is_cited(each, reference.at)):
            extent = clauses.extent(target)
            if len(extent) <= LONGEST_CITED and not clauses.holds(target, sentence.paragraph):
                whole = (TextRange(p.paragraph, 0, len(p.paragraph.text)) for p in extent)
                there = (each for at in whole for each in index.within(at))
                yield CitedValue(value, reference, tuple(v for v in there if v.kind == value.kind))


def _is_cited(value: Value, reference: TextRange) -> bool:
    if value.kind == "number":
        return False
    if value.at.start > reference.start:
        is_stated = _MUST_BE.between(reference, value.at) and _NOTICE_UNDER.before(reference)
        return value.kind == "period" and bool(is_stated)
    match = _SOURCE_AFTER.between(value.at, reference)
    if match is None:
        return False
    is_attributed = match["verb"] and match["verb"].strip() not in (
        "given",
        "paid",
        "due",
        "payable",
    )
    return bool(is_attributed or _THE.before(value.at, 6) or _THE_PERIOD_OF.before(value.at))

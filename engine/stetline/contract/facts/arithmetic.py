"""Sums that a sentence works out: a count at a rate, a percentage of a sum, sums added."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from stetline.contract.facts.phrasing import Phrasing
from stetline.contract.facts.statements import CONTENT_WORD
from stetline.contract.facts.sums import IN_TOTAL, IS_A_TOTAL, PLAUSIBLE, Reckoning
from stetline.contract.facts.values import MONEY_SIGNS, Value, ValueIndex, of_kind
from stetline.contract.terms.index import TermKey, key_of

MOST_VALUES = 8  # in a sentence that is one calculation
_IN_A_YEAR = {"week": 52, "month": 12, "quarter": 4, "year": 1}
_TIMES = (*_IN_A_YEAR, "day", "hour")

_RESULT_BEFORE = Phrasing(
    r"being|i\.e\.,?|that is,?|namely|equal(?:s|ling| to)|giving|which is|, or|so(?: that)?|hence"
    r"|\(|is|be|costs?"
    r"|(?:for|giv(?:ing|es)|leav(?:ing|es)|yielding|producing|resulting in|being|or)"
    r"(?: [\w-]+){1,4} of"
)
_WORKING_AFTER = Phrasing(
    r"(?:(?:a|per|each) (?:week|month|quarter|year|annum))?"
    r",? ?(?:being|\(|calculated|based on|representing|made up of|for|which equals|that is"
    r"|which is|over|(?:equal|equivalent) to)"
)
_LIMIT = Phrasing(
    r"(?:up to|exceed\w*|maximum|minimum|at least|than|approximately|about|capped at|limited to)"
    r"(?: [\w-]+){0,5}"
)
_AT = Phrasing(
    r"(?:[\w-]+,? ){0,6}?(?:at|@|x|×|\*|times|multiplied by|(?:payments"
    r"|instal?lments) (?:each )?of)(?: (?:a|the) [\w ]{1,20} of)?"
)
_OF = Phrasing(r"(?:of|(?:(?:a year|per annum) )?on)(?: the| an?)?(?: [\w ]{1,40}?(?: of|,| \()?)?")
_FOR_EACH_OF = Phrasing(r"x|×|(?:(?:a|per) \w+ )?for each of(?: the| its)?")
_IN_PAYMENTS = Phrasing(
    r"(?:(?:a|per) \w+)?,? ?(?:is |shall be |which is )?(?:payable|paid|due)(?: in \w+)? (?:by|in)"
    r"(?: equal)? (?P<per>month|quarter)ly (?:payments|instal?lments) of"
)
_OF_A_NAME = Phrasing(rf"of the (?P<name>{CONTENT_WORD}(?: {CONTENT_WORD}){{0,2}})")
_THAT_IS = r"(?:,? ?\(|,)? ?(?:being|that is,?|i\.e\.,?|namely|which is|or|equal to|representing)?"
_SAME_SUM = Phrasing(rf"(?:of the [\w ]{{1,30}}?)?{_THAT_IS}")
_A_DEPOSIT = Phrasing(r"deposit ?(?:\(|of)")
_CHANGED = Phrasing(
    r"[\w ,]{0,40}?(?:(?P<down>discount|reduc|decreas)|increas|uplift|ris)\w* (?:by|of)"
)
_TO = Phrasing(r",? ?to")
_PLUS = Phrasing(r"(?:[\w-]+,? ){0,8}?,? ?(?:plus|and|\+|less|minus|together with)(?: [\w-]+){0,6}")
_LESS = Phrasing(r"(?:less|minus)(?: [\w-]+){0,6}")
_ON_TOP = Phrasing(r",? ?(?:plus|less)(?: [\w-]+){0,4}")
_CHARGED_AT = Phrasing(
    r",? ?(?:the |an? )?(?:\w+ )?(?:commission|royalty|fee|vat|tax) (?:at|of)|x|×"
)
_RESTATED = Phrasing(
    r"(?:(?:per|a|each|/) ?\w+)?(?:,? ?\(|,)? ?"
    r"(?:being|or|i\.e\.,?|(?:equal|equivalent) to|(?:payable|paid)(?: [a-z]+){0,5})?"
)
_IN_EACH = Phrasing(r"(?:hours |days )?(?:a|per|each) (?:week|month|year)")
_COUNTS = Phrasing(r"(?:[a-z'-]+ ){1,2}?(?P<unit>hour|day|week|month)s")
_DEADLINE = Phrasing(r"within|after|every|than|least")


def find_calculations(index: ValueIndex, named: Mapping[TermKey, Value]) -> Iterator[Reckoning]:
    """`named` holds the sum that each name stands for."""
    for sentence in index.sentences_with(MONEY_SIGNS):
        values = [each for each in index.within(sentence) if each.kind != "date"]
        sums = of_kind(values, "money")
        yield from _shares_of_names(values, named)
        yield from _changes(values)
        if len(sums) < 2 or len(values) > MOST_VALUES or len({s.unit for s in sums}) > 1:
            continue
        results = (each for each in (sums[-1], sums[0]) if not _LIMIT.before(each.at))
        found = (_reckoned(total, [v for v in values if v is not total]) for total in results)
        if reckoning := next(filter(None, found), None):
            yield reckoning


def _shares_of_names(
    values: Sequence[Value], named: Mapping[TermKey, Value]
) -> Iterator[Reckoning]:
    """“10% of the Price (£8,000)”, where the sum in brackets is not the Price itself."""
    for first, second in pairwise(values):
        total, share = sorted((first, second), key=lambda each: each.kind)
        if (total.kind, share.kind) != ("money", "percentage"):
            continue
        glue = _SAME_SUM.between(first.at, second.at)
        name = glue and glue[0] and _OF_A_NAME.after(share.at)
        whole = named.get(key_of(name["name"].removesuffix(" being"))) if name else None
        if _A_DEPOSIT.between(share.at, total.at) and share is first:
            whole = named.get(("price",)) or named.get(("purchase", "price"))
        if whole and whole.unit == total.unit and whole.amount != total.amount:
            result = whole.amount * share.amount / 100
            if PLAUSIBLE[0] * result <= total.amount <= PLAUSIBLE[1] * result:
                what = f"{share.text} of {whole.text} is"
                yield Reckoning(total.at, total, (share, whole), (result,), what)


def _changes(values: Sequence[Value]) -> Iterator[Reckoning]:
    """“£500 is reduced by 10% to £450”"""
    for old, share, new in zip(values, values[1:], values[2:], strict=False):
        kinds = old.kind, share.kind, new.kind
        if kinds == ("money", "percentage", "money") and old.per in (new.per, ""):
            change = _CHANGED.between(old.at, share.at)
            if change and _TO.between(share.at, new.at):
                sign, word = (-1, "less") if change["down"] else (1, "plus")
                result = old.amount * (100 + sign * share.amount) / 100
                what = f"{old.text} {word} {share.text} is"
                yield Reckoning(new.at, new, (old, share), (result,), what)


def _reckoned(total: Value, others: Sequence[Value]) -> Reckoning | None:
    sums = of_kind(others, "money")
    is_last = total.at.start > sums[-1].at.start
    is_total = bool(IS_A_TOTAL.before(total.at) or IN_TOTAL.after(total.at))
    is_result = _RESULT_BEFORE.before(total.at) if is_last else _WORKING_AFTER.after(total.at)
    if converted := _converted(total, sums[-1] if is_last else sums[0]):
        return converted
    # “20 hours a week at £30 an hour” is a sum for each week.
    is_for_its_time = any(_IN_EACH.after(v.at) for v in others if v.kind != "money")
    if total.per and any(s.per in _TIMES for s in sums) and not is_for_its_time:
        return None
    if not (is_total or is_result):
        return None
    found = _product(others) or _percentage(others)
    if found is None and is_total and is_last:
        found = _added(sums)
    if found is None:
        return None
    parts, result, what = found
    if any(each.kind == "percentage" and each.per not in ("", total.per) for each in parts):
        return None  # interest for some other length of time
    is_near = PLAUSIBLE[0] * result <= total.amount <= PLAUSIBLE[1] * result
    if not (is_total or is_near or result in (total.amount * 10, total.amount / 10)):
        return None
    results = [result]
    # Whatever else the sentence gives may be added or taken off.
    for extra in (each for each in others if each not in parts):
        if extra.kind == "money":
            results += [r + sign * extra.amount for r in results for sign in (1, -1)]
        elif extra.kind == "percentage":
            shares = 100 + extra.amount, 100 - extra.amount, extra.amount
            results += [r * share / 100 for r in results for share in shares]
        elif extra.kind == "number" or extra.unit in _IN_A_YEAR:
            results += [r * extra.amount for r in results]
    if any(each not in parts for each in sums) and len(sums) > 2:
        return None  # several rates, of which only one was read
    return Reckoning(total.at, total, parts, tuple(results), what)


_Working = tuple[tuple[Value, ...], Fraction, str]


def _product(values: Sequence[Value]) -> _Working | None:
    counts = [each for each in values if each.kind in ("number", "period")]
    products = []
    for rate in of_kind(values, "money"):
        for count in counts:
            times = None
            if rate.per in _IN_A_YEAR and count.unit in ("month", "year"):
                times = count.amount * _IN_A_YEAR[rate.per] / _IN_A_YEAR[count.unit]
            elif (rate.per and count.unit.endswith(rate.per)) or _is_priced_at(count, rate):
                times = count.amount
            if times and not _DEADLINE.before(count.at, 12):
                what = f"{_with_noun(count)} at {rate.text} come to"
                products.append(((count, rate), times * rate.amount, what))
                break
    if len(products) < 2:
        return next(iter(products), None)
    parts = tuple(each for product in products for each in product[0])
    return parts, sum((product[1] for product in products), Fraction(0)), "The items come to"


def _is_priced_at(count: Value, rate: Value) -> bool:
    if count.at.start > rate.at.start:
        return bool(_FOR_EACH_OF.between(rate.at, count.at))
    if rate.per and (counted := _COUNTS.after(count.at)) and counted["unit"] == rate.per:
        return True  # “12 training days”
    is_by_time = rate.per in _TIMES or count.kind == "period"
    return not (rate.per and is_by_time) and bool(_AT.between(count.at, rate.at))


def _with_noun(count: Value) -> str:
    if count.kind == "period" or not count.unit:
        return count.text
    return f"{count.text} {count.unit}{'s' * (count.amount != 1)}"


def _percentage(values: Sequence[Value]) -> _Working | None:
    for first, second in pairwise(values):
        kinds = first.kind, second.kind
        if kinds == ("percentage", "money") and _OF.between(first.at, second.at):
            result = second.amount * first.amount / 100
            return (first, second), result, f"{first.text} of {second.text} is"
        if kinds == ("money", "percentage") and (match := _ON_TOP.between(first.at, second.at)):
            sign, word = (-1, "less") if "less" in match[0] else (1, "plus")
            result = first.amount * (100 + sign * second.amount) / 100
            return (first, second), result, f"{first.text} {word} {second.text} is"
        if kinds == ("money", "percentage") and _CHARGED_AT.between(first.at, second.at):
            result = first.amount * second.amount / 100
            return (first, second), result, f"{second.text} of {first.text} is"
    return None


def _added(sums: Sequence[Value]) -> _Working | None:
    if len(sums) < 2 or any(s.per for s in sums) or not _PLUS.between(sums[-2].at, sums[-1].at):
        return None
    signed = (-each.amount if _LESS.before(each.at) else each.amount for each in sums)
    return tuple(sums), sum(signed, Fraction(0)), "The parts come to"


def _converted(total: Value, rate: Value) -> Reckoning | None:
    """“$10 per month ($120 per year)”, “an annual fee of $120 ($10 per month)”"""
    if payments := total.per == "year" and _IN_PAYMENTS.between(total.at, rate.at):
        rate = rate._replace(per=payments["per"])
    if rate.per == total.per or not {rate.per, total.per} <= {"month", "quarter", "year"}:
        return None
    if not (payments or _RESTATED.between(*sorted((total.at, rate.at), key=lambda at: at.start))):
        return None
    rate, total = sorted((rate, total), key=lambda each: -_IN_A_YEAR[each.per])
    result = rate.amount * _IN_A_YEAR[rate.per] / _IN_A_YEAR[total.per]
    return Reckoning(total.at, total, (rate,), (result,), f"{rate.text} a {rate.per} comes to")

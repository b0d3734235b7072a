"""Reads sums, percentages and periods with the words of a language's file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache

from stetline.contract.facts import amounts
from stetline.contract.facts.amounts import Amount, Number, Quantity, digit_readings
from stetline.numbering.languages import ENGLISH, Language, any_of, narrowed
from stetline.sentences.split_document import SplitDocument

LONGEST_NUMBER = 40  # words or characters
LONGEST_GAP = 40  # characters between an amount's two halves

_DIGITS = r"(?:\d{1,3}(?:[.,'’ ]\d{3}){1,5}(?!\d)(?:[.,]\d{1,6})?|\d{1,15}(?:[.,]\d{1,6})?)"
_SIGN = r"(?:(?<![a-z])(?:r|us|hk|nt))?[$£€¥]"
_NO_CENTS = r"(?:[.,]?[-–—―]{1,2}(?![\d]))?"  # 12.000,- and ¥1,000-


def quantities_of(text: str, language: Language) -> list[Quantity]:
    """Every number in a short text, with its unit. A language with no file is read as English."""
    if language is ENGLISH or not language.words("number"):
        return amounts.quantities_in(text)
    return list(_reader(language).quantities(narrowed(text)))


def amounts_of(split: SplitDocument, language: Language) -> list[Amount]:
    """The quantities that are given both in words and in figures."""
    if language is ENGLISH or not language.words("number"):
        return amounts.find_amounts(split)
    return [
        Amount(paragraph, each.start, each.end, each.words, each.figures)
        for paragraph in split.document.paragraphs
        if re.search(r"\d", paragraph.text)
        for each in quantities_of(paragraph.text, language)
        if each.words and each.figures
    ]


class _AmountReader:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.numbers, self.times = self._values("number"), self._values("times")
        self.units = {
            _key(word): unit
            for key in ("money", "any money", "period")
            for word, unit in language.table(key).items()
        }
        self.coins = self._values("coin")
        self.percents = {**self._values("percent"), **self._values("percent before")}
        self.percents |= {"%": Fraction(1), "‰": Fraction(1, 10)}
        self.decimals = language.words("decimal")

        word, scale = any_of([*self.numbers, *self.times]), any_of(self.times)
        joint = any_of(language.words("plus", "decimal"))
        gap, start, end = r"[\s,-]{0,2}", r"(?<!\w)", r"(?![^\W\d])"
        if not language.has_spaces:
            gap, start, end = "", "", ""
        words = rf"{word}(?:{gap}(?:{joint}{gap})?{word}){{0,{LONGEST_NUMBER}}}{end}"
        scaled = rf"\s?{scale}{{1,3}}{end}(?:{_DIGITS}{scale}{{0,3}}){{0,3}}"  # 1億2,500万
        figures = rf"{_DIGITS}(?:{scaled})?(?![\d/]|[.,:]\d)"
        marker = rf"\(?{language.pattern('in words')}\)?:?"
        filler = language.pattern("amount filler")
        share, money = language.pattern("percent before"), language.pattern("money")
        self.piece = re.compile(f"{_DIGITS}|{word}|{joint}", re.IGNORECASE)
        self.number = re.compile(
            rf"""(?: (?P<share>{share})
                   | (?: (?P<sign>{_SIGN}|{money}) :?\s? (?:{marker}\s?)? ){{1,2}} )?
                (?: (?<![\d/])(?<!\d[.,])(?P<figures>{figures}){_NO_CENTS}
                  | {start}(?P<words>{words}) )""",
            re.VERBOSE | re.IGNORECASE,
        )
        units = language.pattern("money", "any money", "period", "percent", "coin")
        self.unit = re.compile(rf"\s?({_SIGN}|[%‰]|{units})", re.IGNORECASE)
        self.cents = re.compile(
            rf"{gap}(?:{joint}{gap})?(?:({words}|\d\d?)\s?({language.pattern('coin')})|(\d\d)/100)",
            re.IGNORECASE,
        )
        self.marker = re.compile(language.pattern("in words"), re.IGNORECASE)
        self.between = re.compile(rf"(?:[\s,:;()]|{marker}|{filler})*+", re.IGNORECASE)
        self.said = re.compile(rf"\({language.pattern('in words')}[\s:]*$", re.IGNORECASE)
        aside = rf"[,、;](?:(?!{word}{end})[^\d()]){{1,24}}"  # “（金百万円、消費税別）”
        self.closing = re.compile(rf"(?:\s|{filler}){{0,6}}(?P<aside>{aside})?\)", re.IGNORECASE)

    def _values(self, key: str) -> Mapping[str, Fraction]:
        return {_key(word): Fraction(value) for word, value in self.language.table(key).items()}

    def quantities(self, text: str) -> Iterator[Quantity]:
        halves, at = list(self._halves(text)), 0
        while at < len(halves):
            pair = self._paired(text, *halves[at : at + 2]) if at + 1 < len(halves) else None
            half = halves[at]
            # A lone number word is as often an article, or a character of another word.
            if pair or half.figures or half.unit:
                yield pair or half
            at += 2 if pair else 1

    def _halves(self, text: str) -> Iterator[Quantity]:
        at = 0
        while match := self.number.search(text, at):
            readings, unit = self._readings(match["figures"] or match["words"]), ""
            if match["share"]:
                readings = tuple(each * self.percents[match["share"]] for each in readings)
                unit = "%"
            elif match["sign"]:
                unit = self._unit(match["sign"])
            number, at = self._with_unit(text, Number(*match.span(), readings, unit), match.end())
            if readings and match["figures"]:
                yield Quantity(match.start(), at, number.unit, figures=number)
            elif readings:
                yield Quantity(match.start(), at, number.unit, words=number)

    def _readings(self, written: str) -> tuple[Fraction, ...]:
        pieces = [_key(piece) for piece in self.piece.findall(written)]
        if len(pieces) == 1 and pieces[0][0].isdecimal():
            return self._figures(pieces[0])
        point = next((at for at, piece in enumerate(pieces) if piece in self.decimals), len(pieces))
        value, after = self._sum(pieces[:point]), pieces[point + 1 :]
        scale = Fraction(1)
        while after and self.times.get(after[-1], 0) > 100:  # “um vírgula cinco milhões”
            scale *= self.times[after.pop()]
        if after and value is not None:
            zeros = next((at for at, each in enumerate(after) if self.numbers.get(each) != 0), 0)
            digits = int(self._sum(after) or 0)
            value += Fraction(digits, 10 ** (zeros + len(str(digits))))
        if value is None:
            return ()
        last = self.times.get(pieces[-2], 0) if len(pieces) > 2 else 0
        if last > 10 and not self.language.has_spaces and (digit := self.numbers.get(pieces[-1])):
            return value, value - digit + digit * last / 10  # In Chinese, 一万五 is 15,000.
        return (value * scale,)

    def _figures(self, digits: str) -> tuple[Fraction, ...]:
        readings = tuple(digit_readings(re.sub("['’]", " ", digits)))
        return readings[::-1] if self.language.words("decimal mark") == ("comma",) else readings

    def _sum(self, pieces: list[str]) -> Fraction | None:
        """Numbers add up, and a word such as “thousand” multiplies the smaller ones before it."""
        digits = [self.numbers.get(piece, 10) for piece in pieces]
        if len(digits) > 1 and all(digit < 10 and digit % 1 == 0 for digit in digits):
            return Fraction("".join(map(str, digits)))  # 二〇, digit by digit
        parts: list[Fraction] = []
        for piece in pieces:
            if scale := self.times.get(piece):
                smaller = []
                while parts and parts[-1] < scale:
                    smaller.append(parts.pop())
                parts.append((sum(smaller) or 1) * scale)
            elif piece in self.numbers:
                value, last = self.numbers[piece], parts[-1] if parts else 0
                scales = (each for each in self.times.values() if value < 1 and each <= last)
                parts.append(value * max(scales, default=1))  # “um milhão e meio”
            elif piece[0].isdecimal():
                if not (readings := self._figures(piece)):
                    return None
                parts.append(readings[0])
        return sum(parts, Fraction(0))

    def _unit(self, written: str) -> str:
        return self.units.get(_key(written), written.upper().replace("US$", "$"))

    def _with_unit(self, text: str, number: Number, at: int) -> tuple[Number, int]:
        """The number with the unit that stands at `at`, and where that ends."""
        if not (match := self.unit.match(text, at)):
            return self._with_cents(text, number, at)
        word, at = _key(match[1]), match.end()
        scale = self.percents.get(word) or self.coins.get(word) or 1
        unit = "%" if word in self.percents else "" if word in self.coins else self._unit(word)
        if number.unit and unit[:1].islower():  # “€ 500 Tage” is no period
            return number, match.start()
        readings = tuple(each * scale for each in number.readings)
        return self._with_cents(text, Number(*number[:2], readings, number.unit or unit), at)

    def _with_cents(self, text: str, number: Number, at: int) -> tuple[Number, int]:
        is_money = number.unit not in ("", "%") and not number.unit.islower()
        while is_money and (cents := self.cents.match(text, at)):
            count = self._readings(cents[1] or cents[3]) or (0,)
            more = count[0] * (self.coins[_key(cents[2])] if cents[2] else Fraction(1, 100))
            number = number._replace(readings=tuple(each + more for each in number.readings))
            at = cents.end()
        return number, at

    def _is_scaled(self, text: str, number: Number) -> bool:
        return any(_key(piece) in self.times for piece in self.piece.findall(text, *number[:2]))

    def _paired(self, text: str, first: Quantity, second: Quantity) -> Quantity | None:
        words, figures = first.words or second.words, first.figures or second.figures
        if first.figures and second.figures and first.kind == second.kind == "money":
            halves = sorted((first.figures, second.figures), key=lambda e: self._is_scaled(text, e))
            if self._is_scaled(text, halves[0]) != self._is_scaled(text, halves[1]):
                figures, words = halves  # “10万円（100,000円）”
        gap = text[first.end : second.start]
        if not (words and figures and len(gap) <= LONGEST_GAP):
            return None
        # A few words may come first where a bracket says what it is: “5 € netto (in Worten: …)”.
        is_said = first.kind == "money" and self.said.search(gap)
        if not is_said and not self.between.fullmatch(gap):
            return None
        is_open = gap.count("(") > gap.count(")")
        closing = self.closing.match(text, second.end) if is_open else None
        if closing and closing["aside"] and not second.words:
            return None  # “10万円（110,000円、税込）” is another sum.
        if not closing and (is_open or not self.marker.search(text, first.end, second.end)):
            return None
        end = closing.end() if closing else second.end
        if not first.unit and not second.unit:  # the unit governs both: “30 (trinta) dias”
            words, _ = self._with_unit(text, words, end)
            figures, end = self._with_unit(text, figures, end)
        pair = Quantity(first.start, end, figures.unit or words.unit, words, figures)
        if words.unit and figures.unit and words.unit != figures.unit:
            if not first.kind == second.kind == "money":
                return None
            if next(self.language.find("any money", text[first.start : end]), None):
                return replace(pair, words=words._replace(unit=figures.unit))
            return pair if words.value in figures.readings else None  # else it is a conversion
        return pair if pair.unit or self.language.has_spaces else None


def _key(word: str) -> str:
    return " ".join(word.lower().split())


@cache
def _reader(language: Language) -> _AmountReader:
    return _AmountReader(language)

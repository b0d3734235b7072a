"""Spells a count in each of Word's number formats, and reads Roman and Han numerals."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from string import ascii_lowercase

LARGEST_SPELLED = 32_767  # Word's largest start value; past it, letters would run to pages

ROMAN = {
    1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl",
    10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i",
}  # fmt: skip
UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINAL_ENDINGS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth", "ty": "tieth",
}  # fmt: skip
HAN_DIGITS = "〇一二三四五六七八九"
_FORMAL_HAN = str.maketrans(
    "壹壱贰貳弐两叁參参肆伍陆陸柒捌玖拾", "一一二二二二三三三四五六六七八九十"
)
HAN_COUNT = f"[{HAN_DIGITS}零百千{''.join(map(chr, _FORMAL_HAN))}十]{{1,9}}"
AIUEO = (
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
)
IROHA = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
)
RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"


@lru_cache(maxsize=1024)
def spell(count: int, number_format: str) -> str:
    """The count in a w:numFmt. One that is not known gives figures."""
    if number_format in ("none", "bullet"):
        return ""
    if number_format.startswith("decimalZero"):
        return str(count).zfill(2)
    if number_format.startswith("0"):  # a custom format, such as "001, 002, 003, ..."
        return str(count).zfill(len(number_format.partition(",")[0]))
    speller = SPELLERS.get(number_format)
    if speller is None or not 0 <= count <= LARGEST_SPELLED:
        return str(count)
    return speller(count)


def _repeated(alphabet: str, count: int) -> str:
    """After z come aa, bb and cc, not aa, ab and ac."""
    rounds, index = divmod(count - 1, len(alphabet))
    return alphabet[index] * (rounds + 1)


def _cycled(alphabet: str, count: int) -> str:
    return alphabet[(count - 1) % len(alphabet)] if count else "0"


def _listed(alphabet: str, count: int) -> str:
    return alphabet[count - 1] if 0 < count <= len(alphabet) else str(count)


def _enclosed(first: str, last: int, count: int) -> str:
    return chr(ord(first) + count - 1) if 0 < count <= last else str(count)


def _digits(digits: str, count: int) -> str:
    return "".join(digits[int(digit)] for digit in str(count))


def _roman(count: int) -> str:
    letters = ""
    for worth, numeral in ROMAN.items():
        times, count = divmod(count, worth)
        letters += numeral * times
    return letters


def _ordinal(count: int) -> str:
    teen = count % 100 in (11, 12, 13)
    return f"{count}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def _words(count: int) -> str:
    if count < 20:
        return UNITS[count]
    if count < 100:
        return TENS[count // 10 - 2] + (f"-{UNITS[count % 10]}" if count % 10 else "")
    size, name = (100, "hundred") if count < 1000 else (1000, "thousand")
    return f"{_words(count // size)} {name}" + (f" {_words(count % size)}" if count % size else "")


def _ordinal_words(count: int) -> str:
    words = _words(count)
    for ending, ordinal in ORDINAL_ENDINGS.items():
        if words.endswith(ending):
            return words.removesuffix(ending) + ordinal
    return words + "th"


def _counted(digits: str, powers: str, count: int, *, says_one: bool = False) -> str:
    """Han counting, in which 21 is "two ten one"."""
    if count == 0:
        return digits[0]
    letters = ""
    for digit, power in zip(str(count)[::-1], ("", *powers), strict=False):
        if digit != "0":
            silent = digit == "1" and power and not says_one
            letters = ("" if silent else digits[int(digit)]) + power + letters
    return letters


def _chinese(count: int) -> str:
    """From 100 on, Chinese says its ones and marks a gap with a zero."""
    letters = _counted(HAN_DIGITS, "十百千万", count, says_one=count >= 100)
    if count > 100 and 0 < count % 100 < 10:
        return f"{letters[:-1]}零{letters[-1]}"
    return letters


_han_counting = partial(_counted, HAN_DIGITS, "十百千万")
_full_width = partial(_digits, "０１２３４５６７８９")

SPELLERS: dict[str, Callable[[int], str]] = {
    "lowerLetter": partial(_repeated, ascii_lowercase),
    "upperLetter": partial(_repeated, ascii_lowercase.upper()),
    "lowerRoman": _roman,
    "upperRoman": lambda count: _roman(count).upper(),
    "ordinal": _ordinal,
    "cardinalText": lambda count: _words(count).capitalize(),
    "ordinalText": lambda count: _ordinal_words(count).capitalize(),
    "hex": "{:X}".format,
    "numberInDash": "- {} -".format,
    "chicago": partial(_repeated, "*†‡§"),
    "russianLower": partial(_repeated, RUSSIAN),
    "russianUpper": partial(_repeated, RUSSIAN.upper()),
    "arabicAlpha": partial(_repeated, "أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    "arabicAbjad": partial(_repeated, "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    "hebrew1": partial(_listed, "אבגדהוזחטי"),
    "hebrew2": partial(_listed, "אבגדהוזחטיכלמנסעפצקרשת"),
    "hindiNumbers": partial(_digits, "०१२३४५६७८९"),
    "thaiNumbers": partial(_digits, "๐๑๒๓๔๕๖๗๘๙"),
    "decimalFullWidth": _full_width,
    "decimalFullWidth2": _full_width,
    "decimalEnclosedCircle": partial(_enclosed, "①", 20),
    "decimalEnclosedCircleChinese": partial(_enclosed, "①", 10),
    "decimalEnclosedParen": partial(_enclosed, "⑴", 20),
    "decimalEnclosedFullstop": partial(_enclosed, "⒈", 20),
    "ideographEnclosedCircle": partial(_enclosed, "㈠", 10),
    "ideographDigital": partial(_digits, HAN_DIGITS),
    "japaneseDigitalTenThousand": partial(_digits, HAN_DIGITS),
    "ideographTraditional": partial(_listed, "甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": partial(_listed, "子丑寅卯辰巳午未申酉戌亥"),
    "japaneseCounting": _han_counting,
    "chineseCounting": _han_counting,
    "taiwaneseCounting": _han_counting,
    "chineseCountingThousand": _chinese,
    "taiwaneseCountingThousand": _chinese,
    "japaneseLegal": partial(_counted, "〇壱弐参四伍六七八九", "拾百阡萬", says_one=True),
    "chineseLegalSimplified": partial(_counted, "零壹贰叁肆伍陆柒捌玖", "拾佰仟萬", says_one=True),
    "ideographLegalTraditional": partial(
        _counted, "零壹貳參肆伍陸柒捌玖", "拾佰仟萬", says_one=True
    ),
    "aiueo": partial(_cycled, "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"),
    "aiueoFullWidth": partial(_cycled, AIUEO),
    "iroha": partial(_cycled, "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽ"),
    "irohaFullWidth": partial(_cycled, IROHA),
    "ganada": partial(_cycled, "가나다라마바사아자차카타파하"),
    "chosung": partial(_cycled, "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    "koreanDigital": partial(_digits, "영일이삼사오육칠팔구"),
}


def roman_value(numeral: str) -> int | None:
    """In either case, up to 89: past that, “c” and “d” would be taken for numerals."""
    return _values(_roman, 90).get(numeral.lower())


def han_value(numeral: str) -> int | None:
    """Up to 299, counted as in 二十一 or digit by digit as in 二一."""
    if numeral.isascii():
        return None
    numeral = numeral.translate(_FORMAL_HAN)
    spellers = _han_counting, _chinese, SPELLERS["ideographDigital"]
    return next(filter(None, (_values(each, 300).get(numeral) for each in spellers)), None)


@cache
def _values(speller: Callable[[int], str], beyond: int) -> dict[str, int]:
    return {speller(count): count for count in range(1, beyond)}

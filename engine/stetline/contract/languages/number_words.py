"""The English words in which contracts spell out amounts, and what they add up to."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from stetline.numbering.languages import ENGLISH

_CARDINALS = {
    word: int(value) for key in ("number", "times") for word, value in ENGLISH.table(key).items()
}
_SMALL = [word for word, value in _CARDINALS.items() if value < 20]
_TENS = [word for word, value in _CARDINALS.items() if 20 <= value < 100]
ALL_SCALES = {word: value for word, value in _CARDINALS.items() if value > 100}
# Amounts are spelt out with these, and never with India's lakhs and crores.
SCALES = {word: value for word, value in ALL_SCALES.items() if value in (10**3, 10**6, 10**9)}
_IRREGULAR_ORDINALS = {_SMALL[int(value)]: word for word, value in ENGLISH.table("ordinal").items()}
# Each ordinal with its cardinal: "twentieth" is "twenty".
ORDINALS = {
    _IRREGULAR_ORDINALS.get(word, f"{word}th".replace("yth", "ieth")): word for word in _CARDINALS
}
_PARTS = {
    word + plural: cardinal
    for word, cardinal in (ORDINALS | {"quarter": "four"}).items()
    for plural in ("", "s")
    if word != "first"
} | {"half": "two", "halves": "two"}

NUMBER_WORDS = frozenset(_CARDINALS)
# Every word that may be part of a number: "a", "and" and "of" as in "one and a half".
NUMERAL_WORDS = frozenset([*_CARDINALS, *ORDINALS, *_PARTS, "a", "and", "of", "point"])

# What may stand between an amount's words and its figures.
UNIT_WORDS = frozenset(
    """
    and half quarter per cent percent cents dollar dollars pound pounds sterling euro euros
    us usd gbp eur
    """.split()  # noqa: SIM905
)


def values_of(words: Sequence[str]) -> list[Fraction]:
    """What these lower-case words can mean, likeliest first; nothing if they are not one number.

    "One hundredth" has two readings.
    """
    return list(dict.fromkeys(_readings(list(words)))) if words else []


def _readings(words: list[str]) -> Iterator[Fraction]:
    if whole := _cardinal([*words[:-1], ORDINALS.get(words[-1], words[-1])]):
        yield whole
    elif words == ["zero"]:
        yield Fraction(0)
    elif words[-1] in ALL_SCALES and len(words) > 1:  # "half a million", "one point five million"
        count = words[:-2] if words[-2] == "a" and len(words) > 2 else words[:-1]
        yield from (v * ALL_SCALES[words[-1]] for v in _readings(count) if v.denominator > 1)
    yield from _fractions(words)
    if len(words) > 1 and words[0] == "a" and words[-1] in ORDINALS:  # "a third (3rd) notice"
        yield from _readings(words[1:])
    for at, word in enumerate(words):
        before, after = words[:at], words[at + 1 :]
        if word == "and" and (whole := _cardinal(before)):
            yield from (whole + part for part in _fractions(after))
        elif word == "of" and after in (["one"], ["a"]):  # "one half of one percent"
            yield from _fractions(before)
        elif word == "point" and (decimals := _decimals(after)) is not None:
            whole = Fraction(0) if before in ([], ["zero"]) else _cardinal(before)
            if whole is not None:
                yield whole + decimals


def _cardinal(words: list[str]) -> Fraction | None:
    """A whole number above zero."""
    total, group, ceiling = 0, 0, 10**12
    previous = ""
    for word in words:
        value = 1 if word == "a" and not previous and len(words) > 1 else _CARDINALS.get(word, 0)
        if word == "and" and _CARDINALS.get(previous, 0) >= 100:
            pass
        elif word == "hundred" and previous != "and" and (0 < group < 100 or not previous):
            group = (group or 1) * 100
        elif word in ALL_SCALES and group and value < ceiling and previous != "and":
            total, group, ceiling = total + group * value, 0, value
        elif 0 < value < (100 if group % 100 == 0 else 10 if previous in _TENS else 0):
            group += value
        else:
            return None
        previous = word
    return Fraction(total + group) if previous not in ("", "and") else None


def _fractions(words: list[str]) -> Iterator[Fraction]:
    if not words or words[-1] not in _PARTS or words[-1] == "second":
        return
    for cut in range(len(words) - 1, -1, -1):  # "five one-hundredths", "one twenty-fourth"
        above = words[:cut]
        alone = not above and words[0] in ("half", "quarter")
        count = 1 if alone or above == ["a"] else _cardinal(above)
        parts = _cardinal([*words[cut:-1], _PARTS[words[-1]]]) or (
            SCALES.get(_PARTS[words[-1]]) if cut == len(words) - 1 else None
        )
        if count and parts and count < parts:
            yield Fraction(count) / parts


def _decimals(words: list[str]) -> Fraction | None:
    if words and all(word in _SMALL[:10] for word in words):
        return Fraction("0." + "".join(str(_CARDINALS[word]) for word in words))
    whole = _cardinal(words)
    return Fraction(f"0.{whole}") if whole else None

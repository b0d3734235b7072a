"""Finds dates and times of day, such as “31.12.2028” and “5 de março”, by a language's forms."""

import re
from collections.abc import Iterator
from functools import cache

from stetline.numbering.languages import Language, narrowed

_IN_FIGURES = r"""\d\d?(?P<mark>[./-])\d\d?(?P=mark)\d{4} | \d\d[./]\d\d[./]\d\d
                | \d{4}[./-]\d\d?[./-]\d\d? | \d\d?:\d\d"""
_COUNT = r"\d\d?(?:[.:]\d\d|\.?[ºª°])?(?:\s\([^()]{3,24}\))?"  # 5º (quinto)


def dates_of(text: str, language: Language) -> Iterator[tuple[int, int]]:
    """Where each stands."""
    return (match.span() for match in _pattern(language).finditer(narrowed(text)))


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    parts = {"N": _COUNT, "M": language.pattern("month")}
    forms = re.sub("[NM]", lambda part: parts[part[0]], language.pattern("date"))
    return re.compile(rf"(?<![\d.,])(?:{_IN_FIGURES}|{forms})(?!\d)", re.VERBOSE | re.IGNORECASE)

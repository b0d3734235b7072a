"""The labels that head a part of a contract, such as “Schedule” and “第N条”, in every language.

A label with an “N” in a language's file is a form, and the “N” stands for its number.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from stetline.numbering.languages import ENGLISH, LANGUAGES, Language, any_of, narrowed
from stetline.numbering.numerals import HAN_COUNT, han_value, roman_value, spell

# Each is the alternatives of a regular expression.
ATTACHMENTS = "|".join(ENGLISH.words("attachment"))
DIVISIONS = "|".join(ENGLISH.words("division"))
CLAUSES = "|".join(ENGLISH.words("clause"))

HEADING_KEYS = ("attachment", "division", "clause", "subclause")
HIGHEST_HEADING = 199  # a higher number is a statute's
LONGEST_CAPTION = 20  # characters, in a language without spaces

BARE = "N"  # the form of a clause headed by an ordinal in capitals alone: “PRIMEIRA”

_OPENINGS = tuple(
    opening
    for language in LANGUAGES.values()
    for form in language.words(*HEADING_KEYS)
    if "N" in form
    for opening in (language.words("ordinal") if form == BARE else [form.partition("N")[0].strip()])
)


class LabelledNumber(NamedTuple):
    """“第2条”, “§ 4a”, “Cláusula Sexta” or “Abs. 2”, as it stands in a text."""

    language: Language
    key: str  # of its line in the language's file
    label: str  # the same for each spelling of one label: "§ N"
    name: str  # the same for each spelling of one number: "6", "4A", "2.1"
    start: int
    end: int
    count_at: tuple[int, int]

    @property
    def is_bare(self) -> bool:
        """Whether nothing stands before the count, as in “3条” and “PRIMEIRA”."""
        return self.start == self.count_at[0]

    @property
    def value(self) -> int | None:
        return int(self.name) if self.name.isdecimal() else None


def number_at(text: str, at: int, language: Language, *keys: str) -> LabelledNumber | None:
    """The longest of the keys' forms that starts there."""
    found = []
    for key in keys:
        for form, label in language.table(key).items():
            opening = form.partition("N")[0].strip()
            if "N" not in form or text[at : at + len(opening)].lower() != opening:
                continue
            if match := _form(language, form, key in ("attachment", "item")).match(text, at):
                name = "-".join(_name(count, language) for count in match.groups())
                found.append(
                    LabelledNumber(language, key, label, name, *match.span(), match.span(1))
                )
    return max(found, key=lambda each: each.end, default=None)


@lru_cache(maxsize=1024)
def labelled(number: str, first: Language = ENGLISH) -> LabelledNumber | None:
    """A whole heading's number, read in the `first` language or else in any."""
    number = number.rstrip(" .:、．：")
    if not number.lower().startswith(_OPENINGS):
        return None
    readings = (number_at(number, 0, each, *HEADING_KEYS) for each in (first, *LANGUAGES.values()))
    return next((each for each in readings if each and each.end == len(number)), None)


def opening_number(text: str) -> LabelledNumber | None:
    """The labelled number that a paragraph starts with, be it a heading or a mention."""
    at = len(text) - len(text.lstrip())
    if not text[at : at + 20].lower().startswith(_OPENINGS):
        return None
    readings = (number_at(text, at, each, *HEADING_KEYS) for each in LANGUAGES.values())
    found = max(filter(None, readings), key=lambda each: each.end, default=None)
    return found if found and (found.value or 0) <= HIGHEST_HEADING else None


def is_mention(text: str, number: LabelledNumber) -> bool:
    """“第2条に定める” and “§ 545 BGB gilt nicht” open a sentence, and head nothing."""
    language, rest = number.language, narrowed(text[number.end : number.end + 120])
    following = len(rest) - len(rest.lstrip(" " if language.has_spaces else "、"))
    if number.key != "subclause" and number_at(rest, following, language, "paragraph", "clause"):
        return True
    if not language.has_spaces:
        joints = language.pattern("and", "of")
        return bool(re.match(rf"(?:\([^()]*\))?(?:[ぁ-ん,]|{joints})", rest))
    if not (word := re.match(r"\s*(?:$|[.:](?!\d)|[-–—](?!\s*\d)|(\(.*?\))|[„“\"\[]|(\w+))", rest)):
        return True
    is_prose = rest[word.end() :].lstrip()[:1].islower()
    if word[1]:
        return is_prose or word[1][1].isdigit()
    if not (first := word[2]):
        return False
    is_short_form = len(first) > 1 and first[-1].isupper()  # BGB, GmbHG
    is_statute = is_short_form and (is_prose or first in language.words("source"))
    return not first[0].isupper() or (is_statute and number.key == "clause")


def is_set_apart(text: str, number: LabelledNumber) -> bool:
    """Whether a space, a mark or the shortness of the line parts a number from its words."""
    rest = text[number.end :].rstrip()
    is_caption = len(rest) <= LONGEST_CAPTION and not re.search("[。，；]", rest)
    return is_caption or not rest[0].isalnum()


def recounted(text: str, number: LabelledNumber, count: int) -> str:
    """The number as it is written there, with another count."""
    start, end = number.count_at
    return (
        text[number.start : start]
        + spelled_like(text[start:end], count, number.language)
        + text[end : number.end]
    )


def spelled_like(model: str, count: int, language: Language = ENGLISH) -> str:
    """The count in the model's figures, numerals or words."""
    if figures := re.match(r"\d+", model):
        style = "decimal" if figures[0].isascii() else "decimalFullWidth"
        return spell(count, style) + model[figures.end() :]
    if han_value(model):
        return spell(count, "chineseCountingThousand")
    if model in "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳":
        return spell(count, "decimalEnclosedCircle")
    if roman_value(model):
        return spell(count, "upperRoman")
    # Of the words for one count, the first with the model's ending has its gender.
    ordinals = list(language.table("ordinal").items())
    words = {
        int(value): word for word, value in reversed(ordinals) if word[-1] == model[-1].lower()
    }
    parts = [count] if count <= 10 else [count - count % 10, count % 10]
    written = " ".join(words.get(part, str(part)) for part in parts if part)
    return (
        written.upper() if model.isupper() else written.title() if model[0].isupper() else written
    )


@cache
def _form(language: Language, form: str, takes_letters: bool) -> re.Pattern[str]:
    if form == BARE:  # Only those of the label's gender: “PRIMEIRO” heads a party.
        gender = language.table("clause")[BARE].partition(" ")[0][-1]
        ordinal = any_of(word.upper() for word in language.words("ordinal") if word[-1] == gender)
        return re.compile(rf"({ordinal}(?:\s{ordinal})?)(?=\s*(?:$|[:.(–—]|-\s))")
    if language.has_spaces:
        ordinal = any_of(language.words("ordinal"))
        letter = r"|[a-z]" * takes_letters
        count = rf"""(\d{{1,4}}(?:\.\d{{1,3}})*(?:\.?[ºª°]|-?[a-z](?!\w))?
            |{ordinal}(?:[\s-]{ordinal})?|(?-i:[IVXL]{{1,7}}){letter})(?!\w)"""
    else:
        count = rf"\s?[(（]?(\d{{1,4}}(?:[.．]\d{{1,3}})*|{HAN_COUNT})[)）\s]??"
    pattern = re.sub(r"(?<=\w)\\ N", r"\\s+[“\"]?N", re.escape(form)).replace(r"\ ", r"\s*")
    return re.compile(pattern.replace("N", count), re.VERBOSE | re.IGNORECASE)


def _name(written: str, language: Language) -> str:
    written, ordinals = narrowed(written), language.table("ordinal")
    if figures := re.fullmatch(r"([\d.]*\d)[.-]?(.?)", written):
        is_ordinal = figures[2] in "ºª°" or (bool(ordinals) and figures[2] in "ao")
        name = ".".join(str(int(part)) for part in figures[1].split("."))
        return name if is_ordinal else name + figures[2].upper()
    in_words = sum(int(ordinals.get(word, 0)) for word in re.split(r"[\s-]", written.lower()))
    roman = roman_value(written) if written.isupper() else None
    return str(in_words or han_value(written) or roman or written.upper())

"""The labels that stand for parties, such as 甲, 乙方 and “der Käufer”."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from stetline.contract.clauses.outline import Outline
from stetline.document.model import Document
from stetline.numbering.languages import Language, any_of, narrowed
from stetline.sentences.split_document import TextRange

REACH = 40  # characters round a label that may give it to a party


class PartyLabel(NamedTuple):
    name: str  # as first written
    given: TextRange | None  # where a party is given it
    uses: tuple[TextRange, ...]  # where it stands for a party, whether or not one has it


def find_party_labels(document: Document, outline: Outline) -> list[PartyLabel]:
    """A role such as “Käufer” may be a stranger's, unless its first mention opens a sentence."""
    if not outline.language.words("party", "role"):
        return []
    reader = _reader(outline.language)
    mentions: dict[str, list[tuple[TextRange, str]]] = defaultdict(list)
    for paragraph in document.paragraphs:
        text, lead = narrowed(paragraph.text), outline[paragraph].text_start
        for match in reader.label.finditer(text):
            if kind := reader.kind(text, lead, match):
                name = match["party"] or match["role"]
                at = TextRange(paragraph, match.start(), match.end())
                mentions["".join(name.lower().split())].append((at, kind))
    labels = []
    for each in mentions.values():
        paragraph, start, end = each[0][0]
        given = next((at for at, kind in each if kind == "given"), None)
        uses = tuple(at for at, kind in each if kind != "given") if each[0][1] != "other" else ()
        labels.append(PartyLabel(paragraph.text[start:end], given, uses))
    return labels


def labels_in(text: str, language: Language) -> Iterator[tuple[int, int]]:
    """Where a label or a role stands, other than as part of a word such as 甲府."""
    reader, text = _reader(language), narrowed(text)
    return (match.span() for match in reader.label.finditer(text) if reader.kind(text, 0, match))


class _LabelReader:
    def __init__(self, language: Language) -> None:
        def compiled(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern, re.VERBOSE | re.IGNORECASE)

        party, role = any_of(language.words("party")), any_of(language.words("role"))
        if not language.has_spaces:  # “甲　方：”, spaced to fill a column
            spread = (r"\s{1,8}".join(each) for each in language.words("party") if len(each) > 1)
            party = "|".join([party, *spread])
        ending = f"{any_of(language.words('ending'))}?(?!\\w)" if language.has_spaces else ""
        start = r"(?<![\w-])" if language.has_spaces else ""
        self.label = compiled(
            rf"{language.pattern('not party')}"
            rf"| {start}(?:(?P<party>{party})|(?P<role>{role})){ending}"
        )
        fillers = rf"(?:[\s,、:]|{language.pattern('naming filler')}){{0,12}}"
        self.introduces = compiled(
            rf"""(?: [「『“„"«»] | {language.pattern("naming")}{fillers}
                  | {language.pattern("before role")}\s )$"""
        )
        self.is_set_off = compiled(
            r"\s?[:()]|\s|$" if not language.has_spaces else r"\s?[:()]|\s*$|\s[-–]"
        )
        self.follows = compiled(
            language.pattern("after party", "party") if language.words("after party") else ""
        )
        self.articles = language.table("before subject")
        opening = any_of(word for word in self.articles if not word.islower())
        within = any_of(word for word in self.articles if word.islower())
        self.opens = compiled(
            rf"(?:^|[.。:;–-])\s*(?-i:({opening}))\s$ | \s(?-i:{within})\s$"
            if self.articles
            else r"(?:^|[.。:;,、–-])\s*()$"
        )
        self.acts = compiled(
            language.pattern("after subject") if language.words("after subject") else ""
        )

    def kind(self, text: str, lead: int, match: re.Match[str]) -> str:
        """ "given", "used" or "other"; empty where the characters are part of another word."""
        if not (match["party"] or match["role"]):
            return ""
        start, end = match.span()
        before = text[max(start - REACH, min(lead, start)) : start]
        is_alone = not before[-1:].isalnum() and not before.rstrip()[-1:].islower()
        if self.introduces.search(before) or (is_alone and self.is_set_off.match(text, end)):
            return "given"
        if match["party"]:
            return "used" if self.follows.match(text, end) else ""
        if not (opens := self.opens.search(before)) or not self.acts.match(text, end):
            return "other"
        # “Die Mieterin” is a party, and “Die Mieter” may be anyone's tenants.
        ending = self.articles.get(opens[1], "")
        is_subject = ending in ("", opens[1]) or match[0].lower().endswith(ending)
        return "used" if is_subject and not match[0].islower() else "other"


@cache
def _reader(language: Language) -> _LabelReader:
    return _LabelReader(language)

"""Reads citations such as “Sections 5.1 (Cap) and 5.2(b) of the Lease” out of a paragraph."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import regex

from stetline.numbering.grammar import COUNTER
from stetline.numbering.labels import ATTACHMENTS
from stetline.numbering.numerals import roman_value

CLAUSE_LABELS = "section|clause|paragraph|article"

_LABEL = regex.compile(
    rf"""(?| (?<![\w-])(?:sub-?)?({CLAUSE_LABELS}|{ATTACHMENTS}|part)(s)?\s+(?=[\dA-Z"“])
           | (§)(§)?\s*(?=\d) | (¶)(¶)?\s*(?=\d) | \b(sec|cl|para|art)(s)?\.\s*(?=\d) )""",
    regex.IGNORECASE | regex.VERBOSE,
)
_SHORT_LABELS = {
    "§": "section",
    "sec": "section",
    "cl": "clause",
    "¶": "paragraph",
    "para": "paragraph",
    "art": "article",
}
# Most paragraphs have no label, which plain searches show many times sooner.
_LABEL_SIGNS = (*f"{CLAUSE_LABELS}|{ATTACHMENTS}".split("|"), "§", "¶")
_PART = regex.compile(r"parts?\s|\.(?<=(?:sec|cl|para|art)s?\.)")
_MARKER = rf"\((?:{COUNTER}|[a-z]{{2}})\)"
_ITEMS = rf"(?P<items>{_MARKER}(?:\s?{_MARKER})*)"
_END = r"(?![\w%]|[.,]\d)"
_CLAUSE = regex.compile(
    rf"(?P<name>\d{{1,6}}(?:\.\d{{1,6}})*[A-Za-z]?|[IVXL]+)(?:\s?{_ITEMS}|{_END})"
)
_ATTACHMENT = regex.compile(
    rf"""["“]?(?P<name>\d{{1,3}}(?:\.\d{{1,3}})*[A-Z]?|[IVXL]+|[A-Z]\d{{0,2}})["”]?(?P<items>){_END}"""
)
_MORE_ITEMS = regex.compile(_ITEMS)
_ITEM_NAME = regex.compile(r"\w+")
_CAPTION = regex.compile(
    r"""\s*\(\s*[‘“"']?(\p{Lu}(?:[^()]|\([^()]{1,40}\)){1,120}?)[’”"']?\s*\)"""
)
_JOINT = regex.compile(
    r"\s*,\s*(?:(?:and/or|and|or)\s+)?|\s+(?:and/or|and|or|to|through|&)\s+|\s*[-–]\s*",
    regex.IGNORECASE,
)
_NOT_A_CLAUSE = regex.compile(
    r"\s*(?:%|per\b|percent|(?:\w+\s+)?(?:days?|weeks?|months?|years?|hours?)\b)", regex.IGNORECASE
)
_ASIDE = r"(?:,?\s+\(?(?:respectively|inclusive|as\s+applicable|et\s+seq\.)\)?,?)?"
_HERE = regex.compile(
    rf"{_ASIDE},?\s+(?:here(?:of|in|to|under)|above|below|(?:of|to|in)\s+(?:this|these))\b",
    regex.IGNORECASE,
)
_SOURCE = regex.compile(
    rf"""{_ASIDE},?\s+(?:
        there(?:of|to|in|under)\b
      | (?:of|in)\s+it\b
      | (?P<link>of|to|in|under)\s+
        (?P<source>
            (?:(?:the|that|those|such|said|each|any|an?|its|their)\s+)?
            (?:[a-z]+\s+)?(?-i:[\p{{Lu}}\d])[^,;:()]{{0,60}}
          | (?<=of\s+)(?:the|that|those|such|said|each|any|an?|its|their|either|both)\s+[a-z]+
        )
    )""",
    regex.VERBOSE | regex.IGNORECASE,
)
_OF = regex.compile(r"\s+of\s+(?:this\s+)?")
_THIS = regex.compile(r"\b(?:this|these)\s+$", regex.IGNORECASE)
_THAT = regex.compile(
    r"""\b(?: (?:in|of|under|to|by)\s+that | such | said | its | their | whose
            | (?:that|such|said)\s+(?:[a-z]+\s+)?\w+[’']s )\s+$""",
    regex.VERBOSE | regex.REVERSE,
)
# “Code Section 409A”, “29 C.F.R. Section 1.3”, “Schedule 6 (Charges) paragraph 2”
_SOURCE_BEFORE = regex.compile(
    rf"""(?: (?<=\w,?\s+|\()\p{{Lu}}[\w&-]*[\p{{Ll}}\d] | \b\p{{Lu}}{{2,}} | (?:\p{{Lu}}\.){{2,}}
           | \p{{Lu}}\w+[’']s | \b(?:Regs?|Stat|Ann)\. | \b(?:Act|Code|Regulations?)(?:\s\d{{4}})?,?
           | (?i:{ATTACHMENTS}|part)\s+\w{{1,3}}(?:\s*\([^()]*\))?,?
        )\s+$""",
    regex.VERBOSE | regex.REVERSE,
)
# “ISO 9001 Section 7.5”, “BS EN 1090-2:2018, clause 4”, “Municipal Code chapter 4, section 2.6”
_NUMBERED_SOURCE = regex.compile(
    rf"""(?: \b(?!(?i:{CLAUSE_LABELS}|{ATTACHMENTS}|part|of|in|on|to|and|or|usd|gbp|eur)s?\b)
             (?:\p{{Lu}}{{2,6}}|Standard|Regulation|Directive|Rule|Circular|Publication)
             \s (?:\(\p{{Lu}}{{2}}\)\s|No\.?\s)?
             [\p{{Lu}}v]{{0,2}}-?\d[\d.:/-]{{1,14}}\p{{Lu}}?(?<!\.)
             (?:\s\([^()]{{1,40}}\))?
           | (?:\b(?:Act|Code|Regulations|Rules|Statutes|Laws?|Ordinances?)|(?:\p{{Lu}}\.){{2,}})
             (?: ,?\s (?i:(?:sub)?(?:title|chapter|part|division)|ch\.|book|volume|article)
                 \s [\w.-]{{1,8}} ){{1,3}}
        ),?\s+(?:\((?:see\s)?)?$""",
    regex.VERBOSE | regex.REVERSE,
)
_LITTLE_WORD = regex.compile(
    r"(?:IN|OF|TO|AND|OR|WITH|BY|If|(?i:under|see|notwithstanding|despite|unless|where))\s+"
)
_REACH = 70  # characters before a label in which its source may be named


class Destination(Enum):
    """Where the words round a citation say that it leads."""

    HERE = auto()  # “this Section 4”, “Clause 2 above”
    ELSEWHERE = auto()  # to `source`, which may yet be a part of this document
    UNSAID = auto()


class CitedNumber(NamedTuple):
    start: int
    end: int
    label: str
    name: str  # "3.2"
    items: tuple[str, ...]  # ("b", "ii")
    caption: tuple[int, int] | None

    @property
    def number(self) -> str:
        return self.name + "".join(f"({item})" for item in self.items)


class Citation(NamedTuple):
    start: int
    members: list[CitedNumber]
    destination: Destination
    source: str = ""  # "the Indenture", "Schedule 2"; it may run on past the name


def citations_in(text: str, start: int = 0) -> Iterator[Citation]:
    lower = text.lower()
    if not any(sign in lower for sign in _LABEL_SIGNS) and not _PART.search(lower):
        return
    while label := _LABEL.search(text, start):
        is_holder = start > 0 and _OF.fullmatch(text, start, label.start())
        members, start = _members(text, label)
        if is_holder:  # In “paragraph 2 of Annex C (Pensions)” the caption may be either's.
            members = [member._replace(caption=None) for member in members]
        if members:
            yield Citation(label.start(), members, *_destination(text, label.start(), start))


def _members(text: str, label: regex.Match[str]) -> tuple[list[CitedNumber], int]:
    """A list's members, and where it ends."""
    members, end, at = list[CitedNumber](), label.end(), label.end()
    last = None  # the member that the next must resemble, unless the label is repeated
    while member := _member(text, at, _label_of(label), last):
        caption = _CAPTION.match(text, member.end)
        members.append(member._replace(caption=caption.span(1) if caption else None))
        end = caption.end() if caption else member.end
        if not (joint := _JOINT.match(text, end)):
            break
        at, last = joint.end(), member
        if (again := _LABEL.match(text, at)) and _label_of(again) == _label_of(label):
            at, last = again.end(), None
        elif not label[2] and not _goes_on(text, at, member, joint[0]):
            break
    return members, end


def _label_of(label: regex.Match[str]) -> str:
    return _SHORT_LABELS.get(label[1].lower(), label[1].lower())


def _goes_on(text: str, at: int, last: CitedNumber, joint: str) -> bool:
    """After a label in the singular, only a number of the same shape can be a further member."""
    if following := _CLAUSE.match(text, at):
        return "." in last.name and "." in following["name"] and joint != "-"
    return bool(last.items)


def _member(text: str, at: int, label: str, last: CitedNumber | None) -> CitedNumber | None:
    is_clause = label in CLAUSE_LABELS.split("|")
    if match := (_CLAUSE if is_clause else _ATTACHMENT).match(text, at):
        name = match["name"]
        if last and _NOT_A_CLAUSE.match(text, match.end()):
            return None
        if last and name[0].isdigit() != last.name[0].isdigit():
            return None
        if is_clause and name.isalpha() and not roman_value(name):
            return None
        # “Section 4.2 (a) the Buyer shall” starts a list; “Section 4.2 (a) above” cites an item.
        items = match["items"] and not _starts_list(text, match)
        end = match.end() if items else match.end("name")
        return CitedNumber(
            match.start("name"), end, label, name, _markers(match) if items else (), None
        )
    if last and last.items and (match := _MORE_ITEMS.match(text, at)):
        items = _markers(match)
        if _is_alike(items[0], last.items[-1]) and not _starts_list(text, match):
            return CitedNumber(*match.span(), label, last.name, (*last.items[:-1], *items), None)
    return None


def _markers(match: regex.Match[str]) -> tuple[str, ...]:
    return tuple(_ITEM_NAME.findall(match["items"]))


def _is_alike(marker: str, last: str) -> bool:
    """Whether one can follow the other in a list of items."""
    if marker.isdigit() or last.isdigit():
        return marker.isdigit() and last.isdigit() and int(marker) > int(last)
    if (value := roman_value(marker)) and (last_value := roman_value(last)):
        return value > last_value and marker.islower() == last.islower()
    return len(marker) == len(last) and 0 < ord(marker[0]) - ord(last[0]) < 8


_AFTER_CITED_ITEM = regex.compile(
    r"\s*(?:$|[,.;:)(\]–-]|(?:of|above|below|here\w+|there\w+|and|or|to|through|shall|will)\b)"
)


def _starts_list(text: str, match: regex.Match[str]) -> bool:
    is_apart = text[match.start("items") - 1].isspace()
    return is_apart and not _AFTER_CITED_ITEM.match(text, match.end())


def _destination(text: str, start: int, end: int) -> tuple[Destination, str]:
    before = text[max(start - _REACH, 0) : start]
    if _THIS.search(before):
        return Destination.HERE, ""
    if _THAT.search(before):
        return Destination.ELSEWHERE, ""
    if here := _HERE.match(text, end):
        return Destination.HERE, text[here.end() : here.end() + _REACH].strip()
    if source := _SOURCE.match(text, end):
        return Destination.ELSEWHERE, source["source"] or ""
    if (named := _SOURCE_BEFORE.search(before)) and not _LITTLE_WORD.fullmatch(named[0]):
        return Destination.ELSEWHERE, named[0].strip()
    if named := _NUMBERED_SOURCE.search(before):
        return Destination.ELSEWHERE, named[0].removesuffix("see ").strip(", (")
    return Destination.UNSAID, ""

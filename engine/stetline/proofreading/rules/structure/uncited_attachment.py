"""A schedule or exhibit that nothing in the contract refers to."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.headings import find_headings
from stetline.numbering.labels import ATTACHMENTS
from stetline.numbering.numerals import roman_value
from stetline.numbering.series import Rank
from stetline.proofreading.finding import LocatedFinding, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import listed, severity_of_absence, start_of
from stetline.sentences.split_document import TextRange

LONGEST_ENTRY = 90  # characters in a line that only lists an attachment

_NAME = r"""["“']?(?-i:\d{1,3}|[A-Z]|[IVXL]+)(?![a-z])[\w.-]{0,6}["”']?"""
_MENTION = re.compile(
    rf"""\b(?P<label>{ATTACHMENTS}|appendice|annexe)s?\s*(?:no\.\s*)?
        (?P<names>{_NAME}(?:(?:\s*\([^()]{{1,60}}\))?(?:\s*(?:,|&|-|–|and\b|or\b|to\b|through\b)){{1,2}}\s*{_NAME}){{0,30}})""",
    re.VERBOSE | re.IGNORECASE,
)
_RANGE = re.compile(r"\b(?:to|through)\b|\s[-–]\s|–|[A-Z]-[A-Z]|\d-\d")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_UNNUMBERED = re.compile(
    rf"\b(?:the|attached|({'|'.join(_ORDINALS)}))\s+(?:{ATTACHMENTS})\b(?!\s+(?-i:[A-Z\d])\b)|\b(?:attached|annexed)\b(?![^.;]{{0,30}}\b(?:{ATTACHMENTS}))",
    re.IGNORECASE,
)
_ATTACHED = re.compile(rf"(?i)\b(?:attached|annexed|appended|{ATTACHMENTS})\b")
_PLURALS = {"appendice": "appendix", "annexe": "annex", "annexure": "annex"}
_UNUSED = re.compile(r"(?i)\b(?:reserved|not used|omitted|deleted)\b")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    clauses, text = contract.clauses, contract.clause_text
    attached = {k: v for k, v in clauses.attachments.items() if v[0].series.rank is Rank.ATTACHMENT}
    if not attached or not clauses.clauses or contract.dependence.is_amendment:
        return
    followed = {
        each.target
        for each in contract.references
        if contract.outline[each.at.paragraph].attachment is not each.target
    }
    if all(len(places) > 1 or places[0] in followed for places in attached.values()):
        return
    mentions = _mentions(text.text)
    titles = {each.place: each.title for each in find_headings(clauses, text)}
    uncited, cited_labels = [], set()
    for (label, name), (place, *again) in attached.items():
        start, end = _bounds(contract, place)
        offsets = mentions.get((_PLURALS.get(label, label), _plain(name)), [])
        if again or any(not start <= each < end for each in offsets):
            cited_labels.add(label)
        elif _stands_after_terms(contract, start) and "." not in name:
            title = titles.get(place, "")
            is_listed = not any(each.paragraph.text.strip() for each in clauses.extent(place)[1:])
            is_listed = is_listed and end - start < LONGEST_ENTRY
            if not (is_listed or _UNUSED.search(title)) and not _is_cited_by_title(
                text.text[:start], title
            ):
                uncited.append((label, name, place, start))
    places = [
        place
        for label, name, place, start in uncited
        if not _is_cited_loosely(text.text[:start], name, label in cited_labels)
    ]
    if places:
        first, *rest = map(start_of, places)
        names = places[0].clause if len(places) == 1 else listed([each.clause for each in places])
        message = f"Nothing in the contract refers to {names}, so it may have no effect."
        yield finding_at(
            contract,
            first,
            "uncited-attachment",
            severity_of_absence(contract),
            message,
            subject=names,
            others=rest,
        )


def _bounds(contract: Contract, place: OutlinePlace) -> tuple[int, int]:
    text, last = contract.clause_text, contract.clauses.extent(place)[-1].paragraph
    start = (text.offset(TextRange(place.paragraph, 0, 0)) or 0) - len(place.paragraph.number) - 1
    return start, text.offset(TextRange(last, len(last.text), len(last.text))) or 0


def _stands_after_terms(contract: Contract, start: int) -> bool:
    text = contract.clause_text
    first = text.heads[0].start if text.heads else start
    return first < start and text.place_at(first).attachment is None


def _plain(name: str) -> str:
    """“2” for “II” and for “2-A”."""
    name = re.split(r"[^A-Za-z\d]", name.strip("\"“”'"))[0].upper()
    return str(roman_value(name) or name) if name != "L" else name


def _mentions(text: str) -> dict[tuple[str, str], list[int]]:
    mentions: dict[tuple[str, str], list[int]] = {}
    for match in _MENTION.finditer(text):
        label, written = match["label"].lower(), re.sub(r"\([^()]*\)", "", match["names"])
        names = re.findall(r"\b(?:\d{1,3}[A-Z]?|[IVXL]+|[A-Z]\d{0,2})\b", written)
        if len(names) > 1 and _RANGE.search(written):
            names += _between(names[0], names[-1])
        for name in names:
            mentions.setdefault((_PLURALS.get(label, label), _plain(name)), []).append(
                match.start()
            )
    return mentions


def _between(first: str, last: str) -> list[str]:
    if _plain(first).isdecimal() and _plain(last).isdecimal():
        return list(map(str, range(int(_plain(first)), int(_plain(last)))))
    return list(map(chr, range(ord(first[0]), ord(last[0]))))


def _is_cited_by_title(before: str, title: str) -> bool:
    """“The attached Statement of Work”, “the Pricing Schedule”."""
    words = re.findall(r"\w+", re.sub(r"(?i)^form\s+of\s+", "", title))
    found = re.finditer(r"\W{1,9}".join(words), before, re.IGNORECASE) if words else ()
    for match in found:
        near = before[max(match.start() - 12, 0) : match.end() + 24]
        is_caption = before[match.start() - 1 : match.start()] == "("
        is_another = not is_caption and _MENTION.search(before, match.end(), match.end() + 40)
        if _ATTACHED.search(near) and not is_another:
            return True
    return False


def _is_cited_loosely(before: str, name: str, others_are_cited: bool) -> bool:
    """“The Second Schedule”; or “the Schedule”, where none is cited by its number."""
    return any(
        str(_ORDINALS.index(match[1].lower()) + 1) == _plain(name)
        if match[1]
        else not others_are_cited
        for match in _UNNUMBERED.finditer(before)
    )

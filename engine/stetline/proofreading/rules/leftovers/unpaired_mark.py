"""A bracket or a double quotation mark that has no partner."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph, paragraphs_in
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import severity_of_absence
from stetline.sentences.split_document import TextRange

# Paragraphs that a quoted clause or optional wording may run to. More lets two slips pair up.
LONGEST_PASSAGE = 80
LONGEST_ATTESTATION = 400  # characters

_ROUND, _SQUARE = re.compile("[()]"), re.compile(r"[\[\]]")
_QUOTE = re.compile("[\"“”„]|''|(?<!`)``(?!`)|‘‘|’’")
_DOUBLED = ("''", "``", "‘‘", "’’")
_LABEL = re.compile(r"(?<!\S)(?:^[\d.]{3,8}|\d\d?|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\.?[)）]")
# “alínea b)”, “lit. c)” and “前a)に” cite an item whose marker has one bracket.
_CITED_ITEM = re.compile(
    r"(?:(?i:al(?:í|i\u0301)neas?|letra|lit\.|buchst\w*\.?)\s|[^\0-\u2dff]\s?)[a-z]\)"
)
_LONE_MARKER = re.compile(r"(?:[,;:]|\b(?:and|or|at|in))\s+(?:\d|[a-zA-Z]|[ivx]{2,4})\)$|\s[ai]\)$")
_BRACE = re.compile(
    r"(?:^|(?<=\t)|(?<=\n)|(?<=\s\s)|(?<=\)\s))\)(?=\s|$)|(?<=\s)\)(?=\s*$|\s+\)|\s*ss\b)"
    r"|\)(?=\s*_{4})"
)
_ITEM_START = re.compile(r"(?<=[a-z]{2}[.:]\s)\w+\)\s+[A-Z]")
_ATTESTATION = re.compile(
    r"""^\W*(?: signed | executed | (?:the\s+)?(?:common|corporate)\s+seal | acting\s+by | sworn )\b
      | as\s+a\s+deed | (?:behalf|presence)\s+of:?\s+\) | /s/""",
    re.VERBOSE | re.IGNORECASE,
)
_SPACED = re.compile(r"(?<=\s)\)|(?<=[:_])\)|\)(?=\s*_)")
_SINGLE_AFTER = re.compile(r"[\w -]{1,50}['’](?:(?<!s.)\s|[).,;]|\smeans)")
_SINGLE_BEFORE = re.compile(r"\s['‘][\w -]+$")
_SQUARE_AFTER = re.compile(r"[^()\[\]{}]{1,60}[\]}]")
_BRACE_BEFORE = re.compile(r"\{[^()\[\]{}]+$")
_WHOLLY_QUOTED = re.compile(r'[“"][^“”"]+[.;][”"]\W*')
_INCHES = re.compile(r"(?<!\d)\d{1,3}$|[½¼¾]$")
_FINISHED = re.compile(r"[a-z)”\"]{2}\.[”\"]?\s*$")
_LEAD = re.compile(r"(?:^|:)\s*(?:\(?\w{1,4}[.)]\s*)?$")
_TAIL = re.compile(r"[\s.;,]*(?:and|or)?\s*$")


class _Mark(NamedTuple):
    at: TextRange
    opens: bool


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for story in contract.document.stories:
        paragraphs = [p for p in paragraphs_in(story.blocks) if p.text.strip()]
        left_open = set[Paragraph]()
        for name, find in (("bracket", _round), ("bracket", _square), ("quotation mark", _quotes)):
            marks = _unpaired(paragraphs, [find(paragraph) for paragraph in paragraphs])
            for _, (first, *rest) in groupby(marks, lambda mark: (mark.at.paragraph, mark.opens)):
                if find is _round and first.opens:
                    left_open.add(first.at.paragraph)
                elif find is _square and not first.opens and first.at.paragraph in left_open:
                    continue  # “(like this]” is one slip.
                yield _finding(contract, name, first, [mark.at for mark in rest])


def _finding(contract: Contract, name: str, mark: _Mark, others: list[TextRange]) -> LocatedFinding:
    message = f"This {name} {'is never closed' if mark.opens else 'closes nothing'}."
    severity, (paragraph, start, end) = Severity.WARNING, mark.at
    if _LONE_MARKER.search(paragraph.text, max(start - 12, 0), end):
        message, severity = "This item's marker has no opening bracket.", Severity.NOTE
    elif _has_unlike_partner(mark):
        message, severity = f"This {name} is paired with a mark of another kind.", Severity.NOTE
    elif paragraph.text[start] in "[]":
        severity = severity_of_absence(contract)  # A redaction often leaves one.
    return finding_at(contract, mark.at, "unpaired-mark", severity, message, others=others)


def _has_unlike_partner(mark: _Mark) -> bool:
    """As in “Goods’ and (goods]. Nobody will misread those."""
    paragraph, start, end = mark.at
    is_quote = _QUOTE.match(paragraph.text, start) is not None
    if mark.opens:
        return bool((_SINGLE_AFTER if is_quote else _SQUARE_AFTER).match(paragraph.text, end))
    before = paragraph.text[max(start - 60, 0) : start]
    return bool((_SINGLE_BEFORE if is_quote else _BRACE_BEFORE).search(before))


def _unpaired(paragraphs: list[Paragraph], leftovers: list[list[_Mark]]) -> Iterator[_Mark]:
    """Pairs marks across paragraphs, where one sentence or one set-off passage runs on."""
    waiting: list[tuple[int, _Mark]] = []
    sentence_start = 0  # the first paragraph that the present sentence may have begun in
    for index, (paragraph, marks) in enumerate(zip(paragraphs, leftovers, strict=True)):
        if waiting and waiting[-1][0] == index - 1 and _ends_quotation(waiting[-1][1], paragraph):
            marks = [_Mark(TextRange(paragraph, len(paragraph.text), len(paragraph.text)), False)]
        for mark in marks:
            opened, opener = waiting[-1] if waiting else (-LONGEST_PASSAGE - 1, mark)
            if mark.opens:
                waiting.append((index, mark))
            elif index - opened <= LONGEST_PASSAGE and (
                opened >= sentence_start or _enclose_passage(opener.at, mark.at)
            ):
                waiting.pop()
                # Each paragraph of a long quotation opens it again.
                while waiting and _reopens(opener.at) and waiting[-1][0] == opened - 1:
                    opened, opener = waiting.pop()
            else:
                yield mark
        if waiting and _FINISHED.search(paragraph.text[-12:]):
            sentence_start = index + 1
    yield from (mark for _, mark in waiting)


def _enclose_passage(opening: TextRange, closing: TextRange) -> bool:
    ends = _TAIL.fullmatch(closing.paragraph.text, closing.end) is not None
    return opening.paragraph.text[opening.start] == "[" or (_leads(opening) and ends)


def _ends_quotation(opener: _Mark, paragraph: Paragraph) -> bool:
    """The last paragraph of a long quotation has both marks, and closes those before it."""
    opening = opener.at
    is_quote = _QUOTE.match(opening.paragraph.text, opening.start) is not None
    return is_quote and _WHOLLY_QUOTED.fullmatch(paragraph.text) is not None and _leads(opening)


def _leads(opening: TextRange) -> bool:
    before = opening.paragraph.text[max(opening.start - 16, 0) : opening.start]
    return _LEAD.search(before) is not None


def _reopens(opening: TextRange) -> bool:
    return opening.start == 0 and _QUOTE.match(opening.paragraph.text) is not None


def _leftover(marks: Iterable[_Mark]) -> list[_Mark]:
    left: list[_Mark] = []
    for mark in marks:
        if not mark.opens and left and left[-1].opens:
            left.pop()
        else:
            left.append(mark)
    return left


def _brackets(paragraph: Paragraph, pattern: re.Pattern[str]) -> list[_Mark]:
    """Empty for the usual paragraph, where each is closed before the next opens."""
    text = paragraph.text.replace("（", "(").replace("）", ")")
    if not "".join(pattern.findall(text)).replace("()", "").replace("[]", ""):
        return []
    found = pattern.finditer(text)
    return [_Mark(TextRange(paragraph, *match.span()), match[0] in "([") for match in found]


def _square(paragraph: Paragraph) -> list[_Mark]:
    left = _leftover(_brackets(paragraph, _SQUARE))
    is_short = len(left) > 1 and len(paragraph.text) < LONGEST_ATTESTATION
    are_braces = is_short and _ATTESTATION.search(paragraph.text)
    return [mark for mark in left if mark.opens or not are_braces]


def _round(paragraph: Paragraph) -> list[_Mark]:
    marks = _brackets(paragraph, _ROUND)
    if not (left := _leftover(marks)):
        return left
    text = paragraph.text
    labels = list(_LABEL.finditer(text))
    # One alone in mid-sentence is more likely "(a)" with a bracket lost.
    markers = {m.end() - 1 for m in labels if len(labels) > 1 or not text[: m.start()].strip()}
    markers |= {brace.start() for brace in _BRACE.finditer(text)}  # beside a deed's signatures
    markers |= {m.end() - 1 for m in labels if _ITEM_START.match(text, m.start())}
    if _ATTESTATION.search(text):
        markers |= {brace.start() for brace in _SPACED.finditer(text)}
        if len(left) > 1 and len(text) < LONGEST_ATTESTATION:
            markers |= {mark.at.start for mark in left if not mark.opens}
    markers |= {cited.end() - 1 for cited in _CITED_ITEM.finditer(text)}
    unmarked = _leftover(mark for mark in marks if mark.at.start not in markers)
    return min([m for m in left if m.at.start not in markers], unmarked, key=len)


def _quotes(paragraph: Paragraph) -> list[_Mark]:
    """The shape of a mark says less than its spacing: Word often curls one the wrong way."""
    text = paragraph.text
    if sum(map(text.count, '"“”„')) % 2 == 0 and not any(each in text for each in _DOUBLED):
        return []
    found = list(_QUOTE.finditer(text))
    if len(found) % 2 == 0:
        return []
    marks: list[_Mark] = []
    for match in found:
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        starts_word = not before.strip() or before in "([/—–"
        ends_word = not after.strip() or after in ").,;:]/—–"
        is_open = bool(marks) and marks[-1].opens
        opens = starts_word if starts_word != ends_word else not is_open
        if opens or is_open or not _INCHES.search(text, max(match.start() - 3, 0), match.start()):
            marks.append(_Mark(TextRange(paragraph, *match.span()), opens))
    left = _leftover(marks)
    return left[:1] if text.strip() != found[0][0] else []  # alone, it is a ditto mark

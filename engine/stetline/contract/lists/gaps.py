"""Breaks in the numbering that are no fault: misread, explained, or notes under a table."""

from collections.abc import Container

import regex

from stetline.contract.clauses.counting import NumberingSlip
from stetline.contract.clauses.index import name_of
from stetline.contract.clauses.outline import Outline
from stetline.contract.lists.markers import marker_for, values_of_marker
from stetline.contract.references.clause_text import REDACTED, ClauseText
from stetline.document.model import Document, Paragraph
from stetline.sentences.split_document import TextRange

FARTHEST_BACK = 200  # paragraphs in which a number that seems skipped is looked for
NOTE_REACH = 20_000  # characters before a gap in which it may be explained
LINE_REACH = 80  # characters each side of “omitted” that say what is

_REDACTED = regex.compile(rf"\W{{0,4}}?(?:{REDACTED.pattern})")
_GAP = regex.compile(
    r"""\b(?: reserved | not\s+used | omitted | deleted | left\s+blank
      | not\s+applicable(?=\W*$) | (?<=\d\s(?:is|are|was|were)\s)(?:void|removed|withdrawn)
      | there\s+is\s+no(?=\s+(?:sec|cla|art|par)) )\b""",
    regex.VERBOSE | regex.IGNORECASE | regex.MULTILINE,
)
_COUNT = regex.compile(r"\d+(?:\.\d+)*|(?<=\()\w{1,4}(?=\))|\b[IVXL]+\b")
_RANGE = regex.compile(
    r"""\W*(?:\w+\s)?\(?[\w.]+\)? \s*(?:[-–—,]|to|through|and)\s*
        (?:\w+\s)? \(?(?:\d[\d.]*|[a-z]\)|[ivx]+\)) [^.]{0,30}""",
    regex.VERBOSE,
)
_ALONE = regex.compile(r"\W*(?i:intentionally\s+|deliberately\s+)?")
_NOTE_NUMBER = regex.compile(r"\(?\d\d?\)")
_NOTES = regex.compile(r"(?i)\s*(?:foot)?notes?(?:\s+to\s.{1,40})?:?\s*")
_COLUMNS = regex.compile(r"\t|\s\|\s|\s{3}[$£€\d]")


class NumberingExcuses:
    def __init__(self, document: Document, outline: Outline, text: ClauseText) -> None:
        self._document, self._outline, self._text = document, outline, text
        self._outside_tables = set(document.body.blocks)

    def cover(self, slip: NumberingSlip) -> bool:
        first, last = (
            self._text.offset(TextRange(each.place.paragraph, each.start, each.end)) or 0
            for each in (slip.previous, slip.number)
        )
        return (
            self._is_found_between(slip)
            or self._is_misread(slip, first, last)
            or self._is_explained(slip, first, last)
            or self._is_table_note(slip)
        )

    def _is_found_between(self, slip: NumberingSlip) -> bool:
        """Whether the expected number is there after all, run in, oddly spaced or redacted."""
        if slip.is_repeat or slip.is_mistyped:
            return False
        positions, paragraphs = self._document.positions, self._document.paragraphs
        first, last = (positions[each.place.paragraph] for each in (slip.previous, slip.number))
        texts = [each.text for each in paragraphs[max(first, last - FARTHEST_BACK) : last]]
        text = " ".join([*texts, paragraphs[last].text[: slip.number.start]])[-NOTE_REACH:]
        if any(map(_REDACTED.match, texts)):
            return True
        core = regex.escape(_core(slip.expected)).replace(r"\.", r"\.\s?")
        if slip.number.place.is_item and not slip.number.is_run_in:
            return bool(regex.search(rf"(?<![\w)])\(?{core}\)|\s{core}\.\s", text))
        if regex.search(rf"(?:\s\s|[a-z]\.\s){core}\.\s|\s{{3}}(?=\d+\.\d){core}\s", text):
            return True
        uncited = r"(?<![\w.$]|(?i:[a-z,]\s+(?:section|clause|paragraph|article)s?\s+))"
        return bool(regex.search(rf"{uncited}{core}(?:\.|\s)\s*[-–—:]?\s*[\p{{Lu}}“\"(\[]", text))

    def _is_misread(self, slip: NumberingSlip, first: int, last: int) -> bool:
        """Whether numbers that the outline does not have make the count sound."""
        text, number = self._text, slip.number
        is_article = number.place.series.shape == "article" != slip.previous.place.series.shape
        if is_article and slip.previous.place.parent and not slip.previous.is_run_in:
            return True  # Paragraphs count from 1 in each article.
        if slip.is_repeat and slip.previous.is_run_in and text.text[first - 2].isalpha():
            return True  # The first ends a name, as in “PHASE 2.”
        if number.is_run_in or not number.place.is_item:
            expected = text.heads_named(name_of(slip.expected)[1])
            return not slip.is_repeat and any(first < each.start < last for each in expected)
        values = values_of_marker(_core(number.number))
        before = (marker_for(count - 1, style) for style, count in values.items() if count > 1)
        end = last - len(number.number) - 1
        return any(text.items_between(name, first + 1, end) for name in before)

    def _is_explained(self, slip: NumberingSlip, first: int, last: int) -> bool:
        """“3. – 5. Intentionally omitted.”"""
        if slip.is_repeat:
            return False
        text, number = self._text.text, _core(slip.number.number)
        last_skipped = regex.sub(r"\d{1,6}$", lambda count: str(int(count[0]) - 1), number)
        skipped = {_core(slip.expected), last_skipped} - {_core(slip.previous.number), number}
        end = last + min(len(slip.number.place.paragraph.text), NOTE_REACH)
        for note in _GAP.finditer(text, max(first, last - NOTE_REACH), end):
            before = text[max(note.start() - LINE_REACH, 0) : note.start()].rpartition("\n")[2]
            after = text[note.end() : note.end() + LINE_REACH].partition("\n")[0]
            is_own_line = _RANGE.fullmatch(before) or _ALONE.fullmatch(before)
            if skipped.intersection(_COUNT.findall(f"{before} {after[:30]}")):
                return True
            if is_own_line and note.start() < last and len(after) < 30:
                return True
        return False

    def _is_table_note(self, slip: NumberingSlip) -> bool:
        """Notes under a table have the numbers of the marks in it, in any order."""
        place = slip.number.place
        is_like_note = _NOTE_NUMBER.fullmatch(place.number) or slip.is_repeat
        if not place.is_item or not is_like_note or place.paragraph not in self._outside_tables:
            return False
        return follows_table(place.paragraph, self._document, self._outline, self._outside_tables)


def follows_table(
    paragraph: Paragraph, document: Document, outline: Outline, outside_tables: Container[object]
) -> bool:
    """Whether only numbered notes stand between it and a table."""
    at = document.positions[paragraph]
    for earlier in reversed(document.paragraphs[max(at - FARTHEST_BACK, 0) : at]):
        number = outline[earlier].number
        if earlier not in outside_tables or _NOTES.fullmatch(earlier.text):
            return True
        if earlier.text.strip() and not _NOTE_NUMBER.fullmatch(number):
            return not number and _COLUMNS.search(earlier.text.strip()) is not None
    return False


def _core(number: str) -> str:
    """“4.2” for “Section 4.2.”, and “b” for “(b)”."""
    return number.split()[-1].strip("().:")

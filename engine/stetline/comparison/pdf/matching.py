"""Matches printed words with expected ones, allowing only for what printing does to a text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

from stetline.comparison.align.matching import gaps, match_ids
from stetline.comparison.changes.renumbering import TICKS
from stetline.comparison.pdf.words import (
    Expected,
    Printed,
    ReferenceDocument,
    WordGap,
    WordKey,
    WordKind,
)
from stetline.comparison.prepare.version import Extent
from stetline.document.legibility import TINY, is_white
from stetline.document.model import Story
from stetline.formats.pdf.footnotes import MARK
from stetline.formats.pdf.pages import PrintedLine
from stetline.formats.pdf.running_heads import COUNT, is_page_number
from stetline.formats.pdf.visibility import SMALLEST_TYPE
from stetline.formats.unwrapping import WIDE
from stetline.numbering.grammar import is_bullet

MOST_PIECES = 40  # that one word may be printed in: a letter-spaced heading has one to a letter
STEP_REACH = 3  # words back from a match at which a difference due to printing may begin


class WordPair(NamedTuple):
    """A word of the PDF. One that printing loses or merges has no `printed`."""

    expected: int | None  # an index; None for a word that the reference lacks
    printed: Printed | None


class Flow(NamedTuple):
    """Stories that are printed one after the other, and the PDF's lines for them."""

    stories: Sequence[Story]
    expected: list[Expected]
    lines: list[PrintedLine]
    pairs: list[WordPair]

    @property
    def faults(self) -> int:
        """Words of either side that the other lacks."""
        extra = sum(pair.expected is None for pair in self.pairs)
        return extra + len(self.expected) - (len(self.pairs) - extra)


def matched(
    reference: ReferenceDocument, expected: Sequence[Expected], printed: Sequence[Printed]
) -> list[WordPair]:
    ids: defaultdict[WordKey, int] = defaultdict(count(1).__next__)
    old, new = [ids[word.key] for word in expected], [ids[word.key] for word in printed]
    whole = Extent(0, len(old)), Extent(0, len(new))
    matches = match_ids(old, new, *whole)
    differences = _PrintingDifferences(reference, expected, printed)
    pairs: list[WordPair] = []
    for (a, b), match in zip(gaps(matches, *whole), [*matches, None], strict=True):
        pairs += differences.across(a, b)
        if match is not None:
            words = printed[match.new : match.new + match.length]
            for at, word in enumerate(words, match.old):
                is_altered = _reads_otherwise(reference, expected[at], word)
                pairs.append(WordPair(None, _altered(word)) if is_altered else WordPair(at, word))
    return pairs


class _PrintingDifferences:
    """Each says how many expected and how many printed words at a place are the same thing."""

    def __init__(
        self, reference: ReferenceDocument, expected: Sequence[Expected], printed: Sequence[Printed]
    ) -> None:
        self._reference, self._expected, self._printed = reference, expected, printed
        self._uncertain_gaps = reference.uncertain_gaps
        self._has_no_fields = reference.document.is_plain_text

    def across(self, a: Extent, b: Extent) -> Iterator[WordPair]:
        """The words between two matches, with differences due to printing at either end."""
        while step := self._step(a, b):
            yield from self._pairs(a.start, b.start, *step)
            a, b = Extent(a.start + step[0], a.end), Extent(b.start + step[1], b.end)
        tail: list[list[WordPair]] = []
        while step := self._last_step(a, b):
            a, b = Extent(a.start, a.end - step[0]), Extent(b.start, b.end - step[1])
            tail.append(list(self._pairs(a.end, b.end, *step)))
        yield from (WordPair(None, word) for word in self._printed[b.start : b.end])
        if b.start < b.end and self._printed[b.start].line.is_scanned:
            # A small raised mark is often misread. That is one change, and its note stays a note.
            marks = (at for at in range(*a) if self._expected[at].kind is WordKind.MARK)
            yield from (WordPair(at, None) for at in marks)
        for pairs in reversed(tail):
            yield from pairs

    def _pairs(self, i: int, j: int, expected: int, printed: int) -> Iterator[WordPair]:
        for at in range(expected):
            yield WordPair(i + at, self._printed[j] if printed and not at else None)

    def _last_step(self, a: Extent, b: Extent) -> tuple[int, int] | None:
        reaches = (range(min(STEP_REACH, end - start) + 1) for start, end in (a, b))
        for step in product(*reaches):
            if self._step(Extent(a.end - step[0], a.end), Extent(b.end - step[1], b.end)) == step:
                return step[0], step[1]
        return None

    def _step(self, a: Extent, b: Extent) -> tuple[int, int] | None:
        expected = self._expected[a.start] if a.start < a.end else None
        printed = self._printed[b.start] if b.start < b.end else None
        if expected and printed:
            if step := self._respelt(a, b):
                return step
            if _stands_for(expected, printed):
                return 1, 1
            if expected.key.text == printed.key.text[0] and self._is_leader(a.start + 1, b.start):
                return 1, 1  # a full stop that the dots after it have swallowed
        if printed and (self._is_page_number(printed) or self._is_leader(a.start, b.start)):
            return 0, 1
        if expected and (_may_print_no_word(expected) or self._is_run_on_number(expected)):
            return 1, 0
        return (1, 0) if expected and self._is_rule(expected, b.start) else None

    def _is_rule(self, word: Expected, j: int) -> bool:
        """In a scan, a row of underscores is a line like any other."""
        near = self._printed[max(j - 1, 0) : j + 1]
        return not word.key.text.strip("_") and any(each.line.is_scanned for each in near)

    def _is_run_on_number(self, word: Expected) -> bool:
        return word.kind is WordKind.NUMBER and word.paragraph in self._reference.run_on

    def _is_page_number(self, word: Printed) -> bool:
        """Among other words, a Word file has a field for it, and any other figure is an edit."""
        return word.is_page_number and (self._has_no_fields or is_page_number(word.line))

    def _is_leader(self, i: int, j: int) -> bool:
        """Dots that fill a tab before the expected word, or carry on from the line above."""
        word = self._printed[j]
        if not word.key.is_leader:
            return False
        if j and self._printed[j - 1].key == word.key and word.gap is WordGap.UNCERTAIN:
            return True
        before, after = (
            self._expected[at] if 0 <= at < len(self._expected) else None for at in (i - 1, i)
        )
        if before and after and before.paragraph is after.paragraph:
            return "\t" in after.paragraph.text[before.end : after.start]
        tail = before.paragraph.text[before.end :] if before else ""
        return "\t" in tail + (after.paragraph.text[: after.start] if after else "")

    def _respelt(self, a: Extent, b: Extent) -> tuple[int, int] | None:
        """The same letters, cut into words elsewhere: by a line's end, with or without a hyphen."""
        first = self._expected[a.start]
        any_case = first.format.caps or first.format.small_caps or first.kind is WordKind.NUMBER
        left = right = ""
        i, j = a.start, b.start
        for _ in range(MOST_PIECES):
            if len(left) <= len(right):
                if i == a.end or (left and self._expected[i].gap is WordGap.SPACE):
                    return None
                word, i = self._expected[i], i + 1
                at_line_end = word.end in self._uncertain_gaps.get(word.paragraph, ())
                if not (at_line_end and _divides(word.key, right, len(left))):
                    left += word.key.text.upper() if any_case else word.key.text
            else:
                if j == b.end or (right and self._printed[j].gap is WordGap.SPACE):
                    return None
                piece, j = self._printed[j], j + 1
                if not _shows_alike(first, piece) or (right and self._is_parted(first, j - 1)):
                    return None
                at_line_end = piece.end == len(piece.line.text)
                uncertain = self._uncertain_gaps.get(first.paragraph, ())
                was_divided = first.start + len(right) in uncertain
                if not ((at_line_end or was_divided) and _divides(piece.key, left, len(right))):
                    right += piece.key.text.upper() if any_case else piece.key.text
            if j > b.start and _reads_otherwise(
                self._reference, self._expected[i - 1], self._printed[j - 1]
            ):
                return None
            if left == right:
                return i - a.start, j - b.start
            if not (left.startswith(right) or right.startswith(left)):
                return None
        return None

    def _is_parted(self, first: Expected, j: int) -> bool:
        """Whether the page shows two words, where the letters alone would make one."""
        before, piece = self._printed[j - 1], self._printed[j]
        meeting = before.key.text[-1] + piece.key.text[0]
        if not meeting.isalnum() or WIDE.search(meeting) or first.kind is not WordKind.TEXT:
            return False
        if before.line is piece.line:
            return False
        if piece.line.is_beside(before.line):
            return meeting.isdecimal()
        # Without a hyphen, only a word that is wider than its line is divided.
        return meeting.isascii() and " " in before.line.text.rpartition("\t")[2]


def _divides(hyphen: WordKey, word: str, at: int) -> bool:
    return hyphen.text == "-" and 0 < at < len(word) and word[at - 1 : at + 1].isalpha()


def _shows_alike(expected: Expected, printed: Printed) -> bool:
    is_faint = is_white(expected.format.colour) or 0 < expected.format.size < SMALLEST_TYPE
    is_as_visible = expected.key.is_hidden == printed.key.is_hidden or is_faint
    return is_as_visible and expected.key.is_struck == printed.key.is_struck


def _altered(word: Printed) -> Printed:
    return word._replace(key=word.key._replace(is_altered=True))


def _reads_otherwise(reference: ReferenceDocument, expected: Expected, printed: Printed) -> bool:
    """Whether the same letters were raised or lowered as a figure, or made visible."""
    own, form = expected.format, printed.format
    if expected.kind is not WordKind.TEXT or form.hidden:
        return False
    if not reference.is_printed and _is_unseen_in_word(expected, printed):
        return True
    texts = expected.key.text, printed.text
    if own.position == form.position or not all(any(map(str.isdecimal, x)) for x in texts):
        return False
    if not any(map(str.isdecimal, texts)) or (printed.text == printed.line.text == texts[0]):
        return False  # alone on its line, it has nothing to be higher than
    if reference.is_printed:
        return expected.end - expected.start < len(expected.paragraph.text)
    if reference.document.is_plain_text:  # which cannot raise the mark of a note, or that of "m2"
        return printed.line.text[: printed.start][-1:].isdecimal()
    spans = expected.paragraph.spans_within(expected.start, expected.end)
    return not any("r.position" in dict(span.traits) for span in spans)


def _is_unseen_in_word(expected: Expected, printed: Printed) -> bool:
    own = expected.format
    if 0 < own.size < TINY:
        return printed.line.size >= max(TINY, 2 * own.size)
    return is_white(own.colour) and not is_white(printed.format.colour)


def _is_plain_bullet(word: Expected) -> bool:
    number = word.paragraph.number.strip()
    return word.kind is WordKind.NUMBER and is_bullet(number) and TICKS.isdisjoint(number)


def _is_bullet_in_contents(word: Expected) -> bool:
    """A table of contents holds its headings' bullets as text, each before a tab."""
    paragraph, text = word.paragraph, word.key.text
    opens = word.is_placed and not word.start and paragraph.text.startswith("\t", word.end)
    is_entry = paragraph.format.style.lower().startswith("toc ")
    return opens and is_entry and is_bullet(text) and text not in TICKS


def _may_print_no_word(word: Expected) -> bool:
    """A browser draws bullets as shapes, and a run-in heading's number only seems hidden."""
    if word.kind is WordKind.NUMBER:
        return _is_plain_bullet(word) or word.paragraph.format.number_state == "hidden"
    return word.kind is WordKind.BOX or (word.kind is WordKind.PAGE and _is_count(word.key.text))


def _is_count(text: str) -> bool:
    return text == "#" or COUNT.fullmatch(text) is not None


def _stands_for(expected: Expected, printed: Printed) -> bool:
    """Whether the printed word is a number or bullet that differs between printings."""
    text = printed.key.text
    if expected.kind is WordKind.PAGE:
        return _is_count(expected.key.text) and _is_count(text)
    if expected.kind is WordKind.MARK:
        return printed.format.position == "superscript" and MARK.fullmatch(text) is not None
    if expected.kind is WordKind.LABEL:
        return not printed.start and text.isdecimal()
    is_alone = not printed.start and not printed.line.text[printed.end : printed.end + 1].strip()
    is_plain = _is_plain_bullet(expected) or _is_bullet_in_contents(expected)
    is_tick = text in TICKS and not (text == "☐" and printed.line.is_scanned)  # or a square bullet
    return is_plain and is_alone and is_bullet(text) and not is_tick

"""Writes printed words as a paragraph. Kept words have the reference's spacing and format."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile

from stetline.comparison.pdf.matching import WordPair
from stetline.comparison.pdf.paragraphs import PrintedParagraph
from stetline.comparison.pdf.words import Expected, Printed, WordKey, WordKind
from stetline.document.formatting import PLAIN_CHARACTERS, CharacterFormat
from stetline.document.legibility import TINY
from stetline.document.model import Inline, Paragraph, ScanSpot, Span
from stetline.formats.pdf.joining import Spelling
from stetline.formats.pdf.lines import NUMBER
from stetline.numbering.grammar import typed_number

_ABUTTING = re.compile(r"\(\w{1,6}\)(?!\()|(?:\d+\.){2,8}(?!\d)")

Renewal = Callable[[Inline], Inline]


class _Text:
    def __init__(self, renewed: Renewal) -> None:
        self._renewed = renewed
        self._pieces: list[str] = []
        self._spans: list[Span] = []
        self._pending: tuple[Paragraph, int, int] | None = None

    def copy(
        self, paragraph: Paragraph, start: int, end: int, spot: ScanSpot | None = None
    ) -> None:
        if spot:
            self._flush()
            self._pending = paragraph, start, end
            self._flush(spot)
            return
        if self._pending and self._pending[0] is paragraph and self._pending[2] == start:
            start = self._pending[1]
        else:
            self._flush()
        self._pending = paragraph, start, end

    def add(
        self, text: str, form: CharacterFormat, page: int = 0, spot: ScanSpot | None = None
    ) -> None:
        self._flush()
        if text:
            self._append(text, Span(0, 0, form, page=page, spot=spot))

    def paragraph(self, like: Paragraph, number: str) -> Paragraph:
        self._flush()
        return Paragraph("".join(self._pieces), tuple(self._spans), like.format, number)

    def _flush(self, spot: ScanSpot | None = None) -> None:
        if self._pending:
            (paragraph, start, end), self._pending = self._pending, None
            for span in paragraph.spans_within(start, end):
                inline = span.inline and self._renewed(span.inline)
                like = Span(0, 0, span.format, None, span.link, inline, span.field_code, spot=spot)
                self._append(paragraph.text[max(start, span.start) : min(end, span.end)], like)

    def _append(self, text: str, like: Span) -> None:
        start = self._spans[-1].end if self._spans else 0
        self._pieces.append(text)
        self._spans.append(like._replace(start=start, end=start + len(text)))


def copied(paragraph: Paragraph, renewed: Renewal) -> Paragraph:
    text = _Text(renewed)
    text.copy(paragraph, 0, len(paragraph.text))
    return text.paragraph(paragraph, paragraph.number)


class Writer:
    def __init__(self, expected: Sequence[Expected], spelling: Spelling) -> None:
        self._expected, self._spelling = expected, spelling
        self._numbers: dict[Paragraph, list[int]] = {}
        self._extents: dict[Paragraph, tuple[int, int]] = {}
        self._placed_words: dict[Paragraph, list[Expected]] = {}
        self._by_words: dict[tuple[WordKey, ...], Paragraph] = {}
        for paragraph, group in groupby(enumerate(expected), lambda each: each[1].paragraph):
            words = list(group)
            self._numbers[paragraph] = [at for at, word in words if word.kind is WordKind.NUMBER]
            self._placed_words[paragraph] = placed = [word for _, word in words if word.is_placed]
            self._extents[paragraph] = (placed[0].start, placed[-1].end) if placed else (0, 0)
            if not paragraph.inlines:
                self._by_words[tuple(word.key for word in placed)] = paragraph

    def paragraph(self, printed: PrintedParagraph, like: Paragraph, renewed: Renewal) -> Paragraph:
        """`like` gives the format: its counterpart, or else a paragraph with its indent."""
        counterpart = printed.counterpart
        pairs = [pair for pair in printed.pairs if self._kind(pair) is not WordKind.LABEL]
        number, pairs = self._number(pairs, like)
        words = tuple(self._key(pair) for pair in pairs)
        is_edited = counterpart is None or any(pair.expected is None for pair in pairs)
        if is_edited and words and words in self._by_words:  # it was moved
            moved = self._by_words[words]
            if counterpart is None or not counterpart.inlines:
                return self._moved(moved, pairs, number, renewed)
        text = _Text(renewed)
        if counterpart:
            text.copy(counterpart, 0, self._extents[counterpart][0])
        self._write(text, pairs, like.spans[-1].format if like.spans else PLAIN_CHARACTERS)
        if counterpart:
            text.copy(counterpart, self._extents[counterpart][1], len(counterpart.text))
        return text.paragraph(like, number)

    def _moved(
        self, paragraph: Paragraph, pairs: list[WordPair], number: str, renewed: Renewal
    ) -> Paragraph:
        """As the reference has it, with each word's place on a scan."""
        text, reached = _Text(renewed), 0
        for word, pair in zip(self._placed_words[paragraph], pairs, strict=True):
            if (spot := _sure_spot(pair)) and word.start >= reached:
                if reached < word.start:
                    text.copy(paragraph, reached, word.start)
                text.copy(paragraph, word.start, reached := word.end, spot)
        if reached < len(paragraph.text):
            text.copy(paragraph, reached, len(paragraph.text))
        return text.paragraph(paragraph, number)

    def _kind(self, pair: WordPair) -> WordKind | None:
        return None if pair.expected is None else self._expected[pair.expected].kind

    def _key(self, pair: WordPair) -> WordKey:
        if pair.expected is not None:
            return self._expected[pair.expected].key
        assert pair.printed is not None
        return pair.printed.key

    def _number(self, pairs: list[WordPair], like: Paragraph) -> tuple[str, list[WordPair]]:
        """A printed number is an automatic one wherever the reference's is."""
        own = self._numbers.get(like, [])
        if not own:
            return "", pairs
        first = pairs[0].printed if pairs else None
        length = _number_length(first.line.text) if first and not first.start else 0
        line = first and first.line
        number = list(takewhile(lambda x: _is_within(x.printed, line, length), pairs))
        if [pair.expected for pair in pairs[: len(own)]] == own:
            # "(a)" is not kept if it has become "(a)(1)".
            if all(pair.expected is not None for pair in number):
                return like.number, pairs[len(own) :]
        elif not line and pairs and self._kind(pairs[0]) is WordKind.NUMBER:
            return like.number, pairs[1:]  # a bullet that was drawn as a shape
        if not line or not number or any(any(self._key(pair)[1:]) for pair in number):
            return "", pairs
        return line.text[:length], pairs[len(number) :]

    def _write(self, text: _Text, pairs: list[WordPair], form: CharacterFormat) -> None:
        for before, pair, after in zip([None, *pairs], pairs, [*pairs[1:], None], strict=False):
            word = self._placed(pair)
            if before is not None:
                self._space(text, before, pair, form)
            if word is not None:
                text.copy(word.paragraph, word.start, word.end, _sure_spot(pair))
                form = word.format
            elif pair.printed is None:
                text.add(self._key(pair).text, _as_printed(form, PLAIN_CHARACTERS))
            elif not (after and self._joint(pair.printed, after.printed) is None):
                page = pair.printed.line.page + 1
                text.add(
                    pair.printed.text,
                    _as_printed(form, pair.printed.format),
                    page,
                    pair.printed.spot,
                )

    def _placed(self, pair: WordPair) -> Expected | None:
        word = None if pair.expected is None else self._expected[pair.expected]
        return word if word and word.is_placed else None

    def _joint(self, before: Printed | None, word: Printed | None) -> str | None:
        """None after a hyphen that only divides a word."""
        if word is not None and word.start:
            is_past_leader = before and before.line is word.line and before.end < word.start
            return " " if is_past_leader or word.line.text[word.start - 1].isspace() else ""
        if before is None or word is None or before.end < len(before.line.text):
            return " "
        joint = self._spelling.joint(before.line.text, word.line.text)
        return " " if word.line.is_beside(before.line) else joint

    def _space(self, text: _Text, before: WordPair, pair: WordPair, form: CharacterFormat) -> None:
        """The reference's own spacing, with any objects in it, if the PDF's agrees with it."""
        joint = self._joint(before.printed, pair.printed) or ""
        follows = before.expected is not None and pair.expected == before.expected + 1
        for at in (pair.expected, None if before.expected is None else before.expected + 1):
            if at is None or not 0 < at < len(self._expected):
                continue
            left, right = self._expected[at - 1], self._expected[at]
            if left.paragraph is not right.paragraph or not left.is_placed:
                continue
            between = left.paragraph.text[left.end : right.start]
            is_alike = between.isspace() if joint else not between
            if follows or is_alike:
                text.copy(left.paragraph, left.end, right.start)
                return
        text.add(joint, _as_printed(form, PLAIN_CHARACTERS))


def _sure_spot(pair: WordPair) -> ScanSpot | None:
    """Of a word that agrees with the reference."""
    spot = pair.printed and pair.printed.spot
    return spot._replace(is_doubtful=False) if spot and spot.is_doubtful else spot or None


def _is_within(word: Printed | None, line: object, length: int) -> bool:
    return word is not None and word.line is line and word.end <= length


def _number_length(text: str) -> int:
    number, end = typed_number(text + " A" * (len(text.split()) == 1))
    first = text.split()[0]
    if number or NUMBER.fullmatch(first):
        return end or len(first)
    # A wide number leaves no room for the tab after it.
    return len(abutting[0]) if (abutting := _ABUTTING.match(first)) else 0


def _as_printed(form: CharacterFormat, printed: CharacterFormat) -> CharacterFormat:
    size = form.size if form.size >= TINY or printed.hidden else 0
    return printed._replace(size=size, font=form.font)

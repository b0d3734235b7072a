"""The totals of tables, whether in Word's cells or typed as lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from stetline.contract.facts.bounds import Limits
from stetline.contract.facts.phrasing import Phrasing, plain
from stetline.contract.facts.sums import Reckoning, may_share_a_whole
from stetline.contract.facts.values import Value, ValueIndex, of_kind
from stetline.document.model import Block, Cell, Paragraph, Row, Table, paragraphs_in
from stetline.sentences.split_document import TextRange

LONGEST_LABEL = 80  # characters
MOST_UNSIGNED = 6  # lines, of which any may be a deduction; among more, some would fit by chance
NEAR = Fraction(3, 20)  # of a total, within which the rows below it are taken for its parts

_TOTAL = re.compile(
    r"\W*(?:\w+ ){0,2}?(?:sub-? ?)?totals?\b(?!.*\b(?:per(?! month| annum| year)|average|cap"
    r"|limit|liability|\d+ (?:month"
    r"|year)s)\b)"
    r"|\W*(?:(?:aggregate|overall|combined)(?: \w+)?|sum|in all|altogether"
    r"|(?:amount|sum) (?:due|payable))\W*$"
)
_DEDUCTED = Phrasing(r"less|minus|discount|rebate|credit|deduct\w*")
_NOT_COUNTED = Phrasing(r"optional|of which|not included|if (?:ordered|required)")
_WITH_TAX = Phrasing(r"(?:incl\w*\.?|with|plus|after)[a-z (]{1,20}(?P<rate>\d\d?(?:\.\d+)?) ?%")
_NO_PART = Phrasing(r"cap|limit|minimum|maximum|insurance|optional|of which|including|per|loan")
_NET = Phrasing("net")
_A_RATE = Phrasing(r"per")
_NOT_ADDED = re.compile(r"\b(?:rate|unit|per(?! month| annum)|each|average|year|no|item|ref)\b|^#")
_COUNT = re.compile(r"\b(?:quantity|qty|units|number|hours|days|volume|tonnes|months)\b")
_RATE = re.compile(r"\b(?:rate|unit (?:price|cost)|per|each|price)\b")
_AMOUNT = re.compile(r"\b(?:total|amount|cost|value|charge|fee|extended|subtotal)s?\b")
_SHARE = re.compile(
    r"share|holding|ownership|allocation|proportion|split|(?:%|percent\w*) of (?:the )?(?:total"
    r"|price|fee)|^(?:percentage(?: interest)?|payment|weight\w*|portion)$"
)
_LEAST = re.compile(r"\b(?:min(?:imum)?|floor|lower)\b")
_MOST = re.compile(r"\b(?:max(?:imum)?|cap|ceiling|upper)\b")
_NOT_A_PART = re.compile(r"total|less|discount|rebate|credit|deduct|net|month|annual|paid|balance")
_YEAR = re.compile(r"(?:19|20)\d\d\b")
_NOTHING = re.compile(r"[\s\-–—]*|nil|n/a|none|free|included|no charge")
_AROUND = re.compile(r"[\s()\-–−.;:*]*")


class _Line(NamedTuple):
    label: TextRange
    value: Value | None  # None where there are words, or a redaction, in place of a figure

    @property
    def is_total(self) -> bool:
        paragraph, start, end = self.label
        return bool(_TOTAL.match(plain(paragraph.text[start : min(end, start + LONGEST_LABEL)])))


def find_table_totals(index: ValueIndex) -> Iterator[Reckoning]:
    for table in _tables(index.split.document.body.blocks):
        rows = [_texts(row) for row in table.rows]
        heads = {column: plain(at.paragraph.text) for column, at in rows[0].items()}
        yield from _products(index, heads, rows[1:])
        yield from _row_totals(index, heads, rows[1:])
        labelled = [(next(iter(row.values())), row) for row in rows if row]
        if not any(_Line(label, None).is_total for label, _ in labelled):
            continue
        for column in sorted({column for row in rows for column in row}):
            head = heads.get(column, "")
            if not _NOT_ADDED.search(head) or _AMOUNT.search(head):
                below = labelled[1:] if _YEAR.match(head) else labelled
                cells = ((label, row[column]) for label, row in below if column in row)
                lines = [_Line(label, _sole_value(index, at)) for label, at in cells if at != label]
                yield from _totals(lines)
                if _AMOUNT.search(head) or "price" in head:
                    yield from _opening_total(lines[1:])
    read: set[Paragraph] = set()
    for at in reversed(index.places_of("total")):
        if at.paragraph not in read and not index.outline[at.paragraph].row_label:
            lines = _typed_lines(index, at)
            read.update(each.label.paragraph for each in lines)
            yield from _totals(lines)


def find_table_shares(index: ValueIndex) -> Iterator[tuple[Value, ...]]:
    """Columns of shares that have no total, and so must come to the whole."""
    for table in _tables(index.split.document.body.blocks):
        heads = {c: plain(at.paragraph.text) for c, at in _texts(table.rows[0]).items()}
        for column in (column for column, head in heads.items() if _SHARE.search(head)):
            rows = [row for row in map(_texts, table.rows[1:]) if column in row]
            values = [_sole_value(index, row[column]) for row in rows]
            shares = of_kind(filter(None, values), "percentage")
            has_total = any(_Line(next(iter(row.values())), None).is_total for row in rows)
            if len(shares) == len(rows) and not has_total and may_share_a_whole(shares):
                yield tuple(shares)


def find_table_limits(index: ValueIndex) -> Iterator[Limits]:
    """The cells whose headings or labels differ only as “Minimum” and “Maximum”."""
    for table in _tables(index.split.document.body.blocks):
        rows = [_texts(row) for row in table.rows]
        pairs = [
            (row[low], row[high])
            for low, high in _opposites(rows[0])
            for row in rows[1:]
            if low in row and high in row
        ]
        labels = {number: next(iter(row.values())) for number, row in enumerate(rows) if row}
        for low, high in _opposites(labels):
            pairs += [(at, rows[high][c]) for c, at in rows[low].items() if c in rows[high]]
        for cells in pairs:
            minimum, maximum = (_sole_value(index, at) for at in cells)
            if minimum and maximum:
                yield Limits(minimum, maximum)


def _opposites(labels: dict[int, TextRange]) -> Iterator[tuple[int, int]]:
    latest: dict[str, int] = {}
    for key, at in labels.items():
        text = plain(at.paragraph.text[:LONGEST_LABEL])
        if _LEAST.search(text):
            latest[_LEAST.sub("", text)] = key
        elif _MOST.search(text) and (low := latest.pop(_MOST.sub("", text), None)) is not None:
            yield low, key


def _tables(blocks: Iterable[Block]) -> Iterator[Table]:
    for table in (block for block in blocks if isinstance(block, Table)):
        yield table
        yield from _tables(b for row in table.rows for cell in row.cells for b in cell.blocks)


def _texts(row: Row) -> dict[int, TextRange]:
    """The first words of each cell that has any, by the last column that it covers."""
    texts, column = {}, row.skipped_columns
    for cell in row.cells:
        column += cell.columns
        if at := _first_text(cell):
            texts[column] = at
    return texts


def _first_text(cell: Cell) -> TextRange | None:
    filled = (p for p in paragraphs_in(cell.blocks) if not _NOTHING.fullmatch(p.text.lower()))
    return next((TextRange(p, 0, len(p.text)) for p in filled), None)


def _sole_value(index: ValueIndex, at: TextRange) -> Value | None:
    """The figure that is all of a cell; below zero if it has brackets or a minus sign."""
    values = index.within(at) if at.end - at.start < LONGEST_LABEL else []
    if len(values) != 1 or values[0].kind == "date":
        return None
    value, text = values[0], at.paragraph.text
    if value.per or not _AROUND.fullmatch(text, at.start, value.at.start):
        return None
    is_negative = any(mark in text[at.start : value.at.start] for mark in "(-–−")
    return value._replace(amount=-value.amount) if is_negative else value


def _totals(lines: Iterable[_Line]) -> Iterator[Reckoning]:
    """A total may be of the lines since the last, of all lines, or of earlier totals too."""
    recent: list[_Line] = []
    everything = totals = last = Fraction(0)
    for line in lines:
        if line.value is None or _NOT_COUNTED.within(line.label):
            if recent or totals:  # else it is a heading
                return
        elif not line.is_total:
            recent.append(line)
        else:
            total, parts = line.value, tuple(each.value for each in recent if each.value)
            added = sum((each.amount for each in parts), Fraction(0))
            net = sum(map(_signed, recent), Fraction(0))
            everything += net
            results = [last + net, net, added, everything, totals + net, last + added]
            results.append(_once(recent))
            if parts and _NET.within(line.label):  # The first line, less all the others.
                results.append(2 * parts[0].amount - added)
            units = {each.unit for each in (total, *parts) if each.kind != "number"}
            if len(units) < 2 and (len(parts) + bool(totals) > 1 or totals != last):
                if _A_RATE.within(line.label):  # The lines may be for a month or for a year.
                    results += net * 12, net / 12
                nearest = sorted(results, key=lambda each: abs(each - total.amount))
                readings = (*nearest, *_unsaid(parts, line.label))
                yield Reckoning(total.at, total, parts, readings, "The lines above it come to")
            recent, last, totals = [], total.amount, totals + total.amount


def _opening_total(lines: Sequence[_Line]) -> Iterator[Reckoning]:
    """A total in the first row. The rows below may be other sums, so they must come near it."""
    sums = of_kind((line.value for line in lines if line.value), "money")
    if len(sums) < max(len(lines), 3) or not lines[0].is_total:
        return
    if any(line.is_total or _NO_PART.within(line.label) for line in lines[1:]):
        return
    total, *parts = sums
    added = sum(map(_signed, lines[1:]), Fraction(0))
    is_alike = all(each.unit == total.unit and each.amount < total.amount for each in parts)
    if is_alike and abs(added - total.amount) <= total.amount * NEAR:
        readings = (added, _once(lines[1:]), *_unsaid(parts, lines[0].label))
        yield Reckoning(total.at, total, tuple(parts), readings, "The lines below it come to")


def _unsaid(parts: Sequence[Value], label: TextRange) -> Iterator[Fraction]:
    """Totals that no sign explains: a line may be taken off, or the total's label may add tax."""
    added = sum((each.amount for each in parts), Fraction(0))
    if tax := _WITH_TAX.within(label):
        yield added * (100 + Fraction(tax["rate"])) / 100
    if len(parts) <= MOST_UNSIGNED:
        for count in (1, 2):
            for taken in combinations(parts[1:], count):
                yield added - 2 * sum(each.amount for each in taken)


def _once(lines: Sequence[_Line]) -> Fraction:
    """Their sum, without any line that is the sum so far under another name, such as “Net”."""
    running = Fraction(0)
    for count, line in enumerate(lines):
        if count < 2 or _signed(line) != running:
            running += _signed(line)
    return running


def _signed(line: _Line) -> Fraction:
    amount = line.value.amount if line.value else Fraction(0)
    return -abs(amount) if _DEDUCTED.within(line.label) else amount


def _products(
    index: ValueIndex, heads: dict[int, str], rows: Sequence[dict[int, TextRange]]
) -> Iterator[Reckoning]:
    """Rows of a quantity, a rate and an amount, in a table with no other column of figures."""
    columns: list[int] = []
    for pattern in (_COUNT, _RATE, _AMOUNT):
        columns += [at for at, head in heads.items() if pattern.search(head) and at not in columns][
            :1
        ]
    for row in rows if len(columns) == 3 and columns[2] == max(columns) else ():
        values = {column: _sole_value(index, at) for column, at in list(row.items())[1:]}
        count, rate, total = map(values.get, columns)
        if count and rate and total and sum(map(bool, values.values())) == 3:
            what = f"{count.text} at {rate.text} come to"
            if total.kind == "money" and count.kind in ("number", "period"):
                yield Reckoning(total.at, total, (count, rate), (count.amount * rate.amount,), what)


def _row_totals(
    index: ValueIndex, heads: dict[int, str], rows: Sequence[dict[int, TextRange]]
) -> Iterator[Reckoning]:
    """Rows of sums under a last heading of “Total”, where no column is a count or a rate."""
    *others, last = list(heads.values()) or [""]
    if last != "total" or any(p.search(h) for h in others for p in (_COUNT, _RATE, _NOT_A_PART)):
        return
    for row in (each for each in rows if max(heads) in each):
        cells = [_sole_value(index, at) for at in list(row.values())[1:]]
        sums = of_kind(filter(None, cells), "money")
        if len(sums) == len(cells) > 2 and len({each.unit for each in sums}) == 1:
            *parts, total = sums
            added = sum((each.amount for each in parts), Fraction(0))
            yield Reckoning(total.at, total, tuple(parts), (added,), "The sums in its row come to")


def _typed_lines(index: ValueIndex, word: TextRange) -> list[_Line]:
    """The line that starts with this “Total”, after the like lines above it."""
    document, lines = index.split.document, list[_Line]()
    if word.start - word.paragraph.text.rfind("\n", max(word.start - 30, 0), word.start) > 30:
        return []
    position = document.positions[word.paragraph]
    for paragraph in (document.paragraphs[at] for at in range(position, -1, -1)):
        text, first = paragraph.text, index.outline[paragraph].text_start
        end = text.find("\n", word.end) if paragraph is word.paragraph else -1
        end = len(text) if end < 0 else end
        while end > first:
            start = max(text.rfind("\n", 0, end) + 1, first)
            if not _NOTHING.fullmatch(text[start:end].strip("_= ")):
                line = _typed_line(index, TextRange(paragraph, start, end))
                if line is None or not (lines or line.is_total):
                    return lines[::-1]
                lines.append(line)
            end = start - 1
    return lines[::-1]


def _typed_line(index: ValueIndex, at: TextRange) -> _Line | None:
    values = index.within(at) if at.end - at.start < 2 * LONGEST_LABEL else []
    sums = [each for each in values if each.kind == "money"]
    if len(sums) != 1 or not _AROUND.fullmatch(at.paragraph.text, sums[0].at.end, at.end):
        return None
    label, value = at._replace(end=sums[0].at.start), sums[0]
    if at.paragraph.text[label.start : label.end].endswith(("(", " -")):
        value = value._replace(amount=-value.amount)
    return _Line(label, value)

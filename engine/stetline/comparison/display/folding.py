"""Decides which sentences of a comparison show, and folds the rest away."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.display.commented import CommentedText
from stetline.comparison.display.folds import (
    Fold,
    Item,
    RowFold,
    ShownCell,
    ShownLine,
    ShownRow,
    ShownSentences,
    ShownStory,
    ShownTable,
)
from stetline.comparison.display.line_sentences import (
    LineSentence,
    line_sentences,
    sentence_count,
    typed_number_apart,
)
from stetline.comparison.result import BlockPair, Diff, Line, Op, RowPair, TablePair, lines_in
from stetline.contract.clauses.outline import Outline, OutlinePlace
from stetline.document.model import Paragraph
from stetline.document.readable import counted

HEADER_ROW_LETTERS = 200  # A longer first row is content, and no help in reading the others.


def lay_out(diff: Diff, *, changes_only: bool = True, context: int = 0) -> tuple[ShownStory, ...]:
    """`context` is how many unchanged sentences stay in view on each side of a change."""
    if not changes_only:
        return tuple(ShownStory(s, tuple(map(_unfolded, s.blocks))) for s in diff.stories)
    commented = CommentedText(diff)
    return tuple(
        ShownStory(s, _Folder(diff, s.blocks, context, commented).items(s.blocks))
        for s in diff.stories
    )


def _unfolded(block: BlockPair) -> ShownLine | ShownTable:
    if isinstance(block, Line):
        return ShownLine(block, (ShownSentences(block.segments),))
    return ShownTable(block, tuple(map(_unfolded_row, block.rows)))


def _unfolded_row(row: RowPair) -> ShownRow:
    return ShownRow(row, tuple(ShownCell(c, tuple(map(_unfolded, c.blocks))) for c in row.cells))


def _row_lines(row: RowPair) -> Iterator[Line]:
    return lines_in(block for cell in row.cells for block in cell.blocks)


class _Folder:
    def __init__(
        self, diff: Diff, blocks: tuple[BlockPair, ...], context: int, commented: CommentedText
    ) -> None:
        self.diff = diff
        self.lines = list(lines_in(blocks))
        self._sentences: dict[Line, list[LineSentence]] = {}
        self.shown: dict[Line, set[int]] = {}
        self._show_changes()
        self._show_commented(commented)
        changed = list(self.shown)
        if context and changed:
            self._show_context(context)
        self._show_headings(changed)
        self._show_row_labels(blocks)

    def sentences(self, line: Line) -> list[LineSentence]:
        if line not in self._sentences:
            self._sentences[line] = line_sentences(self.diff, line)
        return self._sentences[line]

    def show(self, line: Line, *indices: int) -> None:
        count = len(self.sentences(line))
        self.shown.setdefault(line, set()).update(index % count for index in indices)

    def _show_changes(self) -> None:
        renumberings: set[int] = set()
        runs_on = False  # the line before ended in a mark that one version lacks
        for line in self.lines:
            if runs_on or any(segment.op is not Op.EQUAL for segment in line.segments):
                changed = [at for at, each in enumerate(self.sentences(line)) if each.changed]
                self.show(line, *changed, *([0] if runs_on else []))
            if line.mark is not Op.EQUAL or line.layout_changes:
                self.show(line, -1)
            if line.number_change is not None:
                # A run of renumbered clauses shows once; each fold counts those that it holds.
                if line.number_change not in renumberings:
                    self.show(line, 0)
                if RENUMBERING in self.diff.changes[line.number_change].tags:
                    renumberings.add(line.number_change)
            split = not (line.mark.in_old and line.mark.in_new)
            runs_on = split and (runs_on or (line.old is not None and line.new is not None))

    def _show_commented(self, commented: CommentedText) -> None:
        for line in filter(commented.may_touch, self.lines):
            covered = [
                at
                for at, sentence in enumerate(self.sentences(line))
                if any(commented.touches(line, each) for each in sentence.segments)
            ]
            if covered or line in commented.under:
                self.show(line, *(covered or [-1]))

    def _show_context(self, context: int) -> None:
        places = [
            (line, at)
            for line in self.lines
            for at, sentence in enumerate(self.sentences(line))
            if sentence.sentences or at in self.shown.get(line, ())
        ]
        changed = [n for n, (line, at) in enumerate(places) if at in self.shown.get(line, ())]
        for n in changed:
            for line, at in places[max(n - context, 0) : n + context + 1]:
                self.show(line, at)

    def _show_headings(self, changed: list[Line]) -> None:
        """The headings above each change, and the words that lead in to a changed list item."""
        first: dict[Paragraph | None, Line] = {}
        last: dict[Paragraph | None, Line] = {}
        for line in self.lines if changed else ():
            for paragraph in (line.old, line.new):
                first.setdefault(paragraph, line)
                last[paragraph] = line
        seen: set[OutlinePlace] = set()
        for line in changed:
            place = _place(self.diff.old_outline, line.old, self.diff.new_outline, line.new)
            if not place.paragraph.text.strip():
                continue
            for each in (place, *place.ancestors()):
                if each in seen:
                    break
                seen.add(each)
                if each.heading:
                    self.show(first[each.paragraph], 0)
                if each.is_item and each.parent:
                    self.show(last[each.parent.paragraph], -1)

    def _show_row_labels(self, blocks: Iterable[BlockPair]) -> None:
        """A changed cell is read with the rest of its row, and with the columns' headings."""
        for table in blocks:
            if isinstance(table, Line):
                continue
            rows = [row for row in table.rows if self._any_shown(_row_lines(row))]
            top = table.rows[0]
            letters = sum(len(line.new.text) for line in _row_lines(top) if line.new)
            if rows and len(top.cells) > 1 and letters <= HEADER_ROW_LETTERS:
                rows.append(top)
            for row in rows:
                for cell in row.cells:
                    self._show_row_labels(cell.blocks)
                    lines = list(lines_in(cell.blocks))
                    if not self._any_shown(lines):
                        self.show(next((x for x in lines if x.segments), lines[0]), 0)

    def _any_shown(self, lines: Iterable[Line]) -> bool:
        return any(line in self.shown for line in lines)

    def items(self, blocks: Iterable[BlockPair]) -> tuple[Item, ...]:
        items: list[Item] = []
        for shown, group in groupby(blocks, lambda block: self._any_shown(lines_in([block]))):
            if shown:
                items += (self._line(b) if isinstance(b, Line) else self._table(b) for b in group)
                continue
            hidden = list(group)
            lines = list(lines_in(hidden))
            sentences = sum(sentence_count(self.diff, line) for line in lines)
            renumbered = _renumbered(lines)
            if sentences or renumbered:
                label = counted(sentences, "unchanged sentence") + renumbered
                items.append(Fold(tuple(map(_unfolded, hidden)), label))
            else:
                items += map(_unfolded, hidden)
        return tuple(items)

    def _line(self, line: Line) -> ShownLine:
        shown, passages = self.shown[line], []
        for visible, group in groupby(enumerate(self.sentences(line)), lambda s: s[0] in shown):
            sentences = [sentence for _, sentence in group]
            segments = tuple(segment for each in sentences for segment in each.segments)
            passages.append(
                ShownSentences(segments, 0 if visible else sum(s.sentences for s in sentences))
            )
        if count := passages[0].folded_sentences:
            number, rest = typed_number_apart(self.diff, line, passages[0].segments)
            numbered = [ShownSentences(number)] if number else []
            passages[:1] = [*numbered, ShownSentences(rest, count)]
        return ShownLine(line, tuple(passages))

    def _table(self, table: TablePair) -> ShownTable:
        rows: list[ShownRow | RowFold] = []
        for shown, group in groupby(table.rows, lambda row: self._any_shown(_row_lines(row))):
            if shown:
                rows += (
                    ShownRow(row, tuple(ShownCell(c, self.items(c.blocks)) for c in row.cells))
                    for row in group
                )
                continue
            hidden = list(group)
            lines = [line for row in hidden for line in _row_lines(row)]
            label = counted(len(hidden), "unchanged row") + _renumbered(lines)
            rows.append(RowFold(tuple(map(_unfolded_row, hidden)), label))
        return ShownTable(table, tuple(rows))


def _place(
    before: Outline, old: Paragraph | None, after: Outline, new: Paragraph | None
) -> OutlinePlace:
    if new is not None:
        return after[new]
    assert old is not None
    return before[old]


def _renumbered(lines: list[Line]) -> str:
    count = sum(line.number_change is not None for line in lines)
    return f", {counted(count, 'clause')} renumbered" if count else ""

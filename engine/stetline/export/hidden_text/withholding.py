"""A comparison without its hidden words, from which every static export is drawn.

The changes keep their order, so their numbers, tags and decisions are those of the window.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.comparison.hidden import extent, has_hidden_text
from stetline.comparison.ranges import Ranges, overlapping, united
from stetline.comparison.result import BlockPair, Change, Diff, Line, Op, RowPair
from stetline.contract.clauses.outline import Outline
from stetline.document.model import Document, Paragraph
from stetline.document.progress import UNWATCHED
from stetline.document.readable import quoted, readable
from stetline.export.comparison_comments import abridged_threads
from stetline.export.hidden_text.abridging import Abridged, Cut
from stetline.export.hidden_text.hidden_words import WORD, HiddenRanges, hidden_words
from stetline.export.wording import LEFT_OUT
from stetline.review.sites import Site, Sites
from stetline.sentences.split_document import TextRange, split_versions

if TYPE_CHECKING:
    from stetline.review.result import OpenChange, Review

LABEL = "[hidden text]"  # stands for hidden words that changed; the others leave no trace
ADDED = "It shows hidden text that the revised version adds, marked as hidden."
KEPT = "It holds hidden text, which whoever gets it can read."

_QUOTATION = re.compile("“[^”]*”")
_READERS_NOTICE = "is marked as hidden."


def without_hidden_words(diff: Diff) -> Diff:
    return _HiddenWordRemover(diff).diff()


def review_showing(review: Review, shown: Diff) -> Review:
    """The review for a table: only its comparison and its concealed edits are cleaned."""
    if shown is review.diff:
        return review
    concealed = (
        map(_HiddenWordRemover(review.diff).without_place, review.concealed)
        if review.concealed
        else ()
    )
    return replace(review, diff=shown, sites=Sites(shown), concealed=tuple(concealed))


def left_open_showing(review: Review, shown: Diff) -> tuple[OpenChange, ...]:
    """Their words come from the file's marks, so none are given if any could be hidden."""
    from stetline.formats.docx.package.opening import WordPackage
    from stetline.formats.docx.read.reader import read_package

    old = review.diff.old.document
    if not (review.left_open and old.package and old.body.part):
        return ()
    rejected = read_package(
        WordPackage(old.package, old.body.part), Path(old.name), False, UNWATCHED
    )
    if shown is review.diff and not has_hidden_text(rejected):
        return review.left_open
    return tuple(each._replace(old="", new="", sentence="") for each in review.left_open)


def hidden_text_notices(diff: Diff, *, keep_hidden_text: bool) -> list[str]:
    """For whoever saves a static export."""
    hidden = hidden_words(diff)
    if keep_hidden_text:
        return [KEPT] * any(hidden)
    return [LEFT_OUT] * hidden.are_left_out + [ADDED] * bool(hidden.added)


class _HiddenWordRemover:
    def __init__(self, diff: Diff) -> None:
        self._diff, self._hidden = diff, hidden_words(diff)
        cut = self._cut = self._hidden.old | self._hidden.new
        self._texts = {readable(p, *each).strip() for p, own in cut.items() for each in own}
        numbers = {each.number for each in self._hidden.numbers}
        self._words = _words(self._texts | numbers)
        documents = (diff.old.document, diff.new.document) if self._hidden.are_left_out else ()
        paragraphs = [p for each in documents for p in each.paragraphs]
        shown = [text for p in paragraphs for text in _shown_text(p, cut.get(p, []))]
        shown += (p.number for p in paragraphs if p not in self._hidden.numbers)
        self._secrets = self._words - _words(shown)  # words that stand nowhere else
        # As a clause's name has them. The longest first, since one may hold another.
        labels = {" ".join(each.split()).rstrip(".:") for each in numbers}
        whole = "\n".join(shown)
        self._labels = sorted((e for e in labels if e not in whole), key=len, reverse=True)

    def diff(self) -> Diff:
        diff = self._diff
        if not self._hidden.are_left_out:
            return diff
        sites = Sites(diff)
        hidden = self._hidden
        old_cuts = cuts_of(hidden.old, sites.lines, in_old=True)
        new_cuts = cuts_of(hidden.new, sites.lines, in_old=False)
        self._old = Abridged(diff.old.document, old_cuts, hidden.numbers)
        self._new = Abridged(diff.new.document, new_cuts, hidden.numbers)
        old, new = split_versions(self._old.document, self._new.document, diff.new.rules)
        notices = (n for n in diff.notices if self._hidden.added or _READERS_NOTICE not in n)
        copy = replace(
            diff,
            old=old,
            new=new,
            old_outline=Outline(old),
            new_outline=Outline(new),
            stories=tuple(replace(s, blocks=self._blocks(s.blocks)) for s in diff.stories),
            notices=(*map(self._unquoted, notices), LEFT_OUT),
            comments=(),
            threads=tuple(abridged_threads(diff.threads, self._old, self._new, self._is_cut)),
            places={},
        )
        each = zip(diff.changes, _quoted_sites(sites), _quoted_sites(Sites(copy)), strict=True)
        return replace(copy, changes=tuple(self._change(copy, *found) for found in each))

    def without_place(self, change: Change) -> Change:
        """A change that has no place in the text is judged by its words."""
        change = replace(change, summary=self._unnumbered(change.summary))
        old, new = (LABEL if self._may_quote(text) else text for text in (change.old, change.new))
        if (old, new) != (change.old, change.new) or self._holds_secret(change.summary):
            change = replace(change, old=old, new=new, summary=_summary(change, old, new))
        caption = "" if self._may_quote(change.caption) else change.caption
        return replace(change, sentence="", caption=caption, clause=self._unnumbered(change.clause))

    def _change(self, copy: Diff, change: Change, before: Site, after: Site) -> Change:
        change = self._without_numbers(change, before)
        points = (*after.new, *after.old, after.new_point, after.old_point)
        point = next(filter(None, points), None)
        if point is None and after.numbered:
            return self._with_place(
                replace(change, sentence=""), copy.new_outline, after.numbered[0][1]
            )
        if point is None:
            return self.without_place(change)
        is_new = point.paragraph in copy.new.document.positions
        split, outline = (copy.new, copy.new_outline) if is_new else (copy.old, copy.old_outline)
        if any(map(self._is_cut, before.old + before.new)):
            old, new = _quotation(after.old), _quotation(after.new)
            is_shown = (
                change.kind == "format" and new != LABEL and not self._holds_secret(change.summary)
            )
            summary = change.summary if is_shown else _summary(change, old, new)
            change = replace(change, old=old, new=new, summary=summary)
        elif self._holds_secret(change.summary):
            change = replace(change, summary=_summary(change, change.old, change.new))
        touched = (*before.old, *before.new, before.old_point, before.new_point)
        if any(at and at.paragraph in self._cut for at in touched):
            end = min(point.end, len(point.paragraph.text))
            sentence = split.sentence_text(point.paragraph, min(point.start, end), end)
            change = replace(change, sentence=sentence)
        return self._with_place(change, outline, point.paragraph)

    def _without_numbers(self, change: Change, site: Site) -> Change:
        hidden = self._hidden.numbers
        if site.old or site.new or all(map(hidden.isdisjoint, site.numbered)):
            return replace(change, summary=self._unnumbered(change.summary))
        old, new = (
            ", ".join(LABEL if each in hidden else each.number for each in side)
            for side in zip(*site.numbered, strict=True)
        )
        return replace(change, old=old, new=new, summary=_summary(change, old, new))

    def _unnumbered(self, text: str) -> str:
        for label in (each for each in self._labels if each in text):
            text = re.sub(rf"(?<!\w){re.escape(label)}(?!\w)", LABEL, text)
        return text

    def _with_place(self, change: Change, outline: Outline, paragraph: Paragraph) -> Change:
        if self._holds_secret(change.clause) or self._unnumbered(change.clause) != change.clause:
            change = replace(change, clause=outline[paragraph].clause)
        if _words([change.caption]) & self._words:
            change = replace(change, caption=outline[paragraph].caption)
        return change

    def _is_cut(self, at: TextRange) -> bool:
        return bool(overlapping(self._cut.get(at.paragraph, []), at.start, at.end))

    def _holds_secret(self, text: str) -> bool:
        return not self._secrets.isdisjoint(_words([text]))

    def _may_quote(self, text: str) -> bool:
        is_suspect = not self._words.isdisjoint(_words([text]))
        return is_suspect and (
            self._holds_secret(text) or any(text in t or t in text for t in self._texts)
        )

    def _unquoted(self, notice: str) -> str:
        return _QUOTATION.sub(lambda q: LABEL if self._may_quote(q[0][1:-1]) else q[0], notice)

    def _blocks(self, blocks: Iterable[BlockPair]) -> tuple[BlockPair, ...]:
        return tuple(
            self._line(b) if isinstance(b, Line) else replace(b, rows=tuple(map(self._row, b.rows)))
            for b in blocks
        )

    def _row(self, row: RowPair) -> RowPair:
        cells = (replace(cell, blocks=self._blocks(cell.blocks)) for cell in row.cells)
        return replace(row, cells=tuple(cells))

    def _line(self, line: Line) -> Line:
        old, new = self._old, self._new
        segments = (
            each._replace(
                old_start=old.offset(line.old, each.old_start),
                old_end=old.offset(line.old, each.old_end),
                new_start=new.offset(line.new, each.new_start),
                new_end=new.offset(line.new, each.new_end),
            )
            for each in line.segments
        )
        kept = tuple(s for s in segments if s.old_start < s.old_end or s.new_start < s.new_end)
        label, hidden = LABEL * (line.old_number != line.new_number), self._hidden.numbers
        was = label if line.old_number and line.old in hidden else line.old_number
        now = label if line.new_number and line.new in hidden else line.new_number
        return replace(
            line,
            old=old.paragraph(line.old),
            new=new.paragraph(line.new),
            segments=kept,
            old_number="" if was == now == LABEL else was,  # A change needs two that differ.
            new_number=now,
        )


def _quoted_sites(sites: Sites) -> list[Site]:
    """All that each change quotes: a move's inner edits, and what lies between its own parts."""
    diff = sites.diff
    parts = [[site] for site in sites.all]
    for edit, move in diff.moves.items():
        parts[move].append(sites[edit])
    return [
        replace(
            own[0],
            old=_spanning((at for site in own for at in site.old), diff.old.document),
            new=_spanning((at for site in own for at in site.new), diff.new.document),
        )
        for own in parts
    ]


def _spanning(found: Iterable[TextRange], document: Document) -> list[TextRange]:
    widest: dict[Paragraph, TextRange] = {}
    for at in found:
        _, start, end = widest.get(at.paragraph, at)
        widest[at.paragraph] = TextRange(at.paragraph, min(start, at.start), max(end, at.end))
    return sorted(widest.values(), key=lambda at: document.positions[at.paragraph])


def cuts_of(hidden: HiddenRanges, lines: list[Line], *, in_old: bool) -> dict[Paragraph, list[Cut]]:
    """No cut runs from one segment into the next. The anchor of a note or box is not cut."""
    changed = defaultdict[Paragraph, Ranges](list)
    for line in lines:
        if (paragraph := line.old if in_old else line.new) in hidden:
            changed[paragraph] += (extent(s, in_old) for s in line.segments if s.op is not Op.EQUAL)
    cuts = defaultdict[Paragraph, list[Cut]](list)
    for paragraph, stretches in hidden.items():
        anchors = {(s.start, s.end) for s in paragraph.spans if s.inline and s.inline.stories}
        edges = sorted({edge for each in (*changed[paragraph], *anchors) for edge in each})
        marked = united(changed[paragraph])
        for start, end in stretches:
            inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
            for a, b in pairwise([start, *inside, end]):
                if (a, b) not in anchors:
                    cuts[paragraph].append(Cut(a, b, LABEL * bool(overlapping(marked, a, b))))
    return dict(cuts)


def _shown_text(paragraph: Paragraph, stretches: Ranges) -> Iterator[str]:
    edges = [0, *(edge for each in stretches for edge in each), len(paragraph.text)]
    yield from (readable(paragraph, a, b) for a, b in zip(edges[::2], edges[1::2], strict=True))


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in WORD.findall(text)}


def _quotation(found: list[TextRange]) -> str:
    return "\n".join(readable(*at) for at in found).strip()


def _summary(change: Change, old: str, new: str) -> str:
    if change.kind == "format":
        return "Formatting or layout of hidden text"
    if change.kind == "move":
        return f"{change.summary.partition(':')[0]}: {quoted(new)}"
    if old and new:
        return f"{quoted(old)} → {quoted(new)}"
    return f"{'Added' if new else 'Deleted'}: {quoted(old + new)}"

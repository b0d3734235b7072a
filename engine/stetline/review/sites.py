"""Where each change lies in the two versions, and which paragraph became which."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from stetline.comparison.result import Diff, Line, Op, lines_in
from stetline.document.model import Paragraph
from stetline.sentences.split_document import TextRange


@dataclass(slots=True, eq=False)
class Site:
    """One change's text. A paragraph's mark counts as one more letter after its last."""

    old: list[TextRange] = field(default_factory=list)
    new: list[TextRange] = field(default_factory=list)
    old_point: TextRange | None = None  # where it starts, even if that version has none of it
    new_point: TextRange | None = None
    numbered: list[tuple[Paragraph, Paragraph]] = field(default_factory=list)


class Owners:
    """Which changes a stretch of one version's text belongs to."""

    def __init__(self, stretches: list[list[TextRange]]) -> None:
        self._ranges: dict[Paragraph, list[tuple[int, int, int]]] = defaultdict(list)
        for change, found in enumerate(stretches):
            for paragraph, start, end in found:
                self._ranges[paragraph].append((start, end, change))
        for ranges in self._ranges.values():
            ranges.sort()

    def of(self, at: TextRange) -> list[int]:
        ranges = self._ranges.get(at.paragraph, [])
        first = bisect_right(ranges, at.start, key=lambda each: each[1])
        last = bisect_right(ranges, at.end - 1, key=lambda each: each[0])
        return [change for _, _, change in ranges[first:last]]


class Sites:
    def __init__(self, diff: Diff) -> None:
        self.diff = diff
        self.lines = list(lines_in(block for story in diff.stories for block in story.blocks))
        self.all = [Site() for _ in diff.changes]
        for line in self.lines:
            self._enter(line)

    def __getitem__(self, change: int) -> Site:
        return self.all[change]

    def _enter(self, line: Line) -> None:
        old, new = line.old, line.new
        old_end = new_end = 0
        for _, old_start, old_end, new_start, new_end, change in line.segments:
            if change is not None:
                self._add(change, line, (old_start, old_end), (new_start, new_end))
        if line.mark_change is not None:
            marks = (old_end, old_end + line.mark.in_old), (new_end, new_end + line.mark.in_new)
            self._add(line.mark_change, line, *marks)
        for change in line.layout_changes:
            self._add(change, line, (old_end, old_end), (new_end, new_end))
        if old and new and line.number_change is not None:
            self.all[line.number_change].numbered.append((old, new))

    def _add(self, change: int, line: Line, old: tuple[int, int], new: tuple[int, int]) -> None:
        site = self.all[change]
        if line.old:
            site.old_point = site.old_point or TextRange(line.old, old[0], old[0])
            _extend(site.old, TextRange(line.old, *old))
        if line.new:
            site.new_point = site.new_point or TextRange(line.new, new[0], new[0])
            _extend(site.new, TextRange(line.new, *new))

    @cached_property
    def in_old(self) -> Owners:
        return Owners([site.old for site in self.all])

    @cached_property
    def in_new(self) -> Owners:
        return Owners([site.new for site in self.all])

    def is_inserted(self, at: TextRange) -> bool:
        """Whether any of this stretch of the new version is new wording."""
        return any(self.diff.changes[c].kind in ("insert", "replace") for c in self.in_new.of(at))

    def carried_over(self, at: TextRange) -> Iterator[TextRange]:
        """Where the new version has those parts of some old text that stayed in place."""
        for line in self._lines_of.get(at.paragraph, ()):
            assert line.new is not None
            for op, start, end, new_start, _, _ in line.segments:
                if op.in_old and op.in_new and start < at.end and at.start < end:
                    shift = new_start - start
                    yield TextRange(
                        line.new, max(at.start, start) + shift, min(at.end, end) + shift
                    )
            if at.end > len(at.paragraph.text) and line.mark.in_old and line.mark.in_new:
                yield mark_of(line.new)

    @cached_property
    def _lines_of(self) -> dict[Paragraph, list[Line]]:
        lines = defaultdict(list)
        for line in self.lines:
            if line.old and line.new:
                lines[line.old].append(line)
        return dict(lines)

    @cached_property
    def origins(self) -> dict[Paragraph, list[Paragraph]]:
        """For each new paragraph, the old ones whose words it holds, moved or not."""
        origins: dict[Paragraph, list[Paragraph]] = defaultdict(list)
        for old, new in self._pairs:
            origins[new].append(old)
        return dict(origins)

    @cached_property
    def successors(self) -> dict[Paragraph, Paragraph]:
        """For each old paragraph that survives, the new one in which it begins."""
        return dict(reversed(self._pairs))

    @cached_property
    def _pairs(self) -> list[tuple[Paragraph, Paragraph]]:
        """Those that share their opening words come first."""
        kept = [
            (next((s.old_start for s in line.segments if s.op.in_old and s.op.in_new), 0), old, new)
            for line in self.lines
            if (old := line.old) and (new := line.new) and not _shares_only_its_mark(line)
        ]
        for change in self.diff.moves:
            if self.diff.changes[change].kind in ("move", "format"):
                kept += _moved_pairs(self.all[change])
        return [(old, new) for _, old, new in sorted(kept, key=lambda pair: pair[0])]


def mark_of(paragraph: Paragraph) -> TextRange:
    return TextRange(paragraph, len(paragraph.text), len(paragraph.text) + 1)


def text_of(at: TextRange) -> str:
    return at.paragraph.text[at.start : at.end]


def trimmed(at: TextRange) -> TextRange:
    """Without the spaces at its ends, or the paragraph's mark."""
    text = text_of(at)
    start = at.start + (len(text) - len(text.lstrip()) if text.strip() else 0)
    return TextRange(at.paragraph, start, start + len(text.strip()))


def _extend(found: list[TextRange], more: TextRange) -> None:
    if more.start == more.end:
        return
    if found and found[-1].paragraph is more.paragraph and found[-1].end == more.start:
        more = more._replace(start=found.pop().start)
    found.append(more)


def _shares_only_its_mark(line: Line) -> bool:
    return bool(line.segments) and all(s.op in (Op.MOVED_FROM, Op.MOVED_TO) for s in line.segments)


def _moved_pairs(site: Site) -> list[tuple[int, Paragraph, Paragraph]]:
    """Both ends of a move hold the same letters, so they are paired by counting them."""
    arrivals, starts, letters = [], [], 0
    for at in site.new:
        if size := len("".join(text_of(at).split())):
            arrivals.append(at.paragraph)
            starts.append(letters)
            letters += size
    pairs, letters = [], 0
    for at in site.old if arrivals else ():
        if size := len("".join(text_of(at).split())):
            pairs.append((at.start, at.paragraph, arrivals[bisect_right(starts, letters) - 1]))
            letters += size
    return pairs

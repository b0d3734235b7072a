"""Decides which paragraph marks are tracked, as far as Word lets them be."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from stetline.comparison.result import BlockPair, Line, Op, TablePair, lines_in
from stetline.document.model import Paragraph
from stetline.formats.docx.markup import SECTION, Element, child
from stetline.redline.inline.atoms import Atom
from stetline.redline.inline.fields_and_controls import AreAlike
from stetline.redline.write.formatting import properties_in


class PlannedParagraph:
    """One paragraph of the redline."""

    def __init__(self, line: Line, atoms: list[Atom] | None) -> None:
        self.line = line
        self.atoms = atoms  # None if the new version's content stands as it is
        self.op, self.change = line.mark, line.mark_change
        # The paragraphs whose mark this is.
        self.old = line.old if line.mark.in_old else None
        self.new = line.new if line.mark.in_new else None
        # The new version's element that is written over, and whether it holds all of this.
        self.home = self.new.sources[-1] if self.new and self.new.sources else None
        self.stays = False  # whether its mark is left untracked, though one version lacks it
        self.is_whole = not line.segments or line.segments[0].new_start == 0


def planned(
    blocks: Iterable[BlockPair],
    merged_lines: Mapping[Line, list[Atom]],
    are_alike: AreAlike,
    *,
    keep_last: bool,
) -> list[PlannedParagraph | TablePair]:
    """With `keep_last`, the last mark is not tracked, unless it must be decided by itself."""
    items = [PlannedParagraph(b, merged_lines.get(b)) if isinstance(b, Line) else b for b in blocks]
    if keep_last:
        _keep_last_mark(items, are_alike)
    return [each for item in items for each in _with_breaks_apart(item)]


def section_of(paragraph: Paragraph | None) -> Element | None:
    return None if paragraph is None else child(properties_in(paragraph), SECTION)


def _keep_last_mark(items: list[PlannedParagraph | TablePair], are_alike: AreAlike) -> None:
    """Word never removes the last mark of a cell or story, so an earlier one is tracked instead."""
    last = items[-1] if items else None
    if not isinstance(last, PlannedParagraph) or (last.old and last.new):
        return
    if section_of(last.old or last.new) is not None:
        return
    # The block with which the other version ends.
    earlier = reversed(range(len(items) - 1))
    at = next((at for at in earlier if (items[at].new if last.old else items[at].old)), None)
    if not are_alike(_changes(items[at or 0 :], is_first_kept=at is not None)):
        return
    if at is None or isinstance(previous := items[at], TablePair):
        last.stays = True
        return
    if section_of(previous.new if last.old else previous.old) is not None:
        return
    _shift_changes([previous, *items[at + 1 :]], last)
    if last.old:
        last.new, previous.new, previous.op = previous.new, None, Op.DELETE
    else:
        last.old, previous.old, previous.op = previous.old, None, Op.INSERT
    last.op = Op.FORMAT
    if not (previous.old or previous.new):
        following = next(item for item in items[at + 1 :] if isinstance(item, PlannedParagraph))
        following.atoms = [*(previous.atoms or ()), *(following.atoms or ())]
        following.home = previous.home if following.home is None else following.home
        following.is_whole = False
        del items[at]


def _shift_changes(items: list[PlannedParagraph | TablePair], last: PlannedParagraph) -> None:
    """Each closing paragraph comes or goes with the mark before it, and so can do so alone."""
    paragraphs = [item for item in items if isinstance(item, PlannedParagraph)]
    if len(paragraphs) < len(items) or len({each.op.in_old for each in paragraphs[1:]}) > 1:
        paragraphs = [paragraphs[0], last]
    for earlier, later in pairwise(paragraphs):
        earlier.change = later.change


def _changes(
    items: list[PlannedParagraph | TablePair], *, is_first_kept: bool
) -> Iterator[int | None]:
    """Those that add or remove these blocks."""
    for at, item in enumerate(items):
        if isinstance(item, PlannedParagraph):
            yield from [item.change] * (not (item.old and item.new))
        elif at or not is_first_kept:
            yield from (line.mark_change for line in lines_in([item]))


def _with_breaks_apart(item: PlannedParagraph | TablePair) -> list[PlannedParagraph | TablePair]:
    """A section break is tracked only with its mark, so a mark that gains or loses one is two."""
    if not isinstance(item, PlannedParagraph) or not (item.old and item.new):
        return [item]
    if (section_of(item.old) is None) == (section_of(item.new) is None):
        return [item]
    deleted = PlannedParagraph(Line(item.old, None, (), Op.DELETE, item.change), [])
    item.old, item.op = None, Op.INSERT
    return [item, deleted]

"""What must hold of every comparison. The property tests and the benchmarks both check it."""

import unicodedata

from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.folds import Fold, RowFold, ShownLine
from stetline.comparison.result import Line, Op, lines_in
from stetline.document.model import Paragraph, paragraphs_in


def shape(blocks):
    return [
        block.text
        if isinstance(block, Paragraph)
        else [[shape(cell.blocks) for cell in row.cells] for row in block.rows]
        for block in blocks
    ]


def rebuilt(blocks, side):
    """One version, from the text that a reader of the redline sees and its marks alone."""
    result, text = [], ""
    for block in blocks:
        if isinstance(block, Line):
            text += "".join(_kept(block, segment, side) for segment in block.segments)
            if getattr(block.mark, f"in_{side}"):
                result.append(text)
                text = ""
        elif getattr(block, side):
            assert not text
            rows = (row for row in block.rows if getattr(row, side))
            result.append(
                [[rebuilt(c.blocks, side) for c in row.cells if getattr(c, side)] for row in rows]
            )
        else:
            assert not any(getattr(line, side) for line in lines_in([block]))
    assert not text
    return result


def _kept(line, segment, side):
    if not getattr(segment.op, f"in_{side}"):
        return ""
    if segment.op is Op.FORMAT and side == "old":
        old = line.old.text[segment.old_start : segment.old_end]
        assert _composed(old) == _composed(segment_text(line, segment))
        return old
    return segment_text(line, segment)


def _composed(text):
    return unicodedata.normalize("NFC", text.replace("\xad", ""))


def segment_text(line, segment):
    if segment.op.in_new:
        return line.new.text[segment.new_start : segment.new_end]
    return line.old.text[segment.old_start : segment.old_end]


def check_laws(diff):
    _check_rebuilding(diff)
    _check_changes(diff)
    for story in lay_out(diff):
        shown = list(_check_folds(diff, story.items, hidden=False))
        assert shown == list(lines_in(story.pair.blocks))


def _check_rebuilding(diff):
    for side in ("old", "new"):
        compared = set()
        for pair in diff.stories:
            story = getattr(pair, side)
            assert rebuilt(pair.blocks, side) == (shape(story.blocks) if story else [])
            compared.add(repr(shape(story.blocks)) if story else "")
        # A header that only an added or removed section uses is no change if both versions have it.
        other = getattr(diff, "new" if side == "old" else "old").document
        compared |= {repr(shape(m.story.blocks)) for s in other.sections for m in s.headers}
        for story in getattr(diff, side).document.stories:
            if any(p.text.strip() for p in paragraphs_in(story.blocks)):
                assert repr(shape(story.blocks)) in compared, story.title


def _check_changes(diff):
    used, moved = set(), {Op.MOVED_FROM: {}, Op.MOVED_TO: {}}
    for line in lines_in(block for story in diff.stories for block in story.blocks):
        for op, change in [
            *((s.op, s.change) for s in line.segments),
            (line.mark, line.mark_change),
        ]:
            assert (op is Op.EQUAL) == (change is None)
            used.add(change)
        for segment in line.segments:
            assert segment_text(line, segment)
            if segment.op in moved:
                texts = moved[segment.op]
                texts[segment.change] = texts.get(segment.change, "") + segment_text(line, segment)
        assert (line.old_number == line.new_number) == (line.number_change is None)
        used.add(line.number_change)
        assert used.isdisjoint(line.layout_changes)
        assert set(line.layout_changes) <= set(diff.places)
        used.update(line.layout_changes)
    for change in diff.changes:
        assert not change.summary.startswith("Added") or change.kind != "delete"
        assert not change.summary.startswith("Deleted") or change.kind != "insert"
    assert used - {None} == set(range(len(diff.changes)))
    gone, come = ({k: _composed(text) for k, text in end.items()} for end in moved.values())
    assert gone == come


def _check_folds(diff, items, hidden):
    for item in items:
        if isinstance(item, Fold):
            yield from _check_folds(diff, item.items, hidden=True)
        elif isinstance(item, ShownLine):
            _check_line(diff, item, hidden)
            yield item.line
        else:
            for each in item.rows:
                folded = isinstance(each, RowFold)
                for row in each.items if folded else [each]:
                    for cell in row.cells:
                        yield from _check_folds(diff, cell.items, hidden or folded)


def _check_line(diff, shown, hidden):
    line = shown.line
    assert not hidden or line.mark is Op.EQUAL
    pieces = [segment_text(line, s) for passage in shown.passages for s in passage.segments]
    assert "".join(pieces) == "".join(segment_text(line, s) for s in line.segments)
    for passage in shown.passages:
        if passage.segments and (hidden or passage.folded_sentences):
            assert all(segment.op is Op.EQUAL for segment in passage.segments)
            first, last = passage.segments[0], passage.segments[-1]
            for split, paragraph, edges in (
                (diff.old, line.old, (first.old_start, last.old_end)),
                (diff.new, line.new, (first.new_start, last.new_end)),
            ):
                assert not any(
                    a < edge < b for a, b in split.sentences(paragraph) for edge in edges
                )

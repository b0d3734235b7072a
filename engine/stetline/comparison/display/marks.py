"""The signs that are added to changed text: move labels, cites, pilcrows, and invisible letters."""

import unicodedata

from stetline.comparison.result import DOUBTFUL, Diff, Line, Op, Segment, lines_in

# Word's dot for a space would vanish when struck through.
_BLANKS = {" ": "␣", "\t": "→", "\xa0": "°", "\n": "↵", "\f": "↵"}
_OTHER_BLANK = "¤"
_SHAPERS = "\u200c\u200d"  # invisible, but emoji and Persian words fall apart without them


def move_labels(diff: Diff) -> dict[tuple[Line, Segment], str]:
    """Each end of a move names the other. The label goes before the end's first words."""
    ends: dict[tuple[int, bool], tuple[Line, Segment, str]] = {}
    for line in lines_in(b for story in diff.stories for b in story.blocks) if diff.moves else ():
        for segment in line.segments:
            move = None if segment.change is None else diff.moves.get(segment.change)
            if move is not None and segment.op.in_old != segment.op.in_new:
                arrives = segment.op.in_new
                outline, paragraph = (
                    (diff.new_outline, line.new) if arrives else (diff.old_outline, line.old)
                )
                assert paragraph is not None
                end = line, segment, outline[paragraph].clause
                ends.setdefault((move, arrives), end)
    labels = {}
    for (move, arrives), (line, segment, here) in ends.items():
        there = ends.get((move, not arrives), (line, segment, here))[2]
        way = f" {'from' if arrives else 'to'} {there}" if there not in ("", here) else ""
        labels[line, segment] = "moved" + (way or (" here" if arrives else " away"))
    return labels


def cite_labels(diff: Diff) -> dict[tuple[Line, Segment], str]:
    """Between transcripts, a change's pages and lines go before its first words."""
    if not diff.is_of_transcripts:
        return {}
    firsts: dict[tuple[int, bool], tuple[Line, Segment]] = {}
    for line in lines_in(diff.stories[0].blocks):
        for segment in line.segments:
            if segment.change is not None:
                firsts.setdefault((segment.change, segment.op is Op.MOVED_TO), (line, segment))
    return {at: cite for (index, _), at in firsts.items() if (cite := diff.changes[index].clause)}


def doubt_labels(diff: Diff) -> dict[tuple[Line, Segment], str]:
    """Before the first words of each change that may only be a misreading of a scan."""
    doubtful = {index for index, change in enumerate(diff.changes) if change.is_doubtful}
    firsts: dict[int, tuple[Line, Segment]] = {}
    for line in lines_in(b for story in diff.stories for b in story.blocks) if doubtful else ():
        for segment in line.segments:
            if segment.change is not None and segment.change in doubtful:
                firsts.setdefault(segment.change, (line, segment))
    return dict.fromkeys(firsts.values(), DOUBTFUL)


def needs_pilcrow(line: Line) -> bool:
    """Whether the line's mark is a change that its words do not already show."""
    return line.mark is not Op.EQUAL and (
        (line.old is not None and line.new is not None)
        or all(segment.change != line.mark_change for segment in line.segments)
    )


def is_blank(text: str) -> bool:
    return all(c.isspace() or unicodedata.category(c) in ("Cf", "Cc") for c in text)


def made_visible(text: str, blank: bool) -> str:
    """Changed text with a sign for each invisible letter; and each space, if it is all `blank`."""
    if blank:
        return "".join(_BLANKS.get(letter, _OTHER_BLANK) for letter in text)
    if text.isprintable():
        return text
    return "".join(
        _OTHER_BLANK if unicodedata.category(letter) == "Cf" and letter not in _SHAPERS else letter
        for letter in text
    )

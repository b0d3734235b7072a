"""Places our wording on the page, and finds a part of the page in the revised version."""

from collections import defaultdict
from collections.abc import Iterator

import regex
from rapidfuzz.distance import Indel

from stetline.comparison.display.runs import segment_length
from stetline.negotiation.answers import Decision, Position
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.answers.markup import OurWords
from stetline_app.window.document_view.matches import located, parts_of
from stetline_app.window.document_view.rows import TextPosition, ViewRows, line_length
from stetline_app.window.document_view.selection import Selection

LONGEST_WORD = 12  # letters
# A figure is one word, with its currency sign and its brackets.
_WORD = regex.compile(r"\([^\s()]+\)|\p{Sc}?\d+(?:[.,]\d+)*%?(?!\w)|\w+(?:['’]\w+)*|\s+|\X")


def our_wording(rows: ViewRows, position: Position) -> dict[int, list[OurWords]]:
    """By line. Only the words that differ are marked, though a whole sentence was typed."""
    placed = [each for at, text in position.edits for each in _reworded(rows, [at], text, None)]
    lines: dict[int, list[int]] = defaultdict(list)
    countered = {c for c, answer in position.answers.items() if answer.decision is Decision.COUNTER}
    for line, _, change in rows.touched if countered else ():
        if change in countered and line not in lines[change][-1:]:
            lines[change].append(line)
    for change, touched in lines.items():
        placed += _counter(rows, change, touched, position.answers[change].wording)
    by_line = defaultdict(list)
    for line, words in placed:
        by_line[line].append(words)
    return dict(by_line)


def revised_range(rows: ViewRows, selection: Selection) -> TextRange | None:
    """What is selected of the revised version, in the first paragraph that has any."""
    found: TextRange | None = None
    for line in range(selection.start.line, selection.end.line + 1):
        paragraph = rows.lines[line].line.new
        start, end = selection.within(line, line_length(rows.lines[line])) or (0, 0)
        for offset, segment, _ in rows.placed(line):
            first = segment.new_start + max(start - offset, 0)
            last = min(segment.new_start + end - offset, segment.new_end)
            if paragraph is None or first >= last:
                continue
            if found is not None and found.paragraph is not paragraph:
                return found
            found = TextRange(paragraph, found.start if found else first, last)
    return found


def revised_sentence(rows: ViewRows, place: TextPosition) -> TextRange | None:
    """For deleted words, the sentence that they were in, or else the one after them."""
    paragraph = rows.lines[place.line].line.new
    if paragraph is None:
        return None
    at = 0
    for offset, segment, _ in rows.placed(place.line):
        at = min(segment.new_start + max(place.offset - offset, 0), segment.new_end)
        if place.offset < offset + segment_length(segment):
            break
    sentences = rows.diff.new.sentences(paragraph) or [(0, len(paragraph.text))]
    return TextRange(paragraph, *next((s for s in sentences if at <= s[1]), sentences[-1]))


def _counter(
    rows: ViewRows, change: int, lines: list[int], wording: str
) -> Iterator[tuple[int, OurWords]]:
    theirs: list[TextRange] = []
    after = TextPosition(lines[-1], line_length(rows.lines[lines[-1]]))
    for line in lines:
        paragraph = rows.lines[line].line.new
        for offset, segment, _ in rows.placed(line):
            if segment.change != change:
                continue
            after = TextPosition(line, offset + segment_length(segment))
            if paragraph is not None and segment.op.in_new:
                runs_on = theirs and theirs[-1].paragraph is paragraph
                start = theirs.pop().start if runs_on else segment.new_start
                theirs.append(TextRange(paragraph, start, segment.new_end))
    if theirs:
        yield from _reworded(rows, theirs, wording, change)
    elif wording:
        yield after.line, OurWords(after.offset, after.offset, wording, change)


def _reworded(
    rows: ViewRows, ranges: list[TextRange], wording: str, change: int | None
) -> Iterator[tuple[int, OurWords]]:
    """The ranges are read as one text, with a new line between them."""
    text = "\n".join(at.paragraph.text[at.start : at.end] for at in ranges)
    for start, end, words in _differences(text, wording):
        places: list[tuple[TextPosition, TextPosition]] = []
        offset = 0
        for paragraph, first, last in ranges:
            a, b = max(first + start - offset, first), min(first + end - offset, last)
            if a <= b:
                places += _places(rows, TextRange(paragraph, a, b))
            offset += last - first + 1
        for count, (here, there) in enumerate(places, 1):
            added = words if count == len(places) else ""
            yield here.line, OurWords(here.offset, there.offset, added, change)


def _places(rows: ViewRows, at: TextRange) -> list[tuple[TextPosition, TextPosition]]:
    if at.start < at.end:
        return list(parts_of(rows, "new", at))
    if at.start and (before := located(rows, "new", at._replace(start=at.start - 1))):
        return [(before.end, before.end)]
    lines = rows.drawing_on.get(("new", at.paragraph), [])
    return [(TextPosition(line, 0), TextPosition(line, 0)) for line in lines[:1]]


def _is_slight(text: str) -> bool:
    return len(text) <= LONGEST_WORD and len(text.split()) <= 1


def _differences(text: str, wording: str) -> list[tuple[int, int, str]]:
    """Each stretch of `text` that gives way, and to what. One shared word does not part two."""
    old, new = _WORD.findall(text), _WORD.findall(wording)
    found: list[tuple[int, int, str]] = []
    start = 0
    for tag, a, a_end, b, b_end in Indel.opcodes(old, new).as_list():
        end = start + sum(map(len, old[a:a_end]))
        if tag != "equal":
            first, words = start, "".join(new[b:b_end])
            if found and _is_slight(between := text[found[-1][1] : start]):
                first, _, earlier = found.pop()
                words = earlier + between + words
            found.append((first, end, words))
        start = end
    return found

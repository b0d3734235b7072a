"""Carries an edit inside moved text to the move's other end, where the two are decided apart."""

from collections.abc import Iterator
from copy import deepcopy

from stetline.formats.docx.edit.elements import (
    ID,
    discard,
    isolate,
    make,
    prepend,
    spell_as_deleted,
    text_element,
)
from stetline.formats.docx.edit.revision_marks import Attribution, mark_properties, marked_paragraph
from stetline.formats.docx.edit.stacking import insert_before_run, insert_beside, split_before
from stetline.formats.docx.markup import PARAGRAPH, RUN, RUN_PROPERTIES, TEXT, Element, W
from stetline.formats.docx.read.fields import FIELD_MARK
from stetline.formats.docx.read.runs import CODE_TEXTS
from stetline.negotiation.reply.outcomes import ChangeOutcome, Outcomes
from stetline.redline.write.moves import MoveMarks

_UNCOUNTED = (RUN_PROPERTIES, FIELD_MARK, *CODE_TEXTS)


def carry_edits(move: MoveMarks, outcome: ChangeOutcome, outcomes: Outcomes) -> list[Element]:
    """Returns deletions that are there only to be undone, and must then be accepted."""
    left, arrived = ([m for m in end if m in move.moved] for end in (move.source, move.target))
    if not left or not arrived:
        return []
    cut, added = list(_edits(move, move.source)), list(_edits(move, move.target))
    stand_ins = []
    for offset, mark in _last_first(cut):
        own = outcomes.of(mark)
        if outcome is not ChangeOutcome.UNDONE and own > outcome:
            copy = _copy_to(mark, offset, arrived)
            stand_ins += [copy] * (outcome is ChangeOutcome.OPEN)
            mark.set(ID, left[0].get(ID, ""))
    for offset, mark in _last_first(added):
        if outcomes.of(mark) is ChangeOutcome.AGREED and outcome is not ChangeOutcome.AGREED:
            for each, like in ((_copy_to(mark, offset, left), left[0]), (mark, arrived[0])):
                each.tag = like.tag
                each.attrib.clear()
                each.attrib.update(like.items())
                if each.tag == W + "del":
                    spell_as_deleted(each)
    return stand_ins


def _edits(move: MoveMarks, end: list[Element]) -> Iterator[tuple[int, Element]]:
    """The marks at one end that are not of moved text, each after so many moved letters."""
    offset = 0
    for mark in end:
        if mark in move.moved:
            offset += sum(map(_length, _pieces(mark)))
        else:
            yield offset, mark


def _last_first(edits: list[tuple[int, Element]]) -> list[tuple[int, Element]]:
    """A mark that is parted keeps its first letters. Those before any letter go in as they come."""
    return [*(each for each in reversed(edits) if each[0]), *(e for e in edits if not e[0])]


def _pieces(mark: Element) -> Iterator[Element]:
    """What a mark moves: the content of its runs, or else itself, as a paragraph's mark."""
    if marked_paragraph(mark) is not None:
        yield mark
    for element in mark:
        if element.tag == RUN:
            yield from (each for each in element if each.tag not in _UNCOUNTED)
        else:
            yield element


def _length(piece: Element) -> int:
    return len(piece.text or "") if piece.tag in (TEXT, W + "delText") else 1


def _copy_to(mark: Element, offset: int, moved: list[Element]) -> Element:
    """A copy of runs, or of a paragraph's mark, after `offset` letters of the moved text."""
    copy, place = deepcopy(mark), _place_after(offset, moved)
    if (paragraph := marked_paragraph(mark)) is None:
        place.addprevious(copy)
    else:
        first = split_before(place, paragraph, Attribution("", ""), "")
        mark_properties(first)[0] = copy
    discard(place)
    return copy


def _place_after(offset: int, moved: list[Element]) -> Element:
    """An empty run, straight after that many letters and so ahead of what was put there before."""
    place = make("r")
    pieces = [piece for mark in moved for piece in _pieces(mark)]
    if offset == 0:
        _set_at_start(place, pieces[0])
        return place
    for piece in pieces:
        if offset <= _length(piece):
            break
        offset -= _length(piece)
    run = piece.getparent()
    if (paragraph := marked_paragraph(piece)) is not None:
        following = next(paragraph.itersiblings(PARAGRAPH), None)
        if following is None:
            paragraph.addnext(following := make("p"))
        prepend(following, [place])
    elif run is None or run.tag != RUN:
        insert_beside(place, piece)
    else:
        if offset < _length(piece):
            piece.addnext(rest := text_element((piece.text or "")[offset:]))
            rest.tag, piece.text = piece.tag, (piece.text or "")[:offset]
            piece.attrib.update(rest.items())
        isolate(piece, run)
        insert_beside(place, run)
    return place


def _set_at_start(place: Element, piece: Element) -> None:
    paragraph = marked_paragraph(piece)
    if paragraph is None:
        run = piece.getparent()
        insert_before_run(place, run if run is not None and run.tag == RUN else piece)
    else:
        paragraph.append(place)

"""Undoes an edit inside moved text, where the move itself stands."""

from collections.abc import Iterator

from stetline.formats.docx.edit.elements import ID, isolate, text_element
from stetline.formats.docx.edit.revision_marks import marked_paragraph
from stetline.formats.docx.markup import RUN, RUN_PROPERTIES, TEXT, Element, W
from stetline.formats.docx.read.fields import FIELD_MARK
from stetline.formats.docx.read.runs import CODE_TEXTS
from stetline.redline.write.moves import MoveMarks

_UNCOUNTED = (RUN_PROPERTIES, FIELD_MARK, *CODE_TEXTS)


def follow(move: MoveMarks, key: str, undone: set[str]) -> None:
    """Words that were cut from it come back where the text now is. `key` is the move's own id."""
    arrived = [mark for mark in move.target if mark.tag == W + "moveTo"]
    offset = 0
    for mark in move.source:
        if mark.tag == W + "moveFrom":
            offset += sum(map(_length, _pieces(mark)))
        if mark.tag != W + "del" or marked_paragraph(mark) is not None:
            mark.set(ID, key)
        elif mark.get(ID) in undone and arrived:
            _put_back(mark, offset, arrived)
    for mark in arrived:
        mark.set(ID, key)


def _pieces(mark: Element) -> Iterator[Element]:
    """What a mark moves: the content of its runs, or else itself, as a paragraph's mark."""
    if marked_paragraph(mark) is not None:
        yield mark
    for element in mark:
        if element.tag == RUN:
            yield from (each for each in element if each.tag not in _UNCOUNTED)
        elif element.tag != W + "del":
            yield element


def _length(piece: Element) -> int:
    return len(piece.text or "") if piece.tag == TEXT else 1


def _put_back(cut: Element, offset: int, arrived: list[Element]) -> None:
    """After `offset` letters of the moved text."""
    for piece in (piece for mark in arrived for piece in _pieces(mark)):
        if offset < _length(piece):
            _set_before(cut, piece, offset)
            return
        offset -= _length(piece)
    paragraph = marked_paragraph(arrived[-1])
    (arrived[-1] if paragraph is None else paragraph).append(cut)


def _set_before(cut: Element, piece: Element, offset: int) -> None:
    run = piece.getparent()
    if piece.tag == W + "moveTo" and (paragraph := marked_paragraph(piece)) is not None:
        paragraph.append(cut)
    elif run is None or run.tag != RUN:
        piece.addprevious(cut)
    else:
        if offset:
            text = piece.text or ""
            piece.addprevious(text_element(text[:offset]))
            piece.text = text[offset:]
        isolate(piece, run)
        run.addprevious(cut)

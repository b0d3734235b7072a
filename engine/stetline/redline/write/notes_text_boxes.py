"""Writes what has text of its own: notes, and text boxes with their fallback copies."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from copy import deepcopy
from functools import cached_property
from itertools import count

from stetline.comparison.display.whole_story import uniform
from stetline.comparison.result import Op, StoryPair, lines_in
from stetline.document.model import NOTES, Story, StoryKind
from stetline.document.package import Part
from stetline.formats.docx.edit.elements import ID, make, outermost
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    TEXT_BOXES,
    Element,
    W,
    integer,
)
from stetline.formats.docx.package.opening import related
from stetline.redline.inline.atoms import Atom
from stetline.redline.write.context import StoryTarget, WriteContext

WriteStory = Callable[[WriteContext, StoryTarget, StoryPair, Element], None]


class ObjectWriter:
    def __init__(self, context: WriteContext, place: StoryTarget, write_story: WriteStory) -> None:
        self._context, self._place, self._write_story = context, place, write_story
        self._old_frames: dict[Story, Element] = {}  # of deleted text boxes, by what they held

    def write(self, atom: Atom) -> Element:
        """A copy of the atom's element, with the changes inside it tracked."""
        if self._context.rejected and atom.op in (Op.DELETE, Op.INSERT):
            atom.change = next(self._rejected_within(atom), atom.change)
        with self._context.marks.moves.paused() if atom.counterpart is None else nullcontext():
            return self._copy(atom)

    def _rejected_within(self, atom: Atom) -> Iterator[int]:
        """A note or box that came or went is listed apart, but is undone only with its anchor."""
        for story in (story for inline in atom.inlines for story in inline.stories):
            pair = self._place.pairs.get((story, None)) or self._place.pairs.get((None, story))
            for line in lines_in(pair.blocks if pair else ()):
                change = line.mark_change
                if change is not None and self._place.change(change) in self._context.rejected:
                    yield change

    def _copy(self, atom: Atom) -> Element:
        assert atom.node is not None
        is_old = atom.op in (Op.DELETE, Op.MOVED_FROM)
        pairs = list(self._pairs(atom, is_old))
        if atom.inlines[0].kind in NOTES:
            return self._note(atom.node, pairs, is_old)
        copy = deepcopy(atom.node) if pairs or not is_old else self._place.copy_old(atom.node)
        if pairs:
            self._text_boxes(atom.node, copy, pairs, is_old)
        return copy

    def _pairs(self, atom: Atom, is_old: bool) -> Iterator[StoryPair]:
        own = [story for inline in atom.inlines for story in inline.stories]
        if atom.counterpart is not None:
            former = [story for inline in atom.counterpart.inlines for story in inline.stories]
            yield from filter(None, map(self._place.pairs.get, zip(former, own, strict=True)))
        elif atom.op is not None:
            op = Op.DELETE if is_old else Op.INSERT
            for story in own:
                yield self._reframed.get(story) or uniform(story, op, atom.change)

    @cached_property
    def _reframed(self) -> dict[Story, StoryPair]:
        """In a reply, a box's words are decided apart from a change to its frame."""
        pairs = self._place.pairs.values() if self._context.is_reply else ()
        return {p.new: p for p in pairs if p.old and p.new and p.new.kind is StoryKind.TEXT_BOX}

    def _note(self, reference: Element, pairs: list[StoryPair], is_old: bool) -> Element:
        copy, key = deepcopy(reference), (reference.tag, reference.get(ID, ""))
        for pair in pairs:
            if pair.new is not None and pair.new.part is not None:
                part = self._context.output.copies[pair.new.part]
                note = self._context.open(pair.new, part)
            else:
                assert pair.old is not None
                part, note = self._new_note(pair.old)
                self._context.deleted_notes[key] = note.get(ID, "")
            place = self._place._replace(source=pair.old.part if pair.old else None, target=part)
            self._write_story(self._context, place, pair, note)
        if is_old:
            copy.set(ID, self._context.deleted_notes.get(key, str(2**30)))
        return copy

    def _new_note(self, old: Story) -> tuple[Part, Element]:
        assert old.source is not None
        output, kind = self._context.output, str(old.kind)
        is_first = related(output.main, kind + "s") is None
        part = output.single(kind + "s")
        root = output.tree(part)
        if is_first:  # The separators above the notes are notes too.
            for note in old.source.getroottree().getroot():
                if note.get(W + "type", "normal") != "normal":
                    root.append(self._place._replace(source=old.part, target=part).copy_old(note))
        if part not in self._context.note_ids:
            taken = (integer(note.get(ID), 0) for note in root)
            self._context.note_ids[part] = count(max([0, *taken]) + 1)
        root.append(make(kind, id=str(next(self._context.note_ids[part]))))
        return part, root[-1]

    def _text_boxes(
        self, source: Element, copy: Element, pairs: list[StoryPair], is_old: bool
    ) -> None:
        copies = dict(zip(source.iter(), copy.iter(), strict=True))
        alternatives = [copy, *outermost(copy, (ALTERNATE_CONTENT, *TEXT_BOXES))]
        if is_old:
            for box in list(outermost(copy, TEXT_BOXES)):
                box.clear()
            self._place.copy_old(source, copy)
        else:
            self._context.copies.update(copies)
        marks = self._context.marks.count
        for pair in pairs:
            story = pair.new or pair.old
            assert story is not None
            assert story.source is not None
            box = copies[story.source]
            if is_old:
                del box[:]
                self._old_frames[story] = box
            self._write_story(self._context, self._place, pair, box)
            if pair.old and pair.new and (former := self._old_frames.get(pair.old)) is not None:
                former[:] = map(deepcopy, box)
        if is_old or self._context.marks.count > marks:
            self._context.with_fallbacks += [e for e in alternatives if e.tag == ALTERNATE_CONTENT]

"""Writes the tracked changes of headers and footers.

Word does not track which header a section uses. So each section is given one that holds both of
its versions, even where that takes a second copy of a header that sections used to share.
"""

from dataclasses import replace

from stetline.comparison.align.headers_footers import is_blank, story_content
from stetline.comparison.comparing import compare_documents
from stetline.comparison.display.whole_story import uniform
from stetline.comparison.result import Diff, Op, StoryPair, lines_in
from stetline.document.model import HEADER_KINDS, Document, Section, Story, StoryKind
from stetline.document.package import Part
from stetline.formats.docx.edit.elements import discard, forget_identity, make
from stetline.formats.docx.markup import Element, R, W
from stetline.formats.docx.package.opening import linked_part
from stetline.formats.docx.read.reader import SLOT_TITLES
from stetline.redline.write.context import Pairs, StoryTarget, WriteContext, by_stories
from stetline.redline.write.stories import write_story

Both = tuple[Story | None, Story | None]


def write_headers_footers(context: WriteContext, pairs: Pairs) -> None:
    writer = _HeaderWriter(context, pairs)
    for kind in HEADER_KINDS:
        for slot in SLOT_TITLES:
            in_force = None
            for section, both in zip(context.breaks, _versions(context, kind, slot), strict=True):
                own = _references(section.properties, kind, slot)
                if any(both) or in_force is not None:
                    part = writer.part(kind, both)
                    named = [linked_part(context.output.main, each.get(R + "id")) for each in own]
                    # A section that may vanish cannot be relied on to hand its header on.
                    if named != [part] and (own or part is not in_force or writer.sections_differ):
                        _refer(context, section.properties, kind, slot, part)
                    in_force = part
    for part in writer.copies:
        context.copier.rename_drawings(context.output.tree(part))
        forget_identity(context.output.tree(part))


def _story(section: Section | None, kind: StoryKind, slot: str) -> Story | None:
    headers = section.headers if section else ()
    return next((m.story for m in headers if m.story.kind is kind and m.slot == slot), None)


def _versions(context: WriteContext, kind: StoryKind, slot: str) -> list[Both]:
    """For each section, what stood on its pages before and what stands there now."""
    own = [(_story(b.old, kind, slot), _story(b.new, kind, slot)) for b in context.breaks]
    kept = [both for both, b in zip(own, context.breaks, strict=True) if b.old and b.new]
    result: list[Both] = []
    old = new = None  # of the sections that the pages belong to in each version
    for section, both in zip(reversed(context.breaks), reversed(own), strict=True):
        old, new = both[0] if section.old else old, both[1] if section.new else new
        if section.has_kept_text or (section.old and section.new):
            result.append((old, new))
        else:
            side = 0 if section.old else 1
            shared = (each for each in kept if each[side] is both[side])
            result.append(next(shared, both) if both[side] else both)
    return result[::-1]


def _references(section: Element, kind: StoryKind, slot: str) -> list[Element]:
    references = section.iterchildren(f"{W}{kind}Reference")
    return [each for each in references if each.get(W + "type", "default") == slot]


def _refer(context: WriteContext, section: Element, kind: StoryKind, slot: str, part: Part) -> None:
    for earlier in _references(section, kind, slot):
        discard(earlier)
    section.insert(0, make(f"{kind}Reference", type=slot))
    section[0].set(R + "id", context.output.link(context.output.main, kind, part))


class _HeaderWriter:
    def __init__(self, context: WriteContext, pairs: Pairs) -> None:
        self._context, self._pairs = context, pairs
        self._parts: dict[tuple[StoryKind, Both], Part] = {}
        self.copies: list[Part] = []  # of headers that sections used to share
        self.sections_differ = not all(each.old and each.new for each in context.breaks)

    def part(self, kind: StoryKind, both: Both) -> Part:
        if (kind, both) not in self._parts:
            self._parts[kind, both] = self._write(kind, *both)
        return self._parts[kind, both]

    def _write(self, kind: StoryKind, old: Story | None, new: Story | None) -> Part:
        context, output = self._context, self._context.output
        if new is None or new.part is None:
            part = output.blank(kind)
        elif (part := output.copies[new.part]) in self._parts.values():
            part = output.add(part.name, part.content_type, new.part.blob)
            part.links = dict(output.copies[new.part].links)
            self.copies.append(part)
        if not all(story is None or is_blank(story) for story in (old, new)):
            marks = context.marks.count
            place, pair = self._compared(old, new, part)
            write_story(context, place, pair, context.open(new, part) if new else output.tree(part))
            if context.marks.count == marks:
                del output.trees[part]
        if new is None and not len(root := output.tree(part)):
            root.append(make("p"))
        return part

    def _compared(
        self, old: Story | None, new: Story | None, part: Part
    ) -> tuple[StoryTarget, StoryPair]:
        diff = self._context.diff
        place = StoryTarget(self._context.copier, old.part if old else None, part, self._pairs)
        if pair := self._pairs.get((old, new)):
            return place, pair
        listed = _changes_to(diff, old, new) if self._context.is_reply else []
        if old is None or new is None:
            story = old or new
            assert story is not None
            op = Op.DELETE if old else Op.INSERT
            return place, uniform(story, op, next(iter(listed), None))
        own = compare_documents(
            _alone(diff.old.document, old),
            _alone(diff.new.document, new),
            ignoring=diff.ignoring._replace(moves=True),
            quoting=False,
        )
        alike = {(diff.changes[at].old, diff.changes[at].new): at for at in listed}
        changes = {
            at: alike.get((change.old, change.new), listed[0])
            for at, change in enumerate(own.changes)
            if listed
        }
        pairs = by_stories(own.stories)
        return place._replace(pairs=pairs, changes=changes), pairs[old, new]


def _alone(document: Document, story: Story) -> Document:
    return replace(document, body=story, sections=(), comments=())


def _changes_to(diff: Diff, old: Story | None, new: Story | None) -> list[int]:
    """The listed changes of headers or footers that read as either of these does."""
    contents = {story_content(story) for story in (old, new) if story}
    found: list[int | None] = []
    for pair in diff.stories[1:]:
        stories = [story for story in (pair.old, pair.new) if story and story.kind in HEADER_KINDS]
        if not contents.isdisjoint(map(story_content, stories)):
            for line in lines_in(pair.blocks):
                found += [line.mark_change, *(segment.change for segment in line.segments)]
    return sorted({index for index in found if index is not None})

"""Pairs the headers and footers of two versions, by the pages on which they show."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from stetline.comparison.align.stories import ParagraphGroup
from stetline.comparison.prepare.version import Version
from stetline.document.model import HEADER_KINDS, Section, Span, Story, StoryKind, paragraphs_in

_SLOTS = {"default": "", "first": "first-page ", "even": "even-page "}


class StoryMatch(NamedTuple):
    old: Story | None
    new: Story | None
    name: str = ""  # "first-page header", where only those pages are concerned


def paired_headers(old: Version, new: Version, body: Iterable[ParagraphGroup]) -> list[StoryMatch]:
    """Each distinct pair once, however many sections repeat it. Blank ones count as none."""
    content = cache(story_content)
    pairs: dict[tuple[Hashable, Hashable], StoryMatch] = {}
    for left, right in paired_sections(old, new, body):
        for kind in HEADER_KINDS:
            for slot, pages in _SLOTS.items():
                a, b = _shown(left, kind, slot), _shown(right, kind, slot)
                if a or b:
                    pairs.setdefault(
                        (content(a), content(b)), StoryMatch(a, b, pages and pages + kind)
                    )
    # What is left belongs to added or removed sections, or is switched off.
    before, after = (
        {content(m.story): m.story for s in v.split.document.sections for m in s.headers}
        for v in (old, new)
    )
    gone, come = (
        [story for key, story in own.items() if key not in used and not is_blank(story)]
        for own, used in (
            (before, {a for a, _ in pairs} | after.keys()),
            (after, {b for _, b in pairs} | before.keys()),
        )
    )
    result = list(pairs.values())
    for story in gone:
        partner = next((each for each in come if each.title == story.title), None)
        if partner:
            come.remove(partner)
        result.append(StoryMatch(story, partner))
    return result + [StoryMatch(None, story) for story in come]


def paired_sections(
    old: Version, new: Version, body: Iterable[ParagraphGroup]
) -> Iterator[tuple[Section | None, Section | None]]:
    """Two sections pair if they share a paragraph, or else stand in the same place."""
    left, right = old.split.document.sections, new.split.document.sections
    if not left or not right:
        yield from ((section, None) for section in left)
        yield from ((None, section) for section in right)
        return
    shared = set()
    i = j = 0
    for group in body:
        if group.old and group.new:
            i = _section_holding(old, left, i, group.old.start)
            j = _section_holding(new, right, j, group.new.start)
            if old.paragraphs[group.old.start].text.strip():
                shared.add((i, j))
    for (i, j), (i_end, j_end) in pairwise([(-1, -1), *sorted(shared), (len(left), len(right))]):
        yield from zip(left[i + 1 : i_end], right[j + 1 : j_end], strict=False)
        if i_end < len(left):
            yield left[i_end], right[j_end]


def _section_holding(
    version: Version, sections: tuple[Section, ...], at: int, position: int
) -> int:
    while at + 1 < len(sections):
        last = sections[at].last_paragraph
        if last is not None and version.positions.get(last, -1) >= position:
            break
        at += 1
    return at


def _shown(section: Section | None, kind: StoryKind, slot: str) -> Story | None:
    headers = section.headers if section else ()
    slot = slot if section and slot in section.slots else "default"
    story = next((m.story for m in headers if m.story.kind is kind and m.slot == slot), None)
    return None if story is None or is_blank(story) else story


def is_blank(story: Story) -> bool:
    """An empty paragraph still shows its border or shading, which may lie over the text."""
    return not any(
        p.text.strip() or any(key.startswith(("p.pBdr", "p.shd")) for key, _ in p.traits)
        for p in paragraphs_in(story.blocks)
    )


def _format(span: Span) -> Hashable:
    return span.format, span.link, span.traits, span.target


def story_content(story: Story | None) -> Hashable:
    if story is None:
        return None
    return story.kind, *(
        (
            p.text,
            p.format,
            p.number,
            p.traits,
            p.mark,
            p.backdrop,
            tuple((form, next(spans).start) for form, spans in groupby(p.spans, _format)),
            tuple((i.fingerprint, i.traits, *map(story_content, i.stories)) for i in p.inlines),
        )
        for p in paragraphs_in(story.blocks)
    )

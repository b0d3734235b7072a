"""Recognises a change in a later save of either file, by a hash of how it reads.

A hash of “30 → 45” alone could be undone by trying. So the hash takes in the change's whole
sentence in both versions, and the text beside it where that sentence is only a word or two.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from stetline.comparison.result import Change
from stetline.document.model import Block, Document, Paragraph, Table, paragraphs_in
from stetline.review.sites import Site, Sites, text_of
from stetline.sentences.split_document import TextRange
from stetline.storage.document_fingerprints import digest_of

FEWEST_WORDS = 4  # of a sentence that says by itself where a change lies
LEAD_LETTERS = 20

# Not the sentence splitter, whose results vary with the user's rules and from release to release.
SENTENCE = re.compile(r".+?(?:[.!?。](?!\d)|$)", re.DOTALL)


def change_fingerprints(sites: Sites) -> list[str]:
    """One for each change, and no two alike."""
    diff = sites.diff
    old, new = _Sentences(diff.old.document), _Sentences(diff.new.document)
    beside = _beside(sites)
    readings = [
        _fingerprint(change, site, old, new, beside[index])
        if site.old or site.new or site.numbered
        else _layout_fingerprint(change, diff.places.get(index, ()), diff.new.document)
        for index, (change, site) in enumerate(zip(diff.changes, sites.all, strict=True))
    ]
    return list(map(digest_of, numbered(readings)))


def _layout_fingerprint(change: Change, places: Sequence[Paragraph], document: Document) -> str:
    """Its summary names the sort of difference and counts the places, but may give no values."""
    appearance = {
        digest_of(appearance_of(TextRange(p, 0, len(p.text) + 1), formats=True)) for p in places
    }
    pages = sorted(document.traits), [sorted(each.traits) for each in document.sections]
    first = letters_of(places[0].text) if places else ""
    return digest_of(change.summary, first, sorted(appearance), pages)


def _fingerprint(
    change: Change, site: Site, old: "_Sentences", new: "_Sentences", beside: Set[str]
) -> str:
    """Spacing round the change, and the number of its clause, are no part of it."""
    words = [" ".join(each.split()) for each in (change.old, change.new)]
    is_format = change.kind == "format"
    appearance = [
        [appearance_of(at, formats=is_format) for at in each] for each in (site.old, site.new)
    ]
    reading = words, change.summary * is_format, [list(filter(None, each)) for each in appearance]
    before = (
        site.old or [TextRange(each, 0, 0) for each, _ in site.numbered] or _only(site.old_point)
    )
    after = (
        site.new or [TextRange(each, 0, 0) for _, each in site.numbered] or _only(site.new_point)
    )
    was, now = old.touched_by(before), new.touched_by(after)
    is_placed = change.kind != "move" and sum(each.words for each in was) >= FEWEST_WORDS
    return digest_of(
        reading,
        [each.turn for each in was],
        [each.letters for each in now],
        [_lead(before[0], was[0].at)] if was else [],
        [] if is_placed else sorted(beside),
    )


def _lead(at: TextRange, sentence: TextRange) -> str:
    """The few letters before it, which tell it from the same words elsewhere in the sentence."""
    start = max(sentence.start, at.start - 4 * LEAD_LETTERS)
    return letters_of(at.paragraph.text[start : at.start])[-LEAD_LETTERS:]


def appearance_of(at: TextRange, *, formats: bool) -> list[object]:
    """What its letters do not say: its pictures and other objects, and perhaps its formatting."""
    spans = at.paragraph.spans_within(at.start, at.end)
    appearance: list[object] = [
        (s.inline.fingerprint, sorted(s.inline.traits)) for s in spans if s.inline
    ]
    if formats:
        kinds = dict.fromkeys((s.format, s.link, s.field_code, s.traits) for s in spans)
        appearance += ((*named, sorted(traits)) for *named, traits in kinds)
        if at.end > len(at.paragraph.text):
            appearance += at.paragraph.format, sorted(at.paragraph.traits)
    return appearance


def numbered(names: Sequence[str]) -> Iterator[str]:
    """Each with its turn among those alike, and their count: if one is added, none is mistaken."""
    alike, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield f"{name} {seen[name]}/{alike[name]}"


class _Sentence(NamedTuple):
    at: TextRange
    words: int
    letters: str  # a hash of it without its spaces
    turn: str  # that, told apart from the same sentence elsewhere


class _Sentences:
    def __init__(self, document: Document) -> None:
        found = [
            TextRange(paragraph, *match.span())
            for paragraph in document.paragraphs
            for match in SENTENCE.finditer(paragraph.text)
            if not match[0].isspace()
        ]
        hashes = [digest_of(letters_of(text_of(at))) for at in found]
        self._in: dict[Paragraph, list[_Sentence]] = {}
        for at, letters, turn in zip(found, hashes, numbered(hashes), strict=True):
            sentence = _Sentence(at, len(text_of(at).split()), letters, turn)
            self._in.setdefault(at.paragraph, []).append(sentence)

    def touched_by(self, stretches: Iterable[TextRange]) -> list[_Sentence]:
        touched = []
        for at in stretches:
            own = self._in.get(at.paragraph, [])
            first = bisect_left(own, at.start, key=lambda each: each.at.end)
            touched += own[first : bisect_right(own, at.end, key=lambda each: each.at.start)]
        return list(dict.fromkeys(touched))


def _beside(sites: Sites) -> defaultdict[int, set[str]]:
    """For each change, the original's text in its row, or else the original's next paragraph."""
    stories = sites.diff.old.document.stories
    rows = dict(each for story in stories for each in row_digests(story.blocks))
    beside, following = defaultdict[int, set[str]](set), ""
    for line in reversed(sites.lines):
        near = rows.get(line.old, following) if line.old else following
        for change in (line.mark_change, line.number_change, *(s.change for s in line.segments)):
            if change is not None:
                beside[change].add(near)
        if line.old and (letters := letters_of(line.old.text)):
            following = digest_of(letters)
    return beside


def row_digests(blocks: Iterable[Block]) -> Iterator[tuple[Paragraph, str]]:
    for row in (row for block in blocks if isinstance(block, Table) for row in block.rows):
        held = [paragraph for cell in row.cells for paragraph in paragraphs_in(cell.blocks)]
        text = digest_of(*(letters_of(paragraph.text) for paragraph in held))
        yield from ((paragraph, text) for paragraph in held)


def _only(point: TextRange | None) -> list[TextRange]:
    return [] if point is None else [point]


def letters_of(text: str) -> str:
    return "".join(text.split())

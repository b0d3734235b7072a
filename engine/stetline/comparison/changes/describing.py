"""Puts each gathered change into words."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from stetline.comparison.changes.cites import with_cites
from stetline.comparison.changes.clause_labels import ClauseLabels
from stetline.comparison.changes.ids import with_ids
from stetline.comparison.changes.pending import PendingChange, PendingKind
from stetline.comparison.changes.renumbering import RENUMBERING, NumberChange, number_change
from stetline.comparison.changes.scan_places import with_scan_places
from stetline.comparison.formatting.layout import LayoutChange
from stetline.comparison.prepare.version import Extent, Version
from stetline.comparison.result import VISIBILITY, Change, ChangeKind, StoryPair
from stetline.contract.clauses.outline import Outline, OutlinePlace
from stetline.document.model import OBJECT, PARAGRAPH_MARK, Paragraph
from stetline.document.progress import Progress
from stetline.document.readable import counted, readable
from stetline.numbering.grammar import is_bullet

SUMMARY_LETTERS = 60  # of each side's text: about two lines of the change list
# A "sentence" with no stop can be a whole document; past this, the words round the change do.
LONGEST_SENTENCE = 3000

_SPACE_NAMES = {" ": "space", "\t": "tab", "\n": "line break", "\f": "page break"}


class _Site(NamedTuple):
    """One version's share of a change."""

    text: str
    sentence: str
    place: OutlinePlace
    links: tuple[str, ...]


class Describer:
    def __init__(
        self, old: Version, new: Version, outlines: tuple[Outline, Outline], quoting: bool
    ) -> None:
        self.old, self.new, self.outlines, self.quoting = old, new, outlines, quoting

    def changes(
        self, pending_changes: list[PendingChange], stories: Sequence[StoryPair], progress: Progress
    ) -> Iterator[Change]:
        labels = ClauseLabels(stories, self.outlines)
        relinked = {
            (d.restyling.old_link, d.restyling.new_link) for d in pending_changes if d.restyling
        }
        changes = []
        for pending in pending_changes:
            progress.check()
            changes.append(self._change(pending, relinked, labels))
        documents = self.old.split.document, self.new.split.document
        changes = with_cites(changes, stories, *documents)
        return with_ids(with_scan_places(changes, stories, *documents))

    def _change(
        self, pending: PendingChange, relinked: set[tuple[str, str]], labels: ClauseLabels
    ) -> Change:
        if pending.kind is PendingKind.NUMBERS:
            return self._numbers(pending.numbered)
        if pending.layout:
            return self._layout(pending.layout)
        before = self._site(self.old, self.outlines[0], pending.old, pending.whole)
        after = self._site(self.new, self.outlines[1], pending.new, pending.whole)
        site = after or before
        assert site is not None
        old, new = before.text if before else "", after.text if after else ""
        kind: ChangeKind
        if pending.restyling:
            summary, old_link, new_link = pending.restyling[:3]
            kind, old, new = ("replace", old_link, new_link) if old_link else ("format", old, new)
            spans = chain(self.new.spans(*pending.new), self.old.spans(*pending.old))
            if page := next((span.page for span in spans if span.page), 0):
                summary += f", page {page}"
        elif pending.kind is PendingKind.MOVE and before:
            kind, source = "move", before.place.clause
            elsewhere = source and source != site.place.clause
            summary = f"Moved from {source}" if elsewhere else "Moved"
            remarks = "".join(f" ({remark})" for remark in dict.fromkeys(pending.remarks))
            summary += f": {_clipped(new)}{remarks}"
        else:
            kind = "replace" if before and after else "insert" if after else "delete"
            summary = self._edit_summary(pending, old, new)
            if (
                pending.whole == "cell" and old + new == "¶"
            ):  # Programs pad short rows as they save.
                kind = "format"
            was, now = (" ".join(each.links) if each else "" for each in (before, after))
            if was and now and was != now and (was, now) not in relinked:
                old, new = f"{old} <{was}>", f"{new} <{now}>"
                summary += f"; link {was} → {now}"
        return Change(
            kind=kind,
            old=old,
            new=new,
            sentence=site.sentence,
            clause=site.place.clause if after else labels.clause_now(site.place),
            caption=site.place.caption if self.quoting else "",
            summary=summary,
            tags=pending.restyling.tags if pending.restyling else pending.tags,
        )

    def _layout(self, change: LayoutChange) -> Change:
        first = min(change.places, key=self.new.positions.__getitem__, default=None)
        place = first and self.outlines[1][first]
        return Change(
            kind="format",
            old="",
            new="",
            sentence=self._sentence(self.new, first, 0, 0) if first else "",
            clause=place.clause if place else "",
            caption=place.caption if place and self.quoting else "",
            summary=change.summary,
            tags=(VISIBILITY,) * change.weighty,
        )

    def _edit_summary(self, pending: PendingChange, old: str, new: str) -> str:
        verb = "Added" if new else "Deleted"
        if pending.whole:
            return f"{verb} {pending.whole}" + (
                f": {_clipped(old + new)}" if old + new != "¶" else ""
            )
        raw = self.old.text[slice(*pending.old)], self.new.text[slice(*pending.new)]
        if "".join(raw).isspace() and any(PARAGRAPH_MARK in text for text in raw):
            splits = raw[1].count(PARAGRAPH_MARK) > raw[0].count(PARAGRAPH_MARK)
            version, extent = (self.new, pending.new) if splits else (self.old, pending.old)
            if any(paragraph.text.strip() for paragraph, _, _ in version.slices(*extent)):
                return "Paragraph split" if splits else "Paragraphs joined"
            lines = abs(raw[1].count(PARAGRAPH_MARK) - raw[0].count(PARAGRAPH_MARK))
            return f"{'Added' if splits else 'Deleted'} {counted(lines, 'blank line')}"
        if old == new and OBJECT in raw[1]:
            return f"Replaced: {_clipped(new)}"
        if old and new:
            return f"{_clipped(old)} → {_clipped(new)}{_look_alike(old, new)}"
        return f"{verb}: {_clipped(old + new)}"

    def _numbers(self, pairs: list[tuple[Paragraph, Paragraph]]) -> Change:
        old, new = (", ".join(p.number for p in side) for side in zip(*pairs, strict=True))
        first = pairs[0][1]
        kind: ChangeKind = "replace" if old and new else "insert" if new else "delete"
        recounted = number_change(*pairs[0]) is NumberChange.RECOUNTED
        if kind != "replace":
            what = "Bullet" if is_bullet(old + new) else f"Number {old + new}"
            summary = f"{what} {'added' if new else 'removed'}"
        else:
            was, now = (
                " to ".join(
                    dict.fromkeys(outline[p].clause or p.number for p in (side[0], side[-1]))
                )
                for outline, side in zip(self.outlines, zip(*pairs, strict=True), strict=True)
            )
            if was == now:
                was, now = _clipped(old), _clipped(new)
            what = f"{len(pairs)} clauses renumbered" if len(pairs) > 1 else "Renumbered"
            summary = f"{what}: {was} → {now}" if not is_bullet(new) else f"{old} → {new}"
        place = self.outlines[1][first]
        return Change(
            kind=kind,
            old=old,
            new=new,
            sentence=self._sentence(self.new, first, 0, 0),
            clause=place.clause,
            caption=place.caption if self.quoting else "",
            summary=summary,
            tags=(RENUMBERING,) if recounted else (),
        )

    def _site(self, version: Version, outline: Outline, extent: Extent, whole: str) -> _Site | None:
        slices = list(version.slices(*extent))
        if not slices:
            return None
        texts = [readable(*each) for each in slices]
        if whole == "row":
            text = " | ".join(each.strip() for each in texts if each.strip())
        else:
            text = "\n".join(texts).strip()
        first = next((s for s, each in zip(slices, texts, strict=True) if each.strip()), slices[0])
        short_row = whole == "row" and len(text) <= LONGEST_SENTENCE
        links = (span.link for span in version.spans(*extent))
        raw = version.text[extent.start : extent.end]
        return _Site(
            text or ("¶" if PARAGRAPH_MARK in raw else raw),
            text if short_row else self._sentence(version, *first),
            outline[first[0]],
            tuple(dict.fromkeys(filter(None, links))),
        )

    def _sentence(self, version: Version, paragraph: Paragraph, start: int, end: int) -> str:
        if not self.quoting:
            return ""
        first, last = version.split.sentences_around(paragraph, start, end)
        if last - first > LONGEST_SENTENCE:
            first = max(first, start - LONGEST_SENTENCE // 4)
            last = min(last, first + LONGEST_SENTENCE, end + LONGEST_SENTENCE // 4)
        return readable(paragraph, first, last).strip()


def _clipped(text: str) -> str:
    if all(c.isspace() or unicodedata.category(c) == "Cf" for c in text):
        names = Counter(_SPACE_NAMES.get(c) or _name(c) for c in text)
        return ", ".join(f"{n} {name}s" if n > 1 else name for name, n in names.items())
    lines = (" ".join(line.split()) for line in text[: 4 * SUMMARY_LETTERS].split("\n"))
    words = " ¶ ".join(filter(None, lines))
    if len(words) <= SUMMARY_LETTERS:
        return words
    cut = words[:SUMMARY_LETTERS]
    return (cut.rpartition(" ")[0] if " " in cut[SUMMARY_LETTERS // 2 :] else cut) + "…"


def _look_alike(old: str, new: str) -> str:
    """Names a letter from another alphabet, which the eye would take for the one it replaced."""
    differing = [(a, b) for a, b in zip(old, new, strict=False) if a != b]
    if len(old) == len(new) > 1 and len(differing) == 1 and all(map(str.isalpha, differing[0])):
        was, now = map(_name, differing[0])
        if {was.split()[0], now.split()[0]} in ({"latin", "cyrillic"}, {"latin", "greek"}):
            return f" ({now})"
    return ""


def _name(character: str) -> str:
    return unicodedata.name(character, "invisible character").lower()

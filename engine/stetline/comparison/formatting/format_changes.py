"""Differences in formatting, links and references, where the words are the same."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from stetline.comparison.align.word_diff import Stretch
from stetline.comparison.formatting.appearance import (
    TextFormat,
    background_of,
    format_differences,
    format_of,
    object_differences,
    paragraph_differences,
    run_differences,
    style_differences,
)
from stetline.comparison.formatting.differences import Difference
from stetline.comparison.formatting.layout import Layout
from stetline.comparison.formatting.reference_targets import Targets
from stetline.comparison.options import Ignoring
from stetline.comparison.prepare.common_form import is_pdf
from stetline.comparison.prepare.version import Version
from stetline.comparison.result import REFERENCE, VISIBILITY
from stetline.document.formatting import PLAIN_CHARACTERS
from stetline.document.legibility import TINY, is_white
from stetline.document.model import NOTES, OBJECT, PARAGRAPH_MARK, Cell, Paragraph
from stetline.document.trait_defaults import DEPTH

# What another program or template alters throughout, and how often before it is one change.
WHOLESALE = frozenset({"font", "size", "colour", "style", "alignment", "indent", "bullet"})
OFTEN = 20
NEIGHBOURS = 50  # the objects before it that one may share a page with


class FormatChange(NamedTuple):
    description: str
    old_link: str = ""  # both set only where one address replaced another
    new_link: str = ""
    tags: tuple[str, ...] = ()
    replaces: bool = False  # it is of an object, which is deleted and inserted


RESPELT = FormatChange("Same letters, stored differently")


class _Formats:
    """Where each format starts in a version's text."""

    def __init__(self, version: Version, styled: bool) -> None:
        self.starts, self.formats = [0], [TextFormat(PLAIN_CHARACTERS)]
        self._text = version.text
        for paragraph, origin in zip(version.paragraphs, version.first_offsets, strict=False):
            background, before = background_of(paragraph), None
            for span in paragraph.spans:
                own = span.format, span.link, span.traits, span.target, span.inline
                if own == before:
                    continue
                before = own
                form = format_of(span, background)
                if not styled:
                    form = TextFormat(form.format, background=background, inline=form.inline)
                if form != self.formats[-1]:
                    self.starts.append(origin + span.start)
                    self.formats.append(form)
        self.starts.append(len(version.text))

    def within(self, start: int, end: int) -> list[TextFormat]:
        return self.formats[
            bisect_right(self.starts, start) - 1 : bisect_right(self.starts, end - 1)
        ]

    def reference_text(self, at: int) -> str:
        """The words of the reference that a format is part of, as far as eight formats each way."""
        first, last, target = at, at + 1, self.formats[at].target
        while first > max(at - 8, 0) and self.formats[first - 1].target == target:
            first -= 1
        while last < min(at + 8, len(self.formats)) and self.formats[last].target == target:
            last += 1
        return self._text[self.starts[first] : self.starts[last]].strip()


class FormatComparer:
    """What has weight, or is to be seen in the words, is given back. The rest goes to `layout`."""

    def __init__(
        self,
        old: Version,
        new: Version,
        ignoring: Ignoring,
        targets: Targets,
        lumped: frozenset[str],
    ) -> None:
        """The kinds in `lumped` go to `layout` too, unless they have weight."""
        self._lumped, self._counts = lumped, Counter[str]()
        self.styled = not (old.split.document.is_plain_text or new.split.document.is_plain_text)
        self.old, self.new, self.ignoring, self._targets = old, new, ignoring, targets
        self._has_pdf = is_pdf(old.split.document) or is_pdf(new.split.document)
        self.formatting = self.styled and not ignoring.formatting
        self.layout = Layout(self.formatting)
        self._left, self._right = _Formats(old, self.styled), _Formats(new, self.styled)
        self._depths: list[tuple[int, int]] = []

    @property
    def frequent(self) -> frozenset[str]:
        """The kinds of formatting that have been met too often to be listed place by place."""
        return frozenset(kind for kind in WHOLESALE if self._counts[kind] > OFTEN)

    def overlooks(self, stretch: Stretch) -> bool:
        """Whether all that an edit deletes and inserts is to be ignored."""
        if not (self.ignoring.white_space or self.ignoring.notes):
            return False
        for version, extent in zip((self.old, self.new), stretch.extents(), strict=True):
            text = version.text[extent.start : extent.end]
            if self.ignoring.notes and all(i.kind in NOTES for i in version.inlines(*extent)):
                text = text.replace(OBJECT, "")
            if PARAGRAPH_MARK in text or (text.strip() if self.ignoring.white_space else text):
                return False
        return True

    def parts(self, stretch: Stretch) -> Iterator[tuple[Stretch, FormatChange | None]]:
        """A kept stretch, cut where its format differs."""
        _, a, a_end, b, b_end = stretch
        if self.old.text[a:a_end] != self.new.text[b:b_end]:
            left, right = self._left.within(a, a_end), self._right.within(b, b_end)
            pairs = zip_longest(left, right)
            found = (self._restyling(x or left[0], y or right[0], b, b_end) for x, y in pairs)
            yield stretch, next(filter(None, found), None if self.ignoring.case else RESPELT)
            return
        shift = b - a
        for start, end, restyling in self._differences(a, a_end, shift):
            if a < start:
                yield Stretch(True, a, start, a + shift, start + shift), None
            yield Stretch(True, start, end, start + shift, end + shift), restyling
            a = end
        if a < a_end:
            yield Stretch(True, a, a_end, a + shift, b_end), None

    def _differences(self, start: int, end: int, shift: int) -> list[tuple[int, int, FormatChange]]:
        """White space at the ends of a difference is left out of it."""
        left, right, text = self._left, self._right, self.old.text
        found: list[tuple[int, int, FormatChange]] = []
        while start < end:
            i, j = bisect_right(left.starts, start), bisect_right(right.starts, start + shift)
            stop = min(end, left.starts[i], right.starts[j] - shift)
            old, new = left.formats[i - 1], right.formats[j - 1]
            if (old != new or old.target) and (
                words := text[start:stop].strip() or text[start:stop].split(PARAGRAPH_MARK)[0]
            ):
                first = text.index(words[0], start)
                last = first + len(words)
                led = self._redirection(i - 1, j - 1) if words.strip() else []
                if restyling := self._restyling(old, new, first + shift, last + shift, led):
                    joins = found and found[-1][2] == restyling and not restyling.replaces
                    if joins and not text[found[-1][1] : first].strip():
                        first = found.pop()[0]
                    found.append((first, last, restyling))
            start = stop
        return found

    def _redirection(self, i: int, j: int) -> list[Difference]:
        old, new = self._left.formats[i], self._right.formats[j]
        if not (old.target or new.target):
            return []
        is_contents = "r.contents" in dict(new.traits) or "r.contents" in dict(old.traits)
        if old.target and new.target:
            if self._left.reference_text(i) != self._right.reference_text(j):
                return []  # It reads otherwise too, which is listed.
            wording = self._targets.redirection(old.target, new.target)
            if wording and not is_contents:
                return [Difference(REFERENCE, wording, True)]
            return [Difference("table of contents", "", False)] if wording else []
        if is_contents or dict(old.traits).get("r.field") != dict(new.traits).get("r.field"):
            return []
        return [Difference("link within the document", "", False)]

    def _restyling(
        self, old: TextFormat, new: TextFormat, start: int, end: int, led: Iterable[Difference] = ()
    ) -> FormatChange | None:
        """`start` and `end` are in the new version's text."""
        text = self.new.text[start:end]
        if not self.styled:
            return self.restyling(_printable(old, new, text, self._has_pdf) if text.strip() else [])
        if old == new and not led:
            return None
        own, rest = run_differences(old, new, text)
        rest += led
        changed = object_differences(old.inline, new.inline)
        weighty = any(each.weighty for each in changed)
        # To replace a text box for a trifle would mark all its words.
        replaces = weighty or bool(
            changed and self.formatting and not (new.inline and new.inline.stories)
        )
        rest += [each for each in own if each.kind in self._lumped]
        own = [each for each in own if each.kind not in self._lumped] + changed * replaces
        rest += self._reordering(old, new) + ([] if replaces else changed)
        if light := [each for each in rest if not each.weighty]:
            for paragraph, _, _ in self.new.slices(start, end):
                self.layout.note(light, paragraph, "paragraph")
        found = self.restyling([*own, *(each for each in rest if each.weighty)])
        if old.link != new.link and text.strip():
            if old.link and new.link:
                links, wording = (old.link, new.link), f"Link {old.link} → {new.link}"
            else:
                links = "", ""
                wording = f"Link to {old.link or new.link} {'added' if new.link else 'removed'}"
            if found:
                wording += f", {found.description[:1].lower()}{found.description[1:]}"
            found = FormatChange(wording, *links, found.tags if found else ())
        return found and found._replace(replaces=replaces)

    def _reordering(self, old: TextFormat, new: TextFormat) -> list[Difference]:
        """Whether an object is now in front of one that it was behind, or the reverse."""
        stated = [dict(each.inline.traits).get(DEPTH, "") for each in (old, new) if each.inline]
        if len(stated) < 2 or not all(re.fullmatch(r"-?\d{1,12}", each) for each in stated):
            return []
        was, now = map(int, stated)
        crossed = any((was - a) * (now - b) < 0 for a, b in self._depths[-NEIGHBOURS:])
        self._depths.append((was, now))
        return [Difference("order", "order of overlapping objects changed", True)] * crossed

    def restyling(self, found: Iterable[Difference]) -> FormatChange | None:
        kept = [each for each in found if each.weighty or self.formatting]
        if not kept:
            return None
        self._counts.update(each.kind for each in kept if not each.weighty)
        tags = (VISIBILITY,) * any(each.weighty for each in kept)
        tags += (REFERENCE,) * any(each.kind == REFERENCE for each in kept)
        text = ", ".join(dict.fromkeys(each.wording for each in kept))
        return FormatChange(text[:1].upper() + text[1:], tags=tags)

    def paragraph(self, old: Paragraph, new: Paragraph) -> list[Difference]:
        if (old.format, old.traits, old.mark) == (new.format, new.traits, new.mark):
            return []
        own = style_differences(old, new)
        if not self.styled:
            return [each for each in own if each.kind == "number"]
        return self.apart(own, new) + self.weighty(
            paragraph_differences(old, new), new, "paragraph"
        )

    def regrouped(self, old: Paragraph, new: Paragraph) -> None:
        """Words that a split or join puts in another paragraph may be hidden by that one."""
        if self.styled:
            found = style_differences(old, new) + paragraph_differences(old, new)
            self.layout.note((each for each in found if each.weighty), new, "paragraph")

    def apart(self, found: list[Difference], place: Paragraph) -> list[Difference]:
        """Those of a paragraph that are listed by themselves."""
        lumped = self.weighty([v for v in found if v.kind in self._lumped], place, "paragraph")
        return [each for each in found if each.kind not in self._lumped] + lumped

    def weighty(self, found: list[Difference], place: Paragraph, unit: str) -> list[Difference]:
        """Those with weight. The others are noted as layout."""
        if not found:
            return found
        self.layout.note((each for each in found if not each.weighty), place, unit)
        return [each for each in found if each.weighty]

    def cell(self, old: Cell, new: Cell, columns: tuple[int, int] | None) -> list[Difference]:
        """`columns` is where each starts, if the two rows can be held against each other."""
        if old.continues_above != new.continues_above:
            how = "merged with" if new.continues_above else "split from"
            return [Difference("cell", f"cell {how} the one above", True)]
        if columns and columns[0] != columns[1]:
            wording = f"cell moved from column {columns[0] + 1} to {columns[1] + 1}"
            return [Difference("cell", wording, True)]
        if columns and old.columns != new.columns:
            return [Difference("cell", f"cell spans {old.columns} → {new.columns} columns", False)]
        return []


def _printable(old: TextFormat, new: TextFormat, text: str, has_pdf: bool) -> list[Difference]:
    """Against plain text or a PDF, only what hides or re-reads words counts."""
    a, b = old.format, new.format
    if old.inline or new.inline:
        return [each for each in format_differences(a, b) if each.kind == "hidden"]
    # Plain text cannot raise a digit.
    kinds = ("strike", "hidden", "position" * (has_pdf and any(map(str.isdigit, text))))
    found = [each for each in format_differences(a, b) if each.kind in kinds]
    for name, was, now in (
        ("white", is_white(a.colour), is_white(b.colour)),
        ("tiny", 0 < a.size < TINY, 0 < b.size < TINY),
    ):
        if was != now:
            found.append(Difference(name, name if now else f"no longer {name}", True))
    return found

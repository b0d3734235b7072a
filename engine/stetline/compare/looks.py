"""Differences in formatting and link addresses, where the words are the same."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from stetline.compare.options import Ignoring
from stetline.compare.version import Version
from stetline.compare.word_diff import Stretch
from stetline.document.formatting import PLAIN_CHARACTERS, CharacterFormat, ParagraphFormat
from stetline.document.model import NOTES, OBJECT, PARAGRAPH_MARK, Cell

SAME_INDENT = 1.0  # points; programs round indents differently when they save

_SWITCHES = {
    "bold": "bold",
    "italic": "italic",
    "underline": "underlined",
    "strike": "struck through",
    "caps": "capitals",
    "small_caps": "small capitals",
    "hidden": "hidden",
}
# These change what a contract says, so they are reported even when formatting is ignored.
_MEANINGFUL = ("strike", "hidden")
_WHITE = re.compile("(?:F[0-9A-F]){3}", re.IGNORECASE)  # or so nearly white as to be hidden


class Look(NamedTuple):
    format: CharacterFormat
    link: str


class Restyling(NamedTuple):
    description: str
    old_link: str = ""  # both set only where one address replaced another
    new_link: str = ""
    tags: tuple[str, ...] = ()


RESPELT = Restyling("Same letters, stored differently")


class _Looks:
    """Where each look starts in a version's text."""

    def __init__(self, version: Version, links: bool) -> None:
        self.starts, self.looks = [0], [Look(PLAIN_CHARACTERS, "")]
        look = self.looks[0]
        for paragraph, origin in zip(version.paragraphs, version.first_offsets, strict=False):
            for span in paragraph.spans:
                form, link = span.format, span.link if links else ""
                if span.inline is not None:  # A picture has no font, whatever its run says.
                    form = CharacterFormat(hidden=form.hidden)
                if form != look.format or link != look.link:
                    look = Look(form, link)
                    self.starts.append(origin + span.start)
                    self.looks.append(look)
        self.starts.append(len(version.text))

    def within(self, start: int, end: int) -> list[Look]:
        return self.looks[bisect_right(self.starts, start) - 1 : bisect_right(self.starts, end - 1)]


class LookComparer:
    def __init__(self, old: Version, new: Version, ignoring: Ignoring) -> None:
        styled = not (old.split.document.is_plain_text or new.split.document.is_plain_text)
        self.old, self.new, self.ignoring = old, new, ignoring
        self.formatting = styled and not ignoring.formatting
        self._left, self._right = _Looks(old, styled), _Looks(new, styled)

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

    def parts(self, stretch: Stretch) -> Iterator[tuple[Stretch, Restyling | None]]:
        """A kept stretch, cut where its look differs."""
        _, a, a_end, b, b_end = stretch
        if self.old.text[a:a_end] != self.new.text[b:b_end]:
            left, right = self._left.within(a, a_end), self._right.within(b, b_end)
            pairs = zip_longest(left, right)
            found = (_restyling(x or left[0], y or right[0], self.formatting) for x, y in pairs)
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

    def _differences(self, start: int, end: int, shift: int) -> list[tuple[int, int, Restyling]]:
        """White space takes no part: Word formats the spaces round a phrase as it pleases."""
        left, right, text = self._left, self._right, self.old.text
        found: list[tuple[int, int, Restyling]] = []
        while start < end:
            i, j = bisect_right(left.starts, start), bisect_right(right.starts, start + shift)
            stop = min(end, left.starts[i], right.starts[j] - shift)
            restyling = _restyling(left.looks[i - 1], right.looks[j - 1], self.formatting)
            if restyling and (words := text[start:stop].strip()):
                first = text.index(words[0], start)
                last = first + len(words)
                if found and found[-1][2] == restyling and not text[found[-1][1] : first].strip():
                    first = found.pop()[0]
                found.append((first, last, restyling))
            start = stop
        return found

    def paragraph(self, old: ParagraphFormat, new: ParagraphFormat) -> str:
        found = [f"number {new.number_state}"] if old.number_state != new.number_state else []
        if old == new or not self.formatting:
            return _sentence(found)
        if old.style.casefold() != new.style.casefold():
            found.append(f"style {old.style or 'Normal'} → {new.style or 'Normal'}")
        if old.alignment != new.alignment:
            found.append(f"alignment {old.alignment} → {new.alignment}")
        if abs(old.indent - new.indent) > SAME_INDENT:
            found.append(f"indent {old.indent:.0f} → {new.indent:.0f} pt")
        elif abs(old.first_line - new.first_line) > SAME_INDENT:
            found.append(f"first-line indent {old.first_line:.0f} → {new.first_line:.0f} pt")
        return _sentence(found)

    def cell(self, old: Cell, new: Cell, columns: tuple[int, int] | None) -> str:
        """`columns` is where each starts, if the two rows can be held against each other."""
        if old.continues_above != new.continues_above:
            return f"Cell {'merged with' if new.continues_above else 'split from'} the one above"
        if columns and columns[0] != columns[1]:
            return f"Cell moved from column {columns[0] + 1} to {columns[1] + 1}"
        if self.formatting and columns and old.columns != new.columns:
            return f"Cell spans {old.columns} → {new.columns} columns"
        return ""


def is_white(colour: str) -> bool:
    return _WHITE.fullmatch(colour) is not None


@cache
def _format_differences(old: CharacterFormat, new: CharacterFormat, every: bool) -> tuple[str, ...]:
    found = [
        name if getattr(new, field) else f"no longer {name}"
        for field, name in _SWITCHES.items()
        if getattr(old, field) != getattr(new, field) and (every or field in _MEANINGFUL)
    ]
    if not every and is_white(old.colour) != is_white(new.colour):
        found.append("white" if is_white(new.colour) else "no longer white")
    if every:
        if old.position != new.position:
            found.append(f"{old.position} → {new.position}")
        if old.size != new.size:
            found.append(f"size {old.size:g} → {new.size:g} pt")
        for field, unset in (("font", "default"), ("colour", "black"), ("highlight", "none")):
            before, after = getattr(old, field) or unset, getattr(new, field) or unset
            if before != after:
                found.append(f"{field} {before} → {after}")
    return tuple(found)


def _restyling(old: Look, new: Look, formatting: bool) -> Restyling | None:
    if old == new:
        return None
    found = list(_format_differences(old.format, new.format, formatting))
    if old.link != new.link:
        if old.link and new.link:
            found.insert(0, f"link {old.link} → {new.link}")
            return Restyling(_sentence(found), old.link, new.link)
        found.insert(0, f"link to {old.link or new.link} {'added' if new.link else 'removed'}")
    return Restyling(_sentence(found)) if found else None


def _sentence(phrases: list[str]) -> str:
    text = ", ".join(phrases)
    return text[:1].upper() + text[1:]

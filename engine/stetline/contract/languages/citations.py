"""Reads citations such as “第2条第1項” and “§ 288 Abs. 2 BGB” with a language's words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from stetline.contract.references.citations import Destination
from stetline.numbering.labels import LabelledNumber, number_at
from stetline.numbering.languages import Language, any_of, narrowed

REACH = 60  # characters on either side in which a citation's source is named
_CLAUSES, _PARTS = ("clause", "point"), ("paragraph", "item", "sentence")
_ASIDE = r"\((?:[^()]|\([^()]{0,40}\)){0,80}\)"
_ABBREVIATION = r"(?:[A-Z]{2,6}|[A-Z]{1,4}[a-zäöü]{1,8}[A-Z]\w{0,8})\b"  # BGB, GmbHG


class ClausePath(NamedTuple):
    """A clause, and the paragraph and item within it that are cited."""

    start: int
    end: int
    clause: LabelledNumber | None  # None for the clause that it stands in, or the one before
    parts: tuple[LabelledNumber, ...]  # the outermost first
    destination: Destination = Destination.UNSAID
    is_previous: bool = False


def paths_in(text: str, start: int, language: Language, title: str = "") -> Iterator[ClausePath]:
    """A source that is the contract's own `title` is no other document."""
    return _reader(language).paths(narrowed(text), start, title.lower())


class _PathReader:
    def __init__(self, language: Language) -> None:
        self.language = language
        relative = "this clause", "previous clause", "other clause"
        forms = language.words(*_CLAUSES, *_PARTS)
        labels = {form.partition("N")[0].strip() for form in forms} - {""}
        boundary = r"(?<![\w§])" if language.has_spaces else ""
        openings = any_of([*labels, *(() if language.has_spaces else language.words(*relative))])
        joint, of = language.pattern("and"), language.pattern("of")
        own, source = (
            language.pattern("own"),
            any_of(w for w in language.words("source") if not w.isupper()),
        )

        def compiled(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern, re.VERBOSE | re.IGNORECASE)

        self.opening = compiled(boundary + openings)
        self.relative = compiled(
            r"\s?(?:"
            + "|".join(f"(?P<{key.split()[0]}>{language.pattern(key)})" for key in relative)
            + ")"
        )
        self.gap = compiled(
            r"""[)”"]? ,? \s{0,2}""" if language.has_spaces else rf"(?:{_ASIDE})?{of}?\s?"
        )
        self.of = compiled(rf"""[)”"]? ,? \s+ {of} \s+""")
        self.bracket = compiled(r"\s?\((\d\d?)\)")
        # What may stand between the members of one list, and between its last and its source.
        count = r"\d+(?:\.?[ºª°]|[a-z]\b)? | (?-i:[IVX]+)\b | [a-z]\) | (?<=\d\s)[a-z]\b "
        count += r"""| [“"][a-z][”"]"""
        self.joints = compiled(
            rf"""(?: [\s,、・/~〜–)-] | {joint} | {_ASIDE} | {count} ){{0,24}}+"""
        )
        self.own_after = compiled(own)
        self.source_after = compiled(
            rf"""(?:{of}\s+(?:[\w.-]+\s+){{0,2}}?)?
                (?: (?-i:{_ABBREVIATION}) | [\w-]{{0,40}}{source}\b )"""
        )
        self.named_further = compiled(r"\s+(?:de\s+)?(?-i:[A-Z])")
        self.before = compiled(
            rf"""(?: (?P<own>{own}) | (?<![^\W\d])(?-i:{_ABBREVIATION})
                  | {source}\s[^;()]{{0,24}}, ) \s?$"""
            if language.has_spaces
            else rf"""(?: (?P<own>{own}) | {source}(?:\d|[一二三四五六七八九十])? | [》」』”〉a-z] )
                      (?:\s?{_ASIDE})? {of}? \s?$"""
        )

    def paths(self, text: str, at: int, title: str) -> Iterator[ClausePath]:
        """The members of a list share a source, named before the first or after the last."""
        members: list[ClausePath] = []
        while opening := self.opening.search(text, at):
            path = self._path(text, opening.start())
            at = path.end if path else opening.end()
            if path and members and self._skipped(text, members[-1].end) < path.start:
                yield from self._with_source(text, members, title)
                members = []
            members += [path] if path else []
        yield from self._with_source(text, members, title)

    def _skipped(self, text: str, at: int) -> int:
        joints = self.joints.match(text, at)
        return joints.end() if joints else at

    def _path(self, text: str, start: int) -> ClausePath | None:
        parts: list[LabelledNumber] = []
        at = start
        # “alínea b) do n.º 1 da Cláusula 3.ª” names the parts first, from the innermost.
        while self.language.has_spaces and (part := self._number(text, at, *_PARTS)):
            if not (of := self.of.match(text, part.end)) or not self._number(
                text, of.end(), *_CLAUSES, *_PARTS
            ):
                break
            parts.insert(0, part)
            at = of.end()
        clause = self._number(text, at, *_CLAUSES)
        relative = None if clause else self.relative.match(text, at)
        end = clause.end if clause else relative.end() if relative else at
        inner: list[LabelledNumber] = []
        while part := self._next_part(text, end, is_first=end == at):
            if inner and part.key == inner[-1].key == "paragraph":
                break
            inner.append(part)
            end = part.end
        if self.language.has_spaces and not clause and (relative := self.relative.match(text, end)):
            end = relative.end()
        path = ClausePath(start, end, clause, (*inner, *parts))
        if relative:
            where = Destination.ELSEWHERE if relative["other"] else Destination.HERE
            path = path._replace(destination=where, is_previous=bool(relative["previous"]))
        return path if clause or path.parts else None

    def _next_part(self, text: str, at: int, is_first: bool) -> LabelledNumber | None:
        if self.language.has_spaces and not is_first and (short := self.bracket.match(text, at)):
            return LabelledNumber(
                self.language, "paragraph", "", short[1], *short.span(), short.span(1)
            )
        gap = None if is_first else self.gap.match(text, at)
        return self._number(text, gap.end() if gap else at, *_PARTS)

    def _number(self, text: str, at: int, *keys: str) -> LabelledNumber | None:
        return number_at(text, at, self.language, *keys)

    def _with_source(
        self, text: str, members: list[ClausePath], title: str
    ) -> Iterator[ClausePath]:
        if not members:
            return
        start = members[0].start
        before = self.before.search(text, max(start - REACH, 0), start)
        where = Destination.UNSAID
        if before:
            where = Destination.HERE if before["own"] else Destination.ELSEWHERE
        if self.language.has_spaces:
            where = self._named_after(text, members[-1].end, title) or where
        for at, member in enumerate(members):
            if member.destination is not Destination.UNSAID:
                yield member
            elif member.clause or not at:  # A further “第2項” is of the clause before it.
                yield member._replace(destination=where)

    def _named_after(self, text: str, end: int, title: str) -> Destination | None:
        if (
            title
            and (of := self.of.match(text, end))
            and text[of.end() : of.end() + len(title)].lower() == title
        ):
            return Destination.HERE
        at = self._skipped(text, end)
        if own := self.own_after.match(text, at):
            # “do Contrato” is this one, and “do Contrato Social” is another.
            is_source = self.source_after.fullmatch(text, at, own.end())
            is_title = is_source and self.named_further.match(text, own.end())
            return Destination.ELSEWHERE if is_title else Destination.HERE
        return Destination.ELSEWHERE if self.source_after.match(text, at, at + REACH) else None


@cache
def _reader(language: Language) -> _PathReader:
    return _PathReader(language)

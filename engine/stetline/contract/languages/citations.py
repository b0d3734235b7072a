"""Reads citations such as “第2条第1項” and “§ 288 Abs. 2 BGB” with a language's words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from stetline.contract.languages.dates import dates_of
from stetline.contract.references.citations import Destination
from stetline.numbering.labels import LabelledNumber, number_at
from stetline.numbering.languages import Language, any_of, narrowed

REACH = 60  # characters on either side in which a citation's source is named
_CLAUSES, _PARTS = ("clause", "point"), ("paragraph", "item", "sentence")
_DECIMAL = re.compile(r"\d\d?(?:\.\d\d?)+")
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
    shared_label: str = ""  # the “§§ ” of the 7 in “§§ 1 und 7”
    paragraphs_back: int = 0  # 1 for “前項”, and 2 for “前2項”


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
        if not language.has_spaces:  # “3条”, without its “第”
            bare = any_of(form[1:] for form in language.words("point") if form[0] == "N")
            openings = rf"(?:{openings} | (?<![\d.])[\d.]{{1,8}}{bare})"
        numeral = rf"\d\d?|{any_of(language.words('number'))}"
        earlier = language.pattern("previous paragraph").replace("N", f"({numeral})")
        joint, of = language.pattern("and"), language.pattern("of")
        own, source = (
            language.pattern("own"),
            any_of(w for w in language.words("source") if not w.isupper()),
        )

        def compiled(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern, re.VERBOSE | re.IGNORECASE)

        self.opening = compiled(rf"(?P<earlier>{earlier}) | {boundary}{openings}")
        self.plural = compiled(language.pattern("plural"))
        self.further = compiled(rf"[)”\"]? (?: \s?[,–-]\s? | \s{joint}\s )")
        sentences = (form.partition(" ")[0] for form in language.words("sentence"))  # “2. Halbsatz”
        self.measure = compiled(
            rf"""[.,/:]\d | \.\s?{any_of(sentences)} | \s?(?:\(\w[^()]{{2,40}}\)\s)?
                 (?:[%€$]|{language.pattern("period", "money", "percent")})"""
        )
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
        notably = rf"[\s,(]{{1,3}}{language.pattern('notably')}"  # “BGB, insbesondere § 12”
        self.before = compiled(
            rf"""(?: (?P<own>{own}(?:(?:\s\w+)?{notably})?) | {language.pattern("its")}
                  | (?<![^\W\d])(?-i:{_ABBREVIATION})(?:{notably})? | {source}{notably}
                  | {source}\s[^;()]{{0,24}}, ) \s?$"""
            if language.has_spaces
            else rf"""(?: (?P<own>{own}) | {source}(?:\d|[一二三四五六七八九十])? | [》」』”〉a-z] )
                      (?:\s?{_ASIDE})? {of}? \s?$"""
        )

    def paths(self, text: str, at: int, title: str) -> Iterator[ClausePath]:
        """The members of a list share a source, named before the first or after the last."""
        members: list[ClausePath] = []
        while opening := self.opening.search(text, at):
            path = self._path(text, opening.start()) or self._earlier(opening)
            at = path.end if path else opening.end()
            if path is None:
                continue
            if members and self._completes(text, members[-1], path):
                members = [each if each.clause else _placed(each, path) for each in members]
            elif members and self._skipped(text, members[-1].end) < path.start:
                yield from self._with_source(text, members, title)
                members = []
            elif members and _goes_on(members[-1], path):
                path = _placed(path, members[-1])
            alike = [path, *self._further(text, path)]
            at = alike[-1].end
            if self.language.has_spaces and not path.clause and len(alike) > 1:
                alike = [_relative_to(each, self.relative.match(text, at)) for each in alike]
            members += alike
        yield from self._with_source(text, members, title)

    def _completes(self, text: str, last: ClausePath, path: ClausePath) -> bool:
        """Whether the path names the clause of the parts before it: “§§ 1º e 2º da Cláusula 3ª”."""
        if last.clause or not last.parts or not path.clause:
            return False
        is_joined = path.start < path.clause.start and self._skipped(text, last.end) >= path.start
        return is_joined or self.of.fullmatch(text, last.end, path.start) is not None

    def _earlier(self, opening: re.Match[str]) -> ClausePath | None:
        if not opening["earlier"]:
            return None
        count = next(filter(None, opening.groups()[1:]), "1")
        back = int(self.language.table("number").get(count, count))
        return ClausePath(*opening.span(), None, (), Destination.HERE, paragraphs_back=back)

    def _further(self, text: str, path: ClausePath) -> Iterator[ClausePath]:
        """The members that share one label: the 7 of “§§ 1 und 7”."""
        numbers = [each for each in (path.clause, *path.parts) if each]
        last = numbers[-1] if numbers else None
        if last is None or last.end != path.end:
            return
        # In “§§ 1 Abs. 2, 3”, the 3 may be either.
        plurals = [each for each in numbers if self.plural.match(text, each.start)]
        label, end = text[last.start : last.count_at[0]], path.end
        while plurals == [last] and (gap := self.further.match(text, end)):
            member = self._number(label + text[gap.end() : gap.end() + REACH], 0, last.key)
            is_alike = member and text[gap.end()].isdecimal() == text[last.count_at[0]].isdecimal()
            if member is None or not member.name[0].isdecimal() or not is_alike:
                return
            end = gap.end() + member.end - len(label)
            date = next(dates_of(text[gap.end() : gap.end() + REACH], self.language), None)
            if self.measure.match(text, end) or (date and date[0] == 0):
                return
            path = path._replace(start=gap.end(), end=end, shared_label=label)
            if last is numbers[0] and path.clause:
                yield path._replace(clause=member)
            else:
                yield path._replace(parts=(*path.parts[:-1], member))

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
        path = _relative_to(ClausePath(start, end, clause, (*inner, *parts)), relative)
        decimals = [at for at, part in enumerate(path.parts) if _DECIMAL.fullmatch(part.name)]
        if decimals and (clause or not self.language.has_spaces):  # “§ 1 Ziffer 1.2”, “第2.1款”
            whole, *within = path.parts[decimals[-1] :]
            path = path._replace(clause=whole._replace(key="point"), parts=tuple(within))
        return path if path.clause or path.parts else None

    def _next_part(self, text: str, at: int, is_first: bool) -> LabelledNumber | None:
        if not is_first and (short := self.bracket.match(text, at)):
            key = "paragraph" if self.language.has_spaces else "item"
            return LabelledNumber(self.language, key, "", short[1], *short.span(), short.span(1))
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
            elif member.clause and member.clause.is_bare and not member.parts:
                if where is not Destination.UNSAID:  # “3条” also counts pipes, and streets.
                    yield member._replace(destination=where)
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


def _relative_to(path: ClausePath, words: re.Match[str] | None) -> ClausePath:
    """With what words such as “前条” and “desta cláusula” say of its clause."""
    if words is None:
        return path
    where = Destination.ELSEWHERE if words["other"] else Destination.HERE
    return path._replace(destination=where, is_previous=bool(words["previous"]))


def _goes_on(last: ClausePath, path: ClausePath) -> bool:
    """Whether it is a further part of the same clause: “第2条第1項及び第3項”."""
    if path.clause or not path.parts or path.destination is not Destination.UNSAID:
        return False
    is_clause_first = last.clause is not None and last.clause.start <= last.start
    return is_clause_first and any(each.key == path.parts[0].key for each in last.parts)


def _placed(path: ClausePath, model: ClausePath) -> ClausePath:
    """Parts that are cited alone, within the model's clause."""
    if not path.parts or path.destination is not Destination.UNSAID:
        return path
    outer = takewhile(lambda each: each.key != path.parts[0].key, model.parts)
    return path._replace(clause=model.clause, parts=(*outer, *path.parts))


@cache
def _reader(language: Language) -> _PathReader:
    return _PathReader(language)

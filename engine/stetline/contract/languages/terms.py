"""Defined terms and their uses, found with the words of a language's file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from stetline.contract.clauses.outline import CONTENTS, Outline, OutlinePlace
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import Definition, DefinitionStyle
from stetline.contract.terms.index import TermIndex, TermKey, TermMatch, words_in
from stetline.numbering.languages import Language, narrowed
from stetline.sentences.split_document import SplitDocument, TextRange

REACH = 60  # characters before a name that may introduce it
SHORTEST_STEM = 3  # letters
LONGEST_WORD = 80
LONGEST_NAME = 6  # words; a longer quotation is no name

_QUOTED = r"""[「『“„"«»‚]([^「」『』“”„"«»‚‘。;\n]{1,60})[」』”“"»«‘]"""
_CAPITALISED = r"(?-i:[A-ZÀ-Þ][\w-]+(?:\ (?:d[aeo]s?\ )?[A-ZÀ-Þ][\w-]+){0,3})"
_UNSPACED_NAME = r"[一-鿿ァ-ヿA-Za-z]{1,12}"


def terms_of(split: SplitDocument, outline: Outline, index: TermIndex) -> list[Term]:
    """In the order of their first definitions."""
    language, reader = outline.language, _reader(outline.language)
    grouped: dict[TermKey, list[Definition]] = defaultdict(list)
    for paragraph in split.document.paragraphs:
        if outline[paragraph].clause != CONTENTS:
            for definition in reader.definitions(split, outline[paragraph]):
                if key := reader.key_of(definition.name):
                    grouped[key].append(definition)
    stock = set(map(reader.key_of, language.words("stock")))
    terms = []
    for key, matches in _matches(list(grouped), list(map(reader.stem, index.words))).items():
        defining = {(each.at.paragraph, each.at.start) for each in grouped[key]}
        uses = tuple(at for at in map(index.found, matches) if at[:2] not in defining)
        if uses or key not in stock:
            terms.append(Term(grouped[key][0].name, tuple(grouped[key]), uses, tuple(matches)))
    return terms


def _matches(keys: list[TermKey], stems: list[str]) -> dict[TermKey, list[TermMatch]]:
    """The longest name has the words that several want."""
    matches: dict[TermKey, list[TermMatch]] = {key: [] for key in keys}
    lengths: dict[str, set[int]] = defaultdict(set)
    for key in keys:
        lengths[key[0]].add(len(key))
    reached = 0
    for at, stem in enumerate(stems):
        for length in sorted(lengths[stem], reverse=True) if stem in lengths else ():
            if at + length > reached and (key := tuple(stems[at : at + length])) in matches:
                matches[key].append(TermMatch(at, at + len(key)))
                reached = at + length
                break
    return matches


class _DefinitionReader:
    def __init__(self, language: Language) -> None:
        self.language = language
        endings = language.table("ending").items()
        self.endings = sorted(
            ((a, "" if a == b else b) for a, b in endings), key=lambda e: -len(e[0])
        )
        self.stem = cache(self._stem)

        def compiled(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern, re.VERBOSE | re.IGNORECASE)

        article, named = language.pattern("article"), language.pattern("named")
        naming = f"(?!{language.pattern('not naming')}){language.pattern('naming')}"
        fillers = rf"(?:[\s,、:]|{language.pattern('naming filler')}){{0,12}}+"
        self.quoted = compiled(_QUOTED)
        self.joint = compiled(rf"(?:[\s,、/]|{language.pattern('and')}|{article}){{0,6}}")
        self.naming = compiled(rf"{naming}(?:{fillers}|[^()。.;「」“”„\"]{{0,24}}(?P<far>))$")
        self.bracket = compiled(rf"\({fillers}$")
        self.named = compiled(rf"\s?{named}")
        self.closes = compiled(rf"\s?(?:[),;。]|{named})")
        self.means = compiled(rf"(?:\s?\([^()]{{0,40}}\))?[\s,:]{{0,3}}{language.pattern('means')}")
        self.colon = compiled(r"\s?[:–—-]\s?\S")
        if language.has_spaces:
            unquoted = rf"{naming}{fillers}({_CAPITALISED})(?=\s?[),;.]|\s?$|\s[–-]|\s{named})"
        else:
            unquoted = rf"\({naming}{fillers}[《【]?({_UNSPACED_NAME})(?=[)》】]|{named})"
        self.unquoted = compiled(unquoted)

    def key_of(self, name: str) -> TermKey:
        return tuple(map(self.stem, words_in(re.sub(r"\(\w{1,3}\)", "", name))))

    def _stem(self, word: str) -> str:
        """The same for each inflection. Endings come off in turn, as in “Kund-in-nen”."""
        word = unicodedata.normalize("NFC", narrowed(word)).lower()
        word = word.translate(str.maketrans("äöü", "aou"))
        for ending, instead in self.endings if len(word) <= LONGEST_WORD else ():
            if word.endswith(ending) and len(word) - len(ending) + len(instead) >= SHORTEST_STEM:
                shorter = word.removesuffix(ending) + instead
                return shorter if instead else self._stem(shorter)
        return word

    def definitions(self, split: SplitDocument, place: OutlinePlace) -> list[Definition]:
        paragraph, text = place.paragraph, narrowed(place.paragraph.text)
        found = []
        for spans, style, is_entry in self._names(text, place.text_start):
            names = {paragraph.text[start:end]: (start, end) for start, end in spans}
            start, end = split.sentences_around(paragraph, spans[0][0], spans[-1][1])
            extent = (TextRange(paragraph, start, len(text) if is_entry else end),)
            for name, span in names.items():
                aliases = tuple(other for other in names if other != name)
                at = TextRange(paragraph, *span)
                if any(map(str.isalpha, name)) and len(name.split()) <= LONGEST_NAME:
                    found.append(Definition(name, at, style, extent, False, is_entry, aliases))
        return sorted(found, key=lambda each: each.at.start)

    def _names(
        self, text: str, lead: int
    ) -> Iterator[tuple[list[tuple[int, int]], DefinitionStyle, bool]]:
        groups: list[list[re.Match[str]]] = []
        for match in self.quoted.finditer(text, lead):
            if groups and self.joint.fullmatch(text, groups[-1][-1].end(), match.start()):
                groups[-1].append(match)
            else:
                groups.append([match])
        for group in groups:
            start, end = group[0].start(), group[-1].end()
            opens = start - lead < REACH and not any(map(str.isalnum, text[lead:start]))
            if style := self._style(text, start, end, opens):
                yield [_trimmed(match) for match in group], style, opens
        for match in self.unquoted.finditer(text, lead):
            yield [match.span(1)], DefinitionStyle.IN_PASSING, False

    def _style(self, text: str, start: int, end: int, opens: bool) -> DefinitionStyle | None:
        before = max(start - REACH, 0), start
        naming, is_closed = self.naming.search(text, *before), self.closes.match(text, end)
        if is_closed and self.bracket.search(text, *before):
            return DefinitionStyle.BRACKETS
        if naming and (naming["far"] is None or self.named.match(text, end)):
            return DefinitionStyle.IN_PASSING
        if opens and self.colon.match(text, end):
            return DefinitionStyle.VERB
        # “ist” follows any quoted words, so it defines only those that open a sentence.
        starts = (
            opens or not self.language.has_spaces or text[before[0] : start].rstrip()[-1:] in ".,;:"
        )
        return DefinitionStyle.VERB if starts and self.means.match(text, end) else None


def _trimmed(match: re.Match[str]) -> tuple[int, int]:
    name = match[1]
    start = match.start(1) + len(name) - len(name.lstrip())
    return start, start + len(name.strip().rstrip(",."))


@cache
def _reader(language: Language) -> _DefinitionReader:
    return _DefinitionReader(language)

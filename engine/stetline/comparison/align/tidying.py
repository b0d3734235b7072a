"""Turns the shortest word diff into the one that a person would have marked."""

from itertools import pairwise

import regex

from stetline.comparison.align.anchors import TokenMatch
from stetline.comparison.align.matching import common_prefix, common_suffix, joined
from stetline.comparison.prepare.version import Extent, Version
from stetline.contract.languages.number_words import NUMBER_WORDS, UNIT_WORDS
from stetline.contract.languages.quantities import quantities_of
from stetline.document.model import OBJECT, PARAGRAPH_MARK
from stetline.numbering.languages import LANGUAGES, narrowed

# Unchanged words between two changes are swept into them when each change is this many times
# as long. Lower gives fewer fragments and marks more text.
SWEEP_RATIO = 2.0
# The same where both changes delete, or both insert, so that sweeping invents the other kind.
ONE_SIDED_SWEEP_RATIO = 8.0
LONGEST_SWEPT = 8  # tokens
SLIGHT_WORD = 3  # letters; such words match by chance, and count for half
LONGEST_SLIDE = 50  # tokens; caps the work on repetitive text

_HYPHENS = frozenset("-_\u2010\u2011")
_BREAKS = {PARAGRAPH_MARK: 4, **dict.fromkeys(".?!。", 3), **dict.fromkeys(";:)；：）", 2)}
_BREAKS |= dict.fromkeys(",、，", 1)
_FIGURE = regex.compile(
    r"(?:(?<![\w-])[-−])?\p{Sc}?\d+(?:[.,．]\d+|，\d{3})*[%％]?(?:\([a-zA-Z\d]{1,4}\))*"
)
_ITEM_BREAK = regex.compile(r"\W*+(?:(?:and|or)\W*+){0,2}(?:(?:[\d.]++|[a-zA-Z]{1,4}[.)])\W*+)?")
_FIGURE_REACH = 24  # letters
_FIRST_IDEOGRAPH = "\u2e80"
_IDEOGRAPH = regex.compile("[\u3005-\u30ff\u3400-\u9fff\uff66-\uff9f]")


def tidied(
    matches: list[TokenMatch], old: Version, new: Version, a: Extent, b: Extent
) -> list[TokenMatch]:
    return _Tidier(old, new).run(matches, a, b)


class _Tidier:
    """Each step takes matches whose first and last, possibly empty, sit at the two ends."""

    def __init__(self, old: Version, new: Version) -> None:
        self.old, self.new = old, new

    def run(self, matches: list[TokenMatch], a: Extent, b: Extent) -> list[TokenMatch]:
        steps = (
            self.gather,
            self.sweep,
            self.regrow,
            self.take_whole_words,
            self.sweep,
            self.close_brackets,
            self.slide,
            self.take_unspaced_words,
        )
        for step in steps:
            if not matches or matches[0][:2] != (a.start, b.start):
                matches.insert(0, TokenMatch(a.start, b.start, 0))
            last = matches[-1]
            if (last.old + last.length, last.new + last.length) != (a.end, b.end):
                matches.append(TokenMatch(a.end, b.end, 0))
            matches = joined(step(matches))
        return matches

    def gather(self, matches: list[TokenMatch]) -> list[TokenMatch]:
        """Move a stray match up against its neighbour, where the same words stand there too."""
        for direction in (1, -1):
            result: list[TokenMatch] = []
            for match in matches[::direction]:
                while len(result) > 1 and (both := self._rejoined(result[-1], match, direction)):
                    result.pop()
                    match = both
                result.append(match)
            matches = result[::direction]
        return matches

    def _rejoined(self, stray: TokenMatch, match: TokenMatch, direction: int) -> TokenMatch | None:
        n = stray.length
        shift = -n if direction == 1 else match.length
        a, b = match.old + shift, match.new + shift
        touching = stray.old == a or stray.new == b
        if n > LONGEST_SLIDE or not touching or self.old.ids[a : a + n] != self.new.ids[b : b + n]:
            return None
        return TokenMatch(min(a, match.old), min(b, match.new), n + match.length)

    def sweep(self, matches: list[TokenMatch]) -> list[TokenMatch]:
        """Drop the "the" and "of" that a rewritten passage shares with its old self by chance."""
        result: list[TokenMatch] = []
        for match in matches:
            while len(result) > 1 and self._is_chance(result[-2], result[-1], match):
                result.pop()
            result.append(match)
        return result

    def _is_chance(self, before: TokenMatch, island: TokenMatch, after: TokenMatch) -> bool:
        if island.length > LONGEST_SWEPT:
            return False
        tokens = [self.old.token(island.old + n) for n in range(island.length)]
        if PARAGRAPH_MARK in tokens or OBJECT in tokens:
            return False
        words = [token for token in tokens if token[0].isalnum()]
        if words and (self._is_item_break(before, island) or self._is_item_break(island, after)):
            return False
        if self._joins_an_amount(before, island, words):
            return True
        left, right = self._sizes(before, island), self._sizes(island, after)
        two_sided = all(x or y for x, y in zip(left, right, strict=True))
        weight = sum(map(_weight, words))
        if not two_sided:
            return ONE_SIDED_SWEEP_RATIO * max(weight, 2) <= min(max(left), max(right))
        return SWEEP_RATIO * weight <= min(max(left), max(right))

    def _is_item_break(self, before: TokenMatch, after: TokenMatch) -> bool:
        """Whether the change between two matches only sets out a list, as "," → ";¶(b)" does."""
        texts = [
            version.text[version.starts[start] : version.ends[end - 1]]
            for version, (start, end) in zip(
                (self.old, self.new), _between(before, after), strict=True
            )
            if start < end
        ]
        return any(PARAGRAPH_MARK in text for text in texts) and all(
            map(_ITEM_BREAK.fullmatch, texts)
        )

    def _joins_an_amount(self, before: TokenMatch, island: TokenMatch, words: list[str]) -> bool:
        """As "million dollars ($" does, between "one" → "two" and the figures."""
        after = island.old + island.length
        if island.length and _is_between_halves(self.old, Extent(island.old, after)):
            return before.old + before.length < island.old
        changed = range(max(before.old + before.length, island.old - 1), island.old)
        return (
            any(self.old.token(at).lower() in NUMBER_WORDS for at in changed)
            and all(word.lower() in NUMBER_WORDS or word.lower() in UNIT_WORDS for word in words)
            and _is_number(self.old.token(after))
        )

    def _sizes(self, before: TokenMatch, after: TokenMatch) -> tuple[float, float]:
        """About how many characters are deleted and inserted between two matches."""
        a, b = _between(before, after)
        return _size(self.old, a), _size(self.new, b)

    def regrow(self, matches: list[TokenMatch]) -> list[TokenMatch]:
        """Sweeping can leave a change that starts or ends with the same words on both sides."""
        result = matches[:1]
        for match in matches[1:]:
            head = common_prefix(self.old.ids, self.new.ids, *_between(result[-1], match))
            result[-1] = _resized(result[-1], 0, head)
            tail = common_suffix(self.old.ids, self.new.ids, *_between(result[-1], match))
            result.append(_resized(match, tail, 0))
        return result

    def take_whole_words(self, matches: list[TokenMatch]) -> list[TokenMatch]:
        """A replacement takes all of "thirty-five", "two hundred", "$5" or "7.2(a)", not half."""
        for index in range(len(matches) - 1):
            while self._is_cut(matches[index], matches[index + 1], at_start=True):
                matches[index] = _resized(matches[index], 0, -1)
            while self._is_cut(matches[index], matches[index + 1], at_start=False):
                matches[index + 1] = _resized(matches[index + 1], -1, 0)
        return matches

    def _is_cut(self, before: TokenMatch, after: TokenMatch, *, at_start: bool) -> bool:
        if not (before if at_start else after).length:
            return False
        a, b = _between(before, after)
        replaces = a.start < a.end and b.start < b.end
        for version, (start, end) in ((self.old, a), (self.new, b)):
            if start < end:
                at = start if at_start else end
                left, right = version.token(at - 1), version.token(at)
                hyphenated = version.ends[at - 1] == version.starts[at] and (
                    (left in _HYPHENS and right.isalpha()) or (right in _HYPHENS and left.isalpha())
                )
                spelled = [word.lower() in NUMBER_WORDS for word in (left, right)]
                if (
                    all(spelled)
                    or _is_within_figure(version, at)
                    or (hyphenated and (replaces or any(spelled)))
                ):
                    return True
        return False

    def take_unspaced_words(self, matches: list[TokenMatch]) -> list[TokenMatch]:
        """A change takes all of 損害 or 30日, and not just the character that differs."""
        is_widened = False
        for index in range(len(matches) - 1):
            before, after = matches[index : index + 2]
            while before.length and self._parts_word(before, before.length):
                before = _resized(before, 0, -1)
            while after.length and self._parts_word(after, 0):
                after = _resized(after, -1, 0)
            is_widened |= [before, after] != matches[index : index + 2]
            matches[index : index + 2] = before, after
        return self.close_brackets(matches) if is_widened else matches

    def _parts_word(self, match: TokenMatch, offset: int) -> bool:
        return _is_within_unspaced_word(self.old, match.old + offset) or _is_within_unspaced_word(
            self.new, match.new + offset
        )

    def close_brackets(self, matches: list[TokenMatch]) -> list[TokenMatch]:
        """A replacement that opens a bracket on both sides takes the closing one too."""
        for index in range(len(matches) - 1):
            after = matches[index + 1]
            sides = zip((self.old, self.new), _between(matches[index], after), strict=True)
            if all(_leaves_bracket_open(*side) for side in sides):
                tokens = (self.old.token(after.old + n) for n in range(min(after.length, 2)))
                following = list(map(narrowed, tokens))
                if following[:1] == [")"] or following == ["%", ")"]:
                    matches[index + 1] = _resized(after, -following.index(")") - 1, 0)
        return matches

    def slide(self, matches: list[TokenMatch]) -> list[TokenMatch]:
        """Of the places where a plain insertion or deletion could stand, take one after a stop."""
        for index, (_, after) in enumerate(pairwise(matches.copy())):
            before = matches[index]
            a, b = _between(before, after)
            if (a.start == a.end) == (b.start == b.end):
                continue
            version, (start, end) = (self.new, b) if a.start == a.end else (self.old, a)
            ids, shifts = version.ids, [0]
            for back in range(1, min(before.length, LONGEST_SLIDE) + 1):
                if ids[start - back] != ids[end - back]:
                    break
                shifts.append(-back)
            for on in range(min(after.length, LONGEST_SLIDE)):
                if ids[start + on] != ids[end + on]:
                    break
                shifts.append(on + 1)
            _, shift = max((_edge(version, start + s) + _edge(version, end + s), s) for s in shifts)
            matches[index] = _resized(before, 0, shift)
            matches[index + 1] = _resized(after, -shift, 0)
        return matches


def _between(before: TokenMatch, after: TokenMatch) -> tuple[Extent, Extent]:
    return (
        Extent(before.old + before.length, after.old),
        Extent(before.new + before.length, after.new),
    )


def _resized(match: TokenMatch, earlier: int, later: int) -> TokenMatch:
    return TokenMatch(match.old - earlier, match.new - earlier, match.length + earlier + later)


def _size(version: Version, tokens: Extent) -> float:
    if tokens.start == tokens.end:
        return 0
    start = version.starts[tokens.start]
    wide = version.text[start] >= _FIRST_IDEOGRAPH
    return (version.ends[tokens.end - 1] - start) * (_weight(_FIRST_IDEOGRAPH) if wide else 1)


def _weight(word: str) -> float:
    if word[0] >= _FIRST_IDEOGRAPH:
        return 2.0 * len(word)
    return len(word) / 2 if len(word) <= SLIGHT_WORD and word.isalpha() else len(word)


def _is_within_figure(version: Version, position: int) -> bool:
    offset = version.starts[position]
    if not position or version.ends[position - 1] < offset:
        return False
    near = _FIGURE.finditer(version.text, max(offset - _FIGURE_REACH, 0), offset + _FIGURE_REACH)
    return any(figure.start() < offset < figure.end() for figure in near)


def _is_unspaced(version: Version, position: int) -> bool:
    """Whether the token touches the one before it, and either is Chinese or Japanese."""
    if not 0 < position < len(version.ids):
        return False
    offset = version.starts[position]
    touches = version.ends[position - 1] == offset
    return touches and any(map(_IDEOGRAPH.match, version.text[offset - 1 : offset + 1]))


def _is_within_unspaced_word(version: Version, position: int) -> bool:
    if not _is_unspaced(version, position):
        return False
    from stetline.tokens.word_breaks import is_within_word

    return is_within_word(version.text, version.starts[position])


def _is_between_halves(version: Version, tokens: Extent) -> bool:
    """Whether one sum in Han numerals and in figures runs through them, as through “万円（￥”."""
    first, last = version.starts[tokens.start], version.ends[tokens.end - 1]
    start = max(first - _FIGURE_REACH, 0)
    text = version.text[start : last + _FIGURE_REACH]
    if "(" not in narrowed(version.text[first:last]) or not _IDEOGRAPH.search(text):
        return False
    return any(
        each.words and each.figures and each.start < first - start and last - start < each.end
        for language in LANGUAGES.values()
        if not language.has_spaces
        for each in quantities_of(text, language)
    )


def _is_number(token: str) -> bool:
    return token[0].isdigit() or token.lower() in NUMBER_WORDS


def _leaves_bracket_open(version: Version, tokens: Extent) -> bool:
    if tokens.start == tokens.end:
        return False
    text = narrowed(version.text[version.starts[tokens.start] : version.ends[tokens.end - 1]])
    return text.count("(") > text.count(")")


def _edge(version: Version, position: int) -> int:
    """How good a place it is, just before this token, for a change to start or end."""
    if position == 0:
        return _BREAKS[PARAGRAPH_MARK]
    spaced = position == len(version.ids) or version.ends[position - 1] < version.starts[position]
    spaced = spaced or (
        _is_unspaced(version, position) and not _is_within_unspaced_word(version, position)
    )
    return _BREAKS.get(version.token(position - 1), 0) + spaced

"""Lists with their lead-ins, and the mark and conjunction that end each item."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.lists.markers import (
    MarkerInText,
    MarkerUse,
    marker_for,
    markers_in,
    values_of_marker,
)
from stetline.document.model import OBJECT
from stetline.numbering.grammar import is_bullet
from stetline.numbering.series import Rank, is_next_marker
from stetline.sentences.split_document import SplitDocument, TextRange

_ENDING = re.compile(
    r"""(?P<mark> [;,.:] )? [”"’\]]{0,2} \s* \[?
        (?: \b (?P<word> and\s?/\s?or | and | n?or | but | plus | less | minus | then ) [,;:]? )?
        \]? $""",
    re.VERBOSE | re.IGNORECASE,
)
_ENDING_REACH = 24
_OPENER_REACH = 5000  # characters
_PAGE_NUMBER = re.compile(r"\W*(?:page\s*)?(?:\d{1,3}|[ivx]{1,4})?\W*", re.IGNORECASE)
_LAST_WORDS = re.compile(r"(?<!\S)\S+(?:\s+\S+){0,3}$")
_PAGE_AFTER = re.compile(r"(?:[.;:]|[;,] (?:and|or))(\s+-?\s?\d{1,3}\s?-?)$")
_JOINTS = ("and", "or", "and/or", "nor", "but", "plus", "less", "minus")
_JOINT = re.compile(rf"(?:[,;]|\b(?:{'|'.join(_JOINTS)}))\s+$", re.IGNORECASE)
_FIRST = ("a", "i", "1")
_MAY_RUN_IN = re.compile(r"\)(?:(?<=[\s(][aAiI1]\))|(?<=[a-z:] \(b\))|(?<=[a-z:] \(ii\)))")


class ListItem(NamedTuple):
    marker: str
    at: TextRange  # its words; those of its last paragraph, if it has several
    mark: str  # ";", or empty
    conjunction: str  # "and", or empty
    is_simple: bool  # one paragraph, with no list under it

    @property
    def last_words(self) -> TextRange:
        return last_words(self.at)


class ItemList(NamedTuple):
    lead_in: TextRange  # the sentence that opens it, as far as the first item
    items: list[ListItem]
    is_run_in: bool
    ends_sentence: bool = False  # a new clause follows, and no tail or item of an outer list


class SkippedMarker(NamedTuple):
    """A break in the count of a run-in list."""

    at: TextRange
    neighbour: TextRange  # the marker before it; for the first, the one after it
    style: str
    expected: int


class ContractLists(NamedTuple):
    whole: list[ItemList]  # those that count from their first item to their last with no break
    skips: list[SkippedMarker]


def find_lists(split: SplitDocument, clauses: ClauseIndex) -> ContractLists:
    filled = [place for place in clauses.places if not _is_blank(place)]
    found = ContractLists(list(_set_out(split, filled)), [])
    for place in filled:
        if _MAY_RUN_IN.search(place.paragraph.text, place.text_start):
            _add_run_in(split, place, found)
    return found


def last_words(at: TextRange) -> TextRange:
    """The end of a passage, to point at."""
    words = _LAST_WORDS.search(at.paragraph.text, max(at.start, at.end - 60), at.end)
    return at._replace(start=words.start()) if words else at


def _is_blank(place: OutlinePlace) -> bool:
    text = place.paragraph.text
    return not place.number and len(text) < 20 and _PAGE_NUMBER.fullmatch(text) is not None


def _item(marker: str, at: TextRange, is_simple: bool) -> ListItem:
    text = at.paragraph.text
    end = at.start + len(text[at.start : at.end].rstrip(f" \t\n\xa0{OBJECT}"))
    if page := _PAGE_AFTER.search(text, max(end - _ENDING_REACH, at.start), end):
        end = page.start(1)
    start = end - len(text[at.start : end].lstrip())
    ending = _ENDING.search(text, max(end - _ENDING_REACH, start), end)
    assert ending is not None  # It matches nothing at the end.
    word = "".join((ending["word"] or "").lower().split())
    words = TextRange(at.paragraph, start, end)
    return ListItem(marker, words, ending["mark"] or "", word, is_simple)


def _set_out(split: SplitDocument, filled: Sequence[OutlinePlace]) -> Iterator[ItemList]:
    siblings: dict[object, list[int]] = {}
    for at, place in enumerate(filled):
        if place.number and place.series.rank in (Rank.ITEM, Rank.CLAUSE) and place.parent:
            siblings.setdefault((place.parent, place.series), []).append(at)
    for positions in siblings.values():
        first, last = filled[positions[0]], filled[positions[-1]]
        numbers = [filled[at].number for at in positions]
        opener = filled[positions[0] - 1]
        if len(positions) < 2 or opener is not first.parent or not _counts_from_first(numbers):
            continue
        end = positions[-1] + 1
        while end < len(filled) and last in filled[end].ancestors():
            end += 1
        following = filled[end] if end < len(filled) else None
        sentences = split.sentences(opener.paragraph)
        if not sentences or _goes_on(last, filled[end : end + 2]):
            continue
        items = []
        for start, stop in pairwise([*positions, end]):
            final = filled[stop - 1]
            words = TextRange(final.paragraph, final.text_start, len(final.paragraph.text))
            items.append(_item(filled[start].number, words, stop - start == 1))
        start, stop = sentences[-1]
        lead_in = TextRange(opener.paragraph, max(start, min(opener.text_start, stop)), stop)
        yield ItemList(lead_in, items, False, _starts_afresh(following, opener))


def _starts_afresh(following: OutlinePlace | None, opener: OutlinePlace) -> bool:
    if following is None:
        return True
    if not following.number or _opens_in_lower_case(following):
        return False
    is_outer_item = following.parent is opener.parent and _opens_in_lower_case(opener)
    return not following.is_item and not is_outer_item


def _opens_in_lower_case(place: OutlinePlace) -> bool:
    return place.paragraph.text[place.text_start :].lstrip()[:1].islower()


def _counts_from_first(numbers: Sequence[str]) -> bool:
    if is_bullet(numbers[0]):
        return True
    first = numbers[0].strip("().").rpartition(".")[2].lower()
    return first in _FIRST and all(is_next_marker(*pair) for pair in pairwise(numbers))


def _goes_on(last: OutlinePlace, following: Sequence[OutlinePlace]) -> bool:
    """Whether a further item is run in, or stands after a page break."""
    own = values_of_marker(last.number.strip("()."))
    if any(is_next_marker(last.number, each.number) for each in following if each.is_item):
        outer = (each.number for each in last.ancestors() if each.is_item)
        if not any(is_next_marker(number, each.number) for number in outer for each in following):
            return True
    places = [last, *(each for each in following[:1] if not each.number)]
    return any(
        own.get(style) == value - 1
        for place in places
        for marker in markers_in(place.paragraph.text, place.text_start)
        if marker.use is MarkerUse.HEADS
        for style, value in values_of_marker(marker.name).items()
    )


def _add_run_in(split: SplitDocument, place: OutlinePlace, found: ContractLists) -> None:
    paragraph = place.paragraph
    every = markers_in(paragraph.text, place.text_start)
    markers = [each for each in every if paragraph.text[each.end - 1] == ")"][::-1]
    for start, end in split.sentences(paragraph):
        own = []
        while markers and markers[-1].start < end:
            own.append(markers.pop())
        if len(own) > 1:
            _add_sentence(TextRange(paragraph, max(start, place.text_start), end), own, found)


def _add_sentence(sentence: TextRange, markers: list[MarkerInText], found: ContractLists) -> None:
    """Lists nest, so each style has its own count."""
    paragraph = sentence.paragraph
    chains: list[list[MarkerInText]] = []
    open_chains: dict[str, tuple[int, list[MarkerInText]]] = {}
    is_clear = True
    for at, marker in enumerate(markers):
        values = values_of_marker(marker.name)
        reached = {style: open_chains[style][0] for style in values if style in open_chains}
        style = next((each for each, count in reached.items() if values[each] == count + 1), "")
        if marker.use is MarkerUse.CITES or (marker.use is MarkerUse.EITHER and not style):
            continue
        is_clear = is_clear and marker.use is MarkerUse.HEADS
        if not style and (style := _broken_style(values, reached, markers[at + 1 : at + 12])):
            previous = open_chains[style][1][-1]
            here, before = (TextRange(paragraph, e.start, e.end) for e in (marker, previous))
            is_first = reached[style] == 1
            is_bare = not is_first and not any(
                _JOINT.search(paragraph.text, e.start - 24, e.start) for e in open_chains[style][1]
            )
            if _are_joined(before, here, is_first=is_first) or (is_bare and is_clear):
                found.skips.append(SkippedMarker(here, before, style, reached[style] + 1))
            del open_chains[style]
            is_clear = False
        elif style:
            open_chains[style] = values[style], open_chains[style][1]
            open_chains[style][1].append(marker)
        elif style := next((each for each, value in values.items() if value == 1), ""):
            chains.append([marker])
            open_chains[style] = 1, chains[-1]
        else:
            found.skips.extend(_late_start(sentence, markers) if at == 0 and is_clear else ())
            is_clear = False
    if is_clear and len(chains) == 1 and len(chain := chains[0]) > 1:
        ends = [*(each.start for each in chain[1:]), sentence.end]
        items = [
            _item(f"({each.name})", TextRange(paragraph, each.end, end), True)
            for each, end in zip(chain, ends, strict=True)
        ]
        lead_in = sentence._replace(end=max(chain[0].start, sentence.start))
        found.whole.append(ItemList(lead_in, items, True))


def _late_start(sentence: TextRange, markers: list[MarkerInText]) -> Iterator[SkippedMarker]:
    """“(b) the hours and (c) the results”, where the paragraph has no (a)."""
    first, second = (TextRange(sentence.paragraph, each.start, each.end) for each in markers[:2])
    text, then = sentence.paragraph.text, values_of_marker(markers[1].name)
    if markers[1].use is not MarkerUse.HEADS or not _are_joined(first, second, is_first=True):
        return
    if first.start - sentence.start < 4 or _JOINT.search(text, sentence.start, first.start):
        return  # It goes on with a list.
    for style, value in values_of_marker(markers[0].name).items():
        if value == 2 and then.get(style) in (2, 3):
            opener = re.compile(rf"\b{marker_for(1, style)}\s?\)|\({marker_for(1, style)}\b")
            if not opener.search(text, max(first.start - _OPENER_REACH, 0), first.start):
                yield SkippedMarker(first, second, style, 1)


def _are_joined(previous: TextRange, marker: TextRange, *, is_first: bool) -> bool:
    """Whether both head items, as neither does in “as in (c) or (d)” or “(a) to (c)”."""
    text = marker.paragraph.text
    words = text[previous.end : marker.start].strip(" ,;").split()
    return (
        bool(words)
        and words[0] not in _JOINTS
        and all(
            _JOINT.search(text, max(each.start - 24, 0), each.start)
            for each in ([marker] if is_first else [previous, marker])
        )
    )


def _broken_style(
    values: dict[str, int], reached: dict[str, int], later: Sequence[MarkerInText]
) -> str:
    """The style in which a marker skips a count, repeats the last or goes back."""
    for style, count in reached.items():
        counts = (
            values_of_marker(e.name).get(style) for e in later if e.use is not MarkerUse.CITES
        )
        then = next(filter(None, counts), None)
        is_skip = values[style] - count in (2, 3)
        if is_skip and (1 not in values.values() or then == values[style] + 1):
            return style
        if values[style] == count and (count > 1 or then == 3 or (not later and style != "1")):
            return style
        if 1 < values[style] < count and then in (None, count + 2):
            return style
    return ""

"""Where the citations of a contract lead, in a language that has a file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, pairwise, takewhile

from stetline.contract.clauses.index import MOST_RIVALS, ClauseIndex, name_of
from stetline.contract.clauses.outline import CONTENTS, Outline, OutlinePlace
from stetline.contract.languages.citations import ClausePath, paths_in
from stetline.contract.languages.clause_parts import ClauseParts
from stetline.contract.references.citations import Destination
from stetline.contract.references.cross_references import Reference
from stetline.document.model import Document
from stetline.numbering.labels import LabelledNumber, recounted
from stetline.numbering.languages import LANGUAGES
from stetline.numbering.series import LABELLED_CLAUSE, Rank, counts_of, item_marker
from stetline.sentences.split_document import TextRange

FARTHEST_SLIP = 20  # clauses past the last; a higher number with no source is a statute's
HIGHEST_SLIP = 99  # a clause number, where the contract cites no statute at all
NEAR = 5  # the same, for a number that is also cited as a statute's, or without its clause
LONGEST_PLAIN_WORD = 8  # letters: “Vertrag” and “Contrato” alone name no contract
LONGEST_SENTENCE = 2000  # characters
TITLE_LINES = 3
LONGEST_TITLE = 80  # characters


def references_of(document: Document, outline: Outline, clauses: ClauseIndex) -> list[Reference]:
    places = (outline[paragraph] for paragraph in document.paragraphs)
    lines = (" ".join(place.paragraph.text.split()) for place in clauses.places)
    title = next(filter(None, lines), "")
    if len(first := title.partition(" ")[0]) > LONGEST_PLAIN_WORD:
        title = first  # “Mietvertrag über Gewerberäume” is cited as “des Mietvertrags”.
    title = title if len(title) > LONGEST_PLAIN_WORD else ""
    cited = [
        (place, path)
        for place in places
        if place.clause != CONTENTS
        for path in paths_in(place.paragraph.text, place.text_start, outline.language, title)
    ]
    resolver = _PathResolver(outline, clauses, [path for _, path in cited])
    return list(resolver.references(cited))


def recited(reference: Reference, place: OutlinePlace) -> str:
    """A citation in its own words, once what it leads to stands at `place`; empty if unsure."""
    assert reference.target is not None
    written = reference.number
    readings = (next(paths_in(written, 0, each), None) for each in LANGUAGES.values())
    path = max(filter(None, readings), key=lambda each: each.end - each.start, default=None)
    was, now = _counts(reference.target), _counts(place)
    if path is None or len(was) != len(now):
        return ""
    numbers = [path.clause, *path.parts]
    changes = [
        (number, old, new)
        for number, old, new in zip(numbers, was, now, strict=False)
        if old != new
    ]
    for number, old, new in sorted(changes, key=lambda each: -each[0].start if each[0] else 0):
        if number is not None and number.value != old:
            return ""
        if number is not None:
            written = (
                written[: number.start] + recounted(written, number, new) + written[number.end :]
            )
    return written


def _counts(place: OutlinePlace) -> list[int]:
    """Of its clause, and then of each item down to it."""
    counts = []
    for each in (place, *place.ancestors()):
        if each.is_item:
            counts.append(_value(each))
        elif each.number:
            return [*counts_of(each.number), *reversed(counts)]
    return []


def _value(item: OutlinePlace) -> int:
    marker = item_marker(item.number)
    return marker.value if marker else 0


class _PathResolver:
    def __init__(self, outline: Outline, clauses: ClauseIndex, paths: list[ClausePath]) -> None:
        self.language, self.clauses = outline.language, clauses
        self.parts = cache(lambda holder: ClauseParts(clauses.extent(holder)))
        self.by_number: dict[tuple[str, str], list[OutlinePlace]] = defaultdict(list)
        for place in clauses.places:
            if place.series == LABELLED_CLAUSE or place.series.rank is Rank.CLAUSE:
                label, name = name_of(place.number)
                self.by_number["" if "." in name else label, name].append(place)
        articles = (place for place in clauses.places if place.series == LABELLED_CLAUSE)
        self.previous = {later: earlier for earlier, later in pairwise(articles)}
        self.labels = {label for label, name in self.by_number if "." not in name}
        self.last = max((_top(name) for _, name in self.by_number), default=0)
        outside = (each.clause for each in paths if each.destination is Destination.ELSEWHERE)
        self.outside = {(each.label, each.name) for each in outside if each}

    @cached_property
    def is_amendment(self) -> bool:
        texts = (place.paragraph.text.strip() for place in self.clauses.places)
        titles = islice(filter(None, texts), TITLE_LINES)
        short = (text for text in titles if len(text) <= LONGEST_TITLE and text[-1] not in ".。")
        return any(any(self.language.find("amendment", text)) for text in short)

    def references(self, cited: list[tuple[OutlinePlace, ClausePath]]) -> Iterator[Reference]:
        latest = None  # the paragraph that last named a clause, which a bare “Abs. 2” may mean
        for origin, path in cited:
            is_here = path.destination is Destination.HERE
            if path.paragraphs_back:
                yield from self._if_too_early(origin, path)
                continue
            if path.clause:
                latest = origin
                rivals, must_exist = self._rivals(origin, path.clause, path.destination)
            elif (is_here or latest is not origin) and (own := self._own_clause(origin, path)):
                rivals, must_exist = [own], True
            else:
                continue
            targets = (self._within(clause, path.parts) for clause in rivals)
            at = TextRange(origin.paragraph, path.start, path.end)
            yield Reference(
                at,
                "",
                " ".join((path.shared_label + at.paragraph.text[at.start : at.end]).split()),
                citation=at,
                target=next(filter(None, targets), None),
                is_external=not rivals and not must_exist,
                says_internal=is_here,
                clause=rivals[0] if rivals else None,
            )

    def _if_too_early(self, origin: OutlinePlace, path: ClausePath) -> Iterator[Reference]:
        """“前項” in a clause's first paragraph. Any sentence before it may be what is meant."""
        if (own := origin.article) is None or self.is_amendment:
            return
        at = TextRange(origin.paragraph, path.start, path.end)
        first = self.clauses.extent(own)[: 2 * path.paragraphs_back + 2]
        if origin in first and path.start < LONGEST_SENTENCE:
            above = first[: first.index(origin)]
            texts = (each.paragraph.text[each.text_start :] for each in above)
            ends = sum(
                map(_sentence_ends, (*texts, at.paragraph.text[origin.text_start : at.start]))
            )
            if max(ends, sum(each.is_item for each in above)) < path.paragraphs_back:
                words = origin.paragraph.text[path.start : path.end]
                yield Reference(
                    at, "", words, at, None, is_external=False, says_internal=True, clause=own
                )

    def _own_clause(self, origin: OutlinePlace, path: ClausePath) -> OutlinePlace | None:
        """The clause of a paragraph that is cited without one."""
        own, first = origin.article, path.parts[0]
        is_elsewhere = path.destination is Destination.ELSEWHERE or self.is_amendment
        if own is None or is_elsewhere:
            return None
        if path.destination is Destination.HERE:
            return self.previous.get(own) if path.is_previous else own
        if first.key != "paragraph":
            return None
        count = len(self.parts(own).paragraphs)  # A bare “n.º 250” is a house's.
        return own if count and first.value and first.value <= count + NEAR else None

    def _rivals(
        self, origin: OutlinePlace, cited: LabelledNumber, destination: Destination
    ) -> tuple[list[OutlinePlace], bool]:
        """The clauses of that number, likeliest first, and whether it is a fault if none is."""
        is_here, is_decimal = destination is Destination.HERE, "." in cited.name
        if destination is Destination.ELSEWHERE or (self.is_amendment and not is_here):
            return [], False
        is_point = cited.key == "point" or cited.label in self.language.table("point")
        label = cited.label if cited.label in self.labels and not is_decimal else ""
        if cited.label not in self.labels and not (is_here or is_point):
            return [], False  # “art. 475” in a contract of cláusulas

        def unlikelihood(place: OutlinePlace) -> tuple[int, ...]:
            home = place.attachment
            is_apart = home is not origin.attachment
            return is_apart, is_apart and home is not None, -len(self.clauses.extent(place))

        rivals = sorted(self._named(label, cited.name), key=unlikelihood)
        past = _top(cited.name) - self.last
        reach = NEAR if (cited.label, cited.name) in self.outside else FARTHEST_SLIP
        if not self.outside:  # It cites no statute, so “第30条” is a slip for “第3条”.
            reach = max(reach, HIGHEST_SLIP - self.last)
        has_such = label in self.labels or (is_decimal and bool(self.labels))
        is_near = is_here or (cited.name[0].isdecimal() and past <= reach)
        return rivals, has_such and is_near and cited.name not in self.clauses.stray_numbers

    def _named(self, label: str, name: str) -> list[OutlinePlace]:
        if places := self.by_number.get((label, name)):
            return places[:MOST_RIVALS]
        above, _, last = name.rpartition(".")  # “第2.1条” for paragraph 1 of 第2条
        holders = [p for each in self.labels for p in self.by_number.get((each, above), [])[:1]]
        inner = (self.parts(holder).paragraphs.get(last) for holder in holders)
        # Clause 7 exists if 7.1 does, even where its heading was not recognised.
        return [*filter(None, inner), *self.by_number.get(("", f"{name}.1"), [])[:1]]

    def _within(self, clause: OutlinePlace, parts: Sequence[LabelledNumber]) -> OutlinePlace | None:
        holder = clause
        for part in takewhile(lambda part: part.key != "sentence", parts):
            held = self.parts(holder)
            is_paragraph = part.key == "paragraph" and holder is clause
            found = (held.paragraphs if is_paragraph else held.numbered).get(part.name)
            if not found and not held.may_hold(part):
                return None
            holder = found or holder
        return holder


def _sentence_ends(text: str) -> int:
    return len(re.findall(r"[。；;：:\n]|\.(?!\S)", text))


def _top(name: str) -> int:
    figures = re.match(r"\d{1,6}", name)
    return int(figures[0]) if figures else 0

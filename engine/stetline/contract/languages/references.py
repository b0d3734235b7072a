"""Where the citations of a contract lead, in a language that has a file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from stetline.contract.clauses.index import MOST_RIVALS, ClauseIndex, name_of
from stetline.contract.clauses.outline import CONTENTS, Outline, OutlinePlace
from stetline.contract.languages.citations import ClausePath, paths_in
from stetline.contract.references.citations import Destination
from stetline.contract.references.cross_references import Reference
from stetline.document.model import Document
from stetline.numbering.labels import LabelledNumber, labelled, recounted
from stetline.numbering.languages import LANGUAGES, narrowed
from stetline.numbering.series import LABELLED_CLAUSE, Rank, counts_of, item_marker
from stetline.sentences.split_document import TextRange

FARTHEST_SLIP = 20  # clauses past the last; a higher number with no source is a statute's
TITLE_LINES = 3
LONGEST_TITLE = 80  # characters
_PARAGRAPH_SHAPES = ("§", "1.", "①", "1")  # the first that a clause has numbers its paragraphs


def references_of(document: Document, outline: Outline, clauses: ClauseIndex) -> list[Reference]:
    places = (outline[paragraph] for paragraph in document.paragraphs)
    cited = [
        (place, path)
        for place in places
        if place.clause != CONTENTS
        for path in paths_in(place.paragraph.text, place.text_start, outline.language)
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
        self.by_number: dict[tuple[str, str], list[OutlinePlace]] = defaultdict(list)
        self.previous: dict[OutlinePlace, OutlinePlace | None] = {}
        last = None
        for place in clauses.places:
            if place.series == LABELLED_CLAUSE or place.series.rank is Rank.CLAUSE:
                label, name = name_of(place.number)
                self.by_number["" if "." in name else label, name].append(place)
            if place.series == LABELLED_CLAUSE:
                self.previous[place], last = last, place
        self.labels = {label for label, name in self.by_number if "." not in name}
        tops = (re.match(r"\d{1,6}", name) for _, name in self.by_number)
        self.last = max((int(top[0]) for top in tops if top), default=0)
        outside = (each.clause for each in paths if each.destination is Destination.ELSEWHERE)
        self.outside = {(each.label, each.name) for each in outside if each}
        self._items: dict[OutlinePlace, dict[str, list[OutlinePlace]]] = {}

    @cached_property
    def is_amendment(self) -> bool:
        texts = (place.paragraph.text.strip() for place in self.clauses.places)
        titles = (text for text in islice(filter(None, texts), TITLE_LINES))
        short = (text for text in titles if len(text) <= LONGEST_TITLE and text[-1] not in ".。")
        return any(any(self.language.find("amendment", text)) for text in short)

    def references(self, cited: list[tuple[OutlinePlace, ClausePath]]) -> Iterator[Reference]:
        latest = None  # the paragraph that last named a clause, which a bare “Abs. 2” may mean
        for origin, path in cited:
            is_here = path.destination is Destination.HERE
            if path.clause:
                latest = origin
                rivals, must_exist = self._rivals(origin, path.clause, path.destination)
            elif is_here or (path.destination is Destination.UNSAID and latest is not origin):
                own = origin.article
                own = self.previous.get(own) if own and path.is_previous else own
                if not own or path.parts[0].key != "paragraph" or self.is_amendment:
                    continue
                rivals, must_exist = [own], True
            else:
                continue
            targets = (self._within(clause, path.parts) for clause in rivals)
            target = next(filter(None, targets), None)
            if (
                not path.clause
                and not is_here
                and not target
                and not self._is_near(rivals[0], path)
            ):
                continue
            text = origin.paragraph.text
            at = TextRange(origin.paragraph, path.start, path.end)
            yield Reference(
                at,
                "",
                " ".join(text[path.start : path.end].split()),
                citation=at,
                target=target,
                is_external=not rivals and not must_exist,
                says_internal=is_here,
                clause=rivals[0] if rivals else None,
            )

    def _is_near(self, clause: OutlinePlace, path: ClausePath) -> bool:
        """A bare “n.º 250” is a house's, and a bare “第3項” needs numbered paragraphs to miss."""
        highest = max(map(_value, self._paragraphs(clause)), default=0)
        return 0 < highest >= (path.parts[0].value or 99) - 3

    def _rivals(
        self, origin: OutlinePlace, cited: LabelledNumber, destination: Destination
    ) -> tuple[list[OutlinePlace], bool]:
        """The clauses of that number, likeliest first, and whether it is a fault if none is."""
        is_here, is_decimal = destination is Destination.HERE, "." in cited.name
        if destination is Destination.ELSEWHERE or (self.is_amendment and not is_here):
            return [], False
        is_point = cited.key == "point" or cited.label in self.language.table("point")
        label = cited.label if cited.label in self.labels and not is_decimal else ""
        if not label and not (is_here or is_point):
            return [], False  # “art. 475” in a contract of cláusulas
        rivals = self.by_number.get((label, cited.name), [])[:MOST_RIVALS]
        homes = origin.attachment, None
        rivals = sorted(
            rivals,
            key=lambda each: (
                each.attachment not in homes,
                each.attachment is not homes[0],
                -len(self.clauses.extent(each)),
            ),
        )
        if is_decimal and not rivals:  # “第2.1条” for paragraph 1 of 第2条
            above, _, last = cited.name.rpartition(".")
            holders = (
                p
                for each in ("", *self.labels)
                for p in self.by_number.get((each, above), [])[:MOST_RIVALS]
            )
            rivals = [p for holder in holders for p in self._numbered(holder).get(last, [])[:1]]
        if not rivals and (below := self.by_number.get(("", f"{cited.name}.1"))):
            rivals = below[:1]
        top = re.match(r"\d+", cited.name)
        is_far = not top or int(top[0]) > self.last + FARTHEST_SLIP
        is_doubtful = is_far or (cited.label, cited.name) in self.outside
        has_such = label in self.labels or (is_decimal and bool(self.labels))
        is_lost = cited.name in self.clauses.stray_numbers
        return rivals, has_such and not is_lost and (is_here or not is_doubtful)

    def _within(self, clause: OutlinePlace, parts: Sequence[LabelledNumber]) -> OutlinePlace | None:
        holder = clause
        for part in parts:
            if part.key == "sentence":
                break
            found = self._paragraph(holder, part) if part.key == "paragraph" else None
            if part.key == "item" or (holder is not clause and not found):
                found = next(iter(self._numbered(holder).get(part.name, ())), None)
            if not found and not self._may_hold(holder, part):
                return None
            holder = found or holder
        return holder

    def _paragraph(self, clause: OutlinePlace, part: LabelledNumber) -> OutlinePlace | None:
        return next(
            (each for each in self._paragraphs(clause) if _value(each) == part.value), None
        ) or next(
            (each for each in self._numbered(clause).get(part.name, ()) if not each.is_item), None
        )

    def _paragraphs(self, clause: OutlinePlace) -> list[OutlinePlace]:
        """Those with numbers. Japanese has “1” for a paragraph, and “(1)” for an item of it."""
        items = [
            place for each in self._numbered(clause).values() for place in each if place.is_item
        ]
        outer = (
            [
                p
                for p in items
                if next(a for a in p.ancestors() if a.is_item or a is clause or not a.parent)
                is clause
            ]
            if items
            else []
        )
        shapes = {place.series.shape for place in outer}
        shape = next((each for each in _PARAGRAPH_SHAPES if each in shapes), None)
        return [place for place in outer if shape in (place.series.shape, None)]

    def _numbered(self, holder: OutlinePlace) -> dict[str, list[OutlinePlace]]:
        """What stands under a place, by the last part of its number."""
        if holder not in self._items:
            items = self._items[holder] = defaultdict[str, list[OutlinePlace]](list)
            for place in self.clauses.extent(holder)[1:]:
                if place.number:
                    core = narrowed(place.number).strip("().、 ").rpartition(".")[2]
                    counts = counts_of(core) if core.isupper() else ()
                    items[str(_value(place) or (counts[0] if counts else core.upper()))].append(
                        place
                    )
        return self._items[holder]

    def _may_hold(self, holder: OutlinePlace, part: LabelledNumber) -> bool:
        """Whether the part may be there without a number of its own, or run in."""
        extent = self.clauses.extent(holder)
        texts = [narrowed(each.paragraph.text[each.text_start :]) for each in extent]
        if part.key == "item":
            has_items = any(each.is_item for each in extent[1:])
            return not has_items or any(_is_run_in(text, part) for text in texts)
        if part.value is None or part.value == 1 or any(_is_run_in(text, part) for text in texts):
            return True
        if any(each.series.shape in ("§", "1.") for each in self._paragraphs(holder)):
            return False
        unnumbered = (
            t for t, each in zip(texts, extent, strict=True) if each is holder or not each.number
        )
        lines = sum(
            1
            for text in unnumbered
            for line in text.splitlines()
            if line.strip()[-1:] in tuple(".。:")
        )
        return part.value <= lines


def _is_run_in(text: str, part: LabelledNumber) -> bool:
    name = re.escape(part.name)
    figures = (
        rf"(?:^|[\n\v。;:.]\s?)\s*(?:\(?{name}[).、]|{name}\s)|\s\({name}\)\s|(?<!\w){name}\)\s"
    )
    if re.search(figures, text, re.IGNORECASE):
        return True
    markers = re.findall(r"\([一二三四五六七八九十]{1,3}\)|[①-⑳]", text)
    lines = (labelled(match) for match in re.findall(r"[\n\v]\s*(§ ?\w+|\w+ \w+)", text))
    counts = [marker.value for marker in map(item_marker, markers) if marker]
    return part.value in [*counts, *(each.value for each in lines if each)]

"""Our answers to their changes, as a review stores them.

An answer is kept by the letters that its change covers, not by the change's number or wording. So
it finds its change again under other options, or when a later release cuts the changes differently.
In another save of either file the letters lie elsewhere, and it goes by its change's fingerprint.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from stetline.comparison.result import Diff
from stetline.document.model import OBJECT, Document, Paragraph, paragraphs_in
from stetline.negotiation.answers import UNMARKED, Answer, Decision
from stetline.review.sites import Site, Sites
from stetline.storage.change_fingerprints import change_fingerprints
from stetline.storage.records import Record

# For each place, as `_Places` names it, the starts and ends of the letters covered there.
Cover = dict[str, list[list[int]]]


class AnswerEntries:
    """Turns the answers to one comparison's changes into entries, and entries into answers."""

    def __init__(self, diff: Diff) -> None:
        places, sites = _Places(diff), Sites(diff)
        self._sites, self._places, self._changes = sites.all, places, diff.changes
        self._fingerprints = change_fingerprints(sites)
        self._change_of = {name: change for change, name in enumerate(self._fingerprints)}
        self._covers = [
            # A change of layout covers no letters.
            places.cover(site, looks=change.kind == "format") or {name: [[0, 1]]}
            for change, site, name in zip(diff.changes, sites.all, self._fingerprints, strict=True)
        ]
        self._changes_at: dict[str, list[int]] = defaultdict(list)
        for change, cover in enumerate(self._covers):
            for place in cover:
                self._changes_at[place].append(change)

    def has_change(self, entry: Record) -> bool:
        """Whether a change has its fingerprint and, for counter-wording, its very length."""
        change = self._change_of.get(entry.get("change", ""))
        return change is not None and entry.get("lengths") in (None, self._lengths(change))

    def placed(self, entry: Record) -> Record:
        """One that covers nothing waits for a change with its fingerprint."""
        if entry["covers"] or not self.has_change(entry):
            return entry
        return entry | {"covers": self._covers[self._change_of[entry["change"]]]}

    def with_answers(self, stored: list[Record], answers: Mapping[int, Answer]) -> list[Record]:
        kept = [each for entry in stored for each in self._left_of(entry, answers)]
        return kept + [self._entry(*each) for each in answers.items() if each[1] != UNMARKED]

    def matched(self, stored: list[Record]) -> tuple[dict[int, Answer], tuple[Answer, ...]]:
        """The answers by change, and those whose decision or wording holds for none.

        A note follows any of its letters, and a comment the first of them. A decision holds only
        for a change that it saw whole, and counter-wording only for just the letters it replaced.
        """
        answers = list(map(_answer, stored))
        touched = [self._touched(entry["covers"]) for entry in stored]
        on: dict[int, list[int]] = defaultdict(list)
        for number, changes in enumerate(touched):
            for change in changes:
                on[change].append(number)
        by_change, applied = {}, set[int]()
        for change, numbers in sorted(on.items()):
            if len(numbers) == 1 and stored[numbers[0]]["covers"] == self._covers[change]:
                by_change[change] = answers[numbers[0]]
                applied.update(numbers)
                continue
            own, unseen = [answers[number] for number in numbers], self._covers[change]
            for number in numbers:
                unseen = _without(unseen, stored[number]["covers"])
            is_seen = not unseen or self._is_unaltered(change, unseen)
            agreed = is_seen and len({each.decision for each in own}) == 1
            decision = own[0].decision if agreed and not _counters(own[0]) else None
            applied.update(
                n for n in numbers if answers[n].decision == decision and not _counters(answers[n])
            )
            answer = Answer(
                decision,
                _joined(each.note for each in own),
                comment=_joined(answers[n].comment for n in numbers if min(touched[n]) == change),
                by_point=bool(decision) and all(each.by_point for each in own),
            )
            if answer != UNMARKED:
                by_change[change] = answer
        return by_change, tuple(each for n, each in enumerate(answers) if n not in applied)

    def _is_unaltered(self, change: int, part: Cover) -> bool:
        """Whether this part of a replacement reads the same in both versions.

        An earlier release may have marked only the letters of a word that differ.
        """
        if self._changes[change].kind != "replace" or self._sites[change].numbered:
            return False
        old, new = self._places.texts(self._sites[change], part)
        return old == new and OBJECT not in old  # any two pictures read the same

    def _entry(self, change: int, answer: Answer) -> Record:
        entry: Record = {name: value for name, value in answer._asdict().items() if value}
        if _counters(answer):  # A fingerprint passes over spaces, but wording replaces them too.
            entry["lengths"] = self._lengths(change)
        return entry | {"covers": self._covers[change], "change": self._fingerprints[change]}

    def _left_of(self, entry: Record, answers: Mapping[int, Answer]) -> Iterator[Record]:
        """What remains of it once these changes have new answers."""
        cover, touched = entry["covers"], self._touched(entry["covers"])
        answered = [change for change in touched if change in answers]
        if not answered:
            yield entry if entry.get("change") else entry | {"change": self._name_of(cover)}
            return
        dropped = {"comment"} if min(touched) in answers else set()
        if _counters(answer := _answer(entry)) and cover != self._covers[answered[0]]:
            # It was written for other letters. It is kept, and never again put on a change.
            dropped |= {"decision", "wording", "lengths", "by_point"}
            yield {"decision": answer.decision, "wording": answer.wording, "covers": {}}
        for change in answered:
            cover = _without(cover, self._covers[change])
        rest = {name: value for name, value in entry.items() if name not in dropped}
        if cover and _answer(rest) != UNMARKED:
            yield rest | {"covers": cover, "change": self._name_of(cover)}

    def _lengths(self, change: int) -> list[int]:
        site = self._sites[change]
        return [sum(at.end - at.start for at in found) for found in (site.old, site.new)]

    def _name_of(self, cover: Cover) -> str:
        """The fingerprint of the change that covers just this, if one does."""
        whole = (change for change in self._touched(cover) if self._covers[change] == cover)
        return next((self._fingerprints[change] for change in whole), "")

    def _touched(self, cover: Cover) -> frozenset[int]:
        near = {change for place in cover for change in self._changes_at.get(place, ())}
        return frozenset(c for c in near if _without(self._covers[c], cover) != self._covers[c])


def _answer(entry: Record) -> Answer:
    answer = Answer(**{name: entry[name] for name in Answer._fields if name in entry})
    return answer._replace(decision=answer.decision and Decision(answer.decision))


def _counters(answer: Answer) -> bool:
    return answer.decision is Decision.COUNTER or bool(answer.wording)


def _joined(texts: Iterator[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))


class _Places:
    """Names a paragraph by its story, its position and its length: "new body 0 17 212"."""

    def __init__(self, diff: Diff) -> None:
        self._names = dict(_named("old", diff.old.document)), dict(_named("new", diff.new.document))

    def cover(self, site: Site, *, looks: bool) -> Cover:
        cover: Cover = {}
        for names, found in zip(self._names, (site.old, site.new), strict=True):
            for paragraph, start, end in found:
                cover.setdefault(names[paragraph] + " looks" * looks, []).append([start, end])
        for old, new in site.numbered:
            cover[f"{self._names[0][old]} {self._names[1][new]} number"] = [[0, 1]]
        return cover

    def texts(self, site: Site, part: Cover) -> Iterator[str]:
        """What this part of a change says in each version. A paragraph's mark is a line end."""
        for names, found in zip(self._names, (site.old, site.new), strict=True):
            paragraphs = dict.fromkeys(at.paragraph for at in found)
            yield "".join(f"{p.text}\n"[a:b] for p in paragraphs for a, b in part.get(names[p], ()))


def _named(version: str, document: Document) -> Iterator[tuple[Paragraph, str]]:
    seen = Counter[str]()
    for story in document.stories:
        for number, paragraph in enumerate(paragraphs_in(story.blocks)):
            place = f"{version} {story.kind} {seen[story.kind]} {number}"
            yield paragraph, f"{place} {len(paragraph.text)}"
        seen[story.kind] += 1


def _without(cover: Cover, taken: Cover) -> Cover:
    left: Cover = {}
    for place, ranges in cover.items():
        for first, last in taken.get(place, ()):
            halves = (([a, min(b, first)], [max(a, last), b]) for a, b in ranges)
            ranges = [half for pair in halves for half in pair if half[0] < half[1]]
        if ranges:
            left[place] = ranges
    return left

"""Matches each page's header and footer with those of the reference."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from stetline.comparison.pdf.line_roles import LineAssigner
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.rebuilding import Rebuilder
from stetline.comparison.pdf.words import (
    Expected,
    ReferenceDocument,
    WordKey,
    WordKind,
    printed_words,
    with_anchored,
)
from stetline.document.model import Story, StoryKind
from stetline.document.readable import readable
from stetline.formats.pdf.notices import pages_named
from stetline.formats.pdf.pages import HEADER_ROLES, LineRole, PrintedDocument, PrintedLine
from stetline.formats.pdf.running_heads import is_page_number, masked

MOST_TRIED = 8  # of the reference's headers, those with the most words in common with a page's
LONGEST_QUOTED = 60


def _gaps(texts: dict[int, list[str]]) -> list[int]:
    return sorted(n + 1 for n in texts if n + 1 not in texts and texts.get(n + 2) == texts[n])


def _has_typed_count(flow: Flow) -> bool:
    """Whether what goes up with the pages, as in "Unit 1", is a fixed figure in the reference."""
    return any(
        word.is_page_number
        and word.start == word.line.page_numbers[0][0]
        and not is_page_number(word.line)
        and flow.expected[at].kind is WordKind.TEXT
        for at, word in flow.pairs
        if word and at is not None
    )


class RunningHeads:
    def __init__(
        self,
        reference: ReferenceDocument,
        assigner: LineAssigner,
        rebuilder: Callable[[Flow], Rebuilder],
    ) -> None:
        self._reference, self._assigner, self._rebuilder = reference, assigner, rebuilder
        self.rebuilt: dict[Story, Story] = {}  # without those that the PDF lacks
        self.added: list[Story] = []
        self.notices: list[str] = []
        self.gaps: list[tuple[str, int]] = []  # what a page lacks, and which page
        margins = [margin for section in reference.document.sections for margin in section.headers]
        self._shown = {margin.story for margin in margins if margin.shown}
        for role, kind in HEADER_ROLES.items():
            stories = dict.fromkeys(m.story for m in margins if m.story.kind is kind)
            self._match(role, kind, list(stories))
            self._name_gaps(role, kind)

    def _name_gaps(self, role: LineRole, kind: StoryKind) -> None:
        """A page that was put in later often lacks what those on both sides of it have."""
        texts = {
            page: list(map(masked, lines))
            for (page, own), lines in self._assigner.headers.items()
            if own is role
        }
        gaps = _gaps(texts)
        if len(gaps) > self._blank_pages(role, kind):
            self.gaps += ((f"no {kind}", page) for page in gaps)
        elif gaps:
            self.notices.append(f"Its {kind} is missing from {pages_named([n + 1 for n in gaps])}.")

    def _blank_pages(self, role: LineRole, kind: StoryKind) -> float:
        """How many such pages the reference accounts for."""
        document = self._reference.document
        if isinstance(document, PrintedDocument):
            lines = (list(map(masked, page.with_role(role))) for page in document.pages)
            return len(_gaps({number: texts for number, texts in enumerate(lines) if texts}))
        blanks = [
            slot
            for section in document.sections
            for slot in section.slots
            if not any(
                m.slot == slot
                and m.story.kind is kind
                and self._reference.words(with_anchored(m.story))
                for m in section.headers
            )
        ]
        return inf if "even" in blanks or not document.sections else len(blanks)

    def _match(self, role: LineRole, kind: StoryKind, stories: list[Story]) -> None:
        alike: defaultdict[tuple[WordKey, ...], list[Story]] = defaultdict(list)
        words = {story: self._reference.words(with_anchored(story)) for story in stories}
        for story in stories:
            alike[tuple(word.key for word in words[story])].append(story)
        worded = {same[0]: words[same[0]] for keys, same in alike.items() if keys}
        printings = defaultdict[Story | None, list[tuple[int, list[PrintedLine]]]](list)
        for lines, faults, nearest in self._distinct(role, worded):
            if not (faults and all(map(is_page_number, lines))):
                printings[nearest].append((faults, lines))
        for _, lines in printings.pop(None, ()):
            self._add(Story(kind, ()), lines)
        for same in alike.values():
            found = sorted(printings.get(same[0], ()), key=lambda printing: printing[0])
            for story in same:
                if found:
                    self.rebuilt[story] = self._story_from(story, found[0][1])
                elif self._may_be_unprinted(story, words[story], any(printings.values())):
                    self.rebuilt[story] = self._rebuilder(Flow([story], [], [], [])).whole(story)
            for faults, lines in found[1:]:
                if faults:
                    self._add(same[0], lines)

    def _distinct(
        self, role: LineRole, worded: dict[Story, list[Expected]]
    ) -> Iterator[tuple[list[PrintedLine], int, Story | None]]:
        """Each printing, with its faults against the nearest of the reference's."""
        seen: set[object] = set()
        for (_, own), lines in self._assigner.headers.items():
            text = tuple((masked(line), *(s.format for s in line.spans)) for line in lines)
            whole = text, *(line.text for line in lines)
            if own is role and seen.isdisjoint((text, whole)):
                faults, nearest = self._nearest(lines, worded)
                is_typed = nearest is not None and _has_typed_count(self._flow(nearest, lines))
                seen.add(whole if is_typed else text)
                yield lines, faults, nearest

    def _nearest(
        self, lines: list[PrintedLine], worded: dict[Story, list[Expected]]
    ) -> tuple[int, Story | None]:
        printed = [word.key for line in lines for word in printed_words(line)]

        def unshared(story: Story) -> int:
            return len({word.key for word in worded[story]}.symmetric_difference(printed))

        flows = [self._flow(story, lines) for story in sorted(worded, key=unshared)[:MOST_TRIED]]
        if len(flows) > 1:
            flows = [flow for flow in flows if any(at is not None for at, _ in flow.pairs)]
        best = min(flows, key=lambda flow: flow.faults, default=None)
        return (best.faults, best.stories[0]) if best else (len(printed), None)

    def _flow(self, story: Story, lines: list[PrintedLine]) -> Flow:
        """A header's parts lie in frames and cells, which are printed in any order."""
        stories = with_anchored(story)
        expected = self._reference.words(stories)
        if not any(word.kind is WordKind.PAGE for word in expected):
            lines = [line for line in lines if not is_page_number(line)]
        text = "".join(word.masked for word in expected).upper()
        places, place = {}, 0
        for line in lines:
            own = "".join(masked(line).upper().split())
            found = [at for at in (text.find(own, place), text.find(own)) if at >= 0]
            place = places[line] = found[0] if found else place
        orders = (lines, sorted(lines, key=places.__getitem__))
        flows = (self._assigner.flow(stories, order) for order in orders)
        return min(flows, key=lambda flow: flow.faults)

    def _story_from(self, story: Story, lines: list[PrintedLine]) -> Story:
        return self._rebuilder(self._flow(story, lines)).whole(story)

    def _add(self, story: Story, lines: list[PrintedLine]) -> None:
        title = f"{story.kind.capitalize()}, page {lines[0].page + 1}"
        self.added.append(replace(self._story_from(story, lines), title=title))

    def _may_be_unprinted(self, story: Story, words: list[Expected], others_print: bool) -> bool:
        """A section may have no page on which one of its headers would show."""
        if story not in self._shown or all(word.kind is WordKind.PAGE for word in words):
            return True
        if self._reference.is_printed or not others_print:
            return False
        text = " ".join(" ".join(map(readable, dict.fromkeys(w.paragraph for w in words))).split())
        quoted = text if len(text) <= LONGEST_QUOTED else text[:LONGEST_QUOTED] + "…"
        notice = (
            f"No page of it has the {story.kind} “{quoted}”, which was not counted as a change."
        )
        if notice not in self.notices:
            self.notices.append(notice)
        return True

"""The reply's self-check: its bytes are read back three ways, by the reader of the inputs.

Accepting all must give our position, rejecting only our marks their version, and rejecting all
the original with the agreed changes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from stetline.comparison.options import NOTHING
from stetline.comparison.result import Diff, Op
from stetline.document.model import PARAGRAPH_MARK, Document, Paragraph
from stetline.document.progress import Progress
from stetline.document.readable import quoted
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.markup import Element, tag_of
from stetline.formats.docx.package.opening import open_package, parsed
from stetline.formats.docx.read.reader import read_package
from stetline.formats.docx.read.tracking import ACCEPTED_FORMAT, KINDS, OPPOSITES
from stetline.formats.docx.styles.direct_format import DirectFormat
from stetline.negotiation.reply.expected import (
    ExpectedParagraph,
    ExpectedRange,
    ExpectedText,
    counterparts,
    flows_of,
)
from stetline.redline.self_check import SelfCheck

Edits = Collection[tuple[ExpectedRange, str]]


class MarkIds(NamedTuple):
    ours: set[str]  # that this reply adds
    earlier: set[str]  # that were pending in the version which we sent


class Laws:
    """`faults` and `exceptions` fill as each law is tried."""

    def __init__(self, data: bytes, diff: Diff, ids: MarkIds) -> None:
        """`diff` is of the two versions as the writer took them."""
        self._diff, self._ids, self._opened = diff, ids, open_package(data)
        assert diff.new.document.package is not None
        self._opened.package.known |= diff.new.document.package.known
        self._inverted: list[tuple[Element, str]] = []
        self.faults: list[str] = []
        self.exceptions: list[str] = []

    def our_position(self, expected: ExpectedText, edits: Edits, progress: Progress) -> Document:
        got = self._read((), True, progress)
        self._hold("accepting every change", "our position", expected, edits, got)
        return got

    def their_version(self, theirs: Document, is_exact: bool, progress: Progress) -> None:
        """Unless it `is_exact`, some of their formatting marks were knowingly taken back."""
        got = self._read(self._ids.ours, True, progress)
        action = "rejecting only our changes"
        check = SelfCheck(theirs, got, True, NOTHING)
        if check.faults:
            self._hold(action, theirs.name, ExpectedText(self._diff, (), ()), (), got, strict=False)
        if check.faults and is_exact and not self.faults:
            self.exceptions.append(f"the {check.faults[0][1]} on {action}")

    def agreed_text(self, expected: ExpectedText, progress: Progress) -> None:
        got = self._read(self._ids.earlier, False, progress)
        goal = f"{self._diff.old.document.name} with the agreed changes"
        self._hold("rejecting every change", goal, expected, (), got)

    def _read(self, inverted: Collection[str], accept: bool, progress: Progress) -> Document:
        """To accept a mark's opposite is to reject it."""
        package = self._opened.package
        for mark, tag in self._inverted:
            mark.tag = tag
        parts = (part for part in package.parts if inverted and part.is_word_markup)
        roots = {parsed(package, part, "text") for part in parts if b"author=" in part.blob}
        marks = (mark for root in roots if root is not None for mark in root.iter(*KINDS))
        self._inverted = [(mark, tag_of(mark)) for mark in marks if mark.get(ID) in inverted]
        for mark, tag in self._inverted:
            mark.tag = OPPOSITES.get(tag, ACCEPTED_FORMAT)
        return read_package(self._opened, Path(), accept, progress)

    def _hold(
        self,
        action: str,
        goal: str,
        expected: ExpectedText,
        edits: Edits,
        got: Document,
        *,
        strict: bool = True,
    ) -> None:
        """Other words are a fault. Other blank lines or formatting are an exception."""
        by_paragraph = defaultdict(list)
        for at, new in edits:
            by_paragraph[at.paragraph].append((at.start, at.end, new))
        gone = expected.anchored_in(at for at, _ in edits)
        flows = ([each for each in flow if each not in gone] for flow in expected.flows)
        body, *headers = (_edited(flow, by_paragraph) for flow in flows)
        got_body, *got_headers = ([p.text for p in flow] for flow in flows_of(got))
        differing = _first_difference(filter(None, body), filter(None, got_body))
        wanted, found = ({tuple(filter(None, f)) for f in e} for e in (headers, got_headers))
        stray = min((wanted ^ found) - {()}, default=None)
        versions = self._diff.old.document, self._diff.new.document
        if differing is None and stray and all(len(each.sections) == 1 for each in versions):
            differing = stray[0]
        if differing is not None:
            where = f"the text differs at {quoted(differing)}"
            self.faults.append(f"{action.capitalize()} does not give {goal}: {where}.")
        elif found - wanted - {()}:
            self.exceptions.append(f"which header or footer a section has on {action}")
        elif strict and _without_last_blanks(body) != _without_last_blanks(got_body):
            self.exceptions.append(f"a blank line or an empty cell on {action}")
        elif strict and (restyled := self._restyled(expected, got)):
            self.exceptions.append(f"the formatting at {quoted(restyled.text)} on {action}")

    def _restyled(self, expected: ExpectedText, got: Document) -> Paragraph | None:
        """The first paragraph in which changed words lack their own version's formatting."""
        old, new = self._diff.old.document, self._diff.new.document
        formats = {each: DirectFormat(each) for each in (old, new, got)}
        for wanted, (paragraph, *_) in counterparts(expected, got).items():
            offset = 0
            for source, start, end, op, _ in wanted.pieces:
                if op is not Op.EQUAL and not self._diff.ignoring.formatting:
                    version = new if source in new.positions else old
                    before = _settings(formats[version], source, start, end)
                    after = _settings(formats[got], paragraph, offset, offset + end - start)
                    if before != after:
                        return paragraph
                offset += end - start
        return None


def _settings(direct: DirectFormat, paragraph: Paragraph, start: int, end: int) -> set[object]:
    spans = paragraph.spans_within(start, min(end, len(paragraph.text)))
    return {direct.settings_of(span.stated) for span in spans if not span.inline}


def _edited(
    flow: list[ExpectedParagraph], edits: dict[ExpectedParagraph, list[tuple[int, int, str]]]
) -> list[str]:
    texts = []
    for paragraph in flow:
        text = paragraph.text + PARAGRAPH_MARK
        for start, end, new in sorted(edits.get(paragraph, ()), reverse=True):
            text = text[:start] + new + text[end:]
        texts.append(text)
    return "".join(texts).split(PARAGRAPH_MARK)[:-1]


def _first_difference(wanted: Iterable[str], got: Iterable[str]) -> str | None:
    return next((a or b for a, b in zip_longest(wanted, got) if a != b), None)


def _without_last_blanks(texts: list[str]) -> str:
    return PARAGRAPH_MARK.join(texts).rstrip(PARAGRAPH_MARK)

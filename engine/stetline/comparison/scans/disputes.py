"""Finds the words of a scan that differ from the reference's, and what they would say instead."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from stetline.comparison.pdf.cell_positions import places_in
from stetline.comparison.pdf.line_roles import LineAssigner
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.words import (
    Expected,
    Printed,
    ReferenceDocument,
    WordGap,
    WordKind,
    with_anchored,
)
from stetline.contract.languages.dictionary import is_name, is_word
from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.formats.pdf.pages import HEADER_ROLES, UNREAD, PrintedDocument, PrintedLine
from stetline.formats.pdf.running_heads import is_page_number
from stetline.formats.scans.recogniser import folded
from stetline.formats.scans.shapes import AS_FIGURES, FEWEST_DOTS, LEADER
from stetline.formats.scans.weighing import Dispute
from stetline.numbering.grammar import is_bullet

LONGEST = 2000  # letters between two words that agree
LONGEST_EDIT = 12  # letters together; more are no misreading
RULE = re.compile(r"(?<![^\W_])_|_(?![^\W_])|___")
LABEL = re.compile(r"(?:(?:\d+%?|[ivx]+|[a-z])(?:[.,()]+|$))*")  # as "3.1(b)(ii)", or nothing
POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
AROUND_A_WORD = ".,;:()[]“”‘’\"'$£€"

Disputes = dict[PrintedLine, list[Dispute]]


class _LetterEdit(NamedTuple):
    start: int
    end: int
    text: str


def disputes_with(scan: PrintedDocument, other: Document, progress: Progress) -> Disputes:
    """A figure that was not read for sure is disputed even if it agrees."""
    edits: defaultdict[PrintedLine, set[_LetterEdit]] = defaultdict(set)
    small_capitals: set[PrintedLine] = set()
    for flow in _flows(scan, ReferenceDocument(other), progress):
        for expected, printed in _differences(flow):
            for line, edit in _edits(expected, printed):
                edits[line].add(edit)
            if any(word.format.small_caps for word in expected):
                small_capitals.update(word.line for word in printed)
        for at, word in flow.pairs:
            if word and at is not None and _is_unsure_figure(flow.expected[at], word):
                edits[word.line].add(_LetterEdit(word.start, word.end, word.text))
    return {
        line: list(_by_word(line, sorted(own), line in small_capitals))
        for line, own in edits.items()
        if line.is_scanned
    }


def _is_unsure_figure(expected: Expected, word: Printed) -> bool:
    is_figure = expected.kind is WordKind.TEXT and any(map(str.isdecimal, word.text))
    return (
        is_figure
        and bool(word.spot and word.spot.is_doubtful)
        and word.format.position == "baseline"
    )


def _flows(
    scan: PrintedDocument, reference: ReferenceDocument, progress: Progress
) -> Iterator[Flow]:
    stories = reference.document.stories
    places = {p: place for story in stories for p, place in places_in(story.blocks)}
    assigner = LineAssigner(reference, scan.pages, places)
    yield from assigner.flows(progress)
    for (_, role), lines in assigner.headers.items():
        own = (with_anchored(story) for story in stories if story.kind is HEADER_ROLES[role])
        worded = [line for line in lines if not is_page_number(line)]
        flows = [assigner.flow(each, some) for each in own for some in (lines, worded)]
        yield from sorted(flows, key=lambda flow: flow.faults)[:1]


def _differences(flow: Flow) -> Iterator[tuple[Sequence[Expected], list[Printed]]]:
    """Each stretch that differs, with the word that agrees on each side of it."""
    pairs, expected = flow.pairs, flow.expected
    kept = [(index, at) for index, (at, word) in enumerate(pairs) if at is not None and word]
    for (a, i), (b, j) in pairwise([(-1, -1), *kept, (len(pairs), len(expected))]):
        between = [at for at, _ in pairs[a + 1 : b]]
        if None not in between and len(between) == j - i - 1:
            continue
        printed = [word for _, word in pairs[max(a, 0) : b + 1] if word and word.text != LEADER]
        words = {at: expected[at] for at in range(max(i, 0), min(j + 1, len(expected)))}
        added = [x.text for at, x in pairs[a + 1 : b] if x and at is None and not x.key.is_leader]
        for at, word in words.items():
            if word.kind is WordKind.PAGE and added:  # which differs between printings
                words[at] = _spelt(word, added[-1].translate(AS_FIGURES))
        # A word that printing cut up or merged has only its first piece in the pair.
        for index, at in ((a, i), (b, j)):
            if 0 <= index < len(pairs) and (same := pairs[index].printed):
                words[at] = _spelt(words[at], same.text)
        bullets = {at for at in between if at is not None and expected[at].kind is WordKind.NUMBER}
        if added:  # a number that Word may leave out was perhaps printed, and misread
            bullets = {at for at in bullets if is_bullet(expected[at].paragraph.number.strip())}
        yield [x for at, x in words.items() if at not in bullets and not _is_leader(x)], printed


def _is_leader(word: Expected) -> bool:
    return word.key.is_leader and (word.end - word.start >= FEWEST_DOTS or word.key.text[0] != ".")


def _spelt(word: Expected, text: str) -> Expected:
    return word._replace(key=word.key._replace(text=text))


def _wording(words: Sequence[Expected]) -> str:
    text = ""
    for before, word in zip([None, *words], words, strict=False):
        is_joined = before is None or word.gap is WordGap.NONE
        if (
            before
            and before.paragraph is word.paragraph
            and before.kind is word.kind is WordKind.NUMBER
        ):
            is_joined = before.key.text + word.key.text in word.paragraph.number
        text += " " * (not is_joined) + word.key.text
    return " ".join(RULE.sub(" ", unicodedata.normalize("NFC", text)).split())


def _edits(
    expected: Sequence[Expected], printed: list[Printed]
) -> Iterator[tuple[PrintedLine, _LetterEdit]]:
    read, wanted = "", _wording(expected)
    stretches: list[tuple[PrintedLine, int, int, int]] = []  # and where each begins in `read`
    for word in printed:
        if (
            stretches
            and stretches[-1][0] is word.line
            and not word.line.text[stretches[-1][2] : word.start].strip()
        ):
            line, start, end, at = stretches.pop()
            read += line.text[end : word.end].replace("\t", " ")
            stretches.append((line, start, word.end, at))
        else:
            read += " " * bool(read)
            stretches.append((word.line, word.start, word.end, len(read)))
            read += word.text
    if not read or max(len(read), len(wanted)) > LONGEST:
        return
    for tag, first, last, start, end in Levenshtein.opcodes(folded(read), folded(wanted)).as_list():
        pieces = [(first, last, wanted[start:end])]
        if tag == "equal" or (tag == "replace" and last - first <= LONGEST_EDIT):
            pairs = zip(range(first, last), wanted[start:end], strict=True)
            pieces = [(at, at + 1, letter) for at, letter in pairs if read[at] != letter]
        for first, last, text in pieces:
            if max(last - first, len(text)) <= LONGEST_EDIT:
                yield from _on_lines(stretches, _LetterEdit(first, last, text))


def _on_lines(
    stretches: list[tuple[PrintedLine, int, int, int]], edit: _LetterEdit
) -> Iterator[tuple[PrintedLine, _LetterEdit]]:
    """A word that is missing where two lines meet may be on either."""
    for line, start, end, at in stretches:
        first, last = edit.start - at + start, edit.end - at + start
        if first == last and first == start - 1 and edit.text.startswith(" "):
            yield line, _LetterEdit(start, start, edit.text[1:] + " ")
        elif first == last and first == end + 1 and edit.text.endswith(" "):
            yield line, _LetterEdit(end, end, " " + edit.text[:-1])
        elif start <= first <= end or start < last <= end:
            yield line, _LetterEdit(max(first, start), min(last, end), edit.text)


def _by_word(line: PrintedLine, edits: list[_LetterEdit], any_case: bool) -> Iterator[Dispute]:
    starts = [span.start for span in line.spans]
    ends = [span.start + len(line.text[span.start : span.end].rstrip()) for span in line.spans]
    groups: list[tuple[int, int, list[_LetterEdit]]] = []
    for edit in edits:
        first = bisect_right(starts, edit.start) - 1
        last = bisect_right(starts, max(edit.start, edit.end - 1)) - 1
        is_spacing = " " in edit.text and edit.start == edit.end
        first -= bool(is_spacing and first and edit.start == starts[first])
        last += last + 1 < len(starts) and (
            edit.end > ends[last] or (is_spacing and edit.end == ends[last])
        )
        # The top of a broken letter may pass for a raised figure. They are looked at as one.
        is_piece = not edit.text and first > 0 and ends[first - 1] == starts[first]
        is_piece = is_piece and line.spans[first].format.position == "superscript"
        if groups and first < groups[-1][1] + is_piece:
            groups[-1] = groups[-1][0], max(last + 1, groups[-1][1]), [*groups[-1][2], edit]
        else:
            groups.append((first, last + 1, [edit]))
    for first, last, own in groups:
        at, wanted, unsure = starts[first], "", ""
        for start, end, text in own:
            wanted += line.text[at:start] + text
            if folded(line.text[start:end]) == folded(text):
                unsure += line.text[at:start] + text
            elif start < end:
                unsure += line.text[at:end]
            else:
                unsure += line.text[at:start] + re.sub(r"\S+", UNREAD, text)
            at = max(at, end)
        rest, read = line.text[at : ends[last - 1]], line.text[starts[first] : ends[last - 1]]
        wanted, unsure = (" ".join((text + rest).split()) for text in (wanted, unsure))
        if wanted == unsure:
            unsure += UNREAD  # what stays in doubt must differ, or it would be passed
        yield Dispute(first, last, wanted, unsure, any_case, _makes_sense(read))


def _makes_sense(text: str) -> bool:
    words = re.split(r"[\s/–—-]+", POSSESSIVE.sub("", text.lower()))
    bare = (word.strip(AROUND_A_WORD) for word in words)
    return all(LABEL.fullmatch(word) or is_word(word) or is_name(word) for word in bare)

"""Gives each word its own author, where several people's marks lie side by side in one change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from stetline.formats.docx.edit.elements import ID, copy_to_fallbacks, run_like, text_element
from stetline.formats.docx.edit.revision_marks import Attribution, new_mark
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    FALLBACK,
    RUN,
    RUN_PROPERTIES,
    Element,
    W,
    local_name,
)
from stetline.formats.docx.read.runs import TEXTS
from stetline.negotiation.tracked_authors import MarkInStory

Signer = Attribution | None  # None leaves the author of the whole change


def sign_by_word(roots: Iterable[Element], sources: Mapping[str, Sequence[MarkInStory]]) -> None:
    """`sources` gives the revised file's own marks, in order, by the id of their change."""
    written = defaultdict[tuple[str, bool], list[Element]](list)
    for mark in (e for root in roots if sources for e in root.iter(W + "ins", W + "del")):
        if mark.get(ID) in sources and len(mark) and not list(mark.iterancestors(FALLBACK)):
            written[mark.get(ID, ""), mark.tag == W + "ins"].append(mark)
    for (key, adds), marks in written.items():
        boxes = [box for mark in marks for box in mark.iterancestors(ALTERNATE_CONTENT)]
        letters = "".join("".join(_text(each).split()) for mark in marks for each in mark)
        signers = iter(_signers(letters, [each for each in sources[key] if each.adds == adds]))
        for mark in marks:
            _part(mark, signers)
        for alternatives in dict.fromkeys(boxes):
            copy_to_fallbacks(alternatives)


def _text(run: Element) -> str:
    return "".join(each.text or "" for each in run.iterchildren(*TEXTS))


def _signers(letters: str, sources: Sequence[MarkInStory]) -> list[Signer]:
    """For each letter, spaces apart."""
    signers: list[Signer] = [None] * len(letters)
    reached = 0
    for source in sources:
        if (start := letters.find(source.words, reached)) >= 0:
            reached = start + len(source.words)
            by = Attribution(source.stamp.author, source.stamp.date)
            signers[start:reached] = [by] * len(source.words)
    return signers


def _part(mark: Element, signers: Iterator[Signer]) -> None:
    pieces: list[tuple[Signer, Element]] = []
    for run in list(mark):
        text = _text(run)
        own = [None if letter.isspace() else next(signers) for letter in text]
        by = next(filter(None, own), pieces[-1][0] if pieces else None)
        for at, letter in enumerate(text):  # A space goes with the word before it.
            own[at] = by = by if letter.isspace() else own[at]
        content = [each for each in run if each.tag != RUN_PROPERTIES]
        if run.tag != RUN or len(content) != 1 or not text:
            pieces.append((by, run))
            continue
        for by, same in groupby(zip(own, text, strict=True), lambda each: each[0]):
            words = text_element("".join(letter for _, letter in same), local_name(content[0]))
            pieces.append((by, run_like(run, words)))
    whole = Attribution(mark.get(W + "author", ""), mark.get(W + "date", ""))
    for by, group in groupby(pieces, lambda each: each[0] or whole):
        mark.addprevious(part := new_mark(local_name(mark), by, mark.get(ID, "")))
        part.extend(run for _, run in group)
    parent = mark.getparent()
    assert parent is not None
    parent.remove(mark)

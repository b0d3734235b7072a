"""Turns our wording into the fewest words to delete and insert."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from stetline.comparison.result import Change
from stetline.document.model import LINE_BREAK, OBJECT, PARAGRAPH_MARK
from stetline.document.readable import readable
from stetline.review.sites import Sites, text_of
from stetline.sentences.split_document import TextRange

# Chinese and Japanese have no spaces, so each of their characters is a word.
_LETTER = r"[^\W\u2e80-\u9fff\uf900-\ufaff]"
_WORD = re.compile(rf"{_LETTER}+(?:[.,'’-]{_LETTER}+)*|.", re.DOTALL)
_CELL_BREAK = " | "
_LINKS = re.compile(r" <\S+( \S+)*>$")

_LINE_ENDS = re.compile("\r\n|[\r\x0b\x1c-\x1e\x85\u2028\u2029]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Rewording(NamedTuple):
    """What we put in the place of some text of either version, which may be none."""

    at: TextRange
    new: str


class _Word(NamedTuple):
    text: str
    at: TextRange


def countered(
    sites: Sites, index: int, wording: str, *, is_back: bool = False
) -> list[Rewording] | None:
    """None for a change with no words of its own: a number, a link's address or a layout.

    An edit that `is_back` went back with its moved text, and so reads as in the original.
    """
    wording = _as_typed(wording)
    diff, change, site = sites.diff, sites.diff.changes[index], sites[index]
    inside = [sites[each] for each, move in diff.moves.items() if move == index]
    positions = diff.new.document.positions
    new = sorted(
        (at for each in inside or [site] for at in each.new),
        key=lambda at: (positions[at.paragraph], at.start),
    )
    words = list(_words(new if change.new and not (is_back and site.old) else site.old))
    if not words or _is_address(change, site.old, site.new):
        return None
    if not wording:
        return list(_differences(words, "")) if change.new else []
    shown = change.new or change.old
    if (links := _LINKS.search(shown)) and links[0] not in "".join(word.text for word in words):
        wording = wording.removesuffix(links[0])
    if _CELL_BREAK in shown and len({word.at.paragraph for word in words}) > 1:
        wording = wording.replace(_CELL_BREAK, LINE_BREAK)
        words = [word for word in words if word.at.paragraph.text.strip()]
    # A change is quoted without the space round it, which therefore stays.
    inner = [at for at, word in enumerate(words) if word.text.strip()]
    if inner:
        last = len(words) - (words[-1].text == LINE_BREAK)
        words = words[
            0 if wording[0].isspace() else inner[0] : last
            if wording[-1].isspace()
            else inner[-1] + 1
        ]
    elif words[0].text == LINE_BREAK:
        wording += LINE_BREAK
    return list(_differences(words, wording))


def edited(at: TextRange, wording: str) -> list[Rewording]:
    words, wording = list(_words([at])), _as_typed(wording)
    if not words:
        return [Rewording(at, _with_marks(wording))] if wording else []
    return list(_differences(words, wording))


def _as_typed(wording: str) -> str:
    """Pasted text ends its lines in many ways, and may hold codes that no Word file can."""
    return _NOT_IN_XML.sub("", _LINE_ENDS.sub(LINE_BREAK, wording))


def _is_address(change: Change, old: list[TextRange], new: list[TextRange]) -> bool:
    before, after = ("".join(map(text_of, each)) for each in (old, new))
    return change.kind == "replace" and before == after and OBJECT not in after


def _words(ranges: Sequence[TextRange]) -> Iterator[_Word]:
    for paragraph, start, end in ranges:
        for word in _WORD.finditer(paragraph.text + LINE_BREAK, start, end):
            yield _Word(word[0], TextRange(paragraph, *word.span()))


def _differences(words: list[_Word], wording: str) -> Iterator[Rewording]:
    if OBJECT not in wording:  # A note's mark or a picture is quoted by its label.
        for word in words:
            wording = wording.replace(readable(*word.at), OBJECT, word.text == OBJECT)
    ours = _WORD.findall(wording)
    edits: list[list[int]] = []
    for tag, a, a_end, b, b_end in LCSseq.opcodes([word.text for word in words], ours).as_list():
        if tag == "equal":
            continue
        between = [word.text for word in words[edits[-1][1] : a]] if edits else None
        if between is not None and set(between) <= {" "}:
            edits[-1][1], edits[-1][3] = a_end, b_end
        else:
            edits.append([a, a_end, b, b_end])
    for a, a_end, b, b_end in edits:
        ranges = _joined([word.at for word in words[a:a_end]]) or [_point(words, a)]
        new = _with_marks("".join(ours[b:b_end]))
        yield from (Rewording(at, new * (at is ranges[0])) for at in ranges)


def _point(words: list[_Word], index: int) -> TextRange:
    """Before that word, or after the last."""
    if index < len(words):
        return words[index].at._replace(end=words[index].at.start)
    last = words[-1].at
    end = min(last.end, len(last.paragraph.text))
    return TextRange(last.paragraph, end, end)


def _joined(ranges: list[TextRange]) -> list[TextRange]:
    joined: list[TextRange] = []
    for at in ranges:
        if joined and joined[-1].paragraph is at.paragraph and joined[-1].end == at.start:
            joined[-1] = joined[-1]._replace(end=at.end)
        else:
            joined.append(at)
    return joined


def _with_marks(wording: str) -> str:
    return wording.replace(LINE_BREAK, PARAGRAPH_MARK)

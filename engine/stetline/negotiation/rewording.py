"""Turns a sentence as we retyped it into wording for their changes, and edits of our own."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from stetline.document.model import OBJECT, Paragraph
from stetline.negotiation.answers import UNMARKED, Answer, Decision, OwnEdit, Position
from stetline.review.sites import Sites, text_of
from stetline.sentences.split_document import TextRange

OBJECT_SIGN = "▣"  # what is typed round in place of a note's mark, a picture or a field
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|\s+|.", re.DOTALL)
_UNDONE = (Decision.REJECT, Decision.COUNTER)  # Their new words do not stand.


class RewordingError(ValueError):
    """Its message says why, and what to do instead."""


class PassagePart(NamedTuple):
    """One of their changes, or the text between two."""

    start: int  # in the revised paragraph
    theirs: str
    original: str
    change: int | None = None


class EditablePassage(NamedTuple):
    """Whole sentences of the revised version, or whole paragraphs that they deleted."""

    at: TextRange | None
    parts: tuple[PassagePart, ...]
    within: tuple[int, ...] = ()  # larger changes that put it there, such as a new clause

    @property
    def changes(self) -> list[int]:
        return [part.change for part in self.parts if part.change is not None]

    @property
    def theirs(self) -> str:
        return _shown("".join(part.theirs for part in self.parts))

    @property
    def original(self) -> str:
        """With every change in it rejected."""
        return _shown("".join(part.original for part in self.parts))

    def ours(self, position: Position) -> str:
        return _shown("".join(_our_texts(self, position)))

    def place_of(self, change: int | None, position: Position) -> tuple[int, int]:
        """Where a change's words stand in `ours`; at the end if it is none of its parts."""
        start = 0
        for part, text in zip(self.parts, _our_texts(self, position), strict=True):
            if change is not None and part.change == change:
                start += len(text) - len(text.lstrip())
                return start, start + len(text.strip())
            start += len(text)
        return start, start


class PassageFinder:
    """Finds the passage to retype, for a change or for any place in the revised version."""

    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self._parts: dict[Paragraph, list[PassagePart]] = defaultdict(list)
        for change in range(len(sites.all)):
            if found := self._inside_a_paragraph(change):
                self._parts[found[0]].append(found[1])

    def of_change(self, change: int, position: Position) -> EditablePassage:
        site = self._sites[change]
        if found := self._inside_a_paragraph(change):
            paragraph, part = found
            return self.around(TextRange(paragraph, part.start, _end(part)), position)
        if worded := next((at for at in site.new if text_of(at).strip()), None):
            return self.around(worded, position)
        described = self._sites.diff.changes[change]
        gone = any(text_of(at).strip() for at in site.old)
        if gone and described.kind == "delete":
            return EditablePassage(None, (PassagePart(0, "", described.old, change),))
        if site.new_point and site.new_point.paragraph.text.strip() and not gone:
            return self.around(site.new_point, position)
        raise RewordingError("This change has no one sentence to retype. Reject or discuss it.")

    def around(self, at: TextRange, position: Position) -> EditablePassage:
        """The sentences that the range touches, with the whole of each change and edit in them."""
        paragraph, text = at.paragraph, at.paragraph.text
        start, end = self._sites.diff.new.sentences_around(
            paragraph, at.start, min(at.end, len(text))
        )
        changed = sorted(self._parts.get(paragraph, ()), key=lambda part: (part.start, _end(part)))
        whole = [(part.start, _end(part)) for part in changed]
        whole += (each.at[1:] for each in position.edits if each.at.paragraph is paragraph)
        for first, last in (*sorted(whole), *sorted(whole, reverse=True)):
            if first < end and start < last:
                start, end = min(start, first), max(end, last)
        parts, reached = [], start
        for part in changed:
            if reached <= part.start and _end(part) <= end:
                between = text[reached : part.start]
                parts += [PassagePart(reached, between, between), part]
                reached = _end(part)
        parts.append(PassagePart(reached, text[reached:end], text[reached:end]))
        at, own = TextRange(paragraph, start, end), {part.change for part in parts}
        larger = (c for c in dict.fromkeys(self._sites.in_new.of(at)) if c not in own)
        within = tuple(c for c in larger if self._sites.diff.changes[c].kind != "format")
        return EditablePassage(
            at, tuple(p for p in parts if p.theirs or p.change is not None), within
        )

    def _inside_a_paragraph(self, change: int) -> tuple[Paragraph, PassagePart] | None:
        """For a change of words whose `old` and `new` are just the text that it covers."""
        site, described = self._sites[change], self._sites.diff.changes[change]
        at = site.new[0] if site.new else site.new_point
        if at is None or site.new[1:] or site.old[1:] or not (site.old or site.new):
            return None
        ends_paragraph = any(each.end > len(each.paragraph.text) for each in (*site.old, at))
        old, new = "".join(map(text_of, site.old)), text_of(at)
        if ends_paragraph or old == new or described.kind in ("move", "format"):
            return None
        return at.paragraph, PassagePart(at.start, new, old, change)


def reworded(
    position: Position,
    passage: EditablePassage,
    typed: str,
    countered: Collection[int] = (),
    *,
    by_point: bool = False,
) -> Position:
    """The position in which the passage reads as typed.

    A change that reads as it did before theirs is rejected. Of those that are being `countered`,
    one that is left as they wrote it is to discuss: retyping a sentence concedes nothing.
    """
    if typed == passage.ours(position):
        return position
    answers = dict(position.answers)
    for change in passage.within:
        answer = answers.get(change, UNMARKED)
        if change in countered and answer.decision in (None, *_UNDONE):
            answers[change] = answer._replace(decision=Decision.DISCUSS, by_point=by_point)
        elif answer.decision in _UNDONE:
            raise RewordingError("You have rejected the change that put this sentence here.")
    if OBJECT_SIGN not in "".join(part.theirs + part.original for part in passage.parts):
        typed = typed.replace(OBJECT_SIGN, OBJECT)
    edits = [edit for edit in position.edits if not _is_in(edit, passage)]
    for part, text in zip(passage.parts, _shares(passage, position, typed), strict=True):
        decision, wording = _answer_for(part, text)
        if decision is None and passage.at:
            edits += _edits(passage.at.paragraph, part, text)
        elif decision is None and text:
            raise _moved_object()
        if part.change is not None:
            answer = answers.get(part.change, UNMARKED)
            if decision is None and answer.decision not in (None, *_UNDONE):
                continue
            if decision is None and part.change in countered:
                decision = Decision.DISCUSS
            if (decision, wording) != (answer.decision, answer.wording):
                answer = answer._replace(decision=decision, wording=wording)
                is_shared = by_point and part.change in countered
                answers[part.change] = answer._replace(by_point=is_shared)
    return position._replace(answers=answers, edits=tuple(edits))


def taken_back(
    position: Position, passage: EditablePassage, countered: Collection[int] = ()
) -> Position:
    """Without our wording in the passage, or for these changes. Other decisions stay."""
    answers = dict(position.answers)
    for change in (*passage.changes, *countered):
        if (answer := answers.get(change, UNMARKED)).decision is Decision.COUNTER:
            answers[change] = Answer(note=answer.note, comment=answer.comment)
    edits = tuple(edit for edit in position.edits if not _is_in(edit, passage))
    return position._replace(answers=answers, edits=edits)


def _shown(text: str) -> str:
    return text.replace(OBJECT, OBJECT_SIGN)


def _end(part: PassagePart) -> int:
    return part.start + len(part.theirs)


def _is_in(edit: OwnEdit, passage: EditablePassage) -> bool:
    at, (paragraph, start, end) = passage.at, edit.at
    return at is not None and paragraph is at.paragraph and at.start <= start <= end <= at.end


def _spaced(part: PassagePart, wording: str) -> str:
    """At an edge where a wording has no space of its own, it keeps that of what it replaces."""
    text = part.theirs or part.original
    if not (wording and text.strip()):
        return wording
    before, _, after = text.partition(text.strip())
    return before * (not wording[0].isspace()) + wording + after * (not wording[-1].isspace())


def _our_texts(passage: EditablePassage, position: Position) -> Iterator[str]:
    edits = sorted((e for e in position.edits if _is_in(e, passage)), key=lambda e: e.at[1:])
    reached = 0
    for part in passage.parts:
        answer = UNMARKED if part.change is None else position.answers.get(part.change, UNMARKED)
        text, reached = "", max(reached, part.start)
        while edits and (edits[0].at.start < _end(part) or edits[0].at.end <= _end(part)):
            at, wording = edits.pop(0)
            text += part.theirs[reached - part.start : max(at.start - part.start, 0)] + wording
            reached = at.end
        if answer.decision is Decision.REJECT:
            yield part.original + text.removeprefix(part.theirs)
        elif answer.decision is Decision.COUNTER:
            yield _spaced(part, answer.wording) + text.removeprefix(part.theirs)
        else:
            yield text + part.theirs[reached - part.start :]


def _shares(passage: EditablePassage, position: Position, typed: str) -> list[str]:
    """What was typed, cut into one piece for each part, by the wording that it is most like."""
    parts, words = passage.parts, _TOKEN.findall(typed)
    wordings = (
        list(_our_texts(passage, position)),
        [part.theirs for part in parts],
        [part.original for part in parts],
    )
    pieces = max(
        ([_TOKEN.findall(text) for text in texts] for texts in wordings),
        key=lambda pieces: _matcher([each for piece in pieces for each in piece], words).ratio(),
    )
    base = [each for piece in pieces for each in piece]
    gaps, cuts = list(_gaps(base, words)), [0]
    for edge, (_, following) in zip(accumulate(map(len, pieces)), pairwise(parts), strict=False):
        start, end, first, last = next(gap for gap in gaps if gap[0] <= edge <= gap[1])
        # The text round a change keeps as many words as it had, and the change takes the rest.
        cut = last - (end - edge) if following.change is None else first + (edge - start)
        cuts.append(max(min(cut, last), first, cuts[-1]))
    return ["".join(words[start:end]) for start, end in pairwise([*cuts, len(words)])]


def _matcher(old: Sequence[str], new: Sequence[str]) -> SequenceMatcher[str]:
    """Of the words alone: spaces would match anywhere."""
    a, b = ([token for token in each if token.strip()] for each in (old, new))
    return SequenceMatcher(a=a, b=b, autojunk=False)


def _gaps(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    """The tokens of each list that lie between one shared word and the next, even if none."""
    in_old, in_new = ([at for at, t in enumerate(each) if t.strip()] for each in (old, new))
    start = first = 0
    for a, b, size in _matcher(old, new).get_matching_blocks():
        for end, last in zip(in_old[a : a + size], in_new[b : b + size], strict=True):
            yield start, end, first, last
            start, first = end + 1, last + 1
    yield start, len(old), first, len(new)


def _answer_for(part: PassagePart, text: str) -> tuple[Decision | None, str]:
    """No decision if their words stand, or if no wording can give this text."""
    if part.change is None or text == part.theirs:
        return None, ""
    if text == part.original:
        return Decision.REJECT, ""
    for wording in (text.strip(), text) if OBJECT not in text else ():
        if _spaced(part, wording) == text:
            return Decision.COUNTER, wording
    return None, ""


def _edits(paragraph: Paragraph, part: PassagePart, text: str) -> Iterator[OwnEdit]:
    """Words that are replaced one after another are one edit."""
    old, new = _TOKEN.findall(part.theirs), _TOKEN.findall(text)
    offsets = list(accumulate(map(len, old), initial=part.start))
    for start, end, first, last in _gaps(old, new):
        while start < end and first < last and old[start] == new[first]:
            start, first = start + 1, first + 1
        while start < end and first < last and old[end - 1] == new[last - 1]:
            end, last = end - 1, last - 1
        if OBJECT in (wording := "".join(new[first:last])):
            raise _moved_object()
        if wording or start < end:
            yield OwnEdit(TextRange(paragraph, offsets[start], offsets[end]), wording)


def _moved_object() -> RewordingError:
    return RewordingError(
        f"{OBJECT_SIGN} stands for a note’s mark or a picture. It can be left where they have it, "
        "or deleted, but not moved or copied."
    )

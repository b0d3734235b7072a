"""Reads a position from the JSON that a script gives. docs/reference/reply.md has the format."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from stetline.document.model import OBJECT, Paragraph
from stetline.document.readable import quoted, readable
from stetline.negotiation.answers import (
    Answer,
    Decision,
    OwnComment,
    OwnEdit,
    Position,
    ThreadAnswer,
)
from stetline.negotiation.points import Point, PointKind
from stetline.review.result import Review
from stetline.sentences.split_document import TextRange

_DECISIONS = {
    "accept": Decision.ACCEPTED,
    "reject": Decision.REJECT,
    "counter": Decision.COUNTER,
    "discuss": Decision.DISCUSS,
}
_PLACE = {"text": str, "clause": str, "occurrence": int}
_LISTS: dict[str, dict[str, type]] = {
    "decisions": dict.fromkeys(("change", "point", "decision", "wording", "comment", "note"), str),
    "edits": _PLACE | {"wording": str},
    "comments": _PLACE | {"comment": str},
    "threads": {"thread": str, "answer": str, "resolved": bool},
}
_TYPE_NAMES = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list"}
_AS_TYPED = str.maketrans("“”‘’\xa0\u202f\t\u2011", "\"\"''   -")

Entry = dict[str, Any]


class BadDecisions(ValueError):
    """The message says where and why."""


class GivenPosition(NamedTuple):
    position: Position
    apply_fixes: bool


def parsed_decisions(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as fault:
        place = f"line {fault.lineno}, column {fault.colno}"
        raise BadDecisions(f"It is not JSON: {fault.msg}, at {place}.") from None
    except UnicodeDecodeError:
        raise BadDecisions("It is not Unicode text. Save it as JSON, in UTF-8.") from None
    except BadDecisions:
        raise
    except (RecursionError, ValueError):
        raise BadDecisions("It holds a number too long, or lists too deep, to be read.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> Entry:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise BadDecisions(f"The key {quoted(key)} is given twice in one object.")
    return dict(pairs)


def given_position(record: object, review: Review, points: Sequence[Point]) -> GivenPosition:
    whole = _checked(record, dict.fromkeys(_LISTS, list) | {"apply_fixes": bool}, "The top level")

    def entries(name: str) -> Iterator[tuple[str, Entry]]:
        for number, entry in enumerate(whole.get(name, ()), 1):
            where = f"Item {number} of “{name}”"
            yield where, _checked(entry, _LISTS[name], where)

    text = _RevisedText(review)
    position = Position(
        _answers(entries("decisions"), review, points),
        tuple(OwnEdit(text.find(e, at), _needed(e, "wording", at)) for at, e in entries("edits")),
        tuple(
            OwnComment(text.find(e, at), _said(e, "comment", at)) for at, e in entries("comments")
        ),
        tuple(_threads(entries("threads"), review)),
    )
    return GivenPosition(position, whole.get("apply_fixes", False))


def _checked(entry: object, types: Mapping[str, type], where: str) -> Entry:
    """Without the keys that are null."""
    keys = ", ".join(types)
    if not isinstance(entry, Mapping):
        raise BadDecisions(f"{where} must be an object, with keys among: {keys}.")
    for key, value in entry.items():
        if key not in types:
            raise BadDecisions(f"{where} has the unknown key {quoted(str(key))}. Use: {keys}.")
        if value is not None and not isinstance(value, types[key]):
            raise BadDecisions(f"{where}: “{key}” must be {_TYPE_NAMES[types[key]]}.")
    return {key: value for key, value in entry.items() if value is not None}


def _needed(entry: Entry, key: str, where: str) -> str:
    if key not in entry:
        raise BadDecisions(f"{where} needs “{key}”.")
    return str(entry[key])


def _said(entry: Entry, key: str, where: str) -> str:
    if not (words := _needed(entry, key, where)).strip():
        raise BadDecisions(f"{where}: “{key}” is empty.")
    return words


def _answers(
    entries: Iterator[tuple[str, Entry]], review: Review, points: Sequence[Point]
) -> dict[int, Answer]:
    """A decision on a change overrides that on its point, whichever comes first."""
    changes = {change.id: at for at, change in enumerate(review.diff.changes)}
    by_id, seen = {point.id: point for point in points}, set()
    own: dict[int, Answer] = {}
    shared: dict[int, Answer] = {}
    for where, entry in entries:
        if ("change" in entry) == ("point" in entry):
            raise BadDecisions(f"{where} needs either “change” or “point”.")
        kind = "change" if "change" in entry else "point"
        key, answer = entry[kind], _answer(entry, where)
        if key not in (changes if kind == "change" else by_id):
            raise BadDecisions(
                f"{where}: these files have no {kind} with the id {quoted(key)}."
                " Take the ids from --json, with the same files and options."
            )
        if (kind, key) in seen:
            raise BadDecisions(f"{where} gives the {kind} {quoted(key)} a second time.")
        seen.add((kind, key))
        if kind == "change":
            own[changes[key]] = answer
        else:
            shared |= _spread(by_id[key], answer, where)
    return shared | {at: _over(answer, shared.get(at)) for at, answer in own.items()}


def _answer(entry: Entry, where: str) -> Answer:
    word = entry.get("decision")
    if word is not None and word not in _DECISIONS:
        raise BadDecisions(f"{where}: {quoted(word)} is no decision. Use: {', '.join(_DECISIONS)}.")
    if word is None and not entry.keys() & {"comment", "note"}:
        raise BadDecisions(f"{where} needs “decision”, “comment” or “note”.")
    if word != "counter" and entry.get("wording"):
        raise BadDecisions(f"{where} has “wording”, which goes only with the decision “counter”.")
    return Answer(
        _DECISIONS.get(word or ""),
        entry.get("note", ""),
        _said(entry, "wording", where) if word == "counter" else "",
        entry.get("comment", ""),
    )


def _spread(point: Point, answer: Answer, where: str) -> dict[int, Answer]:
    """Its comment and its note stand once, on its first change."""
    answer, members = answer._replace(by_point=True), point.changes
    if answer.decision is Decision.COUNTER:
        members = tuple(at for at in members if all(at != f.change for f in point.followers))
        if len(members) != 1 and point.kind is not PointKind.THROUGHOUT:
            raise BadDecisions(f"{where}: this point has several changes. Counter each by its id.")
    rest = answer._replace(comment="", note="")
    return {at: rest if rank else answer for rank, at in enumerate(members)}


def _over(own: Answer, shared: Answer | None) -> Answer:
    if shared is None:
        return own
    comment, note = (
        "\n".join(filter(None, pair))
        for pair in ((shared.comment, own.comment), (shared.note, own.note))
    )
    return (own if own.decision else shared)._replace(comment=comment, note=note)


def _threads(entries: Iterator[tuple[str, Entry]], review: Review) -> Iterator[ThreadAnswer]:
    seen = set()
    for where, entry in entries:
        key = _needed(entry, "thread", where)
        if key not in review.diff.new.document.threads:
            raise BadDecisions(
                f"{where}: the revised file has no thread with the id {quoted(key)}."
            )
        if key in seen:
            raise BadDecisions(f"{where} gives the thread {quoted(key)} a second time.")
        seen.add(key)
        answer = entry.get("answer", "") if "resolved" in entry else _said(entry, "answer", where)
        yield ThreadAnswer(key, answer, entry.get("resolved"))


class _RevisedText:
    """Finds words as the comparison quotes them, or as they are typed with plain quotes."""

    def __init__(self, review: Review) -> None:
        self._diff = review.diff

    @cached_property
    def _texts(self) -> dict[Paragraph, str]:
        return {p: readable(p).translate(_AS_TYPED) for p in self._diff.new.document.paragraphs}

    def find(self, entry: Entry, where: str) -> TextRange:
        words, clause = _said(entry, "text", where), entry.get("clause")
        found = [
            at
            for at in self._matches(words.translate(_AS_TYPED))
            if clause is None or self._diff.new_outline[at.paragraph].clause == clause
        ]
        scope = "the revised version" if clause is None else f"clause {clause}"
        if not found:
            raise BadDecisions(f"{where}: no paragraph of {scope} holds {quoted(words)}.")
        occurrence = entry.get("occurrence", 1 if len(found) == 1 else 0)
        if not 0 < occurrence <= len(found):
            raise BadDecisions(
                f"{where}: {quoted(words)} has {len(found):,} occurrence{'s' * (len(found) > 1)}"
                f" in {scope}. Choose one with more words, with “clause” or with “occurrence”."
            )
        return found[int(occurrence) - 1]

    def _matches(self, words: str) -> Iterator[TextRange]:
        for paragraph, text in self._texts.items():
            start = text.find(words)
            offsets = _offsets(paragraph) if start >= 0 and OBJECT in paragraph.text else None
            while start >= 0:
                end = start + len(words)
                if offsets is None:
                    yield TextRange(paragraph, start, end)
                elif start in offsets and end in offsets:
                    yield TextRange(paragraph, offsets[start], offsets[end])
                start = text.find(words, end)


def _offsets(paragraph: Paragraph) -> dict[int, int]:
    """From those in its text with a label for each object, to its own."""
    sizes = (
        len(readable(paragraph, at, at + 1)) if letter == OBJECT else 1
        for at, letter in enumerate(paragraph.text)
    )
    return {shown: own for own, shown in enumerate(accumulate(sizes, initial=0))}

"""The stored form of a review: what a sound one holds, and how format 1 becomes format 2."""

from collections.abc import Callable
from typing import Any

from stetline.negotiation.answers import Decision
from stetline.storage.document_fingerprints import is_fingerprint
from stetline.storage.records import Record

FORMAT_VERSION = 2

_RENAMED_SINCE_1 = {"marks": "answers", "sketches": "documents"}


def upgraded(stored: Record) -> Record:
    """Format 1 held only decisions and notes, in entries that are sound in format 2."""
    if stored.get("format") != 1:
        return stored
    renamed = {_RENAMED_SINCE_1.get(name, name): value for name, value in stored.items()}
    return renamed | {"format": 2}


def is_sound(stored: Record) -> bool:
    is_known = _is_pair(stored.get("documents"), is_fingerprint) and _is_pair(
        stored.get("wordings"), _is_text
    )
    return (
        _are_all(stored.get("answers", []), _is_answer)
        and _are_all(stored.get("own", []), _is_own)
        and _are_all(stored.get("pending", []), _is_text)
        and (is_known or "documents" not in stored)
    )


def _is_answer(entry: Any) -> bool:
    return (
        isinstance(entry, dict)
        and entry.get("decision") in (None, *Decision)
        and all(_is_text(entry.get(name, "")) for name in ("note", "wording", "comment", "change"))
        and isinstance(entry.get("by_point", False), bool)
        and _are_two_numbers(entry.get("lengths", [0, 0]))
        and isinstance(covers := entry.get("covers"), dict)
        and all(_are_all(each, _are_two_numbers) for each in covers.values())
    )


def _is_own(entry: Any) -> bool:
    if not (isinstance(entry, dict) and _is_text(entry.get("text"))):
        return False
    if entry.get("kind") == "thread":
        return _is_text(entry.get("comment")) and isinstance(entry.get("resolved", 0), bool | None)
    return (
        entry.get("kind") in ("edit", "comment")
        and bool(entry.get("sentences"))
        and _are_all(entry["sentences"], _is_text)
        and all(_are_two_numbers(entry.get(name)) for name in ("start", "end"))
        and isinstance(entry.get("mark"), bool)
    )


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _are_two_numbers(value: Any) -> bool:
    return _is_pair(value, lambda each: type(each) is int)


def _is_pair(value: Any, is_one: Callable[[Any], bool]) -> bool:
    return _are_all(value, is_one) and len(value) == 2


def _are_all(value: Any, is_one: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(is_one, value))

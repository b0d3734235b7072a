"""One segment or word of a recogniser's JSON, under whichever names its maker gives the fields."""

from functools import lru_cache
from typing import NamedTuple

from stetline.formats.transcripts.recognisers.times import time_of

# Names are in lower case, without underscores, and the first that an entry has is taken.
_GUESSES = ("alternatives", "nbest", "instances")  # the likeliest first
_TEXT = (
    "punctuatedword",
    "display",
    "displaytext",
    "text",
    "transcript",
    "word",
    "content",
    "value",
)
_WORDS = ("displaywords", "words", "items", "elements", "timestamps")
_SPEAKER = (
    "speakername",
    "speaker",
    "speakerlabel",
    "speakerid",
    "speakertag",
    "participantrole",
    "participantid",
)
_CHANNEL = ("channel", "channellabel", "channeltag", "channelindex", "channelnumber")
_TICKS = 10**7
# A start, and its end or else its length, with how many of their unit make a second.
_TIMES = (
    ("offsetinticks", "", "durationinticks", _TICKS),
    ("offsetmilliseconds", "", "durationmilliseconds", 1000),
    ("offsetinms", "", "durationinms", 1000),
    ("beginoffsetmillis", "endoffsetmillis", "", 1000),
    ("start", "end", "duration", 1),
    ("starttime", "endtime", "", 1),
    ("startoffset", "endoffset", "", 1),
    ("from", "to", "", 1),
    ("ts", "endts", "", 1),
    ("offset", "", "duration", _TICKS),
    ("", "resultendtime", "", 1),
    ("", "resultendoffset", "", 1),
)
_NOBODY = ("", "UU", "Unknown")  # Speechmatics' and Azure's
_STOPS = frozenset(".,?!;:")
_MARKS = ("punctuation", "punct")


class JsonEntry(NamedTuple):
    text: str | None
    speaker: str | None = None
    channel: str | None = None
    start: float | None = None
    end: float | None = None
    words: tuple["JsonEntry", ...] = ()
    kind: str = ""
    leans_forward: bool = False  # an opening mark
    is_interim: bool = False  # a later entry gives the same speech again

    @property
    def is_mark(self) -> bool:
        return self.kind in _MARKS or self.text in _STOPS

    @property
    def has_text(self) -> bool:
        return self.text is not None or bool(self.words)


def entry_of(record: object, *, is_word: bool = False) -> JsonEntry:
    if is_word and isinstance(record, list):  # IBM's [word, start, end]
        record = dict(zip(("word", "start", "end"), record, strict=False))
    fields = _fields(record)
    fields |= _fields(fields.get("channel"))  # as Deepgram streams it
    for name in _GUESSES:
        if isinstance(guesses := fields.get(name), list) and guesses:
            fields |= _fields(guesses[0])
    lists = (
        () if is_word else (each for name in _WORDS if isinstance(each := fields.get(name), list))
    )
    words = (entry_of(each, is_word=True) for each in next(filter(None, lists), ()))
    return JsonEntry(
        next((each for name in _TEXT if isinstance(each := fields.get(name), str)), None),
        _label(fields, _SPEAKER),
        _label(fields, _CHANNEL),
        *_times(fields),
        words=tuple(word for word in words if word.text is not None),
        kind=kind if isinstance(kind := fields.get("type"), str) else "",
        leans_forward=fields.get("attachesto") == "next",
        is_interim=fields.get("final", fields.get("isfinal")) is False
        or fields.get("ispartial") is True,
    )


@lru_cache(maxsize=512)
def plain_name(name: str) -> str:
    return name.lower().replace("_", "")


def _fields(record: object) -> dict[str, object]:
    items = record.items() if isinstance(record, dict) else ()
    return {plain_name(name): value for name, value in items}


def _named(value: object) -> object:
    """A speaker may be an object, and a channel its number and the count of them."""
    if isinstance(value, dict):
        return value.get("name") or value.get("id")
    return value[0] if isinstance(value, list) and value else value


def _label(fields: dict[str, object], names: tuple[str, ...]) -> str | None:
    values = (_named(fields.get(name)) for name in names)
    labels = (str(each).strip() for each in values if isinstance(each, str | int))
    return next((label for label in labels if label not in _NOBODY), None)


def _times(fields: dict[str, object]) -> tuple[float | None, float | None]:
    offsets, pair = fields.get("offsets"), fields.get("timestamp")
    if isinstance(offsets, dict):
        return time_of(offsets.get("from"), 1000), time_of(offsets.get("to"), 1000)
    if isinstance(pair, list) and len(pair) == 2:
        return time_of(pair[0]), time_of(pair[1])
    for first, last, length, unit in _TIMES:
        if first in fields or last in fields:
            start, duration = time_of(fields.get(first), unit), time_of(fields.get(length), unit)
            if start is not None and duration is not None:
                return start, round(start + duration, 3)
            return start, time_of(fields.get(last), unit)
    return None, None

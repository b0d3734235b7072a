"""Turns a recogniser's entries into one list of timed words, each under its own speaker."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from stetline.formats.transcripts.recognisers.entries import JsonEntry
from stetline.formats.transcripts.speech import Cue, Opening, ends_sentence
from stetline.formats.unwrapping import WIDE

PAUSE = 1.0  # seconds, after which another channel may have its turn
LONGEST_ALIGNED = 50_000  # letters of a text that differs from its words: aligning is quadratic
_OPENING_MARKS = "“‘([¿¡「『（$£€#\"'"


def cues_of(
    entries: Sequence[JsonEntry], turns: Sequence[JsonEntry], *, are_words: bool
) -> list[Cue]:
    """`turns` say who speaks from when, where the words themselves do not."""
    if are_words:
        entries = [JsonEntry(None, words=tuple(entries))]
    named = _Turns(turns)
    entries = _without_repeats(entries)
    overlap = len({entry.channel for entry in entries} - {None}) > 1
    pieces = [piece for entry in entries for piece in _pieces(entry, named, overlap)]
    has_channels = len({piece.channel for piece in pieces} - {None}) > 1
    has_speakers = any(piece.speaker for piece in pieces)
    cues, last = [], None
    for piece in _by_time(pieces) if has_channels else pieces:
        name = _name(piece, has_channels)
        # A word that the recogniser gave to nobody is not the last speaker's.
        is_nobodys = are_words and has_speakers and last and not name
        opening = Opening.SPEAKER if is_nobodys or piece.kind == "speaker_change" else None
        cues.append(Cue(piece.text or "", name, opening, piece.start, piece.end))
        last = name
    return cues


class _Turns:
    def __init__(self, turns: Iterable[JsonEntry]) -> None:
        self._turns = sorted(
            (t.start, t.speaker) for t in turns if t.start is not None and t.speaker
        )

    def speaker_of(self, entry: JsonEntry) -> str | None:
        if entry.speaker or entry.start is None:
            return entry.speaker
        at = bisect_right(self._turns, entry.start, key=lambda turn: turn[0])
        return self._turns[at - 1][1] if at else None


def _without_repeats(entries: Sequence[JsonEntry]) -> Sequence[JsonEntry]:
    """Google tells speakers apart in a last result, which gives every word again."""
    final = [entry for entry in entries[:-1] if not entry.is_interim] + list(entries[-1:])
    *earlier, last = final
    if not earlier or not last.words or not last.words[0].speaker:
        return final
    first, again = next((entry.words[0] for entry in earlier if entry.words), None), last.words[0]
    if first and first.end is not None:
        is_repeat = (again.end, _letters(again.text)) == (first.end, _letters(first.text))
    else:
        heard = "".join(_letters(word.text) for word in last.words)
        is_repeat = not last.text and heard == "".join(_letters(entry.text) for entry in earlier)
    return [last._replace(text=None)] if is_repeat else final


def _pieces(entry: JsonEntry, turns: _Turns, overlap: bool) -> Iterator[JsonEntry]:
    """Word by word where that is known, so that a paragraph's time and speaker are its own.

    Where channels `overlap`, one entry may hold all that was said on its own.
    """
    words = [
        word for word in entry.words if (word.text or "").strip() or word.kind == "speaker_change"
    ]
    words = list(_attributed(words, entry, turns))
    speakers = {word.speaker for word in words}
    if entry.text is not None and entry.text.strip():
        speaker = next(iter(speakers)) if len(speakers) == 1 else turns.speaker_of(entry)
        is_same = _letters(entry.text) == "".join(_letters(word.text) for word in words)
        is_timed = words and all(word.end is not None for word in words)
        # A name and its colon must stay in one cue to be known for a label.
        is_cut = is_timed and (overlap or (is_same and ":" not in entry.text))
        if len(speakers) < 2 and not is_cut:
            start, end = (words[0].start, words[-1].end) if words else (None, entry.end)
            if entry.start is not None:
                start, end = entry.start, entry.end
            yield entry._replace(text=entry.text.strip(), speaker=speaker, start=start, end=end)
            return
        if is_same or len(entry.text) <= LONGEST_ALIGNED:
            yield from _cut(entry.text, words)
            return
    yield from _joined(words)


def _attributed(words: list[JsonEntry], entry: JsonEntry, turns: _Turns) -> Iterator[JsonEntry]:
    """A mark, or a figure that WhisperX could not place, goes with the rest of its sentence."""
    own = [turns.speaker_of(word) for word in words]
    following = own.copy()
    for at in reversed(range(len(own) - 1)):
        following[at] = own[at] or following[at + 1]
    last: JsonEntry | None = None
    for word, speaker, later in zip(words, own, following, strict=True):
        if speaker is None and (word.start is None or word.is_mark or entry.text is not None):
            goes_on = last and (word.is_mark or not ends_sentence(last.text or ""))
            speaker = last.speaker if last and goes_on else later if word.start is None else None
        last = word._replace(
            speaker=speaker or entry.speaker, channel=word.channel or entry.channel
        )
        yield last


def _letters(text: str | None) -> str:
    return "".join(letter.lower()[0] for letter in text or "" if letter.isalnum())


def _cut(text: str, words: list[JsonEntry]) -> Iterator[JsonEntry]:
    """The segment's own text, which has the capitals and stops, cut where each word begins."""
    words = [word for word in words if _letters(word.text)] or words
    places = [at for at, letter in enumerate(text) if letter.isalnum()]
    heard = [_letters(word.text) for word in words]
    blocks = Levenshtein.opcodes("".join(heard), _letters(text)).as_list()
    pieces: list[tuple[int, JsonEntry, JsonEntry]] = []  # a cut, and the words on each side
    start = 0
    for before, word, offset in zip(words, words[1:], accumulate(map(len, heard)), strict=False):
        at = bisect_right(blocks, offset, key=lambda block: block[1]) - 1
        _, first, _, own_first, own_last = blocks[max(at, 0)] if blocks else ("", 0, 0, 0, 0)
        if (letter := min(own_first + offset - first, own_last)) >= len(places):
            continue
        cut = places[letter]
        while cut > start and text[cut - 1] in _OPENING_MARKS:
            cut -= 1
        is_turn = word.speaker != before.speaker
        if is_turn and not WIDE.match(text, places[letter]):
            cut = max(text.rfind(" ", start, cut) + 1, start)
        if cut > start and (is_turn or text[cut - 1].isspace()):
            pieces.append((cut, before, word))
            start = cut
        elif pieces and cut == start:  # The word before has no letters of the text.
            pieces[-1] = (*pieces[-1][:2], word)
    bounds = [(0, words[0], words[0]), *pieces, (len(text), words[-1], words[-1])]
    for (start, _, first_word), (end, last_word, _) in pairwise(bounds):
        yield first_word._replace(text=text[start:end].strip(), end=last_word.end)


def _joined(words: list[JsonEntry]) -> Iterator[JsonEntry]:
    """No space stands before a stop, or between Chinese or Japanese words."""
    run: list[JsonEntry] = []
    for word in [*words, None]:
        if run and not (word and _runs_on(run[-1], word)):
            end = next((each.end for each in reversed(run) if each.end is not None), None)
            yield run[0]._replace(text="".join((each.text or "").strip() for each in run), end=end)
            run = []
        run += [word] if word else []


def _runs_on(last: JsonEntry, word: JsonEntry) -> bool:
    if last.leans_forward or (word.is_mark and not word.leans_forward):
        return True
    is_wide = WIDE.match((last.text or "")[-1:]) and WIDE.match(word.text or "")
    return bool(is_wide) and _is_one_breath(last, word)


def _is_one_breath(last: JsonEntry, word: JsonEntry) -> bool:
    is_pause = last.end is not None and word.start is not None and word.start - last.end > PAUSE
    return (last.speaker, last.channel) == (word.speaker, word.channel) and not is_pause


def _by_time(pieces: list[JsonEntry]) -> list[JsonEntry]:
    """Each channel is listed whole, or two that overlap are mixed. Sentences are kept together."""
    runs: list[list[JsonEntry]] = []
    latest: dict[str | None, list[JsonEntry]] = {}
    for piece in pieces:
        run = latest.get(piece.channel)
        is_phrase = piece.start is None and piece.end is not None
        goes_on = run and _is_one_breath(run[-1], piece) and not ends_sentence(run[-1].text or "")
        if run is None or is_phrase or not goes_on:
            run = latest[piece.channel] = []
            runs.append(run)
        run.append(piece)
    if all(run[0].start is not None for run in runs):
        runs.sort(key=lambda run: run[0].start or 0)
    elif all(run[0].end is not None for run in runs):  # Google's, with no times for the words
        runs.sort(key=lambda run: run[0].end or 0)
    return [piece for run in runs for piece in run]


def _name(piece: JsonEntry, has_channels: bool) -> str | None:
    """Each channel counts its speakers afresh."""
    speaker, channel = piece.speaker, piece.channel if has_channels else None
    speaker = f"Speaker {speaker}" if speaker and speaker.isdecimal() else speaker
    channel = channel and f"Channel {channel.removeprefix('ch_')}"
    return ", ".join(filter(None, (channel, speaker))) or None

"""Our own edits, comments and answers in threads, as a review stores them.

Each holds our words, and hashes of the sentences or the comment that they belong to. So it finds
its place in any save of the revised file in which those read the same, and nowhere else.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from stetline.document.model import Comment, Document, Paragraph
from stetline.negotiation.answers import OwnComment, OwnEdit, Position, ThreadAnswer
from stetline.sentences.split_document import TextRange
from stetline.storage.change_fingerprints import (
    FEWEST_WORDS,
    SENTENCE,
    letters_of,
    numbered,
    row_digests,
)
from stetline.storage.document_fingerprints import digest_of
from stetline.storage.records import Record

OwnItem = OwnEdit | OwnComment | ThreadAnswer
ALL_SPACES = -1  # in an edge: it lies just before the next letter, however many spaces lead there


class OwnEntries:
    """Turns our own items on one revised version into entries, and entries into items."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def item(self, entry: Record) -> OwnItem | None:
        """None if it has no place in this version."""
        if entry["kind"] == "thread":
            key = self._threads.get(entry["comment"])
            return None if key is None else ThreadAnswer(key, entry["text"], entry["resolved"])
        at = self._range(entry)
        return at and (OwnEdit if entry["kind"] == "edit" else OwnComment)(at, entry["text"])

    def items(self, stored: list[Record]) -> list[OwnItem | None]:
        """Of two edits to the same letters, as two windows may make, only the later has a place."""
        items = list(map(self.item, stored))
        edited = defaultdict[Paragraph, list[TextRange]](list)
        for number, item in reversed(list(enumerate(items))):
            if isinstance(item, OwnEdit):
                at, taken = item.at, edited[item.at.paragraph]
                if any(each.start < at.end and at.start < each.end for each in taken):
                    items[number] = None
                else:
                    taken.append(at)
        return items

    def unsent(self, stored: list[Record]) -> list[Record]:
        """Without our comments that the file now holds, as the next round's does."""
        held = {(each.paragraph, letters_of(each.text)) for each in self._document.comments}

        def is_held(entry: Record) -> bool:
            at = self._range(entry) if entry["kind"] == "comment" else None
            return at is not None and (at.paragraph, letters_of(entry["text"])) in held

        return [entry for entry in stored if not is_held(entry)]

    def updated(self, stored: list[Record], before: Position, after: Position) -> list[Record]:
        """With what `after` adds to `before`, and without what it drops."""
        was, now = (Counter(map(_keyed, _items_of(each))) for each in (before, after))
        if was == now:
            return stored
        on_disk = Counter(_keyed(item) for item in map(self.item, stored) if item)
        # Adding what is there already changes nothing, so a write can be tried twice.
        wanted = (on_disk - (was - now)) | (now - was) | (now & on_disk)
        ours = []
        for item in _items_of(after):
            if wanted[_keyed(item)]:
                wanted[_keyed(item)] -= 1
                ours.append(self._entry(item))
        others = []
        for entry in stored:
            if (found := self.item(entry)) is None or wanted[_keyed(found)] > 0:
                wanted.subtract([_keyed(found)] if found else [])
                others.append(entry)
        return others + ours

    def _entry(self, item: OwnItem) -> Record:
        if isinstance(item, ThreadAnswer):
            names = (name for name, key in self._threads.items() if key == item.comment)
            if (name := next(names, None)) is None:
                raise ValueError(f"{self._document.name} has no comment {item.comment!r}.")
            return {"kind": "thread", "text": item.text, "comment": name, "resolved": item.resolved}
        (paragraph, start, end), text = item
        own = self._sentences[paragraph]
        first = max(n for n, (_, at) in enumerate(own) if at.start <= start)
        last = max(n for n, (_, at) in enumerate(own) if at.start < end or n == first)
        return {
            "kind": "edit" if isinstance(item, OwnEdit) else "comment",
            "text": text,
            "sentences": [name for name, _ in own[first : last + 1]],
            "start": _edge(own[first][1], start),
            "end": _edge(own[last][1], min(end, len(paragraph.text))),
            "mark": end > len(paragraph.text),
        }

    def _range(self, entry: Record) -> TextRange | None:
        found = [self._named[name] for name in entry["sentences"] if name in self._named]
        if len(found) < len(entry["sentences"]):
            return None
        if any(a.paragraph is not b.paragraph or a.end != b.start for a, b in pairwise(found)):
            return None
        paragraph = found[0].paragraph
        start, end = _offset(found[0], *entry["start"]), _offset(found[-1], *entry["end"])
        if entry["mark"] and end < len(paragraph.text):
            return None
        return TextRange(paragraph, start, max(start, end) + entry["mark"])

    @cached_property
    def _named(self) -> dict[str, TextRange]:
        found = list(_sentence_readings(self._document))
        names = map(digest_of, numbered([reading for reading, _ in found]))
        return {name: at for name, (_, at) in zip(names, found, strict=True)}

    @cached_property
    def _sentences(self) -> dict[Paragraph, list[tuple[str, TextRange]]]:
        sentences = defaultdict(list)
        for name, at in self._named.items():
            sentences[at.paragraph].append((name, at))
        return dict(sentences)

    @cached_property
    def _threads(self) -> dict[str, str]:
        """Each one's id, by a hash of all that is said in it. Word changes the ids at any save."""
        threads = self._document.threads
        readings = [digest_of(*map(_reading, thread)) for thread in threads.values()]
        return dict(zip(map(digest_of, numbered(readings)), threads, strict=True))


def _reading(comment: Comment) -> tuple[str, ...]:
    beside = comment.paragraph.text if _is_short(comment.text) else ""
    return comment.author, comment.date, letters_of(comment.text), letters_of(beside)


def _items_of(position: Position) -> Sequence[OwnItem]:
    return (*position.edits, *position.comments, *position.threads)


def _keyed(item: OwnItem) -> tuple[type, OwnItem]:
    """An edit and a comment with the same place and words are equal as tuples."""
    return type(item), item


def _is_short(text: str) -> bool:
    return len(text.split()) < FEWEST_WORDS


def _sentence_readings(document: Document) -> Iterator[tuple[str, TextRange]]:
    """They cover each paragraph. A short one is read with its row, or the text on either side."""
    rows = dict(each for story in document.stories for each in row_digests(story.blocks))
    texts = ["", *(letters_of(each.text) for each in document.paragraphs), ""]
    for number, paragraph in enumerate(document.paragraphs):
        text = paragraph.text
        starts = [each.start() for each in SENTENCE.finditer(text) if not each[0].isspace()]
        for start, end in pairwise([0, *starts[1:], len(text)]):
            beside: object = ""
            if _is_short(text[start:end]):
                around = texts[number : number + 3] if _is_short(text) else texts[number + 1]
                beside = rows.get(paragraph, around)
            yield digest_of(letters_of(text[start:end]), beside), TextRange(paragraph, start, end)


def _edge(sentence: TextRange, offset: int) -> list[int]:
    """How many of the sentence's letters come before it, and then how many spaces."""
    text = sentence.paragraph.text
    lead = text[sentence.start : offset]
    spaces = len(lead) - len(lead.rstrip())
    is_at_letter = spaces and text[offset : offset + 1].strip()
    return [len(letters_of(lead)), ALL_SPACES if is_at_letter else spaces]


def _offset(sentence: TextRange, letters: int, spaces: int) -> int:
    paragraph, start, end = sentence
    places = [at for at in range(start, end) if not paragraph.text[at].isspace()]
    after = places[:letters][-1] + 1 if places[:letters] else start
    following = next(iter(places[letters:]), end)
    return following if spaces == ALL_SPACES else min(after + spaces, following)

"""Which gaps become paragraph breaks. No model runs here, so a new threshold acts at once."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise
from types import MappingProxyType

from stetline.formats.transcripts.speech import Opening, place_between
from stetline.paragraphs.languages import word_count
from stetline.paragraphs.transcript.gaps import Gap
from stetline.paragraphs.transcript.paragraph import TranscriptParagraph
from stetline.paragraphs.transcript.spoken_sentences import LONGEST_PARAGRAPH, SpokenSentence
from stetline.paragraphs.windows import THRESHOLD

SHORTEST_CUT = 60  # words; a break made for length alone leaves this many on each side if it can
# The model takes “Yes.” or “Thank you.” for a whole turn. Where speakers are named, we know better.
SHORTEST_OPENING = 4  # words
# Where the sentence's end is itself a guess, a stray word or two looks like a short answer.
SHORTEST_UNPUNCTUATED = 12  # words

BreakChoices = Mapping[int, bool]  # the user's own: whether there is a break, by the gap's index
NO_CHOICES: BreakChoices = MappingProxyType({})


class Cause(Enum):
    """Why a paragraph ends."""

    SPEAKER = auto()  # also beside a heading or a reporter's note; these cannot be removed
    SOURCE = auto()
    MODEL = auto()
    LENGTH = auto()
    USER = auto()


def breaks_in(
    gaps: Sequence[Gap], threshold: float = THRESHOLD, choices: BreakChoices = NO_CHOICES
) -> dict[int, Cause]:
    """By the gap's index, in order. The last gap ends the text, and is no break."""
    causes: dict[int, Cause] = {}
    words = list(accumulate((word_count(gap.sentence.text) for gap in gaps), initial=0))
    for index, (gap, following) in enumerate(pairwise(gaps)):
        before, after = gap.sentence.passage, following.sentence.passage
        is_same_voice = after.opening is Opening.PARAGRAPH and before.opening is not Opening.ASIDE
        if after is not before and not is_same_voice:
            causes[index] = Cause.SPEAKER
        elif index in choices:
            causes.update({index: Cause.USER} if choices[index] else {})
        elif after is not before:
            causes[index] = Cause.SOURCE
        elif gap.probability > threshold and before.opening is not Opening.ASIDE:
            so_far = words[index + 1] - words[next(reversed(causes), -1) + 1]
            if so_far >= _shortest(gap.sentence):
                causes[index] = Cause.MODEL
    for first, beyond in pairwise([0, *(index + 1 for index in causes), len(gaps)]):
        causes |= dict.fromkeys(_for_length(gaps, words, first, beyond, choices), Cause.LENGTH)
    return dict(sorted(causes.items()))


def _shortest(last: SpokenSentence) -> int:
    """The fewest words that the model may make a paragraph of."""
    if last.text[-1:].isalnum():
        return SHORTEST_UNPUNCTUATED
    return 0 if last.passage.speaker is None else SHORTEST_OPENING


def _for_length(
    gaps: Sequence[Gap], words: Sequence[int], first: int, beyond: int, choices: BreakChoices
) -> Iterator[int]:
    """`words` counts those before each sentence."""
    while words[beyond] - words[first] > LONGEST_PARAGRAPH and beyond - first > 1:
        ranked: list[tuple[bool, bool, float, int]] = []
        for index in range(first, beyond - 1):
            before, after = words[index + 1] - words[first], words[beyond] - words[index + 1]
            if before > LONGEST_PARAGRAPH and ranked:
                break
            is_even = min(before, after) >= SHORTEST_CUT
            ranked.append((index not in choices, is_even, gaps[index].probability, index))
        first = max(ranked)[-1] + 1
        yield first - 1


def paragraphs_of(gaps: Sequence[Gap], breaks: Mapping[int, Cause]) -> list[TranscriptParagraph]:
    edges = [0, *(index + 1 for index in breaks), len(gaps)] if gaps else []
    return [paragraph_of([gap.sentence for gap in gaps[a:b]]) for a, b in pairwise(edges)]


def paragraph_of(sentences: Sequence[SpokenSentence]) -> TranscriptParagraph:
    first, last = sentences[0], sentences[-1]
    text = "".join(each.text + each.space_after for each in sentences).rstrip(" ")
    is_new = first.start == 0 and first.passage.opening is Opening.SPEAKER
    place = place_between(first.passage, first.start, last.passage, last.end)
    return TranscriptParagraph(text, first.passage.speaker, is_new, *place)

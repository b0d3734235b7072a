"""Cutting speech into sentences, a piece at a time so that the first come soon."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from stetline.document.progress import Progress
from stetline.formats.transcripts.speech import Passage
from stetline.formats.unwrapping import UNSPACED
from stetline.paragraphs.languages import RUN_TOGETHER, word_count
from stetline.paragraphs.transcript.learned_voter import (
    learned_voter,
    shortest_run,
    unpunctuated_runs,
)
from stetline.sentences.explanation import Explanation
from stetline.sentences.rules import SentenceRule
from stetline.sentences.short_circuits import rule_voters
from stetline.sentences.splitter import Split, split_tokens
from stetline.sentences.voters import VOTERS
from stetline.sentences.voting import Voter
from stetline.tokens.tokenizer import tokenize

LONGEST_PARAGRAPH = 300  # words, and so the most that a sentence may have
# A piece, in characters. The first is a screenful. Later ones grow, since each join is read twice.
FIRST_PIECE, GROWTH, LARGEST_PIECE = 4_000, 4, 64_000
LOOK_AHEAD = 250  # characters before a piece's end, in which a sentence end is not yet trusted

# Where a sentence may be cut: at a space, or after each two characters of a script without spaces.
_BETWEEN_WORDS = re.compile(f"(?= )|[{UNSPACED}]{{2}}(?=\\w)")
# In a transcript all in capitals or all in small letters, nothing else tells these from a stop.
_TITLE = re.compile(r"\b(?:mr|mrs|ms|dr)\.$", re.IGNORECASE)
_BETWEEN_CLAUSES = re.compile(f"(?<=[{RUN_TOGETHER}]) (?=[{RUN_TOGETHER}])")
_WORD_ENDING = re.compile("[\u3041-\u309f]")  # Japanese writes these in hiragana
_UNSPACED_STOP = re.compile("[。？！][”’」』）]*$")


class SentenceModel(Protocol):
    def sentence_ends(self, words: Sequence[str], progress: Progress = ...) -> list[float]: ...


class _Decision(NamedTuple):
    split: Split
    paragraph: int
    end: int


@dataclass(frozen=True, slots=True, eq=False)
class SpokenSentence:
    passage: Passage
    start: int
    end: int
    decision: _Decision

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def ends_passage(self) -> bool:
        return self.end == len(self.passage.text)

    @property
    def space_after(self) -> str:
        """Chinese and Japanese have none between sentences."""
        return " " if self.passage.text[self.end : self.end + 1] in (" ", "") else ""

    def explain(self) -> Explanation:
        """The votes on its last word or mark."""
        split, paragraph, end = self.decision
        explanation = split.explain(paragraph, end)
        if explanation.ends_sentence:
            return explanation
        verdict = "Ends the passage" if self.ends_passage else "Cut for length, against the votes"
        return replace(explanation, ends_sentence=True, verdict=verdict)


class _Stretch(NamedTuple):
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]


def sentences_by_piece(
    passages: Sequence[Passage],
    model: SentenceModel,
    progress: Progress,
    rules: Sequence[SentenceRule],
) -> Iterator[list[SpokenSentence]]:
    """Every word is in one sentence, and no sentence ends inside a word."""
    shortest = shortest_run([passage.text for passage in passages])
    watch = Progress(cancel=progress.cancel)
    voters = (*VOTERS, *rule_voters(rules))
    index, offset, size = 0, 0, FIRST_PIECE
    while index < len(passages):
        watch.check()
        stretches = list(_piece(passages, index, offset, size))
        sentences = _sentences(stretches, voters, model, shortest, watch)
        last = stretches[-1]
        if last.end < len(last.passage.text):
            # The rest is read again in the next piece, where its ending can be seen.
            while sentences and sentences[-1].passage is last.passage:
                if sentences[-1].end <= last.end - LOOK_AHEAD:
                    break
                sentences.pop()
        size = min(size * GROWTH, LARGEST_PIECE) if sentences else size * GROWTH
        if sentences:
            final = sentences[-1]
            index += sum(sentence.ends_passage for sentence in sentences)
            offset = 0 if final.ends_passage else final.end + len(final.space_after)
            yield sentences


def _piece(passages: Sequence[Passage], index: int, offset: int, size: int) -> Iterator[_Stretch]:
    while index < len(passages) and size > 0:
        text = passages[index].text
        end = min(offset + size, len(text))
        end -= text[end - 1] == " "
        if end > offset:
            yield _Stretch(passages[index], offset, end)
        index, offset, size = index + 1, 0, size - (len(text) - offset)


def _sentences(
    stretches: list[_Stretch],
    voters: Sequence[Voter],
    model: SentenceModel,
    shortest: int,
    watch: Progress,
) -> list[SpokenSentence]:
    tokens = tokenize(stretch.text for stretch in stretches)
    origins = tokens.first_offsets.tolist()
    runs = [
        (origin, run)
        for origin, stretch in zip(origins, stretches, strict=False)
        for run in unpunctuated_runs(stretch.text, shortest)
    ]
    words = [word.text for _, run in runs for word in run]
    ends = [origin + word.end for origin, run in runs for word in run]
    odds = dict(zip(ends, model.sentence_ends(words, watch), strict=True)) if words else {}
    for origin, run in runs:
        del odds[origin + run[-1].end]  # its stop is for the other voters to judge
    split = split_tokens(tokens, (*voters, learned_voter(odds)) if odds else voters)

    sentences: list[SpokenSentence] = []
    for paragraph, stretch in enumerate(stretches):
        text, start = stretch.text, 0
        ends = [end for _, end in split.sentences(paragraph)]
        cuts = [
            end
            for end in ends
            if _can_end(text, _Decision(split, paragraph, end), origins[paragraph] + end in odds)
        ]
        for cut in [*cuts, len(text)]:
            forced = _cuts_for_length(text, start, cut, odds, origins[paragraph])
            for end in [*forced, cut]:
                decision = _Decision(split, paragraph, end)
                sentences.append(
                    SpokenSentence(
                        stretch.passage, stretch.start + start, stretch.start + end, decision
                    )
                )
                start = end + text.startswith(" ", end)
    return sentences


def _can_end(text: str, decision: _Decision, is_heard: bool) -> bool:
    """`is_heard` if the model has voted here, which it does only between words."""
    split, paragraph, end = decision
    if end == len(text):
        return False
    if _TITLE.search(text, max(end - 4, 0), end) and not split.explain(paragraph, end).overruled:
        return False
    if text[end] == " " or (is_heard and text[end].isalnum() and not _WORD_ENDING.match(text, end)):
        return True
    return _UNSPACED_STOP.search(text, max(end - 4, 0), end) is not None


def _cuts_for_length(
    text: str, start: int, end: int, odds: dict[int, float], origin: int
) -> Iterator[int]:
    """Where the voters leave more words than a paragraph may hold, at the likeliest of them."""
    if word_count(text[start:end]) <= LONGEST_PARAGRAPH:
        return
    if clauses := [found.start() for found in _BETWEEN_CLAUSES.finditer(text, start, end)]:
        yield from clauses
        return
    spaces = [found.end() for found in _BETWEEN_WORDS.finditer(text, start, end)]
    first = 0
    while len(spaces) - first >= LONGEST_PARAGRAPH:
        choices = range(first + LONGEST_PARAGRAPH // 3, first + 2 * LONGEST_PARAGRAPH // 3)
        first = max(choices, key=lambda at: odds.get(origin + spaces[at], 0)) + 1
        yield spaces[first - 1]

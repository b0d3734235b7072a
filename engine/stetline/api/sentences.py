"""Splits text, or a whole file, into sentences."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from stetline.document.readable import readable
from stetline.sentences.explanation import Explanation
from stetline.sentences.rules import SentenceRule
from stetline.sentences.short_circuits import rule_voters
from stetline.sentences.splitter import Sentence, split_text, split_tokens
from stetline.sentences.voters import VOTERS
from stetline.tokens.tokenizer import tokenize

Quotable = tuple[str, Callable[[int, int], str]]  # a paragraph's text, and how to quote from it


class ExplainedSentence(NamedTuple):
    sentence: Sentence
    decisions: list[tuple[int, Explanation]]  # the offset of each stop, and the vote on it


def split_sentences(text: str) -> list[Sentence]:
    """The sentences of a text, with offsets in code points."""
    return split_text(text)


def read_paragraphs(
    path: Path, password: str | Sequence[str]
) -> tuple[list[Quotable], Sequence[str]]:
    """A text file is one paragraph, as it stands, and comes with notices on its encoding."""
    from stetline.formats.reading import read_document, read_plain_text

    if (decoded := read_plain_text(path)) is not None:
        return [(decoded.text, lambda start, end: decoded.text[start:end])], decoded.notices
    paragraphs = read_document(path, password=password).paragraphs
    return [(each.text, partial(readable, each)) for each in paragraphs], ()


def sentences_in(
    paragraphs: Sequence[Quotable], rules: tuple[SentenceRule, ...], *, explain: bool
) -> Iterator[ExplainedSentence]:
    """Offsets run through the paragraphs, set one to a line."""
    tokens = tokenize(text for text, _ in paragraphs)
    split = split_tokens(tokens, (*VOTERS, *rule_voters(rules)))
    for index, (_, quote) in enumerate(paragraphs):
        origin = int(tokens.first_offsets[index])
        stops = [end for _, end in split.stops(index)] if explain else []
        for start, end in split.sentences(index):
            ends = [*stops[bisect_left(stops, start + 1) : bisect_left(stops, end)], end]
            yield ExplainedSentence(
                Sentence(origin + start, origin + end, quote(start, end)),
                [(origin + at, split.explain(index, at)) for at in ends if explain],
            )

"""Splits tokens into sentences, and explains each decision."""

from dataclasses import dataclass

import regex

from stetline.sentences.explanation import Explanation, Scores, Vote
from stetline.tokens.tokenizer import Tokens, tokenize

_SENTENCE = regex.compile(
    r"\S.*?(?:[.?!][”’\")\ufffc]*(?=\s+[\p{Lu}“\"])|(?<=\S)(?=\s*\Z))", regex.S
)


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    text: str


class Split:
    def __init__(self, tokens: Tokens) -> None:
        self._texts = tokens.text.split("\u2029")

    def sentences(self, paragraph: int) -> list[tuple[int, int]]:
        return [match.span() for match in _SENTENCE.finditer(self._texts[paragraph])]

    def stops(self, paragraph: int) -> list[tuple[int, int]]:
        found = regex.finditer(r"\.(?=\s+\p{Ll})", self._texts[paragraph])
        return [match.span() for match in found]

    def explain(self, paragraph: int, end: int) -> Explanation:
        text = self._texts[paragraph]
        ends = any(end == last for _, last in self.sentences(paragraph))
        scores = Scores(0, 0 if ends else 3, 3 if ends else 0, 0)
        vote = Vote("full-stop", "Full stop", "A full stop ends a sentence.", scores)
        return Explanation(
            text[end - 1 : end], text[max(end - 30, 0) : end - 1], text[end : end + 30],
            "L" if ends else "I", ends,
            "Ends the sentence" if ends else "Does not end the sentence", (vote,), scores, 3.0,
        )  # fmt: skip


def split_tokens(tokens: Tokens) -> Split:
    return Split(tokens)


def split_text(text: str) -> list[Sentence]:
    return [Sentence(a, b, text[a:b]) for a, b in Split(tokenize([text])).sentences(0)]


def explain_text(text: str) -> list[tuple[int, Explanation]]:
    split = Split(tokenize([text]))
    ends = sorted(end for _, end in split.sentences(0) + split.stops(0))
    return [(end, split.explain(0, end)) for end in ends]

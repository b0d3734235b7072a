"""A document with its tokens, and with its sentences and search index once they are needed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from stetline.document.model import Document, Paragraph
from stetline.document.readable import readable
from stetline.sentences.rules import SentenceRule
from stetline.tokens.tokenizer import Tokens, Vocabulary, tokenize

# A plain redline neither splits nor searches, so these load at their first use.
if TYPE_CHECKING:
    from stetline.sentences.explanation import Explanation
    from stetline.sentences.splitter import Split
    from stetline.tokens.search import PhraseIndex


class TextRange(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int


class SplitDocument:
    """Offsets are within the paragraph. No sentence runs across a paragraph mark."""

    def __init__(
        self,
        document: Document,
        vocabulary: Vocabulary | None = None,
        *,
        rules: Iterable[SentenceRule] = (),
    ) -> None:
        self.document = document
        self.rules = tuple(rules)
        self.tokens = tokenize((p.text for p in document.paragraphs), vocabulary)
        self.companions: tuple[Tokens, ...] = ()  # other versions, to learn abbreviations from

    def under(self, rules: Iterable[SentenceRule]) -> SplitDocument:
        """The same document and tokens, to be split under other rules."""
        other = copy(self)
        other.rules = tuple(rules)
        vars(other).pop("_split", None)
        return other

    @cached_property
    def _split(self) -> Split:
        from stetline.sentences.short_circuits import rule_voters
        from stetline.sentences.splitter import split_tokens
        from stetline.sentences.voters import VOTERS

        voters = (*VOTERS, *rule_voters(self.rules))
        return split_tokens(self.tokens, voters, companions=self.companions)

    @cached_property
    def _index(self) -> PhraseIndex:
        from stetline.tokens.search import PhraseIndex

        return PhraseIndex(self.tokens)

    def sentences(self, paragraph: Paragraph) -> list[tuple[int, int]]:
        """Each sentence's start and end."""
        return self._split.sentences(self.document.positions[paragraph])

    def stops(self, paragraph: Paragraph) -> list[tuple[int, int]]:
        """The start and end of each stop that was judged not to end a sentence."""
        return self._split.stops(self.document.positions[paragraph])

    def explain(self, paragraph: Paragraph, end: int) -> Explanation:
        """The votes on the token that ends at `end`: a sentence's last, or one of `stops`."""
        return self._split.explain(self.document.positions[paragraph], end)

    def possible_rules(self, paragraph: Paragraph, end: int) -> tuple[SentenceRule, ...]:
        return self._split.possible_rules(self.document.positions[paragraph], end)

    def sentences_around(self, paragraph: Paragraph, start: int, end: int) -> tuple[int, int]:
        """The range widened to whole sentences."""
        sentences = self.sentences(paragraph)
        if not sentences:
            return 0, len(paragraph.text)
        first = max(bisect_right(sentences, start, key=lambda s: s[0]) - 1, 0)
        if (
            first + 1 < len(sentences)
            and sentences[first][1] <= start < sentences[first + 1][0] < end
        ):
            first += 1
        last = max(bisect_right(sentences, end - 1, key=lambda s: s[0]) - 1, first)
        return min(start, sentences[first][0]), max(end, sentences[last][1])

    def sentence_text(self, paragraph: Paragraph, start: int, end: int) -> str:
        return readable(paragraph, *self.sentences_around(paragraph, start, end)).strip()

    def find(self, phrase: str) -> list[TextRange]:
        paragraphs = self.document.paragraphs
        return [
            TextRange(paragraphs[at], start, end) for at, start, end in self._index.find(phrase)
        ]


def split_versions(
    old: Document, new: Document, rules: Iterable[SentenceRule] = ()
) -> tuple[SplitDocument, SplitDocument]:
    """Two versions with one vocabulary, the same rules and the same learned abbreviations."""
    vocabulary, rules = Vocabulary(), tuple(rules)
    before, after = (SplitDocument(each, vocabulary, rules=rules) for each in (old, new))
    before.companions, after.companions = (after.tokens,), (before.tokens,)
    return before, after

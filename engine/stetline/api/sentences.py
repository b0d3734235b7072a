"""Splitting text into sentences."""

from stetline.sentences.splitter import Sentence, split_text


def split_sentences(text: str) -> list[Sentence]:
    """The sentences of a text, with offsets in code points."""
    return split_text(text)

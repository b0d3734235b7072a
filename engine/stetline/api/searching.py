"""Finds a word or phrase in a document."""

from stetline.contract.clauses.outline import Outline
from stetline.document.model import Document
from stetline.document.readable import readable
from stetline.sentences.rules import SentenceRule
from stetline.sentences.split_document import SplitDocument


def find_phrase(
    document: Document, phrase: str, rules: tuple[SentenceRule, ...]
) -> list[dict[str, str]]:
    """The clause, sentence and text of each occurrence."""
    split = SplitDocument(document, rules=rules)
    outline = Outline(split)
    return [
        {
            "clause": outline[found.paragraph].clause,
            "sentence": split.sentence_text(*found),
            "text": readable(*found),
        }
        for found in split.find(phrase)
    ]

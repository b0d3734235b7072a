"""Finds a word or phrase in a document."""

from stetline.contract.clauses.outline import Outline
from stetline.document.model import Document
from stetline.document.readable import readable
from stetline.formats.transcripts.cited import CitedTranscript
from stetline.formats.transcripts.detection import as_transcript
from stetline.sentences.rules import SentenceRule
from stetline.sentences.split_document import SplitDocument


def searchable(document: Document) -> Document:
    """A reporter's transcript loses its line numbers and heads, which would part a phrase."""
    return as_transcript(document)


def find_phrase(
    document: Document, phrase: str, rules: tuple[SentenceRule, ...]
) -> list[dict[str, str]]:
    """The clause, sentence and text of each occurrence; in a transcript, its cite and speaker."""
    split = SplitDocument(document, rules=rules)
    outline = Outline(split)
    matches = []
    for found in split.find(phrase):
        match = {
            "clause": outline[found.paragraph].clause,
            "sentence": split.sentence_text(*found),
            "text": readable(*found),
        }
        if isinstance(document, CitedTranscript):
            turn = document.turns[found.paragraph]
            cite = turn.cite_of(found.start, found.end)
            start, end = split.sentences_around(*found)
            words = readable(found.paragraph, max(start, turn.words_start), end).strip()
            match |= {"clause": cite, "sentence": words, "cite": cite, "speaker": turn.speaker}
        matches.append(match)
    return matches

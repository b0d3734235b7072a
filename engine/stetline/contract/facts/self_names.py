"""The names by which a contract calls itself."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stetline.contract.facts.values import ValueIndex
from stetline.sentences.split_document import TextRange

_DOCUMENTS = (
    "agreement contract deed lease sublease licence license note guarantee guaranty indenture "
    "mortgage debenture warrant policy plan charter memorandum nda msa tenancy charterparty"
    " letter charge bond undertaking amendment addendum order statement sow"
    " transfer release assignment conveyance novation"
)
_SELF = re.compile(r"\b(?:[Tt]his|THIS)\s+((?:[A-Z][\w-]*\s+(?:and\s+)?){0,5})$")
# In a passage in capitals, these show that the name has ended: “THIS AGREEMENT OR THE NOTES”.
_LINKS = frozenset({"the", "or", "of", "any", "to", "in", "is", "an", "a", "agreement", "shall"})
_RUNS_ON = re.compile(r"\s+[A-Z][a-z]|\s+\d|-")


class SelfName(NamedTuple):
    at: TextRange  # “this Supply Agreement”
    kind: str  # "agreement"
    words: tuple[str, ...]  # ("supply",)


def find_self_names(index: ValueIndex) -> Iterator[SelfName]:
    for paragraph, start, end in index.places_of(_DOCUMENTS):
        text = paragraph.text
        this = text[start].isupper() and _SELF.search(text, max(start - 80, 0), start)
        end += len(" of Work") * text.startswith(" of Work", end)
        if this and text[start:end].lower() != "statement" and not _RUNS_ON.match(text, end):
            kind = british(text[start:end].lower())
            words = tuple(word for word in british(this[1].lower()).split() if word != "and")
            if _LINKS.isdisjoint(words):
                yield SelfName(TextRange(paragraph, this.start(), end), kind, words)


def british(text: str) -> str:
    return text.replace("license", "licence").replace("guaranty", "guarantee")

"""Captions in brackets, which Japanese may set on the line above a clause's number."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from stetline.document.model import Paragraph
from stetline.numbering.grammar import typed_number
from stetline.numbering.labels import labelled

IN_BRACKETS = regex.compile(r"\s*[(（【]([^()（）【】]{1,60})[)）】]\s*")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


def captions_above(paragraphs: list[Paragraph]) -> Iterator[tuple[Paragraph, Paragraph]]:
    """Each line such as “（目的）”, with the clause below it that it is the caption of."""
    for line, below in pairwise(p for p in paragraphs if p.text.strip()):
        if IN_BRACKETS.fullmatch(line.text) and UNSPACED.search(line.text):
            number, end = typed_number(below.text)
            label = labelled(below.number or number)
            if label and label.key == "clause" and not IN_BRACKETS.match(below.text, end):
                yield line, below

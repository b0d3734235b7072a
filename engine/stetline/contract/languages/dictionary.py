"""The words of English, in American and British spelling. Every word here is in lower case."""

import gzip
from functools import cache
from string import ascii_lowercase

from stetline_resources import resource


def is_common(word: str) -> bool:
    """One of about 50,000 everyday words."""
    return word in _listed("common")


def is_word(word: str) -> bool:
    """An ordinary word or a word of the trade, and not just a name."""
    return is_common(word) or word in _legal() or word in _listed("rare")


def is_name(word: str) -> bool:
    """A well-known name or abbreviation that is not also a word."""
    return word in _listed("names")


def is_obscure(word: str) -> bool:
    """A long word that only the largest dictionaries hold. This lookup is slow."""
    return f"\n{word}\n" in _text("obscure")


def words_near(word: str) -> set[str]:
    """The words that lie one edit away."""
    edits = one_edit_from(word)
    return (edits & _listed("common")) | (edits & _legal()) | (edits & _listed("rare"))


def one_edit_from(word: str) -> set[str]:
    """Every string that a dropped, added, changed or swapped letter makes of it."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    edits = {head + tail[1:] for head, tail in cuts}
    edits |= {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    gaps = cuts + [(head, tail[1:]) for head, tail in cuts]
    edits |= {f"{head}{letter}{tail}" for head, tail in gaps for letter in ascii_lowercase}
    return edits - {word}


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(_text(name).split())


@cache
def _text(name: str) -> str:
    return "\n" + gzip.decompress(resource("spelling", f"{name}.txt.gz").read_bytes()).decode()


@cache
def _legal() -> frozenset[str]:
    lines = resource("spelling", "legal.txt").read_text(encoding="utf-8").splitlines()
    words = [word for line in lines for word in line.partition("#")[0].split()]
    return frozenset([*words, *(f"{word}s" for word in words)])

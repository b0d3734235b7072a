"""The short lists of English words that the analysis and the rules consult."""

from functools import cache

from stetline.contract.terms.index import TermKey, key_of
from stetline_resources import resource


@cache
def stems_in(name: str) -> frozenset[str]:
    return frozenset(each for key in keys_in(name) for each in key)


@cache
def keys_in(name: str) -> frozenset[TermKey]:
    """A key for each line."""
    return frozenset(key for line in lines_listed_in(name) if (key := key_of(line)))


@cache
def words_listed_in(name: str) -> frozenset[str]:
    """As they are written."""
    return frozenset(word for line in lines_listed_in(name) for word in line.split())


def lines_listed_in(name: str) -> list[str]:
    lines = resource("contract", f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.partition("#")[0] for line in lines]

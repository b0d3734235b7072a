"""The short lists by which a term is told from a name."""

from functools import cache

from stetline.contract.terms.index import TermKey, key_of
from stetline_resources import resource


@cache
def stems_in(name: str) -> frozenset[str]:
    return frozenset(each for key in keys_in(name) for each in key)


@cache
def keys_in(name: str) -> frozenset[TermKey]:
    """A key for each line."""
    lines = resource("contract", f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(key for line in lines if (key := key_of(line.partition("#")[0])))

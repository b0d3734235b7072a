"""The short lists by which a term is told from a name."""

from functools import cache

from stetline.contract.term_index import stem
from stetline_resources import resource


@cache
def stems_in(name: str) -> frozenset[str]:
    lines = resource("contract", f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(stem(word) for line in lines for word in line.partition("#")[0].split())

"""Knowing a contract again in its next draft, from hashes alone.

Stored sketches are compared with new ones, so a change to how they are made needs a new format.
"""

import re
from heapq import nsmallest
from typing import NamedTuple
from weakref import WeakKeyDictionary
from zlib import crc32

from stetline.contract.analysis import Contract

PHRASE_WORDS = 4
PHRASES_KEPT = 96  # those with the lowest hashes: a sample that any two drafts draw alike
# The share of phrases in common. Lower would join contracts that share only boilerplate.
SAME_CONTRACT = 0.4
OPENING_LETTERS = 4000  # in which the parties are named

_WORD = re.compile(r"[^\W\d_]+")
_COMPANY = re.compile(
    r"\b((?:[A-Z][\w&’'-]{0,30}\s){0,2}[A-Z][\w&’'-]{0,30}),?\s"
    r"(?i:inc|llc|ltd|limited|plc|llp|l\.?p|corp|corporation|gmbh|ag|[sn]\.a|[bn]\.v)\b"
)
_TITLE = re.compile(
    r"\b((?:(?!(?i:this|the|draft|final|version)\b)[A-Z][A-Za-z]{1,30} ){1,4})"
    r"(?=[A-Z])(?i:agreement|contract|deed|lease|licen[cs]e)\b"
)


class Sketch(NamedTuple):
    wording: frozenset[str]
    names: frozenset[str]  # the title and the parties, which part two deals from one precedent


_made = WeakKeyDictionary[Contract, Sketch]()


def sketch_of(contract: Contract) -> Sketch:
    if contract not in _made:
        text = "\n".join(paragraph.text for paragraph in contract.document.paragraphs)
        words = _WORD.findall(text.casefold())
        phrases = zip(*(words[at:] for at in range(PHRASE_WORDS)), strict=False)
        hashes = {_hashed(" ".join(phrase)) for phrase in phrases} or {_hashed(text)}
        opening = text[:OPENING_LETTERS]
        names = " ".join(_TITLE.findall(opening)[:1] + _COMPANY.findall(opening)).casefold().split()
        _made[contract] = Sketch(
            frozenset(nsmallest(PHRASES_KEPT, hashes)),
            # Short enough that many names share each hash, so that none can be read back.
            frozenset(_hashed(name)[:3] for name in names),
        )
    return _made[contract]


def likeness(one: Sketch, other: Sketch) -> float:
    """The share of their phrases that two drafts have in common; 0 for different contracts."""
    if one.names - other.names and other.names - one.names:
        return 0.0  # A party may be added or dropped, but one put in another's place is a new deal.
    sample = sorted(one.wording | other.wording)[:PHRASES_KEPT]
    share = len((one.wording & other.wording).intersection(sample)) / max(len(sample), 1)
    return share if share >= SAME_CONTRACT else 0.0


def _hashed(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"

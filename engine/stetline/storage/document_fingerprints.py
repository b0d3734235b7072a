"""Knowing a document again in its later versions, from hashes alone.

Stored fingerprints are compared with new ones, so a change to how they are made needs a new format.
"""

import hashlib
import re
from collections.abc import Iterator
from heapq import nsmallest
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary
from zlib import crc32

from rapidfuzz.distance import LCSseq, Levenshtein

from stetline.document.model import Document
from stetline.storage.deal_identifiers import COMPANY_FORMS, IdentifierKind, identifiers_of
from stetline.storage.records import Record

PHRASE_WORDS = 4
PHRASES_KEPT = 96  # those with the lowest hashes: a sample that any two drafts draw alike
# The share of phrases in common. Lower would join contracts that share only boilerplate.
SAME_WORDING = 0.4
SAME_WORDING_IN_PLACE = 0.1
OPENING_LETTERS = 4000  # in which the parties are named
REVISED_SHARE = 1 / 8  # of its sums, dates and phrases, which a next draft may replace
# Hex digits: so few that many names or sums share each hash, and none can be read back.
SHORT_HASH = 3

_WORD = re.compile(r"[^\W\d_]+")
_COMPANY = re.compile(
    rf"\b((?:[A-Z][\w&’'-]{{0,30}}\s){{0,2}}[A-Z][\w&’'-]{{0,30}}),?\s{COMPANY_FORMS}\b"
)
_PARTIES = re.compile(
    r"\b(?:(?i:between|among|signed|signature)|Mrs?|Ms|Dr|Dear)\b|:\s+[A-Z][a-z]+ [A-Z]"
)
_INCORPORATION = re.compile(r"\ban?\s(?:\w+\s){1,2}(?i:corporation|limited)")
_TITLE = re.compile(
    r"\b((?:(?!(?i:this|the|draft|final|version)\b)[A-Z][A-Za-z]{1,30} ){1,4})"
    r"(?=[A-Z])(?i:agreement|contract|deed|lease|licen[cs]e)\b"
)


class DocumentFingerprint(NamedTuple):
    wording: frozenset[str]
    names: frozenset[str]  # the words of the title and of the companies in the opening
    # Each is its kind's letter and a hash. None in a fingerprint that was stored without them.
    identifiers: tuple[str, ...] | None
    path: str  # a hash of it; empty for pasted text

    def record(self) -> Record:
        record = {"wording": " ".join(sorted(self.wording)), "names": " ".join(sorted(self.names))}
        if self.identifiers is None:
            return record
        return record | {"particulars": " ".join(self.identifiers), "path": self.path}


def is_fingerprint(stored: Any) -> bool:
    return (
        isinstance(stored, dict)
        and all(isinstance(stored.get(name), str) for name in ("wording", "names"))
        and all(isinstance(stored.get(name, ""), str) for name in ("particulars", "path"))
    )


def stored_fingerprint(stored: Record) -> DocumentFingerprint:
    return DocumentFingerprint(
        frozenset(stored["wording"].split()),
        frozenset(stored["names"].split()),
        tuple(stored["particulars"].split()) if "particulars" in stored else None,
        stored.get("path", ""),
    )


_made = WeakKeyDictionary[Document, DocumentFingerprint]()


def fingerprint_of(document: Document) -> DocumentFingerprint:
    if document not in _made:
        text = _text(document)
        hashes = {_hashed(" ".join(phrase)) for phrase in _phrases(text)}
        hashes = hashes or {_hashed(" ".join(text.split()))}
        opening = text[:OPENING_LETTERS]
        names = " ".join(_TITLE.findall(opening)[:1] + _COMPANY.findall(opening)).casefold().split()
        _made[document] = DocumentFingerprint(
            frozenset(nsmallest(PHRASES_KEPT, hashes)),
            frozenset(_hashed(name)[:SHORT_HASH] for name in names),
            tuple(
                kind + digest_of(lead, text)[:SHORT_HASH]
                for kind, text, lead in identifiers_of(document)
            ),
            digest_of(str(document.path.resolve())) if document.path else "",
        )
    return _made[document]


def likeness(earlier: DocumentFingerprint, document: Document) -> float:
    """The share of its phrases that a later version has in common; 0 for any other document."""
    now = fingerprint_of(document)
    assert now.identifiers is not None
    in_place = bool(now.path) and now.path == earlier.path
    sample = sorted(earlier.wording | now.wording)[:PHRASES_KEPT]
    share = len((earlier.wording & now.wording).intersection(sample)) / max(len(sample), 1)
    if share < (SAME_WORDING_IN_PLACE if in_place else SAME_WORDING):
        return 0.0
    if earlier.identifiers is None:
        return share if _has_same_names(earlier, document) else 0.0
    return share if _is_same_deal(earlier.identifiers, now.identifiers, in_place) else 0.0


def _is_same_deal(before: tuple[str, ...], after: tuple[str, ...], in_place: bool) -> bool:
    """Identifiers may be added or dropped, and a few replaced, but no name may be replaced."""
    old, new = [each[1:] for each in before], [each[1:] for each in after]
    moved = set(old) & set(new)
    pairs = ((e.src_pos, e.dest_pos) for e in Levenshtein.editops(old, new) if e.tag == "replace")
    replaced = {(before[i], after[j]) for i, j in pairs if not moved.issuperset((old[i], new[j]))}
    if any(IdentifierKind.NAME in (was[0], now[0]) for was, now in replaced):
        return False
    # With most of its names taken out it has become a precedent, from which any deal may follow.
    names = [each[1:] for each in before if each[0] == IdentifierKind.NAME]
    if 2 * LCSseq.similarity(names, new) < len(names):
        return False
    return in_place or len(replaced) <= max(1, REVISED_SHARE * len(before))


def wording_digest(document: Document) -> str:
    return digest_of(_text(document))


def digest_of(*parts: object) -> str:
    joined = "\0".join(map(str, parts))
    return hashlib.sha256(joined.encode(errors="replace")).hexdigest()[:16]


def _has_same_names(earlier: DocumentFingerprint, document: Document) -> bool:
    """For a fingerprint without identifiers: it has the companies, other names only by chance."""
    opening = _text(document)[:OPENING_LETTERS]
    is_sample = len(earlier.wording) == PHRASES_KEPT
    companies = _COMPANY.findall(_INCORPORATION.sub("", opening))
    may_name_people = _PARTIES.search(opening) and len(set(map(str.casefold, companies))) < 2
    if earlier.names != fingerprint_of(document).names or (is_sample and may_name_people):
        return False
    named = {word for each in identifiers_of(document) for word in _WORD.findall(each.text)}
    named -= {"the", "this", "and", "of"}
    highest = max(earlier.wording) if is_sample else "f" * 8
    hashes = (_hashed(" ".join(p)) for p in _phrases(_text(document)) if not named.isdisjoint(p))
    return all(each > highest or each in earlier.wording for each in hashes)


def _text(document: Document) -> str:
    return "\n".join(paragraph.text for paragraph in document.paragraphs)


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(text.casefold())
    return zip(*(words[at:] for at in range(PHRASE_WORDS)), strict=False)


def _hashed(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"

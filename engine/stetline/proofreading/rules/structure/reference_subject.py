"""“The confidentiality obligations in Section 4”, where Section 3 is about confidentiality."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.clause_text import ClauseHead
from stetline.contract.references.cross_references import Reference
from stetline.contract.references.headings import (
    NumberedHeading,
    find_headings,
    head_cited,
    heading_cited,
)
from stetline.contract.terms.word_lists import stems_in
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import labelled_clause, start_of

STEM = 6  # letters that “indemnity” shares with “indemnify”, and “terminate” not with “term”
MOST_RIVALS = 3  # clauses with the word in their headings; more, and it names no subject
MOST_HEADINGS = 60  # with one word, that are weighed
_REACH = 120

_BEFORE = re.compile(
    r"""\b(?P<subject> (?:[A-Za-z’'-]+\s+){1,5}? )
        (?: (?:as\s+)? (?: set\s+(?:out|forth) | contained | described | provided(?:\s+for)? | given
            | specified | stated | granted | referred\s+to | imposed | made | payable | required )
             \s+ )?
        (?P<link> in\s+accordance\s+with | pursuant\s+to | under | in | of | by
          | \((?:see)? ) \s+$""",
    re.VERBOSE | re.IGNORECASE,
)
# “Disputes shall be settled under Section 9”
_PASSIVE = re.compile(
    r"\b(?P<thing>(?:[A-Za-z’'-]+ ){1,4})(?:(?:shall|must|will) be|is|are) (?:\w+ )?$"
)
_AFTER = re.compile(
    r""",?\s+\(?(?:which\s+)? (?: governs | deal(?:s|ing)\s+with | concern(?:s|ing) | covers
            | sets\s+(?:out|forth) | regarding | relating\s+to | on | about )
        \s+ (?P<subject> [A-Za-z’'-]+(?:\s+[A-Za-z’'-]+){0,3} )""",
    re.VERBOSE,
)
# “The prices are set out in Schedule 2”
_HELD = re.compile(
    r"""\b[Tt]he\s+(?P<subject>(?:[A-Za-z’'-]+\s+){1,3}?) (?:(?:is|are|shall\s+be|as)\s+){0,2}
        (?:(?:set\s+(?:out|forth)|listed|specified|stated|described|given|shown)\s+)? in\s+$""",
    re.VERBOSE,
)
# “Notice given in accordance with Section 9” says how, where “notice under Section 9” says why.
_MANNER = re.compile(r"(?i)\bnotices?\s+(?:given|served|sent)\s+in\s+accordance\s+with\s+$")
_SAME = {"paid": "pay", "secrecy": "confidential", "nondisclosure": "confidential"}
_SAME |= {"notify": "notice", "notifies": "notice", "notification": "notice"}
_LINKS = ("with", "to", "under", "in", "of", "by", "(", "(see")
_REQUIRES = re.compile(r"\s+(?:requires|describes|provides|imposes|gives|grants|sets)\b")
_FURTHER = re.compile(r",?\s+(?:and|or)\s+(?:in\s+|under\s+)?(?i:sec|cla|art|para)")
_FURTHER_NAME = re.compile(r",?\s+(?:and|or)\s+(?:in\s+)?[A-Z\d]")
_BOUNDARY = re.compile(
    r"""\b(?: and | or | but | if | unless | except | than | that | which | as | with(?:out)?
      | subject | shall | will | must | may | is | are | not | breach\w* | default | failure )\b""",
    re.VERBOSE | re.IGNORECASE,
)
# These arise under any clause, unless the words speak of the provision about them.
_ARISING = re.compile(
    r"(?i)\b(?:liab\w+|disputes?|notices?|notif\w+|claims?|payments?|interest|expenses)\b"
)
_PROVISION = re.compile(
    r"(?i)\b(?:caps?|limits?\son|limitations?|exclusions?|resol\w+|procedures?|provisions?"
    r"|calculated|computed|determined|accru\w+)\b"
)
_WORD = re.compile(r"[a-z]{3,}")
_ENDING = re.compile(r"(?:ments?|ations?|ance|ing|able|ies|ed|e?s|e|y)$")
# These say what kind of thing a clause holds, not what it is about.
_GENERAL = """obligations rights provisions terms conditions agreement party parties general other
    duties requirements procedure process period covenants undertakings restrictions certain
    additional further miscellaneous section clause effect scope time event matters
    defined definitions"""
# One of these names a heading's subject by itself, as “liability” does “Limitation of Liability”.
_TOPICS = """confidentiality indemnity liability termination warranties arbitration insurance audit
    payment fees price disputes assignment intellectual compete competition solicitation majeure
    governing renewal expenses royalties delivery inspection acceptance taxes interest"""


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    text = contract.clause_text
    by_stem = cache(lambda: _by_stem(contract))
    stems_within = cache(lambda head: _stems(text.words_of(head)))
    stems_attached = cache(
        lambda place: _stems(" ".join(e.paragraph.text for e in contract.clauses.extent(place)))
    )
    roles = cache(lambda: _stems(" ".join(party.term.name for party in contract.parties)))
    seen = set[tuple[str, str]]()
    for reference in contract.references:
        if not reference.target or reference.caption:
            continue
        if not reference.is_to_clause:
            yield from _wrong_attachment(contract, reference, by_stem, stems_attached)
            continue
        said = _subject(reference)
        head = head_cited(reference, text) if said else None
        if (
            head is None
            or text.is_redacted(head)
            or text.holds(head, text.offset(reference.at) or 0)
        ):
            continue
        subject = _stems(said) - roles()
        titles = _titles(contract, reference, head)
        if not titles or subject & _stems(" ".join(titles)):
            continue
        for stem in sorted(subject):
            rivals = by_stem().get(stem, [])
            meant = (e for e in rivals if _is_meant(contract, reference, e, subject, stem))
            if len(rivals) <= MOST_RIVALS and (heading := next(meant, None)):
                if stem in stems_within(head):
                    continue
                if (reference.cited, heading.number) not in seen:
                    seen.add((reference.cited, heading.number))
                    yield _finding(contract, reference, titles[0], heading)
                break


def _wrong_attachment(
    contract: Contract,
    reference: Reference,
    by_stem: Callable[[], dict[str, list[NumberedHeading]]],
    stems_attached: Callable[[OutlinePlace], frozenset[str]],
) -> Iterator[LocatedFinding]:
    """The words are the whole title of another attachment, and stand nowhere in the one cited."""
    (paragraph, start, end), target = reference.citation, reference.target
    if (
        target is None
        or target is not target.attachment
        or _FURTHER_NAME.match(paragraph.text, end)
    ):
        return
    held = _HELD.search(paragraph.text, max(start - _REACH, 0), start)
    if not held or reference.at.end != end or len(paragraph.text[start:end].split()) > 2:
        return
    if not (subject := _stems(held["subject"])):
        return
    for each in by_stem().get(min(subject), [])[:MOST_HEADINGS]:
        if each.place is each.place.attachment and _stems(each.title) == subject:
            title = heading_cited(reference, contract.clauses, contract.clause_text)
            if title and not subject & stems_attached(target):
                yield _finding(contract, reference, title, each)
            return


def _subject(reference: Reference) -> str:
    """The words that say what a lone reference's clause is about."""
    paragraph, start, end = reference.citation
    if reference.at.end != end or len(paragraph.text[start : reference.at.start].split()) > 1:
        return ""
    if after := _AFTER.match(paragraph.text, end):
        return _BOUNDARY.split(after["subject"])[0]
    if _FURTHER.match(paragraph.text, end):
        return ""
    before = paragraph.text[max(start - _REACH, 0) : start].split()
    if before[-1:] in (["that"], ["which"]) and _REQUIRES.match(paragraph.text, end):
        before[-1] = "under"  # “the insurance that clause 4 requires”
    if not before or before[-1].lower() not in _LINKS:
        return ""
    match = _BEFORE.search(" ".join(before[-11:]) + " ")
    if match is None:
        return ""
    if _MANNER.search(match.string):
        return "notice"
    passive = _PASSIVE.search(match.string, 0, match.end("subject"))
    words = _BOUNDARY.split(match["subject"])[-1]
    if passive:
        return f"{_BOUNDARY.split(passive['thing'])[-1]} {words}"
    if match["link"].lower() in ("in", "of", "(", "(see") or _PROVISION.search(words):
        return words
    return _ARISING.sub("", re.split(r"\b(?:for|against|from)\b", words)[-1]).strip()


def _titles(contract: Contract, reference: Reference, head: ClauseHead) -> list[str]:
    """The target's heading, and those above it."""
    text, target = contract.clause_text, reference.target
    own = heading_cited(reference, contract.clauses, text)
    above = [place.heading for place in target.ancestors()] if target else []
    tops = text.heads_named(str(head.counts[0]), target) if len(head.counts) > 1 else []
    return list(filter(None, [own, *above, *map(text.title_of, tops)]))


def _is_meant(
    contract: Contract,
    reference: Reference,
    heading: NumberedHeading,
    subject: frozenset[str],
    stem: str,
) -> bool:
    target, here = reference.target, contract.outline[reference.at.paragraph]
    if target is None or heading.place.attachment is not target.attachment or heading.place.is_item:
        return False
    if heading.number == reference.number:  # “Article I”, among paragraphs that count from 1
        return False
    if heading.place is here or heading.place in here.ancestors():
        return False
    parts = (_stems(part) for part in re.split(r"(?i)\band\b|[,;&]", heading.title))
    return any(stem in part and (part <= subject or stem in _TOPIC_STEMS) for part in parts)


def _finding(
    contract: Contract, reference: Reference, title: str, meant: NumberedHeading
) -> LocatedFinding:
    message = (
        f"{reference.cited} is about “{title}”. These words seem to mean "
        f"{labelled_clause(meant.number)}, “{meant.title}”."
    )
    places = (("The clause cited", reference.target), ("The clause on that subject", meant.place))
    evidence = [RelatedPlace(label, start_of(place)) for label, place in places if place]
    return finding_at(
        contract, reference.at, "reference-subject", Severity.WARNING, message, evidence=evidence
    )


def _by_stem(contract: Contract) -> dict[str, list[NumberedHeading]]:
    by_stem: dict[str, list[NumberedHeading]] = {}
    for heading in find_headings(contract.clauses, contract.clause_text):
        for stem in _stems(heading.title):
            by_stem.setdefault(stem, []).append(heading)
    return by_stem


def _stems(text: str) -> frozenset[str]:
    words = set(_WORD.findall(text.lower().replace("non-disc", "nondisc"))) - stems_in(
        "little-words"
    )
    return frozenset(map(_stem, words)) - _GENERAL_STEMS


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = _SAME.get(word, word)
    stem = _ENDING.sub("", word)
    return (stem if len(stem) > 2 else word.rstrip("s"))[:STEM]


_GENERAL_STEMS = frozenset(map(_stem, _GENERAL.split()))
_TOPIC_STEMS = frozenset(map(_stem, _TOPICS.split()))

"""A reference whose caption is not its target's: “Section 1 (Payments)” when 1 is “Overview”."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.references.cross_references import Reference
from stetline.contract.references.headings import (
    NumberedHeading,
    doubtful_caption,
    find_headings,
    heading_cited,
)
from stetline.contract.terms.index import key_of, root
from stetline.contract.terms.word_lists import stems_in
from stetline.document.readable import readable
from stetline.numbering.series import Rank
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import labelled_clause, renumbered, start_of
from stetline.sentences.split_document import TextRange

RULE = "reference-caption"
MISREAD = "{count} references give another clause's heading, unless the numbering was misread"
OPENING = 120  # characters of a clause, within which a heading that was not recognised stands
AGREEING_SHARE = 0.5  # of a caption's words; drafters shorten and reword captions freely
SAME_START = 7  # letters
MOST_MEANT = 60  # clauses with one heading that are weighed

_IN_SENTENCE = re.compile(r"(?:[a-z]|\bA)\s$")
_LOWER_CASE = re.compile(r"\s(?!with|from|upon)[a-z]{4}")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    headed = cache(lambda: _headed(contract))
    is_used = cache(lambda name: _is_used_as_term(contract, name))
    seen = set[tuple[str, frozenset[str]]]()
    for reference in contract.references:
        target, caption = reference.target, reference.caption or doubtful_caption(reference)
        if target is None or caption is None or not (words := _words(readable(*caption))):
            continue
        agreeing = _agreeing(readable(*caption), _words_of_target(contract, reference, target))
        if agreeing == 1 and not _is_next_door(words, target, headed):
            continue
        if (reference.cited, words) in seen:
            continue
        is_quoted = caption.paragraph.text[caption.start - 1] in "“\"‘'"
        if reference.caption and is_quoted and is_used(readable(*caption)):
            continue  # Section 2 (“Initial Term”)
        heading = heading_cited(reference, contract.clauses, contract.clause_text)
        meant = [each for each in headed().get(words, [])[:MOST_MEANT] if _is_rival(each, target)]
        if not meant and _names_a_term(contract, caption) and is_used(readable(*caption)):
            continue  # Section 2 (Service Failure)
        # Brackets may also hold a gloss or a term, so another heading must bear the doubt out.
        is_gloss = _LOWER_CASE.search(readable(*caption)) and not _LOWER_CASE.search(heading)
        is_doubtful = is_gloss or not heading or not reference.caption or is_quoted
        if (meant or not (is_doubtful or agreeing >= AGREEING_SHARE)) and (
            heading or target.caption
        ):
            seen.add((reference.cited, words))
            yield _finding(contract, reference, caption, heading or target.caption, meant)


def _finding(
    contract: Contract,
    reference: Reference,
    caption: TextRange,
    heading: str,
    meant: list[NumberedHeading],
) -> LocatedFinding:
    message = f"{reference.cited} is headed “{heading}”, not “{readable(*caption)}”."
    cited = [reference.target] if reference.target else []
    evidence = [RelatedPlace("The clause cited", start_of(each)) for each in cited]
    if meant:
        message += f" That is the heading of {labelled_clause(meant[0].number)}."
        evidence.append(RelatedPlace("The clause with that heading", start_of(meant[0].place)))
    is_sure = len(meant) == 1 and not meant[0].is_run_in
    return finding_at(
        contract,
        reference.at,
        RULE,
        Severity.ERROR if meant else Severity.WARNING,
        message,
        evidence=evidence,
        cause=MISREAD if contract.clause_text.is_from_print else "",
        fix=renumbered(reference, meant[0].place) if is_sure else None,
    )


def _is_next_door(
    words: frozenset[str],
    target: OutlinePlace,
    headed: Callable[[], dict[frozenset[str], list[NumberedHeading]]],
) -> bool:
    """Under “Warranties and Insurance”, 3.2 (Warranty) is wrong if 3.1 is headed just so."""
    above = [_words(place.heading) for place in target.ancestors()]
    if not target.heading or not any(words < each for each in above) or words in above:
        return False
    alike = headed().get(words, [])[:MOST_MEANT]
    is_fellows = any(each.place.parent is target.parent for each in alike)
    return is_fellows and not _agreeing(" ".join(words), _words(target.heading))


def _names_a_term(contract: Contract, caption: TextRange) -> bool:
    """Whether it ends a phrase, as a naming does, and the words have no other definition."""
    if not caption.paragraph.text.startswith((").", ");", "),"), caption.end):
        return False
    key = key_of(readable(*caption))
    return all(key_of(term.name) != key for term in contract.terms)


def _is_used_as_term(contract: Contract, name: str) -> bool:
    """Whether the words stand, with their capitals, inside a sentence."""
    found = contract.split.find(name.rstrip(".,"))
    return any(
        _IN_SENTENCE.search(paragraph.text, max(start - 5, 0), start)
        and paragraph.text[start].isupper()
        for paragraph, start, _ in found
    )


def _agreeing(caption: str, own: frozenset[str]) -> float:
    """The share of its words that the target has. “Indemnities” agrees with “Indemnification”."""
    initials = "".join(word[0] for word in caption.split() if word[0].isupper())
    if len(initials) > 2 and _words(initials) & own:
        return 1  # “End User License Agreement” for “EULA”
    words, starts = _words(caption), {each[:SAME_START] for each in own}
    return sum(each[:SAME_START] in starts for each in words) / len(words)


def _is_rival(heading: NumberedHeading, target: OutlinePlace) -> bool:
    if target.series.rank is Rank.ATTACHMENT:
        return heading.place.series.rank is Rank.ATTACHMENT
    return heading.place.attachment is target.attachment


def _words(text: str) -> frozenset[str]:
    stems = (each for each in key_of(text) if each.isalpha())
    return frozenset(root((each,))[0] for each in stems if each not in stems_in("little-words"))


def _words_of_target(
    contract: Contract, reference: Reference, target: OutlinePlace
) -> frozenset[str]:
    """Its heading's, on its own line or the next, and those of the headings above it."""
    clauses, text = contract.clauses, contract.clause_text
    own = islice((p for p in clauses.extent(target) if p.paragraph.text.strip()), 2)
    texts = [
        place.heading or place.paragraph.text[:OPENING]
        for place in own
        if place is target or not target.heading
    ]
    if reference.is_to_clause:
        name = reference.clause_name
        for head in (
            *text.heads_named(name, target),
            *text.heads_named(name.split(".")[0], target),
        ):
            is_run_in = text.is_run_in(head)
            texts.append(
                text.text[head.end : head.end + OPENING] if is_run_in else text.title_of(head)
            )
    else:
        texts.append(heading_cited(reference, clauses, text))
    return _words(" ".join([*texts, *(place.heading for place in target.ancestors())]))


def _headed(contract: Contract) -> dict[frozenset[str], list[NumberedHeading]]:
    headed: dict[frozenset[str], list[NumberedHeading]] = {}
    for heading in find_headings(contract.clauses, contract.clause_text):
        headed.setdefault(_words(heading.title), []).append(heading)
    return headed
